"""The functions with which a script builds terms and facts. None of them evaluates anything."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from typing import TypeVar

from prml_sym.latex.printing import shape_latex, to_latex
from prml_sym.named_functions import FUNCTIONS
from prml_sym.script import moments, networks
from prml_sym.script.moments import *  # noqa: F403
from prml_sym.script.networks import *  # noqa: F403
from prml_sym.script.optimisation import (
    argmax,
    argmin,
    ball,
    concave,
    convex,
    eigenbasis,
    eigenvalue,
    gradient,
    lipschitz,
    maximiser,
    maximum,
    minimiser,
    minimum,
    norm,
    singular_value,
    smooth,
    sphere,
)
from prml_sym.script.symbols import Family, Within, as_domain, declared_domain
from prml_sym.terms import nodes as t
from prml_sym.terms.nodes import ONE, Fact, Operand, Symbol, Term, as_fact, as_facts, as_term

__all__ = [
    "argmax", "argmin", "ball", "concave", "convex", "eigenbasis", "eigenvalue", "gradient", "lipschitz",
    "maximiser", "maximum", "minimiser", "minimum", "singular_value", "smooth", "sphere",
    "Bern", "Beta", "Bin", "Dir", "Eq", "Gam", "Gamma", "Integral", "Limit", "Matrix", "Max", "Min",
    "Mult", "Ne", "Normal", "Product", "Rational", "St", "Sum", "Uniform", "arctan", "binomial", "cases",
    "cos", "cosh", "definite", "delta", "det", "diag", "diff", "digamma", "erf", "exp", "eye",
    "factorial", "for_all", "inv", "log", "member", "norm", "normcdf", "oo", "pi", "proportional",
    "Term", "rows",
    "semidefinite", "sign", "simplex", "sin", "sinh", "sqrt", "stationary", "subs", "tan", "tanh", "trace",
    "up_to_constant", "without", "zeros",
]  # fmt: skip
__all__ += networks.__all__
__all__ += moments.__all__

pi, oo = t.PI, t.INFINITY
simplex = t.Simplex()

Body = TypeVar("Body", Term, Fact)
Over = Symbol | tuple[Symbol, t.Domain] | tuple[Symbol, Operand, Operand]


def Rational(top: int, bottom: int) -> Term:
    return t.Number(Fraction(top, bottom))


def _function(name: str) -> Callable[..., Term]:
    def call(*operands: Operand) -> Term:
        arity = FUNCTIONS[name].arity
        if len(operands) != arity:
            raise TypeError(f"{name} takes {arity} operand(s), not {len(operands)}")
        return t.call(name, *of_scalars(t.Call(name, tuple(map(as_term, operands)))).operands)

    return call


def of_scalars(call: t.Call) -> t.Call:
    for operand in call.operands:
        if not operand.scalar:
            raise TypeError(
                f"{call.function} takes scalars, and {to_latex(operand)} is {shape_latex(operand.shape)}: "
                f"apply it to an entry, or write elementwise({call.function}, v)"
            )
    return call


exp, log, sign, erf = map(_function, ("exp", "log", "sign", "erf"))
sin, cos, tan, arctan = map(_function, ("sin", "cos", "tan", "arctan"))
sinh, cosh, tanh = map(_function, ("sinh", "cosh", "tanh"))
Gamma, digamma, factorial, binomial = map(_function, ("gamma", "digamma", "factorial", "binomial"))
normcdf = _function("normcdf")
Max, Min = map(_function, ("max", "min"))


def sqrt(x: Operand) -> Term:
    return as_term(x) ** Rational(1, 2)


def delta(i: Operand, j: Operand) -> Term:
    return t.Delta(as_term(i), as_term(j))


def cases(*branches: tuple[Operand, Fact | None]) -> Term:
    """The value of the first branch whose fact holds; None stands for "otherwise"."""
    return t.Cases(
        tuple((as_term(value), () if fact is None else as_facts(fact)) for value, fact in branches)
    )


# Matrices


def _of_matrix(kind: Callable[[Term], Term]) -> Callable[[Operand], Term]:
    return lambda matrix: kind(as_term(matrix))


trace, det, diag = map(_of_matrix, (t.Trace, t.Det, t.Diag))


def inv(matrix: Term) -> Term:
    return as_term(matrix) ** -1


def eye(size: Operand) -> Term:
    return t.Identity(as_term(size))


def zeros(rows: Operand, columns: Operand = 1) -> Term:
    return t.Zero((as_term(rows), as_term(columns)))


def Matrix(rows: Sequence[Sequence[Operand]]) -> Term:
    """A matrix written out, of scalars or of blocks."""
    if len({len(row) for row in rows}) != 1:
        raise ValueError("the rows of a Matrix must be equally long")
    return t.Block(tuple(tuple(map(as_term, row)) for row in rows))


def rows(row: Operand, index: Symbol) -> Term:
    """`rows(phi[n].T, n)` is the design matrix, and `rows(t[n], n)` a column."""
    index = _plain(index)
    span = declared_domain(index)
    if not isinstance(span, t.Range) or span.lower != ONE:
        raise ValueError(f"rows are counted by an index that starts at 1, and {to_latex(index)} is none")
    return t.Stack(as_term(row), index, span.upper)


# Binders: the first variable is the outermost.


def Sum(body: Operand, *over: Over) -> Term:
    """Over an index's declared range, over `(n, lower, upper)`, or over `(n, subset)`."""
    return _nested(t.Sum, as_term(body), over, t.Range)


