"""Eigenvalues, as the certified roots of the characteristic polynomial."""

from __future__ import annotations

from flint import arb, ctx, fmpq, fmpq_mat

from prml_sym.numeric.arithmetic.budget import Imprecise, Uncomputable, Undefined, meter
from prml_sym.numeric.arithmetic.matrices import Value, entries_of, size_of, transpose
from prml_sym.numeric.arithmetic.scalars import MAX_EXACT_BITS, ZERO, Layer, Scalar, may_be_zero


def midpoint(number: Scalar) -> Scalar:
    if type(number) is not arb:
        return fmpq(number)
    mantissa, exponent = number.mid().man_exp()
    if exponent > MAX_EXACT_BITS:
        raise Imprecise("a number is too large")
    if exponent < -2 * MAX_EXACT_BITS - ctx.prec:
        return ZERO
    return fmpq(mantissa) * fmpq(2) ** int(exponent)


def eigenvalues(value: Value) -> list[Scalar]:
    """The largest first. One that is rational is exact if the matrix is."""
    (size, columns), entries = size_of(value), entries_of(value)
    if size != columns:
        raise Undefined("a matrix is not square")
    if size == 1:
        return entries
    if any(isinstance(entry, Layer) for entry in entries):
        raise Uncomputable("an eigenvalue is differentiated")
    meter.charge(8 * size**3)
    if all(type(entry) is fmpq for entry in entries):
        return _roots(fmpq_mat(size, size, entries))
    pairs = list(zip(entries, entries_of(transpose(value)), strict=True))
    if not all(may_be_zero(entry - mirrored) for entry, mirrored in pairs):
        raise Uncomputable("the eigenvalues of an inexact matrix that is not symmetric are wanted")
    centre = [(midpoint(entry) + midpoint(mirrored)) / 2 for entry, mirrored in pairs]
    # By Weyl's inequality, none moves by more than the norm of the change.
    error = sum((abs(arb(entry) - middle) for entry, middle in zip(entries, centre, strict=True)), arb(0))
    return [root + arb(0, error.abs_upper()) for root in _roots(fmpq_mat(size, size, centre))]


def _roots(square: Value) -> list[Scalar]:
    found: list[Scalar] = []
    for factor, times in square.charpoly().factor()[1]:
        if factor.degree() == 1:
            found += [ZERO - factor[0] / factor[1]] * times
            continue
        for root, _ in factor.complex_roots():
            if not root.imag.is_zero():
                raise Undefined("an eigenvalue is not real")
            found += [root.real] * times
    return sorted(found, key=midpoint, reverse=True)
