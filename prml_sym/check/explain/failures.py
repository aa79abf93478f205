"""Of all the routes on which a step failed, those that its author most likely meant."""

from __future__ import annotations

from typing import NamedTuple

from prml_sym.check.explain.appearance import vanishes_identically
from prml_sym.check.explain.budget import ASIDE
from prml_sym.check.explain.inequalities import lacks_nothing
from prml_sym.check.explain.means import is_arbitrary
from prml_sym.check.explain.model import Attempt
from prml_sym.check.explain.one_sided import cancellation, may_lose_a_factor, uncancelled
from prml_sym.check.explain.query import Query
from prml_sym.check.explain.routes import substitutes
from prml_sym.check.explain.search import Search
from prml_sym.check.resolve.statements import Statement
from prml_sym.claims import Claim
from prml_sym.kernel.hypotheses import Guess
from prml_sym.terms import nodes as t
from prml_sym.terms import queries as q
from prml_sym.terms.node import Key
from prml_sym.terms.optimisation import Extremum

_MOST_FAILURES, _MOST_STRANGERS = 2, 1
_FREE, _SHAPES = ("random", "depends"), ("matrix", "square", "vector")
_COMPUTED = (t.Derivative, t.Integral, t.Expectation, t.Covariance, t.Density, t.Limit, t.At)


class Failure(NamedTuple):
    attempt: Attempt
    strangers: frozenset[Key]
    """Symbols on one side only, which do not cancel there."""

    @property
    def uncancellable(self) -> frozenset[Key]:
        """Those that no edit elsewhere could make cancel."""
        claim = self.attempt.claim
        return self.strangers & uncancelled(claim.fact, claim.context.definitions)


def likeliest_failures(search: Search) -> list[Failure]:
    """Of all the routes on which the step failed, those that its author most likely meant."""
    query = search.query
    first: dict[int, Attempt] = {}
    for each in sorted((f.attempt for f in search.failures), key=lambda each: bool(each.doubts)):
        if (
            not each.route.without
            or each.route.probability
            or each.route.is_whole
            or not query.known.definitions_of([query.fact])
        ):
            first.setdefault(id(each.route), each)
    if not first:  # With its definitions it could not be computed, but as plain algebra it fails.
        first = {id(f.attempt.route): f.attempt for f in search.failures[:1] if search.undecided}
    failed = list({each.claim: each for each in reversed(first.values())}.values())[::-1]
    if query.complete:
        return [Failure(each, frozenset()) for each in failed[:1]]
    if whole := [each for each in failed if each.route.is_trusted and lacks_nothing(query, each)]:
        return [Failure(whole[0], frozenset())]
    if worked_out := [each for each in failed if each.route.is_worked_out and not each.one_sided]:
        return [Failure(each, frozenset()) for each in worked_out[:_MOST_FAILURES]]
    if query.match.tagged and (staged := [each for each in first.values() if each.route.stage]):
        plain = [each for each in failed if not each.route.at_a_point and not each.one_sided]
        return [Failure(each, each.one_sided) for each in (*staged[:1], *plain[:1])]
    if any(each.route.is_constrained for each in failed):
        failed = [each for each in failed if each.route.is_constrained or not each.route.is_remote]
    vocabulary = query.matcher.vocabulary
    if any(key not in vocabulary and not query.known.definition(key) for key in q.unknowns(query.fact, ())):
        failed = [
            each for each in failed if not (each.route.script and each.one_sided)
        ]  # Its own name for one.
    if query.fact.free & query.matcher.multipliers:
        failed = [each for each in failed if not (each.route.script and each.route.at_a_point)]
    failed.sort(key=lambda each: (len(each.one_sided), _remoteness(query, each)))
    failures = [Failure(each, _strangers(search, each)) for each in failed[: _MOST_FAILURES + 1]]
    failures.sort(key=lambda failure: (len(failure.strangers), _remoteness(query, failure.attempt)))
    chosen = _distinct(search, failures)[:_MOST_FAILURES]
    return chosen + _fullest(failed, chosen)


def as_plain_algebra(search: Search, failed: Attempt) -> Attempt | None:
    """The same failure with no definitions, where those are too dear to compute for every edit."""
    is_dear = any(q.contains(each, t.Integral, Extremum) for each in failed.claim.context.definitions)
    alike = (f.attempt for f in search.failures if f.attempt.reading is failed.reading)
    plain = (each for each in alike if each.route.without and not each.route.probability)
    return next(plain, None) if is_dear and not failed.route.statements else None


def _fullest(failed: list[Attempt], chosen: list[Failure]) -> list[Failure]:
    """The route with all the equations of the likeliest, and more. A mend may need them all."""
    needed = set(chosen[0].attempt.route.equations) if chosen else set()
    wider = [each for each in failed if needed and needed < set(each.route.equations) and not each.one_sided]
    fullest = max(wider, key=lambda each: len(each.route.equations), default=None)
    is_new = fullest is not None and all(fullest is not failure.attempt for failure in chosen)
    return [Failure(fullest, frozenset())] if fullest and is_new else []


def _distinct(search: Search, failures: list[Failure]) -> list[Failure]:
    """Routes on which the sides take the same values are one route to the search for a mend."""
    examples = {finding.attempt.claim: finding.verdict.counterexample for finding in search.failures}
    found: dict[object, Failure] = {}
    for failure in failures:
        example = examples[failure.attempt.claim]
        found.setdefault((example.left, example.right) if example else id(failure), failure)
    return list(found.values())


