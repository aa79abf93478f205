"""A polynomial, and logarithms of entries, times a Dirichlet kernel over a simplex of any size.

Entries are averaged as draws from Pólya's urn. A logarithm is a derivative by one exponent.
"""

from __future__ import annotations

from collections.abc import Sequence

from prml_sym.symbolic.analysis.dummies import Conditions, Dummy
from prml_sym.symbolic.analysis.gaussian import entries_of
from prml_sym.symbolic.analysis.kernels import fresh_key, kernel_of
from prml_sym.symbolic.atoms.derivatives import derivative
from prml_sym.symbolic.atoms.elementary import LOG, exp, log
from prml_sym.symbolic.atoms.guards import delta
from prml_sym.symbolic.atoms.matrix import Matrix
from prml_sym.symbolic.atoms.special import gamma, reciprocal_gamma
from prml_sym.symbolic.atoms.symbols import Use, replace_symbol, symbol_entry
from prml_sym.symbolic.form.factoring import reciprocal
from prml_sym.symbolic.form.polynomial import Monomial, Poly


def over_simplex(monomial: Monomial, dummy: Dummy, conditions: Conditions) -> Poly | None:
    """The dummy must be known to lie in the simplex, and the monomial's sums have been taken outside."""
    ring, term = dummy.ring, entries_of(monomial, dummy)
    kernel = kernel_of(term.others, dummy)
    if kernel is None:
        return None
    logarithms = [_row(base, dummy) for base in kernel.logarithms]
    exponent = kernel.exponent + ring.total(log(base) * power for base, power in kernel.powers.items())
    counts = _counts(exponent, dummy)
    if counts is None or any(row is None for row in logarithms):
        return None
    may_be_a_point = not ring.knowledge.is_positive(dummy.shape[0] - 1)  # Over which anything converges.
    asked = conditions.unwritten if term.rows or logarithms or may_be_a_point else conditions
    if not asked.are_positive(*counts.entries()):
        return None
    key = fresh_key(ring)
    if logarithms:
        counts += Matrix.build(counts.height, ring.one, lambda i, j: symbol_entry(Use(key, i, j)))
    value = exp(counts.map(lambda count: log(gamma(count))).total()) * reciprocal_gamma(counts.total())
    value *= _urn(term.rows, counts)
    for row in logarithms:
        assert row is not None
        value = derivative(value, Use(key, row, ring.one))
    return term.summed(replace_symbol(value, key, lambda use: ring.zero))


def _row(base: Poly, dummy: Dummy) -> Poly | None:
    return dummy.row_of(base.as_atom) if base.as_atom else None


def _counts(exponent: Poly, dummy: Dummy) -> Matrix | None:
    """If the exponent is the sum of (a_k - 1) ln x_k, the column a."""
    ring, terms = dummy.ring, []
    for monomial, coefficient in dummy.grouped(exponent).items():
        term = entries_of(monomial, dummy)
        logarithm = None if term.rows else ring.view(ring.monomial(term.others), LOG)
        row = None if logarithm is None else _row(logarithm.operand, dummy)
        if row is None:
            return None
        terms.append((term, row, coefficient))
    return Matrix.build(
        dummy.shape[0],
        ring.one,
        lambda k, _: 1 + ring.total(term.summed(delta(row, k)) * c for term, row, c in terms),
    )


def _urn(rows: Sequence[Poly], counts: Matrix) -> Poly:
    ring, total = counts.ring, counts.total()
    chance = ring.one
    for drawn, row in enumerate(rows):
        alike = ring.total(delta(row, earlier) for earlier in rows[:drawn])
        chance *= (counts.entry(row, ring.one) + alike) * reciprocal(total + drawn)
    return chance
