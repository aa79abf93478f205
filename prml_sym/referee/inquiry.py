"""The search for grounds on which one step holds.

The fewest premises are tried first. Each claim is sifted at a few points, and only one that survives is
judged in full. Grounds that rest on a refuted or unverified step are kept apart: they explain a step, and
never verify it.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from prml_sym.claims import Claim, Effort, Verdict
from prml_sym.latex.notation.ambiguity import Reading
from prml_sym.latex.syntax.layout import Link
from prml_sym.referee import forms
from prml_sym.referee.allowance import ASIDE, Allowance
from prml_sym.referee.dependence import HiddenDependence
from prml_sym.referee.grounds import Case, Grounds, Setting
from prml_sym.referee.keys import Marker
from prml_sym.referee.ledger import Standing, weakest
from prml_sym.referee.readings import Reader
from prml_sym.referee.roles import Role
from prml_sym.referee.routes import Routes
from prml_sym.referee.sites import Site
from prml_sym.referee.strays import plainly_fails
from prml_sym.terms import nodes as t
from prml_sym.terms.node import Key
from prml_sym.terms.shapes import misfits
from prml_sym.terms.substitution import definitions_used

_MOST_FULL_JUDGEMENTS = 3
_READINGS_ON_ALL_GROUNDS = 2
_FAILS = Verdict("refuted", "counterexample")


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
    """Some grounds that can be trusted were left untried, even in the likeliest reading."""
    hidden: t.Symbol | None = None
    """A symbol whose dependence on a derivative's variable kept the step from being tried."""

    def __post_init__(self) -> None:
        fact = self.readings[0].statement
        assert isinstance(fact, t.Fact)
        self.fact = fact
        self.cannot_fit = cannot_fit(self.readings)
        self.readings = [reading for reading in self.readings if _fits(reading)] or self.readings
        self.reach = self.setting.ledger.reach([fact, *self.readings[0].premises])
        self.routes = Routes(
            self.site,
            self.role,
            fact,
            self.reach,
            customary(self.readings[0]),
            self.setting,
            self.reader,
            self.marker,
        )
        self.match, self.grounds = self.routes.match, self.routes.grounds
        self.effort: Effort = "full" if self.setting.complete else "trial"
        self._full_judgements = 0

    def verify(self) -> Finding | None:
        """The best verdict, if the step holds on grounds that can be trusted."""
        trusted = [grounds for grounds in self.grounds if grounds.standing >= Standing.TESTED]
        for remote in (False, True):
            for case in self._cases([grounds for grounds in trusted if _is_remote(grounds) == remote]):
                verdict = self._sift(case)
                finding = self._confirm(case) if holds(verdict) else Finding(case, verdict)
                if holds(finding.verdict):
                    return finding if finding.verdict.outcome == "proved" else self._improved(finding)
                self._note(finding)
                if self._full_judgements >= _MOST_FULL_JUDGEMENTS:
                    self.exhausted |= finding.verdict.outcome != "refuted"
                    return None
        return self._prove_unsampled()

    def _improved(self, tested: Finding) -> Finding:
        """The script's earlier results may let the prover finish what was only tested."""
        staged = next((grounds for grounds in self.grounds if grounds.stage), None)
        helps = staged and staged.script and staged.script.lemmas and not tested.case.grounds.stage
        if staged and helps and not staged.conditional and not staged.sufficient:
            case = self.case(staged, tested.case.reading)
            if case and (verdict := self.judge(case.claim, self.effort)).outcome == "proved":
                return Finding(case, verdict)
        return tested

    def _prove_unsampled(self) -> Finding | None:
        """The prover may settle what a probe could not compute."""
        unsampled = [
            (len(case.strays), number)
            for number, (case, verdict) in enumerate(self.undecided)
            if verdict.reason == "undecided" and not verdict.samples and _may_be_provable(case)
        ]
        fewest = min(unsampled, default=(0, 0))[0]
        for _, number in [pair for pair in unsampled if pair[0] == fewest][: 1 if fewest else 2]:
            self.undecided[number] = finding = self._confirm(self.undecided[number].case)
            if holds(finding.verdict):
                return finding
        self.failures += [finding for finding in self.undecided if finding.verdict.outcome == "refuted"]
        self.undecided = [finding for finding in self.undecided if finding.verdict.outcome == "unknown"]
        return None

    def _note(self, finding: Finding) -> None:
        (self.failures if finding.verdict.outcome == "refuted" else self.undecided).append(finding)

    def explain(self) -> Finding | None:
        """Grounds on which the step would hold if an earlier step did."""
        self.judge.renew(ASIDE)
        doubtful = [grounds for grounds in self.grounds if grounds.standing < Standing.TESTED]
        if self.site.previous or self.site.following:  # A link of a chain is not got by solving.
            doubtful = [g for g in doubtful if all(entry.rewrites or entry.value for entry in g.equations)]
        for case in self._cases([*self.routes.through_mistakes(), *doubtful]):
            verdict = self._sift(case)
            if holds(verdict) and not self.is_empty(case) and not self.is_degenerate(case):
                return Finding(case, Verdict("tested"))
        return None

    def unexplained(self) -> frozenset[Key]:
        """The symbols that only the right side has, on the grounds that leave fewest."""
        cases = (case for case, _ in (*self.failures, *self.undecided) if case.grounds.defined)
        strays = min((case.strays for case in cases), key=len, default=frozenset[Key]())
        sides = forms.sides(self.fact)
        return strays & sides[1].free if sides else frozenset()

    def case(self, grounds: Grounds, reading: Reading) -> Case | None:
        try:
            return self.setting.case(grounds, reading)
        except HiddenDependence as hidden:
            self.hidden = hidden.symbol
            return None

    def _readings_on(self, grounds: Grounds) -> list[Reading]:
        if grounds.start:
            return self.reader.claims_if_readable(self.site.link._replace(left=grounds.start.side))
        return self.readings

    def attempt(self, like: Case, link: Link, effort: Effort) -> Finding | None:
        """The verdict on some other link in this one's place, on the same grounds and read the same way."""
        grounds = like.grounds
        reading = self.reader.alike(
            link._replace(left=grounds.start.side) if grounds.start else link, like.reading
        )
        case = self.case(grounds, reading) if reading and _fits(reading) else None
        return (
            None
            if case is None or plainly_fails(case.claim)
            else Finding(case, self.judge(case.claim, self.effort if effort == "full" else effort))
        )

    def _cases(self, all_grounds: list[Grounds]) -> Iterator[Case]:
        """The plain reading on all grounds comes before a less likely one on any."""
        readings = [self._readings_on(grounds) for grounds in all_grounds]
        seen = set()
        for rank in range(max(map(len, readings), default=0)):
            for grounds, offered in zip(all_grounds, readings, strict=True):
                if self.judge.spent:
                    self.exhausted |= rank == 0 and grounds.standing >= Standing.TESTED
                    return
                if rank >= len(offered) or (rank >= _READINGS_ON_ALL_GROUNDS and _is_remote(grounds)):
                    continue
                case = self.case(grounds, offered[rank])
                if case and (case.claim, grounds.stage is None) not in seen:
                    seen.add((case.claim, grounds.stage is None))
                    yield case

    def _sift(self, case: Case) -> Verdict:
        if self.setting.complete and len(self.grounds) == 1:
            return self.judge(case.claim, "full")
        is_hopeless = not self.setting.complete and plainly_fails(case.claim)
        return _FAILS if is_hopeless else self.judge(case.claim, "probe")

    def _confirm(self, case: Case) -> Finding:
        if self.is_empty(case):
            return Finding(case, Verdict("unknown", "unsupported", "it holds only where both sides are zero"))
        verdict = self.judge(case.claim, self.effort)
        self._full_judgements += 0 if self.setting.complete else _weight(case, verdict)
        on_script = case.grounds.script and case.grounds.conditional and not self.match.tagged
        if verdict.outcome == "tested" and on_script and self.site.previous:
            return Finding(
                case, Verdict("unknown", "undecided", "it was tested only at the script's solution")
            )
        if verdict.outcome == "tested" and case.grounds.conditional and self.is_degenerate(case):
            return Finding(
                case, Verdict("unknown", "unsupported", "it was tested only where both sides vanish")
            )
        return Finding(case, verdict)

    def is_degenerate(self, case: Case) -> bool:
        """The sides were never seen to differ from zero, so that a wrong step would have passed too."""
        sides = forms.sides(case.claim.fact)
        if self.setting.complete or case.grounds.goal or sides is None or any(map(forms.is_zero, sides)):
            return False
        self.judge.grant(1)
        return self.judge(Claim(forms.vanishing(sides[0]), case.claim.context), "probe").outcome != "refuted"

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


