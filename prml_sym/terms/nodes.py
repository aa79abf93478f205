"""Every kind of term, set and fact, with its meaning. Both engines implement exactly this page.

Values are real matrices, and a 1x1 matrix is a scalar. Rows and columns count from 1. A term may be
undefined at a point (1/0, ln 0, a singular inverse, an entry out of range, a divergent integral); then so is
every term that contains it, except in the body of an empty sum and in a branch that is not taken.
"""

from __future__ import annotations

from fractions import Fraction
from typing import TYPE_CHECKING, Any, Literal, NoReturn, Self, TypeAlias, cast

import sympy

from prml_sym import named_functions
from prml_sym.terms.node import Key, Node, from_above, node, remembered

if TYPE_CHECKING:
    from prml_sym.terms.abbreviations import DensityFamily

    _Expr = object  # SymPy is untyped, and a base of type Any would switch off checking for every term.
else:
    from prml_sym.terms.sympy_base import SymPyBase as _Expr

Shape: TypeAlias = "tuple[Term, Term]"
Comparison = Literal["=", "!=", "<", "<=", ">", ">="]


class Term(Node, _Expr):
    """A SymPy expression with a shape, kept as written. `==` compares structure; `<` and `<=` build facts."""

    @classmethod
    def _blank(cls) -> Self:
        made: Any = object.__new__(cls)
        made._assumptions = made.default_assumptions
        return made  # type: ignore[no-any-return]

    @remembered
    def shape(self) -> Shape:
        """Rows and columns, supposing that the parts fit; `shapes.misfits` says where they may not."""
        return self._shape()

    def _shape(self) -> Shape:
        return SCALAR

    @remembered
    def scalar(self) -> bool:
        return self.shape == SCALAR

    @property
    def T(self) -> Term:
        return Transpose(self)

    def __add__(self, other: Operand) -> Term:
        return Add((*self.terms, as_term(other)) if isinstance(self, Add) else (self, as_term(other)))

    def __radd__(self, other: Operand) -> Term:
        return as_term(other) + self

    def __sub__(self, other: Operand) -> Term:
        return self + Neg(as_term(other))

    def __rsub__(self, other: Operand) -> Term:
        return as_term(other) - self

    def __neg__(self) -> Term:
        return Neg(self)

    def __mul__(self, other: Operand) -> Term:
        return Mul(self, as_term(other))

    def __rmul__(self, other: Operand) -> Term:
        return Mul(as_term(other), self)

    __matmul__ = __mul__

    def __truediv__(self, other: Operand) -> Term:
        return Div(self, as_term(other))

    def __rtruediv__(self, other: Operand) -> Term:
        return Div(as_term(other), self)

    def __pow__(self, exponent: Operand) -> Term:
        return Power(self, as_term(exponent))

    def __rpow__(self, base: Operand) -> Term:
        return Power(as_term(base), self)

    def __abs__(self) -> Term:
        return Call("abs", (self,))

    def __lt__(self, other: Operand) -> Relation:
        return Relation("<", self, as_term(other))

    def __le__(self, other: Operand) -> Relation:
        return Relation("<=", self, as_term(other))

    def __gt__(self, other: Operand) -> Relation:
        return Relation(">", self, as_term(other))

    def __ge__(self, other: Operand) -> Relation:
        return Relation(">=", self, as_term(other))

    def __getitem__(self, index: Operand | tuple[Operand, ...]) -> Term:
        """An entry: `v[i]` of a vector, `A[i, j]` of a matrix."""
        place = [as_term(part) for part in (index if isinstance(index, tuple) else (index,))]
        if len(place) == 2:
            return Entry(self, *place)
        if len(place) == 1 and ONE in self.shape and not self.scalar:
            return Entry(self, place[0], ONE) if self.shape[1] == ONE else Entry(self, ONE, place[0])
        raise TypeError("an entry takes one index of a vector, or two of a matrix")

    __iter__ = None  # Otherwise Python would iterate through __getitem__ for ever.


Operand: TypeAlias = Term | int | float | Fraction


class Domain(Node):
    """A set of values."""


class Fact(Node):
    """Something that is true or false at a point."""

    def __bool__(self) -> NoReturn:
        raise TypeError("a fact has no truth value until it is judged; write a < x < b as two facts")


class Binder(Node):
    """`variable`, a symbol with no index or argument, is bound in `body` and in no other field."""

    if TYPE_CHECKING:

        @property
        def body(self) -> Node: ...
        @property
        def variable(self) -> Symbol: ...

    def _free(self) -> frozenset[Key]:
        outside = (*self.variable.shape, *self.children[2:])
        return (self.body.free - {self.variable.key}).union(*(part.free for part in outside))


