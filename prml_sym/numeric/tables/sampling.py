"""Draws sizes, states and tables that satisfy a claim's context."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from fractions import Fraction
from graphlib import CycleError, TopologicalSorter
from math import prod
from random import Random

from prml_sym.claims import Claim
from prml_sym.numeric.tables import joint
from prml_sym.numeric.tables.continuous import Quantiles
from prml_sym.numeric.tables.graphs import (
    Cell,
    Parents,
    Separation,
    ancestors,
    hidden_interactions,
    in_time_order,
    thinned,
)
from prml_sym.numeric.tables.joint import Row, Table, Value
from prml_sym.numeric.tables.values import Scope, Space, Unsupported
from prml_sym.terms import nodes as t
from prml_sym.terms import probability as pr
from prml_sym.terms import queries as q
from prml_sym.terms.node import Key, Node, distinct_parts

_CEILINGS = (3, 5, 2, 6, 4, 7)
"""Of the sizes and indices, in turn."""
_ROOMY, _TRIES = 250, 80
_WIDE_EVERY, _WIDER = 7, 30
"""A bound may fail only at a large number, so in some draws a plain letter may be this much larger."""


class Rejected(ValueError):
    """This draw does not satisfy the context."""


class Sampler:
    def __init__(self, claim: Claim, most_rows: int) -> None:
        """The claim has no defined symbols."""
        self.most_rows = most_rows
        self.fact, facts = claim.fact, claim.context.assumptions
        parts = [part for tree in (claim.fact, *facts) for part in distinct_parts(tree)]
        self.is_bound = isinstance(claim.fact, t.Relation) and claim.fact.sign != "="
        self.regular = {fact.kind for fact in facts if isinstance(fact, pr.Regular)}
        self.models = {fact.joint.law: fact for fact in facts if isinstance(fact, pr.Factorises)}
        if len(self.models) < sum(isinstance(fact, pr.Factorises) for fact in facts):
            raise Unsupported("two factorisations of one distribution")
        self.stated = [fact for fact in facts if isinstance(q.unquantified(fact), pr.Independent)]
        if q.contains(claim.fact, t.Derivative) and (
            self.models or self.stated or self.regular - {"homogeneous"}
        ):
            raise Unsupported("a gradient of a distribution that has a model")
        self.continuous = [fact for fact in facts if isinstance(fact, pr.Continuous)]
        self.impossible = [fact.left for fact in facts if isinstance(fact, t.Relation) and _is_null(fact)]
        self.laws = sorted(
            {p.law for p in parts if isinstance(p, pr.Prob | pr.Mean | pr.Independent)} | {"p"}
        )
        self.classes = _classes(parts)
        self.literals = [
            (part.variable.name, part.value.value)
            for part in parts
            if isinstance(part, pr.Takes) and isinstance(part.value, t.Number)
        ]
        self.is_measured = any(
            isinstance(part, pr.Mean | pr.Cdf) or (isinstance(part, t.Relation) and _has_bare_variable(part))
            for part in distinct_parts(claim.fact)
        )
        self.has_inverse = any(
            (isinstance(part, pr.Cdf) and (part.inverse or pr.variables_in(part.at)))
            or (isinstance(part, pr.Continuous) and part.uniform)
            for part in parts
        )
        self.positive = {key for model in self.models.values() for key in model.free if key.arguments}
        self.positive |= {key for fact in facts for key in _said_positive(fact)}
        special = (pr.Regular, pr.Factorises, pr.Continuous, pr.Independent)
        others = [
            fact
            for fact in facts
            if not isinstance(q.unquantified(fact), special) and not _is_null(fact)
            if not (isinstance(fact, t.ForAll) and _said_positive(fact))
        ]
        self.of_states = [fact for fact in others if _has_bare_variable(fact)]
        self.counters = sorted(_counters((claim.fact, *facts)) - set(self.classes))
        self.of_sizes = [
            fact
            for fact in others
            if {key.name for key in fact.free} <= set(self.counters) and not pr.variables_in(fact)
        ]
        self.others = [fact for fact in others if fact not in (*self.of_states, *self.of_sizes)]

    def draw(self, seed: int, turn: int) -> tuple[Space, Scope]:
        random = Random(f"{seed} {turn}")
        space = Space(f"{seed} {turn}")
        scope, cells = self._sizes(space, random, turn)
        ties = turn % 2 == 1 and not self.continuous
        is_wide = self.is_bound and turn % _WIDE_EVERY == _WIDE_EVERY - 1 and not self.continuous

        def number(key: Key, own: Random) -> Fraction:
            value = _number(own, ties, key in self.positive or turn % 4 < 2)
            return value * own.choice((1, _WIDER)) if is_wide and key == Key(key.name) else value

        space.draw = number
        self._states(space, scope, self._costly(space, scope, cells), random, turn)
        skew = 0 if "uniform" in self.regular else (1, 1, 3, 6)[turn % 4 if self.is_measured else 0]
        for law in self.laws:
            shared = "one law" in self.regular and space.tables
            table = next(iter(space.tables.values())) if shared else None
            space.tables[law] = table or self._table(space, scope, law, cells, random, skew, turn)
        if not all(space.holds(fact, scope) for fact in self.others):
            raise Rejected
        return space, scope

    def _sizes(self, space: Space, random: Random, turn: int) -> tuple[Scope, list[Cell]]:
        ceiling = _CEILINGS[turn % len(_CEILINGS)]
        bounded = {key.name for fact in self.of_sizes for key in fact.free}
        for attempt in range(_TRIES if self.counters else 1):
            top = ceiling if attempt < _TRIES // 2 else random.choice(_CEILINGS)
            draws = 1 + turn % 2  # The larger of two, since a slip may show only in a long sequence.
            scope: dict[Cell, Value] = {
                (name, None): Fraction(max(random.randint(name not in bounded, top) for _ in range(draws)))
                for name in self.counters
            }
            try:
                if all(space.holds(fact, scope) for fact in self.of_sizes):
                    cells = self._cells(space, scope)
                    if 2 ** len(self._costly(space, scope, cells)) <= self.most_rows:
                        return scope, cells
            except ValueError:
                continue
        raise Rejected

    def _costly(self, space: Space, scope: Scope, cells: list[Cell]) -> list[Cell]:
        """A sum over a variable's states costs as much as a table with that variable."""
        return list({*cells, *space.cells_in(self.fact, scope, summed=True)})

    def _cells(self, space: Space, scope: Scope) -> list[Cell]:
        """The claim's variables, with those that the context ties to them."""
        cells = {
            c for tree in (self.fact, *self.impossible, *self.others) for c in space.cells_in(tree, scope)
        }
        for each in (found for law in self.laws for found in self._separations(space, scope, law, cells)):
            cells = cells.union(*each)
        for model in self.models.values():
            if model.is_directed:
                cells = ancestors(cells, _edges(space, scope, model, cells))
            else:
                cells.update(space.cells_in(model.joint, scope))
        return sorted(cells, key=in_time_order)

    def _separations(self, space: Space, scope: Scope, law: str, cells: set[Cell]) -> list[Separation]:
        """A statement about every index is imposed as far as the cells go."""
        end, found = _last(cells), []
        for fact in self.stated:
            stated = q.unquantified(fact)
            assert isinstance(stated, pr.Independent)
            if not stated.holds:
                raise Unsupported("a dependence as a hypothesis")
            loops = [(each.variable, each.domain) for each in q.quantifiers(fact)]
            for inner in _scopes(space, scope, loops, end + 1) if stated.law == law else ():
                each = separation(space, inner, stated)
                if each.left and each.right and (not loops or _last(set().union(*each)) <= end):
                    found.append(each)
        return found

    def _states(self, space: Space, scope: Scope, cells: list[Cell], random: Random, turn: int) -> None:
        rows = 2 ** len(cells)
        for group in sorted({*self.classes.values()}, key=sorted):
            members = sum(name in group for name, _ in cells)
            named = sorted({value for name, value in self.literals if name in group})
            demands = [f for f in self.of_states if any(v.name in group for v in pr.variables_in(f))]
            listed = [f.domain for f in demands if isinstance(f, t.Member) and isinstance(f.domain, t.Finite)]
            count = max(2, len(named) + 1)
            if rows * 1.5**members <= _ROOMY and random.random() < 0.5 and "uniform" not in self.regular:
                count += 1
            if listed:
                named, count = [Fraction(space.value(each, scope)) for each in listed[0].elements], 0
            for _ in range(_TRIES):
                state = _state(random, self.is_measured, ties=turn % 2 == 1)
                if len(named) < count and state not in named and _allowed(space, scope, demands, state):
                    named.append(state)
            if len(named) < count:
                raise Rejected
            space.states.update(dict.fromkeys(group, named))
            rows = rows // 2**members * len(named) ** members
        if rows > self.most_rows:
            raise Rejected
        for fact in self.continuous if self.has_inverse else ():
            demands = [each for each in self.of_states if fact.variable in pr.variables_in(each)]
            shape = random.uniform(-1, 1), random.uniform(0.3, 1.5)
            own = Quantiles("unit") if fact.uniform else Quantiles("positive" if demands else "line", *shape)
            if not all(_allowed(space, scope, demands, own.quantile(at)) for at in (1e-9, 0.5, 1 - 1e-9)):
                raise Rejected
            space.continuous[fact.variable] = own

    def _table(
        self, space: Space, scope: Scope, law: str, cells: list[Cell], random: Random, skew: int, turn: int
    ) -> Table:
        counts = {cell: len(space.states[cell[0]]) for cell in cells}
        model, wanted = self.models.get(law), self._separations(space, scope, law, set(cells))
        if model is not None and not model.is_directed:
            if wanted or self.regular or self.impossible:
                raise Unsupported("potentials beside other hypotheses on the distribution")
            return _from_potentials(space, scope, model, cells, counts, random)
        hidden = hidden_interactions(cells, wanted) if wanted and model is None and not self.regular else []
        if hidden and turn % 4 == 3:
            table = joint.with_parity(cells, counts, random.choice(hidden))
        else:
            order = cells if model is not None or turn % 3 != 1 else random.sample(cells, len(cells))
            most = _graph(order, _edges(space, scope, model, set(cells)) if model is not None else {})
            parents: Parents = (
                dict.fromkeys(most, ()) if "independent" in self.regular else thinned(most, wanted, random)
            )

            def conditional(cell: Cell, row: Row) -> list[int]:
                own = random
                if "homogeneous" in self.regular:
                    lags = [(name, None if at is None else at - (cell[1] or 0)) for name, at in parents[cell]]
                    own = Random(f"{space.seed} {law} {cell[0]} {lags} {row}")
                return joint.distribution(counts[cell], own, skew)

            table = joint.directed(parents, counts, conditional)
        null = [each for each in self.impossible if isinstance(each, pr.Prob) and each.law == law]
        if null and (model is not None or wanted):
            raise Unsupported("an impossible event beside an independence")
        return _without(space, scope, table, null) if null else table


