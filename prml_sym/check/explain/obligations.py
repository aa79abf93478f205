"""What a step says beyond its relation: its converse, its domain, a maximum."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from prml_sym.check.explain.budget import ASIDE
from prml_sym.check.explain.goals import implied_by
from prml_sym.check.explain.model import Attempt, Finding, Route
from prml_sym.check.explain.objectives import objectives
from prml_sym.check.explain.search import Search
from prml_sym.check.outline import Site
from prml_sym.check.resolve.statements import Statement
from prml_sym.check.resolve.symbols import undecorated
from prml_sym.claims import Claim
from prml_sym.kernel.hypotheses import Guess, Hypothesis, Stated, Step, ancestry
from prml_sym.kernel.rules import Goal
from prml_sym.kernel.theorems import both_ways, derive, weakened
from prml_sym.latex.printing import to_latex
from prml_sym.terms import nodes as t
from prml_sym.terms import queries as q
from prml_sym.terms.conditions import conditions

_WHOLE_DOMAINS = ("real", "nonzero", "negative", "nonpositive")


def discharged(search: Search, finding: Finding) -> Finding:
    """The finding with a guess for each obligation that is not met."""
    assert finding.theorem is not None
    search.judge.renew(ASIDE)
    unmet = list(_conditions_of_steps(search, finding))
    if wrong_optimum(search, finding):
        unmet.append(Hypothesis(None, Guess("unstated", text="the optimum is that of minus the objective")))
    unmet += (*_regularity(search), *_convergence(search, finding), *_squareness(finding))
    return replace(finding, theorem=weakened(finding.theorem, *unmet))


def _regularity(search: Search) -> Iterator[Hypothesis]:
    """The engines take a function to be smooth everywhere. Words may give it a smaller domain."""
    query = search.query
    limits = [part for part in query.fact.walk() if isinstance(part, t.Limit)]
    functions = [key for limit in limits for key in limit.free if key.arguments]
    for said in query.known.descriptions(key for key in functions if not query.known.definition(key)):
        if said.is_obscure:
            names = ", ".join(sorted(said.names))
            yield Hypothesis(None, Guess("unstated", text=f"{names} is smooth where the limit is taken"))


def _convergence(search: Search, finding: Finding) -> Iterator[Hypothesis]:
    """What is offered for all values may not be proved only for those at which its series converges."""
    query = search.query
    for need in finding.theorem.conditions if finding.theorem and query.says("general") else ():
        series = [
            part for part in need.walk() if isinstance(part, t.Sum) and q.contains(part.domain, t.Constant)
        ]
        letters = {key for part in series for key in part.free}
        is_confined = any(each.site for each in query.known.bounds(letters))
        if letters and not is_confined and not any(key.indices or key.arguments for key in letters):
            yield Hypothesis(need, Guess("unstated"))


def _squareness(finding: Finding) -> Iterator[Hypothesis]:
    """X^T X and X X^T both have inverses only if X is square, so the proof says nothing of any other X."""
    assert finding.theorem is not None
    inverted = (p.matrix for need in finding.theorem.conditions for p in need.walk() if isinstance(p, t.Det))
    at_most = {(matrix.shape[0], size) for matrix in inverted for size in _inner_sizes(matrix)}
    stated = {q.sides(each) for each in finding.attempt.claim.context.assumptions if q.is_equation(each)}
    for symbol in q.symbols_in(*finding.theorem.conditions).values():
        orders = {symbol.shape, symbol.shape[::-1]}
        if len(orders) == 2 and orders <= at_most and orders.isdisjoint(stated):
            yield Hypothesis(None, Guess("unstated", text=f"{to_latex(symbol)} is square"))


def _inner_sizes(matrix: t.Term) -> Iterator[t.Term]:
    """The rank of a product is at most each of these."""
    if isinstance(matrix, t.Mul):
        for factor in (each for each in (matrix.left, matrix.right) if not each.scalar):
            yield from (*factor.shape, *_inner_sizes(factor))


def _conditions_of_steps(search: Search, finding: Finding) -> Iterator[Hypothesis]:
    """An earlier step says nothing where a side of it has no value, so ax = ay never gives x = y."""
    assert finding.theorem is not None
    goal = finding.attempt.goal
    steps = {h: h.origin for h in finding.theorem.rests_on if isinstance(h.origin, Step) and not h.identity}
    roots = tuple(
        h for h in ancestry(tuple(steps)) if not isinstance(h.origin, Step) and h not in goal.hypotheses
    )
    stated = (h.fact for h in (*goal.hypotheses, *roots) if h.fact is not None)
    met = {q.unquantified(need) for fact in (goal.fact, *stated) for need in conditions(fact)}
    needs = (need for step in steps.values() for need in step.conditions if _is_algebraic(need))
    unmet = [need for need in dict.fromkeys(needs) if q.unquantified(need) not in met]
    if not unmet:
        return
    # It may follow all the same from what those steps were derived from.
    kept = tuple(h for h in goal.equations if h not in steps)
    start = None if goal.start in steps else goal.start
    direct = replace(goal, hypotheses=(*goal.hypotheses, *roots), equations=kept, start=start)
    if derive(direct, search.judge, "trial").theorem is None:
        for need in unmet:
            if derive(Goal(need, direct.hypotheses, kept), search.judge, "trial").theorem is None:
                yield Hypothesis(need, Guess("unstated"))


def _is_algebraic(condition: t.Fact) -> bool:
    return isinstance(q.unquantified(condition), t.Relation) and not q.contains(
        condition, t.Integral, t.Constant
    )


def outside_its_domain(search: Search, each: Attempt) -> Finding | None:
    """The text says that the step holds on a domain, in part of which one side has no value."""
    query = search.query
    stated = (
        said for said in query.described if said.is_stated and said.description.property in _WHOLE_DOMAINS
    )
    names = {name for said in stated for name in said.names} | query.known.whole
    parts = (part for tree in (each.claim.fact, *each.claim.context.definitions) for part in tree.walk())
    if any(isinstance(part, t.Call) and part.function == "log" for part in parts):
        # Such a bound is meant with the convention that 0 ln 0 = 0.
        bounded = (said for said in query.described if said.description.property == "nonnegative")
        names -= {name for said in bounded for name in said.names}
    needs = [need for need in conditions(query.fact) if names & {key.name for key in need.free}]
    needs = [need for need in needs if _is_algebraic(need) and not q.contains(need, t.Det)]
    verdict = search.judge(each.claim, "domain") if needs else None
    return Finding(each, verdict) if verdict and verdict.outcome == "refuted" else None


def nowhere_defined(search: Search) -> Finding | None:
    """One side has a value, and no point was found at which the other has one too."""
    direct = (f for f in search.undecided if not (f.attempt.route.at_a_point or f.verdict.samples))
    each = next((finding.attempt for finding in direct if not finding.attempt.one_sided), None)
    needs = list(filter(_is_algebraic, conditions(search.query.fact)))
    if each is None or not needs or search.query.caveats:
        return None
    is_met = search.judge(Claim(each.claim.fact, each.claim.context.extended(*needs)), "witness").samples
    verdict = None if is_met else search.judge(each.claim, "domain")
    return Finding(each, verdict) if verdict and verdict.outcome == "refuted" else None


def wrong_optimum(search: Search, finding: Finding) -> Finding | None:
    """A stationary point at which the objective curves the wrong way is not the optimum that is claimed."""
    query, route = search.query, finding.attempt.route
    if not query.solved or not route.at_a_point:
        return None
    for latest in list(objectives(query))[:1]:
        objective, is_maximum = latest.body, query.says("maximum")
        if is_maximum == query.says("minimum"):
            if latest.problem is None:
                return None
            is_maximum = latest.problem.largest
        found = (s for s in undecorated(query.solved.head) if s.key in query.known.reach([objective]))
        if (variable := next(found, None)) is None or not variable.scalar:
            return None
        curvature = t.Derivative(t.Derivative(objective, variable), variable)
        there = t.At(curvature, (t.Definition(variable, query.solved.body),))
        wrong = there > 0 if is_maximum else there < 0
        each = search.attempt(Route(), replace(finding.attempt.reading, statement=wrong))
        if each and search.probed(each).holds and search.judged(each).holds:
            right = there <= 0 if is_maximum else there >= 0
            claimed = search.attempt(Route(), replace(finding.attempt.reading, statement=right))
            return search.judged(claimed, "full") if claimed else None
    return None


def converse(search: Search, finding: Finding) -> Finding:
    """For a step after an equivalence sign: the finding both ways, or the converse that is not shown."""
    query, forward = search.query, finding.theorem
    before = query.site.row_before
    earlier = query.known.links.get(before) if before and not before.previous else None
    if query.site.connective != "iff" or query.site.following or forward is None or earlier is None:
        return finding
    if not isinstance(earlier.fact, t.Fact) or _is_identity(earlier):
        return finding
    if not earlier.is_trusted:
        return finding  # That row answers for itself.
    if finding.attempt.route == Route(start=earlier) and q.is_equation(query.fact):
        return finding  # One side was rewritten, which works both ways.
    lost = earlier.fact.free - query.reach
    if lost == earlier.fact.free or any(key.arguments and not query.known.definition(key) for key in lost):
        return _one_way(finding)  # Nothing says what that row's symbols mean.
    closed = query.reader.closed(query.site.link)
    own = closed.statement if closed and isinstance(closed.statement, t.Fact) else query.fact
    premise = Statement(
        Hypothesis(own, Stated(query.site.place)), implied=implied_by(finding.attempt.reading)
    )
    route = finding.attempt.route
    rows = _rows_before(search)
    others = tuple(each for each in route.equations if each.site not in rows)
    reading = query.reader.alike(before.link, finding.attempt.reading) if before else None
    reverse = Route(
        route.without,
        equations=(premise, *others),
        script=route.script,
        extra=route.extra,
        in_range=route.in_range,
    )
    back = search.attempt(reverse, reading) if reading else None
    if back is None:
        return finding if own == earlier.fact else _one_way(finding)
    search.judge.renew(ASIDE)
    found = search.judged(back)
    if found.theorem:
        return replace(finding, theorem=both_ways(forward, found.theorem, premise.hypothesis))
    return found if found.verdict.outcome == "refuted" else _one_way(finding)


def _rows_before(search: Search) -> set[Site]:
    rows, site = set(), search.query.site.row_before
    while site:
        rows.add(site)
        site = site.opening.row_before
    return rows


def _is_identity(statement: Statement) -> bool:
    return (
        isinstance(statement.hypothesis.origin, Step)
        and statement.hypothesis.identity
        and not statement.suppositions
    )


def _one_way(finding: Finding) -> Finding:
    assert finding.theorem is not None
    guess = Hypothesis(None, Guess("unstated", text="the row before follows from this one too"))
    return replace(finding, theorem=weakened(finding.theorem, guess))
