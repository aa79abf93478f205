r"""Show that a Gaussian density, of one variable or of several, has its only stationary point at its mean,
and that this point is the mode.
"""

from prml_sym.script import Exercise, Normal, det, diff, exp, inv, pi, sqrt

ex = Exercise("The mode of a Gaussian")
D = ex.sizes("D")
x, mu = ex.scalars(r"x \mu")
sigma = ex.scalars(r"\sigma", positive=True)
point, mean = ex.vectors(r"x \mu", D)
Sigma = ex.matrices(r"\Sigma", D, definite=True)

density = Normal(x, mu, sigma**2)
ex.step(density, exp(-((x - mu) ** 2) / (2 * sigma**2)) / sqrt(2 * pi * sigma**2), tag="1.46")
ex.step(diff(density, x), -density * (x - mu) / sigma**2, why="The derivative is a multiple of the density.")
with ex.suppose():
    ex.maximise(density, x, mu)

density = Normal(point, mean, Sigma)
distance = (point - mean).T @ inv(Sigma) @ (point - mean)
ex.step(
    density,
    exp(-distance / 2) / ((2 * pi) ** (D / 2) * sqrt(det(Sigma))),
    tag="1.52",
    why="Now take $D$ variables.",
)
ex.step(diff(density, point), -density * inv(Sigma) @ (point - mean), why="Use the chain rule again.")
ex.show(distance >= 0, why="The exponent is never positive, and it is zero at the mean.")
ex.maximise(density, point, mean)
