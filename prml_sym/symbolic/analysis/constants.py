"""The polygamma function's values at 1 and 1/2, which logarithmic moments lead to."""

from __future__ import annotations

from fractions import Fraction
from math import factorial

import flint

from prml_sym.symbolic.atoms.elementary import log, pi
from prml_sym.symbolic.atoms.rewriting import rebuilt, rewrite_kind
from prml_sym.symbolic.atoms.special import POLYGAMMA, polygamma
from prml_sym.symbolic.form.polynomial import Poly, View


def with_known_polygammas(poly: Poly) -> Poly:
    return rewrite_kind(poly, POLYGAMMA, _value)


def _value(view: View) -> Poly:
    ring, order = view.ring, view.label
    if view.operand not in (1, Fraction(1, 2)):
        return rebuilt(view)
    at_one = _zeta(view, order + 1) * factorial(order) if order % 2 else polygamma(order, ring.one)
    if view.operand == 1:
        return at_one
    return at_one * (2 ** (order + 1) - 1) if order else at_one - 2 * log(ring.coerce(2))


def _zeta(view: View, even: int) -> Poly:
    bernoulli = flint.fmpq.bernoulli(even)
    return (2 * pi(view.ring)) ** even * Fraction(
        abs(int(bernoulli.p)), int(bernoulli.q) * 2 * factorial(even)
    )
