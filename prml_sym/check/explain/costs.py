"""The one table of costs. A step that is not verified gets the cheapest explanation.

`missing` says that the step is a claim, and that something which it needs was not found. `slip` says that it
is wrong. Each role must be opened by an observation, and starts at the lowest price that one asks. Every
observation then adds its weights. A step is refuted where `slip` is the cheapest by `MARGIN`, and is suspect
where it is the cheapest by less.
"""

from __future__ import annotations

from collections.abc import Collection
from typing import Literal, NamedTuple

Role = Literal["definition", "unfolding", "hypothesis", "quotation", "goal", "remark", "update"]
Explanation = Literal[Role, "missing", "slip"]

MISSING, SLIP, MARGIN = 10, 14, 2
SUSPICION, FAINT_SUSPICION = 12, 4
"""A claim that one edit proves is suspect even where a slip is dearer than something missing, by less."""
_EASILY_MENDED = frozenset(("short", "inline", "strangers", "lone stranger"))
"""Some edit mends such a step by chance, so the suspicion is faint."""
FLOOR = 4
"""No role is cheaper, so that a fault of form, or the script's own line, can outweigh any wording."""
_NEVER = 99
SUPPLIED = ("arbitrary densities", "arbitrary signs", "arbitrary sizes", "arbitrary twin")
"""The reader chose them freely for the counterexample, so with no mend it is weak evidence."""

OPENS: dict[Role, dict[str, int]] = {
    "update": {"assigns": 8},
    "goal": {"asked for": 4},
    "remark": {
        "denied": 0,
        "qualified": 4,
        "approximation in passing": 6,
        "average of samples": 6,
        "criterion": 4,
        "one of its values": 6,
        "one of several": 6,
        "idle index": 4,
    },
    "definition": {
        "defining sign": 0,
        "new symbol": 6,
        "script's symbol": 6,
        "symbol in use": 9,
        "defined symbol": 11,
        "names its left side": 8,
    },
    "unfolding": {"writes out a symbol": 9, "lists its parts": 9},
    "hypothesis": {
        "imposed": 0,
        "states a property": 0,
        "update rule": 6,
        "case of indices": 0,
        "assumed": 2,
        "in a case": 5,
        "introduced": 6,
        "inline": 7,
        "simple bound": 8,
        "opens an argument": 5,
        "given as a reason": 7,
        "vanishing derivative": 12,
        "brings in symbols": 9,
        "recurrence": 7,
        "gives a value": 4,
        "set to zero": 4,
        "a derivative set to zero": 0,
        "starts an argument": 0,
        "ends a condition": 4,
    },
    "quotation": {"repeats": 2, "in the problem": 5, "recalled": 8, "cited from outside": 8},
}

