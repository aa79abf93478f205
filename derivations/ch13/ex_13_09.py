r"""Use d-separation to verify the conditional independence properties (13.24) to (13.31) of a hidden Markov
model. The graph goes on to $z_{N+1}$ and $x_{N+1}$, and $X$ is $x_{1:N}$.
"""

from prml_sym.derivations.setups.graphs import hidden_markov_model
from prml_sym.script import Exercise

ex = Exercise("The independences of a hidden Markov model, by d-separation")
p, N, m, n, x, z = hidden_markov_model(ex, ahead=1)
l = ex.indices("l", N - 1)

ex.show(
    p.independent(x[1:m], x[m + 1 : N], given=z[m]),
    tag="13.24",
    why="No node has two parents, so any observed node on a path blocks it. Every path from $x_{1:m}$ to a "
    "later observation passes through $z_m$.",
)
ex.show(p.independent(x[1 : m - 1], x[m], given=z[m]), tag="13.25", why="So does every path to $x_m$.")
ex.show(
    p.independent(x[1 : n - 1], z[n], given=z[n - 1]),
    tag="13.26",
    why="Every path from the earlier observations to $z_n$ passes through $z_{n-1}$.",
)
ex.show(
    p.independent(x[l + 1 : N], z[l], given=z[l + 1]),
    tag="13.27",
    why="Every path from $z_l$ or from $x_{l+1}$ to a later observation passes through $z_{l+1}$.",
)
ex.show(p.independent(x[l + 2 : N], x[l + 1], given=z[l + 1]), tag="13.28")
ex.show(
    p.independent(x[1 : n - 1], [x[n:N], z[n]], given=z[n - 1]),
    why="Two neighbouring states cut the observations into three groups, each behind one of them.",
)
ex.show(p.independent([x[1 : n - 1], z[n - 1], x[n]], x[n + 1 : N], given=z[n]))
ex.show(p.independent(x[n], z[n - 1], given=z[n]))
ex.step(
    p(x[1:N], given=[z[n - 1], z[n]]),
    p(x[1 : n - 1], given=z[n - 1]) * p(x[n], given=z[n]) * p(x[n + 1 : N], given=z[n]),
    tag="13.29",
    why="Together, these three give",
)
ex.show(
    p.independent(x[N + 1], x[1:N], given=z[N + 1]),
    tag="13.30",
    why="Every path from $X$ to $x_{N+1}$ passes through $z_{N+1}$.",
)
ex.show(
    p.independent(z[N + 1], x[1:N], given=z[N]),
    tag="13.31",
    why="Every path from $X$ to $z_{N+1}$ passes through $z_N$.",
)
