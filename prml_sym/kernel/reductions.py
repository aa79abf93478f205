"""The verdict on a fact that stands for several plain ones, from the verdicts on those."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace

from prml_sym.claims import Claim, Context, Verdict
from prml_sym.terms import nodes as t
from prml_sym.terms.reducible import Reducible, Way
from prml_sym.terms.up_to import Irreducible

_HOLDS = ("proved", "tested")


def reduced_verdict(fact: Reducible, context: Context, judge: Callable[[Claim], Verdict]) -> Verdict:
    try:
        ways = fact.ways(context.definitions, context.assumptions)
    except Irreducible as error:
        return Verdict("unknown", "unsupported", str(error))
    verdicts = []
    for way in ways:
        verdicts.append(verdict := _by(way, context, judge))
        if verdict.outcome in _HOLDS:
            return replace(verdict, message="; ".join(filter(None, (fact.meaning(), verdict.message))))
        if verdict.outcome == "refuted":
            return verdict
    return verdicts[0]


def _by(way: Way, context: Context, judge: Callable[[Claim], Verdict]) -> Verdict:
    needed = []
    for part in way.parts:
        verdict = judge(Claim(part.fact, Context(context.definitions, way.assumptions)))
        if verdict.outcome == "refuted" and part.follows:
            return replace(verdict, message=f"{part.failure}: {verdict.message}")
        needed += [verdict] * part.needed
    if short := [verdict for verdict in needed if verdict.outcome not in _HOLDS]:
        return short[0] if short[0].outcome == "unknown" else Verdict("unknown", "undecided")
    # A law that a way replaces by its support is rested on all the same.
    replaced: list[t.Fact] = [fact for fact in context.assumptions if fact not in way.assumptions]
    used = dict.fromkeys((*(premise for verdict in needed for premise in verdict.used), *replaced))
    weakest = min(needed, key=lambda verdict: (verdict.outcome == "proved", verdict.samples))
    return replace(weakest, used=tuple(used))
