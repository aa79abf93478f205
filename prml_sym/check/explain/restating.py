"""A step that is judged as some other fact than the plain relation that it was read as."""

from __future__ import annotations

from dataclasses import replace
from typing import NamedTuple

from prml_sym.check.explain.budget import SEARCH
from prml_sym.check.explain.model import Attempt, Finding, Route
from prml_sym.check.explain.query import Query
from prml_sym.check.explain.regimes import regime_of
from prml_sym.check.explain.search import Search
from prml_sym.check.resolve.statements import Statement
from prml_sym.kernel.hypotheses import Hypothesis
from prml_sym.kernel.rules import pose
from prml_sym.latex.notation.ambiguity import Reading
from prml_sym.terms import nodes as t
from prml_sym.terms import queries as q
from prml_sym.terms.asymptotics import Order
from prml_sym.terms.node import Key

_MOST_STATED = 8


class Settled(NamedTuple):
    search: Search
    held: Finding | None = None
    failed: Finding | None = None
    seen: tuple[str, ...] = ()
    """In place of all that was observed of the plain relation."""


def held(search: Search, finding: Finding) -> Settled:
    return Settled(search, finding, seen=("holds under a guess",))


def blamed(search: Search, each: Attempt, *, is_sure: bool) -> Settled | None:
    finding = search.judged(each, "full")
    if finding.verdict.outcome != "refuted":
        return None
    return Settled(search, failed=finding, seen=("fails as it is meant" if is_sure else "fails as it looks",))


def stated(query: Query) -> tuple[Statement, ...]:
    """What bears on the step and needs no solving: values of symbols, inequalities and laws."""
    reach = query.known.reach([query.fact, *(each.fact for each in query.known.equations(query.reach))])
    centres = regime_of(query).sites
    found: dict[object, Statement] = {}
    for each in query.known.equations(reach):
        value = q.solved_for(each.fact)
        if each.is_stated and each.site not in centres and not q.contains(each.fact, t.Derivative, Order):
            if value and q.is_plain(value.head) and value.head.key in query.reach:
                found.setdefault(value.head, each)
            elif not q.is_equation(each.fact):
                found[each] = each
    return tuple(found.values())[:_MOST_STATED]


def attempt_at(search: Search, fact: t.Fact, reading: Reading, *extra: Hypothesis) -> Attempt | None:
    search.judge.renew(SEARCH)
    premises = (_as_a_premise(each) for each in stated(search.query))
    route = Route(script=search.planner.background, extra=(*premises, *extra))
    return search.attempt(route, replace(reading, statement=fact))


def _as_a_premise(statement: Statement) -> Hypothesis:
    """A value moves with what it is made of, so it is a definition."""
    return statement.saying(q.solved_for(statement.fact) or statement.fact).hypothesis


def has_other_equations(query: Query, keys: frozenset[Key], *used: Statement) -> bool:
    """One that the claim leaves out might make the step right."""
    known = {*stated(query), *used}
    centres = regime_of(query).sites
    others = (
        each for each in (*query.known.equations(keys), *query.known.mistakes(keys)) if each not in known
    )
    return any(each.site not in centres and not q.contains(each.fact, Order) for each in others)


def supposing(each: Attempt, *extra: Hypothesis) -> Attempt | None:
    goal = replace(each.goal, hypotheses=(*each.goal.hypotheses, *extra))
    posed = pose(goal)
    return None if posed is None else replace(each, goal=goal, posed=posed)


def confirmed(search: Search, each: Attempt | None) -> Finding | None:
    finding = search.judged(each) if each and search.probed(each).holds else None
    return finding if finding and finding.theorem else None
