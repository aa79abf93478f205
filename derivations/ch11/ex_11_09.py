r"""Devise a way to sample from the piecewise exponential envelope (11.17), by inverting distribution
functions. We use two uniform variables on $(0, 1)$: $v$ chooses a piece, and $u$ a point in it.
"""

from prml_sym.derivations.setups.sampling import envelope
from prml_sym.script import Exercise, Integral, Sum, diff, exp, log

ex = Exercise("Sampling from an exponential envelope")
M = ex.sizes("M")
i, j = ex.indices("i j", M)
z, s, v, k = ex.scalars(r"z \widehat{z} v k_i")
u = ex.scalars("u", within=(0, 1))
rate, grid, end, q = envelope(ex, z, k, i)
start = end[i - 1]

mass = ex.define("m_i", Integral(q[i](s), (s, start, end[i])), why="Each piece has a share of the unit mass.")
fall = ex.define("c_i", 1 - exp(-rate[i] * (end[i] - start)), why="Name the fall across a piece.")
ex.step(mass[i], k[i] * exp(-rate[i] * (start - grid[i])) * fall[i], why="Then its mass is")
ex.step(
    Integral(1, (v, Sum(mass[j], (j, 1, i - 1)), Sum(mass[j], (j, 1, i)))),
    mass[i],
    why="Choose the piece $i$ at which the running total first passes $v$. That has the chance",
)
h = ex.define(
    "h_i",
    Integral(q[i](s), (s, start, z)) / mass[i],
    of=[z],
    why="Within the piece, the distribution function is",
)
ex.step(h[i](z), (1 - exp(-rate[i] * (z - start))) / fall[i], why="The coefficient cancels.")
f = ex.define(
    "f_i", start - log(1 - u * fall[i]) / rate[i], of=[u], why="Solve $u = h_i(z)$, and return $z = f_i(u)$."
)
decay = exp(-rate[i] * (f[i](u) - start))
undone = ex.step(decay, 1 - u * fall[i], why="Indeed the exponential undoes the logarithm,")
ex.step((1 - decay) / fall[i], u, why="so $h_i$ undoes $f_i$.", using=[undone])
ex.step(f[i](0), start, why="The point runs from one end of the piece to the other.")
ex.step(f[i](1), end[i])
ex.step(
    mass[i] * diff(h[i](z), z),
    q[i](z),
    why="By the product rule and (11.5), the point has the density of the envelope.",
)
