"""Finite sums over integer spans.

A sum atom is one connected monomial, with every sum inside it flattened and its variables named by their
places. Deltas are summed away, short spans are written out, polynomials are summed in closed form, and an
index is shifted so that its least offset is 0. A span that depends on another variable becomes a guard.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from math import comb
from typing import NamedTuple

import flint

from prml_sym.symbolic.atoms.guards import GUARD, guard, within
from prml_sym.symbolic.atoms.rewriting import substitute
from prml_sym.symbolic.form import labelling
from prml_sym.symbolic.form.budget import OutOfBudget
from prml_sym.symbolic.form.polynomial import (
    ANY_SIGN,
    NEGATIVE,
    NONNEGATIVE,
    POSITIVE,
    ZERO,
    Atom,
    Factor,
    Kind,
    Monomial,
    Poly,
    Signs,
    Variable,
    View,
    Writer,
    is_guard,
    is_natural,
    mentioning,
    merged,
    partition,
    renamed,
)
from prml_sym.symbolic.form.ring import Ring
from prml_sym.symbolic.form.subscripts import offsets_of
from prml_sym.terms.nodes import Term

MOST_DEGREE = 60
MOST_INDICES = 200


class SumKind(Kind):
    def rebuild(self, view: View) -> Poly:
        return summation(view.operand, *view.bound)

    def derivative(self, view: View, of: Callable[[Poly], Poly]) -> Poly:
        return summation(of(view.operand), *view.bound)

    def signs(self, view: View) -> Signs:
        knowledge = view.ring.knowledge
        signs = knowledge.signs(view.operand)
        if signs & POSITIVE and signs & NEGATIVE:
            return ANY_SIGN
        is_inhabited = all(nonempty(view.ring, variable) == 1 for variable in view.bound)
        return signs if is_inhabited else signs | ZERO

    def is_integer(self, view: View) -> bool:
        return view.ring.knowledge.is_integer(view.operand)

    def to_term(self, view: View, writer: Writer) -> Term:
        return writer.sum(view)


SUM = SumKind()


class Flat(NamedTuple):
    """A monomial summed over variables."""

    factors: Monomial
    bound: tuple[Variable, ...]


def nonempty(ring: Ring, variable: Variable) -> Poly:
    lower, upper = ring.spans[variable]
    return ring.one if lower is None or upper is None else guard(upper - lower, NONNEGATIVE)


def is_flattenable(factor: Factor) -> bool:
    (head, _), exponent = factor
    ends = (end for span in head.spans for end in span if end is not None)
    return head.kind is SUM and is_natural(exponent) and not any(end.variables for end in ends)


def flatten(ring: Ring, monomial: Monomial, chosen: Callable[[Atom], bool] = lambda atom: True) -> Flat:
    """Open the chosen sums among the factors, each copy with variables of its own."""
    factors: list[Factor] = []
    bound: list[Variable] = []
    for factor in monomial:
        if is_flattenable(factor) and chosen(factor[0]):
            if len(bound) + factor[1] * len(factor[0][0].spans) > MOST_INDICES:
                raise OutOfBudget("a sum over too many indices")
            for _ in range(int(factor[1])):
                view = ring.open_afresh(factor[0])
                ring.budget.spend(2 * len(view.bound))
                factors += next(iter(view.operand.terms))
                bound += view.bound
        else:
            factors.append(factor)
    return Flat(tuple(sorted(factors)), tuple(bound))


def components(factors: Monomial, bound: Sequence[Variable]) -> tuple[Monomial, list[Flat]]:
    """The factors that mention no bound variable, and the rest as linked by those variables."""
    groups = [({variable}, list[Factor]()) for variable in bound]
    outside = []
    for factor in factors:
        linked = [group for group in groups if not group[0].isdisjoint(factor[0][1])]
        if not linked:
            outside.append(factor)
            continue
        linked[0][1].append(factor)
        for other in linked[1:]:
            linked[0][0].update(other[0])
            linked[0][1].extend(other[1])
            groups.remove(other)
    return tuple(outside), [Flat(tuple(sorted(found)), tuple(sorted(names))) for names, found in groups]


def summation(body: Poly, *variables: Variable) -> Poly:
    """The sum of `body` over each variable's span. No span may mention another of `variables`."""
    ring = body.ring
    if not variables:
        return body
    groups = body.grouped(mentioning(*variables))
    return ring.total(
        _protected(ring, Flat(inside, variables), outside) * _sum_monomial(ring, inside, variables)
        for inside, outside in groups.items()
    )


