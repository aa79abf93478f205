"""A scope laid flat: each relation sign with its neighbours, in the order in which it is settled.

That is reading order, except that a "where ..." clause comes before the display that it explains.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import takewhile
from typing import Literal

from prml_sym.documents.model import Directive, Formula
from prml_sym.latex.syntax.layout import Chain, Link, Sign, Tokens, lay_out
from prml_sym.latex.tex.tokens import Token
from prml_sym.referee.cues import Cues, Voice, read_cues
from prml_sym.results import Place

Watch = Callable[..., None]
Marking = Literal["claim", "given", "skip"]

_CONNECTIVE_VOICES: dict[str, Voice] = {
    "where": "where",
    "if": "case",
    "subject to": "assume",
    "because": "assume",
}
ARROWS = ("iff", "implies", "impliedby")


@dataclass(eq=False, repr=False)
class Site:
    """One relation sign.

    An `aside` stands in a side condition, a `note` under or over a brace, and a `reason` in a remark such as
    "(since A = B)". Notes and reasons count as inline.
    """

    formula: Formula
    link: Link
    cues: Cues
    display: int
    """How many displays come before its formula."""
    kind: Literal["link", "aside", "note", "reason"] = "link"
    marking: Marking | None = None
    tags: tuple[str, ...] = ()
    connective: str = ""
    previous: Site | None = None
    following: Site | None = None
    """Its neighbours in its chain, which may run over several displays."""
    row_before: Site | None = None
    """For the first link of a chain: the last link of the chain before it in the same formula."""
    opens_argument: bool = False
    """An arrow leads from it to the next chain."""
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

    def place_of(self, token: Token, after: bool = False) -> Place:
        return replace(self.formula.place, line=token.line, column=token.column + after * token.width)


@dataclass(frozen=True)
class Passage:
    """A formula with its relation signs, of which it may have none."""

    formula: Formula
    cues: Cues
    display: int
    marking: Marking | None
    sites: tuple[Site, ...]


def lay_flat(items: Sequence[Formula | Directive], watch: Watch) -> list[Passage | Directive]:
    """Passages, and the directives that add to the context, in reading order."""
    cues = iter(read_cues([item for item in items if isinstance(item, Formula)]))
    flat: list[Passage | Directive] = []
    marking: Marking | None = None
    displays = 0
    ending = _Ending()
    for item in items:
        if isinstance(item, Directive):
            if item.kind == "assume" or item.kind == "define":
                flat.append(item)
            else:
                marking = item.kind
            continue
        watch(item)
        passage = Passage(item, next(cues), displays, None if item.inline else marking, ())
        sites = tuple(_sites(passage, _Ending() if item.inline else ending))
        flat.append(replace(passage, sites=sites))
        if not item.inline:
            marking, displays = None, displays + 1
    return flat


def explanations(flat: Sequence[Passage | Directive], number: int) -> Iterator[Passage]:
    """The passages in the "where ..." clause after the display `flat[number]`, and after those beside it."""
    explaining = False
    for item in flat[number + 1 : number + 16]:
        if isinstance(item, Directive):
            return
        if item.cues.explains:
            explaining = True
            yield item
        elif not item.formula.inline and (explaining or item.formula.before.strip()):
            return


@dataclass
class _Ending:
    """Where the last chain stopped, for one that goes on from it."""

    side: Tokens = ()
    site: Site | None = None


def _sites(passage: Passage, ending: _Ending) -> Iterator[Site]:
    row_before = None
    for chain in lay_out(passage.formula.tokens):
        cues = passage.cues
        if voice := _CONNECTIVE_VOICES.get(chain.connective):
            cues = replace(cues, voice=voice, explains=voice == "where")
        elif chain.connective == "and" and row_before:
            cues = row_before.cues
        blank = Site(
            passage.formula, Link((), Sign("=", ()), ()), cues, passage.display, "link", passage.marking
        )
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
        if chain.connective in ARROWS and (row_before := row_before or ending.site):
            row_before.opens_argument = True
        links = list(_chain_sites(chain, blank, row_before, ending))
        yield from links
        yield from asides
        row_before = links[-1] if links else row_before
        if (not cues.explains or passage.cues.explains) and not chain.remark:
            ending.side, ending.site = chain.sides[-1], links[-1] if links else None


def _reasons(chains: Sequence[Chain], blank: Site) -> Iterator[Site]:
    """Under `claim` the directives are the whole context, so a remark adds nothing to it."""
    for chain in chains if blank.marking is None else ():
        cues = Cues(
            voice="where" if chains[0].connective == "where" else "assume", explains=True, gives_reason=True
        )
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
        previous = site
        yield site


def _follows_words(tokens: Tokens, chain: Chain) -> bool:
    """Its row opens with text, which the layout has dropped."""
    sign = chain.signs[0].token if chain.signs else None
    before = [token.text for token in takewhile(lambda token: token != sign, tokens)]
    row = takewhile(lambda text: text not in ("\\\\", r"\cr"), reversed(before))
    return any(text in (r"\text", r"\mbox", r"\textrm", r"\hbox") for text in row)
