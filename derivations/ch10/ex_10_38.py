r"""In expectation propagation for the clutter problem, divide the Gaussian $q$ by one site. Show that the
cavity has the mean (10.214) and the variance (10.215), and derive the normaliser (10.216). We mark the
cavity's moments with $c$.
"""

from prml_sym.script import Eq, Exercise, Integral, Normal, exp, eye, log, norm, up_to_constant

ex = Exercise("The cavity in the clutter problem")
D = ex.sizes("D")
theta, x, m, mn, mc = ex.vectors(r"\theta x_n m m_n m_c", D)
v, vc, s, a = ex.scalars("v v_c s_n a", positive=True)
vn, w = ex.scalars("v_n"), ex.scalars("w", within=(0, 1))

site = ex.define(
    r"\tilde{f}_n",
    s * exp(-(norm(theta - mn) ** 2) / (2 * vn)),
    of=[theta],
    why="A site (10.213) is like a Gaussian, but $v_n$ may be negative. With all its constants in $s_n$,",
)
ratio = log(Normal(theta, m, v * eye(D)) / site(theta))
ex.show(
    up_to_constant(ratio, -(1 / v - 1 / vn) * theta.T @ theta / 2 + theta.T @ (m / v - mn / vn), theta),
    why="The logarithm of the cavity (10.205) is a quadratic.",
)
cavity = Normal(theta, mc, vc * eye(D))
ex.show(
    up_to_constant(log(cavity), -theta.T @ theta / (2 * vc) + theta.T @ mc / vc, theta),
    why="So is that of a Gaussian.",
)
with ex.suppose():
    ex.assume(Eq(1 / vc, 1 / v - 1 / vn), tag="10.215", why="Match the quadratic terms,")
    ex.solve(
        Eq(mc / vc, m / v - mn / vn), mc, m + vc / vn * (m - mn), tag="10.214", why="and the linear ones."
    )

clutter = w * Normal(x, 0, a * eye(D))
f = ex.define(
    "f_n", (1 - w) * Normal(x, theta, eye(D)) + clutter, of=[theta], tag="10.209", why="The true factor is"
)
Z = ex.define("Z_n", Integral(cavity * f(theta), theta), tag="10.206")
signal = ex.step(
    Integral(cavity * Normal(x, theta, eye(D)), theta),
    Normal(x, mc, (vc + 1) * eye(D)),
    why="Its first term is a convolution of Gaussians, so by (2.115) the variances add.",
)
ex.step(Z, (1 - w) * signal.right + clutter, tag="10.216", why=r"The clutter is free of $\boldsymbol\theta$.")
