r"""Expand the squared loss for a vector of targets about the conditional mean $\mathbf{m}(\mathbf{x})$.
Deduce that the conditional mean is the best prediction.
"""

from prml_sym.script import Exercise, Integral, norm, subs

ex = Exercise("The conditional mean, by expanding the square")
D, K = ex.sizes("D K")
x = ex.vectors("x", D)
t = ex.vectors("t", K)
p = ex.scalars("p", of=[x, t], positive=True)
y = ex.vectors("y", K, of=[x])

loss = ex.define("L", Integral(norm(y(x) - t) ** 2 * p(x, t), x, t), tag="1.151")
marginal = ex.define("p", Integral(p(x, t), t), of=[x], why="Name the marginal and the conditional mean.")
m = ex.define("m", Integral(t * p(x, t), t) / marginal(x), of=[x])

ex.step(
    norm(y(x) - t) ** 2,
    norm(y(x) - m(x)) ** 2 + 2 * (y(x) - m(x)).T @ (m(x) - t) + norm(m(x) - t) ** 2,
    why="Add and subtract the conditional mean.",
)
ex.step(Integral((m(x) - t) * p(x, t), t), 0, why="The cross term vanishes in the integral over the target.")
excess = Integral(norm(y(x) - m(x)) ** 2 * marginal(x), x)
noise = Integral(norm(m(x) - t) ** 2 * p(x, t), x, t)
ex.step(loss, excess + noise, why="Two terms remain, and only the first depends on the prediction.")
ex.show(excess >= 0)
ex.step(subs(loss, {y(x): m(x)}), noise, why="The conditional mean makes it zero, and so is the best.")
