r"""Find the decision rule of least expected loss for a general loss matrix and general priors. Here $\pi_k$
is the prior $p(\mathcal{C}_k)$, and $p_k(x)$ is the class density $p(x | \mathcal{C}_k)$. A rule gives $x$ to
class $j$ with weight $r_j(x)$, which for decision regions is 1 in $\mathcal{R}_j$ and 0 elsewhere.
"""

from prml_sym.script import Eq, Exercise, Integral, Sum, delta, oo, subs

ex = Exercise("The best decision under a loss matrix")
K = ex.sizes("K")
k, j, i = ex.indices("k j i", K)
x, L = ex.scalars("x L_{kj}")
prior = ex.scalars(r"\pi_k", positive=True)
p = ex.scalars("p_k", of=[x], within=[0, oo])
r = ex.scalars("r_j", of=[x], within=[0, 1])

loss = Sum(Integral(r[j](x) * L[k, j] * p[k](x) * prior[k], x), k, j)
cost = ex.define(
    "c_j",
    Sum(L[k, j] * prior[k] * p[k](x), k),
    of=[x],
    why="In the cost of a choice, each prior just rescales one row of the loss matrix.",
)
ex.step(
    loss,
    Integral(Sum(r[j](x) * cost[j](x), j), x),
    tag="1.80",
    why="Gather the expected loss into one integral. Each point can then be decided on its own.",
)

with ex.suppose(
    cost[j](x) <= cost[i](x), fix=[j], why="Take one point, and a class $j$ of least cost there."
):
    ex.assume(Eq(Sum(r[i](x), i), 1), why="The weights of any rule sum to one.")
    integrand = Sum(r[i](x) * cost[i](x), i)
    excess = ex.step(integrand - cost[j](x), Sum(r[i](x) * (cost[i](x) - cost[j](x)), i))
    ex.show(excess.right >= 0, why="No term is negative, so no rule costs less than $c_j(x)$.")
    ex.step(subs(integrand, {r[i](x): delta(i, j)}), cost[j](x), why="Choosing $j$ attains the bound.")
