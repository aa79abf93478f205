r"""Show that the margin $\rho$ of the maximum-margin hyperplane satisfies $1 / \rho^2 = 2
\widetilde{L}(\mathbf{a}) = \|\mathbf{w}\|^2$, where $\widetilde{L}$ is the dual Lagrangian at its optimum.
Point $n$ has the features $\boldsymbol\phi_n$.
"""

from prml_sym.script import Eq, Exercise, Ne, Sum, minimum, norm, stationary

ex = Exercise("The margin from the dual Lagrangian")
N, M = ex.sizes("N M")
n, m = ex.indices("n m", N)
phi, w, f, v = ex.vectors(r"\phi_n w f v", M)
a, b, t = ex.vectors("a", N), ex.scalars("b"), ex.scalars("t_n", within={-1, 1})

y = ex.define("y", w.T @ f + b, of=[f], tag="7.1", why="At a point of the feature space, the classifier is")
ex.assume(Ne(w, 0), why="Both classes occur, so the weights are not zero.")
ex.show(
    (y(f) - y(v)) ** 2 <= norm(w) ** 2 * norm(f - v) ** 2,
    why=r"The Cauchy-Schwarz inequality bounds the distance to any $\mathbf{v}$ of the hyperplane $y = 0$.",
)
foot = ex.define("p", f - y(f) * w / norm(w) ** 2, why="The foot of the perpendicular is")
ex.step(y(foot), 0, why="It lies on the hyperplane, and attains that bound.")
ex.step(norm(f - foot), abs(y(f)) / norm(w))
score = ex.define("s_n", t[n] * y(phi[n]), why="Each point is on its right side, so $|y|$ is its score.")
least = minimum(score[n], n) / norm(w)
with ex.suppose(score[n] >= 1, fix=[m], why="The constraints (7.5) hold."):
    ex.assume(Eq(score[m], 1), why="Let one of them be active, as we show below that one is.")
    margin = ex.step(least, 1 / norm(w), why="Then the least distance of a point is")

L = ex.define(
    "L", norm(w) ** 2 / 2 - Sum(a[n] * (score[n] - 1), n), tag="7.7", why="The Lagrangian and its dual are"
)
quadratic = Sum(a[n] * a[m] * t[n] * t[m] * phi[n].T @ phi[m], n, m)
dual = ex.define(r"\widetilde{L}", Sum(a[n], n) - quadratic / 2, of=[a], tag="7.10")
ex.solve(stationary(L, w), w, Sum(a[n] * t[n] * phi[n], n), tag="7.8")
ex.solve(stationary(L, b), Sum(a[n] * t[n], n), 0, tag="7.9")
ex.assume(
    Eq(a[n] * (score[n] - 1), 0),
    tag="7.16",
    cite="complementary slackness, of the Karush-Kuhn-Tucker conditions",
)
double = ex.step(quadratic, norm(w) ** 2, why="By (7.8), the double sum is a squared length.")
ex.step(Sum(a[n], n), Sum(a[n] * score[n], n), why="Sum (7.16) over the points,")
single = ex.step(Sum(a[n], n), norm(w) ** 2, why="and use (7.8) and (7.9).")
value = ex.step(2 * dual(a), norm(w) ** 2, why="So at the optimum", using=[double, single])
with ex.suppose(Ne(a[m], 0), fix=[m], why="The multipliers have a positive sum, so one of them is not zero."):
    ex.step(score[m], 1, why="By (7.16), its constraint is active.")
rho = ex.define(r"\rho", margin.right, why="So the margin is the least distance that we found.")
ex.step(1 / rho**2, norm(w) ** 2, tag="7.125", why="Square it.")
ex.step(1 / rho**2, 2 * dual(a), tag="7.124", using=[value])
