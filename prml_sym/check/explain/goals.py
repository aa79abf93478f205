"""Gathers the hypotheses of a route, each with its origin, into a goal for the kernel."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from prml_sym.check.explain import upstream
from prml_sym.check.explain.densities import moments_written_out
from prml_sym.check.explain.dependence import dependences
from prml_sym.check.explain.forward import Forward
from prml_sym.check.explain.inequalities import counted_from_the_start
from prml_sym.check.explain.model import Attempt, Route, picks_a_point
from prml_sym.check.explain.observed import as_data, held_fixed
from prml_sym.check.explain.one_sided import says_nothing_of
from prml_sym.check.explain.query import Query
from prml_sym.check.explain.understood import is_a_target
from prml_sym.check.keys.matching import relevant
from prml_sym.check.resolve.constants import CONSTANT
from prml_sym.check.resolve.parameters import supports
from prml_sym.check.resolve.statements import Statement
from prml_sym.check.resolve.symbols import undecorated
from prml_sym.claims import Claim, Context, Premise
from prml_sym.kernel.hypotheses import Guess, Hypothesis, Notation, Origin, Profile, Script, Stated, Words
from prml_sym.kernel.rules import Choice, Goal, Posed, names_its_left, pose
from prml_sym.latex.notation.ambiguity import Reading
from prml_sym.latex.notation.caveats import Doubt
from prml_sym.terms import nodes as t
from prml_sym.terms import queries as q
from prml_sym.terms.node import Key, Node, distinct_parts
from prml_sym.terms.substitution import definitions_used

_MOST_BOUNDS = 24
_IN_RANGE = Words("a distribution is named")


def implied_by(reading: Reading) -> tuple[Hypothesis, ...]:
    """What a formula brings with it, wherever it is used."""
    return (
        *(Hypothesis(premise, Notation()) for premise in reading.premises),
        *(Hypothesis(premise, Profile()) for premise in reading.defaults),
        *(
            Hypothesis(None, Guess("unstated", None, guess.text, guess.directive))
            for guess in reading.guesses
        ),
        *(Hypothesis(None, Profile(custom)) for custom in reading.customs),
    )


def gaps_in(reading: Reading) -> tuple[Doubt, ...]:
    return tuple(doubt for doubt in reading.doubts if doubt.kind == "gap")


def attempt(query: Query, route: Route, reading: Reading) -> Attempt | None:
    """None if the reading does not lend itself to the route. Raises HiddenDependence."""
    fact = reading.statement
    if not isinstance(fact, t.Fact) or (goal := _goal(query, route, fact)) is None:
        return None
    forward = Forward(query, route.lent)
    is_direct = route.is_trusted and not (query.complete or route.script)
    if is_direct and not route.equations:
        forward.link([fact])
        route = (
            replace(route, lent=tuple(forward.added.values()))
            if len(forward.added) > len(route.lent)
            else route
        )
    local = (
        *_local(query, reading),
        *route.extra,
        *(each.hypothesis for each in route.lent),
        *(s.hypothesis for s in route.equations if _is_distribution(s)),
    )
    roots: list[Node] = [
        fact,
        *reading.premises,
        *(h.fact for h in (*local, *goal.equations) if h.fact is not None),
    ]
    roots += [statement.fact for statement in route.statements]
    roots += [route.stage.goal] if route.stage and route.stage.goal is not None else []
    networks = upstream.networks(query, roots, route.lent) if is_direct else []
    roots += [output for network in networks for output in network.outputs]
    models = [] if route.is_total else held_fixed(query, roots)
    statements = _statements(query, route, roots, {each.definition.head.key for each in models})
    local += tuple(map(as_data, models))
    hypotheses = _with_script(query, route, [statement.hypothesis for statement in statements], roots)
    hypotheses += local
    statements += (*route.statements, *route.lent)
    implied = [*implied_by(reading), *(h for each in statements for h in each.implied)]
    hypotheses += dict.fromkeys(h for h in implied if h.fact is None)
    implied = [h for h in implied if h.fact is not None]
    if any(map(_is_distribution, route.equations)):  # They say what is random.
        implied = [h for h in implied if not isinstance(h.fact, t.Random)]
    if not query.complete:
        hypotheses = _with_notation(
            hypotheses, _customs(query, route, _statistics(implied), hypotheses), reading
        )
    hypotheses = _with_notation(hypotheses, [h for h in implied if isinstance(h.origin, Notation)], reading)
    if route.probability:
        hypotheses += _rules(query, roots, hypotheses)
    if not query.complete:
        customs = _customs(query, route, [h for h in implied if isinstance(h.origin, Profile)], hypotheses)
        hypotheses = _with_notation(hypotheses, customs, reading)
    lemmas = route.script.lemmas if route.script and _keeps(route.script, hypotheses) else ()
    goal = replace(goal, hypotheses=tuple(hypotheses), lemmas=lemmas)
    if (posed := pose(goal)) is None or not _uses_its_equations(route, posed):
        return None
    if networks:
        hypotheses += upstream.hypotheses(networks, posed.claim, _context(hypotheses).definitions)
        goal = replace(goal, hypotheses=tuple(hypotheses))
        if (posed := pose(goal)) is None:
            return None
    hidden, ranges = ([], []) if query.complete else _unsaid(query, route, posed.claim)
    unsaid: list[Premise] = [*hidden, *ranges]
    added = [Hypothesis(premise, Notation()) for premise in unsaid]
    added += (Hypothesis(each, _IN_RANGE) for each in (supports(posed.claim) if route.in_range else ()))
    if added:
        goal = replace(goal, hypotheses=(*hypotheses, *added))
        posed = pose(goal)
    if posed is None:
        return None
    gaps = tuple(gap for each in statements for gap in each.gaps)
    return Attempt(
        route,
        reading,
        goal,
        posed,
        tuple(each.head for each in hidden),
        gaps,
        bool(networks) and all(each.is_whole for each in networks),
        bool(networks),
    )


def _statistics(implied: list[Hypothesis]) -> list[Hypothesis]:
    """The customary meanings of what is averaged. A sample mean is random only through its data."""
    random = {each.key for h in implied if isinstance(h.fact, t.Random) for each in h.fact.symbols}
    customs = (h for h in implied if isinstance(h.origin, Profile))
    return [h for h in customs if isinstance(h.fact, t.Definition) and h.fact.head.key in random]


def _is_distribution(statement: Statement) -> bool:
    """It must be known before the notation can say what else is random."""
    return q.contains(statement.fact, t.Distributed)


def _goal(query: Query, route: Route, fact: t.Fact) -> Goal | None:
    """With its rules, and no hypothesis yet."""
    equations = tuple(each.hypothesis for each in route.equations if not _is_distribution(each))
    if route.probability and q.contains(fact, t.Expectation, t.Covariance):
        written = moments_written_out(fact, query.reader.notation)
        equations += tuple(Hypothesis(equation, Notation(), identity=True) for equation in written)
    choice = None
    if route.stage and route.stage.goal is not None:
        choice = Choice(Hypothesis(route.stage.goal, Script()))
    elif route.target:
        if (value := _value(query, route.target, fact)) is None:
            return None
        choice = Choice(route.target.hypothesis, value)
    start = route.start.hypothesis if route.start else None
    return Goal(fact, (), equations, start, _is_unnormalised(query, route, fact), choice)


def _value(query: Query, target: Statement, fact: t.Fact) -> t.Definition | None:
    """The step's w^* = ... as a value for the equation's w."""
    solved = query.solved if fact == query.fact else q.solved_for(fact) or _like_the_step(query, fact)
    reach = query.known.reach([target.fact])
    variable = next((s for s in undecorated(solved.head) if s.key in reach), None) if solved else None
    return None if solved is None or variable is None else t.Definition(variable, solved.body)


def _like_the_step(query: Query, fact: t.Fact) -> t.Definition | None:
    """An edited right side, solved as the step's own is: a square by its root, a matrix by its entries."""
    ends, solved = q.sides(fact), query.solved
    if solved is None or query.sides is None or ends is None or ends[0] != query.sides[0]:
        return None
    old, new = query.sides[1], ends[1]

    def edited(part: t.Term) -> t.Term:
        return new if part == old else part.map(edited)

    return q.as_definition(solved.head, edited(solved.body))


