"""Substitution that never captures, and the expansion of definitions."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Mapping
from dataclasses import replace
from functools import lru_cache
from typing import Any, TypeVar, cast

from prml_sym.terms.node import Key, Node
from prml_sym.terms.nodes import At, Binder, Definition, Derivative, Integral, Limit, Symbol, Term

NodeT = TypeVar("NodeT", bound=Node)


class CircularDefinition(ValueError):
    def __init__(self, key: Key) -> None:
        super().__init__(f"{key.name} is defined in terms of itself")


def fresh(like: Symbol, taken: Collection[Key]) -> Symbol:
    """`like`, with primes added until its key is not taken."""
    while like.key in taken:
        like = replace(like, name=like.name + "'")
    return like


@lru_cache(maxsize=20_000)
def free_symbols(tree: Node, bound: frozenset[Key] = frozenset()) -> tuple[Symbol, ...]:
    """Each free use of a symbol, once, in reading order. Its indices may mention bound variables."""
    if tree.free <= bound:
        return ()
    found = [tree] if isinstance(tree, Symbol) and tree.key not in bound else []
    if isinstance(tree, Binder):
        found += free_symbols(tree.body, bound | {tree.variable.key})
        outside: Iterable[Node] = (*tree.variable.shape, *tree.children[2:])
    elif isinstance(tree, Definition):
        found += free_symbols(tree.body, bound | {p.key for p in tree.parameters})
        outside = ()
    elif isinstance(tree, At):
        found += free_symbols(tree.body, bound | {b.head.key for b in tree.bindings})
        outside = tree.bindings
    else:
        outside = tree.children
    for child in outside:
        found += free_symbols(child, bound)
    return tuple(dict.fromkeys(found))


def substitute(tree: NodeT, values: Mapping[Symbol, Term] | Iterable[Definition]) -> NodeT:
    """Replace symbols all at once. A family or a function is replaced whole, by a head with parameters.

    It does not look into definitions. A derivative whose variable is involved is wrapped in `At`.
    """
    given = [Definition(*pair) for pair in values.items()] if isinstance(values, Mapping) else values
    return cast(NodeT, _substitute(tree, {d.head.key: d for d in given if d.head != d.body}))


def instantiate(definition: Definition, use: Symbol) -> Term:
    """The definition's body at the indices and arguments of `use`."""
    actual = (*use.indices, *use.arguments)
    return substitute(definition.body, dict(zip(definition.parameters, actual, strict=True)))


def rename_bound(binder: NodeT, taken: Collection[Key]) -> NodeT:
    """The same binder over a variable that is not in `taken`."""
    old: Any = binder
    if old.variable.key not in taken:
        return binder
    variable = fresh(old.variable, {*taken, *old.body.free})
    return cast(NodeT, replace(old, body=_rename(old.body, old.variable, variable), variable=variable))


def _rename(tree: Node, old: Symbol, new: Symbol) -> Node:
    """`new` is not free in `tree`, so a derivative may simply change its variable too."""
    return _substitute(tree, {old.key: Definition(old, new)}, renaming=True)


def _substitute(tree: Any, bindings: dict[Key, Definition], renaming: bool = False) -> Node:
    live = {key: binding for key, binding in bindings.items() if key in tree.free}
    if not live:
        return cast(Node, tree)

    def inside(child: Node) -> Any:
        return _substitute(child, live, renaming)

    if isinstance(tree, Symbol):
        use = tree.map(inside)
        return instantiate(live[tree.key], use) if tree.key in live else use
    incoming = frozenset[Key]().union(*(binding.free for binding in live.values()))
    if isinstance(tree, Binder):
        return _under_binder(
            rename_bound(tree, incoming | live.keys()) if tree.variable.key in incoming else tree,
            live,
            renaming,
        )
    if isinstance(tree, Definition):
        clashing = [p for p in tree.parameters if p.key in incoming or p.key in live]
        head, body = tree.head, tree.body
        for parameter in clashing:
            other = fresh(parameter, incoming | live.keys() | body.free | head.free)
            head, body = cast(Any, (_rename(head, parameter, other), _rename(body, parameter, other)))
        return Definition(replace(head, sizes=(inside(head.sizes[0]), inside(head.sizes[1]))), inside(body))
    if isinstance(tree, At):
        bound = {binding.head.key for binding in tree.bindings}
        passed = (binding for key, binding in live.items() if key in tree.body.free - bound)
        return At(tree.body, (*map(inside, tree.bindings), *passed))
    if isinstance(tree, Derivative) and not renaming and tree.symbol.key in incoming | live.keys():
        return At(tree, tuple(live.values()))
    return cast(Node, tree.map(inside))


