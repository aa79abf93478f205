"""The normal form of an integral, and of an expectation, which is an integral over outcomes.

An integrand is split into monomials, its finite sums go outside, and each connected part either has a closed
form or becomes an atom that binds its dummies in a canonical order.

The parts of a convergent integral may diverge. An atom then stands for the value that a linear extension of
the integral gives it, which is why no variable is changed inside an atom. Two integrals are exchanged only if
that leads to a closed form, or if they are of an arbitrary function, which is taken to allow it.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from itertools import permutations
from typing import NamedTuple

from prml_sym.symbolic.analysis.dirichlet import over_simplex
from prml_sym.symbolic.analysis.dummies import Conditions, Dummy, Region, has_arbitrary_function, inside
from prml_sym.symbolic.analysis.gaussian import over_space, projected
from prml_sym.symbolic.analysis.lines import over_interval
from prml_sym.symbolic.atoms.elementary import ABS, EXP, LOG, POWER, SIGN
from prml_sym.symbolic.atoms.guards import GUARD
from prml_sym.symbolic.atoms.rewriting import views
from prml_sym.symbolic.atoms.sums import SUM, Flat, components, flatten, summation
from prml_sym.symbolic.form.budget import Unsupported
from prml_sym.symbolic.form.factoring import GROUP, lowest_terms, reciprocal
from prml_sym.symbolic.form.polynomial import (
    ANY_SIGN,
    NEGATIVE,
    NONNEGATIVE,
    NONZERO,
    POSITIVE,
    Factor,
    Kind,
    Monomial,
    Poly,
    Signs,
    Variable,
    View,
    is_natural,
    mentioning,
    merged,
    partition,
    renamed,
)
from prml_sym.symbolic.form.ring import Ring
from prml_sym.symbolic.form.signs import sign_of_product

MOST_PERMUTED = 5
BUDGET_FOR_A_CLOSED_FORM = 120_000
BUDGET_FOR_A_PROJECTION = 10_000
UNAIDED = Conditions()


class IntegralKind(Kind):
    """Its parts are a monomial and then each region's parts; its label has the regions' outlines."""

    is_continuous = False

    def rebuild(self, view: View) -> Poly:
        dummies, body = dummies_of(view), view.operand
        with inside(*dummies):
            for dummy in (dummy for dummy in dummies if dummy.facts()):
                body = dummy.refreshed(body)
        return multiple_integral(body, dummies)

    def derivative(self, view: View, of: Callable[[Poly], Poly]) -> Poly:
        """Leibniz's rule."""
        dummies = dummies_of(view)
        with inside(*dummies):
            slope = multiple_integral(of(view.operand), dummies)
        for dummy in dummies:
            others = [other for other in dummies if other != dummy]
            for end, direction in ((dummy.region.first, -1), (dummy.region.second, 1)):
                if end is None or not (speed := of(end)):
                    continue
                edge = _at_the_end(view.operand, dummy, end) if dummy.region.form == "line" else None
                if edge is None or not all(kind.is_continuous or kind is self for kind in edge.kinds):
                    raise Unsupported("a derivative by the size of a region, or across a jump")
                slope += multiple_integral(edge, others) * speed * direction
        return slope

    def signs(self, view: View) -> Signs:
        dummies = dummies_of(view)
        with inside(*dummies):
            signs = view.ring.knowledge.signs(view.operand)
        for dummy in dummies:
            signs = sign_of_product(signs, dummy.extent)
        return ANY_SIGN if signs & NONZERO == NONZERO else signs


INTEGRAL = IntegralKind()


def _at_the_end(body: Poly, dummy: Dummy, end: Poly) -> Poly:
    """A monomial at an end of its interval, where a positive power of the distance from there is 0."""
    ring = dummy.ring
    for atom, count in body.key[0][0]:
        exponent = ring.open(atom).operand * count if atom[0].kind is EXP else ring.zero
        for monomial, power in dummy.grouped(exponent).items() if len(exponent.terms) == 1 else ():
            base = ring.view(ring.monomial(monomial), LOG)
            if base and dummy.linear(base.operand) and not dummy.at(base.operand, end):
                rest = dummy.at(body * ring.monomial(((atom, -count),)), end)
                is_tame = all(kind.is_continuous for kind in rest.kinds) and ring.knowledge.is_defined(rest)
                if is_tame and ring.knowledge.is_positive(power):
                    return ring.zero
    return dummy.at(body, end)


def dummies_of(view: View) -> list[Dummy]:
    parts = iter(view.parts[1:])
    return [
        Dummy(
            view.ring, variable, Region(form, next(parts) if first else None, next(parts) if second else None)
        )
        for variable, (form, first, second) in zip(view.bound, view.label, strict=True)
    ]


