r"""Write the beta, the gamma and the von Mises distribution in the form (2.194) of the exponential family,
and give their natural parameters. In each case $h$ is 1.
"""

from prml_sym.script import Beta, Exercise, Gam, Gamma, Matrix, cos, exp, log, norm, pi, sin

ex = Exercise("Three members of the exponential family")
x, a, b, m = ex.scalars("x a b m", positive=True)
theta, theta0 = ex.scalars(r"\theta \theta_0")
I0 = ex.scalars("I_0", of=[m], positive=True)

with ex.suppose(x < 1, why="Begin with the beta distribution."):
    eta = ex.define(r"\eta", Matrix([[a - 1], [b - 1]]))
    u = ex.define("u", Matrix([[log(x)], [log(1 - x)]]), of=[x])
    ex.step(x ** (a - 1) * (1 - x) ** (b - 1), exp(eta.T @ u(x)), why="Write the powers as an exponential.")
    g = Gamma(eta[1] + eta[2] + 2) / (Gamma(eta[1] + 1) * Gamma(eta[2] + 1))
    ex.step(Beta(x, a, b), g * exp(eta.T @ u(x)), why="The constant depends on the natural parameters alone.")

with ex.suppose():
    ex.define(
        r"\eta", Matrix([[a - 1], [-b]]), why="The gamma distribution has one power and one exponential."
    )
    ex.define("u", Matrix([[log(x)], [x]]), of=[x])
    ex.step(x ** (a - 1) * exp(-b * x), exp(eta.T @ u(x)))
    ex.step(Gam(x, a, b), (-eta[2]) ** (eta[1] + 1) / Gamma(eta[1] + 1) * exp(eta.T @ u(x)))

with ex.suppose():
    p = ex.define("p", exp(m * cos(theta - theta0)) / (2 * pi * I0(m)), of=[theta], tag="2.179")
    ex.define(r"\eta", Matrix([[m * cos(theta0)], [m * sin(theta0)]]))
    ex.define("u", Matrix([[cos(x)], [sin(x)]]), of=[x])
    ex.step(
        m * cos(theta - theta0), eta.T @ u(theta), why="For the von Mises distribution, expand the cosine."
    )
    ex.step(norm(eta), m, why="The concentration is the length of the natural parameter.")
    ex.step(p(theta), exp(eta.T @ u(theta)) / (2 * pi * I0(norm(eta))))
