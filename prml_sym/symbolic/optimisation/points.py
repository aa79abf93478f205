"""What is assumed of a function at all points, offered at the points that a goal has."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import islice, permutations, product
from typing import Any

from prml_sym.symbolic.optimisation.task import Offer, Task, evaluated_parts, with_part
from prml_sym.terms import nodes as t
from prml_sym.terms import queries as q
from prml_sym.terms.iterates import is_order
from prml_sym.terms.node import Key, Node
from prml_sym.terms.optimisation import Concave, Convex, Lipschitz, Regularity, Smooth, inner
from prml_sym.terms.regularity import gradient_of, recognised
from prml_sym.terms.substitution import substitute

_MOST_POINTS, _MOST_INSTANCES = 4, 16
Stated = tuple[Regularity, t.Fact]


def _values(trees: Sequence[Node]) -> list[t.Symbol]:
    parts = (part for tree in trees for part in evaluated_parts(tree) if isinstance(part, t.Term))
    calls = (gradient_of(part) or part for part in parts)
    return list(dict.fromkeys(c for c in calls if isinstance(c, t.Symbol) and len(c.arguments) == 1))


def _is_whole(quantifier: t.ForAll) -> bool:
    return quantifier.domain in (t.Space(), t.REALS)


def _optima(task: Task) -> Iterator[tuple[t.Symbol, t.Fact]]:
    """Each f(x*) that is said to be the least or the greatest value."""
    for fact in task.assumptions:
        match fact:
            case t.ForAll(t.Relation("<=" | ">=", t.Symbol() as left, t.Symbol() as right), x) if _is_whole(
                fact
            ):
                for value, best in ((left, right), (right, left)):
                    is_same = (value.key, value.indices) == (best.key, best.indices)
                    if is_same and value.arguments == (x,) and x.key not in best.free:
                        yield best, fact


def offer_instances(task: Task) -> None:
    values = _values([task.goal, *(offer.fact for offer in task.offers)])
    keys = {value.key for value in values}
    values = list(dict.fromkeys((*values, *(best for best, _ in _optima(task) if best.key in keys))))
    properties = list(_properties(task))
    for key in sorted(keys):
        own = [value for value in values if value.key == key]
        for head in dict.fromkeys(value.indices for value in own):
            points = [value.arguments[0] for value in own if value.indices == head][:_MOST_POINTS]
            said = [each for each in properties if _is_of(each[0], key, head)]
            task.offers += _consequences(said, points)
            task.offers += _bounds_on_slopes(task, said, points)
            task.offers += _tangents_under_sums(task, said, points)
    for fact in task.assumptions:
        task.offers += islice(_instances(fact, task, values), _MOST_INSTANCES)


def _is_of(said: Regularity, key: Key, indices: tuple[t.Term, ...]) -> bool:
    value = said.body
    return isinstance(value, t.Symbol) and (value.key, value.indices, value.arguments) == (
        key,
        indices,
        (said.variable,),
    )


def _properties(task: Task) -> Iterator[Stated]:
    for fact in task.assumptions:
        if isinstance(fact, Regularity):
            yield fact, fact
        elif isinstance(fact, t.ForAll) and (found := recognised(fact)) and found.is_equivalent:
            yield from ((each, fact) for each in found.properties)


def _instances(fact: t.Fact, task: Task, values: list[t.Symbol]) -> Iterator[Offer]:
    quantifiers, body = q.quantifiers(fact), q.unquantified(fact)
    if not quantifiers or not all(map(_is_whole, quantifiers)) or not is_order(body):
        return
    assert isinstance(body, t.Relation)
    variables = [each.variable for each in quantifiers]
    points = list(dict.fromkeys(value.arguments[0] for value in values if value.key in body.free))
    for chosen in permutations(points[:_MOST_POINTS], len(variables)):
        if all(point.shape == variable.shape for point, variable in zip(chosen, variables, strict=True)):
            yield Offer(substitute(body, dict(zip(variables, chosen, strict=True))), (fact,))


def _root(value: t.Term) -> t.Term:
    return t.call("sqrt", value)


def _consequences(properties: list[Stated], points: list[t.Term]) -> Iterator[Offer]:
    for said, source in properties:
        size = said.constant
        for x, y in permutations(points, 2):
            above, step = said.above_tangent(x, y), t.Norm(y - x)
            change = t.Norm(said.gradient(x) - said.gradient(y))
            found: list[t.Relation] = []
            if isinstance(said, Convex | Concave):
                found = [said.between(x, y)]
            elif isinstance(said, Lipschitz):
                found = [said.at(x) - said.at(y) <= size * step, abs(said.at(x) - said.at(y)) <= size * step]
            else:
                found = [above <= size / 2 * step**2, above >= -size / 2 * step**2]
                found += [change <= size * step, change**2 <= size**2 * step**2]
                plainly = (
                    fact
                    for other, fact in properties
                    if isinstance(other, Convex) and q.is_zero(other.constant)
                )
                yield from (Offer(above >= change**2 / (2 * size), (source, fact)) for fact in plainly)
            yield from (Offer(fact, (source,)) for fact in found)
        for x in points if isinstance(said, Lipschitz) else ():
            slope = t.Norm(said.gradient(x))
            yield from (Offer(fact, (source,)) for fact in (slope**2 <= size**2, slope <= size))
        for x, y in permutations(points, 2) if isinstance(said, Convex) and size != t.ZERO else ():
            # The least value of the quadratic below it. The root confines this to a positive modulus.
            gain = inner(said.gradient(x), said.gradient(x)) / (2 * _root(size) ** 2)
            yield Offer(said.at(y) >= said.at(x) - gain, (source,))


def _bounds_on_slopes(task: Task, properties: list[Stated], points: list[t.Term]) -> Iterator[Offer]:
    """A gradient step cannot take a smooth function below a bound on it."""
    for said, source in (each for each in properties if isinstance(each[0], Smooth)):
        for fact in task.assumptions:
            match fact:
                case t.ForAll(t.Relation(">=", value, floor) | t.Relation("<=", floor, value), x):
                    if _is_whole(fact) and value == said.at(x) and x.key not in floor.free:
                        for point in points:
                            gain = t.Norm(said.gradient(point)) ** 2 / (2 * said.constant)
                            yield Offer(said.at(point) - gain >= floor, (source, fact))


def _tangents_under_sums(task: Task, properties: list[Stated], points: list[t.Term]) -> Iterator[Offer]:
    """At a mean, the weighted sum of the tangent's inequalities is Jensen's."""
    totals = dict.fromkeys(part for part in evaluated_parts(task.goal) if isinstance(part, t.Sum))
    for total, (said, source) in product(totals, properties):
        values = (each for each in q.factors(total.body) if isinstance(each, t.Symbol) and each.arguments)
        value = next((each for each in values if said.at(each.arguments[0]) == each), None)
        if value is None or not isinstance(said, Convex | Concave):
            continue
        weight = _root(with_part(total.body, value, t.ONE)) ** 2  # Defined only if it is not negative.
        for point in (each for each in points if total.variable.key not in each.free):
            bound = said.between(point, value.arguments[0])
            gaps = t.Sum(weight * (bound.left - bound.right), total.variable, total.domain)
            yield Offer(t.Relation(bound.sign, gaps, t.ZERO), (source,))


def flatten_at_optima(task: Task) -> None:
    """The gradient vanishes at an optimum."""
    for best, source in _optima(task):
        trees: list[Any] = [task.goal, *(offer.fact for offer in task.offers)]
        parts = (part for tree in trees for part in evaluated_parts(tree) if isinstance(part, t.Term))
        for slope in dict.fromkeys(part for part in parts if gradient_of(part) == best):
            zero = q.vanishing(slope).right
            task.used += [source] * (slope in evaluated_parts(task.goal))
            task.goal = with_part(task.goal, slope, zero)
            task.offers = [
                offer
                if (flat := with_part(offer.fact, slope, zero)) == offer.fact
                else Offer(flat, (*offer.sources, source))
                for offer in task.offers
            ]
