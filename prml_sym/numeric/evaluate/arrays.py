"""The operations of `terms.arrays`, worked out on the entries and not from their unfoldings."""

from __future__ import annotations

from collections.abc import Callable
from operator import mul
from typing import TYPE_CHECKING, Any

from prml_sym.numeric.arithmetic import matrices
from prml_sym.numeric.arithmetic.budget import Undefined
from prml_sym.numeric.arithmetic.functions import SMOOTH, divide, exp
from prml_sym.numeric.arithmetic.matrices import Value, entries_of, rows_of, size_of
from prml_sym.numeric.arithmetic.scalars import ZERO, Scalar
from prml_sym.numeric.evaluate.scope import Bound, Scope
from prml_sym.terms import arrays
from prml_sym.terms import nodes as t

if TYPE_CHECKING:
    from prml_sym.numeric.evaluate.evaluator import Evaluator


def _map(evaluator: Evaluator, term: arrays.Map, scope: Scope) -> Value:
    def at(entry: Scalar) -> Scalar:
        return evaluator.scalar(term.body, scope.with_index(term.variable.key, Bound(entry)))

    return matrices.each(evaluator.value(term.operand, scope), at)


def _hadamard(evaluator: Evaluator, term: arrays.Hadamard, scope: Scope) -> Value:
    left, right = evaluator.value(term.left, scope), evaluator.value(term.right, scope)
    if size_of(left) != size_of(right):
        raise Undefined("matrices of different shapes are multiplied entry by entry")
    return matrices.matrix(*size_of(left), list(map(mul, entries_of(left), entries_of(right))))


def _exponentials(scores: Value, shape: t.Shape) -> list[list[Scalar]]:
    """In the groups that are normalised together. The shape as written decides, since a width may be 1."""
    groups = [entries_of(scores)] if shape[1] == t.ONE else rows_of(scores)
    return [list(map(exp, group)) for group in groups]


def _softmax(evaluator: Evaluator, term: arrays.Softmax, scope: Scope) -> Value:
    scores = evaluator.value(term.operand, scope)
    shares: list[Scalar] = []
    for group in _exponentials(scores, term.shape):
        total = sum(group, ZERO)
        shares += (divide(weight, total) for weight in group)
    return matrices.matrix(*size_of(scores), shares)


def _log_sum_exp(evaluator: Evaluator, term: arrays.LogSumExp, scope: Scope) -> Value:
    groups = _exponentials(evaluator.value(term.operand, scope), term.operand.shape)
    return matrices.matrix(len(groups), 1, [SMOOTH["log"](sum(group, ZERO)) for group in groups])


def _kronecker(evaluator: Evaluator, term: arrays.Kronecker, scope: Scope) -> Value:
    left, right = (rows_of(evaluator.value(side, scope)) for side in (term.left, term.right))
    height, width = len(right), len(right[0])
    return matrices.tabulate(
        len(left) * height,
        len(left[0]) * width,
        lambda i, j: left[i // height][j // width] * right[i % height][j % width],
    )


def _vec(evaluator: Evaluator, term: arrays.Vec, scope: Scope) -> Value:
    entries = entries_of(matrices.transpose(evaluator.value(term.matrix, scope)))
    return matrices.matrix(len(entries), 1, entries)


RULES: dict[type, Callable[[Evaluator, Any, Scope], Value]] = {
    arrays.Map: _map,
    arrays.Hadamard: _hadamard,
    arrays.Softmax: _softmax,
    arrays.LogSumExp: _log_sum_exp,
    arrays.Kronecker: _kronecker,
    arrays.Vec: _vec,
}
