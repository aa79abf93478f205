r"""Derive the update of exercise 3.8 from the posterior (2.116) of a linear-Gaussian model."""

from prml_sym.script import Exercise, Normal, inv, proportional, subs

ex = Exercise("One more point, by the linear-Gaussian rule")
M = ex.sizes("M")
w, mu, mN, phi = ex.vectors(r"w \mu m_N \phi_{N+1}", M)
Lambda, SN = ex.matrices(r"\Lambda S_N", M, definite=True)
A = ex.matrices("A", 1, M)
new, b = ex.scalars("t_{N+1} b")
L, beta = ex.scalars(r"L \beta", positive=True)

Sigma = ex.define(
    r"\Sigma",
    inv(Lambda + L * A.T @ A),
    tag="2.117",
    why="For one observed number, the general posterior has the covariance and the mean",
)
mean = ex.define("m", Sigma @ (A.T * L * (new - b) + Lambda @ mu))
ex.show(
    proportional(Normal(new, A @ w + b, 1 / L) * Normal(w, mu, inv(Lambda)), Normal(w, mean, Sigma), w),
    tag="2.116",
)
choice = {mu: mN, Lambda: inv(SN), A: phi.T, b: 0, L: beta}
S = ex.define(
    "S_{N+1}",
    subs(Sigma, choice),
    why="Take the old posterior as the prior, and the new point as the observation.",
)
m = ex.define("m_{N+1}", subs(mean, choice))
ex.step(inv(S), inv(SN) + beta * phi @ phi.T, why="These are the updates of exercise 3.8,")
ex.step(m, S @ (inv(SN) @ mN + beta * phi * new))
ex.show(
    proportional(Normal(new, w.T @ phi, 1 / beta) * Normal(w, mN, SN), Normal(w, m, S), w),
    why="and they give the new posterior.",
)
