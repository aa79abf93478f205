"""Signs that a failed step lacks no definition and no hypothesis.

The context is declared complete; the script has the same line; the chain holds without this link's right
side; it is plain algebra over the same symbols on both sides; or, weakest, one small edit mends it.
"""

from __future__ import annotations

from prml_sym.claims import Stage
from prml_sym.referee import forms
from prml_sym.referee.elementary import is_elementary
from prml_sym.referee.grounds import Case
from prml_sym.referee.inquiry import Inquiry, holds
from prml_sym.referee.keys import is_supposed
from prml_sym.referee.ledger import Standing
from prml_sym.referee.mending import Mend
from prml_sym.referee.suspects import (
    SHORTEST_TELLING_LINK,
    Suspect,
    is_worked_out,
    loose_strays,
    size_of,
)
from prml_sym.terms import nodes as t
from prml_sym.terms.node import Key
from prml_sym.terms.shapes import misfits
from prml_sym.terms.substitution import free_symbols

_FEWEST_TELLING_SYMBOLS = 4
_NO_CLAIMS = ("mentioned", "condition")


def evidence_for(inquiry: Inquiry, chief: Suspect) -> str | None:
    if inquiry.setting.complete:
        return "a directive says that the context is complete"
    if inquiry.role.name != "claim" and not (inquiry.match.tagged and inquiry.match.same_left):
        return None
    stage = chief.case.grounds.stage
    known = inquiry.fact.free <= inquiry.marker.vocabulary | forms.counters(inquiry.fact)
    known = known and not inquiry.readings[0].doubts and not _guesses_what_is_random(chief.case)
    if stage and inquiry.match.tagged and known and not is_supposed(stage):
        return f"it is line ({stage.tag}) of the exercise's script, whose hypotheses are complete"
    if inquiry.role.name != "claim":
        return None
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


def _is_the_same_line(inquiry: Inquiry, chief: Suspect, stage: Stage) -> bool:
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
    return forms.unknowns(case.claim.fact, case.claim.context.definitions) | case.strays <= known


def _is_plain_algebra(inquiry: Inquiry, chief: Suspect) -> bool:
    case = chief.case
    if (
        chief.strays
        or case.grounds.conditional
        or _is_order(inquiry.fact)
        or not is_worked_out(inquiry, case)
    ):
        return False
    joint = any(isinstance(f, t.Random) and len(f.symbols) > 1 for f in case.claim.context.assumptions)
    guessed = inquiry.readings[0].doubts or case.hidden or (joint and _guesses_what_is_random(case))
    untried = inquiry.exhausted or any(
        not other.strays and all(entry.stated for entry in other.grounds.entries)
        for other, _ in inquiry.undecided
    )
    doubtful = (
        _may_be_independence(inquiry)
        or _may_be_a_property(case)
        or _rests_on_doubt(inquiry, case)
        or _follows_a_fault(inquiry)
    )
    return not (guessed or untried or doubtful) and (
        size_of(inquiry.fact) >= SHORTEST_TELLING_LINK or is_elementary(inquiry.fact, inquiry.site.link)
    )


def _may_be_a_property(case: Case) -> bool:
    """An undefined function is related to its own derivative, or to its value at another point."""
    sides, definitions = forms.sides(case.claim.fact) or (), case.claim.context.definitions
    functions = {key for key in forms.unknowns(case.claim.fact, definitions) if key.arguments}
    slopes = [any(isinstance(n, t.Derivative) and n.body.free & functions for n in s.walk()) for s in sides]
    values = [{s for s in free_symbols(side) if s.key in functions and s.free <= side.free} for side in sides]
    return len(set(slopes)) > 1 or (all(values) and values[0] != values[-1])


def _may_be_independence(inquiry: Inquiry) -> bool:
    """The sides have different abstract densities, which a model may tie more closely than the rules do."""
    is_density = inquiry.setting.notation.probability
    densities = [
        {s.key for s in free_symbols(side) if is_density(s)} for side in forms.sides(inquiry.fact) or ()
    ]
    return all(densities) and densities[0] != densities[-1]


def _follows_a_fault(inquiry: Inquiry) -> bool:
    """Its left side is the side that was just refuted."""
    before = inquiry.setting.ledger.links.get(inquiry.site.previous) if inquiry.site.previous else None
    return before is not None and before.standing == Standing.REFUTED