def Product(body: Operand, *over: Over) -> Term:
    return _nested(t.Product, as_term(body), over, t.Range)


def Integral(body: Operand, *over: Over) -> Term:
    """Over a variable's whole declared domain, over `(x, lower, upper)`, or over `(mu, simplex)`."""
    return _nested(t.Integral, as_term(body), over, t.Interval)


def for_all(fact: Fact, *over: Over) -> Fact:
    return _nested(t.ForAll, as_fact(fact), over, t.Range)


def without(index: Symbol, element: Operand) -> tuple[Symbol, t.Domain]:
    """`Sum(body, without(j, i))` leaves out j = i."""
    return index, t.Without(_whole_domain(index), as_term(element))


def Limit(body: Operand, variable: Symbol, target: Operand) -> Term:
    return t.Limit(as_term(body), _plain(variable), as_term(target))


def _whole_domain(variable: Symbol) -> t.Domain:
    variable = _plain(variable)
    return declared_domain(variable) or (t.REALS if variable.scalar else t.Space())


def _plain(variable: object) -> Symbol:
    variable = variable if isinstance(variable, Family) else as_term(variable)
    if not isinstance(variable, Symbol) or variable.indices or variable.arguments:
        raise TypeError(
            "a sum, product, integral or limit runs over a plain declared symbol, such as an index"
        )
    return variable


def _nested(
    binder: Callable[..., Body], body: Body, over: Sequence[Over], span: Callable[..., t.Domain]
) -> Body:
    if not over:
        raise TypeError(f"{binder.__name__} needs a variable to run over, as in Sum(x[n], n)")
    for each in reversed(over):
        variable, *limits = each if isinstance(each, tuple) else (each, _whole_domain(each))
        variable = _plain(variable)
        domain = limits[0] if len(limits) == 1 else span(*map(as_term, limits))
        if not isinstance(domain, t.Domain):
            raise TypeError(
                f"{to_latex(variable)} runs over a set, or between two limits, and not over {domain!r}"
            )
        continuous = isinstance(domain, t.Interval | t.Space | t.Simplex)
        if binder is not t.ForAll and continuous != (binder is t.Integral):
            raise TypeError(
                f"{to_latex(variable)} has no range that suits a {binder.__name__}: give its limits"
            )
        body = binder(body, variable, domain)
    return body


# Moves


