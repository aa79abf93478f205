r"""Show that hybrid Monte Carlo obeys detailed balance: the chances (11.68) and (11.69) are equal, once the
signs in their exponents are corrected. The leapfrog steps map a small region of the energy $H$ to one of the
energy $H'$, and keep its volume $V$.
"""

from prml_sym.script import Exercise, Min, exp

ex = Exercise("Detailed balance in hybrid Monte Carlo")
H, new = ex.scalars("H H'")
Z, V = ex.scalars("Z_H V", positive=True)

there = ex.define(
    "P",
    exp(-H) / Z * V / 2 * Min(1, exp(H - new)),
    tag="11.68",
    why="To start in the first region, integrate forward in time, and accept has the chance",
)
back = ex.define(
    "P'", exp(-new) / Z * V / 2 * Min(1, exp(new - H)), tag="11.69", why="The reverse move has the chance"
)
with ex.suppose(new > H, why="Let the energy rise."):
    ex.step(there, V * exp(-new) / (2 * Z), why="Then only the reverse move is sure to be accepted.")
    ex.step(back, V * exp(-new) / (2 * Z))
with ex.suppose(new <= H, why="Otherwise the roles are exchanged."):
    ex.step(there, V * exp(-H) / (2 * Z))
    ex.step(back, V * exp(-H) / (2 * Z))
ex.step(there, back, why="So the two chances agree in either case.")
