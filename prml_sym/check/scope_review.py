"""One scope, from its first formula to its last: resolve it, then lint, explain and record each step."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace

from prml_sym.check import findings
from prml_sym.check.explain import recording
from prml_sym.check.explain.budget import Budget
from prml_sym.check.explain.costs import Role
from prml_sym.check.explain.explanation import Explained, explain
from prml_sym.check.explain.query import Query, Surroundings
from prml_sym.check.explain.rivals import rival_of, with_rival
from prml_sym.check.keys.matching import Matcher, is_supposed
from prml_sym.check.lint import lint
from prml_sym.check.outline import ARROWS, Site, Watch
from prml_sym.check.outside import Outside
from prml_sym.check.probability.precedence import prevailing
from prml_sym.check.probability.review import JointReview, Opinion
from prml_sym.check.resolve.constants import Varied, own_argument
from prml_sym.check.resolve.scope import Resolved, is_conclusion, resolve
from prml_sym.check.resolve.statements import Established
from prml_sym.check.resolve.words import Described, declares_a_map, names_in
from prml_sym.check.spelling import Spelling
from prml_sym.claims import AnswerKey, Judge
from prml_sym.documents.model import Directive, Scope
from prml_sym.kernel.hypotheses import Step as StepOrigin
from prml_sym.latex.elaborate.directives import is_declaration
from prml_sym.latex.syntax.errors import Unreadable, Unsupported
from prml_sym.latex.syntax.layout import source_text
from prml_sym.results import Problem, Step
from prml_sym.terms import nodes as t
from prml_sym.terms import queries as q


@dataclass(frozen=True)
class Review:
    steps: tuple[Step, ...]
    problems: tuple[Problem, ...]


def review(
    scope: Scope,
    key: AnswerKey | None,
    judge: Judge,
    watch: Watch = lambda item, sign=None: None,
    *,
    chosen: bool = False,
    rivals: bool = False,
    tell: Callable[[Step], None] = lambda step: None,
) -> Review:
    """A step for each relation sign of the scope, in reading order. `watch` is told what is worked on.

    A key that was not `chosen` is only suggested by a heading or a file's name.
    With `rivals`, each mend also says whether it is the only one. `tell` gets each step once it is settled.
    """
    resolved = resolve(scope, key, chosen, watch)
    walk = _Walk(resolved, ". ".join((*scope.preface, scope.title)), judge, watch, rivals)
    found = (replace(step, exercise=scope.exercise, profile=resolved.profile) for step in walk.steps(tell))
    return Review(tuple(found), tuple(walk.outside.problems))


class _Walk:
    def __init__(self, scope: Resolved, title: str, judge: Judge, watch: Watch, rivals: bool) -> None:
        self.scope, self.judge, self.watch, self.rivals = scope, judge, watch, rivals
        self.known, self.reader, self.matcher = Established(), scope.readings, Matcher(scope.key)
        self.matcher.overridden |= self.reader.notation.overruled
        self.matcher.compare_values(scope.facts.values())
        self.outside = Outside(self.known, self.reader, judge, watch)
        self.joint = JointReview(scope.outline, title, self.known, judge)
        self.varied: dict[Site, tuple[t.Symbol, ...]] = {}
        """The variables of each constant that the text has named."""
        self.symbols = frozenset(key for fact in scope.facts.values() for key in fact.free)
        for site in scope.borrowed:
            self.outside.borrow(site)
        stated = (site for site in scope.facts if not _is_derived(site) and site.link.sign.kind != "sim")
        solved = (q.solved_for(scope.facts[site]) for site in stated)
        self.around = Surroundings(
            scope,
            self.known,
            self.matcher,
            scope.indices,
            {definition.head.key: definition for definition in solved if definition},
            frozenset(token.text for formula in scope.outline.formulas for token in formula.tokens),
            frozenset(self.outside.citable).union(
                *(site.tags for sites in scope.outline.sites for site in sites)
            ),
            self.outside.earlier(scope.earlier),
        )

    def steps(self, tell: Callable[[Step], None]) -> Iterator[Step]:
        settled: dict[Site, Step] = {}
        spelling = Spelling(self.reader.notation, self.around.typed)
        for item in self.scope.order:
            if isinstance(item, Directive):
                if not self.joint.obey(item):
                    self.outside.obey(item)
            elif isinstance(item, Described):
                cues = (self.scope.outline.prose.cues[number] for number in item.description.subjects)
                ends = (each.sure_until for each in cues if each.sure_until is not None)
                self.outside.hear(item, min(ends, default=None))
            else:
                self.watch(item.formula, item.place)
                settled[item] = spelling.of(self._settle(item))
                self.joint.note(item, settled[item])
                tell(settled[item])
        for formula, sites in zip(self.scope.outline.formulas, self.scope.outline.sites, strict=True):
            ordered = sorted(sites, key=lambda site: (site.place.line, site.place.column))
            yield from (settled[site] for site in ordered if site in settled)
            if formula.fault and not sites and not formula.inline:
                yield Step(formula.place, source_text(formula.tokens), "unknown", "unreadable", formula.fault)

    def _settle(self, site: Site) -> Step:
        proof = site.cues.theorem if is_conclusion(site) else None
        self.known.now, self.known.proof = (proof[-1], proof) if proof else (site.number, range(0))
        opinion = self.joint.opinion(site)
        if step := _unchecked(site):
            return opinion.step if opinion else step
        self.outside.restore_cited(site)
        try:
            readings = self.reader.of(site.link, self._varied(site))
        except Unreadable as error:
            return opinion.step if opinion else _unread(site, error, _may_continue(self.scope, site))
        fact = readings[0].statement
        if not isinstance(fact, t.Fact) or (is_declaration(fact) and not site.marking):
            if isinstance(fact, t.Member) and "general" in site.cues.signals:
                self.known.whole.update(key.name for key in q.subjects(fact))
            return findings.bare(site, "given", "assumption", "it declares a shape")
        if (
            isinstance(fact, t.Relation)
            and isinstance(fact.left, t.Derivative)
            and _names_a_slope(site, fact)
        ):
            return findings.bare(site, "given", "definition", "it introduces a notation for derivatives")
        definition = self.reader.definition(
            site.link, readings[0], len(self.known.links) + len(self.known.functions)
        )
        if (
            definition
            and isinstance(definition.statement, t.Definition)
            and (self.known.is_circular(definition.statement) or self._is_a_level(site, definition.statement))
        ):
            definition = None
        query = Query(site, tuple(readings), definition, self.around, Budget(self.judge))
        step = self._marked(query) if site.marking == "given" else self._explained(query, opinion)
        if not site.inline:
            self.known.used |= fact.free
        return step

    def _is_a_level(self, site: Site, meaning: t.Definition) -> bool:
        """In passing, f(x) = 0 or f(x) = y marks out where a function that has a formula takes a value."""
        body, key = meaning.body, meaning.head.key
        is_named = q.is_plain(body) and body not in meaning.parameters
        is_value = site.inline and bool(meaning.head.arguments) and (is_named or not body.free)
        return is_value and bool(self.known.definition(key) or (is_named and self.matcher.definition(key)))

    def _varied(self, site: Site) -> Varied:
        terms = map(self.reader.term, names_in(self.scope.outline, site.cues.variables))
        named = tuple(
            core for term in terms if term is not None and isinstance(core := q.core(term), t.Symbol)
        )
        named = named or self.varied.get(site.opening, ())
        fact = self.scope.facts.get(site)
        if not isinstance(fact, t.UpTo):
            return Varied()
        reach = self.known.reach([fact])
        if any(symbol.key in reach for symbol in named):
            self.varied[site.opening] = named
            return Varied(named)
        opening = self.reader.term(site.opening.link.left)
        own = () if opening is None else own_argument(opening, self.reader.notation)
        before = list(self.varied.values())[-1:]
        usual = (each for each in (*before, own, self.matcher.variables) if any(s.key in reach for s in each))
        return Varied(usual=next(usual, ()))

    def _marked(self, query: Query) -> Step:
        earlier = query.definition and self.known.definition(query.definition.head.key)
        defines = query.definition and not query.site.previous and earlier not in self.known.directives
        role: Role = "definition" if defines else "quotation"
        recording.as_given(query, role, [])
        step = findings.given(Explained(query, set()), role)
        return replace(
            step, reason="marked", message="a directive marks it as given", explanation=step.explanation[:-3]
        )

    def _explained(self, query: Query, opinion: Opinion | None) -> Step:
        site, known = query.site, self.known
        met = known.used | self.around.later.keys() | self.matcher.vocabulary
        flaws = lint(
            site.link,
            query.fact,
            defines=bool(query.solved),
            known=met,
            met=known.used,
            in_scope=self.symbols,
            ends_its_chain=site.following is None,
            may_continue=_may_continue(self.scope, site),
        )
        untried = Explained(query, set(), flaw=next(iter(flaws), None))
        if opinion and opinion.is_decisive and (step := prevailing(opinion, untried, self.joint.understood)):
            return step
        explained = explain(query, () if site.inline else flaws)
        if opinion and (step := prevailing(opinion, explained, self.joint.understood)):
            return step
        if explained.is_verified:
            return self._accepted(explained)
        decision = explained.decision
        if decision.explanation == "slip":
            rival = rival_of(explained) if self.rivals else None
            recording.as_unverified(
                query, "refuted", explained.failed.attempt.route.stage if explained.failed else None
            )
            known.flawed.update([site] * bool(explained.flaw))
            return with_rival(findings.blamed(explained), rival)
        if decision.explanation != "missing":
            recording.as_given(query, decision.explanation, explained.meanings)
            return findings.given(explained, decision.explanation)
        if findings.is_inherited(explained):
            recording.as_unverified(query, "refuted", next(iter(query.match.stages), None))
            return findings.unknown(explained)
        step = findings.blamed(explained) if decision.suspect else findings.unknown(explained)
        if explained.search and query.sides:
            tried = (f.attempt for f in (*explained.search.failures, *explained.search.undecided))
            fewest = min(
                (each.one_sided for each in tried if not each.route.without), key=len, default=frozenset()
            )
            known.unexplained |= (fewest & query.sides[1].free) - known.used
        known.consequences.update([site] * bool(explained.held))
        recording.dispute(explained)
        recording.as_unverified(query, "unverified")
        return step

    def _accepted(self, explained: Explained) -> Step:
        query, finding = explained.query, explained.held
        assert finding is not None and finding.theorem is not None
        stage, fact = finding.attempt.route.stage, query.fact
        ends = q.sides(fact)
        supposed = (
            h.fact
            for h in finding.theorem.rests_on
            if h.fact is not None and not isinstance(h.origin, StepOrigin)
        )
        repeats = ends and any(
            each in (ends, ends[::-1]) for each in filter(None, map(q.sides, filter(q.is_equation, supposed)))
        )
        if not query.complete and ((stage and is_supposed(stage)) or (repeats and not query.site.previous)):
            if stage:
                self.matcher.reach(stage)
            role: Role = (
                "definition"
                if query.definition and "defined symbol" not in explained.seen and not query.site.inline
                else "hypothesis"
            )
            recording.as_given(query, role, [])
            return replace(findings.given(explained, role), message="it repeats a hypothesis")
        is_copy = _copies_a_definition(query)
        recording.as_verified(query, finding)
        if is_copy:
            return replace(findings.given(explained, "definition"), message="it repeats a definition")
        if "simple bound" in explained.seen and query.site.cues.voice != "result":
            recording.as_given(query, "hypothesis", [])
        return findings.verified(explained)


def _copies_a_definition(query: Query) -> bool:
    """Nothing has checked the first copy, so the second is no better."""
    site, key = query.site, query.definition.head.key if query.definition else None
    earlier = (query.known.definition(key) or query.around.earlier.get(key)) if key else None
    if earlier is None or earlier in query.known.directives or query.complete or site.previous:
        return False
    return earlier.is_stated and earlier.typed == query.fact


def _is_derived(site: Site) -> bool:
    """What is got from earlier steps cannot be what they lacked."""
    is_worked = site.cues.voice == "result" or "computed" in site.cues.signals
    return bool(site.previous or site.connective in ARROWS or (is_worked and not site.cues.explains))


def _unchecked(site: Site) -> Step | None:
    if site.marking == "skip":
        return findings.bare(site, "given", "skipped", "a directive says to skip it")
    if site.formula.fault:
        return findings.unreadable(site, Unreadable(site.formula.fault))
    if not site.link.left and site.labelled:
        return findings.bare(site, "given", "definition", "its left side is a name in words")
    if declares_a_map(site):
        return findings.bare(site, "given", "assumption", "it declares a function")
    if site.kind == "aside":
        return findings.bare(site, "given", "condition", "it is a side condition")
    if site.link.sign.kind != "other":
        return None
    if site.inline or site.marking == "given":
        return findings.bare(site, "given", "mentioned", "this kind of relation is not used")
    return findings.bare(site, "unknown", "unsupported", "this kind of relation is not checked")


def _names_a_slope(site: Site, fact: t.Relation) -> bool:
    """As dY = dL/dY does, which the reader has taken in."""
    return fact.sign == "=" and fact.left == fact.right and not site.previous and not site.marking


def _may_continue(scope: Resolved, site: Site) -> bool:
    """The next formula may go on with its right side."""
    following = scope.outline.formulas[site.number + 1 : site.number + 2]
    return any(not formula.inline and not formula.before.strip() for formula in following)


def _unread(site: Site, error: Unreadable, may_continue: bool) -> Step:
    if site.marking == "given":
        return findings.bare(site, "given", "marked", f"taken on trust, and not used: {error.message}")
    if site.kind == "reason":
        return findings.bare(site, "given", "condition", f"it is a remark, and is not used: {error.message}")
    flaws = () if site.inline else lint(site.link, None, defines=False, known=(), may_continue=may_continue)
    is_set_down = site.cues.voice in ("define", "assume") and not (site.previous or site.marking or flaws)
    if is_set_down and isinstance(error, Unsupported) and "general" not in site.cues.signals:
        return findings.bare(site, "given", "assumption", f"it is set down, and is not used: {error.message}")
    sure = next((flaw for flaw in flaws if flaw.sure), None)
    return findings.ill_formed(site, sure) if sure else findings.unreadable(site, error)
