"""Arithmetic that matrix algebra forbids, and that a text which works entry by entry means as arrays do.

Elsewhere 1 - h, or a matrix plus a vector, stays a fault of shape.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence

from prml_sym.latex.notation.state import State
from prml_sym.latex.syntax import names
from prml_sym.latex.syntax.vocabulary import ACTIVATION_WORDS, NETWORK_WORDS
from prml_sym.terms import arrays
from prml_sym.terms import nodes as t
from prml_sym.terms import queries as q
from prml_sym.terms.node import Key
from prml_sym.terms.nodes import ONE, ZERO, Term
from prml_sym.terms.shapes import misfits

_ENTRYWISE = (arrays.Map, arrays.Hadamard, arrays.Softmax)
_TARGETS = ("t", "y")
_BIASES, _WEIGHTS = ("b", "c", r"\beta"), ("W", r"\Theta")


def is_entrywise(state: State, *terms: Term) -> bool:
    """The words, the scope's signs or these terms show that arrays are worked on entry by entry."""
    usage = state.usage
    if (
        state.said.declarations.elementwise
        or state.evidence.activates
        or usage.mapped
        or not NETWORK_WORDS.isdisjoint(usage.words)
    ):
        return True
    return not usage.marks.isdisjoint((r"\odot", r"\oslash")) or any(map(_shows_entries, terms))


def _shows_entries(term: Term) -> bool:
    return not term.scalar and q.contains(term, *_ENTRYWISE)


def mapped(state: State, function: Callable[[Term], Term], operand: Term, *others: Term) -> Term:
    """`others` are the terms that the function's formula holds."""
    if operand.scalar:
        return function(operand)
    taken = {Key(name) for name in state.usage.letters}.union(*(other.free for other in others))
    value = arrays.mapped(function, operand, taken)
    body = value.children[0]
    state.learnt.activates |= isinstance(body, t.Symbol) or (
        isinstance(body, t.Call) and body.function in ("tanh", "max")
    )
    return value


def acts_on_entries(state: State, name: str) -> bool:
    """Whether the author's function of one argument is one of a scalar, whatever it is applied to."""
    stem = names.stem_of(name) if names.word_of(name) == name else name
    if stem in state.usage.pooling or stem in state.said.softmaxes:
        return False
    if (
        stem in state.said.elementwise
        or stem in state.usage.mapped
        or names.word_of(stem) in ACTIVATION_WORDS
    ):
        return True
    key = Key(name.replace("'", ""), 0, 1)
    head = state.lexicon.declared.get(key) or state.lexicon.heads.get(key)
    if head is not None and key in state.lexicon.declared:
        return (
            head.scalar and head.arguments[0].scalar and (not state.lenient or stem in state.customs.meanings)
        )
    if state.customs.meanings.get(stem) == "logistic":
        return (r"\mu", 0) not in state.evidence.calls  # Beside a mean, it is a deviation.
    is_defined = key in state.evidence.bodies and head is not None and head.scalar
    return is_defined and head is not None and head.arguments[0].scalar and is_entrywise(state)


def takes_entries(state: State, function: str, operand: Term) -> bool:
    """Whether a standard function of a vector or a matrix is meant of each entry.

    Of a matrix it may be a power series, and a row, or what is ill-shaped, may have lost a factor.
    """
    if any(ONE in misfit.sizes for misfit in misfits(state.sizes.resolved(operand))):
        return False
    if operand.shape[1] == ONE or function in ("tanh", "sign", "abs") or function in NETWORK_WORDS:
        return True
    if not state.lenient or not is_entrywise(state, operand):
        return not (state.lenient or may_be_square(state, operand))
    is_shown = state.said.declarations.elementwise or r"\odot" in state.usage.marks or _shows_entries(operand)
    if may_be_square(state, operand) and not is_shown:
        state.doubt("other", f"{function} of a matrix may be its power series")
    return True


def may_be_square(state: State, term: Term) -> bool:
    """Nothing gives it two different sizes."""
    rows, columns = state.sizes.shape(term)
    is_open = any(key.name[0] == "?" for key in rows.free | columns.free)
    return ONE not in term.shape and (is_open or rows == columns)


def power(state: State, base: Term, exponent: Term) -> Term | None:
    """None for the power of a scalar or of a square matrix."""
    if base.scalar or not exponent.scalar or not state.lenient or not is_entrywise(state, base):
        return None
    if exponent == t.as_term(2) and base.shape[1] == ONE and _is_residual(base):
        return None
    if may_be_square(state, base):
        is_computed = isinstance(base, _ENTRYWISE) or state.sizes.find(base.shape[0]) != state.sizes.find(
            base.shape[1]
        )
        is_inverse = exponent == t.as_term(-1)
        if is_inverse or not state.prefers(
            "the power of a matrix", "entry by entry", "a product", likely=is_computed
        ):
            return None
    elif (
        exponent == t.as_term(2)
        and base.shape[1] == ONE
        and state.reconsiders("the square of a vector", "entry by entry", "its squared length")
    ):
        return None
    return mapped(state, lambda entry: t.Power(entry, exponent), base, exponent)


def _is_residual(term: Term) -> bool:
    """The square of an output less its target is a squared error."""
    is_difference = isinstance(term, t.Add) and len(term.terms) == 2 and isinstance(term.terms[1], t.Neg)
    return is_difference and any(
        names.letter_of(key.name) in _TARGETS for key in term.free - q.counters(term)
    )


