r"""In expectation propagation, let one factor $f_0$ have the form of the approximating exponential family,
and start its site at $f_0$. Show that an update of this site leaves it unchanged.
"""

from prml_sym.script import Eq, Exercise, Integral, Ne, log, subs

ex = Exercise("An exact site is a fixed point of EP")
M = ex.sizes("M")
theta = ex.vectors(r"\theta", M)
f, rest, other = ex.scalars("f_0 g r", of=[theta], positive=True)

product = f(theta) * rest(theta)
q = ex.define(
    "q",
    product / Integral(product, theta),
    of=[theta],
    tag="10.203",
    why="Let $g$ be the product of the other sites. All sites have the family's form, so the family holds",
)
cavity = ex.define(
    "c", q(theta) / f(theta), of=[theta], tag="10.205", why="Remove the site to get the cavity."
)
Z = ex.define("Z_0", Integral(cavity(theta) * f(theta), theta), tag="10.206", why="Put in the true factor.")
ex.step(Z, 1)
tilted = cavity(theta) * f(theta) / Z
ex.step(tilted, q(theta), why="So the distribution whose moments are to be matched is $q$ itself.")
excess = q(theta) * log(q(theta) / other(theta)) - q(theta) + other(theta)
with ex.suppose(
    Eq(Integral(other(theta), theta), 1), why="Matching them picks the member $r$ of the family, with"
):
    ex.step(
        Integral(tilted * log(tilted / other(theta)), theta),
        Integral(excess, theta),
        why="that has the least divergence",
    )
with ex.suppose(Ne(other(theta), q(theta)), why="Wherever"):
    ex.show(excess > 0, why="the integrand is positive.")
ex.step(subs(excess, {other(theta): q(theta)}), 0, why="So the one minimum is at $r = q$, where it vanishes.")
ex.step(Z * q(theta) / cavity(theta), f(theta), tag="10.207", why="The new site is therefore")
