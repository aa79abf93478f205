"""One scope, from its first formula to its last: its notation, what it borrows, and its order."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import pairwise

from prml_sym import profiles
from prml_sym.claims import AnswerKey, Judge
from prml_sym.documents.model import Directive, Scope
from prml_sym.latex.reader import Notation
from prml_sym.latex.syntax.errors import Unreadable
from prml_sym.latex.syntax.layout import Link, source_text
from prml_sym.latex.syntax.parser import parse
from prml_sym.referee import forms
from prml_sym.referee.cues import references_in, wanted_references
from prml_sym.referee.keys import Marker
from prml_sym.referee.ledger import Entry, Ledger
from prml_sym.referee.prose import described_in_words, independent_in_words, stated_in_words, varied_in_words
from prml_sym.referee.readings import Reader
from prml_sym.referee.recording import entry_of
from prml_sym.referee.rulings import Bench
from prml_sym.referee.sites import Passage, Site, Watch, explanations, lay_flat
from prml_sym.referee.translation import translate, unstated_ends
from prml_sym.results import Problem, Step
from prml_sym.terms import nodes as t
from prml_sym.terms.node import Node


@dataclass(frozen=True)
class Review:
    steps: tuple[Step, ...]
    problems: tuple[Problem, ...]


def review(scope: Scope, key: AnswerKey | None, judge: Judge, watch: Watch = lambda *_: None) -> Review:
    """A step for each relation sign of the scope, in reading order. `watch` is told what is worked on."""
    walk = _Walk(scope, key, judge, watch)
    found = (replace(step, exercise=scope.exercise) for step in walk.run())
    return Review(tuple(found), tuple(walk.problems))


class _Walk:
    def __init__(self, scope: Scope, key: AnswerKey | None, judge: Judge, watch: Watch) -> None:
        self.scope, self.watch = scope, watch
        self.flat = lay_flat(scope.items, watch)
        self.passages = [item for item in self.flat if isinstance(item, Passage)]
        self.before = {id(passage): before for before, passage in pairwise(self.passages)}
        self.guessing = any(p.sites and p.marking not in ("claim", "skip") for p in self.passages)
        self.own = [site for passage in self.passages for site in _readable(passage)]
        self.borrowed = self._borrowed()
        self.reader = Reader(self._surveyed(key.symbols if key else ()))
        typed = {token.text for passage in self.passages for token in passage.formula.tokens}
        translation = translate(key, [fact for _, fact in self._facts()], typed) if key else None
        if translation and translation.key is not key:
            self.reader = Reader(self._surveyed(translation.key.symbols))
        self.ledger, self.marker = Ledger(), Marker(translation)
        self.ledger.typed = typed
        if translation:
            self.reader.sizes = unstated_ends(translation.key, [fact for _, fact in self._facts()])
        self.marker.overridden |= self.reader.notation.overruled
        self.bench = Bench(self.ledger, self.reader, self.marker, judge, {})
        self.citable: dict[str, Entry] = {}
        """The borrowed definitions, by the names under which they are cited."""
        self.settled: dict[Site, Step] = {}
        self.problems: list[Problem] = []

    def run(self) -> Iterator[Step]:
        self._prepare()
        for number, item in enumerate(self.flat):
            if isinstance(item, Directive):
                self._obey(item)
                continue
            self._restore_cited(item)
            for passage in (item, *(() if item.formula.inline else explanations(self.flat, number))):
                self._settle_ahead(passage)
            self._settle_all(item)
        for passage in self.passages:
            ordered = sorted(passage.sites, key=lambda site: (site.place.line, site.place.column))
            yield from (self.settled[site] for site in ordered if site in self.settled)
            if passage.formula.fault and not passage.sites and not passage.formula.inline:
                latex = source_text(passage.formula.tokens)
                yield Step(passage.formula.place, latex, "unknown", "unreadable", passage.formula.fault)

    def _surveyed(self, declared: tuple[t.Symbol, ...]) -> Notation:
        """Notation is inferred from the whole scope, since "where ..." follows the first use."""
        notation = Notation(declared, customs=profiles.load("prml").customs if self.guessing else None)
        directives = [(item.kind, item.tokens) for item in self.flat if isinstance(item, Directive)]
        notation.survey(self._parsed_links([*self.own, *self.borrowed]), directives)
        return notation

    def _prepare(self) -> None:
        self.ledger.tags.update(tag for passage in self.passages for s in passage.sites for tag in s.tags)
        for site in self.borrowed:
            self._borrow(site)
        facts = list(self._facts())
        solved = (forms.solved_for(fact) for site, fact in facts if not site.previous)
        self.bench.later.update((definition.head.key, definition) for definition in solved if definition)
        self.ledger.indices.update(*(forms.counters(fact) - forms.extents(fact) for _, fact in facts))
        self.marker.compare_values(fact for _, fact in facts)

    def _facts(self) -> Iterator[tuple[Site, Node]]:
        for site in self.own if self.guessing else ():
            self.watch(site.formula)
            for reading in self.reader.claims_if_readable(site.link)[:1]:
                if reading.statement is not None:
                    yield site, reading.statement

    def _parsed_links(self, sites: list[Site]) -> list[Link]:
        """Parsing each formula first lays a crash or a hang in the parser at that formula's door."""
        for site in sites:
            self.watch(site.formula)
            for side in (site.link.left, site.link.right):
                with suppress(Unreadable):
                    parse(side)
        return [site.link for site in sites]

    def _borrowed(self) -> list[Site]:
        """What other scopes state and this one cites, less what it is asked to show or shows itself."""
        withheld = wanted_references([passage.formula for passage in self.passages])
        withheld.update(tag for site in self.own for tag in site.tags)
        quoted = (item for item in lay_flat(self.scope.quoted, self.watch) if isinstance(item, Passage))
        return [
            site for passage in quoted for site in _readable(passage) if withheld.isdisjoint(site.chain_tags)
        ]

    def _borrow(self, site: Site) -> None:
        for claim in (
            self.reader.claims_if_readable(site.link)[:1] if site.link.sign.kind in ("=", ":=") else ()
        ):
            reading = self.reader.definition(site.link, claim)
            if reading and isinstance(reading.statement, t.Definition):
                new = reading.statement.head.key not in self.ledger.definitions
                if new and not self.ledger.is_circular(reading.statement):
                    self.ledger.define(replace(entry_of(site, reading), borrowed=True))
                    self.ledger.tags.update(site.chain_tags)
                    self.citable.update(dict.fromkeys(site.chain_tags, self.ledger.functions[-1]))

    def _restore_cited(self, passage: Passage) -> None:
        """In "where A is given by (3.81)", the letter goes back to that meaning."""
        cited = () if passage.formula.inline else references_in(passage.cues.trail)
        for entry in (self.citable[tag] for tag in cited if tag in self.citable):
            assert isinstance(entry.statement, t.Definition)
            current = self.ledger.definitions.get(entry.statement.head.key, entry)
            if current is not entry and not current.stated and not self.ledger.is_circular(entry.statement):
                self.ledger.define(entry)

    def _obey(self, directive: Directive) -> None:
        self.watch(directive)
        notation = self.reader.notation
        try:
            defining = directive.kind == "define"
            premises = (notation.define(directive.tokens),) if defining else notation.assume(directive.tokens)
        except Unreadable as error:
            message = f"this {directive.kind} directive cannot be read: {error.message}"
            self.problems.append(Problem(directive.place, message))
            return
        self.ledger.directive_texts.append(directive.tokens)
        for premise in premises:
            entry = Entry(premise, directive.place, stated=True)
            if not isinstance(premise, t.Definition):
                self.ledger.suppose(entry)
                self.ledger.directed.append(entry)
            elif not self.ledger.make_room_for(premise):
                self.problems.append(
                    Problem(directive.place, f"{premise.head.name} is defined in terms of itself")
                )
            else:
                self.ledger.define(entry)

    def _settle_ahead(self, passage: Passage) -> None:
        """Of a "where ..." clause, what adds to the context is settled before the display it explains."""
        if passage.formula.fault or not (passage.cues.explains or len(passage.sites) > 1):
            return
        self._hear(passage)
        for site in _readable(passage):
            if (site.cues.explains or site.kind == "note") and site not in self.settled and not site.previous:
                claims = self.reader.claims_if_readable(site.link)
                solved = forms.solved_for(claims[0].statement) if claims else None
                known = solved is not None and solved.head.key in self.ledger.definitions
                if (site.inline or solved is not None) and not (known and not site.inline):
                    self.settled[site] = self._settle(site)

    def _settle_all(self, passage: Passage) -> None:
        self.watch(passage.formula)
        self._hear(passage)
        for site in passage.sites:
            if site not in self.settled and (not site.inline or (site.link.left and site.link.right)):
                self.settled[site] = self._settle(site)

    def _hear(self, passage: Passage) -> None:
        if passage.formula.inline and not passage.formula.fault and self.guessing:
            self.ledger.obscure |= described_in_words(passage, self.reader)
            if varied := varied_in_words(passage, self.reader):
                self.ledger.varied[passage.display] = varied
            before = self.before.get(id(passage))
            joint = independent_in_words(before, passage, self.reader) if before else None
            if joint and joint.head.key not in self.ledger.definitions and not self.ledger.is_circular(joint):
                self.ledger.define(Entry(joint, passage.formula.place))
            for fact in stated_in_words(passage, self.reader):
                if not self.ledger.repeated(fact, passage.display):
                    self.ledger.suppose(Entry(fact, passage.formula.place))

    def _settle(self, site: Site) -> Step:
        self.watch(site.formula, site.place)
        return self.bench.settle(site)


def _readable(passage: Passage) -> list[Site]:
    if passage.formula.fault or passage.marking == "skip":
        return []
    return [site for site in passage.sites if site.kind != "aside" and site.link.left and site.link.right]
