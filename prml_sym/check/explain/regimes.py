"""What the text says of an approximation: what is small or large, to which order, and of what kind it is."""

from __future__ import annotations

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass

from prml_sym.check.explain.query import Query
from prml_sym.check.outline import Site
from prml_sym.check.prose import marks
from prml_sym.check.prose.mentions import plain
from prml_sym.check.prose.words import Words, words_for
from prml_sym.check.resolve.words import names_in
from prml_sym.latex.syntax.errors import Unreadable
from prml_sym.latex.syntax.layout import Link, Tokens, lay_out
from prml_sym.latex.tex.tokens import retyped
from prml_sym.terms import nodes as t
from prml_sym.terms import queries as q
from prml_sym.terms.asymptotics import INFINITIES, Approach, displacements
from prml_sym.terms.node import Key

_FARTHEST = 24
"""In formulas."""
_STOP = re.compile(r"[.;!?](?: |$)|。")


@dataclass(frozen=True)
class Regime:
    named: tuple[Approach, ...]
    """Those that the nearest words give, of the step's own symbols."""
    alternatives: tuple[Approach, ...]
    """That b is large, where the text says that a is much smaller than b."""
    order: int | None
    kinds: frozenset[str]
    """The keys of the table `approximation` that the words near it match."""
    sites: frozenset[Site]
    """The relations that only name a point of expansion, as in "around x = 0"."""


def regime_of(query: Query) -> Regime:
    site, formulas = query.site, query.around.scope.outline.formulas
    first = site.opening.number
    while first and formulas[first - 1].inline and site.number - first < _FARTHEST:
        first -= 1
    last = site.number
    while last + 1 < len(formulas) and formulas[last + 1].inline and not _ends(query, last):
        last += 1
    before = plain(marks.NAME.join(formula.before for formula in formulas[first : site.opening.number + 1]))
    after = _STOP.split(plain(marks.NAME.join(f.after for f in formulas[site.number : last + 1])))[0]
    words = words_for(before + after)
    near = f"{before} {marks.DISPLAY} {after}"
    sentence = f"{_STOP.split(before.rstrip(' .'))[-1]} {marks.DISPLAY} {after}"
    orders = [int(key) for key in words.keys("order") if words[f"order.{key}"].search(sentence)]
    if not orders:
        orders = [int(key) for key in words.keys("order") if words[f"order.{key}"].search(near)]
    kinds = frozenset(
        key for key in words.keys("approximation") if words[f"approximation.{key}"].search(near)
    )
    earlier = range(first - 1, max(first - _FARTHEST, 0) - 1, -1)
    groups = (
        list(_beside(query)),
        [pair for n in range(first, last + 1) if n != site.number for pair in _said(query, words, n)],
        [pair for n in earlier for pair in _said(query, words, n)],
    )
    own = [[pair for pair in group if pair[0].variable.key in query.reach] for group in groups]
    chosen = next(filter(None, own), [])
    if "negative" in kinds:
        chosen = [(Approach(e.variable, -t.INFINITY) if e.target == t.INFINITY else e, m) for e, m in chosen]
    points = (n for n in (*range(first, last + 1), *earlier) if _speaks(query, words, n, "centre"))
    return Regime(
        tuple(dict.fromkeys(each for each, is_main in chosen if is_main)),
        tuple(dict.fromkeys(each for each, is_main in chosen if not is_main)),
        orders[0] if len(orders) == 1 and "other_order" not in kinds else None,
        kinds,
        frozenset(each for n in points for each in query.around.scope.outline.sites[n]),
    )


def _ends(query: Query, number: int) -> bool:
    """Whether the sentence ends after this formula."""
    formula = query.around.scope.outline.formulas[number]
    typed = [token.text for token in formula.tokens if token.text.strip()]
    return typed[-1:] == ["."] or bool(_STOP.search(plain(formula.after)))


_Said = Iterator[tuple[Approach, bool]]
"""Each with whether it is the main way to take the words."""


