"""An inequality in outline: each sum, integral and value of a function is a letter of which nothing is known.

That is more general than the claim. It is all that a chain of earlier results needs, and far less work.
No average may be left in it: a letter is not random, and a law that mentions a sum is dropped.
"""

from __future__ import annotations

from typing import NamedTuple

from prml_sym.symbolic.context.preparation import Origins, Prepared
from prml_sym.terms import nodes as t
from prml_sym.terms.optimisation import Extremum

_WHOLE = t.Sum | t.Product | t.Integral | t.Limit | t.Derivative | t.At | t.Norm | t.Average | Extremum
_ARITHMETIC = t.Add | t.Neg | t.Mul | t.Div | t.Power | t.Call


class _Letters(NamedTuple):
    names: dict[t.Term, t.Symbol]

    def of(self, term: t.Term) -> t.Term:
        """Only parts that are sure to be evaluated are named, so each letter has a value."""
        if isinstance(term, _WHOLE) or (isinstance(term, t.Symbol) and term.arguments):
            return self.names.setdefault(term, t.Symbol(f"#outline{len(self.names)}"))
        of_scalars = all(isinstance(child, t.Term) and child.scalar for child in term.children)
        return term.map(self.of) if isinstance(term, _ARITHMETIC) and of_scalars else term


def _is_comparison(fact: t.Fact) -> bool:
    return isinstance(fact, t.Relation) and fact.sign != "!=" and fact.left.scalar and fact.right.scalar


def _has_average(fact: t.Fact) -> bool:
    return any(isinstance(part, t.Average) for part in fact.walk())


def _here(fact: t.Fact, assumptions: Origins) -> t.Fact:
    """A fact about all values of an index, at the value that the claim has by that name."""
    while isinstance(fact, t.ForAll) and t.Member(fact.variable, fact.domain) in assumptions:
        fact = fact.body
    return fact


def outline(prepared: Prepared) -> Prepared | None:
    """None unless the goal is an inequality, all of whose letters the assumptions speak of."""
    goal, assumptions = prepared
    if not isinstance(goal, t.Relation) or not _is_comparison(goal) or goal.sign == "=":
        return None
    letters = _Letters({})
    kept: Origins = {}
    for general, origin in assumptions.items():
        if isinstance(general, t.Member) or not any(isinstance(part, _WHOLE) for part in general.walk()):
            kept[general] = origin
        if isinstance(fact := _here(general, assumptions), t.Relation) and _is_comparison(fact):
            sides = letters.of(fact.left), letters.of(fact.right)
            signs: list[t.Comparison] = ["<=", ">="] if fact.sign == "=" else [fact.sign]
            if sides != (fact.left, fact.right):
                kept |= {t.Relation(sign, *sides): origin for sign in signs}
    count = len(letters.names)
    plain = t.Relation(goal.sign, letters.of(goal.left), letters.of(goal.right))
    if plain == goal or len(letters.names) != count or _has_average(plain):
        return None
    return Prepared(plain, {fact: origin for fact, origin in kept.items() if not _has_average(fact)})
