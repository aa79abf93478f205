"""Standard functions that are written in terms of those which the engines know, each on its real domain."""

from __future__ import annotations

from collections.abc import Callable

from prml_sym.terms import nodes as t
from prml_sym.terms.abbreviations import HALF
from prml_sym.terms.nodes import Term

INVERSES = {
    "erf": "erfinv",
    "normcdf": "norminv",
    **{name: f"arc{name}" for name in ("sin", "cos", "tan")},
    **{name: f"ar{name}" for name in ("sinh", "cosh", "tanh")},
}


def _call(function: str, operand: Term) -> Term:
    return t.Call(function, (operand,))


def _arcsin(x: Term) -> Term:
    """By the half angle, so that it has a value at 1 and -1 too."""
    return 2 * _call("arctan", x / (1 + (1 - x**2) ** HALF))


DERIVED: dict[str, Callable[[Term], Term]] = {
    "sec": lambda x: 1 / _call("cos", x),
    "csc": lambda x: 1 / _call("sin", x),
    "cot": lambda x: _call("cos", x) / _call("sin", x),
    "sech": lambda x: 1 / _call("cosh", x),
    "csch": lambda x: 1 / _call("sinh", x),
    "coth": lambda x: 1 / _call("tanh", x),
    "arcsin": _arcsin,
    "arccos": lambda x: t.PI / 2 - _arcsin(x),
    "arsinh": lambda x: _call("log", x + (x**2 + 1) ** HALF),
    "arcosh": lambda x: _call("log", x + (x**2 - 1) ** HALF),
    "artanh": lambda x: _call("log", (1 + x) / (1 - x)) / 2,
}
