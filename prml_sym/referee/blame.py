"""Whether a step that failed on all grounds is the author's mistake.

A counterexample alone blames nobody: a definition or a hypothesis may be missing. There must also be a sign
that nothing is. The signs are that the context is declared complete, that the script has the same line, that
the chain holds without this link's right side, that one token mends it, or that it is plain algebra over the
same symbols on both sides.
"""

from __future__ import annotations

from typing import NamedTuple

from prml_sym.claims import Effort
from prml_sym.latex.layout import Link, lay_out
from prml_sym.referee import forms
from prml_sym.referee.excuses import Excuse, find_excuse
from prml_sym.referee.grounds import Case
from prml_sym.referee.inquiry import Finding, Inquiry, holds
from prml_sym.referee.keys import is_supposed
from prml_sym.referee.mending import Mend, Written, mend
from prml_sym.referee.roles import APPROXIMATE
from prml_sym.results import Outcome
from prml_sym.terms import nodes as t
from prml_sym.terms.node import Key

_MOST_GROUNDS = 2
_SEARCH, _QUICK_SEARCH = 150, 60
_SHORTEST_TELLING_LINK = 7
"""In nodes. Below this, some edit mends almost anything: x = y becomes x = x."""


class Fault(NamedTuple):
    finding: Finding
    evidence: str
    mend: Mend | None


def blame(inquiry: Inquiry) -> Fault | Excuse | None:
    if not _all_readings_fail(inquiry):
        return None
    inquiry.judge.renew()
    suspects = _suspects(inquiry)
    if not suspects:
        return None
    chief = suspects[0]
    settled = inquiry.setting.complete or chief.case.grounds.stage is not None
    if not settled and chief.verdict.reason != "shape":
        for suspect in (chief, *(other for other in suspects[1:] if _is_near_miss(inquiry, other))):
            if excuse := find_excuse(inquiry, suspect.case):
                return excuse
    evidence = _evidence(inquiry, chief)
    if evidence is None and not any(_is_near_miss(inquiry, suspect) for suspect in suspects):
        return None
    inquiry.judge.renew()
    suspects = suspects if evidence else [suspect for suspect in suspects if _is_near_miss(inquiry, suspect)]
    found, mended = _mend(inquiry, suspects, _SEARCH if inquiry.role.name == "claim" else _QUICK_SEARCH)
    if evidence is None and found and _is_telling(inquiry, mended):
        evidence = "one small edit makes it hold"
    if evidence is None:
        return None
    case = mended.case if found else chief.case
    verdict = inquiry.judge(case.claim, "full")
    return Fault(Finding(case, verdict), evidence, found) if verdict.outcome == "refuted" else None


def _all_readings_fail(inquiry: Inquiry) -> bool:
    role = inquiry.role
    if inquiry.site.link.sign.kind in APPROXIMATE or inquiry.hidden is not None:
        return False
    if role.name != "claim" and not role.restates and not inquiry.match.tagged:
        return False
    for case, verdict in inquiry.undecided:
        grounds = case.grounds
        decisive = grounds.defined and not grounds.entries and (grounds.stage or not grounds.script)
        if verdict.reason == "timeout" or (decisive and not (inquiry.match.stages and not grounds.stage)):
            return False
    return True


def _suspects(inquiry: Inquiry) -> list[Finding]:
    """The grounds that the author most likely meant, each with the best reading that failed on them."""
    first: dict[int, Finding] = {}
    for failure in inquiry.failures:
        if failure.case.grounds.defined:
            first.setdefault(id(failure.case.grounds), failure)
    failures = list(first.values())
    if staged := [failure for failure in failures if failure.case.grounds.stage]:
        plain = [f for f in failures if not f.case.grounds.conditional and not _stray_symbols(f.case)]
        return [*staged[:1], *plain[:1]] if inquiry.match.tagged or not plain else [*plain[:1], *staged[:1]]
    if inquiry.setting.complete:
        return failures[:1]
    ranked = sorted(
        failures, key=lambda failure: (len(_stray_symbols(failure.case)), _remoteness(failure.case))
    )
    return ranked[:_MOST_GROUNDS]


