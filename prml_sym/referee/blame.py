"""Whether a step that failed on all grounds is the author's mistake.

A counterexample alone blames nobody: a definition or a hypothesis may be missing. There must also be a sign
that nothing is. The signs are that the context is declared complete, that the script has the same line, that
bold type alone shows a misfit, that a sum runs over the wrong letter, that the chain holds without this
link's right side, that it is plain algebra over the same symbols on both sides, or that one token mends it.
"""

from __future__ import annotations

from dataclasses import replace
from typing import NamedTuple

from prml_sym.claims import Claim, Stage
from prml_sym.latex.census import COUNT_LETTERS
from prml_sym.latex.printing import to_latex
from prml_sym.referee import forms, strays
from prml_sym.referee.allowance import ASIDE, SEARCH
from prml_sym.referee.excuses import Excuse, find_excuse
from prml_sym.referee.grounds import Case
from prml_sym.referee.inquiry import Finding, Inquiry, holds
from prml_sym.referee.keys import is_supposed
from prml_sym.referee.ledger import Standing
from prml_sym.referee.mending import Mend
from prml_sym.referee.repairs import repair
from prml_sym.referee.roles import APPROXIMATE
from prml_sym.terms import nodes as t
from prml_sym.terms.node import Key, Node
from prml_sym.terms.substitution import free_symbols

_MOST_GROUNDS = 2
_FEWEST_TELLING_SYMBOLS = 4
_SHORTEST_TELLING_LINK = 7
"""In nodes. Below this, some edit mends almost anything: x = y becomes x = x."""
_MULTIPLIER = r"\lambda"
"""Its sign in a Lagrangian is each author's choice, so the script's value for it blames nobody."""
_WORKED_OUT = (t.Derivative, t.Integral, t.Expectation, t.Covariance, t.Density, t.Limit, t.At)


class Fault(NamedTuple):
    finding: Finding
    evidence: str
    mend: Mend | None


class _Suspect(NamedTuple):
    finding: Finding
    strays: frozenset[Key]
    """Symbols on one side only, which do not cancel there."""

    @property
    def case(self) -> Case:
        return self.finding.case


def blame(inquiry: Inquiry) -> Fault | Excuse | None:
    if inquiry.site.link.sign.kind in APPROXIMATE:
        return None
    inquiry.judge.renew(ASIDE)
    if fault := _idle_sum(inquiry) or _misfit(inquiry):
        return fault
    suspects = _suspects(inquiry) if _all_readings_fail(inquiry) else []
    if not suspects:
        return None
    chief = suspects[0]
    evidence = _evidence(inquiry, chief)
    near = [chief] if evidence else [suspect for suspect in suspects if _is_near_miss(inquiry, suspect)]
    if not near:
        return _excuse(inquiry, [chief], thorough=False)
    if evidence and (excuse := _excuse(inquiry, near, thorough=True)):
        return excuse
    focus = frozenset[Key]() if evidence or not all(map(_loose_strays, near)) else _loose_strays(near[0])
    found, case = repair(inquiry, [suspect.case for suspect in near], focus, needed=evidence is None)
    if evidence is None:
        if found is None or not _is_telling(inquiry, case) or _only_hides(inquiry, found, case):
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


def _excuse(inquiry: Inquiry, suspects: list[_Suspect], *, thorough: bool) -> Excuse | None:
    idle = inquiry.role.name != "claim" and not thorough
    if idle or inquiry.setting.complete or suspects[0].finding.verdict.reason == "shape":
        return None
    inquiry.judge.renew(SEARCH if thorough else ASIDE)
    found = (find_excuse(inquiry, suspect.case, thorough=thorough) for suspect in suspects)
    return next(filter(None, found), None)


# Faults of form, which no missing hypothesis could explain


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


