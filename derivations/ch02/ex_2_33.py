r"""In the linear-Gaussian model, find the distribution of $\mathbf{x}$ given $\mathbf{y}$ by completing the
square in $\mathbf{x}$.
"""

from prml_sym.script import Exercise, Normal, definite, inv, log, proportional, up_to_constant

ex = Exercise("The posterior of a linear-Gaussian model")
M, D = ex.sizes("M D")
x, mu = ex.vectors(r"x \mu", M)
y, b = ex.vectors("y b", D)
Lambda = ex.matrices(r"\Lambda", M, definite=True)
A, L = ex.matrices("A", D, M), ex.matrices("L", D, definite=True)

joint = Normal(x, mu, inv(Lambda)) * Normal(y, A @ x + b, inv(L))
precision, linear = Lambda + A.T @ L @ A, A.T @ L @ (y - b) + Lambda @ mu
quadratic = -x.T @ precision @ x / 2 + x.T @ linear
ex.show(
    up_to_constant(log(joint), quadratic, x),
    why=r"Gather the terms in $\mathbf{x}$ of the log joint density.",
)
ex.show(definite(precision), why="The quadratic term is that of a Gaussian.")
Sigma = ex.define(r"\Sigma", inv(precision), tag="2.112", why="Match it, and the linear term, with (2.71).")
m = ex.define("m", Sigma @ linear, tag="2.111")
ex.step(
    quadratic, -(x - m).T @ inv(Sigma) @ (x - m) / 2 + m.T @ inv(Sigma) @ m / 2, why="Complete the square."
)
ex.show(proportional(joint, Normal(x, m, Sigma), x), tag="2.116", why="So this is the conditional density.")
