"""Means and divergences over the members of a sequence, as the integrals that they stand for."""

from __future__ import annotations

from prml_sym.latex.notation.laws import BRACKETS, Law, Laws, compared, divergence_at, draws, law_in
from prml_sym.latex.syntax.tree import Command, Group, Letter, Mark, Row, Word, core, has, opener, scripted


def written_out(row: Row, at: int, laws: Laws) -> tuple[Row, int] | None:
    """With the position of its bracket. The general reader has those over plain variables."""
    item, token = scripted(row[at]), row[at].token
    if (found := divergence_at(row, at)) and found[0] == "KL":
        end = found[1]
        own, other = map(law_in, compared(core(row[end]).rows[0]) or ((), ()))
        if own is None or other is None or set(own.variables) != set(other.variables) or other.is_named:
            return None
        under = [own]
        operand: Row = (Word(token, "log"), Command(token, r"\frac", (own.row, other.row)))
    elif item.base.latex in ("E", r"\mathbb{E}") and not item.above and at + 1 < len(row):
        end, under = at + 1, _laws(item.below, laws)
        if opener(row[end]) not in BRACKETS or has(operand := core(row[end]).rows[0], "|"):
            return None
    else:
        return None
    variables = [variable for law in under for variable in law.variables]
    if any(law.is_named or not law.variables for law in under) or any(len(one) != 1 for one in variables):
        return None
    if not any(scripted(variable[0]).below for variable in variables):
        return None
    densities = (part for law in under for part in law.row)
    differentials = (part for variable in variables for part in (Letter(token, "d", "upright"), *variable))
    return (Mark(token, r"\int"), *densities, Group(token, "[", operand, "]"), *differentials), end


def _laws(below: Row, laws: Laws) -> list[Law]:
    found = []
    for draw in (below and draws(below)) or ():
        law = draw.law or Law(draw.variables[0][0])
        if not law.inside:  # A bare q is the distribution of the one run at which the scope calls it.
            calls = laws.calls.get(law.label, ())
            runs = {
                call: None
                for call in calls
                if any(has(scripted(v[0]).below, ":") for v in call.variables if v)
            }
            runs = {call: None for call in runs if draw.law is None or call.variables == draw.variables}
            if len(runs) != 1:
                return []
            law = next(iter(runs))
        elif not law.variables:
            law = law.at(draw.variables)
        elif law.variables != draw.variables:
            return []
        found.append(law)
    return found
