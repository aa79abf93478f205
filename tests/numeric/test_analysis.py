"""Integrals, expectations, series and limits."""

from fractions import Fraction

import pytest
from numeric.kit import (
    HALF,
    D,
    N,
    a,
    always,
    assert_holds,
    assert_tells_apart,
    b,
    c,
    call,
    claim,
    density,
    eq,
    every,
    exp,
    family,
    function,
    gamma,
    i,
    integral,
    j,
    log,
    matrix,
    n,
    normal,
    refutation,
    total,
    vector,
    x,
    y,
    z,
)

from prml_sym.claims import Context
from prml_sym.numeric import examine, value_of
from prml_sym.terms import nodes as t
from prml_sym.terms.nodes import INFINITY, ONE, ZERO, as_term

S, A = matrix("S"), matrix("A")
u, mu = vector("u"), vector("mu")
xs = family("x")
f, joint = function("f"), function("p")
E, d = t.Expectation, t.Derivative
gam, beta = density("Gam"), density("Beta")


def variance(term):
    return t.Covariance(term, term)


@pytest.mark.parametrize(
    ("term", "value"),
    [
        (integral(normal(x, 1000, Fraction(1, 10**12)), x), 1),
        (integral(exp(-((x - 100) ** 4)), x), 2 * gamma(Fraction(5, 4))),
        (integral(x**2 * exp(x) / (1 + exp(x)) ** 2, x), t.PI**2 / 3),
        (integral(1 / (1 + x**2), x), t.PI),
        (integral((1 - x) ** HALF * log(1 - x), x, 0, 1), Fraction(-4, 9)),
        (integral(x ** Fraction(-3, 4), x, 0, 1), 4),
        (integral(abs(call("sin")(x)), x, 0, 3 * t.PI), 6),
        (integral(exp(-abs(x - 2)), x), 2),
        (integral(t.Cases(((x, (x > HALF,)), (ZERO, ()))), x, 0, 1), Fraction(3, 8)),
        (integral(exp(x), x, 1, 0), 1 - exp(1)),
        (integral(exp(-x), x, INFINITY, 0), -1),
        (integral(exp(x), x, -INFINITY, 0), 1),
        (integral(integral(exp(-x) * x * y, y, 0, x), x, 0), 3),
        (t.Integral(vector("m", 3)[1] ** 2, vector("m", 3), t.Simplex()), Fraction(1, 12)),
        (total(1 / n**2, n, INFINITY), t.PI**2 / 6),
        (total(3**n / call("factorial")(n), n, INFINITY, 0), exp(3)),
        (t.Limit(call("sin")(x) / x, x, ZERO), 1),
        (t.Limit(x * log(x), x, ZERO), 0),
        (t.Limit((1 + 2 / x) ** x, x, INFINITY), exp(2)),
    ],
)
def test_known_values(term, value):
    expected = float(value_of(as_term(value), Context(), {}))
    assert float(value_of(term, Context(), {})) == pytest.approx(expected, rel=1e-8, abs=1e-20)
    assert_holds(eq(term, value))


@pytest.mark.parametrize(
    "term",
    [
        integral(1 / x, x, -1, 1),
        integral(1 / (x - HALF) ** 2, x, 0, 1),
        integral(1 / x, x, 1),
        integral(x / (1 + x**2), x),
        integral(exp(x**2), x),
        total(1 / n, n, INFINITY),
        total((-1) ** n, n, INFINITY),
        total(xs(n), n, INFINITY),
        t.Limit(abs(x) / x, x, ZERO),
        t.Limit(call("sin")(x), x, INFINITY),
    ],
)
def test_what_diverges_is_never_compared(term):
    evidence = examine(claim(eq(term, 0)), thorough=False)
    assert evidence.samples == 0
    assert evidence.counterexample is None


def test_a_distant_bump_is_found():
    bumps = (exp(-(x**4)) + exp(-((x - 5000) ** 4))) / (2 * gamma(Fraction(5, 4)))
    assert_holds(eq(integral(bumps, x), 2))
    refutation(eq(integral(bumps, x), 1))


@pytest.mark.parametrize(
    ("term", "value"),
    [
        (integral(x ** (a - 1) * exp(-b * x), x, 0), gamma(a) / b**a),
        (integral(x**a * exp(-b * x**2), x, 0), gamma((a + 1) / 2) / b ** ((a + 1) / 2) / 2),
        (integral(log(x) * density("Gam")(x, a, b), x, 0), call("digamma")(a) - log(b)),
        (integral(x ** (a - 1) * (1 - x) ** (b - 1), x, 0, 1), gamma(a) * gamma(b) / gamma(a + b)),
        (integral(log(1 - x) * x, x, 0, 1), as_term(-0.75)),
        (integral(x**2 * exp(-a * x), x, 0, b), (2 - exp(-a * b) * ((a * b + 1) ** 2 + 1)) / a**3),
        (integral(x * normal(x, 0, 1), x, a, b), normal(a, 0, 1) - normal(b, 0, 1)),
        (integral(normal(x, a, 1), x, -t.INFINITY, b), (1 + call("erf")((b - a) / as_term(2) ** HALF)) / 2),
        (integral(x**2 * normal(x, 0, 1), x, 0), as_term(HALF)),
        (integral(integral(x**2 * normal(x, 0, y**-1) * density("Gam")(y, a + 1, b), x), y, 0), b / a),
    ],
)
def test_closed_integrals_need_no_estimate(term, value):
    positive = a > 0, b > 0
    assert_holds(eq(term, value), *positive)
    refutation(eq(term, value + as_term(10) ** -30), *positive, thorough=False)


