r"""A linear model with a bias is fitted by least squares. Every target vector obeys one linear constraint,
$\mathbf{a}^T \mathbf{t}_n + b = 0$. Show that every prediction of the model obeys it too.
"""

from prml_sym.script import Eq, Exercise, Sum, diff, inv, rows, subs, trace, zeros

ex = Exercise("Least squares keeps a linear constraint")
N, M, K = ex.sizes("N M K")
n, i = ex.indices("n", N), ex.indices("i", M)
x, e = ex.vectors(r"\widetilde{x} e", M)
X = ex.matrices(r"\widetilde{X}", N, M)
W = ex.matrices(r"\widetilde{W}", M, K)
a, t = ex.vectors("a t_n", K)
b = ex.scalars("b")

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
ex.assume(Eq(a.T @ t[n] + b, 0), tag="4.157", why="The targets obey the constraint.")
ex.step(T @ a, -b * X @ e, why="In matrix form it says")
ex.step(a.T @ y(x), x.T @ inv(X.T @ X) @ X.T @ (T @ a), why="Transpose the prediction,")
inserted = ex.step(a.T @ y(x), -b * x.T @ inv(X.T @ X) @ X.T @ X @ e, why="and put that in.")
ex.step(inserted.right, -b * x.T @ e, why="The inverse cancels.")
ex.step(a.T @ y(x) + b, 0, tag="4.158", why="So the prediction obeys the constraint.")