def _protected(ring: Ring, flat: Flat, outside: Poly) -> Poly:
    """Factors that leave a sum need a value only if it has a term, so they take that guard along."""
    guards = tuple(factor for factor in flat.factors if is_guard(factor[0]))
    inhabited = ring.product(nonempty(ring, variable) for variable in flat.bound)
    if (inhabited == 1 and not guards) or ring.knowledge.is_defined(outside):
        return outside
    if guards:
        inhabited = guard(_sum_monomial(ring, guards, flat.bound), POSITIVE)
    return ring.total(s if ring.knowledge.is_defined(s) else s * inhabited for s in outside.summands())


def _sum_monomial(ring: Ring, monomial: Monomial, variables: tuple[Variable, ...]) -> Poly:
    ring.budget.spend(2 + len(monomial))
    memo, slots = ring.knowledge.memo, {variable: slot for slot, variable in enumerate(variables)}
    place = ("sum", renamed(monomial, slots), *(ring.spans[variable] for variable in variables))
    if (total := memo.get(place)) is None:
        factors, inner = flatten(ring, monomial)
        _, parts = components(factors, (*variables, *inner))
        total = ring.product(_sum_connected(ring, part) for part in parts)
        if len(ring.knowledge.unpinned(variables)) == len(variables):
            memo[place] = total
    return total


def _sum_connected(ring: Ring, flat: Flat) -> Poly:
    for rule in _RULES:
        if (result := rule(ring, flat)) is not None:
            return result
    return sum_atom(ring, flat)


def sum_atom(ring: Ring, flat: Flat) -> Poly:
    body = Poly(ring, {flat.factors: 1})
    if any(end.variables for variable in flat.bound for end in ring.bounds(variable)):
        return ring.atom(SUM, None, (body,), flat.bound)
    orders = labelling.orders(ring, flat.factors, flat.bound)
    count = len(flat.bound)
    return ring.least_atom(SUM, None, (((body,), order[:-count], order[-count:]) for order in orders))


def _others(flat: Flat, variable: Variable) -> list[Variable]:
    return [other for other in flat.bound if other != variable]


def solved_for(poly: Poly, variable: Variable) -> tuple[Poly, int] | None:
    """If `poly` is ±(variable - value) for an integer value, that value and the sign."""
    index = poly.ring.index(variable)
    direction = poly.terms.get(next(iter(index.terms)))
    if direction not in (1, -1):
        return None
    value = index - poly * direction
    is_solved = variable not in value.variables and poly.ring.knowledge.is_integer(value)
    return (value, int(direction)) if is_solved else None


def _bounds_in_guards(ring: Ring, flat: Flat, signs: Signs) -> Iterator[tuple[Poly, Variable, Poly, int]]:
    """For each such guard that is solved for a bound variable: the other factors, and the solution."""
    for place, (atom, _) in enumerate(flat.factors):
        if atom[0].kind is GUARD and atom[0].label == signs:
            rest = Poly(ring, {flat.factors[:place] + flat.factors[place + 1 :]: 1})
            for variable in flat.bound:
                if variable in atom[1] and (solution := solved_for(ring.open(atom).operand, variable)):
                    yield rest, variable, *solution


def _without_delta(ring: Ring, flat: Flat) -> Poly | None:
    options = [
        (within(value, ring.spans[variable]), rest, variable, value)
        for rest, variable, value, _ in _bounds_in_guards(ring, flat, ZERO)
    ]
    if not options:
        return None
    inside, rest, variable, value = min(options, key=lambda option: len(option[0].atoms))
    return (
        summation(inside * substitute(rest, {variable: value}), *_others(flat, variable))
        if inside
        else inside
    )


def _narrowed(ring: Ring, flat: Flat) -> Poly | None:
    """A guard that compares a variable with a fixed value becomes an end of its span."""
    for rest, variable, value, direction in _bounds_in_guards(ring, flat, NONNEGATIVE):
        lower, upper = ring.bounds(variable)
        gap = value - lower if direction > 0 else upper - value
        if not value.variables and ring.knowledge.has_sign(gap, NONNEGATIVE):
            narrow = ring.variable(value, upper) if direction > 0 else ring.variable(lower, value)
            return summation(
                substitute(rest, {variable: ring.index(narrow)}), narrow, *_others(flat, variable)
            )
    return None


def _written_out(ring: Ring, flat: Flat) -> Poly | None:
    body = Poly(ring, {flat.factors: 1})
    for variable in flat.bound:
        if (values := few_values(ring, variable)) is not None:
            terms = ring.total(substitute(body, {variable: value}) for value in values)
            return summation(terms, *_others(flat, variable))
    return None


def few_values(ring: Ring, variable: Variable) -> list[Poly] | None:
    """All the values of a variable, if they are few."""
    lower, upper = ring.bounds(variable)
    length = (upper - lower + 1).constant
    if length is None:
        return None if nonempty(ring, variable) else []
    return [lower + step for step in range(int(length))] if length <= ring.unrolled else None