def quotient(state: State, top: Term, bottom: Term) -> Term | None:
    if bottom.scalar or not state.lenient or not is_entrywise(state, top, bottom):
        return None
    if may_be_square(state, bottom) and not _shows_entries(bottom):
        state.doubt("other", "a division by a matrix may be meant as its inverse")
    return arrays.quotient(*alike(state, top, bottom))


def alike(state: State, left: Term, right: Term) -> tuple[Term, Term]:
    """The operands of a product or a quotient entry by entry. A scalar is left as it is."""
    if not (left.scalar or right.scalar):
        if ONE in left.shape and ONE not in right.shape:
            left = _repeated(state, left, right)
        elif ONE in right.shape and ONE not in left.shape:
            right = _repeated(state, right, left)
        state.sizes.unify_shapes(left.shape, right.shape)
    return left, right


def juxtaposed(state: State, left: Term, right: Term) -> Term | None:
    """Two columns side by side, as in s(z)(1 - s(z)), have no other product."""
    if not state.lenient or left.scalar or right.scalar:
        return None
    if not (_shows_entries(left) and _shows_entries(right)):
        if not is_local_slope(left, right):
            return None
        if not isinstance(left, arrays.Hadamard):
            state.guess("a product with no sign is taken entry by entry")
        return arrays.Hadamard(*alike(state, left, right))
    if any(left.shape[axis] == right.shape[axis] == ONE for axis in (0, 1)):
        return arrays.Hadamard(*alike(state, left, right))
    arguments = [
        {part.operand for part in side.walk() if isinstance(part, arrays.Map)} for side in (left, right)
    ]
    if ONE in (*left.shape, *right.shape) or arguments[0] != arguments[1] or q.contains(left + right, t.Mul):
        return None
    chosen = state.prefers("functions of one matrix side by side", "entry by entry", "a product", likely=True)
    return arrays.Hadamard(*alike(state, left, right)) if chosen else None


def is_local_slope(left: Term, right: Term) -> bool:
    """Two arrays of one kind, of which one is such as f'(z) or 1 - a. Nobody means their matrix product."""

    def is_slope(term: Term) -> bool:
        if isinstance(term, t.Add):
            return ONE in term.shape and term.terms[0] == arrays.ones(term.terms[0].shape)
        return isinstance(term, arrays.Map) and q.contains(term.body, t.Derivative)

    kinds = {(rows == ONE, columns == ONE) for rows, columns in (left.shape, right.shape)}
    return len(kinds) == 1 and not left.scalar and (is_slope(left) or is_slope(right))


def summands(state: State, terms: Sequence[Term]) -> Sequence[Term]:
    """With a scalar repeated to the shape of the others, and a vector to that of a matrix."""
    model = next((term for term in terms if ONE not in term.shape), None)
    model = model or next((term for term in terms if not term.scalar), None)
    if model is None or not state.lenient or state.again:
        return terms
    is_meant = is_entrywise(state, *terms)
    return [_summand(state, term, model, is_meant=is_meant) for term in terms]


def _summand(state: State, term: Term, model: Term, *, is_meant: bool) -> Term:
    if isinstance(term, t.Neg):
        return t.Neg(_summand(state, term.operand, model, is_meant=is_meant))
    if term.scalar and term != ZERO and is_meant:
        if may_be_square(state, model) and not _shows_entries(model):
            state.doubt(
                "other", "a scalar that is added to a matrix may stand for a multiple of the identity"
            )
        filled = arrays.ones(model.shape)
        return filled if term == ONE else t.Mul(term, filled)
    if term.scalar or ONE not in term.shape or ONE in model.shape:
        return term
    if isinstance(term, t.Stack) and term.body == ONE:
        return arrays.ones(model.shape)
    vector = term.matrix if isinstance(term, t.Transpose) else term
    is_bias = isinstance(vector, t.Symbol) and names.letter_of(vector.name) in _BIASES
    is_layer = is_bias and isinstance(model, t.Mul) and any(map(_is_weight, q.factors(model)))
    is_reduced = isinstance(term, arrays.LogSumExp) or term in state.reductions
    return _repeated(state, term, model) if is_layer or is_reduced or _is_said(state) else term


def _is_said(state: State) -> bool:
    return state.said.declarations.broadcasts


def _is_weight(term: Term) -> bool:
    symbol = term.matrix if isinstance(term, t.Transpose) else term
    return isinstance(symbol, t.Symbol) and names.letter_of(symbol.name) in _WEIGHTS


def _repeated(state: State, vector: Term, model: Term) -> Term:
    """A row is put in each row. A column is put in each column, unless only the rows have its size."""
    rows, columns = state.sizes.shape(model)
    if vector.shape[0] == ONE:
        return t.Mul(arrays.ones((rows, ONE)), vector)
    size = state.sizes.find(vector.shape[0])
    if (size == rows) != (size == columns):
        is_row = size == columns
    elif isinstance(vector, t.Symbol):
        has_rows = not (isinstance(model, t.Mul) and _is_weight(q.factors(model)[0]))
        question = f"the broadcast of {vector.name}"
        is_row = state.prefers(question, "to each row", "to each column", likely=has_rows)
    else:
        is_row = False
    if is_row:
        return t.Mul(arrays.ones((rows, ONE)), t.Transpose(vector))
    return t.Mul(vector, arrays.ones((ONE, columns)))
