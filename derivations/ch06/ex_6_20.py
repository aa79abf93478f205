r"""The training targets $\mathbf{t}$ of a Gaussian process and a new target $t_{N+1}$ are jointly Gaussian,
with zero mean and the covariance (6.65). Find the mean and the variance of $t_{N+1}$ given $\mathbf{t}$.
"""

from prml_sym.script import Exercise, Matrix, Normal, det, inv

ex = Exercise("Prediction with a Gaussian process")
N = ex.sizes("N")
CN = ex.matrices("C_N", N, definite=True)
t, k = ex.vectors("t k", N)
c, new = ex.scalars("c t_{N+1}")

C = ex.define(
    "C_{N+1}", Matrix([[CN, k], [k.T, c]]), tag="6.65", why="Partition the covariance and the targets."
)
both = ex.define("t_{N+1}", Matrix([[t], [new]]))
m = ex.define("m", k.T @ inv(CN) @ t, tag="6.66", why="We show that the mean and the variance are")
variance = ex.define(r"\sigma^2", c - k.T @ inv(CN) @ k, tag="6.67")
ex.assume(variance > 0, cite="a Schur complement of a positive definite matrix is positive definite")
ex.step(det(C), det(CN) * variance, why="This variance splits the determinant,")
ex.step(
    both.T @ inv(C) @ both,
    t.T @ inv(CN) @ t + (new - m) ** 2 / variance,
    why="and, by the partitioned inverse (2.76), the exponent.",
)
ex.step(
    Normal(both, 0, C) / Normal(t, 0, CN),
    Normal(new, m, variance),
    why=r"Divide the joint density by that of $\mathbf{t}$.",
)
