"""Signs that a failed step lacks nothing: the script's line, its chain, its closure."""

from __future__ import annotations

from collections.abc import Iterator

from prml_sym.check.explain.appearance import SHORTEST_TELLING, is_identity_shaped
from prml_sym.check.explain.costs import SUPPLIED
from prml_sym.check.explain.doubts import doubts, guesses_randomness
from prml_sym.check.explain.failures import Failure, is_a_value, rewrites_its_left
from prml_sym.check.explain.goals import gaps_in
from prml_sym.check.explain.inequalities import has_one_point, lacks_nothing
from prml_sym.check.explain.localise import differing
from prml_sym.check.explain.means import is_a_rule, lacks_a_rule, may_rest_on_a_model
from prml_sym.check.explain.model import Attempt
from prml_sym.check.explain.query import Query
from prml_sym.check.explain.search import Search
from prml_sym.check.explain.upstream import works_out_a_slope
from prml_sym.check.keys.matching import is_supposed
from prml_sym.claims import Stage
from prml_sym.kernel.hypotheses import Words
from prml_sym.latex.syntax.names import stem_of
from prml_sym.terms import nodes as t
from prml_sym.terms import queries as q
from prml_sym.terms.node import Key
from prml_sym.terms.shapes import misfits

_ANSWERED = {"may be a property", "unverified neighbour", "untried route"}
_MOST_STRANGERS, _FEWEST_TELLING_SYMBOLS = 2, 4


def observe_failure(search: Search, failure: Failure) -> set[str]:
    query, each = search.query, failure.attempt
    if query.complete:
        gap = each.gaps or gaps_in(query.readings[0])
        return {"unknown operation"} if gap or query.caveats else set()
    if lacks_nothing(query, each) and (doubted := set(doubts(search, each))) <= _ANSWERED:
        return {"lacks nothing", *_closure(search, failure), *doubted} - {
            "short",
            "may be a property",
            *SUPPLIED,
        }
    seen = {*_against_the_script(query, failure), *_closure(search, failure), *doubts(search, each)}
    if each.route.is_worked_out:
        return seen - {"disputed definition"}  # The named density is no rival to its own kernel.
    return seen - {"may be a property"} if each.route.is_whole and has_one_point(each.claim.fact) else seen


def _against_the_script(query: Query, failure: Failure) -> Iterator[str]:
    each, stage = failure.attempt, failure.attempt.route.stage
    known = query.fact.free <= query.matcher.vocabulary | q.counters(query.fact)
    if stage and known and not is_supposed(stage) and not guesses_randomness(query, each):
        if query.match.tagged:
            yield "script's tagged line"
        elif not failure.strangers and _is_the_same_line(query, stage):
            yield "script's line"
    lent = [key for key in q.reached([query.fact], each.claim.context.definitions) if _is_lent(query, key)]
    is_answer = query.site.cues.voice == "result" and (query.solved or stage)
    if (
        each.route.script
        and lent
        and not is_answer
        and _subject(query) in lent
        and not ignores_a_parameter(query)
    ):
        yield "script's own name"
    elif each.route.script and lent and not stage and not ignores_a_parameter(query):
        yield "unverified neighbour"


def _subject(query: Query) -> Key | None:
    subject = q.core(query.sides[0]) if query.sides else None
    subject = subject.matrix if isinstance(subject, t.Entry) else subject
    return subject.key if isinstance(subject, t.Symbol) else None


def ignores_a_parameter(query: Query) -> bool:
    solved = query.solved
    return solved is not None and any(each.key not in solved.body.free for each in solved.parameters)


def _is_lent(query: Query, key: Key) -> bool:
    """The script defines the symbol and the book does not, so the author may mean something else by it."""
    matcher = query.matcher
    return not query.known.definition(key) and bool(matcher.definition(key)) and not matcher.is_the_books(key)


def _is_the_same_line(query: Query, stage: Stage) -> bool:
    if query.site.previous or query.site.following or stage.goal is not None:
        return False
    ours, theirs = (q.unknowns(fact, ()) for fact in (query.fact, stage.statement))
    lefts = [q.unknowns(sides[0], ()) for fact in (query.fact, stage.statement) if (sides := q.sides(fact))]
    return ours == theirs and len(ours) >= _FEWEST_TELLING_SYMBOLS and lefts[0] == lefts[-1]


