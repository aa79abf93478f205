r"""Solve the condition (2.182) for the maximum likelihood direction of a von Mises distribution."""

from prml_sym.script import Eq, Exercise, Sum, cos, sin, tan

ex = Exercise("The mean direction of a von Mises distribution")
N = ex.sizes("N")
n = ex.indices("n", N)
theta, theta0 = ex.scalars(r"\theta_n \theta_0")

ex.step(
    sin(theta[n] - theta0),
    cos(theta0) * sin(theta[n]) - sin(theta0) * cos(theta[n]),
    tag="2.183",
    why="Expand the sine of a difference.",
)
sines, cosines = Sum(sin(theta[n]), n), Sum(cos(theta[n]), n)
condition = Sum(sin(theta[n] - theta0), n)
ex.step(condition, cos(theta0) * sines - sin(theta0) * cosines, why="Sum over the data.")
ex.assume(Eq(condition, 0), tag="2.182")
ex.step(sin(theta0) * cosines, cos(theta0) * sines)
ex.step(tan(theta0), sines / cosines, tag="2.184", why="Divide, where the cosines are not zero.")
