"""One step's cheapest explanation. Dear evidence is sought only where it could change the decision."""

from __future__ import annotations

from dataclasses import dataclass, field, replace

from prml_sym.check.explain import (
    approximations,
    bayes,
    coefficients,
    decimals,
    evidence,
    implied,
    laws,
    multipliers,
    obligations,
    totals,
    witnesses,
)
from prml_sym.check.explain.budget import ASIDE, SEARCH
from prml_sym.check.explain.costs import FLOOR, MARGIN, MISSING, Decision, costs, decide
from prml_sym.check.explain.defining import written_out
from prml_sym.check.explain.failures import Failure, as_plain_algebra, failures_on_trust, likeliest_failures
from prml_sym.check.explain.guesses import under_a_guess
from prml_sym.check.explain.mend_evidence import observe_mend
from prml_sym.check.explain.mending import Mend, mend
from prml_sym.check.explain.misfits import cannot_fit
from prml_sym.check.explain.model import Finding, Route
from prml_sym.check.explain.parameters import under_rival_parameters
from prml_sym.check.explain.query import Query
from prml_sym.check.explain.roles import APPROXIMATE, observe
from prml_sym.check.explain.search import Search
from prml_sym.check.explain.unannounced import observe_condition
from prml_sym.check.fixes.slips import OF_VALUE, Slip
from prml_sym.check.lint import Flaw
from prml_sym.claims import Claim
from prml_sym.kernel.hypotheses import Guess, Step
from prml_sym.latex.syntax.names import letter_of
from prml_sym.terms import nodes as t
from prml_sym.terms import queries as q
from prml_sym.terms.shapes import misfits

_PLAIN_MEND = ("mended", "mended in a sign or a number")
_BEST_MEND = ("mended", "reworks the definition", "repeats the book")
_MOST_STATED = 8


@dataclass
class Explained:
    query: Query
    seen: set[str]
    """The observations that the table of costs weighs."""
    search: Search | None = None
    held: Finding | None = None
    """A route by which it holds, perhaps only under a guess or through a step that is not verified."""
    failed: Finding | None = None
    """The counterexample that is held against it."""
    converse: bool = False
    """`failed` is about the row before, which was to follow from this one."""
    mend: Mend | None = None
    flaw: Flaw | None = None
    meanings: list[t.Definition] = field(default_factory=list)
    """Of the symbols that it only writes out."""

    @property
    def is_verified(self) -> bool:
        return bool(self.held and self.held.theorem and not self.held.theorem.guesses)

    @property
    def decision(self) -> Decision:
        decided = decide(self.seen)
        has_grounds = self.failed is not None or self.flaw is not None
        return decided if has_grounds or not _blames(decided) else decide({*self.seen, "unknown operation"})


def _blames(decision: Decision) -> bool:
    return decision.explanation == "slip" or decision.suspect


def explain(query: Query, flaws: tuple[Flaw, ...]) -> Explained:
    explained = Explained(query, observe(query))
    seen = explained.seen
    if any(caveat.changes_meaning for caveat in query.caveats):
        explained.flaw = next((flaw for flaw in flaws if flaw.sure), None)
        seen.add("ill-formed" if explained.flaw else "unknown operation")
        return explained
    if settled := laws.settle(query) or approximations.settle(query):
        return Explained(query, set(settled.seen), settled.search, settled.held, settled.failed)
    worked_out = [] if query.complete else [*coefficients.routes(query), *bayes.routes(query)]
    worked_out = worked_out or ([] if query.complete else list(implied.routes(query)))
    seen.update(["can be worked out"] * bool(worked_out))
    query.judge.renew()
    role = decide({*seen, "unknown operation"}).explanation
    is_claim = role == "missing"
    may_follow = role in ("hypothesis", "quotation") or (role == "definition" and costs(seen)[role] > FLOOR)
    derived = is_claim or (may_follow and not query.site.inline and "vanishing derivative" not in seen)
    search = explained.search = Search(
        query, derived=derived and query.site.link.sign.kind not in APPROXIMATE
    )
    search.routes[:0] = [*worked_out, *(multipliers.routes(query) if derived else ())]
    if _verify(search, explained):
        return explained
    if is_claim and not flaws and (unannounced := set(observe_condition(search))):
        seen |= unannounced
        return explained
    is_copy = query.site.inline and query.restates  # It is derived from nothing, so it answers for itself.
    if not is_copy and (is_claim or (derived and query.known.mistakes(query.reach))):
        _look_back(search, explained, is_claim and not (flaws and flaws[0].sure))
    if not explained.held:
        _weigh(search, explained, flaws)
    is_result = is_claim or "worded as a result" in seen
    if is_result and not (_blames(decide(seen)) or explained.held or explained.mend):
        _weigh_on_trust(search, explained)
    if decide(seen).explanation == "missing" and not explained.held and not _is_scripts_line(search):
        is_open = not (query.site.marking or query.site.inline or query.known.in_doubt(query.reach))
        explained.meanings = written_out(query) if is_open else []
        seen.update(["writes out a symbol"] * bool(explained.meanings))
    if decide(seen) == Decision("missing", False) and search.failures and not explained.held:
        _compare_with_its_copies(explained)
    if not (explained.held or _blames(explained.decision)) and (lapse := totals.unnormalised(query)):
        return Explained(
            query, {"does not add up", "mended"}, lapse.search, None, lapse.failed, mend=lapse.mend
        )
    return explained