def _closure(search: Search, failure: Failure) -> Iterator[str]:
    query, each, size = search.query, failure.attempt, q.size_of(search.query.fact)
    cores = (q.core(side) for side in query.sides or ())
    yield from ["doubtful reading"] * (lacks_a_rule(query, each) or may_rest_on_a_model(query, each))
    yield from _supplied(query, each)
    if query.site.inline and query.fact.free and not (query.is_scripted or is_identity_shaped(query)):
        yield "said in passing"  # Its sentence may confine it in a way that was not read.
    yield from ["another value"] * _meets_another_value(query, each)
    if each.route.is_worked_out and not failure.strangers:
        yield "works out otherwise"
        return
    if not failure.strangers:
        is_general = not each.route.at_a_point or (
            each.route.equations and all(map(is_a_value, each.route.equations))
        )
        is_closed = (rewrites_its_left(query, each) and is_general) or _misses_the_optimum(query, each)
        yield from ["backward pass"] * bool(is_general and not each.doubts and works_out_a_slope(query, each))
        yield from ["rule of means"] * is_a_rule(query, each)
        yield from ["closed"] * bool(is_closed or not query.fact.free)
    elif each.route.stage:
        pass
    elif any(isinstance(core, t.Symbol) and core.key in failure.strangers for core in cores):
        yield "lone stranger"
    elif size < SHORTEST_TELLING + 3 or (len(failure.strangers) > _MOST_STRANGERS and failure.uncancellable):
        yield "strangers"
    if all(map(q.is_symbol, query.sides or ())) and not each.claim.context.definitions:
        yield "short"
    if size < SHORTEST_TELLING and not (each.route.stage or each.route.statements or _is_worked(query)):
        yield "short"
    if _chain_holds_without(search, each):
        yield "chain holds without it"
    if query.sides and not failure.strangers and q.is_equation(query.fact):
        pair = t.Relation("=", *differing(*query.sides))
        if q.has_same_unknowns(pair) and SHORTEST_TELLING <= q.size_of(pair) <= size // 2:
            yield "differs in one place"


def _supplied(query: Query, each: Attempt) -> Iterator[str]:
    """What the reader had to supply for the counterexample."""
    is_density, symbols = query.reader.notation.probability, q.symbols_in(query.fact).values()
    if any(is_density(one) and not query.known.definition(one.key) for one in symbols):
        yield "arbitrary densities"
    is_bound = query.fact.free and not (q.is_equation(query.fact) or isinstance(query.fact, t.UpTo))
    yield from ["arbitrary signs"] * bool(is_bound and not _states_its_range(query))
    yield from ["arbitrary sizes"] * any(misfits(query.fact))
    yield from ["arbitrary twin"] * _has_a_twin(query, each)


def _states_its_range(query: Query) -> bool:
    """As "for every real x" and "for all x > 0" do, of the step's only symbol."""
    key, *others = query.fact.free
    is_quantified = key.name in query.freed and query.says("general")
    return is_quantified and not (others or key.indices or key.arguments or query.known.definition(key))


def _has_a_twin(query: Query, each: Attempt) -> bool:
    """A formula for one estimate is often meant for those with the same letter and other labels too."""
    known = query.known
    defined = {key for key in query.fact.free if known.definition(key)}
    defined.update(found.head.key for one in each.route.equations if (found := q.solved_for(one.fact)))
    stems = {stem_of(key.name) for key in defined}
    return any(stem_of(key.name) in stems for key in query.fact.free - defined)


def _meets_another_value(query: Query, each: Attempt) -> bool:
    """The route's x = 0 may be only one outcome, where the step has x at another, or takes a mean over it."""
    facts = (one.fact for one in each.route.statements if is_a_value(one))
    valued = {value.head.key for value in map(q.solved_for, facts) if value}
    averaged = (part.free for part in query.fact.walk() if isinstance(part, t.Average))
    own = {query.solved.head.key} if query.solved and not query.solved.body.free else set()
    return not valued.isdisjoint(own.union(*averaged))


def observe_no_mend(query: Query, failure: Failure) -> set[str]:
    """With no edit to show for it, the fault may lie in the context that was gathered for the step."""
    definitions = failure.attempt.claim.context.definitions
    is_algebra = query.restates and not any(
        q.contains(each, t.Expectation, t.Covariance) for each in definitions
    )
    is_rewriting = (
        query.site.previous and len({side.free - query.customary for side in query.sides or ()}) == 1
    )
    is_self_contained = (
        not definitions or is_algebra or is_identity_shaped(query) or query.complete or is_rewriting
    )
    is_keyed = failure.attempt.route.stage is not None  # The script gives the context.
    return set() if is_self_contained or is_keyed or query.says("computed") else {"fails only in its context"}


def _misses_the_optimum(query: Query, each: Attempt) -> bool:
    """The value is not stationary for the function displayed just before it, and nothing constrains it."""
    target, formulas = each.route.target, query.around.scope.outline.formulas
    if target is None or not isinstance(target.hypothesis.origin, Words) or target.site is None:
        return False
    between = formulas[target.site.number + 1 : query.site.number]
    constraints = query.known.equations(query.known.reach([target.fact]))
    return all(formula.inline for formula in between) and all(
        other.site is target.site for other in constraints
    )


def _is_worked(query: Query) -> bool:
    """However short, it can only be meant as a computation."""
    has_meaning = any(map(query.known.definition, query.fact.free))
    is_confined = query.described or query.known.bounds(query.fact.free)
    return not query.fact.free or has_meaning or bool(is_confined) or query.says("computed", "general")


def _chain_holds_without(search: Search, each: Attempt) -> bool:
    """A = C holds, and B between them brings in nothing that a missing definition might explain."""
    site = search.query.site
    if site.following is None or site.following.link.sign.kind != "=" or site.link.sign.kind != "=":
        return False
    across = (
        None
        if search.undecided
        else search.in_its_place(each, site.link._replace(right=site.following.link.right))
    )
    if across is None or not search.probed(across).holds:
        return False
    known = q.unknowns(across.claim.fact, across.claim.context.definitions)
    return q.unknowns(each.claim.fact, each.claim.context.definitions) | each.one_sided <= known
