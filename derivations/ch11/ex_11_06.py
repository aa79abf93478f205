r"""Rejection sampling draws $z$ from $q$, then $u$ uniformly between 0 and $k q(z)$, and accepts if $u$ is at
most $\widetilde{p}(z)$. Find the chance of accepting a given $z$, and show that the accepted values have the
density $p = \widetilde{p} / Z_p$.
"""

from prml_sym.script import Exercise, Integral, Uniform

ex = Exercise("Rejection sampling is exact")
z, u = ex.vectors("z", ex.sizes("D")), ex.scalars("u")
k = ex.scalars("k", positive=True)
target, q = (each(z) for each in ex.scalars(r"\widetilde{p} q", of=[z], positive=True))

Z = ex.define("Z_p", Integral(target, z), why="The density that we want is")
p = ex.define("p", target / Z, of=[z], tag="11.13")
with ex.suppose(target <= k * q, why="At each point, the envelope lies above it."):
    chance = ex.step(
        Integral(Uniform(u, 0, k * q), (u, 0, target)),
        target / (k * q),
        why="So a given value is accepted with the chance",
    ).right
ex.step(q * chance, target / k, why="By the product rule, a value is drawn and accepted with the density")
accepted = ex.step(
    Integral(q * chance, z), Z / k, tag="11.14", why="By the sum rule, the chance of accepting at all is"
)
ex.step(q * chance / accepted.left, p(z), why="By Bayes' theorem, an accepted value has the density")