def separation(space: Space, scope: Scope, fact: pr.Independent) -> Separation:
    left, right, given = (
        frozenset(cell for variable in group for cell in space.cells(variable, scope))
        for group in (fact.left, fact.right, fact.given)
    )
    return Separation(left - given, right - given, given)


def _last(cells: set[Cell]) -> int:
    return max((index for _, index in cells if index is not None), default=0)


def _scopes(
    space: Space, scope: Scope, loops: Sequence[tuple[t.Symbol, t.Domain]], end: int
) -> Iterator[Scope]:
    if not loops:
        yield scope
        return
    for inner in space.counted(*loops[0], scope, end):
        yield from _scopes(space, inner, loops[1:], end)


def _edges(space: Space, scope: Scope, model: pr.Factorises, cells: set[Cell]) -> Parents:
    """Of a directed model. The variables of one factor, and those of none, have any joint law."""
    edges: Parents = {}
    for term, loops in model.factors:
        assert isinstance(term, pr.Prob)
        for inner in _scopes(space, scope, loops, _last(cells) + 1):
            own, given = (space.cells_in(pr.AllOf(part), inner) for part in (term.events, term.given))
            for place, cell in enumerate(own):
                if cell in edges:
                    raise Unsupported("a factorisation with two factors for one variable")
                edges[cell] = (*given, *own[:place])
    roots = {parent for own in edges.values() for parent in own}
    ordered = sorted(
        roots.union(space.cells_in(pr.AllOf(model.joint.given), scope)) - set(edges), key=in_time_order
    )
    return edges | {cell: tuple(ordered[:place]) for place, cell in enumerate(ordered)}


