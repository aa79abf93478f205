"""A product sign that was left standing when the logarithm was taken inside it."""

from __future__ import annotations

from collections.abc import Iterator

from prml_sym.check.lint.model import Flaw, Subject
from prml_sym.terms import nodes as t
from prml_sym.terms import queries as q
from prml_sym.terms.node import Key, distinct_parts


def product_of_logarithms(subject: Subject) -> Iterator[Flaw]:
    """Sure only where it is offered as the value of a logarithm."""
    for side, other in subject.pairs:
        for node in distinct_parts(side.term):
            if not isinstance(node, t.Product) or not _is_logarithmic(node.body, node.variable.key):
                continue
            is_value = subject.is_equation and node in _factors(side.term)
            is_sure = is_value and any(map(_is_logarithm, _factors(other.term)))
            token = next((token for token in side.tokens if token.text == r"\prod"), None)
            message = "logarithms are multiplied here, but the logarithm of a product is a sum"
            yield Flaw("product-of-logarithms", message, "sure" if is_sure else "likely", token=token)


def _factors(term: t.Term) -> list[t.Term]:
    return _factors(term.operand) if isinstance(term, t.Neg) else q.factors(term)


def _is_logarithm(term: t.Term) -> bool:
    return isinstance(term, t.Call) and term.function == "log"


def _is_logarithmic(term: t.Term, index: Key) -> bool:
    """Each of its terms has the logarithm of a member for a factor, and not that of the index itself."""
    if isinstance(term, t.Add):
        return all(_is_logarithmic(each, index) for each in term.terms)
    logarithms = filter(_is_logarithm, _factors(term))
    return any(index in each.free and len(each.free) > 1 for each in logarithms)
