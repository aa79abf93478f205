"""Changes of variable. They are made only in a whole written integral, which must converge.

The changes tried are those that make an arbitrary function's argument the variable itself, the one that
makes a Gaussian factor standard, turns of a circle, and polar coordinates.
"""

from __future__ import annotations

from collections.abc import Iterator
from fractions import Fraction
from itertools import islice

from prml_sym.symbolic.analysis.dummies import WHOLE_LINE, Dummy, inside
from prml_sym.symbolic.analysis.gaussian import quadratic_of
from prml_sym.symbolic.analysis.integrals import integral
from prml_sym.symbolic.analysis.polar import over_shells
from prml_sym.symbolic.atoms.elementary import EXP, absolute, pi, rational_power
from prml_sym.symbolic.atoms.inverses import determinant, inverse, is_invertible
from prml_sym.symbolic.atoms.matrix import Matrix
from prml_sym.symbolic.atoms.rewriting import views
from prml_sym.symbolic.atoms.special import COSINE, SINE
from prml_sym.symbolic.atoms.symbols import SYMBOL, use_of
from prml_sym.symbolic.form.factoring import reciprocal
from prml_sym.symbolic.form.polynomial import Poly

MOST_CHANGES = 3

Change = tuple[Matrix, Matrix]
"""The new variable is the first times the old one, plus the second."""


def after_changes(body: Poly, dummy: Dummy) -> Iterator[Poly]:
    """Other normal forms of the integral of `body`."""
    if dummy.region.form not in ("line", "space") or dummy.shape[1] != 1:
        return
    yield from _around_the_circle(body, dummy)
    changes = dict.fromkeys((*_to_arguments(body, dummy), *_to_standard(body, dummy)))
    for slope, shift in islice(changes, MOST_CHANGES):
        if is_invertible(slope) and (value := _changed(body, dummy, slope, shift)) is not None:
            yield value
    if dummy.region.form == "space" and (value := over_shells(body, dummy)) is not None:
        yield value


def _around_the_circle(body: Poly, dummy: Dummy) -> Iterator[Poly]:
    """A periodic integrand over one period, turned by each other angle in it."""
    ring, (form, lower, upper), turn = dummy.ring, dummy.region, 2 * pi(dummy.ring)
    if form != "line" or lower is None or upper is None or upper - lower != turn:
        return
    if dummy.at(body, dummy.value + turn) != body:
        return
    angles = dict.fromkeys(view.operand for view in views(body, SINE, COSINE))
    fixed = [angle for angle in angles if angle.variables <= body.variables - {dummy.variable}]
    for angle in [ring.zero] * bool(lower) + fixed[:1] + [-angle for angle in fixed[:1]]:
        yield integral(dummy.at(body, dummy.value + angle), dummy.between(ring.zero, turn))


def _to_arguments(body: Poly, dummy: Dummy) -> Iterator[Change]:
    ring, size = dummy.ring, dummy.shape[0]
    uses = (
        use_of(view)
        for view in views(body, SYMBOL)
        if view.label.key.arguments and dummy.variable in view.atom[1]
    )
    for argument in dict.fromkeys(argument for use in uses for argument in use.arguments):
        if (argument.height, argument.width) != (size, ring.one) or argument == dummy.matrix:
            continue
        row, column = ring.variable(ring.one, size), ring.variable(ring.one, size)
        entry = argument.entry(ring.one if size == 1 else ring.index(row), ring.one)
        form = quadratic_of(entry, dummy) if entry.variables <= body.variables | {row} else None
        if form is not None and form.precision.is_zero:
            slope = form.linear.entry(ring.one if size == 1 else ring.index(column), ring.one)
            yield (
                Matrix.unbound(slope, row, column),
                Matrix.unbound(form.constant, row, ring.variable(ring.one, ring.one)),
            )


def _to_standard(body: Poly, dummy: Dummy) -> Iterator[Change]:
    ring = dummy.ring
    for monomial in dummy.grouped(body) if dummy.region.form == "line" else ():
        parts = (ring.open(atom).operand * count for atom, count in monomial if atom[0].kind is EXP)
        form = quadratic_of(ring.total(parts), dummy)
        if (
            form is None
            or not ring.knowledge.is_positive(form.precision.cell)
            or form.precision.cell == 1
            and form.linear.is_zero
        ):
            continue
        root = rational_power(form.precision.cell, Fraction(1, 2))
        yield Matrix.scalar(root), -form.linear.scaled(reciprocal(root))


def _changed(body: Poly, dummy: Dummy, slope: Matrix, shift: Matrix) -> Poly | None:
    ring, new, stretch = dummy.ring, Dummy.over(dummy.ring, dummy.region), absolute(determinant(slope))
    if dummy.region.form == "line" and dummy.region != WHOLE_LINE:
        lower, upper = (None if end is None else slope.cell * end + shift.cell for end in dummy.region[1:])
        if ring.knowledge.is_positive(-slope.cell):
            lower, upper = upper, lower
        elif lower is not None and upper is not None:
            stretch = slope.cell
        elif not ring.knowledge.is_positive(slope.cell):
            return None
        new = new.between(lower, upper)
    with inside(new):
        old = inverse(slope) @ (new.matrix - shift)
        moved = dummy.replaced(body, old.entry)
    return integral(moved * reciprocal(stretch), new)
