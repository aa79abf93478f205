r"""The mean of a Gaussian is known. Write the maximum likelihood variance $v_N$ of $N$ points as an update of
$v_{N-1}$. Show that this is a Robbins-Monro step (2.135), and find its coefficient.
"""

from prml_sym.script import Exercise, Normal, Sum, diff, log, oo, subs

ex = Exercise("Sequential estimation of a variance")
N = ex.indices("N", oo)
n = ex.indices("n", N)
x, mu = ex.scalars(r"x_n \mu")
s = ex.scalars("s", positive=True)

v = ex.define("v_N", 1 / N * Sum((x[n] - mu) ** 2, n), tag="2.292")
with ex.suppose(N > 1, fix=[N]):
    last = (x[N] - mu) ** 2
    ex.step(v[N], ((N - 1) * v[N - 1] + last) / N, why="Take the last point out of the sum.")
    ex.step(v[N], v[N - 1] + (last - v[N - 1]) / N, why="So the estimate moves a little towards it.")
    slope = ex.step(
        diff(log(Normal(x[N], mu, s)), s),
        (last - s) / (2 * s**2),
        why="A Robbins-Monro step follows the slope of the last point's log likelihood in the variance $s$.",
    )
    ex.assume(v[N - 1] > 0)
    a = ex.define("a_{N-1}", 2 * v[N - 1] ** 2 / N, why="This coefficient cancels the denominator.")
    ex.step(v[N - 1] + a * subs(slope.left, {s: v[N - 1]}), v[N], why="Then the two updates agree.")
