"""The search for a route by which one step holds.

Each goal is sifted at a few points, and only one that survives goes to the kernel. Routes that rest on a
guess, or on a refuted or unverified step, are kept apart: they explain a step, and never verify it.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace

from prml_sym.check.explain.budget import ASIDE
from prml_sym.check.explain.coincidences import awaits_a_coincidence
from prml_sym.check.explain.dependence import HiddenDependence
from prml_sym.check.explain.goals import attempt
from prml_sym.check.explain.inequalities import whole_routes, with_whole
from prml_sym.check.explain.model import Attempt, Finding, Route
from prml_sym.check.explain.one_sided import plainly_fails
from prml_sym.check.explain.query import Query
from prml_sym.check.explain.routes import Routes, substitutes
from prml_sym.check.resolve.parameters import supports
from prml_sym.check.resolve.readings import fits
from prml_sym.check.resolve.statements import Statement
from prml_sym.claims import Claim, Effort, Verdict
from prml_sym.kernel.hypotheses import Guess
from prml_sym.kernel.theorems import derive
from prml_sym.latex.notation.ambiguity import Reading
from prml_sym.latex.syntax.layout import Link
from prml_sym.terms import nodes as t
from prml_sym.terms import queries as q
from prml_sym.terms.substitution import definitions_used

_MOST_JUDGEMENTS = 3
_READINGS_ON_ALL_ROUTES = 2
_FAILS = Verdict("refuted", "counterexample")
_ANALYTIC = (t.Integral, t.Limit, t.Expectation, t.Covariance)


class Search:
    def __init__(self, query: Query, *, derived: bool) -> None:
        """Without `derived`, only the direct routes are tried."""
        self.query, self.judge = query, query.judge
        self.planner = Routes(query)
        self.routes = [*self.planner.direct(), *(self.planner.derived() if derived else ())]
        if derived and (whole := whole_routes(query)):
            self.routes = with_whole(query, self.routes, whole)
        self.effort: Effort = "full" if query.complete else "trial"
        self.failures: list[Finding] = []
        self.undecided: list[Finding] = []
        self.exhausted = False
        """Some routes that can be trusted were left untried, even in the likeliest reading."""
        self.dependent: t.Symbol | None = None
        """A symbol whose dependence on a derivative's variable kept the step from being tried."""
        self._judgements, self._is_derived = 0, derived

    def verify(self) -> Finding | None:
        """The first theorem that rests on no guess."""
        trusted = [route for route in self.routes if route.is_trusted]
        readings = [reading for reading in self.query.readings if not reading.guesses]
        for remote in (False, True):
            for each in self._attempts([route for route in trusted if route.is_remote == remote], readings):
                finding = self.sifted(each)
                if finding.holds and not finding.theorem:
                    finding = self.confirm(finding.attempt)
                if finding.theorem:
                    return finding if finding.theorem.symbolic else self._improved(finding)
                self._note(finding)
                if self._judgements >= _MOST_JUDGEMENTS:
                    self.exhausted |= finding.verdict.outcome != "refuted"
                    return None
        return self._by_one_side(readings) or self._prove_unsampled()

    def _by_one_side(self, readings: Sequence[Reading]) -> Finding | None:
        """A row that rewrites one side of the row before needs no solution of that equation."""
        if not self._is_derived or not any(f.attempt.route.at_a_point for f in self.undecided):
            return None
        self.judge.grant(ASIDE)
        for each in self._attempts(list(self.planner.rewritings()), readings[:1]):
            if (finding := self.sifted(each)).holds and (finding := self.judged(finding.attempt)).theorem:
                return finding
        return None

    def under_guesses(self) -> Finding | None:
        """A theorem from facts of the text that rests on a guessed reading, or on a guessed use of them."""
        self.judge.grant(ASIDE)
        own = [
            route for route in self.routes if all(s.is_trusted or _is_unstated(s) for s in route.statements)
        ]
        indices = {key.name for key in q.free_indices(self.query.fact)}
        any_index = any(said.frees and said.names & indices for said in self.query.described)
        guessed = [reading for reading in self.query.readings if reading.guesses and not any_index]
        sure = [reading for reading in self.query.readings if not reading.guesses]
        for routes, readings in ((own, guessed), ([route for route in own if not route.is_trusted], sure)):
            for each in self._attempts(routes, readings):
                finding = self.sifted(each)
                if finding.holds and (finding := self.confirm(finding.attempt)).theorem:
                    return finding
                self._note(finding)
        return None

    def through_doubt(self) -> Finding | None:
        """A route by which the step would hold if an earlier step did."""
        self.judge.renew(ASIDE)
        doubtful = [r for r in self.routes if not all(s.is_trusted or _is_unstated(s) for s in r.statements)]
        if self.query.site.previous or self.query.site.following:  # A link of a chain is not got by solving.
            doubtful = [each for each in doubtful if each.is_whole or all(map(substitutes, each.equations))]
        for each in self._attempts(
            [*self.planner.through_mistakes(self.routes), *doubtful], self.query.readings
        ):
            finding = self.sifted(each)
            if finding.holds and not self.is_empty(each) and not self.is_degenerate(each):
                return finding
        return None

    def _improved(self, tested: Finding) -> Finding:
        """The script's earlier results may let the prover finish what was only tested."""
        staged = next((route for route in self.routes if route.stage), None)
        helps = staged and staged.script and staged.script.lemmas and not tested.attempt.route.stage
        if staged and helps and not staged.at_a_point and not staged.is_choice:
            each = self.attempt(staged, tested.attempt.reading)
            if each and (finding := self.judged(each)).theorem and finding.theorem.symbolic:
                return finding
        return tested

    def _prove_unsampled(self) -> Finding | None:
        """The prover may settle what a probe could not compute."""
        unsampled = [f for f in self.undecided if f.verdict.reason == "undecided" and _may_be_provable(f)]
        fewest = min((len(finding.attempt.one_sided) for finding in unsampled), default=0)
        for before in [f for f in unsampled if len(f.attempt.one_sided) == fewest][: 1 if fewest else 2]:
            if (finding := self.confirm(before.attempt)).theorem:
                return finding
            self.undecided.remove(before)
            self._note(finding)
        return None

    def _note(self, finding: Finding) -> None:
        (self.failures if finding.verdict.outcome == "refuted" else self.undecided).append(finding)

    def attempt(self, route: Route, reading: Reading) -> Attempt | None:
        try:
            return attempt(self.query, route, reading)
        except HiddenDependence as hidden:
            self.dependent = hidden.symbol
            return None

    def in_its_place(self, like: Attempt, link: Link) -> Attempt | None:
        """Some other link, by the same route and read the same way, unless it plainly fails."""
        reading = self.query.reader.alike(link, like.reading)
        found = self.attempt(like.route, reading) if reading and fits(reading) else None
        return None if found is None or plainly_fails(found.claim) else found

    def _attempts(self, routes: Sequence[Route], readings: Sequence[Reading]) -> Iterator[Attempt]:
        """The plain reading by all routes comes before a less likely one by any."""
        seen = set()
        for rank, reading in enumerate(readings):
            for route in routes:
                if self.judge.spent:
                    self.exhausted |= rank == 0 and route.is_trusted
                    return
                each = (
                    None
                    if rank >= _READINGS_ON_ALL_ROUTES and route.is_remote
                    else self.attempt(route, reading)
                )
                if each and (each.claim, route.stage is None) not in seen:
                    seen.add((each.claim, route.stage is None))
                    yield each

    def sifted(self, each: Attempt) -> Finding:
        if self.query.complete and len(self.routes) == 1:
            return self.judged(each)
        if not self.query.complete and plainly_fails(each.claim):
            return Finding(each, _FAILS)
        finding = self.probed(each)
        is_unsampled = finding.verdict.reason == "undecided" and not finding.verdict.samples
        if is_unsampled and not self.query.complete and supports(each.claim):
            confined = self.attempt(replace(each.route, in_range=True), each.reading)
            self.judge.grant(1)
            if confined and (again := self.probed(confined)).verdict.outcome != "unknown":
                return again
        return finding

    def probed(self, each: Attempt) -> Finding:
        return Finding(each, self.judge(each.claim, "probe"))

    def judged(self, each: Attempt, effort: Effort | None = None) -> Finding:
        return Finding(each, *derive(each.goal, self.judge, effort or self.effort))

    def confirm(self, each: Attempt) -> Finding:
        if self.is_empty(each):
            return _unknown(each, "unsupported", "it holds only where both sides are zero")
        finding, route = self.judged(each), each.route
        self._judgements += 0 if self.query.complete else _weight(finding)
        if finding.verdict.outcome == "tested":
            if route.at_a_point and route.script and not self.query.match.tagged and self.query.site.previous:
                return _unknown(each, "undecided", "it was tested only at the script's solution")
            if self.is_degenerate(each):
                return _unknown(each, "unsupported", "it was tested only where both sides vanish")
            if _integrates_a_constant(each.claim):
                return _unknown(each, "unsupported", "it was tested only where an integrand vanishes")
            if awaits_a_coincidence(each.claim):
                return _unknown(
                    each, "undecided", "no proof was found, and samples seldom meet its condition"
                )
        return finding

    def is_degenerate(self, each: Attempt, side: int = 0) -> bool:
        """The sides were never seen to differ from zero, so that a wrong step would have passed too."""
        sides = q.sides(each.claim.fact)
        if each.route.is_whole and not q.is_equation(each.claim.fact):
            return False
        if self.query.complete or each.route.target or sides is None or any(map(q.is_zero, sides)):
            return False
        self.judge.grant(1)
        return self.judge(Claim(q.vanishing(sides[side]), each.claim.context), "probe").outcome != "refuted"

    def is_empty(self, each: Attempt) -> bool:
        """At a stationary point any multiple of a gradient is right, and any choice meets an identity."""
        site, sides = self.query.site, q.sides(each.claim.fact)
        if each.route.target:
            equation = q.unquantified(each.route.target.fact)
            assert isinstance(equation, t.Fact)
            return self.judge(replace(each.claim, fact=equation), "probe").outcome != "refuted"
        if not each.route.at_a_point or sides is None or any(map(q.is_zero, sides)) or each.route.is_whole:
            return False
        opening = self.query.reader.term(site.opening.link.left)
        if opening is None or not (
            q.is_zero(opening) or q.contains(opening, t.Derivative) or each.has_network
        ):
            return False
        if site.previous and q.is_zero(opening) and each.route.stage:
            return False
        return self.judge(Claim(q.vanishing(sides[0]), each.claim.context), "probe").outcome == "tested"


