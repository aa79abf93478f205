"""Stock SymPy's expressions and relations as terms and facts. Nothing is evaluated on the way."""

from __future__ import annotations

from collections.abc import Callable
from fractions import Fraction
from functools import reduce
from typing import Any

import sympy
from sympy.assumptions import AppliedPredicate
from sympy.core.function import AppliedUndef
from sympy.matrices.expressions.matexpr import MatrixElement

from prml_sym.interop.symbols import Mark, StockSymbol, latex_name, refuse_unmodelled
from prml_sym.latex.syntax.names import is_bold
from prml_sym.named_functions import FUNCTIONS
from prml_sym.terms import nodes as t
from prml_sym.terms.nodes import INFINITY, ONE, SCALAR, ZERO, Term, call
from prml_sym.terms.queries import is_plain, is_symbol
from prml_sym.terms.shapes import multiply
from prml_sym.terms.substitution import fresh, substitute

_CONSTANTS = {sympy.pi: t.PI, sympy.oo: INFINITY, -sympy.oo: -INFINITY, sympy.E: t.Call("exp", (ONE,))}
_SIGNS: dict[str, t.Comparison] = {"==": "=", "!=": "!=", "<": "<", "<=": "<=", ">": ">", ">=": ">="}
_PREDICATES: dict[str, Callable[[Term], t.Fact]] = {
    "positive": lambda x: x > 0,
    "negative": lambda x: x < 0,
    "nonnegative": lambda x: x >= 0,
    "nonpositive": lambda x: x <= 0,
    "nonzero": lambda x: t.Relation("!=", x, ZERO),
    "integer": lambda x: t.Member(x, t.INTEGERS),
    "symmetric": lambda x: t.Relation("=", x.T, x),
    "orthogonal": lambda x: t.Relation("=", x.T * x, t.Identity(x.shape[1])),
    "invertible": lambda x: t.Relation("!=", t.Det(x), ZERO),
    "positive_definite": t.Definite,
}
_FORMULAS: dict[str, Callable[..., Term]] = {
    "KroneckerDelta": t.Delta,
    "Transpose": t.Transpose,
    "Trace": t.Trace,
    "Determinant": t.Det,
    "Identity": t.Identity,
    "ZeroMatrix": lambda rows, columns: t.Zero((rows, columns)),
    "DiagMatrix": lambda vector: t.Diag(vector if vector.shape[1] == ONE else vector.T),
    "UnevaluatedExpr": lambda x: x,
    "erfc": lambda x: 1 - call("erf", x),
    "cot": lambda x: call("cos", x) / call("sin", x),
    "sec": lambda x: 1 / call("cos", x),
    "csc": lambda x: 1 / call("sin", x),
    "coth": lambda x: call("cosh", x) / call("sinh", x),
    "sech": lambda x: 1 / call("cosh", x),
    "asinh": lambda x: call("log", x + call("sqrt", x**2 + 1)),
    "atanh": lambda x: call("log", (1 + x) / (1 - x)) / 2,
    "loggamma": lambda x: call("log", call("gamma", x)),
    "beta": lambda a, b: call("gamma", a) * call("gamma", b) / call("gamma", a + b),
    "Heaviside": lambda x, at_0=0.5: t.Cases(((ONE, (x > 0,)), (ZERO, (x < 0,)), (t.as_term(at_0), ()))),
}
_SETS = {
    sympy.S.Reals: t.REALS,
    sympy.S.Integers: t.INTEGERS,
    sympy.S.Naturals: t.NATURALS,
    sympy.S.Naturals0: t.Range(ZERO, INFINITY),
}


def _refusal(value: Any, advice: str = "build it with prml_sym.script") -> TypeError:
    return TypeError(f"SymPy's {type(value).__name__} cannot be used here, in {value}: {advice}")