def _graph(cells: Sequence[Cell], edges: Parents) -> Parents:
    """A cell that the model leaves out comes last, with every earlier cell as a parent."""
    try:
        order = [cell for cell in TopologicalSorter(edges).static_order() if cell in cells]
    except CycleError as error:
        raise Unsupported("a factorisation with a directed cycle") from error
    order += [cell for cell in cells if cell not in edges]
    return {cell: edges.get(cell, tuple(order[:place])) for place, cell in enumerate(order)}


def _from_potentials(
    space: Space,
    scope: Scope,
    model: pr.Factorises,
    cells: list[Cell],
    counts: dict[Cell, int],
    random: Random,
) -> Table:
    own = space.cells_in(model.joint, scope)
    others = [cell for cell in cells if cell not in own]
    rest = prod(counts[cell] for cell in others)
    extended: dict[Row, tuple[Value, Iterator[int]]] = {}

    def weight(row: Row) -> Value:
        if (key := row[: len(own)]) not in extended:
            states = {cell: space.states[cell[0]][at] for cell, at in zip(own, key, strict=True)}
            shares = [random.randint(1, 9) for _ in range(rest)]
            extended[key] = space.value(model.product, {**scope, **states}) / sum(shares), iter(shares)
            if extended[key][0] <= 0:
                raise Rejected
        return extended[key][0] * next(extended[key][1])

    return joint.weighted([*own, *others], counts, weight)


