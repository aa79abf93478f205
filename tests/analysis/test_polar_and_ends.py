"""Polar coordinates, moving ends, and the signs that integrals and limits keep."""

import pytest
from analysis.claims import proves

from prml_sym.script import (
    Eq,
    Exercise,
    Gamma,
    Integral,
    Limit,
    cases,
    det,
    diff,
    for_all,
    log,
    norm,
    pi,
    sqrt,
)

ex = Exercise("Symbols")
D = ex.sizes("D")
x, m = ex.vectors("x m", D)
P, A = ex.matrices("P", D, definite=True), ex.matrices("A", D, symmetric=True)
r, q = ex.scalars("r q", positive=True)
a, y, u = ex.scalars("a y u")
f = ex.scalars("f", of=[u])
BALL = pi ** (D / 2) / Gamma(D / 2 + 1)


def shown(fact, *hypotheses):
    with ex.suppose(*hypotheses):
        ex.show(fact)
    return proves(ex.lines[-1].claim)


def within(square, body=1):
    return Integral(cases((body, square <= r**2), (0, None)), x)


def test_the_volume_of_an_ellipsoid():
    volume = within((x - m).T @ P @ (x - m))
    assert shown(Eq(volume, BALL * r**D / sqrt(det(P))))
    assert not shown(Eq(volume, BALL * r**D * sqrt(det(P))))


def test_a_power_of_the_radius():
    assert shown(Eq(within(x.T @ x, norm(x)), BALL * D * r ** (D + 1) / (D + 1)))


@pytest.mark.parametrize(
    "fact",
    [
        Eq(within(x.T @ A @ x), BALL * r**D / sqrt(det(A))),
        Eq(within(x.T @ x, norm(x - m)), within(x.T @ x, norm(x))),
        Eq(within(x.T @ x, log(x.T @ P @ x)), within(x.T @ x, log(x.T @ x))),
    ],
)
def test_polar_coordinates_need_one_definite_form(fact):
    assert not shown(fact)


def test_a_positive_power_vanishes_at_a_moving_end():
    def slope(power):
        inside = power * Integral((y - u) ** (power - 1) * f(u), (u, 0, y))
        return Eq(diff(Integral((y - u) ** power * f(u), (u, 0, y)), y), inside)

    assert shown(slope(q), y > 0)
    assert not shown(slope(a), y > 0)


def test_a_limit_keeps_only_a_weak_sign():
    limit = Limit((f(y + u) + f(y - u) - 2 * f(y)) / u**2, u, 0)
    assert shown(limit >= 0, for_all(f(y + u) + f(y - u) >= 2 * f(y), u))
    assert not shown(limit >= 0)
    assert not shown(Limit(f(u) * u**2, u, 0) > 0, for_all(f(u) > 0, u))


def test_an_integral_keeps_a_sign_only_between_ordered_ends():
    above = for_all(f(u) >= u, u)
    assert shown(Integral(f(u) - u, (u, 0, r)) >= 0, above)
    assert not shown(Integral(f(u) - u, (u, 0, a)) >= 0, above)
