"""The random smooth functions that stand for arbitrary ones, given a source of coefficients.

Each is linear in some of its coefficients, so that assumed equations about it can be solved for them.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Literal, NamedTuple

from prml_sym.numeric.arithmetic.functions import SMOOTH, divide, exp, power, reciprocal
from prml_sym.numeric.arithmetic.matrices import dot
from prml_sym.numeric.arithmetic.scalars import HALF, ZERO, Scalar
from prml_sym.terms.node import Key

Coefficients = Callable[[str, int], Scalar]
"""By name and coordinate."""
Tails = Literal["level", "heavy", "linear", "exponential", "explosive"]


class Integrated(NamedTuple):
    """The functions that stand under an integral, and so usually decay."""

    keys: frozenset[Key]
    exponents: frozenset[Key]
    """Those of them that stand only under `exp`. The logarithm of a bump keeps their integrals closed."""
    tailed: frozenset[Key]
    """Those whose tails may matter, here or under a limit. A normalised one keeps its own."""

    def among(self, keys: frozenset[Key]) -> Integrated:
        return Integrated(*(each & keys for each in self))


def is_positive(coefficient: str, function_is_positive: bool) -> bool:
    return coefficient == "w" or (function_is_positive and coefficient in "abc")


def rational_function(coefficient: Coefficients, x: Sequence[Scalar], positive: bool) -> Scalar:
    """a + b (p.x + p0)^2 + c / (1 + (q.x + q0)^2), and a linear part unless it must be positive."""

    def affine(name: str) -> Scalar:
        return dot([coefficient(name, i + 1) for i in range(len(x))], x) + coefficient(name, 0)

    ridge, well = affine("p") * HALF, affine("q")
    value = (
        coefficient("a", 0)
        + coefficient("b", 0) * ridge * ridge
        + divide(coefficient("c", 0), 1 + well * well)
    )
    return value if positive else value + affine("r")


def _exponent(coefficient: Coefficients, x: Sequence[Scalar], tilt: str) -> Scalar:
    def linear(name: str) -> Scalar:
        return dot([coefficient(name, i + 1) for i in range(len(x))], x)

    ridge = linear("r") if len(x) > 1 else ZERO
    return linear(tilt) + (coefficient("w", 0) * dot(x, x) + ridge * ridge) * -HALF


def decaying_function(coefficient: Coefficients, x: Sequence[Scalar], bumps: int) -> Scalar:
    """(a exp(p.x) + b exp(q.x)) exp(-w x.x/2 - (r.x)^2/2), whose products and moments have closed forms."""
    heights = (("a", "p"), ("b", "q"))[:bumps]
    return sum((coefficient(name, 0) * exp(_exponent(coefficient, x, tilt)) for name, tilt in heights), ZERO)


def concave_function(coefficient: Coefficients, x: Sequence[Scalar]) -> Scalar:
    """c + p.x - w x.x/2 - (r.x)^2/2."""
    return coefficient("c", 0) + _exponent(coefficient, x, "p")


def _hyperbola(u: Scalar) -> Scalar:
    return power(1 + u * u, HALF)


TAILS: dict[Tails, tuple[Callable[[Scalar], Scalar], str]] = {
    "level": (lambda u: 1 + SMOOTH["erf"](u), "(1 + erf({u}))"),
    "heavy": (lambda u: reciprocal(_hyperbola(u)), "/ sqrt(1 + ({u})^2)"),
    "linear": (_hyperbola, "sqrt(1 + ({u})^2)"),
    "exponential": (lambda u: exp(3 * u), "exp(3 ({u}))"),
    "explosive": (lambda u: exp(u * u), "exp(({u})^2)"),
}
"""Positive functions, each with its text. The first tends to two different limits."""
_RAISED = ("level", "linear")


def tailed_function(coefficient: Coefficients, x: Sequence[Scalar], tails: Tails) -> Scalar:
    """b g(p.x + p0), for a g of `TAILS`, and a constant unless that would hide the tails."""
    u = dot([coefficient("p", i + 1) for i in range(len(x))], x) + coefficient("p", 0)
    return coefficient("b", 0) * TAILS[tails][0](u) + (coefficient("a", 0) if tails in _RAISED else ZERO)


def tailed_text(tails: Tails) -> str:
    return "{a0} + " * (tails in _RAISED) + "{b0} " + TAILS[tails][1].format(u="{p1} x + {p0}")


CONCAVE_TEXT = "{c0} + {p1} x - {w0} x^2/2"
RATIONAL_TEXT = "{a0} + {b0} ({p1} x + {p0})^2/4 + {c0}/(1 + ({q1} x + {q0})^2) + {r1} x + {r0}"
DECAYING_TEXT = "({a0} exp({p1} x) + {b0} exp({q1} x)) exp(-{w0} x^2/2)"


def squeezed(positive: Scalar, lower: Scalar | None, upper: Scalar | None) -> Scalar:
    """A positive number mapped smoothly between bounds, of which there is at least one."""
    if lower is None or upper is None:
        return upper - positive if lower is None else lower + positive
    return lower + (upper - lower) * divide(positive, 1 + positive)