Given: TypeAlias = "tuple[tuple[Term, Term], ...]"
"""What a moment is conditional on: random symbols, each with a value. In E[x | y] both of these are y."""


class Average(Term):
    """Its value is averaged over the random symbols in it, and so varies only with the values in `given`."""

    if TYPE_CHECKING:

        @property
        def given(self) -> Given: ...


class Abbreviation(Term):
    """It stands for other nodes, so it needs no rule in either engine."""

    def unfold(self) -> Term:
        """One level of its meaning."""
        raise NotImplementedError

    def requirements(self) -> tuple[Fact, ...]:
        """It is undefined unless these hold."""
        return ()


# Leaves


@node
class Number(Term):
    value: Fraction


ZERO, ONE = Number(Fraction(0)), Number(Fraction(1))
SCALAR: Shape = (ONE, ONE)


@node
class Constant(Term):
    """Infinity stands only as a limit of a range, an interval or a `Limit`, perhaps under `Neg`."""

    label: Literal["pi", "infinity"]


PI, INFINITY = Constant("pi"), Constant("infinity")


@node
class Symbol(Term):
    """A variable `x`, a family's member `x_n`, or an arbitrary smooth function's value `f_m(x)`.

    `name` is LaTeX. Indices are integers. All symbols with one key have one shape. If the context has a
    `Definition` of the key, the symbol stands for that.
    """

    name: str
    sizes: Shape = SCALAR
    indices: tuple[Term, ...] = ()
    arguments: tuple[Term, ...] = ()

    @remembered
    def key(self) -> Key:
        return Key(self.name, len(self.indices), len(self.arguments))

    def _shape(self) -> Shape:
        return self.sizes

    def _free(self) -> frozenset[Key]:
        return super()._free() | {self.key}


@node
class Identity(Term):
    size: Term

    def _shape(self) -> Shape:
        return (self.size, self.size)


@node
class Zero(Term):
    sizes: Shape

    def _shape(self) -> Shape:
        return self.sizes


# Arithmetic


@node
class Add(Term):
    terms: tuple[Term, ...]

    def _shape(self) -> Shape:
        return self.terms[0].shape


@node
class Neg(Term):
    operand: Term

    def _shape(self) -> Shape:
        return self.operand.shape


@node
class Mul(Term):
    """A scaling if either side's `shape` is `SCALAR` as written; otherwise a matrix product."""

    left: Term
    right: Term

    def _shape(self) -> Shape:
        if self.left.scalar or self.right.scalar:
            return self.right.shape if self.left.scalar else self.left.shape
        return (self.left.shape[0], self.right.shape[1])


@node
class Div(Term):
    """The denominator is a scalar."""

    numerator: Term
    denominator: Term

    def _shape(self) -> Shape:
        return self.numerator.shape


@node
class Power(Term):
    """0^0 is 1, and a negative base needs an integer exponent.

    A square matrix takes an integer exponent (-1 is its inverse) or, if it is symmetric positive definite,
    a multiple of 1/2, for the root that is so too.
    """

    base: Term
    exponent: Term

    def _shape(self) -> Shape:
        return self.base.shape


@node
class Call(Term):
    """A standard function of scalars, named in `FUNCTIONS` and described in `named_functions`."""

    function: str
    operands: tuple[Term, ...]


FUNCTIONS = {name: record.arity for name, record in named_functions.FUNCTIONS.items() if not record.meaning}
"""The number of operands of each primitive function."""


def call(function: str, *operands: Operand) -> Term:
    """A named function's value. One that has a meaning is written out, so no engine meets it."""
    record, terms = named_functions.FUNCTIONS[function], tuple(map(as_term, operands))
    return as_term(record.meaning(call, *terms)) if record.meaning else Call(function, terms)


@node
class Delta(Term):
    left: Term
    right: Term


@node
class Cases(Term):
    """The value of the first branch whose facts all hold; undefined if there is none."""

    branches: tuple[tuple[Term, tuple[Fact, ...]], ...]

    def _shape(self) -> Shape:
        return self.branches[0][0].shape


# Matrices


@node
class Transpose(Term):
    matrix: Term

    def _shape(self) -> Shape:
        return (self.matrix.shape[1], self.matrix.shape[0])


@node
class Trace(Term):
    matrix: Term


@node
class Det(Term):
    matrix: Term


@node
class Entry(Term):
    matrix: Term
    row: Term
    column: Term


@node
class Diag(Term):
    """The diagonal matrix made from a column vector."""

    vector: Term

    def _shape(self) -> Shape:
        return (self.vector.shape[0], self.vector.shape[0])


