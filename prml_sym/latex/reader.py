"""One scope's notation: what its symbols are, and the readings of its formulas."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import partial
from typing import Any, TypeVar

from prml_sym.claims import Premise
from prml_sym.latex.elaborate import algebra, directives, facts, premises
from prml_sym.latex.elaborate.attempts import attempt
from prml_sym.latex.elaborate.directives import Parsed, links_of, parsed, side_conditions
from prml_sym.latex.elaborate.finishing import finish
from prml_sym.latex.elaborate.probability_rules import probability_rules
from prml_sym.latex.inference import survey
from prml_sym.latex.notation.ambiguity import (
    MOST_READINGS,
    NO_CHOICES,
    Choices,
    Noting,
    Questions,
    Reading,
    explore,
)
from prml_sym.latex.notation.customs import Customs
from prml_sym.latex.notation.declarations import NO_DECLARATIONS, Declarations
from prml_sym.latex.notation.lexicon import Lexicon, Probability
from prml_sym.latex.notation.state import State
from prml_sym.latex.syntax.cleaning import Source, Tokens, as_tokens
from prml_sym.latex.syntax.errors import Unreadable
from prml_sym.latex.syntax.layout import Link
from prml_sym.latex.syntax.parser import parse
from prml_sym.latex.syntax.tree import Mark, Row, split
from prml_sym.terms import nodes as t
from prml_sym.terms.arrays import Map
from prml_sym.terms.node import Key, Node
from prml_sym.terms.shapes import misfits

Result = TypeVar("Result")
_Answers = frozenset[tuple[str, str]]


class Notation:
    """With `strict`, an undeclared symbol is an error.

    With `customs` it reads a write-up: leniently, and `symbols` give way where the scope uses them otherwise.
    """

    def __init__(
        self,
        symbols: Iterable[t.Symbol] = (),
        strict: bool = False,
        customs: Customs | None = None,
        declarations: Declarations = NO_DECLARATIONS,
    ) -> None:
        self._lexicon = Lexicon.begun(customs, declarations, strict=strict)
        self._memory: dict[Any, tuple[set[str], dict[_Answers, tuple[Reading, ...]]]] = {}
        self.declare(*symbols)
        if customs:
            self._lexicon.suggested.update(self._lexicon.declared)
            self._lexicon = self._lexicon.without(self._lexicon.denied_by_words())

    def declare(self, *symbols: t.Symbol) -> None:
        for symbol in symbols:
            self._lexicon.declare(symbol)
        self._memory.clear()

    def copy(self) -> Notation:
        other = Notation()
        other._lexicon = self._lexicon.copy()
        return other

    @property
    def symbols(self) -> tuple[t.Symbol, ...]:
        return tuple(self._lexicon.heads.values())

    def symbol(self, source: Source) -> t.Symbol | None:
        with suppress(Unreadable):
            found = self.terms(source)[0].statement
            if isinstance(found, t.Symbol) and found.key in self._lexicon.heads:
                return found
        return None

    def is_stated(self, key: Key) -> bool:
        """A directive has declared it."""
        return self._lexicon.is_stated(key)

    def probability(self, symbol: t.Symbol) -> Probability | None:
        return self._lexicon.evidence.probabilities.get(symbol.name)

    @property
    def names_measures(self) -> bool:
        return bool(self._lexicon.laws.measures)

    @property
    def has_arbitrary_laws(self) -> bool:
        """The scope takes means under distributions, and its words single none of them out."""
        laws = self._lexicon.laws
        return laws.takes_means and "special_law" not in self._lexicon.said.declarations.mentions

    def probability_rules(self, *trees: Node, independent: bool = False) -> tuple[Premise, ...]:
        return probability_rules(self._lexicon, trees, independent=independent)

    # One statement at a time. Each settles the shapes of the symbols that it brings in.

    def assume(self, source: Source) -> tuple[Premise, ...]:
        """Empty for what only declares a shape or a subset."""
        found: list[Premise] = []
        for link in map(parsed, links_of(as_tokens(source))):
            self._learn(link, partial(directives.declare_shapes, link=link))
            state, stated = self._learn(link, partial(directives.assumed, link=link), declaring=True)
            for premise in stated:
                reading = finish(state, premise, lasting=True)
                found += [reading.statement, *reading.premises]  # type: ignore[list-item]
        return tuple(dict.fromkeys(found))

    def define(self, source: Source) -> t.Definition:
        link = _only_link(source)
        state, definition = self._learn(link, partial(directives.defined, link=link), declaring=True)
        return state.sizes.resolved(definition, self._lexicon.name_size)

    def term(self, source: Source, like: t.Shape | None = None) -> t.Term:
        """`like` gives a bare zero or identity its shape."""
        row = _parsed_side(as_tokens(source))

        def read(state: State) -> t.Term:
            return state.term(row) if like is None else algebra.shaped(state, state.term(row), like)

        state, term = self._learn(Parsed(row, "=", row, ()), read)
        return state.sizes.resolved(term, self._lexicon.name_size)

    def fact(self, source: Source) -> t.Fact:
        """A side condition that gives an index its range becomes a `ForAll`."""
        link = _only_link(source)

        def read(state: State) -> t.Fact:
            fact = facts.relation(state, *link[:3])
            for condition in side_conditions(state, link, tolerant=False):
                if not isinstance(condition, t.Member) or not isinstance(condition.element, t.Symbol):
                    raise Unreadable("a side condition must give a letter its range", link.conditions[0][0])
                fact = t.ForAll(fact, condition.element, condition.domain)
            return fact

        state, fact = self._learn(link, read)
        return state.sizes.resolved(fact, self._lexicon.name_size)

    def _learn(
        self, link: Parsed, job: Callable[[State], Result], *, declaring: bool = False
    ) -> tuple[State, Result]:
        lexicon = self._lexicon
        lexicon.usage.add(link.left)
        lexicon.usage.add(link.right)
        lexicon.laws = lexicon.laws.extended((link.left, link.right), ())
        strict, lexicon.strict = lexicon.strict, lexicon.strict and not declaring
        try:
            if not lexicon.strict:
                attempt(
                    lexicon, lambda state: state.term(link.right) if link.kind == "=" else None, learning=True
                )
            state, result = attempt(lexicon, job, learning=True)
        finally:
            lexicon.strict = strict
        state.commit()
        lexicon.settle()
        if declaring and strict:
            lexicon.formal.update(lexicon.heads)
        self._memory.clear()
        return state, result

    # A whole scope.

    def survey(self, links: Iterable[Link], directives: Iterable[tuple[str, Source]] = ()) -> None:
        """Infers roles and shapes from all of a scope. What cannot be read is passed over here."""
        links = list(links)
        stated = [(kind, link) for kind, source in directives for link in _readable_links(as_tokens(source))]
        sides = {side: _readable_side(side) for link in links for side in (link.left, link.right)}
        relations = [Parsed(sides[link.left], link.sign.kind, sides[link.right], ()) for link in links]
        for link in (link for link in links if link.sign.skips):  # Its two sides are the ends of one list.
            self._lexicon.usage.add((*sides[link.left], Mark(link.sign.token, r"\dots"), *sides[link.right]))
        self._lexicon = survey(self._lexicon, relations, stated)
        self._memory.clear()

    @property
    def overruled(self) -> frozenset[Key]:
        """The symbols that were declared at the start, and that the scope uses with another shape."""
        heads = self._lexicon.heads
        return frozenset(
            key
            for key, old in self._lexicon.withdrawn.items()
            if _shapes(heads.get(key, old)) != _shapes(old)
        )

    def readings(self, link: Link, choices: Choices = NO_CHOICES) -> tuple[Reading, ...]:
        """The link as a fact, in each plausible way, the likeliest first."""
        return self._explore(("fact", link), partial(_as_fact, link), choices)

    def best_reading(self, link: Link, choices: Choices = NO_CHOICES) -> Reading:
        """The first of `readings`, with no search for the others."""
        return self._explore(("best", link), partial(_as_fact, link), choices, most=1)[0]

    def definitions(self, link: Link, choices: Choices = NO_CHOICES) -> tuple[Reading, ...]:
        """The link's likeliest reading as a definition of its left side or, for `=:`, of its right side."""

        def read(state: State) -> Reading | None:
            sides = parsed(link)
            fact = facts.relation(state, *sides[:3]) if sides.kind in facts.EQUALITIES else None
            if not isinstance(fact, t.Relation):
                return None
            head, body = (fact.right, fact.left) if sides.kind == "=:" else (fact.left, fact.right)
            found = premises.definition(state, head, body)
            if found is None or _cannot_fit(state, found):
                return None
            return finish(state, found, side_conditions(state, sides, tolerant=True), lasting=True)

        with suppress(Unreadable):
            if link.sign.kind == "=:" or any(
                _may_define(one.statement) for one in self.readings(link, choices)
            ):
                return self._explore(("definition", link), read, choices, most=1)
        return ()

    def assumptions(self, link: Link, choices: Choices = NO_CHOICES) -> tuple[Reading, ...]:
        """The likeliest reading as a hypothesis. For "a, b > 0", all but the first are among the premises."""

        def read(state: State) -> Reading:
            sides = parsed(link)
            conditions = side_conditions(state, sides, tolerant=True)
            stated = [
                facts.relation(state, subject, sides.kind, sides.right) for subject in split(sides.left)
            ]
            closed = [
                premises.closed(state, fact, conditions)
                for fact in stated
                if not directives.is_declaration(fact)
            ]
            state.premises += closed[1:]
            left_over = [condition for condition in conditions if not premises.is_quantifier(condition)]
            return finish(state, closed[0] if closed else None, left_over, lasting=True)

        return self._explore(("assumption", link), read, choices, most=1)

    def terms(self, side: Source, choices: Choices = NO_CHOICES) -> tuple[Reading, ...]:
        """The side's likeliest reading."""
        tokens = as_tokens(side)
        return self._explore(
            ("term", tokens), lambda state: finish(state, state.term(_parsed_side(tokens))), choices, most=1
        )

    def _explore(
        self, identity: Any, job: Callable[[State], Reading | None], kept: Choices, most: int = MOST_READINGS
    ) -> tuple[Reading, ...]:
        """Readings are remembered by the answers to the questions that they met, and by no others."""
        asked, found = self._memory.setdefault(identity, (set(), {}))

        def read(choices: Choices, questions: Questions) -> Reading | None:
            return attempt(self._lexicon, job, Noting(choices, asked), questions)[1]

        def answers() -> _Answers:
            return frozenset((question, kept[question]) for question in asked if question in kept)

        if answers() not in found:
            readings = explore(read, kept, most)
            found[answers()] = readings
        return found[answers()]


