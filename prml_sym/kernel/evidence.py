"""Putting a claim to the engines: what it leaves unsaid, and the numeric evidence on it."""

from __future__ import annotations

from dataclasses import replace
from functools import lru_cache, partial

from prml_sym import numeric
from prml_sym.claims import (
    TRIALS,
    Claim,
    Context,
    Counterexample,
    Effort,
    Evidence,
    Verdict,
)
from prml_sym.terms import nodes as t
from prml_sym.terms.conventions import conventions
from prml_sym.terms.laws import law_in
from prml_sym.terms.optimisation import Regularity
from prml_sym.terms.substitution import CircularDefinition, circular, definitions_used, expand
from prml_sym.terms.variations import with_functionals_shown

FEW_POINTS, HUNT_POINTS, _MANY_QUICK_POINTS = 4, 24, 60
CONTRADICTORY = Verdict(
    "unknown", "contradictory", "nothing satisfies the assumptions, so they prove nothing"
)
_evidence = lru_cache(maxsize=1024)(numeric.examine)
_cross_checked = lru_cache(maxsize=64)(numeric.cross_check)


def explicit(claim: Claim) -> Claim:
    """The claim with the conventions stated, and without the definitions that it never reaches.

    A circle among those that it does reach is an error. A lemma that leads into one is dropped.
    """
    context = claim.context
    if isinstance(claim.fact, Regularity):
        return explicit(Claim(claim.fact.definition(), context))
    shown = partial(with_functionals_shown, definitions=context.definitions)
    context = replace(context, assumptions=tuple(map(shown, _with_one_law_each(context.assumptions))))
    context = replace(context, definitions=tuple(replace(d, body=shown(d.body)) for d in context.definitions))
    claim = Claim(shown(claim.fact), context)
    own, lemmas = (claim.fact, *context.assumptions), context.lemmas
    for definition in circular(context.definitions):
        if definition in definitions_used(own, context.definitions):
            raise CircularDefinition(definition.head.key)
        lemmas = tuple(
            each for each in lemmas if definition not in definitions_used((each.fact,), context.definitions)
        )
    definitions = definitions_used((*own, *(lemma.fact for lemma in lemmas)), context.definitions)
    implied = conventions(
        expand(claim.fact, definitions), [expand(f, definitions) for f in context.assumptions]
    )
    return Claim(claim.fact, Context(definitions, (*implied, *context.assumptions), lemmas))


def _with_one_law_each(assumptions: tuple[t.Fact, ...]) -> list[t.Fact]:
    """A named law says that its symbol is random and independent of the rest, and takes the place of that."""
    laws = (law.value for law in map(law_in, assumptions) if law is not None)
    named = {value.key for value in laws if isinstance(value, t.Symbol)}
    return [
        fact
        for fact in assumptions
        if not (isinstance(fact, t.Random) and len(fact.symbols) == 1 and fact.symbols[0].key in named)
    ]


def without_lemmas(claim: Claim) -> Claim:
    return Claim(claim.fact, replace(claim.context, lemmas=())) if claim.context.lemmas else claim


def examine(claim: Claim, seed: int, points: int) -> Evidence:
    return _evidence(without_lemmas(claim), seed=seed, points=points, thorough=points == HUNT_POINTS)


def cross_check(claim: Claim, seed: int) -> Evidence:
    """A quarter of the hunt, which finds most of what the whole would."""
    return _cross_checked(without_lemmas(claim), seed)


def hunt(claim: Claim, effort: Effort, seed: int) -> Evidence:
    """It also makes a counterexample small. A trial does not hunt where points are too hard to come by."""
    few = examine(claim, seed, FEW_POINTS)
    if effort in TRIALS and not few.samples:
        few = examine(claim, seed, _MANY_QUICK_POINTS)
        if not few.samples:
            return few
    elif effort in TRIALS and fails(checked := cross_check(claim, seed)):
        return checked
    hunted = examine(claim, seed, HUNT_POINTS)
    return hunted if fails(hunted) or not fails(few) else few


def fails(evidence: Evidence) -> bool:
    return evidence.counterexample is not None


def too_narrow(evidence: Evidence) -> Verdict:
    return Verdict("unknown", "undecided", f"no proof was found, and it could be tried {evidence.narrowness}")


def difference_text(fact: t.Fact, found: Counterexample) -> str:
    if isinstance(fact, t.Definite):
        return f"it is {found.left}, which is not {found.right}"
    return f"the left side is {found.left} where the right side is {found.right}"