def failures_on_trust(search: Search) -> list[Failure]:
    """On the routes that take an unverified step as right, and so account for all its symbols."""
    query = search.query
    if not set(query.readings[0].conditions) <= set(query.readings[0].ranges):
        return []  # It is one case, and the earlier step may be another.
    is_link = query.site.previous or query.site.following
    search.judge.renew(ASIDE)
    found: dict[Claim, Failure] = {}
    for route in search.routes:
        origins = (each.hypothesis.origin for each in route.statements)
        is_unverified = any(isinstance(origin, Guess) and origin.kind == "unverified" for origin in origins)
        if not is_unverified or route.is_choice or (is_link and not all(map(substitutes, route.equations))):
            continue
        each = search.attempt(route, query.readings[0])
        is_near = each is not None and len(each.one_sided) <= _MOST_STRANGERS
        if each and is_near and search.probed(each).verdict.outcome == "refuted":
            found.setdefault(each.claim, Failure(each, each.one_sided))
    return sorted(found.values(), key=lambda failure: len(failure.strangers))[:_MOST_FAILURES]


def _remoteness(query: Query, each: Attempt) -> tuple[int, int]:
    """A link of a chain is meant as an identity, and an equation that stands alone as a consequence."""
    route, rewrites = each.route, rewrites_its_left(query, each)
    if route.at_a_point:
        is_stationary = route.target or any(one.source and q.quantifiers(one.fact) for one in route.equations)
        return (2 if rewrites else 1), (0 if is_stationary else max(len(route.equations), 1))
    return (0 if rewrites else 3), not route.probability


def _strangers(search: Search, each: Attempt) -> frozenset[Key]:
    """A symbol that is differentiated or integrated away needs no definition to leave the other side."""
    sides, definitions = q.sides(each.claim.fact), each.claim.context.definitions
    lasting = {key for key in each.one_sided if not _is_explained(search.query, each, key)}
    if not lasting or sides is None or each.route.at_a_point:
        return frozenset(lasting)
    for side in sides:
        own = lasting & q.unknowns(side, definitions)
        if (
            own
            and (may_lose_a_factor(each.claim) or not own & uncancelled(side, definitions))
            and _surely(search, cancellation(side, own, each.claim))
        ):
            lasting -= own
    return frozenset(lasting)


def _is_explained(query: Query, each: Attempt, key: Key) -> bool:
    """The symbol is declared arbitrary, or the step is worded as a computation that makes it vanish."""
    if query.definition and any(key == parameter.key for parameter in query.definition.parameters):
        return True
    if is_arbitrary(query, each, key):
        return True
    said = query.known.descriptions([key])
    properties = {one.description.property for one in said}
    is_shaped = not properties.isdisjoint(_SHAPES) and properties.isdisjoint(("named", "unknown"))
    if is_shaped or any(one.frees or (one.is_stated and one.description.property in _FREE) for one in said):
        return not query.solved or (query.restates and any(one.frees for one in said))
    if each.dependent and isinstance(left := q.core(query.sides[0]) if query.sides else None, t.Derivative):
        depending = query.known.descriptions(symbol.key for symbol in each.dependent)
        if any(one.description.property == "depends" for one in depending):
            return key in left.free or key.name.strip("{}") in {
                name for one in depending for name in one.names
            }
    vanishes = query.sides is not None and q.is_zero(query.sides[1]) and q.is_equation(query.fact)
    is_case = any(one.site and one.site.cues.voice in ("case", "assume") for one in query.known.bounds([key]))
    return (
        vanishes
        and not each.route.at_a_point
        and (vanishes_identically(query) or (is_case and query.fact.free == {key}))
    )


def _surely(search: Search, claim: Claim) -> bool:
    return all(search.judge(claim, effort).outcome in ("proved", "tested") for effort in ("probe", "test"))


def rewrites_its_left(query: Query, each: Attempt) -> bool:
    """The right side is meant to be the left one rewritten."""
    site, sides = query.site, query.sides
    if sides is None or any(map(q.is_zero, sides)):
        return (
            sides is not None
            and bool(each.one_sided)
            and all(_is_explained(query, each, key) for key in each.one_sided)
        )
    computed = _is_computed(sides[0]) or each.route.start is not None
    if query.solved:
        return computed or any(other.head.key in sides[0].free for other in each.claim.context.definitions)
    if computed or site.previous or site.following or query.says("computed", "general"):
        return True
    earlier = [s for s in query.known.equations(q.unknowns(query.fact, ())) if not is_a_value(s)]
    return not (earlier or query.says("stationary") or site.row_before or site.connective)


def _is_computed(term: t.Term) -> bool:
    core = q.core(term)
    if isinstance(core, t.Block):  # As a gradient is, once it is written out.
        return all(isinstance(entry, t.Term) and _is_computed(entry) for entry in core.children)
    return isinstance(core, _COMPUTED)


def is_a_value(statement: Statement) -> bool:
    """A number that the text gives to a symbol. It is put in, and not solved."""
    value = q.solved_for(statement.fact)
    return statement.is_stated and value is not None and not value.body.free