def term_from(value: Any) -> Term:
    if isinstance(value, Term):
        return value
    match value:
        case sympy.Rational():
            return t.Number(Fraction(int(value.p), int(value.q)))
        case sympy.Float():
            return t.Number(Fraction(str(value)))
        case sympy.Symbol() | sympy.Idx():
            return _symbol(value)
        case sympy.MatrixSymbol():
            return _symbol(value, (term_from(value.rows), term_from(value.cols)))
        case sympy.Indexed():
            return _member(value)
        case AppliedUndef():
            return _applied(value)
        case sympy.MatrixBase() | sympy.BlockMatrix():
            rows = getattr(value, "blocks", value).tolist()
            return t.Block(tuple(tuple(map(term_from, row)) for row in rows))
        case sympy.Add():
            terms = value.args if value.is_Matrix or _has_ours(value) else value.as_ordered_terms()
            return t.Add(tuple(map(term_from, terms)))
        case sympy.Mul():
            return _product(value)
        case sympy.Pow() | sympy.MatPow():
            base, exponent = term_from(value.base), term_from(value.exp)
            return 1 / base if base.scalar and value.exp == -1 else t.Power(base, exponent)
        case MatrixElement():
            matrix = term_from(value.parent)
            row, column = term_from(value.i + 1), term_from(value.j + 1)
            return matrix if matrix.scalar else t.Entry(matrix, row, column)
        case sympy.FunctionMatrix():
            return _tabulated(value)
        case sympy.Sum() | sympy.Product() | sympy.Integral():
            return _binders(value)
        case sympy.Derivative():
            return _derivative(value)
        case sympy.Subs():
            return _evaluated(value)
        case sympy.Limit():
            return _limit(value)
        case sympy.Piecewise():
            pairs = ((term_from(branch.expr), _alternatives(branch.cond)) for branch in value.args)
            return t.Cases(tuple((result, facts) for result, either in pairs for facts in either))
        case sympy.polygamma() if value.args[0] == 0:
            return call("digamma", term_from(value.args[1]))
    return _CONSTANTS[value] if value in _CONSTANTS else _function(value)


def _has_ours(value: Any) -> bool:
    return isinstance(value, Term) or any(map(_has_ours, getattr(value, "_args", ())))


def _function(value: Any) -> Term:
    kind = type(value).__name__
    record = next((each for each in FUNCTIONS.values() if kind == (each.stock or each.name)), None)
    if not type(value).__module__.startswith("sympy.") or (record is None and kind not in _FORMULAS):
        raise _refusal(value)
    operands = [*map(term_from, value.args)]
    if record is None:
        return _FORMULAS[kind](*operands)
    if kind in ("Max", "Min"):
        return reduce(lambda left, right: call(record.name, left, right), operands)
    if len(operands) != record.arity:
        raise _refusal(value)
    return call(record.name, *operands)


def _symbol(
    origin: Any, shape: t.Shape = SCALAR, indices: tuple[Term, ...] = (), arguments: tuple[Term, ...] = ()
) -> t.Symbol:
    refuse_unmodelled(origin)
    return StockSymbol(latex_name(origin.name, bold=shape != SCALAR), shape, indices, arguments, Mark(origin))


def _member(value: Any) -> Term:
    base, indices = value.base, tuple(map(term_from, value.indices))
    sizes = [size for size in base.shape or () if size != sympy.oo]
    if not (is_bold(base.name) and 0 < len(sizes) < min(len(indices), 3)):
        return _symbol(base, SCALAR, indices)
    # The entry of a family of vectors or matrices, as `to_sympy` writes it.
    own, place = indices[: -len(sizes)], (*indices[-len(sizes) :], ONE)
    shape = (*map(term_from, sizes), ONE)
    return t.Entry(t.Symbol(latex_name(base.name), (shape[0], shape[1]), own), place[0], place[1])


def _applied(value: Any) -> Term:
    function, operands = value.func, tuple(map(term_from, value.args))
    count, sizes = getattr(function, "index_count", 0), getattr(function, "sizes", None)
    if sizes is None:
        return _symbol(function, SCALAR, operands[:count], operands[count:])
    shape = (term_from(sizes[0]), term_from(sizes[1]))
    whole = t.Symbol(latex_name(function.name, bold=True), shape, operands[:count], operands[count:-2])
    return t.Entry(whole, operands[-2], operands[-1])


def _product(value: Any) -> Term:
    """As SymPy prints it: the sign in front, and negative powers below the line."""
    above: list[Term] = []
    below: list[Term] = []
    negative = False
    for factor in value.args:
        if isinstance(factor, sympy.Rational):
            negative ^= factor.p < 0
            above += [t.as_term(abs(int(factor.p)))] * (abs(factor.p) != 1)
            below += [t.as_term(int(factor.q))] * (factor.q != 1)
        elif isinstance(factor, sympy.Pow) and factor.exp.is_Rational and factor.exp < 0:
            base = term_from(factor.base)
            below.append(base if factor.exp == -1 else base ** term_from(-factor.exp))
        else:
            above.append(term_from(factor))
    result = multiply(above) if above else ONE
    result = t.Div(result, multiply(below)) if below else result
    return -result if negative else result


def _variable(value: Any) -> t.Symbol:
    variable = term_from(value)
    if not isinstance(variable, t.Symbol) or not is_plain(variable):
        raise _refusal(value, "only a plain symbol can be summed, integrated or substituted over")
    return variable


def _bound(body: Any, variable: Any) -> tuple[Term, t.Symbol]:
    """Many dummies have one name, so each is given a name that its body does not use."""
    term, symbol = term_from(body), _variable(variable)
    if not isinstance(variable, sympy.Dummy):
        return term, symbol
    others = [part for part in term.walk() if isinstance(part, t.Symbol) and part != symbol]
    new = fresh(t.Symbol(symbol.name), {other.key for other in others})

    def renamed(part: Any) -> Any:
        return new if part == symbol else part.map(renamed)

    return renamed(term), new


