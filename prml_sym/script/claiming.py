"""One claim that is not LaTeX, as an exercise of its own."""

from __future__ import annotations

from collections.abc import Sequence

from prml_sym.interop.scopes import scope_of, set_aside
from prml_sym.latex.syntax.errors import Unreadable
from prml_sym.script.exercise import Exercise
from prml_sym.script.lines import Derivation
from prml_sym.terms import nodes as t
from prml_sym.terms.queries import extents


def derivation_of(claim: object, assume: Sequence[object], define: Sequence[object]) -> Derivation:
    """LaTeX may use the symbols of the rest. Symbols that a script declared keep what it declared of them."""
    claims, assumed, defined = (
        [each for given in group for each in ([given] if isinstance(given, str) else t.as_facts(given))]
        for group in ([claim], assume, define)
    )
    facts = [each for each in (*claims, *assumed, *defined) if isinstance(each, t.Fact)]
    scope = next(filter(None, (scope_of(fact, own_only=True) for fact in facts)), None)
    with set_aside():
        exercise = Exercise("")
        if scope:
            exercise.inherit(scope)
        exercise.limits.update(*map(extents, facts))
        for fact in facts:
            exercise.own(fact)
        try:
            for each in defined:
                exercise.define_by(each)
            exercise.assume(*assumed)
        except Unreadable as error:
            raise ValueError(error.message) from error
        for each in claims:
            exercise.show(each)
        return exercise.derivation(lambda line: line.role == "derived")
