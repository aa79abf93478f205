"""Claims about limits, laws and functionals, which the judge reduces to plain ones."""

from fractions import Fraction

import pytest
from flint import fmpq_series
from hypothesis import given, settings
from hypothesis import strategies as st

from prml_sym import symbolic
from prml_sym.claims import Claim, Context, Proof
from prml_sym.kernel.judge import judge
from prml_sym.script import (
    Bern,
    Beta,
    Bin,
    Cat,
    ChiSquared,
    E,
    Eq,
    Exercise,
    Expon,
    Gam,
    Gamma,
    Gumbel,
    Integral,
    InvGam,
    Laplace,
    Limit,
    LogNormal,
    Normal,
    Poisson,
    Rational,
    Sum,
    Uniform,
    Wishart,
    asymptotic,
    big_O,
    cos,
    diff,
    exp,
    expansion,
    follows,
    little_o,
    log,
    oo,
    pi,
    sin,
    sqrt,
    tends_to,
    variation,
)  # fmt: skip
from prml_sym.script.mutation import mutate
from prml_sym.terms import nodes as t

x, y, z, h, a, b, u, n, k, D = map(t.Symbol, "xyzhabunkD")
v, w, m = (t.Symbol(name, (D, t.ONE)) for name in "vwm")
A, S = (t.Symbol(name, (D, D)) for name in "AS")


def f(*arguments):
    return t.Symbol("f", arguments=tuple(map(t.as_term, arguments)))


def outcome(fact, *assumptions, effort="full"):
    facts = (t.Distributed(each) if isinstance(each, t.Density) else each for each in assumptions)
    return judge(Claim(fact, Context((), tuple(facts))), effort).outcome


ATOMS = {
    exp(x): lambda s: s.exp(),
    cos(x): lambda s: s.cos(),
    log(1 + 2 * x): lambda s: (1 + 2 * s).log(),
    sqrt(1 + x): lambda s: (1 + s).sqrt(),
    1 / (1 - x): lambda s: 1 / (1 - s),
    sin(x) / x: lambda s: s.sin() / s,
}


@settings(max_examples=8, deadline=None, derandomize=True)
@given(st.sampled_from(list(ATOMS)), st.sampled_from(list(ATOMS)), st.integers(1, 3), st.integers(0, 3))
def test_a_power_series_holds_and_no_other_coefficient_does(first, second, order, spoilt):
    s = fmpq_series([0, 1], prec=8)
    series = ATOMS[first](s) * ATOMS[second](s)
    polynomial = t.Add(tuple(Fraction(str(series[power])) * x**power for power in range(order + 1)))
    wrong = polynomial + x ** min(spoilt, order) / 100
    assert outcome(expansion(first * second, polynomial, {x: 0}, order)) in ("proved", "tested")
    assert outcome(expansion(first * second, wrong, {x: 0}, order), effort="audit") == "refuted"


