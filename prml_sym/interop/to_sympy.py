"""Terms and facts as stock SymPy, in forms that SymPy evaluates rightly."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import sympy
from sympy.matrices.expressions.matexpr import MatrixElement

from prml_sym.claims import Context
from prml_sym.interop.scopes import Scope, scope_of
from prml_sym.interop.symbols import assumptions_for, origins, stock_name, unmarked
from prml_sym.latex.syntax.names import emboldened
from prml_sym.named_functions import FUNCTIONS
from prml_sym.terms import nodes as t
from prml_sym.terms.conventions import conventions
from prml_sym.terms.node import Key, Node, distinct_parts
from prml_sym.terms.nodes import ONE, Term
from prml_sym.terms.queries import is_plain
from prml_sym.terms.shapes import misfits, same_size
from prml_sym.terms.substitution import expand, rename_bound

_ELEMENTARY = (t.Number, t.Constant, t.Symbol, t.Add, t.Neg, t.Mul, t.Div, t.Power, t.Call)


def to_sympy(tree: Node) -> Any:
    """With the definitions written out, since SymPy could not see through their names."""
    plain, marked = unmarked(tree)
    scope = scope_of(tree, own_only=True)
    context = scope.declared_context() if scope else Context()
    whole = expand(plain, context.definitions)
    for misfit in misfits(whole):
        if not any(size.free for size in misfit.sizes) or ONE in misfit.sizes:
            raise _refusal(misfit.where, "its shapes do not fit")
    return Writer(whole, scope, origins(marked, {}), Context((), context.assumptions)).any(whole)


def is_elementary(term: Term) -> bool:
    """Arithmetic and functions of undefined scalars. On all else SymPy is often wrong without saying so."""
    scope = scope_of(term, own_only=True)
    defined = {each.head.key for each in scope.declared_context().definitions} if scope else set()
    return not defined & term.free and all(map(_is_elementary, distinct_parts(term)))


def _is_elementary(part: Node) -> bool:
    known = not isinstance(part, t.Call) or _stock_function(part.function) is not None
    return isinstance(part, _ELEMENTARY) and part.scalar and known


def _stock_function(name: str) -> Any:
    found = getattr(sympy, FUNCTIONS[name].stock or name, None)
    return found if isinstance(found, sympy.FunctionClass) else None


def _refusal(part: Node, reason: str = "stock SymPy has nothing that means the same") -> TypeError:
    return TypeError(f"{part} cannot be given to SymPy: {reason}")


def stock_symbol(symbol: t.Symbol, domain: Node | None) -> Any:
    """For a scalar: the `Symbol`, `IndexedBase` or undefined function."""
    name, assumptions = stock_name(symbol), assumptions_for(domain)
    if symbol.arguments:
        indexed = {"index_count": len(symbol.indices)} if symbol.indices else {}
        return sympy.Function(name, **assumptions, **indexed)
    return (sympy.IndexedBase if symbol.indices else sympy.Symbol)(name, **assumptions)


class Writer:
    """A scalar term becomes a scalar, and any other a matrix expression, whose entries count from 0."""

    def __init__(self, whole: Node, scope: Scope | None, own: dict[Key, Any], context: Context) -> None:
        self.context = context
        self.taken = set(whole.free)
        self.origins = (scope.origins if scope else {}) | own
        fact = whole if isinstance(whole, t.Fact) else t.Relation("=", whole, whole)  # type: ignore[arg-type]
        usual = {key: each.domain for each in conventions(fact, ()) for key in each.element.free}
        declared = {key: domain for key, domain in (scope.domains if scope else {}).items() if domain}
        # An index may be summed over any range, so it has no sign.
        indices = {index.key: t.INTEGERS for index in scope.ranges} if scope else {}
        self.domains: dict[Key, t.Domain] = usual | declared | indices
        if scope:
            ranged = (t.Member(i, span) for i, span in scope.ranges.items() if i.key in whole.free)
            self.context = context.extended(*ranged)

    def any(self, tree: Node) -> Any:
        return self.term(tree) if isinstance(tree, Term) else self.fact(tree)

    def term(self, term: Term) -> Any:
        value = self._term(term)
        if term.scalar and value.is_Matrix:
            return value[0, 0] if isinstance(value, sympy.MatrixBase) else MatrixElement(value, 0, 0)
        return value

    def matrix(self, term: Term) -> Any:
        value = self._term(term)
        return value if value.is_Matrix else sympy.ImmutableMatrix([[value]])

    def _term(self, term: Term) -> Any:
        match term:
            case t.Number(value):
                return sympy.Rational(value.numerator, value.denominator)
            case t.Constant(label):
                return sympy.pi if label == "pi" else sympy.oo
            case t.Symbol():
                return self._symbol(term)
            case t.Add(terms):
                return sum(map(self.term, terms[1:]), self.term(terms[0]))
            case t.Neg(operand):
                return -self.term(operand)
            case t.Mul(left, right):
                return self.term(left) * self.term(right)
            case t.Div(top, bottom):
                return self.term(top) * (1 / self.term(bottom))
            case t.Power(base, exponent) if base.scalar or isinstance(self.term(exponent), sympy.Integer):
                return self.term(base) ** self.term(exponent)
            case t.Power(base, exponent):  # Evaluated, the root of a square would be the matrix.
                return sympy.MatPow(self.term(base), self.term(exponent))
            case t.Call(function, operands) if stock := _stock_function(function):
                return stock(*map(self.term, operands))
            case t.Delta(left, right):
                return sympy.KroneckerDelta(self.term(left), self.term(right))
            case t.Sum() | t.Integral() | t.Limit() | t.Cases() | t.At() | t.Derivative() if not term.scalar:
                return self._entrywise(term)
            case t.Cases(branches):
                return sympy.Piecewise(*((self.term(value), self._all(facts)) for value, facts in branches))
            case t.Sum() | t.Product():
                return self._sum(term)
            case t.Integral(_, variable, t.Interval(lower, upper)) if variable.scalar:
                with self._binding(term, term.domain) as (body, stock):
                    inner = self.term(body)
                return sympy.Integral(inner, (stock, self.term(lower), self.term(upper)))
            case t.Limit(_, _, target):
                with self._binding(term, t.REALS) as (body, stock):
                    return sympy.Limit(self.term(body), stock, self.term(target), "+-")
            case t.Derivative() | t.At():
                return self._derivative(term)
            case t.Average():
                raise _refusal(term, "SymPy would not know what is random; work it out with ex.step first")
            case t.Abbreviation():
                return self._term(term.unfold())
        return self._of_matrices(term)

    def _of_matrices(self, term: Term) -> Any:
        match term:
            case t.Identity(size):
                return sympy.S.One if term.scalar else sympy.Identity(self.term(size))
            case t.Zero(sizes):
                return sympy.S.Zero if term.scalar else sympy.ZeroMatrix(*map(self.term, sizes))
            case t.Transpose(matrix) | t.Trace(matrix) | t.Det(matrix) | t.Diag(matrix) if matrix.scalar:
                return self.term(matrix)
            case t.Transpose(matrix):
                return self.term(matrix).T
            case t.Trace(matrix):
                return sympy.Trace(self.term(matrix))
            case t.Det(matrix):
                return sympy.Determinant(self.term(matrix))
            case t.Diag(vector):
                return sympy.DiagMatrix(self.term(vector))
            case t.Entry(matrix, row, column):
                return _entry(self.matrix(matrix), self.term(row) - 1, self.term(column) - 1)
            case t.Block(rows) if all(block.scalar for row in rows for block in row):
                return sympy.ImmutableMatrix([[*map(self.term, row)] for row in rows])
            case t.Block(rows):
                return sympy.BlockMatrix([[*map(self.matrix, row)] for row in rows])
            case t.Stack(_, _, height):
                with self._binding(term, t.Range(ONE, height)) as (body, stock):
                    inner = self.matrix(body)
                return self._table(term, lambda i, j: _entry(inner, 0, j).xreplace({stock: i + 1}))
        raise _refusal(term)

    def _table(self, like: Term, entry: Any) -> Any:
        i, j = sympy.Dummy("i", integer=True), sympy.Dummy("j", integer=True)
        places = (sympy.S.Zero if size == ONE else at for size, at in zip(like.shape, (i, j), strict=True))
        return sympy.FunctionMatrix(*map(self.term, like.shape), sympy.Lambda((i, j), entry(*places)))

    def _symbol(self, symbol: t.Symbol) -> Any:
        operands = [*map(self.term, (*symbol.indices, *symbol.arguments))]
        if symbol.scalar:
            stock = self.origins.get(symbol.key)
            stock = stock_symbol(symbol, self.domains.get(symbol.key)) if stock is None else stock
            if isinstance(stock, sympy.MatrixSymbol) or not operands:
                return stock
            return stock(*operands) if symbol.arguments else stock[tuple(operands)]
        sizes = tuple(map(self.term, symbol.shape))
        if not operands:
            return self.origins.get(symbol.key, sympy.MatrixSymbol(stock_name(symbol), *sizes))
        # SymPy has no family of matrices, nor a function with matrix values, so each is given by its entries.
        if symbol.arguments:
            stock = sympy.Function(
                stock_name(symbol), real=True, index_count=len(symbol.indices), sizes=sizes
            )
            return self._table(symbol, lambda i, j: stock(*operands, i + 1, j + 1))
        rank = 1 if symbol.shape[1] == ONE else 2
        shape = (*[sympy.oo] * len(operands), *sizes[:rank])
        stock = sympy.IndexedBase(emboldened(symbol.name), shape, real=True)
        return self._table(symbol, lambda i, j: stock[(*operands, *(i + 1, j + 1)[:rank])])

    @contextmanager
    def _binding(self, binder: Any, domain: t.Domain) -> Iterator[tuple[Term, Any]]:
        """The body, and a variable that is nothing else's, as SymPy confuses a bound letter with a free."""
        binder = rename_bound(binder, self.taken)
        key, outside = binder.variable.key, (self.domains, self.context, self.origins)
        if self.domains.get(key) != domain:
            self.domains = self.domains | {key: t.REALS if isinstance(domain, t.Interval) else t.INTEGERS}
        self.context = self.context.extended(t.Member(binder.variable, domain))
        self.taken.add(key)
        try:
            yield binder.body, self._symbol(binder.variable)
        finally:
            self.taken.remove(key)
            self.domains, self.context, self.origins = outside

    def _sum(self, term: t.Sum | t.Product) -> Any:
        domain = term.domain
        left_out: list[Any] = []
        while isinstance(domain, t.Without):
            left_out.append(self.term(domain.element))
            domain = domain.whole
        if not isinstance(domain, t.Range | t.Finite):
            raise _refusal(term, "SymPy cannot sum over such a set")
        is_sum = isinstance(term, t.Sum)
        with self._binding(term, domain if isinstance(domain, t.Range) else t.REALS) as (body, stock):
            inner = self.term(body)
        if left_out:
            kept = sympy.And(*(sympy.Ne(stock, element) for element in left_out))
            inner = sympy.Piecewise((inner, kept), (0 if is_sum else 1, True))
        if isinstance(domain, t.Finite):
            values = (inner.subs(stock, self.term(element)) for element in domain.elements)
            return (sympy.Add if is_sum else sympy.Mul)(*values)
        lower, upper = self.term(domain.lower), self.term(domain.upper)
        is_counted = lower == 1 and isinstance(domain.upper, t.Symbol) and domain.upper.key in self.origins
        if not (is_counted or (upper - lower + 1).is_extended_nonnegative):
            upper = sympy.Max(upper, lower - 1)  # With its limits reversed, SymPy's sum is not empty.
        return (sympy.Sum if is_sum else sympy.Product)(inner, (stock, lower, upper))

    def _entrywise(self, term: Any) -> Any:
        """SymPy does not take a sum, an integral or a limit of matrices for a matrix."""
        if isinstance(term, t.Derivative | t.At):
            return self._worked_out(term)
        row, column = (t.Symbol(f"{name} of {len(self.taken)}") for name in ("row", "column"))
        if isinstance(term, t.Cases):
            branches = ((t.Entry(value, row, column), facts) for value, facts in term.branches)
            entry: Term = t.Cases(tuple(branches))
        else:
            entry = type(term)(t.Entry(term.body, row, column), *term.field_values[1:])
        self.domains = self.domains | {row.key: t.INTEGERS, column.key: t.INTEGERS}
        self.taken |= {row.key, column.key}
        inner, places = self.term(entry), (self.term(row), self.term(column))
        return self._table(term, lambda i, j: inner.xreplace({places[0]: i + 1, places[1]: j + 1}))

    def _derivative(self, term: t.Derivative | t.At) -> Any:
        parts = [part for part in distinct_parts(term) if isinstance(part, Term)]
        # SymPy's derivatives of matrix expressions are often 0 when they should not be.
        if not all(part.scalar for part in parts):
            return self._worked_out(term)
        if isinstance(term, t.Derivative):
            return sympy.Derivative(self.term(term.body), self.term(term.variable))
        if not all(is_plain(binding.head) for binding in term.bindings):
            return self._worked_out(term)
        heads, values = zip(*((self.term(b.head), self.term(b.body)) for b in term.bindings), strict=True)
        # Dummies make it simultaneous, and free of what is assumed of the variables.
        dummies = [sympy.Dummy(head.name, real=True) for head in heads]
        return sympy.Subs(
            self.term(term.body).xreplace(dict(zip(heads, dummies, strict=True))), dummies, values
        )

    def _worked_out(self, term: Term) -> Any:
        from prml_sym.kernel.judge import simplified  # The engines take long to load.

        value = simplified(term, self.context)
        derivatives = (part for part in distinct_parts(value) if isinstance(part, t.Derivative))
        stuck = any(not part.scalar for each in derivatives for part in each.walk() if isinstance(part, Term))
        if value == term or stuck or not all(map(same_size, value.shape, term.shape)):
            raise _refusal(term, "SymPy is unreliable on such a derivative, and it could not be worked out")
        return self._term(value)

    def _all(self, facts: tuple[t.Fact, ...]) -> Any:
        return sympy.And(*(self.fact(fact).doit(deep=False) for fact in facts))

    def fact(self, fact: Node) -> Any:
        match fact:
            case t.Relation(sign, left, right):
                return sympy.Rel(
                    self.term(left), self.term(right), "==" if sign == "=" else sign, evaluate=False
                )
            case t.Definite(matrix, True) if not matrix.scalar:
                return sympy.Q.symmetric(self.term(matrix)) & sympy.Q.positive_definite(self.term(matrix))
            case t.Member(element, t.Interval(lower, upper, lower_closed, upper_closed)):
                span = sympy.Interval(self.term(lower), self.term(upper), not lower_closed, not upper_closed)
                return span.as_relational(self.term(element))
            case t.Member(element, t.Finite(elements)):
                return sympy.Or(*(sympy.Eq(self.term(element), self.term(each)) for each in elements))
            case t.Member(element, t.Range(lower, upper)):
                value = self.term(element)
                whole = sympy.Contains(value, sympy.S.Integers)
                return sympy.And(whole, self.term(lower) <= value, value <= self.term(upper))
        raise _refusal(fact)


def _entry(matrix: Any, row: Any, column: Any) -> Any:
    if isinstance(matrix, sympy.FunctionMatrix):
        places = dict(zip(matrix.lamda.variables, map(sympy.S, (row, column)), strict=True))
        return matrix.lamda.expr.xreplace(places)
    return matrix[row, column] if isinstance(matrix, sympy.MatrixBase) else MatrixElement(matrix, row, column)