@node
class Block(Term):
    """A matrix written out, of scalars or of blocks."""

    rows: tuple[tuple[Term, ...], ...]

    def _shape(self) -> Shape:
        return _total([row[0].shape[0] for row in self.rows]), _total([b.shape[1] for b in self.rows[0]])


def _total(sizes: list[Term]) -> Term:
    known = sum((size.value for size in sizes if isinstance(size, Number)), Fraction(0))
    parts = [size for size in sizes if not isinstance(size, Number)] + ([Number(known)] if known else [])
    return Add(tuple(parts)) if len(parts) > 1 else parts[0] if parts else Number(known)


@node
class Stack(Binder, Term):
    """The matrix whose row number `variable`, from 1 to `height`, is `body`: a row vector or a scalar."""

    body: Term
    variable: Symbol
    height: Term

    def _shape(self) -> Shape:
        return (self.height, self.body.shape[1])


# Sums and calculus


@node
class Sum(Binder, Term):
    """Over a `Range`, `Subset`, `Finite` or `Without`. An empty sum is 0."""

    body: Term
    variable: Symbol
    domain: Domain

    def _shape(self) -> Shape:
        return self.body.shape


@node
class Product(Binder, Term):
    """Of scalars, over the same domains as `Sum`. An empty product is 1."""

    body: Term
    variable: Symbol
    domain: Domain


@node
class Integral(Binder, Term):
    """Over an `Interval` (reversed limits change the sign) or, for a vector, `Space` or `Simplex`.

    It is defined only where it converges absolutely.
    """

    body: Term
    variable: Symbol
    domain: Domain

    def _shape(self) -> Shape:
        return self.body.shape


@node
class Limit(Binder, Term):
    """As the real scalar `variable` nears `target`, through values at which `body` is defined."""

    body: Term
    variable: Symbol
    target: Term

    def _shape(self) -> Shape:
        return self.body.shape


@node
class Derivative(Term):
    """By a `Symbol` (perhaps one member of a family) or an `Entry` of one. The variable stays free.

    A scalar's gradient has the variable's shape, with all entries independent. A column by a column is the
    Jacobian, with a row for each entry of `body`. It sees through definitions, and if the variable is itself
    defined, varies it alone. Assumed equations are imposed afterwards.
    """

    body: Term
    variable: Term

    def _shape(self) -> Shape:
        if self.body.scalar or self.variable.scalar:
            return self.variable.shape if self.body.scalar else self.body.shape
        return (self.body.shape[0], self.variable.shape[0])

    @property
    def symbol(self) -> Symbol:
        varied = self.variable.matrix if isinstance(self.variable, Entry) else self.variable
        if not isinstance(varied, Symbol):
            raise TypeError("a derivative is taken by a symbol, or by an entry of one")
        return varied


@node
class Definition(Node):
    """`head` stands for `body`. The head's indices and arguments are distinct plain symbols: its parameters.

    Parameters, like the variable of an `Integral` or `Limit` and the bindings of `At`, reach into other
    definitions: with y = w x and E(w) = y^2, E(u) is (u x)^2. The index of a `Sum`, `Product`, `Stack` or
    `ForAll` does not. Definitions are never circular.
    """

    head: Symbol
    body: Term

    @property
    def parameters(self) -> tuple[Symbol, ...]:
        return tuple(p for p in (*self.head.indices, *self.head.arguments) if isinstance(p, Symbol))

    def _free(self) -> frozenset[Key]:
        return self.body.free - {parameter.key for parameter in self.parameters}


@node
class At(Term):
    """`body`, derivatives taken first, with each binding's head given its value, all at once."""

    body: Term
    bindings: tuple[Definition, ...]

    def _shape(self) -> Shape:
        return self.body.shape

    def _free(self) -> frozenset[Key]:
        bound = {binding.head.key for binding in self.bindings}
        return (self.body.free - bound).union(*(binding.free for binding in self.bindings))


@node
class Expectation(Average):
    """Over every variable that the context calls `Distributed` or `Random`, seen through definitions.

    Those in `given` have their values, and the rest their conditional distribution.
    """

    body: Term
    given: Given = ()

    def _shape(self) -> Shape:
        return self.body.shape


# Abbreviations


@node
class Norm(Abbreviation):
    """Euclidean, or Frobenius for a matrix."""

    operand: Term

    def unfold(self) -> Term:
        gram = self.operand.T * self.operand
        return (gram if gram.scalar else Trace(gram)) ** Fraction(1, 2)


@node
class Covariance(Abbreviation, Average):
    """Of two scalars or columns. A variance has the same term twice."""

    left: Term
    right: Term
    given: Given = ()

    def _shape(self) -> Shape:
        return (self.left.shape[0], self.right.shape[0])

    def unfold(self) -> Term:
        held = tuple((variable, variable) for variable, _ in self.given)
        left, right = (side - Expectation(side, held) for side in (self.left, self.right))
        return Expectation(left * (right if right.scalar else right.T), self.given)


