r"""Approximate a fixed distribution $p(\mathbf{x})$ by a Gaussian $q$, by minimising $\mathrm{KL}(p \| q)$.
Show that the Gaussian then has the mean and the covariance of $p$.
"""

from prml_sym.script import E, Exercise, Normal, cov, det, diff, inv, log, pi, stationary, trace

ex = Exercise("Moment matching")
D = ex.sizes("D")
x, mu = ex.vectors(r"x \mu", D)
Sigma = ex.matrices(r"\Sigma", D, definite=True)
entropy = ex.scalars("H")

ex.random(x, why="Expectations are taken under $p$, whose entropy $H$ is a constant.")
KL = ex.define(r"\mathrm{KL}", -E(log(Normal(x, mu, Sigma))) - entropy)
scatter = E((x - mu) @ (x - mu).T)
ex.step(
    KL,
    (D * log(2 * pi) + log(det(Sigma)) + trace(inv(Sigma) @ scatter)) / 2 - entropy,
    why="Write out the Gaussian, with its quadratic form as a trace.",
)
ex.step(diff(KL, mu), inv(Sigma) @ (mu - E(x)), why="Differentiate by the mean.")
with ex.suppose():
    mean = ex.solve(stationary(KL, mu), mu, E(x))
ex.step(
    diff(KL, Sigma),
    (inv(Sigma) - inv(Sigma) @ scatter @ inv(Sigma)) / 2,
    why="Differentiate by the covariance.",
)
ex.solve(stationary(KL, Sigma), Sigma, scatter)
ex.assume(mean, why="At the best mean, this is the covariance under $p$.")
ex.step(Sigma, cov(x))
