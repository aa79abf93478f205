r"""Extend exercise 4.2 to several constraints: if every target obeys $\mathbf{A} \mathbf{t}_n + \mathbf{b} =
\mathbf{0}$, then so does every prediction of a linear model with a bias that is fitted by least squares.
"""

from prml_sym.script import Eq, Exercise, Sum, diff, inv, rows, subs, trace, zeros

ex = Exercise("Least squares keeps several linear constraints")
N, M, K, C = ex.sizes("N M K C")
n, i = ex.indices("n", N), ex.indices("i", M)
x, e = ex.vectors(r"\widetilde{x} e", M)
X = ex.matrices(r"\widetilde{X}", N, M)
W = ex.matrices(r"\widetilde{W}", M, K)
A, b, t = ex.matrices("A", C, K), ex.vectors("b", C), ex.vectors("t_n", K)

T = ex.define("T", rows(t[n].T, n), why="Stack the targets, like the inputs, as rows.")
error = ex.define("E_D", trace((X @ W - T).T @ (X @ W - T)) / 2, of=[W], tag="4.15")
ex.step(diff(error(W), W), X.T @ (X @ W - T), why="Differentiate the error.")
fitted = inv(X.T @ X) @ X.T @ T
ex.step(subs(diff(error(W), W), {W: fitted}), zeros(M, K), why="It is stationary at the weights (4.16).")
y = ex.define("y", fitted.T @ x, of=[x], tag="4.17", why="They predict")

ex.assume(
    Eq(Sum(X[n, i] * e[i], i), 1),
    Eq(x.T @ e, 1),
    why=r"For the bias, one entry of every input is 1. Let $\mathbf{e}$ pick that entry out.",
)
ex.assume(Eq(A @ t[n] + b, 0), why="The targets obey the constraints.")
ex.step(A @ T.T, -b @ e.T @ X.T, why="In matrix form they say")
ex.step(A @ y(x), A @ T.T @ X @ inv(X.T @ X) @ x, why="Write the prediction out,")
inserted = ex.step(A @ y(x), -b @ e.T @ X.T @ X @ inv(X.T @ X) @ x, why="and put that in.")
ex.step(inserted.right, -b @ e.T @ x, why="The inverse cancels.")
ex.step(A @ y(x) + b, 0, why="So the prediction obeys all the constraints.")
