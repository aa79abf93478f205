"""Conditions that sampled points do not meet, so that a test says nothing of the terms under them."""

from __future__ import annotations

from collections.abc import Iterator

from prml_sym.claims import Claim
from prml_sym.terms import nodes as t
from prml_sym.terms import queries as q
from prml_sym.terms.node import Node, distinct_parts
from prml_sym.terms.probability import Indicator


def awaits_a_coincidence(claim: Claim) -> bool:
    return _has_a_rare_case(claim) or _excludes_a_boundary(claim)


def _excludes_a_boundary(claim: Claim) -> bool:
    """It is strict, and a hypothesis about an arbitrary function is not. No sample meets that one exactly."""
    fact, context = q.unquantified(claim.fact), claim.context
    if not isinstance(fact, t.Relation) or fact.sign not in ("<", ">"):
        return False
    functions = {key for key in q.unknowns(fact, context.definitions) if key.arguments}
    return any(
        isinstance(bound, t.Relation) and bound.sign in ("<=", ">=") and not functions.isdisjoint(bound.free)
        for bound in map(q.unquantified, context.assumptions)
    )


def _has_a_rare_case(claim: Claim) -> bool:
    """A term counts only where an arbitrary function takes one value exactly, as under y_i = G(x_i)."""
    definitions = {definition.head.key: definition for definition in claim.context.definitions}
    trees: list[Node] = [claim.fact, *(definitions[key] for key in claim.fact.free & definitions.keys())]
    return any(
        isinstance(fact, t.Relation)
        and fact.sign in ("=", "!=")
        and any(key.arguments and key not in definitions for key in fact.free)
        for tree in trees
        for fact in _conditions(tree)
    )


def _conditions(tree: Node) -> Iterator[t.Fact]:
    for part in distinct_parts(tree):
        if isinstance(part, Indicator):
            yield from part.facts
        elif isinstance(part, t.Cases):
            yield from (fact for _, facts in part.branches for fact in facts)
