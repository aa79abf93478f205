"""The equation behind "setting the derivative to zero", where the write-up does not show it."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace

from prml_sym.check.explain.query import Query
from prml_sym.check.resolve.statements import Statement
from prml_sym.check.resolve.symbols import undecorated
from prml_sym.check.resolve.words import names_in
from prml_sym.kernel.hypotheses import Guess, Hypothesis, Origin, Words
from prml_sym.terms import nodes as t
from prml_sym.terms import queries as q
from prml_sym.terms.node import Key

_LATEST_DEFINITIONS, _LATEST_SLOPES = 5, 2


def stationary_points(query: Query) -> Iterator[Statement]:
    """The latest derivatives set to zero or, where none is shown, that of the latest function."""
    said = query.says("stationary")
    if said or query.solved:
        for slope in filter(query.known.holds, query.known.slopes[: -_LATEST_SLOPES - 1 : -1]):
            ends = q.sides(slope.fact)
            assert ends is not None
            yield _set_to_zero(slope, ends[1], said)
    if said and _may_be_solution(query):
        for objective, head, body in objectives(query):
            named = (
                query.reader.term(name)
                for name in names_in(query.around.scope.outline, query.site.cues.variables)
            )
            pointed = (
                [query.solved.head]
                if query.solved
                else [q.core(n) for n in named if n is not None] or head.arguments
            )
            if flat := vanishing_slope(query, objective, body, pointed):
                yield flat
                return


def _may_be_solution(query: Query) -> bool:
    """What rewrites its left side must hold away from the optimum too."""
    fact, sides = query.fact, query.sides
    if sides is None or not q.is_equation(fact) or q.contains(fact, t.Derivative):
        return False
    is_chain = query.site.following and not q.is_zero(sides[0])
    return bool(query.solved) or not (is_chain or q.has_same_unknowns(fact))


def _set_to_zero(source: Statement, slope: t.Term, said: bool) -> Statement:
    origin: Origin = Words("the derivative is set to zero") if said else Guess("unstated")
    origin = origin if source.is_trusted else source.hypothesis.origin
    hypothesis = Hypothesis(q.vanishing(slope), origin, source.hypothesis.about)
    return replace(source, hypothesis=hypothesis, source=source)


def vanishing_slope(
    query: Query, source: Statement, objective: t.Term, pointed: Sequence[t.Term]
) -> Statement | None:
    """By the first symbol of `pointed` that both have. The step's w^* stands for the objective's w."""
    known, fact = query.known, query.fact
    reach = known.reach([objective])
    plain = {symbol: found for symbol in q.symbols_in(fact).values() if (found := _plain(symbol, reach))}
    present = query.reach | {symbol.key for symbol in plain.values()}
    variables = (_plain(symbol, reach) for symbol in pointed if isinstance(symbol, t.Symbol))
    variable = next((v for v in variables if v and v.key in present and not known.definition(v.key)), None)
    if variable is None:
        return None
    special = tuple(
        t.Definition(head := q.formal(symbol), replace(head, name=decorated.name))
        for decorated, symbol in plain.items()
        if symbol.key not in fact.free and not (query.solved and query.solved.head == decorated)
    )
    slope = t.Derivative(objective, variable)
    return _set_to_zero(source, t.At(slope, special) if special else slope, said=True)


def _plain(symbol: t.Symbol, among: frozenset[Key]) -> t.Symbol | None:
    return next((plain for plain in undecorated(symbol) if plain.key in among), None)


def objectives(query: Query) -> Iterator[tuple[Statement, t.Symbol, t.Term]]:
    """The latest scalar definitions that are no part of another, the last first."""
    latest = list(filter(query.known.holds, query.known.functions[-_LATEST_DEFINITIONS:]))
    parts = query.known.reach(statement.fact for statement in latest)
    for statement in reversed(latest):
        head, body = statement.definition.head, statement.definition.body
        if head.scalar and not head.indices and head.key not in parts:
            if isinstance(body, t.Call) and body.function == "exp":  # It was given as ln p = ...
                body = body.operands[0]
            yield statement, head, body
