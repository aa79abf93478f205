"""Turns a claim into a goal with no quantifier and assumptions with no defined symbol."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from prml_sym.claims import Claim, Context
from prml_sym.symbolic.context.instances import function_uses, instances
from prml_sym.symbolic.context.kronecker import by_entries
from prml_sym.terms import nodes as t
from prml_sym.terms.node import Key
from prml_sym.terms.substitution import definitions_used, expand, rename_bound

Origins = dict[t.Fact, t.Fact | None]


class Prepared(NamedTuple):
    goal: t.Fact
    assumptions: Origins
    """Each with the context's assumption that it came from; None if the goal's quantifier gave it."""


def expanded(context: Context) -> Origins:
    return {expand(fact, context.definitions): fact for fact in context.assumptions}


def prepare(fact: t.Fact, context: Context, taken: frozenset[Key] = frozenset()) -> Prepared:
    """A quantifier's variable becomes a new symbol, which is also none of those `taken`."""
    assumptions = expanded(context)
    goal = by_entries(expand(fact, context.definitions))
    while isinstance(goal, t.ForAll):
        goal = rename_bound(goal, taken.union(goal.free, *(known.free for known in assumptions)))
        assumptions[t.Member(goal.variable, goal.domain)] = None
        goal = goal.body
    assumptions = _linked_to(goal, _without_loose_ends(goal, assumptions))
    uses = list(dict.fromkeys(use for tree in (goal, *assumptions) for use in function_uses(tree)))
    for general, origin in list(assumptions.items()):
        for instance in instances(general, uses):
            assumptions.setdefault(instance, origin)
    return Prepared(goal, assumptions)


def generalisations(claim: Claim) -> Iterator[Claim]:
    """The claim with its innermost matrix definitions forgotten: more general, and often simpler.

    A derivative sees through definitions, and so do the variables that other calculus binds, so those that
    stand under one are kept. So are those that the parameters of another may reach.
    """
    definitions, assumptions = claim.context.definitions, claim.context.assumptions
    reaching = t.Derivative | t.At | t.Integral | t.Limit | t.Average
    seen_through: list[t.Term] = [
        node
        for tree in (claim.fact, *definitions, *assumptions)
        for node in tree.walk()
        if isinstance(node, reaching)
    ]
    seen_through += [definition.body for definition in definitions if definition.parameters]
    kept = definitions_used(seen_through, definitions)
    matrices = {d.head.key for d in definitions if not d.parameters and t.ONE not in d.head.shape}
    inner = {d.head.key for d in definitions if d.head.key in matrices and matrices.isdisjoint(d.free)}
    if forgotten := inner - {definition.head.key for definition in kept}:
        yield Claim(
            claim.fact, Context(tuple(d for d in definitions if d.head.key not in forgotten), assumptions)
        )


def has_small_matrix(claim: Claim) -> bool:
    symbols = (
        n for tree in (claim.fact, *claim.context.definitions) for n in tree.walk() if isinstance(n, t.Symbol)
    )
    return any(isinstance(size, t.Number) and size != t.ONE for symbol in symbols for size in symbol.shape)


def _without_loose_ends(goal: t.Fact, assumptions: Origins) -> Origins:
    """Without equations that only give a value to a symbol that occurs nowhere else."""
    kept = dict(assumptions)
    for fact in reversed(assumptions):
        if isinstance(fact, t.Relation) and fact.sign == "=" and isinstance(fact.left, t.Symbol):
            others = (goal, fact.right, *(other for other in kept if other is not fact))
            if all(fact.left.key not in other.free for other in others):
                del kept[fact]
    return kept


def _linked_to(goal: t.Fact, assumptions: Origins) -> Origins:
    """The assumptions that share a symbol with the goal, or with one another, in their order."""
    reached = set(goal.free)
    count = -1
    while count < len(reached):
        count = len(reached)
        reached.update(*(fact.free for fact in assumptions if not fact.free.isdisjoint(reached)))
    return {fact: origin for fact, origin in assumptions.items() if fact.free <= reached}
