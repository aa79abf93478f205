r"""From the marginals (13.33) and (13.43) of a hidden Markov model, derive their forms (13.64) and (13.65) in
the rescaled variables. We write $\alpha_n$ for $\alpha(z_n)$, and so on.
"""

from prml_sym.derivations.setups.graphs import hidden_markov_model
from prml_sym.script import Exercise, Product

ex = Exercise("Posterior marginals with scaling factors")
p, N, m, n, x, z = hidden_markov_model(ex)
k = ex.indices("k", N)

alpha = ex.define(r"\alpha_m", p(x[1:m], z[m]), tag="13.34")
beta = ex.define(r"\beta_m", p(x[m + 1 : N], given=z[m]), tag="13.35")
c = ex.define("c_m", p(x[m], given=x[1 : m - 1]), tag="13.56", why="The scaling factors are")
forward = ex.define(
    r"\widehat{\alpha}_m", alpha[m] / Product(c[k], (k, 1, m)), tag="13.58", why="They rescale the messages."
)
backward = ex.define(r"\widehat{\beta}_m", beta[m] / Product(c[k], (k, m + 1, N)), tag="13.60")
ex.step(p(x[1:N]), Product(c[k], k), tag="13.63", why="By the product rule,")

gamma = p(z[m], given=x[1:N])
ex.step(gamma, alpha[m] * beta[m] / p(x[1:N]), tag="13.33", why=r"The marginal $\gamma(z_m)$ is")
ex.step(gamma, forward[m] * backward[m], tag="13.64", why="Each scaling factor goes to just one message.")
xi, middle = p(z[n - 1], z[n], given=x[1:N]), p(x[n], given=z[n]) * p(z[n], given=z[n - 1])
ex.step(xi, alpha[n - 1] * middle * beta[n] / p(x[1:N]), tag="13.43", why=r"And $\xi(z_{n-1}, z_n)$ is")
ex.step(
    xi,
    forward[n - 1] * middle * backward[n] / c[n],
    tag="13.65",
    why="Here neither message takes $c_n$, so it stays in the denominator. The book misprints this.",
)
