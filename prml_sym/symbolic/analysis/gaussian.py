"""A polynomial times a Gaussian or a Student kernel, over a whole space of any size.

The square is completed, and the polynomial is averaged by Wick's theorem. A Student kernel is a gamma mixture
of Gaussians, so it differs only in a weight on each number of Wick pairs.
"""

from __future__ import annotations

from collections.abc import Sequence
from fractions import Fraction
from functools import cache
from typing import NamedTuple

from prml_sym.symbolic.analysis.dummies import WHOLE_LINE, Conditions, Dummy
from prml_sym.symbolic.analysis.kernels import fresh_key, kernel_of, positive_power
from prml_sym.symbolic.atoms.derivatives import derivative
from prml_sym.symbolic.atoms.elementary import exp, pi
from prml_sym.symbolic.atoms.guards import delta
from prml_sym.symbolic.atoms.inverses import determinant, inverse
from prml_sym.symbolic.atoms.matrix import Matrix
from prml_sym.symbolic.atoms.rewriting import replace_atom, views
from prml_sym.symbolic.atoms.special import ERF, gamma, reciprocal_gamma
from prml_sym.symbolic.atoms.sums import SUM, flatten, summation
from prml_sym.symbolic.atoms.symbols import Use, replace_symbol, symbol_entry
from prml_sym.symbolic.form.budget import OutOfBudget
from prml_sym.symbolic.form.factoring import lowest_terms, reciprocal
from prml_sym.symbolic.form.polynomial import (
    Factor,
    Monomial,
    Poly,
    Variable,
    is_natural,
    mentioning,
    partition,
)

MOST_DEGREE = 40
HALF = Fraction(1, 2)


class Entries(NamedTuple):
    """A monomial as the sum over `bound` of `weight`, the dummy's entries in `rows`, and its `others`."""

    rows: tuple[Poly, ...]
    others: Monomial
    weight: Poly
    bound: tuple[Variable, ...]

    def summed(self, value: Poly) -> Poly:
        return summation(self.weight * value, *self.bound)


def entries_of(monomial: Monomial, dummy: Dummy) -> Entries:
    factors, bound = flatten(dummy.ring, monomial, mentioning(dummy.variable))
    rows: list[Poly] = []
    others: list[Factor] = []
    weight: list[Factor] = []
    for atom, exponent in factors:
        if (row := dummy.row_of(atom)) is not None and is_natural(exponent):
            if len(rows) + exponent > MOST_DEGREE:
                raise OutOfBudget("a moment of too high a degree")
            rows += [row] * int(exponent)
        else:
            (others if dummy.variable in atom[1] else weight).append((atom, exponent))
    return Entries(tuple(rows), tuple(others), dummy.ring.monomial(tuple(weight)), bound)


class Quadratic(NamedTuple):
    """constant + linear^T x - x^T precision x / 2, with a symmetric precision."""

    constant: Poly
    linear: Matrix
    precision: Matrix


def quadratic_of(poly: Poly, dummy: Dummy) -> Quadratic | None:
    ring, size = dummy.ring, dummy.shape[0]
    terms = [(entries_of(monomial, dummy), c) for monomial, c in dummy.grouped(poly).items()]
    if any(term.others or len(term.rows) > 2 for term, _ in terms):
        return None

    def coefficient(*rows: Poly) -> Poly:
        chosen = ((term, c) for term, c in terms if len(term.rows) == len(rows))
        return ring.total(term.summed(ring.product(map(delta, term.rows, rows))) * c for term, c in chosen)

    linear = Matrix.build(size, ring.one, lambda i, _: coefficient(i))
    square = Matrix.build(size, size, coefficient)
    return Quadratic(coefficient(), linear, -(square + square.T))


