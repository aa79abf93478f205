"""Rewritings that keep the value, and that make two forms of one thing meet. Each looks at the whole form."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import reduce
from itertools import pairwise
from math import floor, lcm
from operator import or_

from prml_sym.symbolic.atoms.elementary import EXP, POWER, exp, log, pi, power, rational_power
from prml_sym.symbolic.atoms.guards import GUARD, guard
from prml_sym.symbolic.atoms.products import PRODUCT, product
from prml_sym.symbolic.atoms.rewriting import (
    containing,
    rebuilt,
    replace_atom,
    rewrite,
    rewrite_kind,
    substitute,
    views,
)
from prml_sym.symbolic.atoms.special import (
    COSINE,
    HALF,
    MOST_STEPS,
    POLYGAMMA,
    RECIPROCAL_GAMMA,
    SINE,
    polygamma_rise,
    reciprocal_gamma,
)
from prml_sym.symbolic.atoms.sums import SUM, flatten, solved_for, summation
from prml_sym.symbolic.atoms.symbols import SYMBOL
from prml_sym.symbolic.form.budget import Undefined
from prml_sym.symbolic.form.factoring import GROUP, divided_out
from prml_sym.symbolic.form.polynomial import (
    ANY_SIGN,
    NEGATIVE,
    NONNEGATIVE,
    NONZERO,
    POSITIVE,
    ZERO,
    Atom,
    Head,
    Monomial,
    Poly,
    Rational,
    Signs,
    Span,
    Variable,
    View,
    is_guard,
    is_natural,
)
from prml_sym.symbolic.form.ring import Ring

MOST_VALUES = 4
MOST_TERMS_AT_VALUES = 6
MOST_ROUNDS = 6
NEAR = 3


def on_finite_values(poly: Poly) -> Poly:
    """A function of something with few values, such as t_n in {-1, 1}, becomes a polynomial of low degree."""
    knowledge = poly.ring.knowledge
    keys = {
        key for fact in knowledge.facts if 1 < len(fact.values) <= MOST_VALUES for key in fact.poly.symbols
    }
    if keys.isdisjoint(poly.symbols):
        return poly

    def interpolated(part: Poly) -> Poly:
        for view in views(part, SYMBOL) if not keys.isdisjoint(part.symbols) else ():
            if view.label.key in keys and part.variables.issuperset(view.atom[1]):
                values = knowledge.values(view.atom)
                if 1 < len(values) <= MOST_VALUES:
                    part = _interpolated(part, view.atom, values)
        return part

    return rewrite(poly, lambda atom: not keys.isdisjoint(atom[0].symbols), then=interpolated)


def signs_at_values(poly: Poly) -> Signs:
    """The signs that a short form takes at each value of an outermost atom that has few."""
    knowledge = poly.ring.knowledge
    if not 1 < len(poly.terms) <= MOST_TERMS_AT_VALUES:
        return ANY_SIGN
    for atom in (atom for atom in poly.atoms if atom[0].kind is SYMBOL):
        if 1 < len(values := knowledge.values(atom)) <= MOST_VALUES:
            try:
                points = [replace_atom(poly, atom, poly.ring.coerce(value)) for value in values]
            except Undefined:
                return ANY_SIGN
            return reduce(or_, map(knowledge.signs, points))
    return ANY_SIGN


def _interpolated(poly: Poly, atom: Atom, values: Sequence[Rational]) -> Poly:
    ring = poly.ring
    unknown = Poly(ring, {((atom, 1),): 1})

    def depends(other: Atom) -> bool:
        inside = views(Poly(ring, {((other, 1),): 1}), SYMBOL)
        return atom[0].symbols <= other[0].symbols and any(view.atom == atom for view in inside)

    def through_values(factors: Monomial) -> Poly:
        whole = Poly(ring, {factors: 1})
        if all(other == atom and is_natural(e) and e < len(values) for other, e in factors):
            return whole
        try:
            points = [replace_atom(whole, atom, ring.coerce(value)) for value in values]
        except Undefined:
            return whole
        if not all(map(ring.knowledge.is_defined, points)) or any(is_guard(other) for other, _ in factors):
            return whole
        return ring.total(
            point * ring.product((unknown - other).over(value - other) for other in values if other != value)
            for point, value in zip(points, values, strict=True)
        )

    return ring.total(through_values(factors) * rest for factors, rest in poly.grouped(depends).items())


def with_exponents_gathered(poly: Poly) -> Poly:
    """The exponentials in a monomial get one exponent in lowest terms, and so do powers of one base."""
    ring = poly.ring

    def chosen(atom: Atom) -> bool:
        return atom[0].kind in (POWER, EXP)

    def gathered(factors: Monomial) -> Poly:
        exponents: dict[Poly | None, Poly] = {}
        for atom, count in factors:
            *base, exponent = ring.open(atom).parts
            if base and count.denominator != 1:
                return Poly(ring, {factors: 1})
            key = base[0] if base else None
            exponents[key] = exponents.get(key, ring.zero) + exponent * count
        return ring.product(
            exp(divided_out(e)) if base is None else power(base, e) for base, e in exponents.items()
        )

    def step(part: Poly) -> Poly:
        return ring.total(gathered(factors) * rest for factors, rest in part.grouped(chosen).items())

    if POWER not in poly.kinds and not {EXP, GROUP} <= poly.kinds:
        return poly
    return rewrite(poly, lambda atom: POWER in atom[0].kinds or {EXP, GROUP} <= atom[0].kinds, then=step)


def with_gammas_aligned(poly: Poly) -> Poly:
    """Arguments that differ by integers rise to the highest, by recurrences that hold with no condition."""
    ring = poly.ring

    def family(view: View) -> tuple[Head, int]:
        steps = floor(view.operand.offset)
        return ring.atom(view.kind, view.label, (view.operand - steps,)).atoms[0][0], steps

    shifts: dict[Head, set[int]] = {}
    for head, steps in map(family, views(poly, RECIPROCAL_GAMMA, POLYGAMMA)):
        shifts.setdefault(head, set()).add(steps)
    if all(len(found) == 1 for found in shifts.values()):
        return poly

    def build(view: View) -> Poly:
        if view.kind not in (RECIPROCAL_GAMMA, POLYGAMMA):
            return rebuilt(view)
        head, steps = family(view)
        rise = max(shifts.get(head, {steps})) - steps
        below = [view.operand + step for step in range(rise if rise <= MOST_STEPS else 0)]
        top = ring.atom(view.kind, view.label, (view.operand + len(below),))
        if view.kind is RECIPROCAL_GAMMA:
            return top * ring.product(below)
        return top - polygamma_rise(ring, view.label, below)

    return rewrite(poly, containing(RECIPROCAL_GAMMA, POLYGAMMA), build)


def with_gammas_halved(poly: Poly) -> Poly:
    """Legendre's duplication formula, for an argument that grows twice as fast as another."""
    rates = {view.operand - view.operand.offset for view in views(poly, RECIPROCAL_GAMMA)}
    doubled = {rate for rate in rates if rate and rate.over(2) in rates}

    def build(view: View) -> Poly:
        if view.operand - view.operand.offset not in doubled:
            return rebuilt(view)
        half = view.operand.over(2)
        scale = exp((1 - view.operand) * log(poly.ring.coerce(2))) * rational_power(pi(poly.ring), HALF)
        return scale * reciprocal_gamma(half) * reciprocal_gamma(half + HALF)

    return with_gammas_aligned(rewrite_kind(poly, RECIPROCAL_GAMMA, build)) if doubled else poly


