"""What stands in brackets or in rows: groups, bars, inner products, lists, matrices and `cases`."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from prml_sym.latex.elaborate import algebra, moments
from prml_sym.latex.elaborate.dots import NoPattern, series, shifted
from prml_sym.latex.elaborate.sums import extent_of_set, subset
from prml_sym.latex.notation.sizes import unknown
from prml_sym.latex.notation.state import State
from prml_sym.latex.syntax import names
from prml_sym.latex.syntax.brackets import SYSTEM
from prml_sym.latex.syntax.errors import Unreadable
from prml_sym.latex.syntax.tree import (
    Grid,
    Group,
    Letter,
    Mark,
    Numeral,
    Row,
    Syntax,
    core,
    has,
    letters,
    mark,
    scripted,
    spelled,
    split,
    word,
)
from prml_sym.latex.syntax.vocabulary import SIGN_KINDS, words
from prml_sym.latex.tex.tokens import Token
from prml_sym.terms import nodes as t
from prml_sym.terms.nodes import ONE, Term
from prml_sym.terms.shapes import same_size
from prml_sym.terms.substitution import fresh, substitute

_OTHERWISE = words("otherwise else elsewhere other それ以外 その他 其他 否则")


def bracketed(state: State, group: Group) -> Term:
    inside = group.items
    parts = split(inside)
    grid = inside[0] if len(inside) == 1 and isinstance(inside[0], Grid) else None
    if grid and group.opener == SYSTEM:
        return _cases(state, grid)
    if group.opener == "|":
        if _is_set(state, inside):
            state.sizes.unify(state.samples(), extent_of_set(inside))
            return t.Sum(ONE, t.Symbol("n"), subset(state, inside, state.samples()))
        only = inside[0] if len(inside) == 1 else None
        if isinstance(only, Group) and only.opener == "|" and not any(map(names.is_capital, only.letters)):
            return state.term((replace(only, opener=r"\|", closer=r"\|"),))
        return algebra.between_bars(state, state.term(inside))
    if group.opener == r"\langle" and len(parts) == 2:
        return algebra.inner_product(state, state.term(parts[0]), state.term(parts[1]))
    if group.opener == r"\langle" and len(parts) == 1 and state.lenient and not has(inside, "|"):
        return moments.bracketed_mean(state, inside)
    if group.opener in (r"\langle", r"\lfloor", r"\lceil"):
        return state.opaque((group,), "is in brackets that are not known")
    if has(inside, SIGN_KINDS):
        if group.opener == "[":
            return indicator(state, inside)
        if group.opener == r"\{" and has(inside, ":|") and state.lenient:
            return state.opaque((group,), "is a set")
        raise Unreadable("a relation stands inside a term", group.token)
    if len(parts) == 1 and not has(inside, ";"):
        return state.term(inside)
    if group.opener == r"\{":
        return state.opaque((group,), "is a set")
    stacked = has(inside, ";")
    try:
        listed = _line(state, split(inside, ",;"), group.token, upright=stacked)
    except NoPattern as error:
        return state.unmodelled((group,), error)
    if ONE not in listed.shape and not stacked and not has(inside, (r"\dots",)):
        state.doubt("size", f"the vectors in {group.latex} may be meant to stand one above the other")
    return listed


def _is_set(state: State, inside: Row) -> bool:
    base = core(inside[0]) if len(inside) == 1 else None
    is_named = spelled(inside) in state.lexicon.subsets or spelled(inside) in state.usage.sets
    return isinstance(base, Letter) and (base.font == r"\mathcal" or is_named)


def indicator(state: State, condition: Row) -> Term:
    return t.Cases(((ONE, tuple(state.fact(condition))), (t.ZERO, ())))


def _is_dots(cell: Row) -> bool:
    return bool(cell) and all(mark(item) == r"\dots" for item in cell)


def _line(state: State, cells: Sequence[Row], token: Token, *, upright: bool) -> Term:
    """One row, or one column, perhaps with dots."""
    terms = [None if _is_dots(cell) else state.term(cell) for cell in cells]
    width = next((term.shape[1] for term in terms if term and not term.scalar), None)
    for at, cell in enumerate(cells if upright and width and state.lenient else ()):
        if terms[at] == t.ZERO and width and _is_array_of_zeros(cell):
            terms[at] = t.Zero((state.flexible_size(), width))
    return _listed(state, terms, token, upright=upright)


def _is_array_of_zeros(cell: Row) -> bool:
    """In bold, or with its size below it."""
    return isinstance(zero := core(cell[0]), Numeral) and (zero.bold or bool(scripted(cell[0]).below))


def _listed(state: State, parts: Sequence[Term | None], token: Token, *, upright: bool) -> Term:
    """None stands for dots."""
    terms = [part for part in parts if part is not None]
    if len(terms) == len(parts):
        return algebra.block(state, [[term] for term in terms] if upright else [terms])
    start = parts.index(None)
    after = [part for part in parts[start:] if part is not None]
    if not after or None in parts[len(parts) - len(after) :]:
        raise NoPattern("a list with dots must have them in one place, and a term after them", token)
    if state.lenient and len(terms) > 1 and len(set(terms)) == 1 and terms[0].scalar:
        size = unknown(f"ones {state.flexible_size().name}")
        column = t.Stack(terms[0], fresh(t.Symbol("i"), terms[0].free), size)
        return column if upright else t.Transpose(column)
    found = series(state, terms[:start], terms[-1], token)
    for back, term in enumerate(reversed(after[:-1]), 1):
        shorter = series(state, terms[:start], term, token)
        if shorter.body != found.body or not same_size(shorter.counts.upper + back, found.counts.upper):
            raise NoPattern("the terms after the dots do not go in steps of 1", token)
    lower, upper = found.counts.lower, found.counts.upper
    if not isinstance(lower, t.Number):
        raise NoPattern("a list with dots must start at a number", token)
    step = int(lower.value) - 1
    body = substitute(found.body, {found.variable: shifted(found.variable, step)})
    sample, count = state.customs.sample_index, state.samples()
    is_index = upper == t.Symbol(sample) and sample in state.usage.running
    if is_index and count.name in state.usage.limits - state.bound.keys():  # An index is the size of nothing.
        state.doubt("size", f"the last subscript {sample} of a list is taken for {count.name}")
        state.custom(f"a list that ends at {sample} has {count.name} members")
        upper = count
    height = shifted(upper, -step)
    if upright and body.shape[0] != ONE:
        raise NoPattern("columns are stacked with dots", token)
    stack: Term = t.Stack(body if upright or body.scalar else t.Transpose(body), found.variable, height)
    stack = stack if upright else t.Transpose(stack)
    terms = [*found.before, stack]
    return algebra.block(state, [[term] for term in terms] if upright else [terms]) if found.before else stack


def read(state: State, grid: Grid) -> Term:
    cells = grid.cells
    if grid.environment.endswith("cases"):
        return _cases(state, grid)
    if _is_binomial(state, grid):
        return choices(state, *grid.rows)
    try:
        return _matrix(state, grid)
    except NoPattern as error:
        width = ONE if len(grid.rows) == len(cells) else state.flexible_size()
        shape = t.SCALAR if grid.environment.lower() == "vmatrix" else (state.flexible_size(), width)
        return state.unmodelled((grid,), error, shape)


def _matrix(state: State, grid: Grid) -> Term:
    cells = grid.cells
    if not cells or any(len(line) != len(cells[0]) for line in cells):
        fault = NoPattern if any(map(_is_dots, grid.rows)) else Unreadable
        raise fault("the rows of the matrix differ in length", grid.token)
    if len(cells[0]) == 1:
        matrix = _line(state, [line[0] for line in cells], grid.token, upright=True)
    elif len(cells) == 1:
        matrix = _line(state, cells[0], grid.token, upright=False)
    elif any(_is_dots(cell) for cell in grid.rows):
        matrix = _with_dots(state, grid)
    else:
        rows = [[state.term(cell) if cell else t.ZERO for cell in line] for line in cells]
        matrix = algebra.block(state, rows)
    if grid.environment == "vmatrix":
        return t.Det(algebra.square(state, matrix))
    return t.Norm(matrix) if grid.environment == "Vmatrix" else matrix


def _with_dots(state: State, grid: Grid) -> Term:
    cells = grid.cells
    others = [cell for i, line in enumerate(cells) for j, cell in enumerate(line) if i != j]
    is_diagonal = len(cells) == len(cells[0]) and all(
        _is_dots(cell) or spelled(cell) in ("", "0", "O") for cell in others
    )
    with suppress(Unreadable):
        if is_diagonal:
            diagonal = _line(state, [line[i] for i, line in enumerate(cells)], grid.token, upright=True)
            if algebra.is_column(diagonal):
                return t.Diag(diagonal)
        else:
            skipped = [all(_is_dots(cell) or not cell for cell in line) for line in cells]
            lines = [
                None if skip else _line(state, line, grid.token, upright=False)
                for line, skip in zip(cells, skipped, strict=True)
            ]
            return _listed(state, lines, grid.token, upright=True)
    size = (state.flexible_size(), state.flexible_size())
    return state.opaque((grid,), "is a matrix with dots", size)


def choices(state: State, top: Row, bottom: Row) -> Term:
    """A binomial coefficient or, over a list of counts, a multinomial one."""
    if not has(bottom, (",", r"\dots")):
        return t.Call("binomial", (state.term(top), state.term(bottom)))
    parts = split(bottom) if has(bottom, ",") else [(item,) for item in bottom]
    factors: list[Syntax] = []
    for part in filter(None, parts):
        token = part[0].token
        factors += part if _is_dots(part) else (Group(token, "(", part, ")"), Mark(token, "!"))
    return t.Div(t.Call("factorial", (state.term(top),)), state.term(tuple(factors)))


def _is_binomial(state: State, grid: Grid) -> bool:
    """Two counts, one above the other."""
    used = letters(tuple(item for cell in grid.rows for item in cell))
    counts = all(state.usage.is_count(name) or state.lexicon.is_index(name) for name in used)
    counts |= len(grid.rows) == 2 and len(grid.rows[1]) > 2 and _lists_counts(state, *grid.rows)
    if not (state.lenient and len(grid.cells) == len(grid.rows) == 2 and used and counts):
        return False
    return state.prefers(
        grid.latex, "a binomial coefficient", "a column", likely=grid.environment != "bmatrix"
    )


def _lists_counts(state: State, top: Row, bottom: Row) -> bool:
    return state.usage.is_count(spelled(top)) and has(bottom, (r"\dots",)) and not has(bottom, "+-")


def _cases(state: State, grid: Grid) -> Term:
    values, conditions = [], []
    for line in grid.cells:
        value, condition = _branch([cell for cell in line if cell], grid)
        values.append(state.term(value))
        otherwise = any(word(item).lower() in _OTHERWISE for item in _flat(condition))
        conditions.append(() if otherwise else _condition(state, condition))
    if not values:
        raise Unreadable("there is no case", grid.token)
    return t.Cases(tuple(zip(algebra.alike(state, values), conditions, strict=True)))


def _condition(state: State, row: Row) -> tuple[t.Fact, ...]:
    """One that is not understood is known to be true or false, and no more."""
    try:
        return tuple(state.fact(row))
    except Unreadable as error:
        return (t.Relation(">", state.unmodelled(row, error, t.SCALAR), t.ZERO),)


def _flat(row: Row) -> list[Syntax]:
    return [inner for item in row for inner in (item.items if isinstance(item, Group) else (item,))]


def _branch(cells: list[Row], grid: Grid) -> tuple[Row, Row]:
    """The value and its condition, whether an ampersand, a comma, a word or a bracket sets them apart."""
    first, rest = cells[0], tuple(item for cell in cells[1:] for item in cell)
    for at, item in enumerate(first):
        opens_condition = (
            isinstance(item, Group) and has(item.items, SIGN_KINDS) and at == len(first) - 1 and not rest
        )
        if at and (mark(item) in (",", ";") or word(item) in ("if", "for", *_OTHERWISE) or opens_condition):
            return first[:at], (*first[at:], *rest)
    if not rest:
        raise Unreadable("a case has no condition", grid.token)
    return first, rest