PRIORS: dict[str, dict[Explanation, int]] = {
    # The form of the relation
    "identity-shaped": {"hypothesis": 4, "quotation": 4, "slip": -2},
    "evaluates": {"hypothesis": 6, "quotation": 4, "slip": -4},
    "inequality": {"slip": 2},
    "short": {"slip": 4},
    "implicit": {"slip": 8},
    "one unknown": {"slip": 3},
    "function": {"definition": -2},
    "opens a chain": {"definition": -8, "hypothesis": 2},
    "in a chain": {"slip": -2},
    "follows a row": {"hypothesis": 3, "definition": 2},
    "derivative on the left": {"definition": 8},
    "simplifies": {"slip": -2},
    "of something undefined": {"hypothesis": -5},
    "worked from": {"hypothesis": -4},
    "second derivative": {"hypothesis": 8},
    "renumbered": {"definition": -4, "slip": 6},
    "other letters": {"definition": -3, "slip": 2},
    "defined symbol": {"slip": -2},
    "mildly worded": {"definition": -3, "hypothesis": -3},
    "names an optimum": {"definition": -20, "hypothesis": -8},
    "set to zero": {"hypothesis": -11, "slip": 12},
    "derivative of something defined": {"hypothesis": 8},
    "all symbols new": {"definition": -3},
    "recalled definition": {"definition": 5, "slip": -2},
    "given as a reason": {"slip": -3},
    "spoken of": {"definition": 4},
    # The words
    "defining sign": {"slip": 4},
    "worded as a definition": {"definition": -5, "update": -4, "slip": 2},
    "in a where clause": {"definition": -4},
    "worded as a result": {"definition": 5, "hypothesis": 5, "update": 4, "slip": -2},
    "computed": {"definition": 6, "hypothesis": 6, "quotation": 4, "slip": -2},
    "general": {"hypothesis": 3, "slip": -2},
    "at an optimum": {"definition": 5},
    "seeks an optimum": {"hypothesis": -5, "slip": 3},
    "to be shown": {"slip": -2},
    "symbols declared": {"slip": -2},
    "updated": {"update": -8, "slip": 8},
    "fresh": {"definition": -10, "slip": 12},
    "named": {"definition": -3},
    "in the problem": {"definition": -6},
    "inline": {"slip": 1},
    "assumed": {"definition": -4, "update": 4, "slip": 6},
    "in a case": {"definition": -4, "slip": 2},
    "imposed": {"update": 8, "slip": 12},
    "states a property": {"slip": 12},
    "ends a condition": {"slip": 8},
    "criterion": {"slip": 12},
    "denied": {"slip": _NEVER},
    "loose": {"slip": _NEVER},
}
EVIDENCE: dict[str, dict[Explanation, int]] = {
    "complete": {"slip": -40},
    "a derivative set to zero": {"hypothesis": -_NEVER, "slip": _NEVER},
    "starts an argument": {"hypothesis": -8, "slip": 12},
    "numbers only": {"hypothesis": _NEVER, "quotation": _NEVER, "slip": -5},
    "denied in words": {"slip": -16},
    "ill-formed": {"slip": -24},
    "cannot fit": {"slip": -24},
    "odd form": {"slip": -3},
    "unlikely form": {},
    "script's tagged line": {"slip": -14},
    "script's line": {"slip": -4},
    "undefined on its domain": {"slip": -12},
    "wrong optimum": {"slip": -12},
    "does not add up": {"slip": -12},
    "fails as it is meant": {"slip": -12},
    "fails as it looks": {"slip": -5},
    "converse fails": {"slip": -8},
    "chain holds without it": {"slip": -6},
    "lacks nothing": {"slip": -8, "quotation": 3, "hypothesis": 3},
    "backward pass": {"slip": -6, "definition": 6, "hypothesis": 6},
    "can be worked out": {"definition": 20, "hypothesis": 20, "quotation": 20},
    "works out otherwise": {"slip": -5},
    "closed": {"slip": -2},
    "rule of means": {"slip": -4},
    "differs in one place": {"slip": -2},
    "mended": {"slip": -6, "hypothesis": 3, "quotation": 3},
    "mended in a sign or a number": {"slip": -4},
    "mend accounts for a symbol": {"slip": -2},
    "mend rests on a guess": {},
    "breaks the argument": {},
    "mend is unlikely": {"slip": 3},
    "mend is carried on": {"slip": -4},
    "mend loosens an inequality": {},
    "shapes were inferred": {},
    "reworks the definition": {"definition": 5},
    "copies the definition": {"definition": -3, "slip": 7},
    "repeats the book": {"slip": -8},
    "far off": {"slip": -_NEVER - 12, "remark": 8},
    **{supplied: {"slip": 1} for supplied in SUPPLIED},
    "said in passing": {"slip": 1},
    "fails only in its context": {"slip": 1},
    "another value": {"slip": 14},
    "lone stranger": {"slip": 8},
    "strangers": {"slip": 6},
    "mend hides a symbol": {"slip": 8},
    "doubtful reading": {"slip": 14},
    "unread meaning": {"slip": 14},
    "unstated detail": {"slip": 14},
    "doubt about shared parts": {"slip": 4},
    "guessed randomness": {"slip": 4},
    "untried route": {"slip": 4},
    "may be set to zero": {"slip": 6},
    "undecided": {"slip": 30},
    "may be a property": {"slip": 4},
    "unverified neighbour": {"slip": 4},
    "disputed definition": {"slip": 12},
    "script's own name": {"slip": 8},
    "described in words": {"slip": 4},
    "just described": {"slip": 6},
    "unread words": {"slip": _NEVER},
    "unread property": {},
    "unknown operation": {"slip": _NEVER},
    "holds under a guess": {"slip": _NEVER},
    "carried over": {"slip": _NEVER, "definition": 8, "unfolding": 8},
}
AFTER_A_MEND = {
    **dict.fromkeys(("untried route", "may be a property", "unverified neighbour", "described in words"), 4),
    **dict.fromkeys(("doubt about shared parts", "guessed randomness"), 4),
    **dict.fromkeys(SUPPLIED, 0),
    "said in passing": 2,
    "may be set to zero": 4,
    "just described": 9,
    "unstated detail": 6,
    "disputed definition": 8,
    "undecided": 8,
    "unread words": 8,
    "doubtful reading": 10,
    "unread meaning": 10,
    "unread property": 14,
}
"""A doubt explains why a step fails, but not why one edit proves it. With a mend, only the gravest counts."""
AFTER_A_MEND_OF_VALUE = AFTER_A_MEND | {"unread meaning": 4, "just described": 6}
"""What a symbol means seldom turns a sign or a number."""
_EXCUSES = frozenset(("denied", "unknown operation", "holds under a guess", "carried over"))
"""Short of these, a form that few authors mean makes a step suspect in any role."""
_OF_THE_VALUES = ("loose", "unread words")
"""They let the sides differ in value, and excuse no fault of form."""
_NO_PROOF_OF_A_SLIP = frozenset(
    ("mend rests on a guess", "mend loosens an inequality", "shapes were inferred")
)
"""With one of these a step is at most suspect."""
WEIGHTS = PRIORS | EVIDENCE
OBSERVATIONS = tuple(dict.fromkeys((*WEIGHTS, *(name for openers in OPENS.values() for name in openers))))


