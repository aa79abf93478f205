"""The equation behind "setting the derivative to zero", where the write-up does not show it."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import replace

from prml_sym.check.explain.objectives import Objective, objectives
from prml_sym.check.explain.query import Query
from prml_sym.check.resolve.statements import Statement
from prml_sym.check.resolve.symbols import undecorated
from prml_sym.check.resolve.words import names_in
from prml_sym.kernel.hypotheses import Guess, Hypothesis, Notation, Origin, Words
from prml_sym.latex.syntax.names import letter_of
from prml_sym.terms import nodes as t
from prml_sym.terms import queries as q
from prml_sym.terms.node import Key, distinct_parts
from prml_sym.terms.substitution import substitute

_LATEST_SLOPES, _MOST_VARIABLES, _MOST_UNSAID = 2, 4, 6


def is_at_an_optimum(query: Query) -> bool:
    """The words say so, or they name the M step and the latest function is its Q."""
    if query.says("stationary", "other_objective") or not query.says("m_step"):
        return query.says("stationary")
    latest = next((each.source.fact for each in objectives(query)), None)
    return isinstance(latest, t.Definition) and letter_of(latest.head.name) == "Q"


def stationary_points(query: Query) -> Iterator[Statement]:
    """The latest derivatives set to zero or, where none is shown, that of the latest function."""
    said = is_at_an_optimum(query)
    if said or query.solved:
        for slope in filter(query.known.holds, query.known.slopes[: -_LATEST_SLOPES - 1 : -1]):
            ends = q.sides(slope.fact)
            assert ends is not None
            yield _set_to_zero(slope, ends[1], said)
    if said and _may_be_solution(query):
        yield from next(filter(None, (list(_of(query, each)) for each in objectives(query))), ())
    elif problem := posed_just_before(query):
        yield from _of(query, problem)


def posed_just_before(query: Query) -> Objective | None:
    """The display before is a bare min or max, and the step gives a value to its variable."""
    problem = next(objectives(query), None) if query.solved and query.site.cues.voice == "result" else None
    if problem is None or query.solved is None or problem.problem is None:
        return None
    outline = query.around.scope.outline
    # A relation between the two may be a constraint.
    before = (
        n for n in reversed(range(query.site.number)) if outline.sites[n] or not outline.formulas[n].inline
    )
    is_next = outline.formulas[next(before)].place == problem.source.place
    is_its_variable = any(each in problem.arguments for each in undecorated(query.solved.head))
    return problem if is_next and is_its_variable else None


def possible_stationary_points(query: Query) -> Iterator[Statement]:
    """Those that an equation may be, with no word of it. The latest function comes after its derivatives."""
    for slope in filter(query.known.holds, query.known.slopes[: -_LATEST_SLOPES - 1 : -1]):
        ends = q.sides(slope.fact)
        if ends and slope.is_trusted:
            yield _set_to_zero(slope, ends[1], said=False)
    for objective in list(objectives(query))[:1]:
        reach, counters = query.known.reach([objective.body]), q.counters(query.fact)
        if not objective.source.is_trusted or not q.unknowns(query.fact, ()) - counters <= reach:
            return
        own = q.symbols_in(query.fact)
        found = (own.get(key, symbol) for key, symbol in q.symbols_in(objective.body).items())
        free = (each for each in found if each.key in objective.body.free - q.counters(objective.body))
        usable = [each for each in free if not each.arguments and q.free_indices(each) <= query.fact.free]
        for each in sorted(usable, key=lambda each: (each.key not in own, each.name))[:_MOST_UNSAID]:
            if variable := _variable(query, each, reach):
                yield _flat(query, objective.source, objective.body, variable, said=False)


def _of(query: Query, objective: Objective) -> Iterator[Statement]:
    """By the variables that the words name, or else by the one solved for, or by those of the function."""
    reach, left = query.known.reach([objective.body]), q.core(query.sides[0]) if query.sides else None

    def among(terms: Iterable[t.Term]) -> list[t.Term]:
        found = filter(None, (_variable(query, q.core(each), reach) for each in terms))
        return list(dict.fromkeys(found))[:_MOST_VARIABLES]

    solved = among([query.solved.head] if query.solved else [left] if isinstance(left, t.Entry) else [])
    named = among(named_variables(query))
    if solved and (not named or any(q.subjects(each) == q.subjects(solved[0]) for each in named)):
        said = [*solved, *(each for each in named if q.subjects(each) != q.subjects(solved[0]))]
    else:
        said = named or ([] if query.solved else among(objective.arguments))
    own = (each for key, each in q.symbols_in(query.fact).items() if key not in q.counters(query.fact))
    guessed = solved or ([] if said or query.solved else among(own))
    for variable in dict.fromkeys((*said, *guessed)):
        yield _flat(query, objective.source, objective.body, variable, said=variable in said)


def named_variables(query: Query) -> list[t.Term]:
    """After "with respect to"."""
    names = names_in(query.around.scope.outline, query.site.cues.variables)
    return [term for term in map(query.reader.term, names) if term is not None]


def _may_be_solution(query: Query) -> bool:
    """What rewrites its left side must hold away from the optimum too."""
    fact, sides = query.fact, query.sides
    if sides is None or not q.is_equation(fact) or q.contains(fact, t.Derivative):
        return False
    if any(sides[0] == each.applied[0] for each in query.known.definitions_of([sides[0]])):
        return False  # It gives the function anew, at all its arguments.
    is_chain = query.site.following and not q.is_zero(sides[0])
    return bool(query.solved) or not (is_chain or q.has_same_unknowns(fact))


def _set_to_zero(source: Statement, slope: t.Term, said: bool) -> Statement:
    origin: Origin = Words("the derivative is set to zero") if said else Guess("unstated")
    origin = origin if source.is_trusted else source.hypothesis.origin
    hypothesis = Hypothesis(q.vanishing(slope), origin, source.hypothesis.about)
    return replace(source, hypothesis=hypothesis, source=source)


def vanishing_slope(query: Query, source: Statement, objective: t.Term, solved: t.Symbol) -> Statement | None:
    variable = _variable(query, solved, query.known.reach([objective]))
    return None if variable is None else _flat(query, source, objective, variable)


def _variable(query: Query, pointed: t.Term, reach: frozenset[Key]) -> t.Term | None:
    """The objective's w, for w, for w^* or for an entry of w."""
    symbol = pointed.matrix if isinstance(pointed, t.Entry) else pointed
    plain = _plain(symbol, reach) if isinstance(symbol, t.Symbol) else None
    if plain is None or query.known.definition(plain.key):
        return None
    return replace(pointed, matrix=plain) if isinstance(pointed, t.Entry) else plain