def _rests_on_doubt(inquiry: Inquiry, case: Case) -> bool:
    """A definition may be wrong or not meant here, and an unverified equation may have been used."""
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
    shortened = (key._replace(arguments=count) for key in unknowns for count in range(1, key.arguments))
    assumed = forms.reached(case.claim.context.assumptions, ())
    # The text has y(x) for this y(x, w).
    spoken_of = any(key in ledger.used or key in assumed for key in shortened)
    return unsure or cited or lent or spoken_of or not ledger.obscure.isdisjoint(unknowns)


def _is_the_scripts_own_name(inquiry: Inquiry, key: Key) -> bool:
    """The script defines the symbol and the book does not, so the author may mean something else by it."""
    if key in inquiry.setting.ledger.definitions or inquiry.marker.definition(key) is None:
        return False
    return not inquiry.marker.is_the_books(key)


def is_near_miss(inquiry: Inquiry, suspect: Suspect) -> bool:
    """Worth the search for an edit. A symbol on one side of a short link more likely lacks its definition."""
    size = size_of(inquiry.fact)
    if suspect.case.doubts and not any(misfits(inquiry.fact)):
        return False
    if _is_order(inquiry.fact) or (inquiry.role.name in _NO_CLAIMS and not forms.solved_for(inquiry.fact)):
        return not suspect.strays and size >= SHORTEST_TELLING_LINK
    if suspect.case.grounds.stage:
        return True
    cores = (forms.core(side) for side in forms.sides(inquiry.fact) or ())
    lone = any(isinstance(core, t.Symbol) and core.key in suspect.strays for core in cores)
    tolerated = 0 if lone or size < SHORTEST_TELLING_LINK + 3 else 2
    may_cancel = size >= 2 * SHORTEST_TELLING_LINK and not lone and not loose_strays(suspect)
    return size >= SHORTEST_TELLING_LINK - 2 and (len(suspect.strays) <= tolerated or may_cancel)


def is_telling(inquiry: Inquiry, case: Case) -> bool:
    solved, sides = forms.solved_for(inquiry.fact), forms.sides(inquiry.fact)
    implicit = sides and not inquiry.site.previous and sides[0] in sides[1].walk()
    if _guesses_what_is_random(case) and case.strays:
        return False
    if inquiry.role.name == "condition" and (solved or case.grounds.conditional):
        return False  # Only an identity gone wrong is blamed: a condition need follow from nothing.
    if implicit:
        return False  # It is an equation to be solved, which an edit has turned into an identity.
    subject = forms.core(sides[0]) if sides else None
    subject = subject.matrix if isinstance(subject, t.Entry) else subject
    is_lent = isinstance(subject, t.Symbol) and _is_the_scripts_own_name(inquiry, subject.key)
    is_answer = inquiry.role.name == "claim" and (solved is not None or case.grounds.stage is not None)
    if is_lent and case.grounds.script and not is_answer:
        return solved is not None and any(p.key not in solved.body.free for p in solved.parameters)
    return size_of(inquiry.fact) >= SHORTEST_TELLING_LINK or bool(case.grounds.stage or case.grounds.entries)


def only_hides(inquiry: Inquiry, found: Mend, case: Case) -> bool:
    """The edit removes a symbol that the other side lacks: a dimension, or one that may be 0 or 1 here."""
    if any(key.name in (*tuple("NMDK"), "L", "d") for key in case.strays & inquiry.fact.free):
        return True
    if case.reading.doubts and found.first.text in tuple("NMDK") and any(misfits(inquiry.fact)):
        return True  # The sizes were only inferred, and the author's may be the right ones.
    if not found.deletes or not case.strays:
        return False
    ledger = inquiry.setting.ledger
    spoken_of = ledger.equations(case.strays, inquiry.site.display) or ledger.mentions(case.strays)
    return bool(spoken_of or ledger.obscure & case.strays) or not is_worked_out(inquiry, case)


def _is_order(fact: t.Fact) -> bool:
    """An inequality mostly rests on something said in words, such as that a function is convex."""
    return not forms.is_equation(fact) and not isinstance(fact, t.UpTo)
