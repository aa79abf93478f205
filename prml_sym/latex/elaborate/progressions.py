"""Finds the general term behind dots by trying candidates against the terms that are shown.

Two terms count as the same if they have the same value at two arbitrary points, so that 1 matches r^0 and 3
matches 2i - 1 at i = 2.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import product
from math import factorial, prod
from typing import Any
from zlib import crc32

from prml_sym.terms import nodes as t
from prml_sym.terms.node import Key, Node
from prml_sym.terms.nodes import ZERO, Term
from prml_sym.terms.substitution import free_symbols, substitute

_LARGEST = 200
"""Of an exponent or a factorial that is worked out."""
_MOST_NUMBERS = 4
_LEAST_BEFORE_NO_END = 3


def _value(part: Node, seed: int) -> Fraction:
    values = [_value(child, seed) for child in (_own_children(part))]
    is_small = bool(values) and values[-1].denominator == 1 and abs(values[-1]) <= _LARGEST
    match part:
        case t.Number(value):
            return value
        case t.Add():
            return sum(values, Fraction(0))
        case t.Neg():
            return -values[0]
        case t.Mul():
            return prod(values, start=Fraction(1))
        case t.Div() if values[1]:
            return values[0] / values[1]
        case t.Power() if is_small and 0 < abs(values[0].numerator) * values[0].denominator < 10**30:
            return Fraction(values[0] ** int(values[1]))
        case t.Call("factorial") if is_small and values[0] >= 0:
            return Fraction(factorial(int(values[0])))
    name = part.name if isinstance(part, t.Symbol) else part.function if isinstance(part, t.Call) else ""
    remainders = [(value.numerator % 1_000_003, value.denominator % 1_000_003) for value in values]
    return Fraction(7 + crc32(f"{seed} {type(part).__name__} {name} {remainders}".encode()) ** 3 % 89)


def _own_children(part: Node) -> Sequence[Node]:
    return (*part.indices, *part.arguments) if isinstance(part, t.Symbol) else part.children


def _is_same(first: Term, second: Term) -> bool:
    return first.shape == second.shape and all(_value(first, n) == _value(second, n) for n in range(4))


def _matching(shown: Sequence[Term], body: Term, index: t.Symbol, last: Term) -> int:
    """How many of the last terms shown are `body` at `last`, and at the counts before it."""
    members = (substitute(body, {index: last - back}) for back in range(len(shown)))
    return next((n for n, member in enumerate(members) if not _is_same(member, shown[-1 - n])), len(shown))


def up_to(shown: Sequence[Term], last: Term, index: t.Symbol) -> tuple[Term, t.Range, int] | None:
    """The general term, its range, and how many of `shown` are of it. `last` has the range's end in it."""
    places = [each for part in shown[-1].walk() if isinstance(part, t.Symbol) for each in part.indices]
    counts = [*map(t.as_term, range(7)), *(place + step for place in places for step in range(-2, 3))]
    ends = [each for each in free_symbols(last) if each.key == Key(each.name) and each.scalar]
    found = []
    for end in (each for each in ends if all(each.key not in term.free for term in shown[-2:])):
        body = substitute(last, {end: index})
        for count in counts:
            if (matched := _matching(shown, body, index, count)) > 1:
                first = count - (matched - 1)
                first = t.Number(_value(first, 0)) if not first.free else first
                found.append((body, t.Range(first, end), matched))
    return max(found, key=lambda each: each[2], default=None)


def endless(shown: Sequence[Term], index: t.Symbol) -> tuple[Term, int] | None:
    """The general term from 0, and how many of `shown` are of it. Numbers in the last go up by 1 or 2."""
    last = shown[-1].operand if isinstance(shown[-1], t.Neg) else shown[-1]
    sign = -1 if isinstance(shown[-1], t.Neg) else 1
    count = len(list(_numbers(last)))
    if len(shown) < _LEAST_BEFORE_NO_END or count > _MOST_NUMBERS:
        return None
    for steps, ratio in product(product(range(3), repeat=count), (1, -1)):

        def general(offset: int, steps: Sequence[int] = steps, ratio: int = ratio) -> Term:
            """With the last term at `offset`."""
            body = _stepped(last, iter(steps), index, offset)
            body = t.Mul(t.Power(t.as_term(-1), index), body) if ratio < 0 else body
            return body if sign * ratio**offset > 0 else t.Neg(body)

        if any(steps) and (matched := _matching(shown, general(0), index, ZERO)) >= _LEAST_BEFORE_NO_END:
            return general(matched - 1), matched
    return None


def _numbers(part: Node) -> Iterator[t.Number]:
    if isinstance(part, t.Number):
        yield part
    for child in _own_children(part):
        yield from _numbers(child)


def _stepped(part: Any, steps: Iterator[int], index: t.Symbol, offset: int) -> Any:
    """With each number growing by its step, from its value at `offset`. Of a fraction, the bottom grows."""
    if isinstance(part, t.Symbol):
        grown = [_stepped(each, steps, index, offset) for each in _own_children(part)]
        count = len(part.indices)
        return replace(part, indices=tuple(grown[:count]), arguments=tuple(grown[count:]))
    if not isinstance(part, t.Number):
        return part.map(lambda child: _stepped(child, steps, index, offset))
    step, value = next(steps, 0), part.value
    if not step:
        return part
    start = (value.denominator if value.denominator > 1 else value.numerator) - step * offset
    count_at: Term = index if step == 1 else step * index
    count_at = count_at + start if start > 0 else count_at - -start if start else count_at
    return t.Div(t.as_term(value.numerator), count_at) if value.denominator > 1 else count_at
