r"""Two discrete variables have the conditional entropy $H[y | x] = 0$. Show that $y$ is a function of $x$,
wherever $x$ has a positive probability. Here $p_i$ is $p(x_i)$, and $q_{ij}$ is $p(y_j | x_i)$.
"""

from prml_sym.script import Eq, Exercise, Sum, cases, log, without

ex = Exercise("No conditional entropy means a function")
I, J = ex.sizes("I J")
i, (j, k) = ex.indices("i", I), ex.indices("j k", J)
p, q, z = ex.scalars("p_i q_{ij} z", within=[0, 1])
ex.assume(Eq(Sum(q[i, j], j), 1))

h = ex.define("h", cases((-z * log(z), z > 0), (0, None)), of=[z], why=r"As usual, $0 \ln 0$ counts as zero.")
entropy = ex.define("H", Sum(p[i] * h(q[i, j]), i, j), why="The conditional entropy is")
ex.show(h(z) >= z * (1 - z), why=r"Since $-\ln z \ge 1 - z$,")
floor = Sum(p[i] * q[i, j] * (1 - q[i, j]), i, j)
bound = ex.show(entropy >= floor, why="Sum these bounds.")
with ex.suppose(
    p[i] > 0, q[i, j] > 0, fix=[i, j], why="Take an $x_i$ that can occur, and a $y_j$ that can follow it."
):
    with ex.suppose(q[i, j] < 1, why="If that value were not certain,"):
        positive = ex.show(floor > 0, why="its term would be positive, and no other is negative.")
        ex.show(entropy > 0, using=[bound, positive])
    with ex.suppose(Eq(q[i, j], 1), why="So if the entropy is zero, it is certain."):
        ex.step(Sum(q[i, k], without(k, j)), 0, why="The other values of $y$ are left with no probability.")
