"""Which letters a sum, a product or a maximum binds, as far as syntax shows."""

from __future__ import annotations

from prml_sym.latex.syntax.tree import (
    Letter,
    Mark,
    Numeral,
    Row,
    Scripted,
    Syntax,
    core,
    has,
    is_transposed,
    letters,
    mark,
    opener,
    relations,
    scripted,
    split,
    word,
)

SUMMATIONS = (r"\sum", r"\prod")
EXTREMES = ("max", "min", "sup", "inf", "argmax", "argmin")


def conditions_in(below: Row) -> list[Row]:
    """Those of a sum's subscript. In 1 <= i, j <= N both bounds hold for both letters."""
    parts = split(below)
    (lower, rising), (upper, falling) = relations(parts[0]), relations(parts[-1])
    if len(parts) < 2 or not all(kinds in (["<"], ["<="]) for kinds in (rising, falling)):
        return parts
    listed = [lower[1], *parts[1:-1], upper[0]]
    if letters(lower[0]) or not all(len(each) == 1 and isinstance(each[0], Letter) for each in listed):
        return parts
    return [(*parts[0][:-1], *each, *parts[-1][1:]) for each in listed]


def summed_variables(below: Row) -> list[Syntax]:
    """The variables that a sum's subscript introduces."""
    found: dict[str, Syntax] = {}
    for part in conditions_in(split(below, (":", "|"))[0]):
        sides, kinds = relations(part)
        named = sides[1:-1] if len(kinds) > 1 else sides[:1]
        for item in (item for side in named for item in side if not isinstance(item, Mark | Numeral)):
            found.setdefault(item.latex, item)
    return [item for item in found.values() if isinstance(core(item), Letter)]


def extreme_variable(below: Row) -> Syntax | None:
    """The one variable in the subscript of a maximum: that of x > 0, of 0 < t < T, or of |x| = 1."""
    first, *others = split(below, (",", ":"))
    sides, kinds = relations(first)
    side = sides[1] if len(kinds) > 1 else sides[0]
    if len(side) == 1 and opener(side[0]) == r"\|":
        side = core(side[0]).rows[0]
    elif len(side) == 2 and is_transposed(side[0]) and core(side[0]) == side[1]:
        side = side[1:]
    is_list = kinds != ["="] and not all(relations(other)[1] for other in others)
    is_pair = not kinds and others and relations(others[0])[0][0] != side and has(others[0], ("in",))
    return (
        side[0] if len(side) == 1 and isinstance(core(side[0]), Letter) and not (is_list or is_pair) else None
    )


def mentions(row: Row, letter: str) -> bool:
    """Whether `letter` occurs in `row` other than under a sum of its own."""
    hidden = False
    for item in row:
        if mark(item) in ("+", "-"):
            hidden = False
        elif not hidden and letter in item.letters:
            hidden = binds(item, letter)
            if not hidden and (
                isinstance(item, Letter) or any(mentions(inner, letter) for inner in item.rows)
            ):
                return True
    return False


def stands_free(row: Row, letter: str) -> bool:
    """It occurs in some term before any sum that has it in its subscript."""
    for at, item in enumerate(row):
        if mark(item) in SUMMATIONS and letter in letters(scripted(item).below):
            later = (n for n in range(at + 1, len(row)) if mark(row[n]) in ("+", "-"))
            return stands_free(row[next(later, len(row)) :], letter)
        if item.latex == letter or any(stands_free(inner, letter) for inner in item.rows):
            return True
    return False


def selecting_index(operator: Scripted) -> Syntax | None:
    """The i of a sum under y_i = k, y_i > 0 or x_i in C, which has no upper limit."""
    sides, kinds = relations(operator.below)
    if operator.above or len(kinds) != 1 or len(sides[0]) != 1 or has(operator.below, (",", r"\pm")):
        return None
    below = scripted(sides[0][0]).below
    return below[0] if len(below) == 1 and below[0].latex in ("i", "j", "n") else None


def binds(item: Syntax, letter: str) -> bool:
    if mark(item) not in SUMMATIONS and word(item) not in EXTREMES:
        return False
    variables = (*summed_variables(scripted(item).below), selecting_index(scripted(item)))
    return any(variable and core(variable).latex == letter for variable in variables)
