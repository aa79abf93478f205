r"""Write the Bayesian mixture of Gaussians as a conjugate model (10.113, 10.114) of the exponential family.
From the general results (10.115) and (10.119), derive the factors (10.48), (10.57) and (10.59).
"""

from prml_sym.derivations.setups.variational import (
    Parameters,
    gauss_wishart,
    mixture_variables,
    outer,
    prior_parameters,
    statistics,
    updated_parameters,
)
from prml_sym.script import (
    E,
    Eq,
    Exercise,
    Normal,
    Product,
    Sum,
    Term,
    det,
    exp,
    inv,
    log,
    pi,
    trace,
    up_to_constant,
)

ex = Exercise("The variational mixture as a conjugate model")
N, D, K, n, k, x, mixing, mu, Lambda = mixture_variables(ex)
j = ex.indices("j", K)
prior = alpha0, beta0, m0, W0, nu0 = prior_parameters(ex, D)
z, r = ex.scalars("z_{nk}"), ex.scalars("r_{nk}", positive=True)
u1, u3, u4 = ex.scalars("u_1 u_2 u_3")
u2, u5 = ex.vectors("u_4", D), ex.matrices("U_5", D)

ex.assume(mixing[k] > 0, why="The mixing coefficients are positive.")
pair = ex.define(
    "e_k",
    u1 * log(mixing[k])
    + (u3 * log(det(Lambda[k])) - u4 * mu[k].T @ Lambda[k] @ mu[k]) / 2
    + u2.T @ Lambda[k] @ mu[k]
    - trace(u5 @ Lambda[k]) / 2,
    of=[u1, u3, u4, u2, u5],
    why=r"Each component gives $\boldsymbol\eta$ five blocks. Their inner product with five statistics is",
)[k]


def of_point(weight: Term) -> Term:
    return pair(weight, weight, weight, weight * x[n], weight * outer(x[n]))


def of_factor(alpha: Term, beta: Term, m: Term, spread: Term, nu: Term) -> Term:
    return pair(alpha - 1, nu - D, beta, beta * m, spread + beta * outer(m))


def log_density(alpha: Term, of: Term) -> Term:
    gaussian, wishart = gauss_wishart(mu[k], Lambda[k], of)
    return log(mixing[k] ** (alpha - 1) * gaussian * wishart)


ex.assume(Eq(Sum(z[n, k], k), 1), why="Each point has one component.")
ex.step(
    Sum(z[n, k] * log(mixing[k] * Normal(x[n], mu[k], inv(Lambda[k]))), k),
    Sum(of_point(z[n, k]), k) - D / 2 * log(2 * pi),
    why=r"Its log probability then has the form (10.113), with $g = 1$ and a constant $h$.",
)
start = of_factor(alpha0, beta0, m0, inv(W0), nu0)
parameters = mixing, mu[k], Lambda[k]
ex.show(
    up_to_constant(log_density(alpha0, prior), start, *parameters),
    why="The prior (10.39, 10.40) is a product over the components, and has the conjugate form (10.114).",
)

with ex.suppose():
    ex.random(
        mixing, mu, Lambda, why=r"By (10.115), $\ln q(\mathbf{z}_n)$ takes the mean of $\boldsymbol\eta$."
    )
    form = (x[n] - mu[k]).T @ Lambda[k] @ (x[n] - mu[k])
    a = ex.define("a_{nk}", E(log(mixing[k])) + (E(log(det(Lambda[k]))) - E(form)) / 2)
    ex.step(E(Sum(of_point(z[n, k]), k)), Sum(z[n, k] * a[n, k], k), why="So it is a constant plus")
    ex.step(
        exp(Sum(z[n, k] * a[n, k], k) - Sum(z[n, k], k) * log(Sum(exp(a[n, j]), j))),
        Product((exp(a[n, k]) / Sum(exp(a[n, j]), j)) ** z[n, k], k),
        tag="10.48",
        why=r"Exponentiate, and divide by the sum over the $K$ states of $\mathbf{z}_n$.",
    )

count, mean, S = statistics(ex, r, x, n, k)
alpha = ex.define(r"\alpha_k", alpha0 + count, tag="10.58", why="For the other factor, name")[k]
beta, m, W, nu, _ = updated_parameters(ex, prior, count, mean, S, k)
updated = ex.step(
    start + Sum(of_point(r[n, k]), n),
    of_factor(alpha, beta, m, inv(W), nu),
    why=r"By (10.119), the mean statistics of the points, with $r_{nk}$ for $z_{nk}$, add to the prior's.",
)
ex.show(
    up_to_constant(updated.right, log_density(alpha, Parameters(alpha, beta, m, W, nu)), *parameters),
    why="This has the prior's form again, and so gives the factors (10.57) and (10.59).",
)
