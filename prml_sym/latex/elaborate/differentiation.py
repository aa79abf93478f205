"""The derivative of a term by a variable: its layout, and what the term may depend on unseen."""

from __future__ import annotations

from collections.abc import Sequence

from prml_sym.latex.elaborate import algebra, broadcasting, parts_varied
from prml_sym.latex.elaborate.chain_rule import has_many_axes
from prml_sym.latex.elaborate.distinctness import compare_subscripts
from prml_sym.latex.notation.state import State
from prml_sym.latex.syntax import names
from prml_sym.latex.syntax.tree import (
    Command,
    Mark,
    Row,
    core,
    spelled,
)
from prml_sym.terms import arrays
from prml_sym.terms import nodes as t
from prml_sym.terms.node import Key
from prml_sym.terms.nodes import Term
from prml_sym.terms.queries import formal
from prml_sym.terms.substitution import free_symbols, fresh

GRADIENT = "a gradient"
_TARGETS = ("y", "Y", "t")
_NOISES = (r"\epsilon", r"\varepsilon", "e", "u")
_JACOBIAN = "a Jacobian"


def variable_of(state: State, row: Row) -> Term:
    expanding, state.expanding = state.expanding, True
    term = state.term(row)
    state.expanding = expanding
    return term


def differentiated(state: State, body: Term, variables: Sequence[Row], typed: Row) -> Term:
    """The first index of a Hessian is that of the variable written first."""
    for row in variables:
        variable = variable_of(state, row)
        _embolden(state, body, variable)
        sideways = isinstance(variable, t.Transpose)
        variable = variable.matrix if isinstance(variable, t.Transpose) else variable
        if (
            isinstance(variable, arrays.Vec)
            and isinstance(variable.matrix, t.Symbol)
            and body.shape[1] == t.ONE
        ):
            body = _by_vec(state, body, variable.matrix, typed, row)
            body = t.Transpose(body) if sideways and body.shape[1] == t.ONE else body
            continue
        if algebra.is_row(body) and algebra.is_column(variable):
            body = t.Transpose(_by(state, t.Transpose(body), variable, typed, row))
            continue
        is_jacobian = not body.scalar and not variable.scalar
        body = _by(state, body, variable, typed, row)
        if is_jacobian and len(variables) == 1 and _is_its_diagonal(state, body):
            return t.Mul(body, arrays.ones((body.shape[1], t.ONE)))
        if is_jacobian or not sideways:
            sideways = len(variables) == 1 and _is_turned(state, variable, is_jacobian=is_jacobian)
        body = t.Transpose(body) if sideways else body
    return _with_data_fixed(state, body)


def _with_data_fixed(state: State, slope: Term) -> Term:
    """Beside the model y = X b + noise, a loss is differentiated by b for given y."""
    if not state.lenient or state.learning or not isinstance(slope, t.Derivative):
        return slope
    bodies, heads = state.evidence.bodies, state.lexicon.heads
    held = [
        formal(heads[key])
        for key in sorted(state.evidence.reach(slope.body.free) & heads.keys())
        if names.letter_of(key.name) in _TARGETS and slope.symbol.key in bodies.get(key, ())
        if any(names.letter_of(other.name) in _NOISES for other in bodies[key])
        if not (isinstance(slope.body, t.Symbol) and slope.body.key == key)
    ]
    question = "a derivative by a parameter of the model"
    if not held or state.prefers(question, "through the data", "for given data", likely=True):
        return slope
    return t.At(slope, tuple(t.Definition(head, head) for head in held))


def _embolden(state: State, body: Term, variable: Term) -> None:
    """A plain w stands for the bold one, if only that occurs in what is differentiated."""
    if isinstance(variable, t.Symbol) and variable.scalar and not variable.indices:
        reached = state.evidence.reach(body.free)
        if variable.key not in reached and Key(names.emboldened(variable.name)) in reached:
            algebra.lift(state, variable, freely=False)


