"""The search for grounds on which one step holds.

The fewest premises are tried first. Each claim is sifted at a few points, and only one that survives is
judged in full. Grounds that rest on a refuted or unverified step are kept apart: they explain a step, and
never verify it.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import chain
from typing import NamedTuple

from prml_sym.claims import Claim, Context, Effort, Verdict
from prml_sym.latex.choices import Reading
from prml_sym.latex.layout import Link
from prml_sym.referee import forms
from prml_sym.referee.allowance import Allowance
from prml_sym.referee.dependence import HiddenDependence
from prml_sym.referee.grounds import Case, Grounds, Setting
from prml_sym.referee.keys import Marker, Match, context_at
from prml_sym.referee.ledger import Entry, Result, Standing, weakest
from prml_sym.referee.readings import Reader
from prml_sym.referee.roles import Role
from prml_sym.referee.sites import ARROWS, Site
from prml_sym.terms import nodes as t
from prml_sym.terms.shapes import misfits
from prml_sym.terms.substitution import definitions_used

_MOST_FULL_JUDGEMENTS = 2
_MOST_EQUATIONS = 4
_READINGS_ON_ALL_GROUNDS = 3
_SENSITIVE = (t.Derivative, t.Integral, t.Limit, t.Expectation, t.Covariance, t.UpTo)
"""Nodes whose value changes when a symbol under them is given its definition."""


class Finding(NamedTuple):
    case: Case
    verdict: Verdict


def holds(verdict: Verdict) -> bool:
    return verdict.outcome in ("proved", "tested")


@dataclass
class Inquiry:
    site: Site
    role: Role
    readings: list[Reading]
    setting: Setting
    reader: Reader
    marker: Marker
    judge: Allowance
    failures: list[Finding] = field(default_factory=list)
    undecided: list[Finding] = field(default_factory=list)
    exhausted: bool = False
    """Some grounds were left untried."""
    hidden: t.Symbol | None = None
    """A symbol whose dependence on a derivative's variable kept the step from being tried."""

    def __post_init__(self) -> None:
        fact = self.readings[0].statement
        assert isinstance(fact, t.Fact)
        self.fact = fact
        self.readings = [reading for reading in self.readings if _fits(reading)] or self.readings
        self.reach = self.setting.ledger.reach([fact, *self.readings[0].premises])
        self.match = self._match()
        self.grounds = list(self._grounds())
        self._full_judgements = 0

    def verify(self) -> Finding | None:
        """The best verdict, if the step holds on grounds that can be trusted."""
        trusted = [grounds for grounds in self.grounds if grounds.standing >= Standing.TESTED]
        cases = chain(*(self._cases([g for g in trusted if _is_remote(g) == far]) for far in (False, True)))
        tested = None
        for case in cases:
            verdict = self._sift(case)
            finding = self._confirm(case) if holds(verdict) else Finding(case, verdict)
            if finding.verdict.outcome == "proved":
                return finding
            if finding.verdict.outcome == "tested":
                tested = tested or finding
                if self._full_judgements >= _MOST_FULL_JUDGEMENTS:
                    break
            else:
                self._note(finding)
        self.exhausted = self.judge.spent
        return tested or self._prove_unsampled()

    def _prove_unsampled(self) -> Finding | None:
        """The prover may settle what a probe could not compute."""
        for number, (case, verdict) in enumerate(self.undecided):
            if self._full_judgements >= _MOST_FULL_JUDGEMENTS:
                break
            if verdict.reason == "undecided" and not verdict.samples and _may_be_provable(case):
                self.undecided[number] = finding = self._confirm(case)
                if holds(finding.verdict):
                    return finding
        self.failures += [finding for finding in self.undecided if finding.verdict.outcome == "refuted"]
        self.undecided = [finding for finding in self.undecided if finding.verdict.outcome == "unknown"]
        return None

    def _note(self, finding: Finding) -> None:
        (self.failures if finding.verdict.outcome == "refuted" else self.undecided).append(finding)

    def explain(self) -> Finding | None:
        """Grounds on which the step would hold if an earlier step did."""
        self.judge.renew()
        doubtful = [grounds for grounds in self.grounds if grounds.standing < Standing.TESTED]
        for case in self._cases([*doubtful, *self._through_mistakes()]):
            if holds(self._sift(case)) and not self.is_empty(case):
                return Finding(case, Verdict("tested"))
        return None

    def case(self, grounds: Grounds, reading: Reading) -> Case | None:
        try:
            return self.setting.case(grounds, reading)
        except HiddenDependence as hidden:
            self.hidden = hidden.symbol
            return None

    def readings_on(self, grounds: Grounds, link: Link) -> list[Reading]:
        if grounds.start:
            return self.reader.claims_if_readable(link._replace(left=grounds.start.side))
        return self.readings if link is self.site.link else self.reader.claims_if_readable(link)

    def attempt(self, grounds: Grounds, link: Link, effort: Effort) -> Finding | None:
        """The verdict on some other link in this one's place, by its best reading."""
        for reading in self.readings_on(grounds, link)[:1]:
            if _fits(reading) and (case := self.case(grounds, reading)) and not _plainly_fails(case):
                return Finding(case, self.judge(case.claim, effort))
        return None

    def _cases(self, all_grounds: list[Grounds]) -> Iterator[Case]:
        """The plain reading on all grounds comes before a less likely one on any."""
        readings = [self.readings_on(grounds, self.site.link) for grounds in all_grounds]
        seen = set()
        for rank in range(max(map(len, readings), default=0)):
            for grounds, offered in zip(all_grounds, readings, strict=True):
                if self.judge.spent:
                    return
                if rank >= len(offered) or (rank >= _READINGS_ON_ALL_GROUNDS and grounds.entries):
                    continue
                case = self.case(grounds, offered[rank])
                if case and (case.claim, grounds.stage is None) not in seen:
                    seen.add((case.claim, grounds.stage is None))
                    yield case

    def _sift(self, case: Case) -> Verdict:
        if self.setting.complete and len(self.grounds) == 1:
            return self.judge(case.claim, "full")
        return (
            Verdict("refuted", "counterexample") if _plainly_fails(case) else self.judge(case.claim, "probe")
        )

    def _confirm(self, case: Case) -> Finding:
        if self.is_empty(case):
            return Finding(case, Verdict("unknown", "unsupported", "it holds only where both sides are zero"))
        self._full_judgements += not self.setting.complete
        return Finding(case, self.judge(case.claim, "full"))

    def is_empty(self, case: Case) -> bool:
        """At a stationary point any multiple of a gradient is right, and any choice meets an identity."""
        if case.grounds.goal:
            return (
                self.judge(replace(case.claim, fact=_before_choice(case.claim.fact)), "probe").outcome
                != "refuted"
            )
        sides = forms.sides(case.claim.fact)
        if not case.grounds.conditional or sides is None or any(map(forms.is_zero, sides)):
            return False
        opening = self.reader.term(self.site.opening.link.left)
        if opening is None or not (forms.is_zero(opening) or forms.contains(opening, t.Derivative)):
            return False
        if self.site.previous and forms.is_zero(opening) and case.grounds.stage:
            return False
        return holds(self.judge(Claim(forms.vanishing(sides[0]), case.claim.context), "probe"))

    # The grounds, in the order in which they are tried

    def _grounds(self) -> Iterator[Grounds]:
        if not self.setting.complete and self._may_hold_alone():
            yield Grounds(defined=False)
        yield Grounds()
        if not self.setting.complete and self._has_probabilities():
            yield Grounds(probability=True)
        yield from self._from_script()
        sides = forms.sides(self.fact)
        if sides and not self.site.previous:
            earlier = self.setting.ledger.results.get(sides[0], [])[-2:]
            yield from (Grounds(start=result) for result in reversed(earlier))
        if self.role.check == "fully":
            yield from self._from_equations()

    def _may_hold_alone(self) -> bool:
        sides = forms.sides(self.fact)
        if sides is None or self.reach == self.fact.free or forms.contains(self.fact, *_SENSITIVE):
            return False
        return forms.unknowns(sides[0], ()) == forms.unknowns(sides[1], ())

    def _has_probabilities(self) -> bool:
        definitions = (entry.statement for entry in self.setting.ledger.definitions_of([self.fact]))
        symbols = forms.symbols_in(self.fact, *definitions).values()
        densities = [symbol for symbol in symbols if self.setting.notation.probability(symbol)]
        return len(densities) > 1 or (bool(densities) and forms.contains(self.fact, t.Sum, t.Integral))

    def _match(self) -> Match:
        if not self.marker.applies_to(self.reach) or self.site.inline:
            return Match()
        left = self.reader.term(self.site.opening.link.left)
        return self.marker.match(left, self.fact, self.site.chain_tags) if left is not None else Match()

    def _from_script(self) -> Iterator[Grounds]:
        if not self.marker.stages or not self.marker.applies_to(self.reach):
            return
        yield Grounds(script=Context(self.marker.definitions()))
        if self.role.check == "fully" or self.match.tagged:
            yield from (Grounds(script=context_at(stage), stage=stage) for stage in self.match.stages)
        if self.role.name == "claim" and not self.match.tagged:
            yield from (Grounds(script=context) for context in self.marker.nearby())

    def _from_equations(self) -> Iterator[Grounds]:
        site, ledger = self.site, self.setting.ledger
        related = [e for e in ledger.equations(self.reach, site.display) if self._bears(e)][
            : 3 * _MOST_EQUATIONS
        ]
        cited = [entry for entry in related if not set(entry.tags).isdisjoint(site.cues.references)]
        nearest = list(dict.fromkeys((*related[:1], *cited, *related)))[:_MOST_EQUATIONS]
        slopes = [] if site.previous or site.connective in ARROWS else list(self._stationary_points())
        for entry in (*nearest[:1], *slopes, *nearest[1:]):
            if entry not in slopes or site.cues.stationary:
                yield Grounds(equations=(entry,))
            if not site.previous and forms.is_equation(entry.statement) and not entry.rewrites:
                yield Grounds(goal=entry)
        trusted = [entry for entry in related if entry.trusted]
        substituted = tuple(entry for entry in trusted if entry.rewrites or entry.value)
        for together in dict.fromkeys((substituted, tuple(trusted[:2]), tuple(trusted[:_MOST_EQUATIONS]))):
            if len(together) > 1:
                yield Grounds(equations=together)
        for entry in slopes[:1] if trusted and site.cues.stationary else ():
            yield Grounds(equations=(entry, *trusted[:2]))
        sides = forms.sides(self.fact)
        for result in (
            ledger.results.get(sides[0], [])[-1:] if sides and trusted and not site.previous else ()
        ):
            yield Grounds(start=result, equations=substituted or tuple(trusted[:2]))

    def _bears(self, entry: Entry) -> bool:
        shared = (self.setting.ledger.reach([entry.statement]) & self.reach) - forms.counters(self.fact)
        return bool(shared) or entry.keys <= self.reach

    def _stationary_points(self) -> Iterator[Entry]:
        """The latest derivatives set to zero or, where none is shown, that of the latest function."""
        ledger = self.setting.ledger
        slopes = [entry for entry in ledger.slopes[-2:] if self._bears(entry)][::-1]
        solved = forms.solved_for(self.fact)
        if self.site.cues.stationary or solved:
            yield from slopes
        if solved is None or not self.site.cues.stationary:
            return
        for function in reversed(ledger.functions[-3:]):
            assert isinstance(function.statement, t.Definition)
            head, reach = function.statement.head, ledger.reach([function.statement.body])
            variable = next((s for s in forms.undecorated(solved.head) if s.key in reach), None)
            if variable is not None and head.scalar and head.arguments and not head.indices:
                statement = forms.vanishing(t.Derivative(head, variable))
                yield Entry(statement, function.place, function.standing, function.implied, function.defaults)
                return

    def _through_mistakes(self) -> Iterator[Grounds]:
        """The grounds again, as if the refuted steps had been right."""
        if broken := self._start_before_break():
            plain = [g for g in self.grounds if g.defined and not g.start and not g.goal and not g.sufficient]
            yield from (replace(grounds, start=broken) for grounds in plain[: 2 * _MOST_EQUATIONS])
        ledger = self.setting.ledger
        mistakes = tuple(entry for entry in ledger.mistakes(self.reach) if self._bears(entry))[:2]
        unverified = tuple(
            e for e in ledger.equations(self.reach, self.site.display) if e.rewrites or e.value
        )
        if any(not entry.trusted for entry in (*mistakes, *unverified)):
            yield Grounds(equations=(*mistakes, *unverified[: 2 * _MOST_EQUATIONS]))
        for entry in mistakes:
            yield Grounds(equations=(entry,))
            if not self.site.previous and not entry.rewrites:
                yield Grounds(goal=entry)

    def _start_before_break(self) -> Result | None:
        """In A = B = C with a slip in B, the second link fails although A = C holds."""
        before = self.site.previous
        entry = self.setting.ledger.links.get(before) if before else None
        if before is None or entry is None or entry.standing != Standing.REFUTED:
            return None
        term = self.reader.term(before.link.left)
        return None if term is None else Result(before.link.left, term, (entry,))


