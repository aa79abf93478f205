"""A section's notation is inferred without the definitions of earlier ones, which may then not fit it."""

from __future__ import annotations

from collections.abc import Sequence

from prml_sym.check.outline import Site
from prml_sym.check.resolve.readings import Readings
from prml_sym.latex.syntax.layout import Link
from prml_sym.latex.syntax.names import letter_of
from prml_sym.terms import nodes as t
from prml_sym.terms import queries as q
from prml_sym.terms.node import Key
from prml_sym.terms.shapes import misfits


def misread(earlier: Sequence[Site], readings: Readings, facts: dict[Site, t.Fact]) -> list[Link]:
    """The formulas for symbols that this section uses and does not define, if one of them does not fit."""
    solved = (q.solved_for(fact) for site, fact in facts.items() if not site.previous)
    wanted = frozenset[Key]().union(*(fact.free for fact in facts.values()))
    wanted -= {each.head.key for each in solved if each}
    found: dict[Key, Link] = {}
    for site in earlier:
        head = readings.term(site.link.left) if site.link.sign.kind in ("=", ":=", "equiv") else None
        if head is not None and isinstance(core := q.core(head), t.Symbol):
            # The reader renames a function that is given an argument of another shape.
            keys = {core.key, core.key._replace(name=letter_of(core.name))} if core.arguments else {core.key}
            for key in keys & wanted:
                found.setdefault(key, site.link)
    return [] if all(_fits(readings, link) for link in found.values()) else list(found.values())


def _fits(readings: Readings, link: Link) -> bool:
    reading = readings.first(link)
    fact = reading.statement if reading else None
    return fact is not None and not any(misfits(fact)) and bool(readings.notation.definitions(link))


def have_same_kinds(first: dict[Site, t.Fact], second: dict[Site, t.Fact]) -> bool:
    """They differ at most in their sizes: no scalar has become a vector, and no letter a function."""
    return first.keys() == second.keys() and all(_kinds(first[s]) == _kinds(second[s]) for s in first)


def _kinds(fact: t.Fact) -> set[tuple[Key, bool, bool]]:
    symbols = (each for key, each in q.symbols_in(fact).items() if key not in q.counters(fact))
    return {(each.key, each.shape[0] == t.ONE, each.shape[1] == t.ONE) for each in symbols}
