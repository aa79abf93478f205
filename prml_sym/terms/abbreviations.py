"""One record for each named density, and what abbreviations stand for."""

from __future__ import annotations

from collections.abc import Callable
from fractions import Fraction
from typing import NamedTuple

from prml_sym.terms import nodes as t
from prml_sym.terms.node import Node, node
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
    shapes = {"s": SCALAR, "v": (size, ONE), "m": (size, size), "w": (density.parameters[0].shape[0], ONE)}
    return [shapes[kind] for kind in FAMILIES[density.family].kinds]


def _gamma(x: Term) -> Term:
    return t.Call("gamma", (x,))


def _exp(x: Term) -> Term:
    return t.Call("exp", (x,))


def _log(x: Term) -> Term:
    return t.Call("log", (x,))


@node
class MultivariateGamma(t.Abbreviation):
    """The normaliser of a Wishart density, for matrices of this size."""

    size: Term
    operand: Term

    def unfold(self) -> Term:
        i = fresh(t.Symbol("i"), self.free)
        factors = t.Product(_gamma(self.operand + (1 - i) / 2), i, t.Range(ONE, self.size))
        return PI ** (self.size * (self.size - 1) / 4) * factors

    def requirements(self) -> tuple[Fact, ...]:
        return (t.Member(self.size, t.NATURALS), 2 * self.operand > self.size - 1)

    def shape_demands(self) -> list[tuple[Shape, Shape]]:
        return [(self.size.shape, SCALAR), (self.operand.shape, SCALAR)]

    def to_latex(self, show: Callable[[Node], str]) -> str:
        return rf"\Gamma_{{{show(self.size)}}}\left({show(self.operand)}\right)"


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


def _are_chances(mu: Term) -> tuple[Fact, ...]:
    return _each_entry(mu, _UNIT), t.Relation("=", _total(mu), ONE)


def _are_counts(counts: Term, mu: Term, trials: Term) -> tuple[Fact, ...]:
    return *_are_chances(mu), _each_entry(counts, _COUNTS), t.Relation("=", _total(counts), trials)


def _wishart(x: Term, scale: Term, nu: Term) -> Term:
    size = x.shape[0]
    kernel = t.Det(x) ** ((nu - size - 1) / 2) * _exp(-t.Trace(scale**-1 * x) / 2)
    return kernel / (t.Det(scale) ** (nu / 2) * 2 ** (nu * size / 2) * MultivariateGamma(size, nu / 2))


def _wishart_demands(x: Term, scale: Term, nu: Term) -> tuple[Fact, ...]:
    return _positive(scale), nu > x.shape[0] - 1, _positive(x)


class Image(NamedTuple):
    """A variable as a function of one with a simpler law. It takes each of `values` with the same chance."""

    source: t.Density
    values: tuple[Term, ...]


class Rival(NamedTuple):
    """The other way in which books take a family's parameters."""

    text: str
    family: str
    parameters: Callable[..., tuple[Term, ...]] = lambda *parameters: parameters


class DensityFamily(NamedTuple):
    kinds: str
    """For the value and each parameter: s a scalar, v a column, m a square matrix (of the value's size), and
    w a column of any size."""
    formula: Callable[..., Term]
    demands: Callable[..., tuple[Fact, ...]]
    support: Callable[..., t.Domain] = lambda x, *parameters: t.REALS if x.scalar else t.Space()
    image: Callable[..., Image] | None = None
    """From the simpler variable and the parameters. With it, a family needs no rule in either engine."""
    rival: Rival | None = None


def image_of(density: t.Density) -> Image | None:
    make = density.record.image
    if make is None:
        return None
    return make(fresh(t.Symbol("the source", density.value.shape), density.free), *density.parameters)


def _image(source: Term, family: str, parameters: tuple[Term, ...], *values: Term) -> Image:
    return Image(t.Density(family, source, parameters), values or (source,))


def reciprocal(term: Term) -> Term:
    return term.denominator if isinstance(term, t.Div) and term.numerator == ONE else 1 / term


def _all_positive(x: Term, *parameters: Term) -> tuple[Fact, ...]:
    return tuple(parameter > 0 for parameter in parameters)


def _last_positive(x: Term, *parameters: Term) -> tuple[Fact, ...]:
    return (parameters[-1] > 0,)


def _above_zero(*operands: Term) -> t.Domain:
    return t.Interval(ZERO, INFINITY)


def _may_succeed(x: Term, p: Term) -> tuple[Fact, ...]:
    return (t.Member(p, t.Interval(ZERO, ONE, False, True)),)


_UNIT = t.Interval(ZERO, ONE, True, True)
_COUNTS = t.Range(ZERO, INFINITY)

