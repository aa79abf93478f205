"""The part of the script API that networks are written in."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

from prml_sym.terms import arrays
from prml_sym.terms import nodes as t
from prml_sym.terms.node import Key
from prml_sym.terms.nodes import Operand, Term, as_term

__all__ = [
    "basis", "elementwise", "gelu", "hadamard", "kron", "logit", "logsumexp", "ones", "relu", "sigmoid",
    "silu", "softmax", "softplus", "vec",
]  # fmt: skip


def elementwise(function: Callable[[Term], Operand], array: Operand) -> Term:
    """A function of a scalar, at each entry: `elementwise(tanh, v)`, `elementwise(lambda x: x**2, A)`."""
    sample = as_term(function(t.Symbol("?entry")))
    if not sample.scalar:
        raise TypeError("elementwise takes a function whose value is a scalar")
    return arrays.mapped(
        lambda entry: as_term(function(entry)), as_term(array), sample.free - {Key("?entry")}
    )


def _activation(name: str) -> Callable[[Operand], Term]:
    return partial(elementwise, partial(t.call, name))


sigmoid, logit, relu, softplus, silu, gelu = map(
    _activation, ("sigmoid", "logit", "relu", "softplus", "silu", "gelu")
)


def hadamard(left: Operand, right: Operand) -> Term:
    return arrays.Hadamard(as_term(left), as_term(right))


def kron(left: Operand, right: Operand) -> Term:
    return arrays.Kronecker(as_term(left), as_term(right))


def vec(matrix: Operand) -> Term:
    """Its columns, one below the other."""
    return arrays.Vec(as_term(matrix))


def softmax(scores: Operand) -> Term:
    """Of a column, or else of each row."""
    return arrays.Softmax(as_term(scores))


def logsumexp(scores: Operand) -> Term:
    """Of a column, or else of each row."""
    return arrays.LogSumExp(as_term(scores))


def ones(rows: Operand, columns: Operand = 1) -> Term:
    return arrays.ones((as_term(rows), as_term(columns)))


def basis(index: Operand, size: Operand) -> Term:
    """The column with a 1 at `index`, and zeros elsewhere."""
    return arrays.basis(as_term(index), as_term(size))
