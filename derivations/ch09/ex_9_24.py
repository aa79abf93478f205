r"""For any distribution $q$ of the latent variables, show that the log likelihood is the sum (9.70) of the
lower bound (9.71) and the divergence (9.72). We number the states of $\mathbf{Z}$ by $Z$, and hold
$\mathbf{X}$ fixed.
"""

from prml_sym.script import Eq, Exercise, Sum, log

ex = Exercise("The decomposition behind EM")
S, M = ex.sizes("S M")
Z = ex.indices("Z", S)
theta = ex.vectors(r"\theta", M)
q = ex.scalars("q_Z", positive=True)
joint = ex.scalars("p_Z", of=[theta], positive=True)

ex.assume(Eq(Sum(q[Z], Z), 1), why="The distribution $q$ is normalised.")
p = ex.define(
    "p", Sum(joint[Z](theta), Z), of=[theta], tag="9.69", why="The likelihood sums the joint $p_Z$."
)
posterior = ex.define("r_Z", joint[Z](theta) / p(theta), of=[theta], why="The posterior is their ratio.")
bound = ex.define(r"\mathcal{L}", Sum(q[Z] * log(joint[Z](theta) / q[Z]), Z), tag="9.71")
KL = ex.define(r"\mathrm{KL}", -Sum(q[Z] * log(posterior[Z](theta) / q[Z]), Z), tag="9.72")

ex.step(
    log(joint[Z](theta)), log(posterior[Z](theta)) + log(p(theta)), tag="9.73", why="By the product rule,"
)
ex.step(
    bound,
    Sum(q[Z] * log(posterior[Z](theta) / q[Z]), Z) + Sum(q[Z] * log(p(theta)), Z),
    why="Put this into the bound.",
)
ex.step(bound + KL, log(p(theta)) * Sum(q[Z], Z), why="The first sum cancels the divergence.")
ex.step(bound + KL, log(p(theta)), tag="9.70", why="The sum that is left is one.")