def _is_unnormalised(query: Query, route: Route, fact: t.Fact) -> bool:
    match fact:
        case t.Relation("=", t.Symbol() as left, t.Density(_, t.Symbol() as variable)):
            density = query.reader.notation.probability(left)
            if (
                density is None
                or left.arguments[: len(density.variables)] != (variable,)
                or route.probability
            ):
                return False
            if route.start:
                return isinstance(route.start.fact, t.UpTo)
            return left.key not in route.without and any(key.name.startswith(CONSTANT) for key in query.reach)
    return False


def _local(query: Query, reading: Reading) -> Iterator[Hypothesis]:
    for condition in reading.conditions:
        if condition not in reading.ranges:
            yield Hypothesis(condition, Stated(query.site.place))
        elif not query.complete:
            yield Hypothesis(condition, Notation())


def _statements(query: Query, route: Route, trees: Sequence[Node], observed: set[Key]) -> list[Statement]:
    """The definitions, bounds and directives that bear on the trees."""
    known = query.known
    roots = [*trees, *definitions_used(trees, route.script.definitions if route.script else ())]
    keys = known.reach(roots)
    bounds = [each for each in known.bounds(keys) if _applies(query, each, keys)][:_MOST_BOUNDS][::-1]
    pending = [each for each in known.directives if isinstance(each.fact, t.Fact)]
    while linked := [each for each in pending if query.complete or keys & _about(query, each)]:
        bounds += linked
        keys |= known.reach(each.fact for each in linked)
        pending = [each for each in pending if each not in linked]
    definitions = known.definitions_of((*roots, *(each.fact for each in bounds)))
    return [
        *(each for each in reversed(definitions) if each.definition.head.key not in route.without | observed),
        *bounds,
    ]


