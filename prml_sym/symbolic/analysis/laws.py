"""The mean of a normal form over one variable that has a named density."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import TypeVar

from prml_sym.symbolic.analysis.dummies import Conditions, Dummy, Region, inside
from prml_sym.symbolic.analysis.gaussian import entries_of, gaussian_average
from prml_sym.symbolic.analysis.integrals import integral
from prml_sym.symbolic.analysis.series import infinite_sum, with_binomials_summed
from prml_sym.symbolic.analysis.wishart import wishart_average
from prml_sym.symbolic.atoms.guards import delta
from prml_sym.symbolic.atoms.matrix import Matrix
from prml_sym.symbolic.atoms.sums import summation
from prml_sym.symbolic.context.lowering import Lowering
from prml_sym.symbolic.form.budget import OutOfBudget, Unsupported
from prml_sym.symbolic.form.polynomial import Monomial, Poly
from prml_sym.terms import nodes as t
from prml_sym.terms.abbreviations import Image, image_of, support

MOST_PARTITIONED = 6
Item = TypeVar("Item")


def partitions(items: Sequence[Item]) -> Iterator[list[tuple[Item, ...]]]:
    """Every way to divide the items into blocks. A block keeps their order."""
    if len(items) > MOST_PARTITIONED:
        raise OutOfBudget("a moment of too many members")
    if not items:
        yield []
        return
    for blocks in partitions(items[1:]):
        yield [(items[0],), *blocks]
        for place, block in enumerate(blocks):
            yield [*blocks[:place], (items[0], *block), *blocks[place + 1 :]]


def region_of(scope: Lowering, variable: t.Term, domain: t.Domain) -> Region:
    if isinstance(domain, t.Interval):
        if domain.lower == t.INFINITY or domain.upper == -t.INFINITY:
            raise Unsupported("an interval that runs down from infinity")
        return Region("line", scope.end(domain.lower), scope.end(domain.upper))
    height, width = map(scope.scalar, variable.shape)
    if isinstance(domain, t.Simplex):
        return Region("simplex", height, width)
    if not isinstance(domain, t.Space):
        raise Unsupported("an integral over such a set")
    return Region("line") if height == width == 1 else Region("space", height, width)


def dummy_for(scope: Lowering, density: t.Density) -> Dummy:
    domain = support(density)
    return Dummy.over(
        scope.ring,
        region_of(scope, density.value, t.REALS if isinstance(domain, t.Range | t.Finite) else domain),
    )


def average(poly: Poly, dummy: Dummy, density: t.Density, scope: Lowering, conditions: Conditions) -> Poly:
    """`scope` gives the parameters their meaning, and learns nothing."""
    ring = dummy.ring
    if image := image_of(density):
        return _through(image, poly, dummy, scope, conditions)
    if density.family == "Wishart":
        return wishart_average(poly, dummy, conditions.unwritten, *map(scope.matrix, density.parameters))
    if density.family in ("Poisson", "GeomFailures", "Discrete"):
        return _over_counts(poly, dummy, density, scope, conditions)
    if density.family == "Bern":
        chance = scope.scalar(density.parameters[0])
        outcomes = ((ring.one, chance), (ring.zero, 1 - chance))
        return ring.total(dummy.at(poly, value) * weight for value, weight in outcomes if weight)
    if density.family == "Bin" and all(_is_low_moment(monomial, dummy) for monomial in dummy.grouped(poly)):
        return _multinomial(poly, dummy, *map(scope.matrix, reversed(density.parameters)))
    if density.family == "Bin":
        count = ring.variable(ring.zero, scope.scalar(density.parameters[0]))
        weight = _density_at(Matrix.scalar(ring.index(count)), density, scope)
        return with_binomials_summed(summation(dummy.at(poly, ring.index(count)) * weight, count))
    if density.family == "Mult":
        return _multinomial(poly, dummy, *map(scope.matrix, density.parameters))
    groups = dummy.grouped(poly)
    done = groups.get((), ring.zero)
    left = poly - done
    if density.family == "Normal":
        done, left = gaussian_average(poly, dummy, *map(scope.matrix, density.parameters))
        conditions = conditions.unwritten if done else conditions
    if not left:
        return done
    with inside(dummy):
        body = dummy.refreshed(left) * _density_at(dummy.matrix, density, scope)
    return done + integral(body, dummy, conditions)


def _through(image: Image, poly: Poly, dummy: Dummy, scope: Lowering, conditions: Conditions) -> Poly:
    source, variable = dummy_for(scope, image.source), image.source.value
    assert isinstance(variable, t.Symbol)
    with inside(source):
        values = [scope.binding(variable, source.matrix).matrix(value) for value in image.values]
        body = dummy.ring.total(dummy.replaced(poly, value.entry) for value in values).over(len(values))
    return average(body, source, image.source, scope, conditions)


def _over_counts(
    poly: Poly, dummy: Dummy, density: t.Density, scope: Lowering, conditions: Conditions
) -> Poly:
    ring, counts = dummy.ring, support(density)
    assert isinstance(counts, t.Range)
    count = ring.variable(scope.scalar(counts.lower), scope.end(counts.upper))
    constant = dummy.grouped(poly).get((), ring.zero)
    body = dummy.at(poly - constant, ring.index(count))
    body *= _density_at(Matrix.scalar(ring.index(count)), density, scope)
    is_series = counts.upper == t.INFINITY
    return constant + (infinite_sum(body, count, conditions) if is_series else summation(body, count))


def _is_low_moment(monomial: Monomial, dummy: Dummy) -> bool:
    term = entries_of(monomial, dummy)
    return not term.others and len(term.rows) <= MOST_PARTITIONED


def _density_at(value: Matrix, density: t.Density, scope: Lowering) -> Poly:
    point = t.Symbol("the value", density.value.shape)
    return scope.binding(point, value).scalar(t.Density(density.family, point, density.parameters))


def _multinomial(poly: Poly, dummy: Dummy, chances: Matrix, trials: Matrix) -> Poly:
    """A count is a sum over trials, and the entries in one block come from one trial."""
    ring = dummy.ring

    def share(blocks: list[tuple[Poly, ...]]) -> Poly:
        alike = ring.product(delta(block[0], row) for block in blocks for row in block[1:])
        draws = (chances.entry(block[0], ring.one) * (trials.cell - n) for n, block in enumerate(blocks))
        return alike * ring.product(draws)

    total = ring.zero
    for monomial, coefficient in dummy.grouped(poly).items():
        term = entries_of(monomial, dummy)
        if term.others:
            raise Unsupported("the mean of such a function of multinomial counts")
        total += term.summed(ring.total(map(share, partitions(term.rows)))) * coefficient
    return total
