"""The first pass: a scope's profile, notation and answer key, and the order in which it is settled."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property

from prml_sym import profiles
from prml_sym.check.keys.recognition import is_evident
from prml_sym.check.keys.translation import Translation, translate, unstated_ends
from prml_sym.check.outline import Outline, Site, Watch, outline
from prml_sym.check.prose import Convention
from prml_sym.check.prose.mentions import mentions
from prml_sym.check.resolve import layers, slope_names
from prml_sym.check.resolve.earlier import have_same_kinds, misread
from prml_sym.check.resolve.glosses import sayings, with_kinds, written_out
from prml_sym.check.resolve.likelihoods import products
from prml_sym.check.resolve.meanings import with_glosses
from prml_sym.check.resolve.parameters import in_range
from prml_sym.check.resolve.readings import Readings
from prml_sym.check.resolve.traits import with_traits
from prml_sym.check.resolve.words import (
    Described,
    declarations,
    described,
    hadamard_signs,
    names_another_product,
)
from prml_sym.claims import AnswerKey
from prml_sym.documents.model import Directive, Scope
from prml_sym.latex.reader import Notation
from prml_sym.latex.syntax.errors import Unreadable
from prml_sym.latex.syntax.layout import Link, Sign, source_text
from prml_sym.latex.syntax.parser import parse
from prml_sym.terms import nodes as t
from prml_sym.terms import queries as q
from prml_sym.terms.node import Key, distinct_parts

_BOOK, _FIELD = "prml", "general"
_NOT_SET_DOWN = ("computed", "denied", "reductio", "substituted", "stationary", "update", "to_solve")
_PROBLEM = re.compile(r".{0,40}?(?:min|max)(?![a-z])")
_LONGEST_CLAUSE = 16
"""In formulas."""


@dataclass(frozen=True)
class Resolved:
    outline: Outline
    profile: str
    readings: Readings
    key: Translation | None
    facts: dict[Site, t.Fact]
    """The first reading of each link, unless directives make every step's context complete."""
    borrowed: tuple[Site, ...]
    """What other scopes state and this one cites, less what it is asked to show or shows itself."""
    order: tuple[Site | Directive | Described, ...]
    earlier: tuple[Site, ...]
    """What earlier sections set down, as against what they derive or only suppose for a while."""
    copies: dict[Link, list[Link]]
    """Of the definitions of one layer, for the others."""
    exercise: str | None

    @cached_property
    def cited(self) -> dict[str, str]:
        """The book's definitions that the text cites, or that its chapter has throughout, by number."""
        book, chapter = profiles.load(self.profile), (self.exercise or "").partition(".")[0]
        own = {tag for site in self.outline.legible for tag in site.tags} | self.outline.prose.wanted
        standing = (tag for tag in sorted(book.throughout) if tag.partition(".")[0] == chapter)
        tags = (*sorted(_numbers(self.outline)), *standing)
        return {tag: book.equations[tag] for tag in tags if tag in book.equations and tag not in own}

    @cached_property
    def mentions(self) -> frozenset[str]:
        return mentions(self.outline.formulas)

    @cached_property
    def unmodelled(self) -> list[Convention]:
        """The conventions, less those that the reader follows."""
        signs, conventions = hadamard_signs(self.outline), self.outline.prose.conventions
        typed = {token.text for formula in self.outline.formulas for token in formula.tokens}
        followed = {"elementwise": bool(signs) or not typed.isdisjoint((r"\odot", r"\circ"))}
        naming = {each.text for each in conventions if each.topic == "elementwise" and signs}
        naming -= {each.text for each in conventions if names_another_product(each)}
        return [each for each in conventions if not followed.get(each.topic) and each.text not in naming]

    @cached_property
    def gradients(self) -> dict[Key, list[tuple[int, t.Symbol]]]:
        """For each symbol that is differentiated alone: each formula's number, with the variable there."""
        found: dict[Key, list[tuple[int, t.Symbol]]] = defaultdict(list)
        for site, fact in self.facts.items():
            for part in distinct_parts(fact):
                if isinstance(part, t.Derivative) and isinstance(part.body, t.Symbol):
                    found[part.body.key].append((site.number, part.symbol))
        return found

    @property
    def indices(self) -> frozenset[Key]:
        return frozenset[Key]().union(*(q.counters(fact) - q.extents(fact) for fact in self.facts.values()))