def _by_vec(state: State, body: Term, matrix: t.Symbol, typed: Row, row: Row) -> Term:
    """A Jacobian has a column for each entry of the matrix, in the order of vec."""
    if body.scalar:
        return arrays.Vec(_by(state, body, matrix, typed, row))
    taken = body.free | {Key(name) for name in state.usage.letters}
    i, j = (fresh(t.Symbol(name), taken) for name in "ij")
    rows, columns = matrix.shape
    place = arrays.Vec(arrays.basis(i, rows) * arrays.basis(j, columns).T)
    column = _by(state, body, t.Entry(matrix, i, j), typed, row)
    jacobian = t.Sum(t.Sum(column * place.T, i, t.Range(t.ONE, rows)), j, t.Range(t.ONE, columns))
    return t.Transpose(jacobian) if _is_turned(state, place, is_jacobian=True) else jacobian


def along_its_edge(state: State, slope: Term) -> Term:
    """A partial derivative in a graph, with the other nodes that the formula names held fixed.

    That is offered only where the scope differentiates by those nodes too. Elsewhere it is a familiar slip.
    """
    if not state.lenient or state.learning or not isinstance(slope, t.Derivative):
        return slope
    whole = slope.body.matrix if isinstance(slope.body, t.Entry) else slope.body
    evidence, variable = state.evidence, slope.symbol
    named = evidence.bodies.get(whole.key, set()) if isinstance(whole, t.Symbol) else set()
    nodes = {core(row[0]).latex for row in evidence.variables.values() if row}
    others = (
        key for key in sorted(named - {variable.key}) if variable.key in evidence.reach(frozenset([key]))
    )
    held = [formal(state.lexicon.heads[key]) for key in others if key in state.lexicon.heads]
    if variable.key not in named or not any(names.stem_of(head.name) in nodes for head in held):
        return slope
    assert isinstance(whole, t.Symbol)
    question = f"the partial derivative of {whole.name} by {variable.name}"
    fixed = f"with {', '.join(head.name for head in held)} held fixed"
    if state.prefers(question, "along all paths", fixed, likely=True):
        return slope
    return t.At(slope, tuple(t.Definition(head, head) for head in held))


def _is_its_diagonal(state: State, jacobian: Term) -> bool:
    """Authors write a diagonal Jacobian as a vector. Its rows add up to that, as no other's do."""
    if not state.lenient or has_many_axes(jacobian) or not broadcasting.is_entrywise(state):
        return False
    is_square = state.sizes.find(jacobian.shape[0]) == state.sizes.find(jacobian.shape[1])
    return is_square and state.reconsiders("a Jacobian among vectors", "a matrix", "its diagonal")


def _is_turned(state: State, variable: Term, *, is_jacobian: bool) -> bool:
    """Whether the document's layout transposes the derivative."""
    said = state.said.declarations.gradients
    if variable.scalar or not (state.lenient or said):
        return False
    if is_jacobian:
        return said != "rows" and _is_turned_jacobian(state, has_columns=said == "columns")
    if algebra.is_column(variable):
        return said == "rows" if said else state.follows_layout(GRADIENT, "a column", "a row")
    if algebra.is_row(variable) or (said or state.choices.get(GRADIENT)) not in ("rows", "a row"):
        return False
    return state.prefers("a derivative by a matrix", "transposed", "in its shape", likely=False)


def _is_turned_jacobian(state: State, *, has_columns: bool) -> bool:
    """A square one fits either way, so then only the words can say that it is turned."""
    usual, other = "a row for each output", "a column for each output"
    is_declared = has_columns and "denominator_layout" in state.said.declarations.mentions
    if is_declared or state.follows_layout(_JACOBIAN, usual, other):
        return True
    if _JACOBIAN in state.choices or not state.prefers("a square Jacobian", other, usual, likely=False):
        return False
    if not has_columns:
        state.guess(f"a Jacobian has {other}")
    return True


