r"""Evaluate the integral of $\exp(-x^2 / 2\sigma^2)$ over the real line by squaring it and passing to polar
coordinates. Deduce that the Gaussian density is normalised.
"""

from prml_sym.script import Exercise, Integral, Matrix, Normal, cos, det, diff, exp, oo, pi, sin, sqrt

ex = Exercise("The Gaussian integral")
x, y, r, u, theta, mu = ex.scalars(r"x y r u \theta \mu")
sigma = ex.scalars(r"\sigma", positive=True)

area = ex.define("I", Integral(exp(-(x**2) / (2 * sigma**2)), x), tag="1.124")
plane = ex.step(
    area**2,
    Integral(exp(-(x**2) / (2 * sigma**2) - y**2 / (2 * sigma**2)), x, y),
    tag="1.125",
    why="The square is an integral over the plane.",
)
across, up = r * cos(theta), r * sin(theta)
ex.step(across**2 + up**2, r**2, why="In polar coordinates the integrand depends on the radius alone.")
jacobian = Matrix([[diff(across, r), diff(across, theta)], [diff(up, r), diff(up, theta)]])
ex.step(det(jacobian), r, why="This is the Jacobian of the change.")
polar = ex.step(plane.right, Integral(exp(-(r**2) / (2 * sigma**2)) * r, (theta, 0, 2 * pi), (r, 0, oo)))
radial = ex.step(
    polar.right,
    pi * Integral(exp(-u / (2 * sigma**2)), (u, 0, oo)),
    why="Integrate over the angle, and put $u = r^2$.",
)
ex.step(radial.right, 2 * pi * sigma**2)
ex.step(
    area, sqrt(2 * pi * sigma**2), tag="1.126", why="The integrand is positive, so take the positive root."
)

mass = Integral(Normal(x, mu, sigma**2), x)
ex.step(mass, area / sqrt(2 * pi * sigma**2), why=r"In the Gaussian density, shift $x$ by $\mu$.")
ex.step(mass, 1, tag="1.48")
