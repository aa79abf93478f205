"""A sum or a product over i whose terms are not in i, but in another index."""

from __future__ import annotations

from collections.abc import Iterator

from prml_sym.check.lint.indices import free_indices, is_plain, mentions, sizes
from prml_sym.check.lint.model import Certainty, Flaw, Side, Subject, letters
from prml_sym.latex.printing import to_latex
from prml_sym.terms import nodes as t
from prml_sym.terms import queries as q
from prml_sym.terms.node import distinct_parts
from prml_sym.terms.substitution import free_symbols

_SHORTEST_TERM, _LONGEST_COUNTED = 3, 7
"""In nodes. A sum of a lone symbol is there to be counted, and a sum of a short term may be."""


def idle_sum(subject: Subject) -> Iterator[Flaw]:
    for side, other in subject.pairs:
        for node in distinct_parts(side.term):
            if isinstance(node, t.Sum | t.Product) and not mentions(node.body, node.variable):
                yield from _flaws(subject, node, side, other)


def _flaws(subject: Subject, total: t.Sum | t.Product, side: Side, other: Side) -> Iterator[Flaw]:
    noun = "sum" if isinstance(total, t.Sum) else "product"
    for index in free_indices(total.body, total.body):
        message = f"the {noun} runs over {to_latex(total.variable)} but its terms are in {to_latex(index)}"
        is_free = index.key in side.term.free and index.key not in sizes(side.term)
        unbound = is_free and not mentions(other.term, index)
        if unbound:
            message += ", which nothing binds"
        elif not (_is_normaliser(total, side.term) or _ends_at(total, index)):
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
            "sure" if sure else "possible" if _is_short(total) else "likely",
            letters(total.variable, index),
            side.first(total.variable),
        )
    yield from _lost_subscript(subject, total, side, noun)
    yield from _own_normaliser(subject, total, side)


def _lost_subscript(subject: Subject, total: t.Sum | t.Product, side: Side, noun: str) -> Iterator[Flaw]:
    """The terms have x where the text has a family x_n, and the link has no member of it."""
    if q.size_of(total.body) < _SHORTEST_TERM or not _counts(total, side) or subject.fact is None:
        return
    families = {key.name for key in subject.in_scope if key.indices == 1 and not key.arguments}
    members = (part for part in distinct_parts(subject.fact) if isinstance(part, t.Symbol))
    own = {part.name for part in members if part.indices == (total.variable,) and not _is_short(total)}
    families = families - {key.name for key in subject.fact.free if key.indices} | own
    if lost := [
        symbol for symbol in free_symbols(total.body) if is_plain(symbol) and symbol.name in families
    ]:
        index, name = to_latex(total.variable), to_latex(lost[0])
        message = (
            f"the {noun} runs over {index} but its terms do not have it: {name} may stand for {name}_{index}"
        )
        is_sure = _is_final(subject, side) and not (_is_short(total) or _has_moments(total))
        yield Flaw("idle-sum", message, "sure" if is_sure else "likely", letters(*lost), side.last(lost[0]))


def _own_normaliser(subject: Subject, total: t.Sum | t.Product, side: Side) -> Iterator[Flaw]:
    """As in f(a) over the sum over b of f(a), which is one over the number of terms."""
    if t.Div(total.body, total) in distinct_parts(side.term) and total.body.free:
        message = f"the sum runs over {to_latex(total.variable)} but each of its terms is the numerator"
        certainty: Certainty = "sure" if _is_final(subject, side) else "likely"
        yield Flaw("idle-sum", message, certainty, letters(total.variable), side.first(total.variable))


def _is_final(subject: Subject, side: Side) -> bool:
    """The side is a symbol's formula, which no further link works on. Nobody counts like terms there."""
    return subject.defines and subject.ends_its_chain and side.name == "right"


def _has_moments(total: t.Sum | t.Product) -> bool:
    return q.contains(total.body, t.Expectation, t.Covariance)


def _is_short(total: t.Sum | t.Product) -> bool:
    return q.size_of(total.body) <= _LONGEST_COUNTED


def _ends_at(total: t.Sum | t.Product, index: t.Symbol) -> bool:
    """As in a sum over j up to i of terms in i. A sum up to n_i counts the members of a group."""
    return index.key in total.domain.free and all(map(is_plain, free_symbols(total.domain)))


def _is_normaliser(total: t.Term, side: t.Term) -> bool:
    return any(isinstance(node, t.Div) and node.denominator == total for node in distinct_parts(side))


def _counts(total: t.Sum | t.Product, side: Side) -> bool:
    """Up to a typed limit. A sum over all values of x may have terms whose argument x is left out."""
    return isinstance(total.domain, t.Range) and all(map(side.types, free_symbols(total.domain)))


def _may_be_fixed(subject: Subject, total: t.Sum | t.Product, index: t.Symbol) -> bool:
    """Or it may not matter: the moments of a sample's members are alike."""
    return (
        _has_moments(total)
        or (index.key in subject.known and _is_short(total))
        or subject.is_quantified(index)
    )
