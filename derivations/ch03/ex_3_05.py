r"""Use a Lagrange multiplier to show that a minimiser of the regularised error (3.29) also minimises the sum
of squares (3.12) under the constraint (3.30). Relate $\eta$ to $\lambda$.
"""

from prml_sym.derivations.setups.linear_model import basis_functions
from prml_sym.script import Eq, Exercise, Sum

ex = Exercise("A penalty is a constraint")
N, M, n, _, x, phi = basis_functions(ex)
j = ex.indices("j", M)
t, (w, best) = ex.vectors("t", N), ex.vectors("w w^*", M)
penalty, q, eta = ex.scalars(r"\lambda q \eta", positive=True)

error = ex.define(
    "E_D",
    Sum((t[n] - w.T @ phi(x[n])) ** 2, n) / 2,
    of=[w],
    tag="3.12",
    why="The sum of squares, and its regularised form, are",
)
size, least = Sum(abs(w[j]) ** q, j), Sum(abs(best[j]) ** q, j)
total = ex.define("E", error(w) + penalty / 2 * size, of=[w], tag="3.29")
L = ex.define(
    "L",
    error(w) + penalty / 2 * (size - eta),
    of=[w, penalty],
    why="The constraint (3.30) gives the Lagrangian",
)
ex.step(L(w, penalty), total(w) - penalty * eta / 2, why="The two differ by a constant,")
ex.step(
    L(w, penalty) - L(best, penalty),
    total(w) - total(best),
    why=r"so they have the same minimiser $\mathbf{w}^*$ for each $\lambda$.",
)
ex.assume(
    Eq(penalty * (least - eta), 0), cite="complementary slackness, of the Karush-Kuhn-Tucker conditions"
)
ex.step(eta, least, why=r"So for $\lambda > 0$ the constraint is active there.")
ex.assume(
    total(best) <= total(w),
    size <= eta,
    why=r"Any other $\mathbf{w}$ has no lower regularised error. If it meets the constraint,",
)
ex.show(error(best) <= error(w), why="it has no lower sum of squares either.")
