"""The readers of constructs that have a file of their own. They are asked first, in this order."""

from __future__ import annotations

from collections.abc import Callable

from prml_sym.latex.elaborate import (
    adjoints,
    compositions,
    derivatives,
    deviations,
    differentials,
    entrywise,
    extrema,
    indicators,
    information,
    moments,
    named_densities,
    named_derivatives,
    numerals,
    orders,
    special_functions,
    spectra,
    unit_vectors,
    variations,
)
from prml_sym.latex.notation.state import State
from prml_sym.latex.syntax.tree import Row
from prml_sym.terms.nodes import Term

FactorReader = Callable[[State, Row, int], tuple[Term, int] | None]
"""The factor that starts at a position and the position after it, or None if it is not this construct."""

FACTORS: tuple[FactorReader, ...] = (
    numerals.read,
    adjoints.read,
    entrywise.read,
    unit_vectors.read,
    variations.read,
    named_derivatives.read,
    compositions.read,
    derivatives.read,
    differentials.read,
    indicators.read,
    orders.read,
    moments.read,
    information.read,
    extrema.read,
    spectra.read,
    named_densities.read,
    special_functions.read,
    deviations.read,
)  # fmt: skip


def factor(state: State, row: Row, at: int) -> tuple[Term, int] | None:
    for read in FACTORS:
        if found := read(state, row, at):
            return found
    return None
