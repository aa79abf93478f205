r"""The pair $(\mathbf{x}, \mathbf{y})$ is Gaussian, with the mean (2.108) and the covariance (2.105). Use the
rules for a partitioned Gaussian to find the marginal of $\mathbf{x}$ and the conditional of $\mathbf{y}$.
"""

from prml_sym.derivations.setups.latent_gaussian import linear_gaussian
from prml_sym.script import Exercise, Integral, Matrix, Normal, inv

ex = Exercise("From the joint Gaussian back to the linear model")
x, mu, Lambda, y, A, b, L = linear_gaussian(ex)

xx, xy, yx, yy = inv(Lambda), inv(Lambda) @ A.T, A @ inv(Lambda), inv(L) + A @ inv(Lambda) @ A.T
m = ex.define("m", Matrix([[mu], [A @ mu + b]]), tag="2.108")
C = ex.define("C", Matrix([[xx, xy], [yx, yy]]), tag="2.105")
joint = Normal(Matrix([[x], [y]]), m, C)
marginal = ex.step(
    Integral(joint, y),
    Normal(x, mu, xx),
    tag="2.99",
    why="By (2.92) and (2.93), the marginal takes the first block of each.",
)
ex.step(A @ mu + b + yx @ inv(xx) @ (x - mu), A @ x + b, why="The conditional mean is (2.81),")
ex.step(yy - yx @ inv(xx) @ xy, inv(L), why="and the conditional covariance is (2.82).")
ex.step(
    joint / marginal.right, Normal(y, A @ x + b, inv(L)), tag="2.100", why="So the conditional density is"
)
