"""What a settled relation leaves in the ledger for the steps after it."""

from __future__ import annotations

from dataclasses import dataclass, replace

from prml_sym.claims import Premise, Stage
from prml_sym.latex.notation.ambiguity import Reading
from prml_sym.referee import forms
from prml_sym.referee.inquiry import Finding, standing_of
from prml_sym.referee.keys import Marker
from prml_sym.referee.ledger import Entry, Ledger, Result, Standing, weakest
from prml_sym.referee.readings import Reader
from prml_sym.referee.roles import APPROXIMATE, Role, is_wanted
from prml_sym.referee.sites import Site
from prml_sym.terms import nodes as t

_LONGEST_TRACED_CHAIN = 24


def entry_of(site: Site, reading: Reading, standing: Standing = Standing.FIRM) -> Entry:
    statement = reading.statement
    assert isinstance(statement, t.Fact | t.Definition)
    local = site.inline and site.cues.voice == "case" and not site.formula.statement
    return Entry(
        statement,
        site.place,
        standing,
        reading.premises,
        reading.defaults,
        tags=tuple(site.chain_tags),
        expires=site.display - site.cues.explains if local else None,
    )


@dataclass
class Recorder:
    ledger: Ledger
    reader: Reader
    marker: Marker

    def given(self, site: Site, role: Role, claim: Reading, definition: Reading | None) -> None:
        if is_wanted(role) and (solved := forms.solved_for(claim.statement)):
            self.ledger.wanted.add(solved.head.key)
        if site.link.sign.kind in APPROXIMATE or is_wanted(role):
            return
        if role.name == "mentioned":
            self.ledger.mention(self._equation(site, claim, Standing.OPEN))
        elif role.name == "definition" and definition:
            self.define(site, definition)
            self._extend_chain(site, claim, Standing.FIRM)
        elif site.inline:
            self._inline_hypothesis(site, claim)
        elif role.name == "condition" and self._continues_a_mistake(site):
            self.ledger.blame(self._equation(site, claim, Standing.REFUTED))
            self._state_from_opening(site, claim)
        else:
            conjecture = (
                site.opens_argument and site.cues.voice not in ("assume", "case") and not site.cues.stationary
            )
            entry = self._equation(site, claim, Standing.FIRM)
            self._state(replace(entry, expires=site.display) if conjecture else entry, site)
            if role.name != "condition" or site.following:
                self._extend_chain(site, claim, Standing.FIRM)

    def _continues_a_mistake(self, site: Site) -> bool:
        before = self._links_to(site.previous) if site.previous else []
        return weakest(before) == Standing.REFUTED

    def _state_from_opening(self, site: Site, claim: Reading) -> None:
        """In A = B = 0 with a slip in B, what is imposed is A = 0."""
        link = site.link._replace(left=site.opening.link.left)
        reading = self.reader.alike(link, claim)
        if reading and isinstance(reading.statement, t.Relation):
            self._state(entry_of(site, reading), site)

    def define(self, site: Site, reading: Reading) -> None:
        assert isinstance(reading.statement, t.Definition)
        self.reader.keep(reading)
        self.ledger.define(entry_of(site, reading))
        self.marker.override(reading.statement.head.key)

    def unfolded(self, site: Site, claim: Reading, definitions: list[t.Definition]) -> None:
        for definition in definitions:
            self.define(site, replace(claim, statement=definition))
        self._extend_chain(site, claim, Standing.FIRM)

    def verified(self, site: Site, claim: Reading, definition: Reading | None, finding: Finding) -> None:
        case, verdict = finding
        standing, grounds = standing_of(finding), case.grounds
        self.reader.keep(case.reading)
        if grounds.stage:
            self.marker.reach(grounds.stage)
        support = case.support(verdict)
        conditions = (
            *verdict.conditions,
            *(condition for entry in support for condition in entry.conditions),
        )
        lapses = [e.expires for e in (*grounds.entries, *support) if e.expires is not None]
        entry = replace(
            self._equation(site, claim, standing),
            conditions=tuple(dict.fromkeys(conditions)),
            expires=min(lapses, default=None),
        )
        head = (
            definition.statement.head
            if definition and isinstance(definition.statement, t.Definition)
            else None
        )
        is_new = head is not None and not site.previous and head.key not in self.ledger.definitions
        if definition and head is not None and is_new and grounds.goal and head.key not in self.ledger.used:
            self.ledger.define(replace(entry, statement=entry_of(site, definition).statement, value=None))
        elif definition and is_new and grounds.script and not grounds.conditional:
            self.ledger.define(entry_of(site, definition, standing))
        elif grounds.conditional or verdict.outcome == "tested" or entry.rewrites:
            identity = not (grounds.conditional or grounds.script or grounds.start or grounds.probability)
            self.ledger.equate(replace(entry, identity=identity))
        if head is not None and (old := self.ledger.definitions.get(head.key)) and not old.tags:
            self.ledger.definitions[head.key] = replace(old, tags=tuple(site.chain_tags))
        self._extend_chain(site, claim, standing, entry)

    def unverified(self, site: Site, claim: Reading, standing: Standing, stage: Stage | None = None) -> None:
        """`stage` is the script's line that the step was meant to be."""
        if site.link.sign.kind in APPROXIMATE:
            return
        entry = self._equation(site, claim, standing)
        if standing == Standing.OPEN and entry.value:
            self.marker.override(entry.value.head.key)
        if standing == Standing.REFUTED:
            sides = forms.sides(entry.statement)
            script = self.marker.context_before(stage) if stage else None
            rewrites = entry.value is None and _is_computed(sides)
            if not site.previous:
                self.ledger.blame(replace(entry, rewrites=rewrites, script=script))
            if stage:
                self.marker.reach(stage)
        elif site.inline:
            self.ledger.mention(entry)
        elif not site.previous:
            self.ledger.equate(entry)
        self._extend_chain(site, claim, standing)

    def _equation(self, site: Site, claim: Reading, standing: Standing) -> Entry:
        closed = self.reader.assumption(site.link)
        fact = claim.statement
        assert fact is not None
        usable = closed is not None and closed.statement is not None and not isinstance(fact, t.UpTo)
        entry = entry_of(site, closed if closed and usable else claim, standing)
        value = forms.solved_for(fact) if isinstance(fact, t.Relation) and not claim.conditions else None
        return replace(entry, value=value, rewrites=value is None and _says_what_left_is(fact))

    def _state(self, entry: Entry, site: Site) -> None:
        entry = replace(entry, stated=True)
        if _is_hypothesis(entry.statement) and not site.opens_argument:
            self.ledger.suppose(entry)
        elif not isinstance(entry.statement, t.UpTo) or entry.rewrites:
            self.ledger.equate(entry)

    def _inline_hypothesis(self, site: Site, claim: Reading) -> None:
        """Of relations that would settle one quantity in two ways, the first stands."""
        closed = self.reader.assumption(site.link)
        if closed is None or closed.statement is None or claim.statement is None:
            return
        entry = self._equation(site, claim, Standing.FIRM)
        subject = _subject(entry.statement)
        earlier = (
            *self.ledger.equations(entry.keys, site.display),
            *self.ledger.hypotheses(entry.keys, site.display),
        )
        rival = any(
            _subject(e.statement) == subject and _clash(e.statement, entry.statement) for e in earlier
        )
        about_indices = entry.keys <= forms.counters(
            entry.statement
        ) | self.ledger.indices or _lists_an_index(claim.statement)
        if about_indices and site.cues.voice == "case" and isinstance(claim.statement, t.Relation):
            self._pick_case(site, claim)
        if rival or about_indices or self.marker.is_alternative(claim.statement):
            self.ledger.mention(entry)
            return
        if site.cues.voice == "plain" and entry.value and not site.cues.explains:
            entry = replace(entry, expires=site.display)
        self._state(entry, site)

    def _pick_case(self, site: Site, claim: Reading) -> None:
        """A "for j = k" holds for the next display, unless another case is named before it too."""
        entry = entry_of(site, claim)
        is_first = site.display not in self.ledger.cases and not site.formula.statement
        self.ledger.cases[site.display] = [entry] if is_first else []

    def _extend_chain(
        self, site: Site, claim: Reading, standing: Standing, entry: Entry | None = None
    ) -> None:
        if site.inline:
            return
        assert isinstance(claim.statement, t.Fact)
        self.ledger.links[site] = replace(entry or entry_of(site, claim), standing=standing)
        sides = forms.sides(claim.statement)
        ends = (
            site.following is None
            or site.following.formula is not site.formula
            or _sets_to_zero(site.following)
        )
        if sides is None or not ends or not (links := self._links_to(site)):
            return
        opening = forms.sides(links[0].statement)
        assert opening is not None
        result = Result(site.link.right, sides[1], tuple(links))
        if not forms.is_zero(opening[0]):
            self.ledger.results[opening[0]].append(result)
        last = replace(
            links[-1], standing=result.standing, value=None, rewrites=False, tags=tuple(site.chain_tags)
        )
        last = replace(last, expires=min((e.expires for e in links if e.expires is not None), default=None))
        exact = all(isinstance(link.statement, t.Relation) for link in links)
        if forms.contains(opening[0], t.Derivative) and not forms.is_zero(sides[1]) and exact:
            self.ledger.slopes.append(replace(last, statement=forms.vanishing(sides[1])))
        if len(links) > 1 and exact and opening[0].shape == sides[1].shape:
            self._summarise(replace(last, statement=t.Relation("=", opening[0], sides[1])))

    def _summarise(self, entry: Entry) -> None:
        """A chain's two ends, as an equation."""
        statement = entry.statement
        assert isinstance(statement, t.Relation)
        value = forms.solved_for(entry.statement)
        rewrites = value is None and _says_what_left_is(entry.statement)
        entry = replace(entry, value=value, rewrites=rewrites)
        defined = value is not None and value.head.key in self.ledger.definitions
        if entry.standing == Standing.REFUTED:
            self.ledger.blame(
                replace(entry, rewrites=value is None and _is_computed(forms.sides(entry.statement)))
            )
        elif (rewrites or value or forms.is_zero(statement.left)) and not (defined and entry.trusted):
            self.ledger.equate(entry)

    def _links_to(self, site: Site) -> list[Entry]:
        """The chain's links as far as this one, or none unless they are all equalities that were read."""
        links: list[Entry] = []
        current: Site | None = site
        while current and len(links) < _LONGEST_TRACED_CHAIN:
            entry = self.ledger.links.get(current)
            if entry is None or not (
                forms.is_equation(entry.statement) or isinstance(entry.statement, t.UpTo)
            ):
                return []
            links.insert(0, entry)
            current = current.previous
        return [] if current else links


