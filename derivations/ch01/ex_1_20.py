r"""For an isotropic Gaussian in $D > 1$ dimensions, find the density of the radius and its peak
$\widehat{r}$. Show that for large $D$ it decays about the peak as $\exp(-\epsilon^2 / \sigma^2)$, which is
the corrected form of (1.149). Compare the density of $\mathbf{x}$ at the origin and at that radius.
"""

from prml_sym.script import (
    Eq,
    Exercise,
    Gam,
    Gamma,
    Limit,
    Normal,
    diff,
    exp,
    eye,
    follows,
    log,
    norm,
    oo,
    pi,
    sqrt,
    subs,
)

ex = Exercise("A Gaussian's mass lies in a thin shell")
D = ex.sizes("D")
r, sigma = ex.scalars(r"r \sigma", positive=True)
eps = ex.scalars(r"\epsilon")
x = ex.vectors("x", D)
ex.assume(D > 1)

height = ex.define("h", exp(-(r**2) / (2 * sigma**2)) / (2 * pi * sigma**2) ** (D / 2), of=[r])
ex.step(Normal(x, 0, sigma**2 * eye(D)), height(norm(x)), tag="1.147", why="Only the radius matters.")
S = ex.define("S_D", 2 * pi ** (D / 2) / Gamma(D / 2), tag="1.143", why="The unit sphere has the area")
squared = Gam(r**2, D / 2, 1 / (2 * sigma**2))
with ex.suppose():
    ex.random(Normal(x, 0, sigma**2 * eye(D)))
    ex.show(
        follows(Gam(x.T @ x, D / 2, 1 / (2 * sigma**2))),
        why="Integrate over the directions. The squared radius has a gamma distribution.",
    )
radial = ex.step(
    squared * diff(r**2, r),
    S * r ** (D - 1) * height(r),
    why="Change the variable from $r^2$ to $r$, by (1.27).",
)
p = ex.define("p", radial.right, of=[r], tag="1.148", why="So the radius has the density")
ex.step(diff(p(r), r), p(r) * ((D - 1) / r - r / sigma**2), why="The slope changes sign once.")
peak = ex.define(r"\widehat{r}", sigma * sqrt(D - 1))
with ex.suppose(Eq((D - 1) / r - r / sigma**2, 0), why="As the density is positive, the peak is where"):
    ex.step(r**2, peak**2)
ex.step(subs(diff(log(p(r)), r, r), {r: peak}), -2 / sigma**2, why="Its curvature does not depend on $D$.")

z = ex.scalars("z", positive=True)
fall = z**2 * log(1 + eps / (sigma * z)) - z * eps / sigma - eps**2 / (2 * sigma**2)
with ex.suppose(peak + eps > 0, why="Move a little away from the peak."):
    ex.step(
        log(p(peak + eps)) - log(p(peak)),
        (D - 1) * (log(peak + eps) - log(peak)) - (2 * peak * eps + eps**2) / (2 * sigma**2),
    )
ex.step(
    (D - 1) * log((peak + eps) / peak) - (2 * peak * eps + eps**2) / (2 * sigma**2),
    subs(fall, {z: sqrt(D - 1)}),
    why=r"Merge the logarithms. The result depends on $D$ through $z = \sqrt{D - 1}$.",
)
ex.step(
    Limit(fall, z, oo),
    -(eps**2) / sigma**2,
    tag="1.149",
    why="For large $D$, expand the logarithm. The first order cancels.",
)
ex.step(height(0) / height(peak), exp((D - 1) / 2), why="Yet the density itself is far higher at the origin.")