def _as_fact(link: Link, state: State) -> Reading:
    sides = parsed(link)
    return finish(state, facts.relation(state, *sides[:3]), side_conditions(state, sides, tolerant=True))


def _shapes(head: t.Symbol) -> list[t.Shape]:
    return [part.shape for part in (head, *head.arguments)]


def _may_define(fact: object) -> bool:
    """A quick look, which spares most links a second reading."""
    heads = t.Symbol | t.Entry | t.Power | t.Div | t.Call | Map
    return isinstance(fact, t.Relation) and fact.sign == "=" and isinstance(fact.left, heads)


def _cannot_fit(state: State, tree: Node) -> bool:
    return any(t.ONE in misfit.sizes for misfit in misfits(state.sizes.resolved(tree)))


def _only_link(source: Source) -> Parsed:
    links = links_of(as_tokens(source))
    if len(links) > 1:
        raise Unreadable("one relation is expected, and here is a second", links[1].sign.token)
    return parsed(links[0])


def _parsed_side(tokens: Tokens) -> Row:
    if not tokens:
        raise Unreadable("a term is missing")
    return parse(tokens)


def _readable_side(tokens: Tokens) -> Row:
    with suppress(Unreadable):
        return _parsed_side(tokens)
    return ()


def _readable_links(tokens: Tokens) -> list[Parsed]:
    with suppress(Unreadable):
        return list(map(parsed, links_of(tokens)))
    return []
