"""Means over the next step of a Markov decision process, as sums against its policy and its dynamics.

The mean return from a state and an action is one arbitrary function, which a relation that looks a step
ahead unfolds once.
"""

from __future__ import annotations

import re
from itertools import count
from typing import NamedTuple

from prml_sym.latex.notation.laws import Law, is_averaging
from prml_sym.latex.notation.state import State
from prml_sym.latex.syntax.parser import parse
from prml_sym.latex.syntax.tree import (
    Letter,
    Row,
    Syntax,
    core,
    has,
    letters,
    opener,
    scripted,
    spelled,
    split,
    walk,
)
from prml_sym.latex.tex.tokens import retyped
from prml_sym.terms.nodes import Term

_MEMBER = re.compile(r"(?<![\\A-Za-z])([SARG])_\{t(?:\+(\d))?\}")
_DISCOUNT = r"\gamma"
_POLICIES = (r"\pi", "b", r"\mu")


class _Mean(NamedTuple):
    """As LaTeX. `now` is how far its state is after the time t."""

    operand: str
    now: int
    state: str
    action: str | None
    policy: str


def mean(state: State, operator: Syntax, inside: Row) -> Term | None:
    """None unless all the relation's means are of this kind, so that they can be compared."""
    dynamics = _dynamics(state)
    if dynamics is None or not state.lenient:
        return None
    pairs = ((row[at - 1], row[at]) for row in walk(state.relation) for at in range(1, len(row)))
    means = [_mean(state, a, core(b).rows[0]) for a, b in pairs if is_averaging(a) and opener(b)]
    own = _mean(state, operator, inside)
    if own is None or None in means:
        return None
    typed = spelled(state.relation)
    looks_ahead = own.now == 0 and (f"{dynamics.head.latex}(s'" in typed or "R_{t+1}" in typed)
    written = _written_out(state, own, dynamics, looks_ahead=looks_ahead)
    state.custom("the states, actions and rewards are those of a Markov decision process")
    tokens = (token for token in retyped(written, operator.token) if not token.text.isspace())
    return state.term(parse(tuple(tokens)))


def _dynamics(state: State) -> Law | None:
    """The scope's p(s', r | s, a)."""
    calls = (call for label in "pP" for call in state.laws.calls.get(label, ()))
    whole = (call for call in calls if set(map(spelled, call.variables)) == {"s'", "r"})
    return next((call for call in whole if len(split(call.given[1:])) == 2), None)


def _mean(state: State, operator: Syntax, inside: Row) -> _Mean | None:
    operand, *after = split(inside, "|")
    if getattr(core(operator), "letter", "") != "E" or len(after) != 1:
        return None
    given: dict[str, tuple[int, str]] = {}
    for sides in (split(condition, "=") for condition in split(after[0])):
        member = _MEMBER.fullmatch(spelled(sides[0]))
        if member is None or len(sides) != 2 or len(sides[1]) != 1 or member[1] in given:
            return None
        given[member[1]] = int(member[2] or 0), spelled(sides[1])
    times = {time for time, _ in given.values()}
    if given.keys() not in ({"S"}, {"S", "A"}) or len(times) > 1:
        return None
    now, text = times.pop(), spelled(operand)
    members = {(letter, int(time or 0) - now) for letter, time in _MEMBER.findall(text)}
    if not members or any(ahead not in (0, 1) for _, ahead in members) or ("R", 0) in members:
        return None
    if re.search(r"_\{[^}]*(?<![A-Za-z])t", _MEMBER.sub("", text)) or not _is_affine(operand):
        return None  # Anything else that has the time may be random too.
    if ("G", 0) in members and members != {("G", 0)} or (now and members != {("G", 0)}):
        return None
    values = {value for _, value in given.values()}
    free = {one.latex for row in walk(operand) for one in row} | (set() if now else values)
    if not free.isdisjoint(("s'", "r", "a'")):
        return None  # The sums would capture it.
    action = given["A"][1] if "A" in given else None
    chooses = action is None or not members.isdisjoint({("A", 1), ("G", 0), ("G", 1)})
    policy = spelled(scripted(operator).below) or ("" if chooses and _has_other_policies(state) else r"\pi")
    if policy not in _POLICIES or ("G" in text and not _is_discounted(state)):
        return None
    return _Mean(text, now, given["S"][1], action, policy)


def _has_other_policies(state: State) -> bool:
    """A mean with no subscript may then be under any of them."""
    calls = (call for label, own in state.laws.calls.items() if label != r"\pi" for call in own)
    chosen = (spelled(call.variables[0]) for call in calls if call.given and len(call.variables) == 1)
    drawn = (draw.law.label if draw.law else spelled(draw.variables[0]) for draw in state.laws.drawn)
    return any(name[0] in "aA" for name in chosen if name) or any(name != r"\pi" for name in drawn)


def _is_discounted(state: State) -> bool:
    """The scope has the usual discount, and no formula for the return that lacks it."""
    formulas = (right for left, right in state.laws.equations if spelled(left) == "G_{t}")
    return _DISCOUNT in state.usage.letters and all(_DISCOUNT in letters(right) for right in formulas)


def _is_affine(operand: Row) -> bool:
    """In the return, so that its mean may take its place."""
    for term in split(operand, "+-"):
        returns = [item for item in term if "G" in item.letters]
        is_factor = all(isinstance(core(item), Letter) and not scripted(item).above for item in returns)
        is_product = all(isinstance(core(item), Letter) or item.latex.isdigit() for item in term)
        if returns and not (len(returns) == 1 and is_factor and is_product and not has(term, "/")):
            return False
    return True


def _written_out(state: State, own: _Mean, dynamics: Law, *, looks_ahead: bool) -> str:
    primed = ("a" + "'" * primes for primes in count(own.now))
    actions = (name for name in primed if name != own.action)

    def over_actions(body: str, action: str, at: str) -> str:
        return rf"\sum_{{{action}}} {own.policy}({action} | {at}) \left[{body}\right]"

    def mean_return(at: str, action: str) -> str:
        return rf"\bar{{G}}_{{{own.policy}}}({at}, {action})"

    action, operand = own.action or next(actions), own.operand
    if looks_ahead and "G_{t}" in operand:
        operand = operand.replace("G_{t}", rf"\left[R_{{t+1}} + {_DISCOUNT} G_{{t+1}}\right]")
        state.custom(rf"G_{{t}} = R_{{t+1}} + {_DISCOUNT} G_{{t+1}}")
    later = next(actions)
    values = {
        ("S", 0): own.state,
        ("A", 0): action,
        ("G", 0): mean_return(own.state, action),
        ("S", 1): "s'",
        ("R", 1): "r",
        ("A", 1): later,
        ("G", 1): mean_return("s'", later),
    }
    members = {(letter, int(time or 0) - own.now) for letter, time in _MEMBER.findall(operand)}
    body = _MEMBER.sub(lambda found: f" {values[found[1], int(found[2] or 0) - own.now]} ", operand)
    if members & {("A", 1), ("G", 1)}:
        body = over_actions(body, later, "s'")
    if any(ahead for _, ahead in members):
        body = rf"\sum_{{s', r}} {dynamics.head.latex}(s', r | {own.state}, {action}) \left[{body}\right]"
    return body if own.action else over_actions(body, action, own.state)
