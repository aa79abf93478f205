r"""Show that a directed tree can be written as an undirected one, and an undirected tree as a directed one by
normalising its potentials. Count the directed trees that one undirected tree gives.

Choose a root, and number the nodes outwards from it. Take any node $b$, with the parent $a$. Write $u$ for
the nodes beyond $b$, and $r$ and $s$ for the other nodes that come before and after $b$.
"""

from prml_sym.script import Eq, Exercise, Joint, Product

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

n, inwards, root = ex.scalars(r"n e \rho")
ex.assume(
    Eq(n - 1 + inwards, n - root),
    why="To count them, take the $n$ nodes on one side of a link, which have $n - 1$ links among them. Let "
    r"$e = 1$ if the link points to this side, and $\rho = 1$ if the root is there; otherwise they are 0. "
    "Every node but the root has one parent, so counting the arrowheads gives",
)
ex.step(
    inwards,
    1 - root,
    why="So every link points away from the root, and each of the $N$ roots gives exactly one directed tree.",
)
