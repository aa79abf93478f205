r"""Let $k_1$ be a valid kernel. Show that $q(k_1)$ is valid for a polynomial $q$ whose coefficients are not
negative, and that $\exp(k_1)$ is valid.
"""

from prml_sym.derivations.setups.kernels import gram, kernel_inputs, valid_kernel
from prml_sym.script import Exercise, Sum, exp, factorial, oo, rows, semidefinite

ex = Exercise("Polynomials and exponentials of a kernel")
n, m, u, v, x = kernel_inputs(ex)
M, P = ex.sizes("M P")
i, p = ex.indices("i", M), ex.indices("p", oo, start=0)
phi = ex.vectors(r"\phi", M, of=[u])
z, c = ex.vectors("z", ex.ranges[n].upper), ex.scalars("c_p")

k1 = valid_kernel(ex, "k_1", phi, u, v, x[n], n, m)
K = ex.define("K_p", gram(k1(x[n], x[m]) ** p, n, m), why="Its power $p$ has the Gram matrix")
ex.step(z.T @ K[0] @ z, Sum(z[n], n) ** 2, why="For the power 0, the quadratic form is a square.")
scaled = rows(z[n] * phi(x[n])[i], n)
ex.step(
    z.T @ K[p + 1] @ z,
    Sum(scaled.T @ K[p] @ scaled, i),
    why="Each later form is a sum of values of the one before.",
)
powers = ex.induction(semidefinite(K[p]), p, why="So every power is a valid kernel.")
signs = ex.show(z.T @ K[p] @ z >= 0, why="That is, no form is negative.", using=[powers])
ex.assume(c[p] >= 0, why="Take a polynomial whose coefficients are not negative.")
form = ex.step(
    Sum(z[n] * z[m] * Sum(c[p] * k1(x[n], x[m]) ** p, (p, 0, P)), n, m),
    Sum(c[p] * (z.T @ K[p] @ z), (p, 0, P)),
    why="Its form combines those of the powers,",
)
ex.show(form.right >= 0, tag="6.15", why="so it is a valid kernel.", using=[signs])
form = ex.step(
    Sum(z[n] * z[m] * exp(k1(x[n], x[m])), n, m),
    Sum((z.T @ K[p] @ z) / factorial(p), p),
    why="The exponential series has positive coefficients too.",
)
ex.show(
    form.right >= 0,
    tag="6.16",
    why="No term is negative, so the exponential is a valid kernel.",
    using=[signs],
)
