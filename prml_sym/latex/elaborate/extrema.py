"""Maxima and minima over a variable, with its domain and how far the objective reaches."""

from __future__ import annotations

from dataclasses import replace

from prml_sym.latex.elaborate import algebra, sums
from prml_sym.latex.elaborate.calls import bracket_at
from prml_sym.latex.elaborate.domains import listed_set, space_shape
from prml_sym.latex.elaborate.dots import series
from prml_sym.latex.notation.binders import EXTREMES, extreme_variable, mentions
from prml_sym.latex.notation.state import State
from prml_sym.latex.notation.usage import ranges_over_indices
from prml_sym.latex.syntax import names
from prml_sym.latex.syntax.errors import Unreadable
from prml_sym.latex.syntax.tree import (
    Group,
    Letter,
    Mark,
    Row,
    Scripted,
    Syntax,
    core,
    mark,
    opener,
    relations,
    scripted,
    spelled,
    split,
    walk,
    word,
)
from prml_sym.terms import nodes as t
from prml_sym.terms.nodes import Term
from prml_sym.terms.optimisation import ArgMax, ArgMin, Ball, Extremum, Maximum, Minimum

_KINDS: dict[str, type[Extremum]] = dict(
    zip(EXTREMES, (Maximum, Minimum, Maximum, Minimum, ArgMax, ArgMin), strict=True)
)


def read(state: State, row: Row, at: int) -> tuple[Term, int] | None:
    """None also where the domain is not understood, which leaves the whole an unknown quantity."""
    kind, operator = _KINDS.get(word(row[at])), scripted(row[at])
    if kind is None or at + 1 == len(row):
        return None
    if not operator.below:
        return _listed(state, row, at, kind)
    item = extreme_variable(operator.below)
    if item is None or _is_list(row[at + 1]):
        return None
    name, variable = sums.variable_named(state, item)
    end = _end(row, at, core(item).latex, kind)
    is_counted = ranges_over_indices(operator, row[at + 1 : end]) or _is_an_action(
        state, operator, item, row[at + 1 : end]
    )
    if is_counted and variable.scalar:
        return _over_indices(state, kind, operator, item, row[at + 1 : end]), end
    with state.binding({name: variable}):
        domain = _continuum(state, operator.below, item, variable)
        if domain is None:
            return None
        body = state.term(row[at + 1 : end])
    _note_scalar(state, body)
    is_hidden = variable.key not in state.evidence.reach(body.free) or any(
        name in seen for part, seen in state.hidden.items() if part in body.walk()
    )
    if is_hidden:
        state.gap(f"how the objective depends on {name} is not worked out")
        state.guess(f"the objective depends on {name} only as it shows")
    return kind(body, variable, domain), end


def _note_scalar(state: State, objective: Term) -> None:
    """So that bars round a difference with Q(s, a) in it do not make that a matrix."""
    if state.learning and isinstance(objective, t.Symbol) and objective.scalar:
        state.lexicon.scalars.add(objective.key)


def _is_list(item: Syntax) -> bool:
    return isinstance(base := core(item), Group) and base.opener != r"\langle" and len(split(base.items)) > 1


def _is_an_action(state: State, operator: Scripted, item: Syntax, body: Row) -> bool:
    """The a of max_a Q(s, a) is one of finitely many, and is only an argument of undefined functions."""
    rows = list(walk(body))
    calls = [
        (core(head).latex, part)
        for inner in rows
        for head, bracket in zip(inner, inner[1:], strict=False)
        if isinstance(core(head), Letter) and opener(bracket) == "("
        for part in split(core(bracket).rows[0], ",;|")
        if part == (item,)
    ]
    defined = {names.stem_of(key.name) for key in state.evidence.bodies}
    is_named = relations(operator.below)[1] in ([], ["in"]) and r"\mathbb{R}" not in spelled(operator.below)
    is_argument = len(calls) == sum(inner.count(item) for inner in rows) and defined.isdisjoint(
        name for name, _ in calls
    )
    return core(item).latex == "a" and is_named and bool(calls) and is_argument


