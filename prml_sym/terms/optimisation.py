"""Extreme values, eigenvalues and norms, and what may be assumed of a function's shape."""

from __future__ import annotations

from collections.abc import Callable
from fractions import Fraction
from typing import Any, ClassVar

from prml_sym.terms import nodes as t
from prml_sym.terms.node import Node, node
from prml_sym.terms.nodes import ONE, ZERO, Fact, Symbol, Term
from prml_sym.terms.substitution import fresh, substitute

Show = Callable[[Node], str]


@node
class Ball(t.Domain):
    """The values whose Euclidean norm is at most `radius` or, for the `surface`, just that."""

    radius: Term
    surface: bool = False

    def condition(self, element: Term) -> t.Relation:
        return t.Relation("=" if self.surface else "<=", t.Norm(element), self.radius)


def is_continuum(domain: t.Domain) -> bool:
    if isinstance(domain, t.Without):
        return is_continuum(domain.whole)
    return isinstance(domain, t.Interval | t.Space | t.Simplex | Ball)


def membership(element: Term, domain: t.Domain) -> tuple[Fact, ...]:
    """In facts that both engines know."""
    if isinstance(domain, Ball):
        return (t.Relation(domain.condition(element).sign, t.Norm(element) ** 2, domain.radius**2),)
    if isinstance(domain, t.Without) and is_continuum(domain):
        return (*membership(element, domain.whole), t.Relation("!=", element, domain.element))
    return () if domain in (t.Space(), t.REALS) else (t.Member(element, domain),)


@node
class Extremum(t.Binder, Term):
    """Of a scalar `body`. In a continuous `domain`, only the values at which that is defined count.

    A continuous variable reaches into definitions, as an integral's does. An index does not.
    """

    body: Term
    variable: Symbol
    domain: t.Domain

    largest: ClassVar[bool]
    gives_point: ClassVar[bool] = False

    @property
    def reaches_definitions(self) -> bool:
        return is_continuum(self.domain)

    def at(self, point: Term) -> Term:
        return substitute(self.body, {self.variable: point})

    def _shape(self) -> t.Shape:
        return self.variable.shape if self.gives_point else t.SCALAR

    def shape_demands(self) -> list[tuple[Any, Any]]:
        return [(self.body.shape, t.SCALAR)]

    def to_latex(self, show: Show) -> str:
        facts: list[Node] = [self.domain.condition(self.variable)] if isinstance(self.domain, Ball) else []
        below = ", ".join(map(show, facts or membership(self.variable, self.domain) or [self.variable]))
        name = r"\arg" * self.gives_point + (r"\max" if self.largest else r"\min")
        return rf"\left( {name}_{{{below}}} \left[ {show(self.body)} \right] \right)"


@node
class Maximum(Extremum):
    """The supremum, attained or not. It is undefined if it is infinite, or if the domain is empty."""

    largest = True


@node
class Minimum(Extremum):
    largest = False


@node
class ArgMax(Extremum):
    """Where the maximum is attained. It is undefined unless there is just one such place."""

    largest = gives_point = True


@node
class ArgMin(Extremum):
    largest, gives_point = False, True


EXTREMA = (Maximum, Minimum, ArgMax, ArgMin)


@node
class Eigenvalue(Term):
    """The largest is number 1, and each counts as often as it is repeated. All of them must be real."""

    matrix: Term
    place: Term

    def shape_demands(self) -> list[tuple[Any, Any]]:
        return [(self.matrix.shape, self.matrix.shape[::-1]), (self.place.shape, t.SCALAR)]

    def to_latex(self, show: Show) -> str:
        return rf"\lambda_{{{_place(self, show)}}}\left( {show(self.matrix)} \right)"


@node
class SingularValue(t.Abbreviation):
    """The largest is number 1, and there is one for each column."""

    matrix: Term
    place: Term

    def unfold(self) -> Term:
        return Eigenvalue(self.matrix.T * self.matrix, self.place) ** Fraction(1, 2)

    def to_latex(self, show: Show) -> str:
        return rf"\sigma_{{{_place(self, show)}}}\left( {show(self.matrix)} \right)"


def _place(value: Eigenvalue | SingularValue, show: Show) -> str:
    return {value.matrix.shape[1]: r"\min", ONE: r"\max"}.get(value.place) or show(value.place)


def spectral_norm(matrix: Term) -> Term:
    return SingularValue(matrix, ONE)


@node
class PNorm(t.Abbreviation):
    """Of a vector, for an `order` of at least 1 or `INFINITY`."""

    operand: Term
    order: Term

    def unfold(self) -> Term:
        column = self.operand if self.operand.shape[1] == ONE else self.operand.T
        index = fresh(Symbol("i"), self.free)
        size, places = abs(t.Entry(column, index, ONE)), t.Range(ONE, column.shape[0])
        if self.order == t.INFINITY:
            return Maximum(size, index, places)
        if self.order == ONE:
            return t.Sum(size, index, places)
        return t.Sum(size**self.order, index, places) ** (1 / self.order)

    def requirements(self) -> tuple[Fact, ...]:
        return (self.order >= 1,) if self.order.free else ()

    def shape_demands(self) -> list[tuple[Any, Any]]:
        rows, columns = self.operand.shape
        return [] if rows == ONE else [((rows, columns), (rows, ONE))]

    def to_latex(self, show: Show) -> str:
        return rf"{{\left\| {show(self.operand)} \right\|_{{{show(self.order)}}}}}"