def _remoteness(case: Case) -> int:
    grounds = case.grounds
    return 0 if grounds.probability else 1 + len(grounds.equations) + bool(grounds.goal or grounds.script)


def _stray_symbols(case: Case) -> frozenset[Key]:
    """Symbols on one side only, which no equation of the grounds ties to the other."""
    sides, definitions = forms.sides(case.claim.fact), case.claim.context.definitions
    if sides is None:
        return case.claim.fact.free
    left, right = (forms.unknowns(side, definitions) for side in sides)
    if case.grounds.goal:
        goal = forms.unknowns(case.grounds.goal.statement, definitions)
        return (left | right) - goal
    equations = [e.statement for e in case.grounds.equations if e not in case.relied]
    if not equations:
        return left ^ right
    tied = frozenset[Key]().union(*(forms.unknowns(equation, definitions) for equation in equations))
    return (left ^ right) - tied


def _evidence(inquiry: Inquiry, chief: Finding) -> str | None:
    if inquiry.setting.complete:
        return "a directive says that the context is complete"
    if inquiry.role.name != "claim":
        return None
    stage = chief.case.grounds.stage
    known = inquiry.fact.free <= inquiry.marker.vocabulary | forms.counters(inquiry.fact)
    if stage and inquiry.match.tagged and known and not is_supposed(stage):
        return f"it is line ({stage.tag}) of the exercise's script, whose hypotheses are complete"
    if _chain_holds_without(inquiry):
        return "the chain holds without this link's right side"
    if _is_plain_algebra(inquiry, chief):
        return "both sides are over the same symbols, and nothing in them is left undefined"
    return None


def _chain_holds_without(inquiry: Inquiry) -> bool:
    """A = C holds, and B between them brings in nothing that a missing definition might explain."""
    site = inquiry.site
    if site.following is None or site.following.link.sign.kind != "=" or site.link.sign.kind != "=":
        return False
    failure = next((f for f in inquiry.failures if f.case.grounds.defined), None)
    if failure is None or failure.case.reading.doubts:
        return False
    across = inquiry.attempt(
        failure.case.grounds, site.link._replace(right=site.following.link.right), "probe"
    )
    if across is None or not holds(across.verdict):
        return False
    definitions = failure.case.claim.context.definitions
    known = forms.unknowns(across.case.claim.fact, across.case.claim.context.definitions)
    return forms.unknowns(failure.case.claim.fact, definitions) <= known


def _is_plain_algebra(inquiry: Inquiry, chief: Finding) -> bool:
    case, site = chief.case, inquiry.site
    if (
        any(reading.doubts for reading in inquiry.readings)
        or case.hidden
        or inquiry.undecided
        or inquiry.exhausted
    ):
        return False
    sides = forms.sides(case.claim.fact)
    if sides is None or case.grounds.conditional or _stray_symbols(case) or _rests_on_doubt(inquiry, case):
        return False
    computed = forms.contains(sides[0], t.Derivative, t.Integral) or case.grounds.start is not None
    worked_out = computed or site.previous or site.following or inquiry.role.restates
    return bool(worked_out) and _size(inquiry.fact) >= _SHORTEST_TELLING_LINK


def _rests_on_doubt(inquiry: Inquiry, case: Case) -> bool:
    """A definition from elsewhere may itself be wrong, and an unverified equation may be what was used."""
    ledger = inquiry.setting.ledger
    unknowns = forms.unknowns(case.claim.fact, case.claim.context.definitions)
    borrowed = any(entry.borrowed for entry in ledger.definitions_of([inquiry.fact]))
    earlier = (*ledger.equations(unknowns, inquiry.site.display), *ledger.mistakes(unknowns))
    cited = any(
        not set(entry.tags).isdisjoint(inquiry.site.cues.references) for entry in earlier if not entry.trusted
    )
    return borrowed or cited


