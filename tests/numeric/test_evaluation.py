"""One rule for each node, against values worked by hand."""

import math
from fractions import Fraction

import pytest
from numeric.kit import (
    HALF,
    N,
    a,
    call,
    density,
    family,
    function,
    gamma,
    integral,
    log,
    m,
    matrix,
    n,
    normal,
    total,
    upto,
    vector,
    x,
    y,
    z,
)

from prml_sym.claims import Context
from prml_sym.numeric import NoValue, value_of
from prml_sym.terms import nodes as t
from prml_sym.terms.nodes import ZERO, as_term

A, u = matrix("A", 2, 2), vector("u", 2)
xs, f, s = family("x"), function("f"), family("s")
subset = t.Subset(t.Symbol("M"), upto(N))
d = t.Derivative
DATA = {A: [[2, 1], [0, 3]], u: [1, 2], x: 3, y: 5, N: 3, xs(n): [1, 2, 4], subset.label: {1, 3}}


def value(term, *definitions):
    return value_of(term, Context(definitions), DATA)


@pytest.mark.parametrize(
    ("term", "expected"),
    [
        (0.1 * x + 0.2 * x - 0.3 * x, 0),
        (ZERO**0, 1),
        ((x + 1) ** Fraction(-3, 2), Fraction(1, 8)),
        (A * u, [4, 6]),
        (u.T * A, [[2, 7]]),
        (A**-1 * u, [Fraction(1, 6), Fraction(2, 3)]),
        (A**3, [[8, 19], [0, 27]]),
        (t.Det(A) + t.Trace(A) + A[1, 2], 12),
        (t.Diag(u) + t.Identity(as_term(2)), [[2, 0], [0, 3]]),
        (t.Block(((A, u), (u.T, x))), [[2, 1, 1], [0, 3, 2], [1, 2, 3]]),
        (t.Stack(xs(n) * u.T, n, as_term(2)), [[1, 2], [2, 4]]),
        (t.Norm(A) ** 2, 14),
        (total(1 / ZERO, n, 1, 3), 0),
        (t.Product(xs(n), n, t.Without(upto(N), as_term(2))), 4),
        (t.Sum(xs(n), n, subset), 5),
        (total((xs(n) - total(xs(n), n, N)) * xs(n), n, N), -28),
        (t.Cases(((1 / ZERO, (x > y,)), (x, ()))), 3),
        (call("binomial")(-HALF, 2) + call("factorial")(x) + call("max")(x, y), Fraction(91, 8)),
        (d(u.T * A * u, u), [6, 13]),
        (d(A * u, u), [[2, 1], [0, 3]]),
        (d(d(u.T * A * u, u), u), [[4, 1], [1, 6]]),
        (d(t.Det(A), A), [[3, 0], [-1, 2]]),
        (d(t.Det(A - 2 * t.Identity(as_term(2))), A[1, 1]), 1),
        (d(total(xs(n) ** 2, n, N), xs(3)), 8),
        (d(x * d(x * y, y), x), 6),
        (t.At(x - y, (t.Definition(x, y), t.Definition(y, x))), 2),
        (t.At(d(x**2 * y, x), (t.Definition(y, x),)), 18),
        (t.At(total(xs(n), n, N), (t.Definition(xs(m), m * x),)), 18),
    ],
)
def test_exact_values(term, expected):
    assert value(term) == expected


@pytest.mark.parametrize("name", [name for name, operands in t.FUNCTIONS.items() if operands == 1])
def test_second_derivatives_match_differences(name):
    def at(term, place):
        return value_of(term, Context(), {x: place})

    body, step = call(name)(x) * x, Fraction(1, 10**4)
    for term in (body, d(body, x)):
        slope = (at(term, Fraction(7, 10) + step) - at(term, Fraction(7, 10) - step)) / (2 * step)
        assert at(d(term, x), Fraction(7, 10)) == pytest.approx(slope, rel=1e-5, abs=1e-7)


def test_root_of_a_matrix():
    root = value((A * A.T) ** HALF * (A * A.T) ** HALF)
    assert [*root[0], *root[1]] == pytest.approx([5, 3, 3, 9])
    assert value(log(x)) == pytest.approx(math.log(3))


@pytest.mark.parametrize(
    "term",
    [
        1 / (x - 3),
        log(3 - x),
        (-x) ** HALF,
        gamma(-x),
        (u * u.T) ** -1,
        A**HALF,
        u[3],
        d(abs(x - 3), x),
        density("Gam")(-x, 1, 1),
        normal(x, 0, -1),
        t.Cases(((x, (x > y,)),)),
        A + u,
    ],
)
def test_undefined(term):
    with pytest.raises(NoValue):
        value(term)


def test_a_definition_does_not_capture():
    assert value(total(f(xs(n)), n, N), t.Definition(f(a), total(a * xs(n), n, N))) == 49
    assert value(total(z, x, 2), t.Definition(z, x)) == 6


def test_parameters_and_integration_variables_reach_into_definitions():
    assert value(f(2), t.Definition(z, x * y), t.Definition(f(x), z**2)) == 100
    assert value(integral(z, x, 0, 2), t.Definition(z, x * y)) == 10


def test_a_defined_variable_is_varied_alone():
    assert value(d(z**2 * x, z), t.Definition(z, x * y)) == 90
    assert value(d(total(s(n) ** 2, n, N), s(2)), t.Definition(s(n), x * xs(n))) == 12
