"""A scope laid flat: each relation sign with its neighbours, and with what the words say of it."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import takewhile
from typing import Literal, Protocol

from prml_sym.check.prose import read_prose
from prml_sym.check.prose.model import Cues, Prose, Signal, Voice
from prml_sym.documents.model import Directive, Formula
from prml_sym.latex.syntax.layout import Chain, Link, Sign, Tokens, lay_out
from prml_sym.latex.tex.tokens import Token
from prml_sym.results import Place

Marking = Literal["claim", "given", "skip"]

ARROWS = ("iff", "implies", "impliedby")
_CONNECTIVES: dict[str, tuple[Voice, frozenset[Signal]]] = {
    "where": ("where", frozenset()),
    "if": ("case", frozenset()),
    "label": ("case", frozenset()),
    "subject to": ("assume", frozenset(["imposed"])),
    "because": ("plain", frozenset(["reason"])),
}


class Watch(Protocol):
    """It is told which formula, and which sign in it, is about to be worked on."""

    def __call__(self, item: Formula | Directive, sign: Place | None = None) -> None: ...


@dataclass(eq=False, repr=False)
class Site:
    """One relation sign.

    An `aside` stands in a side condition, a `note` under or over a brace, and a `reason` in a remark such as
    "(since A = B)". Notes and reasons count as inline.
    """

    formula: Formula
    number: int
    """Of its formula in the scope."""
    link: Link
    cues: Cues
    kind: Literal["link", "aside", "note", "reason"] = "link"
    marking: Marking | None = None
    tags: tuple[str, ...] = ()
    connective: str = ""
    previous: Site | None = None
    following: Site | None = None
    """Its neighbours in its chain, which may run over several displays."""
    row_before: Site | None = None
    """For the first link of a chain: the last link of the row before, or of where its arrow starts."""
    row_after: Site | None = None
    labelled: bool = False
    """Words such as "LHS" stand in the place of its left side."""
    opening: Site = field(init=False)
    """The first link of its chain."""
    chain_tags: list[str] = field(init=False)
    """The tags of the whole chain: one at its end names all of it."""

    def __post_init__(self) -> None:
        self.opening = self.previous.opening if self.previous else self
        self.chain_tags = self.previous.chain_tags if self.previous else []
        self.chain_tags += self.tags

    @property
    def place(self) -> Place:
        return self.place_of(self.link.sign.token)

    @property
    def inline(self) -> bool:
        return self.formula.inline or self.kind in ("note", "reason")

    @property
    def opens_argument(self) -> bool:
        """An arrow leads from it to the next chain."""
        return self.row_after is not None and self.row_after.connective in ARROWS

    @property
    def is_legible(self) -> bool:
        whole = self.kind != "aside" and bool(self.link.left and self.link.right)
        return whole and not self.formula.fault and self.marking != "skip"

    def place_of(self, token: Token, after: bool = False) -> Place:
        return replace(self.formula.place, line=token.line, column=token.column + after * token.width)


@dataclass(frozen=True)
class Outline:
    formulas: tuple[Formula, ...]
    prose: Prose
    sites: tuple[tuple[Site, ...], ...]
    """For each formula."""
    directives: tuple[tuple[int, Directive], ...]
    """Each `assume` and `define`, with the number of the formula after it."""

    @property
    def legible(self) -> list[Site]:
        return [site for sites in self.sites for site in sites if site.is_legible]


def outline(
    items: Sequence[Formula | Directive], watch: Watch, title: str = "", preface: Sequence[str] = ()
) -> Outline:
    formulas = tuple(item for item in items if isinstance(item, Formula))
    prose = read_prose(formulas, title, preface)
    sites: list[tuple[Site, ...]] = []
    directives = []
    marking: Marking | None = None
    ending = _Ending()
    for item in items:
        if isinstance(item, Formula):
            watch(item)
            number, unread = len(sites), Link((), Sign("=", ()), ())
            blank = Site(item, number, unread, prose.cues[number], marking=None if item.inline else marking)
            sites.append(tuple(map(_marked, list(_sites(blank, _Ending() if item.inline else ending)))))
            marking = marking if item.inline else None
        elif item.kind == "assume" or item.kind == "define":
            directives.append((len(sites), item))
        else:
            marking = item.kind
    return Outline(formulas, prose, tuple(sites), tuple(directives))


def _marked(site: Site) -> Site:
    for marking, first, end in site.formula.row_marks:
        if site.link.sign.token in site.formula.tokens[first:end]:
            site.marking = marking
    return site


@dataclass
class _Ending:
    """Where the last chain stopped, for one that goes on from it."""

    side: Tokens = ()
    site: Site | None = None


def _sites(first: Site, ending: _Ending) -> Iterator[Site]:
    row_before = None
    for chain in lay_out(first.formula.tokens):
        blank = replace(first, cues=_cues(chain, first, row_before))
        yield from (replace(blank, link=note, kind="note") for note in chain.notes)
        is_reason = chain.remark and chain.connective == "because"
        reasons = list(_reasons([chain] if is_reason else chain.reasons, blank))
        yield from reasons
        taken = {site.link.sign for site in reasons}
        signs = (*chain.signs, *chain.inner) if is_reason else chain.inner
        asides = [
            replace(blank, link=Link((), sign, ()), kind="aside") for sign in signs if sign not in taken
        ]
        if is_reason:
            yield from asides
            continue
        if chain.connective in ARROWS:
            row_before = row_before or ending.site
        links = list(_chain_sites(chain, blank, row_before, ending))
        yield from links
        yield from asides
        row_before = links[-1] if links else row_before
        if (not blank.cues.explains or first.cues.explains) and not chain.remark:
            ending.side, ending.site = chain.sides[-1], links[-1] if links else None


def _cues(chain: Chain, first: Site, row_before: Site | None) -> Cues:
    if chain.connective not in _CONNECTIVES:
        is_listed = row_before and not chain.connective and "imposed" in row_before.cues.signals
        return row_before.cues if row_before and (is_listed or chain.connective == "and") else first.cues
    voice, signals = _CONNECTIVES[chain.connective]
    until = first.number if voice == "case" else first.cues.until
    return replace(first.cues, voice=voice, signals=signals, explains=voice == "where", until=until)


def _reasons(chains: Sequence[Chain], blank: Site) -> Iterator[Site]:
    """Under `claim` the directives are the whole context, so a remark adds nothing to it."""
    for chain in chains if blank.marking is None else ():
        voice, signals = _CONNECTIVES["where" if chains[0].connective == "where" else "because"]
        cues = replace(blank.cues, voice=voice, signals=signals, explains=True, theorem=None)
        links = (link for link in chain.links if link.left and link.right)
        yield from (replace(blank, link=link, cues=cues, kind="reason") for link in links)


def _chain_sites(chain: Chain, blank: Site, row_before: Site | None, ending: _Ending) -> Iterator[Site]:
    labelled = not chain.sides[0] and _follows_words(blank.formula.tokens, chain)
    previous = None if chain.sides[0] or labelled else ending.site
    for link, tags in zip(chain.links, chain.tags, strict=True):
        site = replace(
            blank,
            link=link if labelled else link._replace(left=link.left or ending.side),
            labelled=labelled,
            tags=tags,
            previous=previous,
            connective="" if previous else chain.connective,
            row_before=None if previous else row_before,
        )
        if previous:
            previous.following = site
        elif row_before:
            row_before.row_after = site
        previous = site
        yield site


def _follows_words(tokens: Tokens, chain: Chain) -> bool:
    """Its row opens with text, which the layout has dropped."""
    sign = chain.signs[0].token if chain.signs else None
    before = [token.text for token in takewhile(lambda token: token != sign, tokens)]
    row = takewhile(lambda text: text not in ("\\\\", r"\cr"), reversed(before))
    return any(text in (r"\text", r"\mbox", r"\textrm", r"\hbox") for text in row)
