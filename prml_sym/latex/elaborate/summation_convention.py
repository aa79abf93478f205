"""Where the text declares it, an index that occurs twice in a product is summed."""

from __future__ import annotations

from collections import Counter

from prml_sym.latex.elaborate.sums import term_end
from prml_sym.latex.notation.binders import SUMMATIONS
from prml_sym.latex.notation.state import State
from prml_sym.latex.syntax import names
from prml_sym.latex.syntax.tree import (
    Command,
    Group,
    Letter,
    Mark,
    Row,
    Scripted,
    Syntax,
    letters,
    mark,
    scripted,
    split,
)
from prml_sym.terms.nodes import Term


def _counts(product: Row) -> Counter[str]:
    """How often each letter is a subscript of the factors."""
    found: Counter[str] = Counter()
    for item in product:
        found += _in_factor(item)
    for item in product:
        for letter in letters(scripted(item).below) if mark(item) in SUMMATIONS else ():
            del found[letter]
    return found


def _in_factor(item: Syntax) -> Counter[str]:
    if isinstance(item, Scripted):
        below = (each.latex for each in item.below if isinstance(each, Letter) and not each.font)
        exponent = _left_free(item.above) if item.base.latex == "e" else Counter()
        return (
            _in_factor(item.base) + Counter(name for name in below if not names.is_capital(name)) + exponent
        )
    if isinstance(item, Group | Command):
        return sum(map(_left_free, item.rows), Counter())
    return Counter()


def _left_free(row: Row) -> Counter[str]:
    """The indices that some term of a sum has just once."""
    terms = map(_counts, split(row, "+-,"))
    return Counter({letter for counts in terms for letter, count in counts.items() if count == 1})


def note_free_indices(state: State, left: Row, right: Row) -> None:
    """In y_i = a_i b_i nothing is summed, whatever the convention."""
    if state.said.declarations.summation:
        ends = [side for side in (left, right) if len(split(side, "+-")) == 1]
        state.unrepeated = frozenset(letter for side in ends for letter in _left_free(side))


def read(state: State, row: Row, at: int) -> tuple[Term, int] | None:
    """The product that starts at `at`, under its sum, if it has a repeated index."""
    if not state.said.declarations.summation or row[at].token in state.said.declarations.unsummed:
        return None
    end = term_end(row, at)
    counts = _counts(row[at:end])
    settled = state.bound.keys() | state.unrepeated
    index = next((letter for letter, count in counts.items() if count > 1 and letter not in settled), None)
    if index is None:
        return None
    if (
        counts[index] > 2
        or not state.lexicon.is_index(index)
        and index not in "abcdpqrs"
        and index[0] != "\\"
    ):
        state.gap(f"{index} may not be summed")
        state.guess(f"{index} is summed")
    token = row[at].token
    total = Scripted(token, Mark(token, r"\sum"), (Letter(token, index),))
    return state.term((total, Group(token, "(", row[at:end], ")"))), end
