r"""Count the free entries of a symmetric matrix of size $D \times D$."""

from prml_sym.script import Exercise, Sum, cases, subs

ex = Exercise("The free entries of a symmetric matrix")
D = ex.sizes("D")
i, j = ex.indices("i j", D)
A, C = ex.matrices("A", D, symmetric=True), ex.matrices("C", D)

S = ex.define(
    "S_{ij}",
    cases((C[i, j], j <= i), (C[j, i], None)),
    why=r"Choose any numbers $C_{ij}$ with $j \le i$, and mirror them in the diagonal.",
)
ex.step(S[j, i], S[i, j], why="The result is symmetric.")
with ex.suppose(j <= i, fix=[i, j], why="Look at the lower triangle."):
    ex.step(S[i, j], C[i, j], why="Every chosen number is kept there, so none is tied to the others.")
ex.step(
    subs(S[i, j], {C: A}),
    A[i, j],
    why=r"Every symmetric matrix $\mathbf{A}$ arises so, from its own lower triangle.",
)
count = ex.step(Sum(1, i, (j, 1, i)), Sum(i, i), why="It remains to count that triangle, row by row.")
ex.step(count.right, D * (D + 1) / 2)
