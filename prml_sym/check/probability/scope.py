"""What a scope has said of its joint distribution, and for how long each piece holds."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any, TypeVar

from prml_sym.check.outline import Outline, Site
from prml_sym.check.probability import models
from prml_sym.check.probability.words import Said, Words
from prml_sym.check.resolve.statements import Established
from prml_sym.claims import Premise
from prml_sym.kernel import hypotheses as origins
from prml_sym.kernel.hypotheses import Hypothesis, Notation, Origin, Stated
from prml_sym.latex.joint import relations
from prml_sym.latex.joint.names import Usage, letter_of, name_of
from prml_sym.latex.joint.relations import JointReading, Meaning
from prml_sym.latex.joint.terms import TermReader
from prml_sym.latex.syntax.errors import Unreadable
from prml_sym.latex.syntax.layout import Link, Tokens
from prml_sym.latex.syntax.parser import parse
from prml_sym.latex.syntax.tree import Row, spelled
from prml_sym.latex.tex.tokens import split
from prml_sym.results import Place
from prml_sym.terms import nodes as t
from prml_sym.terms import probability as pr
from prml_sym.terms import queries as q
from prml_sym.terms.node import Key, Node, distinct_parts
from prml_sym.terms.substitution import expand

Result = TypeVar("Result")
_NAMED = ("hidden", "second order", "chain")
_FORWARD, _BACKWARD = (r"\to", r"\rightarrow", r"\longrightarrow"), (r"\leftarrow", r"\gets")
_MOST_FACTS = 24


def attempted(read: Callable[..., Result], *arguments: Any) -> Result | None:
    with suppress(Unreadable):
        return read(*arguments)
    return None


def names_in(*trees: Node) -> set[str]:
    return {each.name for each in pr.variables_in(*trees)}


def states_in(tree: Node) -> set[str]:
    values = (part.value for part in distinct_parts(tree) if isinstance(part, pr.Takes | pr.OverStates))
    return {each.name for each in values if isinstance(each, t.Symbol | pr.Run)}


@dataclass(frozen=True, eq=False)
class Held:
    hypothesis: Hypothesis
    until: int | None = None
    since: int | None = None
    """None for a directive's, which no words end."""

    @property
    def fact(self) -> Premise:
        assert self.hypothesis.fact is not None
        return self.hypothesis.fact