def with_angles_aligned(poly: Poly) -> Poly:
    """Sines and cosines of fractions of one angle are expanded in the least such fraction."""
    ring = poly.ring

    def family(view: View) -> tuple[Head, Poly, Fraction]:
        (share,) = view.operand.terms.values()
        unit = view.operand.over(share)
        return SINE.of(unit).atoms[0][0], unit, Fraction(share)

    parts: dict[Head, set[int]] = {}
    for head, _, share in map(family, views(poly, SINE, COSINE)):
        parts.setdefault(head, set()).add(share.denominator)
    if all(len(found) == 1 for found in parts.values()):
        return poly

    def build(view: View) -> Poly:
        if view.kind not in (SINE, COSINE) or len(view.operand.terms) != 1:
            return rebuilt(view)
        head, unit, share = family(view)
        finest = lcm(share.denominator, *parts.get(head, ()))
        if not 0 < share * finest <= MOST_STEPS:
            return rebuilt(view)
        step_sine, step_cosine = SINE.of(unit.over(finest)), COSINE.of(unit.over(finest))
        sine, cosine = ring.zero, ring.one
        for _ in range(int(share * finest)):
            sine, cosine = sine * step_cosine + cosine * step_sine, cosine * step_cosine - sine * step_sine
        return sine if view.kind is SINE else cosine

    return rewrite(poly, containing(SINE, COSINE), build)


