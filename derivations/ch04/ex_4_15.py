r"""Show that the Hessian of the logistic regression error is positive definite if the design matrix has full
column rank. Deduce that the error is convex, and has at most one minimum. The printed exercise says concave
where convex is meant.
"""

from prml_sym.derivations.setups.classification import logistic_regression
from prml_sym.script import Exercise, Ne, Sum, definite, diag, diff, exp, log, rows, semidefinite

ex = Exercise("The logistic regression error is convex")
N, M = ex.sizes("N M")
n = ex.indices("n", N)
u = ex.vectors("u", M)
phi, w, t, a, y, error = logistic_regression(ex, n, M)

Phi = ex.define(r"\Phi", rows(phi[n].T, n), why="Collect the features, and the slopes of the sigmoid.")
R = ex.define("R", diag(rows(y[n] * (1 - y[n]), n)), tag="4.98")
H = ex.define("H", diff(error(w), w, w), why="The Hessian is the second derivative of the error.")
ex.step(diff(error(w), w), Sum((y[n] - t[n]) * phi[n], n), tag="4.96", why="Differentiate once,")
ex.step(H, Sum(y[n] * (1 - y[n]) * phi[n] @ phi[n].T, n), why="and again.")
ex.step(H, Phi.T @ R @ Phi, tag="4.97", why="Write the sum with matrices.")
ex.show(y[n] * (1 - y[n]) > 0, why="A sigmoid lies strictly between 0 and 1.")
form = ex.step(
    u.T @ H @ u,
    Sum(y[n] * (1 - y[n]) * (u.T @ phi[n]) ** 2, n),
    why="So the quadratic form is a sum of squares with positive weights.",
)
ex.show(semidefinite(H), why="The error is therefore convex, for any data.")

ex.assume(definite(Phi.T @ Phi), why="Now let the design matrix have full column rank.")
with ex.suppose(Ne(u, 0), why="Take any direction."):
    ex.show(Sum((u.T @ phi[n]) ** 2, n) > 0, why="Then the squares do not all vanish,")
    ex.show(u.T @ H @ u > 0, why="and the form is positive.")
ex.show(definite(H), why="This holds at all weights.")
k = ex.indices("k", N)
start, end = w.T @ phi[n], (w + u).T @ phi[n]
r = ex.define(
    "r_n",
    (exp(end / 2) - exp(start / 2)) / (1 + exp((start + end) / 2)),
    why=r"Compare the error halfway from $\mathbf{w}$ to $\mathbf{w} + \mathbf{u}$ with that at the two "
    r"ends.",
)
middle = error(w + u / 2)
gap = ex.step(error(w) + error(w + u) - 2 * middle, Sum(log(1 + r[n] ** 2), n))
with ex.suppose(
    Ne(u.T @ phi[k], 0), fix=[k], why="If the ends differ, then as above some square does not vanish."
):
    ex.show(log(1 + r[k] ** 2) > 0, why="Its term is positive,")
    positive = ex.show(gap.right > 0, why="and no other is negative.")
    ex.show(
        middle < (error(w) + error(w + u)) / 2,
        why="So the error is strictly convex, and the two ends are not both minima.",
        using=[gap, positive],
    )
