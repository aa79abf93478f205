r"""For a vector of targets and the squared loss, show by a variation that the best prediction is the
conditional mean. Show that a single target gives the result (1.89).
"""

from prml_sym.derivations.setups.variations import first_variation, vanishes_everywhere
from prml_sym.script import Eq, Exercise, Integral, norm

ex = Exercise("The conditional mean, by a variation")
D, K = ex.sizes("D K")
x = ex.vectors("x", D)
t = ex.vectors("t", K)
p = ex.scalars("p", of=[x, t], positive=True)
y, eta = ex.vectors(r"y \eta", K, of=[x])
eps = ex.scalars(r"\epsilon")

loss = ex.define("L", Integral(norm(y(x) - t) ** 2 * p(x, t), x, t), tag="1.151")
gradient = Integral(2 * (y(x) - t) * p(x, t), t)
ex.step(
    first_variation(loss, y(x), eta(x), eps),
    Integral(eta(x).T @ gradient, x),
    why=r"Move the prediction along any function $\boldsymbol\eta$ to find the functional derivative.",
)
marginal = ex.define("p", Integral(p(x, t), t), of=[x], why="The sum rule gives the density of the input.")
ex.step(
    gradient,
    2 * y(x) * marginal(x) - 2 * Integral(t * p(x, t), t),
    why="The prediction is free of the target.",
)
vanishes_everywhere(ex, gradient)
ex.step(
    y(x),
    Integral(t * p(x, t) / marginal(x), t),
    why="Solve for the prediction. The quotient is the conditional density, so this is the conditional mean.",
)
target = ex.scalars("t")
single = ex.scalars("y", of=[x])
q = ex.scalars("q", of=[x, target], positive=True)
ex.solve(
    Eq(Integral(2 * (single(x) - target) * q(x, target), target), 0),
    single(x),
    Integral(target * q(x, target), target) / Integral(q(x, target), target),
    tag="1.89",
    why="For a single target with joint density $q$, the condition has one component.",
)
