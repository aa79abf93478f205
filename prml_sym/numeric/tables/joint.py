"""One joint distribution as a table of exact weights."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from itertools import product
from math import prod
from operator import itemgetter
from random import Random

from prml_sym.numeric.tables.graphs import Cell, Parents

Value = Fraction | float
Row = tuple[int, ...]
"""The position of each cell's state among its states."""
_TOTAL = 100


class Table:
    def __init__(self, cells: Sequence[Cell], weights: Mapping[Row, int | Value]) -> None:
        self.places = {cell: place for place, cell in enumerate(cells)}
        self.weights = weights
        self.total = sum(weights.values())
        self._marginals: dict[tuple[Cell, ...], dict[Row, Value]] = {}

    def tilted(self, step: Fraction, random: Random) -> Table:
        moved = {row: weight * (1 + step * random.randint(-9, 9) / 9) for row, weight in self.weights.items()}
        return Table(list(self.places), moved)

    def marginal(self, cells: tuple[Cell, ...]) -> dict[Row, Value]:
        if not cells:
            return {(): Fraction(1)}
        if cells not in self._marginals:
            places = [self.places[cell] for cell in cells]
            pick = itemgetter(*places) if len(places) > 1 else lambda row: (row[places[0]],)
            sums: dict[Row, int | Value] = {}
            for row, weight in self.weights.items():
                key = pick(row)
                sums[key] = sums.get(key, 0) + weight
            self._marginals[cells] = {row: Fraction(1) * weight / self.total for row, weight in sums.items()}
        return self._marginals[cells]


def distribution(states: int, random: Random, skew: int) -> list[int]:
    """Positive weights with a fixed total. With no `skew` they are all equal."""
    if not skew:
        return [1] * states
    shares = [random.random() ** skew + 1e-9 for _ in range(states)]
    weights = [1 + int((_TOTAL - states) * share / sum(shares)) for share in shares]
    weights[random.randrange(states)] += _TOTAL - sum(weights)
    return weights


def directed(
    parents: Parents, counts: Mapping[Cell, int], conditional: Callable[[Cell, Row], list[int]]
) -> Table:
    """`conditional` gives a cell's distribution at a state of its parents."""
    cells = list(parents)
    rows: dict[Row, int] = {(): 1}
    for cell, own in parents.items():
        places = [cells.index(parent) for parent in own]
        drawn: dict[Row, list[int]] = {}
        longer: dict[Row, int] = {}
        for row, weight in rows.items():
            key = tuple([row[place] for place in places])
            if key not in drawn:
                drawn[key] = conditional(cell, key)
            for state in range(counts[cell]):
                longer[*row, state] = weight * drawn[key][state]
        rows = longer
    return Table(cells, rows)


def weighted(
    cells: Sequence[Cell], counts: Mapping[Cell, int], weight: Callable[[Row], int | Value]
) -> Table:
    return Table(cells, {row: weight(row) for row in product(*(range(counts[cell]) for cell in cells))})


def with_parity(cells: Sequence[Cell], counts: Mapping[Cell, int], among: frozenset[Cell]) -> Table:
    """Any cells that leave out one of `among` are independent and uniform."""
    places = [place for place, cell in enumerate(cells) if cell in among]
    return weighted(cells, counts, lambda row: 2 + prod({0: 1, 1: -1}.get(row[at], 0) for at in places))
