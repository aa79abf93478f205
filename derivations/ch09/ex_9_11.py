r"""Give every component of a Gaussian mixture the covariance $\epsilon \mathbf{I}$. Show that, as
$\epsilon \to 0$, the responsibilities become the assignments of $K$-means, and that to maximise the expected
complete-data log likelihood (9.40) is to minimise the distortion (9.1). Each point has one nearest mean.
"""

from prml_sym.script import Eq, Exercise, Normal, Sum, cases, delta, exp, eye, log, norm, pi, tends_to

ex = Exercise("$K$-means as a limit of EM")
N, D, K = ex.sizes("N D K")
n = ex.indices("n", N)
k, j = ex.indices("k j", K)
x, mu = ex.vectors(r"x_n \mu_k", D)
mixing, eps = ex.scalars(r"\pi_k \epsilon", positive=True)

d = ex.define("d_{nk}", norm(x[n] - mu[k]) ** 2, why="Name the squared distances.")
joint = mixing[k] * Normal(x[n], mu[k], eps * eye(D))
weight = mixing[k] * exp(-d[n, k] / (2 * eps))
gamma = ex.step(
    joint / Sum(joint, k),
    weight / Sum(mixing[j] * exp(-d[n, j] / (2 * eps)), j),
    tag="9.42",
    why="In the responsibilities (9.13), the Gaussians' constants cancel.",
).right
scaled = ex.step(
    eps * log(joint),
    -d[n, k] / 2 + eps * log(mixing[k]) - D / 2 * eps * log(2 * pi * eps),
    why=r"Multiply (9.40) by $\epsilon$, which does not move its maximum. One logarithm becomes",
).right

c, least = ex.scalars("c_n", within=ex.ranges[k]), ex.scalars("e_n")
gap = ex.scalars("g_{nk}", positive=True)
r = ex.define("r_{nk}", delta(k, c[n]), tag="9.2", why="If mean $c_n$ is the nearest, $K$-means assigns")
with ex.suppose():
    ex.define(
        "d_{nk}",
        least[n] + cases((0, Eq(k, c[n])), (gap[n, k], None)),
        why="Every other distance exceeds the least, $e_n$, by some $g_{nk} > 0$.",
    )
    w = ex.define("w_{nk}", mixing[k] * (r[n, k] + (1 - r[n, k]) * exp(-gap[n, k] / (2 * eps))))
    share = ex.step(
        gamma, w[n, k] / Sum(w[n, j], j), why="Cancel the nearest mean's exponential in (9.42)."
    ).right
    ex.show(tends_to(share, r[n, k], {eps: 0}), why="The exponentials that are left vanish in the limit.")
    ex.show(
        tends_to(Sum(share * scaled, n, k), -Sum(r[n, k] * d[n, k], n, k) / 2, {eps: 0}),
        tag="9.43",
        why=r"So do $\epsilon$ and $\epsilon \ln \epsilon$, and the scaled objective tends to $-J/2$.",
    )
