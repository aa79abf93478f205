"""Whether a step that failed on all grounds is the author's mistake.

A counterexample alone blames nobody: a definition or a hypothesis may be missing. Either the fault is one of
form, which no hypothesis could explain, or there must be evidence that nothing is missing, and no excuse.
"""

from __future__ import annotations

from dataclasses import replace
from typing import NamedTuple

from prml_sym.claims import Claim
from prml_sym.latex.printing import to_latex
from prml_sym.referee import forms, strays
from prml_sym.referee.allowance import ASIDE, SEARCH
from prml_sym.referee.evidence import evidence_for, is_near_miss, is_telling, only_hides
from prml_sym.referee.excuses import Excuse, find_excuse
from prml_sym.referee.grounds import Case
from prml_sym.referee.inquiry import Finding, Inquiry
from prml_sym.referee.mending import Mend
from prml_sym.referee.repairs import repair
from prml_sym.referee.roles import APPROXIMATE
from prml_sym.referee.suspects import Suspect, loose_strays, suspects_of
from prml_sym.terms import nodes as t
from prml_sym.terms.node import Key
from prml_sym.terms.shapes import Misfit, misfits


class Fault(NamedTuple):
    finding: Finding
    evidence: str
    mend: Mend | None


def blame(inquiry: Inquiry) -> Fault | Excuse | None:
    if inquiry.site.link.sign.kind in APPROXIMATE or (
        inquiry.site.cues.hedged and not inquiry.setting.complete
    ):
        return None
    inquiry.judge.renew(ASIDE)
    if fault := _idle_sum(inquiry) or _misfit(inquiry):
        return fault
    suspects = suspects_of(inquiry)
    if not suspects:
        return None
    chief = suspects[0]
    evidence = evidence_for(inquiry, chief)
    near = [chief] if evidence else [suspect for suspect in suspects if is_near_miss(inquiry, suspect)]
    if not near:
        return _excuse(inquiry, [chief], thorough=False)
    if evidence and (excuse := _excuse(inquiry, near, thorough=True)):
        return excuse
    focus = frozenset[Key]() if evidence or not all(map(loose_strays, near)) else loose_strays(near[0])
    found, case = repair(inquiry, [suspect.case for suspect in near], focus, needed=evidence is None)
    if evidence is None:
        if found is None or not is_telling(inquiry, case) or only_hides(inquiry, found, case):
            return _excuse(inquiry, [chief], thorough=False)
        if excuse := _excuse(inquiry, near, thorough=True):
            return excuse
        evidence = "one small edit makes it hold"
    if _spoils_the_script(inquiry, case):
        return None
    verdict = inquiry.judge(case.claim, "full")
    return Fault(Finding(case, verdict), evidence, found) if verdict.outcome == "refuted" else None


def _spoils_the_script(inquiry: Inquiry, case: Case) -> bool:
    """The script's own line fails here too, so the write-up's notation and the script's do not mix."""
    stage = case.grounds.stage
    if stage is None or stage.role != "derived" or not isinstance(stage.statement, t.Fact):
        return False
    inquiry.judge.renew(ASIDE)
    context = stage.context.extended(*case.claim.context.definitions)
    return inquiry.judge(Claim(stage.statement, context), "probe").outcome == "refuted"


def _excuse(inquiry: Inquiry, suspects: list[Suspect], *, thorough: bool) -> Excuse | None:
    idle = inquiry.role.name != "claim" and not thorough
    if idle or inquiry.setting.complete or suspects[0].finding.verdict.reason == "shape":
        return None
    inquiry.judge.renew(SEARCH if thorough else ASIDE)
    found = (find_excuse(inquiry, suspect.case, thorough=thorough) for suspect in suspects)
    return next(filter(None, found), None)


def _idle_sum(inquiry: Inquiry) -> Fault | None:
    """The right side varies with an index that the left side does not have."""
    failure = next((f for f in inquiry.failures if not f.case.grounds.conditional), None)
    sides = forms.sides(inquiry.fact)
    if failure is None or sides is None or inquiry.setting.complete or not forms.is_equation(inquiry.fact):
        return None
    if any(strays.idle_sums(sides[0], t.ONE)) or inquiry.site.link.conditions:
        return None
    for idle, index in strays.idle_sums(sides[1], sides[0]):
        verdict = inquiry.judge(strays.varies_with(sides[1], index, failure.case.claim), "full")
        if verdict.outcome == "refuted" and verdict.reason == "counterexample":
            found, case = repair(inquiry, [failure.case], frozenset([idle.key, index.key]), needed=False)
            name = to_latex(index)
            evidence = (
                f"the sum runs over {to_latex(idle)} but its terms are in {name}, which the left side lacks"
            )
            own = inquiry.judge(case.claim, "full") if found else None
            moved = replace(verdict, message=f"{evidence}, so the right side changes with {name}")
            return Fault(Finding(case, own if own and own.outcome == "refuted" else moved), evidence, found)
    return None


def _declared_shapes_clash(inquiry: Inquiry) -> bool:
    """In every reading, between symbols whose shapes the author has declared."""

    def is_declared(misfit: Misfit) -> bool:
        shaped = [symbol for symbol in forms.symbols_in(misfit.where).values() if not symbol.scalar]
        return bool(shaped) and all(inquiry.setting.notation.is_stated(symbol.key) for symbol in shaped)

    statements = (reading.statement for reading in inquiry.readings)
    return all(fact is not None and any(map(is_declared, misfits(fact))) for fact in statements)


def _misfit(inquiry: Inquiry) -> Fault | None:
    if inquiry.setting.complete or not (inquiry.cannot_fit or _declared_shapes_clash(inquiry)):
        return None
    failure = next((f for f in inquiry.failures if f.case.grounds.defined), None)
    verdict = failure and inquiry.judge(failure.case.claim, "full")
    if failure is None or verdict is None or verdict.reason != "shape":
        return None
    found, _ = repair(inquiry, [failure.case], frozenset(), needed=False)
    return Fault(Finding(failure.case, verdict), "no reading makes the shapes fit", found)
