"""The equations that bear on a step only through each other, to be solved together."""

from __future__ import annotations

from collections import Counter

from prml_sym.check.explain.one_sided import uncancelled
from prml_sym.check.explain.query import Query
from prml_sym.check.resolve.statements import Statement
from prml_sym.kernel.hypotheses import Step
from prml_sym.terms import queries as q
from prml_sym.terms.node import Key, Node

_MOST_EQUATIONS, _MOST_ROUNDS = 6, 3


def system(query: Query, *also: Node) -> tuple[Statement, ...]:
    """Those that can be trusted, the nearest first. `also` is what else the route brings in."""
    known, found = query.known, list[Statement]()
    own = (query.reach - q.counters(query.fact)).union(*(_unknowns(query, each) for each in also))
    for _ in range(_MOST_ROUNDS):
        for each in known.equations(own.union(*(_unknowns(query, one.fact) for one in found))):
            if each.is_trusted and q.is_equation(each.fact) and not _is_covered(query, each, found):
                found.append(each)
    while idle := _idle(query, own, found):
        found.remove(idle)
    return tuple(found[:_MOST_EQUATIONS])


def _unknowns(query: Query, fact: Node) -> frozenset[Key]:
    return q.unknowns(fact, [each.definition for each in query.known.definitions_of([fact])])


def _is_covered(query: Query, earlier: Statement, found: list[Statement]) -> bool:
    """It is there already, or so is what it was rearranged into."""
    origins = ((each, each.hypothesis.origin) for each in found)
    return earlier in found or any(
        isinstance(origin, Step)
        and [h for h in origin.rests_on if h.fact is not None and q.picks_a_point(h.fact)]
        == [earlier.hypothesis]
        and _unknowns(query, earlier.fact) <= _unknowns(query, later.fact)
        for later, origin in origins
    )


def _idle(query: Query, own: frozenset[Key], found: list[Statement]) -> Statement | None:
    """One that is met by the choice of a symbol which nothing else has."""
    counts = Counter(key for each in found for key in _unknowns(query, each.fact))
    for each in found:
        definitions = tuple(one.definition for one in query.known.definitions_of([each.fact]))
        if any(counts[key] == 1 for key in uncancelled(each.fact, definitions) - own):
            return each
    return None