def _under_binder(binder: Any, bindings: dict[Key, Definition], renaming: bool) -> Node:
    inner = {key: binding for key, binding in bindings.items() if key != binder.variable.key}
    others = (_substitute(part, bindings, renaming) for part in binder.field_values[2:])
    variable = binder.variable.map(lambda size: _substitute(size, bindings, renaming))
    return cast(Node, type(binder)(_substitute(binder.body, inner, renaming), variable, *others))


def definitions_used(trees: Iterable[Node], definitions: Iterable[Definition]) -> tuple[Definition, ...]:
    """Those that the trees reach, directly or through one another, in their own order."""
    known = {definition.head.key: definition for definition in definitions}
    reached: set[Key] = set()
    pending = [key for tree in trees for key in tree.free]
    while pending:
        key = pending.pop()
        if key in known and key not in reached:
            reached.add(key)
            pending += known[key].free
    return tuple(definition for key, definition in known.items() if key in reached)


@lru_cache(maxsize=256)
def circular(definitions: tuple[Definition, ...]) -> tuple[Definition, ...]:
    """Those that reach themselves."""
    return tuple(each for each in definitions if each in definitions_used((each,), definitions))


def expand(tree: NodeT, definitions: Iterable[Definition]) -> NodeT:
    """`tree` with no defined symbol left, and with `At` left only directly around a derivative."""
    return cast(NodeT, _expansion(tuple(definitions)).of(tree, frozenset()))


def _reaches_definitions(binder: Binder) -> bool:
    return isinstance(binder, Integral | Limit) or getattr(binder, "reaches_definitions", False)


class _Expansion:
    def __init__(self, definitions: Iterable[Definition]) -> None:
        self.definitions = {definition.head.key: definition for definition in definitions}
        self.mentioned = frozenset(self.definitions).union(*(d.free for d in self.definitions.values()))
        self.open: list[Key] = []

    def of(self, tree: Any, hidden: frozenset[Key]) -> Any:
        """`hidden` holds the keys whose definitions an enclosing binding overrides."""
        return _expanded(self, tree, hidden) if tree.children else tree

    def worked_out(self, tree: Any, hidden: frozenset[Key]) -> Any:
        if isinstance(tree, Binder):
            binder: Any = tree if _reaches_definitions(tree) else rename_bound(tree, self.mentioned)
            body = self.of(binder.body, hidden | {binder.variable.key})
            variable = binder.variable.map(lambda size: self.of(size, hidden))
            return type(binder)(body, variable, *(self.of(part, hidden) for part in binder.field_values[2:]))
        if isinstance(tree, At):
            body = self.of(tree.body, hidden | {binding.head.key for binding in tree.bindings})
            return substitute(body, [self.of(binding, hidden) for binding in tree.bindings])
        if isinstance(tree, Definition):
            return Definition(tree.head, self.of(tree.body, hidden | {p.key for p in tree.parameters}))
        if isinstance(tree, Derivative) and self.is_defined(tree.symbol.key, hidden):
            held = self.of(tree, hidden | {tree.symbol.key})
            return At(held, (self.meaning(tree.symbol.key, hidden),))
        expanded = tree.map(lambda child: self.of(child, hidden))
        if isinstance(tree, Symbol) and self.is_defined(tree.key, hidden):
            return instantiate(self.meaning(tree.key, hidden), expanded)
        return expanded

    def is_defined(self, key: Key, hidden: frozenset[Key]) -> bool:
        return key in self.definitions and key not in hidden

    def meaning(self, key: Key, hidden: frozenset[Key]) -> Definition:
        if key in self.open:
            raise CircularDefinition(key)
        depth = len(self.open)
        try:
            self.open.append(key)
            return cast(Definition, self.of(self.definitions[key], hidden.intersection(self.definitions)))
        finally:
            del self.open[depth:]


# The claims of one scope share their definitions and most of their parts.
_expansion = lru_cache(maxsize=256)(_Expansion)
_expanded = lru_cache(maxsize=20_000)(_Expansion.worked_out)
