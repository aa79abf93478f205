r"""Take the energy (8.42) of the image de-noising model with $\beta = h = 0$. Show that the most probable
image $\mathbf{x}$ is then the observed one, $x_i = y_i$ for every pixel.
"""

from prml_sym.script import Eq, Exercise, Sum, subs, without

ex = Exercise("De-noising with no prior")
D = ex.sizes("D")
i, j = ex.indices("i j", D)
x, y = ex.scalars("x_i y_i", within={-1, 1})
eta = ex.scalars(r"\eta", positive=True)

energy = ex.define("E", -eta * Sum(x[i] * y[i], i), why="The most probable image has the least energy,")
ex.step(x[i] * y[i], 1 - (x[i] - y[i]) ** 2 / 2, why=r"Each pixel is $\pm 1$, so")
ex.step(energy, -eta * D + eta / 2 * Sum((x[i] - y[i]) ** 2, i), why="Sum over the pixels.")
ex.show(energy >= -eta * D, why="No square is negative.")
ex.step(subs(energy, {x[i]: y[i]}), -eta * D, why="The observed image reaches this bound.")
with ex.suppose(Eq(x[j], -y[j]), fix=[j], why="Any other image has the opposite sign at some pixel $j$,"):
    ex.step((x[j] - y[j]) ** 2, 4, why="where the square is")
    others = Sum((x[i] - y[i]) ** 2, without(i, j))
    split = ex.step(energy, -eta * D + 2 * eta + eta / 2 * others, why="Take that term out of the sum.")
    ex.show(split.right > -eta * D, why="So every other image has more energy.")
