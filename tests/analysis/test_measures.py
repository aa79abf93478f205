"""Means under a density and conditional means: against SciPy, against tables, and engine against engine."""

from fractions import Fraction
from itertools import product
from random import Random

import numpy as np
import pytest
from scipy import stats

from prml_sym import numeric, symbolic
from prml_sym.claims import Claim, Context, Proof
from prml_sym.kernel.judge import judge
from prml_sym.latex.printing import to_latex
from prml_sym.latex.reading import read_claim
from prml_sym.numeric.evaluate.data import value_of
from prml_sym.script import KL, Bern, Beta, Bin, E, Eq, Gam, Normal, corr, cov, entropy, exp, log, var
from prml_sym.terms import nodes as t

x, y, z, s, c = map(t.Symbol, "xyzsc")
JOINT = Context((), (t.Random((x, y, z)),))
CHAIN = Context((), (t.Distributed(Normal(y, 0, 1)), t.Distributed(Normal(x, 2 * y, 1))))


def f(argument):
    return t.Symbol("f", arguments=(argument,))


def value(term):
    return float(value_of(term, Context(), {}))


@pytest.mark.parametrize(
    ("density", "other", "oracle", "second"),
    [
        (Normal(x, 1, 4), Normal(x, -1, 9), stats.norm(1, 2), stats.norm(-1, 3)),
        (Gam(x, 3, 2), Gam(x, 2, 1), stats.gamma(3, scale=0.5), stats.gamma(2)),
        (Beta(x, 2, 3), Beta(x, 3, 2), stats.beta(2, 3), stats.beta(3, 2)),
        (Bern(x, 0.25), Bern(x, 0.5), stats.bernoulli(0.25), stats.bernoulli(0.5)),
        (Bin(x, 4, 0.25), Bin(x, 4, 0.5), stats.binom(4, 0.25), stats.binom(4, 0.5)),
    ],
)
def test_values_against_scipy(density, other, oracle, second):
    logs = [getattr(law, "logpdf", None) or law.logpmf for law in (oracle, second)]
    assert value(entropy(density)) == pytest.approx(float(oracle.entropy()))
    assert value(E(x**3, under=density)) == pytest.approx(oracle.moment(3))
    assert value(var(x, under=density)) == pytest.approx(oracle.var())
    assert value(KL(density, other)) == pytest.approx(oracle.expect(lambda u: logs[0](u) - logs[1](u)))


def test_the_entropy_of_a_gaussian_vector_against_scipy():
    size = t.as_term(2)
    point, mean, spread = (
        t.Symbol("v", (size, t.ONE)),
        t.Symbol("m", (size, t.ONE)),
        t.Symbol("S", (size, size)),
    )
    data = {mean: [1, -2], spread: [[2, 1], [1, 3]]}
    found = value_of(entropy(Normal(point, mean, spread)), Context(), data)
    assert found == pytest.approx(stats.multivariate_normal(data[mean], np.array(data[spread])).entropy())


def test_a_mean_given_a_parent_has_its_value():
    assert value_of(E(x**2, given={y: 3}), CHAIN, {}) == pytest.approx(stats.norm(6, 1).moment(2))


@pytest.mark.parametrize(
    ("fact", "context"),
    [
        (Eq(E(E(x, given=y)), E(x)), JOINT),
        (Eq(E(f(y) * x, given=y), f(y) * E(x, given=y)), JOINT),
        (Eq(E(y * x, given={y: s}), s * E(x, given={y: s})), JOINT),
        (Eq(E(E(x, given=[y, z]), given=y), E(x, given=y)), JOINT),
        (Eq(var(x), E(var(x, given=y)) + var(E(x, given=y))), JOINT),
        (Eq(cov(x, y), E(cov(x, y, given=z)) + cov(E(x, given=z), E(y, given=z))), JOINT),
        (Eq(E(x, given=y), E(x)), Context((), (t.Random((x,)), t.Random((y,))))),
        (Eq(E(x * y), E(y * E(x, given=y))), CHAIN),
        (var(x, given=y) >= 0, JOINT),
        (Eq(corr(x, y), corr(y, x)), JOINT),
        (Eq(log(E(exp(c * x), under=Normal(x, 0, 1))), c**2 / 2), Context()),
    ],
)
def test_proved(fact, context):
    assert judge(Claim(fact, context)).outcome == "proved"


