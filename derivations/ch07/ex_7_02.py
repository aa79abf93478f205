r"""Replace the 1 on the right of the constraints (7.5) by any $\gamma > 0$. Show that the hyperplane of
maximum margin stays the same.
"""

from prml_sym.derivations.setups.linear_model import basis_functions
from prml_sym.script import Exercise, norm, subs

ex = Exercise("The scale of the margin constraint")
N, M, n, u, x, phi = basis_functions(ex)
w, rival = ex.vectors("w v", M)
b, t = ex.scalars("b"), ex.scalars("t_n", within={-1, 1})
gamma = ex.scalars(r"\gamma", positive=True)

y = ex.define("y", w.T @ phi(u) + b, of=[u], tag="7.1", why="The classifier is")
scaled = ex.define(
    r"\widetilde{y}",
    subs(y(u), {w: gamma * w, b: gamma * b}),
    of=[u],
    why=r"Multiply $\mathbf{w}$ and $b$ by $\gamma$, which can be undone.",
)
ex.step(scaled(u), gamma * y(u), why="The hyperplane, where this is zero, does not move.")
ex.step(
    t[n] * scaled(x[n]) / norm(gamma * w),
    t[n] * y(x[n]) / norm(w),
    why="Nor does any point's distance from it.",
)
ex.step(
    t[n] * scaled(x[n]) - gamma,
    gamma * (t[n] * y(x[n]) - 1),
    why="The slack in each constraint keeps its sign.",
)
with ex.suppose(t[n] * y(x[n]) >= 1, fix=[n], why="So if the old parameters meet an old constraint,"):
    ex.show(t[n] * scaled(x[n]) >= gamma, why="the scaled ones meet the new one.")
with ex.suppose(t[n] * y(x[n]) < 1, fix=[n], why="If they break it,"):
    ex.show(t[n] * scaled(x[n]) < gamma, why="so do the scaled ones.")
ex.step(
    norm(gamma * w) ** 2 / 2 - norm(gamma * rival) ** 2 / 2,
    gamma**2 * (norm(w) ** 2 / 2 - norm(rival) ** 2 / 2),
    why="The objective ranks any two candidates as before, so the old optimum scales to the new one.",
)
