r"""Prove the identity (3.117) for the derivative of a log determinant from the eigenvalue expansion of a
symmetric matrix, whose eigenvalues we take to be positive and smooth. Use it to derive the re-estimation
equation (3.92) from the log evidence (3.86).
"""

from prml_sym.derivations.setups.linear_model import (
    log_evidence,
    matrix_model,
)
from prml_sym.script import Eq, Exercise, Product, Sum, det, diag, diff, eye, inv, log, rows, trace

ex = Exercise("The derivative of a log determinant")
N, M, Phi, t, w = matrix_model(ex)
i = ex.indices("i", M)
s = ex.scalars("s")
vectors = ex.matrices("U", M, of=[s])
value = ex.scalars(r"\lambda_i", of=[s], positive=True)
U = vectors(s)

with ex.suppose():
    Lambda = ex.define(
        r"\Lambda",
        diag(rows(value[i](s), i)),
        why="Let a symmetric matrix depend on $s$, and expand it in its eigenvectors.",
    )
    B = ex.define("B", U @ Lambda @ U.T)
    dU = diff(U, s)
    ex.step(
        diff(B, s),
        dU @ Lambda @ U.T + U @ diff(Lambda, s) @ U.T + U @ Lambda @ dU.T,
        why="The product rule gives",
    )
    ex.assume(
        Eq(U.T @ U, eye(M)),
        Eq(diff(U.T @ U, s), 0),
        cite="the spectral theorem",
        why="The eigenvectors can be chosen orthonormal at every $s$.",
    )
    ex.step(det(B), Product(value[i](s), i), why="The determinant is the product of the eigenvalues,")
    rates = Sum(diff(value[i](s), s) / value[i](s), i)
    ex.step(diff(log(Product(value[i](s), i)), s), rates, why="so its logarithm has the derivative")
    ex.step(inv(B), U @ inv(Lambda) @ U.T, why="The inverse has the same eigenvectors.")
    ex.step(
        trace(inv(B) @ diff(B, s)),
        rates + trace(diff(U.T @ U, s)),
        why="Rotate each of the three terms under the trace.",
    )
    ex.step(diff(log(det(B)), s), trace(inv(B) @ diff(B, s)), tag="3.117", why="The last term is zero.")

alpha, beta, error, A, mN, L = log_evidence(ex, Phi, t, w)
ex.step(diff(log(det(A)), alpha), trace(inv(A)), why=r"Here the derivative of $\mathbf{A}$ is the identity.")
gamma = ex.define(r"\gamma", M - alpha * trace(inv(A)), why="With the effective number of parameters")
slope = ex.step(
    diff(L, alpha), (gamma / alpha - mN.T @ mN) / 2, why="the log evidence has the derivative"
).right
ex.solve(Eq(slope, 0), alpha, gamma / (mN.T @ mN), tag="3.92", why="Set it to zero.")
