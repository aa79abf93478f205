r"""Two independent vectors $\mathbf{x}$ and $\mathbf{z}$ are Gaussian. Find the distribution of their sum
$\mathbf{y}$ by treating it as a linear-Gaussian model.
"""

from prml_sym.script import Exercise, Integral, Normal, eye, inv

ex = Exercise("The sum of two Gaussian vectors")
D = ex.sizes("D")
x, y, mx, mz = ex.vectors(r"x y \mu_x \mu_z", D)
Sx, Sz = ex.matrices(r"\Sigma_x \Sigma_z", D, definite=True)

conditional = ex.step(
    Normal(y - x, mz, Sz),
    Normal(y, x + mz, Sz),
    why=r"Given $\mathbf{x}$, the sum is $\mathbf{z}$ shifted, so its density is",
).right
A = ex.define("A", eye(D), why="This is the model (2.99) and (2.100), with")
b = ex.define("b", mz)
Lambda, L = ex.define(r"\Lambda", inv(Sx)), ex.define("L", inv(Sz))
ex.step(A @ mx + b, mx + mz, why="The marginal has the mean (2.109),")
ex.step(inv(L) + A @ inv(Lambda) @ A.T, Sx + Sz, why="and the covariance (2.110).")
ex.step(
    Integral(conditional * Normal(x, mx, Sx), x),
    Normal(y, mx + mz, Sx + Sz),
    why="So the sum has the density",
)
