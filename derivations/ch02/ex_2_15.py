r"""Find the differential entropy of a Gaussian in $D$ dimensions."""

from prml_sym.script import Exercise, Integral, Normal, det, inv, log, pi, trace

ex = Exercise("The entropy of a multivariate Gaussian")
D = ex.sizes("D")
x, mu = ex.vectors(r"x \mu", D)
Sigma = ex.matrices(r"\Sigma", D, definite=True)

p = ex.define("p", Normal(x, mu, Sigma), of=[x], tag="2.43")
H = ex.define("H", -Integral(p(x) * log(p(x)), x), tag="2.279")
distance = (x - mu).T @ inv(Sigma) @ (x - mu)
ex.step(-log(p(x)), (D * log(2 * pi) + log(det(Sigma)) + distance) / 2, why="The log density is a quadratic.")
mean = ex.step(
    Integral(p(x) * distance, x),
    trace(inv(Sigma) @ Integral(p(x) * (x - mu) @ (x - mu).T, x)),
    why="Write the quadratic form as a trace, and take the integral inside.",
)
ex.step(mean.right, D, why="The integral is the covariance, which leaves the trace of the identity.")
ex.step(H, log(det(Sigma)) / 2 + D / 2 * (1 + log(2 * pi)), tag="2.283", why="Add the constant terms.")
