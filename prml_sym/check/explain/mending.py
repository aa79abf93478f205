"""The search for the one small edit that makes a failed step hold, by the route on which it failed."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from itertools import islice
from typing import NamedTuple

from prml_sym.check.explain.appearance import SHORTEST_TELLING
from prml_sym.check.explain.budget import SEARCH
from prml_sym.check.explain.misfits import cannot_fit
from prml_sym.check.explain.model import Attempt, Finding
from prml_sym.check.explain.search import Search
from prml_sym.check.fixes import Edit, Sides, Slip, edits, with_term
from prml_sym.kernel.judge import difference
from prml_sym.latex.printing import to_latex
from prml_sym.latex.syntax.layout import Tokens
from prml_sym.latex.syntax.names import letter_of
from prml_sym.latex.tex.tokens import tokenize
from prml_sym.terms import nodes as t
from prml_sym.terms import queries as q
from prml_sym.terms.shapes import misfits

_WHEN_COMPLETE, _USUAL, _AT_A_LETTER, _FEWEST = 150, 40, 14, 8
"""How many edits are tried."""
_WIDER = 4
_MOST_CONFIRMATIONS, _MOST_DIRECTIVES, _MOST_MEANINGS = 5, 8, 2
_SHORT_LINK = 90
"""In tokens. A longer link costs more to read again, so it gets fewer edits."""
_IN_A_PRODUCT = {t.Symbol, t.Number, t.Neg, t.Mul, t.Div, t.Power}
"""A sum, a mean or a product of matrices may vanish for a reason that the text leaves unsaid."""


class Mend(NamedTuple):
    edit: Edit
    mended: Finding
    failed: Attempt
    """The step as typed, by the same route."""
    is_unlikely: bool = False
    """It was found only among the unlikely edits, of which some fit by chance."""


def mend(
    search: Search,
    failed: Sequence[Attempt],
    focus: Collection[str],
    *,
    needed: bool,
    only_right: bool,
    widely: bool = False,
) -> Mend | None:
    """If not `needed` as evidence, it is only advice. With `widely`, unlikely edits are tried too."""
    query, link = search.query, search.query.site.link
    if query.site.previous and query.sides and any(misfits(query.sides[0])) and cannot_fit(query):
        return None  # The fault is in the side before.
    wanted = _AT_A_LETTER if focus else _USUAL
    wanted *= 2 if needed and failed[0].route.stage else 1
    length = max(len(link.left) + len(link.right), _SHORT_LINK)
    most = _WHEN_COMPLETE if query.complete else max(wanted * _SHORT_LINK // length, _FEWEST)
    is_long, confirmations = q.size_of(query.fact) >= 2 * SHORTEST_TELLING, 0
    furthest = _WIDER * most if widely and is_long else most
    search.judge.renew(3 * SEARCH if query.complete else most * len(failed) + furthest)
    is_order = isinstance(query.fact, t.Relation) and query.fact.sign != "=" and not query.complete
    sides: Sides = "right" if only_right and not is_order and not query.complete else "both"
    strangers = {letter_of(key.name) for key in failed[0].one_sided}
    near, transpose = nearby(search, failed[0]), _transpose(search)
    found = edits(link, sides=sides, nearby=near, focus=focus, strangers=strangers, transpose=transpose)
    for rank, edit in enumerate(islice(found, furthest)):
        if search.judge.spent:
            break
        if is_order and edit.part != "sign" and not (needed and is_long and edit.kind is Slip.WRONG_SIGN):
            continue  # Many edits make an inequality true, so only a sign is suspected.
        for each in failed[: None if rank < most else 1]:
            if edit.part == "left" and (each.route.start or each.route.is_choice):
                continue
            edited = search.in_its_place(each, edit.link)
            if edited and search.probed(edited).holds and not says_nothing(search, edited):
                if (finding := search.judged(edited)).theorem:
                    return Mend(edit, finding, each, rank >= most)
                confirmations += 1
        if confirmations >= _MOST_CONFIRMATIONS:
            break
    return None if len(focus) > 1 or query.complete else _by_difference(search, failed[-1])


def _transpose(search: Search) -> str | None:
    """As the scope types it, if the step has a matrix."""
    query = search.query
    if all(t.ONE in symbol.shape for symbol in q.symbols_in(query.fact).values()):
        return None
    return "^T" if "T" in query.around.typed and r"\top" not in query.around.typed else r"^\top"


def _by_difference(search: Search, failed: Attempt) -> Mend | None:
    """The sides are one plain product apart, however long they are."""
    query, claim = search.query, failed.claim
    if not q.is_equation(claim.fact) or failed.route.is_choice or query.sides is None:
        return None
    left, right = query.sides
    is_objective = q.is_symbol(q.core(left)) and any(
        key.arguments for key in left.free
    )  # It may drop constants.
    if is_objective or q.is_zero(right) or not left.scalar or q.contains(claim.fact, t.Integral, t.Limit):
        return None
    gap = difference(claim)
    if gap is None or not gap.free or not q.kinds(gap) <= _IN_A_PRODUCT or any(k.arguments for k in gap.free):
        return None
    edit = with_term(query.site.link, to_latex(gap))
    edited = search.in_its_place(failed, edit.link)
    if edited is None or q.size_of(gap) > q.size_of(right) or says_nothing(search, edited):
        return None
    return Mend(edit, finding, failed) if (finding := search.judged(edited)).theorem else None


def nearby(search: Search, failed: Attempt) -> list[Tokens]:
    """What the right side may have been copied from, the likeliest first, and other formulas nearby."""
    query, site, route = search.query, search.query.site, failed.route
    found = [route.start.site.link.right] if route.start and route.start.site else []
    found += [site.following.link.right] if site.following else []
    found += [site.previous.link.left] if site.previous else []
    found += [site.row_before.link.right, site.row_before.link.left] if site.row_before else []
    found += query.known.directive_texts[-_MOST_DIRECTIVES:]
    if query.complete:
        return found
    meanings = [each for each in failed.claim.context.definitions if each.head.key in query.fact.free]
    facts = (*([route.stage.statement] if route.stage else []), *(each.fact for each in route.statements))
    ends = map(q.sides, (*facts, *meanings[:_MOST_MEANINGS]))
    found += [tokenize(to_latex(sides[1])) for sides in ends if sides]
    named = filter(query.known.holds, query.known.functions[: -_MOST_MEANINGS - 1 : -1])
    return found + [each.site.link.left for each in named if each.site]


def says_nothing(search: Search, edited: Attempt) -> bool:
    """An edit that turns an equation into x = x, or into one that holds only as 0 = 0, is no mend."""
    if search.query.complete:
        return search.is_empty(edited)
    sides = q.sides(edited.goal.fact)
    same = sides is not None and sides[0] == sides[1]
    is_doubted = not set(edited.doubts) <= set(search.query.readings[0].doubts)
    if same or is_doubted or search.is_empty(edited) or search.is_degenerate(edited):
        return True
    return _has_no_value(search, edited)


def _has_no_value(search: Search, edited: Attempt) -> bool:
    """An edit may leave a summand undefined, as log_1 is, so that only empty sums are compared."""
    fact = edited.claim.fact
    if not isinstance(fact, t.Relation) or not q.contains(fact.right, t.Sum) or q.is_zero(fact.left):
        return False
    return search.is_degenerate(edited, side=1)
