"""Each named density, its mean and its variance, against scipy.stats."""

import math

import numpy as np
import pytest
from scipy import special, stats

from prml_sym import numeric, symbolic
from prml_sym.claims import Claim, Context, Proof
from prml_sym.kernel.judge import judge
from prml_sym.terms import nodes as t
from prml_sym.terms.abbreviations import FAMILIES, MultivariateGamma

x, a, b, nu, D, i = map(t.Symbol, ("x", "a", "b", r"\nu", "D", "i"))
E, number = t.Expectation, t.as_term


def column(*entries):
    return t.Block(tuple((number(entry),) for entry in entries))


def square(rows):
    return t.Block(tuple(tuple(map(number, row)) for row in rows))


def outcome(fact, *assumptions):
    return judge(Claim(fact, Context((), assumptions)), "full").outcome


def is_near(term, expected, *assumptions):
    """The numeric back end alone."""
    close = abs(term - float(expected)) < 1e-8 * (1 + abs(float(expected)))
    return judge(Claim(close, Context((), assumptions)), "probe").outcome == "tested"


SCALAR_LAWS = {
    "Normal": ((0.5, 4), stats.norm(0.5, 2), 1.25),
    "St": ((0.5, 4, 5), stats.t(5, 0.5, 0.5), 1.25),
    "Gam": ((2.5, 4), stats.gamma(2.5, scale=0.25), 1.25),
    "Beta": ((2.5, 4), stats.beta(2.5, 4), 0.25),
    "U": ((1, 4), stats.uniform(1, 3), 1.25),
    "Bern": ((0.25,), stats.bernoulli(0.25), 1),
    "Bin": ((5, 0.25), stats.binom(5, 0.25), 2),
    "Discrete": ((column(0.2, 0.5, 0.3),), stats.rv_discrete(values=([1, 2, 3], [0.2, 0.5, 0.3])), 2),
    "Poisson": ((2.5,), stats.poisson(2.5), 3),
    "Geom": ((0.25,), stats.geom(0.25), 3),
    "GeomFailures": ((0.25,), stats.geom(0.25, loc=-1), 3),
    "Expon": ((4,), stats.expon(scale=0.25), 1.25),
    "ChiSquared": ((5,), stats.chi2(5), 1.25),
    "InvGam": ((4.5, 2), stats.invgamma(4.5, scale=2), 1.25),
    "LogNormal": ((0.5, 0.25), stats.lognorm(0.5, scale=math.exp(0.5)), 1.25),
    "Laplace": ((0.5, 2), stats.laplace(0.5, 2), -1.25),
    "Cauchy": ((0.5, 2), stats.cauchy(0.5, 2), 1.25),
    "Rayleigh": ((2,), stats.rayleigh(scale=2), 1.25),
    "Gumbel": ((0.5, 2), stats.gumbel_r(0.5, 2), 1.25),
}
SCALE, POINT = [[2, 0.5], [0.5, 1]], [[3, -1], [-1, 2]]
OTHER_LAWS = {
    "Dir": (column(0.2, 0.8), (column(2, 3.5),), stats.dirichlet([2, 3.5]).pdf([0.2, 0.8])),
    "Mult": (column(2, 1), (column(0.2, 0.8), 3), stats.multinomial(3, [0.2, 0.8]).pmf([2, 1])),
    "Cat": (column(0, 1), (column(0.2, 0.8),), stats.multinomial(1, [0.2, 0.8]).pmf([0, 1])),
    "Wishart": (square(POINT), (square(SCALE), 5.5), stats.wishart(5.5, SCALE).pdf(POINT)),
    "InvWishart": (square(POINT), (square(SCALE), 5.5), stats.invwishart(5.5, SCALE).pdf(POINT)),
}


def density(family, value, parameters):
    return t.Density(family, number(value), tuple(map(number, parameters)))


def test_every_family_has_an_oracle():
    assert {*SCALAR_LAWS, *OTHER_LAWS} == set(FAMILIES)


@pytest.mark.parametrize("family", SCALAR_LAWS)
def test_density_mean_and_variance(family):
    parameters, oracle, place = SCALAR_LAWS[family]
    expected = (getattr(oracle, "pmf", None) or oracle.pdf)(place)
    assert is_near(density(family, place, parameters), expected)
    assert not is_near(density(family, place, parameters), expected * 1.001)
    law = t.Distributed(density(family, x, parameters))
    if family == "Cauchy":
        assert not is_near(E(x), 0.5, law)
    else:
        assert is_near(E(x), oracle.mean(), law)
        assert is_near(t.Covariance(x, x), oracle.var(), law)


@pytest.mark.parametrize("family", OTHER_LAWS)
def test_density_of_a_vector_or_a_matrix(family):
    value, parameters, expected = OTHER_LAWS[family]
    assert is_near(density(family, value, parameters) / float(expected), 1)


def test_wishart_moments_and_normaliser():
    X, oracle = t.Symbol("X", (number(2), number(2))), stats.wishart(5.5, SCALE)
    law = t.Distributed(density("Wishart", X, (square(SCALE), 5.5)))
    assert is_near(E(X)[1, 2], oracle.mean()[0, 1], law)
    assert is_near(E(X[1, 2] ** 2), oracle.var()[0, 1] + oracle.mean()[0, 1] ** 2, law)
    assert is_near(-E(t.call("log", law.density)), oracle.entropy(), law)
    inverse = t.Distributed(density("InvWishart", X, (square(SCALE), 5.5)))
    assert is_near(E(X)[1, 2], stats.invwishart(5.5, SCALE).mean()[0, 1], inverse)
    assert is_near(MultivariateGamma(number(3), number(2.25)), np.exp(special.multigammaln(2.25, 3)))