def _integrates_a_constant(claim: Claim) -> bool:
    """Over the whole space, so that it has a value only where the constant is 0."""
    integrals = (part for part in claim.fact.walk() if isinstance(part, t.Integral))
    return any(
        each.domain in (t.REALS, t.Space())
        and each.variable.key not in q.reached([each.body], claim.context.definitions)
        for each in integrals
    )


def _is_unstated(statement: Statement) -> bool:
    origin = statement.hypothesis.origin
    return isinstance(origin, Guess) and origin.kind == "unstated"


def _unknown(each: Attempt, reason: str, message: str) -> Finding:
    return Finding(each, Verdict("unknown", reason, message))


def _weight(finding: Finding) -> int:
    """What a judgement counts for. It is dearer to leave a claim open, or to hunt on an inequality."""
    is_hard = bool(finding.attempt.dependent) or not q.is_equation(finding.attempt.claim.fact)
    return 1 + is_hard + (finding.verdict.outcome == "unknown")


def _may_be_provable(finding: Finding) -> bool:
    """A proof needs a point of the context, so it is hopeless where the equations could not be solved."""
    claim = finding.attempt.claim
    parts = (claim.fact, *definitions_used([claim.fact], claim.context.definitions))
    analytic = any(q.contains(part, *_ANALYTIC) for part in parts)
    return not finding.verdict.samples and (analytic or not finding.attempt.route.is_remote)
