r"""Integrate out the weights in (3.57), and show that the predictive distribution is the Gaussian (3.58) with
the variance (3.59).
"""

from prml_sym.script import Exercise, Integral, Normal

ex = Exercise("The predictive distribution")
M, D = ex.sizes("M D")
x = ex.vectors("x", D)
phi = ex.vectors(r"\phi", M, of=[x])
w, mN = ex.vectors("w m_N", M)
SN = ex.matrices("S_N", M, definite=True)
t, beta = ex.scalars("t"), ex.scalars(r"\beta", positive=True)

p = ex.define(
    "p",
    Integral(Normal(t, w.T @ phi(x), 1 / beta) * Normal(w, mN, SN), w),
    of=[t],
    tag="3.57",
    why="Average the likelihood over the posterior.",
)
ex.step(
    Integral(w.T @ phi(x) * Normal(w, mN, SN), w),
    mN.T @ phi(x),
    why="The output is linear in the weights. It has the mean and the variance",
)
ex.step(Integral(((w - mN).T @ phi(x)) ** 2 * Normal(w, mN, SN), w), phi(x).T @ SN @ phi(x))
variance = ex.define(
    r"\sigma_N^2",
    1 / beta + phi(x).T @ SN @ phi(x),
    of=[x],
    tag="3.59",
    why="The noise adds its own variance.",
)
ex.step(
    p(t),
    Normal(t, mN.T @ phi(x), variance(x)),
    tag="3.58",
    why="The integral is the Gaussian with these moments, as in (2.115).",
)
