r"""From the joint distribution (13.2) of a Markov chain, derive (13.3) by the sum and product rules. Do the
same for the second-order chain (13.4).
"""

from collections.abc import Callable, Sequence

from prml_sym.script import Exercise, Joint, Product, Term

ex = Exercise("Markov chains, by the sum and product rules")
p, N = Joint(ex), ex.sizes("N")
m, n, l = ex.indices("m", N), ex.indices("n", N, start=2), ex.indices("l", N, start=3)
x = p.sequences("x")


def derive(
    start: Term, factor: Callable[[Term], Term], now: Term, first: Term | int, tags: Sequence[str], why: str
) -> None:
    def product(last: Term | int) -> Term:
        return start * Product(factor(m), (m, first, last))

    with ex.suppose():
        p.directed(product(N), tag=tags[0], why=why)
        ex.step(
            p(x[1:now]),
            product(now),
            why="Sum out the later variables, from $x_N$ backwards. Each stands in just one of the factors "
            "that are left, and that factor sums to 1.",
        )
        conditional = p(x[now], given=x[1 : now - 1])
        ex.step(conditional, product(now) / product(now - 1), why="By the product rule,")
        ex.step(conditional, factor(now), tag=tags[1], why="All factors cancel but the last.")


derive(p(x[1]), lambda k: p(x[k], given=x[k - 1]), n, 2, ("13.2", "13.3"), "The first-order chain is")
derive(
    p(x[1]) * p(x[2], given=x[1]),
    lambda k: p(x[k], given=[x[k - 1], x[k - 2]]),
    l,
    3,
    ("13.4", "13.123"),
    "The second-order chain is",
)
