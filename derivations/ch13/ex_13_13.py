r"""Use the definition (8.64) of a factor's message to show that the message (13.50) from $f_n$ to $z_n$ in a
hidden Markov model is $\alpha(z_n)$ as (13.34) defines it.
"""

from prml_sym.derivations.setups.graphs import chain_factors, hidden_markov_model
from prml_sym.script import Exercise, Product

ex = Exercise("The forward message is a joint probability")
p, N, m, n, x, z = hidden_markov_model(ex)
h, f = chain_factors(ex, p, n, x, z)

subtree = h * Product(f[n], (n, 2, m))
message = ex.define(
    r"\mu_m",
    p.sum(subtree, z[1 : m - 1]),
    tag="8.64",
    why="The message to $z_m$ is the product of the factors to its left, summed over their other states.",
)
ex.step(subtree, p(x[1:m], z[1:m]), why="That product is (13.6) for the first $m$ steps.")
ex.step(message[m], p(x[1:m], z[m]), tag="13.34", why=r"By the sum rule, the message is $\alpha(z_m)$.")
