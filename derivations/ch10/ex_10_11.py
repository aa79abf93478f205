r"""Maximise the bound (10.35) over the distribution $q(m)$ of the models, with a Lagrange multiplier for its
sum, and derive (10.36). We number the states of $\mathbf{Z}$ by $Z$, and hold $\mathbf{X}$ fixed.
"""

from prml_sym.script import Eq, Exercise, Sum, diff, exp, log, subs

ex = Exercise("The variational posterior of the models")
M, S = ex.sizes("M S")
m, j = ex.indices("m j", M)
Z = ex.indices("Z", S)
weight, q, prior, joint = ex.scalars("q_m q_{Zm} p_m p_{Zm}", positive=True)
multiplier = ex.scalars(r"\lambda")

ex.assume(
    Eq(Sum(q[Z, m], Z), 1),
    why=r"Write $q_m$ and $p_m$ for $q(m)$ and $p(m)$, $p_{Zm}$ for $p(\mathbf{Z}, \mathbf{X} | m)$, and "
    r"$q_{Zm}$ for $q(\mathbf{Z} | m)$, which is normalised.",
)
both = q[Z, m] * weight[m]
bound = ex.define(r"\mathcal{L}", Sum(both * log(joint[Z, m] * prior[m] / both), m, Z), tag="10.35")
own = ex.define(
    r"\mathcal{L}_m", Sum(q[Z, m] * log(joint[Z, m] / q[Z, m]), Z), why="Each model has a bound of its own."
)
short = ex.step(
    bound, Sum(weight[m] * (own[m] + log(prior[m]) - log(weight[m])), m), why="Do the sum over $Z$."
)
slope = ex.step(
    diff(short.right + multiplier * (Sum(weight[m], m) - 1), weight[m]),
    own[m] + log(prior[m]) - log(weight[m]) - 1 + multiplier,
    why="Add the constraint, and differentiate.",
)
ex.assume(Eq(Sum(weight[m], m), 1), why="The constraint is")
total = Sum(prior[j] * exp(own[j]), j)
with ex.suppose(Eq(slope.right, 0), why="Set the derivative to zero."):
    scaled = ex.step(weight[m] * exp(1 - multiplier), prior[m] * exp(own[m]), why="Exponentiate.")
    summed = ex.step(exp(1 - multiplier), total, why="Sum over $m$.", using=[scaled])
    best = ex.step(weight[m], prior[m] * exp(own[m]) / total, tag="10.36", using=[scaled, summed])
ex.step(subs(short.right, best), log(total), why="The bound then has the value")
ex.show(short.right <= log(total), why="By Jensen's inequality, no other distribution gives more.")
