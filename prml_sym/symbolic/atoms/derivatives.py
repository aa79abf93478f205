"""Differentiation of a normal form by one entry of a symbol. Each kind of atom has its own chain rule."""

from __future__ import annotations

from prml_sym.symbolic.atoms.guards import delta
from prml_sym.symbolic.atoms.symbols import SYMBOL, Use
from prml_sym.symbolic.form.budget import Unsupported
from prml_sym.symbolic.form.polynomial import Atom, Poly, merged


def derivative(poly: Poly, by: Use) -> Poly:
    """All entries of the symbol count as independent, so no fact may have been used that ties them.

    `Lowering.varying` provides such a symbol.
    """
    ring = poly.ring
    slopes: dict[Atom, Poly] = {}

    def of_atom(atom: Atom) -> Poly:
        view = ring.open_afresh(atom)
        if view.kind is SYMBOL and view.label.key == by.key:
            return ring.product(map(delta, view.parts, (by.row, by.column, *by.indices)))
        if any(end is not None and by.key in end.symbols for span in atom[0].spans for end in span):
            raise Unsupported("a derivative by a size or by the end of a range")
        return view.kind.derivative(view, of)

    def of(part: Poly) -> Poly:
        found = []
        for atom in (atom for atom in part.atoms if by.key in atom[0].symbols):
            if atom not in slopes:
                slopes[atom] = of_atom(atom)
            lowered = (
                (merged(monomial, ((atom, -1),)), coefficient * exponent)
                for monomial, coefficient in part.terms.items()
                for other, exponent in monomial
                if other == atom
            )
            found.append(ring.collect(lowered) * slopes[atom] if slopes[atom] else ring.zero)
        return ring.total(found)

    return of(poly)
