r"""A Nadaraya-Watson model has one input $x$, one target $t$, and Gaussian components with the covariance
$\sigma^2 \mathbf{I}$. Write the conditional density of $t$, its mean and its variance with the kernel
$k(x, x_n)$.
"""

from prml_sym.script import Exercise, Integral, Matrix, Normal, Sum, eye

ex = Exercise("Nadaraya-Watson with Gaussian components")
N = ex.sizes("N")
n, m = ex.indices("n m", N)
u, v, t, x, targets = ex.scalars("x x' t x_n t_n")
sigma = ex.scalars(r"\sigma", positive=True)

component = Normal(Matrix([[u], [t]]), Matrix([[x[n]], [targets[n]]]), sigma**2 * eye(2))
joint = ex.define("p", Sum(component, n) / N, of=[u, t], tag="6.42", why="The joint density is")
ex.step(
    joint(u, t),
    Sum(Normal(u, x[n], sigma**2) * Normal(t, targets[n], sigma**2), n) / N,
    why="An isotropic Gaussian is a product of two.",
)
marginal = ex.step(Integral(joint(u, t), t), Sum(Normal(u, x[m], sigma**2), m) / N, why="Integrate out $t$.")
k = ex.define(
    "k",
    Normal(u, v, sigma**2) / Sum(Normal(u, x[m], sigma**2), m),
    of=[u, v],
    tag="6.46",
    why="The kernel is",
)
ex.step(Sum(k(u, x[n]), n), 1, why="Its values add up to one.")
conditional = ex.step(
    joint(u, t) / marginal.left,
    Sum(k(u, x[n]) * Normal(t, targets[n], sigma**2), n),
    tag="6.48",
    why="So the conditional density $p(t | x)$ is a mixture.",
).right
mean = ex.step(
    Integral(t * conditional, t), Sum(k(u, x[n]) * targets[n], n), tag="6.45", why="Its mean is"
).right
ex.step(
    Integral(t**2 * conditional, t),
    sigma**2 + Sum(k(u, x[n]) * targets[n] ** 2, n),
    why=r"Each component has the second moment $\sigma^2 + t_n^2$.",
)
ex.step(
    Integral((t - mean) ** 2 * conditional, t),
    sigma**2 + Sum(k(u, x[n]) * targets[n] ** 2, n) - mean**2,
    why="Subtract the squared mean to get the variance.",
)