def _misfit(inquiry: Inquiry) -> Fault | None:
    if inquiry.setting.complete or not inquiry.cannot_fit:
        return None
    failure = next((f for f in inquiry.failures if f.case.grounds.defined), None)
    verdict = failure and inquiry.judge(failure.case.claim, "full")
    if failure is None or verdict is None or verdict.reason != "shape":
        return None
    found, _ = repair(inquiry, [failure.case], frozenset(), needed=False)
    return Fault(Finding(failure.case, verdict), "no reading makes the shapes fit", found)


# The grounds that were meant


def _all_readings_fail(inquiry: Inquiry) -> bool:
    role = inquiry.role
    if inquiry.hidden is not None or (
        role.name != "claim" and not role.restates and not inquiry.match.tagged
    ):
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


def _suspects(inquiry: Inquiry) -> list[_Suspect]:
    """The grounds that the author most likely meant, each with the best reading that failed on them."""
    first: dict[int, Finding] = {}
    for failure in inquiry.failures:
        if failure.case.grounds.defined:
            first.setdefault(id(failure.case.grounds), failure)
    failures = list({failure.case.claim: failure for failure in reversed(first.values())}.values())[::-1]
    if inquiry.setting.complete:
        return [_Suspect(failure, frozenset()) for failure in failures[:1]]
    if inquiry.match.tagged and (staged := [f for f in first.values() if f.case.grounds.stage]):
        plain = [f for f in failures if not f.case.grounds.conditional and not f.case.strays]
        return [_Suspect(failure, failure.case.strays) for failure in (*staged[:1], *plain[:1])]
    if any(not _is_shared(inquiry, key) for key in forms.unknowns(inquiry.fact, ())):
        failures = [f for f in failures if not (f.case.grounds.script and f.case.strays)]
    if any(key.name == _MULTIPLIER for key in inquiry.fact.free):
        failures = [f for f in failures if not (f.case.grounds.script and f.case.grounds.conditional)]
    failures.sort(key=lambda failure: (len(failure.case.strays), _remoteness(inquiry, failure.case)))
    suspects = [_Suspect(f, _lasting_strays(inquiry, f.case)) for f in failures[: _MOST_GROUNDS + 1]]
    suspects.sort(key=lambda suspect: (len(suspect.strays), _remoteness(inquiry, suspect.case)))
    return suspects[:_MOST_GROUNDS]


def _is_shared(inquiry: Inquiry, key: Key) -> bool:
    """If not, it may be the author's name for one of the script's symbols."""
    return key in inquiry.marker.vocabulary or key in inquiry.setting.ledger.definitions


def _remoteness(inquiry: Inquiry, case: Case) -> int:
    """A link of a chain is meant as an identity, and an equation that stands alone as a consequence."""
    grounds = case.grounds
    if grounds.conditional and not _is_worked_out(inquiry, case):
        return 1 + len(grounds.equations[1:]) + bool(grounds.goal)
    if grounds.conditional:
        return 4 + len(grounds.equations)
    return (0 if grounds.probability else 1) + (0 if _is_worked_out(inquiry, case) else 4)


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


# Signs that nothing is missing


def _evidence(inquiry: Inquiry, chief: _Suspect) -> str | None:
    if inquiry.setting.complete:
        return "a directive says that the context is complete"
    if inquiry.role.name != "claim":
        return None
    stage = chief.case.grounds.stage
    known = inquiry.fact.free <= inquiry.marker.vocabulary | forms.counters(inquiry.fact)
    known = known and not inquiry.readings[0].doubts and not _guesses_what_is_random(chief.case)
    if stage and inquiry.match.tagged and known and not is_supposed(stage):
        return f"it is line ({stage.tag}) of the exercise's script, whose hypotheses are complete"
    if stage and known and not is_supposed(stage) and _is_the_same_line(inquiry, chief, stage):
        return "the exercise's script has a line with the same left side and the same symbols"
    if _chain_holds_without(inquiry, chief.case):
        return "the chain holds without this link's right side"
    if _is_plain_algebra(inquiry, chief):
        return "both sides are over the same symbols, and nothing in them is left undefined"
    return None