def _without(space: Space, scope: Scope, table: Table, null: list[pr.Prob]) -> Table:
    weights = dict(table.weights)
    for row in weights:
        space.outcome = {cell: space.states[cell[0]][row[at]] for cell, at in table.places.items()}
        if any(space.holds(pr.AllOf((*each.events, *each.given)), scope) for each in null):
            weights[row] = 0
    space.outcome = {}
    return Table(list(table.places), weights)


def _is_null(fact: t.Fact) -> bool:
    is_zero = isinstance(fact, t.Relation) and fact.sign == "=" and fact.right == t.ZERO
    return is_zero and isinstance(fact.children[0], pr.Prob)


def _has_bare_variable(tree: Node) -> bool:
    if isinstance(tree, pr.Prob | pr.Mean | pr.Cdf | pr.OverStates):
        return False
    return isinstance(tree, pr.Variable) or any(map(_has_bare_variable, tree.children))


def _allowed(space: Space, scope: Scope, demands: Sequence[t.Fact], state: Value) -> bool:
    """A demand on a member is one on its whole family."""
    variables = pr.variables_in(*demands)
    if len({variable.name for variable in variables}) > 1:
        raise Unsupported("a relation between random variables as a hypothesis")

    def put(tree: Node) -> Node:
        return t.Number(Fraction(state)) if isinstance(tree, pr.Variable) else tree.map(put)

    return all(space.holds(demand.map(put), scope) for demand in demands)


def _said_positive(fact: t.Fact) -> list[Key]:
    match q.unquantified(fact):
        case t.Relation(">" | ">=", t.Symbol() as symbol, t.ZERO):
            return [symbol.key]
    return []


def _classes(parts: Sequence[Node]) -> dict[str, frozenset[str]]:
    """For each variable, and each name of a state, all the names that have the same states."""
    found = {part.name: frozenset([part.name]) for part in parts if isinstance(part, pr.Variable)}
    for part in parts:
        match part:
            case pr.Takes(variable, value) | pr.OverStates(_, value, variable):
                if isinstance(value, pr.Run) or (isinstance(value, t.Symbol) and not value.arguments):
                    joined = found[variable.name] | found.get(value.name, {value.name})
                    found.update(dict.fromkeys(joined, joined))
    return found


def _counters(trees: Sequence[Node]) -> set[str]:
    """The free letters that say which members are meant."""
    parts = (part for tree in trees for part in distinct_parts(tree))
    places = {key for part in parts if isinstance(part, pr.Variable | pr.Run | t.Range) for key in part.free}
    members = (part for tree in trees for part in distinct_parts(tree) if isinstance(part, t.Symbol))
    places.update(key for part in members for index in part.indices for key in index.free)
    free = frozenset[Key]().union(*(tree.free for tree in trees))
    return {key.name for key in places & free if key == Key(key.name)}


def _state(random: Random, is_measured: bool, *, ties: bool) -> Fraction:
    if ties or not is_measured:
        return Fraction(random.randint(-1, 4))
    return Fraction(random.randint(-8, 16), 4) * random.choice((Fraction(1, 5), 1, 1, 5))


def _number(random: Random, ties: bool, positive: bool) -> Fraction:
    """With `ties` it may well equal a state, and otherwise it never does."""
    size = (
        Fraction(random.randint(1, 4))
        if ties
        else Fraction(random.choice(_ODD), 7) / random.choice((1, 1, 4))
    )
    return size if positive or random.random() < 0.6 else -size


_ODD = [number for number in range(1, 35) if number % 7]
