"""Whether x_a and x_b are two variables. A derivative or an integral over one of them needs to know."""

from __future__ import annotations

from prml_sym.latex.notation.state import State
from prml_sym.latex.syntax import names
from prml_sym.latex.syntax.tree import Letter
from prml_sym.terms import nodes as t
from prml_sym.terms.node import Key


def _lettered(state: State, key: Key) -> str:
    """The subscript in a symbol's name, if it is one small letter that has no other job."""
    stem = names.stem_of(key.name)
    for script in state.usage.scripts.get(stem, ()):
        only = script[0]
        if len(script) == 1 and isinstance(only, Letter) and key.name == names.compose(stem, only.latex):
            is_label = only.font or names.is_capital(only.latex) or only.latex in state.values
            return "" if is_label else only.latex
    return ""


def compare_subscripts(state: State, body: t.Term, variable: t.Symbol) -> None:
    """Has the relation read anew with the subscripts as indices, or owns up to taking them for labels."""
    if state.learning or not (variable.indices or _lettered(state, variable.key)):
        return
    stem = names.stem_of(variable.name)
    reached = state.evidence.reach(body.free) | {variable.key}
    kin = {key for key in reached if names.stem_of(key.name) == stem and key not in state.lexicon.declared}
    labels = sorted(filter(None, (_lettered(state, key) for key in kin)))
    if not labels or len(labels) + any(key.indices for key in kin) < 2:
        return
    text = f"the subscripts of {stem} name different variables"
    if state.customs.labels.issuperset(labels):
        state.custom(text)
        return
    # A definition elsewhere holds of one name, and would not be found under another.
    alone = kin <= body.free | {variable.key} and kin.isdisjoint(state.evidence.bodies)
    if alone and state.prefers(f"the subscripts of {stem}", "indices", "labels", likely=True):
        state.again |= stem not in state.indexed
        state.indexed.add(stem)
    else:
        state.doubt("dependence", f"the subscripts of {stem} may be indices")
        state.guess(text, rf"assume {labels[0]} \ne {labels[1]}" if alone and len(labels) == 2 else None)
