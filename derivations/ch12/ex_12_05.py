r"""Let $\mathbf{x}$ be a Gaussian of $D$ dimensions, and $\mathbf{A}$ a matrix of $M$ rows. Show that
$\mathbf{y} = \mathbf{A} \mathbf{x} + \mathbf{b}$ is Gaussian, and find its mean and covariance. Discuss the
cases $M < D$, $M = D$ and $M > D$.
"""

from prml_sym.script import E, Eq, Exercise, Normal, cov, definite, det, exp, follows, inv

ex = Exercise("An affine map of a Gaussian")
D, M = ex.sizes("D M")
x, mu, v = ex.vectors(r"x \mu v", D)
b, s = ex.vectors("b s", M)
A, Sigma = ex.matrices("A", M, D), ex.matrices(r"\Sigma", D, definite=True)

ex.random(Normal(x, mu, Sigma))
y = ex.define("y", A @ x + b, why="The new variable is")
mean = ex.step(E(y), A @ mu + b, why="Expectation is linear.")
ex.step(cov(y), A @ E((x - mu) @ (x - mu).T) @ A.T, why="Subtract the mean and take the outer product.")
C = ex.step(cov(y), A @ Sigma @ A.T).right
ex.step(
    E(exp(s.T @ y)),
    exp(s.T @ mean.right + s.T @ C @ s / 2),
    why="At any sizes, completing the square gives the moment generating function of that Gaussian.",
)
with ex.suppose(definite(A @ A.T), why=r"If $M \le D$, the rows of $\mathbf{A}$ can be independent."):
    ex.show(definite(C), why="Then the covariance is regular,")
    ex.show(follows(Normal(y, mean.right, C)), why="and there is a density, which for $M < D$ is a marginal.")
with ex.suppose():
    square, shift = ex.matrices("B", D), ex.vectors("c", D)
    ex.step(
        Normal(inv(square) @ (v - shift), mu, Sigma) / abs(det(square)),
        Normal(v, square @ mu + shift, square @ Sigma @ square.T),
        why=r"For $M = D$, a regular map $\mathbf{B} \mathbf{x} + \mathbf{c}$ is a change of variables.",
    )
with ex.suppose(M > D, why="Now let there be more rows than columns."):
    ex.step(det(C), 0, why="Then the covariance is singular, and there is no density.")
    ex.assume(Eq(A.T @ s, 0), why=r"Take a direction that is orthogonal to the columns of $\mathbf{A}$.")
    ex.step(s.T @ y, s.T @ b, why="Along it nothing varies: all the mass lies in $D$ dimensions.")
