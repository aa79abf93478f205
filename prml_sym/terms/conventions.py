"""What a claim takes for granted: sizes and upper limits are positive integers, and indices are integers."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import lru_cache

from prml_sym.terms import nodes as t
from prml_sym.terms.node import Key, Node
from prml_sym.terms.nodes import INTEGERS, NATURALS, Fact, Member, Symbol, Term


def conventions(fact: Fact, assumptions: Sequence[Fact]) -> tuple[Member, ...]:
    """The memberships that the assumptions leave unsaid. Expand definitions first."""
    stated = {
        assumed.element: assumed.domain
        for assumed in assumptions
        if isinstance(assumed, Member) and isinstance(assumed.domain, t.Range | t.Finite | t.Subset)
    }
    found: dict[Symbol, t.Domain] = {}
    for tree in (fact, *assumptions):
        for symbol, domain in _integers(tree, frozenset()):
            if stated.get(symbol) in (None, INTEGERS) and found.get(symbol) != NATURALS:
                found[symbol] = domain
    return tuple(Member(symbol, domain) for symbol, domain in found.items() if stated.get(symbol) != domain)


@lru_cache(maxsize=20_000)
def _integers(tree: Node, bound: frozenset[Key]) -> tuple[tuple[Symbol, t.Domain], ...]:
    return tuple(dict.fromkeys(_each_integer(tree, bound))) if tree.free else ()


def _each_integer(tree: Node, bound: frozenset[Key]) -> Iterator[tuple[Symbol, t.Domain]]:
    for terms, domain in _whole_numbers(tree):
        yield from ((s, domain) for term in terms for s in _letters(term) if s.key not in bound)
    if isinstance(tree, t.At):
        inner = bound | {binding.head.key for binding in tree.bindings}
        for symbol, domain in _integers(tree.body, bound):
            values = [binding.body for binding in tree.bindings if binding.head == symbol]
            if symbol.key not in inner:
                yield symbol, domain
            yield from ((s, INTEGERS) for value in values for s in _letters(value) if s.key not in bound)
        children: Sequence[Node] = tree.bindings
    elif isinstance(tree, t.Definition):
        children, bound = (tree.body,), bound | {parameter.key for parameter in tree.parameters}
    elif isinstance(tree, t.Binder):
        yield from _integers(tree.body, bound | {tree.variable.key})
        children = tree.children[1:]
    else:
        children = tree.children
    for child in children:
        yield from _integers(child, bound)


def _whole_numbers(tree: Node) -> list[tuple[Sequence[Term], t.Domain]]:
    match tree:
        case Symbol(_, sizes, indices):
            return [(sizes, NATURALS), (indices, INTEGERS)]
        case t.Identity() | t.Zero() | t.Stack():
            return [(tree.shape, NATURALS)]
        case t.Range(lower, upper):
            return [((upper,), NATURALS), ((lower,), INTEGERS)]
        case t.Entry(_, first, second) | t.Delta(first, second):
            return [((first, second), INTEGERS)]
        case t.Without(_, element):
            return [((element,), INTEGERS)]
    return []


def _letters(term: Node) -> Iterator[Symbol]:
    """The plain symbols of a sum or product such as 2N + 1."""
    if isinstance(term, Symbol):
        if term.scalar and not term.indices and not term.arguments:
            yield term
    elif isinstance(term, t.Add | t.Neg | t.Mul):
        for child in term.children:
            yield from _letters(child)
