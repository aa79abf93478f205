r"""Show, by its second derivative, that the stationary point (7.101) of $\lambda(\alpha_i)$ is a maximum."""

from prml_sym.script import Exercise, diff, log, stationary

ex = Exercise("The best precision of one weight")
alpha, s = ex.scalars(r"\alpha_i s_i", positive=True)
q = ex.scalars("q_i")

gain = ex.define(
    r"\lambda",
    (log(alpha) - log(alpha + s) + q**2 / (alpha + s)) / 2,
    of=[alpha],
    tag="7.97",
    why=r"The log marginal likelihood depends on $\alpha_i$ through",
)
ex.step(
    diff(gain(alpha), alpha),
    (s**2 / alpha - (q**2 - s)) / (2 * (alpha + s) ** 2),
    tag="7.100",
    why="Differentiate once,",
)
curvature = ex.step(
    diff(gain(alpha), alpha, alpha),
    (-1 / alpha**2 + 1 / (alpha + s) ** 2 + 2 * q**2 / (alpha + s) ** 3) / 2,
    why="and again.",
).left
ex.assume(q**2 > s, why="Let the quality outweigh the sparsity.")
ex.solve(stationary(gain(alpha), alpha), alpha, s**2 / (q**2 - s), tag="7.101")
ex.step(alpha + s, s * q**2 / (q**2 - s), why="At this point")
ex.step(curvature, -((q**2 - s) ** 4) / (2 * q**4 * s**4))
ex.show(curvature < 0, why="So it is a maximum.")
