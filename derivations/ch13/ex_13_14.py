r"""Use the definition (8.64) of a factor's message to show that the message (13.52) from $f_{n+1}$ to $z_n$
in a hidden Markov model is $\beta(z_n)$ as (13.35) defines it.
"""

from prml_sym.derivations.setups.graphs import chain_factors, hidden_markov_model
from prml_sym.script import Exercise, Product

ex = Exercise("The backward message is a conditional probability")
p, N, m, n, x, z = hidden_markov_model(ex)
h, f = chain_factors(ex, p, n, x, z)

subtree = Product(f[n], (n, m + 1, N))
message = ex.define(
    r"\mu_m",
    p.sum(subtree, z[m + 1 : N]),
    tag="8.64",
    why="The message to $z_m$ is the product of the factors to its right, summed over their other states.",
)
ex.step(
    subtree,
    p(x[m + 1 : N], z[m + 1 : N], given=z[m]),
    why="That product is the model's distribution of all that follows $z_m$.",
)
ex.step(
    message[m], p(x[m + 1 : N], given=z[m]), tag="13.35", why=r"By the sum rule, the message is $\beta(z_m)$."
)
