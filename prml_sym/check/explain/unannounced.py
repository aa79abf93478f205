"""Conditions that no word announces: a derivative set to zero, or the start of an argument.

Either is accepted only on evidence that a slip in it would destroy.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from prml_sym.check.explain.appearance import is_identity_shaped
from prml_sym.check.explain.budget import ASIDE
from prml_sym.check.explain.model import Route
from prml_sym.check.explain.objectives import objectives
from prml_sym.check.explain.search import Search
from prml_sym.check.explain.stationary import possible_stationary_points
from prml_sym.check.explain.witnesses import next_display
from prml_sym.check.outline import ARROWS
from prml_sym.terms import nodes as t
from prml_sym.terms import queries as q

_WORKED_OUT = (t.Derivative, t.Integral, t.Limit, t.Expectation, t.Covariance)


def observe_condition(search: Search) -> Iterator[str]:
    query, site, fact = search.query, search.query.site, search.query.fact
    if query.complete or site.inline or site.previous or site.following or site.connective in ARROWS:
        return
    if not isinstance(fact, t.Relation) or q.contains(fact, *_WORKED_OUT) or site.cues.voice == "goal":
        return
    if query.solved or query.says("general") or query.caveats:
        return
    if query.says("computed") and is_identity_shaped(query):
        return  # An expansion is meant for all values, though a wrong one may hold at the optimum.
    search.judge.renew(ASIDE)
    if fact.sign == "=" and _sets_a_derivative_to_zero(search):
        yield "a derivative set to zero"
    elif not is_identity_shaped(query) and _starts_an_argument(search):
        yield "starts an argument"


def _sets_a_derivative_to_zero(search: Search) -> bool:
    for flat in possible_stationary_points(search.query):
        search.judge.grant(3)
        each = search.attempt(Route(equations=(flat,)), search.query.readings[0])
        if each and search.sifted(each).holds and not search.is_degenerate(each):
            return search.judged(each).theorem is not None
    return False


def _starts_an_argument(search: Search) -> bool:
    """Nothing earlier speaks of its symbols, and the next display follows from it and not from nothing."""
    query, known = search.query, search.query.known
    if query.site.cues.voice != "plain" or query.says("computed", "obeyed") or query.is_scripted:
        return False
    is_a_bound = not q.is_equation(query.fact) and not all(side.free for side in query.sides or ())
    if is_a_bound or query.site.opens_argument:
        return False
    is_spoken_of = known.equations(query.reach) or known.mistakes(query.reach) or known.slopes
    if is_spoken_of or any(query.reach & known.reach([each.body]) for each in objectives(query)):
        return False
    after = next_display(query)
    reading = query.reader.first(after.link) if after and not after.previous else None
    alone = (
        search.attempt(Route(), reading) if reading and isinstance(reading.statement, t.Relation) else None
    )
    if alone is None or not q.unknowns(alone.claim.fact, ()) <= query.reach:
        return False
    assert isinstance(query.fact, t.Fact)
    search.judge.grant(2)
    supposed = replace(alone.claim, context=alone.claim.context.extended(query.fact))
    return (
        search.probed(alone).verdict.outcome == "refuted"
        and search.judge(supposed, "probe").outcome == "tested"
    )
