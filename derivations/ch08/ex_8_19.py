r"""Apply the sum-product algorithm to the chain (8.49), and recover the marginal (8.54) and the recursions
(8.55) and (8.57). The factor graph has one factor $\psi_k$ between each $x_k$ and $x_{k+1}$.
"""

from prml_sym.derivations.setups.graphs import chain
from prml_sym.script import Exercise, Joint

ex = Exercise("The sum-product algorithm on a chain")
p, N = Joint(ex), ex.sizes("N")
k, m = ex.indices("k m", N)
n = ex.indices("n", N - 1)
x, psi, links = chain(ex, p, N, k)

Z = ex.define("Z", p.sum(links(1, N - 1), x[1:N]), why="The normaliser is")
alpha = ex.define(
    r"\alpha_m",
    p.sum(links(1, m - 1), x[1 : m - 1]),
    why="By (8.64), a factor's message is the product of its subtree, summed over that subtree's variables. "
    "So the messages that reach $x_m$ from the left and from the right are",
)
beta = ex.define(r"\beta_m", p.sum(links(m, N - 1), x[m + 1 : N]))
ex.step(alpha[1], 1, why="The two ends are leaves, which agrees with (8.70).")
ex.step(beta[N], 1)
link = psi[n](x[n], x[n + 1])
ex.step(
    alpha[n + 1],
    p.sum(link * alpha[n], x[n]),
    tag="8.55",
    why="A variable has only two neighbours, so by (8.69) it passes a message on unchanged. A factor has "
    "only one other variable, so (8.66) has a single sum.",
)
ex.step(beta[n], p.sum(link * beta[n + 1], x[n + 1]), tag="8.57")
ex.step(
    p(x[m]),
    alpha[m] * beta[m] / Z,
    tag="8.54",
    why="The marginal (8.63) is the product of the two messages that arrive.",
)
