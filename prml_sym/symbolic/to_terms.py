"""From normal forms back to terms, in matrix notation wherever indices only link one matrix to the next."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import reduce
from itertools import count
from typing import NamedTuple

from prml_sym.symbolic.atoms.elementary import EXP
from prml_sym.symbolic.atoms.guards import GUARD, delta
from prml_sym.symbolic.atoms.inverses import EntryOfMatrix, matrix_of
from prml_sym.symbolic.atoms.matrix import Matrix
from prml_sym.symbolic.atoms.rewriting import substitute
from prml_sym.symbolic.atoms.special import RECIPROCAL_GAMMA
from prml_sym.symbolic.atoms.sums import flatten, solved_for
from prml_sym.symbolic.atoms.symbols import SYMBOL, Use, use_of
from prml_sym.symbolic.context.lowering import Lowering
from prml_sym.symbolic.form.budget import Unsupported
from prml_sym.symbolic.form.factoring import base_of, factor
from prml_sym.symbolic.form.polynomial import (
    NONZERO,
    POSITIVE,
    Atom,
    Monomial,
    Poly,
    Rational,
    Variable,
    View,
    is_natural,
    magnitude,
    mentioning,
    partition,
)
from prml_sym.terms import nodes as t


class Link(NamedTuple):
    """The entry of `matrix` at `row` and `column`. A place is None where the size is 1."""

    matrix: t.Term
    row: Poly | None
    column: Poly | None

    def turned(self) -> Link:
        matrix = self.matrix.matrix if isinstance(self.matrix, t.Transpose) else t.Transpose(self.matrix)
        return Link(matrix, self.column, self.row)


def _multiplied(factors: Sequence[t.Term]) -> t.Term:
    return reduce(t.Mul, factors) if factors else t.ONE


def _added(terms: Sequence[tuple[bool, t.Term]], zero: t.Term) -> t.Term:
    """Each term with whether it is subtracted. Those that are added come first."""
    signed = [t.Neg(term) if minus else term for minus, term in sorted(terms, key=lambda pair: pair[0])]
    return zero if not signed else signed[0] if len(signed) == 1 else t.Add(tuple(signed))


class TermWriter:
    def __init__(self, scope: Lowering) -> None:
        self.scope = scope
        self.ring = scope.ring
        self._names: dict[Variable, t.Symbol] = {}

    def index(self, variable: Variable) -> t.Term:
        if variable not in self._names:
            raise Unsupported("writing out an index that nothing binds")
        return self._names[variable]

    def _unused(self, letters: str) -> t.Symbol:
        taken = {key.name for key in self.ring.shapes} | {symbol.name for symbol in self._names.values()}
        names = (letter + "'" * primes for primes in count() for letter in letters)
        return t.Symbol(next(name for name in names if name not in taken))

    def _name(self, variable: Variable) -> t.Symbol:
        self._names[variable] = self._unused("nmijkl")
        return self._names[variable]

    def term(self, poly: Poly) -> t.Term:
        return _added([(c < 0, self._monomial(m, magnitude(c))) for m, c in reversed(poly.key)], t.ZERO)

    def factored(self, poly: Poly) -> t.Term:
        """As a product if that is shorter."""
        plain = self.term(poly)
        number, powers = factor(poly)
        if not number:
            return t.ZERO
        product = self._fraction(
            [(self.term(base), exponent) for base, exponent in powers], magnitude(number)
        )
        return min((plain, -product if number < 0 else product), key=lambda term: len(list(term.walk())))

    def _monomial(self, monomial: Monomial, number: Rational, *more: t.Term) -> t.Term:
        ring = self.ring
        exponentials, others = partition(monomial, lambda atom: atom[0].kind is EXP)
        powers = [self._power(atom, exponent) for atom, exponent in others]
        if exponentials:
            exponent = ring.total(ring.open(atom).operand * count for atom, count in exponentials)
            powers.append((t.Call("exp", (self.term(exponent),)), 1))
        return self._fraction([*powers, *((term, 1) for term in more)], number)

    def _power(self, atom: Atom, exponent: Rational) -> tuple[t.Term, Rational]:
        view = self.ring.open_afresh(atom)
        if view.kind is RECIPROCAL_GAMMA and self.ring.knowledge.is_nonzero(base_of(self.ring.one, atom)):
            return t.Call("gamma", (self.term(view.operand),)), -exponent
        if subset := self._subset(view):
            return t.Cases(((t.ONE, (t.Member(self.term(subset[0]), subset[1]),)), (t.ZERO, ()))), 1
        return view.kind.to_term(view, self), exponent

    def _fraction(self, powers: list[tuple[t.Term, Rational]], number: Rational) -> t.Term:
        def side(direction: int, whole: int) -> list[t.Term]:
            chosen = ((base, e * direction) for base, e in powers if e * direction > 0)
            return [t.as_term(whole)] * (whole != 1) + [base if e == 1 else base**e for base, e in chosen]

        above, below = side(1, number.numerator), side(-1, number.denominator)
        return t.Div(_multiplied(above), _multiplied(below)) if below else _multiplied(above)

    def matrix_inside(self, view: View) -> t.Term:
        return self.matrix(matrix_of(view))

    def symbol(self, view: View) -> t.Term:
        use = use_of(view)
        whole = self._whole_symbol(use)
        return whole if whole.scalar else t.Entry(whole, self.term(use.row), self.term(use.column))

    def _whole_symbol(self, use: Use) -> t.Term:
        like = self.ring.shapes.get(use.key)
        if like is None or like.key != use.key:
            raise Unsupported("writing out an auxiliary symbol")
        arguments = [*map(self.matrix, use.arguments)]
        symbol = replace(like, indices=tuple(map(self.term, use.indices)), arguments=tuple(arguments))
        if not use.partials:
            return symbol
        stem = self._unused("uvz").name
        formal = [t.Symbol(stem + "^*" * n, argument.shape) for n, argument in enumerate(arguments)]
        body: t.Term = replace(symbol, arguments=tuple(formal))
        for position, row, column in use.partials:
            by = formal[position]
            body = t.Derivative(body, by if by.scalar else t.Entry(by, self.term(row), self.term(column)))
        return t.At(body, tuple(map(t.Definition, formal, arguments)))

    def _subset(self, view: View) -> tuple[Poly, t.Subset] | None:
        """If the atom is the guard of a subset: the member, and the subset."""
        inner = (
            self.ring.view(view.operand, SYMBOL) if view.kind is GUARD and view.label == POSITIVE else None
        )
        if inner is None or inner.label.key not in self.ring.subsets:
            return None
        subset = self.ring.subsets[inner.label.key]
        *indices, member = use_of(inner).indices
        return member, replace(subset, label=replace(subset.label, indices=tuple(map(self.term, indices))))

    def _domain(self, variable: Variable, factors: Monomial) -> tuple[t.Domain, Monomial]:
        """The variable's range, narrowed by guards on it alone; and the other factors."""
        domain: t.Domain = t.Range(*map(self.term, self.ring.bounds(variable)))
        for atom, exponent in (power for power in factors if power[0][0].kind is GUARD):
            view = self.ring.open(atom)
            if variable not in atom[1] or not set(atom[1]) <= self._names.keys() | {variable}:
                continue
            subset = self._subset(view) if len(atom[1]) == 1 and variable in self._names else None
            if subset and subset[0].as_variable == variable and subset[1].whole == domain:
                domain = subset[1]
            elif view.label == NONZERO and (solution := solved_for(view.operand, variable)):
                domain = t.Without(domain, self.term(solution[0]))
            else:
                continue
            factors = tuple(factor for factor in factors if factor != (atom, exponent))
        return domain, factors

    def sum(self, view: View) -> t.Term:
        return _multiplied(self._network(next(iter(view.operand.terms)), view.bound, None, None))

    def product(self, view: View) -> t.Term:
        (variable,), name = view.bound, self._name(view.bound[0])
        domain, guards = self._domain(variable, next(iter(view.parts[1].terms)))
        if guards or len(view.parts[1].terms) > 1:
            raise Unsupported("writing out a product over such a set")
        body = self.term(view.operand)
        del self._names[variable]
        return t.Product(body, name, domain)

    def matrix(self, matrix: Matrix) -> t.Term:
        if matrix.is_scalar:
            return self.term(matrix.cell)
        if not matrix.is_whole:
            places = [
                [slice(n, n + 1) for n in range(len(sizes))] for sizes in (matrix.heights, matrix.widths)
            ]
            return t.Block(tuple(tuple(self.matrix(matrix.part(r, c)) for c in places[1]) for r in places[0]))
        ring = self.ring
        row, column = (
            None if size == 1 else ring.variable(ring.one, size) for size in (matrix.height, matrix.width)
        )
        cell = matrix.entry(
            *(ring.one if variable is None else ring.index(variable) for variable in (row, column))
        )
        terms = []
        for monomial, coefficient in cell.grouped(mentioning(*filter(None, (row, column)))).items():
            chain = self._matrix_monomial(monomial, row, column)
            if len(coefficient.terms) == 1:
                ((scalars, number),) = coefficient.terms.items()
                scale = self._monomial(scalars, magnitude(number))
            else:
                number, scale = 1, self.factored(coefficient)
            terms.append((number < 0, _multiplied(chain if scale == t.ONE else [scale, *chain])))
        return _added(terms, t.Zero((self.term(matrix.height), self.term(matrix.width))))

    def _matrix_monomial(
        self, monomial: Monomial, row: Variable | None, column: Variable | None
    ) -> list[t.Term]:
        ring = self.ring
        if row and column and ring.spans[row] == ring.spans[column]:
            unit = delta(ring.index(row), ring.index(column)).as_atom
            if (unit, 1) in monomial:
                rest = Poly(ring, {tuple(factor for factor in monomial if factor[0] != unit): 1})
                if rest == 1:
                    return [t.Identity(self.term(ring.bounds(row)[1]))]
                weights = substitute(rest, {column: ring.index(row)})
                size = ring.bounds(row)[1]
                return [
                    t.Diag(
                        self.matrix(Matrix.build(size, ring.one, lambda i, _: substitute(weights, {row: i})))
                    )
                ]
        factors, bound = flatten(ring, monomial)
        ends = [variable for variable in (row, column) if variable]
        if all(self._meetings(factors)[variable] == 1 for variable in ends):
            return self._network(factors, bound, row, column)
        names = {variable: self._name(variable) for variable in ends}
        result = self._monomial(monomial, 1)
        if column:
            result = t.Stack(result, names[column], self.term(ring.bounds(column)[1])).T
        for variable in ends:
            del self._names[variable]
        return [t.Stack(result, names[row], self.term(ring.bounds(row)[1])) if row else result]

    def _sizes(self, view: View) -> list[Poly] | None:
        """If the atom is an entry of a matrix, that matrix's height and width."""
        if isinstance(view.kind, EntryOfMatrix):
            return [self.ring.bounds(view.bound[0])[1]] * 2
        like = self.ring.shapes.get(view.label.key) if view.kind is SYMBOL else None
        return None if like is None else [*map(self.scope.scalar, like.shape)]

    def _meetings(self, factors: Monomial) -> Counter[Variable]:
        """How often each variable runs over a whole row or column; a great many if it has another use."""
        meetings: Counter[Variable] = Counter()
        for atom, exponent in factors:
            view = self.ring.open(atom)
            sizes = self._sizes(view) if is_natural(exponent) else None
            elsewhere = (
                set(atom[1]) if sizes is None else {v for part in view.parts[2:] for v in part.variables}
            )
            for place, size in zip(view.parts, sizes or (), strict=False):
                variable = place.as_variable
                if variable and self.ring.spans[variable] == (self.ring.one, size):
                    meetings[variable] += int(exponent)
                else:
                    elsewhere |= place.variables
            meetings.update(dict.fromkeys(elsewhere, 3))
        return meetings

    def _network(
        self, factors: Monomial, bound: Sequence[Variable], row: Variable | None, column: Variable | None
    ) -> list[t.Term]:
        """Factors whose product is the summed monomial: scalars, then the matrices from `row` to `column`."""
        meetings = self._meetings(factors)
        inner = {variable for variable in bound if meetings[variable] == 2} | set(filter(None, (row, column)))
        outer = [variable for variable in bound if variable not in inner]
        binders = []
        for variable in outer:
            name = self._name(variable)
            domain, factors = self._domain(variable, factors)
            binders.append((name, domain))
        linked, scalars = partition(factors, mentioning(*inner))
        links = [self._link(self.ring.open_afresh(atom)) for atom, e in linked for _ in range(int(e))]
        matrices = self._walk(links, row, inner) if row else []
        if column and any(self.ring.index(column) in link[1:] for link in links):
            turned = (Link(matrix, None, None).turned().matrix for matrix in self._walk(links, column, inner))
            matrices += reversed(list(turned))
        parts = [*self._closed(links, inner)]
        scale = self._monomial(scalars, 1, *parts)
        result = matrices if scale == t.ONE and matrices else [scale, *matrices]
        for variable, (name, domain) in zip(reversed(outer), reversed(binders), strict=True):
            result = [t.Sum(_multiplied(result), name, domain)]
            del self._names[variable]
        return result

    def _link(self, view: View) -> Link:
        places = [
            None if size == 1 else p for p, size in zip(view.parts, self._sizes(view) or (), strict=False)
        ]
        if isinstance(view.kind, EntryOfMatrix):
            return Link(self.matrix(matrix_of(view)) ** view.kind.exponent, *places)
        return Link(self._whole_symbol(use_of(view)), *places)

    def _follow(self, links: list[Link], start: Poly | None, inner: set[Variable]) -> list[Link]:
        """Take out the links that lead on from `start`."""
        found = []
        while start is not None and start.as_variable in inner:
            link = next((link for link in links if start in link[1:]), None)
            if link is None:
                break
            links.remove(link)
            found.append(link if link.row == start else link.turned())
            start = found[-1].column
        return found

    def _walk(self, links: list[Link], start: Variable, inner: set[Variable]) -> list[t.Term]:
        path = self._follow(links, self.ring.index(start), inner)
        matrices, end = [link.matrix for link in path], path[-1].column
        if end is None or end.as_variable in inner:
            return matrices
        whole, index = _multiplied(matrices), self._unused("rs")
        return [t.Stack(t.Entry(whole, index, self.term(end)), index, whole.shape[0])]

    def _closed(self, links: list[Link], inner: set[Variable]) -> Iterator[t.Term]:
        """The scalars that the remaining links make: entries of products, then traces."""

        def is_end(place: Poly | None) -> bool:
            return place is None or place.as_variable not in inner

        while links:
            link = next((link for link in links if is_end(link.row) or is_end(link.column)), links[0])
            links.remove(link)
            link = link.turned() if is_end(link.column) and not is_end(link.row) else link
            path = [link, *self._follow(links, link.column, inner)]
            whole = _multiplied([step.matrix for step in path])
            row, column = path[0].row, path[-1].column
            if not is_end(row):
                yield t.Trace(whole)
            elif row is None and column is None:
                yield whole
            else:
                yield t.Entry(
                    whole, *(t.ONE if place is None else self.term(place) for place in (row, column))
                )
