r"""A Gaussian process has $D$ outputs, which are independent and share one kernel. The rows of $\mathbf{T}$
are the $N$ training targets. Find the distribution of the target $\mathbf{t}_{N+1}$ at a new input.
"""

from prml_sym.script import Exercise, Matrix, Normal, Product, eye, inv, rows

ex = Exercise("A Gaussian process with several outputs")
N, D = ex.sizes("N D")
n, d = ex.indices("n", N), ex.indices("d", D)
CN, T = ex.matrices("C_N", N, definite=True), ex.matrices("T", N, D)
k, new = ex.vectors("k", N), ex.vectors("t_{N+1}", D)
c = ex.scalars("c")

C = ex.define("C_{N+1}", Matrix([[CN, k], [k.T, c]]), tag="6.65", why="Every output has the same covariance.")
column = ex.define(
    r"\tau_d", rows(T[n, d], n), why=r"Output $d$ has column $d$ of $\mathbf{T}$ as its targets."
)
variance = ex.define(r"\sigma^2", c - k.T @ inv(CN) @ k, tag="6.67", why="Name its Schur complement.")
ex.assume(variance > 0, cite="a Schur complement of a positive definite matrix is positive definite")
conditional = Normal(Matrix([[column[d]], [new[d]]]), 0, C) / Normal(column[d], 0, CN)
one = ex.step(
    conditional,
    Normal(new[d], k.T @ inv(CN) @ column[d], variance),
    why="Condition one output on its own targets.",
)
mean = T.T @ inv(CN) @ k
ex.step(k.T @ inv(CN) @ column[d], mean[d], why="These means are the entries of one vector.")
ex.step(
    Product(one.right, d),
    Normal(new, mean, variance * eye(D)),
    why="The outputs are independent, so their densities multiply.",
)
