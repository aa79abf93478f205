"""Gives each step that can be read among probabilities an opinion, and keeps the scope's model up to date."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any, Literal

from prml_sym.check import findings
from prml_sym.check.outline import Outline, Site
from prml_sym.check.probability import models
from prml_sym.check.probability.blame import Case
from prml_sym.check.probability.scope import JointScope, attempted, names_in
from prml_sym.check.resolve.statements import Established
from prml_sym.claims import Claim, Context, Judge, Verdict
from prml_sym.documents.directives import as_comment
from prml_sym.documents.model import Directive
from prml_sym.kernel.hypotheses import Hypothesis, Notation, Origin, Stated, Words
from prml_sym.kernel.rules import Goal
from prml_sym.kernel.theorems import Theorem, derive
from prml_sym.latex.elaborate.directives import links_of
from prml_sym.latex.joint import relations
from prml_sym.latex.joint.relations import JointReading, Meaning
from prml_sym.latex.printing import to_latex
from prml_sym.results import Place, Step
from prml_sym.terms import nodes as t
from prml_sym.terms import probability as pr
from prml_sym.terms import queries as q
from prml_sym.terms.node import distinct_parts

_MOST_MISTAKES = 3


@dataclass(frozen=True)
class Opinion:
    kind: Literal["verified", "given", "refuted", "inherited", "conditional", "unsettled"]
    step: Step
    theorem: Theorem | None = None
    is_abstract: bool = True
    """It relates probabilities to each other, and so stands whatever formulas the text gives them."""

    is_decisive: bool = False
    """It has runs, events or a model, of which the reading by formulas can make nothing."""

    def uses(self, place: Place | None) -> bool:
        return place in self.step.depends_on


class JointReview:
    def __init__(self, outline: Outline, title: str, known: Established, judge: Judge) -> None:
        self.scope, self.known, self.judge = JointScope(outline, title), known, judge
        self.mistakes: dict[Site, t.Fact] = {}
        self.understood: set[Site] = set()

    def obey(self, directive: Directive) -> bool:
        """Whether the directive says only what no other part of the check can read."""
        links = attempted(links_of, directive.tokens) or []
        self.scope.now = None
        for link in links if self.scope.is_relevant else ():
            origin, reading = Stated(directive.place), attempted(relations.read, link, self.scope.usage)
            if directive.kind == "define" and (
                meaning := attempted(relations.meaning, link, self.scope.usage)
            ):
                self.scope.define(meaning, origin)
            elif not (reading and self._suppose(reading, origin, None)):
                if relations.is_independence(link):
                    return False
                if link.sign.kind in ("=", ":=", "sim"):
                    self.scope.leave_out(link)
        return bool(links) and all(map(relations.is_independence, links)) and self.scope.is_relevant

    def opinion(self, site: Site) -> Opinion | None:
        scope = self.scope
        if not scope.is_relevant or site.marking == "skip" or site.formula.fault or site.kind == "aside":
            return None
        scope.advance(site.number)
        if site.link.sign.kind == "to" and scope.draw(site):
            self.understood.add(site)
            return _given(site, "assumption", "it is an edge of the model's graph")
        found = self._introduced(site) or self._defined(site) or self._weighed(site)
        if found is not None and found.kind not in ("conditional", "unsettled"):
            self.understood.add(site)
        return found

    def note(self, site: Site, step: Step) -> None:
        """A relation that was neither verified nor taken into the model may say anything of its letters."""
        is_bound = site.inline and site.link.sign.kind in ("<", "<=", ">", ">=", "in", "!=", "to")
        if self.scope.is_relevant and not (
            site in self.understood or step.verified or site.previous or is_bound
        ):
            self.scope.leave_out(site.link)

    def _introduced(self, site: Site) -> Opinion | None:
        """A variable that is a function of others, or a name for a moment that stands on the left."""
        scope, is_said = self.scope, site.inline or site.cues.voice in ("define", "where", "assume")
        if not is_said or site.previous or "denied" in site.cues.signals:
            return None
        if derived := attempted(relations.derived_variable, site.link, scope.usage):
            scope.usage.derived[derived[0]] = derived[1]
            scope.derivations[derived[0]] = site.place
            return _given(site, "definition", "it gives a meaning to its left side")
        turned = site.link._replace(left=site.link.right, right=site.link.left)
        moment = attempted(relations.meaning, turned, scope.usage)
        if moment is None or q.contains(moment.definition, pr.Prob) or not q.is_plain(moment.definition.head):
            return None
        if moment.definition.head.name in scope.usage.definitions:
            return None
        scope.define(moment, Stated(site.place))
        return _given(site, "definition", "it gives a meaning to its right side")

    def _defined(self, site: Site) -> Opinion | None:
        meaning = None if site.previous else attempted(relations.meaning, site.link, self.scope.usage)
        if meaning is None or site.marking == "claim" or "denied" in site.cues.signals:
            return None
        name = meaning.definition.head.name
        is_worded = site.cues.voice in ("define", "where", "assume") or site.link.sign.kind != "="
        is_known = name in self.scope.usage.definitions or self.known.definition(meaning.definition.head.key)
        if not is_worded and (is_known or (site.cues.voice == "result" and not site.following)):
            return None
        self.scope.define(meaning, Stated(site.place))
        return _given(site, "definition", "it gives a meaning to its left side")

    def _weighed(self, site: Site) -> Opinion | None:
        scope = self.scope
        reading = attempted(relations.read, site.link, scope.usage)
        if reading is None or not self._is_ours(reading):
            return None
        hypotheses = scope.hypotheses(reading, self.known, by_words=site.marking != "claim")
        case = Case(site, reading, hypotheses, scope, self.known)
        if not site.cues.signals.isdisjoint(("denied", "to_solve")) or (
            site.formula.statement and site.cues.voice == "goal"
        ):
            return None
        until = site.cues.until if site.cues.voice in ("assume", "case") else site.cues.passage_end
        is_new = "fresh" in site.cues.signals and not case.is_derived
        if (case.is_supposed or is_new) and self._suppose(
            reading, Stated(site.place), until, replacing=is_new
        ):
            return _supposed(site)
        if site.marking == "given":
            return None
        verdict, theorem = derive(Goal(reading.fact, tuple(hypotheses)), self.judge)
        is_abstract = all(map(names_in, q.sides(case.whole) or ()))
        if theorem is not None:
            if scope.drawn and self._restates_the_graph(case, theorem):
                return _supposed(site)
            return Opinion(
                "verified", _verified(site, theorem, verdict), theorem, is_abstract, case.is_structured
            )
        if verdict.outcome != "refuted":
            # If it held in all tables, though they were too small, a reading by formulas must not blame it.
            step = findings.bare(site, "unknown", verdict.reason, verdict.message)
            return Opinion("conditional", step) if verdict.samples else None
        if self._states_a_model(case) and self._suppose(reading, Stated(site.place), until):
            return _supposed(site)
        return None if case.gives_a_formula else self._failed(case, verdict, is_abstract)

    def _is_ours(self, reading: JointReading) -> bool:
        scope, whole = self.scope, self.scope.whole(reading.fact)
        if isinstance(whole, pr.Independent):
            return True
        parts = distinct_parts(whole)
        sums_runs = any(isinstance(p, pr.OverStates) and isinstance(p.value, pr.Run) for p in parts)
        # Other means have a reader of their own, which knows their measure.
        is_our_mean = q.contains(whole, pr.Mean) and (
            q.contains(whole, pr.Indicator) or whole != reading.fact
        )
        if not (q.contains(whole, pr.Prob, pr.Cdf) or is_our_mean or sums_runs):
            return False
        at_states = any(isinstance(p, pr.Takes) and not isinstance(p.value, t.Number) for p in parts)
        if isinstance(whole, t.Relation) and whole.sign != "=" and at_states:
            # A density may exceed 1, so a table shows an inequality only for probabilities.
            return q.contains(whole, pr.OverStates) and not scope.usage.has_integrals
        return True

    def _states_a_model(self, case: Case) -> bool:
        site, words = case.site, self.scope.words
        if (
            site.previous
            or site.marking == "claim"
            or case.is_general
            or words.denies_independence(site.number)
        ):
            return False
        if models.by_potentials(case.reading.fact) and not any(map(self.scope.is_model, case.facts)):
            return True
        if not case.is_derived:
            # Of variables that have a graph already, only a whole new factorisation is a new model.
            joint = (q.sides(case.whole) or (None,))[0]
            is_whole = isinstance(joint, pr.Prob) and not joint.given and len(pr.variables_in(joint)) > 2
            is_graph = any(isinstance(each, pr.Factorises) for each in case.facts)
            is_drawn = self.scope.drawn in self.scope.held
            return not (case.is_modelled and is_graph) or (is_whole and not is_drawn and not self.scope.named)
        has_model = any(map(self.scope.is_model, case.facts)) and not self.scope.may_have_changed(site.number)
        is_named = words.near("factorises", site.number) and not case.cites_a_rule
        return (
            is_named
            and not has_model
            and site.cues.voice != "goal"
            and not isinstance(case.whole, pr.Independent)
        )

    def _restates_the_graph(self, case: Case, theorem: Theorem) -> bool:
        drawn = self.scope.drawn
        joint = (q.sides(case.whole) or (None,))[0]
        is_joint = isinstance(joint, pr.Prob) and not joint.given and not case.site.previous
        uses = drawn is not None and drawn.hypothesis in theorem.rests_on
        return bool(drawn and uses and is_joint and joint and names_in(joint) == names_in(drawn.fact))

    def _suppose(
        self, reading: JointReading, origin: Origin, until: int | None, *, replacing: bool = False
    ) -> bool:
        """Takes it as a hypothesis, if it amounts to a model from which it follows."""
        scope = self.scope
        options: list[tuple[tuple[t.Fact, ...], t.Definition | None]] = [
            (facts, None) for facts in models.stated_by(reading.fact, scope.usage)
        ]
        if undirected := models.by_potentials(reading.fact):
            options.append(((undirected[0],), undirected[1]))
        for facts, constant in options:
            context = Context().extended(*reading.implied, *facts, *filter(None, [constant]))
            if self.judge(Claim(reading.fact, context), "probe").outcome == "tested":
                if replacing:
                    scope.forget(names_in(reading.fact))
                for fact in facts:
                    scope.suppose(fact, origin, until)
                if constant:
                    scope.define(Meaning(constant), origin)
                return True
        return False

    def _holds(self, fact: t.Fact, case: Case, more: Sequence[t.Fact] = ()) -> bool:
        context = Context().extended(*(each.fact for each in case.hypotheses if each.fact is not None), *more)
        claim = Claim(fact, context)
        return (
            self.judge(claim, "probe").outcome == "tested" and self.judge(claim, "trial").outcome != "refuted"
        )

    def _failed(self, case: Case, verdict: Verdict, is_abstract: bool) -> Opinion | None:
        site, fact = case.site, case.reading.fact
        for earlier, mistake in list(self.mistakes.items())[-_MOST_MISTAKES:]:
            if any(self._holds(each, case) for each in _without(fact, mistake)):
                self.mistakes[site] = fact
                step = findings.bare(site, "unknown", "inherited", "it fails only through an earlier mistake")
                return Opinion("inherited", replace(step, depends_on=(earlier.place,)))
        if case.is_supposed:
            return None
        if q.contains(fact, t.Derivative) and len(case.densities) > 1:
            return None  # No table with a gradient has an independence, so none could excuse it.
        if not (isinstance(fact, pr.Independent) and not fact.holds):
            for guess in case.guesses():
                if self._holds(fact, case, guess):
                    is_special = {pr.Regular("one law"), pr.Regular("uniform")} & set(guess)
                    is_telling = case.is_derived and not case.reading.doubts and not is_special
                    if is_telling:
                        return Opinion("conditional", _conditional(site, fact, guess))
                    return unsettled(site) if is_special and case.is_a_rule and case.is_telling else None
        if not case.may_be_blamed:
            return unsettled(site) if case.is_a_rule else None
        self.mistakes[site] = fact
        return Opinion("refuted", _refuted(case, verdict), None, is_abstract, case.is_structured)


def _without(fact: t.Fact, mistake: t.Fact) -> list[t.Fact]:
    """The fact with one side of an earlier mistake put for the other."""

    def put(part: Any, old: t.Term, new: t.Term) -> Any:
        return new if part == old else part.map(lambda child: put(child, old, new))

    ends = q.sides(mistake)
    if ends is None or q.sides(fact) is None:
        return []
    changed = [put(fact, *pair) for pair in (ends, ends[::-1]) if not isinstance(pair[0], t.Number)]
    if not q.is_equation(mistake):
        changed += [
            replace(each, sign=mistake.sign)
            for each in changed
            if isinstance(each, t.Relation) and isinstance(mistake, t.Relation)
        ]
    return [each for each in changed if each != fact]


def _given(site: Site, reason: str, message: str) -> Opinion:
    return Opinion("given", findings.bare(site, "given", reason, message))


def unsettled(site: Site) -> Opinion:
    message = "it does not follow from the rules of probability and the stated model"
    return Opinion("unsettled", findings.bare(site, "unknown", "undecided", message))


def _supposed(site: Site) -> Opinion:
    return _given(site, "assumption" if site.inline else "condition", "it states the model")


def _with_grounds(step: Step, fact: t.Fact, hypotheses: Iterable[Hypothesis]) -> Step:
    grounds = list(hypotheses)
    places = (each.origin.place for each in grounds if isinstance(each.origin, Stated))
    texts = [(each, to_latex(q.unquantified(each.fact))) for each in grounds if each.fact is not None]
    headings = (
        ("From the words" if isinstance(each.origin, Words) else "Context", text) for each, text in texts
    )
    return replace(
        step,
        depends_on=tuple(dict.fromkeys(place for place in places if place != step.place)),
        assumes=tuple((text, "words") for each, text in texts if isinstance(each.origin, Words)),
        explanation=(("Read as", to_latex(fact)), ("Role", "claim"), *headings),
    )


def _verified(site: Site, theorem: Theorem, verdict: Verdict) -> Step:
    step = _with_grounds(findings.bare(site, theorem.outcome, None, ""), theorem.fact, theorem.rests_on)
    assumed = "assuming " + ", ".join(latex for latex, _ in step.assumes) if step.assumes else ""
    ranges = (each.fact for each in theorem.rests_on if isinstance(each.origin, Notation))
    return replace(
        step,
        message="; ".join(filter(None, (verdict.message, assumed))),
        conditions=tuple(to_latex(each) for each in ranges if isinstance(each, t.Relation)),
        samples=theorem.samples,
    )


def _refuted(case: Case, verdict: Verdict) -> Step:
    step = findings.bare(case.site, "refuted", verdict.reason, verdict.message)
    names, found = names_in(case.whole), verdict.counterexample
    grounds = (
        each
        for each in case.hypotheses
        if each.fact is not None and (names & names_in(each.fact) or each.fact.free & case.whole.free)
    )
    return replace(
        _with_grounds(step, case.reading.fact, grounds),
        samples=verdict.samples,
        counterexample=found.values if found else None,
        sides=(found.left, found.right) if found else None,
    )


def _conditional(site: Site, fact: t.Fact, guess: Sequence[t.Fact]) -> Step:
    needs = " and ".join(each.words if isinstance(each, pr.Regular) else to_latex(each) for each in guess)
    step = findings.bare(
        site, "unknown", "conditional", f"it holds if {needs}, which the text does not state"
    )
    advice = "if that is what you mean, say so in the text"
    if all(isinstance(each, pr.Independent | t.Member) or not names_in(each) and each.free for each in guess):
        comments = (f"`{as_comment(site.formula.place.path, f'assume {to_latex(each)}')}`" for each in guess)
        advice = f"if that is what you mean, add {' and '.join(comments)}"
    return replace(_with_grounds(step, fact, ()), help=advice)
