"""Linear inequalities, decided by Fourier-Motzkin elimination. A monomial is an unknown."""

from __future__ import annotations

from collections.abc import Iterable
from typing import NamedTuple

from prml_sym.symbolic.form.polynomial import Monomial, Poly
from prml_sym.terms.nodes import Fact

MOST_INEQUALITIES = 200


class Inequality(NamedTuple):
    """`poly` is at least 0 or, if `strict`, more."""

    poly: Poly
    strict: bool
    sources: frozenset[Fact] = frozenset()


def refutation(inequalities: Iterable[Inequality]) -> frozenset[Fact] | None:
    """If the inequalities are found to have no solution, the sources of those that clash."""
    rows = list(inequalities)
    while len(rows) <= MOST_INEQUALITIES:
        counts: dict[Monomial, list[int]] = {}
        for row in rows:
            value = row.poly.constant
            if value is not None and (value < 0 or (value == 0 and row.strict)):
                return row.sources
            for monomial, coefficient in row.poly.terms.items():
                counts.setdefault(monomial, [0, 0])[coefficient > 0] += 1
        counts.pop((), None)
        if not counts:
            return None
        rows = _without(rows, min(counts, key=lambda monomial: counts[monomial][0] * counts[monomial][1]))
    return None


def _without(rows: list[Inequality], unknown: Monomial) -> list[Inequality]:
    kept = [row for row in rows if unknown not in row.poly.terms]
    below = [row for row in rows if row.poly.terms.get(unknown, 0) > 0]
    for upper in (row for row in rows if row.poly.terms.get(unknown, 0) < 0):
        for lower in below:
            combined = lower.poly * -upper.poly.terms[unknown] + upper.poly * lower.poly.terms[unknown]
            kept.append(Inequality(combined, lower.strict or upper.strict, lower.sources | upper.sources))
    return kept
