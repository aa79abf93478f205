"""Points that satisfy a context, found once and shared by the many claims that are made under it.

What is remembered is a pure function of its key, and its work is charged again at each use, so no result
depends on what was examined before.
"""

from __future__ import annotations

from dataclasses import dataclass
from functools import lru_cache

from flint import ctx

from prml_sym.claims import Context
from prml_sym.numeric.arithmetic.budget import Exhausted, NoValue, meter
from prml_sym.numeric.evaluate.vocabulary import Vocabulary, vocabulary_of
from prml_sym.numeric.sample.constraints import satisfy
from prml_sym.numeric.sample.distributions import Regime
from prml_sym.numeric.sample.plan import Plan, plan_for
from prml_sym.numeric.sample.point import Point
from prml_sym.numeric.sample.smooth import Integrated
from prml_sym.terms import nodes as t
from prml_sym.terms.node import Key


def _integer_key(vocabulary: Vocabulary, fact: t.Fact) -> Key | None:
    """The plain symbol that a fact declares to be an integer, if that is all it does."""
    match fact:
        case t.Member(t.Symbol(indices=(), arguments=()) as symbol, t.NATURALS | t.INTEGERS):
            return None if symbol.key in vocabulary.definitions else symbol.key
    return None


@lru_cache(maxsize=512)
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
    return plan_for(vocabulary_of(Context(definitions, facts), vocabulary.observed), facts)


@dataclass
class _Attempt:
    """What is known of one attempt to satisfy a plan."""

    outcome: tuple[Point, NoValue | None] | None = None
    work: int = 0
    needed: int = 0
    """The least allowance that it could end within."""


@lru_cache(maxsize=2048)
def _attempt(plan: Plan, integrated: Integrated, regime: Regime, seed: int, bits: int) -> _Attempt:
    return _Attempt()


def satisfying_point(
    plan: Plan, integrated: Integrated, regime: Regime, seed: int
) -> tuple[Point, NoValue | None]:
    """A point that the caller must copy before it reads or moves it, and why it is of no use, if so."""
    attempt, start = _attempt(plan, integrated, regime, seed, ctx.prec), meter.spent
    allowance = meter.limit - start
    if attempt.outcome is None and attempt.needed <= allowance:
        point, meter.promised = Point(plan, integrated, regime, seed, {}), 0
        try:
            satisfy(point)
            attempt.outcome = point, None
        except Exhausted:
            pass
        except NoValue as failure:
            attempt.outcome = point, failure.with_traceback(None)
            failure.__context__ = None
        attempt.work, attempt.needed = meter.spent - start, max(meter.spent, meter.promised) - start
        meter.spent = start
    meter.charge(attempt.work if attempt.needed <= allowance else allowance + 1)
    assert attempt.outcome is not None
    return attempt.outcome
