"""Ways to split a goal: into cases that cover every point, or into the two parts of an induction."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass

from prml_sym.symbolic.atoms.elementary import ABS, EXP, POWER, SIGN
from prml_sym.symbolic.atoms.guards import GUARD
from prml_sym.symbolic.atoms.inverses import DETERMINANT
from prml_sym.symbolic.atoms.products import PRODUCT
from prml_sym.symbolic.atoms.rewriting import refreshed, replace_atom, substitute, views
from prml_sym.symbolic.atoms.sums import SUM, solved_for
from prml_sym.symbolic.atoms.symbols import SYMBOL, scalar_symbol
from prml_sym.symbolic.form.budget import Undefined
from prml_sym.symbolic.form.known import Known
from prml_sym.symbolic.form.polynomial import (
    ANY_SIGN,
    NEGATIVE,
    NONNEGATIVE,
    NONZERO,
    POSITIVE,
    ZERO,
    Atom,
    Poly,
)
from prml_sym.symbolic.tactics.matching import flattened
from prml_sym.terms.node import Key

HIGHEST_START = 3


def buried_symbols(poly: Poly) -> Iterator[Key]:
    """Those that occur other than as factors of a polynomial, and so are costly to substitute for."""
    for monomial in poly.terms:
        for (head, _), exponent in flattened(poly.ring, monomial).factors:
            if head.kind is not SYMBOL or exponent < 0:
                yield from head.symbols
            else:
                yield from (key for part in head.parts for key in part.symbols)


def on_signs(poly: Poly) -> list[Known]:
    """The cases of the first comparison, absolute value or finite choice that no sum runs over."""
    knowledge = poly.ring.knowledge
    for view in views(poly, GUARD, ABS, SIGN, POWER):
        operand = view.operand
        if not operand.variables <= poly.variables or not knowledge.is_defined(operand):
            continue
        if view.kind is GUARD:
            groups = [view.label, ANY_SIGN & ~view.label]
        else:
            groups = [POSITIVE, NEGATIVE, ZERO] if view.kind is not ABS else [NONNEGATIVE, NEGATIVE]
        possible = knowledge.signs(operand)
        if len(open_groups := [group for group in groups if group & possible]) > 1:
            return [Known(operand, group & possible) for group in open_groups]
    for view in views(poly, SYMBOL):
        if not view.atom[1] and (values := knowledge.values(view.atom)):
            return [Known(view.raised() - value, ZERO) for value in values]
    return []


def on_singularity(poly: Poly) -> list[Known]:
    """A determinant is 0 if an inverse would lead to a contradiction."""
    found = [poly.ring.open(atom).raised() for atom in poly.atoms if atom[0].kind is DETERMINANT]
    if len(poly.terms) != 1 or len(found) != 1 or not poly.ring.knowledge.is_defined(found[0]):
        return []
    is_open = poly.ring.knowledge.signs(found[0]) not in (ZERO, NONZERO, POSITIVE, NEGATIVE)
    return [Known(found[0], NONZERO), Known(found[0], ZERO)] if is_open else []


def on_bound(poly: Poly) -> list[Known]:
    return [Known(poly, NONNEGATIVE), Known(poly, NEGATIVE)]


def in_case(poly: Poly, case: Known) -> tuple[Poly, list[Known]]:
    """The goal where the case is supposed, and the equation that the case amounts to, if it does."""
    knowledge = poly.ring.knowledge
    zero = next(
        (p for p in (case.poly + 1, case.poly - 1) if case.signs != NONZERO and knowledge.has_sign(p, ZERO)),
        None,
    )
    zero = case.poly if case.signs == ZERO else zero
    if zero is None:
        return refreshed(poly), []
    for variable in sorted(zero.variables, reverse=True):
        if solution := solved_for(zero, variable):
            return refreshed(substitute(poly, {variable: solution[0]})), []
    return refreshed(poly), [Known(zero, ZERO)]


@dataclass(frozen=True)
class Induction:
    """On the end of a range. The goal is 0 if `first` is and, under `facts`, each step leads to the next."""

    poly: Poly
    end: Atom
    first: Poly
    counter: Poly
    facts: tuple[Known, ...]

    def step(self) -> tuple[Poly, Poly]:
        """The goal before and at the counter. The claim vouches for neither being defined."""
        values = (self.counter - 1, self.counter)
        before, after = (replace_atom(self.poly, self.end, value) for value in values)
        if not (self.poly.ring.knowledge.is_defined(before) and self.poly.ring.knowledge.is_defined(after)):
            raise Undefined("a step of an induction that may have no value")
        return before, after


def induction(poly: Poly) -> Induction | None:
    """For a goal with a sum or product of a formula in its index, or with products of families."""
    ring, knowledge = poly.ring, poly.ring.knowledge
    for view in views(poly, SUM, PRODUCT):
        upper = ring.bounds(view.bound[0])[1]
        end = upper - upper.offset
        has_family = any(
            not set(view.bound).isdisjoint(entry.atom[1]) for entry in views(view.operand, SYMBOL)
        )
        is_triangular = not poly.kinds.isdisjoint((GUARD, PRODUCT)) and not poly.kinds.isdisjoint(
            (EXP, PRODUCT)
        )
        if (has_family and not is_triangular) or end.as_atom is None or end.variables:
            continue
        starts = range(HIGHEST_START, -1, -1)
        start = next((start for start in starts if knowledge.has_sign(end - start, NONNEGATIVE)), None)
        if start is not None:
            counter = scalar_symbol(ring, Key(f"#{ring.number(object())}"))
            facts = (
                Known(counter, is_integer=True),
                Known(counter - start - 1, NONNEGATIVE),
                Known(end - counter, NONNEGATIVE),
            )
            try:
                return Induction(
                    poly, end.as_atom, replace_atom(poly, end.as_atom, ring.coerce(start)), counter, facts
                )
            except Undefined:
                return None
    return None
