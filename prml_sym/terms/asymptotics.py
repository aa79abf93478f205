"""Relations that hold in a limit: Taylor expansions, remainders, equivalence, and arrows.

The variables move along a line: x = a + ε d towards a point a, for any d, or x = 1/ε towards infinity.
The gap between the sides is then a function of ε, and each sense is a claim about its derivatives or limits.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from math import ceil
from typing import Any, Literal

from prml_sym.terms import nodes as t
from prml_sym.terms import queries as q
from prml_sym.terms.node import Key, Node, distinct_parts, node
from prml_sym.terms.nodes import INFINITY, ONE, ZERO, Fact, Shape, Term
from prml_sym.terms.reducible import Degrees, Part, Reducible, Way, degrees
from prml_sym.terms.substitution import fresh
from prml_sym.terms.up_to import Irreducible

HIGHEST_ORDER = 9
INFINITIES = (INFINITY, t.Neg(INFINITY))
_MOST_TERMS, _ORDERS_BELOW = 8, 3


@node
class Order(t.Abbreviation):
    """O(bound) or o(bound). Outside an `Asymptotic` it is just some function of its bound."""

    bound: Term
    little: bool = False
    sizes: Shape = t.SCALAR

    def _shape(self) -> Shape:
        return self.sizes

    def unfold(self) -> Term:
        name = f"{'o' if self.little else 'O'} of size {self.sizes}"
        return t.Symbol(name, self.sizes, (), (self.bound,))

    def to_latex(self, show: Callable[[Node], str]) -> str:
        return ("o" if self.little else r"\mathcal{O}") + rf"\left({show(self.bound)}\right)"


@node
class Approach(Node):
    variable: t.Symbol
    target: Term

    def to_latex(self, show: Callable[[Node], str]) -> str:
        return rf"{show(self.variable)} \to {show(self.target)}"


Sense = Literal["order", "remainder", "terms", "limit"]


@node
class Asymptotic(Reducible):
    """As the variables approach their targets together, with all else fixed:

    order       the sides differ by o(ε^order)
    remainder   they are equal, for every `Order` on the left and some on the right
    terms       they differ by less than any term that is written on the right
    limit       the left side tends to the right, which may be infinite

    With `flat` the left side's first derivative is taken to vanish at the target.
    """

    sense: Sense
    left: Term
    right: Term
    approaches: tuple[Approach, ...]
    order: int = 0
    flat: bool = False

    def shape_demands(self) -> list[tuple[Shape, Shape]]:
        finite = (each for each in self.approaches if each.target != ZERO)
        return [(self.left.shape, self.right.shape), *((e.variable.shape, e.target.shape) for e in finite)]

    def to_latex(self, show: Callable[[Node], str]) -> str:
        sign = {"order": r"\approx", "remainder": "=", "terms": r"\sim", "limit": r"\to"}[self.sense]
        regime = ", ".join(each.to_latex(show) for each in self.approaches)
        order = rf"\text{{ to order }} {self.order}" if self.sense == "order" and self.order > 0 else ""
        return rf"{show(self.left)} {sign} {show(self.right)} \quad ({regime}{order})"

    def meaning(self) -> str:
        names = ", ".join(each.variable.name for each in self.approaches)
        if self.sense == "order" and self.order > 0:
            inverse = "1/" * (self.approaches[0].target in INFINITIES)
            return f"to order {self.order} in {inverse}{names}"
        return f"in the limit of {names}"

    def ways(self, definitions: Sequence[t.Definition], assumptions: tuple[Fact, ...]) -> list[Way]:
        taken = set(self.free).union(*(part.free for part in (*definitions, *assumptions)))
        sides = [
            fact
            for fact in assumptions
            if len(self.approaches) == 1 and _keeps_above(fact, self.approaches[0])
        ]
        assumptions = tuple(fact for fact in assumptions if fact not in sides)
        path = _Path(self.approaches, taken | {each.head.key for each in definitions}, bool(sides))
        left = path.with_any_remainders(self.left)
        if self.sense == "remainder":
            found = _to_a_remainder(path, left, self.right, self.flat)
            found = found if self.flat else [*_multiplied_out(path, left, self.right), *found]
        elif q.contains(self.right, Order):
            raise Irreducible("the right side has a remainder")
        elif self.sense == "order":
            found = _to_an_order(path, left, self.right, self.order, self.flat)
        elif self.sense == "terms":
            found = [_by_terms(path, left, self.right)]
        elif self.right in INFINITIES:
            angle = path.limit(t.Call("arctan", (left if self.right == INFINITY else -left,)))
            found = [
                [Part(t.Relation("=", angle, t.PI / 2), "the arc tangent of its limit is no right angle")]
            ]
        else:
            found = [[Part(t.Relation("=", path.limit(left), self.right), "its limit is another")]]
        return [Way(tuple(parts), assumptions) for parts in found]


def degrees_in(term: Term, approaches: Sequence[Approach]) -> Degrees | None:
    """In ε."""
    known: dict[Term, Degrees] = {}
    for each in approaches:
        x, target = each.variable, each.target
        own = (-1,) if target in INFINITIES else (1,) if q.is_zero(target) else (0, 1)
        known[x] = frozenset(map(Fraction, own))
        for part in distinct_parts(term) if len(own) > 1 else ():
            if isinstance(part, t.Add) and each in displacements(part):
                known[part] = frozenset([Fraction(1)])
    return degrees(term, {each.variable.key for each in approaches}, known)


def displacements(term: Term) -> list[Approach]:
    """The ways in which `term` is plus or minus x - a."""
    if not isinstance(term, t.Add) or len(term.terms) != 2:
        return []
    found = []
    for first, second in (term.terms, term.terms[::-1]):
        x, is_negated = (first.operand, True) if isinstance(first, t.Neg) else (first, False)
        if isinstance(x, t.Symbol) and q.is_plain(x) and x.key not in second.free:
            if is_negated != isinstance(second, t.Neg):
                found.append(Approach(x, second.operand if isinstance(second, t.Neg) else second))
            elif not is_negated and isinstance(second, t.Number):
                found.append(Approach(x, -second))
    return found


def _keeps_above(fact: Fact, approach: Approach) -> bool:
    x, target = approach.variable, approach.target
    if isinstance(fact, t.Member) and isinstance(fact.domain, t.Interval):
        return (fact.element, fact.domain.lower) == (x, target) and target not in INFINITIES
    return x.scalar and fact in (x > target, x >= target, target < x, target <= x)


class _Path:
    def __init__(self, approaches: tuple[Approach, ...], taken: set[Key], from_above: bool) -> None:
        self.approaches, self._taken, self._from_above = approaches, taken, from_above
        self.is_far = any(each.target in INFINITIES for each in approaches)
        self.is_single = len(approaches) == 1 and approaches[0].variable.scalar
        if not approaches or not all(q.is_plain(each.variable) for each in approaches):
            raise Irreducible("only plain symbols approach a limit")
        if self.is_far and not self.is_single:
            raise Irreducible("only one scalar goes to infinity at a time")
        if any(each.variable.key in other.target.free for each in approaches for other in approaches):
            raise Irreducible("the point that is approached moves")
        self.step = self._new(t.Symbol(r"\varepsilon"))
        self._bindings = tuple(map(self._line, approaches))

    def _new(self, like: t.Symbol) -> t.Symbol:
        made = fresh(like, self._taken)
        self._taken.add(made.key)
        return made

    def _line(self, each: Approach) -> t.Definition:
        x = each.variable
        move = self.step if self.is_single else self.step * self._new(t.Symbol(rf"\Delta {x.name}", x.shape))
        return t.Definition(x, move if q.is_zero(each.target) else each.target + move)

    def derivative(self, term: Term, count: int) -> Term:
        moved: Term = t.At(term, self._bindings)
        for _ in range(count):
            moved = t.Derivative(moved, self.step)
        return t.At(moved, (t.Definition(self.step, ZERO),))

    def limit(self, term: Term, order: Fraction | int = 0) -> Term:
        """Of the term over ε^order."""
        x, target = self.approaches[0].variable, self.approaches[0].target
        if not self.is_single:
            term, x, target = t.At(term, self._bindings), self.step, ZERO
        small = abs(1 / x) if self.is_far else x if q.is_zero(target) else x - target
        body = term / small**order if order else term
        if self._from_above:
            return t.Limit(t.At(body, (t.Definition(x, target + self.step**2),)), self.step, ZERO)
        return t.Limit(body, x, target)

    def with_any_remainders(self, term: Term) -> Term:
        def visit(part: Any) -> Any:
            if not isinstance(part, Order):
                return part.map(visit) if q.contains(part, Order) else part
            if part.little or not part.bound.scalar:
                raise Irreducible("such a remainder is not carried on")
            return self._new(t.Symbol("c", part.sizes)) * part.bound

        changed: Term = visit(term)
        return changed


def _differs(order: Fraction | int) -> str:
    return f"the terms of order {order} differ" if order else "the leading terms differ"


def _derivatives(path: _Path, left: Term, right: Term, last: int, flat: bool) -> list[Part]:
    if last > HIGHEST_ORDER:
        raise Irreducible("an expansion of so high an order is not checked")
    parts = []
    for count in range(last + 1):
        ours, theirs = path.derivative(left, count), path.derivative(right, count)
        fact = q.vanishing(theirs) if flat and count == 1 else t.Relation("=", ours, theirs)
        parts.append(Part(fact, f"the derivatives of order {count} differ" if count else _differs(0)))
    return parts


def _limits(path: _Path, gap: Term, last: Fraction | int, first: Fraction | int) -> list[Part]:
    """The last says all. The others are there to show a counterexample where that limit is infinite."""
    orders = [last - step for step in range(min(ceil(last - first), HIGHEST_ORDER), -1, -1)]
    return [Part(q.vanishing(path.limit(gap, order)), _differs(order), order == last) for order in orders]


def _lowest(path: _Path, right: Term, last: Fraction | int) -> Fraction | int:
    return min((*(degrees_in(right, path.approaches) or ()), 0, last)) - path.is_far


def _to_an_order(path: _Path, left: Term, right: Term, order: int, flat: bool) -> list[list[Part]]:
    smooth = [] if path.is_far or order < 0 else [_derivatives(path, left, right, order, flat)]
    return [*smooth, _limits(path, left - right, order, _lowest(path, right, order))][: 1 if flat else 2]


def remainders(term: Term) -> tuple[Term, list[Order]]:
    """The term less its remainders, and those, with the factors that stand beside them taken inside."""
    match term:
        case Order():
            return (ZERO if term.scalar else t.Zero(term.shape)), [term]
        case _ if not q.contains(term, Order):
            return term, []
        case t.Neg(operand):
            rest, found = remainders(operand)
            return -rest, found
        case t.Add(terms):
            pairs = list(map(remainders, terms))
            kept = tuple(rest for rest, _ in pairs if not q.is_zero(rest)) or (pairs[0][0],)
            return t.Add(kept) if kept[1:] else kept[0], [each for _, found in pairs for each in found]
        case t.Mul(factor, inner) | t.Div(inner, factor) if _is_factor(factor):
            join = t.Div if isinstance(term, t.Div) else t.Mul
            rest, found = remainders(inner)
            return join(rest, factor), [Order(join(each.bound, factor), each.little) for each in found]
        case t.Mul(inner, factor) if _is_factor(factor):
            return remainders(factor * inner)
    raise Irreducible("a remainder inside a function or a power is not checked")


def _is_factor(term: Term) -> bool:
    return term.scalar and not q.contains(term, Order)


def _to_a_remainder(path: _Path, left: Term, right: Term, flat: bool) -> list[list[Part]]:
    rest, orders = remainders(right)
    if not orders or len({each.little for each in orders}) > 1:
        raise Irreducible("it has no remainder, or two kinds")
    little, gap = orders[0].little, left - rest
    ratio = t.Norm(gap) ** 2 / t.Add(tuple(t.Norm(each.bound) ** 2 for each in orders))
    bounded = Part(path.limit(ratio) >= 0, "", follows=False)
    whole = Part(q.vanishing(path.limit(ratio)), "the remainder is not that small") if little else bounded
    sizes = [degrees_in(each.bound, path.approaches) for each in orders]
    if not all(size and len(size) == 1 for size in sizes):
        return [[whole]]
    order = min(min(size) for size in sizes if size)
    last = order if little else ceil(order) - 1
    lower = _limits(path, gap, last, min(_lowest(path, rest, last), last - _ORDERS_BELOW * path.is_far))
    ways = [[*(part._replace(needed=False) for part in lower), whole]]
    is_plain = all(each.bound.free <= {a.variable.key for a in path.approaches} for each in orders)
    if path.is_far or order < 0 or order.denominator > 1 or not (is_plain or path.is_single):
        return ways
    exists = path.derivative(gap, int(order))
    smooth = _derivatives(path, left, rest, int(last), flat)
    return [[*smooth, Part(t.Relation("=", exists, exists), "", follows=False)], *([] if flat else ways)]


def _multiplied_out(path: _Path, left: Term, right: Term) -> list[list[Part]]:
    """A difference quotient has no value at the point, but its top has a Taylor series there.

    This only proves: the orders that a failure would name are not the quotient's.
    """
    if not isinstance(left, t.Div) or not path.is_single or path.is_far:
        return []
    top, bottom = left.children
    assert isinstance(top, Term) and isinstance(bottom, Term)
    is_power = len(degrees_in(bottom, path.approaches) or ()) == 1
    if not is_power or bottom.free != {path.approaches[0].variable.key} or q.contains(bottom, Order):
        return []
    by_taylor = _to_a_remainder(path, top, bottom * right, False)[:-1]
    return [[part._replace(follows=False) for part in parts] for parts in by_taylor]


def _by_terms(path: _Path, left: Term, right: Term) -> list[Part]:
    terms = list(dict.fromkeys(written_terms(right)))
    if len(terms) > _MOST_TERMS or not right.scalar:
        raise Irreducible("it has too many terms to compare, or is no scalar")
    failure = "what is left out is no smaller than a term that is kept"
    return [Part(q.vanishing(path.limit((left - right) / term)), failure) for term in terms]


def written_terms(term: Term) -> Iterator[Term]:
    """Up to their signs, with brackets multiplied out and logarithms of products taken apart."""
    match term:
        case t.Add(terms):
            yield from (part for each in terms for part in written_terms(each))
        case t.Neg(operand):
            yield from written_terms(operand)
        case t.Mul(left, right) if left.scalar and right.scalar:
            yield from (a * b for a in written_terms(left) for b in written_terms(right))
        case t.Div(top, bottom):
            yield from (part / bottom for part in written_terms(top))
        case t.Call("log", (t.Power(base, exponent),)) if not exponent.free:
            yield from written_terms(t.Call("log", (base,)))
        case t.Call("log", (t.Mul(left, right) | t.Div(left, right),)) if left.scalar and right.scalar:
            parts = (t.Call("log", (each,)) for each in (left, right) if each != ONE)
            yield from (part for each in parts for part in written_terms(each))
        case _:
            yield term
