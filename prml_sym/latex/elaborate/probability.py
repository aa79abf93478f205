"""Named densities, abstract ones such as p(x | y), and functionals such as H[x] and KL(p || q)."""

from __future__ import annotations

import re
from dataclasses import replace

from prml_sym.latex.elaborate import named_densities
from prml_sym.latex.elaborate.calls import arguments, bracket_at
from prml_sym.latex.elaborate.symbols import applied, note_index
from prml_sym.latex.notation.laws import is_parameter
from prml_sym.latex.notation.lexicon import Probability
from prml_sym.latex.notation.sizes import unknown
from prml_sym.latex.notation.state import State
from prml_sym.latex.syntax import names
from prml_sym.latex.syntax.errors import Unreadable
from prml_sym.latex.syntax.tree import (
    Grid,
    Letter,
    Row,
    Scripted,
    Syntax,
    core,
    has,
    letters,
    mark,
    opener,
    relations,
    scripted,
    spelled,
    split,
    word,
)
from prml_sym.latex.syntax.vocabulary import SIGN_KINDS
from prml_sym.terms import nodes as t
from prml_sym.terms.node import Key
from prml_sym.terms.nodes import ONE, Term

_ESTIMATE = re.compile(r"[_^]\{\(?(\*|(\\mathrm\{)?(ML|MLE|MAP|MP|old|new)\}?)\)?\}")
"""A script that marks one value of a variable, and not another variable."""


def read(state: State, row: Row, at: int) -> tuple[Term, int] | None:
    bracket = bracket_at(row, at + 1, ("(", "[", r"\{"))
    if bracket is None or not bracket.items:
        return None
    item, inside = scripted(row[at]), bracket.items
    family = named_densities.family_of(state, item, inside)
    if family:
        term = named_densities.value(state, family, item, inside)
    elif _is_functional(state, item, bracket.opener, inside):
        term = state.opaque((replace(item, above=()), bracket), varies=False)
        state.gap_unless_defined(term.key, f"{term.name} is not worked out")
    elif _is_abstract(state, row[at], bracket.opener, inside):
        return state.with_scripts(_abstract(state, item, inside), row[at + 1]), at + 2
    else:
        return None
    term = state.with_scripts(term, Scripted(item.token, item.base, (), item.above))
    return state.with_scripts(term, row[at + 1]), at + 2


def _is_functional(state: State, item: Scripted, bracket: str, inside: Row) -> bool:
    base = item.base
    if word(base) == "KL" or "KL" in spelled(item.below) or (has(inside, (r"\|",)) and bracket != r"\{"):
        return True
    if not isinstance(base, Letter) or state.lexicon.is_named(base.latex) or base.font == "bold":
        return False
    if any(isinstance(core(each), Grid) for each in inside):  # The brackets are the matrix's.
        return False
    lists = has(inside, ",|;") and not has(inside, "+-")
    if bracket == "[":
        return names.is_capital(base.letter) and (
            len(inside) == 1 or lists or base.letter == "H" and not has(inside, "+-")
        )
    return base.letter in "HI" and bracket == "(" and has(inside, "|;") and lists


def _is_abstract(state: State, whole: Syntax, bracket: str, inside: Row) -> bool:
    item = scripted(whole)
    base = item.base
    if word(base) in ("Pr", "Prob") or (bracket == "(" and state.laws.is_measure(whole)):
        return True
    if (
        bracket == "("
        and state.lenient
        and has(inside, "|")
        and not item.primes
        and state.laws.is_policy(whole)
    ):
        return True
    if (
        not isinstance(base, Letter)
        or base.letter not in "pqP"
        or base.font == "bold"
        or bracket != "("
        or item.primes
    ):
        return False
    if has(inside, ("|", ";", *SIGN_KINDS)):
        return True
    count = len(split(inside))
    declared = any(Key(base.latex, indices, count) in state.lexicon.declared for indices in (0, 1))
    if declared or state.lexicon.strict:
        return False
    if count == 1 and state.laws.is_joint(whole):
        return True
    if whole is state.head or (item.below and count == 1):
        return False
    if count == 1 and (state.lexicon.is_stated(Key(base.latex)) or has(inside, "+-")):
        return False
    if count == 1 and any(opener(part) == "(" or mark(part) == r"\sum" for part in inside):
        return False
    return (
        not item.above
        or has(item.above, ("*", r"\dagger"))
        or spelled(item.above) in (r"\mathrm{new}", r"\mathrm{old}")
    )


def _is_spread(state: State, item: Scripted) -> bool:
    """A parameter's square, or the power of it that the profile takes for a variance."""
    return spelled(item.above) == state.customs.spreads.get(item.base.latex, "2")


