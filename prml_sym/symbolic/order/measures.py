"""Ways of adding up a general term that keep its sign: sums over a span here, and integrals elsewhere."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass
from itertools import islice, permutations
from typing import Protocol

from prml_sym.symbolic.atoms.sums import flatten, is_flattenable, nonempty, summation
from prml_sym.symbolic.form.polynomial import Monomial, Poly, Span, Variable
from prml_sym.symbolic.form.ring import Ring

MOST_CHOICES = 24


class Measure(Protocol):
    @property
    def is_finite(self) -> bool:
        """Whether a constant can be added up."""

    def variable(self) -> Variable:
        """A new one."""

    def is_inhabited(self, variable: Variable) -> bool:
        """Whether a positive general term is known to have a positive total."""

    def inside(self, *variables: Variable) -> AbstractContextManager[None]:
        """Within the block the variables are known to be in range."""

    def total(self, body: Poly, *variables: Variable) -> Poly: ...

    def openings(self, monomial: Monomial, targets: Sequence[Variable]) -> tuple[int, list[Poly]]:
        """Over how many of the first targets it is a total, and each general term of which it is that."""


def namings(own: Sequence[Variable], targets: Sequence[Variable]) -> list[dict[Variable, Variable]]:
    """Ways to give the first targets, as many as can be, to a term's own variables."""
    choices = islice(permutations(own, min(len(own), len(targets))), MOST_CHOICES)
    return [dict(zip(chosen, targets, strict=False)) for chosen in choices if chosen]


@dataclass(frozen=True)
class Counting:
    ring: Ring
    span: Span
    is_finite = True

    def variable(self) -> Variable:
        return self.ring.variable(*self.span)

    def is_inhabited(self, variable: Variable) -> bool:
        return nonempty(self.ring, variable) == 1

    def inside(self, *variables: Variable) -> AbstractContextManager[None]:
        return nullcontext()

    def total(self, body: Poly, *variables: Variable) -> Poly:
        return summation(body, *variables)

    def openings(self, monomial: Monomial, targets: Sequence[Variable]) -> tuple[int, list[Poly]]:
        factors, bound = flatten(self.ring, monomial, lambda atom: self.span in atom[0].spans)
        own = [variable for variable in bound if self.ring.spans[variable] == self.span]
        body = Poly(self.ring, {factors: 1})
        found = [
            summation(body.renamed(names), *(v for v in bound if v not in names))
            for names in namings(own, targets)
        ]
        return min(len(own), len(targets)), found


def sums_in(poly: Poly) -> list[Measure]:
    heads = (factor[0][0] for monomial, _ in poly.key for factor in monomial if is_flattenable(factor))
    return [
        Counting(poly.ring, span) for span in dict.fromkeys(span for head in heads for span in head.spans)
    ]
