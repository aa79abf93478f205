"""Of all the grounds on which a step failed, those that its author most likely meant."""

from __future__ import annotations

from typing import NamedTuple

from prml_sym.claims import Claim
from prml_sym.referee import forms, strays
from prml_sym.referee.elementary import is_elementary
from prml_sym.referee.grounds import Case
from prml_sym.referee.inquiry import Finding, Inquiry, holds
from prml_sym.terms import nodes as t
from prml_sym.terms.node import Key, Node

_MOST_GROUNDS = 2
SHORTEST_TELLING_LINK = 7
"""In nodes. Below this, some edit mends almost anything: x = y becomes x = x."""
_MULTIPLIER = r"\lambda"
"""Its sign in a Lagrangian is each author's choice, so the script's value for it blames nobody."""
_WORKED_OUT = (t.Derivative, t.Integral, t.Expectation, t.Covariance, t.Density, t.Limit, t.At)


class Suspect(NamedTuple):
    finding: Finding
    strays: frozenset[Key]
    """Symbols on one side only, which do not cancel there."""

    @property
    def case(self) -> Case:
        return self.finding.case


def suspects_of(inquiry: Inquiry) -> list[Suspect]:
    """Each with the best reading that failed on it. None if the step may hold in a way that was not tried."""
    if not _all_readings_fail(inquiry):
        return []
    first: dict[int, Finding] = {}
    for failure in inquiry.failures:
        if failure.case.grounds.defined:
            first.setdefault(id(failure.case.grounds), failure)
    failures = list({failure.case.claim: failure for failure in reversed(first.values())}.values())[::-1]
    if inquiry.setting.complete:
        return [Suspect(failure, frozenset()) for failure in failures[:1]]
    if inquiry.match.tagged and (staged := [f for f in first.values() if f.case.grounds.stage]):
        plain = [f for f in failures if not f.case.grounds.conditional and not f.case.strays]
        return [Suspect(failure, failure.case.strays) for failure in (*staged[:1], *plain[:1])]
    if any(not _is_shared(inquiry, key) for key in forms.unknowns(inquiry.fact, ())):
        failures = [f for f in failures if not (f.case.grounds.script and f.case.strays)]
    if any(key.name == _MULTIPLIER for key in inquiry.fact.free):
        failures = [f for f in failures if not (f.case.grounds.script and f.case.grounds.conditional)]
    failures.sort(key=lambda failure: (len(failure.case.strays), _remoteness(inquiry, failure.case)))
    suspects = [Suspect(f, _lasting_strays(inquiry, f.case)) for f in failures[: _MOST_GROUNDS + 1]]
    suspects.sort(key=lambda suspect: (len(suspect.strays), _remoteness(inquiry, suspect.case)))
    return suspects[:_MOST_GROUNDS]


def _all_readings_fail(inquiry: Inquiry) -> bool:
    role = inquiry.role
    if inquiry.hidden is not None or (
        role.name != "claim" and not role.restates and not inquiry.match.tagged
    ):
        return False
    if inquiry.setting.complete and any(doubt.kind == "gap" for doubt in inquiry.readings[0].doubts):
        return False
    if not inquiry.setting.complete and _has_a_named_thing(inquiry):
        return False
    for case, verdict in inquiry.undecided:
        grounds = case.grounds
        decisive = grounds.defined and not grounds.entries and (grounds.stage or not grounds.conditional)
        hopeless = bool(case.strays) and any(not failure.case.strays for failure in inquiry.failures)
        if verdict.reason == "timeout" or (decisive and not hopeless):
            return False
    return True


def _has_a_named_thing(inquiry: Inquiry) -> bool:
    """A script capital that nothing defines is an operator, a functional or a density, and not any number."""
    things = {key for key in inquiry.fact.free if key.name.startswith(r"\mathcal{") and not key.arguments}
    factors = (f for n in inquiry.fact.walk() if isinstance(n, t.Mul) for f in (n.left, n.right))
    used = {factor.key for factor in factors if isinstance(factor, t.Symbol)} & things
    return any(
        key not in inquiry.setting.ledger.definitions and not inquiry.marker.definition(key) for key in used
    )


def _is_shared(inquiry: Inquiry, key: Key) -> bool:
    """If not, it may be the author's name for one of the script's symbols."""
    return key in inquiry.marker.vocabulary or key in inquiry.setting.ledger.definitions


def _remoteness(inquiry: Inquiry, case: Case) -> int:
    """A link of a chain is meant as an identity, and an equation that stands alone as a consequence."""
    grounds = case.grounds
    if grounds.conditional and not is_worked_out(inquiry, case):
        return 1 if grounds.goal else 1 + max(len(grounds.equations), 1)
    if grounds.conditional:
        return 4 + len(grounds.equations)
    return (0 if grounds.probability else 1) + (0 if is_worked_out(inquiry, case) else 4)


def _lasting_strays(inquiry: Inquiry, case: Case) -> frozenset[Key]:
    """A symbol that is differentiated or integrated away needs no definition to leave the other side."""
    sides, definitions = forms.sides(case.claim.fact), case.claim.context.definitions
    if not case.strays or sides is None or case.grounds.conditional:
        return case.strays
    lasting = set(case.strays)
    for side in sides:
        own = case.strays & forms.unknowns(side, definitions)
        lasting -= own
        if own and (
            own & strays.loose(side, definitions)
            or not _surely(inquiry, strays.independence(side, own, case.claim))
        ):
            lasting |= own
    return frozenset(lasting)


def _surely(inquiry: Inquiry, claim: Claim) -> bool:
    return holds(inquiry.judge(claim, "probe")) and holds(inquiry.judge(claim, "full"))


def loose_strays(suspect: Suspect) -> frozenset[Key]:
    """Those that no edit elsewhere could make cancel."""
    claim = suspect.case.claim
    return suspect.strays & strays.loose(claim.fact, claim.context.definitions)


def is_worked_out(inquiry: Inquiry, case: Case) -> bool:
    """The right side is meant to be the left one rewritten."""
    site, sides = inquiry.site, forms.sides(inquiry.fact)
    if sides is None or any(map(forms.is_zero, sides)):
        return False
    computed = isinstance(forms.core(sides[0]), _WORKED_OUT) or case.grounds.start is not None
    solved = forms.solved_for(inquiry.fact)
    is_defined = any(d.head.key in sides[0].free for d in case.claim.context.definitions)
    if solved and not site.previous:
        return computed or (is_defined and (site.cues.voice == "result" or site.following is not None))
    if computed or site.previous or site.following:
        return True
    earlier = inquiry.setting.ledger.equations(forms.unknowns(inquiry.fact, ()), site.display)
    alone = not (
        earlier or site.cues.stationary or site.cues.supposes or site.row_before or site.opens_argument
    )
    is_long = min(map(size_of, sides)) >= SHORTEST_TELLING_LINK
    return alone and not site.connective and (is_long or is_elementary(inquiry.fact, site.link))


def size_of(tree: Node) -> int:
    return sum(node != t.ONE for node in tree.walk()) - 1