def _guesses_what_is_random(case: Case) -> bool:
    """No distribution is stated, so some of what varies may be meant as constant or as independent."""
    moments = forms.contains(case.claim.fact, t.Expectation, t.Covariance)
    return moments and not any(forms.contains(f, t.Distributed) for f in case.claim.context.assumptions)


def _is_the_same_line(inquiry: Inquiry, chief: _Suspect, stage: Stage) -> bool:
    site = inquiry.site
    if (
        site.previous
        or site.following
        or chief.strays
        or inquiry.readings[0].doubts
        or stage.goal is not None
    ):
        return False
    ours, theirs = (forms.unknowns(fact, ()) for fact in (inquiry.fact, stage.statement))
    lefts = [
        forms.unknowns(sides[0], ()) for f in (inquiry.fact, stage.statement) if (sides := forms.sides(f))
    ]
    return ours == theirs and len(ours) >= _FEWEST_TELLING_SYMBOLS and lefts[0] == lefts[-1]


def _chain_holds_without(inquiry: Inquiry, case: Case) -> bool:
    """A = C holds, and B between them brings in nothing that a missing definition might explain."""
    site = inquiry.site
    if site.following is None or site.following.link.sign.kind != "=" or site.link.sign.kind != "=":
        return False
    if case.reading.doubts or inquiry.undecided:
        return False
    across = inquiry.attempt(case, site.link._replace(right=site.following.link.right), "probe")
    if across is None or not holds(across.verdict):
        return False
    known = forms.unknowns(across.case.claim.fact, across.case.claim.context.definitions)
    return forms.unknowns(case.claim.fact, case.claim.context.definitions) <= known


def _is_plain_algebra(inquiry: Inquiry, chief: _Suspect) -> bool:
    case = chief.case
    if (
        inquiry.readings[0].doubts
        or case.hidden
        or inquiry.exhausted
        or chief.strays
        or _is_order(inquiry.fact)
    ):
        return False
    if any(not c.strays and all(e.stated for e in c.grounds.entries) for c, _ in inquiry.undecided):
        return False
    joint = [f for f in case.claim.context.assumptions if isinstance(f, t.Random) and len(f.symbols) > 1]
    if joint and _guesses_what_is_random(case):
        return False
    if _may_be_a_property(case):
        return False
    if case.grounds.conditional or _rests_on_doubt(inquiry, case) or _follows_a_fault(inquiry):
        return False
    return _is_worked_out(inquiry, case) and _size(inquiry.fact) >= _SHORTEST_TELLING_LINK


def _may_be_a_property(case: Case) -> bool:
    """An undefined function is related to its own derivative, or to its value at another point."""
    sides, definitions = forms.sides(case.claim.fact) or (), case.claim.context.definitions
    functions = {key for key in forms.unknowns(case.claim.fact, definitions) if key.arguments}
    slopes = [any(isinstance(n, t.Derivative) and n.body.free & functions for n in s.walk()) for s in sides]
    values = [{s for s in free_symbols(side) if s.key in functions and s.free <= side.free} for side in sides]
    return len(set(slopes)) > 1 or (all(values) and values[0] != values[-1])


def _is_worked_out(inquiry: Inquiry, case: Case) -> bool:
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
    return alone and not site.connective and min(map(_size, sides)) >= _SHORTEST_TELLING_LINK


def _follows_a_fault(inquiry: Inquiry) -> bool:
    """Its left side is the side that was just refuted."""
    before = inquiry.setting.ledger.links.get(inquiry.site.previous) if inquiry.site.previous else None
    return before is not None and before.standing == Standing.REFUTED