def _compare_with_its_copies(explained: Explained) -> None:
    """No route had all that the step needs, so only its typing can speak against it."""
    if not explained.query.site.inline and (flaw := witnesses.odd_sign(explained.query)):
        explained.flaw, explained.mend = flaw, None
        explained.seen.add("unlikely form")


def _verify(search: Search, explained: Explained) -> bool:
    """Whether the search is over."""
    finding = search.verify() or decimals.rounded(search)
    query = search.query
    tried = finding or next((each for each in search.undecided if not each.attempt.route.at_a_point), None)
    if tried and not query.complete and (undefined := obligations.outside_its_domain(search, tried.attempt)):
        explained.failed = undefined
        is_meant = query.says("general") or any(
            said.description.property in ("arbitrary", "negative") for said in query.described
        )
        explained.seen.add("undefined on its domain" if is_meant else "doubtful reading")
        return True
    if finding is None:
        return False
    finding = obligations.converse(search, obligations.discharged(search, finding))
    if finding.theorem:
        explained.held = finding
        explained.seen.add("holds under a guess")
        return True
    search.judge.renew(SEARCH)
    explained.converse, explained.held = True, under_a_guess(search, finding.attempt, thorough=True)
    explained.failed = finding
    doubts = evidence.observe_failure(search, Failure(finding.attempt, frozenset())) & {
        "doubtful reading",
        "unread meaning",
        "unstated detail",
        "described in words",
    }
    explained.seen |= {"holds under a guess"} if explained.held else {"converse fails", *doubts}
    return True


def _look_back(search: Search, explained: Explained, is_claim: bool) -> None:
    finding = search.through_doubt()
    if finding and _is_beside_the_point(search.query, finding.attempt.route):
        return
    if finding and (
        is_claim
        or any(statement.is_refuted for statement in finding.attempt.route.statements)
        or finding.attempt.route.extra
    ):
        explained.held = finding
        explained.seen.add("carried over")


def _is_beside_the_point(query: Query, route: Route) -> bool:
    """A wrong formula for a defined symbol holds at odd points, where any link without it may hold too."""
    lefts = (ends[0] for each in route.equations if each.is_refuted and (ends := q.sides(each.fact)))
    heads = [q.core(left) for left in lefts]
    is_unused = all(
        isinstance(head, t.Symbol) and query.known.definition(head.key) and head.key not in query.reach
        for head in heads
    )
    return bool(heads and query.site.previous and not route.start and is_unused)


def _is_scripts_line(search: Search) -> bool:
    return any(each.attempt.route.stage and not each.attempt.one_sided for each in search.failures)


