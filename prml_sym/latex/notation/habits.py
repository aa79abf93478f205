"""Signs, in one row of syntax, of how an author writes."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import pairwise

from prml_sym.latex.syntax import names
from prml_sym.latex.syntax.tree import (
    Command,
    Group,
    Letter,
    Row,
    Scripted,
    core,
    has,
    is_transposed,
    letters,
    mark,
    opener,
    scripted,
    spelled,
    split,
    walk,
)
from prml_sym.latex.syntax.vocabulary import GREEK

_COEFFICIENTS = (r"\beta", r"\theta")


def calls_a_constant(item: Scripted, following: Scripted) -> bool:
    if opener(following) != "(":
        return False
    inside = core(following).rows[0]
    is_one_letter = len(inside) == 1 and isinstance(core(inside[0]), Letter) and not scripted(inside[0]).above
    if item.base.latex == r"\pi":
        return has(inside, ",;|") or (is_one_letter and not following.above)
    is_bessel = spelled(item.below) in ("0", "1") and is_one_letter
    return item.base.latex == "I" and (is_bessel or has(inside, ",;"))


def steps(row: Row) -> dict[str, set[str]]:
    """What stands in each letter's bracketed superscripts."""
    found: dict[str, set[str]] = {}
    for item in (scripted(item) for inner in walk(row) for item in inner):
        if isinstance(item.base, Letter) and item.above and opener(item.above[0]) == "(":
            found.setdefault(item.base.latex, set()).add(spelled(core(item.above[0]).rows[0]))
    return found


def subscripts(row: Row) -> dict[tuple[str, int], set[Row]]:
    """Of each letter, at each depth of nesting."""
    found: dict[tuple[str, int], set[Row]] = {}
    level, depth = list(row), 0
    while level:
        for item in level:
            if isinstance(item, Scripted) and item.below and isinstance(item.base, Letter):
                found.setdefault((item.base.latex, depth), set()).add(item.below)
        level, depth = [inner for item in level for part in item.rows for inner in part], depth + 1
    return found


def transposes_by_a_prime(row: Row) -> bool:
    """As X'X, (y - Xb)'W(y - Xb), x_i'beta and a product of bold letters do, and f'g does not."""
    for at, (item, following) in enumerate(pairwise(row)):
        first, second = core(item), core(following)
        if scripted(item).primes != 1 or not isinstance(first, Letter | Group):
            continue
        is_repeated = any(
            core(other) == first and not scripted(other).primes for other in row[at + 1 : at + 3]
        )
        if is_repeated and not mark(following) and any(map(names.is_capital, first.letters)):
            return isinstance(first, Group) or opener(following) != "("
        if isinstance(first, Letter) and isinstance(second, Letter):
            pair = {names.letter_of(first.latex).lower(), names.letter_of(second.latex).lower()}
            if all(names.is_bold(one.latex) for one in (first, second)):
                return True
            if "x" in pair and not pair.isdisjoint(_COEFFICIENTS):
                return True
    return False


def scales_the_identity(row: Row) -> bool:
    """A list ends in I, as a Gaussian's parameters do, or a multiple of I such as lambda I is added."""
    if has(row, ",") and row[-1].latex == "I":
        return True
    terms = split(row, "+-")[1:]
    return any(len(term) == 2 and core(term[0]).latex in GREEK and term[1].latex == "I" for term in terms)


def varied_constants(row: Row) -> Iterator[str]:
    """An e or a pi by which something is differentiated or integrated, and the pi of 1 - pi."""
    if spelled(row) in (r"1-\pi", r"\partial\pi", r"d\pi", r"\partial e"):
        yield row[-1].latex
    if has(row, (r"\int",)) and spelled(row[-2:]) in ("de", r"d\pi"):
        yield row[-1].latex
    for item in row:
        if isinstance(item, Command) and item.name == r"\frac" and spelled(item.operands[1]) == "de":
            yield from ["e"] * spelled(item.operands[0]).startswith("d")


def makes_pi_a_probability(left: Row, kind: str, right: Row) -> bool:
    """It is put below 1, or is given a distribution."""
    is_confined = (kind, spelled(right)) in (("<", "1"), ("<=", "1"), ("in", "(0,1)"), ("in", "[0,1]"))
    return spelled(left) == r"\pi" and (is_confined or kind == "sim" and len(right) > 1)


def acting_capitals(row: Row) -> Iterator[str]:
    """The capitals that multiply something as only a matrix can, or that have a power or two subscripts."""
    for at, item in enumerate(row):
        base, whole = core(item), scripted(item)
        if not isinstance(base, Letter) or not names.is_capital(base.latex):
            continue
        beside = row[max(at - 1, 0) : at] if is_transposed(item) else row[at + 1 : at + 2]
        others = [core(other) for other in beside if not is_transposed(other) or core(other) != base]
        is_factor = any(isinstance(one, Letter | Group) and one != base for one in others)
        is_scaled = is_transposed(item) and not any(map(names.is_capital, letters(tuple(others))))
        if (is_factor and not is_scaled) or len(whole.below) > 1 or (whole.above and not is_transposed(item)):
            yield base.latex
