"""The random smooth functions that stand for arbitrary ones, given a source of coefficients.

Each is linear in some of its coefficients, so that assumed equations about it can be solved for them.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence

from prml_sym.numeric.functions import divide, exp
from prml_sym.numeric.matrices import dot
from prml_sym.numeric.scalars import HALF, ZERO, Scalar

Coefficients = Callable[[str, int], Scalar]
"""By name and coordinate. Those named in `HEIGHTS` are positive for a function that must be."""

HEIGHTS = ("a", "b", "c")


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


def decaying_function(coefficient: Coefficients, x: Sequence[Scalar]) -> Scalar:
    """a exp(p.x - x.x/2) + b exp(q.x - x.x/2), whose products and moments all have closed forms."""
    envelope, total = dot(x, x) * -HALF, ZERO
    for height, tilt in (("a", "p"), ("b", "q")):
        slopes = [coefficient(tilt, i + 1) * HALF for i in range(len(x))]
        total += coefficient(height, 0) * exp(dot(slopes, x) + envelope)
    return total


RATIONAL_TEXT = "{a0} + {b0} ({p1} x + {p0})^2/4 + {c0}/(1 + ({q1} x + {q0})^2) + {r1} x + {r0}"
DECAYING_TEXT = "{a0} exp(({p1} - x) x/2) + {b0} exp(({q1} - x) x/2)"


def squeezed(positive: Scalar, lower: Scalar | None, upper: Scalar | None) -> Scalar:
    """A positive number mapped smoothly between bounds, of which there is at least one."""
    if lower is None or upper is None:
        return upper - positive if lower is None else lower + positive
    return lower + (upper - lower) * divide(positive, 1 + positive)
