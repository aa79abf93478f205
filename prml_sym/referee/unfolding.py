"""A link that only writes out a symbol which nothing has defined, and so defines it by use.

In E[m] = E[(x + y)/2] the sides are the same but for m. Such a link claims nothing: it says what m is.
"""

from __future__ import annotations

from collections.abc import Collection

from prml_sym.referee import forms
from prml_sym.terms import nodes as t
from prml_sym.terms.node import Key, Node


def unfolded(fact: t.Fact, undefined: Collection[Key]) -> list[t.Definition]:
    """The definitions, of some of the `undefined` symbols, that make the sides the same as typed."""
    sides = forms.sides(fact)
    if sides is None or not (forms.is_equation(fact) or isinstance(fact, t.UpTo)):
        return []
    for short, long in (sides, sides[::-1]):
        meanings: dict[t.Symbol, t.Term] = {}
        if _match(short, long, {key for key in undefined if key not in long.free}, meanings):
            found = [forms.solved_for(t.Relation("=", *pair)) for pair in meanings.items()]
            definitions = [d for d in found if d is not None and _is_closed(d, fact)]
            if len({d.head.key for d in definitions}) == len(found) > 0:
                return definitions
    return []


def _is_closed(definition: t.Definition, fact: t.Fact) -> bool:
    """It uses no variable that the link binds, and is more than another name for one symbol or a number."""
    body = definition.body
    return definition.free <= fact.free and bool(body.free) and not isinstance(body, t.Symbol | t.Entry)


def _match(pattern: Node, tree: Node, open_keys: set[Key], meanings: dict[t.Symbol, t.Term]) -> bool:
    if pattern.free.isdisjoint(open_keys):
        return pattern == tree
    if isinstance(pattern, t.Symbol) and pattern.key in open_keys:
        return isinstance(tree, t.Term) and meanings.setdefault(pattern, tree) == tree
    if type(pattern) is not type(tree) or _labels(pattern) != _labels(tree):
        return False
    return len(pattern.children) == len(tree.children) and all(
        _match(ours, theirs, open_keys, meanings)
        for ours, theirs in zip(pattern.children, tree.children, strict=True)
    )


def _labels(node: Node) -> list[object]:
    return [value for value in node.field_values if not isinstance(value, Node | tuple)]