def _variable(state: State, row: Row, *, given: bool, is_indexed: bool = False) -> tuple[str, Term]:
    """Which random variable an argument is a value of, and the value.

    If the density `is_indexed`, it has the subscript of the members that it speaks of.
    """
    sides, kinds = relations(row)
    item = scripted(sides[0][0]) if len(sides[0]) == 1 else None
    if (
        has(row, (r"\dots",))
        or (kinds and kinds != ["="])
        or spelled(row) == r"\cdot"
        or core(row[0]).latex.startswith(r"\{")
    ):
        return spelled(row), state.opaque(row)
    if item is None or not isinstance(item.base, Letter):
        return spelled(sides[0]), state.term(sides[-1])
    if item.base.letter in state.customs.classes and item.base.font != "bold" and item.below and not kinds:
        label = state.term(item.below)
        note_index(state, label, ONE, unknown("extent of the classes"))
        return rf"\mathcal{{{item.base.letter}}}", label
    if given and not kinds and _is_spread(state, item):
        sides = [(replace(item, above=()),)]  # The same density, whichever way its spread is written.
    value = state.term(sides[-1])
    own = state.term(sides[0]) if kinds else value
    member = isinstance(own, t.Entry) or (isinstance(own, t.Symbol) and own.indices)
    if kinds and member and not is_indexed:
        return item.latex, state.symbol(
            r"\mathrm{is}", (), (value, *map(t.Symbol, sorted(letters(item.below))))
        )
    name = own.name if isinstance(own, t.Symbol) else item.base.latex if member else item.latex
    if isinstance(own, t.Symbol) and not own.indices:
        name = name.rstrip("'")
        name = names.emboldened(name) if name in state.said.declarations.samples else name
    return _ESTIMATE.sub("", name), value


def _shared_index(state: State, rows: list[Row]) -> list[Term]:
    """The i of p(x_i | z_i = k), if all its events are about the members with one index."""
    subjects = [sides[0] for sides, kinds in map(relations, rows) if kinds == ["="] and len(sides[0]) == 1]
    if not state.lenient or len({core(subject[0]) for subject in subjects}) < len(subjects):
        return []
    own = [state.term(subject) for subject in subjects if isinstance(subject[0], Scripted)]
    indices = {one.indices for one in own if isinstance(one, t.Symbol) and one.indices}
    return [] if len(indices) != 1 or any(isinstance(one, t.Entry) for one in own) else list(indices.pop())


def _abstract(state: State, item: Scripted, inside: Row) -> Term:
    first, *rest = split(inside, "|;")
    members = _shared_index(state, split(inside, "|;,"))
    groups: list[list[tuple[str, Term]]] = []
    for rows in (split(first), [part for row in rest for part in split(row)]):
        rows = [row for row in rows if row]
        if any(has(row, (r"\dots",)) for row in rows):
            groups.append([(",".join(map(spelled, rows)), arguments(state, rows)[0])])
        else:
            pairs = [_variable(state, row, given=bool(groups), is_indexed=bool(members)) for row in rows]
            if state.laws.is_policy(item) and has(inside, "|"):
                # Whatever their letters, it is of an action given a state.
                pairs[:1] = [("s" if groups else "a", value) for _, value in pairs[:1]]
            groups.append(sorted(pairs, key=lambda pair: pair[0]))
    if is_parameter(item.below) and spelled(item.below) in state.evidence.variables.keys() - letters(inside):
        # It is differentiated by its parameter, and is a distribution at each value of that.
        groups[1] = sorted([*groups[1], _variable(state, item.below, given=True)], key=lambda pair: pair[0])
        inside = (*inside, *item.below)
    if not groups[0]:
        raise Unreadable("a probability has nothing before its bar", item.token)
    variables, given = (tuple(name for name, _ in group) for group in groups)
    variables = _variable_behind_number(state, item, variables, given) or variables
    letter = "p" if word(item) else replace(item, below=()).latex if item.above else item.base.latex
    running = sorted(
        name for name in letters(item.below) if name in state.bound or state.lexicon.is_index(name)
    )
    tag = f"{spelled(item.below)}: " if item.below else ""
    listed = ", ".join(variables) + (r" \mid " + ", ".join(given) if given else "")
    name = f"{{{letter}}}_{{{tag}{listed}}}" if item.above else f"{letter}_{{{tag}{listed}}}"
    state.learnt.probabilities[name] = Probability(letter + spelled(item.below), variables, given)
    state.subjects += [tuple(value for _, value in group) for group in groups if group]
    values = [value for group in groups for _, value in group]
    indices = [state.bound.get(index, t.Symbol(index)) for index in running]
    value = applied(state, name, [*indices, *members], values)
    state.hides(value, item.below, inside)
    return value


def _variable_behind_number(
    state: State, item: Scripted, variables: tuple[str, ...], given: tuple[str, ...]
) -> tuple[str, ...] | None:
    """The 0 of p(0 | m) is a value of x, if p(x | m) is the scope's only density of that form."""
    if len(variables) > 1 or not variables[0].lstrip("-").isdecimal():
        return None
    known = (other for other in state.evidence.probabilities.values() if other.letter == item.latex)
    alike = {other.variables for other in known if other.given == given and len(other.variables) == 1}
    named = [found for found in alike if not found[0].lstrip("-").isdecimal()]
    return named[0] if len(named) == 1 else None