def diff(term: Operand, *variables: Term) -> Term:
    """By each variable in turn: a symbol, one member of a family, or an entry."""
    result = as_term(term)
    for variable in map(as_term, variables):
        if not isinstance(variable.matrix if isinstance(variable, t.Entry) else variable, Symbol):
            raise TypeError("a derivative is taken by a symbol, by one member of a family, or by an entry")
        result = t.Derivative(result, variable)
    return result


def subs(term: Operand, *values: Mapping[Symbol, Operand] | t.Relation) -> Term:
    """Put values, or the right sides of earlier results, for symbols: all at once, derivatives taken first.

    It reaches into definitions. `{x[n]: ...}` replaces the whole family.
    """
    pairs = [
        pair for v in values for pair in (v.items() if isinstance(v, Mapping) else [as_fact(v).children])
    ]
    bindings = []
    for head, value in pairs:
        head = as_term(head)
        if not isinstance(head, Symbol) or not _has_formal_parameters(head):
            raise TypeError(f"{to_latex(head)} cannot be replaced: only a symbol or a whole family can")
        bindings.append(t.Definition(head, shaped_like(as_term(value), head)))
    return t.At(as_term(term), tuple(bindings))


def _has_formal_parameters(head: Symbol) -> bool:
    parameters = (*head.indices, *head.arguments)
    plain = {p for p in parameters if isinstance(p, Symbol) and not p.indices and not p.arguments}
    return len(plain) == len(parameters)


def stationary(objective: Term, variable: Term) -> t.Relation:
    """The derivative, set to zero."""
    return Eq(diff(objective, variable), 0)


# Probability


def _density(family: str, count: int) -> Callable[..., t.Density]:
    def density(value: Operand, *parameters: Operand) -> t.Density:
        if len(parameters) != count:
            raise TypeError(f"{family} takes a value and {count} parameter(s), not {len(parameters)}")
        point = as_term(value)
        return t.Density(family, point, (shaped_like(parameters[0], point), *map(as_term, parameters[1:])))

    return density


Normal, Gam, Beta, Uniform, Bin, Mult = (
    _density(f, 2) for f in ("Normal", "Gam", "Beta", "U", "Bin", "Mult")
)
Bern, Dir, St = _density("Bern", 1), _density("Dir", 1), _density("St", 3)


# Facts. An order is written with <, <=, > or >=.


def shaped_like(value: Operand, like: Term) -> Term:
    """A bare 0 takes the other side's shape."""
    term = as_term(value)
    return t.Zero(like.shape) if term == t.ZERO and not like.scalar else term


def Eq(left: Operand, right: Operand) -> t.Relation:
    return t.Relation("=", shaped_like(left, as_term(right)), shaped_like(right, as_term(left)))


def Ne(left: Operand, right: Operand) -> t.Relation:
    equation = Eq(left, right)
    return t.Relation("!=", equation.left, equation.right)


def member(term: Term, within: Within) -> Fact:
    return t.Member(as_term(term), as_domain(within))


def definite(matrix: Term) -> Fact:
    """Symmetric and positive definite."""
    return t.Definite(as_term(matrix))


def semidefinite(matrix: Term) -> Fact:
    return t.Definite(as_term(matrix), strict=False)


def _symbols(variables: Sequence[object]) -> tuple[Symbol, ...]:
    terms = [as_term(variable) for variable in variables]
    if not all(isinstance(term, Symbol) for term in terms):
        raise TypeError("a constant can only be free of symbols")
    return tuple(term for term in terms if isinstance(term, Symbol))


def proportional(left: Term, right: Term, *variables: Symbol) -> Fact:
    """Equal up to a factor that is free of `variables`; with none, the two columns are parallel."""
    return t.UpTo("factor", as_term(left), as_term(right), _symbols(variables))


def up_to_constant(left: Term, right: Term, *variables: Symbol) -> Fact:
    """Equal up to a term that is free of `variables`."""
    return t.UpTo("constant", as_term(left), as_term(right), _symbols(variables))