def _flat(
    query: Query, source: Statement, objective: t.Term, variable: t.Term, said: bool = True
) -> Statement:
    """The step's w^* stands for the objective's w."""
    reach, fact = query.known.reach([objective]), query.fact
    plain = {symbol: found for symbol in q.symbols_in(fact).values() if (found := _plain(symbol, reach))}
    special = tuple(
        t.Definition(head := q.formal(symbol), replace(head, name=decorated.name))
        for decorated, symbol in plain.items()
        if symbol.key not in fact.free and not (query.solved and query.solved.head == decorated)
    )
    slope = t.Derivative(objective, variable)
    flat = _set_to_zero(source, t.At(slope, special) if special else slope, said)
    if (members := members_of(query, objective, variable)) is None:
        return flat
    assert isinstance(flat.fact, t.Fact) and isinstance(members.element, t.Symbol)
    every = flat.saying(t.ForAll(flat.fact, members.element, members.domain))
    return replace(every, implied=(*every.implied, Hypothesis(members, Notation())))


def members_of(query: Query, objective: t.Term, variable: t.Term) -> t.Member | None:
    """The range of the k in w_k. The function is stationary in every member over which it sums."""
    indices = [symbol for key, symbol in q.symbols_in(variable).items() if key in q.free_indices(variable)]
    if len(indices) != 1 or indices[0].key in objective.free:
        return None
    trees = (objective, *(each.fact for each in query.known.definitions_of([objective])))
    sums = [part for tree in trees for part in distinct_parts(tree) if isinstance(part, t.Sum)]
    spans = {
        total.domain
        for total in sums
        if substitute(variable, {indices[0]: total.variable}) in distinct_parts(total.body)
    }
    return t.Member(indices[0], spans.pop()) if len(spans) == 1 else None


def _plain(symbol: t.Symbol, among: frozenset[Key]) -> t.Symbol | None:
    return next((plain for plain in undecorated(symbol) if plain.key in among), None)
