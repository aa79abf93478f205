r"""Take a training set with one point in each class. Show that these two points fix the hyperplane of
maximum margin, whatever the dimension of the feature space.
"""

from prml_sym.script import Eq, Exercise, Ne, Sum, diff, norm, stationary

ex = Exercise("Two points fix the maximum-margin hyperplane")
N, D, M = ex.sizes("N D M")
n = ex.indices("n", N)
u, v, x = ex.vectors("x x' x_n", D)
phi = ex.vectors(r"\phi", M, of=[u])
w = ex.vectors("w", M)
a = ex.vectors("a", N)
b = ex.scalars("b")
t = ex.scalars("t_n", within={-1, 1})

k = ex.define("k", phi(u).T @ phi(v), of=[u, v], why="The kernel is the inner product of the features.")
margin = t[n] * (w.T @ phi(x[n]) + b) - 1
L = ex.define(
    "L",
    norm(w) ** 2 / 2 - Sum(a[n] * margin, n),
    of=[w, b, a],
    tag="7.7",
    why="The Lagrangian has one multiplier for each constraint on the margin.",
)

ex.assume(Eq(N, 2), Eq(t[1], 1), Eq(t[2], -1), why="There is one point in each class.")
ex.step(
    L(w, b, a),
    r"\frac{1}{2} \|\mathbf{w}\|^2"
    r"- \sum_{n=1}^{2} a_n \{t_n (\mathbf{w}^T \boldsymbol\phi(\mathbf{x}_n) + b) - 1\}",
    tag="7.3.1",
)
weights = Sum(a[n] * t[n] * phi(x[n]), (n, 1, 2))
ex.step(diff(L(w, b, a), w), w - weights, why=r"Differentiate by $\mathbf{w}$ and by $b$.")
ex.step(diff(L(w, b, a), b), -Sum(a[n] * t[n], (n, 1, 2)))
ex.solve(
    stationary(L(w, b, a), w),
    w,
    r"a_1 \boldsymbol\phi(\mathbf{x}_1) - a_2 \boldsymbol\phi(\mathbf{x}_2)",
    tag="7.3.2",
)
ex.assume(stationary(L(w, b, a), b), why="Do the same for $b$.")
ex.step(0, "a_1 - a_2", tag="7.3.3")

shared = ex.scalars("a")
ex.assume(Eq(a[1], shared), why="So the two multipliers have one value, which we call $a$.")
ex.step(a[2], shared)
dual = ex.define("L", L(weights, b, a), of=[a], why=r"Eliminate $\mathbf{w}$ to get the dual; $b$ drops out.")
reduced = ex.step(
    dual(a),
    r"2a + a^2 k(\mathbf{x}_1, \mathbf{x}_2)"
    r"- \frac{1}{2} a^2 \{k(\mathbf{x}_1, \mathbf{x}_1) + k(\mathbf{x}_2, \mathbf{x}_2)\}",
    tag="7.3.4",
)

gap = k(x[1], x[1]) + k(x[2], x[2]) - 2 * k(x[1], x[2])
ex.step(gap, norm(phi(x[1]) - phi(x[2])) ** 2, why="The curvature of the dual is a squared distance.")
ex.assume(Ne(phi(x[1]), phi(x[2])), why="So the features must differ: if not, the dual has no maximum.")
ex.show(diff(reduced.right, shared, shared) < 0, why="The dual is then strictly concave.")
ex.maximise(reduced.right, shared, 2 / gap, tag="7.3.5")
ex.show(shared > 0, why="This multiplier is feasible.")
ex.step(w, 2 * (phi(x[1]) - phi(x[2])) / gap, tag="7.3.6", why="Put it into (7.3.2).")

ex.assume(Eq(a[n] * margin, 0), cite="complementary slackness, of the Karush-Kuhn-Tucker conditions")
ex.step(w.T @ phi(x[1]) + b, 1, why="As $a > 0$, both constraints are active.")
ex.step(w.T @ phi(x[2]) + b, -1)
ex.step(b, (k(x[2], x[2]) - k(x[1], x[1])) / gap, tag="7.3.7", why="Either of them gives the bias.")
