r"""A Gaussian process has $N$ training points and $L$ test points. Find the joint predictive distribution of
the test targets, and show that each one alone has the mean (6.66) and the variance (6.67).
"""

from prml_sym.script import E, Exercise, Matrix, Normal, definite, det, inv, rows, var

ex = Exercise("Joint prediction at several points")
N, L = ex.sizes("N L")
n, j = ex.indices("n", N), ex.indices("j", L)
CN, CL = ex.matrices("C_N", N, definite=True), ex.matrices("C_L", L, symmetric=True)
K = ex.matrices("K", N, L)
t, new = ex.vectors("t", N), ex.vectors("t_L", L)

C = ex.define(
    "C",
    Matrix([[CN, K], [K.T, CL]]),
    why=r"Partition the covariance. $\mathbf{K}$ holds the kernel between training and test points.",
)
both = Matrix([[t], [new]])
m = ex.define("m", K.T @ inv(CN) @ t, why="We show that the predictive mean and covariance are")
S = ex.define("S", CL - K.T @ inv(CN) @ K)
ex.assume(definite(S), cite="a Schur complement of a positive definite matrix is positive definite")
ex.step(det(C), det(CN) * det(S), why="It splits the determinant and the exponent.")
ex.step(both.T @ inv(C) @ both, t.T @ inv(CN) @ t + (new - m).T @ inv(S) @ (new - m))
ex.step(Normal(both, 0, C) / Normal(t, 0, CN), Normal(new, m, S), why="So the conditional density is")
k = ex.define(
    "k_j", rows(K[n, j], n), why=r"Test point $j$ has column $j$ of $\mathbf{K}$, and its own variance."
)
c = ex.define("c_j", CL[j, j])
ex.random(Normal(new, m, S), why="Under the joint predictive distribution,")
ex.step(E(new[j]), k[j].T @ inv(CN) @ t, tag="6.66", why="one test target has the mean and the variance")
ex.step(var(new[j]), c[j] - k[j].T @ inv(CN) @ k[j], tag="6.67")
