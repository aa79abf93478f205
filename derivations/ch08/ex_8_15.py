r"""For a chain of $N$ variables with a potential $\psi_k$ between each $x_k$ and $x_{k+1}$, show that the
joint distribution of two neighbours is their potential times the two messages that reach them, over $Z$.
"""

from prml_sym.script import Exercise, Joint, Product, Term

ex = Exercise("The marginal of two neighbours in a chain")
p = Joint(ex)
N = ex.sizes("N")
k, m = ex.indices("k m", N)
n = ex.indices("n", N, start=2)
x = p.sequences("x")
psi = ex.scalars(r"\psi_k", of=ex.scalars("u v"), positive=True)


def links(first: Term | int, last: Term | int) -> Term:
    return Product(psi[k](x[k], x[k + 1]), (k, first, last))


p.undirected(links(1, N - 1), x[1:N], tag="8.49", why="The chain's cliques are its links.")
Z = ex.define("Z", p.sum(links(1, N - 1), x[1:N]))
alpha = ex.define(
    r"\alpha_m", p.sum(links(1, m - 1), x[1 : m - 1]), why="The forward message, a function of $x_m$."
)
beta = ex.define(r"\beta_m", p.sum(links(m, N - 1), x[m + 1 : N]), why="The backward message.")

link = psi[n - 1](x[n - 1], x[n])
ex.step(alpha[n], p.sum(link * alpha[n - 1], x[n - 1]), tag="8.55", why="Do the last sum last.")
ex.step(beta[n - 1], p.sum(link * beta[n], x[n]), why="And likewise from the other end.")
ex.step(
    p(x[n - 1], x[n]),
    p.read(r"\frac{1}{Z} \alpha_{n-1} \psi_{n-1}(x_{n-1}, x_n) \beta_n"),
    tag="8.58",
    why="Sum out the other variables. Those on the left meet only the earlier links, and the rest the later.",
)
