r"""A Bayesian network for regression has a Gaussian approximation to its posterior, and is linearised about
the most probable weights. There its output is $y_{\mathrm{MAP}}$, with the gradient $\mathbf{g}$. Find the
predictive distribution.
"""

from prml_sym.script import Exercise, Integral, Normal, inv

ex = Exercise("The predictive distribution of a Bayesian network")
W = ex.sizes("W")
w, mode, g = ex.vectors(r"w w_{\mathrm{MAP}} g", W)
A = ex.matrices("A", W, definite=True)
t, output = ex.scalars(r"t y_{\mathrm{MAP}}")
beta = ex.scalars(r"\beta", positive=True)

q = ex.define("q", Normal(w, mode, inv(A)), of=[w], tag="5.167", why="The posterior is")
y = ex.define("y", output + g.T @ (w - mode), of=[w], tag="5.169", why="The linearised output is")
p = ex.define(
    "p",
    Integral(Normal(t, y(w), 1 / beta) * q(w), w),
    of=[t],
    tag="5.168",
    why="Average the target's density over the weights.",
)
ex.step(Integral(y(w) * q(w), w), output, why="Under the posterior, the output has this mean and variance.")
ex.step(Integral((y(w) - output) ** 2 * q(w), w), g.T @ inv(A) @ g)
ex.step(
    p(t),
    Normal(t, output, 1 / beta + g.T @ inv(A) @ g),
    tag="5.172",
    why="The model is linear, so by (2.115) the result is Gaussian, with the noise variance added.",
)
