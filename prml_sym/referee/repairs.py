"""Runs the search for a mend on one step, on the grounds on which it failed."""

from __future__ import annotations

from collections.abc import Collection, Sequence

from prml_sym.claims import Effort
from prml_sym.latex.printing import to_latex
from prml_sym.latex.syntax.layout import Link, Tokens, lay_out
from prml_sym.latex.syntax.names import letter_of
from prml_sym.latex.tex.tokens import tokenize
from prml_sym.referee import forms
from prml_sym.referee.allowance import SEARCH
from prml_sym.referee.grounds import Case
from prml_sym.referee.inquiry import Finding, Inquiry, holds
from prml_sym.referee.mending import Mend, Written, mend
from prml_sym.results import Outcome
from prml_sym.terms import nodes as t
from prml_sym.terms.node import Key
from prml_sym.terms.shapes import misfits

_EDITS_WHEN_COMPLETE, _EDITS_FOR_EVIDENCE, _EDITS_FOR_ADVICE, _EDITS_AT_A_STRAY = 150, 40, 24, 14
_FEWEST_EDITS = 8
_SHORT_LINK = 90
"""In tokens. A longer link costs more to read again, so it gets fewer edits."""


def repair(
    inquiry: Inquiry, cases: Sequence[Case], focus: Collection[Key], *, needed: bool
) -> tuple[Mend | None, Case]:
    """The smallest edit, and the case that it mends. If not `needed` as evidence, it is only advice."""
    link, complete = inquiry.site.link, inquiry.setting.complete
    mended = cases[0]

    def trial(written: Written, effort: Effort) -> Outcome:
        nonlocal mended
        edited = None if effort == "probe" and inquiry.judge.spent else _edited(link, written)
        for case in cases if edited else ():
            grounds = case.grounds
            if edited is None or (written.left != link.left and (grounds.start or grounds.sufficient)):
                continue
            found = inquiry.attempt(case, edited, effort)
            if found and holds(found.verdict) and not _says_nothing(inquiry, found):
                mended = case
                return found.verdict.outcome
        return "unknown"

    wanted = _EDITS_AT_A_STRAY if focus else _EDITS_FOR_EVIDENCE if needed else _EDITS_FOR_ADVICE
    wanted *= 2 if needed and cases[0].grounds.stage else 1
    length = max(len(link.left) + len(link.right), _SHORT_LINK)
    budget = _EDITS_WHEN_COMPLETE if complete else max(wanted * _SHORT_LINK // length, _FEWEST_EDITS)
    if not complete and isinstance(inquiry.fact, t.Relation) and inquiry.fact.sign != "=":
        budget = 2  # Many edits make an inequality true, so only its sign is suspected.
    sides = forms.sides(inquiry.fact)
    if inquiry.site.previous and sides and any(misfits(sides[0])):
        return None, mended  # The fault is in the side before.
    inquiry.judge.renew(3 * SEARCH if complete else 3 * budget // 2)
    only_right = inquiry.role.name != "claim" or inquiry.role.restates or inquiry.site.previous is not None
    found = mend(
        Written(link.left, link.sign.tokens, link.right),
        trial,
        budget=budget,
        sides="right" if only_right and not complete and budget > 2 else "both",
        others=_neighbours(inquiry, cases[0]),
        free_sizes=_free_sizes(cases[0]),
        focus={letter_of(key.name) for key in focus},
    )
    return found, mended


def _neighbours(inquiry: Inquiry, case: Case) -> list[Tokens]:
    """What the right side may have been copied from, the likeliest first, and other formulas nearby."""
    site, grounds = inquiry.site, case.grounds
    found = [grounds.start.side] if grounds.start else []
    found += [site.following.link.right] if site.following else []
    found += [site.previous.link.left] if site.previous else []
    found += [site.row_before.link.right, site.row_before.link.left] if site.row_before else []
    found += inquiry.setting.ledger.directive_texts[-8:]
    if inquiry.setting.complete:
        return found
    meanings = [d for d in case.claim.context.definitions if d.head.key in inquiry.fact.free]
    statements = (
        *([grounds.stage.statement] if grounds.stage else []),
        *(e.statement for e in grounds.entries),
    )
    ends = (forms.sides(statement) for statement in (*statements, *meanings[:2]))
    return found + [tokenize(to_latex(sides[1])) for sides in ends if sides]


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
    if inquiry.setting.complete:
        return inquiry.is_empty(found.case)
    return (
        same or bool(found.case.doubts) or inquiry.is_empty(found.case) or inquiry.is_degenerate(found.case)
    )


def _free_sizes(case: Case) -> list[str]:
    shapes = (size for symbol in forms.symbols_in(case.claim.fact).values() for size in symbol.shape)
    ends = (node.upper for node in case.claim.fact.walk() if isinstance(node, t.Range))
    compared = (fact for fact in case.claim.context.assumptions if isinstance(fact, t.Relation))
    fixed = {key for fact in compared for key in fact.free - forms.counters(fact)}
    free = case.claim.fact.free - fixed
    return list(dict.fromkeys(s.name for s in (*shapes, *ends) if isinstance(s, t.Symbol) and s.key in free))
