r"""Split the coefficients $w_{ij}$ of a quadratic form into a symmetric and an antisymmetric part. Show that
only the symmetric part matters, and count its free entries.
"""

from prml_sym.script import Exercise, Sum

ex = Exercise("Quadratic forms are symmetric")
D = ex.sizes("D")
i, j = ex.indices("i j", D)
w, x = ex.scalars("w_{ij} x_i")

S = ex.define(r"w_{ij}^{\mathrm{S}}", (w[i, j] + w[j, i]) / 2)
A = ex.define(r"w_{ij}^{\mathrm{A}}", (w[i, j] - w[j, i]) / 2)
ex.step(S[i, j] + A[i, j], w[i, j], why="The two parts add up to the whole.")
ex.step(S[j, i], S[i, j], why="The first is symmetric, and the second antisymmetric.")
ex.step(A[j, i], -A[i, j])

skew = Sum(A[i, j] * x[i] * x[j], i, j)
halves = ex.step(skew, Sum(w[i, j] * x[i] * x[j], i, j) / 2 - Sum(w[j, i] * x[i] * x[j], i, j) / 2)
ex.step(halves.right, 0, why="Exchanging the names of the indices turns one sum into the other.")
ex.step(Sum(w[i, j] * x[i] * x[j], i, j), Sum(S[i, j] * x[i] * x[j], i, j), tag="1.132")

count = ex.step(Sum(1, i, (j, 1, i)), Sum(i, i), why=r"The entries with $j \le i$ fix all the others.")
ex.step(count.right, D * (D + 1) / 2)
