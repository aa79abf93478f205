"""Named laws beyond the book's first ones, claims that something has a law, and claims about limits."""

from __future__ import annotations

from collections.abc import Callable, Mapping

from prml_sym.terms import nodes as t
from prml_sym.terms.abbreviations import FAMILIES, MultivariateGamma
from prml_sym.terms.asymptotics import Approach, Asymptotic, Order, Sense
from prml_sym.terms.laws import Follows
from prml_sym.terms.nodes import Fact, Operand, Symbol, Term, as_term
from prml_sym.terms.queries import contains, is_plain
from prml_sym.terms.variations import Variation

__all__ = [
    "Cat", "Cauchy", "ChiSquared", "Expon", "Geom", "Gumbel", "InvGam", "InvWishart", "Laplace", "LogNormal",
    "Poisson", "Rayleigh", "Wishart", "asymptotic", "beta_function", "big_O", "erfinv", "expansion",
    "follows", "little_o", "multigamma", "norminv", "tends_to", "variation",
]  # fmt: skip


def _density(family: str) -> Callable[..., t.Density]:
    def density(value: Operand, *parameters: Operand) -> t.Density:
        count, point = len(FAMILIES[family].kinds) - 1, as_term(value)
        if len(parameters) != count:
            raise TypeError(f"{family} takes a value and {count} parameter(s), not {len(parameters)}")
        name = "Discrete" if family == "Cat" and point.scalar else family
        return t.Density(name, point, tuple(map(as_term, parameters)))

    return density


Cat, Poisson, Geom, Expon, ChiSquared = map(_density, ("Cat", "Poisson", "Geom", "Expon", "ChiSquared"))
InvGam, LogNormal, Laplace, Cauchy = map(_density, ("InvGam", "LogNormal", "Laplace", "Cauchy"))
Rayleigh, Gumbel, Wishart, InvWishart = map(_density, ("Rayleigh", "Gumbel", "Wishart", "InvWishart"))


def beta_function(a: Operand, b: Operand) -> Term:
    return t.call("beta", a, b)


def multigamma(size: Operand, a: Operand) -> Term:
    return MultivariateGamma(as_term(size), as_term(a))


def erfinv(x: Operand) -> Term:
    return t.call("erfinv", x)


def norminv(p: Operand) -> Term:
    return t.call("norminv", p)


def follows(density: t.Density, *given: Symbol) -> Fact:
    """`follows(Normal(a * x + b, m, v))`: the density's value, which may be any term, has that law."""
    if not isinstance(density, t.Density):
        raise TypeError("follows takes a named density, with the random term as its value")
    return Follows(density, given)


def variation(functional: Operand, value: Symbol) -> Term:
    """`variation(F, y(x))` is δF/δy(x)."""
    if not isinstance(value, Symbol) or len(value.arguments) != 1:
        raise TypeError("a functional derivative is taken by a function's value, such as y(x)")
    return Variation(as_term(functional), value)


def big_O(bound: Operand, like: Operand = 0) -> Term:
    """It has the shape of `like`."""
    return Order(as_term(bound), False, as_term(like).shape)


def little_o(bound: Operand, like: Operand = 0) -> Term:
    return Order(as_term(bound), True, as_term(like).shape)


def _in_the_limit(
    sense: Sense, left: Operand, right: Operand, at: Mapping[Symbol, Operand], order: int = 0
) -> Fact:
    if not at or not all(map(is_plain, at)):
        raise TypeError("a limit is given as {x: 0} or {N: oo}, for plain symbols")
    approaches = tuple(Approach(variable, as_term(target)) for variable, target in at.items())
    return Asymptotic(sense, as_term(left), as_term(right), approaches, order)


def expansion(left: Operand, right: Operand, at: Mapping[Symbol, Operand], order: int | None = None) -> Fact:
    """The sides agree to this order or, with none, up to the `big_O` or `little_o` on the right."""
    if (order is None) != contains(as_term(right), Order):
        raise TypeError("an expansion has either an order or a remainder")
    return _in_the_limit("remainder" if order is None else "order", left, right, at, order or 0)


def asymptotic(left: Operand, right: Operand, at: Mapping[Symbol, Operand]) -> Fact:
    """What is left out is smaller than every term that is written on the right."""
    return _in_the_limit("terms", left, right, at)


def tends_to(term: Operand, value: Operand, at: Mapping[Symbol, Operand]) -> Fact:
    """The value may be `oo` or `-oo`."""
    return _in_the_limit("limit", term, value, at)
