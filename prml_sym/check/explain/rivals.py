"""Whether a mend is the only small one. It is asked only before a mend is applied unseen."""

from __future__ import annotations

from dataclasses import replace
from itertools import islice

from prml_sym.check.explain.budget import SEARCH
from prml_sym.check.explain.explanation import Explained
from prml_sym.check.explain.mending import nearby, says_nothing
from prml_sym.check.fixes import Edit, Sides, edits
from prml_sym.results import Step
from prml_sym.terms import queries as q

_MOST_EDITS = 150


def rival_of(explained: Explained) -> Edit | None:
    """Another edit that makes the step hold, and that says something else.

    Two mends of one side of an equation both equal the other side, so they are one result in two spellings.
    The left side is not in question where it is the line before, or the name that is defined.
    """
    search, mend, query = explained.search, explained.mend, explained.query
    if search is None or mend is None:
        return None
    route = mend.failed.route
    left_is_settled = bool(query.site.previous or query.definition or route.start or route.is_choice)
    sides: Sides = "right" if left_is_settled else "both"
    if q.is_equation(query.fact) and "does not add up" not in explained.seen:
        if mend.edit.part == "right" and left_is_settled:
            return None
        sides = "left" if mend.edit.part == "right" else "right"
    for edit in islice(edits(query.site.link, sides=sides, nearby=nearby(search, mend.failed)), _MOST_EDITS):
        if edit.suggestion == mend.edit.suggestion:
            continue
        search.judge.renew(SEARCH)
        edited = search.in_its_place(mend.failed, edit.link)
        holds = edited and search.probed(edited).holds and not says_nothing(search, edited)
        if edited and holds and search.judged(edited).theorem:
            return edit
    return None


def with_rival(step: Step, rival: Edit | None) -> Step:
    return replace(step, mend=replace(step.mend, rival=rival.suggestion)) if step.mend and rival else step