@pytest.mark.parametrize(
    "fact",
    [
        Eq(E(x, given=y), E(x)),
        Eq(E(x, given=y), x),
        Eq(E(x, given=y), E(x, given=z)),
        Eq(E(x, given={y: s}), E(x, given={y: c})),
        Eq(E(x, given=[y, z]), E(x, given=y)),
        Eq(E(E(x, given=y), given=z), E(x, given=z)),
        Eq(var(x, given=y), E(var(x, given=y))),
        Eq(E(x * z, given=y), E(x, given=y) * E(z, given=y)),
        Eq(var(x), E(var(x, given=y))),
    ],
)
def test_refuted_and_never_proved(fact):
    assert judge(Claim(fact, JOINT), "audit").outcome == "refuted"


def test_a_mean_given_a_child_is_left_open():
    assert judge(Claim(Eq(E(y, given=x), 0), CHAIN)).outcome == "unknown"


def _moments(random, depth):
    """A term, with its value at each outcome of a table: the definition, written out."""
    if not depth:
        at = random.randrange(3)
        return (x, y, z)[at], lambda table, outcome: outcome[at]
    term, inner = _moments(random, depth - 1)
    if random.random() < 0.3:
        other, second = _moments(random, 0)
        return term * other, lambda table, outcome: inner(table, outcome) * second(table, outcome)
    known = random.choice([(), (1,), (1,), (2,), (1, 2)])

    def mean(table, outcome):
        alike = {o: w for o, w in table.items() if all(o[at] == outcome[at] for at in known)}
        return sum(w * inner(table, o) for o, w in alike.items()) / sum(alike.values())

    return E(term, given=[(x, y, z)[at] for at in known]), mean


def test_both_engines_agree_with_a_table_on_random_conditional_means():
    random = Random(0)
    table = {outcome: Fraction(random.randint(1, 99)) for outcome in product((2, 7), (3, 5), (1, 11))}
    alike = {}
    for term, values in (_moments(random, random.choice([1, 2, 3])) for _ in range(90)):
        alike.setdefault(tuple(values(table, outcome) for outcome in table), {})[term] = None
    equal = [(first, other) for first, *others in alike.values() for other in others[:2]]
    firsts = [next(iter(terms)) for terms in alike.values()]
    unequal = [random.sample(firsts, 2) for _ in range(25)]
    claims = [[Claim(Eq(*pair), JOINT) for pair in pairs] for pairs in (equal, unequal)]
    proved = [sum(isinstance(symbolic.prove(claim, "short"), Proof) for claim in each) for each in claims]
    failed = [
        sum(bool(numeric.examine(claim, points=3, thorough=False).counterexample) for claim in each)
        for each in claims
    ]
    assert len(equal) > 15
    assert proved[0] >= 0.7 * len(equal)
    assert (proved[1], failed) == (0, [0, len(unequal)])


@pytest.mark.parametrize(
    "fact",
    [
        Eq(KL(Normal(x, c, 1), Normal(x, 0, 1)), c**2 / 2),
        Eq(entropy(Normal(x, c, 1)), (1 + log(2 * t.PI)) / 2),
        Eq(E(x**2, under=Gam(x, 2, 1)), 6),
    ],
)
def test_what_is_printed_reads_back_as_true(fact):
    assert judge(read_claim(to_latex(fact))).outcome == "proved"


def test_what_is_given_is_printed():
    assert to_latex(var(x, given={y: s, z: z})) == r"\operatorname{var}[x \mid y = s, z]"


@pytest.mark.parametrize(
    "build",
    [
        lambda: E(x, under=f(x)),
        lambda: E(x, over=x),
        lambda: E(x, under=f(x), over=y),
        lambda: E(x, given=y + 1),
        lambda: E(x, given=y, under=Normal(x, 0, 1)),
        lambda: KL(Normal(x, 0, 1), Normal(y, 0, 1)),
    ],
)
def test_a_script_is_told_what_is_wrong(build):
    with pytest.raises(TypeError):
        build()
