"""Products and functions that act entry by entry, and the Kronecker product."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import replace

from prml_sym.latex.elaborate import algebra, broadcasting, chain_rule
from prml_sym.latex.notation.state import State
from prml_sym.latex.syntax import names
from prml_sym.latex.syntax.errors import Unreadable
from prml_sym.latex.syntax.tree import Letter, Row, Scripted, Syntax, core, mark, spelled
from prml_sym.latex.syntax.vocabulary import HADAMARD_SIGNS
from prml_sym.terms import arrays
from prml_sym.terms import nodes as t
from prml_sym.terms import queries as q
from prml_sym.terms.node import Key
from prml_sym.terms.nodes import ONE, Term
from prml_sym.terms.substitution import fresh

_ENDS = ("+", "-", r"\pm", r"\mp", "|", r"\cdot", r"\times", r"\oslash", r"\otimes", *HADAMARD_SIGNS)


def as_array(state: State, term: Term, kind: names.Kind | None = None) -> None:
    """As `algebra.lift`, and through the functions that may act on each entry."""
    if not term.scalar or state.again:
        return
    match term:
        case t.Call(_, operands):
            parts: Sequence[Term] = operands[-1:] if operands[-1].free else operands[:1]
        case t.At(_, (binding,)):
            parts = (binding.body,)
        case t.Symbol(name, _, _, (argument,)) if broadcasting.acts_on_entries(state, name):
            parts = (argument,)
        case t.Add(terms):
            parts = terms
        case t.Neg(inner) | t.Power(inner):
            parts = (inner,)
        case t.Mul(t.Transpose(t.Symbol() as weights), right) if algebra.is_column(right):
            if state.learning and state.evidence.kinds.get(weights.key) == "column" and not state.usage.bold:
                state.learn_kind(weights.key, "matrix")  # As the w of (w^T d) is, where that is a vector.
            return
        case _:
            algebra.lift(state, term, kind, freely=state.lenient)
            return
    for part in parts:
        as_array(state, part, kind)


def called(state: State, name: str, values: Sequence[Term], call: Callable[[Sequence[Term]], Term]) -> Term:
    """The author's function at these arguments."""
    if name in state.said.softmaxes and len(values) == 1 and state.head is None:
        as_array(state, values[0])
        if not values[0].scalar:
            return arrays.Softmax(values[0])
    if (
        len(values) != 1
        or values[0].scalar
        or state.head is not None
        or not broadcasting.acts_on_entries(state, name)
    ):
        return call(values)
    return broadcasting.mapped(state, lambda entry: call([entry]), values[0])


def slope(state: State, function: Callable[[Term], Term], order: int, value: Term) -> Term:
    """A derivative of a function of one variable, at `value`."""
    if not order:
        return function(value)
    variable = fresh(t.Symbol("u", value.shape), value.free | {Key(name) for name in state.usage.letters})
    term = function(variable)
    for _ in range(order):
        term = t.Derivative(term, variable)
    return t.At(term, (t.Definition(variable, value),))


def extreme(state: State, function: str, first: Term, second: Term) -> Term:
    """The larger or the smaller of two. A scalar is set against each entry."""
    if second.scalar:
        return broadcasting.mapped(state, lambda entry: t.Call(function, (entry, second)), first, second)
    if first.scalar:
        return broadcasting.mapped(state, lambda entry: t.Call(function, (first, entry)), second, first)
    first, second = algebra.alike(state, (first, second))
    return second + extreme(state, function, t.ZERO, first - second)


def read(state: State, row: Row, at: int) -> tuple[Term, int] | None:
    """A letter with a power that is marked as taken entry by entry."""
    item = row[at]
    if not isinstance(core(item), Letter) or not isinstance(item, Scripted) or not exponent_of(item):
        return None
    base, end = state.factor((*row[:at], replace(item, above=()), *row[at + 1 :]), at)
    return raised(state, base, item), end


def exponent_of(item: Scripted) -> Row:
    return item.above[1:] if item.above and mark(item.above[0]) in (r"\odot", r"\circ") else ()


def raised(state: State, base: Term, item: Scripted) -> Term:
    exponent = state.term(exponent_of(item))
    if base.scalar and mark(item.above[0]) == r"\circ":
        return state.opaque((item,), "may be a function that is composed with itself")
    return broadcasting.mapped(state, lambda entry: t.Power(entry, exponent), base, exponent)


def infix(state: State, factors: list[Term], row: Row, at: int) -> int | None:
    """Takes in the operator at `at` with its right operand, and gives the position after, or None."""
    sign = mark(row[at])
    is_said = sign in state.said.declarations.hadamard_signs
    if sign in (r"\cdot", r"\times") and not is_said:
        return _dot(state, factors, row, at)
    if not is_said and not _may_be_known(state, sign, factors):
        return None
    if at + 1 == len(row):
        raise Unreadable(f"nothing follows {row[at].latex}", row[at].token)
    following, end = _run(state, row, at + 1)
    is_kronecker = sign == r"\otimes" and not is_said
    if sign in (r"\circ", "*") and not is_said:
        left, right = factors[-1], algebra.multiply(state, following)
        if sign == "*" and not _are_parallel(algebra.multiply(state, factors), right):
            return None
        if left.scalar and right.scalar:
            return None
        if ONE not in left.shape and not broadcasting.is_entrywise(state):
            state.doubt("other", rf"{sign} may be a composition, and not the Hadamard product")
    start, stop = (0, len(following)) if is_kronecker else _operands(state, factors, following, row[at])
    left, right = algebra.multiply(state, factors[start:]), algebra.multiply(state, following[:stop])
    _lift_operands(state, left, right, always=sign == r"\odot" or is_kronecker)
    if is_kronecker:
        value = _kronecker(state, left, right)
    elif sign == r"\oslash":
        value = arrays.quotient(*broadcasting.alike(state, left, right))
    elif chain_rule.has_many_axes(right) and (gradient := chain_rule.contracted(state, left, right)):
        value = gradient
    else:
        left, right = broadcasting.alike(state, left, right)
        value = t.Mul(left, right) if left.scalar or right.scalar else arrays.Hadamard(left, right)
    factors[start:] = [value, *following[stop:]]
    return end