def _weight(case: Case, verdict: Verdict) -> int:
    """What a judgement counts for. It is dearer to leave a claim open, or to hunt on an inequality."""
    if verdict.outcome == "unknown":
        return 3 if case.hidden or not forms.is_equation(case.claim.fact) else 2
    return 2 if case.hidden or not forms.is_equation(case.claim.fact) else 1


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


def customary(reading: Reading) -> frozenset[Key]:
    return frozenset(default.head.key for default in reading.defaults if isinstance(default, t.Definition))


def cannot_fit(readings: list[Reading]) -> bool:
    """In every reading a vector meets what is not one, and the type alone says so."""
    allowed = (isinstance(reading.statement, t.UpTo) for reading in readings)  # The doubt about a constant.
    return not any(_fits(r) or len(r.doubts) > most for r, most in zip(readings, allowed, strict=True))


def _fits(reading: Reading) -> bool:
    """Sizes that only differ as written may be equal in the context, but a vector is never a scalar."""
    return reading.statement is not None and not any(t.ONE in m.sizes for m in misfits(reading.statement))


def _may_be_provable(case: Case) -> bool:
    """A proof needs a point of the context, so it is hopeless where the equations could not be solved."""
    parts = (case.claim.fact, *definitions_used([case.claim.fact], case.claim.context.definitions))
    analytic = any(forms.contains(part, t.Integral, t.Limit, t.Expectation, t.Covariance) for part in parts)
    return analytic or not _is_remote(case.grounds)
