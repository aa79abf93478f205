"""Numbers as they are typed outside mathematics: 1e-3, 3 x 4 and mixed fractions."""

from __future__ import annotations

from fractions import Fraction

from prml_sym.latex.notation.state import State
from prml_sym.latex.syntax.tree import Command, Letter, Mark, Numeral, Row, core, spelled
from prml_sym.terms import nodes as t
from prml_sym.terms.nodes import Term

_LONGEST = 30


def read(state: State, row: Row, at: int) -> tuple[Term, int] | None:
    number = row[at]
    if not (state.lenient and isinstance(number, Numeral) and at + 1 < len(row)):
        return None
    if len(number.digits) > _LONGEST:
        return None
    return _scientific(state, number, row, at + 1) or _mixed(state, number, row, at + 1)


def with_crosses_multiplying(state: State, row: Row) -> Row:
    """No number follows a variable in a product, so an x between two numbers is a sign."""
    crosses = [
        at
        for at in range(1, len(row) - 1)
        if state.lenient and isinstance(core(row[at - 1]), Numeral) and row[at].latex == "x"
        if isinstance(core(row[at + 1]), Numeral)
    ]
    if not crosses or not state.prefers("an x between numbers", "a sign", "a variable", likely=True):
        return row
    return tuple(Mark(item.token, r"\times") if at in crosses else item for at, item in enumerate(row))


def _scientific(state: State, number: Numeral, row: Row, at: int) -> tuple[Term, int] | None:
    """2e-1 may as well hold Euler's number."""
    end = at + 2 + (spelled(row[at + 1 : at + 2]) in ("+", "-"))
    letter = row[at]
    is_upright = isinstance(letter, Letter) and (letter.letter, letter.font) == ("e", "upright")
    if (
        not (is_upright or letter.latex in ("e", "E"))
        or end > len(row)
        or not isinstance(row[end - 1], Numeral)
    ):
        return None
    exponent, digits = spelled(row[at + 1 : end]), row[end - 1].latex
    is_close = row[end - 1].token.column - letter.token.column <= end - 1 - at + is_upright
    if not (is_close and digits.isdecimal() and len(digits) < 3):
        return None
    likely = number.digits == "1" or "." in number.digits or digits == exponent or digits[0] == "0"
    likely |= is_upright
    if not state.prefers(spelled(row[at - 1 : end]), "one number", "a formula in e", likely=likely):
        return None
    scale, places = Fraction(10) ** int(exponent), len(number.digits.partition(".")[2])
    value = t.Number(Fraction(number.digits) * scale)
    if places:
        state.decimals.append((value, scale / (2 * 10**places)))
    return value, end


def _mixed(state: State, number: Numeral, row: Row, at: int) -> tuple[Term, int] | None:
    fraction = row[at]
    if not (isinstance(fraction, Command) and fraction.name == r"\frac"):
        return None
    typed = (number.digits, *map(spelled, fraction.operands))
    if not all(each.isdecimal() and len(each) < _LONGEST for each in typed):
        return None
    whole, top, bottom = map(int, typed)
    is_alone = not any(side.letters for side in state.relation)
    if not (top < bottom and is_alone):
        return None
    if state.prefers(spelled(row[at - 1 : at + 1]), "a product", "a mixed number", likely=whole != 1):
        return None
    return t.Number(whole + Fraction(top, bottom)), at + 1
