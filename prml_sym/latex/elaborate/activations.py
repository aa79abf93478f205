"""The functions of networks that take a whole vector or matrix: softmax, log-sum-exp, vec and sums."""

from __future__ import annotations

from dataclasses import replace

from prml_sym.latex.elaborate import algebra, entrywise
from prml_sym.latex.elaborate.premises import free_indices
from prml_sym.latex.notation.sizes import unknown
from prml_sym.latex.notation.state import State
from prml_sym.latex.syntax.tree import Letter, Mark, Row, Scripted, core, letters, relations, spelled, word
from prml_sym.terms import arrays
from prml_sym.terms import nodes as t
from prml_sym.terms.node import Key
from prml_sym.terms.nodes import ONE, Term
from prml_sym.terms.substitution import fresh, substitute

NORMALISERS = ("softmax", "logsoftmax", "logsumexp")
OF_WHOLES = (*NORMALISERS, "vec", "rowsum", "colsum")


def applied(state: State, function: str, operand: Term, item: Scripted, uses: int) -> tuple[Term, Scripted]:
    """The value, and the scripts of the name that are left. `uses` is how many index uses came before."""
    if function in NORMALISERS and operand.scalar and (index := _running_index(state, operand, item.below)):
        return _of_member(state, function, operand, index, item, uses), replace(item, below=())
    if operand.scalar:
        entrywise.as_array(state, operand, None if function in NORMALISERS else "matrix")
    if operand.scalar or (item.below and function != "softmax" and function != "logsoftmax"):
        state.gap(f"{item.latex} of {'a scalar' if operand.scalar else 'this kind'} is not known")
        return t.Symbol(item.latex, t.SCALAR, (), (operand,)), replace(item, below=())
    if function == "vec":
        return arrays.Vec(operand), item
    if function not in NORMALISERS:
        rows, columns = operand.shape
        total = (
            operand * arrays.ones((columns, ONE))
            if function == "rowsum"
            else arrays.ones((ONE, rows)) * operand
        )
        state.reductions.add(total)
        return total, item
    axis = spelled(item.below).removeprefix(r"\mathrm{").removesuffix("}")
    if ONE in operand.shape:
        return _normalised(state, function, operand, item), item
    item = replace(item, below=()) if axis.startswith(("row", "col")) else item
    if axis.startswith("col") or (not axis.startswith("row") and _is_by_columns(state)):
        return t.Transpose(_normalised(state, function, t.Transpose(operand), item)), item
    return _normalised(state, function, operand, item), item


def _is_by_columns(state: State) -> bool:
    if said := state.said.declarations.softmax_axis:
        return said == "columns"
    if not state.lenient or state.prefers(
        "the softmax of a matrix", "of each row", "of each column", likely=True
    ):
        return False
    state.guess("the softmax of a matrix is that of each column")
    return True


def _normalised(state: State, function: str, scores: Term, item: Scripted) -> Term:
    value = standard(function, scores)
    if not is_defined(state, item):
        return value
    name = item.base.latex
    key = Key(name, 0, 1)
    if state.learning and not value.scalar:
        state.evidence.kinds.setdefault(key, "column" if ONE in value.shape else "matrix")
    call = state.symbol(name, (), (scores,))
    head = state.lexicon.heads.get(key) or state.heads.get(key, call)
    if algebra.is_row(scores) or [size == ONE for size in head.arguments[0].shape] != [
        size == ONE for size in scores.shape
    ]:
        _doubt_standard(state, item)
        return value
    state.sizes.unify_shapes(head.arguments[0].shape, scores.shape)
    state.sizes.unify_shapes(call.shape, value.shape)
    variable = t.Symbol("u", scores.shape)
    state.standing.append(t.Definition(replace(call, arguments=(variable,)), standard(function, variable)))
    return call


def standard(function: str, scores: Term) -> Term:
    if function == "logsumexp":
        return arrays.LogSumExp(scores)
    shares = arrays.Softmax(scores)
    return shares if function == "softmax" else arrays.mapped(lambda share: t.Call("log", (share,)), shares)


def is_defined(state: State, item: Scripted) -> bool:
    """The scope has a formula for it. The usual meaning is then only a custom, which gives way to that."""
    return state.lenient and word(item) in state.usage.defined_words


def _doubt_standard(state: State, item: Scripted) -> None:
    """Where the usual meaning is written out, though the scope's own formula has further symbols."""
    if is_defined(state, item) and state.usage.defined_words[word(item)]:
        state.gap(f"the text has a {word(item)} of its own")
        state.guess(f"{word(item)} has its usual meaning")


def _running_index(state: State, member: Term, below: Row) -> t.Symbol | None:
    """In softmax(z_i) the scores are the members of z. The last index runs, unless one is named."""
    indices = free_indices(state, member)
    named = [index for index in indices if index.name == spelled(below)]
    if below or len(indices) < 2:
        return next(iter(named if below else indices), None)
    names = [index.name for index in reversed(indices)]
    return t.Symbol(state.ask("the index over which a softmax runs", *names))


def _of_member(state: State, function: str, score: Term, index: t.Symbol, item: Scripted, uses: int) -> Term:
    _doubt_standard(state, item)
    ranges = [use for use in state.index_uses[uses:] if use.letter == index]
    first, last = (ranges[0].first, ranges[0].last) if ranges else (ONE, unknown(f"values {index.name}"))
    for use in ranges:
        state.sizes.unify(last, use.last)
    other = fresh(index, score.free | {Key(name) for name in state.usage.letters})
    weight = t.Call("exp", (score,))
    total = t.Sum(substitute(weight, {index: other}), other, t.Range(first, last))
    if function == "logsumexp":
        if index.name not in state.bound:
            state.index_uses[uses:] = [use for use in state.index_uses[uses:] if use.letter != index]
        return t.Call("log", (total,))
    return weight / total if function == "softmax" else t.Call("log", (weight / total,))


def has_limits(item: Scripted) -> bool:
    """As a sum has."""
    sides, kinds = relations(item.below)
    return kinds == ["="] and len(sides[0]) == 1 and isinstance(sides[0][0], Letter) and bool(item.above)


def over_limits(state: State, row: Row, at: int, function: str | None) -> tuple[Term, int]:
    """A word that runs over an index. The author's own is a quantity that an equation may define."""
    item = row[at]
    assert isinstance(item, Scripted)
    total, end = state.factor((replace(item, base=Mark(item.token, r"\sum")), *row[at + 1 :]), 0)
    end += at
    if function == "logsumexp" and isinstance(total, t.Sum) and total.scalar:
        return t.Call("log", (replace(total, body=t.Call("exp", (total.body,))),)), end
    quantity = t.Symbol(f"{{{spelled(row[at:end])}}}")
    state.hidden[quantity] = letters(row[at:end])
    if quantity.key not in state.evidence.bodies:
        state.gap(f"{core(item).latex} is an operator that is not known")
    return quantity, end
