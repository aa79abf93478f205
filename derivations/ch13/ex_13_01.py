r"""Use d-separation to show that in a first-order Markov chain $x_n$ depends on the past only through
$x_{n-1}$, as (13.3) says, and in a second-order chain only through $x_{n-1}$ and $x_{n-2}$.
"""

from prml_sym.script import Exercise, Joint, Product

ex = Exercise("Markov chains, by d-separation")
p, N = Joint(ex), ex.sizes("N")
m, n = ex.indices("m", N), ex.indices("n", N, start=3)
x = p.sequences("x")

with ex.suppose():
    p.directed(p(x[1]) * Product(p(x[m], given=x[m - 1]), (m, 2, N)), why="Figure 13.3 is the graph of")
    ex.show(
        p.independent(x[n], x[1 : n - 2], given=x[n - 1]),
        why="A path from an earlier node to $x_n$ meets $x_{n-1}$ head to tail, so that node blocks it.",
    )
    ex.step(p(x[n], given=x[1 : n - 1]), p(x[n], given=x[n - 1]), tag="13.3")
with ex.suppose():
    later = Product(p(x[m], given=[x[m - 1], x[m - 2]]), (m, 3, N))
    p.directed(p(x[1]) * p(x[2], given=x[1]) * later, why="Figure 13.4 is the graph of")
    ex.show(
        p.independent(x[n], x[1 : n - 3], given=[x[n - 1], x[n - 2]]),
        why="No link jumps over two nodes. So a path from an earlier node leaves $x_{n-1}$ or $x_{n-2}$ by "
        "the tail of an arrow, and is blocked there.",
    )
    ex.step(p(x[n], given=x[1 : n - 1]), p(x[n], given=[x[n - 1], x[n - 2]]), tag="13.122")
