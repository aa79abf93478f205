"""One index that runs over the same family to two different sizes."""

from __future__ import annotations

from collections.abc import Iterator

from prml_sym.check.lint.indices import is_plain
from prml_sym.check.lint.model import Flaw, Subject, letters
from prml_sym.latex.printing import to_latex
from prml_sym.terms import nodes as t
from prml_sym.terms.node import Key, distinct_parts


def two_ranges(subject: Subject) -> Iterator[Flaw]:
    """Never sure: the two sizes may be equal, or one sum may be part of the other."""
    ends: dict[tuple[t.Symbol, t.Term, Key, int], t.Symbol] = {}
    for side, _ in reversed(subject.pairs):
        for node in side.term.walk():
            if not isinstance(node, t.Sum | t.Product) or not isinstance(node.domain, t.Range):
                continue
            index, end = node.variable, node.domain.upper
            if not isinstance(end, t.Symbol) or not is_plain(end) or not side.types(end):
                continue
            for member in distinct_parts(node.body):
                if isinstance(member, t.Symbol) and index in member.indices:
                    use = (index, node.domain.lower, member.key, member.indices.index(index))
                    if (first := ends.setdefault(use, end)) != end:
                        name, here, there = map(to_latex, (index, first, end))
                        message = f"{name} runs to {here} in one place and to {there} in another"
                        yield Flaw("two-ranges", message, "possible", letters(first, end), side.last(end))
