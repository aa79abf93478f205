"""Arithmetic on an infinite limit of integration, such as (∞ - m) / s."""

from __future__ import annotations

from prml_sym.terms import nodes as t
from prml_sym.terms.nodes import INFINITY, ONE, ZERO, Term
from prml_sym.terms.reducible import rational

_AT_INFINITY: dict[str, tuple[Term | None, Term]] = {
    "exp": (ZERO, INFINITY),
    "log": (None, INFINITY),
    "abs": (INFINITY, INFINITY),
    "arctan": (-t.PI / 2, t.PI / 2),
    "tanh": (-ONE, ONE),
    "erf": (-ONE, ONE),
}
"""Below and above."""
_INFINITE = (t.Neg(INFINITY), INFINITY)


def worked_out(integral: t.Integral) -> Term:
    """A factor of unknown sign gives a case for each sign."""
    domain = integral.domain
    if not isinstance(domain, t.Interval) or INFINITY not in domain.walk():
        return integral
    factors: dict[Term, None] = {}

    def between(is_positive: bool) -> t.Integral:
        ends = (_value(end, factors, is_positive) for end in (domain.lower, domain.upper))
        return t.Integral(integral.body, integral.variable, t.Interval(next(ends), next(ends)))

    if all(end in _INFINITE or INFINITY not in end.walk() for end in (domain.lower, domain.upper)):
        return integral
    usual = between(True)
    if len(factors) != 1:
        return integral if factors else usual
    (factor,) = factors
    return t.Cases(((usual, (factor > 0,)), (between(False), (factor < 0,))))


def _value(term: Term, factors: dict[Term, None], is_positive: bool) -> Term:
    """`factors` learns those whose sign matters. A form such as ∞ - ∞ is left as it is."""
    if INFINITY not in term.walk() or term in _INFINITE:
        return term
    term = term.map(lambda part: _value(part, factors, is_positive))
    infinite = {part for part in term.children if part in _INFINITE}
    others = [part for part in term.children if part not in _INFINITE]
    if len(infinite) != 1 or any(INFINITY in part.walk() for part in others):
        return term
    is_up = INFINITY in infinite
    match term:
        case t.Add():
            return _INFINITE[is_up]
        case t.Neg():
            return _INFINITE[not is_up]
        case t.Div(_, bottom) if others and bottom in infinite:
            return ZERO
        case t.Mul() | t.Div() if others and isinstance(factor := others[0], Term):
            if (number := rational(factor)) is None:
                factors[factor] = None
            return term if number == 0 else _INFINITE[is_up == (number > 0 if number else is_positive)]
        case t.Power(base, exponent) if base in infinite and (power := rational(exponent)):
            if is_up or power.denominator == 1:
                return ZERO if power < 0 else _INFINITE[is_up or power % 2 == 0]
        case t.Call(name) if name in _AT_INFINITY and (value := _AT_INFINITY[name][is_up]) is not None:
            return value
    return term