def with_guards_expanded(poly: Poly) -> Poly:
    """Under a sum, j != i becomes 1 - δ, and of j < i and j > i only one is kept.

    That takes the body to more points, so it is done only where the body is known to be defined.
    """

    def build(view: View) -> Poly:
        result = rebuilt(view)
        for _ in range(MOST_ROUNDS):
            before, result = result, poly.ring.total(_expanded(m, poly.ring) * c for m, c in result.key)
            if result == before:
                break
        return result

    def touched(atom: Atom) -> bool:
        return SUM in atom[0].kinds and any(kind.is_guard for kind in atom[0].kinds)

    return rewrite(poly, touched, lambda view: build(view) if view.kind is SUM else rebuilt(view))


def _expanded(monomial: Monomial, ring: Ring) -> Poly:
    whole = Poly(ring, {monomial: 1})
    factors, bound = flatten(ring, monomial)
    for place, (atom, _) in enumerate(factors):
        rest = Poly(ring, {factors[:place] + factors[place + 1 :]: 1})
        if not is_guard(atom) or atom[0].label == ZERO or set(bound).isdisjoint(atom[1]):
            continue
        view = ring.open(atom)
        if not ring.knowledge.is_defined(rest * view.raised()):
            break
        if (other := _reoriented(view, rest, bound, whole)) is not None:
            return other
    return whole


def _reoriented(view: View, rest: Poly, bound: Sequence[Variable], whole: Poly) -> Poly | None:
    def summed(guards: Poly) -> Poly:
        return summation(rest * guards, *bound)

    tested = view.operand
    if view.label == NONZERO:
        return summed(1 - guard(tested, ZERO))
    if view.label == NONNEGATIVE:
        offset = tested.offset if view.ring.knowledge.is_integer(tested) else 0
        if -1 < offset <= NEAR:
            return summed(guard(tested, POSITIVE) + guard(tested, ZERO))
        if -NEAR <= offset < -1:
            return summed(guard(tested + 1, NONNEGATIVE) - guard(tested + 1, ZERO))
        if offset != -1:
            return None
        tested += 1
    mirrored = summed(guard(tested, NEGATIVE))
    if mirrored.key > whole.key:
        return None
    both = summed(1 - guard(tested, ZERO))
    return both.over(2) if mirrored == whole else both - mirrored


def with_fractions_added(poly: Poly) -> Poly:
    """Terms that have denominators in one summed index are put over a common one, inside the sum."""
    ring = poly.ring
    bodies: dict[Variable, list[Poly]] = {}
    indices: dict[Span, Variable] = {}
    others = []
    for monomial, coefficient in poly.key:
        factors, bound = flatten(ring, monomial)
        below = {v for atom, e in factors if atom[0].kind is GROUP and e < 0 for v in atom[1] if v in bound}
        if len(below) != 1:
            others.append(Poly(ring, {monomial: coefficient}))
            continue
        (own,) = below
        index = indices.setdefault(ring.spans[own], own)
        body = summation(Poly(ring, {factors: coefficient}), *(v for v in bound if v != own))
        bodies.setdefault(index, []).append(body.renamed({own: index}))
    return ring.total([*others, *(summation(divided_out(ring.total(b)), v) for v, b in bodies.items())])