def _by(state: State, body: Term, variable: Term, typed: Row, row: Row) -> Term:
    variable = _point_of(state, body, variable) or variable
    symbol = variable.matrix if isinstance(variable, t.Entry) else variable
    if not isinstance(symbol, t.Symbol):
        return _by_expression(state, body, variable, typed, row)
    if symbol is variable and symbol.arguments and (slope := parts_varied.slope(state, body, symbol)):
        return slope
    compare_subscripts(state, body, symbol)
    if _is_composed(state, body, symbol) or not (symbol.arguments or _depends_unseen(state, body, symbol)):
        return t.Derivative(body, variable)
    inner = {part for part in body.walk() if isinstance(part, t.Symbol) and (part.indices or part.arguments)}
    only = inner.pop() if len(inner) == 1 else None
    if (
        only
        and only != body
        and only.free == body.free
        and only.scalar
        and body.scalar
        and not only.arguments
    ):
        return t.Mul(t.Derivative(body, only), _opaque(state, only, variable, typed, row))  # The chain rule.
    return _opaque(state, body, variable, typed, row)


def _is_composed(state: State, body: Term, variable: t.Symbol) -> bool:
    """With u(a, b) and a(s, t) defined, the a of u is the function a, wherever it is varied by s."""
    meanings = []
    for symbol in free_symbols(body) if state.lenient and not state.learning and not state.expanding else ():
        rows = next(iter(state.evidence.calls.get((symbol.name, 0), {}).values()), ())
        is_defined = (
            symbol.key == Key(symbol.name) and Key(symbol.name, 0, len(rows)) in state.evidence.bodies
        )
        if is_defined and variable.name in map(spelled, rows) and symbol.name not in map(spelled, rows):
            call = state.symbol(symbol.name, (), [variable_of(state, row) for row in rows])
            meanings += [t.Definition(symbol, call)] if call.shape == symbol.shape else []
    state.premises += meanings
    return bool(meanings)


def _point_of(state: State, body: Term, variable: Term) -> Term | None:
    """The derivative of E(w*) by w is that of E, taken at w*."""
    if not state.lenient or not isinstance(variable, t.Symbol) or variable.key != Key(variable.name):
        return None
    points = {
        argument
        for call in free_symbols(body)
        for argument in call.arguments
        if isinstance(argument, t.Symbol) and argument.key == Key(argument.name) and argument.key in body.free
        if names.is_decorated(argument.name)
        and names.letter_of(argument.name) == names.letter_of(variable.name)
    }
    if len(points) != 1 or variable.key in body.free or (point := points.pop()).scalar != variable.scalar:
        return None
    state.remarks.append(f"the derivative by {variable.name} is taken at {point.name}")
    state.sizes.unify_shapes(point.shape, variable.shape)
    return point


def _opaque(state: State, body: Term, variable: Term, typed: Row, row: Row) -> Term:
    """A quantity of its own, with the indices of what is varied and of what varies."""
    state.doubt(
        "dependence",
        f"the derivative of {spelled(typed)} by {spelled(row)} is taken as a quantity of its own",
    )
    shape = t.Derivative(body, variable).shape
    parts = [_split_indices(part) for part in (body, variable)]
    if parts[0] is None or parts[1] is None:
        return state.opaque(
            (
                Command(
                    row[0].token,
                    r"\frac",
                    tuple((Mark(row[0].token, r"\partial"), *part) for part in (typed, row)),
                ),
            ),
            "",
            shape,
        )
    name = rf"\left(\frac{{\partial {parts[0][0]}}}{{\partial {parts[1][0]}}}\right)"
    return t.Symbol(name, shape, (*parts[0][1], *parts[1][1]))


def _split_indices(term: Term) -> tuple[str, tuple[Term, ...]] | None:
    if isinstance(term, t.Entry) and (whole := _split_indices(term.matrix)):
        place = (term.row,) if term.column == t.ONE else (term.row, term.column)
        return f"[{whole[0]}]", (*whole[1], *place)
    if isinstance(term, t.Symbol) and not any(
        symbol.indices for part in term.arguments for symbol in free_symbols(part)
    ):
        return term.name + "{}" * len(term.indices), term.indices
    return None


