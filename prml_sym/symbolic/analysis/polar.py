"""Polar coordinates: a function of one definite quadratic form, as an integral over the values of that form.

With u = (x - m)^T P (x - m) / 2 in D dimensions, dx is the mass of exp(-u) times u^(D/2 - 1) du / Γ(D/2).
"""

from __future__ import annotations

from contextlib import suppress

from prml_sym.symbolic.analysis.dummies import Conditions, Dummy, inside
from prml_sym.symbolic.analysis.gaussian import HALF, Square, completed, entries_of, quadratic_of
from prml_sym.symbolic.analysis.integrals import integral
from prml_sym.symbolic.analysis.kernels import positive_power
from prml_sym.symbolic.atoms.rewriting import map_atoms, rebuilt, with_parts
from prml_sym.symbolic.atoms.special import reciprocal_gamma
from prml_sym.symbolic.atoms.sums import SUM
from prml_sym.symbolic.form.budget import Unsupported
from prml_sym.symbolic.form.factoring import lowest_terms, reciprocal
from prml_sym.symbolic.form.polynomial import Atom, Monomial, Poly, mentioning


def over_shells(body: Poly, dummy: Dummy) -> Poly | None:
    """The integral over a whole space of columns, which must converge."""
    shells = _Shells(body, dummy)
    with suppress(Unsupported), inside(shells.level):
        profile, half = shells.of(body), dummy.shape[0] * HALF
        if shells.bowl is not None:
            weight = shells.bowl[1].volume * reciprocal_gamma(half)
            return weight * integral(profile * positive_power(shells.level.value, half - 1), shells.level)
    return None


class _Shells:
    """Writes a normal form in terms of u. The first quadratic that it meets says what u is."""

    def __init__(self, body: Poly, dummy: Dummy) -> None:
        self.dummy, self.level, self.variables = dummy, Dummy.positive(dummy.ring), body.variables
        self.bowl: tuple[Poly, Square] | None = None
        """A quadratic whose value is its peak less u."""

    def of(self, poly: Poly) -> Poly:
        ring, groups = poly.ring, self.dummy.grouped(poly).items()
        plain = ring.total(ring.monomial(m) * c for m, c in groups if self._is_quadratic(m))
        rest = map_atoms(poly - plain, mentioning(self.dummy.variable), self._of_atom)
        return self._of_quadratic(plain) + rest

    def _is_quadratic(self, monomial: Monomial) -> bool:
        term = entries_of(monomial, self.dummy)
        return not term.others and len(term.rows) <= 2

    def _of_atom(self, atom: Atom) -> Poly:
        view = self.dummy.ring.open_afresh(atom)
        if view.kind is SUM and self._is_quadratic(((atom, 1),)):
            return self._of_quadratic(self.dummy.ring.monomial(((atom, 1),)))
        if view.bound or self.dummy.row_of(atom) is not None:
            raise Unsupported("an integrand that depends on the direction")
        return rebuilt(with_parts(view, self.of))

    def _of_quadratic(self, poly: Poly) -> Poly:
        if not self.dummy.is_in(poly):
            return poly
        self.bowl = self.bowl or self._as_bowl(poly) or self._as_bowl(-poly)
        if self.bowl is not None:
            bowl, square = self.bowl
            for monomial, size in self.dummy.grouped(bowl).items():
                if monomial and poly.ring.knowledge.is_nonzero(size):
                    ratio = self.dummy.grouped(poly).get(monomial, poly.ring.zero) * reciprocal(size)
                    if not self.dummy.is_in(rest := lowest_terms(poly - ratio * bowl)):
                        return ratio * (square.peak - self.level.value) + rest
        raise Unsupported("an integrand that is no function of one definite form")

    def _as_bowl(self, poly: Poly) -> tuple[Poly, Square] | None:
        form = quadratic_of(poly, self.dummy) if poly.variables <= self.variables else None
        square = None if form is None else completed(form, Conditions())
        return None if square is None else (poly, square)
