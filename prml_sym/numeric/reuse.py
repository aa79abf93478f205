"""Points that satisfy a context, found once and shared by the many claims that are made under it.

What is remembered is a pure function of its key, and its work is charged again at each use, so no result
depends on what was examined before.
"""

from __future__ import annotations

from functools import lru_cache
from typing import NamedTuple

from flint import ctx

from prml_sym.claims import Context
from prml_sym.numeric.moods import Mood
from prml_sym.numeric.plan import Plan, plan_for
from prml_sym.numeric.point import Point
from prml_sym.numeric.settling import settle
from prml_sym.numeric.vocabulary import Vocabulary, vocabulary_of
from prml_sym.numeric.work import NoValue, meter
from prml_sym.terms import nodes as t
from prml_sym.terms.node import Key


def _integer_key(vocabulary: Vocabulary, fact: t.Fact) -> Key | None:
    """The plain symbol that a fact declares to be an integer, if that is all it does."""
    match fact:
        case t.Member(t.Symbol(indices=(), arguments=()) as symbol, t.NATURALS | t.INTEGERS):
            return None if symbol.key in vocabulary.definitions else symbol.key
    return None


def core_plan(vocabulary: Vocabulary, assumptions: tuple[t.Fact, ...]) -> Plan:
    """The assumptions less the sizes and indices that only the claim uses, in a form that claims share."""
    stated = tuple(fact for fact in assumptions if _integer_key(vocabulary, fact) is None)
    needed = {key for fact in stated for key in vocabulary.needs(fact)}
    integers = sorted(
        (
            (key, place)
            for place, fact in enumerate(assumptions)
            if (key := _integer_key(vocabulary, fact)) and key in needed
        )
    )
    facts = (*(assumptions[place] for _, place in integers), *stated)
    definitions = tuple(vocabulary.definitions[key] for key in sorted(needed & vocabulary.definitions.keys()))
    return plan_for(vocabulary_of(Context(definitions, facts)), facts)


class _Settled(NamedTuple):
    point: Point
    failure: NoValue | None
    work: int


def settled_point(
    plan: Plan, decaying: frozenset[Key], mood: Mood, seed: int
) -> tuple[Point, NoValue | None]:
    """A point that the caller must copy before it reads or moves it, and why it is of no use, if so."""
    spent = meter.spent
    found = _settled(plan, decaying, mood, seed, ctx.prec, meter.limit - spent)
    meter.spent = spent + found.work
    return found.point, found.failure


@lru_cache(maxsize=4096)
def _settled(
    plan: Plan, decaying: frozenset[Key], mood: Mood, seed: int, bits: int, allowance: int
) -> _Settled:
    spent, point = meter.spent, Point(plan, decaying, mood, seed, {})
    try:
        settle(point)
    except NoValue as failure:
        return _Settled(point, failure.with_traceback(None), meter.spent - spent)
    return _Settled(point, None, meter.spent - spent)
