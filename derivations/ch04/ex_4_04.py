r"""Two classes have different means. Maximise the separation $\mathbf{w}^T (\mathbf{m}_2 - \mathbf{m}_1)$ of
their projections over unit vectors, with a Lagrange multiplier, and show that the best direction is that of
$\mathbf{m}_2 - \mathbf{m}_1$.
"""

from prml_sym.script import Exercise, Ne, diff, norm, stationary

ex = Exercise("The direction that best separates two means")
D = ex.sizes("D")
w, m1, m2 = ex.vectors("w m_1 m_2", D)
multiplier = ex.scalars(r"\lambda")

separation = w.T @ (m2 - m1)
L = ex.define("L", separation + multiplier * (w.T @ w - 1), of=[w, multiplier], why="The Lagrangian is")
ex.step(diff(L(w, multiplier), w), m2 - m1 + 2 * multiplier * w, why="Differentiate it.")
ex.assume(Ne(m2, m1), why="The means differ.")
with ex.suppose(stationary(L(w, multiplier), w), why="Set the derivative to zero."):
    ex.show(Ne(multiplier, 0), why="The multiplier cannot vanish, or the means would be equal.")
    ex.step(w, -(m2 - m1) / (2 * multiplier), why=r"So $\mathbf{w} \propto \mathbf{m}_2 - \mathbf{m}_1$.")

best = ex.define("w^*", (m2 - m1) / norm(m2 - m1), why="Of the two unit vectors on that line, take")
ex.step(best.T @ best, 1, why="It obeys the constraint,")
ex.step(best.T @ (m2 - m1), norm(m2 - m1), why="and gives this separation.")
ex.show(
    separation <= norm(w) * norm(m2 - m1), why="By the Cauchy-Schwarz inequality, no unit vector does better."
)
