"""The solution of an equation, for a line that prints none. It is only a proposal, judged like any other."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from typing import Any

import sympy

from prml_sym.claims import Context
from prml_sym.interop.scopes import set_aside
from prml_sym.interop.symbols import unmarked
from prml_sym.kernel.judge import simplified
from prml_sym.script.algebra import Factors, factors_of, length, minus, plus, replaced, summands, times
from prml_sym.script.computing import SYMPY_GIVES_UP, is_plausible, normal_form
from prml_sym.terms import nodes as t
from prml_sym.terms.nodes import ONE, Term
from prml_sym.terms.queries import is_symbol, is_zero, reached, unquantified, vanishing
from prml_sym.terms.substitution import free_symbols, fresh, substitute


def solution(equation: t.Fact, unknown: Term, context: Context) -> Term:
    """`context` is what is known before the equation is imposed."""
    relation = unquantified(equation)
    if not isinstance(relation, t.Relation) or relation.sign != "=":
        raise TypeError(f"{equation} is not an equation, so give the result that you expect")
    gap = relation.left if is_zero(relation.right) else relation.left - relation.right
    imposed = context.extended(equation)
    wrong: list[Term] = []
    for residual in dict.fromkeys((normal_form(gap, context), simplified(gap, context))):
        for value in _values(residual, unknown, context):
            if is_plausible(t.Relation("=", unknown, value), imposed):
                return value
            wrong.append(value)
    if len(set(wrong)) > 1:
        listed = " and ".join(map(str, dict.fromkeys(wrong)))
        raise ValueError(f"{equation} does not force one value of {unknown}, among {listed}: assume more")
    raise ValueError(f"no solution of {equation} for {unknown} was found: give the result that you expect")


def _values(residual: Term, unknown: Term, context: Context) -> Iterator[Term]:
    """An unknown such as 1/beta is found from the one symbol in it."""
    inside = [unknown] if is_symbol(unknown) else [each for each in free_symbols(unknown) if each.scalar]
    if len(inside) != 1:
        return
    (sought,) = inside
    taken = reached([residual, *context.assumptions], context.definitions)
    letter = fresh(t.Symbol("X", sought.shape), taken)
    equation = replaced(residual, {sought: letter})
    if letter.key not in equation.free:
        return
    for root in (*_linear(equation, letter, context), *_of_matrix(equation, letter, sought, context)):
        yield _shortest(replaced(unknown, {sought: root}), context)
    for root in _by_sympy(equation, letter) if letter.scalar and equation.scalar else ():
        yield _shortest(replaced(unknown, {sought: root}), context)


def _opaque(context: Context) -> Context:
    return replace(context, definitions=(), lemmas=())


def _shortest(value: Term, context: Context) -> Term:
    return min(value, simplified(value, _opaque(context)), key=length)


def _divided(coefficient: Term, value: Term) -> Term:
    """The inverse of `coefficient`, times `value`."""
    if all(factors_of(each).number < 0 for each in summands(coefficient)):
        coefficient, value = minus(coefficient), minus(value)
    whole = factors_of(coefficient)
    scale = whole._replace(matrices=()).term(t.SCALAR)
    matrices = [each for each in whole.matrices if not isinstance(each, t.Identity)]
    if not matrices:
        return times(1 / scale, value)
    matrix = times(*matrices)
    is_inverse = isinstance(matrix, t.Power) and matrix.exponent == t.as_term(-1)
    return times(1 / scale, matrix.base if isinstance(matrix, t.Power) and is_inverse else matrix**-1, value)


def _linear(equation: Term, letter: t.Symbol, context: Context) -> Iterator[Term]:
    """For a scalar or a column, from the Jacobian."""
    if letter.shape[1] != ONE or equation.shape != letter.shape:
        return
    slope = simplified(t.Derivative(equation, letter), _opaque(context))
    if letter.key not in slope.free and not is_zero(slope):
        at_zero = substitute(equation, {letter: vanishing(letter).right})
        yield _divided(slope, simplified(-at_zero, _opaque(context)))


def _of_matrix(equation: Term, letter: t.Symbol, sought: Term, context: Context) -> Iterator[Term]:
    """L X R = C, perhaps once the inverses of X are multiplied out."""
    if letter.scalar or equation.shape != letter.shape:
        return
    cleared = [equation]
    if letter.shape[0] == letter.shape[1]:
        if simplified(sought.T - sought, context) == t.Zero(letter.shape):
            context = context.extended(t.Relation("=", letter.T, letter))
        cleared += [letter * equation, equation * letter, letter * equation * letter]
    for each in cleared:
        terms = summands(simplified(each, _opaque(context)))
        sides = [_around(term, letter) for term in terms if letter.key in term.free]
        rest = minus(plus((term for term in terms if letter.key not in term.free), letter.shape))
        pairs = [pair for pair in sides if pair]
        if not pairs or len(pairs) < len(sides):
            continue
        lefts, rights = zip(*pairs, strict=True)
        if len(set(rights)) == 1:
            left, right = plus(lefts, lefts[0].shape), rights[0]
        elif len({factors_of(left).matrices for left in lefts}) == 1:
            left = times(*factors_of(lefts[0]).matrices)
            scales = (factors_of(left)._replace(matrices=()).term(t.SCALAR) for left in lefts)
            right = plus(map(times, scales, rights), rights[0].shape)
        else:
            continue
        yield times(_divided(left, rest), _divided(right, t.Identity(letter.shape[1])))


def _around(term: Term, letter: t.Symbol) -> tuple[Term, Term] | None:
    """L and R, if the term is L X R."""
    whole = factors_of(term)
    holders = [each for each in (*whole.above, *whole.below, *whole.matrices) if letter.key in each.free]
    if len(holders) != 1 or holders[0] not in whole.matrices:
        return None
    holder, at = holders[0], whole.matrices.index(holders[0])
    inner: list[Term] = [t.Identity(size) for size in letter.shape]
    if isinstance(holder, t.Sum) and (pair := _around(holder.body, letter)):
        summed = [holder.variable.key in side.free for side in pair]
        if summed[0] == summed[1]:
            return None
        inner = [
            replace(holder, body=side) if runs else side for side, runs in zip(pair, summed, strict=True)
        ]
    elif holder != letter:
        return None
    left = whole._replace(matrices=(*whole.matrices[:at], inner[0]))
    right = Factors(matrices=(inner[1], *whole.matrices[at + 1 :]))
    return left.term(t.SCALAR), right.term(t.SCALAR)


def _by_sympy(equation: Term, letter: t.Symbol) -> Iterator[Term]:
    """SymPy sees only arithmetic: each sum or matrix expression that is free of the unknown is a letter."""
    letters: dict[Term, t.Symbol] = {}

    def outline(part: Any) -> Any:
        if part == letter or isinstance(part, t.Number | t.Constant):
            return part
        is_arithmetic = isinstance(part, t.Add | t.Neg | t.Mul | t.Div | t.Power | t.Call)
        if is_arithmetic and all(child.scalar for child in part.children):
            return part.map(outline)
        if letter.key in part.free:
            raise TypeError("the unknown is out of SymPy's reach")
        return letters.setdefault(part, t.Symbol(f"c_{{{len(letters)}}}"))

    roots = []
    with suppress(*SYMPY_GIVES_UP), set_aside():
        roots = sympy.solve(outline(equation).to_sympy(), letter.to_sympy())
    for root in roots:
        with suppress(*SYMPY_GIVES_UP):
            value = unmarked(t.as_term(root))[0]
            yield substitute(value, {name: part for part, name in letters.items()})