class Decision(NamedTuple):
    explanation: Explanation
    """The cheapest, with `slip` only if it is so by the margin."""
    suspect: bool
    """A slip is likely, but not the cheapest by the margin."""


def costs(seen: Collection[str]) -> dict[Explanation, int]:
    if strange := set(seen).difference(OBSERVATIONS):
        raise KeyError(f"the table has no row for {sorted(strange)}")
    seen = set(seen).difference(_OF_THE_VALUES if "ill-formed" in seen else ())
    found: dict[Explanation, int] = {"missing": MISSING}
    for role, openers in OPENS.items():
        if asked := [price for observation, price in openers.items() if observation in seen]:
            found[role] = max(FLOOR, min(asked) + _weight(role, seen, WEIGHTS))
    prior = max(SLIP + _weight("slip", seen, PRIORS), MISSING)  # Form and wording alone blame nobody.
    doubts = AFTER_A_MEND.keys() & seen if _is_plainly_mended(seen) else set()
    prices = AFTER_A_MEND_OF_VALUE if "mended in a sign or a number" in seen else AFTER_A_MEND
    gravest = max((prices[doubt] for doubt in doubts), default=0)
    return found | {"slip": prior + _weight("slip", set(seen) - doubts, EVIDENCE) + gravest}


def _is_plainly_mended(seen: Collection[str]) -> bool:
    return "mended" in seen and "mend hides a symbol" not in seen and "copies the definition" not in seen


def _weight(explanation: Explanation, seen: Collection[str], table: dict[str, dict[Explanation, int]]) -> int:
    return sum(table[observation].get(explanation, 0) for observation in seen if observation in table)


def decide(seen: Collection[str]) -> Decision:
    found = costs(seen)
    slip = found.pop("slip")
    cheapest = min(found, key=found.__getitem__)
    if slip + MARGIN <= found[cheapest] and _NO_PROOF_OF_A_SLIP.isdisjoint(seen):
        return Decision("slip", False)
    if "unlikely form" in seen and _EXCUSES.isdisjoint(seen):
        return Decision("missing", True)
    is_claim = all(cost > MISSING for role, cost in found.items() if role != "missing")
    leeway = SUSPICION if _EASILY_MENDED.isdisjoint(seen) else FAINT_SUSPICION
    leeway *= is_claim and _is_plainly_mended(seen)
    return Decision("missing", True) if slip < found[cheapest] + leeway else Decision(cheapest, False)
