"""One place of a family whose index runs to two different sizes."""

from __future__ import annotations

from collections.abc import Iterator

from prml_sym.check.lint.indices import is_plain
from prml_sym.check.lint.model import Certainty, Flaw, Subject, letters
from prml_sym.latex.printing import to_latex
from prml_sym.latex.syntax.names import is_capital
from prml_sym.terms import nodes as t
from prml_sym.terms.node import Key, distinct_parts


def two_ranges(subject: Subject) -> Iterator[Flaw]:
    """Never sure: the two sizes may be equal, or one sum may be part of the other."""
    uses: dict[tuple[t.Term, Key, int], tuple[t.Sum | t.Product, t.Symbol, t.Symbol]] = {}
    for side, _ in reversed(subject.pairs):
        for node in side.term.walk():
            if not isinstance(node, t.Sum | t.Product) or not isinstance(node.domain, t.Range):
                continue
            index, end = node.variable, node.domain.upper
            if not isinstance(end, t.Symbol) or not is_plain(end) or not side.types(end):
                continue
            for member in distinct_parts(node.body):
                if not isinstance(member, t.Symbol) or index not in member.indices:
                    continue
                use = (node.domain.lower, member.key, member.indices.index(index))
                first, its_member, its_end = uses.setdefault(use, (node, member, end))
                are_sizes = is_capital(end.name) and is_capital(its_end.name)
                is_odd = are_sizes and _is_odd(first, node, its_member, member)
                if its_end != end and (is_odd or first.variable == index):
                    name, here, there = map(to_latex, (member, its_end, end))
                    message = f"an index of {name} runs to {here} in one place and to {there} in another"
                    certainty: Certainty = "likely" if is_odd else "possible"
                    yield Flaw("two-ranges", message, certainty, letters(its_end, end), side.last(end))


def _is_odd(first: t.Sum | t.Product, second: t.Sum | t.Product, one: t.Symbol, other: t.Symbol) -> bool:
    """A part of a sum has the terms of the whole, and two layers' w_{kj} and w_{ji} differ in both places."""
    if first.variable == second.variable:
        return first.body != second.body
    return any(ours == theirs for ours, theirs in zip(one.indices, other.indices, strict=True))
