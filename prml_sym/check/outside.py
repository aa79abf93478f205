"""What a scope is told outside its own steps: by directives, by words, and by the scopes that it cites."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from prml_sym.check.explain import recording
from prml_sym.check.explain.budget import Budget
from prml_sym.check.explain.goals import gaps_in, implied_by
from prml_sym.check.outline import Site, Watch
from prml_sym.check.resolve.readings import Readings
from prml_sym.check.resolve.statements import Established, Statement
from prml_sym.check.resolve.words import Described
from prml_sym.claims import Judge
from prml_sym.documents.model import Directive
from prml_sym.kernel.hypotheses import Hypothesis, Stated, Words
from prml_sym.kernel.rules import names_its_left
from prml_sym.latex.syntax.errors import Unreadable
from prml_sym.latex.syntax.layout import lay_out
from prml_sym.results import Problem
from prml_sym.terms import nodes as t
from prml_sym.terms import queries as q
from prml_sym.terms.node import Key


class Outside:
    def __init__(self, known: Established, reader: Readings, judge: Judge, watch: Watch) -> None:
        self.known, self.reader, self.judge, self.watch = known, reader, judge, watch
        self.problems: list[Problem] = []
        self.citable: dict[str, Statement] = {}
        """The borrowed definitions, by the names under which they are cited."""

    def _definition(self, site: Site) -> Statement | None:
        claim = self.reader.first(site.link) if site.link.sign.kind in ("=", ":=", "equiv") else None
        reading = (
            claim
            and claim.statement is not None
            and self.reader.definition(site.link, claim, -site.number - 1)
        )
        if not reading or not isinstance(meaning := reading.statement, t.Definition):
            return None
        hypothesis = Hypothesis(meaning, Stated(site.place), self.known.symbols.ids([meaning.head.key]), True)
        typed = claim.statement if claim and isinstance(claim.statement, t.Fact) else None
        return Statement(hypothesis, None, implied_by(reading), gaps=gaps_in(reading), typed=typed)

    def earlier(self, sites: Sequence[Site]) -> dict[Key, Statement]:
        """The latest definition of each symbol. A value is left out, since it is only for its own example."""
        found = (
            each for each in map(self._definition, reversed(sites)) if each and each.definition.body.free
        )
        return {each.definition.head.key: each for each in found}

    def borrow(self, site: Site) -> None:
        if (statement := self._definition(site)) is None:
            return
        meaning = statement.definition
        if not self.known.definition(meaning.head.key) and not self.known.is_circular(meaning):
            self.known.define(statement)
            self.known.borrowed.add(statement)
            self.citable.update(dict.fromkeys(site.chain_tags, statement))

    def restore_cited(self, site: Site) -> None:
        """In "where A is given by (3.81)", the letter goes back to that meaning."""
        for cited in (self.citable[tag] for tag in site.cues.later_references if tag in self.citable):
            key = cited.definition.head.key
            current = self.known.definition(key)
            is_other = current is None or (
                current.fact != cited.fact and current not in self.known.directives
            )
            if is_other and not site.inline and not self.known.is_circular(cited.definition):
                again = replace(
                    cited, hypothesis=replace(cited.hypothesis, about=self.known.symbols.ids([key]))
                )
                self.known.define(again)
                self.known.borrowed.add(again)

    def obey(self, directive: Directive) -> None:
        self.watch(directive)
        notation, known = self.reader.notation, self.known
        try:
            defining = directive.kind == "define"
            premises = (notation.define(directive.tokens),) if defining else notation.assume(directive.tokens)
        except Unreadable as error:
            message = f"this {directive.kind} directive cannot be read: {error.message}"
            self.problems.append(Problem(directive.place, message))
            return
        known.directive_texts.append(directive.tokens)
        read = (self.reader.first(link) for chain in lay_out(directive.tokens) for link in chain.links)
        gaps = tuple(gap for reading in read if reading for gap in gaps_in(reading))
        for premise in premises:
            statement = known.note(Statement(Hypothesis(premise, Stated(directive.place)), gaps=gaps))
            if isinstance(premise, t.Definition):
                for lent in known.definitions_of([premise]):
                    if lent in known.borrowed and premise.head.key in known.reach([lent.fact]):
                        known.end(lent)
                if known.is_circular(premise):
                    self.problems.append(
                        Problem(directive.place, f"{premise.head.name} is defined in terms of itself")
                    )
                    continue
                if known.definition(premise.head.key):
                    known.renew(premise.head.key)
                known.define(statement)
            known.directives.append(statement)

    def hear(self, said: Described, sure_until: int | None) -> None:
        known = self.known
        known.now = max(known.now, said.since)
        known.describe(said)
        for premise in said.premises if said.is_stated else ():
            about = known.symbols.ids(q.subjects(premise))
            hypothesis = Hypothesis(premise, Words(said.description.text), about, names_its_left(premise))
            statement = Statement(hypothesis, until=said.description.until, sure_until=sure_until)
            if reading := next((each for each in said.readings if each.statement == premise), None):
                statement = replace(statement, implied=implied_by(reading), gaps=gaps_in(reading))
            if hypothesis.identity or (q.is_equation(premise) and len(q.subjects(premise)) > 1):
                known.equate(statement)
            elif not isinstance(premise, t.Definition):
                recording.suppose_in_words(known, statement, Budget(self.judge))
            elif not known.definition(premise.head.key) and not known.is_circular(premise):
                known.define(statement)