def _power_sum(ring: Ring, flat: Flat) -> Poly | None:
    if len(flat.bound) > 1 or any(
        atom[0] != ring.index_head or not is_natural(e) for atom, e in flat.factors
    ):
        return None
    degree = int(flat.factors[0][1]) if flat.factors else 0
    if degree > MOST_DEGREE:
        raise OutOfBudget("a sum of too high a power")
    lower, upper = ring.bounds(flat.bound[0])

    def below(end: Poly) -> Poly:
        numbers = ((k, flint.fmpq.bernoulli(k)) for k in range(degree + 1))
        shares = ((k, comb(degree + 1, k) * Fraction(int(b.p), int(b.q))) for k, b in numbers)
        return ring.total(end ** (degree + 1 - k) * share for k, share in shares).over(degree + 1)

    return (below(upper + 1) - below(lower)) * guard(upper - lower + 1, NONNEGATIVE)


def _rectangular(ring: Ring, flat: Flat) -> Poly | None:
    """An end such as i - 1 gives way to the end of the span of i, and a guard."""
    for variable in flat.bound:
        span = ring.bounds(variable)
        if span[0].variables or span[1].variables:
            lower, upper = _outer_end(span[0], 0), _outer_end(span[1], 1)
            if lower is None or upper is None:
                return _nested(ring, flat, variable)
            wide = ring.variable(lower, upper)
            body = Poly(ring, {flat.factors: 1}).renamed({variable: wide}) * within(ring.index(wide), span)
            return summation(body, wide, *_others(flat, variable))
    return None


def _outer_end(end: Poly, side: int) -> Poly | None:
    if not end.variables:
        return end
    variable = (end - end.offset).as_variable
    outer = None if variable is None else end.ring.spans[variable][side]
    further = None if outer is None else _outer_end(outer, side)
    return None if further is None else further + (max if side else min)(end.offset, 0)


def _nested(ring: Ring, flat: Flat, variable: Variable) -> Poly:
    """A span that depends on a variable keeps a sum of its own, around the others."""
    inner = summation(Poly(ring, {flat.factors: 1}), *_others(flat, variable))
    groups = inner.grouped(mentioning(variable))
    return ring.total(sum_atom(ring, Flat(factors, (variable,))) * rest for factors, rest in groups.items())


def _shifted(ring: Ring, flat: Flat) -> Poly | None:
    body = Poly(ring, {flat.factors: 1})
    for variable in flat.bound:
        uses = [use for atom, _ in flat.factors for use in offsets_of(ring, atom, variable)]
        forward = [offset for direction, offset in uses if direction > 0]
        offsets = forward or [offset for _, offset in uses]
        offset = min(offsets, key=lambda found: ((found - found.offset).key, found.offset), default=None)
        if offset is None or (forward and not offset):
            continue
        lower, upper = ring.bounds(variable)
        ends = (lower + offset, upper + offset) if forward else (offset - upper, offset - lower)
        moved = ring.variable(*ends)
        old = ring.index(moved) - offset if forward else offset - ring.index(moved)
        return summation(substitute(body, {variable: old}), moved, *_others(flat, variable))
    return None


def _absorbed(ring: Ring, flat: Flat) -> Poly | None:
    """A sum that divides, as in a softmax, cancels a copy of itself that was flattened."""
    for atom, _ in flat.factors:
        if atom[0].kind is not SUM:
            continue
        _, parts = components(flat.factors, [variable for variable in flat.bound if variable not in atom[1]])
        for part in parts:
            if len(part.bound) == len(atom[0].spans) and sum_atom(ring, part).as_atom == atom:
                rest = tuple(factor for factor in flat.factors if factor not in part.factors)
                if not is_natural(dict(rest)[atom] + 1):
                    left = [variable for variable in flat.bound if variable not in part.bound]
                    return summation(ring.monomial(merged(rest, ((atom, 1),))), *left)
    return None


def _contracted(ring: Ring, flat: Flat) -> Poly | None:
    """Two factors that alone share a variable may cancel, as a matrix and its inverse do."""
    for atom, exponent in flat.factors:
        if exponent not in (1, 2) or not atom[0].kind.contracts:
            continue
        for variable in (variable for variable in atom[1] if variable in flat.bound):
            pair, rest = partition(flat.factors, mentioning(variable))
            if sum(e for _, e in pair) == 2 and all(is_natural(e) for _, e in pair):
                other = next((other for other, _ in pair if other != atom), atom)
                product = atom[0].kind.contract(ring.open(atom), ring.open(other), variable)
                if product is not None:
                    return summation(product * ring.monomial(rest), *_others(flat, variable))
    return None


_RULES = (_without_delta, _narrowed, _contracted, _power_sum, _written_out, _rectangular, _shifted, _absorbed)
