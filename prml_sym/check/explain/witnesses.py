"""What the rest of the scope says about a step that fails: its copies, and the rows round it."""

from __future__ import annotations

from collections.abc import Iterator

from prml_sym.check.explain.mending import Mend, says_nothing
from prml_sym.check.explain.model import Route
from prml_sym.check.explain.query import Query
from prml_sym.check.explain.search import Search
from prml_sym.check.fixes.echoes import is_same_term, prefers
from prml_sym.check.fixes.side import VALUES, side_of
from prml_sym.check.lint import Flaw
from prml_sym.check.outline import ARROWS, Site
from prml_sym.kernel.hypotheses import Guess
from prml_sym.latex.syntax.layout import Tokens
from prml_sym.latex.tex.tokens import retyped

_NEAR = 16
"""In formulas."""
_OPPOSITE = {"+": "-", "-": "+"}


def is_carried_on(search: Search, found: Mend) -> bool:
    """The text goes on from the step as it is mended, and not as it is typed."""
    query, part = search.query, found.edit.part
    if part == "sign":
        return False
    later = [side for site in _sites(query, 0) if _is_after(site, query.site) for side in _own_sides(site)]
    typed, edited = (getattr(link, part) for link in (query.site.link, found.edit.link))
    return prefers(typed, edited, later) is not None or _next_row_follows(search, found)


def _next_row_follows(search: Search, found: Mend) -> bool:
    """From the same equations, and only with them."""
    failed, after = found.failed, next_display(search.query)
    if after is None or after.previous or not failed.route.equations:
        return False
    search.judge.grant(4)
    following = search.in_its_place(failed, after.link)
    if following is None or not search.probed(following).holds or says_nothing(search, following):
        return False
    alone = search.attempt(Route(), following.reading)
    return alone is not None and search.probed(alone).verdict.outcome == "refuted"


def breaks_the_argument(search: Search, found: Mend) -> bool:
    """The step claims to follow from one unverified step, which is not the one at fault.

    An arrow claims only that. After mere words the slip may be in either step, so a third must decide.
    """
    query, route, site = search.query, found.failed.route, search.query.site
    sources = [each.site for each in route.statements if not each.is_trusted]
    is_guessed = any(isinstance(each.origin, Guess) for each in route.extra)
    if site.previous or is_guessed or len(sources) != 1 or (source := sources[0]) is None:
        return False
    before = [each for each in _sites(query, _NEAR) if _is_after(site, each) and not each.inline]
    is_next = any(
        each.opening is source.opening for each in ([site.row_before] if site.row_before else before[-1:])
    )
    if is_next and site.connective in ARROWS:
        return True
    is_claimed = source.formula is site.formula or site.cues.voice == "result" or query.says("computed")
    return is_claimed and ((is_next and source in query.known.consequences) or is_carried_on(search, found))


def odd_sign(query: Query) -> Flaw | None:
    """A sign that another copy of the same stretch has the other way."""
    site, links = query.site, query.known.links
    sound = (each for each in _sites(query, _NEAR) if not (each in links and links[each].is_refuted))
    sources = {side: each for each in sound for side in _own_sides(each)}
    for side in _own_sides(site):
        others = [other for other in sources if other is not side]
        for _, term in side_of(side).terms(*VALUES):
            if term.sign is None:
                continue
            start, end = term.sign
            flipped = (*side[:start], *retyped(_OPPOSITE[term.mark], side[start]), *side[end:])
            copy = prefers(side, flipped, others)
            if copy and is_same_term(flipped, start, term.factors[:2][-1].span.end, copy):
                message = f"where these terms are typed again, this {term.mark} is a {_OPPOSITE[term.mark]}"
                return Flaw("odd-sign", message, "likely", token=side[start], witness=sources[copy].place)
    return None


def next_display(query: Query) -> Site | None:
    return next((each for each in _sites(query, 0) if _is_after(each, query.site) and not each.inline), None)


def _sites(query: Query, back: int) -> Iterator[Site]:
    number = query.site.number
    rows = query.around.scope.outline.sites[max(number - back, 0) : number + _NEAR]
    return (site for row in rows for site in row if site.is_legible)


def _is_after(site: Site, other: Site) -> bool:
    if site.number != other.number:
        return site.number > other.number
    return (site.place.line, site.place.column) > (other.place.line, other.place.column)


def _own_sides(site: Site) -> tuple[Tokens, ...]:
    """The left side of a later link is the right side of the one before."""
    return (site.link.right,) if site.previous else (site.link.right, site.link.left)
