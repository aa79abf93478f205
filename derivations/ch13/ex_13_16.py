r"""Derive the Viterbi recursion (13.68) and its start (13.69) directly from the joint distribution (13.6),
with $\omega(z_n)$ defined by (13.70). We write $\omega_n$ for it.
"""

from prml_sym.derivations.setups.graphs import hidden_markov_model
from prml_sym.script import Exercise, log

ex = Exercise("The Viterbi recursion")
p, N, m, n, x, z = hidden_markov_model(ex)

omega = ex.define(
    r"\omega_m",
    p.max(log(p(x[1:m], z[1:m])), z[1 : m - 1]),
    tag="13.70",
    why="The best path that ends in $z_m$ has the log probability",
)
ex.step(
    omega[1], log(p(z[1])) + log(p(x[1], given=z[1])), tag="13.69", why="At first there is nothing to choose."
)
before = log(p(x[1 : n - 1], z[1 : n - 1]))
move, emission = log(p(z[n], given=z[n - 1])), log(p(x[n], given=z[n]))
ex.step(log(p(x[1:n], z[1:n])), emission + move + before, why="Each step adds two terms.")
ex.step(
    omega[n],
    emission + p.max(move + before, z[1 : n - 1]),
    why="The emission is free of the earlier states, so it goes outside the maximum.",
)
ex.step(
    omega[n],
    emission + p.max(move + omega[n - 1], z[n - 1]),
    tag="13.68",
    why="The transition is free of $z_{1:n-2}$, so maximise over those first.",
)
