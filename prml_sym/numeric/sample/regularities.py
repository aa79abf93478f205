"""Which assumptions about all values of a function can be built into it, and as what."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Literal, NamedTuple

from prml_sym.numeric.evaluate.facts import is_continuous
from prml_sym.numeric.evaluate.vocabulary import Quantifiers, Vocabulary, quantified, unquantified
from prml_sym.terms import nodes as t
from prml_sym.terms.optimisation import Concave, Convex, Lipschitz, Regularity, Smooth, is_subgradient
from prml_sym.terms.regularity import recognised
from prml_sym.terms.substitution import expand, substitute

Feature = Literal["convex", "concave", "smooth", "lipschitz", "least", "least at", "greatest at"]
FEATURES: tuple[Feature, ...] = (
    "convex",
    "concave",
    "smooth",
    "lipschitz",
    "least",
    "least at",
    "greatest at",
)
_NAMES: dict[type, Feature] = {Convex: "convex", Concave: "concave", Smooth: "smooth", Lipschitz: "lipschitz"}


class Built(NamedTuple):
    feature: Feature | Literal["rule"]
    value: t.Symbol
    """The function at a variable."""
    quantifiers: Quantifiers
    term: t.Term
    """The constant, the value or the place."""


def features(vocabulary: Vocabulary, fact: t.Fact) -> list[Built]:
    """A function that has them all satisfies the fact. Empty if none are known that would do."""
    quantifiers, body = unquantified(fact)
    if not isinstance(body, Regularity) and not any(is_continuous(domain) for _, domain in quantifiers):
        return []
    quantifiers, body = unquantified(expand(fact, vocabulary.definitions.values()))
    indices = tuple(each for each in quantifiers if not is_continuous(each[1]))
    points = tuple(each for each in quantifiers if is_continuous(each[1]))
    found = []
    if tangent := _tangent(quantified(points, body)):
        slope, function, point = tangent
        gradient = Convex(function, points[0][0]).gradient(point)
        return [Built("convex", function, points, t.ZERO), Built("rule", slope, indices, gradient)]
    for feature, value, term in _said(quantified(points, body)):
        if not isinstance(value, t.Symbol) or not _is_general(value) or value.key in term.free:
            return []
        assert isinstance(value, t.Symbol) and isinstance(variable := value.arguments[0], t.Symbol)
        found.append(Built(feature, value, (*indices, (variable, t.Space())), term))
    return found


def _tangent(fact: t.Fact) -> tuple[t.Symbol, t.Symbol, t.Term] | None:
    """A subgradient, its function and its point. The functions that are drawn have only their gradients."""
    match fact:
        case t.ForAll(t.Relation(">=", t.Symbol() as value, t.Add((t.Symbol() as touched, product))), other):
            slopes = (
                part for part in product.walk() if isinstance(part, t.Symbol) and len(touched.arguments) == 1
            )
            slope = next(slopes, None)
            if slope is not None and not value.indices and value.arguments == (other,):
                stated = is_subgradient(slope, touched)
                assert isinstance(stated, t.ForAll)
                if substitute(stated.body, {stated.variable: other}) == fact.body:
                    return slope, value, touched.arguments[0]
    return None


def _is_general(value: t.Term) -> bool:
    match value:
        case t.Symbol(arguments=(t.Symbol(indices=(), arguments=()),)):
            return value.scalar
    return False


def _said(fact: t.Fact) -> Iterator[tuple[Feature, t.Term, t.Term]]:
    if isinstance(fact, Regularity):
        is_direct = isinstance(fact.body, t.Symbol) and fact.body.arguments == (fact.variable,)
        yield from [(_NAMES[type(fact)], fact.body, fact.constant)] * is_direct
    elif optimum := _optimum(fact):
        yield optimum
    elif found := recognised(fact):
        yield from ((_NAMES[type(each)], each.body, each.constant) for each in found.properties)
        value, least = found.properties[0].body, found.least
        if isinstance(least, t.Symbol) and isinstance(value, t.Symbol) and least.key == value.key:
            yield "least at", value, least.arguments[0]
        elif least is not None:
            yield "least", value, least


def _optimum(fact: t.Fact) -> tuple[Feature, t.Term, t.Term] | None:
    match fact:
        case t.ForAll(t.Relation("<=" | ">=" as sign, t.Symbol() as left, t.Symbol() as right), x, domain):
            is_whole = domain in (t.Space(), t.REALS)
            if not is_whole or (left.key, left.indices) != (right.key, right.indices):
                return None
            for value, best, is_least in ((left, right, sign == ">="), (right, left, sign == "<=")):
                if value.arguments == (x,) and x.key not in best.free:
                    return "least at" if is_least else "greatest at", value, best.arguments[0]
    return None
