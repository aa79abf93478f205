"""The meanings from earlier sections, or from custom, of the symbols to which this one gives none."""

from __future__ import annotations

from prml_sym.check.explain.query import Query
from prml_sym.check.explain.understood import understood
from prml_sym.check.resolve.statements import Statement
from prml_sym.terms import nodes as t
from prml_sym.terms import queries as q
from prml_sym.terms.node import Key, Node

_MOST_LENT = 6


def lent_to(query: Query, *trees: Node) -> tuple[Statement, ...]:
    """Those that the trees need, directly or through each other."""
    known, earlier = query.known, query.around.earlier
    varied = {
        key
        for tree in trees
        for part in tree.walk()
        if isinstance(part, t.Derivative)
        for key in q.subjects(part.variable)
    }
    pending = sorted(known.reach(trees) - varied)
    found: dict[Key, Statement] = {}
    while pending and len(found) < _MOST_LENT:
        key = pending.pop()
        meant = None if key in found else earlier.get(key) or understood(query, key)
        if meant is None or not is_unclaimed(query, key):
            continue
        meanings = [each.definition for each in (*found.values(), *known.definitions_of([meant.fact]))]
        if key not in (reached := q.reached([meant.fact], meanings)):
            found[key] = meant
            pending += sorted(reached - varied)
    return tuple(found.values())


def is_unclaimed(query: Query, key: Key) -> bool:
    """This section has not made the symbol its own."""
    known = query.known
    is_freed = any(said.frees for said in known.descriptions([key], lapsed_too=True))
    is_renewed = any(each.generation for each in known.symbols.ids([key]))
    return not (known.definition(key) or query.matcher.definition(key) or is_freed or is_renewed)
