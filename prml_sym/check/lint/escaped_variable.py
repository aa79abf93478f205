"""The variable of a sum or an integral that also stands outside it, on one side alone."""

from __future__ import annotations

from collections.abc import Iterator

from prml_sym.check.lint.indices import free_indices, mentions
from prml_sym.check.lint.model import Flaw, Subject, letters
from prml_sym.latex.printing import to_latex
from prml_sym.terms import nodes as t
from prml_sym.terms.node import distinct_parts

_NOUNS = {t.Sum: "sum", t.Product: "product", t.Integral: "integral"}


def escaped_variable(subject: Subject) -> Iterator[Flaw]:
    """Never sure: an author may use one letter both ways."""
    for side, other in subject.pairs if subject.is_equation else ():
        indices = free_indices(side.term, side.term)
        for node in (*distinct_parts(side.term), *distinct_parts(other.term)):
            if not isinstance(node, t.Sum | t.Product | t.Integral):
                continue
            variable = node.variable
            is_outside = (
                variable.key in side.term.free if isinstance(node, t.Integral) else variable in indices
            )
            if is_outside and not mentions(other.term, variable) and not subject.is_quantified(variable):
                message = f"{to_latex(variable)} is the variable of the {_NOUNS[type(node)]}, but also stands outside it on the {side.name} side"
                yield Flaw("escaped-variable", message, False, letters(variable), side.last(variable))