def _weigh(search: Search, explained: Explained, flaws: tuple[Flaw, ...]) -> None:
    query, seen = search.query, explained.seen
    if not query.complete and _find_flaw(search, explained, flaws):
        return
    if (
        not _blames(decide({*seen, "closed", "script's tagged line", *_BEST_MEND}))
        and decide(seen).explanation != "missing"
    ):
        return
    if finding := search.under_guesses():
        if _is_mended_in_its_own_variable(search, explained, finding):
            return
        if finding.attempt.route.target and (wrong := obligations.wrong_optimum(search, finding)):
            explained.failed = wrong
            seen.add("wrong optimum")
            return
        explained.held = finding
        seen.add("holds under a guess")
        return
    if query.site.link.sign.kind in APPROXIMATE:
        if not query.caveats and (far := decimals.is_far_off(search)):
            explained.failed = search.judged(far.attempt, "full")
            seen.add("far off")
        return
    search.judge.renew(ASIDE)
    if not (failures := likeliest_failures(search)):
        _weigh_without_a_value(search, explained)
        return
    observed = [evidence.observe_failure(search, failure) for failure in failures]
    chief, blamed = failures[0], decide(seen | observed[0]).explanation == "slip"
    near = [
        f for f, more in zip(failures, observed, strict=True) if _could_change(seen | more, f, query.restates)
    ]
    if blamed and _excused(search, explained, [chief], thorough=True):
        seen |= observed[0]
        return
    tried = [chief] if blamed else near
    is_close = (
        chief in near and "closed" in observed[0] and costs(seen | observed[0])["slip"] <= MISSING + MARGIN
    )
    if tried and (found := _mend(search, tried, needed=not blamed, widely=is_close and not blamed)):
        chief = next(failure for failure in tried if failure.attempt is found.failed)
        explained.mend = found
        seen |= observe_mend(search, found)
    elif blamed:
        seen |= evidence.observe_no_mend(query, chief)
    seen |= observed[failures.index(chief)]
    decision = decide(seen)
    likely = [chief, *(failure for failure in near if failure is not chief)]
    is_open = not blamed and (_blames(decision) or decision.explanation == "missing")
    if is_open and _excused(search, explained, likely, thorough=_blames(decision)):
        return
    if _blames(decision):
        _confirm(search, explained, chief)


def _is_mended_in_its_own_variable(search: Search, explained: Explained, guessed: Finding) -> bool:
    """A wrong power of x is a constant factor to every other letter, so that reading excuses little."""
    query, other = search.query, guessed.attempt.goal.fact
    if not isinstance(query.fact, t.UpTo) or not isinstance(other, t.UpTo) or query.readings[0].guesses:
        return False
    own = [failure for failure in likeliest_failures(search) if failure.attempt.reading is query.readings[0]]
    found = _mend(search, own[:1], needed=True) if own and other.variables != query.fact.variables else None
    if found is None or found.edit.kind not in (*OF_VALUE, Slip.OFF_BY_ONE, Slip.LOST_ONE):
        return False
    explained.mend = found
    explained.seen |= {"doubtful reading", *observe_mend(search, found)}
    _confirm(search, explained, own[0])
    return True


def _weigh_without_a_value(search: Search, explained: Explained) -> None:
    """A slip under a root or a logarithm may leave no point at which to compare the sides."""
    failed = obligations.nowhere_defined(search)
    if failed and (found := _mend(search, [Failure(failed.attempt, frozenset())], needed=True)):
        explained.failed, explained.mend = failed, found
        explained.seen |= observe_mend(search, found)
        explained.seen.update(["doubtful reading"] * bool(failed.attempt.doubts or failed.attempt.gaps))


def _weigh_on_trust(search: Search, explained: Explained) -> None:
    """It may be one edit away from following from a step that is not verified."""
    query, seen, worded = search.query, explained.seen, observe(search.query)
    if query.site.inline or not decide({*worded, *_PLAIN_MEND, "mend rests on a guess"}).suspect:
        return
    failures = failures_on_trust(search)
    if failures and (found := _mend(search, failures, needed=True)):
        chief = next(failure for failure in failures if failure.attempt is found.failed)
        weighed = {*worded, *evidence.observe_failure(search, chief), *observe_mend(search, found)}
        if witnesses.breaks_the_argument(search, found):
            weighed = weighed - {"mend rests on a guess", "unverified neighbour"} | {"breaks the argument"}
        else:
            weighed.add("mend rests on a guess")
        if _blames(decide(weighed)) and not _excused(search, explained, [chief], thorough=True):
            _confirm(search, explained, chief)
            if explained.failed:
                explained.mend = found
                seen.clear()
                seen |= weighed


def _could_change(seen: set[str], failure: Failure, restates: bool) -> bool:
    """Whether a mend would change the decision."""
    is_faint = failure.strangers or "short" in seen
    mends = [
        ("mended",) if is_faint else _PLAIN_MEND,
        *([_BEST_MEND, ("mended", "copies the definition")] if restates else []),
    ]
    return any(decide(seen) != decide({*seen, *more}) for more in mends)


