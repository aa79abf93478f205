"""From terms to normal forms. On the way it learns what the written terms need in order to be defined."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import reduce

from prml_sym.symbolic.atoms import inverses
from prml_sym.symbolic.atoms.derivatives import derivative
from prml_sym.symbolic.atoms.elementary import pi, power, rational_power
from prml_sym.symbolic.atoms.guards import SIGNS, delta, guard, within
from prml_sym.symbolic.atoms.matrix import Matrix
from prml_sym.symbolic.atoms.products import product
from prml_sym.symbolic.atoms.rewriting import substitute, undone
from prml_sym.symbolic.atoms.special import FUNCTIONS
from prml_sym.symbolic.atoms.sums import nonempty, summation
from prml_sym.symbolic.atoms.symbols import Use, replace_symbol, skew, symbol_entry
from prml_sym.symbolic.context.scope import Scope
from prml_sym.symbolic.form.budget import Undefined, Unsupported
from prml_sym.symbolic.form.factoring import reciprocal
from prml_sym.symbolic.form.polynomial import (
    ANY_SIGN,
    NONNEGATIVE,
    NONZERO,
    POSITIVE,
    ZERO,
    Poly,
    Signs,
    Span,
    Variable,
    magnitude,
)
from prml_sym.symbolic.form.signs import sign_of_sum
from prml_sym.terms import nodes as t
from prml_sym.terms.node import Key

Meaning = Callable[[Sequence[Poly], Sequence[Matrix]], Matrix]
"""A symbol's value at given indices and arguments."""

MOST_MATRIX_POWER = 64


