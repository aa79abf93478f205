r"""Approximate $p(\mathbf{Z})$ by a product (10.5) of factors, by minimising $\mathrm{KL}(p \| q)$. With a
Lagrange multiplier, show that the best factor $q_j$ is the marginal (10.17) of $p$, whatever the others are.
"""

from prml_sym.derivations.setups.variations import first_variation
from prml_sym.script import Eq, Exercise, Integral, log

ex = Exercise("Factors that minimise the reverse divergence")
A, B = ex.sizes("A B")
z, rest = ex.vectors("Z_j", A), ex.vectors("Z_{-j}", B)
p = ex.scalars("p", of=[z, rest], positive=True)
q, others = ex.scalars("q_j", of=[z], positive=True), ex.scalars("q_{-j}", of=[rest], positive=True)
eta = ex.scalars(r"\eta", of=[z])
eps, multiplier = ex.scalars(r"\epsilon \lambda")

divergence = ex.define(
    r"\mathrm{KL}",
    -Integral(p(z, rest) * log(q(z) * others(rest) / p(z, rest)), z, rest),
    why=r"Write $\mathbf{Z}_{-j}$ for all the other groups, and $q_{-j}$ for the product of their factors.",
)
marginal = ex.define("p", Integral(p(z, rest), rest), of=[z], why="The marginal of group $j$ is")
constant = ex.define("C", -Integral(p(z, rest) * log(others(rest) / p(z, rest)), z, rest))
varying = -Integral(marginal(z) * log(q(z)), z)
ex.step(divergence, varying + constant, tag="10.16", why="Split the logarithm: $C$ is free of $q_j$.")
slope = multiplier - marginal(z) / q(z)
ex.step(
    first_variation(-marginal(z) * log(q(z)) + multiplier * q(z), q(z), eta(z), eps),
    slope * eta(z),
    why=r"Add $\lambda$ times the integral of $q_j$, and vary the integrand along any $\eta$.",
)
with ex.suppose(Eq(slope, 0), why="The variation vanishes in every direction if, at each point,"):
    form = ex.step(q(z), marginal(z) / multiplier, why="Solve for the factor.")
ex.assume(Eq(Integral(marginal(z), z), 1), why="The density $p$ is normalised,")
with ex.suppose():
    ex.solve(Eq(Integral(form.right, z), 1), multiplier, 1, why="and the factor must be too.")
    ex.step(form.right, marginal(z), tag="10.17", why="So the factor is")
ex.assume(Eq(Integral(q(z), z), 1), why="Take any other normalised factor.")
ex.show(
    varying >= -Integral(marginal(z) * log(marginal(z)), z),
    why=r"It does no better, since $\ln y \le y - 1$ gives",
)
