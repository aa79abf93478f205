"""Orders the variables of a summed monomial by their place in it, so that their names do not matter.

Colours are refined until they are stable. Tied free variables are tried in every order, which finds the
sum's symmetries. Of tied bound variables any one is taken: in chains, cycles and trees they are
interchangeable, and elsewhere the worst outcome is that two equal sums are not recognised as equal.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Any

from prml_sym.symbolic.form.polynomial import Monomial, Variable, arrangements
from prml_sym.symbolic.form.ring import Ring

MOST_ORDERS = 24
Colours = dict[Variable, int]


def orders(ring: Ring, monomial: Monomial, bound: Sequence[Variable]) -> Iterator[list[Variable]]:
    """Candidate orders of all the monomial's variables, the free ones first."""
    start: dict[Variable, Any] = {v: -1 for atom, _ in monomial for v in atom[1]}
    start.update({variable: ring.number(ring.spans[variable]) for variable in bound})
    return islice(_search(ring, monomial, _ranked(start), frozenset(bound)), MOST_ORDERS)


def _search(
    ring: Ring, monomial: Monomial, colours: Colours, bound: frozenset[Variable]
) -> Iterator[list[Variable]]:
    colours = _refined(ring, monomial, colours)
    ordered = sorted(colours, key=colours.__getitem__)
    tie = next(
        (colours[a] for a, b in zip(ordered, ordered[1:], strict=False) if colours[a] == colours[b]), -1
    )
    if tie < 0:
        yield ordered
        return
    tied = [variable for variable in ordered if colours[variable] == tie]
    for chosen in tied[:1] if tied[0] in bound else tied:
        apart = _ranked({variable: (colour, variable != chosen) for variable, colour in colours.items()})
        yield from _search(ring, monomial, apart, bound)


def _refined(ring: Ring, monomial: Monomial, colours: Colours) -> Colours:
    while (count := len(set(colours.values()))) < len(colours):
        ring.budget.spend(len(monomial))
        places: dict[Variable, list[Any]] = {variable: [] for variable in colours}
        for atom, exponent in monomial:
            for arguments in arrangements(atom):
                neighbours = [colours[variable] for variable in arguments]
                for place, variable in enumerate(arguments):
                    places[variable].append((atom[0], exponent, place, neighbours))
        colours = _ranked({v: (colours[v], sorted(found)) for v, found in places.items()})
        if len(set(colours.values())) == count:
            break
    return colours


def _ranked(signatures: dict[Variable, Any]) -> Colours:
    colours: Colours = {}
    previous, rank = None, -1
    for variable in sorted(signatures, key=signatures.__getitem__):
        if signatures[variable] != previous:
            previous, rank = signatures[variable], rank + 1
        colours[variable] = rank
    return colours
