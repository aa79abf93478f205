r"""Add noise $\epsilon \boldsymbol\xi$ to the inputs, where $\boldsymbol\xi$ has mean zero and unit
covariance. Show that, to second order in $\epsilon$, the expected squared error gains the Tikhonov
regulariser (5.135). We write $q$ for the conditional density of the target.
"""

from prml_sym.script import E, Eq, Exercise, Integral, diff, expansion, eye, for_all, norm, trace

ex = Exercise("Input noise as Tikhonov regularisation")
D = ex.sizes("D")
x, xi = ex.vectors(r"x \xi", D)
t, epsilon = ex.scalars(r"t \epsilon")
y = ex.scalars("y", of=[x])
p = ex.scalars("p", of=[x], positive=True)(x)
q = ex.scalars("q", of=[t], given=[x], positive=True)(t, x)

slope, bend, residual = diff(y(x), x), diff(y(x), x, x), y(x) - t
ex.show(
    expansion(
        y(x + epsilon * xi),
        y(x) + epsilon * xi.T @ slope + epsilon**2 / 2 * xi.T @ bend @ xi,
        {epsilon: 0},
        2,
    ),
    why="Expand the output at the noisy input.",
)
second = (xi.T @ slope) ** 2 + residual * xi.T @ bend @ xi
T = ex.define(
    "T",
    residual**2 + 2 * epsilon * residual * xi.T @ slope + epsilon**2 * second,
    why="Subtract the target, square, and keep the terms up to second order.",
)
ex.show(expansion((y(x + epsilon * xi) - t) ** 2, T, {epsilon: 0}, 2), why="So the squared error is")

with ex.suppose():
    ex.random(xi, why="The noise is independent of the data.")
    ex.assume(Eq(E(xi), 0), Eq(E(xi @ xi.T), eye(D)))
    mean = ex.step(
        E(T),
        residual**2 + epsilon**2 * (norm(slope) ** 2 + residual * trace(bend)),
        why="Average over it. The term of first order vanishes.",
    )
error = ex.define("E", Integral(residual**2 * q * p, x, t) / 2, tag="5.129", why="Without noise the error is")
noisy = ex.define(
    r"\widetilde{E}", Integral(mean.right * q * p, x, t) / 2, why="With noise, to second order, it is"
)
ex.assume(for_all(Eq(Integral(q, t), 1), x), why="The conditional density has mass one.")
ex.step(
    noisy,
    error + epsilon**2 / 2 * Integral((norm(slope) ** 2 + (y(x) - Integral(t * q, t)) * trace(bend)) * p, x),
    why="Integrate over the target.",
)
ex.assume(
    for_all(Eq(Integral(t * q, t), y(x)), x),
    why="By (5.133) the best output is the conditional mean, but for terms that vanish with the noise.",
)
penalty = ex.define(
    r"\Omega", Integral(norm(slope) ** 2 * p, x) / 2, tag="5.135", why="So all that is left is"
)
ex.step(
    noisy, error + epsilon**2 * penalty, tag="5.131", why="It is added in proportion to the noise's variance."
)
