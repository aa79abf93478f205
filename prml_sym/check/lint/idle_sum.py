"""A sum or a product over i whose terms are not in i, but in another index."""

from __future__ import annotations

from collections.abc import Iterator

from prml_sym.check.lint.indices import free_indices, mentions
from prml_sym.check.lint.model import Flaw, Side, Subject, letters
from prml_sym.latex.printing import to_latex
from prml_sym.terms import nodes as t
from prml_sym.terms.node import distinct_parts
from prml_sym.terms.substitution import free_symbols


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
        yield Flaw("idle-sum", message, sure, letters(total.variable, index), side.first(total.variable))


def _is_normaliser(total: t.Term, side: t.Term) -> bool:
    return any(isinstance(node, t.Div) and node.denominator == total for node in distinct_parts(side))


def _counts(total: t.Sum | t.Product, side: Side) -> bool:
    """Up to a typed limit. A sum over all values of x may have terms whose argument x is left out."""
    return isinstance(total.domain, t.Range) and all(map(side.types, free_symbols(total.domain)))


def _may_be_fixed(subject: Subject, total: t.Sum | t.Product, index: t.Symbol) -> bool:
    """Or it may not matter: the moments of a sample's members are alike."""
    has_moments = any(isinstance(node, t.Expectation | t.Covariance) for node in distinct_parts(total.body))
    return has_moments or index.key in subject.known or subject.is_quantified(index)