def induced_norm(matrix: Term, order: Term) -> Term:
    """The largest sum of absolute values in a column, for the order 1, or in a row, for `INFINITY`."""
    lines = matrix if order == t.INFINITY else matrix.T
    line, place = (fresh(Symbol(letter), matrix.free) for letter in "ij")
    total = t.Sum(abs(t.Entry(lines, line, place)), place, t.Range(ONE, lines.shape[1]))
    return Maximum(total, line, t.Range(ONE, lines.shape[0]))


def inner(left: Term, right: Term) -> Term:
    product = left * right if left.scalar else left.T * right
    return product if product.scalar else t.Trace(product)


@node
class Regularity(t.Binder, Fact):
    """A property of `body` as a function of `variable`, over all of its space and in the Euclidean norm."""

    body: Term
    variable: Symbol
    constant: Term = ZERO

    @property
    def reaches_definitions(self) -> bool:
        return True

    def at(self, point: Term) -> Term:
        return substitute(self.body, {self.variable: point})

    def gradient(self, point: Term) -> Term:
        return t.At(t.Derivative(self.body, self.variable), (t.Definition(self.variable, point),))

    def above_tangent(self, x: Term, y: Term) -> Term:
        """How far the value at y lies above the tangent at x."""
        return self.at(y) - self.at(x) - inner(self.gradient(x), y - x)

    def between(self, x: Term, y: Term) -> t.Relation:
        """It has the property just if this holds at all x and y."""
        raise NotImplementedError

    def definition(self) -> Fact:
        taken = self.free | {self.variable.key}
        x, y = (fresh(Symbol(name, self.variable.shape), taken) for name in "xy")
        return t.ForAll(t.ForAll(self.between(x, y), y, t.Space()), x, t.Space())

    def _said(self, show: Show, adjective: str) -> str:
        constant = "" if self.constant == ZERO else f"({show(self.constant)})"
        constant = show(self.constant) if isinstance(self.constant, Symbol) else constant
        words = rf"{constant}\text{{{'-' * bool(constant)}{adjective} in }}"
        return rf"{show(self.body)} \text{{ is }} {words} {show(self.variable)}"


@node
class Convex(Regularity):
    """Convex even less `constant`/2 times the squared norm. That is strong convexity, if positive."""

    def between(self, x: Term, y: Term) -> t.Relation:
        return self.above_tangent(x, y) >= self.constant / 2 * t.Norm(y - x) ** 2

    def to_latex(self, show: Show) -> str:
        return self._said(show, "convex" if self.constant == ZERO else "strongly convex")


@node
class Concave(Regularity):
    def between(self, x: Term, y: Term) -> t.Relation:
        return self.above_tangent(x, y) <= -self.constant / 2 * t.Norm(y - x) ** 2

    def to_latex(self, show: Show) -> str:
        return self._said(show, "concave" if self.constant == ZERO else "strongly concave")


@node
class Smooth(Regularity):
    """Its gradient is Lipschitz."""

    def between(self, x: Term, y: Term) -> t.Relation:
        return _within(self.gradient(x) - self.gradient(y), self.constant, x - y)

    def to_latex(self, show: Show) -> str:
        return self._said(show, "smooth")


@node
class Lipschitz(Regularity):
    def between(self, x: Term, y: Term) -> t.Relation:
        return _within(self.at(x) - self.at(y), self.constant, x - y)

    def to_latex(self, show: Show) -> str:
        return self._said(show, "Lipschitz")


def _within(change: Term, constant: Term, step: Term) -> t.Relation:
    """Squared, so that rational numbers stay exact. A negative constant still makes it false."""
    return t.Norm(change) ** 2 <= constant * abs(constant) * t.Norm(step) ** 2


REGULARITIES = (Convex, Concave, Smooth, Lipschitz)


def is_subgradient(slope: Term, value: Symbol) -> Fact:
    """Of the function at the point at which `value` takes it."""
    (point,) = value.arguments
    other = fresh(Symbol("z'", point.shape), slope.free | value.free)
    elsewhere = Symbol(value.name, value.sizes, value.indices, (other,))
    return t.ForAll(elsewhere >= value + inner(slope, other - point), other, t.Space())


def is_best_at(value: Term, variable: Symbol, point: Term, *, largest: bool) -> Fact:
    """`point` is a global optimum of `value`."""
    best = substitute(value, {variable: point})
    return t.ForAll(value <= best if largest else value >= best, variable, t.Space())