@pytest.mark.parametrize(
    ("family", "parameters", "mean", "variance"),
    [
        ("Poisson", (a,), a, a),
        ("Geom", (a,), 1 / a, (1 - a) / a**2),
        ("Expon", (a,), 1 / a, 1 / a**2),
        ("ChiSquared", (a,), a, 2 * a),
        ("Laplace", (a, b), a, 2 * b**2),
        ("InvGam", (a, b), b / (a - 1), b**2 / ((a - 1) ** 2 * (a - 2))),
        ("LogNormal", (a, b), t.call("exp", a + b / 2), (t.call("exp", b) - 1) * t.call("exp", 2 * a + b)),
        ("Rayleigh", (a,), a * t.call("sqrt", t.PI / 2), (2 - t.PI / 2) * a**2),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_moments_are_proved(family, parameters, mean, variance):
    law = t.Distributed(t.Density(family, x, parameters))
    assert outcome(t.Relation("=", E(x), mean), law) == "proved"
    assert outcome(t.Relation("=", t.Covariance(x, x), variance), law) == "proved"
    assert outcome(t.Relation("=", t.Covariance(x, x), variance * 2), law) == "refuted"


def test_wishart_moments_are_proved_at_any_size():
    X, W = (t.Symbol(name, (D, D)) for name in "XW")
    law = t.Distributed(t.Density("Wishart", X, (W, nu)))
    digammas = t.Sum(t.call("digamma", (nu + 1 - i) / 2), i, t.Range(t.ONE, D))
    logarithm = digammas + D * t.call("log", 2) + t.call("log", t.Det(W))
    assert outcome(t.Relation("=", E(X), nu * W), law) == "proved"
    assert outcome(t.Relation("=", E(t.call("log", t.Det(X))), logarithm), law) == "proved"
    assert outcome(t.Relation("=", E(X * X), nu * (nu + 1) * W * W + nu * t.Trace(W) * W), law) == "proved"
    for wrong in (t.Relation("=", E(X), W), t.Relation("=", E(t.call("log", t.Det(X))), digammas)):
        assert outcome(wrong, law) == "refuted"
        assert not isinstance(symbolic.prove(Claim(wrong, Context((), (law,))), "short"), Proof)


def test_each_member_of_a_wishart_family_is_symmetric():
    X, mu = t.Symbol("X", (D, D), (i,)), t.Symbol("u", (D, t.ONE), (i,))
    densities = (
        t.Density("Wishart", X, (t.Symbol("W", (D, D)), nu)),
        t.Density("Normal", mu, (t.Zero(mu.shape), X**-1)),
    )
    members = t.Range(t.ONE, t.Symbol("K"))
    laws = (t.ForAll(t.Distributed(each), i, members) for each in densities)
    sizes = (t.Member(size, t.NATURALS) for size in (D, members.upper))
    context = Context((), (*sizes, t.Member(i, members), *laws))
    for value, holds in ((D, True), (D + 1, False)):
        claim = Claim(t.Relation("=", E(mu.T * X * mu), value), context)
        assert isinstance(symbolic.prove(claim, "short"), Proof) == holds


@pytest.mark.parametrize("power", [0.5, -0.75])
def test_a_wishart_kernel_has_the_mean_that_scipy_gives(power):
    X, A = t.Symbol("X", (D, D)), t.Symbol("A", (D, D))
    W = t.Symbol("W", (D, D))
    law, s = t.Distributed(t.Density("Wishart", X, (W, nu))), number(power)
    facts = (t.Member(D, t.NATURALS), t.Definite(A), t.Definite(W), law)
    mean = E(t.Det(X) ** s * t.call("exp", -t.Trace(A * X) / 2))
    closed = symbolic.simplify(mean, Context((), (nu > D + 1, *facts)))
    assert not any(isinstance(part, t.Expectation) for part in closed.walk())
    # The integrand is a multiple of another Wishart density, so one point gives its mass.
    tilt = np.array([[2.0, 0.5], [0.5, 1.0]])
    tilted = stats.wishart(5.5 + 2 * power, np.linalg.inv(np.linalg.inv(SCALE) + tilt))
    kernel = np.linalg.det(POINT) ** power * np.exp(-np.trace(tilt @ POINT) / 2)
    expected = kernel * stats.wishart(5.5, SCALE).pdf(POINT) / tilted.pdf(POINT)
    data = {D: 2, nu: 5.5, W: np.array(SCALE).tolist(), A: tilt.tolist()}
    assert float(numeric.value_of(closed, Context(), data)) == pytest.approx(expected)
    if power < 0:  # With fewer degrees of freedom it may diverge.
        assert symbolic.simplify(mean, Context((), (nu > D - 1, *facts))) == mean


def test_a_quadratic_form_under_a_normal_wishart_law():
    X, W = (t.Symbol(name, (D, D)) for name in "XW")
    mu, m, y = (t.Symbol(name, (D, t.ONE)) for name in "umy")
    laws = (t.Density("Wishart", X, (W, nu)), t.Density("Normal", mu, (m, (b * X) ** -1)))
    fact = t.Relation("=", E((y - mu).T * X * (y - mu)), D / b + nu * (y - m).T * W * (y - m))
    assert outcome(fact, b > 0, *map(t.Distributed, laws)) == "proved"