def integral_atom(body: Poly, dummies: Sequence[Dummy]) -> Poly:
    """An atom just as given, but for the order of its dummies. No region may mention one of them."""
    ordered = sorted(dummies, key=lambda dummy: dummy.region.outline)
    label = tuple(dummy.region.outline for dummy in ordered)
    bound = [dummy.variable for dummy in ordered]
    first, *others = (
        (
            body.renamed({dummy.variable: variable for dummy, variable in zip(order, bound, strict=True)}),
            *(part for dummy in order for part in dummy.region.parts),
        )
        for order in (permutations(ordered) if len(ordered) <= MOST_PERMUTED else [tuple(ordered)])
        if tuple(dummy.region.outline for dummy in order) == label
    )
    return body.ring.atom(INTEGRAL, label, first, bound, also=others)


def integral(body: Poly, dummy: Dummy, conditions: Conditions = UNAIDED) -> Poly:
    """The body may mention no axis. `conditions` has a scope only if this whole integral must converge."""
    ring, (form, lower, upper) = dummy.ring, dummy.region
    if form == "line" and lower is not None and upper is not None:
        if not lowest_terms(upper - lower):
            return ring.zero
        if _is_reversed(dummy.extent, lower, upper):
            return -integral(body, dummy.between(upper, lower), conditions)
    if form == "line" and (cut := _kink(body, dummy)) is not None:
        return ring.total(
            _piece(body, dummy.between(*ends), conditions) for ends in ((lower, cut), (cut, upper))
        )
    groups = dummy.grouped(body)
    if conditions.scope is not None and len(groups) > 1:
        _learn_convergence(groups, dummy, conditions)
    elif conditions.scope is not None:
        for monomial, coefficient in groups.items():
            is_alone = _is_written_alone(monomial, coefficient, dummy)
            if is_alone and (value := _closed_form(monomial, dummy, conditions)) is not None:
                return value * coefficient
    return ring.total(_of_monomial(m, [dummy], conditions.unwritten) * c for m, c in groups.items())


def multiple_integral(body: Poly, dummies: Sequence[Dummy], conditions: Conditions = UNAIDED) -> Poly:
    for dummy in reversed(dummies):
        body = integral(body, dummy, conditions)
    return body


def _is_reversed(extent: Signs, lower: Poly, upper: Poly) -> bool:
    if extent & NONZERO != NONZERO:
        return bool(extent & NEGATIVE)
    return (lower.constant is None, lower.key) > (upper.constant is None, upper.key)


def _kink(body: Poly, dummy: Dummy) -> Poly | None:
    """A point of the interval at which a comparison, a sign or an absolute value turns."""
    knowledge, (_, lower, upper) = dummy.ring.knowledge, dummy.region
    for view in views(body, GUARD, ABS, SIGN):
        line = dummy.linear(view.operand) if view.operand.variables <= body.variables else None
        if line is None or knowledge.signs(line[0]) not in (POSITIVE, NEGATIVE):
            continue
        root = -line[1] * reciprocal(line[0])
        gaps = ([] if lower is None else [root - lower]) + ([] if upper is None else [upper - root])
        if knowledge.is_defined(root) and all(gap and knowledge.has_sign(gap, NONNEGATIVE) for gap in gaps):
            return root
    return None


def _piece(body: Poly, dummy: Dummy, conditions: Conditions) -> Poly:
    with inside(dummy):
        body = dummy.refreshed(body)
    return integral(body, dummy, conditions if dummy.extent == POSITIVE else conditions.unwritten)


def _is_written_alone(monomial: Monomial, coefficient: Poly, dummy: Dummy) -> bool:
    is_plain = all(atom[0].kind not in (SUM, INTEGRAL) and not atom[0].kind.is_guard for atom, _ in monomial)
    return is_plain and dummy.ring.knowledge.is_nonzero(coefficient)


def _learn_convergence(groups: dict[Monomial, Poly], dummy: Dummy, conditions: Conditions) -> None:
    """A polynomial times one kernel, singular at most at 0, converges only if each of its terms does."""
    ring = dummy.ring
    if dummy.region not in (Region("line"), Region("line", ring.zero)):
        return
    kernel, *others = {
        partition(monomial, lambda atom: atom == dummy.value.as_atom)[1] for monomial in groups
    }
    with inside(dummy):
        bases = (view.operand for view in views(ring.monomial(kernel), GROUP, LOG, ABS, POWER))
        if others or not all(ring.knowledge.is_nonzero(base) for base in bases if dummy.linear(base)):
            return
    for monomial, coefficient in groups.items():
        if _is_written_alone(monomial, coefficient, dummy):
            _closed_form(monomial, dummy, conditions)


class Nest(NamedTuple):
    """A monomial integrated over dummies, and then summed."""

    factors: Monomial
    dummies: list[Dummy]
    summed: tuple[Variable, ...]

    def closed(self, ring: Ring, conditions: Conditions) -> Poly:
        return summation(
            multiple_integral(ring.monomial(self.factors), self.dummies, conditions), *self.summed
        )