@dataclass(frozen=True)
class Lowering(Scope):
    meanings: Mapping[Key, Meaning] = field(default_factory=dict)
    _done: dict[t.Term, Matrix] = field(default_factory=dict, init=False)

    def binding(self, symbol: t.Symbol, value: Matrix) -> Lowering:
        return replace(self, meanings={**self.meanings, symbol.key: lambda indices, arguments: value})

    def over(self, symbol: t.Symbol, domain: t.Domain) -> tuple[Lowering, Variable, Poly]:
        """The scope in which `symbol` runs over a set of integers, its variable, and the set's guards."""
        variable = self.ring.variable(*self.span(domain))
        index = self.ring.index(variable)
        chosen = self._chosen(index, domain)
        inner = replace(self.binding(symbol, Matrix.scalar(index)), variables=(*self.variables, variable))
        return inner.under(chosen), variable, chosen

    def span(self, domain: t.Domain) -> Span:
        if isinstance(domain, t.Subset | t.Without):
            return self.span(domain.whole)
        if not isinstance(domain, t.Range):
            raise Unsupported("an index that runs over something other than integers")
        lower, upper = self.end(domain.lower), self.end(domain.upper)
        for end in (lower, upper):
            if end is not None:
                self.require_integer(end)
        return lower, upper

    def end(self, term: t.Term) -> Poly | None:
        """None for an infinite end of a range or an interval."""
        return None if term in (t.INFINITY, -t.INFINITY) else self.scalar(term)

    def _chosen(self, value: Poly, domain: t.Domain) -> Poly:
        """The guards that pick the domain out of its span. A subset is where some family is positive."""
        ring = self.ring
        if isinstance(domain, t.Without):
            return self._chosen(value, domain.whole) * guard(value - self.scalar(domain.element), NONZERO)
        if not isinstance(domain, t.Subset):
            return ring.one
        indices = (*map(self.scalar, domain.label.indices), value)
        key = Key(f"∈{domain.label.name}", len(indices))
        ring.subsets[key] = domain
        return guard(symbol_entry(Use(key, ring.one, ring.one, indices)), POSITIVE)

    def scalar(self, term: t.Term) -> Poly:
        return self.matrix(term).cell

    def matrix(self, term: t.Term) -> Matrix:
        if (done := self._done.get(term)) is None:
            self.ring.budget.spend()
            lowered = self._lowered(term)
            done = self._done[term] = Matrix.scalar(lowered) if isinstance(lowered, Poly) else lowered
        return done

    def _lowered(self, term: t.Term) -> Matrix | Poly:
        ring = self.ring
        match term:
            case t.Number(value):
                return ring.coerce(value)
            case t.Symbol(_, _, indices, arguments):
                return self.meaning(term)([*map(self.scalar, indices)], [*map(self.matrix, arguments)])
            case t.Constant("pi"):
                return pi(ring)
            case t.Identity(size):
                return Matrix.identity(self.scalar(size))
            case t.Zero((height, width)):
                return Matrix.build(self.scalar(height), self.scalar(width), lambda row, column: ring.zero)
            case t.Add(terms):
                return reduce(Matrix.__add__, map(self.matrix, terms))
            case t.Neg(operand):
                return -self.matrix(operand)
            case t.Mul(left, right):
                first, second = self.matrix(left), self.matrix(right)
                if left.scalar or right.scalar:
                    return second.scaled(first.cell) if left.scalar else first.scaled(second.cell)
                return first @ second
            case t.Div(numerator, denominator):
                return self.matrix(numerator).scaled(self._reciprocal(denominator))
            case t.Power(base, exponent):
                return self._power(base, self.scalar(exponent))
            case t.Call(function, operands):
                return self._call(function, [*map(self.scalar, operands)])
            case t.Delta(left, right):
                return delta(self.scalar(left), self.scalar(right))
            case t.Cases():
                return self._cases(term)
            case t.Sum() | t.Product():
                return self._sum_or_product(term)
            case t.Derivative():
                return self._derivative(term)
            case t.At(body, bindings):
                meanings = {binding.head.key: self._defined(binding) for binding in bindings}
                return replace(self, meanings={**self.meanings, **meanings}).matrix(body)
            case t.Integral() | t.Expectation() | t.Limit():
                return self.theory.lower(self, term)
        return self._of_matrices(term)

    def _of_matrices(self, term: t.Term) -> Matrix | Poly:
        match term:
            case t.Norm(operand):
                return rational_power(self._squared_norm(operand), Fraction(1, 2))
            case t.Transpose(matrix):
                return self.matrix(matrix).T
            case t.Trace(matrix):
                return self.matrix(matrix).trace()
            case t.Det(matrix):
                return inverses.determinant(self.matrix(matrix))
            case t.Entry(matrix, row, column):
                whole = self.matrix(matrix)
                return whole.entry(self._place(row, whole.height), self._place(column, whole.width))
            case t.Diag(vector):
                return self.matrix(vector).as_diagonal()
            case t.Block(rows):
                return Matrix.joined([[*map(self.matrix, row)] for row in rows])
            case t.Stack(body, symbol, height):
                inner, variable, _ = self.over(symbol, t.Range(t.ONE, height))
                line = inner.matrix(body)
                return Matrix.build(
                    self.scalar(height),
                    line.width,
                    lambda i, j: substitute(line.entry(self.ring.one, j), {variable: i}),
                )
            case t.Abbreviation():
                for fact in term.requirements():
                    self.theory.problem.learn(self, fact)
                return self.matrix(term.unfold())
        raise Unsupported(f"{type(term).__name__.lower()} in this place")

    def meaning(self, symbol: t.Symbol) -> Meaning:
        return self.meanings.get(symbol.key) or self.arbitrary(symbol, symbol.key)

    def arbitrary(self, like: t.Symbol, key: Key) -> Meaning:
        height, width = map(self.scalar, like.shape)
        self.ring.shapes.setdefault(key, like)
        return lambda indices, arguments: Matrix.build(
            height, width, lambda i, j: symbol_entry(Use(key, i, j, tuple(indices), tuple(arguments)))
        )

    def _defined(self, definition: t.Definition) -> Meaning:
        def meaning(indices: Sequence[Poly], arguments: Sequence[Matrix]) -> Matrix:
            # Only some members may be in use, so nothing is learned from the body of a family.
            scope = self.under(self.ring.zero) if definition.parameters else self
            values = (*map(Matrix.scalar, indices), *arguments)
            for parameter, value in zip(definition.parameters, values, strict=True):
                scope = scope.binding(parameter, value)
            return scope.matrix(definition.body)

        return meaning

    def stand_in(self, symbol: t.Symbol) -> Key:
        """A key of which nothing is known."""
        return symbol.key._replace(name=f"{symbol.name}#{self.ring.number(object())}")

    def varying(self, symbol: t.Symbol) -> tuple[Lowering, Key]:
        """The scope in which the symbol is a new one near it, to which no assumed equation applies."""
        key, outer = self.stand_in(symbol), self.meaning(symbol)

        def back(poly: Poly) -> Poly:
            return replace_symbol(poly, key, lambda use: outer(use.indices, ()).entry(use.row, use.column))

        self.ring.knowledge.varied[key] = back
        meanings = {**self.meanings, symbol.key: self.arbitrary(symbol, key)}
        return replace(self, meanings=meanings, varied=(*self.varied, key)), key

    def _derivative(self, term: t.Derivative) -> Matrix:
        ring, symbol = self.ring, term.symbol
        if symbol.arguments:
            raise Unsupported("a derivative by the value of a function")
        inner, key = self.varying(symbol)
        body, indices = inner.matrix(term.body), tuple(map(self.scalar, symbol.indices))
        height, width = map(self.scalar, symbol.shape)

        def by(cell: Poly, row: Poly, column: Poly) -> Poly:
            names = ring.off_axes(cell, row, column)
            slope = derivative(
                cell.renamed(names), Use(key, row.renamed(names), column.renamed(names), indices)
            )
            return ring.knowledge.varied[key](slope).renamed(undone(names))

        if isinstance(term.variable, t.Entry):
            row, column = self._place(term.variable.row, height), self._place(term.variable.column, width)
            return body.map(lambda cell: by(cell, row, column))
        if symbol.scalar:
            return body.map(lambda cell: by(cell, ring.one, ring.one))
        if term.body.scalar:
            return Matrix.build(height, width, lambda i, j: by(body.cell, i, j))
        return Matrix.build(body.height, height, lambda i, j: by(body.entry(i, ring.one), j, ring.one))

    def _place(self, term: t.Term, size: Poly) -> Poly:
        position = self.scalar(term)
        if not position.variables and position.constant is None:
            self.require_integer(position)
            self.granting.require(position - 1, NONNEGATIVE)
            self.granting.require(size - position, NONNEGATIVE)
        return position

    def _squared_norm(self, operand: t.Term) -> Poly:
        squared = self.matrix(operand).squared_norm()
        self.granting.require(squared, NONNEGATIVE)
        return squared

    def _reciprocal(self, term: t.Term) -> Poly:
        """Factor by factor, so as not to multiply out what would be factored again."""
        if isinstance(term, t.Mul) and term.left.scalar and term.right.scalar:
            return self._reciprocal(term.left) * self._reciprocal(term.right)
        if (
            isinstance(term, t.Power)
            and isinstance(term.exponent, t.Number)
            and term.exponent.value in range(1, 99)
        ):
            return self._reciprocal(term.base) ** int(term.exponent.value)
        value = self.scalar(term)
        self.require(value, NONZERO)
        return reciprocal(value)

    def _power(self, base: t.Term, exponent: Poly) -> Matrix | Poly:
        count = exponent.constant
        if isinstance(base, t.Norm) and count is not None and count > 0 and count % 2 == 0:
            return self._squared_norm(base.operand) ** int(count // 2)
        value = self.matrix(base)
        if not value.is_scalar:
            return self._matrix_power(base, value, exponent)
        if isinstance(base, t.Add) and (count is None or count % 1):
            # Multiplying out hides the sign of a sum of squares.
            signs = (self.ring.knowledge.signs(self.scalar(term)) for term in base.terms)
            self.granting.require(value.cell, reduce(sign_of_sum, signs))
        if count is not None:
            self.require(
                value.cell, (NONZERO if count < 0 else ANY_SIGN) & (NONNEGATIVE if count % 1 else ANY_SIGN)
            )
        elif self.ring.knowledge.is_positive(-exponent):
            self.require(value.cell, NONZERO)
        return power(value.cell, exponent)

    def _matrix_power(self, base: t.Term, value: Matrix, exponent: Poly) -> Matrix:
        count = exponent.constant
        if count is None or count.denominator > 2 or magnitude(count) > MOST_MATRIX_POWER:
            raise Unsupported("a symbolic or very high power of a matrix")
        if count.denominator == 2:
            self.require_definite(base, POSITIVE)
            value = inverses.root(value)
        if count < 0:
            for scalar in inverses.nonzero_if_invertible(value):
                self.with_row(value.height).require(scalar, NONZERO)
            value = inverses.inverse(value)
        return (
            reduce(Matrix.__matmul__, [value] * abs(count.numerator))
            if count
            else Matrix.identity(value.height)
        )

    def _call(self, function: str, operands: list[Poly]) -> Poly:
        if function == "log":
            self.require(operands[0], POSITIVE)
        if function == "binomial":
            self.require_integer(operands[1])
        result = FUNCTIONS[function](*operands)
        if function in ("gamma", "factorial"):
            self.granting.require(result, NONZERO)
        return result

    def _cases(self, term: t.Cases) -> Matrix:
        ring = self.ring
        found = []
        reached = [ring.one]  # Products of guards that exclude one another.
        for value, facts in term.branches:
            passed = []
            for fact in facts:
                holds, fails = self.under(ring.zero).truth(fact)
                passed += [way * other for way in reached for other in fails]
                reached = [way * other for way in reached for other in holds]
            if taken := ring.total(reached):
                found.append(self.under(taken).matrix(value).scaled(taken))
            if not (reached := [way for way in passed if way]):
                break
        if not found:
            raise Undefined("no branch is taken")
        return reduce(Matrix.__add__, found)

    def truth(self, fact: t.Fact) -> tuple[list[Poly], list[Poly]]:
        """Products of guards that exclude one another: those under which the fact holds, and fails."""
        tests: list[tuple[Poly, Signs]] = []
        match fact:
            case t.Relation(sign, left, right):
                difference = self.matrix(left) - self.matrix(right)
                tests = [
                    (difference.cell if difference.is_scalar else difference.squared_norm(), SIGNS[sign])
                ]
            case t.Member(element, t.Finite(elements)):
                tests = [(self.ring.product(self.scalar(element - other) for other in elements), ZERO)]
            case t.Member(element, t.Interval() as domain):
                tests = self.limits(self.scalar(element), domain)
            case t.Member(element, domain) if self.ring.knowledge.is_integer(value := self.scalar(element)):
                tests = self.membership(value, domain)
            case _:
                raise Unsupported("this kind of condition")
        holds, fails = self.ring.one, []
        for poly, signs in tests:
            fails.append(holds * guard(poly, ANY_SIGN & ~signs))
            holds *= guard(poly, signs)
        return [holds], fails

    def membership(self, value: Poly, domain: t.Domain) -> list[tuple[Poly, Signs]]:
        """The comparisons that put an integer in a set of integers."""
        guards = within(value, self.span(domain)) * self._chosen(value, domain)
        views = [self.ring.open(atom) for atom in guards.atoms]
        return [(view.operand, view.label) for view in views] if guards else [(guards, NONZERO)]

    def limits(self, value: Poly, interval: t.Interval) -> list[tuple[Poly, Signs]]:
        lower, upper = self.end(interval.lower), self.end(interval.upper)
        above = [] if lower is None else [(value - lower, NONNEGATIVE if interval.lower_closed else POSITIVE)]
        below = [] if upper is None else [(upper - value, NONNEGATIVE if interval.upper_closed else POSITIVE)]
        return above + below

    def _sum_or_product(self, term: t.Sum | t.Product) -> Matrix | Poly:
        ring = self.ring
        if isinstance(term.domain, t.Finite):
            values = [
                self.binding(term.variable, self.matrix(e)).matrix(term.body) for e in term.domain.elements
            ]
            if isinstance(term, t.Product):
                return ring.product(value.cell for value in values)
            return reduce(Matrix.__add__, values, self.matrix(t.Zero(term.shape)))
        inner, variable, chosen = self.over(term.variable, term.domain)
        if any(end is None for end in ring.spans[variable]):
            return self.theory.lower(self, term)
        if not all(map(ring.knowledge.is_integer, ring.bounds(variable))):
            raise Unsupported("a range whose ends are not known to be integers")
        if not nonempty(ring, variable) or not chosen:
            return ring.one if isinstance(term, t.Product) else self.matrix(t.Zero(term.shape))
        if isinstance(term, t.Product):
            return product(inner.scalar(term.body), variable, chosen)
        return inner.matrix(term.body).map(lambda cell: summation(cell * chosen, variable))

    def require_symmetric(self, term: t.Term) -> None:
        rows = term.rows if isinstance(term, t.Block) else ()
        if [row[0].shape[0] for row in rows] == [block.shape[1] for row in rows[:1] for block in row]:
            for n, row in enumerate(rows):
                self.require_symmetric(row[n])
                for block, above in zip(row[:n], rows, strict=False):
                    self.theory.problem.learn(self, t.Relation("=", block, above[n].T))
        if isinstance(term, t.Symbol) and not term.arguments:
            self.require_symmetric_symbol(term)

    def require_symmetric_symbol(self, term: t.Symbol) -> None:
        """At any arguments."""
        if term.key not in self.meanings and not term.scalar:
            self.ring.symmetric.add(term.key)
            self._learn(skew(self.ring, term.key, [*map(self.scalar, term.indices)]), ZERO)
            self._done.clear()

    def require_definite(self, term: t.Term, signs: Signs) -> None:
        self.require_symmetric(term)
        self.require_definite_value(self.matrix(term), signs)
