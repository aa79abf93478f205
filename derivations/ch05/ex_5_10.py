r"""Use the eigenvectors of a Hessian $\mathbf{H}$ to show that it is positive definite just if all its
eigenvalues are positive.
"""

from prml_sym.script import Exercise, Ne, Sum, definite, eigenbasis

ex = Exercise("The eigenvalues of a definite Hessian")
W = ex.sizes("W")
i = ex.indices("i", W)
v, u = ex.vectors("v u_i", W)
lam = ex.scalars(r"\lambda_i")
H = ex.matrices("H", W, symmetric=True)

ex.assume(*eigenbasis(H, lam, u), why="Take orthonormal eigenvectors, as in (5.33) and (5.34).")
c = ex.define("c_i", u[i].T @ v, why="Along them, any vector has the coordinates")
ex.step(v, Sum(c[i] * u[i], i), tag="5.38", why="They are a complete set.")
form = ex.step(
    v.T @ H @ v, Sum(lam[i] * c[i] ** 2, i), tag="5.39", why="In the quadratic form, the cross terms vanish."
)
length = ex.step(Sum(c[i] ** 2, i), v.T @ v, why="So they do in the squared length.")
with ex.suppose(lam[i] > 0, Ne(v, 0), why="Let every eigenvalue be positive, and the vector not be zero."):
    some = ex.show(length.left > 0, why="Then some coordinate is not zero,", using=[length])
    ex.show(v.T @ H @ v > 0, tag="5.37", why="and the form is positive.", using=[form, some])
with ex.suppose(definite(H), why="Conversely, let the Hessian be positive definite."):
    value = ex.step(u[i].T @ H @ u[i], lam[i], why="At an eigenvector, the form is the eigenvalue.")
    ex.show(lam[i] > 0, why="So that is positive.", using=[value])
