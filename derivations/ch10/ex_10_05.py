r"""A model has latent variables $\mathbf{z}$ and parameters $\boldsymbol\theta$. Take the variational
posterior $q(\mathbf{z}) \delta(\boldsymbol\theta - \boldsymbol\theta_0)$, and show that optimising its two
factors in turn is the EM algorithm. We number the states of $\mathbf{z}$ by $z$, and hold $\mathbf{X}$ fixed.
"""

from prml_sym.script import E, Eq, Exercise, Normal, Sum, eye, follows, log, pi, subs, up_to_constant

ex = Exercise("EM as variational inference with a point mass")
S, M = ex.sizes("S M")
z = ex.indices("z", S)
theta, point, u = ex.vectors(r"\theta \theta_0 u", M)
q, eps = ex.scalars(r"q_z \epsilon", positive=True)
joint = ex.scalars("p_z", of=[theta], positive=True)

ex.assume(Eq(Sum(q[z], z), 1), why="The factor $q$ is normalised.")
with ex.suppose():
    ex.random(Normal(u, 0, eye(M)), why="The delta function is the limit of a narrow Gaussian. Take")
    sample = point + eps * u
    ex.show(follows(Normal(sample, point, eps**2 * eye(M))), why="Then")
    log_factor = log(Normal(sample, point, eps**2 * eye(M)))
    ex.step(
        -E(Sum(q[z] * (log(q[z]) + log_factor), z)),
        -Sum(q[z] * log(q[z]), z) + M * (1 + log(2 * pi * eps**2)) / 2,
        why=r"Its share of the entropy is free of $q$ and $\boldsymbol\theta_0$, so the bound may drop it.",
    )
    energy = ex.step(
        subs(E(Sum(q[z] * log(joint[z](sample)), z)), {eps: 0}),
        Sum(q[z] * log(joint[z](point)), z),
        why=r"With $p_z$ for $p(\mathbf{X}, \mathbf{z}, \boldsymbol\theta)$, the other term has a value at "
        r"$\epsilon = 0$.",
    )
bound = ex.define(r"\mathcal{L}", energy.right - Sum(q[z] * log(q[z]), z), why="What is left of (10.3) is")

p = ex.define("p", Sum(joint[z](theta), z), of=[theta], why="The sum and product rules give the posterior.")
posterior = ex.define("r_z", joint[z](theta) / p(theta), of=[theta])
ex.step(
    bound,
    log(p(point)) - Sum(q[z] * log(q[z] / posterior[z](point)), z),
    why=r"First hold $\boldsymbol\theta_0$ fixed.",
)
ex.show(bound <= log(p(point)), why="The sum is a divergence, and so is not negative.")
ex.step(
    subs(bound, {q[z]: posterior[z](point)}),
    log(p(point)),
    why=r"The best $q$ is therefore $p(\mathbf{z} | \mathbf{X}, \boldsymbol\theta_0)$, which is the E step.",
)
ex.show(
    up_to_constant(bound, Sum(q[z] * log(joint[z](point)), z), point),
    why="With $q$ fixed, the bound is the expected complete-data log posterior, which the M step maximises.",
)
