"""Builds sums, products and transposes while unifying their sizes.

Where a plain letter must be a vector or a matrix for the shapes to fit, it becomes one and the relation is
read again. Where nothing helps, the ill-shaped term is built all the same, for the judge to name it.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Any

from prml_sym.latex.elaborate import broadcasting, chain_rule
from prml_sym.latex.notation.state import State
from prml_sym.latex.syntax import names
from prml_sym.terms import nodes as t
from prml_sym.terms.asymptotics import Order
from prml_sym.terms.node import Key
from prml_sym.terms.nodes import ONE, ZERO, Term
from prml_sym.terms.shapes import misfits

MINUS_ONE = t.as_term(-1)
_GREEK_VECTORS = (r"\mu", r"\phi", r"\varphi", r"\psi", r"\theta")
_SMALL_NUMBERS = (r"\epsilon", r"\varepsilon", r"\delta", r"\lambda")


def is_column(term: Term) -> bool:
    return term.shape[1] == ONE and not term.scalar


def is_row(term: Term) -> bool:
    return term.shape[0] == ONE and not term.scalar


def _kind(shape: t.Shape) -> names.Kind:
    return "column" if ONE in shape else "matrix"


def factors_of(term: Term) -> Iterator[Term]:
    if isinstance(term, t.Mul):
        yield from factors_of(term.left)
        yield from factors_of(term.right)
    else:
        yield term


def _leading_symbol(term: Term) -> t.Symbol | None:
    while isinstance(term, t.Power | t.Transpose):
        term = term.base if isinstance(term, t.Power) else term.matrix
    return term if isinstance(term, t.Symbol) else None


def is_unbolded(state: State, term: Term) -> bool:
    """It holds a vector or a matrix that is written as a plain letter, and was not declared."""
    return any(map(state.lexicon.is_unbolded, term.free))


def _may_be_matrix(state: State, term: Term) -> bool:
    if isinstance(term, t.Add | t.Neg | t.Mul):
        return any(_may_be_matrix(state, part) for part in term.children if isinstance(part, Term))
    symbol = _leading_symbol(term)
    if symbol is None:
        return isinstance(term, t.Power) and _may_be_matrix(state, term.base)
    return names.is_capital(symbol.name) and not state.usage.is_count(names.letter_of(symbol.name))


def lift(state: State, term: Term, kind: names.Kind | None = None, *, freely: bool = True) -> None:
    """Turns letters of a scalar term into vectors or matrices: if not `freely`, only into bold namesakes."""
    if not term.scalar:
        return
    match term:
        case t.Symbol(name, _, _, (argument,)) if broadcasting.acts_on_entries(state, name):
            lift(state, argument, kind, freely=freely and broadcasting.is_entrywise(state))
        case t.Call("tanh" | "max", operands) if broadcasting.is_entrywise(state):
            lift(state, max(operands, key=lambda operand: len(operand.free)), kind, freely=freely)
        case t.Symbol():
            _lift_symbol(state, term, kind or ("matrix" if names.is_capital(term.name) else "column"), freely)
        case t.Entry(t.Symbol() as vector, t.Symbol() as index, t.ONE) if vector.key in state.evidence.kinds:
            member = t.Symbol(vector.name, t.SCALAR, (*vector.indices, index), vector.arguments)
            lift(state, member, kind, freely=freely)
        case t.Entry(t.Symbol() as vector, t.Number(place), t.ONE) if _has_turned_members(state, vector):
            lift(state, t.Symbol(names.compose(vector.name, str(place))), kind, freely=freely)
        case t.Add(terms):
            for part in terms:
                lift(state, part, kind, freely=freely)
        case t.Neg(inner) | t.Transpose(inner) | t.Sum(inner) | t.Expectation(inner) | t.Div(inner):
            lift(state, inner, kind, freely=freely)
        case t.Integral(t.Mul(_, operand)):
            lift(state, operand, kind, freely=freely)
        case t.Power(base) if kind != "column" and _may_be_matrix(state, base):
            lift(state, base, "matrix", freely=freely)
        case t.Derivative(_, variable) if kind == "column" or (kind and broadcasting.is_entrywise(state)):
            lift(state, variable, kind, freely=freely)
        case t.Mul():
            _lift_product(state, list(factors_of(term)), kind, freely)


def _has_turned_members(state: State, vector: t.Symbol) -> bool:
    """A plain m beside m_1^T."""
    is_plain = vector.key in state.evidence.kinds and vector.key == Key(names.stem_of(vector.name))
    return is_plain and (names.letter_of(vector.name), True) in state.usage.turned


def _lift_product(state: State, factors: list[Term], kind: names.Kind | None, freely: bool) -> None:
    if not all(factor.scalar for factor in factors):
        return
    capitals = [factor for factor in factors if _may_be_matrix(state, factor)]
    for factor in capitals:
        lift(
            state,
            factor,
            None if isinstance(factor, t.Add) and factor is factors[-1] else "matrix",
            freely=freely,
        )
    if kind != "matrix" and factors[-1] not in capitals:
        lift(state, factors[-1], "column", freely=freely)


def _lift_symbol(state: State, symbol: t.Symbol, kind: names.Kind, freely: bool) -> None:
    lexicon, key = state.lexicon, symbol.key
    counts = key.name in state.indexing or (not key.indices and state.usage.is_count(key.name))
    if key in lexicon.scalars or state.said.shape(key):
        return
    if lexicon.is_stated(key) or counts or key.name in lexicon.evidence.probabilities or key.name[0] == "{":
        return
    namesake = key._replace(name=names.emboldened(key.name))
    if lexicon.lenient and namesake != key and lexicon.knows(namesake) and lexicon.kind(namesake) == kind:
        state.again |= key not in state.emboldened
        state.emboldened.add(key)
    elif key in lexicon.declared or key in state.evidence.kinds:
        if freely and kind == "matrix" and key in lexicon.suggested and names.is_capital(key.name):
            state.learnt.contested.add(key)
    elif freely and state.learning and not _is_entry_like(state, key, kind):
        state.learn_kind(key, kind)


def _is_entry_like(state: State, key: Key, kind: names.Kind) -> bool:
    """Such as w_{ij}, N_k or a lower-case letter where a matrix is wanted."""
    if (
        kind == "matrix"
        and not names.is_capital(key.name)
        and (state.usage.bold or key.name in _SMALL_NUMBERS)
    ):
        return True
    return key.indices > 1 or (key.indices == 1 and _is_subtotal(state, key.name))


def _is_subtotal(state: State, name: str) -> bool:
    """Such as N_k."""
    return names.letter_of(name) in state.customs.counts & state.customs.totals


def shaped(state: State, term: Term, shape: t.Shape, *, freely: bool = False) -> Term:
    """`term` where something of `shape` is wanted."""
    if term == ZERO and shape != t.SCALAR:
        return t.Zero(shape)
    if term.scalar and shape != t.SCALAR:
        # Once a letter has changed, `shape` may be out of date.
        lift(state, term, _kind(shape), freely=freely and not state.again)
    elif isinstance(term, t.Symbol) and ONE not in shape and freely:
        _widen(state, term.key)
    if (term.shape[0] == ONE, term.shape[1] == ONE) == (shape[0] == ONE, shape[1] == ONE) or not (
        ONE in term.shape and ONE not in shape and state.lenient
    ):  # A vector beside a matrix may be repeated either way.
        state.sizes.unify_shapes(term.shape, shape)
    return term


def _widen(state: State, key: Key) -> None:
    """A capital that was taken for a list of numbers turns out to be a list of rows."""
    is_capital_column = state.evidence.kinds.get(key) == "column" and names.is_capital(key.name)
    if is_capital_column and state.learning and not state.again:
        state.evidence.kinds[key] = "matrix"
        state.again = True


def _is_row_symbol(part: object) -> bool:
    return isinstance(part, t.Symbol) and is_row(part)


def make_row(state: State, term: Term) -> None:
    """A lone letter that is no matrix, and of which nothing says that it is a column."""
    if not (state.learning and state.lenient and isinstance(term, t.Symbol)) or term.shape[1] != ONE:
        return
    is_open = term.key not in state.lexicon.declared and term.key not in state.evidence.rows
    if is_open and not term.arguments:
        state.evidence.rows.add(term.key)
        state.again = True


def alike(state: State, terms: Sequence[Term], *, sides: bool = False) -> list[Term]:
    """Terms that must have one shape. `sides` are those of an equation, which may introduce a letter."""
    if any(is_row(term) and any(map(_is_row_symbol, term.walk())) for term in terms):
        for term in terms:
            make_row(state, term)
    model = next((term for term in terms if not term.scalar), terms[0])
    if sides and isinstance(model, t.Symbol) and state.evidence.kinds.get(model.key) == "column":
        model = next((term for term in terms if ONE not in term.shape), model)
    if model.scalar:
        return list(terms)
    terms = [
        Order(term.bound, term.little, model.shape) if isinstance(term, Order) else term for term in terms
    ]
    unbolded = is_unbolded(state, model)
    return [
        shaped(
            state, term, model.shape, freely=unbolded or _is_loose(state, term, sides and term is terms[0])
        )
        for term in terms
    ]


def _last_factor(term: Term) -> Term:
    while isinstance(term, t.Neg | t.Sum | t.Mul):
        term = (
            term.operand if isinstance(term, t.Neg) else term.body if isinstance(term, t.Sum) else term.right
        )
    return term


def _is_loose(state: State, term: Term, is_side: bool) -> bool:
    """A lone letter that authors leave plain even beside bold ones."""
    symbol = _leading_symbol(term.operand if isinstance(term, t.Neg) else term)
    if symbol is None:
        return not state.usage.bold or (state.lenient and _is_plain_vector(state, _last_factor(term)))
    unmarked = (
        not state.usage.bold
        or symbol.name.startswith(r"\mathrm")
        or _is_plain_vector(state, symbol)
        or _may_be_matrix(state, symbol)
    )
    return state.lenient and (unmarked or (is_side and not state.lexicon.evidence.bodies.get(symbol.key)))


def add(state: State, terms: Sequence[Term]) -> Term:
    if len(terms) == 1:
        return terms[0]
    return t.Add(tuple(broadcasting.summands(state, alike(state, terms))))


def negated(term: Term) -> Term:
    return t.Number(-term.value) if isinstance(term, t.Number) and term.value > 0 else t.Neg(term)


def multiply(state: State, factors: Sequence[Term]) -> Term:
    """Juxtaposed factors. After a matrix, a run such as x^T y is grouped to act as a scalar."""
    result, rest = factors[0], list(factors[1:])
    for factor in factors[:-1]:
        if _has_a_grid_of_entries(state, factor):
            lift(state, factor, "matrix")
    _lift_factors(state, factors)
    unsure = [factor for factor in factors if factor in state.shapeless]
    if unsure and len(unsure) + sum(not factor.scalar for factor in factors) > 1:
        state.guess("a function that is not known has a scalar value")
    while rest:
        factor = rest.pop(0)
        if joined := chain_rule.contracted(state, result, factor) or broadcasting.juxtaposed(
            state, result, factor
        ):
            result = joined
            continue
        if is_row(factor) and result.shape[1] != ONE:
            closing = next((at for at, later in enumerate(rest) if is_column(later)), None)
            if closing is not None:
                factor, rest = multiply(state, [factor, *rest[: closing + 1]]), rest[closing + 1 :]
        if not (result.scalar or factor.scalar):
            state.sizes.unify(result.shape[1], factor.shape[0])
        result = t.Mul(result, factor)
    return result


def _has_a_grid_of_entries(state: State, term: Term) -> bool:
    """A plain W beside W_{ij} or w_{ij}, unless it has a formula, as their total does."""
    if not (state.lenient and state.learning and term.scalar and isinstance(term, t.Symbol)):
        return False
    if term.key != Key(term.name) or term.key in state.evidence.bodies or not _may_be_matrix(state, term):
        return False
    twins = (term.name, term.name.lower()) if len(term.name) == 1 else (term.name,)
    return not state.usage.bold_matrices and any(state.lexicon.is_family(name, 2) for name in twins)


def _lift_factors(state: State, factors: Sequence[Term]) -> None:
    """Plain letters among vectors and matrices: the A and the y of x^T A y."""
    shaped_at = [at for at, factor in enumerate(factors) if not factor.scalar]
    if state.again or all(isinstance(factors[at], t.Identity) for at in shaped_at):
        return
    unbolded = any(is_unbolded(state, factors[at]) for at in shaped_at)
    unbolded |= state.lenient and not state.usage.bold and any(_is_sum_of_entries(f) for f in factors)
    for at, factor in enumerate(factors):
        before = next((factors[other] for other in reversed(shaped_at) if other < at), None)
        inside = before is not None and not is_column(before)
        if not factor.scalar or (before is not None and not inside):
            continue
        if _may_be_matrix(state, factor) and not (isinstance(factor, t.Add) and at > shaped_at[-1]):
            is_greek = any(key.name in state.customs.matrices for key in factor.free)
            usual = inside or is_greek or not state.usage.bold_matrices
            lift(state, factor, "matrix", freely=unbolded or (usual and state.lenient))
        elif inside and at > shaped_at[-1] and not _is_coefficient(state, factor):
            closes_row = before is not None and is_row(before) and at == len(factors) - 1
            freely = unbolded or (state.lenient and _is_plain_vector(state, factor))
            freely |= state.lenient and closes_row and _is_greek_vector(state, factor)
            if freely or (before is not None and _may_be_acted_on(state, before, factor)):
                lift(state, factor, None if _may_be_matrix(state, factor) else "column", freely=freely)
            if state.again:
                return


def _may_be_acted_on(state: State, before: Term, factor: Term) -> bool:
    """By a row or by a matrix, so that it would be its bold namesake. A Greek letter there often scales."""
    is_latin = isinstance(factor, t.Symbol) and len(names.letter_of(factor.name)) == 1
    return not _is_member(factor) and (is_row(before) or (is_latin and not state.learning))


def lift_dotted(state: State, left: Term, right: Term) -> None:
    """With no bold type, the x of w . x is a vector if w is."""
    is_input = isinstance(right, t.Symbol) and names.letter_of(right.name) == "x"
    if is_input and is_column(left) and state.lenient and not (state.usage.bold or state.again):
        lift(state, right, "column")


def _is_sum_of_entries(factor: Term) -> bool:
    """A row of ones."""
    return (
        isinstance(factor, t.Transpose) and isinstance(factor.matrix, t.Stack) and factor.matrix.body == ONE
    )


def _is_plain_vector(state: State, term: Term) -> bool:
    """Many authors leave Greek letters plain, since \\mathbf does nothing to them."""
    return isinstance(term, t.Symbol) and names.letter_of(term.name) in state.customs.vectors


def _is_greek_vector(state: State, term: Term) -> bool:
    """In any field these are the plain letters that follow a bold row, as in w^T phi."""
    return isinstance(term, t.Symbol) and names.letter_of(term.name) in _GREEK_VECTORS


def _is_member(term: Term) -> bool:
    return isinstance(term, t.Entry) or (isinstance(term, t.Symbol) and bool(term.indices))


def _is_coefficient(state: State, term: Term) -> bool:
    return isinstance(term, t.Symbol) and names.letter_of(term.name) in state.customs.coefficients


def transposed(state: State, term: Term) -> Term:
    lift(state, term)
    if not state.again and all(part.scalar for part in term.walk() if isinstance(part, t.Symbol)):
        suggested = term.free & state.lexicon.suggested
        state.learnt.contested.update(key for key in suggested if not state.lexicon.is_index(key.name))
    is_list = isinstance(term, t.Transpose) and isinstance(term.matrix, t.Stack)
    return term.matrix if isinstance(term, t.Transpose) and is_list else t.Transpose(term)


def square(state: State, term: Term) -> Term:
    state.sizes.unify(*term.shape)
    return term


def _multiplies_capitals(state: State, term: Term) -> bool:
    """As (I + AB) does, which nobody inverts as a scalar."""
    products = (list(factors_of(part)) for part in (term.terms if isinstance(term, t.Add) else (term,)))
    bare = ([_leading_symbol(factor) for factor in factors] for factors in products)
    capitals = ([one for one in symbols if one and not one.arguments] for symbols in bare)
    return any(
        sum(_may_be_matrix(state, one) and not _is_subtotal(state, one.name) for one in run) > 1
        for run in capitals
    )


def power(state: State, base: Term, exponent: Term) -> Term:
    plain_matrices = state.lenient and not state.usage.bold_matrices
    if (
        exponent == MINUS_ONE
        and plain_matrices
        and isinstance(base, t.Symbol)
        and _may_be_matrix(state, base)
    ):
        is_total = names.letter_of(base.name) in state.customs.totals
        lift(state, base, "matrix", freely=not is_total and not base.arguments)
    elif exponent == MINUS_ONE and plain_matrices and _multiplies_capitals(state, base):
        lift(state, base, "matrix")
    if entrywise := broadcasting.power(state, base, exponent):
        return entrywise
    vague = state.lenient and not base.free <= state.lexicon.declared.keys()
    if is_column(base) and exponent == t.as_term(2) and vague:
        state.remarks.append("the square of a vector is its squared length")
        return t.Power(t.Norm(base), exponent)
    return t.Power(square(state, base), exponent)


def is_array_argument(state: State, term: Term) -> bool:
    """A function of it may be meant entry by entry, or as a power series. Any other shape is a slip."""
    return not term.scalar and not is_row(term) and not any(misfits(state.sizes.resolved(term)))


def divide(top: Term, bottom: Term) -> Term:
    if isinstance(top, t.Number) and isinstance(bottom, t.Number) and bottom.value > 1:
        quotient = top.value / bottom.value
        if top.value == quotient.numerator:
            return t.Number(quotient)
    return t.Div(top, bottom)


def quotient(state: State, top: Term, bottom: Term) -> Term:
    return broadcasting.quotient(state, top, bottom) or divide(top, bottom)


def inner_product(state: State, left: Term, right: Term) -> Term:
    lift(state, left)
    lift(state, right)
    left, right = alike(state, (left, right))
    if is_row(left):
        return t.Mul(left, t.Transpose(right))
    product = t.Mul(t.Transpose(left), right)
    return product if left.shape[1] == ONE else t.Trace(product)


def between_bars(state: State, term: Term) -> Term:
    """An absolute value, a length or a determinant, as the shape says."""
    if state.lenient and term.scalar and _may_be_matrix(state, term):
        lift(state, term, "matrix")
    if term.scalar:
        return t.Call("abs", (term,))
    return t.Norm(term) if ONE in term.shape else t.Det(square(state, term))


def replaced(tree: Any, old: Term, new: Term) -> Any:
    """With `new` wherever `old` is written."""
    if tree == old or not old.free <= tree.free:
        return new if tree == old else tree
    return tree.map(lambda part: replaced(part, old, new))


def block(state: State, rows: Sequence[Sequence[Term]]) -> Term:
    """A zero takes its height from its row and its width from its column."""
    capitals = [term for row in rows for term in row if term.scalar and _may_be_matrix(state, term)]
    all_capitals = len(rows) > 1 and len(capitals) == len(rows) ** 2 and not state.usage.bold_matrices
    lettered = all_capitals and all(isinstance(term, t.Symbol) and not term.indices for term in capitals)
    if lettered or any(not term.scalar and ONE not in term.shape for row in rows for term in row):
        for term in capitals:
            lift(state, term, "matrix", freely=state.lenient)
    for row in rows if state.lenient else ():  # The x of [1 x], beside a column of ones.
        for term in row if any(_is_sum_of_entries(t.Transpose(term)) for term in row) else ():
            lift(state, term)
    heights = [_first_size(state, row, 0) for row in rows]
    widths = [_first_size(state, column, 1) for column in zip(*rows, strict=True)]
    return t.Block(
        tuple(
            tuple(shaped(state, term, (height, width)) for term, width in zip(row, widths, strict=True))
            for row, height in zip(rows, heights, strict=True)
        )
    )


def _first_size(state: State, terms: Sequence[Term], axis: int) -> Term:
    return next((state.sizes.find(term.shape[axis]) for term in terms if term != ZERO), ONE)