def _end(row: Row, at: int, letter: str, kind: type[Extremum]) -> int:
    """A value stops after the last term that has its variable. A place takes in all that follows."""
    end = position = sums.term_end(row, at + 1 + (mark(row[at + 1]) == "-"))
    while position < len(row):
        following = sums.term_end(row, position + 1)
        part = row[position:following]
        if any(word(item) in _KINDS and letter in item.letters for item in part):
            break
        end, position = following if kind.gives_point or mentions(part, letter) else end, following
    # In max_i a_i max_j b_j and in max_i a_i sum_i b_i, the second is a factor beside the first.
    for place in range(at + 2, end):
        is_operator = word(row[place]) in _KINDS or mark(row[place]) == r"\sum"
        rebinds = is_operator and letter in row[place].letters and mentions(row[at + 1 : place], letter)
        if rebinds and not kind.gives_point:
            return place - (mark(row[place - 1]) in (r"\cdot", r"\times"))
    return end


def _over_indices(state: State, kind: type[Extremum], operator: Scripted, item: Syntax, body: Row) -> Term:
    """Its range is written as that of a sum is."""
    as_sum = replace(operator, base=Mark(operator.token, r"\sum"))
    objective = Group(operator.token, "(", body, ")")
    total = sums.read(state, (as_sum, objective), 0)[0]
    if not isinstance(total, t.Sum):
        raise Unreadable(f"the range of {item.latex} is not understood", operator.token)
    _note_scalar(state, total.body)
    return kind(total.body, total.variable, total.domain)


def _continuum(state: State, below: Row, item: Syntax, variable: t.Symbol) -> t.Domain | None:
    whole: t.Domain = t.REALS if variable.scalar else t.Space()
    stated = state.lexicon.domains.get(variable.key)
    domain = stated if isinstance(stated, t.Interval) and variable.scalar and below == (item,) else whole
    for part in split(below, (",", ":")):
        sides, kinds = relations(part)
        for left, sign, right in zip(sides, kinds, sides[1:], strict=False):
            narrowed = _narrowed(state, domain, variable, left, sign, right)
            if narrowed is None:
                return None
            domain = narrowed
    return domain


def _narrowed(
    state: State, domain: t.Domain, variable: t.Symbol, left: Row, sign: str, right: Row
) -> t.Domain | None:
    is_whole = domain in (t.REALS, t.Space())
    if sign == "in":
        if (shape := space_shape(state, right)) is not None:
            algebra.shaped(state, variable, shape, freely=True)
            return domain
        listed = listed_set(state, right) if is_whole else None
        return listed if isinstance(listed, t.Interval | t.Simplex | t.Finite) else None
    first, second = state.term(left), state.term(right)
    if second == variable and sign in ("<", "<=", ">", ">="):
        first, second, sign = second, first, sign.translate(str.maketrans("<>", "><"))
    if variable.key in second.free:
        return None
    if first == variable and sign == "!=" and is_whole:
        return t.Without(domain, algebra.shaped(state, second, variable.shape))
    if first == variable and sign[0] in "<>" and isinstance(domain, t.Interval):
        if ">" in sign:
            return replace(domain, lower=second, lower_closed="=" in sign)
        return replace(domain, upper=second, upper_closed="=" in sign)
    radii = {
        t.Norm(variable): second,
        **dict.fromkeys(
            (t.Norm(variable) ** 2, variable.T * variable),
            second if second == t.ONE else t.call("sqrt", second),
        ),
    }
    return Ball(radii[first], sign == "=") if first in radii and sign in ("=", "<=") and is_whole else None


def _listed(state: State, row: Row, at: int, kind: type[Extremum]) -> tuple[Term, int] | None:
    """As max(a_1, ..., a_n) is."""
    bracket = bracket_at(row, at + 1, ("(", r"\{", "["))
    parts = split(bracket.items) if bracket else []
    if len(parts) < 3 or spelled(parts[-2]) != r"\dots" or kind.gives_point:
        return None
    found = series(state, [state.term(part) for part in parts[:-2]], state.term(parts[-1]), row[at].token)
    result: Term = kind(found.body, found.variable, found.counts)
    for other in found.before:
        result = t.Call("max" if kind.largest else "min", (other, result))
    return state.with_scripts(result, row[at + 1]), at + 2
