r"""Maximise the differential entropy among densities in $D$ dimensions with a given mean and covariance. Show
that the solution is a Gaussian.
"""

from prml_sym.derivations.setups.variations import first_variation, vanishes_everywhere
from prml_sym.script import (
    Eq,
    Exercise,
    Integral,
    Normal,
    definite,
    det,
    exp,
    inv,
    log,
    pi,
    sqrt,
    trace,
)

ex = Exercise("The multivariate Gaussian has the greatest entropy")
D = ex.sizes("D")
x, mu, m = ex.vectors(r"x \mu m", D)
Sigma, L = ex.matrices(r"\Sigma", D, definite=True), ex.matrices("L", D, symmetric=True)
lam, eps = ex.scalars(r"\lambda \epsilon")
p = ex.scalars("p", of=[x], positive=True)
eta = ex.scalars(r"\eta", of=[x])

constraints = lam + m.T @ x - trace(L @ (x - mu) @ (x - mu).T) / 2
integrand = -p(x) * log(p(x)) + constraints * p(x)
exponent = -1 + lam + m.T @ x - (x - mu).T @ L @ (x - mu) / 2
ex.step(
    first_variation(integrand, p(x), eta(x), eps),
    (exponent - log(p(x))) * eta(x),
    why=r"Give the three constraints the multipliers $\lambda$, $\mathbf{m}$ and $-\mathbf{L}/2$, and vary "
    r"the integrand along any $\eta$.",
)
ex.show(integrand <= exp(exponent), why="The integrand never exceeds its value where this slope vanishes.")
with ex.suppose():
    vanishes_everywhere(ex, exponent - log(p(x)))
    ex.step(p(x), exp(exponent), why="Solve for the density.")
ex.assume(
    definite(L), cite="the exponential of a quadratic is integrable only if the quadratic opens downwards"
)
centre = mu + inv(L) @ m
Z = ex.define("Z", (2 * pi) ** (D / 2) / sqrt(det(L)) * exp(-1 + lam + m.T @ mu + m.T @ inv(L) @ m / 2))
gaussian = Normal(x, centre, inv(L))
ex.step(exp(exponent), Z * gaussian, why="Complete the square.")
ex.step(
    Integral(exp(exponent), x), Z, why="The first constraint is $Z = 1$, which leaves the Gaussian factor."
)
ex.step(Integral(gaussian * x, x), centre, why="The second is on the mean.")
ex.solve(Eq(centre, mu), m, 0)
scatter = ex.step(
    Integral(gaussian * (x - mu) @ (x - mu).T, x), inv(L), why="The third is on the covariance."
)
ex.solve(Eq(scatter.right, Sigma), L, inv(Sigma))
ex.step(gaussian, Normal(x, mu, Sigma), why="So that factor is")
ex.solve(Eq(log(Z), 0), lam, 1 - D / 2 * log(2 * pi) + log(det(L)) / 2, why="Return to the first constraint.")
ex.step(exp(exponent), Normal(x, mu, Sigma), tag="2.43", why="With all three multipliers, the density is")
