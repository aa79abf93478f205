"""A profile's definitions of entropy, mutual information and the Kullback-Leibler divergence."""

from __future__ import annotations

from contextlib import suppress

from prml_sym.latex.notation.state import State
from prml_sym.latex.syntax.errors import Unreadable
from prml_sym.latex.syntax.parser import parse
from prml_sym.latex.syntax.tree import Letter, Row, Scripted, spelled, split, word
from prml_sym.latex.tex.tokens import tokenize
from prml_sym.terms import nodes as t


def define(state: State, head: t.Symbol, item: Scripted, inside: Row) -> bool:
    """Only where the scope integrates over the variables, which shows that they are continuous."""
    name = "KL" if "KL" in word(item) + spelled(item.below) else item.base.latex
    meaning = state.customs.functionals.get(name)
    found = _divergence(state, inside) if meaning == "divergence" else _entropy(meaning, item, inside)
    if found is None or not all(variable in state.evidence.variables for variable in found[1]):
        return False
    integrand, variables = found
    text = (
        "-" + r"\int " * len(variables) + integrand + "".join(rf"\mathrm{{d}}{name} " for name in variables)
    )
    doubts, guesses, subjects = len(state.doubts), len(state.guesses), len(state.subjects)
    known = len(state.standing)
    with suppress(Unreadable):
        state.standing.append(t.Definition(head, state.term(parse(tokenize(text)))))
    del state.doubts[doubts:], state.guesses[guesses:], state.subjects[subjects:]
    return len(state.standing) > known


def _letters(row: Row) -> list[str] | None:
    parts = split(row, ",;")
    plain = all(len(part) == 1 and isinstance(part[0], Letter) for part in parts)
    return [spelled(part) for part in parts] if plain else None


def _entropy(meaning: str | None, item: Scripted, inside: Row) -> tuple[str, list[str]] | None:
    groups = [_letters(part) for part in split(inside, "|")]
    variables = [name for group in groups for name in group or ()]
    if item.below or not all(groups) or len(variables) > 2:
        return None
    joint = f"p({', '.join(variables)})"
    if meaning == "entropy":
        return rf"{joint} \ln p({spelled(inside)})", variables
    if meaning == "mutual information" and len(groups) == 1 and len(variables) == 2:
        return rf"{joint} \ln\frac{{p({variables[0]}) p({variables[1]})}}{{{joint}}}", variables
    return None


def _divergence(state: State, inside: Row) -> tuple[str, list[str]] | None:
    """Between p and q, where the scope writes each of them with the same one variable."""
    pair = [spelled(part) for part in split(inside, (r"\|", "|"))]
    uses = [one for one in state.evidence.probabilities.values() if one.letter in pair]
    arguments = {(one.variables, one.given) for one in uses}
    if sorted(pair) != ["p", "q"] or len(arguments) != 1 or len(uses) != 2:
        return None
    variables, given = arguments.pop()
    if len(variables) != 1 or given:
        return None
    first, second = (f"{letter}({variables[0]})" for letter in pair)
    return rf"{first} \ln\frac{{{second}}}{{{first}}}", list(variables)
