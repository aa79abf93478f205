"""A step that is judged as some other fact than the plain relation that it was read as."""

from __future__ import annotations

from dataclasses import replace
from typing import NamedTuple

from prml_sym.check.explain.budget import SEARCH
from prml_sym.check.explain.model import Attempt, Finding, Route
from prml_sym.check.explain.search import Search
from prml_sym.kernel.hypotheses import Hypothesis
from prml_sym.kernel.rules import pose
from prml_sym.latex.notation.ambiguity import Reading
from prml_sym.terms import nodes as t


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


def attempt_at(search: Search, fact: t.Fact, reading: Reading, *extra: Hypothesis) -> Attempt | None:
    search.judge.renew(SEARCH)
    route = Route(script=search.planner.background, extra=extra)
    return search.attempt(route, replace(reading, statement=fact))


def supposing(each: Attempt, *extra: Hypothesis) -> Attempt | None:
    goal = replace(each.goal, hypotheses=(*each.goal.hypotheses, *extra))
    posed = pose(goal)
    return None if posed is None else replace(each, goal=goal, posed=posed)


def confirmed(search: Search, each: Attempt | None) -> Finding | None:
    finding = search.judged(each) if each and search.probed(each).holds else None
    return finding if finding and finding.theorem else None
