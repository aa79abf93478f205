r"""Use EM to maximise the posterior $p(\boldsymbol\theta | \mathbf{X})$ of a model with latent variables.
Show that the E step is that of maximum likelihood, and that the M step maximises
$Q(\boldsymbol\theta, \boldsymbol\theta^{\mathrm{old}}) + \ln p(\boldsymbol\theta)$. We number the states of
$\mathbf{Z}$ by $Z$, and hold $\mathbf{X}$ fixed.
"""

from prml_sym.script import Eq, Exercise, Sum, log, subs, up_to_constant

ex = Exercise("EM for the mode of a posterior")
S, M = ex.sizes("S M")
Z = ex.indices("Z", S)
theta, old = ex.vectors(r"\theta \theta^{\mathrm{old}}", M)
q = ex.scalars("q_Z", positive=True)
joint, prior = ex.scalars("p_Z p", of=[theta], positive=True)
evidence = ex.scalars("C", positive=True)

likelihood = ex.define(
    r"\ell",
    Sum(joint[Z](theta), Z),
    of=[theta],
    why=r"Write $p_Z$ for $p(\mathbf{X}, \mathbf{Z} | \boldsymbol\theta)$. The likelihood is its sum,",
)
latent = ex.define(
    "r_Z", joint[Z](theta) / likelihood(theta), of=[theta], why=r"and the posterior of $\mathbf{Z}$ is"
)
F = ex.define(
    "F",
    log(likelihood(theta) * prior(theta) / evidence),
    of=[theta],
    why=r"With the constant $C = p(\mathbf{X})$, we are to maximise the log posterior",
)
bound = ex.define(r"\mathcal{L}", Sum(q[Z] * log(joint[Z](theta) / q[Z]), Z), of=[theta], tag="9.71")
gap = ex.define(r"\mathrm{KL}", -Sum(q[Z] * log(latent[Z](theta) / q[Z]), Z), of=[theta], tag="9.72")
with ex.suppose(Eq(Sum(q[Z], Z), 1), why="Take any distribution $q$ of the latent variables."):
    ex.step(
        F(theta),
        bound(theta) + gap(theta) + log(prior(theta)) - log(evidence),
        tag="9.77",
        why="The bound and the divergence add up to the log likelihood.",
    )
    ex.show(gap(theta) >= 0, why="The other terms bound $F$ from below, since")

best = {q[Z]: latent[Z](old)}
ex.step(
    subs(gap(old), best),
    0,
    why="The prior is free of $q$. So the E step closes the gap with the same choice as before.",
)
Q = ex.define("Q", Sum(latent[Z](old) * log(joint[Z](theta)), Z), of=[theta, old], tag="9.30")
lower = subs(bound(theta), best) + log(prior(theta)) - log(evidence)
ex.step(
    lower,
    Q(theta, old) + log(prior(theta)) - Sum(latent[Z](old) * log(latent[Z](old)), Z) - log(evidence),
    why="With that choice, the M step maximises the lower bound",
)
ex.show(
    up_to_constant(lower, Q(theta, old) + log(prior(theta)), theta),
    why=r"Its last two terms are free of $\boldsymbol\theta$.",
)
