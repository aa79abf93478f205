r"""A network with several outputs has isotropic Gaussian noise of precision $\beta$ on its targets. Show that
maximising the likelihood is the same as minimising the sum-of-squares error.
"""

from prml_sym.script import Exercise, Normal, Product, Sum, eye, log, norm, pi, up_to_constant

ex = Exercise("Gaussian noise gives the squared error")
N, D, K, W = ex.sizes("N D K W")
n = ex.indices("n", N)
u, x = ex.vectors("x x_n", D)
w, t = ex.vectors("w", W), ex.vectors("t_n", K)
y = ex.vectors("y", K, of=[u, w])
beta = ex.scalars(r"\beta", positive=True)

error = ex.define("E", Sum(norm(y(x[n], w) - t[n]) ** 2, n) / 2, of=[w], tag="5.11", why="The error is")
density = Normal(t[n], y(x[n], w), eye(K) / beta)
likelihood = ex.define(
    "L", Product(density, n), of=[w], why="By (5.16), the independent patterns have the likelihood"
)
ex.step(
    log(density),
    K / 2 * log(beta / (2 * pi)) - beta / 2 * norm(y(x[n], w) - t[n]) ** 2,
    why="Take the logarithm of one factor.",
)
ex.step(log(likelihood(w)), -beta * error(w) + N * K / 2 * log(beta / (2 * pi)), why="Sum over the patterns.")
ex.show(
    up_to_constant(log(likelihood(w)), -beta * error(w), w),
    why=r"The last term is constant. As $\beta > 0$, the likelihood rises just as the error falls.",
)
