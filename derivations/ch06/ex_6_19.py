r"""Each observed input is $\mathbf{x}_n = \mathbf{z}_n + \boldsymbol\xi_n$, where the noise has the density
$g$ and the target depends on $\mathbf{z}_n$. Minimise the expected sum of squares (6.99) over all functions
$y$, and show that the result is a Nadaraya-Watson regression.
"""

from prml_sym.derivations.setups.variations import first_variation, vanishes_everywhere
from prml_sym.script import Exercise, Integral, Sum, diff, subs

ex = Exercise("Nadaraya-Watson from noisy inputs")
N, D = ex.sizes("N D")
n, m = ex.indices("n m", N)
u, z, xi, x = ex.vectors(r"x z \xi x_n", D)
t, epsilon = ex.scalars(r"t_n \epsilon")
y, eta = ex.scalars(r"y \eta", of=[z])
g = ex.scalars("g", of=[xi], positive=True)

error = ex.define(
    "E", Sum(Integral((y(x[n] - xi) - t[n]) ** 2 * g(xi), xi), n) / 2, tag="6.99", why="The error is"
)
shifted = ex.step(
    error,
    Sum(Integral((y(z) - t[n]) ** 2 * g(x[n] - z), z), n) / 2,
    why=r"Integrate over the true input $\mathbf{z} = \mathbf{x}_n - \boldsymbol\xi$ instead.",
)
varied = subs(shifted.right, {y(z): y(z) + epsilon * eta(z)})
ex.step(
    first_variation(shifted.right, y(z), eta(z), epsilon),
    Integral(eta(z) * Sum((y(z) - t[n]) * g(x[n] - z), n), z),
    why=r"Add $\epsilon \eta$ to $y$, and differentiate at $\epsilon = 0$.",
)
ex.step(
    diff(varied, epsilon, epsilon),
    Integral(eta(z) ** 2 * Sum(g(x[n] - z), n), z),
    why="The error is convex in every direction.",
)
vanishes_everywhere(ex, Sum((y(u) - t[n]) * g(x[n] - u), n))
k = ex.define("k", g(z - u) / Sum(g(x[m] - u), m), of=[u, z], tag="6.46", why="With the kernel")
ex.step(y(u), Sum(k(u, x[n]) * t[n], n), tag="6.45", why="the solution is a weighted mean of the targets,")
ex.step(Sum(k(u, x[n]), n), 1, why="whose weights add up to one.")
