"""Equality up to a constant or a factor, as a plain equation between two points."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from prml_sym.terms import nodes as t
from prml_sym.terms.node import Key
from prml_sym.terms.substitution import expand, fresh, substitute


class Irreducible(ValueError):
    pass


def two_point_form(
    fact: t.UpTo, definitions: Sequence[t.Definition], assumptions: Sequence[t.Fact]
) -> tuple[t.Relation, list[t.Fact]]:
    """The equation between the variables and primed copies of them, and what is assumed of the copies.

    For a factor it is cross-multiplied, so the caller must also see that neither side is 0 throughout.
    """
    left, right = fact.left, fact.right
    varied = {variable.key for variable in fact.variables}
    others = [definition for definition in definitions if definition.head.key not in varied]
    if not varied & expand(t.Add((left, right)), others).free and (left.scalar or fact.freedom == "constant"):
        raise Irreducible("it is not clear what the constant is to be free of")
    taken = {d.head.key for d in definitions}.union(
        *(part.free for part in (fact, *definitions, *assumptions))
    )
    copies = []
    for variable in fact.variables:
        head = _formal(variable, taken)
        copies.append(t.Definition(head, fresh(head, taken)))
        taken |= copies[-1].body.free
    assumed = _assumed_of_copies([expand(a, others) for a in assumptions], copies, varied)

    def elsewhere(term: t.Term) -> t.Term:
        return t.At(term, tuple(copies)) if copies else term

    if fact.freedom == "constant":
        gap = t.Add((left, t.Neg(right)))
        return t.Relation("=", gap, elsewhere(gap)), assumed
    if left.shape[1] != t.ONE:
        raise Irreducible("only scalars and columns are compared up to a factor")
    second_left, second_right = (elsewhere(side if side.scalar else side.T) for side in (left, right))
    return t.Relation("=", left * second_right, right * second_left), assumed


def _formal(variable: t.Symbol, taken: set[Key]) -> t.Symbol:
    """A family varies as a whole."""
    if variable.arguments:
        raise Irreducible("a constant can be free of a variable, not of a function")
    indices = tuple(fresh(t.Symbol(f"i_{{{place}}}"), taken) for place in range(len(variable.indices)))
    return replace(variable, indices=indices)


def _assumed_of_copies(facts: list[t.Fact], copies: list[t.Definition], varied: set[Key]) -> list[t.Fact]:
    whole = (fact for fact in facts if isinstance(fact, t.Member) and isinstance(fact.domain, t.Range))
    counts = {key for fact in whole for key in fact.element.free}
    assumed = []
    for fact in (fact for fact in facts if fact.free & varied):
        core = fact
        while isinstance(core, t.ForAll):
            core = core.body
        if isinstance(core, t.Distributed | t.Random):
            continue
        if isinstance(core, t.Relation) and core.sign == "=" and _pins(core, fact.free - varied - counts):
            raise Irreducible("an assumed equation ties down the variable that the constant is to be free of")
        assumed.append(substitute(fact, copies))
    return assumed


def _pins(equation: t.Relation, other_symbols: frozenset[Key]) -> bool:
    """Only a normalisation, such as a sum that is 1, is known to leave the copy room to differ."""
    sides = (equation.left, equation.right)
    return bool(other_symbols) or not any(isinstance(side, t.Sum) for side in sides)