def _rests_on_doubt(inquiry: Inquiry, case: Case) -> bool:
    """A definition from elsewhere may be wrong or not meant, and an unverified equation may have been used."""
    ledger = inquiry.setting.ledger
    unknowns = forms.unknowns(case.claim.fact, case.claim.context.definitions)
    definitions = ledger.definitions_of([inquiry.fact])
    unsure = any(e.borrowed or e.keys & ledger.indices - forms.extents(e.statement) for e in definitions)
    earlier = (*ledger.equations(unknowns, inquiry.site.display), *ledger.mistakes(unknowns))
    cited = any(
        not set(entry.tags).isdisjoint(inquiry.site.cues.references)
        or (not (entry.rewrites or entry.value) and forms.unknowns(entry.statement, ()) <= unknowns)
        for entry in earlier
        if not entry.trusted and entry.place != inquiry.site.opening.place
    )
    reached = forms.reached([inquiry.fact], case.claim.context.definitions) if case.grounds.script else ()
    lent = any(_is_the_scripts_own_name(inquiry, key) for key in reached)
    return unsure or cited or lent or not ledger.obscure.isdisjoint(unknowns)


def _is_the_scripts_own_name(inquiry: Inquiry, key: Key) -> bool:
    """The script defines the symbol and the book does not, so the author may mean something else by it."""
    if key in inquiry.setting.ledger.definitions or inquiry.marker.definition(key) is None:
        return False
    return not inquiry.marker.is_the_books(key)


def _is_near_miss(inquiry: Inquiry, suspect: _Suspect) -> bool:
    """Worth the search for an edit. A symbol on one side of a short link more likely lacks its definition."""
    size = _size(inquiry.fact)
    if _is_order(inquiry.fact) or (inquiry.role.name == "mentioned" and not forms.solved_for(inquiry.fact)):
        return not suspect.strays and size >= _SHORTEST_TELLING_LINK
    if suspect.case.grounds.stage:
        return True
    cores = (forms.core(side) for side in forms.sides(inquiry.fact) or ())
    lone = any(isinstance(core, t.Symbol) and core.key in suspect.strays for core in cores)
    tolerated = 0 if lone or size < _SHORTEST_TELLING_LINK + 3 else 2
    may_cancel = size >= 2 * _SHORTEST_TELLING_LINK and not lone and not _loose_strays(suspect)
    return size >= _SHORTEST_TELLING_LINK - 2 and (len(suspect.strays) <= tolerated or may_cancel)


def _loose_strays(suspect: _Suspect) -> frozenset[Key]:
    """Those that no edit elsewhere could make cancel."""
    claim = suspect.case.claim
    return suspect.strays & strays.loose(claim.fact, claim.context.definitions)


def _is_telling(inquiry: Inquiry, case: Case) -> bool:
    solved, sides = forms.solved_for(inquiry.fact), forms.sides(inquiry.fact)
    implicit = sides and not inquiry.site.previous and sides[0] in sides[1].walk()
    if implicit and not case.grounds.conditional:
        return False  # It is an equation to be solved, which an edit has turned into an identity.
    subject = forms.core(sides[0]) if sides else None
    subject = subject.matrix if isinstance(subject, t.Entry) else subject
    is_lent = isinstance(subject, t.Symbol) and _is_the_scripts_own_name(inquiry, subject.key)
    if is_lent and case.grounds.script and (inquiry.role.name != "claim" or not case.grounds.stage):
        return solved is not None and any(p.key not in solved.body.free for p in solved.parameters)
    return _size(inquiry.fact) >= _SHORTEST_TELLING_LINK or bool(case.grounds.stage or case.grounds.entries)


def _only_hides(inquiry: Inquiry, found: Mend, case: Case) -> bool:
    """The edit deletes a symbol that the other side lacks, and that may well be 0 or 1 here."""
    if not found.deletes or not case.strays:
        return False
    ledger = inquiry.setting.ledger
    spoken_of = ledger.equations(case.strays, inquiry.site.display) or ledger.mentions(case.strays)
    is_size = any(key.name in COUNT_LETTERS for key in case.strays)
    return bool(spoken_of or is_size or ledger.obscure & case.strays) or not _is_worked_out(inquiry, case)


def _is_order(fact: t.Fact) -> bool:
    """An inequality mostly rests on something said in words, such as that a function is convex."""
    return not forms.is_equation(fact) and not isinstance(fact, t.UpTo)


def _size(tree: Node) -> int:
    return sum(node != t.ONE for node in tree.walk()) - 1
