r"""Let $k_1$ be a valid kernel. Show that $q(k_1)$ is valid for a polynomial $q$ whose coefficients are not
negative, and that $\exp(k_1)$ is valid.
"""

from prml_sym.derivations.setups.kernels import kernel_inputs, valid_kernel
from prml_sym.script import Exercise, Sum, exp, factorial, oo, rows

ex = Exercise("Polynomials and exponentials of a kernel")
n, m, u, v, x = kernel_inputs(ex)
M, P = ex.sizes("M P")
i, p = ex.indices("i", M), ex.indices("p", oo, start=0)
phi = ex.vectors(r"\phi", M, of=[u])
z, c = ex.vectors("z", ex.ranges[n].upper), ex.scalars("c_p")

k1 = valid_kernel(ex, "k_1", phi, u, v, x[n], n, m)
Q = ex.define(
    "Q_p",
    Sum(z[n] * z[m] * k1(x[n], x[m]) ** p, n, m),
    of=[z],
    why="The Gram matrix of its power $p$ has the quadratic form",
)
ex.step(Q[0](z), Sum(z[n], n) ** 2, why="For the power 0 this is a square.")
ex.step(
    Q[p + 1](z),
    Sum(Q[p](rows(z[n] * phi(x[n])[i], n)), i),
    why="Each later form is a sum of values of the one before.",
)
ex.assume(
    Q[p](z) >= 0,
    cite="the product rule (6.18) of exercise 6.7, applied $p$ times",
    why="So no form is negative.",
)
ex.assume(c[p] >= 0, why="Take a polynomial whose coefficients are not negative.")
form = ex.step(
    Sum(z[n] * z[m] * Sum(c[p] * k1(x[n], x[m]) ** p, (p, 0, P)), n, m),
    Sum(c[p] * Q[p](z), (p, 0, P)),
    why="Its form combines those of the powers,",
)
ex.show(form.right >= 0, tag="6.15", why="so it is a valid kernel.")
form = ex.step(
    Sum(z[n] * z[m] * exp(k1(x[n], x[m])), n, m),
    Sum(Q[p](z) / factorial(p), p),
    why="The exponential series has positive coefficients too.",
)
ex.show(form.right >= 0, tag="6.16", why="No term is negative, so the exponential is a valid kernel.")
