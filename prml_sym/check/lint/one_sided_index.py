"""A free index that one side of an equation has and the other lacks."""

from __future__ import annotations

from collections.abc import Iterator

from prml_sym.check.lint.indices import free_indices
from prml_sym.check.lint.model import Flaw, Subject, letters
from prml_sym.latex.printing import to_latex


def one_sided_index(subject: Subject) -> Iterator[Flaw]:
    """Never sure: authors sum over a repeated index in silence, and broadcast.

    One on the left alone is no flaw, since that is how it is said that all members are alike.
    """
    for right, left in subject.pairs[:1] if subject.is_equation else ():
        for index in free_indices(right.term, right.term):
            if not (left.types(index) or index.key in subject.known or subject.is_quantified(index)):
                message = f"the right side has the index {to_latex(index)}, which nothing binds and the left side lacks"
                yield Flaw("one-sided-index", message, False, letters(index), right.first(index))
