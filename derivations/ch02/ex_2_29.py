r"""Invert the precision matrix $\mathbf{R}$ of the linear-Gaussian model by the formula (2.76) for a
partitioned matrix, to find the joint covariance.
"""

from prml_sym.script import Exercise, Matrix, inv

ex = Exercise("The joint covariance of a linear-Gaussian model")
M, D = ex.sizes("M D")
A = ex.matrices("A", D, M)
Lambda = ex.matrices(r"\Lambda", M, definite=True)
L = ex.matrices("L", D, definite=True)

first, right, below = Lambda + A.T @ L @ A, -A.T @ L, -L @ A
R = ex.define("R", Matrix([[first, right], [below, L]]), tag="2.104")
ex.step(
    inv(first - right @ inv(L) @ below), inv(Lambda), why="The Schur complement (2.77) gives the first block."
)
ex.step(-inv(Lambda) @ right @ inv(L), inv(Lambda) @ A.T, why="The two blocks off the diagonal follow.")
ex.step(-inv(L) @ below @ inv(Lambda), A @ inv(Lambda))
last = ex.step(
    inv(L) + inv(L) @ below @ inv(Lambda) @ right @ inv(L),
    inv(L) + A @ inv(Lambda) @ A.T,
    why="So does the last.",
)
ex.step(inv(R), Matrix([[inv(Lambda), inv(Lambda) @ A.T], [A @ inv(Lambda), last.right]]), tag="2.105")
