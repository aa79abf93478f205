r"""A committee weights its members as in (14.55). Show that its prediction lies between their least and their
greatest, whatever they predict, just if the weights are not negative and add up to one.
"""

from prml_sym.script import Eq, Exercise, Sum, delta, maximum, minimum, subs

ex = Exercise("Weights that keep a committee between its members")
M = ex.sizes("M")
m, j, k = ex.indices("m j k", M)
alpha, y = ex.scalars(r"\alpha_m y_m")

committee = ex.define(r"y_{\mathrm{COM}}", Sum(alpha[m] * y[m], m), tag="14.55")
least = ex.define(r"y_{\min}", minimum(y[m], m))
most = ex.define(r"y_{\max}", maximum(y[m], m))
with ex.suppose(alpha[m] >= 0, Eq(Sum(alpha[m], m), 1), why="First let the weights obey (14.57)."):
    ex.show(Sum(alpha[m], m) * least <= committee, why="Bound each member's prediction, below and above.")
    ex.show(committee <= Sum(alpha[m], m) * most)
    ex.show(least <= committee, tag="14.56", why="The weights add up to one, so")
    ex.show(committee <= most)

same = {y[m]: 1}
low = ex.step(subs(least, same), 1, why="For the converse, let every member predict 1.").right
high = ex.step(subs(most, same), 1).right
total = ex.step(subs(committee, same), Sum(alpha[m], m))
with ex.suppose(low <= total.right, total.right <= high, why="If the bounds hold there,"):
    ex.step(total.right, 1, tag="14.57", why="then")
alone = {y[m]: delta(m, k)}
own = ex.step(subs(committee, alone), alpha[k], why="Next let member $k$ predict 1, and the others 0.")
with ex.suppose(
    delta(j, k) <= own.left,
    fix=[j, k],
    why="If the lower bound holds there, some member $j$ predicts no more than the committee.",
):
    ex.show(alpha[k] >= 0, why="So the weight is not negative.")
