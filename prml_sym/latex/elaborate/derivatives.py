"""Derivatives: Leibniz's fractions, nabla and primes."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from prml_sym.latex.elaborate import algebra
from prml_sym.latex.elaborate.calls import bracket_at, layers
from prml_sym.latex.elaborate.derivative_reach import is_differential, names_function, reach, takes_every_term
from prml_sym.latex.elaborate.differentiation import GRADIENT, along_its_edge, differentiated, variable_of
from prml_sym.latex.elaborate.subscripts import named
from prml_sym.latex.elaborate.sums import term_end
from prml_sym.latex.notation.state import State
from prml_sym.latex.syntax import names
from prml_sym.latex.syntax.errors import Unreadable, Unsupported
from prml_sym.latex.syntax.tree import (
    Command,
    Grid,
    Group,
    Letter,
    Mark,
    Numeral,
    Row,
    Scripted,
    Syntax,
    Word,
    core,
    has,
    is_transposed,
    letters,
    mark,
    opener,
    relations,
    scripted,
    spelled,
    split,
    walk,
)
from prml_sym.terms import nodes as t
from prml_sym.terms.node import Key
from prml_sym.terms.nodes import Term
from prml_sym.terms.substitution import free_symbols, fresh

_HIGHEST_ORDER = 6
_NUMBERED = (["x_{1}", "x_{2}"], ["x_{1}", "x_{2}", "x_{3}"])
_FIELDS = ("f", "g", "h", "p", "q", "u", "v", "F", r"\phi", r"\psi", r"\rho")
_UNNAMED = r"\bullet"
"""Stands for the variable of a gradient where nothing names one. No formula can have this letter."""


def read(state: State, row: Row, at: int) -> tuple[Term, int] | None:
    """The derivative that starts at `at`, if one does."""
    item, base = row[at], core(row[at])
    if isinstance(base, Command) and base.name == r"\frac":
        top, bottom = base.operands
        if len(bottom) == 1 and mark(bottom[0]) == r"\partial" and (below := scripted(bottom[0]).below):
            bottom = (replace(scripted(bottom[0]), below=()), *below)
        has_variable = len(bottom) > 1 and mark(bottom[1]) not in ("+", "-")  # Unlike d / (d + 1).
        if top and has_variable and is_differential(state, top[0]) and is_differential(state, bottom[0]):
            return _leibniz(state, top, bottom, row, at)
        if len(top) > 1 < len(bottom) and top[0].latex == bottom[0].latex == r"\delta":
            if state.lenient and not has(bottom, "+-") and _is_delta_for_partial(state, bottom[1:]):
                return _leibniz(state, _with_partial(top), _with_partial(bottom), row, at)
            return state.with_scripts(state.opaque((base,), "is a functional derivative"), item), at + 1
    if mark(item) == r"\nabla":
        return _nabla(state, row, at)
    if mark(item) == r"\partial" and scripted(item).below:
        below = scripted(item).below
        is_listed = len(below) > 1 and all(isinstance(part, Letter) for part in below)
        variables = [(part,) for part in below] if is_listed else [below] * _order(item)
        return _operator(state, variables, row, at + 1)
    if not is_differential(state, item):
        return None
    slash = next((n for n in range(at + 1, min(at + 5, len(row) - 2)) if mark(row[n]) == "/"), None)
    if slash and is_differential(state, row[slash + 1]):
        end = slash + 3
        while end + 1 < len(row) and is_differential(state, row[end]):
            end += 2
        top, bottom = row[at:slash], row[slash + 1 : end]
        fraction = Command(item.token, r"\frac", (top, bottom))
        return _leibniz(state, top, bottom, (*row[: end - 1], fraction, *row[end:]), end - 1)
    return None


def _is_delta_for_partial(state: State, variable: Row) -> bool:
    """Many type it so. A scope with integrals, or a function for the variable, is about variations."""
    name = core(variable[0]).latex
    is_function = name in state.said.functions or any(name == called for called, _ in state.evidence.calls)
    return len(variable) == 1 and not is_function and r"\int" not in state.usage.marks


def _with_partial(row: Row) -> Row:
    return (Mark(row[0].token, r"\partial"), *row[1:])


def _order(item: Syntax) -> int:
    above = scripted(item).above
    if not above:
        return 1
    if (
        len(above) > 1
        or not isinstance(above[0], Numeral)
        or above[0].digits not in map(str, range(1, _HIGHEST_ORDER + 1))
    ):
        raise Unsupported("the order of a derivative must be a small number", item.token)
    return int(above[0].digits)


def _variables(state: State, bottom: Row, order: int) -> list[Row]:
    """In the order in which they are applied."""
    starts = [at for at, item in enumerate(bottom) if is_differential(state, item)]
    is_listed = all(isinstance(core(item), Letter) for item in bottom[1:]) and not scripted(bottom[0]).above
    if state.lenient and starts == [0] and len(bottom) - 1 == order > 1 and is_listed:
        return [(item,) for item in bottom[1:]]  # One sign serves them all.
    found: list[Row] = []
    for start, end in zip(starts, [*starts[1:], len(bottom)], strict=True):
        variable, times = bottom[start + 1 : end], _order(bottom[start])
        if not variable:
            raise Unreadable("a derivative lacks its variable", bottom[start].token)
        last = variable[-1]
        if (
            times == 1
            and order > len(starts)
            and isinstance(last, Scripted)
            and spelled(last.above).isdigit()
        ):
            variable, times = (*variable[:-1], replace(last, above=())), _order(last)
        found += [variable] * times
    if len(found) != order:
        state.doubt("other", "the orders above and below a derivative differ")
        state.guess("the order of the derivative is the one below its bar")
    return found


def _leibniz(state: State, top: Row, bottom: Row, row: Row, at: int) -> tuple[Term, int]:
    variables = _variables(state, bottom, _order(top[0]))
    body, end = top[1:], at + 1
    if not body:
        return _operator(state, variables, row, end)
    point = bracket_at(row, end)
    lone = len(body) == 1 and isinstance(body[0], Letter | Scripted) and not isinstance(row[at], Scripted)
    if point and lone and all(len(part) == 1 for part in split(point.items)):
        body, end = (*body, point), end + 1
    _note_varied(state, body, variables)
    state.differentiating = variables[0]
    varied = state.term(body)
    state.differentiating = ()
    slope = differentiated(state, varied, variables, body)
    return state.with_scripts(along_its_edge(state, slope) if mark(top[0]) else slope, row[end - 1]), end


def _note_varied(state: State, body: Row, variables: Sequence[Row]) -> None:
    for variable in variables:
        state.learnt.variables.setdefault(spelled(variable), variable)
    if len(body) == 1 and isinstance(core(body[0]), Letter | Word):
        parts = named(state, layers(body[0])[0])
        varied = state.learnt.varied.setdefault(Key(parts.name, len(parts.indices)), set())
        varied.update(core(variable[0]).latex for variable in variables if variable)


def _operator(state: State, variables: Sequence[Row], row: Row, at: int) -> tuple[Term, int]:
    body, typed, end = _operand(state, row, at, variables, nabla=False)
    return differentiated(state, body, variables, typed), end


def _operand(
    state: State, row: Row, at: int, variables: Sequence[Row], *, nabla: bool
) -> tuple[Term, Row, int]:
    if at < len(row) and mark(row[at]) == "-":
        body, typed, end = _operand(state, row, at + 1, variables, nabla=False)
        return t.Neg(body), typed, end
    if at >= len(row):
        raise Unreadable("the derivative has nothing to act on", row[-1].token)
    if takes_every_term(state, row, at, variables):
        return state.term(row[at:]), row[at:], len(row)
    stop = reach(state, row, at, variables, nabla=nabla)
    _note_varied(state, row[at : min(stop, term_end(row, at))], variables)
    body, end = state.product(row[:stop], at)
    return body, row[at:end], end


def divergence(state: State, row: Row, at: int, skipped: int = 0) -> tuple[Term, int]:
    """`row` has a nabla at `at`, and lacks the `skipped` items that stood after that."""
    variable = scripted(row[at]).below or _position(state, row[at : term_end(row, at + 1)])
    algebra.lift(state, variable_of(state, variable), "column", freely=state.lenient)
    field, _, end = _operand(state, row, at + 1, [variable], nabla=True)
    algebra.lift(state, field, "column", freely=state.lenient)
    by = variable_of(state, variable)
    if not isinstance(by, t.Symbol):
        raise Unreadable("the variable of the divergence is not named", row[at].token)
    fields = (key for key in field.free if names.letter_of(key.name) in _FIELDS and not key.arguments)
    reaches = (state.evidence.reach(keys) for keys in (field.free, *(frozenset([key]) for key in fields)))
    if any(by.key not in reached for reached in reaches):
        state.doubt("dependence", f"how the field depends on {by.name} is not stated")
        state.guess(f"the field does not depend on {by.name}")
    return t.Trace(algebra.square(state, t.Derivative(field, by))), end + skipped


def _position(state: State, operand: Row) -> Row:
    """What the functions in `operand` take, or else its x."""
    found = [core(item) for row in walk(operand) for item in row if isinstance(core(item), Letter)]
    taken = (state.evidence.calls.get((item.latex, 0), {}).values() for item in found)
    points = [usual[0] for lists in taken for usual in lists if len(usual[0]) == 1]
    points += [(item,) for item in found if names.letter_of(item.latex) == "x"]
    return next(iter(points), (Letter(operand[0].token, _UNNAMED, "bold"),))


def _nabla(state: State, row: Row, at: int) -> tuple[Term, int]:
    term, end = _gradient(state, row, at)
    is_second = spelled(scripted(row[at]).above) == "2" and t.ONE not in term.shape
    if is_second and state.reconsiders(r"\nabla^2", "a Hessian", "a Laplacian"):
        return t.Trace(term), end
    return term, end


def _gradient(state: State, row: Row, at: int) -> tuple[Term, int]:
    subscripts: list[Row] = []
    while at < len(row) and mark(row[at]) == r"\nabla":
        item = scripted(row[at])
        subscripts += [item.below] * (1 if spelled(item.above) in ("T", r"\top") else _order(item))
        at += 1
    if len(subscripts) > 2:
        raise Unsupported("a gradient is taken more than twice", row[at - 1].token)
    stated = next((below for below in subscripts if below), None)
    if stated and has(stated, ","):
        if len(subscripts) > 1:
            raise Unsupported("a second gradient is taken by several variables", row[at - 1].token)
        body, typed, end = _operand(state, row, at, split(stated), nabla=True)
        return algebra.block(
            state, [[differentiated(state, body, [part], typed)] for part in split(stated)]
        ), end
    point = bracket_at(row, at + 1) if at < len(row) and isinstance(core(row[at]), Letter) else None
    if point and has(point.items[:1], (r"\nabla",)):
        point = None
    usual = None if stated or point else _usual_point(state, row[at : at + 1])
    if usual and (formal := _coordinates(state, row[at], usual.items)):
        term, end = _gradient_by_all(state, (*row[: at + 1], usual), at, formal, len(subscripts))
        return term, end - 1
    if stated is None and point and (formal := _coordinates(state, row[at], point.items)):
        return _gradient_by_all(state, row, at, formal, len(subscripts))
    if (
        stated is None
        and point
        and not has(point.items, ",;|")
        and not isinstance(point.items[0] if point.items else None, Letter)
    ):
        return _gradient_at(state, row, at, len(subscripts))
    if stated and point and _is_an_iterate(state, point.items, stated):
        return _gradient_at(state, row, at, len(subscripts))
    variable = stated or _unnamed_variable(state, row, at)
    variables = [below or variable for below in subscripts]
    if state.lenient:
        algebra.lift(state, variable_of(state, variable), "column", freely=not state.usage.bold)
    last = at + bool(point)
    is_scalar = at < len(row) and not names.is_bold(core(row[at]).latex)
    if is_scalar and names_function(state, row, at, variables) and is_transposed(row[last]):
        untransposed = (*row[at:last], replace(scripted(row[last]), above=()))
        body, typed, _ = _operand(state, untransposed, 0, variables, nabla=True)
        return t.Transpose(differentiated(state, body, variables, typed)), last + 1
    body, typed, end = _operand(state, row, at, variables, nabla=True)
    if isinstance(body, t.Transpose) and body.matrix.scalar:
        return t.Transpose(differentiated(state, body.matrix, variables, typed)), end
    return differentiated(state, body, variables, typed), end


def _usual_point(state: State, head: Row) -> Group | None:
    """The bracket that a bare function leaves out."""
    calls = state.evidence.calls.get((spelled(head), 0)) if head and isinstance(head[0], Letter) else None
    if not calls:
        return None
    token = head[0].token
    listed = tuple(item for part in next(iter(calls.values())) for item in (*part, Mark(token, ",")))
    return Group(token, "(", listed[:-1], ")")


def _lists_as_many(state: State, count: int) -> bool:
    """A side of the relation is written out with this many entries, or rows."""
    for side in relations(state.relation)[0]:
        last = core(side[-1]) if side else None
        if isinstance(last, Group) and len(last.items) == 1:
            last = last.items[0]
        if isinstance(last, Grid) and count in (len(last.cells), len(last.rows)):
            return True
        if isinstance(last, Group) and len(side) == 1 and len(split(last.items)) == count:
            return True
    return False


def _coordinates(state: State, head: Syntax, inside: Row) -> list[t.Symbol]:
    """The variables of a function of several scalars, such as f(x, y), if its gradient is by them all."""
    count = len(split(inside))
    usual = state.evidence.calls.get((head.latex, 0), {}).get(count, split(inside))
    typed = [spelled(part) for part in usual]
    is_usual = typed in (["x", "y"], ["x", "y", "z"], *_NUMBERED)
    if has(inside, ";|") or count < 2 or not (is_usual or _lists_as_many(state, count)):
        return []
    values = [variable_of(state, part) for part in usual]
    found = [value for value in values if isinstance(value, t.Symbol) and value.scalar and not value.indices]
    is_plain = len(found) == count
    is_meant = is_plain and state.prefers(f"the gradient of {head.latex}", "by all", "by one", likely=True)
    return found if is_meant else []


def _gradient_by_all(state: State, row: Row, at: int, formal: list[t.Symbol], order: int) -> tuple[Term, int]:
    call, end = state.factor((*row[: at + 1], core(row[at + 1])), at)
    if not isinstance(call, t.Symbol) or len(call.arguments) != len(formal):
        raise Unreadable("the variable of the gradient is not named", row[at].token)
    slopes = [t.Derivative(replace(call, arguments=tuple(formal)), variable) for variable in formal]
    term: Term = t.Block(
        tuple(
            tuple(t.Derivative(slope, other) for other in formal) if order > 1 else (slope,)
            for slope in slopes
        )
    )
    if order == 1 and state.follows_layout(GRADIENT, "a column", "a row"):
        term = t.Transpose(term)
    moved = tuple(
        t.Definition(*pair) for pair in zip(formal, call.arguments, strict=True) if pair[0] != pair[1]
    )
    return state.with_scripts(t.At(term, moved) if moved else term, row[at + 1]), end


def _is_an_iterate(state: State, point: Row, variable: Row) -> bool:
    """As the w_t and the w^* are at which the gradient by w is taken."""
    if len(point) != 1 or len(variable) != 1 or not isinstance(point[0], Scripted):
        return False
    above = point[0].above
    is_step = (
        not above or opener(above[0]) or mark(above[0]) == "*" or variable[0].latex in state.usage.stepped
    )
    return core(point[0]) == variable[0] and bool(is_step)


def _gradient_at(state: State, row: Row, at: int, order: int) -> tuple[Term, int]:
    """The gradient of a function of one argument, at the value in its brackets."""
    call, end = state.factor((*row[: at + 1], core(row[at + 1])), at)
    if not isinstance(call, t.Symbol) or len(call.arguments) != 1:
        raise Unreadable("the variable of the gradient is not named", row[at].token)
    value = call.arguments[0]
    variable = fresh(t.Symbol("u", value.shape), call.free | {Key(name) for name in state.usage.letters})
    term: Term = replace(call, arguments=(variable,))
    for _ in range(order):
        term = t.Derivative(term, variable)
    return state.with_scripts(t.At(term, (t.Definition(variable, value),)), row[at + 1]), end


def _unnamed_variable(state: State, row: Row, at: int) -> Row:
    if at >= len(row):
        raise Unreadable("the gradient has nothing to act on", row[-1].token)
    point = bracket_at(row, at + 1) if isinstance(core(row[at]), Letter) else None
    usual = state.evidence.calls.get((core(row[at]).latex, 0), {})
    own = split(point.items, ",;|") if point else list(next(iter(usual.values()), ()))
    found: dict[str, Row] = {
        spelled(part): part for part in own if len(part) == 1 and isinstance(part[0], Letter)
    }
    typed = (Letter(row[at].token, one, font) for one in state.customs.weights for font in ("bold", ""))
    weights = [letter for letter in typed if letter.latex in state.usage.letters][:1]
    others: dict[str, Row] = {letter.latex: (letter,) for letter in weights}
    if len(found) != 1:
        vectors = {name: part for name, part in state.evidence.variables.items() if names.is_bold(name)}
        found = found or {**vectors, **others} or _letters_of_operand(state, row, at)
        found = dict(sorted(found.items(), key=lambda pair: pair[0] not in others))
    if not found:
        state.doubt("dependence", "the variable of the gradient is not named")
        return (Letter(row[at].token, (*state.customs.weights, _UNNAMED)[0], "bold"),)
    shown = found.keys() & letters(row[at : at + 1])
    is_written_out = opener(row[at]) and not any(opener(item) == "(" for item in core(row[at]).rows[0])
    if is_written_out and len(shown) == 1 and letters(state.relation).isdisjoint(others):
        return found[shown.pop()]
    chosen = state.ask("the variable of the gradient", *found)
    if len(found) > 1 and chosen in others:
        state.custom(f"a gradient is taken by {chosen}")
    elif len(found) > 1:
        state.guess(f"the gradient is taken by {chosen}")
    return found[chosen]


def _letters_of_operand(state: State, row: Row, at: int) -> dict[str, Row]:
    """The vectors of a product that is written out, as in the gradient of w^T w."""
    items = (core(item) for inner in walk(row[at : term_end(row, at)]) for item in inner)
    vectors = (
        item for item in items if isinstance(item, Letter) and state.lexicon.kind(Key(item.latex)) == "column"
    )
    return {item.latex: (item,) for item in vectors}


def primed(state: State, term: Term, item: Syntax) -> Term:
    """A prime on a bracket: a matrix's transpose, or a derivative by the variable that the scope suggests."""
    if not term.scalar:
        return t.Transpose(term)
    return t.Derivative(term, likely_variable(state, term, item))


def likely_variable(state: State, term: Term, item: Syntax) -> t.Symbol:
    plain = {
        symbol.name: symbol
        for symbol in free_symbols(term)
        if symbol.scalar and symbol.key == Key(symbol.name)
    }
    found = [name for name in plain if name in state.evidence.variables] or [
        name for name in plain if name in state.customs.variables
    ]
    found = found or [name for name in plain if name[0] != "?"]
    if not found:
        raise Unreadable(f"the variable of {item.latex} is not named", item.token)
    chosen = state.ask(f"the variable of {item.latex}", *found)
    if len(found) > 1:
        state.doubt("dependence", f"the variable of {item.latex} is not named")
        state.guess(f"the variable of {item.latex} is {chosen}")
    return plain[chosen]
