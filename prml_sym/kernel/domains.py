"""Two questions other than whether a claim holds: where its sides have values, and if it has a point."""

from __future__ import annotations

from dataclasses import replace

from prml_sym import numeric, symbolic
from prml_sym.claims import (
    Claim,
    Context,
    Proof,
    Verdict,
)
from prml_sym.kernel.evidence import (
    CONTRADICTORY,
    FEW_POINTS,
    difference_text,
    examine,
)
from prml_sym.terms import nodes as t

_MOST_DENIALS = 3
_DENIED: dict[t.Comparison, t.Comparison] = {"=": "!=", "!=": "=", "<": ">=", "<=": ">", ">": "<=", ">=": "<"}


def domain_verdict(claim: Claim, seed: int) -> Verdict:
    fact = claim.fact
    if isinstance(fact, t.Relation | t.UpTo):
        fact = t.Relation("=", fact.left, fact.right)
    elif not isinstance(fact, t.Definite | t.Member | t.ForAll):
        return Verdict("unknown", "unsupported", "it has no sides that could lack a value")
    found = numeric.examine_domain(Claim(fact, claim.context), seed).counterexample
    if found is None:
        return Verdict("unknown", "undecided", "no point was found at which just one side has a value")
    return Verdict("refuted", "domain", difference_text(fact, found), counterexample=found)


def witness_verdict(claim: Claim, seed: int) -> Verdict:
    evidence = examine(claim, seed, FEW_POINTS)
    if evidence.samples:
        return Verdict("tested", None, "a point satisfies the assumptions", samples=evidence.samples)
    if symbolic.contradictory(claim.context) or _denies_itself(claim.context):
        return CONTRADICTORY
    return Verdict("unknown", "undecided", evidence.detail)


def _denies_itself(context: Context) -> bool:
    """Whether the denial of one of the latest assumptions is proved from the others."""
    relations = [fact for fact in context.assumptions if isinstance(fact, t.Relation)]
    for relation in reversed(relations[-_MOST_DENIALS:]):
        others = Context(context.definitions, tuple(f for f in context.assumptions if f != relation))
        attempt = symbolic.prove(Claim(replace(relation, sign=_DENIED[relation.sign]), others), "brief")
        if isinstance(attempt, Proof) or attempt.reason == "contradictory":
            return True
    return False
