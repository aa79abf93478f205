"""One scope, from its first formula to its last: read each relation, find its role, settle it, record it."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace

from prml_sym.claims import AnswerKey, Judge
from prml_sym.latex.choices import Reading
from prml_sym.latex.directives import is_declaration
from prml_sym.latex.errors import Unreadable
from prml_sym.latex.layout import Link, source_text
from prml_sym.latex.notation import Notation
from prml_sym.latex.parser import parse
from prml_sym.latex.printing import to_latex
from prml_sym.referee import forms, steps
from prml_sym.referee.allowance import Allowance
from prml_sym.referee.blame import Fault, blame
from prml_sym.referee.cues import references_in, wanted_references
from prml_sym.referee.grounds import Setting
from prml_sym.referee.inquiry import Finding, Inquiry, cannot_fit
from prml_sym.referee.keys import Marker, is_supposed
from prml_sym.referee.ledger import Entry, Ledger, Standing
from prml_sym.referee.prose import described_in_words, stated_in_words
from prml_sym.referee.readings import Reader
from prml_sym.referee.recording import Recorder, entry_of
from prml_sym.referee.roles import Role, role_by_default, role_of
from prml_sym.referee.sites import Passage, Site, Watch, explanations, lay_flat
from prml_sym.referee.strays import idle_sums
from prml_sym.referee.translation import translate, unstated_ends
from prml_sym.referee.unfolding import unfolded
from prml_sym.results import Problem, Step
from prml_sym.terms import nodes as t
from prml_sym.terms.node import Key, Node
from prml_sym.writeup.model import Directive, Scope


@dataclass(frozen=True)
class Review:
    steps: tuple[Step, ...]
    problems: tuple[Problem, ...]


def review(scope: Scope, key: AnswerKey | None, judge: Judge, watch: Watch = lambda item: None) -> Review:
    """A step for each relation sign of the scope, in reading order. `watch` is told what is worked on."""
    walk = _Walk(scope, key, judge, watch)
    found = (replace(step, exercise=scope.exercise) for step in walk.run())
    return Review(tuple(found), tuple(walk.problems))


class _Walk:
    def __init__(self, scope: Scope, key: AnswerKey | None, judge: Judge, watch: Watch) -> None:
        self.scope, self.judge, self.watch = scope, judge, watch
        self.flat = lay_flat(scope.items, watch)
        self.passages = [item for item in self.flat if isinstance(item, Passage)]
        self.guessing = any(passage.sites and passage.marking != "claim" for passage in self.passages)
        self.own = [site for passage in self.passages for site in _readable(passage)]
        self.borrowed = self._borrowed()
        self.reader = Reader(self._surveyed(key.symbols if key else ()))
        typed = {token.text for passage in self.passages for token in passage.formula.tokens}
        translation = translate(key, [fact for _, fact in self._facts()], typed) if key else None
        if translation and translation.key is not key:
            self.reader = Reader(self._surveyed(translation.key.symbols))
        self.ledger, self.marker = Ledger(), Marker(translation)
        self.ledger.typed = typed
        self.key = translation.key if translation else None
        self.marker.overridden |= self.reader.notation.overruled
        self.recorder = Recorder(self.ledger, self.reader, self.marker)
        self.later: dict[Key, t.Definition] = {}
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
        notation = Notation(declared, book=self.guessing)
        directives = [(item.kind, item.tokens) for item in self.flat if isinstance(item, Directive)]
        notation.survey(self._parsed_links([*self.own, *self.borrowed]), directives)
        return notation

    def _prepare(self) -> None:
        self.ledger.tags.update(tag for passage in self.passages for s in passage.sites for tag in s.tags)
        for site in self.borrowed:
            self._borrow(site)
        facts = list(self._facts())
        solved = (forms.solved_for(fact) for site, fact in facts if not site.previous)
        self.later.update((definition.head.key, definition) for definition in solved if definition)
        self.ledger.indices.update(*(forms.counters(fact) - forms.extents(fact) for _, fact in facts))
        for end in unstated_ends(self.key, [fact for _, fact in facts]) if self.key else ():
            self.ledger.suppose(Entry(end, None))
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
            current = self.ledger.definitions[entry.statement.head.key]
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
            elif self.ledger.is_circular(premise):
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
            for fact in stated_in_words(passage, self.reader):
                if not self.ledger.repeated(fact, passage.display):
                    self.ledger.suppose(Entry(fact, passage.formula.place))

    def _settle(self, site: Site) -> Step:
        self.watch(site.formula)
        if site.marking == "skip":
            return steps.bare(site, "given", "skipped", "a directive says to skip it")
        if site.formula.fault:
            return steps.unreadable(site, Unreadable(site.formula.fault))
        if not site.link.left and site.labelled:
            return steps.given(site, Role("definition", "its left side is a name in words"))
        if site.kind == "aside":
            return steps.given(site, Role("condition", "it is a side condition"))
        try:
            claims = self.reader.claims(site.link)
        except Unreadable as error:
            if site.marking == "given":
                return steps.bare(site, "given", "marked", f"taken on trust, and not used: {error.message}")
            return steps.unreadable(site, error)
        if not isinstance(fact := claims[0].statement, t.Fact) or (is_declaration(fact) and not site.marking):
            return steps.given(site, Role("assumption", "it declares a shape"))
        step = self._settle_read(site, fact, claims)
        if not site.inline:
            self.ledger.used |= fact.free
        return step

    def _settle_read(self, site: Site, fact: t.Fact, claims: list[Reading]) -> Step:
        definition = self.reader.definition(site.link, claims[0])
        stated = (
            definition.statement if definition and isinstance(definition.statement, t.Definition) else None
        )
        if stated is not None and (self.ledger.is_circular(stated) or self._is_directed(stated)):
            definition = stated = None
        if site.marking == "given":
            role = Role(
                "definition" if stated and not site.previous else "quotation", "a directive marks it as given"
            )
            self.recorder.given(site, role, claims[0], definition)
            return replace(steps.given(site, role, fact), reason="marked")
        role = role_of(site, fact, stated, self.ledger, self.marker)
        earlier = self.ledger.repeated(fact, site.display)
        if earlier and earlier.stated and site.marking != "claim" and not site.previous:
            role = Role("quotation", "it repeats what was given earlier")
        if role.check == "never" and not site.inline and _is_ill_formed(fact, claims):
            role = role._replace(check="alone")
        customary = {d.head.key for d in claims[0].defaults if isinstance(d, t.Definition)}
        if role.name == "definition" and role.check == "fully" and stated and stated.head.key in customary:
            role = role._replace(restates=True)
        if role.check != "never":
            setting = Setting(
                self.ledger,
                self.reader.notation,
                self.marker.vocabulary,
                self.later,
                site.display,
                complete=site.marking == "claim",
            )
            inquiry = Inquiry(site, role, claims, setting, self.reader, self.marker, Allowance(self.judge))
            if step := self._inquire(inquiry, definition):
                return step
        self.recorder.given(site, role, claims[0], definition)
        return steps.given(site, role, stated if role.name == "definition" and stated else fact)

    def _is_directed(self, definition: t.Definition) -> bool:
        """A display never replaces what a directive defines."""
        earlier = self.ledger.definitions.get(definition.head.key)
        return earlier is not None and earlier.stated

    def _inquire(self, inquiry: Inquiry, definition: Reading | None) -> Step | None:
        """None if the relation does not hold, and need not."""
        site, claim, is_claim = inquiry.site, inquiry.readings[0], inquiry.role.name == "claim"
        if finding := inquiry.verify():
            return self._accept(inquiry, finding, definition)
        doubtful = inquiry.explain() if is_claim else None
        meant = next(iter(inquiry.match.stages), None)
        if doubtful and doubtful.case.grounds.standing == Standing.REFUTED:
            self.recorder.unverified(site, claim, Standing.REFUTED, meant)
            return steps.resting_on_doubt(inquiry, doubtful)
        found = None if doubtful else blame(inquiry)
        if isinstance(found, Fault):
            self.recorder.unverified(site, claim, Standing.REFUTED, found.finding.case.grounds.stage)
            return steps.refuted(inquiry, found)
        if not is_claim:
            return None
        self.ledger.obscure |= inquiry.unexplained() - self.ledger.used
        if doubtful is None and (step := self._as_no_claim(inquiry, definition)):
            return step
        self.recorder.unverified(site, claim, Standing.OPEN)
        return steps.resting_on_doubt(inquiry, doubtful) if doubtful else steps.undecided(inquiry, found)

    def _as_no_claim(self, inquiry: Inquiry, definition: Reading | None) -> Step | None:
        """What cannot be derived, for want of anything about its symbols, may be there to give their meaning."""
        site, claim, ledger = inquiry.site, inquiry.readings[0], self.ledger
        stated = definition.statement if definition else None
        renames = isinstance(stated, t.Definition) and self.marker.definition(stated.head.key)
        is_scripted = any(f.case.grounds.stage and not f.case.strays for f in inquiry.failures)
        if site.marking or (is_scripted and not renames):
            return None
        role = role_by_default(
            site, inquiry.fact, stated if isinstance(stated, t.Definition) else None, ledger
        )
        if role and role.name == "definition":
            self.recorder.given(site, role, claim, definition)
            return steps.given(site, role, stated)
        silent = inquiry.fact.free - ledger.definitions.keys() - ledger.wanted
        undefined = [
            key for key in silent if r"\partial" not in key.name and not ledger.equations([key], site.display)
        ]
        known = [e.statement for e in ledger.definitions_of([inquiry.fact])]
        meanings = unfolded(inquiry.fact, undefined, [d for d in known if isinstance(d, t.Definition)])
        if meanings and not any(map(ledger.is_circular, meanings)):
            self.recorder.unfolded(site, claim, meanings)
            named = ", ".join(to_latex(meaning.head) for meaning in meanings)
            return steps.given(site, Role("definition", f"it only writes out {named}, which nothing defines"))
        if role:
            self.recorder.given(site, role, claim, None)
            return steps.given(site, role, inquiry.fact)
        return None

    def _accept(self, inquiry: Inquiry, finding: Finding, definition: Reading | None) -> Step | None:
        stage = finding.case.grounds.stage
        if (stage and is_supposed(stage)) or _only_repeats_the_script(finding):
            if stage:
                self.marker.reach(stage)
            role = Role(
                "definition" if definition else "assumption", "the exercise's script supposes the same"
            )
            self.recorder.given(inquiry.site, role, inquiry.readings[0], definition)
            return steps.given(inquiry.site, role, inquiry.fact)
        reading = inquiry.readings[0] if finding.case.grounds.start else finding.case.reading
        self.recorder.verified(inquiry.site, reading, definition, finding)
        return steps.verified(inquiry, finding)


def _readable(passage: Passage) -> list[Site]:
    if passage.formula.fault or passage.marking == "skip":
        return []
    return [site for site in passage.sites if site.kind != "aside" and site.link.left and site.link.right]


def _is_ill_formed(fact: t.Fact, readings: list[Reading]) -> bool:
    """Even a definition is wrong if its shapes cannot fit, or if a sum in it runs over the wrong letter."""
    sides = forms.sides(fact)
    return cannot_fit(readings) or (sides is not None and any(idle_sums(sides[1], sides[0])))


def _only_repeats_the_script(finding: Finding) -> bool:
    script, sides = finding.case.grounds.script, forms.sides(finding.case.claim.fact)
    supposed = map(forms.sides, filter(forms.is_equation, script.assumptions if script else ()))
    return sides is not None and any(ends in (sides, sides[::-1]) for ends in supposed)
