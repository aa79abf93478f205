r"""Use Jensen's inequality to show that the arithmetic mean of positive numbers is at least their geometric
mean.
"""

from prml_sym.script import Exercise, Product, Sum, diff, log

ex = Exercise("The arithmetic and the geometric mean")
N = ex.sizes("N")
n = ex.indices("n", N)
x, z = ex.scalars("x_n z", positive=True)

A = ex.define("A", 1 / N * Sum(x[n], n))
G = ex.define("G", Product(x[n], n) ** (1 / N))
ex.step(log(G), 1 / N * Sum(log(x[n]), n), why="The logarithm turns the geometric mean into an average.")
ex.show(diff(log(z), z, z) < 0, why="The logarithm is concave,")
ex.show(
    log(A) >= 1 / N * Sum(log(x[n]), n), why="so Jensen's inequality (1.115) applies, with weights $1/N$."
)
ex.show(A >= G, why="The exponential keeps the order.")
