"""One step, with all that it can draw on."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

from prml_sym.check.explain.budget import Budget
from prml_sym.check.keys.matching import Match, Matcher
from prml_sym.check.outline import Site
from prml_sym.check.resolve.caveats import Caveat, caveats, of_functionals
from prml_sym.check.resolve.readings import Readings, fits
from prml_sym.check.resolve.scope import Resolved
from prml_sym.check.resolve.statements import Established, Statement
from prml_sym.check.resolve.symbols import undecorated
from prml_sym.check.resolve.words import Described
from prml_sym.latex.notation.ambiguity import Reading
from prml_sym.terms import nodes as t
from prml_sym.terms import queries as q
from prml_sym.terms.node import Key

_NEAR = 12
"""In formulas."""


@dataclass(frozen=True)
class Surroundings:
    """What the steps of one scope share."""

    scope: Resolved
    known: Established
    matcher: Matcher
    indices: frozenset[Key]
    """The letters that stand in a subscript anywhere in the scope."""
    later: Mapping[Key, t.Definition]
    """Each symbol's last formula anywhere in the scope. It may excuse a step, and never proves one."""
    typed: frozenset[str]
    """Every token of the scope's formulas."""
    tags: frozenset[str]
    """Of the scope's own displays, and of those that it borrows."""
    earlier: Mapping[Key, Statement]
    """The definitions of earlier sections."""

    def is_optimising(self, site: Site) -> bool:
        """The words near the step speak of an optimum."""
        near = self.scope.outline.prose.cues[max(site.number - _NEAR, 0) : site.number + _NEAR // 2]
        return "lagrangian" in self.scope.mentions or any("stationary" in cues.signals for cues in near)


@dataclass(frozen=True)
class Query:
    site: Site
    all_readings: tuple[Reading, ...]
    as_definition: Reading | None
    around: Surroundings
    judge: Budget

    @property
    def known(self) -> Established:
        return self.around.known

    @property
    def matcher(self) -> Matcher:
        return self.around.matcher

    @property
    def reader(self) -> Readings:
        return self.around.scope.readings

    @property
    def complete(self) -> bool:
        """A directive says that the context is complete, so nothing is guessed or taken by default."""
        return self.site.marking == "claim"

    @cached_property
    def readings(self) -> list[Reading]:
        return [reading for reading in self.all_readings if fits(reading)] or list(self.all_readings)

    @cached_property
    def fact(self) -> t.Fact:
        assert isinstance(fact := self.readings[0].statement, t.Fact)
        return fact

    @cached_property
    def sides(self) -> tuple[t.Term, t.Term] | None:
        return q.sides(self.fact)

    @cached_property
    def definition(self) -> t.Definition | None:
        stated = self.as_definition.statement if self.as_definition else None
        return stated if isinstance(stated, t.Definition) else None

    @cached_property
    def solved(self) -> t.Definition | None:
        """The step as the value of a symbol, if it is an exact one and opens its chain."""
        is_exact = not self.site.previous and isinstance(self.fact, t.Relation)
        return (self.definition or q.solved_for(self.fact)) if is_exact else None

    @cached_property
    def reach(self) -> frozenset[Key]:
        """The step's symbols, and those of the definitions that it needs."""
        return self.known.reach([self.fact, *self.readings[0].premises])

    @cached_property
    def described(self) -> list[Described]:
        return self.known.descriptions(self.reach)

    @cached_property
    def freed(self) -> frozenset[str]:
        """The names that the words call arbitrary, or to which they deny a property."""
        return frozenset(name for said in self.described if said.frees for name in said.names)

    @cached_property
    def customary(self) -> frozenset[Key]:
        """The symbols to which the profile gives a meaning."""
        return frozenset(
            each.head.key for each in self.readings[0].defaults if isinstance(each, t.Definition)
        )

    @cached_property
    def restates(self) -> bool:
        """It has the form of a definition, of a symbol that has a meaning already."""
        key = self.definition.head.key if self.definition and not self.site.previous else None
        return key is not None and bool(
            self.known.definition(key) or self.matcher.definition(key) or key in self.customary
        )

    @cached_property
    def caveats(self) -> list[Caveat]:
        definitions = self.known.definitions_of([self.fact])
        trees = [self.fact, *(statement.fact for statement in definitions)]
        said = caveats(self.site, trees, self.around.scope.unmodelled, self.described)
        own = self.definition.head.key if self.definition and not self.site.previous else None
        return [*said, *of_functionals(self.fact, self.known, own)]

    @cached_property
    def is_scripted(self) -> bool:
        return self.matcher.applies_to(self.reach)

    @cached_property
    def alias(self) -> t.Definition | None:
        """The write-up's w^* for the w that the script solves for."""
        head = self.solved.head if self.solved and self.is_scripted else None
        if head is None or head.key in self.matcher.vocabulary or self.known.definition(head.key):
            return None
        plain = next((symbol for symbol in undecorated(head) if symbol.key in self.matcher.vocabulary), None)
        return None if plain is None else t.Definition(head, plain)

    @cached_property
    def match(self) -> Match:
        left = self.reader.term(self.site.opening.link.left) if self.is_scripted else None
        if left is None or self.site.inline:
            return Match()
        return self.matcher.match(self.alias.body if self.alias else left, self.fact, self.site.chain_tags)

    @cached_property
    def link_before(self) -> Statement | None:
        return self.known.links.get(self.site.previous) if self.site.previous else None

    def says(self, *signals: str) -> bool:
        return not self.site.cues.signals.isdisjoint(signals)
