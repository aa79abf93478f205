"""X ~ N(m, v): of a symbol, of a list of them, of a term, or of a symbol given others."""

from __future__ import annotations

from dataclasses import replace

from prml_sym.latex.elaborate import named_densities
from prml_sym.latex.elaborate.calls import bracket_at
from prml_sym.latex.notation.state import State
from prml_sym.latex.syntax.errors import Unreadable
from prml_sym.latex.syntax.tree import (
    Group,
    Letter,
    Row,
    Scripted,
    has,
    letters,
    relations,
    scripted,
    spelled,
    split,
    walk,
)
from prml_sym.terms import nodes as t


def distribution(state: State, left: Row, right: Row) -> t.Fact | None:
    """None if the right side names no law."""
    name = named_densities.name_at(right, 0, after_tilde=True) if right else None
    if name is None or (parameters := _parameters(name, right)) is None:
        return None
    if len(left) == 1 and isinstance(left[0], Group) and left[0].opener == "(":
        left = left[0].items
    subjects, *given = split(left, "|")
    if not subjects or not all(split(subjects)):
        raise Unreadable("nothing is given this distribution", right[0].token)

    is_restricted = any(has(condition, ("=", "<", ">", "<=", ">=", "in")) for condition in given)

    def law(subject: Row) -> t.Distributed:
        value = state.term(subject)
        if is_restricted:  # Given an event it is another variable, and what is said of that stays apart.
            state.gap("a distribution given an event is not used")
            value = t.Symbol(f"({spelled(left)})", value.shape)
        density = named_densities.density(state, name.family, value, parameters, name.item)
        match density:
            case t.Density("Normal", t.Call("log", (t.Symbol() as symbol,))):
                density = replace(density, family="LogNormal", value=symbol)
        if isinstance(density.value, t.Symbol):
            state.learnt.distributed.add(density.value.key)
        state.learnt.fixed.update(key for parameter in density.parameters for key in parameter.free)
        return t.Distributed(density)

    if is_restricted and (not state.lenient or has(subjects, ",")):
        raise Unreadable("a distribution given an event is not supported", left[0].token)
    if has(subjects, (r"\dots",)) and has(subjects, ","):
        member, index, counts = _listed(state, split(subjects))
        with state.binding({index.name: index}, summed=True):
            return t.ForAll(law(member), index, counts)
    first, *others = map(law, split(subjects))
    state.premises += others
    return first


def _parameters(name: named_densities.Name, right: Row) -> list[Row] | None:
    if name.end == len(right):
        return [name.item.below] if name.family in ("ChiSquared", "St") and name.item.below else None
    bracket = bracket_at(right, name.end, ("(", "["))
    if bracket is None or name.end + 1 < len(right) or isinstance(right[-1], Scripted) or not bracket.items:
        return None
    inside = bracket.items
    if name.family == "U" and len(inside) == 1 and isinstance(inside[0], Group) and inside[0].opener in "([":
        inside = inside[0].items
    rows = split(split(inside, "|;")[-1])
    is_standard = name.family != "St" or spelled((name.item.base,)) != "t" or len(rows) == 1
    is_positional = not any(relations(row)[1] for row in rows)
    return rows if all(rows) and is_standard and is_positional else None


def _listed(state: State, members: list[Row]) -> tuple[Row, t.Symbol, t.Range]:
    """X_1, ..., X_n as the member X_i, its index, and the range of that."""
    first, last = (scripted(member[0]) for member in (members[0], members[-1]))
    if len(members[0]) != 1 or not first.below or not last.below or first.base != last.base:
        raise Unreadable("the members of this list are not understood", first.token)
    letter = next(name for name in "ijkl" if name not in last.letters | first.letters)
    upper = state.term(last.below)
    state.count(upper)
    member = replace(first, below=(Letter(first.token, letter),))
    return (member,), t.Symbol(letter), t.Range(state.term(first.below), upper)


def note_kernel(state: State, kernel: Row, law: Row) -> None:
    """In "kernel ∝ Beta(a, b)" the density is that of the one letter which its parameters lack."""
    name = named_densities.name_at(law, 0, after_tilde=True) if len(law) == 2 else None
    if name is None or has(law, "|;") or any(has(row, "|;") for row in walk((*kernel, *law))):
        return
    items = (item for row in walk(kernel) for item in row if isinstance(item, Letter))
    own = {item.latex: item for item in items if item.latex not in (*letters(law), "e", r"\pi")}
    if len(own) == 1:
        state.subjects.append((state.term(tuple(own.values())),))
