"""Whether x_a and x_b are two variables. A derivative, an integral or a moment needs to know."""

from __future__ import annotations

from prml_sym.latex.elaborate.subscripts import LABELS
from prml_sym.latex.notation.state import State
from prml_sym.latex.notation.usage import INDEX_LETTERS
from prml_sym.latex.syntax import names
from prml_sym.latex.syntax.tree import Letter, spelled
from prml_sym.terms import nodes as t
from prml_sym.terms import queries as q
from prml_sym.terms.node import Key

_TIMES = INDEX_LETTERS | {"s", "t"}


def _lettered(state: State, key: Key) -> tuple[str, ...]:
    """The script in a symbol's name, if it is one or two small letters that have no other job."""
    stem = names.stem_of(key.name)
    for script in state.usage.scripts.get(stem, ()):
        typed = (names.compose(stem, names.label(script)), names.compose(stem, above=f"({spelled(script)})"))
        if key.name in typed and len(script) < 3 and spelled(script) not in LABELS:
            found = tuple(item.latex for item in script if isinstance(item, Letter) and not item.font)
            are_free = not any(names.is_capital(letter) or letter in state.values for letter in found)
            return found if are_free and len(found) == len(script) else ()
    return ()


def compare_members(state: State, operands: list[t.Term]) -> None:
    """In a moment of e_s e_t, where a subscript is a usual index."""
    symbols = q.symbols_in(*operands).values()
    kin = [each for each in symbols if each.indices or _TIMES.intersection(_lettered(state, each.key))]
    for stem in {names.stem_of(each.name) for each in kin}:
        own = [each for each in symbols if names.stem_of(each.name) == stem and each.scalar]
        if len(own) > 1:
            compare_subscripts(state, t.Add(tuple(own)), own[0])


def compare_subscripts(state: State, body: t.Term, variable: t.Symbol) -> None:
    """Has the relation read anew with the scripts as indices, or owns up to taking them for labels."""
    if state.learning:
        return
    whole = names.emboldened(names.stem_of(variable.name))
    reached = state.evidence.reach(body.free) | {variable.key}
    kin = {key for key in reached if names.emboldened(names.stem_of(key.name)) == whole}
    lettered = {key: found for key in kin - state.lexicon.declared.keys() if (found := _lettered(state, key))}
    if not lettered:
        return
    stem = names.stem_of(min(lettered).name)
    members = {key for key in kin if key.indices or (key.name == whole and stem != whole)} | lettered.keys()
    if len(members) < 2 or variable.key not in members:
        return
    labels = sorted({letter for found in lettered.values() for letter in found})
    text = f"the subscripts of {stem} name different variables"
    if state.customs.labels.issuperset(labels):
        state.custom(text)
        return
    # A definition elsewhere holds of one name, and would not be found under another.
    alone = members <= body.free | {variable.key} and members.isdisjoint(state.evidence.bodies)
    if alone and state.prefers(f"the subscripts of {stem}", "indices", "labels", likely=True):
        state.again |= stem not in state.indexed
        state.indexed.add(stem)
    else:
        state.doubt("dependence", f"the subscripts of {stem} may be indices")
        state.guess(
            text,
            rf"assume {labels[0]} \ne {labels[1]}" if alone and len(labels) == len(lettered) == 2 else None,
        )
