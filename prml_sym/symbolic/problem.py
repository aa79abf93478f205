"""One attempt at a proof: what has been assumed, and the questions that can be asked under it."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace

from prml_sym.symbolic.atoms.guards import SIGNS
from prml_sym.symbolic.atoms.inverses import definiteness
from prml_sym.symbolic.atoms.matrix import COLUMN, ROW, Matrix, place
from prml_sym.symbolic.context.instances import Provided
from prml_sym.symbolic.context.knowledge import Knowledge
from prml_sym.symbolic.context.lowering import Lowering, Meaning
from prml_sym.symbolic.form.budget import Budget, Unsupported
from prml_sym.symbolic.form.known import Known
from prml_sym.symbolic.form.polynomial import ANY_SIGN, NONNEGATIVE, NONZERO, POSITIVE, ZERO, Poly, Signs
from prml_sym.symbolic.form.ring import UNROLLED, Ring
from prml_sym.symbolic.tactics.is_zero import ZeroTest
from prml_sym.symbolic.tactics.rewrites import signs_at_values
from prml_sym.symbolic.theories import Theory
from prml_sym.terms import nodes as t
from prml_sym.terms.abbreviations import requirements
from prml_sym.terms.node import Key

BUDGET_FOR_AN_ASSUMPTION = 20_000
LOWERING_PASSES = 2
MOST_TERMS_FOR_SIGNS = 3


def innermost(fact: t.Fact) -> t.Fact:
    return innermost(fact.body) if isinstance(fact, t.ForAll | Provided) else fact


def is_equation(fact: t.Fact) -> bool:
    inner = innermost(fact)
    return isinstance(inner, t.Relation) and inner.sign == "="


def _sides(fact: t.Fact) -> list[t.Term]:
    return [side for side in fact.children if isinstance(side, t.Term)]


def _without_inverse(goal: t.Fact) -> t.Term | None:
    """For the goal M^-1 = R, the matrix M R - I."""
    if isinstance(goal, t.Relation) and goal.sign == "=" and not goal.left.scalar:
        for side, other in ((goal.left, goal.right), (goal.right, goal.left)):
            if isinstance(side, t.Power) and side.exponent in (t.as_term(-1), -t.ONE):
                return side.base * other - t.Identity(side.shape[0])
    return None


def _as_parabola(goal: t.Fact) -> t.Fact | None:
    """The goal b^2 <= a c follows if a s^2 - 2 b s + c is at least 0 for every s."""
    match goal:
        case t.Relation("<=", t.Power(b, two), t.Mul(a, c)) | t.Relation(">=", t.Mul(a, c), t.Power(b, two)):
            if two == t.as_term(2) and a.scalar and b.scalar and c.scalar and not b.free.isdisjoint(c.free):
                s = t.Symbol("#slope")
                return a * s**2 - 2 * b * s + c >= 0
    return None


def _is_testable(goal: t.Fact, value: Poly, signs: Signs) -> bool:
    """A derivative may exist where the chain rule divides by 0. Only a weak sign carries over to there."""
    if signs & ZERO or not any(isinstance(node, t.Derivative) for node in goal.walk()):
        return True
    return value.ring.knowledge.is_defined(value)


def _symmetric_function(fact: t.Fact) -> t.Symbol | None:
    """The function that is said to be symmetric at all its arguments. Then so are its derivatives."""
    arguments = set[t.Term]()
    while isinstance(fact, t.ForAll) and fact.domain in (t.Space(), t.REALS):
        arguments.add(fact.variable)
        fact = fact.body
    match fact:
        case t.Definite(t.Symbol() as symbol):
            pass
        case t.Relation("=", t.Symbol() as symbol, other) | t.Relation("=", other, t.Symbol() as symbol):
            if other != symbol.T:
                return None
        case _:
            return None
    is_general = len(symbol.arguments) == len(arguments) > 0 and set(symbol.arguments) == arguments
    return symbol if is_general and not symbol.indices else None


def _rank(fact: t.Fact) -> int:
    """Facts that the lowering of other facts may need come first."""
    match innermost(fact):
        case t.Member(t.Symbol(), t.Range()):
            return 0
        case t.Relation(_, t.Symbol(), t.Number()) | t.Member(t.Symbol(), _):
            return 1
        case t.Definite(t.Symbol()):
            return 2
    return 3


class ProofProblem:
    def __init__(
        self,
        assumptions: Sequence[t.Fact],
        budget: Budget,
        theory: Callable[[ProofProblem], Theory],
        unrolled: int = UNROLLED,
    ) -> None:
        """The assumptions hold no defined symbol."""
        self.assumptions = assumptions
        self.ring = Ring(budget, Knowledge, unrolled)
        self.knowledge = self.ring.knowledge
        self.is_contradictory = False
        """Nothing satisfies the assumptions with everything lowered so far defined."""
        self._meanings: dict[Key, Meaning] = {}
        self._equations: list[Known] = []
        self._unread = list(filter(is_equation, assumptions))
        self.theory = theory(self)
        for fact in assumptions:
            self._fix_size(fact)
        for fact in sorted(assumptions, key=_rank):
            self._note_symmetry(fact)
            if not is_equation(fact):
                self._assume(fact)

    def scope(self, *sources: t.Fact) -> Lowering:
        """A new outermost scope. It remembers no earlier lowering, and so uses all that is known by now."""
        return Lowering(self.ring, self.theory, sources=frozenset(sources), meanings=self._meanings)

    def _fix_size(self, fact: t.Fact) -> None:
        """An equation such as N = 2 or M = N is applied while lowering, since shapes depend on it."""
        if not isinstance(fact, t.Relation) or fact.sign != "=":
            return
        sizes = [
            f.element for f in self.assumptions if isinstance(f, t.Member) and isinstance(f.domain, t.Range)
        ]
        for symbol, value in ((fact.left, fact.right), (fact.right, fact.left)):
            if not isinstance(symbol, t.Symbol) or symbol.key != Key(symbol.name) or symbol not in sizes:
                continue
            is_whole = all(
                isinstance(n, t.Number | t.Add | t.Neg | t.Mul) or n in sizes for n in value.walk()
            )
            if is_whole and symbol.key not in value.free and self._meanings.keys().isdisjoint(fact.free):

                def meaning(*_: object, value: t.Term = value) -> Matrix:
                    self.knowledge.used.add(fact)
                    return self.scope(fact).matrix(value)

                self._meanings[symbol.key] = meaning

    def _note_symmetry(self, fact: t.Fact) -> None:
        if (function := _symmetric_function(fact)) is not None:
            self.scope(fact).require_symmetric_symbol(function)
            return
        match innermost(fact):
            case t.Relation("=", left, right) if t.Transpose(left) == right or left == t.Transpose(right):
                with self.ring.budget.attempt(BUDGET_FOR_AN_ASSUMPTION):
                    for scope, _ in self._quantified(self.scope(fact), fact):
                        scope.require_symmetric(left if isinstance(left, t.Symbol) else right)

    def _assume(self, fact: t.Fact) -> None:
        """An assumption that cannot be lowered is left out."""
        with self.ring.budget.attempt(BUDGET_FOR_AN_ASSUMPTION):
            self.learn(self.scope(fact), fact)

    def _quantified(self, scope: Lowering, fact: t.Fact) -> Iterator[tuple[Lowering, t.Fact]]:
        if isinstance(fact, Provided):
            (holds,), _ = scope.under(self.ring.zero).truth(fact.condition)
            yield from self._quantified(scope.under(holds), fact.body)
        elif not isinstance(fact, t.ForAll):
            yield scope, fact
        elif isinstance(fact.domain, t.Finite):
            for element in fact.domain.elements:
                yield from self._quantified(scope.binding(fact.variable, scope.matrix(element)), fact.body)
        else:
            yield from self._quantified(scope.over(fact.variable, fact.domain)[0], fact.body)

    def learn(self, outer: Lowering, quantified: t.Fact) -> None:
        """Take in a fact that holds wherever the terms of this scope are evaluated."""
        for scope, fact in self._quantified(outer, quantified):
            match fact:
                case t.Relation("=", left, right):
                    self.learn_equation(scope, scope.matrix(left) - scope.matrix(right))
                case t.Relation(sign, left, right):
                    difference = scope.matrix(left) - scope.matrix(right)
                    if difference.is_scalar:
                        scope.require(difference.cell, SIGNS[sign])
                    else:
                        scope.require(difference.squared_norm(), POSITIVE)
                case t.Member(element, domain) if element.scalar:
                    self._learn_membership(scope, element, domain)
                case t.Member(element, t.Simplex()):
                    column = scope.matrix(element)
                    scope.with_row(column.height).require(column.cell, POSITIVE)
                    self.learn_equation(scope, Matrix.scalar(column.total() - 1))
                case t.Definite(matrix, strict):
                    scope.require_definite(matrix, POSITIVE if strict else NONNEGATIVE)
                case t.Distributed(density):
                    for requirement in requirements(density)[:-1]:
                        self.learn(scope, requirement)

    def learn_equation(self, scope: Lowering, difference: Matrix) -> None:
        if scope.shows_needs:
            scope.show(lambda: all(map(self.is_zero, difference.entries())))
        if scope.varied:
            return
        for height, row in zip(difference.heights, difference.cells, strict=True):
            for width, cell in zip(difference.widths, row, strict=True):
                names = self.ring.off_axes(place(height, ROW), place(width, COLUMN))
                inner = replace(scope, variables=(*scope.variables, *names.values()))
                if (
                    cell
                    and (known := inner.known(cell.renamed(names), ZERO))
                    and known not in self._equations
                ):
                    self._equations.append(known)

    def _learn_membership(self, scope: Lowering, element: t.Term, domain: t.Domain) -> None:
        value = scope.scalar(element)
        if isinstance(domain, t.Interval):
            for poly, signs in scope.limits(value, domain):
                scope.require(poly, signs)
        elif isinstance(domain, t.Finite) and not scope.varied:
            self._learn_values(scope, value, [*map(scope.scalar, domain.elements)])
        elif isinstance(domain, t.Range | t.Subset | t.Without) and not scope.varied:
            scope.require_integer(value)
            for poly, signs in scope.membership(value, domain):
                scope.require(poly, signs)
            lower, upper = scope.span(domain)
            if lower is not None and upper is not None and upper - lower == 1:
                self._learn_values(scope, value, [lower, upper])

    def _learn_values(self, scope: Lowering, value: Poly, elements: list[Poly]) -> None:
        numbers = sorted({number for element in elements if (number := element.constant) is not None})
        if len(numbers) < max(len(elements), 2) or value.as_atom is None or scope.shows_needs:
            self.learn_equation(scope, Matrix.scalar(self.ring.product(value - e for e in elements)))
        if not numbers or len(numbers) < len(elements):
            return
        if value.as_atom and (known := scope.known(value)):
            is_integer = all(number.denominator == 1 for number in numbers)
            self.knowledge.learn(replace(known, values=tuple(numbers), is_integer=is_integer))
            if signs_at_values not in self.knowledge.sign_rules:
                self.knowledge.sign_rules.append(signs_at_values)
        scope.require(value - numbers[0], NONNEGATIVE)
        scope.require(numbers[-1] - value, NONNEGATIVE)
        scope.require(value, ANY_SIGN if 0 in numbers else NONZERO)

    def read_equations(self) -> None:
        """Lower the assumed equations, once. From then on short ones count in sign reasoning."""
        unread, self._unread = self._unread, []
        for fact in unread:
            self._assume(fact)
        for equation in self._equations if unread else ():
            if len(equation.poly.terms) + bool(equation.variables) <= MOST_TERMS_FOR_SIGNS:
                is_stated = not equation.variables and equation.condition is None
                self.is_contradictory |= is_stated and self.knowledge.is_nonzero(equation.poly)
                self.knowledge.learn(equation)

    @property
    def equations(self) -> list[Known]:
        self.read_equations()
        return self._equations

    @property
    def has_equations(self) -> bool:
        return bool(self._equations or self._unread)

    def is_zero(self, poly: Poly) -> bool:
        """Whether it is found to be 0 for all values of its variables. Giving up counts as no."""
        return not poly or ZeroTest(self).decide(poly)

    def has_sign(self, poly: Poly, signs: Signs) -> bool:
        if self.knowledge.has_sign(poly, signs):
            return True
        if signs == ZERO:
            return self.is_zero(poly)
        if self.equations and self.knowledge.has_sign(poly, signs):
            return True
        forms = ZeroTest(self).forms(poly)
        if any(self.knowledge.has_sign(form, signs) for form in forms):
            return True
        if any(self.theory.has_sign(form, signs) for form in forms):
            return True
        return bool(signs & ZERO) and self.is_zero(poly)

    def proves(self, goal: t.Fact) -> bool:
        """Whether the goal holds. It is lowered again if lowering it showed more to be defined."""
        for _ in range(LOWERING_PASSES):
            scope, count = self.scope(), len(self.knowledge.facts)
            values = []
            for side in _sides(goal):
                with suppress(Unsupported):  # The other side may show what this one needs.
                    values.append(scope.matrix(side))
            if is_equation(goal) and len(values) == 2 and values[0] == values[1]:
                return True
            if count == len(self.knowledge.facts):
                break
        if (product := _without_inverse(goal)) is not None:
            with self.ring.budget.attempt(BUDGET_FOR_AN_ASSUMPTION):
                if all(map(ZeroTest(self).is_plainly_zero, scope.matrix(product).entries())):
                    return True
        if (parabola := _as_parabola(goal)) is not None:
            with self.ring.budget.attempt(self.ring.budget.left // 2):
                if self.holds(scope, parabola):
                    return True
        return self.holds(scope, goal)

    def show_defined(self, fact: t.Fact, goal: t.Fact) -> None:
        """Raise `Undefined` unless the sides of `fact` are seen to have values wherever the goal's do."""
        for side in _sides(goal):
            with suppress(Unsupported):
                self.scope().matrix(side)
        for side in _sides(fact):
            replace(self.scope(), shows_needs=True).matrix(side)

    def holds(self, scope: Lowering, fact: t.Fact) -> bool:
        """Whether a fact with no quantifier is found to be true."""
        match fact:
            case t.Relation("=", left, right):
                difference = scope.matrix(left) - scope.matrix(right)
                if all(map(self.is_zero, difference.entries())):
                    return True
                return difference.is_scalar and self.knowledge.has_sign(difference.cell, ZERO)
            case t.Relation(sign, left, right):
                difference = scope.matrix(left) - scope.matrix(right)
                if sign == "!=" and not difference.is_scalar and ZeroTest(self).differs(difference.entries()):
                    return True
                size = difference.cell if difference.is_scalar else difference.squared_norm()
                return _is_testable(fact, size, SIGNS[sign]) and self.has_sign(size, SIGNS[sign])
            case t.Member(element, domain):
                value = scope.matrix(element)
                is_testable = all(_is_testable(fact, entry, NONZERO) for entry in value.entries())
                return is_testable and self._is_member(scope, value, domain)
            case t.Definite(matrix, strict):
                wanted = POSITIVE if strict else NONNEGATIVE
                value = scope.matrix(matrix)
                if not all(_is_testable(fact, entry, wanted) for entry in value.entries()):
                    return False
                return not definiteness(value) & ~wanted or self.theory.is_definite(value, wanted)
        raise Unsupported(f"a claim of the kind {type(fact).__name__}")

    def _is_member(self, scope: Lowering, value: Matrix, domain: t.Domain) -> bool:
        match domain:
            case t.Space():
                return True
            case t.Simplex():
                return all(self.has_sign(e, POSITIVE) for e in value.entries()) and self.is_zero(
                    value.total() - 1
                )
            case t.Finite(elements):
                gaps = [value - scope.matrix(element) for element in elements]
                return self.is_zero(
                    self.ring.product(g.cell if g.is_scalar else g.squared_norm() for g in gaps)
                )
            case t.Interval():
                return all(self.has_sign(*test) for test in scope.limits(value.cell, domain))
        tests = scope.membership(value.cell, domain)
        return self.knowledge.is_integer(value.cell) and all(self.has_sign(*test) for test in tests)
