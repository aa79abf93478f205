"""Owns up to what a finished statement takes for granted of things that are not modelled."""

from __future__ import annotations

from prml_sym.latex.elaborate.chain_rule import has_many_axes
from prml_sym.latex.notation.state import State
from prml_sym.latex.syntax import names
from prml_sym.terms import nodes as t
from prml_sym.terms.node import Key, Node, distinct_parts

_ENTIRE = ("exp", "sin", "cos", "sinh", "cosh")


def own_up(state: State, statement: Node, *, lasting: bool) -> None:
    _complex_numbers(state, statement, lasting=lasting)
    _unseen_dependence(state, statement)
    if state.lenient and any(map(has_many_axes, distinct_parts(statement))):
        state.gap("the derivative of an array by a matrix has more than two axes")
    for key, name in state.suspected:
        if key not in state.implicit:
            state.doubt("dependence", f"how {key.name} depends on {name} is not stated")
            state.guess(f"{key.name} does not depend on {name}")
    for key, text in state.unknowns.items():
        if not _is_defined(state, statement, key):
            state.gap(text)
    for variable in state.positive:
        if _uses_sign(statement, variable):
            state.guess(f"{variable.name} takes the values 1, 2, ...")
    if state.unread_condition and lasting:
        state.guess("it holds without its side condition")


def _is_defined(state: State, statement: Node, key: Key) -> bool:
    """A claim is not its own definition."""
    if key not in state.evidence.bodies:
        return False
    sides = statement.children if isinstance(statement, t.Relation) else ()
    is_side = any(isinstance(side, t.Symbol) and side.key == key for side in sides)
    return not is_side or any(
        one not in statement.free for one in state.evidence.bodies[key] if one.name[0] != "?"
    )


def _complex_numbers(state: State, statement: Node, *, lasting: bool) -> None:
    """An identity of polynomials and entire functions carries over from the reals. Nothing else need."""
    said = state.evidence.complex | state.learnt.complex
    stems = {names.stem_of(key.name) for key in state.evidence.reach(statement.free)}
    units = {stem for stem in stems - state.lexicon.declared_names if state.usage.is_imaginary(stem)}
    if found := sorted(units | (stems & said)):
        state.gap(f"{found[0]} may be a complex number, and those are not supported")
        is_equation = isinstance(statement, t.Relation) and statement.sign == "=" and not lasting
        if not (is_equation or isinstance(statement, t.Definition | t.Term)) or any(
            map(_needs_reals, distinct_parts(statement))
        ):
            state.guess(f"{found[0]} is real")


def _needs_reals(part: Node) -> bool:
    if isinstance(part, t.Power):
        return not (isinstance(part.exponent, t.Number) and part.exponent.value.denominator == 1)
    if isinstance(part, t.Call):
        return part.function not in _ENTIRE
    return isinstance(part, t.Norm | t.Cases | t.Integral | t.Limit | t.Covariance)


def _unseen_dependence(state: State, statement: Node) -> None:
    """A derivative, an integral or a limit passes over a term in which its variable is hidden."""
    hidden: dict[Node, frozenset[str]] = {
        state.sizes.resolved(term, state.lexicon.name_size): seen for term, seen in state.hidden.items()
    }
    for part in distinct_parts(statement) if hidden else ():
        if isinstance(part, t.Derivative | t.Integral | t.Limit):
            variable = part.symbol if isinstance(part, t.Derivative) else part.variable
            letter = names.letter_of(variable.name)
            unseen = (inner for inner in distinct_parts(part.body) if not _shows(state, inner, variable))
            inside = (name for inner in unseen for name in hidden.get(inner, ()))
            if letter in map(names.letter_of, inside):
                state.gap(f"how a term depends on {variable.name} is not worked out")
                state.guess(f"a term that holds {variable.name} does not depend on it")


def _shows(state: State, part: Node, variable: t.Symbol) -> bool:
    """The scope writes out how the symbol depends on `variable`."""
    return isinstance(part, t.Symbol) and variable.key in state.evidence.bodies.get(part.key, ())


def _uses_sign(statement: Node, variable: t.Symbol) -> bool:
    """Whether it may matter that `variable` is positive, where it is more than a function's argument."""
    is_order = not isinstance(statement, t.Relation) or statement.sign != "="

    def is_value(tree: Node) -> bool:
        is_call = isinstance(tree, t.Symbol)
        if isinstance(tree, t.Binder):
            return is_value(tree.body) or variable.key in tree.free - tree.body.free
        return tree == variable or (not is_call and any(map(is_value, tree.children)))

    bodies = [part.body for part in distinct_parts(statement) if isinstance(part, t.Sum | t.Product)]
    parts = (part for body in bodies for part in distinct_parts(body))
    is_ordered = is_order and isinstance(statement, t.Relation)
    return any(map(is_value, bodies if is_ordered else filter(_needs_reals, parts)))
