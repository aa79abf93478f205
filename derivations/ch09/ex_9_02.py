r"""Apply the Robbins-Monro procedure to the derivative of the distortion (9.1) by a prototype
$\boldsymbol\mu_k$. Show that each new point then moves its nearest prototype as in (9.5), and no other.
"""

from prml_sym.script import Eq, Exercise, Sum, diff, norm

ex = Exercise("Online $K$-means")
N, D, K = ex.sizes("N D K")
n, k = ex.indices("n", N), ex.indices("k", K)
x, mu = ex.vectors(r"x_n \mu_k", D)
r = ex.scalars("r_{nk}", within={0, 1})
a = ex.scalars("a_n", positive=True)

share = ex.define(
    "J_n", Sum(r[n, k] * norm(x[n] - mu[k]) ** 2, k), why="Each point has its share of the distortion."
)
J = ex.define("J", Sum(share[n], n), tag="9.1")
ex.step(
    diff(J, mu[k]) / N,
    Sum(diff(share[n], mu[k]), n) / N,
    why="The function whose root we seek is an average over the data, as the procedure requires.",
)
ex.step(diff(share[n], mu[k]), -2 * r[n, k] * (x[n] - mu[k]), why="One point gives this noisy value of it.")
rate = ex.define(r"\eta_n", 2 * a[n], why="Absorb the factor of two into the step size $a_n$.")
with ex.suppose(fix=[n, k]):
    new = ex.define(
        r"\mu_k^{\mathrm{new}}",
        mu[k] - a[n] * diff(share[n], mu[k]),
        tag="2.129",
        why="On seeing point $n$, the procedure steps against that value.",
    )
    ex.step(new[k], mu[k] + rate[n] * r[n, k] * (x[n] - mu[k]))
    with ex.suppose(Eq(r[n, k], 1), why="By (9.2), the nearest prototype has"):
        ex.step(new[k], mu[k] + rate[n] * (x[n] - mu[k]), tag="9.5", why="so it moves towards the point.")
    with ex.suppose(Eq(r[n, k], 0), why="Every other has"):
        ex.step(new[k], mu[k], why="and stays where it is.")
