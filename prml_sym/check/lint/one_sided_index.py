"""A free index that one side of an equation has and the other lacks."""

from __future__ import annotations

from collections.abc import Iterator

from prml_sym.check.lint.indices import free_indices
from prml_sym.check.lint.model import Flaw, Subject, letters
from prml_sym.latex.printing import to_latex
from prml_sym.terms import nodes as t
from prml_sym.terms.node import distinct_parts


def one_sided_index(subject: Subject) -> Iterator[Flaw]:
    """Never sure: authors sum over a repeated index in silence, and broadcast.

    One on the left alone is no flaw, since that is how it is said that all members are alike.
    """
    for right, left in subject.pairs[:1] if subject.is_equation else ():
        for index in free_indices(right.term, right.term):
            is_fixed = index.key in subject.known or subject.is_quantified(index)
            if not (left.types(index) or is_fixed or _may_be_bound(index, right.term)):
                message = f"nothing binds the index {to_latex(index)}, and only the right side has it"
                yield Flaw("one-sided-index", message, "possible", letters(index), right.first(index))


def _may_be_bound(index: t.Symbol, side: t.Term) -> bool:
    """By the summation convention, or by the words of a case."""
    return any(
        (isinstance(node, t.Mul) and index.key in node.left.free & node.right.free)
        or (isinstance(node, t.Cases) and index.key in node.free)
        for node in distinct_parts(side)
    )
