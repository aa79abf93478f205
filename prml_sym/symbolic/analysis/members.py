"""Expectations over a family whose members are independent, though their indices may coincide.

The mean of a product is the sum, over all partitions of its factors, of the blocks' joint cumulants. A
cumulant is 0 unless its factors read one member, so each block brings Kronecker deltas.
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from math import factorial

from prml_sym.symbolic.analysis.laws import partitions
from prml_sym.symbolic.atoms.elementary import EXP, exp, log
from prml_sym.symbolic.atoms.guards import delta
from prml_sym.symbolic.atoms.products import PRODUCT, product
from prml_sym.symbolic.atoms.rewriting import rebuilt, rewrite, views
from prml_sym.symbolic.atoms.sums import flatten, summation
from prml_sym.symbolic.atoms.symbols import SYMBOL, Use, symbol_entry, use_of
from prml_sym.symbolic.form.polynomial import (
    Atom,
    Factor,
    Monomial,
    Poly,
    Variable,
    View,
    is_guard,
    is_natural,
)
from prml_sym.terms.node import Key

Member = tuple[Poly, ...]


@dataclass(frozen=True)
class RandomFamily:
    keys: frozenset[Key]
    outcome: Variable
    member_of: Callable[[Use], Member | None]
    """The first indices of a random symbol, which pick its member; None if it is not in this family."""
    alone: Callable[[Poly, Member], Poly]
    """The mean over one member, of something that reads no other unless it is known to differ."""

    def touches(self, atom: Atom) -> bool:
        return self.outcome in atom[1] and not self.keys.isdisjoint(atom[0].symbols)

    def _member(self, view: View) -> Member | None:
        if view.kind is not SYMBOL or view.label.key not in self.keys:
            return None
        use = use_of(view)
        return self.member_of(use) if use.indices[-1].as_variable == self.outcome else None

    def members(self, poly: Poly) -> list[Member]:
        found = (self._member(view) for view in views(poly, SYMBOL) if self.touches(view.atom))
        return list(dict.fromkeys(member for member in found if member is not None))

    def replaced(self, poly: Poly, member: Member, value: Callable[[Use], Poly]) -> Poly:
        return rewrite(
            poly,
            self.touches,
            lambda view: value(use_of(view)) if self._member(view) == member else rebuilt(view),
        )

    def moved(self, poly: Poly, old: Member, new: Member) -> Poly:
        def value(use: Use) -> Poly:
            return symbol_entry(use._replace(indices=(*new, *use.indices[len(new) :])))

        return poly if old == new else self.replaced(poly, old, value)

    def mean(self, poly: Poly, otherwise: Callable[[Poly], Poly]) -> Poly:
        """`otherwise` gives the mean of a monomial in which one factor reads several members."""
        ring, total = poly.ring, poly.ring.zero
        for monomial, coefficient in poly.grouped(lambda atom: self.touches(atom) or is_guard(atom)).items():
            ring.budget.spend(3)
            factors, bound = flatten(ring, monomial, self.touches)
            value = self._of_product(ring.monomial(factors), factors)
            total += (
                otherwise(ring.monomial(monomial)) if value is None else summation(value, *bound)
            ) * coefficient
        return total

    def _of_product(self, whole: Poly, factors: Monomial) -> Poly | None:
        ring = whole.ring
        reading: dict[Member, list[Factor]] = {}
        rest = ring.one
        for factor in factors:
            unit = ring.monomial((factor,))
            members = self.members(unit) if self.touches(factor[0]) else []
            if len(members) > 1 or any(not i.variables <= unit.variables for m in members for i in m):
                return self._over_members(whole, factors)
            if members:
                reading.setdefault(members[0], []).append(factor)
            else:
                rest *= unit
        return rest * self._by_cumulants(
            [(m, ring.monomial(tuple(found))) for m, found in reading.items()], whole
        )

    def _by_cumulants(self, parts: list[tuple[Member, Poly]], like: Poly) -> Poly:
        ring = like.ring

        @cache
        def moment(block: tuple[int, ...], member: Member) -> Poly:
            return self.alone(
                ring.product(self.moved(parts[n][1], parts[n][0], member) for n in block), member
            )

        @cache
        def cumulant(block: tuple[int, ...]) -> Poly:
            member = parts[block[0]][0]
            alike = ring.product(
                delta(*pair) for n in block[1:] for pair in zip(member, parts[n][0], strict=True)
            )
            return alike and alike * ring.total(
                ring.product(moment(piece, member) for piece in pieces)
                * ((-1) ** (len(pieces) - 1) * factorial(len(pieces) - 1))
                for pieces in partitions(block)
            )

        return ring.total(ring.product(map(cumulant, blocks)) for blocks in partitions(range(len(parts))))

    def _over_members(self, whole: Poly, factors: Monomial) -> Poly | None:
        """Products over one range, with a member of its own in each factor, have the product of the means."""
        ring, body = whole.ring, whole.ring.one
        if any(atom[0].kind is not PRODUCT or not is_natural(count) for atom, count in factors):
            return self._of_exponential(whole, factors)
        opened = [(ring.open_afresh(atom), int(count)) for atom, count in factors]
        (index,) = opened[0][0].bound
        for view, count in opened:
            if view.parts[1] != 1 or ring.spans[view.bound[0]] != ring.spans[index]:
                return None
            body *= view.operand.renamed({view.bound[0]: index}) ** count
        if self.members(body) != [(ring.index(index),)]:
            return None
        return product(self.alone(body, (ring.index(index),)), index, ring.one)

    def _of_exponential(self, whole: Poly, factors: Monomial) -> Poly | None:
        """The exponential of a sum over distinct members has the product of their means as its mean."""
        ring = whole.ring
        exponent, index = ring.zero, None
        for atom, count in factors:
            if atom[0].kind is not EXP:
                return None
            inner, bound = flatten(ring, ring.open(atom).operand.key[0][0], self.touches)
            if len(bound) != 1 or (index is not None and ring.spans[index] != ring.spans[bound[0]]):
                return None
            index = bound[0] if index is None else index
            exponent += ring.monomial(inner).renamed({bound[0]: index}) * count
        if index is None or self.members(exponent) != [(ring.index(index),)]:
            return None
        mean = self.alone(exp(exponent), (ring.index(index),))
        return exp(summation(log(mean), index)) if ring.knowledge.is_positive(mean) else None