FAMILIES = {
    "Normal": DensityFamily(
        "vvm",
        _normal,
        lambda x, mean, spread: (_positive(spread),),
        rival=Rival(
            "a Gaussian's last parameter is its standard deviation", "Normal", lambda m, s: (m, s**2)
        ),
    ),
    "St": DensityFamily("vvms", _student, lambda x, mean, precision, nu: (_positive(precision), nu > 0)),
    "Gam": DensityFamily(
        "sss",
        lambda x, a, b: b**a * x ** (a - 1) * t.Call("exp", (-b * x,)) / _gamma(a),
        _all_positive,
        _above_zero,
        rival=Rival("rate and scale are exchanged in its gamma law", "Gam", lambda a, b: (a, reciprocal(b))),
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
    "Mult": DensityFamily("vvs", _multinomial, _are_counts),
    "Cat": DensityFamily(  # Of a one-hot vector.
        "vv",
        lambda z, mu: _over_entries(t.Product, lambda m, p: p**m, z, mu),
        lambda z, mu: _are_counts(z, mu, ONE),
        image=lambda u, mu: _image(u, "Mult", (mu, ONE)),
    ),
    "Discrete": DensityFamily(  # Of the number of a class.
        "sw",
        lambda k, mu: t.Entry(mu, k, ONE),
        lambda k, mu: _are_chances(mu),
        lambda k, mu: t.Range(ONE, mu.shape[0]),
    ),
    "Poisson": DensityFamily(
        "ss",
        lambda k, rate: rate**k * _exp(-rate) / t.Call("factorial", (k,)),
        _all_positive,
        lambda k, rate: _COUNTS,
    ),
    "GeomFailures": DensityFamily(
        "ss",
        lambda k, p: (1 - p) ** k * p,
        _may_succeed,
        lambda k, p: _COUNTS,
        rival=Rival("its geometric law counts trials, from 1", "Geom"),
    ),
    "Geom": DensityFamily(
        "ss",
        lambda k, p: (1 - p) ** (k - 1) * p,
        _may_succeed,
        lambda k, p: t.NATURALS,
        lambda u, p: _image(u, "GeomFailures", (p,), u + 1),
        Rival("its geometric law counts failures, from 0", "GeomFailures"),
    ),
    "Expon": DensityFamily(
        "ss",
        lambda x, rate: rate * _exp(-rate * x),
        _all_positive,
        lambda x, rate: t.Interval(ZERO, INFINITY, True),
        lambda u, rate: _image(u, "Gam", (ONE, rate)),
        Rival("rate and mean are exchanged in its exponential law", "Expon", lambda b: (reciprocal(b),)),
    ),
    "ChiSquared": DensityFamily(
        "ss",
        lambda x, k: x ** (k / 2 - 1) * _exp(-x / 2) / (2 ** (k / 2) * _gamma(k / 2)),
        _all_positive,
        _above_zero,
        lambda u, k: _image(u, "Gam", (k / 2, HALF)),
    ),
    "InvGam": DensityFamily(
        "sss",
        lambda x, a, b: b**a * x ** (-a - 1) * _exp(-b / x) / _gamma(a),
        _all_positive,
        _above_zero,
        lambda u, a, b: _image(u, "Gam", (a, b), 1 / u),
    ),
    "LogNormal": DensityFamily(
        "sss",
        lambda x, mean, spread: _normal(_log(x), mean, spread) / x,
        _last_positive,
        _above_zero,
        lambda u, mean, spread: _image(u, "Normal", (mean, spread), _exp(u)),
    ),
    "Laplace": DensityFamily(
        "sss",
        lambda x, mean, b: _exp(-abs(x - mean) / b) / (2 * b),
        _last_positive,
        image=lambda u, mean, b: _image(u, "Gam", (ONE, ONE), mean + b * u, mean - b * u),
    ),
    "Cauchy": DensityFamily(
        "sss",
        lambda x, centre, b: b / (PI * (b**2 + (x - centre) ** 2)),
        _last_positive,
        image=lambda u, centre, b: _image(u, "St", (centre, 1 / b**2, ONE)),
    ),
    "Rayleigh": DensityFamily(
        "ss",
        lambda x, b: x / b**2 * _exp(-(x**2) / (2 * b**2)),
        _all_positive,
        _above_zero,
        lambda u, b: _image(u, "Gam", (ONE, ONE), b * (2 * u) ** HALF),
    ),
    "Gumbel": DensityFamily(
        "sss",
        lambda x, mode, b: _exp(-(x - mode) / b - _exp(-(x - mode) / b)) / b,
        _last_positive,
        image=lambda u, mode, b: _image(u, "Gam", (ONE, ONE), mode - b * _log(u)),
    ),
    "Wishart": DensityFamily("mms", _wishart, _wishart_demands),
    "InvWishart": DensityFamily(
        "mms",
        lambda x, scale, nu: _wishart(x**-1, scale**-1, nu) / t.Det(x) ** (x.shape[0] + 1),
        _wishart_demands,
        image=lambda u, scale, nu: _image(u, "Wishart", (scale**-1, nu), u**-1),
    ),
}