def resolve(scope: Scope, key: AnswerKey | None, chosen: bool, watch: Watch) -> Resolved:
    """Unless the key was `chosen`, or the book is named, it is used only if the formulas are its own."""
    laid = outline(scope.items, watch, scope.title, scope.preface)
    withheld = laid.prose.wanted.union(*(site.tags for site in laid.legible))
    borrowed = tuple(s for s in outline(scope.quoted, watch).legible if withheld.isdisjoint(s.chain_tags))
    survey = _Survey(laid, borrowed, watch)
    key = key if chosen or scope.profile != _FIELD else None
    profile = scope.profile or (_BOOK if key and not chosen else _FIELD)
    readings = survey.readings(profile, key.symbols if key else ())
    facts = survey.facts(readings)
    if key and not chosen and not scope.profile and not is_evident(key, list(facts.values()), _numbers(laid)):
        key, profile = None, _FIELD
        facts = survey.facts(readings := survey.readings(profile, ()))
    earlier = tuple(_set_down(scope, watch)) if survey.is_open else ()
    if not key and (lent := misread(earlier, readings, facts)):
        wider = survey.readings(profile, (), lent)
        if have_same_kinds(facts, again := survey.facts(wider)):
            readings, facts = wider, again
    typed = {token.text for formula in laid.formulas for token in formula.tokens}
    translation = translate(key, list(facts.values()), typed) if key else None
    if translation:
        if translation.key is not key:
            facts = survey.facts(readings := survey.readings(profile, translation.key.symbols))
        if sizes := unstated_ends(translation.key, list(facts.values())):
            readings.sizes = sizes
            facts = survey.facts(readings)
    elif sizes := _named_sizes(readings, facts, typed):
        readings.sizes = sizes
        facts = survey.facts(readings)
    words = with_traits(list(described(laid, readings)), laid, readings, facts) if survey.is_open else []
    words = with_glosses(words, survey.sayings, laid, readings, facts)
    words += [*in_range(words, facts), *products(laid, readings, facts)]
    order = tuple(_order(laid, facts, words))
    return Resolved(
        laid, profile, readings, translation, facts, borrowed, order, earlier, survey.copies, scope.exercise
    )


def _named_sizes(readings: Readings, facts: dict[Site, t.Fact], typed: set[str]) -> dict[t.Symbol, t.Term]:
    """A size that the constant of a Gaussian names keeps that letter throughout, if all agree on it."""
    found: dict[t.Symbol, set[t.Term]] = defaultdict(set)
    for site in (site for site, fact in facts.items() if q.contains(fact, t.Constant)):
        reading = readings.first(site.link)
        for premise in reading.premises if reading and not reading.guesses else ():
            match premise:
                case t.Relation("=", t.Symbol() as size, t.Symbol() as letter) if size.name not in typed:
                    found[size].update([letter] * (size.key in q.extents(facts[site])))
    return {size: letters.pop() for size, letters in found.items() if len(letters) == 1}


def _set_down(scope: Scope, watch: Watch) -> Iterator[Site]:
    for formula in scope.earlier:
        for site in outline([formula], watch).legible:
            cues = site.cues
            is_derived = cues.voice == "result" and "mild" not in cues.signals
            is_passing = cues.voice in ("case", "goal") or not cues.signals.isdisjoint(_NOT_SET_DOWN)
            is_passing |= "imposed" in cues.signals and cues.voice not in ("define", "where")
            if not (is_derived or is_passing or site.previous or site.connective or site.opens_argument):
                yield site


def _problems(laid: Outline) -> Iterator[Link]:
    """A displayed min or max has no relation sign, and yet shows the shape of its variable."""
    for formula, sites in zip(laid.formulas, laid.sites, strict=True):
        if not (sites or formula.inline or formula.fault) and _PROBLEM.match(source_text(formula.tokens)):
            yield Link(formula.tokens, Sign("=", ()), ())


def _numbers(laid: Outline) -> set[str]:
    cited = (name for cues in laid.prose.cues for name in (*cues.references, *cues.later_references))
    return {*cited, *laid.prose.wanted, *(tag for site in laid.legible for tag in site.tags)}