def _sets_to_zero(site: Site) -> bool:
    return [token.text for token in site.link.right if token.text not in ("{", "}", r"\mathbf", " ")] == ["0"]


def _is_computed(sides: tuple[t.Term, t.Term] | None) -> bool:
    """The left side is something worked out, and not one side of an equation to be solved."""
    operators = (t.Derivative, t.Integral, t.Expectation, t.Covariance, t.Density, t.Symbol)
    return sides is not None and isinstance(forms.core(sides[0]), operators) and not forms.is_zero(sides[1])


def _says_what_left_is(fact: Premise | t.Term) -> bool:
    sides = forms.sides(fact)
    if sides is None or not forms.is_equation(fact):
        return False
    subject = forms.core(sides[0])
    if isinstance(subject, t.Derivative):
        return not forms.is_zero(sides[1])
    is_value = isinstance(subject, t.Symbol) and bool(subject.arguments)
    return is_value or isinstance(subject, t.Expectation | t.Covariance | t.Integral)


def _is_hypothesis(statement: Premise) -> bool:
    """It confines one symbol, or gives it a distribution."""
    while isinstance(statement, t.ForAll):
        statement = statement.body
    if isinstance(statement, t.Relation):
        ends = (statement.left, statement.right)
        simple = any(isinstance(end, t.Symbol | t.Entry) for end in ends) and not all(
            end.free for end in ends
        )
        return statement.sign != "=" and simple
    return isinstance(statement, t.Member | t.Definite | t.Distributed | t.Random)


def _subject(statement: Premise) -> t.Term | None:
    while isinstance(statement, t.ForAll):
        statement = statement.body
    if isinstance(statement, t.Member):
        return statement.element
    sides = forms.sides(statement)
    return None if sides is None else sides[0] if sides[0].free else sides[1]


def _clash(first: Premise, second: Premise) -> bool:
    """Two bounds from opposite sides, as in 0 < x < 1, are the only pair known to fit together."""
    facts = []
    for fact in (first, second):
        while isinstance(fact, t.ForAll):
            fact = fact.body
        facts.append(fact)
    if any(isinstance(fact, t.Definite | t.Distributed | t.Random) for fact in facts):
        return False
    if forms.is_equation(first) != forms.is_equation(second):
        return False
    ends = [side for fact in facts for side in forms.sides(fact) or () if not side.free]
    return forms.is_equation(first) or len(ends) < 2 or ends[0] == ends[1]


def _lists_an_index(fact: Premise | t.Term) -> bool:
    """The reader gives an index its range wherever the index is used."""
    listed = isinstance(fact, t.Member) and isinstance(fact.domain, t.Range) and forms.is_plain(fact.element)
    return listed and isinstance(fact, t.Member) and bool(fact.domain.free)