def _about(query: Query, statement: Statement) -> frozenset[Key]:
    definitions = query.known.definitions_of([statement.fact])
    return q.subjects(statement.fact).union(*(q.subjects(each.fact) for each in definitions))


def _applies(query: Query, bound: Statement, keys: frozenset[Key]) -> bool:
    """A case of two indices says nothing of one alone."""
    return bound.fact.free <= keys or not bound.fact.free <= query.around.indices


def _with_script(
    query: Query, route: Route, own: list[Hypothesis], trees: Sequence[Node]
) -> list[Hypothesis]:
    script = route.script
    if script is None:
        return own

    def is_scripted(premise: Premise | None) -> bool:
        if not isinstance(premise, t.Definition):
            return False
        solves = premise.head.key in query.matcher.vocabulary and picks_a_point(script)
        return solves or any(premise.head.key == other.head.key for other in script.definitions)

    own = [hypothesis for hypothesis in own if not is_scripted(hypothesis.fact)]
    lent = relevant(script, trees, (h.fact for h in own if h.fact is not None))
    described = {name for said in query.described if said.frees for name in said.names}
    kept = (fact for fact in lent.assumptions if not {key.name for key in q.subjects(fact)} <= described)
    premises: list[Premise] = [*lent.definitions, *kept]
    return [*(Hypothesis(premise, Script()) for premise in premises), *own]


def _keeps(script: Context, hypotheses: list[Hypothesis]) -> bool:
    """A script's earlier results stand only while its definitions do."""
    return set(script.definitions) <= set(_context(hypotheses).definitions)


def _context(hypotheses: Iterable[Hypothesis]) -> Context:
    return Context().extended(*(h.fact for h in hypotheses if h.fact is not None))


def _with_notation(
    hypotheses: list[Hypothesis], implied: list[Hypothesis], reading: Reading
) -> list[Hypothesis]:
    """With what the notation implies, where that neither redefines a symbol nor goes round in a circle."""
    if not implied:
        return hypotheses
    before = _context(hypotheses)
    after = replace(
        reading, premises=tuple(dict.fromkeys(h.fact for h in implied if h.fact is not None))
    ).within(before)
    new: list[Premise] = [each for each in after.definitions if each not in before.definitions]
    new += [each for each in after.assumptions if each not in before.assumptions]
    apart = [h for h in hypotheses if isinstance(h.fact, t.Random) and isinstance(h.origin, Words)]
    if apart and any(isinstance(premise, t.Random) for premise in new):
        # Independent of each other, they may still depend on whatever else is random.
        return _with_notation([h for h in hypotheses if h not in apart], implied, reading)
    origin: Origin = implied[0].origin
    return [*hypotheses, *(Hypothesis(premise, origin) for premise in new)]


def _rules(query: Query, roots: Sequence[Node], hypotheses: list[Hypothesis]) -> list[Hypothesis]:
    definitions = _context(hypotheses).definitions
    rules = query.reader.notation.probability_rules(*roots, *definitions_used(roots, definitions))
    defined = {definition.head.key for definition in definitions}
    open_rules = (r for r in rules if not (isinstance(r, t.Definition) and r.head.key in defined))
    return [Hypothesis(rule, Notation()) for rule in open_rules]


