r"""In expectation propagation for the clutter problem, express the moments of the cavity times the true
factor by gradients of $\ln Z_n$, as in (10.244) and (10.245). Derive the updates (10.217) and (10.218) of
$q$, those of the site, (10.220) to (10.222), and the evidence (10.223). We mark the cavity's moments with
$c$.
"""

from prml_sym.script import Eq, Exercise, Integral, Ne, Normal, Product, Sum, diff, exp, eye, log, norm, pi

ex = Exercise("Moment matching in the clutter problem")
D, N = ex.sizes("D N")
theta, x, mc = ex.vectors(r"\theta x_n m_c", D)
vc, a = ex.scalars("v_c a", positive=True)
w = ex.scalars("w", within=(0, 1))

cavity = Normal(theta, mc, vc * eye(D))
ex.step(diff(cavity, mc), cavity * (theta - mc) / vc, why="Differentiate the cavity by its moments.")
ex.step(diff(cavity, vc), cavity * (norm(theta - mc) ** 2 / (2 * vc**2) - D / (2 * vc)))
clutter = w * Normal(x, 0, a * eye(D))
f = ex.define(
    "f_n", (1 - w) * Normal(x, theta, eye(D)) + clutter, of=[theta], tag="10.209", why="The true factor is"
)
Z = ex.define("Z_n", Integral(cavity * f(theta), theta), tag="10.206")
m = ex.define("m", Integral(theta * cavity * f(theta), theta) / Z, why="The new $q$ must match the moments")
second = ex.define("u", Integral(theta.T @ theta * cavity * f(theta), theta) / Z)
by_mean, by_variance = diff(log(Z), mc), diff(log(Z), vc)
ex.step(
    m, mc + vc * by_mean, tag="10.244", why="Differentiating $Z_n$ under the integral sign brings them down."
)
ex.step(second, 2 * vc**2 * by_variance + 2 * m.T @ mc - mc.T @ mc + vc * D, tag="10.245")

ex.step(Z, (1 - w) * Normal(x, mc, (vc + 1) * eye(D)) + clutter, tag="10.216", why="Now use its closed form.")
rho = ex.define(
    r"\rho_n", 1 - clutter / Z, tag="10.219", why="The probability that the point is no clutter is"
)
d = x - mc
ex.step(by_mean, rho * d / (vc + 1), why="The gradients are then")
ex.step(by_variance, rho * (norm(d) ** 2 / (2 * (vc + 1) ** 2) - D / (2 * (vc + 1))))
ex.step(m, mc + rho * vc / (vc + 1) * d, tag="10.217", why="Put them into the moments.")
ex.step(
    (second - m.T @ m) / D,
    vc - rho * vc**2 / (vc + 1) + rho * (1 - rho) * vc**2 * norm(d) ** 2 / (D * (vc + 1) ** 2),
    tag="10.218",
    why="The new variance $v$ is the mean over the $D$ coordinates.",
)

mean, v = ex.vectors(r"m^{\mathrm{new}}", D), ex.scalars(r"v^{\mathrm{new}}", positive=True)
with ex.suppose(Ne(v, vc), why="Call these moments new. The site is not flat if"):
    vn = ex.define(
        "v_n", 1 / (1 / v - 1 / vc), tag="10.220", why="Divide by the cavity, as in (10.207). With"
    )
    mn = ex.define("m_n", mc + (vn + vc) / vc * (mean - mc), tag="10.221")
    ex.step(
        log(Normal(theta, mean, v * eye(D)) / cavity),
        -(norm(theta - mn) ** 2) / (2 * vn)
        + D / 2 * log((vn + vc) / vn)
        + norm(mn - mc) ** 2 / (2 * (vn + vc)),
        tag="10.222",
        why=r"the ratio has the site's form (10.213). The terms that are free of $\boldsymbol\theta$ are "
        r"$\ln (s_n / Z_n)$.",
    )

i = ex.indices("i", N, start=0)
s, variance, centre = ex.scalars("s_i", positive=True), ex.scalars("v_i"), ex.vectors("m_i", D)
sites = Product(s[i] * exp(-(norm(theta - centre[i]) ** 2) / (2 * variance[i])), i)
ex.assume(
    Eq(1 / v, Sum(1 / variance[i], i)),
    Eq(mean / v, Sum(centre[i] / variance[i], i)),
    why="Finally, $q$ is the normalised product of all the sites, among which the prior is number 0.",
)
B = ex.define("B", mean.T @ mean / v - Sum(centre[i].T @ centre[i] / variance[i], i), tag="10.224")
square = ex.step(
    log(sites), -(norm(theta - mean) ** 2) / (2 * v) + B / 2 + Sum(log(s[i]), i), why="Complete the square."
)
ex.step(
    Integral(exp(square.right), theta),
    (2 * pi * v) ** (D / 2) * exp(B / 2) * Product(s[i], i),
    tag="10.223",
    why="The estimate (10.208) of the evidence is the integral of that product.",
)