def _is_near_miss(inquiry: Inquiry, suspect: Finding) -> bool:
    """Worth the search for an edit. A symbol on one side of a short link more likely lacks its definition."""
    size, stray = _size(inquiry.fact), _stray_symbols(suspect.case)
    if suspect.case.grounds.stage:
        return True
    lone = any(
        isinstance(c := forms.core(side), t.Symbol) and c.key in stray
        for side in forms.sides(inquiry.fact) or ()
    )
    tolerated = 0 if lone or size < 2 * _SHORTEST_TELLING_LINK else 2
    return size >= _SHORTEST_TELLING_LINK - 2 and len(stray) <= tolerated + bool(suspect.case.grounds.entries)


def _is_telling(inquiry: Inquiry, mended: Finding) -> bool:
    grounds = mended.case.grounds
    return _size(inquiry.fact) >= _SHORTEST_TELLING_LINK or bool(grounds.stage or grounds.entries)


def _size(fact: t.Fact) -> int:
    return sum(node != t.ONE for node in fact.walk()) - 1


def _mend(inquiry: Inquiry, suspects: list[Finding], budget: int) -> tuple[Mend | None, Finding]:
    """The smallest edit, and the failure that it mends."""
    link = inquiry.site.link
    mended = suspects[0]

    def trial(written: Written, effort: Effort) -> Outcome:
        nonlocal mended
        edited = None if effort == "probe" and inquiry.judge.spent else _edited(link, written)
        for suspect in suspects if edited else ():
            grounds = suspect.case.grounds
            if edited is None or (written.left != link.left and (grounds.start or grounds.sufficient)):
                continue
            found = inquiry.attempt(grounds, edited, effort)
            if found and holds(found.verdict) and not _says_nothing(inquiry, found):
                mended = suspect
                return found.verdict.outcome
        return "unknown"

    only_right = inquiry.role.name != "claim" or inquiry.role.restates or inquiry.site.previous is not None
    written = Written(link.left, link.sign.tokens, link.right)
    others = [site.link.left for site in (inquiry.site.previous, inquiry.site.row_before) if site]
    others += inquiry.setting.ledger.directive_texts[-8:]
    both = not only_right or inquiry.setting.complete
    found = mend(
        written,
        trial,
        budget=budget,
        sides="both" if both else "right",
        others=others,
        free_sizes=_free_sizes(suspects[0].case),
    )
    return found, mended


def _edited(link: Link, written: Written) -> Link | None:
    sign = link.sign
    if written.sign != sign.tokens:
        chains = lay_out((*link.left, *written.sign, *link.right))
        if len(chains) != 1 or len(chains[0].signs) != 1:
            return None
        sign = chains[0].signs[0]
    return link._replace(left=written.left, sign=sign, right=written.right)


def _says_nothing(inquiry: Inquiry, found: Finding) -> bool:
    """An edit that turns an equation into x = x, or into one that holds only as 0 = 0, is no mend."""
    fact = found.case.reading.statement
    sides = None if fact is None else forms.sides(fact)
    same = sides is not None and sides[0] == sides[1] and not found.case.grounds.start
    return (same and not inquiry.site.previous and not inquiry.setting.complete) or inquiry.is_empty(
        found.case
    )


def _free_sizes(case: Case) -> list[str]:
    shapes = (size for symbol in forms.symbols_in(case.claim.fact).values() for size in symbol.shape)
    ends = (node.upper for node in case.claim.fact.walk() if isinstance(node, t.Range))
    compared = (fact for fact in case.claim.context.assumptions if isinstance(fact, t.Relation))
    fixed = {key for fact in compared for key in fact.free - forms.counters(fact)}
    free = case.claim.fact.free - fixed
    return list(dict.fromkeys(s.name for s in (*shapes, *ends) if isinstance(s, t.Symbol) and s.key in free))