def cuts_of(polys: Sequence[Poly]) -> list[Poly]:
    """Each place at which the range of some sum or product begins, has ended, or leaves a value out."""
    ends = (
        end
        for poly in polys
        for view in views(poly, SUM, PRODUCT)
        for lower, upper in map(view.ring.bounds, view.bound)
        for end in (lower, upper + 1)
    )
    left_out = (
        solution[0] + step
        for poly in polys
        for view in views(poly, GUARD)
        if view.label == NONZERO
        and len(view.atom[1]) == 1
        and (solution := solved_for(view.operand, *view.atom[1]))
        for step in (0, 1)
    )
    return [end for end in dict.fromkeys((*ends, *left_out)) if not end.variables]


def _pieces(ring: Ring, variable: Variable, cuts: Sequence[Poly]) -> list[Variable]:
    lower, upper = ring.bounds(variable)
    ends = [lower, upper + 1]
    for cut in cuts:
        for place, (start, stop) in enumerate(pairwise(ends) if cut not in ends else (), 1):
            if ring.knowledge.has_sign(cut - start, NONNEGATIVE) and ring.knowledge.has_sign(
                stop - cut, NONNEGATIVE
            ):
                ends.insert(place, cut)
                break
    return (
        [variable] if len(ends) == 2 else [ring.variable(start, stop - 1) for start, stop in pairwise(ends)]
    )


def cut_at(poly: Poly, cuts: Sequence[Poly]) -> Poly:
    """Each range is split at the cuts known to lie in it. None grows, so no new term needs a value."""
    ring = poly.ring

    def pieces(parts: Sequence[Poly], variable: Variable) -> Iterator[tuple[Variable, list[Poly]]]:
        for piece in _pieces(ring, variable, cuts):
            yield piece, [substitute(part, {variable: ring.index(piece)}) for part in parts]

    def summed(body: Poly, variables: Sequence[Variable], done: tuple[Variable, ...] = ()) -> Poly:
        if not variables or not body:
            return summation(body, *done)
        return ring.total(
            summed(part, variables[1:], (*done, v)) for v, (part,) in pieces([body], variables[0])
        )

    def build(view: View) -> Poly:
        if view.kind is SUM:
            return summed(view.operand, view.bound)
        if view.kind is not PRODUCT:
            return rebuilt(view)
        return ring.product(product(body, v, chosen) for v, (body, chosen) in pieces(view.parts, *view.bound))

    return rewrite(poly, containing(SUM, PRODUCT), build)


def with_tails_completed(poly: Poly) -> Poly:
    """A sum from M + 1 to D as one from 1 to D less one from 1 to M, for equations about whole ranges."""
    ring, knowledge = poly.ring, poly.ring.knowledge

    def build(view: View) -> Poly:
        for variable in view.bound if view.kind is SUM else ():
            lower, upper = ring.bounds(variable)
            if lower.constant is not None or lower.variables or upper.variables:
                continue
            whole, head = ring.variable(ring.one, upper), ring.variable(ring.one, lower - 1)
            is_inside = all(knowledge.has_sign(gap, NONNEGATIVE) for gap in (lower - 1, upper - lower + 1))
            if is_inside and knowledge.is_defined(view.operand.renamed({variable: whole})):
                others = [other for other in view.bound if other != variable]
                all_terms, first_terms = (
                    summation(view.operand.renamed({variable: v}), v, *others) for v in (whole, head)
                )
                return all_terms - first_terms
        return rebuilt(view)

    return rewrite(poly, containing(SUM), build)


def doubtful_cuts(poly: Poly, cuts: Sequence[Poly]) -> Iterator[Poly]:
    """What would have to be at least 0 for a cut near an end of a range to lie in it."""
    for view in views(poly, SUM, PRODUCT):
        for lower, upper in map(view.ring.bounds, view.bound):
            for cut in cuts:
                gaps = (cut - lower, upper + 1 - cut)
                for near, far in (gaps, gaps[::-1]):
                    if (
                        0 < (near.constant or 0) <= NEAR
                        and not far.variables
                        and guard(far, NONNEGATIVE).constant is None
                    ):
                        yield far
