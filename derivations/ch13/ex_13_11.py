r"""Start from the marginal (8.72) of a factor's variables, with the messages of a hidden Markov model, and
derive the posterior (13.43) of two successive states. We write $\alpha_n$ for $\alpha(z_n)$, and so on.
"""

from prml_sym.derivations.setups.graphs import chain_factors, hidden_markov_model
from prml_sym.script import Exercise

ex = Exercise("Two successive states, from the factor graph")
p, N, m, n, x, z = hidden_markov_model(ex)
h, f = chain_factors(ex, p, n, x, z)

alpha = ex.define(
    r"\alpha_m",
    p(x[1:m], z[m]),
    tag="13.34",
    why="A state has two neighbours, and passes each message on unchanged. By (13.50) and (13.52), $z_m$ "
    "thus sends these to the factors on its right and on its left.",
)
beta = ex.define(r"\beta_m", p(x[m + 1 : N], given=z[m]), tag="13.35")
ex.step(
    p(x[1:N], z[n - 1], z[n]),
    alpha[n - 1] * f[n] * beta[n],
    why="Apply (8.72) to $f_n$. The observations are clamped, so it gives a joint probability with them.",
)
ex.step(p.sum(alpha[n - 1] * f[n] * beta[n], z[n - 1], z[n]), p(x[1:N]), why="Its normaliser is")
ex.step(
    p(z[n - 1], z[n], given=x[1:N]),
    alpha[n - 1] * p(x[n], given=z[n]) * p(z[n], given=z[n - 1]) * beta[n] / p(x[1:N]),
    tag="13.43",
    why=r"Divide by it, and write out $f_n$, to get $\xi(z_{n-1}, z_n)$.",
)