@node
class Density(Abbreviation):
    """A density that has a record in `abbreviations.FAMILIES`."""

    family: str
    value: Term
    parameters: tuple[Term, ...]
    presumed: bool = False
    """Books differ over its parameters, and the text did not say which way it means. See `record.rival`."""

    @property
    def record(self) -> DensityFamily:
        from prml_sym.terms.abbreviations import FAMILIES  # Its formulas are made of these nodes.

        return FAMILIES[self.family]

    def unfold(self) -> Term:
        return self.record.formula(self.value, *self.parameters)

    def requirements(self) -> tuple[Fact, ...]:
        """What the parameters must satisfy and, last, that the value lies in the support."""
        operands = (self.value, *self.parameters)
        return (*self.record.demands(*operands), Member(self.value, self.record.support(*operands)))


# Domains


@node
class Range(Domain):
    """The integers from `lower` to `upper`, both included; empty if `upper` is the smaller."""

    lower: Term
    upper: Term


@node
class Interval(Domain):
    lower: Term
    upper: Term
    lower_closed: bool = False
    upper_closed: bool = False


@node
class Finite(Domain):
    """Listed values. As the domain of a sum they are distinct numbers."""

    elements: tuple[Term, ...]


@node
class Subset(Domain):
    """An arbitrary subset of `whole`, perhaps empty. `label` is a scalar symbol that stands nowhere else."""

    label: Symbol
    whole: Range


@node
class Without(Domain):
    """`whole` less `element`, which need not be in it."""

    whole: Domain
    element: Term


@node
class Space(Domain):
    """Every real value of the variable's shape."""


@node
class Simplex(Domain):
    """Columns of positive entries that add up to 1, measured by all entries but the last."""


NATURALS = Range(ONE, INFINITY)
INTEGERS = Range(Neg(INFINITY), INFINITY)
REALS = Interval(Neg(INFINITY), INFINITY)


# Facts


@node
class Relation(Fact):
    """An order compares scalars. `!=` between matrices says that some entry differs."""

    sign: Comparison
    left: Term
    right: Term


@node
class Member(Fact):
    element: Term
    domain: Domain


@node
class Definite(Fact):
    """Symmetric and positive definite or, if not `strict`, semidefinite."""

    matrix: Term
    strict: bool = True


@node
class ForAll(Binder, Fact):
    """Over `INTEGERS` for an index with no known range, and over `Space` for a function's argument."""

    body: Fact
    variable: Symbol
    domain: Domain


@node
class Distributed(Fact):
    """The symbol `density.value` is random with this density, given any random symbols in its parameters.

    Apart from that it is independent of all others, and so are the members of a family under `ForAll`.
    """

    density: Density


@node
class Random(Fact):
    """These symbols, with all members of their families, have one arbitrary joint distribution.

    It is independent of the symbols in other such facts. With `independent_members`, the members that have
    different first indices are independent and identically distributed. A function is a random function.
    """

    symbols: tuple[Symbol, ...]
    independent_members: bool = False


@node
class UpTo(Fact):
    """The sides differ by a term ("+ const"), or by a factor other than 0, that is free of `variables`.

    The judge reduces it to plain claims, so no engine meets it.
    """

    freedom: Literal["constant", "factor"]
    left: Term
    right: Term
    variables: tuple[Symbol, ...]


def as_term(value: object) -> Term:
    """A term from a Python number (decimals are exact) or from stock SymPy."""
    if isinstance(value, Term):
        return value
    if isinstance(value, int | float | Fraction) and not isinstance(value, bool):
        return Number(Fraction(str(value)) if isinstance(value, float) else Fraction(value))
    if isinstance(value, sympy.Basic | sympy.MatrixBase):
        term_from = from_above("interop.from_sympy", "term_from")
        return cast(Term, term_from(value))
    raise TypeError(f"{value!r} is not a term or a number")


def as_facts(value: object) -> tuple[Fact, ...]:
    """A fact, or stock SymPy's relation or conjunction."""
    if isinstance(value, Fact):
        return (value,)
    if isinstance(value, sympy.Basic) and not isinstance(value, Term):
        facts_from = from_above("interop.from_sympy", "facts_from")
        return tuple(facts_from(value))
    raise TypeError(f"{value!r} is not a fact: write an equation as Eq(left, right), not with ==")


def as_fact(value: object) -> Fact:
    fact, *others = as_facts(value)
    if others:
        raise TypeError(f"{value} is several facts: state them one at a time")
    return fact
