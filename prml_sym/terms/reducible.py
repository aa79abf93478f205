"""Facts that stand for several plain ones. The judge reduces them, so no engine meets them."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from fractions import Fraction
from typing import NamedTuple

from prml_sym.terms import nodes as t
from prml_sym.terms.node import Key


class Part(NamedTuple):
    fact: t.Fact
    failure: str
    """What a counterexample to it shows, for the user."""
    needed: bool = True
    """The whole follows from the needed parts of one way."""
    follows: bool = True
    """It follows from the whole, so that a counterexample to it refutes that."""


class Way(NamedTuple):
    parts: tuple[Part, ...]
    assumptions: tuple[t.Fact, ...]
    """In place of the claim's own. Each follows from those, or is about a symbol that the parts bring in."""


class Reducible(t.Fact):
    def ways(self, definitions: Sequence[t.Definition], assumptions: tuple[t.Fact, ...]) -> list[Way]:
        """Any one of them settles it. Raises `up_to.Irreducible`."""
        raise NotImplementedError

    def meaning(self) -> str:
        """The sense in which it holds, for the user."""
        return ""


Degrees = frozenset[Fraction]
CONSTANT: Degrees = frozenset([Fraction(0)])


def degrees(term: t.Term, moving: Collection[Key], known: dict[t.Term, Degrees]) -> Degrees | None:
    """Those of its terms in the `moving` symbols, as written. None unless it is a sum of their powers.

    `known` has the degrees of the symbols themselves, and of any term that counts as a whole.
    """
    if term in known:
        return known[term]
    if term.free.isdisjoint(moving):
        return CONSTANT
    match term:
        case t.Symbol(_, _, _, ()) if term.key in moving:
            return frozenset([Fraction(1)])
        case t.Neg(inner) | t.Transpose(inner) | t.Trace(inner) | t.Diag(inner) | t.Entry(inner):
            return degrees(inner, moving, known)
        case t.Sum(body, _, domain) if domain.free.isdisjoint(moving):
            return degrees(body, moving, known)
        case t.Add() | t.Block():
            found = [degrees(part, moving, known) for part in term.children if isinstance(part, t.Term)]
            return None if None in found else frozenset[Fraction]().union(*filter(None, found))
        case t.Mul(left, right):
            return _product(degrees(left, moving, known), degrees(right, moving, known))
        case t.Div(top, bottom):
            return _product(degrees(top, moving, known), _power(degrees(bottom, moving, known), Fraction(-1)))
        case t.Power(base, exponent) if (power := rational(exponent)) is not None:
            return _power(degrees(base, moving, known), power)
        case t.Norm(inner) | t.Call("abs", (inner,)):
            return _power(degrees(inner, moving, known), Fraction(1))
    return None


def _product(first: Degrees | None, second: Degrees | None) -> Degrees | None:
    """A product of two sums is not written by its orders."""
    if first is None or second is None or min(len(first), len(second)) > 1:
        return None
    return frozenset(a + b for a in first for b in second)


def _power(base: Degrees | None, exponent: Fraction) -> Degrees | None:
    return frozenset(degree * exponent for degree in base) if base and len(base) == 1 else None


def rational(term: t.Term) -> Fraction | None:
    match term:
        case t.Number(value):
            return value
        case t.Neg(operand) if (inner := rational(operand)) is not None:
            return -inner
        case t.Div(top, t.Number(bottom)) if bottom and (inner := rational(top)) is not None:
            return inner / bottom
    return None
