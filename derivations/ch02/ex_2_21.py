r"""Count the free entries of a symmetric matrix of size $D \times D$."""

from prml_sym.script import Eq, Exercise, Sum, oo

ex = Exercise("The free entries of a symmetric matrix")
D = ex.indices("D", oo)
i, j = ex.indices("i j", D)

count = ex.step(
    Sum(1, i, (j, 1, i)),
    Sum(i, i),
    why=r"An entry above the diagonal mirrors one below, so count the entries with $j \le i$, row by row.",
)
ex.induction(Eq(count.right, D * (D + 1) / 2), D)
ex.step(count.left, D + (D**2 - D) / 2, why="That is the diagonal, and half of all the other entries.")
