r"""To compare models $m$, approximate the posterior by $q(\mathbf{Z} | m) q(m)$. Derive the decomposition
(10.34) of the log evidence, with the bound (10.35). We number the states of $\mathbf{Z}$ in model $m$ by $Z$,
and hold $\mathbf{X}$ fixed.
"""

from prml_sym.script import Eq, Exercise, Sum, log

ex = Exercise("The evidence of a set of models")
M, S = ex.sizes("M S")
m, Z = ex.indices("m", M), ex.indices("Z", S)
weight, q, joint = ex.scalars("q_m q_{Zm} p_{Zm}", positive=True)

ex.assume(
    Eq(Sum(weight[m], m), 1),
    Eq(Sum(q[Z, m], Z), 1),
    why=r"Write $q_m$ for $q(m)$ and $q_{Zm}$ for $q(\mathbf{Z} | m)$. Both are normalised.",
)
p = ex.define(
    "p", Sum(joint[Z, m], m, Z), why=r"The evidence is the sum of $p_{Zm} = p(\mathbf{Z}, \mathbf{X}, m)$,"
)
posterior = ex.define("r_{Zm}", joint[Z, m] / p, why="and the posterior is")
both = q[Z, m] * weight[m]
bound = ex.define(r"\mathcal{L}", Sum(both * log(joint[Z, m] / both), m, Z), tag="10.35")

right = bound - Sum(both * log(posterior[Z, m] / both), m, Z)
ex.step(right, Sum(both * log(joint[Z, m] / posterior[Z, m]), m, Z), why="Merge the two logarithms.")
ex.step(right, log(p) * Sum(weight[m] * Sum(q[Z, m], Z), m), why="The ratio is the evidence, a constant.")
ex.step(right, log(p), tag="10.34", why="Sum over $Z$, and then over $m$.")
