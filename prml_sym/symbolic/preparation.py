"""Turns a claim into a goal with no quantifier and assumptions with no defined symbol."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from prml_sym.claims import Claim, Context
from prml_sym.terms import nodes as t
from prml_sym.terms.node import Key, Node
from prml_sym.terms.substitution import expand, rename_bound, substitute

MOST_INSTANCES = 24

Origins = dict[t.Fact, t.Fact | None]


class Prepared(NamedTuple):
    goal: t.Fact
    assumptions: Origins
    """Each with the context's assumption that it came from; None if the goal's quantifier gave it."""


def expanded(context: Context) -> Origins:
    return {expand(fact, context.definitions): fact for fact in context.assumptions}


def prepare(fact: t.Fact, context: Context) -> Prepared:
    assumptions = expanded(context)
    goal = expand(fact, context.definitions)
    while isinstance(goal, t.ForAll):
        goal = rename_bound(goal, frozenset[Key]().union(goal.free, *(known.free for known in assumptions)))
        assumptions[t.Member(goal.variable, goal.domain)] = None
        goal = goal.body
    assumptions = _linked_to(goal, _without_loose_ends(goal, assumptions))
    uses = list(dict.fromkeys(use for tree in (goal, *assumptions) for use in _function_uses(tree, ())))
    for general, origin in list(assumptions.items()):
        for instance in _instances(general, uses)[:MOST_INSTANCES]:
            assumptions.setdefault(instance, origin)
    return Prepared(goal, assumptions)


def generalisations(claim: Claim) -> Iterator[Claim]:
    """The claim with an inner matrix definition forgotten, which makes it more general and often simpler.

    A derivative sees through definitions, and so do the variables that other calculus binds, so there is
    none for those.
    """
    definitions, assumptions = claim.context.definitions, claim.context.assumptions
    reaching = t.Derivative | t.At | t.Integral | t.Limit | t.Expectation | t.Covariance
    if any(
        isinstance(node, reaching)
        for tree in (claim.fact, *definitions, *assumptions)
        for node in tree.walk()
    ):
        return
    matrices = {d.head.key for d in definitions if not d.parameters and t.ONE not in d.head.shape}
    inner = {d.head.key for d in definitions if d.head.key in matrices and matrices.isdisjoint(d.free)}
    if inner and inner != matrices:
        yield Claim(
            claim.fact, Context(tuple(d for d in definitions if d.head.key not in inner), assumptions)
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


Enclosing = tuple[tuple[t.Symbol, t.Domain], ...]


def _function_uses(
    tree: Node, enclosing: Enclosing, is_reached: bool = True
) -> Iterator[tuple[t.Symbol, Enclosing]]:
    """Each value of an arbitrary function that is sure to exist, with the indices that run over it."""
    if not any(key.arguments for key in tree.free):
        return
    if isinstance(tree, t.Symbol) and tree.arguments and (is_reached or _is_total(tree)):
        yield tree, enclosing
    is_reached &= not isinstance(tree, t.Cases | t.Integral | t.Limit | t.At | t.Stack)
    if isinstance(tree, t.Sum | t.Product | t.ForAll):
        if isinstance(tree.domain, t.Space | t.Interval):
            return
        enclosing = (*enclosing, (tree.variable, tree.domain))
    for child in tree.children:
        yield from _function_uses(child, enclosing, is_reached)


def _is_total(term: t.Term) -> bool:
    return all(isinstance(n, t.Symbol | t.Number | t.Add | t.Neg | t.Mul | t.Transpose) for n in term.walk())


def _instances(fact: t.Fact, uses: list[tuple[t.Symbol, Enclosing]]) -> list[t.Fact]:
    """A fact about all arguments of a function, at the arguments that are in use."""
    taken = frozenset[Key]().union(*(use.free | {index.key for index, _ in around} for use, around in uses))
    quantifiers: list[tuple[t.Symbol, t.Domain]] = []
    while isinstance(fact, t.ForAll):
        fact = rename_bound(fact, taken)
        quantifiers.append((fact.variable, fact.domain))
        fact = fact.body
    arguments = {symbol for symbol, domain in quantifiers if domain in (t.Space(), t.REALS)}
    patterns = [node for node in fact.walk() if isinstance(node, t.Symbol) and node.arguments]
    found: list[t.Fact] = []
    for use, around in uses if arguments else ():
        for pattern in (pattern for pattern in patterns if pattern.key == use.key):
            pairs = zip(pattern.arguments, use.arguments, strict=True)
            values = {
                formal: actual
                for formal, actual in pairs
                if isinstance(formal, t.Symbol) and formal in arguments
            }
            if len(values) == len(arguments) and fact.free.isdisjoint(index.key for index, _ in around):
                instance = substitute(fact, values)
                for index, domain in reversed([*around, *(q for q in quantifiers if q[0] not in arguments)]):
                    instance = t.ForAll(instance, index, domain)
                found.append(instance)
    return list(dict.fromkeys(found))
