r"""Simplify the joint mean (2.107) of the linear-Gaussian model, with the covariance from exercise 2.29."""

from prml_sym.script import Exercise, Matrix, inv

ex = Exercise("The joint mean of a linear-Gaussian model")
M, D = ex.sizes("M D")
mu, b, A = ex.vectors(r"\mu", M), ex.vectors("b", D), ex.matrices("A", D, M)
Lambda = ex.matrices(r"\Lambda", M, definite=True)
L = ex.matrices("L", D, definite=True)

R = ex.define("R", Matrix([[Lambda + A.T @ L @ A, -A.T @ L], [-L @ A, L]]), tag="2.104")
last = inv(L) + A @ inv(Lambda) @ A.T
ex.step(inv(R), Matrix([[inv(Lambda), inv(Lambda) @ A.T], [A @ inv(Lambda), last]]), tag="2.105")
top, bottom = Lambda @ mu - A.T @ L @ b, L @ b
ex.step(inv(Lambda) @ top + inv(Lambda) @ A.T @ bottom, mu, why=r"In the first row, $\mathbf{b}$ cancels.")
ex.step(
    A @ inv(Lambda) @ top + last @ bottom, A @ mu + b, why="In the second row, the same two terms cancel."
)
ex.step(inv(R) @ Matrix([[top], [bottom]]), Matrix([[mu], [A @ mu + b]]), tag="2.108", why="Stack the rows.")
