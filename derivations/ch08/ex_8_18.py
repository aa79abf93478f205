r"""Show that a directed tree can be written as an undirected one, and an undirected tree as a directed one by
normalising its potentials. Count the directed trees that one undirected tree gives.

Choose a root, and number the nodes outwards from it. Take any node $b$, with the parent $a$. Write $u$ for
the nodes beyond $b$, and $r$ and $s$ for the other nodes that come before and after $b$.
"""

from prml_sym.script import Eq, Exercise, Joint, Product, Sum, delta, oo

ex = Exercise("Directed and undirected trees")
p, N = Joint(ex), ex.sizes("N")
k = ex.indices("k", N)
a, b, r, s, u = p.variables("a b r s u")
x = p.sequences("x")
places = ex.scalars("t v w")
F = ex.scalars("F", of=places, positive=True)
psi, G = ex.scalars(r"\psi G", of=places[:2], positive=True)

with ex.suppose():
    product = p(a, r, s) * p(b, given=a) * p(u, given=b)
    p.directed(
        product, why="In a directed tree, group the factors on either side of the link from $a$ to $b$."
    )
    ex.step(
        p.sum(product, a, r, s, b, u),
        1,
        why="The factor $p(b | a)$ has just the two ends of that link, so it serves as the link's potential. "
        "The root's factor joins any link of the root. The normaliser is",
    )
    ex.show(p.independent([r, s], [b, u], given=a), why="The link separates as an undirected one does.")
    ex.show(p.independent([r, s, a], u, given=b))

ex.step(
    p(x[1:N]),
    Product(p(x[k], given=x[1 : k - 1]), k),
    why="Conversely, the product rule gives every distribution one conditional for each node.",
)
with ex.suppose():
    p.undirected(
        F(a, r, s) * psi(a, b) * G(b, u), a, r, s, b, u, why="Group an undirected tree's potentials likewise."
    )
    message = ex.define(r"\mu", p.sum(G(b, u), u), why="The nodes beyond $b$ send it the message")
    normalised = psi(a, b) * message / p.sum(psi(a, b) * message, b)
    ex.step(p(b, given=[a, r]), normalised, why="In the conditional of $b$, the factor $F$ cancels.")
    ex.step(normalised, p(b, given=a), why="That leaves only the parent, so the graph is a directed tree.")

(i, l), j = ex.indices("i l", N, start=2), ex.indices("j", N)
points, gap = ex.scalars("e_{ij}", within={0, 1}), ex.scalars("d_i", within=[0, oo])
ex.assume(
    Eq(Sum(j * points[i, j], j), i - gap[i]),
    why="To count them, let node 1 be any root, and link $i$ join node $i$ to an earlier node. Direct the "
    "links in any way, with $e_{ij} = 1$ if link $i$ points to node $j$. That node is one of its ends, so "
    r"for some $d_i \ge 0$,",
)
ex.assume(
    Eq(Sum(points[i, j], i), 1 - delta(j, 1)),
    why="In a directed tree the root has no parent, and every other node has one.",
)
heads = ex.step(Sum(j * points[i, j], i, j), Sum(i, i), why="Add up the nodes that the links point to.")
gaps = ex.step(Sum(gap[l], l), 0, using=[heads])
term = ex.show(gap[i] <= gaps.left, why="No term of this sum is negative, so")
ex.step(
    gap[i],
    0,
    why="Thus every link points away from the root, and each of the $N$ roots gives exactly one directed "
    "tree.",
    using=[gaps, term],
)
