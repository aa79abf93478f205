"""The value of a term at given data."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from fractions import Fraction
from numbers import Rational
from typing import Any

from flint import arb, fmpq

from prml_sym.claims import Context
from prml_sym.numeric.arithmetic import matrices
from prml_sym.numeric.arithmetic.budget import USUAL_BITS, Undefined, meter, precision
from prml_sym.numeric.arithmetic.matrices import Size, Value
from prml_sym.numeric.arithmetic.scalars import Scalar, plain, rational
from prml_sym.numeric.evaluate.evaluator import Evaluator, Indices
from prml_sym.numeric.evaluate.scope import ROOT
from prml_sym.numeric.evaluate.vocabulary import vocabulary_of
from prml_sym.terms import nodes as t

WORK = 20_000_000


def value_of(term: t.Term, context: Context, values: Mapping[t.Symbol, Any]) -> Any:
    """A `Fraction` if the value is exact, else a float; a list for a column, a list of rows for a matrix.

    `values` gives a number, a list or a list of rows for each free symbol. A family, named by any member,
    takes a list (its first item is member 1) or a function of the indices. A function takes a Python function
    of its indices and arguments, and cannot be differentiated. A subset takes a collection of integers.
    Only the definitions and distributions of `context` are used. Raises `NoValue` if there is no value.
    """
    with meter.allowance(WORK), precision(USUAL_BITS):
        return _exported(_Data(context, values).value(term, ROOT))


class _Data(Evaluator):
    def __init__(self, context: Context, values: Mapping[t.Symbol, Any]) -> None:
        super().__init__(vocabulary_of(context))
        self.data = {symbol.key: value for symbol, value in values.items()}

    def _member(self, symbol: t.Symbol, indices: Indices, arguments: Sequence[Value]) -> Any:
        if symbol.key not in self.data:
            raise Undefined(f"no value was given for {symbol.name}")
        given = self.data[symbol.key]
        if callable(given):
            return given(*indices, *map(_exported, arguments))
        for index in indices:
            if not 1 <= index <= len(given):
                raise Undefined(f"no value was given for member {index} of {symbol.name}")
            given = given[index - 1]
        return given

    def free_value(
        self, symbol: t.Symbol, indices: Indices, arguments: Sequence[Value], size: Size, outcome: int = 0
    ) -> Value:
        entries = _flattened(self._member(symbol, indices, arguments))
        if len(entries) != size[0] * size[1]:
            raise Undefined(f"the value given for {symbol.name} is not {size[0]} by {size[1]}")
        return matrices.matrix(*size, entries)

    def in_subset(self, label: t.Symbol, indices: Indices, element: int) -> bool:
        return element in self._member(label, indices, ())

    def probabilities(self, group: t.Random) -> list[Scalar]:
        raise Undefined("an arbitrary distribution cannot be given as data")


def _flattened(given: Any) -> list[Scalar]:
    if hasattr(given, "__len__"):
        return [entry for part in given for entry in _flattened(part)]
    if isinstance(given, Rational):
        return [fmpq(int(given.numerator), int(given.denominator))]
    return [rational(Fraction(float(given)))]


def _exported(value: Value) -> Any:
    rows = [[_exported_number(entry) for entry in row] for row in matrices.rows_of(value)]
    if len(rows[0]) > 1:
        return rows
    return [row[0] for row in rows] if len(rows) > 1 else rows[0][0]


def _exported_number(number: Scalar) -> Fraction | float:
    if number is not plain(number):
        raise Undefined("a function given as data cannot be differentiated")
    return Fraction(int(number.p), int(number.q)) if type(number) is fmpq else float(arb(number))
