"""The subscripts that occur in a normal form. They say how to shift a sum, and where a rule may apply."""

from __future__ import annotations

from collections.abc import Hashable, Iterator, Sequence
from itertools import islice, product

from prml_sym.symbolic.form.polynomial import Atom, Head, Poly, Variable
from prml_sym.symbolic.form.ring import Ring

Subscript = tuple[Hashable, Poly]
"""A position, such as the first index of the family x, and what stands there."""

MOST_INSTANCES = 40


def _in_head(ring: Ring, head: Head, arity: int) -> tuple[Subscript, ...]:
    if ("subscripts", head) not in ring.memo:
        found = [*head.kind.subscripts(head), *(s for part in head.parts for s in subscripts(part))]
        free = (s for s in found if all(slot < arity for slot in s[1].variables))
        ring.memo["subscripts", head] = tuple(dict.fromkeys(free))
    known: tuple[Subscript, ...] = ring.memo["subscripts", head]
    return known


def subscripts(poly: Poly) -> list[Subscript]:
    """At any depth, leaving out those that mention a bound variable."""
    found = []
    for head, arguments in poly.atoms:
        names = dict(enumerate(arguments))
        found += [(place, value.renamed(names)) for place, value in _in_head(poly.ring, head, len(arguments))]
    return list(dict.fromkeys(found))


def _linear(value: Poly, variable: Variable) -> tuple[int, Poly] | None:
    """If `value` is ±variable plus something with no variable, the sign and that offset."""
    if value.variables != {variable}:
        return None
    index = value.ring.index(variable)
    if value == index:
        return 1, value.ring.zero
    return next(((d, value - index * d) for d in (1, -1) if not (value - index * d).variables), None)


def offsets_of(ring: Ring, atom: Atom, variable: Variable) -> list[tuple[int, Poly]]:
    """The sign and the offset with which `variable` stands in each subscript."""
    head, arguments = atom
    if variable not in arguments:
        return []
    slot = arguments.index(variable)
    if ("offsets", head, slot) not in ring.memo:
        uses = (_linear(value, slot) for _, value in _in_head(ring, head, len(arguments)))
        ring.memo["offsets", head, slot] = [use for use in uses if use]
    known: list[tuple[int, Poly]] = ring.memo["offsets", head, slot]
    return known


def candidates(pattern: Poly, variable: Variable, targets: Sequence[Subscript]) -> list[Poly]:
    """The values of `variable` at which one of the pattern's subscripts becomes one of the targets."""
    found = []
    for place, value in subscripts(pattern):
        if use := _linear(value, variable):
            found += [(target - use[1]) * use[0] for where, target in targets if where == place]
    return list(dict.fromkeys(found))


def assignments(options: dict[Variable, list[Poly]]) -> Iterator[dict[Variable, Poly]]:
    for values in islice(product(*options.values()), MOST_INSTANCES):
        yield dict(zip(options, values, strict=True))
