r"""Show that the normal-gamma posterior of exercise 3.12 predicts a Student's t-distribution (3.114), and
find its parameters.
"""

from prml_sym.script import Exercise, Gam, Gamma, Integral, Normal, Rational, St, exp, pi, sqrt

ex = Exercise("Prediction with an unknown noise precision")
M, D = ex.sizes("M D")
x = ex.vectors("x", D)
phi = ex.vectors(r"\phi", M, of=[x])
(w, mN), SN = ex.vectors("w m_N", M), ex.matrices("S_N", M, definite=True)
t = ex.scalars("t")
beta, aN, bN = ex.scalars(r"\beta a_N b_N", positive=True)

mu = ex.define(r"\mu", phi(x).T @ mN, why="Abbreviate")
s = ex.define("s", 1 + phi(x).T @ SN @ phi(x))
inner = ex.step(
    Integral(Normal(t, w.T @ phi(x), 1 / beta) * Normal(w, mN, SN / beta), w),
    Normal(t, mu, s / beta),
    why="First integrate out the weights, as in (2.115).",
)
constant = bN**aN / (Gamma(aN) * sqrt(2 * pi * s))
rate = bN + (t - mu) ** 2 / (2 * s)
half = Rational(1, 2)
ex.step(
    inner.right * Gam(beta, aN, bN),
    constant * beta ** (aN - half) * exp(-rate * beta),
    why=r"With the posterior of $\beta$, this has the form of a gamma density,",
)
outer = ex.step(
    Integral(inner.right * Gam(beta, aN, bN), beta),
    constant * Gamma(aN + half) * rate ** (-aN - half),
    why="so its integral is",
)
precision = ex.define(r"\lambda", aN / (bN * s), why="Compare this with (2.159).")
nu = ex.define(r"\nu", 2 * aN)
ex.step(outer.left, St(t, mu, precision, nu), tag="3.114")
