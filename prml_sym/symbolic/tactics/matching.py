"""Finds one term of an equation inside a monomial, and so a multiple of the equation that has it.

Whatever is matched, the result is an instance of the equation times something defined, summed over indices.
It is therefore 0, and a poor match can only be useless.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass

from prml_sym.symbolic.atoms.elementary import EXP
from prml_sym.symbolic.atoms.rewriting import substitute
from prml_sym.symbolic.atoms.sums import Flat, flatten, summation
from prml_sym.symbolic.form.factoring import base_of, times
from prml_sym.symbolic.form.known import Known
from prml_sym.symbolic.form.polynomial import (
    Head,
    Monomial,
    Poly,
    Rational,
    Variable,
    arrangements,
    is_guard,
    magnitude,
    merged,
    raised,
    renamed,
)
from prml_sym.symbolic.form.ring import Ring

Names = dict[Variable, Variable]
Weight = tuple[Rational, int, tuple[Head, ...]]


@dataclass(frozen=True)
class Pattern:
    """One term of `equation`. Factors known not to be 0 are divided out rather than looked for."""

    equation: Known
    flat: Flat
    heads: frozenset[Head]
    scale: Monomial
    weight: Weight


def flattened(ring: Ring, monomial: Monomial) -> Flat:
    if ("flat", monomial) not in ring.memo:
        ring.memo["flat", monomial] = flatten(ring, monomial)
    flat: Flat = ring.memo["flat", monomial]
    return flat


def weight(flat: Flat) -> Weight:
    degree = sum(magnitude(exponent) for atom, exponent in flat.factors if not is_guard(atom))
    return degree, len(flat.bound), tuple(sorted((atom[0] for atom, _ in flat.factors), reverse=True))


def pattern(equation: Known, monomial: Monomial, divide: bool = True) -> Pattern | None:
    """None if the term has no factor to look for, or leaves a variable of the equation open."""
    ring = equation.poly.ring
    factors, bound = flattened(ring, monomial)
    scale = tuple(
        (atom, exponent)
        for atom, exponent in (factors if divide else ())
        if set(bound).isdisjoint(atom[1]) and ring.knowledge.is_nonzero(base_of(ring.one, atom))
    )
    for divided in (scale, tuple(factor for factor in scale if not factor[0][1]), ()):
        sought = tuple(factor for factor in factors if factor not in divided)
        if sought and {variable for atom, _ in sought for variable in atom[1]} >= set(equation.variables):
            flat = Flat(_connected_order(sought), bound)
            return Pattern(equation, flat, frozenset(atom[0] for atom, _ in sought), divided, weight(flat))
    return None


def patterns(equation: Known) -> list[Pattern]:
    """Heaviest first."""
    found = (pattern(equation, monomial) for monomial, _ in equation.poly.key)
    return sorted(filter(None, found), key=lambda term: term.weight, reverse=True)


def _connected_order(factors: Monomial) -> Monomial:
    """Each factor shares a variable with those before it if any does, so that matching fails early."""
    ordered, left, seen = [], list(factors), set[Variable]()
    while left:
        following = next((factor for factor in left if not seen.isdisjoint(factor[0][1])), left[0])
        left.remove(following)
        ordered.append(following)
        seen.update(following[0][1])
    return tuple(ordered)


def multiples(term: Pattern, monomial: Monomial) -> Iterator[Poly]:
    """Multiples of the term's equation, each equal to 0, in which `monomial` takes the term's place."""
    equation, ring = term.equation, term.equation.poly.ring
    target = flattened(ring, monomial)
    if len(term.flat.bound) > len(target.bound) or not term.heads <= {atom[0] for atom, _ in target.factors}:
        return
    exponents = dict(target.factors)
    for names in _matches(ring, term, target, 0, {}):
        summed = {names[variable] for variable in term.flat.bound}
        rest = merged(target.factors, raised(renamed(term.flat.factors, names), -1))
        values = {variable: ring.index(names[variable]) for variable in equation.variables}
        if any(not summed.isdisjoint(atom[1]) for atom, _ in rest) or not ring.knowledge.applies(
            equation, values
        ):
            continue
        if any(e * exponents[atom] < 0 and atom[0].kind is not EXP for atom, e in rest):
            continue  # One factor was matched twice.
        # The guards stay, since they may protect other factors.
        guards = tuple(f for f in target.factors if is_guard(f[0]) and summed.isdisjoint(f[0][1]))
        rest = merged(tuple(factor for factor in rest if not is_guard(factor[0])), guards)
        instance = substitute(times(equation.poly, raised(term.scale, -1)), values)
        yield summation(
            times(instance, rest), *(variable for variable in target.bound if variable not in summed)
        )


def _matches(ring: Ring, term: Pattern, target: Flat, done: int, names: Names) -> Iterator[Names]:
    if done == len(term.flat.factors):
        yield names
        return
    (head, variables), wanted = term.flat.factors[done]
    for atom, exponent in target.factors:
        if atom[0] != head or exponent * wanted < 0:
            continue
        if magnitude(exponent) < magnitude(wanted) and not (head.kind is EXP and wanted < 0):
            continue
        for arguments in arrangements(atom):
            ring.budget.spend()
            extended = dict(names)
            if all(
                _bind(ring, term, target, extended, *pair) for pair in zip(variables, arguments, strict=True)
            ):
                yield from _matches(ring, term, target, done + 1, extended)


def _bind(ring: Ring, term: Pattern, target: Flat, names: Names, formal: Variable, actual: Variable) -> bool:
    if formal in names:
        return names[formal] == actual
    if formal in term.flat.bound:
        fits = actual in target.bound and ring.spans[formal] == ring.spans[actual]
        fits = fits and actual not in names.values()
    else:
        fits = formal in term.equation.variables or formal == actual
        fits = fits and all(names.get(variable) != actual for variable in term.flat.bound)
    names[formal] = actual
    return fits