def _binders(value: Any) -> Term:
    """SymPy lists the innermost variable first."""
    body = value.function
    for variable, *ends in value.limits:
        if len(ends) != 2:
            raise _refusal(value, "give both limits, or claim that the derivative of the result is the body")
        term, symbol = _bound(body, variable)
        lower, upper = map(term_from, ends)
        if isinstance(value, sympy.Integral):
            body = t.Integral(term, symbol, t.Interval(lower, upper))
            continue
        if isinstance(ends[1], sympy.Max) and ends[0] - 1 in ends[1].args:  # Empty either way.
            upper = term_from(sympy.Max(*(end for end in ends[1].args if end != ends[0] - 1)))
        body = (t.Sum if isinstance(value, sympy.Sum) else t.Product)(term, symbol, t.Range(lower, upper))
    return term_from(body)


def _tabulated(value: Any) -> Term:
    height, width = map(term_from, value.shape)
    row, column = sympy.Dummy("r", integer=True), sympy.Dummy("c", integer=True)
    # Not a call of the Lambda, whose substitution may be captured by a sum inside it.
    places = (sympy.S.Zero if height == ONE else row - 1, sympy.S.Zero if width == ONE else column - 1)
    body = value.lamda.expr.xreplace(dict(zip(value.lamda.variables, places, strict=True)))
    if width != ONE:
        body = t.Stack(*_bound(body, column), width).T
    return term_from(body) if height == ONE else t.Stack(*_bound(body, row), height)


def _derivative(value: Any) -> Term:
    result = term_from(value.expr)
    for stock, order in value.variable_count:
        variable = term_from(stock)
        if not order.is_Integer or not is_symbol(variable) or isinstance(stock, AppliedUndef):
            raise _refusal(value, "a derivative has a fixed order, and is by a symbol or an entry")
        for _ in range(order):
            if not (result.scalar or variable.scalar):
                raise _refusal(value, "SymPy lays a Jacobian out otherwise, so use prml_sym.script.diff")
            result = t.Derivative(result, variable)
    return result


def _evaluated(value: Any) -> Term:
    body, bindings = value.expr, []
    for variable, point in zip(value.variables, value.point, strict=True):
        body, symbol = _bound(body, variable)
        bindings.append(t.Definition(symbol, term_from(point)))
    return t.At(body, tuple(bindings))


def _limit(value: Any) -> Term:
    """SymPy's limits are from above unless they say otherwise, and ours from both sides."""
    stock, variable, point, side = value.args
    (body, symbol), target = _bound(stock, variable), term_from(point)
    if str(side) == "+-" or point in (sympy.oo, -sympy.oo):
        return t.Limit(body, symbol, target)
    offset = fresh(t.Symbol("h"), body.free | target.free)
    near = abs(offset) if str(side) == "+" else -abs(offset)
    return t.Limit(substitute(body, {symbol: near if target == ZERO else target + near}), offset, ZERO)


def _alternatives(condition: Any) -> list[tuple[t.Fact, ...]]:
    if condition is sympy.true:
        return [()]
    return [facts_from(each) for each in sympy.Or.make_args(sympy.to_dnf(condition))]


def facts_from(value: Any) -> tuple[t.Fact, ...]:
    """One for each part of a conjunction."""
    match value:
        case sympy.And():
            return tuple(fact for part in value.args for fact in facts_from(part))
        case sympy.Rel():
            left, right = term_from(value.lhs), term_from(value.rhs)
            left = t.Zero(right.shape) if left == ZERO and not right.scalar else left
            right = t.Zero(left.shape) if right == ZERO and not left.scalar else right
            return (t.Relation(_SIGNS[value.rel_op], left, right),)
        case AppliedPredicate() if str(value.function.name) in _PREDICATES:
            return (_PREDICATES[str(value.function.name)](term_from(value.arguments[0])),)
        case sympy.Contains():
            return (t.Member(term_from(value.args[0]), _domain(value.args[1])),)
    if value in (sympy.true, sympy.false):
        raise TypeError(
            f"SymPy has already turned this relation into {value}, which leaves nothing to check: "
            "build it with evaluate=False, or with prml_sym.script.Eq"
        )
    raise _refusal(value, "it is not a relation")


def _domain(value: Any) -> t.Domain:
    if value in _SETS:
        return _SETS[value]
    if isinstance(value, sympy.Interval):
        ends = term_from(value.start), term_from(value.end)
        return t.Interval(*ends, not value.left_open, not value.right_open)
    if isinstance(value, sympy.FiniteSet):
        return t.Finite(tuple(map(term_from, value.args)))
    raise _refusal(value)
