r"""A linear model with a bias is fitted by least squares. Every target vector obeys one linear constraint,
$\mathbf{a}^T \mathbf{t}_n + b = 0$. Show that every prediction of the model obeys it too.
"""

from prml_sym.derivations.setups.classification import least_squares_fit
from prml_sym.script import Eq, Exercise, inv

ex = Exercise("Least squares keeps a linear constraint")
N, K = ex.sizes("N K")
n = ex.indices("n", N)
a, t = ex.vectors("a t_n", K)
b = ex.scalars("b")
x, X, T, y, e = least_squares_fit(ex, t, n)

ex.assume(Eq(a.T @ t[n] + b, 0), tag="4.157", why="The targets obey the constraint.")
ex.step(T @ a, -b * X @ e, why="In matrix form it says")
ex.step(a.T @ y(x), x.T @ inv(X.T @ X) @ X.T @ (T @ a), why="Transpose the prediction,")
inserted = ex.step(a.T @ y(x), -b * x.T @ inv(X.T @ X) @ X.T @ X @ e, why="and put that in.")
ex.step(inserted.right, -b * x.T @ e, why="The inverse cancels.")
ex.step(a.T @ y(x) + b, 0, tag="4.158", why="So the prediction obeys the constraint.")