class JointScope:
    def __init__(self, outline: Outline, title: str) -> None:
        self.outline, self.words = outline, Words(outline.formulas, title)
        self.usage = Usage(policies=self.words.anywhere("policies"))
        links = [site.link for sites in outline.sites for site in sites]
        sides = dict.fromkeys(side for link in links for side in (link.left, link.right))
        rows = [row for side in sides if (row := attempted(parse, side))]
        events, classes = self.words.anywhere("events"), self.words.anywhere("classes")
        self.usage.survey(rows, speaks_of_events=events, speaks_of_classes=classes)
        self.is_relevant = not self.usage.is_plain or any(map(relations.is_independence, links))
        if any(said.kind in _NAMED for said in self.words.said):
            self.usage.sequences |= self.usage.families - self.usage.classes
        readings = (attempted(relations.read, link, self.usage) for link in links if self.is_relevant)
        self.trees = [reading.fact for reading in readings if reading]
        self.held: list[Held] = []
        self.named: dict[str, Held] = {}
        """The models that words name. Their facts depend on the step's families and parameters."""
        self.meanings: dict[str, tuple[Hypothesis, ...]] = {}
        self.derivations: dict[str, Place] = {}
        """Where each variable that is a function of others is defined."""
        self.edges: list[tuple[pr.Variable, pr.Variable]] = []
        self.drawn: Held | None = None
        self.unmodelled: set[str] = set()
        """The letters of which the text says something that no hypothesis here holds."""
        self.now: int | None = None
        """The formula that is being read, or None for a directive."""
        self._doubted: list[Held] = []
        self._waiting = list(self.words.said)

    def advance(self, number: int) -> None:
        self.now = number
        while self._waiting and self._waiting[0].since <= number:
            with suppress(Unreadable):
                self._hear(self._waiting.pop(0))
        every = (*self._doubted[-_MOST_FACTS:], *self.held, *self.named.values())
        self._doubted = [one for one in every if self._is_in_doubt(one, number) and self._stands(one, number)]
        self.held = [each for each in self.held if self._is_sure(each, number)][-_MOST_FACTS:]
        self.named = {kind: each for kind, each in self.named.items() if self._is_sure(each, number)}

    def _is_sure(self, held: Held, number: int) -> bool:
        return self._stands(held, number) and not self._is_in_doubt(held, number)

    def _is_in_doubt(self, held: Held, number: int) -> bool:
        cues = self.outline.prose.cues
        sure_until = None if held.since is None else cues[min(held.since, len(cues) - 1)].sure_until
        return sure_until is not None and sure_until < number

    def _stands(self, held: Held, number: int) -> bool:
        if held.until is not None and held.until < number:
            return False
        return held.since is None or not self.words.moves_on(held.since, number, surely=True)

    def may_have_changed(self, number: int) -> bool:
        """Since the model was last spoken of."""
        said = [each.since for each in (*self.held, *self.named.values()) if each.since is not None]
        return bool(self._doubted or (said and self.words.moves_on(max(said), number, surely=False)))

    # Adding

    def suppose(self, fact: t.Fact, origin: Origin, until: int | None) -> Held:
        """A factorisation replaces what was said of its variables, unless it is the rest of that model."""
        if isinstance(fact, pr.Factorises):
            earlier = [
                e
                for e in self.held
                if isinstance(e.fact, pr.Factorises) and e.fact.joint.law == fact.joint.law
            ]
            whole = next(
                (models.merged(e.fact, fact) for e in earlier if isinstance(e.fact, pr.Factorises)), None
            )
            stale = (
                each
                for each in self.held
                if self.is_model(each.fact) and names_in(each.fact) <= names_in(fact)
            )
            gone = {*earlier, *(stale if fact.joint.events and whole is None else ())}
            self.held = [each for each in self.held if each not in gone]
            fact = fact if whole is None else whole
        self.held.append(Held(Hypothesis(fact, origin), until, self.now))
        return self.held[-1]

    @staticmethod
    def is_model(fact: Node) -> bool:
        return isinstance(q.unquantified(fact), pr.Factorises | pr.Independent)

    def forget(self, names: set[str]) -> None:
        self.held = [
            each for each in self.held if not (self.is_model(each.fact) and names & names_in(each.fact))
        ]

    def define(self, meaning: Meaning, origin: Origin) -> None:
        name = meaning.definition.head.name
        self.usage.definitions[name] = meaning.definition
        self.usage.implicit.pop(name, None)
        if meaning.implicit:
            self.usage.implicit[name] = meaning.implicit
        self.meanings[name] = (
            Hypothesis(meaning.definition, origin),
            *(Hypothesis(fact, Notation()) for fact in meaning.implied),
        )

    def draw(self, site: Site) -> bool:
        """An arrow between two variables, in a sentence about a graph."""
        arrow = site.link.sign.token.text
        if arrow not in (*_FORWARD, *_BACKWARD) or not self.words.near("graph", site.number):
            return False
        if self.words.near("part of a graph", site.number):
            return False
        ends = [attempted(self._variables, side) for side in (site.link.left, site.link.right)]
        if not ends[0] or not ends[1] or any(each.free for end in ends for each in end or ()):
            return False
        since = self.drawn.since if self.drawn and self.drawn in self.held else None
        if since is None or any(since <= each < site.number for each in self.words.displays):
            self.edges = []
        self.edges += [(a, b) if arrow in _FORWARD else (b, a) for a in ends[0] for b in ends[1]]
        self.drawn = self.suppose(models.from_arrows(self.edges), Stated(site.place), site.cues.passage_end)
        return True

    def leave_out(self, link: Link) -> None:
        tokens = (*link.left, *link.right)
        if (
            not any(token.text in (r"\dots", r"\ldots", r"\cdots") for token in link.right)
            or link.sign.kind == "sim"
        ):
            self.unmodelled.update(letter_of(token.text) for token in tokens if token.text[-1].isalpha())

    def _variables(self, tokens: Tokens) -> tuple[pr.Variable, ...]:
        return TermReader(self.usage).variables(parse(tokens))

    def _row(self, number: int) -> Row:
        """An inline formula, or the left side of one that is a relation."""
        sites = self.outline.sites[number]
        return parse(sites[0].link.left if sites else self.outline.formulas[number].tokens)

    def _hear(self, said: Said) -> None:
        cues = self.outline.prose.cues[min(said.since, len(self.outline.formulas) - 1)]
        until = cues.until if cues.voice in ("assume", "case") else cues.passage_end
        if said.in_a_case:
            until = next((n for n in self.words.displays if n >= said.since), until)
            if until is not None and self.words.leaves_the_case(said, until):
                until -= 1
        descriptions = self.outline.prose.descriptions
        if any(each.stance != "stated" and set(each.subjects) & set(said.left) for each in descriptions):
            return
        origin = origins.Words(self.words.quoted(said))
        if said.kind in (*_NAMED, "binary"):
            self.named[said.kind] = Held(Hypothesis(None, origin), until, self.now)
            return
        reader = TermReader(self.usage)
        left = [reader.variables(self._row(number)) for number in said.left]
        facts = list(self._facts(said, left, reader, origin))
        for fact in facts:
            self.suppose(fact, origin, until)
        if not facts and said.kind in ("independent", "pairwise", "iid"):
            self.unmodelled.update(letter_of(each.name) for group in left for each in group)

    def _facts(
        self, said: Said, left: list[tuple[pr.Variable, ...]], reader: TermReader, origin: Origin
    ) -> Iterator[t.Fact]:
        subjects = tuple(each for group in left for each in group)
        if said.kind in ("homogeneous", "iid"):
            yield pr.Regular("homogeneous")
        if said.kind in ("independent", "pairwise", "iid"):
            right, given = (
                tuple(v for n in part for v in reader.variables(self._row(n)))
                for part in (said.right, said.given)
            )
            if right:
                yield from next(models.stated_by(pr.Independent(subjects, right, given), self.usage), ())
            else:
                yield from models.mutually(left, given, self.usage, pairwise=said.kind == "pairwise")
        elif said.kind.startswith("disjoint") and {each.name for each in subjects} <= self.usage.events:
            for at, first in enumerate(subjects):
                pairs = ((pr.Takes(first, t.ONE), pr.Takes(second, t.ONE)) for second in subjects[:at])
                yield from (t.Relation("=", pr.Prob(pair), t.ZERO) for pair in pairs if not first.free)
        elif len(subjects) == 1 and not subjects[0].span and said.right:
            yield from self._property(said, subjects[0], self._row(said.right[0]), origin)

    def _property(self, said: Said, variable: pr.Variable, row: Row, origin: Origin) -> Iterator[t.Fact]:
        self.usage.random.add(variable.name)
        if said.kind == "uniform":
            yield from [pr.Continuous(variable, uniform=True)] * (spelled(row)[1:-1] == "0,1")
        elif said.kind.startswith("cdf") and (name := name_of(row[0])):
            self.usage.distribution_functions[name.name] = variable
            self.usage.random.discard(name.name)
            yield from [pr.Continuous(variable)] * self.words.is_invertible(said)
        else:
            head, mean = TermReader(self.usage).term(row), pr.Mean(variable)
            variance = pr.Mean((variable - mean) ** 2)
            body = {"mean": mean, "variance": variance}.get(said.kind, variance**0.5)
            if isinstance(head, t.Power) and head.exponent == t.as_term(2) and said.kind == "variance":
                head, body = head.base, body**0.5
            if isinstance(head, t.Symbol) and q.is_plain(head) and head.name not in self.usage.definitions:
                self.define(Meaning(t.Definition(head, body)), origin)
            else:
                self.unmodelled.add(letter_of(variable.name))

    # Looking up

    def whole(self, fact: t.Fact) -> t.Fact:
        return expand(fact, self.usage.definitions.values())

    def hypotheses(self, reading: JointReading, known: Established, *, by_words: bool) -> list[Hypothesis]:
        whole = self.whole(reading.fact)
        more = models.parameters(whole)
        found = [Hypothesis(fact, Notation()) for fact in reading.implied]
        found += [Hypothesis(None, Stated(self.derivations[name])) for name in reading.derived]
        used = {key.name for key in q.reached([reading.fact], self.usage.definitions.values())}
        found += [each for name, own in self.meanings.items() if name in used for each in own]
        for each in self.held:
            is_said = isinstance(each.hypothesis.origin, origins.Words)
            if is_said and isinstance(each.fact, t.Fact):
                found += [replace(each.hypothesis, fact=models.given_too(each.fact, more))] * by_words
            else:
                found.append(each.hypothesis)
        found += self._by_name(whole, more, found) if by_words else ()
        events = sorted(names_in(whole) & self.usage.events)
        found += [Hypothesis(t.Member(pr.Variable(e), t.Finite((t.ZERO, t.ONE))), Notation()) for e in events]
        return [*found, *self._bounds(whole, known)]

    def _by_name(
        self, whole: t.Fact, more: models.Variables, stated: Sequence[Hypothesis]
    ) -> Iterator[Hypothesis]:
        laws = {part.law for part in distinct_parts(whole) if isinstance(part, pr.Prob | pr.Independent)}
        laws -= {each.fact.joint.law for each in stated if isinstance(each.fact, pr.Factorises)}
        kind = next((each for each in _NAMED if each in self.named), None)
        for law in sorted(laws) if kind else ():
            if (
                kind
                and (model := models.by_name(kind, [*self.trees, whole], self.usage, law, more)) is not None
            ):
                yield replace(self.named[kind].hypothesis, fact=model)
        if not kind and not any(each.fact is not None and self.is_model(each.fact) for each in stated):
            yield from self._as_a_sample(whole)
        parts = [part for tree in (*self.trees, whole) for part in distinct_parts(tree)]
        taken = [part for part in parts if isinstance(part, pr.Takes) and isinstance(part.value, t.Number)]
        labels = self.usage.classes or {each.variable.name for each in taken}
        is_binary = "binary" in self.named and (self.usage.classes or len(labels) == 1)
        for name in sorted(names_in(whole) & labels) if is_binary else ():
            states = {each.value for each in taken if each.variable.name == name}
            if len(states) == 2:
                listed = t.Member(pr.Variable(name), t.Finite(tuple(sorted(states, key=repr))))
                yield replace(self.named["binary"].hypothesis, fact=listed)

    def _as_a_sample(self, whole: t.Fact) -> Iterator[Hypothesis]:
        """Words about the data, or a mark over this family's tilde, make the observations independent."""
        now = self.now or 0
        laws = [
            site.link for sites in self.outline.sites[:now] for site in sites if site.link.sign.kind == "sim"
        ]
        subjects = {link: attempted(self._variables, link.left) or () for link in laws}
        densities = (p for tree in self.trees for p in distinct_parts(tree) if isinstance(p, pr.Prob))
        random = [
            *(v for own in subjects.values() for v in own),
            *(v for p in densities for v in pr.variables_of(p.events)),
        ]
        if (sample := models.of_a_sample(whole, self.usage, random)) is None:
            return
        families = {each.name for each in pr.variables_in(sample) if each.span}
        for each in self.outline.prose.conventions:
            named = "".join(each.text.split("$")[1::2])
            is_of_them = not named or not {"D", *map(letter_of, families)}.isdisjoint(split(named))
            if each.topic == "independent_data" and each.first <= now <= (each.until or now) and is_of_them:
                yield Hypothesis(sample, origins.Words(each.text))
                return
        marked = (
            own for link, own in subjects.items() if "iid" in "".join(filter(str.isalpha, link.sign.note))
        )
        if families <= {v.name for own in marked for v in own}:
            yield Hypothesis(sample, origins.Words("iid"))

    def _bounds(self, whole: t.Fact, known: Established) -> Iterator[Hypothesis]:
        """Those of the scope on the step's numbers and variables."""
        random = names_in(whole)
        states = states_in(whole)

        def put(part: Any) -> Any:
            return (
                pr.Variable(part.name)
                if isinstance(part, t.Symbol) and part.name in random
                else part.map(put)
            )

        keys = {*whole.free, *(Key(name, count) for name in random for count in (0, 1))}
        stated = [
            each for each in known.directives if isinstance(each.fact, t.Fact) and keys & each.fact.free
        ]
        for statement in (*known.bounds(keys), *known.equations(keys), *stated):
            fact = q.unquantified(statement.fact)
            is_order = isinstance(fact, t.Member) or (isinstance(fact, t.Relation) and fact.sign != "=")
            is_plain = is_order and all(not s.arguments and s.scalar for s in q.symbols_in(fact).values())
            if not is_plain or q.contains(fact, t.Expectation, t.Covariance, t.Subset, t.Entry, t.Space):
                continue
            own = put(fact)
            is_about_it = own.free <= whole.free and states.isdisjoint(key.name for key in own.free)
            is_on_states = len(names_in(own)) == 1 and not q.contains(own, t.Range)
            if statement.is_stated and is_about_it and (is_on_states or not names_in(own)):
                yield replace(statement.hypothesis, fact=own)
