"""What can be seen of a scope's letters from syntax alone: which are summed over, which are limits."""

from __future__ import annotations

from dataclasses import dataclass, field

from prml_sym.latex import names
from prml_sym.latex.syntax import (
    Letter,
    Mark,
    Numeral,
    Row,
    Scripted,
    Syntax,
    core,
    has,
    letters,
    mark,
    relations,
    scripted,
    spelled,
    split,
    walk,
)
from prml_sym.latex.vocabulary import words

SUMMATIONS = (r"\sum", r"\prod")
INDEX_LETTERS = words(r"i j k l m n \ell")
COUNT_LETTERS = words("N M D K")


@dataclass
class Census:
    letters: set[str] = field(default_factory=set)
    running: set[str] = field(default_factory=set)
    """Letters that count: they are summed over, or stand in a subscript such as t-1."""
    limits: set[str] = field(default_factory=set)
    """Letters in upper limits, and in the last subscript of a list with dots."""
    from_zero: set[str] = field(default_factory=set)
    """Letters whose subscripts start at 0."""
    dotted: set[str] = field(default_factory=set)
    """Letters that are listed with dots."""
    unsummed: set[str] = field(default_factory=set)
    """Letters that occur on a side with no sum over them."""
    alone: set[str] = field(default_factory=set)
    """Letters that are a whole side."""
    squared: set[str] = field(default_factory=set)
    inverted: set[str] = field(default_factory=set)
    """Letters with no subscript that are inverted or transposed."""
    bold: bool = False
    bold_matrices: bool = False
    transposes: bool = False
    calculus: bool = False
    pi_varies: bool = False

    def add(self, side: Row) -> None:
        rows = list(walk(side))
        summed: set[str] = set()
        for row in rows:
            for at, item in enumerate(row):
                if mark(item) in SUMMATIONS:
                    summed.update(self._add_sum(scripted(item), row[at + 1 :]))
                elif isinstance(item, Scripted):
                    self._add_scripted(item, has(row, (r"\dots",)))
                self.calculus |= mark(item) in (r"\int", r"\partial")
            text = spelled(row) if r"\pi" in letters(row) else ""
            self.pi_varies |= text in (r"1-\pi", r"\partial\pi")
        self.letters |= letters(side)
        kinds = set(map(names.kind_of, letters(side)))
        self.bold |= bool(kinds - {"scalar"})
        self.bold_matrices |= "matrix" in kinds
        self.unsummed |= letters(side) - summed
        if len(side) == 1 and isinstance(side[0], Letter):
            self.alone.add(side[0].latex)

    def _add_sum(self, operator: Scripted, rest: Row) -> list[str]:
        variables = [letter for item in summed_variables(operator.below) for letter in letters((core(item),))]
        self.running.update(letter for letter in variables if not names.is_capital(letter))
        self.limits |= letters(operator.above)
        if spelled(operator.below).endswith("=0"):
            for row in walk(rest):
                subscripted = (item for item in row if isinstance(item, Scripted) and len(item.below) == 1)
                self.from_zero.update(
                    item.base.latex for item in subscripted if item.below[0].latex in variables
                )
        return variables

    def _add_scripted(self, item: Scripted, among_dots: bool) -> None:
        self.transposes |= is_transposed(item)
        if spelled(item.above) == "2":
            self.squared.add(item.base.latex)
        below = item.below
        if not below and (is_transposed(item) or spelled(item.above) == "-1"):
            self.inverted.add(item.base.latex)
        if len(below) == 3 and has(below[1:2], "+-") and isinstance(below[2], Numeral):
            self.running.update(letter for letter in below[0].letters if not names.is_capital(letter))
        if among_dots and below and isinstance(item.base, Letter):
            self.dotted.add(item.base.latex)
            self.limits.update(filter(names.is_capital, letters(below)))
            if spelled(below) == "0":
                self.from_zero.add(item.base.latex)

    def is_count(self, letter: str) -> bool:
        if letter in self.limits:
            return names.is_capital(letter)
        return letter in COUNT_LETTERS and (letter == "N" or letter not in self.inverted)


def is_transposed(item: Syntax) -> bool:
    above = item.above if isinstance(item, Scripted) else ()
    return len(above) == 1 and (
        mark(above[0]) == r"\top" or (isinstance(above[0], Letter) and above[0].letter == "T")
    )


def summed_variables(below: Row) -> list[Syntax]:
    """The variables that a sum's subscript introduces."""
    found: dict[str, Syntax] = {}
    for part in split(below):
        sides, kinds = relations(part)
        named = sides[1:-1] if len(kinds) > 1 else sides[:1]
        for item in (item for side in named for item in side if not isinstance(item, Mark | Numeral)):
            found.setdefault(item.latex, item)
    return [item for item in found.values() if isinstance(core(item), Letter)]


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


def binds(item: Syntax, letter: str) -> bool:
    return mark(item) in SUMMATIONS and any(
        core(variable).latex == letter for variable in summed_variables(scripted(item).below)
    )
