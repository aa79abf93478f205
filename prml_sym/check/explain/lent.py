"""The definitions of earlier sections, for the symbols to which this one gives no meaning."""

from __future__ import annotations

from prml_sym.check.explain.query import Query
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
    pending = sorted(known.reach(trees) & earlier.keys() - varied)
    found: dict[Key, Statement] = {}
    while pending and len(found) < _MOST_LENT:
        key = pending.pop()
        if key in found or not is_unclaimed(query, key):
            continue
        meanings = [each.definition for each in (*found.values(), *known.definitions_of([earlier[key].fact]))]
        if key not in (reached := q.reached([earlier[key].fact], meanings)):
            found[key] = earlier[key]
            pending += sorted(reached & earlier.keys() - varied)
    return tuple(found.values())


def is_unclaimed(query: Query, key: Key) -> bool:
    """This section has not made the symbol its own."""
    known = query.known
    is_freed = any(said.frees for said in known.descriptions([key], lapsed_too=True))
    is_renewed = any(each.generation for each in known.symbols.ids([key]))
    return not (known.definition(key) or query.matcher.definition(key) or is_freed or is_renewed)
