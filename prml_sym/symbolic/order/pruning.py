"""Spots goals that fail at some point, so that no work goes into them. No proof rests on this."""

from __future__ import annotations

import math
from collections.abc import Callable
from contextlib import suppress
from random import Random

from prml_sym.symbolic.atoms.elementary import ABS, EXP, LOG, PI
from prml_sym.symbolic.atoms.rewriting import views
from prml_sym.symbolic.atoms.special import ARCTAN, COSINE, ERF, SINE
from prml_sym.symbolic.atoms.symbols import SYMBOL
from prml_sym.symbolic.form.factoring import GROUP
from prml_sym.symbolic.form.known import Known
from prml_sym.symbolic.form.polynomial import NEGATIVE, POSITIVE, ZERO, Atom, Kind, Poly

FUNCTIONS: dict[Kind, Callable[[float], float]] = {
    GROUP: lambda value: value,
    EXP: math.exp,
    LOG: lambda value: math.log(abs(value)),
    ABS: abs,
    SINE: math.sin,
    COSINE: math.cos,
    ARCTAN: math.atan,
    ERF: math.erf,
}
KINDS = {*FUNCTIONS, PI, SYMBOL}
POINTS, TRIES, TOLERANCE = 12, 12, 1e-7

Point = dict[Atom, float]


def _terms(poly: Poly, point: Point) -> list[float]:
    return [
        float(coefficient) * math.prod(math.pow(_value(poly, atom, point), power) for atom, power in monomial)
        for monomial, coefficient in poly.key
    ]


def _value(like: Poly, atom: Atom, point: Point) -> float:
    view = like.ring.open(atom)
    if view.kind is SYMBOL:
        return point[atom]
    return math.pi if view.kind is PI else FUNCTIONS[view.kind](sum(_terms(view.operand, point)))


def _sign(poly: Poly, point: Point) -> int:
    """No sign at all if it has no value there."""
    with suppress(ArithmeticError, ValueError):
        terms = _terms(poly, point)
        total, noise = sum(terms), TOLERANCE * (1 + sum(map(abs, terms)))
        return POSITIVE if total > noise else NEGATIVE if total < -noise else ZERO
    return 0


def _unknowns(poly: Poly) -> list[Atom]:
    return [view.atom for view in views(poly, SYMBOL)]


def _relevant_facts(poly: Poly) -> list[Known] | None:
    """All that is known of its symbols and of those tied to them; None if that cannot all be evaluated."""
    symbols, count = poly.symbols, -1
    while count < len(symbols):
        count = len(symbols)
        facts = [fact for fact in poly.ring.knowledge.facts if not fact.poly.symbols.isdisjoint(symbols)]
        symbols = symbols.union(*(fact.poly.symbols for fact in facts))
    is_plain = all(not f.variables and f.condition is None and f.poly.kinds <= KINDS for f in facts)
    return facts if is_plain else None


def _sample(unknowns: list[Atom], facts: list[Known], random: Random) -> Point | None:
    point: Point = {}
    last = [max(_unknowns(fact.poly)) for fact in facts]
    for atom in unknowns:
        due = [fact for fact, final in zip(facts, last, strict=True) if final == atom]
        stated = [float(value) for fact in due for value in fact.values]
        for _ in range(TRIES):
            first, second = (random.choice([0.0, 1.0, *point.values()]) for _ in range(2))
            value = random.choice([random.gauss(first, 2), random.uniform(first, second)])
            point[atom] = round(value) if any(fact.is_integer for fact in due) else value
            point[atom] = random.choice(stated) if stated else point[atom]
            if all(_sign(fact.poly, point) & fact.signs for fact in due):
                break
        else:
            return None
    return point


def seems_false(poly: Poly) -> bool:
    """Whether it is clearly negative at a point that satisfies the facts. It looks at scalar goals only."""
    facts = _relevant_facts(poly) if poly.kinds <= KINDS else None
    if facts is None:
        return False
    memo = poly.ring.knowledge.memo
    unknowns = sorted({atom for part in (poly, *(fact.poly for fact in facts)) for atom in _unknowns(part)})
    if ("order points", *unknowns) not in memo:
        random = Random(0)
        poly.ring.budget.spend(POINTS * len(unknowns))
        memo["order points", *unknowns] = [
            p for _ in range(POINTS) if (p := _sample(unknowns, facts, random))
        ]
    return any(_sign(poly, point) == NEGATIVE for point in memo["order points", *unknowns])
