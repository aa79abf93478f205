r"""A linear-Gaussian latent model has any noise covariance $\boldsymbol\Phi$. Transform the data by a regular
matrix $\mathbf{A}$, and show that the maximum of the likelihood moves to $\mathbf{A} \boldsymbol\mu$,
$\mathbf{A} \mathbf{W}$ and $\mathbf{A} \boldsymbol\Phi \mathbf{A}^T$. Show that factor analysis keeps its
form if $\mathbf{A}$ is diagonal, and probabilistic PCA if it is orthogonal.
"""

from prml_sym.script import Eq, Exercise, Ne, Normal, Sum, Term, det, diag, eye, inv, log, rows

ex = Exercise("Latent models under linear maps of the data")
N, D, M = ex.sizes("N D M")
n, i = ex.indices("n", N), ex.indices("i", D)
x, mu, best_mu, a, psi = ex.vectors(r"x_n \mu \mu^* a \psi", D)
W, best_W = ex.matrices("W W^*", D, M)
Phi, best_Phi = ex.matrices(r"\Phi \Phi^*", D, definite=True)
A = ex.matrices("A", D)
sigma = ex.scalars(r"\sigma", positive=True)

C = W @ W.T + Phi
old, best = (mu, W, Phi), (best_mu, best_W, best_Phi)
L = ex.define("L", Sum(log(Normal(x[n], mu, C)), n), of=old, why="The data have the log likelihood")
new = ex.define(
    r"\widetilde{L}", Sum(log(Normal(A @ x[n], mu, C)), n), of=old, why="For the transformed data it is"
)


def mapped(mean: Term, loadings: Term, noise: Term) -> Term:
    return new(A @ mean, A @ loadings, A @ noise @ A.T)


ex.assume(Ne(det(A), 0), why="The map is regular, so it pairs off the parameters of the two problems.")
ex.step(A @ W @ (A @ W).T + A @ Phi @ A.T, A @ C @ A.T, why="The mapped parameters give the covariance")
ex.step(A.T @ inv(A @ C @ A.T) @ A, inv(C), why="The map cancels in the exponent,")
ex.step(det(A @ C @ A.T), det(A) ** 2 * det(C), why="and scales the determinant.")
shift = N * log(abs(det(A)))
ex.step(mapped(*old), L(*old) - shift, why="So the log likelihood only shifts by a constant.")
with ex.suppose(L(*old) <= L(*best), why="Let the starred parameters be best for the first data."):
    ex.show(mapped(*old) <= mapped(*best), why="Then their images are best for the transformed data.")
ex.step(
    diag(a) @ diag(psi) @ diag(a).T,
    diag(rows(a[i] ** 2 * psi[i], i)),
    why="A diagonal map keeps the noise of factor analysis diagonal.",
)
with ex.suppose(Eq(A @ A.T, eye(D)), why="Let the map be orthogonal."):
    ex.step(A @ (sigma**2 * eye(D)) @ A.T, sigma**2 * eye(D), why="Then it keeps isotropic noise as it is.")
