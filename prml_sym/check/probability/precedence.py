"""Which stands: the opinion on a step among probabilities, or its explanation from the text's formulas."""

from __future__ import annotations

from collections.abc import Collection
from dataclasses import replace

from prml_sym.check import findings
from prml_sym.check.explain import recording
from prml_sym.check.explain.explanation import Explained
from prml_sym.check.explain.goals import implied_by
from prml_sym.check.explain.query import Query
from prml_sym.check.outline import Site
from prml_sym.check.probability.review import Opinion, unsettled
from prml_sym.check.resolve.statements import Statement
from prml_sym.kernel.theorems import Theorem
from prml_sym.results import Step
from prml_sym.terms import queries as q


def prevailing(opinion: Opinion, explained: Explained, understood: Collection[Site]) -> Step | None:
    """The opinion's step, recorded for later ones, if it stands. The `understood` steps are in its model."""
    query, theorem = explained.query, opinion.theorem
    if query.caveats:
        return None
    if explained.is_verified:
        is_proved = explained.held and explained.held.theorem and explained.held.theorem.outcome == "proved"
        if is_proved or theorem is None or theorem.outcome != "proved":
            return None
    # A table knows nothing of the formula that the text, or the exercise's script, gives a density.
    definitions = query.known.definitions_of([query.fact])
    has_formulas = any(each.site not in understood and each.site is not None for each in definitions)
    has_formulas |= any(
        each in query.known.directives and not opinion.uses(each.place) for each in definitions
    )
    is_scripted = any(
        query.matcher.definition(key) for key in query.fact.free if not query.known.definition(key)
    )
    role = explained.decision.explanation
    is_overruled = has_formulas or is_scripted or opinion.kind == "unsettled"
    if is_overruled and opinion.kind in ("refuted", "unsettled") and opinion.is_abstract:
        if role != "definition" or explained.search is None:
            return None
        recording.as_unverified(query, "unverified")  # Whatever the formulas say, it defines nothing.
        return unsettled(query.site).step
    if theorem is not None:
        is_untried = explained.search is None
        if (has_formulas or is_scripted) and (is_untried or role == "slip" or not opinion.is_abstract):
            return None
        _record(query, theorem)
    elif (
        (has_formulas and opinion.kind != "given")
        or is_scripted
        or explained.flaw
        or findings.is_inherited(explained)
    ):
        return None
    elif opinion.kind == "given":
        if (
            role not in ("missing", "slip")
            or "denied in words" in explained.seen
            or (has_formulas and role == "slip")
        ):
            return None
        recording.as_given(query, "definition" if query.definition else "hypothesis", [])
    elif role == "slip" and (opinion.kind == "refuted" or "denied in words" in explained.seen):
        return None  # The explanation may have a mend.
    else:
        recording.as_unverified(query, "unverified" if opinion.kind == "conditional" else "refuted")
    return opinion.step


def _record(query: Query, theorem: Theorem) -> None:
    """For later steps that have formulas for its densities, in the reading that those will have."""
    site, known = query.site, query.known
    shown = replace(theorem.as_hypothesis((site.place,), known.symbols.ids(query.fact.free)), fact=query.fact)
    cues = site.cues
    statement = Statement(shown, site, implied_by(query.readings[0]), cues.until, sure_until=cues.sure_until)
    if not site.previous and q.is_equation(query.fact):
        known.equate(statement)
    if not site.inline:
        known.links[site] = known.note(statement)
