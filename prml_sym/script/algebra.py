"""Sums and products as written by hand: no factor 1, no term 0, and signs and numbers in front."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from fractions import Fraction
from functools import reduce
from typing import Any, NamedTuple

from prml_sym.terms import nodes as t
from prml_sym.terms.node import Key, Node
from prml_sym.terms.nodes import ONE, ZERO, Term
from prml_sym.terms.queries import is_zero
from prml_sym.terms.substitution import rename_bound


class Factors(NamedTuple):
    number: Fraction = Fraction(1)
    above: tuple[Term, ...] = ()
    below: tuple[Term, ...] = ()
    matrices: tuple[Term, ...] = ()

    def times(self, other: Factors) -> Factors:
        powers: dict[Term, Fraction] = {}
        for direction, factors in ((1, self.above + other.above), (-1, self.below + other.below)):
            for factor in factors:
                base, exponent = _as_power(factor)
                powers[base] = powers.get(base, Fraction(0)) + direction * exponent
        above, below = (
            tuple(base if e == side else base ** (e * side) for base, e in powers.items() if e * side > 0)
            for side in (1, -1)
        )
        return Factors(self.number * other.number, above, below, self.matrices + other.matrices)

    def term(self, shape: t.Shape) -> Term:
        if not self.number:
            return zero(shape)
        top, bottom = abs(self.number.numerator), self.number.denominator
        above = [t.as_term(top)] * (top != 1) + [*self.above]
        below = [t.as_term(bottom)] * (bottom != 1) + [*self.below]
        scale = [t.Div(_chain(above), _chain(below))] if below else above
        matrices = [each for each in self.matrices if not isinstance(each, t.Identity)] or self.matrices[:1]
        product = _chain([*scale, *matrices])
        return -product if self.number < 0 else product


def _as_power(factor: Term) -> tuple[Term, Fraction]:
    if isinstance(factor, t.Power) and isinstance(factor.exponent, t.Number):
        return factor.base, factor.exponent.value
    return factor, Fraction(1)


def _chain(factors: list[Term]) -> Term:
    return reduce(t.Mul, factors) if factors else ONE


def factors_of(term: Term) -> Factors:
    """A product of matrices whose value is a scalar is one factor."""
    match term:
        case t.Number(value):
            return Factors(value)
        case t.Zero() | t.Transpose(t.Zero()):
            return Factors(Fraction(0))
        case t.Neg(operand):
            return Factors(Fraction(-1)).times(factors_of(operand))
        case t.Mul(left, right) if left.scalar or right.scalar or not term.scalar:
            return factors_of(left).times(factors_of(right))
        case t.Mul(left, right):
            whole = factors_of(left).times(factors_of(right))
            kept = Factors(matrices=whole.matrices).term(t.SCALAR)
            return whole._replace(above=(*whole.above, kept), matrices=())
        case t.Div(top, bottom) if (under := factors_of(bottom)).number:
            return factors_of(top).times(Factors(1 / under.number, under.below, under.above))
    return Factors(above=(term,)) if term.scalar else Factors(matrices=(term,))


def zero(shape: t.Shape) -> Term:
    return ZERO if shape == t.SCALAR else t.Zero(shape)


def times(*factors: t.Operand) -> Term:
    written = _chain([*map(t.as_term, factors)])
    return factors_of(written).term(written.shape)


def summands(term: Term) -> list[Term]:
    return [each for part in term.terms for each in summands(part)] if isinstance(term, t.Add) else [term]


def plus(terms: Iterable[Term], shape: t.Shape) -> Term:
    kept = [each for term in terms for each in summands(term) if not is_zero(each)]
    return zero(shape) if not kept else kept[0] if len(kept) == 1 else t.Add(tuple(kept))


def minus(term: Term) -> Term:
    return plus((times(-1, each) for each in summands(term)), term.shape)


def transposed(term: Term) -> Term:
    whole = factors_of(term)
    matrices = (_turned(matrix) for matrix in reversed(whole.matrices))
    return whole._replace(matrices=tuple(matrices)).term(term.T.shape)


def _turned(matrix: Term) -> Term:
    if isinstance(matrix, t.Transpose):
        return matrix.matrix
    return matrix if isinstance(matrix, t.Identity | t.Diag) else matrix.T


def replaced(tree: Any, values: Mapping[Term, Term]) -> Any:
    """With each listed part replaced as it is written. It may capture, so the result must be judged."""
    if tree in values:
        return values[tree]
    if isinstance(tree, t.Derivative | t.Binder):
        return type(tree)(replaced(tree.body, values), *tree.field_values[1:])
    return tree if isinstance(tree, t.At) else tree.map(lambda child: replaced(child, values))


def with_distinct_indices(tree: Any, taken: frozenset[Key]) -> Any:
    """No sum takes the letter of a sum round it, or one of those taken."""
    if isinstance(tree, t.Sum | t.Product):
        tree = rename_bound(tree, taken)
        taken |= {tree.variable.key}
    return tree.map(lambda child: with_distinct_indices(child, taken))


def length(tree: Node) -> int:
    """Roughly, the letters and signs that it takes to write it."""
    if isinstance(tree, t.Symbol):
        return 1 + sum(map(length, tree.arguments))
    if isinstance(tree, t.Identity | t.Zero | t.Domain):
        return 1
    if isinstance(tree, t.Entry):
        return length(tree.matrix)
    own = len(tree.terms) - 1 if isinstance(tree, t.Add) else not isinstance(tree, t.Mul)
    return own + sum(map(length, tree.children))
