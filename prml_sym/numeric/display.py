"""A counterexample as text: the symbols that were read, and the two sides."""

from __future__ import annotations

import re
from collections.abc import Sequence

from flint import arb, fmpq

from prml_sym.claims import Counterexample
from prml_sym.numeric import facts, matrices, smooth
from prml_sym.numeric.evaluator import Indices
from prml_sym.numeric.matrices import Size, Value
from prml_sym.numeric.point import Point, Reader
from prml_sym.numeric.question import Question
from prml_sym.numeric.scalars import Layer, Scalar, may_be_zero, plain
from prml_sym.numeric.scope import ROOT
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
    rows = [[number_text(entry, digits) for entry in row] for row in matrices.rows_of(value)]
    if matrices.size_of(value) == (1, 1):
        return rows[0][0]
    return "[" + ", ".join(row[0] if len(row) == 1 else f"[{', '.join(row)}]" for row in rows) + "]"


def _member_name(name: str, indices: Indices) -> str:
    if not indices:
        return name
    return f"{{{name}}}" * ("_" in name) + name * ("_" not in name) + "_{" + ",".join(map(str, indices)) + "}"


class _Recorder(Reader):
    def __init__(self, point: Point) -> None:
        super().__init__(point)
        self.shown: dict[tuple[Key, Indices, str], str] = {}
        self.outcomes: dict[tuple[Key, Indices, str], dict[int, str]] = {}
        self.whole_functions: dict[tuple[Key, Indices], None] = {}
        self.subsets: dict[tuple[Key, Indices], dict[int, bool]] = {}

    def free_value(
        self, symbol: t.Symbol, indices: Indices, arguments: Sequence[Value], size: Size, outcome: int = 0
    ) -> Value:
        value = super().free_value(symbol, indices, arguments, size, outcome)
        layered = any(isinstance(entry, Layer) for a in arguments for entry in matrices.entries_of(a))
        if arguments and (layered or symbol.key in self.point.decaying):
            self.whole_functions[symbol.key, indices] = None
        else:
            call = f"({', '.join(map(value_text, arguments))})" if arguments else ""
            self.outcomes.setdefault((symbol.key, indices, call), {})[outcome] = value_text(value)
        return value

    def in_subset(self, label: t.Symbol, indices: Indices, element: int) -> bool:
        inside = super().in_subset(label, indices, element)
        self.subsets.setdefault((label.key, indices), {})[element] = inside
        return inside

    def probabilities(self, group: t.Random) -> list[Scalar]:
        weights = super().probabilities(group)
        name = rf"\Pr({', '.join(symbol.name for symbol in group.symbols)})"
        self.shown[Key(name), (), ""] = " or ".join(map(number_text, weights))
        return weights

    def values(self) -> tuple[tuple[str, str], ...]:
        shown = {
            place: " or ".join(texts[n] for n in sorted(texts)) for place, texts in self.outcomes.items()
        }
        for (key, indices), inside in self.subsets.items():
            shown[key, indices, ""] = "{" + ", ".join(str(n) for n in sorted(inside) if inside[n]) + "}"
        for key, indices in self.whole_functions:
            shown[key, indices, "(x)"] = self._formula(key, indices)
        shown |= self.shown
        order = sorted(shown, key=lambda place: (not self.point.plan.is_size(place[0]), place))
        return tuple(
            (_member_name(key.name, i) + call, shown[key, i, call]) for key, i, call in order[:MAX_VALUES]
        )

    def _formula(self, key: Key, indices: Indices) -> str:
        if key in self.point.plan.hints:
            return "a smooth function that satisfies the assumptions"
        cells = [cell for cell in self.read if cell[:2] == (key, indices) and cell.part]
        if any(cell.row or cell.column or cell.outcome or cell.part[1:] not in "01" for cell in cells):
            return "a smooth function"
        coefficients = {"b0": "0", "q1": "0"} | {cell.part: number_text(self.read[cell]) for cell in cells}
        return (smooth.DECAYING_TEXT if key in self.point.decaying else smooth.RATIONAL_TEXT).format(
            **coefficients
        )


def counterexample(question: Question, point: Point) -> Counterexample:
    recorder, fact = _Recorder(point), question.fact
    if isinstance(fact, t.Relation):
        sides = [recorder.value(side, ROOT) for side in (fact.left, fact.right)]
        for digits in (DIGITS, 20, 50):
            left, right = (value_text(side, digits) for side in sides)
            if left != right:
                break
    elif isinstance(fact, t.Definite):
        left = value_text(recorder.value(fact.matrix, ROOT))
        right = "a symmetric positive " + ("definite" if fact.strict else "semidefinite") + " matrix"
    else:
        assert isinstance(fact, t.Member)
        left, right = value_text(recorder.value(fact.element, ROOT)), "a set that does not contain it"
        facts.holds(recorder, fact, ROOT)
    for condition in question.plan.conditions:
        if condition.is_finite:
            facts.holds(recorder, condition.fact, ROOT)
    return Counterexample(recorder.values(), left, right)
