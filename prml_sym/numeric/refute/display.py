"""A counterexample as text: the symbols that were read, and the two sides."""

from __future__ import annotations

import re

from flint import arb, fmpq

from prml_sym.claims import Counterexample
from prml_sym.numeric.arithmetic import matrices
from prml_sym.numeric.arithmetic.budget import Unbounded, Undefined
from prml_sym.numeric.arithmetic.matrices import Value
from prml_sym.numeric.arithmetic.scalars import Scalar, may_be_zero, plain
from prml_sym.numeric.evaluate.evaluator import Indices
from prml_sym.numeric.evaluate.scope import ROOT
from prml_sym.numeric.sample import smooth
from prml_sym.numeric.sample.point import Point, PointReader
from prml_sym.terms import nodes as t
from prml_sym.terms.node import Key

DIGITS = 6
MAX_FRACTION_BITS = 40
MAX_VALUES = 60


def number_text(number: Scalar, digits: int = DIGITS) -> str:
    number = plain(number)
    if type(number) is fmpq and number.height_bits() <= MAX_FRACTION_BITS:
        return str(number)
    if may_be_zero(number):
        return "0"
    return re.sub(r"(\.\d*[1-9])0+(?!\d)|\.0+(?!\d)", r"\1", str(arb(number).mid().str(digits, radius=False)))


def value_text(value: Value, digits: int = DIGITS) -> str:
    """A column is one list, and any other matrix a list of rows."""
    rows = [[_entry_text(entry, digits) for entry in row] for row in matrices.rows_of(value)]
    if matrices.size_of(value) == (1, 1):
        return rows[0][0]
    return "[" + ", ".join(row[0] if len(row) == 1 else f"[{', '.join(row)}]" for row in rows) + "]"


def _entry_text(entry: Value, digits: int) -> str:
    """Where a claim's shapes do not fit, an entry may be a matrix."""
    return value_text(entry, digits) if isinstance(entry, matrices.Matrix) else number_text(entry, digits)


def _member_name(name: str, indices: Indices) -> str:
    if not indices:
        return name
    return f"{{{name}}}" * ("_" in name) + name * ("_" not in name) + "_{" + ",".join(map(str, indices)) + "}"


def _values(reader: PointReader) -> tuple[tuple[str, str], ...]:
    point = reader.point
    outcomes: dict[tuple[Key, Indices, str], dict[int, str]] = {}
    for key, indices, outcome, arguments, value in (*reader.sightings(), *point.sightings):
        if arguments is None:
            outcomes[key, indices, "(x)"] = {0: _formula(point, key, indices)}
        else:
            call = f"({', '.join(map(value_text, arguments))})" if arguments else ""
            outcomes.setdefault((key, indices, call), {})[outcome] = value_text(value)
    shown = {place: " or ".join(texts[n] for n in sorted(texts)) for place, texts in outcomes.items()}
    cells = [cell for cell in point.allowed if cell in point.values]
    for key, indices in {cell[:2] for cell in cells if cell.part == "in"}:
        inside = sorted(
            c.row for c in cells if c[:2] == (key, indices) and c.part == "in" and point.values[c]
        )
        shown[key, indices, ""] = "{" + ", ".join(map(str, inside)) + "}"
    for group in (reader.vocabulary.groups[cell.key] for cell in cells if cell.part == "outcomes"):
        name = rf"\Pr({', '.join(symbol.name for symbol in group.symbols)})"
        shown[Key(name), (), ""] = " or ".join(map(number_text, reader.probabilities(group)))
    order = sorted(shown, key=lambda place: (not point.plan.is_size(place[0]), place))
    return tuple(
        (_member_name(key.name, i) + call, shown[key, i, call]) for key, i, call in order[:MAX_VALUES]
    )


def _formula(point: Point, key: Key, indices: Indices) -> str:
    if key in point.plan.hints:
        return "a smooth function that satisfies the assumptions"
    cells = [c for c in point.allowed if c[:2] == (key, indices) and c.part and c in point.values]
    if not cells or any(
        cell.row or cell.column or cell.outcome or cell.part[1:] not in "01" for cell in cells
    ):
        return "a smooth function"
    coefficients = {"b0": "0", "q1": "0"} | {cell.part: number_text(point.values[cell]) for cell in cells}
    if point.regime.tails and key in point.integrated.tailed:
        return smooth.tailed_text(point.regime.tails).format(**coefficients)
    if key not in point.integrated.keys:
        return smooth.RATIONAL_TEXT.format(**coefficients)
    return (smooth.DECAYING_TEXT if "a0" in coefficients else smooth.CONCAVE_TEXT).format(**coefficients)


def _side_text(reader: PointReader, side: t.Term, digits: int = DIGITS) -> str:
    try:
        return value_text(reader.value(side, ROOT), digits)
    except Undefined as reason:
        return f"undefined ({reason})"
    except Unbounded:
        return "infinite"


def counterexample(fact: t.Fact, reader: PointReader) -> Counterexample:
    """`reader` has just found `fact` to fail, and remembers its costly parts."""
    if isinstance(fact, t.Relation):
        for digits in (DIGITS, 20, 50, DIGITS):
            left, right = (_side_text(reader, side, digits) for side in (fact.left, fact.right))
            if left != right:
                break
    elif isinstance(fact, t.Definite):
        left = _side_text(reader, fact.matrix)
        right = "a symmetric positive " + ("definite" if fact.strict else "semidefinite") + " matrix"
    else:
        assert isinstance(fact, t.Member)
        left, right = _side_text(reader, fact.element), "a set that does not contain it"
    return Counterexample(_values(reader), left, right)
