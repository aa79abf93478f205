r"""A random walk on the integers starts at zero. At each step it stays with probability $1/2$, and moves up
or down by one with probability $1/4$ each. Show that its mean square grows by $1/2$ a step, and so is
$\tau / 2$ after $\tau$ steps.
"""

from prml_sym.script import Bern, E, Eq, Exercise, Rational, Sum

ex = Exercise("A random walk spreads slowly")
T = ex.sizes("T")
s = ex.indices("s", T)
tau = ex.indices(r"\tau", T, start=0)
up, down = ex.scalars("u_s d_s")

half = Rational(1, 2)
ex.random(Bern(up[s], half), Bern(down[s], half), why="At each step, toss two fair coins.")
move = ex.define("m_s", up[s] - down[s], why="The move is their difference.")
ex.step(E(up[s] * (1 - down[s])), Rational(1, 4), why="It is $1$, and it is $-1$, with the given chances.")
ex.step(E((1 - up[s]) * down[s]), Rational(1, 4))
z = ex.define(r"z_\tau", Sum(move[s], (s, 1, tau)), why="The position is the sum of the moves.")
ex.step(E(move[s]), 0, why="A move has this mean and mean square.")
ex.step(E(move[s] ** 2), half)
ex.step(
    z[s] ** 2, z[s - 1] ** 2 + 2 * z[s - 1] * move[s] + move[s] ** 2, why="Square the position after a move."
)
ex.step(E(z[s - 1] * move[s]), 0, why="The move is independent of the past,")
ex.step(E(z[s] ** 2), E(z[s - 1] ** 2) + half, why="so the mean square grows by a constant.")
ex.induction(Eq(E(z[tau] ** 2), tau / 2), tau)