@pytest.mark.parametrize("body", [x**3 * normal(x, a, b**2) * exp(x), log(normal(x, a, 2)) * normal(x, b, 1)])
def test_closed_forms_agree_with_quadrature(body):
    disguised = body * (call("sin")(x) ** 2 + call("cos")(x) ** 2)
    assert_tells_apart(integral(body, x), integral(disguised, x), integral(disguised, x) * 1.01)


@pytest.mark.parametrize(("law", "lower", "upper"), [(gam, 0, INFINITY), (beta, 0, 1)])
def test_moments_agree_with_quadrature(law, lower, upper):
    moment = integral(x**3 * law(x, a, b), x, lower, upper)
    assert_tells_apart(E(x**3), moment, E(x) ** 3, t.Distributed(law(x, a, b)))


def test_gaussian_entropy():
    p = normal(u, mu, S)
    entropy = (log(t.Det(S)) + D * log(2 * t.PI)) / 2
    assert_tells_apart(-integral(p * log(p), u), entropy + D / 2, entropy + HALF, t.Definite(S))


def test_student_as_a_mixture():
    mixture = integral(normal(x, c, 1 / y) * gam(y, a, b), y, 0)
    student = density("St")
    assert_tells_apart(mixture, student(x, c, a / b, 2 * a), student(x, c, a / b, a), a > 0, b > 0)


def test_derivatives_of_integrals():
    assert_tells_apart(d(integral(normal(x, 0, 1), x, -INFINITY, a), a), normal(a, 0, 1), normal(a, 1, 1))
    assert_tells_apart(d(integral(call("sin")(a * x), x, 0, a), a), d((1 - call("cos")(a**2)) / a, a), a)
    assert_tells_apart(d(integral(abs(x - a), x, 0, 1), a), 2 * a - 1, a, a > 0, a < 1)


def test_a_moving_jump_is_not_differentiated():
    step = integral(t.Cases(((ONE, (x < a,)), (ZERO, ()))), x, 0, 1)
    assert examine(claim(eq(d(step, a), 1), a > 0, a < 1), thorough=False).counterexample is None


def test_abstract_probability():
    marginal = integral(joint(x, y), x)
    conditional_mean = integral(x * joint(x, y) / marginal, x)
    mean = integral(integral(x * joint(x, y), y), x)
    positive = always(joint(x, y) > 0, x, y)
    assert_tells_apart(integral(conditional_mean * marginal, y), mean, 2 * mean, positive)


def test_quadratic_form_of_a_gaussian():
    law = t.Distributed(normal(u, mu, S))
    assert_tells_apart(E(u.T * A * u), mu.T * A * mu + t.Trace(A * S), mu.T * A * mu, law)


def test_members_of_a_family_are_independent():
    law = every(t.Distributed(normal(xs(n), a, b)), n)
    assert_tells_apart(variance(total(xs(n), n, N) / N), b / N, b, law)
    assert_tells_apart(E(xs(i) * xs(j)), a**2 + t.Delta(i, j) * b, a**2, law)


def test_hierarchy():
    laws = t.Distributed(normal(y, x, 1 / z)), t.Distributed(normal(x, a, 1)), t.Distributed(gam(z, 3, b))
    assert_tells_apart(variance(y), 1 + b / 2, 1 + b / 3, *laws)


def test_discrete_and_dirichlet_laws():
    assert_tells_apart(
        variance(x), N * a * (1 - a), N * a, t.Distributed(density("Bin")(x, N, a)), t.Member(N, t.NATURALS)
    )
    assert_tells_apart(E(u), mu / total(mu[i], i, D), mu, t.Distributed(density("Dir")(u, mu)))
    counts = t.Distributed(density("Mult")(u, mu, N)), t.Member(N, t.NATURALS)
    assert_tells_apart(E(u), N * mu, mu, *counts)


def test_arbitrary_distributions():
    together, apart = [t.Random((x, y))], [t.Random((x,)), t.Random((y,))]
    assert_holds(eq(variance(x + y), variance(x) + variance(y)), *apart)
    refutation(eq(variance(x + y), variance(x) + variance(y)), *together)
    assert_tells_apart(
        variance(x + y), variance(x) + variance(y), variance(x), *together, eq(E(x * y), E(x) * E(y))
    )
    sample = t.Random((xs(n),), independent_members=True)
    assert_tells_apart(variance(total(xs(n), n, N)), N * variance(xs(1)), N**2 * variance(xs(1)), sample)


def test_a_derivative_by_a_random_variable_passes_through_its_mean():
    assert_tells_apart(d(E(x**2), x), 2 * a, 0, t.Distributed(normal(x, a, 1)))


def test_a_definition_averages_over_its_argument():
    assert_tells_apart(f(x), b, 0, t.Definition(f(y), E(y**2) - E(y) ** 2), t.Distributed(normal(x, a, b)))


def test_an_equation_between_random_variables_refutes_nothing():
    evidence = examine(claim(eq(E(y), 2 * a), eq(y, 2 * x), t.Distributed(normal(x, a, 1))))
    assert evidence.counterexample is None