def _depends_unseen(state: State, body: Term, variable: t.Symbol) -> bool:
    """Whether `body` varies with a family's member in a way that has not been written down.

    Such a dependence on a whole variable is only doubted, since an arbitrary function can stand for it.
    """
    lexicon, evidence = state.lexicon, state.evidence
    if state.learning:
        return False
    sizes = {key for symbol in free_symbols(body) for size in symbol.shape for key in size.free}
    sizes |= {key for key in body.free if key.name[0] == "?" or lexicon.is_index(key.name)}
    unexplained = {
        key
        for key in body.free - lexicon.declared.keys() - sizes
        if variable.key not in evidence.reach(frozenset([key])) and not state.said.is_constant(key.name)
    }
    vanishes = lexicon.lenient and variable.key not in evidence.reach(body.free)
    if "t" in state.usage.layers and "_{t" not in variable.name:
        state.doubt("dependence", f"{variable.name} may be varied at one step alone")
    if vanishes and unexplained and _is_of_a_network(state, body, variable):
        state.doubt("upstream", f"how what is differentiated depends on {variable.name} is not stated")
        state.implicit |= unexplained
        return False
    if vanishes and unexplained:
        state.doubt("dependence", f"how what is differentiated depends on {variable.name} is not stated")
        state.implicit |= unexplained
        return bool(variable.indices)
    state.suspected += [
        (key, variable.name) for key in sorted(unexplained) if _may_vary(state, key, variable)
    ]
    return False


def _is_of_a_network(state: State, body: Term, variable: t.Symbol) -> bool:
    """A lone letter in a chain rule: one of its variables has a formula, or it is itself a variable."""
    whole = body.matrix if isinstance(body, t.Entry) else body
    if not isinstance(whole, t.Symbol) or whole.arguments:
        return False
    evidence = state.evidence

    def stem(name: str) -> str:
        return names.letter_of(name).lower()

    typed = evidence.varied.get(whole.key, ())
    variables = [
        stem(row[0].latex) for row in evidence.variables.values() if row and core(row[0]).latex in typed
    ]
    computed = {stem(key.name) for key in (*evidence.bodies, *evidence.varied)}
    if len(variables) > 1 and computed.intersection(variables):
        return True
    return any(
        stem(whole.name) in map(stem, others) and (len(others) > 1 or not variable.indices)
        for others in evidence.varied.values()
    )


def _may_vary(state: State, key: Key, variable: t.Symbol) -> bool:
    """The words call it a function, or the scope differentiates it alone by this variable."""
    is_varied = state.lenient and names.stem_of(variable.name) in state.evidence.varied.get(key, ())
    return not key.arguments and (is_varied or names.stem_of(key.name) in state.said.functions)


def _by_expression(state: State, body: Term, variable: Term, typed: Row, row: Row) -> Term:
    """By a matrix's inverse or, through the chain rule, by a function of one scalar."""
    inner = [
        symbol for symbol in free_symbols(variable) if symbol.key in variable.free and symbol.name[0] != "?"
    ]
    if isinstance(variable, t.Power) and variable.exponent == algebra.MINUS_ONE and not variable.scalar:
        matrix = variable.base
        if isinstance(matrix, t.Symbol) and not matrix.indices and not matrix.arguments:
            inverse = fresh(
                t.Symbol(r"\mathbf{U}", matrix.shape), body.free | {Key(name) for name in state.usage.letters}
            )
            moved = t.At(body, (t.Definition(matrix, t.Power(inverse, algebra.MINUS_ONE)),))
            return t.At(t.Derivative(moved, inverse), (t.Definition(inverse, variable),))
    only = inner[0] if inner and variable.free == inner[0].free and not inner[0].arguments else None
    if only and only.scalar and variable.scalar and not _depends_unseen(state, body, only):
        return t.Div(t.Derivative(body, only), t.Derivative(variable, only))
    return parts_varied.slope(state, body, variable) or _opaque(state, body, variable, typed, row)
