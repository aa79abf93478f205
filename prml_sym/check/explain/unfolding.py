"""A link that only writes out a symbol which nothing has defined, and so defines it by use.

In E[m] = E[(x + y)/2] the sides are the same but for m. Such a link claims nothing: it says what m is.
"""

from __future__ import annotations

from collections.abc import Collection, Sequence

from prml_sym.terms import nodes as t
from prml_sym.terms import queries as q
from prml_sym.terms.node import Key, Node
from prml_sym.terms.shapes import multiply
from prml_sym.terms.substitution import substitute


def unfolded(fact: t.Fact, undefined: Collection[Key], known: Sequence[t.Definition]) -> list[t.Definition]:
    """The definitions, of some of the `undefined` symbols, that make the sides the same as typed."""
    sides = q.sides(fact)
    if sides is None or not (q.is_equation(fact) or isinstance(fact, t.UpTo)):
        return []
    opened = [_opened(side, known) for side in sides]
    for short, long in (sides, sides[::-1], (opened[0], sides[1]), (opened[1], sides[0])):
        meanings: dict[t.Symbol, t.Term] = {}
        if _match(short, long, {key for key in undefined if key not in long.free}, meanings):
            found = [q.solved_for(t.Relation("=", *pair)) for pair in meanings.items()]
            definitions = [d for d in found if d is not None and _is_closed(d, fact)]
            if len({d.head.key for d in definitions}) == len(found) > 0:
                return definitions
    return []


def _opened(side: t.Term, known: Sequence[t.Definition]) -> t.Term:
    """The same link may also write out what is defined."""
    return substitute(side, [definition for definition in known if definition.head.key in side.free])


def _is_closed(definition: t.Definition, fact: t.Fact) -> bool:
    """It uses no variable that the link binds, and is more than another name for one symbol or a number."""
    body = definition.body
    return definition.free <= fact.free and bool(body.free) and not isinstance(body, t.Symbol | t.Entry)


def _match(pattern: Node, tree: Node, open_keys: set[Key], meanings: dict[t.Symbol, t.Term]) -> bool:
    if pattern.free.isdisjoint(open_keys):
        return pattern == tree
    if isinstance(pattern, t.Symbol) and pattern.key in open_keys:
        return isinstance(tree, t.Term) and meanings.setdefault(pattern, tree) == tree
    if isinstance(pattern, t.Mul) and isinstance(tree, t.Mul):
        ours, theirs = q.factors(pattern), q.factors(tree)
        places = [place for place, factor in enumerate(ours) if factor.free & open_keys]
        if len(places) == 1 and len(theirs) >= len(ours):  # One symbol stands for a run of factors.
            start, end = places[0], places[0] + len(theirs) - len(ours) + 1
            joined = [*theirs[:start], multiply(theirs[start:end]), *theirs[end:]]
            return all(_match(*pair, open_keys, meanings) for pair in zip(ours, joined, strict=True))
    if type(pattern) is not type(tree) or _labels(pattern) != _labels(tree):
        return False
    return len(pattern.children) == len(tree.children) and all(
        _match(ours, theirs, open_keys, meanings)
        for ours, theirs in zip(pattern.children, tree.children, strict=True)
    )


def _labels(node: Node) -> list[object]:
    return [value for value in node.field_values if not isinstance(value, Node | tuple)]
