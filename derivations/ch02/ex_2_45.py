r"""Show that the Wishart distribution (2.155) is a conjugate prior for the precision matrix of a Gaussian
whose mean is known.
"""

from prml_sym.script import (
    Exercise,
    Normal,
    Product,
    Sum,
    Wishart,
    definite,
    det,
    inv,
    log,
    proportional,
    semidefinite,
    trace,
    up_to_constant,
)

ex = Exercise("The Wishart prior is conjugate")
N, D = ex.sizes("N D")
n = ex.indices("n", N)
x, mu = ex.vectors(r"x_n \mu", D)
Lambda, W = ex.matrices(r"\Lambda W", D, definite=True)
nu = ex.scalars(r"\nu", positive=True)
ex.assume(nu > D - 1)

prior, likelihood = Wishart(Lambda, W, nu), Product(Normal(x[n], mu, inv(Lambda)), n)
ex.show(
    up_to_constant(log(prior), (nu - D - 1) / 2 * log(det(Lambda)) - trace(inv(W) @ Lambda) / 2, Lambda),
    why=r"Keep the terms in $\boldsymbol\Lambda$ of the log prior.",
)
S = ex.define("S", Sum((x[n] - mu) @ (x[n] - mu).T, n), why="The data enter through their scatter.")
ex.step(
    Sum((x[n] - mu).T @ Lambda @ (x[n] - mu), n),
    trace(S @ Lambda),
    why="Write the quadratic forms as a trace.",
)
ex.show(
    up_to_constant(log(likelihood), N / 2 * log(det(Lambda)) - trace(S @ Lambda) / 2, Lambda),
    why="So the log likelihood has the same two kinds of term.",
)
nuN = ex.define(r"\nu_N", nu + N, why="Add their coefficients.")
WN = ex.define("W_N", inv(inv(W) + S))
scatter = ex.show(semidefinite(S), why="The scatter is a sum of outer products,")
ex.show(definite(WN), why="so this is a valid scale matrix,", using=[scatter])
ex.show(
    proportional(prior * likelihood, Wishart(Lambda, WN, nuN), Lambda),
    why="and the posterior is again a Wishart.",
)
