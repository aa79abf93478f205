r"""Add noise of zero mean and variance $\sigma^2$ to each input of a linear model, independently. Show that
the mean of the sum of squares is the error without noise, plus a weight decay that leaves out $w_0$.
"""

from prml_sym.script import E, Eq, Exercise, Sum, delta

ex = Exercise("Input noise is weight decay")
N, D = ex.sizes("N D")
n, (i, j) = ex.indices("n", N), ex.indices("i j", D)
w0, w, x, t, noise = ex.scalars(r"w_0 w_i x_{ni} t_n \epsilon_{ni}")
sigma = ex.scalars(r"\sigma", positive=True)

y = ex.define(
    "y_n", w0 + Sum(w[i] * x[n, i], i), tag="3.105", why="Without noise, the outputs and the error are"
)
error = ex.define("E_D", Sum((y[n] - t[n]) ** 2, n) / 2, tag="3.106")
ex.random(noise, why="The noise is random. Only two of its moments matter.")
ex.assume(Eq(E(noise[n, i]), 0), Eq(E(noise[n, i] * noise[n, j]), delta(i, j) * sigma**2))
noisy = ex.define(
    r"\widetilde{y}_n", w0 + Sum(w[i] * (x[n, i] + noise[n, i]), i), why="With it the outputs are"
)
shift = Sum(w[i] * noise[n, i], i)
ex.step(
    (noisy[n] - t[n]) ** 2,
    (y[n] - t[n]) ** 2 + 2 * (y[n] - t[n]) * shift + shift**2,
    why="Expand one square.",
)
ex.step(E(shift), 0, why="The middle term has zero mean.")
ex.step(E(shift**2), sigma**2 * Sum(w[i] ** 2, i), why="In the last, only the squares are left.")
ex.step(
    E(Sum((noisy[n] - t[n]) ** 2, n) / 2),
    error + N * sigma**2 / 2 * Sum(w[i] ** 2, i),
    why="Sum over the points. The bias $w_0$ is not penalised.",
)
