"""Integrals over an interval, a space or a simplex, one coordinate at a time.

Each coordinate is first tried in closed form (`moments`), and otherwise by `quadrature`.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from flint import fmpq

from prml_sym.numeric.arithmetic import matrices
from prml_sym.numeric.arithmetic.budget import BeyondQuadrature, Undefined
from prml_sym.numeric.arithmetic.matrices import Value
from prml_sym.numeric.arithmetic.scalars import ONE, ZERO, Scalar, new_level, sign
from prml_sym.numeric.evaluate import kernels, moments
from prml_sym.numeric.evaluate.convergence import absolutely
from prml_sym.numeric.evaluate.facts import is_infinite
from prml_sym.numeric.evaluate.kernels import Span
from prml_sym.numeric.evaluate.quadrature import Integrand, quadrature
from prml_sym.numeric.evaluate.scope import Bound, Scope
from prml_sym.terms import nodes as t

if TYPE_CHECKING:
    from prml_sym.numeric.evaluate.evaluator import Evaluator


def integral(evaluator: Evaluator, term: t.Integral, scope: Scope) -> Value:
    def body(x: Value) -> Value:
        return evaluator.value(term.body, scope.with_reaching({term.variable.key: Bound(x)}))

    size = evaluator.size(term.variable.shape, scope)
    return absolutely(evaluator, lambda: over_domain(evaluator, body, term.domain, size, scope))


def over_domain(
    evaluator: Evaluator, body: Integrand, domain: t.Domain, size: matrices.Size, scope: Scope
) -> Value:
    if isinstance(domain, t.Interval) and size == (1, 1):
        return _over_interval(evaluator, body, domain, scope)
    if isinstance(domain, t.Space) or domain == t.REALS:
        return over_space(evaluator, lambda xs: body(matrices.matrix(*size, xs)), size[0] * size[1], [])
    if isinstance(domain, t.Simplex):
        return _over_simplex(evaluator, lambda xs: body(matrices.matrix(*size, xs)), size[0], [])
    raise BeyondQuadrature("an integral runs over a domain that is not supported")


def _over_interval(evaluator: Evaluator, body: Integrand, interval: t.Interval, scope: Scope) -> Value:
    ends = (interval.lower, interval.upper)
    lower, upper = (None if is_infinite(end) else evaluator.scalar(end, scope) for end in ends)
    if lower is None and ends[0] == ends[1]:
        raise Undefined("both limits of an integral are the same infinity")
    if ends[0] == t.INFINITY or (upper is None and ends[1] != t.INFINITY):
        return matrices.negate(integrate(evaluator, body, upper, lower))
    return integrate(evaluator, body, lower, upper)


def over_space(
    evaluator: Evaluator, body: Callable[[list[Scalar]], Value], dimension: int, fixed: list[Scalar]
) -> Value:
    if len(fixed) == dimension:
        return body(fixed)
    return integrate(evaluator, lambda x: over_space(evaluator, body, dimension, [*fixed, x]), None, None)


def _over_simplex(
    evaluator: Evaluator, body: Callable[[list[Scalar]], Value], dimension: int, fixed: list[Scalar]
) -> Value:
    rest = ONE - sum(fixed, ZERO)
    if len(fixed) == dimension - 1:
        return body([*fixed, rest])
    return integrate(evaluator, lambda x: _over_simplex(evaluator, body, dimension, [*fixed, x]), ZERO, rest)


def in_closed_form(
    body: Integrand, span: Span, integrate_entry: Callable[[Scalar, int], Scalar]
) -> Value | None:
    level = new_level()
    try:
        return matrices.each(body(kernels.variable(level, span)), lambda entry: integrate_entry(entry, level))
    except kernels.LeavesForm as left:
        if left.level != level:
            raise
    return None


def integrate(evaluator: Evaluator, body: Integrand, lower: Scalar | None, upper: Scalar | None) -> Value:
    """None stands for minus infinity below, and for infinity above."""
    with evaluator.coordinates.next() as is_held:
        if is_held:
            return body(_inside(lower, upper, evaluator.coordinates.depth))
        return _integrate(evaluator, body, lower, upper)


def _inside(lower: Scalar | None, upper: Scalar | None, coordinate: int) -> Scalar:
    """An ordinary value, which differs from those of the other coordinates."""
    share = fmpq(37, 71 + 13 * coordinate)
    if lower is None:
        return share if upper is None else upper - share
    return lower + share * (ONE if upper is None else upper - lower)


def _integrate(evaluator: Evaluator, body: Integrand, lower: Scalar | None, upper: Scalar | None) -> Value:
    span: Span = "unit"
    if lower is None or upper is None:
        span, origin = ("line", ZERO) if lower is upper else ("half line", upper if lower is None else lower)
        stretch, width = (ONE if upper is None else -ONE), ONE
    else:
        origin, stretch, width = lower, upper - lower, upper - lower
    branches = len(evaluator.branches)
    closed = in_closed_form(
        lambda u: body(u if stretch is ONE and origin is ZERO else u * stretch + origin),
        span,
        lambda entry, level: moments.over_span(entry, level, span) * width,
    )
    if closed is not None:
        return closed
    del evaluator.branches[branches:]
    if sign(width) < 0:
        return matrices.negate(quadrature(evaluator, body, upper, lower))
    return quadrature(evaluator, body, lower, upper)
