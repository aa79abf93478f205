"""Sets as they are written: number systems, intervals, and lists with or without dots."""

from __future__ import annotations

from prml_sym.latex.notation.state import State
from prml_sym.latex.syntax.errors import Unreadable, Unsupported
from prml_sym.latex.syntax.tree import (
    Group,
    Letter,
    Mark,
    Numeral,
    Row,
    core,
    has,
    letters,
    mark,
    scripted,
    spelled,
    split,
    word,
)
from prml_sym.latex.syntax.vocabulary import SIGN_KINDS
from prml_sym.terms import nodes as t
from prml_sym.terms.node import Key
from prml_sym.terms.nodes import INFINITY, ZERO, Term

_SYSTEMS: dict[str, t.Domain] = {"R": t.REALS, "N": t.NATURALS, "Z": t.INTEGERS}
_POSITIVE = ("+", "++", ">0")
_NOT_NEGATIVE = (r"\ge0", "0")


def _system(row: Row) -> str:
    base = core(row[0]) if len(row) == 1 else None
    is_system = (
        isinstance(base, Letter)
        and base.letter in _SYSTEMS
        and (base.font in (r"\mathbb", "bold", "upright") or base.latex == "R")
    )
    return base.letter if isinstance(base, Letter) and is_system else ""


def space_shape(state: State, row: Row) -> t.Shape | None:
    """The shape of the members of a real space."""
    if _system(row) != "R" or scripted(row[0]).below or spelled(scripted(row[0]).above) in _POSITIVE:
        return None
    above = scripted(row[0]).above
    # A letter such as K may be a number of classes here, and a matrix of keys further on.
    shaped = (name for name in letters(above) if Key(name) in state.evidence.kinds)
    with state.binding({name: t.Symbol(f"{{{name}}}") for name in shaped}):
        sizes = [state.term(part) for part in split(above, (r"\times", ","))] if above else []
    if len(sizes) > 2:
        raise Unsupported("an array of three dimensions is not supported", row[0].token)
    for size in sizes:
        state.count(size)
    rows, columns = (*sizes, t.ONE, t.ONE)[:2]
    return rows, columns


def elements(state: State, row: Row) -> t.Domain:
    """The set of the values in a list."""
    parts: list[Row] = []
    for part in split(row):  # A comma beside the dots is often left out.
        pieces = split(part, (r"\dots",))
        parts += (
            [part]
            if len(pieces) == 1
            else [piece for piece in (pieces[0], (Mark(part[0].token, r"\dots"),), pieces[-1]) if piece]
        )
    gaps = [at for at, part in enumerate(parts) if spelled(part) == r"\dots"]
    if not gaps:
        return t.Finite(tuple(value for part in parts for value in _signed_values(state, part)))
    if len(gaps) > 1 or not gaps[0] or gaps[0] < len(parts) - 2:
        raise Unreadable("the list with dots is not understood", row[0].token)
    start = [state.term(part) for part in parts[: gaps[0]]]
    numbers = [term.value for term in start if isinstance(term, t.Number)]
    if any(second - first != 1 for first, second in zip(numbers, numbers[1:], strict=False)):
        raise Unsupported("the list with dots does not go in steps of 1", row[0].token)
    upper = state.term(parts[-1]) if gaps[0] < len(parts) - 1 else INFINITY
    state.count(upper)
    return t.Range(start[0], upper)


def with_dots_for_colon(row: Row) -> Row:
    """The range 1:n as 1...n."""
    is_range = len(split(row, (":",))) == 2 and not has(row, (",", *SIGN_KINDS))
    return tuple(Mark(item.token, r"\dots") if is_range and mark(item) == ":" else item for item in row)


def _signed_values(state: State, part: Row) -> list[Term]:
    if part and mark(part[0]) == r"\pm":
        return [state.term((Mark(part[0].token, sign), *part[1:])) for sign in "-+"]
    return [state.term(part)]


def listed_set(state: State, row: Row) -> t.Domain | None:
    """None for a set that is only named."""
    sides = split(row, (r"\setminus",))
    if len(sides) == 2 and (whole := listed_set(state, sides[0])):
        removed = listed_set(state, sides[1])
        for element in removed.elements if isinstance(removed, t.Finite) else (state.term(sides[1]),):
            whole = t.Without(whole, element)
        return whole
    if system := _system(row):
        return _number_system(system, spelled(scripted(row[0]).below or scripted(row[0]).above))
    only = row[0] if len(row) == 1 else None
    if only and word(only) == "simplex":
        return t.Simplex()
    if has(row, (r"\dots", ":")):
        return elements(state, with_dots_for_colon(row))
    if len(parts := split(row)) > 1 and all(len(p) == 1 and isinstance(p[0], Numeral) for p in parts):
        return elements(state, row)  # Its braces were typed bare, or Markdown took their backslashes.
    if not isinstance(only, Group):
        return None
    if only.opener == "[" and not has(only.items, ",;"):  # The first n whole numbers.
        start = () if has(only.items, (r"\dots", ":")) else (Numeral(only.token, "1"), Mark(only.token, ":"))
        return elements(state, with_dots_for_colon((*start, *only.items)))
    if only.opener == r"\{":
        return elements(state, only.items)
    ends = split(only.items)
    if len(ends) != 2:
        return None
    lower, upper = map(state.term, ends)
    if not (lower.scalar and upper.scalar):
        raise Unsupported("a segment between two vectors is not supported", only.token)
    return t.Interval(
        lower,
        upper,
        only.opener == "[" and lower != t.Neg(INFINITY),
        only.closer == "]" and upper != INFINITY,
    )


def _number_system(system: str, restriction: str) -> t.Domain | None:
    if not restriction:
        return _SYSTEMS[system]
    if restriction not in (*_POSITIVE, *_NOT_NEGATIVE):
        return None
    if system == "R":
        return t.Interval(ZERO, INFINITY, restriction in _NOT_NEGATIVE)
    return t.NATURALS if restriction in _POSITIVE else t.Range(ZERO, INFINITY)
