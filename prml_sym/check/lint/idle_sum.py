"""A sum or a product over i whose terms are not in i, but in another index."""

from __future__ import annotations

from collections.abc import Iterator

from prml_sym.check.lint.indices import free_indices, is_plain, mentions
from prml_sym.check.lint.model import Flaw, Side, Subject, letters
from prml_sym.latex.printing import to_latex
from prml_sym.terms import nodes as t
from prml_sym.terms import queries as q
from prml_sym.terms.node import distinct_parts
from prml_sym.terms.substitution import free_symbols

_SHORTEST_TERM = 3
"""In nodes. A sum of a lone symbol is there to be counted."""


def idle_sum(subject: Subject) -> Iterator[Flaw]:
    for side, other in subject.pairs:
        for node in distinct_parts(side.term):
            if isinstance(node, t.Sum | t.Product) and not mentions(node.body, node.variable):
                yield from _flaws(subject, node, side, other)


def _flaws(subject: Subject, total: t.Sum | t.Product, side: Side, other: Side) -> Iterator[Flaw]:
    noun = "sum" if isinstance(total, t.Sum) else "product"
    for index in free_indices(total.body, side.term):
        message = f"the {noun} runs over {to_latex(total.variable)} but its terms are in {to_latex(index)}"
        unbound = index.key in side.term.free and not mentions(other.term, index)
        if unbound:
            message += ", which nothing binds"
        elif not _is_normaliser(total, side.term):
            continue  # Like terms are being counted, as when a double sum is multiplied out.
        sure = (
            unbound
            and subject.is_equation
            and _counts(total, side)
            and not _may_be_fixed(subject, total, index)
        )
        yield Flaw(
            "idle-sum",
            message,
            "sure" if sure else "possible",
            letters(total.variable, index),
            side.first(total.variable),
        )
    yield from _lost_subscript(subject, total, side, noun)
    yield from _own_normaliser(total, side)


def _lost_subscript(subject: Subject, total: t.Sum | t.Product, side: Side, noun: str) -> Iterator[Flaw]:
    """The terms have x where the text has a family x_n, and the link has no member of it."""
    if q.size_of(total.body) < _SHORTEST_TERM or not _counts(total, side) or subject.fact is None:
        return
    families = {key.name for key in subject.met if key.indices == 1 and not key.arguments}
    families -= {key.name for key in subject.fact.free if key.indices}
    if lost := [
        symbol for symbol in free_symbols(total.body) if is_plain(symbol) and symbol.name in families
    ]:
        index, name = to_latex(total.variable), to_latex(lost[0])
        message = (
            f"the {noun} runs over {index} but its terms do not have it: {name} may stand for {name}_{index}"
        )
        yield Flaw("idle-sum", message, "likely", letters(*lost), side.last(lost[0]))


def _own_normaliser(total: t.Sum | t.Product, side: Side) -> Iterator[Flaw]:
    """As in f(a) over the sum over b of f(a), which is one over the number of terms."""
    if t.Div(total.body, total) in distinct_parts(side.term) and total.body.free:
        message = f"the sum runs over {to_latex(total.variable)} but each of its terms is the numerator"
        yield Flaw("idle-sum", message, "likely", letters(total.variable), side.first(total.variable))


def _is_normaliser(total: t.Term, side: t.Term) -> bool:
    return any(isinstance(node, t.Div) and node.denominator == total for node in distinct_parts(side))


def _counts(total: t.Sum | t.Product, side: Side) -> bool:
    """Up to a typed limit. A sum over all values of x may have terms whose argument x is left out."""
    return isinstance(total.domain, t.Range) and all(map(side.types, free_symbols(total.domain)))


def _may_be_fixed(subject: Subject, total: t.Sum | t.Product, index: t.Symbol) -> bool:
    """Or it may not matter: the moments of a sample's members are alike."""
    has_moments = any(isinstance(node, t.Expectation | t.Covariance) for node in distinct_parts(total.body))
    return has_moments or index.key in subject.known or subject.is_quantified(index)
