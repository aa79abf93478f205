r"""Use the mixture (2.161) to find the mean, the covariance and the mode of the multivariate Student
distribution.
"""

from prml_sym.script import Exercise, Gam, Integral, Ne, Normal, St, inv, log

ex = Exercise("Moments and mode of the multivariate Student distribution")
D = ex.sizes("D")
x, mu = ex.vectors(r"x \mu", D)
Lambda = ex.matrices(r"\Lambda", D, definite=True)
eta, nu = ex.scalars(r"\eta \nu", positive=True)

gaussian, weight = Normal(x, mu, inv(eta * Lambda)), Gam(eta, nu / 2, nu / 2)
p = St(x, mu, Lambda, nu)
ex.step(p, Integral(gaussian * weight, eta), tag="2.161", why="Student's density is a mixture of Gaussians.")
with ex.suppose(nu > 1, why="The mean exists if"):
    ex.step(Integral(x * gaussian, x), mu, why="Every Gaussian has the same mean,")
    mean = ex.step(Integral(x * p, x), Integral(mu * weight, eta), why="so exchange the integrals.")
    ex.step(mean.right, mu, tag="2.164")
with ex.suppose(nu > 2, why="The covariance exists if"):
    outer = (x - mu) @ (x - mu).T
    ex.step(Integral(outer * gaussian, x), inv(Lambda) / eta, why="Average the Gaussians' covariances.")
    ex.step(Integral(weight / eta, eta), nu / (nu - 2))
    spread = ex.step(Integral(outer * p, x), Integral(weight / eta, eta) * inv(Lambda), why="Hence")
    ex.step(spread.right, nu / (nu - 2) * inv(Lambda), tag="2.165")
square = (x - mu).T @ Lambda @ (x - mu)
fall = ex.step(
    log(p / St(mu, mu, Lambda, nu)),
    -(D + nu) / 2 * log(1 + square / nu),
    why=r"For the mode, compare the density with its value at $\boldsymbol\mu$.",
)
with ex.suppose(Ne(x, mu), why="Take any other point."):
    ex.show(square > 0, why="There the quadratic form is positive,")
    ex.show(fall.right < 0, tag="2.166", why="so the density is lower.")
