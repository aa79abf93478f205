"""Divergences, entropies and mutual information, as the means that they are."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import replace

from prml_sym.latex.elaborate import algebra, measures
from prml_sym.latex.elaborate.calls import bracket_at
from prml_sym.latex.notation.laws import BRACKETS, DENSITY_LETTERS, Law, compared, divergence_at, law_in
from prml_sym.latex.notation.state import State
from prml_sym.latex.syntax import names
from prml_sym.latex.syntax.tree import (
    Command,
    Group,
    Letter,
    Mark,
    Numeral,
    Row,
    Scripted,
    Syntax,
    Word,
    core,
    has,
    relations,
    scripted,
    spelled,
    split,
    word,
)
from prml_sym.latex.syntax.vocabulary import DENSITY_WORDS, SIGN_KINDS
from prml_sym.latex.tex.tokens import Token
from prml_sym.terms import functionals
from prml_sym.terms import nodes as t
from prml_sym.terms.abbreviations import FAMILIES
from prml_sym.terms.nodes import Term


def read(state: State, row: Row, at: int) -> tuple[Term, int] | None:
    found = divergence_at(row, at)
    end = found[1] if found else at + 1
    bracket = bracket_at(row, end, BRACKETS)
    if bracket is None or not bracket.items or not (found or _letter(row[at]) in ("H", "I")):
        return None
    if row[at] is state.head or _is_declared(state, row[at : end + 1]):
        return None
    if found:
        term = _divergence(state, found[0], bracket)
    else:
        item = scripted(row[at])
        term = None if item.above or item.primes else _entropy(state, item, bracket)
    return None if term is None else (state.with_scripts(term, row[end]), end + 1)


def _letter(item: Syntax) -> str:
    base = core(item)
    return base.letter if isinstance(base, Letter) and not base.accents and base.font != "bold" else ""


def _is_declared(state: State, typed: Row) -> bool:
    """A directive or a script gives it a meaning of its own."""
    whole = spelled((*typed[:-1], core(typed[-1])))
    return whole in state.lexicon.declared_names or state.lexicon.is_named(typed[0].latex)


def _log(state: State, token: Token, operand: Row) -> Row:
    return state.laws.logarithm or Word(token, "log"), Group(token, "(", operand, ")")


def _ratio(token: Token, top: Row, bottom: Row) -> Row:
    return (Command(token, r"\frac", (top, bottom)),)


def _divergence(state: State, name: str, bracket: Group) -> Term | None:
    pair, token = compared(bracket.items), bracket.token
    if pair is None or (name == "D" and not all(_is_distribution(state, row) for row in pair)):
        return None
    if name != "JS":
        return _between(state, pair, lambda own, other: _log(state, token, _ratio(token, own, other)))

    def to_mixture(own: Row, other: Row) -> Row:
        mixture = _ratio(token, (*own, Mark(token, "+"), *other), (Numeral(token, "2"),))
        return _log(state, token, _ratio(token, own, mixture))

    halves = [
        half for order in (pair, pair[::-1]) if (half := _between(state, order, to_mixture)) is not None
    ]
    return t.Add(tuple(halves)) / 2 if len(halves) == 2 else None


def _is_distribution(state: State, row: Row) -> bool:
    law, known = law_in(row), state.laws
    if law is None or law.is_named or known.is_measure(law.head):
        return law is not None
    is_called = bool(law.inside) or law.label in known.calls or law.label in known.families
    return is_called and names.letter_of(law.head.latex) in DENSITY_LETTERS


def _between(state: State, pair: tuple[Row, Row], operand: Callable[[Row, Row], Row]) -> Term | None:
    """The mean under the first of two distributions, of something that is made of their densities."""
    laws = [law_in(row) for row in pair]
    if any(law and _is_a_table(state, law) for law in laws):
        return None
    shown = [law.variables for law in laws if law and law.variables]
    if len({frozenset(variables) for variables in shown}) > 1:
        return None
    token = pair[0][0].token
    mixed = (item for row, law in zip(pair, laws, strict=True) if law is None for item in row)
    heads = [law.head for law in laws if law and not law.is_named]
    heads += (item for item in mixed if isinstance(core(item), Letter) and state.laws.is_measure(item))
    bare = (measures.usual_form(state, Law(head), ()) for head in heads)
    variables = shown[0] if shown else next((law.variables for law in bare if law), ())
    binding = {}
    if not variables:
        variables = (measures.spare_variable(state, token),)
        if named := [law for law in laws if law and law.is_named]:
            binding[spelled(variables[0])] = _value_of(state, spelled(variables[0]), named)
    if not all(map(measures.is_variable, variables)):
        return None
    own, other = (_density(state, row, variables) for row in pair)
    first = law_in(own)
    if binding and first and first.is_named:
        with state.binding(binding):
            density, body = state.term(own), state.term(operand(own, other))
        is_known = isinstance(density, t.Density) and density.family != "Mult"
        return functionals.total(density, body) if is_known else None
    return measures.against(
        state, own, variables, operand(own, other), first and measures.family(state, first)
    )


def _is_a_table(state: State, law: Law) -> bool:
    """A bare letter that the scope indexes, or integrates as it stands, is no function that is known here."""
    known = state.laws
    is_function = law.inside or law.label in known.calls or law.label.lower() in known.calls
    return not is_function and not known.uncalled.isdisjoint((law.label, law.label.lower()))


def _density(state: State, row: Row, variables: tuple[Row, ...]) -> Row:
    law = law_in(row)
    if law is None:
        return measures.with_arguments(state, row, variables)
    if law.variables:
        return law.row
    return (
        law.at(variables)
        if law.inside
        else measures.usual_form(state, law, (), variables) or law.at(variables)
    ).row


def _value_of(state: State, name: str, laws: Sequence[Law]) -> t.Symbol:
    """A variable of the size that the parameters show."""
    family = DENSITY_WORDS.get(word(laws[0].head), "Normal")
    rows = [row for law in laws for row in split(law.inside)]
    if family == "Normal" and any(
        names.letter_of(spelled(row)) in state.customs.matrices for row in rows[1::2]
    ):
        for row in rows[::2]:
            algebra.lift(state, state.term(row), "column", freely=state.lenient)
    sizes = [term.shape[0] for term in map(state.term, rows) if not term.scalar]
    if not sizes or FAMILIES[family].kinds[0] != "v" or family == "Cat":
        return t.Symbol(name)
    measures.give_dimension(state, sizes[0])
    return t.Symbol(name, (sizes[0], t.ONE))


def _entropy(state: State, item: Scripted, bracket: Group) -> Term | None:
    token, parts = bracket.token, split(bracket.items)

    def surprise(own: Row, other: Row) -> Row:
        return Mark(token, "-"), *_log(state, token, other)

    if all(_is_distribution(state, part) for part in parts):
        is_entropy = _letter(item) == "H" and len(parts) <= 2 and not item.below
        return _between(state, (parts[0], parts[-1]), surprise) if is_entropy else None
    if (
        state.laws.has_information
        or "entropy" in state.said.declarations.mentions
        or item.base.latex in state.customs.functionals
        or item.base.latex == r"\mathbb{H}"
    ):
        return _of_variables(state, item, bracket)
    return None


def _of_variables(state: State, item: Scripted, bracket: Group) -> Term | None:
    """H(X, Y | Z) and I(X; Y | Z), under p or under the distribution in the subscript."""
    token = bracket.token
    subject, *after = split(bracket.items, "|")
    groups = split(subject, ";" if has(subject, ";") or _letter(item) == "H" else ",")
    listed = [split(group) for group in (*groups, *after)]
    typed = [one for group in listed for one in group]
    if len(groups) != 1 + (_letter(item) == "I") or len(after) > 1 or len(set(typed)) < len(typed):
        return None
    if not all(len(one) == 1 and isinstance(one[0], Letter) for one in typed):
        return None
    if (head := _joint(state, item, typed)) is None:
        return None
    values = [tuple(_value(state, one) for one in group) for group in listed]
    given = tuple(one for group in values[len(groups) :] for one in group)
    condition = (Mark(token, "|"), *Law(head).at(given).inside) if given else ()

    def density(variables: tuple[Row, ...]) -> Row:
        return Law(head, condition).at(variables).row

    own = tuple(one for group in values[: len(groups)] for one in group)
    if len(groups) == 1:
        operand = Mark(token, "-"), *_log(state, token, density(own))
    else:
        operand = _log(state, token, _ratio(token, density(own), (*density(values[0]), *density(values[1]))))
    every = (*given, *own)
    _own_up(state, typed, every)
    return measures.against(state, Law(head).at(every).row, every, operand)


def _joint(state: State, item: Scripted, typed: list[Row]) -> Syntax | None:
    """None where the scope writes the probabilities in a way that these variables cannot be matched to."""
    known = state.laws
    if item.below:
        return item.below[0] if len(item.below) == 1 and _is_distribution(state, item.below) else None
    if not known.uncalled.isdisjoint("pP") or any(spelled(one) in known.meanings for one in typed):
        return None
    calls = [call for label, calls in known.calls.items() if label[0] in "pP" for call in calls]
    if any(has(call.inside, SIGN_KINDS) or scripted(call.head).below for call in calls):
        return None
    shown = {spelled(one).lower() for call in calls for one in (*call.variables, *split(call.given, "|;,"))}
    if calls and any(spelled(one).lower() not in shown for one in typed):
        return None
    return calls[0].head if calls else Letter(item.token, "p")


def _value(state: State, variable: Row) -> Row:
    """X takes the values x, unless the scope's densities are of X itself."""
    letter = variable[0]
    assert isinstance(letter, Letter)
    calls = (call for label in "pPqQ" for call in state.laws.calls.get(label, ()))
    if any(variable in call.variables for call in calls):
        return variable
    return (replace(letter, letter=letter.letter.lower()),)


def _own_up(state: State, typed: list[Row], values: tuple[Row, ...]) -> None:
    known, listed = state.laws, [spelled(one) for one in typed]
    stated = {key.name for key in state.lexicon.distributed | state.evidence.distributed}
    if any(name in stated or state.said.is_independent(name) for name in listed):
        state.gap(f"what is said of the distribution of {', '.join(listed)} is not used")
    is_order = any(kind[0] in "<>" for kind in relations(state.relation)[1])
    if is_order and not all(spelled(one) in known.sums or spelled(one) in known.integrated for one in values):
        state.doubt("range", f"it is not stated whether {listed[0]} is discrete")