def _customs(
    query: Query, route: Route, offered: list[Hypothesis], others: list[Hypothesis]
) -> list[Hypothesis]:
    """The profile's, for the symbols of which nothing says otherwise."""
    context = _context(others)
    taken = {definition.head.key for definition in context.definitions}
    taken |= {key for fact in context.assumptions if _allows_a_negative(fact) for key in q.subjects(fact)}
    kept = []
    for custom in dict.fromkeys(offered):
        assert custom.fact is not None
        is_meaning = isinstance(custom.fact, t.Definition)
        about = {custom.fact.head.key} if isinstance(custom.fact, t.Definition) else q.subjects(custom.fact)
        own = filter(None, map(query.known.definition, about))
        said = query.known.descriptions(about, lapsed_too=True)
        is_function = is_meaning and any(key.arguments for key in about)
        is_confirmed = any(each.is_stated and each.description.property == "logistic" for each in said)
        described = not is_confirmed and any(each.overrides_custom(is_function) for each in said)
        described |= isinstance(custom.fact, t.Definition) and is_a_target(query, custom.fact)
        if not described and taken.isdisjoint(about) and all(each in query.known.borrowed for each in own):
            kept.append(custom)
    return kept


def _allows_a_negative(fact: t.Fact) -> bool:
    """It confines one symbol, and takes the place of a custom that would make it positive."""
    bound = q.unquantified(fact)
    is_order = isinstance(bound, t.Relation) and bound.sign in ("<", "<=") and len(q.subjects(bound)) == 1
    return is_order or (isinstance(bound, t.Member) and isinstance(bound.domain, t.Finite | t.Interval))


def _uses_its_equations(route: Route, posed: Posed) -> bool:
    """An equation that cannot be substituted is not assumed if that could add nothing."""
    if route.is_whole:
        return True
    idle = [each for each in route.equations if each.hypothesis not in posed.consumed]
    if idle and len(idle) == len(route.equations) and all(map(_only_rewrites, idle)):
        return False
    assumed = (each.fact for each in idle if each.fact in posed.claim.context.assumptions)
    return not any(says_nothing_of(fact, posed.claim) for fact in assumed)


def _only_rewrites(statement: Statement) -> bool:
    return statement.hypothesis.identity and not statement.is_stated and names_its_left(statement.fact)


def _unsaid(query: Query, route: Route, claim: Claim) -> tuple[list[t.Definition], list[t.Fact]]:
    assumed = [each.fact for each in route.equations if each.fact in claim.context.assumptions]
    said = (each for each in query.described if each.is_stated and each.description.property == "depends")
    dependent = {name for each in said for name in each.names}
    hidden = dependences(claim.fact, assumed, claim.context.definitions, dependent)
    ranges = (*_index_ranges(claim.fact, claim.context), *_group_sizes(claim))
    return hidden, [*ranges, *counted_from_the_start(query, claim)]


def _group_sizes(claim: Claim) -> Iterator[t.Fact]:
    """The n_g at which a sum over the group g ends is a size, as any upper limit is."""
    trees = (claim.fact, *definitions_used([claim.fact], claim.context.definitions))
    spans = (part for tree in trees for part in distinct_parts(tree) if isinstance(part, t.Range))
    defined = {definition.head.key for definition in claim.context.definitions}
    ends = {s.upper.key: s.upper for s in spans if s.lower == t.ONE and isinstance(s.upper, t.Symbol)}
    for key, end in ends.items():
        if end.indices and not end.arguments and key not in defined:
            yield q.for_all(head := q.formal(end), t.Member(head, t.NATURALS))


def _index_ranges(fact: t.Fact, context: Context) -> Iterator[t.Fact]:
    """A free index with no range of its own has that of the sums over its letter."""
    members = [f for f in context.assumptions if isinstance(f, t.Member) and q.is_plain(f.element)]
    bare = {f.element for f in members} - {f.element for f in members if f.domain != t.INTEGERS}
    trees = (fact, *definitions_used([fact], context.definitions)) if bare else ()
    sums = [
        n for tree in trees for n in tree.walk() if isinstance(n, t.Sum | t.Product) and n.variable in bare
    ]
    for index in dict.fromkeys(total.variable for total in sums if total.variable.key in fact.free):
        domains = {total.domain for total in sums if total.variable == index}
        span = domains.pop()
        if not domains and isinstance(span, t.Range) and span.free <= q.reached(trees, ()) - {index.key}:
            yield t.Member(index, span)