def _before_choice(fact: t.Fact) -> t.Fact:
    assert isinstance(fact, t.Relation) and isinstance(fact.left, t.At) and isinstance(fact.right, t.At)
    return t.Relation("=", fact.left.body, fact.right.body)


def standing_of(finding: Finding) -> Standing:
    own = Standing.FIRM if finding.verdict.outcome == "proved" else Standing.TESTED
    return min(own, weakest(finding.case.support(finding.verdict)))


def _is_remote(grounds: Grounds) -> bool:
    return bool(
        grounds.equations or grounds.goal or (grounds.script and grounds.conditional and not grounds.stage)
    )


def _fits(reading: Reading) -> bool:
    """Sizes that only differ as written may be equal in the context, but a vector is never a scalar."""
    return reading.statement is not None and not any(t.ONE in m.sizes for m in misfits(reading.statement))


def _plainly_fails(case: Case) -> bool:
    """One side is a symbol that nothing else in the claim speaks of."""
    fact, context = case.claim.fact, case.claim.context
    if not isinstance(fact, t.Relation) or fact.sign != "=":
        return False
    for side, other in ((fact.left, fact.right), (fact.right, fact.left)):
        lone = forms.core(side)
        if isinstance(lone, t.Symbol) and all(d.head.key != lone.key for d in context.definitions):
            rest = (other, *(a for a in context.assumptions if not isinstance(a, t.Definite)))
            if all(
                lone.key not in part.free for part in (*rest, *definitions_used(rest, context.definitions))
            ):
                return True
    return False


def _may_be_provable(case: Case) -> bool:
    """A proof needs a point that satisfies the context, which a probe that only solved equations did not find."""
    parts = (case.claim.fact, *definitions_used([case.claim.fact], case.claim.context.definitions))
    analytic = any(forms.contains(part, t.Integral, t.Limit, t.Expectation, t.Covariance) for part in parts)
    return analytic or not _is_remote(case.grounds)
