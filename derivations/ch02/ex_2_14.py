r"""Maximise the differential entropy among densities in $D$ dimensions with a given mean and covariance. Show
that the solution is a Gaussian.
"""

from prml_sym.script import Eq, Exercise, Integral, Normal, det, diff, exp, inv, log, pi, sqrt, subs, trace

ex = Exercise("The multivariate Gaussian has the greatest entropy")
D = ex.sizes("D")
x, mu, m = ex.vectors(r"x \mu m", D)
Sigma, L = ex.matrices(r"\Sigma L", D, definite=True)
lam, eps = ex.scalars(r"\lambda \epsilon")
p = ex.scalars("p", of=[x], positive=True)
eta = ex.scalars(r"\eta", of=[x])

constraints = lam + m.T @ x - trace(L @ (x - mu) @ (x - mu).T) / 2
integrand = -p(x) * log(p(x)) + constraints * p(x)
exponent = -1 + lam + m.T @ x - (x - mu).T @ L @ (x - mu) / 2
ex.step(
    subs(diff(subs(integrand, {p(x): p(x) + eps * eta(x)}), eps), {eps: 0}),
    (exponent - log(p(x))) * eta(x),
    why=r"Give the three constraints the multipliers $\lambda$, $\mathbf{m}$ and $-\mathbf{L}/2$, and vary "
    r"the integrand along any $\eta$. A finite mass needs a positive definite $\mathbf{L}$.",
)
with ex.suppose():
    ex.solve(Eq(exponent - log(p(x)), 0), p(x), exp(exponent), why="Set the functional derivative to zero.")

centre = mu + inv(L) @ m
Z = ex.define("Z", (2 * pi) ** (D / 2) / sqrt(det(L)) * exp(-1 + lam + m.T @ mu + m.T @ inv(L) @ m / 2))
gaussian = Normal(x, centre, inv(L))
ex.step(exp(exponent), Z * gaussian, why="Complete the square.")
ex.step(Integral(exp(exponent), x), Z, why=r"The first constraint is $Z = 1$, which fixes $\lambda$.")
ex.step(Integral(gaussian * x, x), centre, why="The second is on the mean.")
ex.solve(Eq(centre, mu), m, 0)
scatter = ex.step(
    Integral(gaussian * (x - mu) @ (x - mu).T, x), inv(L), why="The third is on the covariance."
)
ex.solve(Eq(scatter.right, Sigma), L, inv(Sigma))
ex.step(gaussian, Normal(x, mu, Sigma), tag="2.43")
