"""Other goals that are 0 only where a given one is. They are larger, so they are tried late and briefly."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import combinations, islice

from prml_sym.symbolic.atoms.elementary import ABS
from prml_sym.symbolic.atoms.special import ARCTAN, ERF, RECIPROCAL_GAMMA
from prml_sym.symbolic.atoms.sums import summation
from prml_sym.symbolic.atoms.symbols import SYMBOL
from prml_sym.symbolic.form.polynomial import NONNEGATIVE, ZERO, Atom, Poly
from prml_sym.symbolic.tactics.equations import is_axis_like

MOST_SQUARED_TERMS = 12
MOST_PAIRS = 3


def with_roots_squared(poly: Poly) -> Iterator[Poly]:
    """For l - r with l and r of one sign and a root in r, l^2 - r^2."""
    ring = poly.ring
    roots = {m: c for m, c in poly.terms.items() if any(e % 1 or atom[0].kind is ABS for atom, e in m)}
    splits = [roots, *({monomial: c} for monomial, c in roots.items() if len(poly.terms) == 2)]
    for right in dict.fromkeys(-Poly(ring, terms) for terms in splits if terms):
        left = poly + right
        is_short = left and len(left.terms) * len(right.terms) <= MOST_SQUARED_TERMS
        if is_short and any(
            ring.knowledge.has_sign(left * turn, NONNEGATIVE)
            and ring.knowledge.has_sign(right * turn, NONNEGATIVE)
            for turn in (1, -1)
        ):
            yield left * left - right * right
            return


def as_squared_norm(poly: Poly) -> Iterator[Poly]:
    """A vector or a matrix is 0 if its length is."""
    axes = [v for v in poly.ring.knowledge.unpinned(poly.variables) if is_axis_like(poly, v)]
    if axes and len(poly.terms) <= MOST_SQUARED_TERMS:
        yield summation(poly * poly, *axes)


def nonzero_multiples(poly: Poly) -> Iterator[Poly]:
    """Times a difference that is assumed not to be 0, such as that of two eigenvalues."""
    knowledge = poly.ring.knowledge
    for fact in list(knowledge.facts):
        is_stated = fact.sources and not fact.variables and fact.condition is None
        if (
            is_stated
            and not fact.signs & ZERO
            and len(fact.poly.terms) > 1
            and knowledge.is_nonzero(fact.poly)
        ):
            yield poly * fact.poly


def alike_functions(poly: Poly) -> Iterator[tuple[Atom, Poly, list[Poly]]]:
    """Pairs of outermost values of one function, with the differences of their arguments."""
    ring = poly.ring
    calls = [
        ring.open(atom) for atom in poly.atoms if atom[0].kind in (SYMBOL, ERF, ARCTAN, RECIPROCAL_GAMMA)
    ]
    calls = [view for view in calls if view.kind is not SYMBOL or view.label.key.arguments]
    calls = [view for view in calls if ring.knowledge.is_defined(view.raised())]
    pairs = (
        pair
        for pair in combinations(calls, 2)
        if (pair[0].kind, pair[0].label) == (pair[1].kind, pair[1].label)
    )
    for first, second in islice(pairs, MOST_PAIRS):
        if [ring.spans[v] for v in first.bound] == [ring.spans[v] for v in second.bound]:
            names = dict(zip(second.bound, first.bound, strict=True))
            gaps = [a - b.renamed(names) for a, b in zip(first.parts, second.parts, strict=True)]
            if not any(gap.constant for gap in gaps):
                yield second.atom, first.raised(), gaps
