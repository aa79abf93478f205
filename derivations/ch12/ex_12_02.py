r"""The distortion of PCA is $\mathrm{Tr}(\mathbf{U}^T \mathbf{S} \mathbf{U})$, where the $K = D - M$
orthonormal columns of $\mathbf{U}$ span what is discarded. Show that (12.93) is stationary where
$\mathbf{S} \mathbf{U} = \mathbf{U} \mathbf{H}$ for a symmetric $\mathbf{H}$, and that every solution has the
distortion of one whose columns are eigenvectors.
"""

from prml_sym.script import Eq, Exercise, Sum, diag, diff, eye, trace

ex = Exercise("The multipliers of minimum-error PCA")
D, K = ex.sizes("D K")
i = ex.indices("i", K)
S, U = ex.matrices("S", D, symmetric=True), ex.matrices("U", D, K)
G, R = ex.matrices("G R", K)
lam = ex.vectors(r"\lambda", K)

slack = eye(K) - U.T @ U
J = ex.define(
    r"\widetilde{J}",
    trace(U.T @ S @ U) + trace(G @ slack),
    tag="12.93",
    why=r"With any matrix $\mathbf{G}$ of multipliers, the Lagrangian is",
)
H = ex.define("H", (G + G.T) / 2, why="Take the symmetric part of the multipliers.")
ex.step(
    J, trace(U.T @ S @ U) + trace(H @ slack), why="The constraint is symmetric, so only this part matters."
)
slope = ex.step(diff(J, U), 2 * (S @ U - U @ H), why="Differentiate.")
ex.solve(Eq(slope.right, 0), S @ U, U @ H, why="Set this to zero.")
ex.assume(Eq(U.T @ U, eye(K)), why="The columns are orthonormal.")
projected = ex.step(U.T @ S @ U, H, why="So the multipliers are the covariance within the subspace.")
ex.assume(
    Eq(R.T @ R, eye(K)),
    Eq(H, R @ diag(lam) @ R.T),
    cite="the spectral theorem for symmetric matrices",
    why="Diagonalise them.",
)
V = ex.define("V", U @ R, why="Rotate the columns within their span.")
ex.step(V.T @ V, eye(K), why="The new columns are orthonormal too,")
eigen = ex.step(S @ V, V @ diag(lam), why=r"and they are eigenvectors of $\mathbf{S}$.")
ex.step(trace(U.T @ S @ U), trace(V.T @ S @ V), why="The rotation leaves the distortion as it was.")
ex.step(trace(U.T @ S @ U), Sum(lam[i], i), tag="12.18", using=[projected])
