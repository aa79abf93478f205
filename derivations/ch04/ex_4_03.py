r"""Extend exercise 4.2 to several constraints: if every target obeys $\mathbf{A} \mathbf{t}_n + \mathbf{b} =
\mathbf{0}$, then so does every prediction of a linear model with a bias that is fitted by least squares.
"""

from prml_sym.derivations.setups.classification import least_squares_fit
from prml_sym.script import Eq, Exercise, inv

ex = Exercise("Least squares keeps several linear constraints")
N, K, C = ex.sizes("N K C")
n = ex.indices("n", N)
A, b, t = ex.matrices("A", C, K), ex.vectors("b", C), ex.vectors("t_n", K)
x, X, T, y, e = least_squares_fit(ex, t, n)

ex.assume(Eq(A @ t[n] + b, 0), why="The targets obey the constraints.")
ex.step(A @ T.T, -b @ e.T @ X.T, why="In matrix form they say")
ex.step(A @ y(x), A @ T.T @ X @ inv(X.T @ X) @ x, why="Write the prediction out,")
inserted = ex.step(A @ y(x), -b @ e.T @ X.T @ X @ inv(X.T @ X) @ x, why="and put that in.")
ex.step(inserted.right, -b @ e.T @ x, why="The inverse cancels.")
ex.step(A @ y(x) + b, 0, why="So the prediction obeys all the constraints.")