def _of_monomial(monomial: Monomial, dummies: list[Dummy], conditions: Conditions) -> Poly:
    ring = dummies[0].ring
    ring.budget.spend(3 + len(monomial))
    factors, summed = flatten(ring, monomial)
    nest = Nest(*_opened(factors, dummies), summed)
    if (absorbed := _absorbed(nest, conditions)) is not None:
        return absorbed
    value = _of_parts(nest.factors, nest.dummies, conditions)
    if len(nest.dummies) > len(dummies) and INTEGRAL in value.kinds and not _is_exchangeable(nest):
        value = _of_parts(factors, dummies, conditions)
    return summation(value, *summed)


def _is_exchangeable(nest: Nest) -> bool:
    body = nest.dummies[0].ring.monomial(nest.factors)
    return any(d.region.form == "chance" or has_arbitrary_function(body, d) for d in nest.dummies)


def _opened(monomial: Monomial, dummies: list[Dummy]) -> tuple[Monomial, list[Dummy]]:
    """With the inner integrals opened, unless their regions depend on the dummies."""
    ring, variables = dummies[0].ring, {dummy.variable for dummy in dummies}
    factors: list[Factor] = []
    found = list(dummies)
    for atom, exponent in monomial:
        is_inner = atom[0].kind is INTEGRAL and is_natural(exponent) and not variables.isdisjoint(atom[1])
        if is_inner and all(variables.isdisjoint(part.variables) for part in ring.open(atom).parts[1:]):
            for _ in range(int(exponent)):
                view = ring.open_afresh(atom)
                ring.budget.spend(len(view.bound))
                factors += view.operand.key[0][0]
                found += dummies_of(view)
        else:
            factors.append((atom, exponent))
    return tuple(sorted(factors)), found


def _absorbed(nest: Nest, conditions: Conditions) -> Poly | None:
    """A marginal that divides, as in a conditional density, cancels a copy of itself that was opened."""
    ring = nest.dummies[0].ring
    for atom, exponent in nest.factors:
        if exponent >= 0 or atom[0].kind not in (SUM, INTEGRAL):
            continue
        for part, rest in _apart(nest, atom[1]):
            is_alike = ring.monomial(part.factors).symbols <= atom[0].symbols
            if is_alike and part.closed(ring, conditions).as_atom == atom:
                return rest._replace(factors=merged(rest.factors, ((atom, 1),))).closed(ring, conditions)
    return None


def _apart(nest: Nest, fixed: Sequence[Variable]) -> Iterator[tuple[Nest, Nest]]:
    """Each part that hangs together by variables other than the fixed ones, with the rest."""
    variables = [*(dummy.variable for dummy in nest.dummies), *nest.summed]
    pinned = set(fixed).union(*(dummy.region.variables for dummy in nest.dummies))

    def chosen(flat: Flat, wanted: bool) -> Nest:
        return Nest(
            tuple(factor for factor in nest.factors if (factor in flat.factors) == wanted),
            [dummy for dummy in nest.dummies if (dummy.variable in flat.bound) == wanted],
            tuple(variable for variable in nest.summed if (variable in flat.bound) == wanted),
        )

    for flat in components(nest.factors, [variable for variable in variables if variable not in pinned])[1]:
        yield chosen(flat, True), chosen(flat, False)


def _of_parts(monomial: Monomial, dummies: list[Dummy], conditions: Conditions) -> Poly:
    ring = dummies[0].ring
    outside, parts = components(monomial, [dummy.variable for dummy in dummies])
    return ring.monomial(outside) * ring.product(
        _of_connected(part.factors, [dummy for dummy in dummies if dummy.variable in part.bound], conditions)
        for part in parts
    )


def _of_connected(monomial: Monomial, dummies: list[Dummy], conditions: Conditions) -> Poly:
    ring = dummies[0].ring
    for dummy in dummies:
        own, rest = partition(monomial, mentioning(dummy.variable))
        if (value := _closed_form(own, dummy, conditions)) is not None:
            others = [other for other in dummies if other != dummy]
            with inside(*others):
                return multiple_integral(value * ring.monomial(rest), others, conditions)
    if len(dummies) == 1 and dummies[0].region.form == "space" and dummies[0].shape[1] == 1:
        with ring.budget.attempt(BUDGET_FOR_A_PROJECTION):
            if along := projected(monomial, dummies[0], conditions.unwritten):
                return integral(*along, conditions.unwritten)
    return integral_atom(ring.monomial(monomial), dummies)


def _closed_form(monomial: Monomial, dummy: Dummy, conditions: Conditions) -> Poly | None:
    ring, form = dummy.ring, dummy.region.form
    if form == "chance":
        return None if monomial else ring.one
    if dummy.shape[1] != 1:
        return None
    method = {"line": over_interval, "space": over_space, "simplex": over_simplex}[form]
    aids = (len(ring.knowledge.facts), conditions.problem is None, conditions.scope is None)
    failure = ("no closed form", renamed(monomial, {dummy.variable: 0}), dummy.region, aids)
    if failure not in ring.memo:
        with ring.budget.attempt(BUDGET_FOR_A_CLOSED_FORM), inside(dummy):
            if (value := method(monomial, dummy, conditions)) is not None:
                return value
        ring.memo[failure] = True
    return None
