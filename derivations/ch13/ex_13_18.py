r"""Derive the forward-backward recursions, with their initial conditions, for the input-output hidden Markov
model of Figure 13.18. We write $\alpha_n$ for $\alpha(z_n)$, and $\beta_n$ for $\beta(z_n)$.
"""

from prml_sym.script import Exercise, Joint, Product, Term

ex = Exercise("Forward and backward with inputs")
p, N = Joint(ex), ex.sizes("N")
m, n = ex.indices("m", N), ex.indices("n", N, start=2)
x, z, u = p.sequences("x z u")


def step(k: Term) -> Term:
    return p(z[k], given=[z[k - 1], u[k]]) * p(x[k], given=[z[k], u[k]])


start = p(z[1], given=u[1]) * p(x[1], given=[z[1], u[1]])
p.directed(start * Product(step(n), n), why="Given the inputs, the graph stands for")
h = ex.define("h", start, why="As in exercise 13.17, its factor graph is a chain with the factors")
f = ex.define("f_n", step(n))
alpha = ex.define(r"\alpha_m", p(x[1:m], z[m], given=u[1:N]), why="The messages are now conditional.")
beta = ex.define(r"\beta_m", p(x[m + 1 : N], given=[z[m], u[1:N]]))

ex.step(alpha[1], h, why="The forward pass starts from the first factor.")
ex.step(alpha[n], p.sum(f[n] * alpha[n - 1], z[n - 1]), why="Each step takes in one more.")
ex.step(beta[N], 1, why="The backward pass starts with nothing left to observe.")
ex.step(beta[n - 1], p.sum(f[n] * beta[n], z[n]), why="It takes in the same factors from the other end.")
ex.step(p(x[1:N], z[m], given=u[1:N]), alpha[m] * beta[m], why="Their product gives the marginals as before.")
