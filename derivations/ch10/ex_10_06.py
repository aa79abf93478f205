r"""Show that the alpha divergence (10.19) tends to $\mathrm{KL}(p \| q)$ as $\alpha \to 1$, and to
$\mathrm{KL}(q \| p)$ as $\alpha \to -1$.
"""

from prml_sym.script import Eq, Exercise, Integral, Limit, diff, gradient, log, subs

ex = Exercise("Two limits of the alpha divergence")
M = ex.sizes("M")
x, alpha = ex.vectors("x", M), ex.scalars(r"\alpha")
p, q = ex.scalars("p q", of=[x], positive=True)
G = ex.scalars("G", of=[alpha])

ex.assume(Eq(Integral(p(x), x), 1), Eq(Integral(q(x), x), 1), why="Both densities are normalised.")
mean = p(x) ** ((1 + alpha) / 2) * q(x) ** ((1 - alpha) / 2)
F = ex.define(
    "F", Integral(mean, x), of=[alpha], why=r"The divergence is $4 \{1 - F(\alpha)\} / (1 - \alpha^2)$, with"
)
ex.step(
    diff(F(alpha), alpha),
    Integral(mean * log(p(x) / q(x)), x) / 2,
    why="We take $F$ to be smooth, and differentiate under the integral sign.",
)
for end, first, second in ((1, p, q), (-1, q, p)):
    ex.step(F(end), 1, why=rf"At $\alpha = {end}$ the divergence has the form $0/0$, since")
    rule = ex.step(
        Limit(4 * (G(end) - G(alpha)) / (1 - alpha**2), alpha, end),
        2 * end * gradient(G(alpha), alpha, end),
        why="For any smooth $G$, an expansion to first order gives",
    )
    ex.step(
        subs(rule.right, {G(alpha): F(alpha)}),
        Integral(first(x) * log(first(x) / second(x)), x),
        why="With $G = F$, the limit of the divergence is",
    )