def _beside(query: Query) -> _Said:
    """In the step's own formula: in a side condition, over its arrow, or as a relation of its own."""
    site = query.site
    notes = [tuple(retyped(site.link.sign.note, site.link.sign.token))] if site.link.sign.note else []
    for tokens in (*site.link.conditions, *notes):
        with suppress(Unreadable):
            for link in (link for chain in lay_out(_unbracketed(tokens)) for link in chain.links):
                yield from _of_link(query, link)
    for other in query.around.scope.outline.sites[site.number]:
        if other.opening is not site.opening:
            yield from _of_link(query, other.link)


def _unbracketed(tokens: Tokens) -> Tokens:
    return tokens[1:-1] if tokens and (tokens[0].text, tokens[-1].text) == ("(", ")") else tokens


def _speaks(query: Query, words: Words, number: int, key: str) -> bool:
    formula = query.around.scope.outline.formulas[number]
    text = f"{plain(formula.before)} {marks.NAME} {plain(formula.after)}"
    return formula.inline and words[f"regime.{key}"].search(text) is not None


def _said(query: Query, words: Words, number: int) -> _Said:
    outline = query.around.scope.outline
    if not outline.formulas[number].inline:
        return
    for site in outline.sites[number]:
        yield from _of_link(query, site.link, is_centre=_speaks(query, words, number, "centre"))
    is_listed = number and plain(outline.formulas[number].before) in ("and", ",", ", and")
    is_first = plain(outline.formulas[number].after) == "and" and number + 1 < len(outline.formulas)
    spoken = (number, *[number - 1] * bool(is_listed), *[number + 1] * is_first)
    for key, meaning in (("small", _small), ("large", _large), ("near_one", _near_one)):
        if any(_speaks(query, words, each, key) for each in spoken):
            terms = map(query.reader.term, filter(None, names_in(outline, (number,))))
            yield from ((each, True) for term in terms if term is not None for each in meaning(term))


def _of_link(query: Query, link: Link, *, is_centre: bool = False) -> _Said:
    kind = link.sign.kind
    if kind not in ("to", "ll", "gg", "approx", "=") or (kind == "=" and not is_centre):
        return
    left, right = (query.reader.term(side) if side else None for side in (link.left, link.right))
    if left is None or right is None:
        return
    if kind in ("ll", "gg"):
        less, more = (left, right) if kind == "ll" else (right, left)
        found = [*_small(less), *_large(more)][:: 1 if kind == "ll" else -1]
        yield from ((each, not place) for place, each in enumerate(found))
    elif q.is_zero(right):
        yield from ((each, True) for each in _small(left))
    elif isinstance(left, t.Symbol) and q.is_plain(left) and (kind != "approx" or not right.free):
        is_point = left.key not in right.free and (right in INFINITIES or t.INFINITY not in right.walk())
        yield from [(Approach(left, right), True)] * is_point


def _small(term: t.Term) -> list[Approach]:
    match term:
        case t.Norm(inner) | t.Call("abs", (inner,)) | t.Div(t.Symbol() as inner):
            return _small(inner)
        case t.Div(t.ONE, inner):
            return _large(inner)
        case t.Symbol() if q.is_plain(term):
            return [Approach(term, t.ZERO)]
    return displacements(term)[:1]


def _large(term: t.Term) -> list[Approach]:
    is_plain = isinstance(term, t.Symbol) and q.is_plain(term) and term.scalar
    return [Approach(term, t.INFINITY)] if is_plain and isinstance(term, t.Symbol) else []


def _near_one(term: t.Term) -> list[Approach]:
    return [Approach(each.variable, t.ONE) for each in _large(term)]


def said_to_be_random(query: Query) -> frozenset[Key]:
    """The symbols that stand alone in the words so far, next to a word of chance."""
    outline = query.around.scope.outline
    numbers = [n for n in range(query.site.number) if outline.formulas[n].inline and not outline.sites[n]]
    spoken = (n for n in numbers if _speaks(query, words_for(outline.formulas[n].before), n, "random"))
    terms = map(query.reader.term, filter(None, names_in(outline, tuple(spoken))))
    return frozenset(term.key for term in terms if isinstance(term, t.Symbol))
