"""How far a family runs, as the sums of a claim and of its definitions show it."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Mapping

from prml_sym.terms import nodes as t
from prml_sym.terms import queries as q
from prml_sym.terms.node import Key, Node


class IndexClasses:
    """Two places of indices are in one class where one letter fills both."""

    def __init__(self, trees: Iterable[Node]) -> None:
        self.facts: list[t.Fact] = []
        """What the ranges that have been asked for need of sizes and of free indices."""
        self._parents: dict[Hashable, Hashable] = {}
        self._ranges: list[tuple[Hashable, t.Range]] = []
        self._free: dict[t.Symbol, None] = {}
        self._shifted: list[Hashable] = []
        self._invented: dict[Hashable, t.Range] = {}
        for tree in trees:
            self._visit(tree, {})

    def _find(self, item: Hashable) -> Hashable:
        while item in self._parents:
            item = self._parents[item]
        return item

    def _visit(self, tree: Node, bound: Mapping[Key, Hashable]) -> None:
        if isinstance(tree, t.Definition):
            inner: dict[Key, Hashable] = {each.key: (tree, each) for each in tree.parameters}
            self._visit(tree.head, inner)
            self._visit(tree.body, inner)
            return
        if isinstance(tree, t.Sum | t.Product | t.Stack | t.ForAll):
            span = t.Range(t.ONE, tree.height) if isinstance(tree, t.Stack) else tree.domain
            self._note(tree, span.whole if isinstance(span, t.Without | t.Subset) else span)
            self._visit(tree.body, {**bound, tree.variable.key: tree})
            return
        if isinstance(tree, t.Member) and q.is_plain(tree.element):
            self._note(tree.element, tree.domain)
        for place, index in enumerate(tree.indices if isinstance(tree, t.Symbol) else ()):
            assert isinstance(tree, t.Symbol)
            self._fill((tree.key, place), index, bound)
        if isinstance(tree, t.Entry):
            for size, index in zip(tree.matrix.shape, (tree.row, tree.column), strict=True):
                if isinstance(index, t.Symbol):
                    self._note(bound.get(index.key, index), t.Range(t.ONE, size))
        for child in tree.children:
            self._visit(child, bound)

    def _note(self, item: Hashable, span: t.Domain) -> None:
        if isinstance(span, t.Range) and t.INFINITY not in span.walk():
            self._ranges.append((item, span))

    def _fill(self, place: Hashable, index: t.Term, bound: Mapping[Key, Hashable]) -> None:
        if not isinstance(index, t.Symbol) or not q.is_plain(index):
            self._shifted.append(place)
            return
        if index.key not in bound:
            self._free[index] = None
        first, second = self._find(place), self._find(bound.get(index.key, index))
        if first != second:
            self._parents[first] = second

    def range_of(self, family: Key, place: int) -> t.Range | None:
        """None if the sums disagree, or a member may lie outside. With no sum, it gets a new size."""
        root = self._find((family, place))
        spans = {span for item, span in self._ranges if self._find(item) == root}
        if len(spans) > 1 or root in map(self._find, self._shifted):
            return None
        if not spans and root not in self._invented:
            size = t.Symbol(rf"\#{{{family.name}}}_{{{place + 1}}}")
            self._invented[root] = t.Range(t.ONE, size)
            self.facts.append(t.Member(size, t.NATURALS))
        span = spans.pop() if spans else self._invented[root]
        self.facts += [t.Member(index, span) for index in self._free if self._find(index) == root]
        return span