@pytest.mark.parametrize(
    ("fact", "expected"),
    [
        (expansion(f(x + h), f(x) + h * diff(f(x), x) + big_O(h**2), {h: 0}), "proved"),
        (expansion(f(x + h), f(x) + h * diff(f(x), x) + big_O(h**3), {h: 0}), "refuted"),
        (expansion(f(x + h), f(x) + h * diff(f(x), x) + little_o(h), {h: 0}), "proved"),
        (expansion(f(x + h), f(x) + little_o(h), {h: 0}), "refuted"),
        (expansion(f(v + w), f(v) + w.T * diff(f(v), v), {w: 0}, 1), "proved"),
        (expansion(f(v + w), f(v) - w.T * diff(f(v), v), {w: 0}, 1), "refuted"),
        (expansion((A + h * S) ** -1, A**-1 - h * A**-1 * S * A**-1 + big_O(h**2, A), {h: 0}), "proved"),
        (expansion(sqrt(x), big_O(x), {x: 0}), "unknown"),
        (expansion(x * log(x), big_O(x), {x: 0}), "unknown"),
        (expansion(abs(x), big_O(x**2), {x: 0}), "unknown"),
        (expansion(n**2 + n, big_O(n), {n: oo}), "refuted"),
        (expansion(n**2 + n, big_O(n**2), {n: oo}), "proved"),
        (asymptotic(log(Gamma(n + 1)), n * log(n) - n + log(2 * pi * n) / 2, {n: oo}), "tested"),
        (asymptotic(log(Gamma(n + 1)), n * log(n) - n + log(pi * n) / 2, {n: oo}), "refuted"),
        (tends_to(n**2 / (n + 1), oo, {n: oo}), "proved"),
        (tends_to(n**2 / (n + 1), -oo, {n: oo}), "refuted"),
        (tends_to(Sum(k, (k, 1, n)) / n**2, Rational(1, 2), {n: oo}), "proved"),
        (tends_to(Sum(k, (k, 1, n)) / n**2, 1, {n: oo}), "refuted"),
        (tends_to(Sum((-1) ** k, (k, 1, n)), 0, {n: oo}), "unknown"),
        (Eq(Limit(Sum(1 / k, (k, 1, n)), n, oo), 5), "unknown"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_limits(fact, expected):
    assert outcome(fact) == expected


def test_an_inverse_and_a_determinant_follow_the_leading_matrix():
    grown, premises = A + n * S + n / (n + 1) * v * v.T, (t.Definite(S), n > 0)
    inverse, volume = n * grown**-1, log(t.Det(grown)) - S.shape[0] * log(n)
    assert outcome(Eq(Limit(inverse, n, oo), S**-1), *premises) == "proved"
    assert outcome(Eq(Limit(volume, n, oo), log(t.Det(S))), *premises) == "proved"
    singular = Eq(Limit((S + n * v * v.T) ** -1, n, oo), 0 * S)
    assert not isinstance(symbolic.prove(Claim(singular, Context((), premises)), "short"), Proof)


def test_a_positive_variable_comes_from_above():
    share = exp(-a / h) / (exp(-a / h) + exp(-b / h))
    assert outcome(tends_to(share, 1, {h: 0}), a < b, h > 0) == "proved"
    assert outcome(tends_to(share, 0, {h: 0}), a < b, h > 0) == "refuted"
    assert outcome(tends_to(share, 1, {h: 0}), a < b) == "unknown"


Z, U = Normal(z, 0, 1), Uniform(u, 0, 1)


@pytest.mark.parametrize(
    ("law", "premises", "holds"),
    [
        (Normal(A * v + w, A * m + w, A * S * A.T), [Normal(v, m, S)], True),
        (Normal(A * v + w, A * m + w, A.T * S * A), [Normal(v, m, S)], False),
        (Normal(x, 0, 1 + a**2), [Z, Normal(x, a * z, 1)], True),
        (Normal(z, x / 2, Rational(1, 2)), [Z, Normal(x, z, 1)], True),
        (Normal(z, x, Rational(1, 2)), [Z, Normal(x, z, 1)], False),
        (Normal(z**2, 1, 2), [Z], False),  # Its mean and variance are right.
        (Normal(abs(z), 0, 1), [Z], False),
        (ChiSquared(z**2, 1), [Z], True),
        (LogNormal(exp(2 * z), 0, 4), [Z], True),
        (Expon(-log(u) / 2, 2), [U], True),
        (Expon(-log(u) / 2, Rational(1, 2)), [U], False),
        (Beta(u**2, Rational(1, 2), 1), [U], True),
        (Gam(x + y, a + 1, b), [Gam(x, a, b), Expon(y, b)], True),
        (Laplace(x - y, 0, 1 / b), [Expon(x, b), Expon(y, b)], True),
        (InvGam(2 / x, a, 2 * b), [Gam(x, a, b)], True),
        (Gumbel(-log(x), 0, 1), [Expon(x, 1)], True),
        (Bin(x + y, 2, a), [Bern(x, a), Bern(y, a)], True),
        (Poisson(2 * x, 2 * a), [Poisson(x, a)], False),
        (Poisson(x + y, a + b), [Poisson(x, a), Poisson(y, b)], True),
    ],
    ids=lambda value: value.family if isinstance(value, t.Density) else "",
)
def test_laws(law, premises, holds):
    assert outcome(follows(law), *premises) in (("proved", "tested") if holds else ("refuted",))


def test_a_symbol_that_is_called_random_too_has_its_named_law():
    assert outcome(Eq(E(x), a), t.Random((x,)), Normal(x, a, 1)) == "proved"


def test_functional_derivatives():
    slope = diff(f(u), u)
    assert outcome(Eq(variation(Integral(f(u) ** 3, (u, 0, 1)), f(x)), 3 * f(x) ** 2)) == "proved"
    assert outcome(Eq(variation(Integral(slope**2, (u, 0, 1)), f(x)), -2 * diff(f(x), x, x))) == "proved"
    assert outcome(Eq(variation(Integral(slope**2, (u, 0, 1)), f(x)), 2 * diff(f(x), x, x))) == "refuted"
    total = Integral(u * f(u), (u, 0, 1))
    assert outcome(Eq(variation(total**2, f(x)), 2 * total * x)) == "proved"
    twice = Integral(f(u) * f(z) * u, (u, 0, 1), (z, 0, 1))
    assert outcome(Eq(variation(twice, f(x)), x * Integral(f(z), (z, 0, 1)) + total)) == "proved"
    assert outcome(Eq(variation(a, f(x)), 0)) != "proved"


def test_a_script_states_them_and_they_can_fail():
    ex = Exercise("demo")
    s, e = ex.scalars("s e")
    ex.random(Normal(e, 0, 1))
    ex.show(follows(Normal(2 * e + 1, 1, 4)))
    ex.show(expansion(exp(s), 1 + s + s**2 / 2, {s: 0}, 2))
    ex.show(Eq(E(e**2), 1))
    assert [step.verdict for step in ex.verify().steps if step.verdict != "given"] == ["proved"] * 3
    assert {mutant.fate for mutant in mutate(ex, 0)} == {"killed"}


def test_bad_arguments_are_explained():
    with pytest.raises(TypeError, match="either an order or a remainder"):
        expansion(exp(x), 1 + x, {x: 0})
    with pytest.raises(TypeError, match="takes a value and 2 parameter"):
        Wishart(A, S)
    assert Cat(k, v).family != Cat(w, v).family
