r"""Derive the conditional independence properties (13.24) to (13.31) of a hidden Markov model from its joint
distribution (13.6), by the sum and product rules. The model goes on to $z_{N+1}$ and $x_{N+1}$.
"""

from prml_sym.derivations.setups.graphs import hidden_markov_model
from prml_sym.script import Exercise

ex = Exercise("The independences of a hidden Markov model, by algebra")
p, N, m, n, x, z = hidden_markov_model(ex, ahead=1)
l = ex.indices("l", N - 1)

past, future = p(x[1 : n - 1], z[n - 1]), p(x[n + 1 : N], given=z[n])
move, emission = p(z[n], given=z[n - 1]), p(x[n], given=z[n])
ex.step(
    p(x[1:N], z[n - 1], z[n]),
    past * move * emission * future,
    why="Sum out all states but two neighbours. The factors before them and those after them share no "
    "variable, so each group is summed alone. Call this the split.",
)
ex.step(
    p(x[1:N], given=[z[n - 1], z[n]]),
    p(x[1 : n - 1], given=z[n - 1]) * emission * future,
    tag="13.29",
    why="Divide it by $p(z_{n-1}) p(z_n | z_{n-1})$.",
)
ex.step(
    p(x[1:N], given=z[m]),
    p(x[1:m], given=z[m]) * p(x[m + 1 : N], given=z[m]),
    tag="13.24",
    why="Or sum out the earlier of its two states, and divide by the probability of the later.",
)
ex.step(p(x[1:n], z[n]), emission * p.sum(past * move, z[n - 1]), why="Sum out the later observations too.")
ex.step(
    p(x[1 : n - 1], given=[x[n], z[n]]),
    p(x[1 : n - 1], given=z[n]),
    tag="13.25",
    why="On dividing by $p(x_n, z_n)$, the emission cancels.",
)
ex.step(
    p(x[1 : n - 1], given=[z[n - 1], z[n]]),
    p(x[1 : n - 1], given=z[n - 1]),
    tag="13.26",
    why="Sum (13.29) over $x_{n:N}$.",
)
ex.step(
    p(x[l + 1 : N], given=[z[l], z[l + 1]]),
    p(x[l + 1 : N], given=z[l + 1]),
    tag="13.27",
    why="Sum it over the earlier observations instead, at $n = l + 1$. What is left is free of $z_l$.",
)
ex.step(
    p(x[l + 2 : N], given=[z[l + 1], x[l + 1]]),
    p(x[l + 2 : N], given=z[l + 1]),
    tag="13.28",
    why="Divide that by the emission of $x_{l+1}$.",
)
ex.step(
    p(x[1 : N + 1], z[N], z[N + 1]),
    p(x[1:N], z[N]) * p(z[N + 1], given=z[N]) * p(x[N + 1], given=z[N + 1]),
    why="At the last step, the split is",
)
ex.step(
    p(x[N + 1], given=[x[1:N], z[N + 1]]),
    p(x[N + 1], given=z[N + 1]),
    tag="13.30",
    why="Only its last factor has $x_{N+1}$.",
)
ex.step(
    p(z[N + 1], given=[z[N], x[1:N]]),
    p(z[N + 1], given=z[N]),
    tag="13.31",
    why="Sum that variable out, and divide by the first factor.",
)