def _mend(search: Search, failures: list[Failure], *, needed: bool, widely: bool = False) -> Mend | None:
    stuck = failures[0].uncancellable if needed and all(f.uncancellable for f in failures) else ()
    query = search.query
    is_checked = query.link_before and (
        query.link_before.is_refuted or isinstance(query.link_before.hypothesis.origin, Step)
    )
    only_right = bool(is_checked or query.definition)
    focus = {letter_of(key.name) for key in stuck}
    attempts = [failure.attempt for failure in failures]
    plain = as_plain_algebra(search, attempts[0])
    if plain and (found := mend(search, [plain], focus, needed=needed, only_right=only_right)):
        return found._replace(failed=attempts[0])
    return mend(search, attempts, focus, needed=needed, only_right=only_right, widely=widely)


def _excused(search: Search, explained: Explained, failures: list[Failure], *, thorough: bool) -> bool:
    if search.query.complete:
        return False
    search.judge.renew(SEARCH if thorough else ASIDE)
    found = (
        under_rival_parameters(search, each.attempt) or under_a_guess(search, each.attempt, thorough=thorough)
        for each in failures[: None if thorough else 1]
    )
    explained.held = next(filter(None, found), None)
    if thorough and explained.held and _picks_a_number(explained.held):
        mended = explained.mend or _mend(search, failures[:1], needed=False)
        if mended and mended.edit.is_of_value:
            explained.held = None  # At that number the term with the slip is gone.
    explained.seen.update(["holds under a guess"] * bool(explained.held))
    return explained.held is not None


def _picks_a_number(finding: Finding) -> bool:
    extra = finding.attempt.route.extra
    guesses = (h.fact for h in extra if isinstance(h.origin, Guess) and h.origin.kind != "doubted")
    values = [fact if isinstance(fact, t.Definition) else q.solved_for(fact) for fact in guesses]
    return bool(values) and all(value is not None and not value.body.free for value in values)


def _confirm(search: Search, explained: Explained, chief: Failure) -> None:
    """The counterexample must satisfy all that the text states, and the script's own line must stand."""
    each = chief.attempt
    search.judge.renew(ASIDE)
    stage = each.route.stage
    if stage and stage.role == "derived" and isinstance(stage.statement, t.Fact):
        context = stage.context.extended(*each.claim.context.definitions)
        if search.judge(Claim(stage.statement, context), "probe").outcome == "refuted":
            return  # The write-up's notation and the script's do not mix.
    stated = [s for s in search.planner.related() if s.is_stated and s not in each.route.statements]
    route = replace(each.route, equations=(*each.route.equations, *stated[:_MOST_STATED]))
    whole = search.attempt(route, each.reading) if stated and not each.route.is_choice and not stage else None
    if (
        whole
        and search.probed(whole).holds
        and (finding := search.confirm(whole)).verdict.outcome != "refuted"
    ):
        explained.held = finding if finding.theorem else None
        return
    finding = search.judged(each, "full")
    if finding.verdict.outcome == "refuted":
        is_sure = explained.mend or search.query.complete or cannot_fit(search.query)
        explained.seen.update(["shapes were inferred"] * (finding.verdict.reason == "shape" and not is_sure))
        explained.failed = finding


def _find_flaw(search: Search, explained: Explained, flaws: tuple[Flaw, ...]) -> bool:
    """Whether a fault of form settles the step. No hypothesis could explain one."""
    query, seen = search.query, explained.seen
    failure = next(
        (f for f in search.failures if not f.attempt.route.without and not f.attempt.route.at_a_point), None
    )
    if query.link_before and query.link_before.is_refuted and query.sides and _is_ill_formed(query):
        seen.add("carried over")
        return True
    flaw = flaws[0] if flaws else None
    if flaw and flaw.sure:
        explained.flaw = flaw
    elif (
        failure
        and cannot_fit(query)
        and (shaped := search.judged(failure.attempt, "full")).verdict.reason == "shape"
    ):
        explained.failed = shaped
    else:
        seen.update(["odd form"] * bool(flaw))
        if flaw and flaw.certainty == "likely":
            explained.flaw = flaw
            seen.add("unlikely form")
        return False
    seen.add("ill-formed" if explained.flaw else "cannot fit")
    if failure and _blames(decide(seen)):
        focus = explained.flaw.letters if explained.flaw else ()
        explained.mend = mend(
            search, [failure.attempt], focus, needed=False, only_right=query.definition is not None
        )
        explained.failed = explained.failed or (
            search.judged(failure.attempt, "full") if explained.mend else None
        )
    return True


def _is_ill_formed(query: Query) -> bool:
    """Its left side has the fault for which the link before it was refuted."""
    assert query.sides is not None
    return (any(misfits(query.sides[0])) and cannot_fit(query)) or query.site.previous in query.known.flawed