def _dot(state: State, factors: list[Term], row: Row, at: int) -> int | None:
    """Between vectors a dot is an inner product, unless it applies a local slope or nothing else fits."""
    if factors[-1].scalar or at + 1 == len(row) or mark(row[at + 1]) not in ("", r"\nabla"):
        return None
    if not state.lenient or not broadcasting.is_entrywise(state):
        return None
    left, (right, end) = algebra.multiply(state, factors), state.factor(row, at + 1)
    question = f"{row[at].latex} between arrays"
    if broadcasting.is_local_slope(left, right):
        is_entrywise = state.prefers(question, "entry by entry", "a matrix product", likely=True)
    elif _are_parallel(left, right) and end < len(row) and mark(row[end]) not in ("+", "-"):
        # In g . a . (1 - a) an inner product would fit too.
        likely = mark(row[end]) == mark(row[at]) or spelled(row[end:]).startswith("(1-")
        question = f"the product at {spelled(row[at : end + 1])}"
        is_entrywise = state.prefers(question, "entry by entry", "an inner product", likely=likely)
    else:
        is_entrywise = _are_parallel(left, right) and state.reconsiders(
            f"{row[at].latex} between vectors", "an inner product", "entry by entry"
        )
    if not is_entrywise:
        return None
    factors[:] = [arrays.Hadamard(*broadcasting.alike(state, left, right))]
    return end


def _may_be_known(state: State, sign: str, factors: list[Term]) -> bool:
    if sign == "*":
        return not factors[-1].scalar and broadcasting.is_entrywise(state)
    if sign == r"\circ":
        return not factors[-1].scalar or isinstance(factors[-1], t.Derivative)
    return sign in (r"\odot", r"\oslash", r"\otimes")


def _are_parallel(left: Term, right: Term) -> bool:
    return any(all(map(is_kind, (left, right))) for is_kind in (algebra.is_column, algebra.is_row))


def _run(state: State, row: Row, at: int) -> tuple[list[Term], int]:
    """The factors up to the next operator."""
    is_negated = mark(row[at]) == "-"
    first, at = state.factor(row, at + is_negated)
    found = [algebra.negated(first) if is_negated else first]
    while at < len(row) and mark(row[at]) not in (*_ENDS, "/", r"\div", r"\dots"):
        factor, at = state.factor(row, at)
        found.append(factor)
    return found, at


def _kind(shapes: Sequence[Term]) -> tuple[bool, bool]:
    """Whether a product of these factors has one row, and one column."""
    arrays_ = [factor for factor in shapes if not factor.scalar] or [ONE]
    return arrays_[0].shape[0] == ONE, arrays_[-1].shape[1] == ONE


def _operands(state: State, before: list[Term], after: list[Term], sign: Syntax) -> tuple[int, int]:
    """Where the left operand starts and the right one stops. Juxtaposition binds first, if that fits."""
    lefts = [at for at, factor in enumerate(before) if not factor.scalar]
    rights = [at + 1 for at, factor in enumerate(after) if not factor.scalar]
    starts, stops = [0, *lefts[1:][-1:]], [len(after), *rights[:-1][:1]]
    fitting = [
        (start, stop)
        for start in starts
        for stop in stops
        if _kind(before[start:]) == _kind(after[:stop]) != (True, True)
    ]
    if len(fitting) < 2:
        return fitting[0] if fitting else (0, len(after))
    question = f"the operands of {spelled((sign,))}"
    is_loose = state.prefers(question, "whole products", "the factors beside it", likely=True)
    return fitting[0] if is_loose else fitting[-1]


def _lift_operands(state: State, left: Term, right: Term, *, always: bool) -> None:
    """Plain letters beside such a sign are vectors or matrices."""
    model = right if left.scalar else left
    if model.scalar and not always:
        return
    kind: names.Kind | None = None if model.scalar else "column" if ONE in model.shape else "matrix"
    for operand in (left, right):
        if not q.free_indices(operand) or not model.scalar:
            as_array(state, operand, kind if ONE not in model.shape or not _is_capital(operand) else None)


def _is_capital(term: Term) -> bool:
    return isinstance(term, t.Symbol) and names.is_capital(term.name)


def _kronecker(state: State, left: Term, right: Term) -> Term:
    if left.scalar or right.scalar:
        state.gap(r"\otimes is an operation that is not known")
        return t.Symbol(r"\otimes", (right if left.scalar else left).shape, (), (left, right))
    if algebra.is_column(left) and algebra.is_column(right) and state.lenient:
        likely = "vec" not in state.usage.words
        if state.prefers(r"\otimes of two columns", "their outer product", "a column", likely=likely):
            return t.Mul(left, t.Transpose(right))
    return arrays.Kronecker(left, right)
