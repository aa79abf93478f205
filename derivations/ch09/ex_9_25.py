r"""Let $q$ be the posterior of the latent variables under $\boldsymbol\theta^{\mathrm{old}}$. Show that the
lower bound (9.71) then has the same gradient as the log likelihood at that point. We number the states of
$\mathbf{Z}$ by $Z$, and hold $\mathbf{X}$ fixed.
"""

from prml_sym.script import Exercise, Sum, diff, gradient, log

ex = Exercise("The bound is tangent to the log likelihood")
S, M = ex.sizes("S M")
Z = ex.indices("Z", S)
theta, old = ex.vectors(r"\theta \theta^{\mathrm{old}}", M)
joint = ex.scalars("p_Z", of=[theta], positive=True)

p = ex.define(
    "p", Sum(joint[Z](theta), Z), of=[theta], tag="9.69", why="The likelihood sums the joint $p_Z$."
)
q = ex.define("q_Z", joint[Z](old) / p(old), why="The E step takes the old posterior, which is then fixed.")
bound = ex.define(r"\mathcal{L}", Sum(q[Z] * log(joint[Z](theta) / q[Z]), Z), of=[theta], tag="9.71")

ex.step(
    diff(bound(theta), theta),
    Sum(q[Z] / joint[Z](theta) * diff(joint[Z](theta), theta), Z),
    why=r"Only the joint distribution depends on $\boldsymbol\theta$.",
)
slope = gradient(bound(theta), theta, old)
ex.step(
    slope,
    Sum(gradient(joint[Z](theta), theta, old), Z) / p(old),
    why="At the old parameters it cancels the numerator of $q_Z$.",
)
ex.step(slope, gradient(p(theta), theta, old) / p(old))
ex.step(slope, gradient(log(p(theta)), theta, old))
