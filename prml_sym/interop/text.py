"""Terms and facts as plain text, much as a script would build them."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from prml_sym.interop.symbols import plain_name
from prml_sym.terms import nodes as t
from prml_sym.terms.node import Node

_SUM, _PRODUCT, _POWER, _ATOM = range(4)
_NAMES = {"Trace": "trace", "Det": "det", "Norm": "norm", "Diag": "diag", "Identity": "eye", "Delta": "delta"}
_NAMES |= {"Covariance": "cov", "Derivative": "diff", "Member": "member", "ForAll": "for_all"}


def as_text(value: Any) -> str:
    if isinstance(value, Node):
        return _text(value)[0]
    return f"({_listed(value)})" if isinstance(value, tuple) else str(value)


def _listed(values: Iterable[Any]) -> str:
    return ", ".join(map(as_text, values))


def _at_least(tree: Node, binding: int) -> str:
    text, own = _text(tree)
    return text if own >= binding else f"({text})"


def _leading(tree: Node) -> str:
    """A first factor keeps its sign without brackets."""
    return _at_least(tree, _PRODUCT if isinstance(tree, t.Add) else _SUM)


def _text(tree: Node) -> tuple[str, int]:
    """With how tightly it holds together."""
    match tree:
        case t.Number(value):
            return str(value), _SUM if value < 0 else _ATOM if value.denominator == 1 else _PRODUCT
        case t.Add(terms):
            first, *later = (_leading(term) for term in terms)
            return first + "".join(
                f" - {each[1:]}" if each[0] == "-" else f" + {each}" for each in later
            ), _SUM
        case t.Neg(operand):
            return "-" + _at_least(operand, _PRODUCT), _SUM
        case t.Mul(left, right) | t.Div(left, right):
            text = _leading(left) + ("*" if isinstance(tree, t.Mul) else "/") + _at_least(right, _POWER)
            return text, _SUM if text[0] == "-" else _PRODUCT
        case t.Power(base, exponent):
            return f"{_at_least(base, _ATOM)}**{_at_least(exponent, _ATOM)}", _POWER
        case t.Relation(sign, left, right):
            return f"{as_text(left)} {sign} {as_text(right)}", _SUM
        case t.Definition(head, body):
            return f"{as_text(head)} = {as_text(body)}", _SUM
    return _atom(tree), _ATOM


def _atom(tree: Node) -> str:
    match tree:
        case t.Constant(label):
            return "pi" if label == "pi" else "oo"
        case t.Symbol(name, _, indices, arguments):
            scripts = f"[{_listed(indices)}]" if indices else ""
            return plain_name(name) + scripts + (as_text(arguments) if arguments else "")
        case t.Zero(sizes):
            return "zeros" + as_text(sizes)
        case t.Call(function, operands):
            return function + as_text(operands)
        case t.Density(family, value, parameters):
            return family + as_text((value, *parameters))
        case t.Transpose(matrix):
            return _at_least(matrix, _ATOM) + ".T"
        case t.Entry(matrix, row, column):
            place = (row,) if matrix.shape[1] == t.ONE else (row, column)
            return f"{_at_least(matrix, _ATOM)}[{_listed(place)}]"
        case t.Block(rows):
            return "Matrix([" + ", ".join(f"[{_listed(row)}]" for row in rows) + "])"
        case t.Cases(branches):
            return "cases" + as_text(tuple((value, *(facts or (None,))) for value, facts in branches))
        case t.Stack(body, variable, height):
            return "rows" + as_text((body, (variable, 1, height)))
        case t.At(body, bindings):
            return "subs" + as_text((body, *bindings))
        case t.Expectation(body):
            return f"E({_listed((body, *filter(None, tree.field_values[1:])))})"
        case t.Definite(matrix, strict):
            return f"{'' if strict else 'semi'}definite({as_text(matrix)})"
        case t.Interval(lower, upper, lower_closed, upper_closed):
            return "(["[lower_closed] + _listed((lower, upper)) + ")]"[upper_closed]
        case t.Finite(elements):
            return f"{{{_listed(elements)}}}"
    fields = tree.field_values
    if isinstance(tree, t.Binder) and len(fields) == 3 and isinstance(fields[2], t.Domain):
        ends = fields[2].children if isinstance(fields[2], t.Range | t.Interval) else fields[2:]
        fields = (tree.body, (tree.variable, *ends))
    return _NAMES.get(type(tree).__name__, type(tree).__name__) + as_text(fields)
