"""The grounds on which a step might hold, in the order in which they are tried: the fewest premises first."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace

from prml_sym.claims import Context
from prml_sym.latex.syntax.names import letter_of
from prml_sym.referee import forms
from prml_sym.referee.grounds import Grounds, Setting
from prml_sym.referee.keys import Marker, Match
from prml_sym.referee.ledger import Entry, Result, Standing
from prml_sym.referee.readings import Reader
from prml_sym.referee.roles import Role
from prml_sym.referee.sites import ARROWS, Site
from prml_sym.referee.stationary import unwritten_slope, vanishing_slope
from prml_sym.terms import nodes as t
from prml_sym.terms.node import Key
from prml_sym.terms.substitution import definitions_used

_MOST_EQUATIONS, _MOST_DENSITIES = 4, 8
_SENSITIVE = (t.Derivative, t.Integral, t.Limit, t.Expectation, t.Covariance, t.UpTo)
"""Nodes whose value changes when a symbol under them is given its definition."""


@dataclass
class Routes:
    site: Site
    role: Role
    fact: t.Fact
    reach: frozenset[Key]
    """The step's symbols, and those of the definitions that it needs."""
    customary: frozenset[Key]
    """Those to which the book's standing notation gives a meaning."""
    setting: Setting
    reader: Reader
    marker: Marker

    def __post_init__(self) -> None:
        self.ledger = self.setting.ledger
        self.solved = None if self.site.previous else forms.solved_for(self.fact)
        self.scripted = self.marker.applies_to(self.reach)
        self.backdrop = self.marker.backdrop() if self.scripted else None
        self.alias = self._alias()
        self.match = self._match()
        self.grounds = list(self._all())

    def _all(self) -> Iterator[Grounds]:
        guessing = not self.setting.complete
        if guessing and self._may_hold_alone():
            yield Grounds(defined=False)
        yield Grounds()
        by_rules = guessing and self._has_probabilities()
        if by_rules:
            yield Grounds(probability=True)
            if any(self.setting.notation.probability(head) for head in self._defined()):
                yield Grounds(probability=True, factorised=True)
        if any(
            self.ledger.definitions[key].borrowed for key in self.customary & self.ledger.definitions.keys()
        ):
            yield Grounds(borrowing=False, probability=by_rules)
        yield from self._from_script()
        if guessing and (measures := self._measures()):
            yield Grounds(equations=measures)
        for result in reversed(self._results()):
            yield Grounds(start=result)
            if by_rules:
                yield Grounds(start=result, probability=True)
        if self.role.check == "fully":
            yield from self._from_equations()
        if self.scripted and self.role.name == "claim" and not self.match.tagged:
            yield from (Grounds(script=context) for context in self.marker.nearby())

    def _results(self) -> list[Result]:
        sides = forms.sides(self.fact)
        latest = self.ledger.results.get(sides[0], [])[-2:] if sides and not self.site.previous else []
        return [result for result in latest if all(e.holds_at(self.site.display) for e in result.through)]

    def _may_hold_alone(self) -> bool:
        if self.reach == self.fact.free or forms.contains(self.fact, *_SENSITIVE):
            return False
        return forms.has_same_unknowns(self.fact)

    def _defined(self) -> list[t.Symbol]:
        statements = (entry.statement for entry in self.ledger.definitions_of([self.fact]))
        return [statement.head for statement in statements if isinstance(statement, t.Definition)]

    def _has_probabilities(self) -> bool:
        trees = [self.fact, *(entry.statement for entry in self.ledger.definitions_of([self.fact]))]
        densities = [s for s in forms.symbols_in(*trees).values() if self.setting.notation.probability(s)]
        return len(densities) > 1 or (bool(densities) and forms.contains(self.fact, t.Sum, t.Integral))

    def _measures(self) -> tuple[Entry, ...]:
        """An expectation is under the density p that the scope gives to its variable."""
        if not forms.contains(self.fact, t.Expectation, t.Covariance):
            return ()
        found = {}
        for entry in self.ledger.functions[-_MOST_DENSITIES:]:
            head, body = forms.sides(entry.statement) or (t.ZERO, t.ZERO)
            is_p = isinstance(head, t.Symbol) and letter_of(head.name) == "p"
            if is_p and isinstance(body, t.Density) and body.value.free <= self.reach:
                found[body.value] = replace(entry, statement=t.Distributed(body))
        return tuple(entry for value, entry in found.items() if forms.is_plain(value))

    # The script

    def _alias(self) -> t.Definition | None:
        """The write-up's w^* for the w that the script solves for."""
        head = self.solved.head if self.solved and self.scripted else None
        if head is None or head.key in self.marker.vocabulary or head.key in self.ledger.definitions:
            return None
        plain = next((s for s in forms.undecorated(head) if s.key in self.marker.vocabulary), None)
        return None if plain is None else t.Definition(head, plain)

    def _match(self) -> Match:
        left = self.reader.term(self.site.opening.link.left) if self.scripted else None
        if left is None or self.site.inline:
            return Match()
        return self.marker.match(self.alias.body if self.alias else left, self.fact, self.site.chain_tags)

    def _from_script(self) -> Iterator[Grounds]:
        if self.backdrop is None:
            return
        yield Grounds(script=self.backdrop)
        for stage in self.match.stages if self.role.check == "fully" or self.match.tagged else ():
            if stage.goal is None or not self.site.previous:
                context = self.marker.context_at(stage)
                aliases = [self.alias] if self.alias and self.match.same_left else []
                yield Grounds(script=context.extended(*aliases), stage=stage)

    def _missing_definitions(self, *entries: Entry) -> Context | None:
        """The script's definitions, if the step or the entries need one that the write-up lacks."""
        trees = (self.fact, *(entry.statement for entry in entries))
        needed = definitions_used(trees, self.backdrop.definitions if self.backdrop else ())
        lacking = {d.head.key for d in needed} - self.ledger.definitions.keys()
        return self.backdrop if lacking - {self.solved and self.solved.head.key} else None

    # Earlier equations

    def _from_equations(self) -> Iterator[Grounds]:
        site = self.site
        about = self.ledger.equations(self.reach, site.display)
        related = [entry for entry in about if self._bears(entry)][: 3 * _MOST_EQUATIONS]
        cited = [entry for entry in related if not set(entry.tags).isdisjoint(site.cues.references)]
        nearest = list(dict.fromkeys((*related[:1], *cited, *related)))[:_MOST_EQUATIONS]
        slopes = [] if site.previous or site.connective in ARROWS else list(self._stationary_points())
        for entry in (*nearest[:1], *slopes, *nearest[1:]):
            if entry not in slopes or site.cues.stationary or self.solved is None:
                yield Grounds(equations=(entry,))
            if self.solved and forms.is_equation(entry.statement) and not entry.rewrites:
                yield Grounds(goal=entry)
        trusted = [entry for entry in related if entry.trusted]
        substituted = tuple(entry for entry in trusted if entry.rewrites or entry.value)
        for together in dict.fromkeys((substituted, tuple(trusted[:2]), tuple(trusted[:_MOST_EQUATIONS]))):
            if len(together) > 1:
                yield Grounds(equations=together)
        if self.solved and (constraints := self._constraints_on(trusted[:2], related)):
            yield Grounds(equations=(*trusted[:2], *constraints))
        for entry in slopes[:1] if substituted and site.cues.stationary else ():
            yield Grounds(equations=(entry, *substituted[:2]))
        for result in self._results()[-1:]:
            if trusted:
                yield Grounds(start=result, equations=substituted or tuple(trusted[:2]))
            if script := self._missing_definitions(*result.through):
                yield Grounds(start=result, script=script)
        for entry in (*slopes[:1], *trusted[:1]):
            if script := self._missing_definitions(entry):
                yield Grounds(equations=(entry,), script=script)

    def _constraints_on(self, equations: list[Entry], tried: list[Entry]) -> list[Entry]:
        """A multiplier is found from a constraint in which it does not occur, as that weights add up to 1."""
        about = self.ledger.equations(self.ledger.reach(e.statement for e in equations), self.site.display)
        return [e for e in about if e.stated and e not in tried and forms.is_property(e.statement)][:1]

    def _bears(self, entry: Entry) -> bool:
        if not entry.holds_at(self.site.display):
            return False
        shared = (self.ledger.reach([entry.statement]) & self.reach) - forms.counters(self.fact)
        return bool(shared) or entry.keys <= self.reach

    def _stationary_points(self) -> Iterator[Entry]:
        """The latest derivatives set to zero or, where none is shown, that of the latest function."""
        if self.site.cues.stationary or self.solved:
            yield from [entry for entry in self.ledger.slopes[-2:] if self._bears(entry)][::-1]
        if self.site.cues.stationary and (flat := unwritten_slope(self.site, self.fact, self.ledger)):
            yield flat

    # After a mistake

    def through_mistakes(self) -> Iterator[Grounds]:
        """The grounds again, as if the refuted steps had been right."""
        if broken := self._start_before_break():
            plain = [g for g in self.grounds if g.defined and not g.start and not g.sufficient]
            yield from (replace(grounds, start=broken) for grounds in plain[: 2 * _MOST_EQUATIONS])
        mistakes = tuple(entry for entry in self.ledger.mistakes(self.reach) if self._bears(entry))[:2]
        for entry in mistakes:
            left, right = forms.sides(entry.statement) or (t.ZERO, t.ZERO)
            if entry.value and forms.contains(self.fact, t.Derivative):
                bare = t.Definition(replace(entry.value.head, arguments=()), entry.value.body)
                if not any(map(self.ledger.is_circular, (entry.value, bare))):
                    yield Grounds(script=self.backdrop, extra=(entry.value, bare), misdefined=entry)
            is_objective = isinstance(left, t.Symbol) and left.arguments and right.scalar
            pointed = [self.solved.head] if self.solved and is_objective else []
            if pointed and (flat := vanishing_slope(entry, right, pointed, self.fact, self.ledger)):
                yield Grounds(equations=(flat,), script=self.backdrop)
            elif not self.site.previous or entry.rewrites or entry.value:
                yield Grounds(equations=(entry,), script=entry.script)
                if self.solved and not entry.rewrites:
                    yield Grounds(goal=entry)
        earlier = (*mistakes, *self.ledger.equations(self.reach, self.site.display))
        substituted = tuple(entry for entry in earlier if entry.rewrites or entry.value)
        if len(substituted) > 1 and not all(entry.trusted for entry in substituted):
            yield Grounds(equations=substituted[: 2 * _MOST_EQUATIONS])

    def _start_before_break(self) -> Result | None:
        """In A = B = C with a slip in B, the second link fails although A = C holds."""
        before = self.site.previous
        entry = self.ledger.links.get(before) if before else None
        if before is None or entry is None or entry.standing != Standing.REFUTED:
            return None
        term = self.reader.term(before.link.left)
        return None if term is None else Result(before.link.left, term, (entry,))
