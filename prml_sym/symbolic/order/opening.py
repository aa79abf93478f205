"""Puts the terms of a goal under one sum or integral, or a double one, and looks at the general term.

A term with no such sum is spread over it by weights with a known total. That, with a tangent to the general
term, gives Jensen's inequality; the double sum gives Cauchy-Schwarz and the sign of a variance.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import NamedTuple

from prml_sym.symbolic.atoms.elementary import LOG
from prml_sym.symbolic.atoms.rewriting import substitute
from prml_sym.symbolic.form.factoring import factor, reciprocal
from prml_sym.symbolic.form.known import Known
from prml_sym.symbolic.form.polynomial import NONNEGATIVE, Poly, Variable
from prml_sym.symbolic.form.ring import Ring
from prml_sym.symbolic.form.subscripts import assignments, candidates, subscripts
from prml_sym.symbolic.order.algebra import has_guards, unit
from prml_sym.symbolic.order.calculus import Curve, unknowns
from prml_sym.symbolic.order.logarithms import below_logarithms
from prml_sym.symbolic.order.measures import Counting, Measure
from prml_sym.symbolic.order.search import Search, fresh_key

MOST_BODIES = 3


class Opened(NamedTuple):
    """A goal as the total of `body` over the variable, plus `outside`."""

    measure: Measure
    variable: Variable
    body: Poly
    outside: Poly
    weight: Poly | None = None
    """The weights, with a total of 1, by which terms were brought inside."""

    def total(self, body: Poly) -> Poly:
        return self.measure.total(body, self.variable)


def _openings(measure: Measure, poly: Poly, targets: Sequence[Variable]) -> list[tuple[int, list[Poly]]]:
    found = []
    for monomial, coefficient in poly.key:
        count, options = measure.openings(monomial, targets)
        bodies = dict.fromkeys(options) or [Poly(poly.ring, {monomial: 1})]
        found.append((count, [body * coefficient for body in bodies]))
    return found


def _plainest(ring: Ring, choices: list[list[Poly]]) -> list[Poly]:
    """Sums of one choice for each term that have few distinct atoms, as a square has."""
    bodies = [ring.zero]
    for options in sorted(choices, key=len):
        extended = dict.fromkeys(body + option for body in bodies for option in options)
        bodies = sorted(extended, key=lambda body: len(body.atoms))[:MOST_BODIES]
    return bodies


def _weights(
    search: Search, measure: Measure, terms: list[Poly], goal: Poly, variables: Sequence[Variable]
) -> list[Poly]:
    """Factors of the terms that vary with the first variable and are not negative, scaled to total 1."""
    knowledge, (variable, *others) = search.knowledge, variables
    atoms = dict.fromkeys(
        a for term in terms for a in term.atoms if variable in a[1] and set(others).isdisjoint(a[1])
    )
    ranked = sorted(atoms, key=lambda atom: -sum(atom in term.atoms for term in terms))
    options = [unit(goal, atom) for atom in ranked] + [search.ring.one] * measure.is_finite
    present = {
        *goal.atoms,
        *(inner for atom in goal.atoms for part in search.ring.open(atom).parts for inner in part.atoms),
    }
    found = []
    for weight in options:
        if knowledge.has_sign(weight, NONNEGATIVE) and knowledge.is_defined(weight):
            total = measure.total(weight, variable)
            if search.equations and search.is_zero(total - 1):
                found.append(weight)
            elif (weight == 1 or total.as_atom in present) and knowledge.is_positive(total):
                found.append(weight * reciprocal(total))
    return [*found, (found[0] + found[1]).over(2)] if len(found) == 2 else found


def _is_positive_total(search: Search, measure: Measure, body: Poly, variables: Sequence[Variable]) -> bool:
    """For a general term that is not negative. Its positive factors have no say in whether the total is 0."""
    if all(map(measure.is_inhabited, variables)) and search.shows(body, True):
        return True
    if isinstance(measure, Counting) and _has_a_positive_term(search, body, variables):
        return True
    if has_guards(body):
        return False
    number, powers = factor(body)
    easy = search.within(2)
    doubtful = search.ring.product(
        base for base, power in powers if power > 0 and not easy.shows_nonzero(base)
    )
    totals = (measure.total(doubtful**power, *variables) for power in (1, 2))
    return bool(number) and any(map(search.knowledge.is_nonzero, totals))


def _has_a_positive_term(search: Search, body: Poly, variables: Sequence[Variable]) -> bool:
    """At a subscript of which something is assumed."""
    knowledge = search.knowledge
    stated = (fact.poly for fact in knowledge.facts if fact.sources and not fact.poly.variables)
    places = [place for poly in stated for place in subscripts(poly)]
    return any(
        knowledge.applies(Known(body), values) and search.shows(substitute(body, values), True)
        for values in assignments({variable: candidates(body, variable, places) for variable in variables})
    )


def _for_some_opening(
    search: Search, poly: Poly, succeeds: Callable[[Opened], bool], kept: Poly | None = None
) -> bool:
    """The terms in `kept` are not opened."""
    ring = search.ring
    kept = kept or ring.zero
    for measure in search.measures(poly):
        variable = measure.variable()
        with measure.inside(variable):
            terms = _openings(measure, poly - kept, (variable,))
            outside = kept + ring.total(options[0] for count, options in terms if not count)
            bodies = _plainest(ring, [options for count, options in terms if count])
            if any(succeeds(Opened(measure, variable, body, outside)) for body in bodies):
                return True
            for weight in (
                _weights(search, measure, [*bodies[0].summands()], poly, (variable,)) if outside else ()
            ):
                spread = (
                    Opened(measure, variable, body + outside * weight, ring.zero, weight) for body in bodies
                )
                if any(map(succeeds, spread)):
                    return True
    return False


def by_general_term(search: Search, poly: Poly, strict: bool) -> bool:
    def succeeds(opened: Opened) -> bool:
        if not search.shows(opened.outside) or not search.shows(opened.body):
            return False
        if not strict or search.shows(opened.outside, True):
            return True
        return _is_positive_total(search, opened.measure, opened.body, (opened.variable,))

    return _for_some_opening(search, poly, succeeds)


def by_tangent_under_sum(search: Search, poly: Poly, strict: bool) -> bool:
    """Gibbs' inequality, the log-sum inequality and Jensen's for the logarithm."""

    def succeeds(opened: Opened) -> bool:
        lowers = (opened.total(lower) + opened.outside for lower, _ in below_logarithms(search, opened.body))
        return any(search.shows_rest(lower, strict) for lower in lowers)

    return LOG in poly.kinds and _for_some_opening(search, poly, succeeds)


def by_tangent_at_mean(search: Search, poly: Poly, strict: bool) -> bool:
    """Jensen's inequality for any function that can be shown to lie above its tangent."""

    def succeeds(opened: Opened) -> bool:
        _, variable, body, _, weight = opened
        if weight is None or has_guards(body):
            return False
        for atom in (atom for atom in unknowns(body) if variable in atom[1] and atom not in weight.atoms):
            curve, point = Curve.through(body, atom, fresh_key(search.ring)), unit(body, atom)
            mean = opened.total(weight * point)
            tangent = curve.at(mean) + curve.slope.at(mean) * (point - mean)
            is_usable = search.knowledge.is_defined(tangent) and search.within(0).shows_rest(
                opened.total(tangent), strict
            )
            if is_usable and search.shows(body - tangent):
                return True
        return False

    def is_power_of_a_total(term: Poly) -> bool:
        return any(power > 1 and search.measures(unit(term, atom)) for atom, power in term.key[0][0])

    kept = search.ring.total(filter(is_power_of_a_total, poly.summands()))
    return _for_some_opening(search, poly, succeeds, kept)


def _by_symmetric_term(search: Search, measure: Measure, poly: Poly, strict: bool) -> bool:
    ring = search.ring
    pair = first, second = measure.variable(), measure.variable()
    swap = {first: second, second: first}
    with measure.inside(*pair):
        terms = _openings(measure, poly, pair)
        counts = {count for count, _ in terms}
        if len(pair) not in counts:
            return False
        samples = [options[0] for count, options in terms if count]
        for weight in [ring.one] if len(counts) == 1 else _weights(search, measure, samples, poly, pair):
            spreads = (weight * weight.renamed(swap), weight.renamed(swap), ring.one)
            choices = [[option * spreads[count] for option in options] for count, options in terms]
            symmetric = [list(dict.fromkeys(o + o.renamed(swap) for o in options)) for options in choices]
            for body in _plainest(ring, symmetric):
                if search.shows(body) and (not strict or _is_positive_total(search, measure, body, pair)):
                    return True
    return False


def by_double_sum(search: Search, poly: Poly, strict: bool) -> bool:
    return any(_by_symmetric_term(search.within(2), m, poly, strict) for m in search.measures(poly))
