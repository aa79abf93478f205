"""The variable of a sum or an integral that also stands outside it, on one side alone."""

from __future__ import annotations

from collections.abc import Iterator

from prml_sym.check.lint.indices import free_indices, mentions
from prml_sym.check.lint.model import Certainty, Flaw, Side, Subject, letters
from prml_sym.latex.printing import to_latex
from prml_sym.latex.syntax import tree
from prml_sym.latex.syntax.parser import parse
from prml_sym.terms import nodes as t
from prml_sym.terms import queries as q
from prml_sym.terms.node import distinct_parts
from prml_sym.terms.substitution import free_symbols

_NOUNS = {t.Sum: "sum", t.Product: "product", t.Integral: "integral"}


def escaped_variable(subject: Subject) -> Iterator[Flaw]:
    """Never sure: an author may use one letter both ways, as is usual in setting a derivative to 0."""
    for right, left in subject.pairs[:1] if subject.is_equation else ():
        for node in (*distinct_parts(right.term), *distinct_parts(left.term)) if left.term != t.ZERO else ():
            if not isinstance(node, t.Sum | t.Product | t.Integral):
                continue
            variable = node.variable
            if mentions(left.term, variable) or subject.is_quantified(variable):
                continue
            if isinstance(node, t.Integral):
                escapes = variable.key not in subject.known and _outlives_integral(variable, right, left)
            else:
                escapes = variable in free_indices(right.term, right.term)
            if escapes:
                name, noun = to_latex(variable), _NOUNS[type(node)]
                message = f"{name} is the variable of the {noun}, but the right side also has it outside"
                is_odd = not (isinstance(node, t.Integral) or _may_be_typical(node, right))
                is_odd = is_odd and node not in distinct_parts(right.term)
                certainty: Certainty = "likely" if is_odd else "possible"
                yield Flaw("escaped-variable", message, certainty, letters(variable), right.last(variable))


def _may_be_typical(total: t.Sum | t.Product, right: Side) -> bool:
    """One member may stand for all, under a mean or beside the number of terms."""
    counts = (q.is_used_as_a_number(size, right.term) for size in free_symbols(total.domain))
    return q.contains(right.term, t.Average) or any(counts)


def _outlives_integral(variable: t.Symbol, right: Side, left: Side) -> bool:
    """An expectation binds it unseen, and an integral with no limits may be an antiderivative."""
    rows = tree.walk((*parse(left.tokens), *parse(right.tokens)))
    has_limits = any(tree.mark(item) == r"\int" and tree.scripted(item).below for row in rows for item in row)
    has_moments = any(isinstance(node, t.Expectation | t.Covariance) for node in distinct_parts(right.term))
    return variable.key in right.term.free and has_limits and not has_moments
