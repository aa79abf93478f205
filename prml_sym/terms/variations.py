"""Functional derivatives, by the Euler-Lagrange formula."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import replace
from math import factorial
from typing import Any

from prml_sym.terms import nodes as t
from prml_sym.terms import queries as q
from prml_sym.terms.node import Key, Node, node
from prml_sym.terms.nodes import ZERO, Shape, Term
from prml_sym.terms.substitution import expand, fresh


class _NotLocal(Exception):
    pass


@node
class Variation(t.Abbreviation):
    """δ body / δ f(x), at an x inside every range of integration, for variations that vanish at the ends.

    Unless `body` shows f, and only at the variables of its integrals, this is just some function of x.
    """

    body: Term
    function: Term

    def shape_demands(self) -> list[tuple[Shape, Shape]]:
        return [(self.body.shape, t.SCALAR), (self.function.shape, t.SCALAR)]

    def to_latex(self, show: Callable[[Node], str]) -> str:
        return rf"\left(\frac{{\delta}}{{\delta {show(self.function)}}} \left[{show(self.body)}\right]\right)"

    def unfold(self) -> Term:
        if not isinstance(self.function, t.Symbol):  # A definition has been put in its place.
            return t.Symbol(f"δ {self.body!r}", t.SCALAR, (), (self.function,))
        found = self.worked_out()
        return (
            t.Symbol(f"δ {self.body!r} {self.function.name}", t.SCALAR, (), self.function.arguments)
            if found is None
            else found
        )

    def worked_out(self) -> Term | None:
        function = self.function
        if not isinstance(function, t.Symbol):
            return None
        if function.key not in self.body.free or len(function.arguments) != 1 or function.indices:
            return None
        (x,) = function.arguments
        taken = {part.key for part in self.walk() if isinstance(part, t.Symbol)}
        point = fresh(t.Symbol("the point", x.shape), taken)
        try:
            return t.At(
                _Varying(function, point).of(_in_place(self.body), frozenset()),
                (t.Definition(point, x),),
            )
        except _NotLocal:
            return None


class _Varying:
    def __init__(self, function: t.Symbol, point: t.Symbol) -> None:
        self.function, self.point = function, point

    def shows(self, term: Node, held: frozenset[Key]) -> bool:
        """`held` are the variables of the integrals round it, which answer for the values there."""
        if self.function.key not in term.free:
            return False
        if isinstance(term, t.Symbol) and term.key == self.function.key:
            x = term.arguments[0]
            return not (isinstance(x, t.Symbol) and x.key in held)
        inner = held - {term.variable.key} if isinstance(term, t.Binder) else held
        return any(self.shows(child, inner) for child in term.children)

    def of(self, term: Term, held: frozenset[Key]) -> Term:
        varied = [part for part in term.children if isinstance(part, Term) and self.shows(part, held)]
        if not self.shows(term, held):
            return ZERO
        match term:
            case t.Integral(body, u, domain) if self.function.key not in domain.free:
                inside = held | {u.key}
                rest = [replace(term, body=self.of(body, inside))] if self.shows(body, inside) else []
                own = replace(self.function, arguments=(u,)) in body.walk()
                return t.Add((*([self._at_the_point(body, u)] if own else []), *rest))
            case t.Add():
                return t.Add(tuple(self.of(part, held) for part in term.terms))
            case t.Neg(inner) | t.Sum(inner) | t.Div(inner) | t.Mul(inner) if varied == [inner]:
                return term.map(lambda part: self.of(part, held) if part is inner else part)
            case t.Mul(_, inner) if varied == [inner]:
                return t.Mul(term.left, self.of(inner, held))
            case t.Mul() | t.Div() | t.Power() | t.Call() if all(part.scalar for part in varied):
                step = fresh(t.Symbol("the step"), term.free)
                moved = term.map(lambda part: part + step * self.of(part, held) if part in varied else part)
                return t.At(t.Derivative(moved, step), (t.Definition(step, ZERO),))
        raise _NotLocal

    def _at_the_point(self, body: Term, u: t.Symbol) -> Term:
        """A change of e (u - c)^n / n! moves the n-th derivative at c, and no other."""
        value, centre, step = (
            replace(self.function, arguments=(u,)),
            t.Symbol("the centre"),
            t.Symbol("the change"),
        )
        highest = _highest_derivative(body, value, u)
        if u.shape != self.point.shape or (highest and not u.scalar):
            raise _NotLocal
        terms = []
        for count in range(highest + 1):
            change = step * (u - centre) ** count / factorial(count) if count else step
            moved = _replaced(body, value, value + change, u)
            bindings = [t.Definition(step, ZERO), t.Definition(u, self.point)]
            bindings += [t.Definition(centre, self.point)] * bool(count)
            term: Term = t.At(t.Derivative(moved, step), tuple(bindings))
            for _ in range(count):
                term = -t.Derivative(term, self.point)
            terms.append(term)
        return t.Add(tuple(terms))


def _in_place(term: Any) -> Any:
    """f'(x) as a derivative by x itself, and not one by some u that is then set to x."""
    if not q.contains(term, t.At):
        return term
    match term.map(_in_place):
        case t.At(body, (t.Definition(u, t.Symbol() as x),)) if q.is_plain(u) and q.is_plain(x):
            if (u == x or x not in body.walk()) and not q.contains(body, t.At):
                return _replaced(body, u, x, u)
    return term.map(_in_place)


def _highest_derivative(term: Node, value: t.Symbol, u: t.Symbol) -> int:
    if value.key not in term.free:
        return 0
    if isinstance(term, t.At) and any(u.key == binding.head.key for binding in term.bindings):
        raise _NotLocal
    below = max((_highest_derivative(child, value, u) for child in term.children), default=0)
    return below + (isinstance(term, t.Derivative) and term.symbol.key == u.key)


def _replaced(term: Any, old: Term, new: Term, u: t.Symbol) -> Any:
    if term == old:
        return new
    if isinstance(term, t.Binder) and term.variable.key == u.key:
        return term
    return term.map(lambda child: _replaced(child, old, new, u)) if old.free <= term.free else term


def with_functionals_shown(tree: Any, definitions: Sequence[t.Definition]) -> Any:
    """Each `Variation` is worked out from its body's definitions, before any is put in for its function."""
    if not q.contains(tree, Variation):
        return tree
    if isinstance(tree, Variation) and isinstance(tree.function, t.Symbol):
        others = [each for each in definitions if each.head.key != tree.function.key]
        return Variation(
            expand(with_functionals_shown(tree.body, definitions), others), tree.function
        ).unfold()
    return tree.map(lambda child: with_functionals_shown(child, definitions))
