"""Finite products. Positive factors become the exponential of a sum; each other factor has its own atom."""

from __future__ import annotations

from collections.abc import Callable

from prml_sym.symbolic.atoms.elementary import POWER, exp, log, power, rational_power
from prml_sym.symbolic.atoms.guards import guard
from prml_sym.symbolic.atoms.rewriting import substitute
from prml_sym.symbolic.atoms.sums import few_values, nonempty, summation
from prml_sym.symbolic.form.factoring import factor, reciprocal
from prml_sym.symbolic.form.polynomial import (
    NEGATIVE,
    NONZERO,
    POSITIVE,
    ZERO,
    Kind,
    Poly,
    Signs,
    Variable,
    View,
    Writer,
)
from prml_sym.symbolic.form.subscripts import offsets_of
from prml_sym.terms.nodes import Term


class ProductKind(Kind):
    """Its parts are the body, and the guards that choose the factors."""

    def rebuild(self, view: View) -> Poly:
        return product(view.operand, view.bound[0], view.parts[1])

    def derivative(self, view: View, of: Callable[[Poly], Poly]) -> Poly:
        ring, (body, chosen), (variable,) = view.ring, view.parts, view.bound
        if ring.knowledge.is_nonzero(body):
            return view.raised() * summation(chosen * of(body) * reciprocal(body), variable)
        other = ring.variable(*ring.spans[variable])
        differs = guard(ring.index(other) - ring.index(variable), NONZERO)
        rest = product(body.renamed({variable: other}), other, chosen.renamed({variable: other}) * differs)
        return summation(chosen * of(body) * rest, variable)

    def logarithm(self, view: View) -> Poly:
        return summation(view.parts[1] * log(view.operand), *view.bound)

    def signs(self, view: View) -> Signs:
        signs = view.ring.knowledge.signs(view.operand)
        return (NONZERO if signs & NEGATIVE else POSITIVE) | signs & ZERO

    def is_integer(self, view: View) -> bool:
        return view.ring.knowledge.is_integer(view.operand)

    def to_term(self, view: View, writer: Writer) -> Term:
        return writer.product(view)


PRODUCT = ProductKind()


def product(body: Poly, variable: Variable, chosen: Poly) -> Poly:
    """The product of `body` over the values of the variable at which the guards in `chosen` hold."""
    ring, knowledge = body.ring, body.ring.knowledge
    if not chosen or body == 1:
        return ring.one
    if (values := few_values(ring, variable)) is not None:
        kept = [(substitute(chosen, {variable: value}), {variable: value}) for value in values]
        factors = [(guards, substitute(body, at)) for guards, at in kept if guards]
        return ring.product(guards * (value - 1) + 1 for guards, value in factors)
    count = summation(chosen, variable)
    if not knowledge.is_defined(body) and (chosen != 1 or nonempty(ring, variable) != 1):
        return _product_atom(body, variable, chosen)
    number, powers = factor(body)
    result = power(ring.coerce(number), count)
    for base, exponent in powers:
        if knowledge.is_positive(base):
            result *= exp(summation(chosen * log(base), variable) * exponent)
        elif knowledge.is_positive(-base):
            turn = power(ring.coerce(-1 if exponent % 2 else 1), count)
            result *= turn * exp(summation(chosen * log(base), variable) * exponent)
        elif variable not in base.variables:
            result *= rational_power(power(base, count), exponent)
        else:
            result *= rational_power(_of_base(base, variable, chosen), exponent)
    return result


def _of_base(base: Poly, variable: Variable, chosen: Poly) -> Poly:
    """Powers of one base add their exponents, and of two nested products one order is chosen."""
    ring = base.ring
    if (raised := ring.view(base, POWER)) and variable not in raised.operand.variables:
        return power(raised.operand, summation(chosen * raised.parts[1], variable))
    if base.as_atom and base.as_atom[0].kind is PRODUCT:
        inner = ring.open_afresh(base.as_atom)
        (body, guards), (other,) = inner.parts, inner.bound
        if all(variable not in part.variables for part in (guards, *ring.bounds(other))):
            if (raised := ring.view(body, POWER)) and variable not in raised.operand.variables:
                return product(_of_base(body, variable, chosen), other, guards)
            if ring.number(ring.spans[variable]) < ring.number(ring.spans[other]):
                return _product_atom(_product_atom(body, variable, chosen), other, guards)
    return _product_atom(base, variable, chosen)


def _product_atom(body: Poly, variable: Variable, chosen: Poly) -> Poly:
    ring = body.ring
    offsets = [offset for atom in body.atoms for sign, offset in offsets_of(ring, atom, variable) if sign > 0]
    if shift := min((offset.offset for offset in offsets), default=0):
        lower, upper = ring.bounds(variable)
        moved = ring.variable(lower + shift, upper + shift)
        body, chosen = (substitute(part, {variable: ring.index(moved) - shift}) for part in (body, chosen))
        variable = moved
    return ring.atom(PRODUCT, None, (body, chosen), (variable,))
