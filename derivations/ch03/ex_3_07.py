r"""Complete the square to show that the posterior of the weights is the Gaussian (3.49), with the mean (3.50)
and the covariance (3.51).
"""

from prml_sym.derivations.setups.linear_model import basis_functions, design_matrix
from prml_sym.script import Exercise, Normal, Product, eye, inv, log, norm, proportional, up_to_constant

ex = Exercise("The posterior of the weights")
N, M, n, _, x, phi = basis_functions(ex)
t, (w, m0) = ex.vectors("t", N), ex.vectors("w m_0", M)
S0, beta = ex.matrices("S_0", M, definite=True), ex.scalars(r"\beta", positive=True)

Phi = design_matrix(ex, phi(x[n]), n)
likelihood = ex.step(
    Product(Normal(t[n], w.T @ phi(x[n]), 1 / beta), n),
    Normal(t, Phi @ w, eye(N) / beta),
    tag="3.10",
    why="The likelihood is one Gaussian.",
).right
joint = likelihood * Normal(w, m0, S0)
exponent = beta * norm(t - Phi @ w) ** 2 + (w - m0).T @ inv(S0) @ (w - m0)
ex.show(
    up_to_constant(log(joint), -exponent / 2, w),
    why=r"Multiply by the prior (3.48), and keep the terms in $\mathbf{w}$.",
)
rest = beta * t.T @ t + m0.T @ inv(S0) @ m0
ex.step(
    exponent,
    w.T @ (inv(S0) + beta * Phi.T @ Phi) @ w - 2 * w.T @ (inv(S0) @ m0 + beta * Phi.T @ t) + rest,
    why="Sort them by degree.",
)
SN = ex.define(
    "S_N", inv(inv(S0) + beta * Phi.T @ Phi), tag="3.51", why="Read off the covariance and the mean."
)
mN = ex.define("m_N", SN @ (inv(S0) @ m0 + beta * Phi.T @ t), tag="3.50")
ex.step(
    exponent, (w - mN).T @ inv(SN) @ (w - mN) + rest - mN.T @ inv(SN) @ mN, why="They complete the square."
)
ex.show(proportional(joint, Normal(w, mN, SN), w), tag="3.49", why="So the posterior is this Gaussian.")
