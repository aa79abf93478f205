"""Chains, trees and hidden Markov models."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from prml_sym.script import Eq, Exercise, Joint, Matrix, Product, cases


def chain(ex: Exercise, p: Joint, N: Any, k: Any) -> tuple[Any, Any, Callable[[Any, Any], Any]]:
    """States (8.49). Returns x, psi, and a function for the product of the links from one to another."""
    x = p.sequences("x")
    psi = ex.scalars(r"\psi_k", of=ex.scalars("u v"), positive=True)

    def links(first: Any, last: Any) -> Any:
        return Product(psi[k](x[k], x[k + 1]), (k, first, last))

    p.undirected(links(1, N - 1), x[1:N], tag="8.49", why="The chain's cliques are its links.")
    return x, psi, links


def factor_in_a_tree(ex: Exercise) -> tuple[Any, ...]:
    """A factor f_s with M neighbours, and their subtrees. Returns p, M, m, x, X, f_s, G and Z."""
    p, M = Joint(ex), ex.sizes("M")
    m = ex.indices("m", M)
    x, X = p.sequences("x X")
    u, v = ex.scalars("u v")
    f, G = ex.scalars("f_s", of=[u], positive=True), ex.scalars("G_m", of=[u, v], positive=True)
    product = f(x[1:M]) * Product(G[m](x[m], X[m]), m)
    p.undirected(
        product,
        x[1:M],
        X[1:M],
        why="Without $f_s$, the tree falls into one subtree for each of its neighbours $x_m$. Write $X_m$ "
        "for the other variables of that subtree, and $G_m$ for the product of its factors.",
    )
    return p, M, m, x, X, f, G, ex.define("Z", p.sum(product, x[1:M], X[1:M]), why="The normaliser is")


def hidden_markov_model(ex: Exercise, *, ahead: int = 0) -> tuple[Any, ...]:
    """States (13.6), for `ahead` steps beyond N. Returns p, N, m, n, x and z, where n starts at 2."""
    p, N = Joint(ex), ex.sizes("N")
    m, n = ex.indices("m", N), ex.indices("n", N, start=2)
    x, z = p.sequences("x z")
    last = N + ahead if ahead else N
    moves = Product(p(z[m], given=z[m - 1]), (m, 2, last))
    emissions = Product(p(x[m], given=z[m]), (m, 1, last))
    p.directed(p(z[1]) * moves * emissions, tag="13.6", why="The model is")
    return p, N, m, n, x, z


def chain_factors(ex: Exercise, p: Joint, n: Any, x: Any, z: Any) -> tuple[Any, Any]:
    """Defines h and f_n, the factors of a hidden Markov model's simplified factor graph."""
    h = ex.define(
        "h",
        p(z[1]) * p(x[1], given=z[1]),
        tag="13.45",
        why="With the observations absorbed into the factors, the factor graph is a chain.",
    )
    return h, ex.define("f_n", p(z[n], given=z[n - 1]) * p(x[n], given=z[n]), tag="13.46")


def three_binary_variables(ex: Exercise) -> tuple[Any, ...]:
    """Defines the joint distribution of Table 8.2. Returns the indices a, b, c and that table."""
    a, b, c = ex.indices("a b c", 1, start=0)
    chances = (0.192, 0.144, 0.048, 0.216, 0.192, 0.064, 0.048, 0.096)
    rows = [(chance, Eq(4 * a + 2 * b + c, row)) for row, chance in enumerate(chances[:-1])]
    why = "Read $abc$ as a binary number. Table 8.2 then gives $p(a, b, c)$ as"
    return a, b, c, ex.define("p_{abc}", cases(*rows, (chances[-1], None)), why=why)


def square(entry: Callable[[int, int], Any]) -> Any:
    """The table of a function of two binary variables."""
    return Matrix([[entry(row, column) for column in (0, 1)] for row in (0, 1)])
