"""A model's directed graph at given sizes, and random graphs in which stated independences hold."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from itertools import combinations
from random import Random
from typing import NamedTuple

Cell = tuple[str, int | None]
"""One variable: its name and, for a member of a family, its index."""
Parents = dict[Cell, tuple[Cell, ...]]
"""With each cell after its parents."""


class Separation(NamedTuple):
    left: frozenset[Cell]
    right: frozenset[Cell]
    given: frozenset[Cell]


def in_time_order(cell: Cell) -> tuple[int, str]:
    return (-(10**6) if cell[1] is None else cell[1]), cell[0]


def ancestors(cells: Iterable[Cell], parents: Mapping[Cell, Sequence[Cell]]) -> set[Cell]:
    """The cells themselves too."""
    found: set[Cell] = set()
    pending = list(cells)
    while pending:
        if (cell := pending.pop()) not in found:
            found.add(cell)
            pending += parents.get(cell, ())
    return found


def separates(parents: Mapping[Cell, Sequence[Cell]], wanted: Separation) -> bool:
    """By Shachter's Bayes ball: no ball that starts on the left reaches the right."""
    children: dict[Cell, list[Cell]] = {}
    for child, own in parents.items():
        for parent in own:
            children.setdefault(parent, []).append(child)
    seen: set[tuple[Cell, bool]] = set()
    pending = [(cell, True) for cell in wanted.left - wanted.given]
    while pending:
        if (visit := pending.pop()) in seen:
            continue
        seen.add(visit)
        cell, from_child = visit
        observed = cell in wanted.given
        if cell in wanted.right and not observed:
            return False
        if not observed:
            pending += [(child, False) for child in children.get(cell, ())]
        if from_child != observed:
            pending += [(parent, True) for parent in parents.get(cell, ())]
    return True


def thinned(most: Parents, wanted: Sequence[Separation], random: Random) -> Parents:
    """A subgraph with those separations, to which no further edge can be added."""
    if not wanted:
        return most
    edges = [(parent, child) for child, own in most.items() for parent in own]
    random.shuffle(edges)
    kept: dict[Cell, list[Cell]] = {cell: [] for cell in most}
    for parent, child in edges:
        kept[child].append(parent)
        if not all(separates(kept, each) for each in wanted):
            kept[child].pop()
    return {cell: tuple(sorted(own, key=in_time_order)) for cell, own in kept.items()}


def hidden_interactions(cells: Sequence[Cell], wanted: Sequence[Separation]) -> list[frozenset[Cell]]:
    """The sets of three or four cells whose parity may be biased while every separation holds.

    No graph shows such a dependence, which is how pairwise independence falls short of mutual independence.
    """
    sets = (frozenset(chosen) for size in (3, 4) for chosen in combinations(cells, size))
    return [
        each for each in sets if not any(each <= a | b | c and each & a and each & b for a, b, c in wanted)
    ]
