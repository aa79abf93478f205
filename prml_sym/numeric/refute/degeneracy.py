"""Points that satisfy the assumed equations only in a trivial way, at which a false claim holds too."""

from __future__ import annotations

from collections.abc import Sequence

from prml_sym.numeric.arithmetic.matrices import entries_of
from prml_sym.numeric.arithmetic.scalars import Layer, Scalar, may_be_zero
from prml_sym.numeric.refute.question import Observation, Question
from prml_sym.terms import nodes as t
from prml_sym.terms.node import Key


def degeneracy(question: Question, held: Sequence[Observation]) -> str:
    """What was special about all of these points, though no assumption says so outright; or nothing."""
    equations = [condition.body for condition in question.plan.conditions if condition.is_equation]
    solved = {key for equation in equations for key in question.vocabulary.needs(equation)}
    for key in sorted(solved.difference(*map(_given_by, equations))):
        values = [entries for seen in held if (entries := _entries(seen, key))]
        if not values or not all(map(_are_alike, values)):
            continue
        if all(may_be_zero(own[0]) for own in values):
            return f"only where {key.name} is 0"
        # That three or more members agree each time is no accident of a small size.
        most = max(map(len, values))
        if most == 2 or (most > 2 and key.arguments):
            return f"only where the values of {key.name} are all the same"
    return ""


def _given_by(equation: t.Fact) -> set[Key]:
    """The symbol that stands alone on one side, and not on the other."""
    sides = equation.children
    wholes = (side.matrix if isinstance(side, t.Entry) else side for side in sides)
    pairs = zip(wholes, reversed(sides), strict=True)
    return {own.key for own, other in pairs if isinstance(own, t.Symbol) and own.key not in other.free}


def _entries(seen: Observation, key: Key) -> list[Scalar]:
    members = (value for member, (value, _) in seen.members.items() if member[0] == key)
    return [entry for value in members for entry in entries_of(value)]


def _are_alike(entries: list[Scalar]) -> bool:
    """One that is being differentiated or integrated stands for many values, and is taken to vary."""
    if any(isinstance(entry, Layer) for entry in entries):
        return False
    return all(may_be_zero(entry - entries[0]) for entry in entries[1:])
