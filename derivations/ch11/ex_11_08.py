r"""Find the coefficients $k_i$ of the envelope (11.17) of adaptive rejection sampling, from its continuity
and its normalisation. It has $M$ pieces, which meet at the points $b_i$.
"""

from prml_sym.derivations.setups.sampling import envelope
from prml_sym.script import Eq, Exercise, Integral, Product, Sum, Term, exp

ex = Exercise("The coefficients of an exponential envelope")
M = ex.sizes("M")
i, j = ex.indices("i", M), ex.indices("j", M - 1)
z, k = ex.scalars("z k_i")
rate, grid, end, q = envelope(ex, z, k, i)


def decay(piece: Term | int, point: Term) -> Term:
    return exp(-rate[piece] * (point - grid[piece]))


ratio = ex.define(
    "r_j",
    rate[j] * decay(j, end[j]) / (rate[j + 1] * decay(j + 1, end[j])),
    why="Where two pieces meet, their shapes have the ratio",
)
share = ex.define(
    "m_i", decay(i, end[i - 1]) - decay(i, end[i]), why="Across one piece, the exponential falls by"
)
mass = ex.step(Integral(q[i](z), (z, end[i - 1], end[i])), k[i] * share[i], why="So that piece has the mass")
ex.solve(Eq(q[j + 1](end[j]), q[j](end[j])), k[j + 1], ratio[j] * k[j], why="The envelope is continuous.")
chain = Product(ratio[j], (j, 1, i - 1))
each = ex.induction(Eq(k[i], k[1] * chain), i, why="So the first coefficient fixes the others.")
total = ex.step(
    Sum(mass.left, i), k[1] * Sum(share[i] * chain, i), why="Add up the masses.", using=[mass, each]
)
ex.assume(Eq(total.left, 1), why="The total must be one.")
ex.step(k[1], 1 / Sum(share[i] * chain, i), why="That fixes the first coefficient.", using=[total])
