"""One record for each named density, and what abbreviations stand for."""

from __future__ import annotations

from collections.abc import Callable
from fractions import Fraction
from typing import NamedTuple

from prml_sym.terms import nodes as t
from prml_sym.terms.nodes import INFINITY, ONE, PI, SCALAR, ZERO, Fact, Shape, Term
from prml_sym.terms.substitution import fresh

HALF = t.Number(Fraction(1, 2))


def unfold(term: t.Abbreviation) -> Term:
    """One level of an abbreviation's meaning. Expand definitions first."""
    return term.unfold()


def requirements(term: t.Abbreviation) -> tuple[Fact, ...]:
    return term.requirements()


def support(density: t.Density) -> t.Domain:
    """For `Mult` this is `Space`: its counts are constrained by `requirements`."""
    return density.record.support(density.value, *density.parameters)


def parameter_shapes(density: t.Density) -> list[Shape]:
    """The shapes that the value and each parameter must have."""
    size = density.value.shape[0]
    shapes = {"s": SCALAR, "v": (size, ONE), "m": (size, size)}
    return [shapes[kind] for kind in FAMILIES[density.family].kinds]


def _gamma(x: Term) -> Term:
    return t.Call("gamma", (x,))


def _over_entries(binder: type[t.Sum | t.Product], body: Callable[..., Term], *vectors: Term) -> Term:
    k = fresh(t.Symbol("k"), t.Add(vectors).free)
    entries = (t.Entry(vector, k, ONE) for vector in vectors)
    return binder(body(*entries), k, t.Range(ONE, vectors[0].shape[0]))


def _each_entry(vector: Term, domain: t.Domain) -> Fact:
    k = fresh(t.Symbol("k"), vector.free)
    return t.ForAll(t.Member(t.Entry(vector, k, ONE), domain), k, t.Range(ONE, vector.shape[0]))


def _total(vector: Term) -> Term:
    return _over_entries(t.Sum, lambda entry: entry, vector)


def _positive(spread: Term) -> Fact:
    return spread > 0 if spread.scalar else t.Definite(spread)


def _normal(x: Term, mean: Term, spread: Term) -> Term:
    if x.scalar:
        return t.Call("exp", (-((x - mean) ** 2) / (2 * spread),)) / (2 * PI * spread) ** HALF
    distance = (x - mean).T * spread**-1 * (x - mean)
    return t.Call("exp", (-distance / 2,)) / ((2 * PI) ** (x.shape[0] / 2) * t.Det(spread) ** HALF)


def _student(x: Term, mean: Term, precision: Term, nu: Term) -> Term:
    size = x.shape[0]
    volume = precision if x.scalar else t.Det(precision)
    distance = precision * (x - mean) ** 2 if x.scalar else (x - mean).T * precision * (x - mean)
    scale = _gamma(nu / 2 + size / 2) / _gamma(nu / 2) * volume**HALF / (PI * nu) ** (size / 2)
    return scale * (1 + distance / nu) ** (-nu / 2 - size / 2)


def _dirichlet(mu: Term, alpha: Term) -> Term:
    scale = _gamma(_total(alpha)) / _over_entries(t.Product, _gamma, alpha)
    return scale * _over_entries(t.Product, lambda m, a: m ** (a - 1), mu, alpha)


def _multinomial(counts: Term, mu: Term, trials: Term) -> Term:
    shares = _over_entries(t.Product, lambda m, p: p**m / t.Call("factorial", (m,)), counts, mu)
    return t.Call("factorial", (trials,)) * shares


class DensityFamily(NamedTuple):
    kinds: str
    """For the value and each parameter: s a scalar, v a column, m a square matrix (of the value's size)."""
    formula: Callable[..., Term]
    demands: Callable[..., tuple[Fact, ...]]
    support: Callable[..., t.Domain] = lambda x, *parameters: t.REALS if x.scalar else t.Space()


_UNIT = t.Interval(ZERO, ONE, True, True)
_COUNTS = t.Range(ZERO, INFINITY)

FAMILIES = {
    "Normal": DensityFamily("vvm", _normal, lambda x, mean, spread: (_positive(spread),)),
    "St": DensityFamily("vvms", _student, lambda x, mean, precision, nu: (_positive(precision), nu > 0)),
    "Gam": DensityFamily(
        "sss",
        lambda x, a, b: b**a * x ** (a - 1) * t.Call("exp", (-b * x,)) / _gamma(a),
        lambda x, a, b: (a > 0, b > 0),
        lambda x, a, b: t.Interval(ZERO, INFINITY),
    ),
    "Beta": DensityFamily(
        "sss",
        lambda x, a, b: _gamma(a + b) / (_gamma(a) * _gamma(b)) * x ** (a - 1) * (1 - x) ** (b - 1),
        lambda x, a, b: (a > 0, b > 0),
        lambda x, a, b: t.Interval(ZERO, ONE),
    ),
    "U": DensityFamily(
        "sss",
        lambda x, a, b: 1 / (b - a),
        lambda x, a, b: (b > a,),
        lambda x, a, b: t.Interval(a, b, True, True),
    ),
    "Bern": DensityFamily(
        "ss",
        lambda x, mu: mu**x * (1 - mu) ** (1 - x),
        lambda x, mu: (t.Member(mu, _UNIT),),
        lambda x, mu: t.Finite((ZERO, ONE)),
    ),
    "Bin": DensityFamily(
        "sss",
        lambda m, trials, mu: t.Call("binomial", (trials, m)) * mu**m * (1 - mu) ** (trials - m),
        lambda m, trials, mu: (t.Member(trials, _COUNTS), t.Member(mu, _UNIT)),
        lambda m, trials, mu: t.Range(ZERO, trials),
    ),
    "Dir": DensityFamily(
        "vv",
        _dirichlet,
        lambda mu, alpha: (_each_entry(alpha, t.Interval(ZERO, INFINITY)),),
        lambda mu, alpha: t.Simplex(),
    ),
    "Mult": DensityFamily(
        "vvs",
        _multinomial,
        lambda counts, mu, trials: (
            _each_entry(mu, _UNIT),
            t.Relation("=", _total(mu), ONE),
            _each_entry(counts, _COUNTS),
            t.Relation("=", _total(counts), trials),
        ),
    ),
}
