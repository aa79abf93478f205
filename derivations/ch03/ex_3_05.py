r"""Use a Lagrange multiplier to show that minimising the regularised error (3.29) is the same as minimising
the sum of squares $E_D$ under the constraint (3.30). Relate $\eta$ to $\lambda$. We write $S(\mathbf{w})$ for
$\sum_j |w_j|^q$. The argument holds for any two functions $E_D$ and $S$. It finds the $\eta$ of each
$\lambda > 0$. Not every $\eta$ arises so: a large one leaves the constraint idle, and for $q < 1$ others may
be skipped.
"""

from prml_sym.script import Exercise, stationary

ex = Exercise("A penalty is a constraint")
M = ex.sizes("M")
w, v, best = ex.vectors("w v w^*", M)
penalty, more = ex.scalars(r"\lambda \delta", positive=True)
bound = ex.scalars(r"\eta")
error, size = ex.scalars("E_D S", of=[w])

total = ex.define("E", error(w) + penalty / 2 * size(w), of=[w], tag="3.29")
L = ex.define(
    "L",
    error(w) + penalty / 2 * (size(w) - bound),
    of=[w],
    why=r"The constraint $S \le \eta$ has the Lagrangian",
)
ex.step(
    L(w),
    total(w) - penalty * bound / 2,
    why="The two differ by a constant, so they have the same minimisers.",
)
with ex.suppose():
    ex.solve(
        stationary(L(best), penalty),
        bound,
        size(best),
        why=r"Let $\mathbf{w}^*$ be one of them, and make the Lagrangian stationary in $\lambda$.",
    )
optimal, feasible, as_good = total(best) <= total(v), size(v) <= size(best), error(v) <= error(best)
with ex.suppose(optimal, feasible, why=r"Take this $\eta$, and any $\mathbf{v}$ that meets the constraint."):
    ex.show(error(best) <= error(v), why=r"These show that $\mathbf{w}^*$ solves the constrained problem.")
with ex.suppose(as_good, why=r"Conversely, let $\mathbf{v}$ solve that problem."):
    with ex.suppose(feasible, why="It meets the constraint,"):
        ex.show(total(v) <= total(best), why="so it minimises the regularised error too.")
    with ex.suppose(optimal, why="It cannot do better there,"):
        scaled = ex.show(penalty * (size(v) - size(best)) >= 0, why="so")
        ex.show(size(v) >= size(best), why="and the constraint is active.", using=[scaled])
with ex.suppose(
    optimal,
    error(v) + (penalty + more) / 2 * size(v) <= error(best) + (penalty + more) / 2 * size(best),
    why=r"Last, let $\mathbf{v}$ be the minimiser for a larger penalty $\lambda + \delta$.",
):
    added = ex.show(more * (size(best) - size(v)) >= 0, why="Add the two inequalities.")
    ex.show(size(v) <= size(best), why=r"So $\eta$ does not rise as $\lambda$ grows.", using=[added])
