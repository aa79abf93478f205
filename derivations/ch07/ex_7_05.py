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
L = ex.define(
    "L", norm(w) ** 2 / 2 - Sum(a[n] * (score[n] - 1), n), tag="7.7", why="The Lagrangian and its dual are"
)
quadratic = Sum(a[n] * a[m] * t[n] * t[m] * phi[n].T @ phi[m], n, m)
dual = ex.define(r"\widetilde{L}", Sum(a[n], n) - quadratic / 2, of=[a], tag="7.10")
slackness = "complementary slackness, of the Karush-Kuhn-Tucker conditions"
with ex.suppose(Ne(a[m], 0), fix=[m], why="We show below that some multiplier is not zero. Take one."):
    ex.assume(Eq(a[m] * (score[m] - 1), 0), cite=slackness)
    active = ex.step(score[m], 1, why="So its constraint is active.")
    ex.assume(score[n] >= 1, tag="7.5", why="No score is less than that.")
    least = ex.step(
        minimum(score[n], n) / norm(w), 1 / norm(w), why="So the least distance of a point is", using=[active]
    )
rho = ex.define(r"\rho", least.right, why="That is the margin.")
ex.step(1 / rho**2, norm(w) ** 2, tag="7.125", why="Square it.")

ex.solve(stationary(L, w), w, Sum(a[n] * t[n] * phi[n], n), tag="7.8")
double = ex.step(quadratic, norm(w) ** 2, why="So the double sum in the dual is a squared length.")
ex.solve(stationary(L, b), Sum(a[n] * t[n], n), 0, tag="7.9")
ex.assume(Eq(a[n] * (score[n] - 1), 0), tag="7.16", cite=slackness)
ex.step(Sum(a[n], n), Sum(a[n] * score[n], n), why="Sum this over the points,")
single = ex.step(Sum(a[n], n), norm(w) ** 2, why="and use (7.8) and (7.9).")
ex.step(
    1 / rho**2,
    2 * dual(a),
    tag="7.124",
    why="So the multipliers are not all zero, and at the optimum",
    using=[double, single],
)
