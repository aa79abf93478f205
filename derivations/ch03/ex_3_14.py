r"""Let $\alpha = 0$, and change to a basis $\boldsymbol\psi$ that is orthonormal on the data and has a
constant among its members. Show that the equivalent kernel (3.62) is
$\boldsymbol\psi(\mathbf{x})^T \boldsymbol\psi(\mathbf{x}')$, and that it sums to one over the data. To meet
(3.115), the constant must be $1 / \sqrt{N}$: it is 1 only if $N = 1$.
"""

from prml_sym.derivations.setups.linear_model import design_matrix
from prml_sym.script import Eq, Exercise, Sum, eye, inv

ex = Exercise("The equivalent kernel in an orthonormal basis")
N, M, D = ex.sizes("N M D")
n = ex.indices("n", N)
u, v, x = ex.vectors("x x' x_n", D)
psi, V = ex.vectors(r"\psi", M, of=[u]), ex.matrices("V", M)
beta, c = ex.scalars(r"\beta c", positive=True)

phi = ex.define(r"\phi", V @ psi(u), of=[u], why="The two bases are related by an invertible matrix.")
Phi = design_matrix(ex, phi(x[n]), n)
SN = ex.define(
    "S_N", inv(beta * Phi.T @ Phi), tag="3.54", why=r"With $\alpha = 0$, the covariance and the kernel are"
)
k = ex.define("k", beta * phi(u).T @ SN @ phi(v), of=[u, v], tag="3.62")
ex.assume(
    Eq(Sum(psi(x[n]) @ psi(x[n]).T, n), eye(M)), tag="3.115", why="The new basis is orthonormal on the data."
)
ex.step(Phi.T @ Phi, V @ V.T)
ex.step(k(u, v), psi(u).T @ psi(v), why="So the change of basis cancels.")
ex.assume(Eq(psi(x[n])[1], c), Eq(psi(u)[1], c), why="Number the constant function first.")
ex.step(N * c**2, 1, why="Its normalisation fixes its value.")
ex.step(
    Sum(k(u, x[n]), n),
    psi(u).T @ Sum(psi(x[n]) * psi(x[n])[1], n) / c,
    why="Insert it into the sum of the kernel,",
)
ex.step(Sum(k(u, x[n]), n), 1, tag="3.116", why="where (3.115) picks out the first entry.")
