r"""The mean of a Gaussian vector of known covariance has a Gaussian prior. Find its posterior after $N$
observations.
"""

from prml_sym.script import Exercise, Normal, Product, Sum, definite, inv, log, proportional, up_to_constant

ex = Exercise("The posterior of a Gaussian's mean vector")
N, D = ex.sizes("N D")
n = ex.indices("n", N)
x, mu, mu0 = ex.vectors(r"x_n \mu \mu_0", D)
Sigma, Sigma0 = ex.matrices(r"\Sigma \Sigma_0", D, definite=True)

joint = Normal(mu, mu0, Sigma0) * Product(Normal(x[n], mu, Sigma), n)
precision, linear = inv(Sigma0) + N * inv(Sigma), inv(Sigma0) @ mu0 + inv(Sigma) @ Sum(x[n], n)
quadratic = -mu.T @ precision @ mu / 2 + mu.T @ linear
ex.show(
    up_to_constant(log(joint), quadratic, mu),
    why=r"Gather the terms in $\boldsymbol\mu$ of the log joint density.",
)
ex.show(definite(precision), why="The quadratic term is that of a Gaussian.")
SigmaN = ex.define(r"\Sigma_N", inv(precision), why="Match it, and the linear term, with (2.71).")
muN = ex.define(r"\mu_N", SigmaN @ linear)
ex.step(
    quadratic,
    -(mu - muN).T @ inv(SigmaN) @ (mu - muN) / 2 + muN.T @ inv(SigmaN) @ muN / 2,
    why="Complete the square.",
)
ex.show(proportional(joint, Normal(mu, muN, SigmaN), mu), why="So the posterior is Gaussian.")
