"""Puts the terms of a goal under one sum, or under a symmetric double sum, and looks at the general term.

A term with no such sum is spread over it by weights with a known total. That, with a tangent to the general
term, gives Jensen's inequality; the double sum gives Cauchy-Schwarz and the sign of a variance.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import permutations

from prml_sym.symbolic.derivatives import derivative
from prml_sym.symbolic.factoring import factor, reciprocal
from prml_sym.symbolic.order.algebra import has_guards, unit
from prml_sym.symbolic.order.calculus import unknowns
from prml_sym.symbolic.order.logarithms import below_logarithms
from prml_sym.symbolic.order.search import Search, fresh_key
from prml_sym.symbolic.polynomial import NONNEGATIVE, Poly, Span, Variable
from prml_sym.symbolic.rewriting import replace_atom
from prml_sym.symbolic.ring import Ring
from prml_sym.symbolic.sums import flatten, is_flattenable, nonempty, summation
from prml_sym.symbolic.symbols import Use, replace_symbol, scalar_symbol

MOST_BODIES = 3
MOST_CHOICES = 24


def _spans(poly: Poly) -> list[Span]:
    sums = (atom for monomial, _ in poly.key for atom, power in monomial if is_flattenable((atom, power)))
    return list(dict.fromkeys(span for head, _ in sums for span in head.spans))


def _variables(ring: Ring, span: Span) -> tuple[Variable, Variable]:
    return ring.variable(*span), ring.variable(*span)


def _openings(term: Poly, targets: Sequence[Variable]) -> tuple[int, list[Poly]]:
    """How many of the targets the term can be a sum over, and each general term of which it is that sum."""
    ring, span = term.ring, term.ring.spans[targets[0]]
    ((monomial, coefficient),) = term.terms.items()
    factors, bound = flatten(ring, monomial, lambda atom: span in atom[0].spans)
    own = [variable for variable in bound if ring.spans[variable] == span]
    count = min(len(own), len(targets))
    found = []
    for chosen in list(permutations(own, count))[:MOST_CHOICES] if count else ():
        body = Poly(ring, {factors: coefficient}).renamed(dict(zip(chosen, targets, strict=False)))
        found.append(summation(body, *(variable for variable in bound if variable not in chosen)))
    return count, list(dict.fromkeys(found)) or [term]


def _plainest(ring: Ring, choices: list[list[Poly]]) -> list[Poly]:
    """Sums of one choice for each term that have few distinct atoms, as a square has."""
    bodies = [ring.zero]
    for options in sorted(choices, key=len):
        extended = dict.fromkeys(body + option for body in bodies for option in options)
        bodies = sorted(extended, key=lambda body: len(body.atoms))[:MOST_BODIES]
    return bodies


def _weights(search: Search, bodies: list[Poly], variable: Variable) -> Iterator[tuple[Poly, Poly]]:
    """Weights that are not negative and add up to 1: each before and after dividing by the total."""
    knowledge = search.knowledge
    own = search.ring.spans[variable]
    atoms = (a for body in bodies for a in body.atoms if variable in a[1])
    candidates = [unit(bodies[0], atom) for atom in dict.fromkeys(atoms)]
    common = set.intersection(*(set(body.atoms) for body in bodies))
    candidates.sort(key=lambda weight: weight.as_atom not in common)
    for weight in (*candidates, search.ring.one):
        others = (search.ring.spans[other] for other in weight.variables - {variable})
        if own in others or not knowledge.has_sign(weight, NONNEGATIVE) or not knowledge.is_defined(weight):
            continue
        total = summation(weight, variable)
        if search.problem.has_equations and search.is_zero(total - 1):
            yield weight, weight
        elif knowledge.is_positive(total) and (weight == 1 or set(total.atoms) & _inner_atoms(bodies)):
            yield weight, weight * reciprocal(total)


def _inner_atoms(bodies: list[Poly]) -> set[object]:
    return {atom for body in bodies for atom in (*body.atoms, *unknowns(body))}


def _is_positive_sum(search: Search, body: Poly, variables: Sequence[Variable]) -> bool:
    """For a general term that is not negative. Its positive factors have no say in whether the sum is 0."""
    ring, knowledge = search.ring, search.knowledge
    if all(nonempty(ring, variable) == 1 for variable in variables) and search.shows(body, True):
        return True
    if has_guards(body):
        return False
    number, powers = factor(body)
    doubtful = ring.product(
        base for base, power in powers if power > 0 and not search.within(2).shows_nonzero(base)
    )
    return bool(number) and any(
        knowledge.is_nonzero(summation(doubtful**power, *variables)) for power in (1, 2)
    )


def _shows_sum(search: Search, body: Poly, variables: Sequence[Variable], strict: bool) -> bool:
    return search.shows(body) and (not strict or _is_positive_sum(search, body, variables))


def _single_sums(search: Search, poly: Poly) -> Iterator[tuple[Poly, Variable, Poly, Poly | None]]:
    """Each general term, its variable, what is left outside the sum, and the weights if any were used."""
    ring = search.ring
    for span in _spans(poly):
        variable, _ = _variables(ring, span)
        opened = [_openings(term, (variable,)) for term in poly.summands()]
        inside = [options for count, options in opened if count]
        outside = ring.total(options[0] for count, options in opened if not count)
        bodies = _plainest(ring, inside)
        yield from ((body, variable, outside, None) for body in bodies)
        if outside:
            for _, weight in _weights(search, [*bodies[0].summands(), outside], variable):
                yield from ((body + outside * weight, variable, ring.zero, weight) for body in bodies)


def by_general_term(search: Search, poly: Poly, strict: bool) -> bool:
    for body, variable, outside, _ in _single_sums(search, poly):
        if search.shows(outside) and search.shows(body):
            if not strict or search.shows(outside, True) or _is_positive_sum(search, body, (variable,)):
                return True
    return False


def by_tangent_under_sum(search: Search, poly: Poly, strict: bool) -> bool:
    """Gibbs' inequality, the log-sum inequality and Jensen's for the logarithm."""
    return any(
        search.shows_rest(summation(lower, variable) + outside, strict)
        for body, variable, outside, _ in _single_sums(search, poly)
        for lower, _ in below_logarithms(search, body)
    )


def by_tangent_at_mean(search: Search, poly: Poly, strict: bool) -> bool:
    """Jensen's inequality for any function that can be shown to lie above its tangent."""
    ring, knowledge = search.ring, search.knowledge
    for body, variable, _, weight in _single_sums(search, poly):
        if weight is None or has_guards(body):
            continue
        for atom in (atom for atom in unknowns(body) if variable in atom[1] and atom not in weight.atoms):
            key, point = fresh_key(ring), unit(body, atom)
            mean = summation(weight * point, variable)
            curve = replace_atom(body, atom, scalar_symbol(ring, key))
            line = curve + derivative(curve, Use(key, ring.one, ring.one)) * (
                point - scalar_symbol(ring, key)
            )
            tangent = replace_symbol(line, key, lambda use, mean=mean: mean)  # type: ignore[misc]
            if knowledge.is_defined(tangent) and search.within(0).shows_rest(
                summation(tangent, variable), strict
            ):
                if search.shows(body - tangent):
                    return True
    return False


def by_double_sum(search: Search, poly: Poly, strict: bool) -> bool:
    ring = search.ring
    for span in _spans(poly):
        pair = first, second = _variables(ring, span)
        opened = [_openings(term, pair) for term in poly.summands()]
        if all(count < len(pair) for count, _ in opened):
            continue
        swap = {first: second, second: first}
        is_even = all(count == len(pair) for count, _ in opened)
        samples = [options[0] for count, options in opened if count]
        for _, weight in [(ring.one, ring.one)] if is_even else _weights(search, [*samples, poly], first):
            spreads = (weight * weight.renamed(swap), weight.renamed(swap), ring.one)
            choices = [[option * spreads[count] for option in options] for count, options in opened]
            symmetric = [list(dict.fromkeys(o + o.renamed(swap) for o in options)) for options in choices]
            if any(_shows_sum(search.within(2), body, pair, strict) for body in _plainest(ring, symmetric)):
                return True
    return False
