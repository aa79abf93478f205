r"""Differentiate the normalisation of an exponential family twice. Show that the Hessian of
$-\ln g(\boldsymbol\eta)$ is the covariance of the sufficient statistic.
"""

from prml_sym.script import Exercise, Integral, diff, exp, log

ex = Exercise("The covariance of a sufficient statistic")
D, M = ex.sizes("D M")
x = ex.vectors("x", D)
eta = ex.vectors(r"\eta", M)
h = ex.scalars("h", of=[x], positive=True)
u = ex.vectors("u", M, of=[x])

kernel = h(x) * exp(eta.T @ u(x))
g = ex.define("g", 1 / Integral(kernel, x), of=[eta], why="The normalisation (2.195) fixes the coefficient.")
p = ex.define("p", g(eta) * kernel, of=[x], tag="2.194")
mean = Integral(p(x) * u(x), x)
ex.step(
    -diff(log(g(eta)), eta),
    mean,
    tag="2.226",
    why="A derivative under the integral brings down the statistic.",
)
ex.step(diff(p(x), eta), p(x) * (u(x) - mean), why="So this is the gradient of the density.")
hessian = ex.step(
    -diff(log(g(eta)), eta, eta),
    Integral(p(x) * u(x) @ u(x).T, x) - mean @ mean.T,
    tag="2.300",
    why="Use it to differentiate the mean.",
)
ex.step(hessian.right, Integral(p(x) * (u(x) - mean) @ (u(x) - mean).T, x), why="This is the covariance.")
