"""Names each extreme value and eigenvalue, and offers the inequalities that make it one."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from itertools import combinations

from prml_sym.symbolic.optimisation.task import Offer, Task, evaluated_parts, with_part
from prml_sym.terms import nodes as t
from prml_sym.terms import queries as q
from prml_sym.terms.node import Key, Node, distinct_parts
from prml_sym.terms.optimisation import (
    Eigenvalue,
    Extremum,
    PNorm,
    SingularValue,
    inner,
    is_continuum,
    membership,
)

_MOST_VECTORS = 4
_SMOOTH = ("exp", "log", "sin", "cos", "tanh", "cosh", "sinh")


def _first(task: Task, *kinds: type) -> Node | None:
    return next((part for part in evaluated_parts(task.goal) if isinstance(part, kinds)), None)


def _replace(task: Task, old: t.Term, new: t.Term) -> None:
    task.rewrite(lambda fact: with_part(fact, old, new))


def _no_worse(optimum: Extremum, best: t.Term, other: t.Term) -> t.Relation:
    return best >= other if optimum.largest else best <= other


def name_extremes(task: Task, is_symmetric: Callable[[t.Term], bool]) -> None:
    while isinstance(norm := _first(task, PNorm, SingularValue), t.Abbreviation):
        _replace(task, norm, norm.unfold())
    while isinstance(value := _first(task, Eigenvalue), Eigenvalue):
        _name_eigenvalue(task, value, is_symmetric(value.matrix))
    places: dict[Extremum, t.Symbol] = {}
    while isinstance(optimum := _first(task, Extremum), Extremum) and _is_attained(optimum):
        place = places[optimum] = task.fresh(optimum.variable.shape)
        _replace(task, optimum, place if optimum.gives_point else optimum.at(place))
        task.assumptions |= dict.fromkeys(_at_the_optimum(optimum, place))
    for optimum, place in places.items():
        rivals: list[t.Term] = [own for other, own in places.items() if other.domain == optimum.domain]
        if isinstance(optimum.domain, t.Range):
            members = (fact for fact in task.assumptions if isinstance(fact, t.Member))
            rivals += (fact.element for fact in members if fact.domain == optimum.domain)
        for rival in (each for each in dict.fromkeys(rivals) if each.shape == place.shape and each != place):
            task.offers.append(Offer(_no_worse(optimum, optimum.at(place), optimum.at(rival))))
        if isinstance(span := optimum.domain, t.Range):
            total = t.Sum(optimum.body, optimum.variable, span)
            count = span.upper - span.lower + 1
            task.offers.append(Offer(_no_worse(optimum, count * optimum.at(place), total)))


def _is_attained(optimum: Extremum) -> bool:
    """Wherever it is defined. A quadratic that is bounded has its optimum."""
    if not is_continuum(optimum.domain):
        return isinstance(optimum.domain, t.Range) and t.INFINITY not in distinct_parts(optimum.domain)
    is_whole = optimum.domain in (t.Space(), t.REALS)
    return optimum.gives_point or (is_whole and _degree(optimum.body, optimum.variable.key) <= 2)


def _degree(term: t.Term, key: Key) -> int:
    match term:
        case _ if key not in term.free:
            return 0
        case t.Symbol() if term.key == key:
            return 1
        case t.Add(terms):
            return max(_degree(each, key) for each in terms)
        case t.Neg(part) | t.Transpose(part) | t.Trace(part) | t.Sum(part):
            return _degree(part, key)
        case t.Mul(left, right):
            return _degree(left, key) + _degree(right, key)
        case t.Div(top, bottom) if key not in bottom.free:
            return _degree(top, key)
        case t.Power(t.Norm(base) | base, t.Number(2)):
            return 2 * _degree(base, key)
    return 3


def _is_smooth(term: Node, key: Key) -> bool:
    """It has a derivative at each point of its domain, which is open."""
    match term:
        case _ if key not in term.free:
            return True
        case t.Power(t.Norm(base), t.Number(2)):
            return _is_smooth(base, key)
        case t.Power(base, t.Number(value)):
            return value.denominator == 1 and _is_smooth(base, key)
        case t.Call(function) if function not in _SMOOTH:
            return False
    kinds = (t.Symbol, t.Add, t.Neg, t.Mul, t.Div, t.Transpose, t.Trace, t.Sum, t.Product, t.Call, t.Entry)
    return isinstance(term, kinds) and all(_is_smooth(child, key) for child in term.children)


def _at_the_optimum(optimum: Extremum, place: t.Symbol) -> Iterator[t.Fact]:
    yield from membership(place, optimum.domain) or [t.Member(place, t.Space())]
    if not is_continuum(optimum.domain):
        yield t.ForAll(_no_worse(optimum, optimum.at(place), optimum.body), optimum.variable, optimum.domain)
    elif optimum.domain in (t.Space(), t.REALS) and _is_smooth(optimum.body, optimum.variable.key):
        yield q.vanishing(t.Derivative(optimum.at(place), place))


def as_good(task: Task) -> Task | None:
    """A place is the one optimum of an objective if it does as well there as that optimum does."""
    goal = task.goal
    for optimum, offered in ((goal.left, goal.right), (goal.right, goal.left)):
        if goal.sign != "=" or not isinstance(optimum, Extremum) or not optimum.gives_point:
            continue
        is_alike = isinstance(offered, Extremum) and offered.gives_point and offered.domain == optimum.domain
        if not _is_attained(optimum) or not (is_alike or optimum.domain in (t.Space(), t.REALS)):
            continue
        other = Task(goal, dict(task.assumptions))
        best = other.fresh(optimum.shape)
        other.assumptions |= dict.fromkeys(membership(best, optimum.domain) or [t.Member(best, t.Space())])
        place, defined = offered, offered
        if isinstance(offered, Extremum) and is_alike:
            place = other.fresh(optimum.shape)
            other.assumptions |= dict.fromkeys(membership(place, optimum.domain))
            other.offers.append(Offer(_no_worse(offered, defined := offered.at(place), offered.at(best))))
        other.given = t.Relation("=", optimum.at(best), t.Norm(defined) ** 2)
        other.goal = _no_worse(optimum, optimum.at(place), optimum.at(best))
        return other
    return None


def _columns(goal: t.Relation) -> list[t.Term]:
    parts = list(evaluated_parts(goal))
    found = [part.operand for part in parts if isinstance(part, t.Norm)]
    found += [part.right for part in parts if isinstance(part, t.Mul) and not part.left.scalar]
    return [each for each in dict.fromkeys(found) if each.shape[1] == t.ONE]


def _name_eigenvalue(task: Task, value: Eigenvalue, is_symmetric: bool) -> None:
    """A quadratic form lies between the extreme eigenvalues."""
    name, matrix = task.fresh(), value.matrix
    _replace(task, value, name)
    is_gram = isinstance(matrix, t.Mul) and matrix.left == matrix.right.T
    task.assumptions[name >= 0 if is_gram else t.Member(name, t.REALS)] = None
    if not is_symmetric or value.place not in (t.ONE, matrix.shape[1]):
        return
    for column in [each for each in _columns(task.goal) if each.shape[0] == matrix.shape[1]][:_MOST_VECTORS]:
        form, bound = column.T * matrix * column, name * (column.T * column)
        task.offers.append(Offer(form <= bound if value.place == t.ONE else form >= bound))
        if isinstance(matrix, t.Mul) and is_gram and value.place == t.ONE:
            task.offers.append(Offer(t.Norm(matrix.right * column) <= t.call("sqrt", name) * t.Norm(column)))


def offer_cauchy_schwarz(task: Task) -> None:
    parts = list(evaluated_parts(task.goal))
    squared = [part.base for part in parts if isinstance(part, t.Power)]
    norms = [part for part in parts if isinstance(part, t.Norm) and parts.count(part) > squared.count(part)]
    for first, second in combinations(list(dict.fromkeys(norms))[:_MOST_VECTORS], 2):
        if first.operand.shape == second.operand.shape:
            product = inner(first.operand, second.operand)
            task.offers += [Offer(product <= first * second), Offer(-product <= first * second)]