class _Survey:
    def __init__(self, laid: Outline, borrowed: Sequence[Site], watch: Watch) -> None:
        self._laid, self._watch = laid, watch
        self._sites = [*laid.legible, *borrowed]
        self.copies: dict[Link, list[Link]] = {}
        self.is_open = any(site.marking not in ("claim", "skip") for sites in laid.sites for site in sites)
        """Some step's context is left to the text."""
        self.sayings = sayings(laid) if self.is_open else []
        for site in self._sites:  # So a crash or a hang in the parser is laid at that formula's door.
            watch(site.formula)
            for side in (site.link.left, site.link.right):
                with suppress(Unreadable):
                    parse(side)

    def readings(self, profile: str, declared: tuple[t.Symbol, ...], lent: Sequence[Link] = ()) -> Readings:
        """Notation is inferred from the whole scope, since "where ..." follows the first use."""
        customs = profiles.load(profile).customs if self.is_open else None
        notation = Notation(
            declared, customs=customs, declarations=with_kinds(declarations(self._laid), self.sayings)
        )
        directives = [(directive.kind, directive.tokens) for _, directive in self._laid.directives]
        links = [site.link for site in self._sites]
        links += slope_names.links(self._laid) if self.is_open else ()
        if self.is_open and not declared:
            self.copies = layers.copies([site.link for site in self._sites if not site.previous], links)
        links += (link for said in self.sayings for link in written_out(said))
        links += (*lent, *_problems(self._laid))
        notation.survey([*links, *(copy for each in self.copies.values() for copy in each)], directives)
        return Readings(notation)

    def facts(self, readings: Readings) -> dict[Site, t.Fact]:
        found = {}
        for site in self._laid.legible if self.is_open else ():
            self._watch(site.formula)
            if (reading := readings.first(site.link)) and isinstance(reading.statement, t.Fact):
                found[site] = reading.statement
        return found


def _order(
    laid: Outline, facts: dict[Site, t.Fact], words: list[Described]
) -> Iterator[Site | Directive | Described]:
    """Reading order, but a "where ..." clause comes before its display, and a theorem after its proof."""
    before: dict[int, list[Directive | Described]] = defaultdict(list)
    for number, directive in laid.directives:
        before[number].append(directive)
    for said in words:
        before[said.since].append(said)
    waiting: dict[int, list[Site]] = defaultdict(list)
    placed: set[Site] = set()
    heads: set[Key] = set()
    used: set[Key] = set()
    for number, sites in enumerate(laid.sites):
        yield from before[number]
        heads.update(
            solved.head.key for site in sites if (solved := _solved(site, facts)) and not _serves(site)
        )
        clause = [site for site in _explanations(laid, number) if _adds_context(site, facts, heads)]
        used.update(*(facts[site].free for site in sites if site in facts))
        for site in (*_needed(clause, facts, used), *sites):
            if site not in placed and (not site.inline or (site.link.left and site.link.right)):
                placed.add(site)
                proof = site.cues.theorem
                yield from () if proof and is_conclusion(site) else [site]
                if proof and is_conclusion(site):
                    waiting[max(proof[-1], number)].append(site)
        yield from waiting.pop(number, ())
    yield from (site for sites in waiting.values() for site in sites)
    yield from before[len(laid.sites)]


def is_conclusion(site: Site) -> bool:
    """Of a theorem."""
    voices = ("goal", "result") if site.inline else ("goal", "result", "plain", "quote")
    return (
        site.cues.theorem is not None
        and site.cues.voice in voices
        and not (site.marking or is_an_update(site))
    )


def is_an_update(site: Site) -> bool:
    """The rule for x_{t+1} that a theorem is about, which is not what it concludes."""
    left = "".join(token.text for token in site.link.left if token.text not in "{}() &")
    is_worded = site.link.sign.kind == ":=" or "update" in site.cues.signals
    return is_worded and site.link.sign.kind in ("=", ":=") and not site.previous and left.endswith("+1")


def _solved(site: Site, facts: dict[Site, t.Fact]) -> t.Definition | None:
    return None if site.previous else q.solved_for(facts.get(site))


def _serves(site: Site) -> bool:
    return site.cues.explains or site.kind == "note"


def _explanations(laid: Outline, number: int) -> Iterator[Site]:
    """The sites beside a formula that explain it and, for a display, those of the clause after it."""
    yield from filter(_serves, laid.sites[number])
    explaining = False
    directed = {place for place, _ in laid.directives}
    last = number if laid.formulas[number].inline else min(number + _LONGEST_CLAUSE, len(laid.sites) - 1)
    for later in range(number + 1, last + 1):
        formula = laid.formulas[later]
        if later in directed:
            return
        if laid.prose.cues[later].explains:
            explaining = True
            yield from filter(_serves, laid.sites[later])
        elif not formula.inline and (explaining or formula.before.strip()):
            return


def _needed(clause: list[Site], facts: dict[Site, t.Fact], used: set[Key]) -> list[Site]:
    """A display that defines a symbol which only the words have brought in stays in its place."""
    values = {site: solved for site in clause if not site.inline and (solved := _solved(site, facts))}
    names = {key.name for key in used.union(*(facts[site].free for site in clause if site not in values))}
    is_needed = any(solved.head.name in names for solved in values.values())
    return [site for site in clause if is_needed or site not in values]


def _adds_context(site: Site, facts: dict[Site, t.Fact], heads: set[Key]) -> bool:
    """A display about a symbol that already has a formula comes after that formula."""
    if site not in facts or site.previous:
        return False
    solved = _solved(site, facts)
    return site.inline if solved is None else solved.head.key not in heads