def wick(rows: Sequence[Poly], mean: Matrix, covariance: Matrix) -> list[Poly]:
    """A Gaussian's mean of the product of these entries, sorted by the number of covariances in a term."""
    ring = mean.ring

    @cache
    def moments(left: tuple[Poly, ...]) -> list[Poly]:
        if not left:
            return [ring.one]
        first, rest = left[0], left[1:]
        found = [ring.zero] * (len(left) // 2 + 1)
        if centre := mean.entry(first, ring.one):
            for pairs, moment in enumerate(moments(rest)):
                found[pairs] += centre * moment
        for place, other in enumerate(rest):
            for pairs, moment in enumerate(moments(rest[:place] + rest[place + 1 :]), 1):
                found[pairs] += covariance.entry(first, other) * moment
        return found

    return moments(tuple(rows))


def gaussian_average(poly: Poly, dummy: Dummy, mean: Matrix, covariance: Matrix) -> tuple[Poly, Poly]:
    """The mean of the terms that are polynomials times exponentials of linear forms, and the other terms."""
    ring = dummy.ring
    averaged, left = ring.zero, ring.zero
    for monomial, coefficient in dummy.grouped(poly).items():
        term = entries_of(monomial, dummy)
        exponent = _exponent(term.others, dummy)
        if exponent is None or not exponent.precision.is_zero:
            left += ring.monomial(monomial) * coefficient
            continue
        tilt, shift = exponent.linear.T, covariance @ exponent.linear
        scale = exp(exponent.constant + (tilt @ mean).cell + (tilt @ shift).cell * HALF)
        averaged += term.summed(scale * ring.total(wick(term.rows, mean + shift, covariance))) * coefficient
    return averaged, left


def _exponent(factors: Monomial, dummy: Dummy) -> Quadratic | None:
    kernel = kernel_of(factors, dummy, lambda base: False)
    return None if kernel is None else quadratic_of(kernel.exponent, dummy)


class Square(NamedTuple):
    """A quadratic as peak - (x - mean)^T covariance^-1 (x - mean) / 2. `volume` is its Gaussian's mass."""

    peak: Poly
    mean: Matrix
    covariance: Matrix
    volume: Poly


def completed(quadratic: Quadratic, conditions: Conditions) -> Square | None:
    constant, linear, precision = quadratic
    ring, place = constant.ring, ("square", quadratic)
    if not conditions.is_definite(precision):
        return None
    if place not in ring.knowledge.memo:
        covariance = inverse(precision)
        mean = covariance @ linear
        peak = constant + (linear.T @ mean).cell * HALF
        volume = positive_power(2 * pi(ring), precision.height * HALF)
        volume *= positive_power(determinant(precision), ring.coerce(-HALF))
        if precision.is_scalar:
            mean, peak = mean.map(lowest_terms), lowest_terms(peak)
        ring.knowledge.memo[place] = Square(peak, mean, covariance, volume)
    square: Square = ring.knowledge.memo[place]
    return square


def over_space(monomial: Monomial, dummy: Dummy, conditions: Conditions) -> Poly | None:
    """For a scalar or a column. The monomial's own sums must have been taken outside."""
    term = entries_of(monomial, dummy)
    if not term.others:
        return None
    if any(atom[0].kind is ERF for atom, _ in term.others):
        return _probit(term, dummy, conditions.unwritten)
    exponent = _exponent(term.others, dummy)
    if exponent is None:
        return _student(term, dummy, conditions)
    square = completed(exponent, conditions)
    if square is None:
        return None
    moment = dummy.ring.total(wick(term.rows, square.mean, square.covariance))
    return term.summed(square.volume * exp(square.peak) * moment)


def _probit(term: Entries, dummy: Dummy, conditions: Conditions) -> Poly | None:
    """A Gaussian times the error function of a linear form, which is a second Gaussian's mass on one side."""
    ring = dummy.ring
    steps, others = partition(term.others, lambda atom: atom[0].kind is ERF)
    step, exponent = ring.view(ring.monomial(steps), ERF), _exponent(others, dummy)
    line = quadratic_of(step.operand, dummy) if step else None
    if exponent is None or line is None or not line.precision.is_zero:
        return None
    key = fresh_key(ring)
    if term.rows:  # An entry beside the Gaussian is a derivative by its linear term.
        tilt = Matrix.build(dummy.shape[0], ring.one, lambda i, j: symbol_entry(Use(key, i, j)))
        exponent = exponent._replace(linear=exponent.linear + tilt)
    if (square := completed(exponent, conditions)) is None:
        return None
    centre = line.constant + (line.linear.T @ square.mean).cell
    spread = 1 + 2 * (line.linear.T @ square.covariance @ line.linear).cell
    blurred = ERF.at(centre * positive_power(spread, ring.coerce(-HALF)))
    value = square.volume * exp(square.peak) * blurred
    for row in term.rows:
        value = derivative(value, Use(key, row, ring.one))
    return term.summed(replace_symbol(value, key, lambda use: ring.zero))


def _student(term: Entries, dummy: Dummy, conditions: Conditions) -> Poly | None:
    ring = dummy.ring

    @cache
    def bowl(base: Poly) -> tuple[Poly, Square] | None:
        """The least value of a quadratic, if that is positive, and its square."""
        quadratic = quadratic_of(-base, dummy)
        square = None if quadratic is None else completed(quadratic, conditions.unwritten)
        if square is None or not conditions.unwritten.are_positive(least := lowest_terms(-square.peak)):
            return None
        return least, square

    kernel = kernel_of(term.others, dummy, lambda base: bowl(base) is not None)
    if kernel is None or kernel.exponent or kernel.logarithms or len(kernel.powers) != 1:
        return None
    ((base, power),) = kernel.powers.items()
    found, excess = bowl(base), -power - dummy.shape[0] * HALF
    if found is None or not conditions.are_positive(excess - len(term.rows) * HALF):
        return None
    least, square = found
    moments = enumerate(wick(term.rows, square.mean, square.covariance))
    total = ring.total(
        moment * gamma(excess - n) * positive_power(least, n - excess) for n, moment in moments
    )
    return term.summed(total * square.volume * reciprocal_gamma(-power) * kernel.sign)


def projected(monomial: Monomial, dummy: Dummy, conditions: Conditions) -> tuple[Poly, Dummy] | None:
    """A Gaussian times a function of one inner product, as an integrand over the values of that product."""
    ring, line = dummy.ring, Dummy.over(dummy.ring, WHOLE_LINE)
    bell, others = partition(monomial, lambda atom: _exponent(((atom, 1),), dummy) is not None)
    function, exponent = ring.monomial(others), _exponent(bell, dummy)
    inner = next((view for view in views(function, SUM) if dummy.variable in view.atom[1]), None)
    if exponent is None or inner is None or not function.variables.issuperset(inner.atom[1]):
        return None
    form, function = quadratic_of(inner.raised(), dummy), replace_atom(function, inner.atom, line.value)
    if form is None or not form.precision.is_zero or dummy.is_in(function):
        return None
    if (square := completed(exponent, conditions)) is None:
        return None
    mean, variance = (
        (form.linear.T @ square.mean).cell,
        (form.linear.T @ square.covariance @ form.linear).cell,
    )
    if not conditions.are_positive(variance):
        return None
    density = exp(square.peak - (line.value - mean) ** 2 * reciprocal(2 * variance))
    return function * density * square.volume * positive_power(
        2 * pi(ring) * variance, ring.coerce(-HALF)
    ), line
