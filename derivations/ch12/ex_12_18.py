r"""Count the independent parameters of the covariance of factor analysis, with $D$ observed and $M$ latent
dimensions.
"""

from prml_sym.script import Eq, Exercise, Sum, definite, diag, diff, eye, inv, subs, zeros

ex = Exercise("Counting the parameters of factor analysis")
D, M = ex.sizes("D M")
i, (j, k) = ex.indices("i", D), ex.indices("j k", M)
W, psi = ex.matrices("W", D, M), ex.vectors(r"\psi", D)
R, A = ex.matrices("R A", M)
epsilon = ex.scalars(r"\epsilon")

C = ex.define("C", W @ W.T + diag(psi), of=[W], tag="12.65", why="The covariance is")
entries = ex.step(Sum(1, i, j) + Sum(1, i), D * M + D, why="Count the loadings and the noise variances.")
with ex.suppose(Eq(R @ R.T, eye(M)), why="Rotate the latent space."):
    ex.step(C(W @ R), C(W), why="The covariance does not change, so some of the loadings are redundant.")
change = ex.step(
    subs(diff(C(W @ (eye(M) + epsilon * A)), epsilon), {epsilon: 0}),
    W @ (A + A.T) @ W.T,
    why="To count them, apply any small linear map to that space.",
)
with ex.suppose(Eq(A.T, -A), why="Let its matrix be antisymmetric."):
    ex.step(change.right, zeros(D, D), why="Then the change vanishes.")
with ex.suppose(definite(W.T @ W), why="Conversely, let the columns of the loadings be independent."):
    back = inv(W.T @ W) @ W.T
    ex.step(back @ change.right @ back.T, A + A.T, why="Then the change vanishes for no other matrix.")
idle = ex.step(
    Sum(1, j, (k, 1, j - 1)), M * (M - 1) / 2, why="An antisymmetric matrix is free only below its diagonal."
)
ex.step(
    entries.left - idle.left,
    D * (M + 1) - M * (M - 1) / 2,
    why="Subtract these. The mean has $D$ parameters more.",
)
