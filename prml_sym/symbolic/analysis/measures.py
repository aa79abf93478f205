"""Integrals and expectations as measures, so that the tactics for inequalities can look at an integrand."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass

from prml_sym.symbolic.analysis.dummies import Dummy, Region, inside
from prml_sym.symbolic.analysis.integrals import INTEGRAL, dummies_of, multiple_integral
from prml_sym.symbolic.atoms.rewriting import containing
from prml_sym.symbolic.atoms.sums import flatten, summation
from prml_sym.symbolic.form.polynomial import NEGATIVE, POSITIVE, Monomial, Poly, Variable, is_natural
from prml_sym.symbolic.form.ring import Ring
from prml_sym.symbolic.order.measures import Measure, namings


@dataclass(frozen=True)
class Integrating:
    """Over a region whose ends, if any, are in order."""

    ring: Ring
    region: Region

    @property
    def is_finite(self) -> bool:
        return self.region.form == "chance" or self.region.outline == ("line", True, True)

    def _dummies(self, variables: Sequence[Variable]) -> list[Dummy]:
        return [Dummy(self.ring, variable, self.region) for variable in variables]

    def variable(self) -> Variable:
        return Dummy.over(self.ring, self.region).variable

    def is_inhabited(self, variable: Variable) -> bool:
        return Dummy(self.ring, variable, self.region).extent == POSITIVE

    def inside(self, *variables: Variable) -> AbstractContextManager[None]:
        return inside(*self._dummies(variables))

    def total(self, body: Poly, *variables: Variable) -> Poly:
        return multiple_integral(body, self._dummies(variables))

    def openings(self, monomial: Monomial, targets: Sequence[Variable]) -> tuple[int, list[Poly]]:
        ring = self.ring
        body, dummies = ring.one, list[Dummy]()
        factors, summed = flatten(ring, monomial, containing(INTEGRAL))
        for atom, power in factors:
            if atom[0].kind is INTEGRAL and is_natural(power):
                for view in (ring.open_afresh(atom) for _ in range(int(power))):
                    body *= view.operand
                    dummies += dummies_of(view)
            else:
                body *= ring.monomial(((atom, power),))
        own = [dummy.variable for dummy in dummies if dummy.region == self.region]
        found = (
            multiple_integral(body.renamed(names), [d for d in dummies if d.variable not in names])
            for names in namings(own, targets)
        )
        return min(len(own), len(targets)), [summation(each, *summed) for each in found]


def integrals_in(poly: Poly) -> list[Measure]:
    ring = poly.ring
    dummies = (d for atom in poly.atoms if atom[0].kind is INTEGRAL for d in dummies_of(ring.open(atom)))
    regions = dict.fromkeys(dummy.region for dummy in dummies if not dummy.extent & NEGATIVE)
    return [Integrating(ring, region) for region in regions]
