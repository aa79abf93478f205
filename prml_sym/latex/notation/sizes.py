"""Sizes that are not known yet, and their unification.

An unknown is a symbol whose name starts with "?". A symbol's size is never unified with 1, since a vector
that may be a scalar would let a lost transpose pass. That of an identity matrix ("??") may be.
"""

from __future__ import annotations

from collections.abc import Callable
from functools import lru_cache
from typing import Any, TypeVar, cast

from prml_sym.terms import nodes as t
from prml_sym.terms.node import Node
from prml_sym.terms.shapes import same_size

NodeT = TypeVar("NodeT", bound=Node)


@lru_cache(maxsize=4096)
def unknown(identity: str) -> t.Symbol:
    return t.Symbol("?" + identity)


def is_unknown(size: Node) -> bool:
    return isinstance(size, t.Symbol) and size.name[0] == "?"


def is_flexible(size: t.Term) -> bool:
    return isinstance(size, t.Symbol) and size.name.startswith("??")


class Sizes:
    """The scope's bindings, with those of one formula laid over them until `commit`."""

    def __init__(self, settled: dict[t.Term, t.Term]) -> None:
        self._settled = settled
        self._own: dict[t.Term, t.Term] = {}

    def commit(self) -> None:
        self._settled.update(self._own)

    def find(self, size: t.Term) -> t.Term:
        path = []
        while is_unknown(size) and (bound := self._own.get(size) or self._settled.get(size)):
            path.append(size)
            size = bound
        for passed in path[:-1]:  # So that chains stay short.
            self._own[passed] = size
        return size

    def shape(self, term: t.Term) -> t.Shape:
        return self.find(term.shape[0]), self.find(term.shape[1])

    def unify(self, first: t.Term, second: t.Term) -> bool:
        first, second = self.find(first), self.find(second)
        if first == second:
            return True
        first, second = (
            size if isinstance(size, t.Symbol) else self.resolved(size) for size in (first, second)
        )
        if not (is_unknown(first) or is_unknown(second)) and same_size(first, second):
            return True
        if is_flexible(second) or not is_unknown(first):
            first, second = second, first
        if isinstance(first, t.Symbol) and is_unknown(first):
            fits = first.key not in second.free and (second != t.ONE or is_flexible(first))
            if fits:
                self._own[first] = second
            return fits
        if isinstance(first, t.Add) and isinstance(second, t.Add) and len(first.terms) == len(second.terms):
            return all(map(self.unify, first.terms, second.terms))
        if isinstance(first, t.Mul) and isinstance(second, t.Mul):  # The sizes of a Kronecker product.
            is_same = same_size(first, second)
            return is_same or self.unify(first.left, second.left) & self.unify(first.right, second.right)
        for total, other in ((first, second), (second, first)):  # What counts from 0 has a size of last + 1.
            if isinstance(total, t.Add) and is_unknown(total.terms[0]) and total.terms[1:] == (t.ONE,):
                return other != t.ONE and self.unify(total.terms[0], other - 1)
        return False

    def unify_shapes(self, first: t.Shape, second: t.Shape) -> bool:
        return self.unify(first[0], second[0]) & self.unify(first[1], second[1])

    def resolved(self, tree: NodeT, name: Callable[[t.Symbol], t.Term] = lambda size: size) -> NodeT:
        """With each unknown replaced by what it is bound to, or else by its `name`."""
        done: dict[Node, Node] = {}

        def resolve(part: Any) -> Node:
            if not any(key.name[0] == "?" for key in part.free):
                return cast(Node, part)
            if part not in done:
                found = self.find(part)
                if found is not part:
                    done[part] = resolve(found)
                else:
                    done[part] = (
                        name(part) if isinstance(part, t.Symbol) and is_unknown(part) else part.map(resolve)
                    )
            return done[part]

        return cast(NodeT, tree.map(resolve) if isinstance(tree, t.Definition) else resolve(tree))
