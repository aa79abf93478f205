r"""In the chain (8.49), evaluate $p(x_n | x_N)$ for every $n < N$ by passing messages. Say which messages
change, and how.
"""

from prml_sym.derivations.setups.graphs import chain
from prml_sym.script import Exercise, Joint

ex = Exercise("Conditioning on the end of a chain")
p, N = Joint(ex), ex.sizes("N")
k, m = ex.indices("k m", N)
n, l = ex.indices("n", N - 1), ex.indices("l", N - 2)
ex.assume(N >= 2, why="The chain has at least one link.")
x, psi, links = chain(ex, p, N, k)

alpha = ex.define(
    r"\alpha_m", p.sum(links(1, m - 1), x[1 : m - 1]), why="The forward message to $x_m$ is as before."
)
ex.step(alpha[n + 1], p.sum(psi[n](x[n], x[n + 1]) * alpha[n], x[n]), tag="8.55")
beta = ex.define(
    r"\beta_n",
    p.sum(links(n, N - 1), x[n + 1 : N - 1]),
    why="The backward message to $x_n$ changes: $x_N$ is clamped to its observed value, and not summed over.",
)
ex.step(beta[N - 1], psi[N - 1](x[N - 1], x[N]), why="So it starts from the last link alone.")
ex.step(beta[l], p.sum(psi[l](x[l], x[l + 1]) * beta[l + 1], x[l + 1]), why="It then obeys (8.57) as before.")
Z = ex.define("Z", p.sum(links(1, N - 1), x[1:N]), why="The normaliser is")
ex.step(p(x[n], x[N]), alpha[n] * beta[n] / Z, why="Sum out the variables on either side of $x_n$.")
ex.step(
    p(x[n], given=x[N]),
    alpha[n] * beta[n] / p.sum(alpha[n] * beta[n], x[n]),
    why="Normalise over $x_n$. One pass in each direction thus serves every $n$.",
)
