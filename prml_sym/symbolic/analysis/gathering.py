"""Other forms of a sum of integrals: under one sign, or cut at each other's ends.

Splitting an integrand hides what cancels only over a common denominator, or only by an assumption at each
point. Gathering the parts again brings that back.
"""

from __future__ import annotations

from collections.abc import Hashable, Iterator
from typing import NamedTuple

from prml_sym.symbolic.analysis.dummies import Dummy, Region, has_arbitrary_function, inside
from prml_sym.symbolic.analysis.integrals import INTEGRAL, dummies_of, integral_atom, multiple_integral
from prml_sym.symbolic.analysis.leibniz import is_tame
from prml_sym.symbolic.atoms.rewriting import containing, rewrite_kind, views
from prml_sym.symbolic.atoms.sums import flatten, summation
from prml_sym.symbolic.atoms.symbols import SYMBOL
from prml_sym.symbolic.form.factoring import lowest_terms
from prml_sym.symbolic.form.polynomial import Monomial, Poly, Variable, View, is_natural, merged

MOST_GATHERINGS = 4


class Gathering(NamedTuple):
    """A normal form as `rest` plus the integral of `integrand`."""

    integrand: Poly
    dummy: Dummy
    rest: Poly


class _Opening(NamedTuple):
    """A monomial as an integral over `dummy`. `places` are the arguments of functions that hold the dummy."""

    dummy: Dummy
    places: tuple[Hashable, ...]
    body: Poly
    others: list[Dummy]
    outside: Poly
    summed: tuple[Variable, ...]

    def integrand(self, shared: Dummy) -> Poly:
        body = self.body.renamed({self.dummy.variable: shared.variable})
        return summation(multiple_integral(body, self.others) * self.outside, *self.summed)


def _openings(poly: Poly, monomial: Monomial) -> Iterator[_Opening]:
    ring = poly.ring
    factors, summed = flatten(ring, monomial, containing(INTEGRAL))
    for atom, exponent in factors:
        if atom[0].kind is INTEGRAL and is_natural(exponent):
            view, outside = ring.open_afresh(atom), ring.monomial(merged(factors, ((atom, -1),)))
            dummies = dummies_of(view)
            for dummy in (dummy for dummy in dummies if dummy.region.variables.isdisjoint(summed)):
                others = [other for other in dummies if other != dummy]
                yield _Opening(dummy, _places(view.operand, dummy), view.operand, others, outside, summed)


def _places(body: Poly, dummy: Dummy) -> tuple[Hashable, ...]:
    entries = (
        view for view in views(body, SYMBOL) if view.label.key.arguments or dummy.region.form == "chance"
    )
    found = (
        (view.label.key, n) for view in entries for n, part in enumerate(view.parts) if dummy.is_in(part)
    )
    return tuple(dict.fromkeys(found))


def gatherings(poly: Poly) -> Iterator[Gathering]:
    """Those that take in the most terms come first. The poly may mention no axis."""
    ring = poly.ring
    options = {monomial: list(_openings(poly, monomial)) for monomial, _ in poly.key}
    roles: dict[tuple[Region, Hashable], None] = dict.fromkeys(
        (opening.dummy.region, place)
        for found in options.values()
        for opening in found
        for place in opening.places or (None,)
    )
    choices: list[dict[Monomial, _Opening]] = []
    for region, place in roles:
        fitting = {m: [o for o in found if o.dummy.region == region] for m, found in options.items()}
        chosen = {m: max(found, key=lambda o: place in o.places) for m, found in fitting.items() if found}
        choices += [] if chosen in choices else [chosen]
    for chosen in sorted(choices, key=len, reverse=True)[:MOST_GATHERINGS]:
        shared = Dummy.over(ring, next(iter(chosen.values())).dummy.region)
        with inside(shared):
            integrand = ring.total(opening.integrand(shared) * poly.terms[m] for m, opening in chosen.items())
        yield Gathering(
            integrand, shared, Poly(ring, {m: c for m, c in poly.terms.items() if m not in chosen})
        )


def even_part(integrand: Poly, dummy: Dummy) -> Poly | None:
    """Over a region that is symmetric about 0, the mean of the integrand and its mirror image, if shorter."""
    form, lower, upper = dummy.region
    is_centred = upper is None if lower is None else upper == -lower
    if form != "space" and not (form == "line" and is_centred):
        return None
    parts = map(dummy.ring.monomial, dummy.grouped(integrand))
    if not all(has_arbitrary_function(part, dummy) or is_tame(part, dummy) for part in parts):
        return None  # An odd integrand such as 1/x would get a value where it has none.
    mirrored = dummy.replaced(integrand, lambda row, column: -dummy.entry(row, column))
    if mirrored == integrand:
        return None
    even = lowest_terms(integrand + mirrored).over(2)
    return (
        even
        if sum(len(m) for m in dummy.grouped(even)) < sum(len(m) for m in dummy.grouped(integrand))
        else None
    )


def from_one_origin(poly: Poly) -> Poly:
    """Each integral over an interval as a difference of two that start at 0.

    Those may reach points at which the integrand has no value. Any will do there, so they stay as atoms.
    """
    ring = poly.ring

    def cut(body: Poly, done: list[Dummy], left: list[Dummy]) -> Poly:
        if not left:
            return integral_atom(body, done)
        dummy, (form, lower, upper) = left[0], left[0].region
        if form != "line":
            return cut(body, [*done, dummy], left[1:])
        above = [] if upper == 0 else [(dummy.between(ring.zero, upper), 1)]
        below = [] if lower == 0 else [(dummy.between(ring.zero, lower), -1)]
        below = [(dummy.between(None, ring.zero), 1)] if lower is None else below
        return ring.total(cut(body, [*done, piece], left[1:]) * sign for piece, sign in (*above, *below))

    def build(view: View) -> Poly:
        return ring.total(cut(ring.monomial(m), [], dummies_of(view)) * c for m, c in view.operand.key)

    regions = {dummy.region for view in views(poly, INTEGRAL) for dummy in dummies_of(view)}
    if sum(region.form == "line" for region in regions) < 2:
        return poly
    return rewrite_kind(poly, INTEGRAL, build)
