"""The closed form of one monomial's integral over an interval: by a kernel, or by an antiderivative."""

from __future__ import annotations

from prml_sym.symbolic.analysis.antiderivatives import by_antiderivative
from prml_sym.symbolic.analysis.dummies import Conditions, Dummy, Region, has_arbitrary_function, inside
from prml_sym.symbolic.analysis.gaussian import over_space
from prml_sym.symbolic.analysis.kernels import euler_integral
from prml_sym.symbolic.atoms.elementary import ABS, EXP, LOG, exp, log
from prml_sym.symbolic.atoms.rewriting import views
from prml_sym.symbolic.form.factoring import reciprocal
from prml_sym.symbolic.form.polynomial import POSITIVE, Monomial, Poly, is_natural


def over_interval(monomial: Monomial, dummy: Dummy, conditions: Conditions) -> Poly | None:
    ring, (_, lower, upper) = dummy.ring, dummy.region
    term = ring.monomial(monomial)
    if all(atom == dummy.value.as_atom and is_natural(exponent) for atom, exponent in monomial):
        degree = int(monomial[0][1]) + 1 if monomial else 1
        return None if lower is None or upper is None else (upper**degree - lower**degree).over(degree)
    value = None
    if not has_arbitrary_function(term, dummy):
        value = _by_kernel(monomial, dummy, conditions)
    return by_antiderivative(term, dummy) if value is None else value


def _by_kernel(monomial: Monomial, dummy: Dummy, conditions: Conditions) -> Poly | None:
    ring, (_, lower, upper) = dummy.ring, dummy.region
    term, new = ring.monomial(monomial), Dummy.positive(ring)
    if lower is not None and upper is not None:
        if dummy.extent != POSITIVE:
            return None
        unit = Dummy.over(ring, Region("line", ring.zero, ring.one))
        return _substituted(
            term, dummy, unit, lower + (upper - lower) * unit.value, upper - lower, conditions
        )
    if lower == 0 and (value := _by_logarithm(term, dummy, conditions)) is not None:
        return value
    if lower is not None:
        return _substituted(term, dummy, new, lower + new.value, ring.one, conditions)
    if upper is not None:
        return _substituted(term, dummy, new, upper - new.value, ring.one, conditions)
    for method in (over_space, _by_exponential, _by_halves):
        if (value := method(monomial, dummy, conditions)) is not None:
            return value
    return None


def _substituted(
    term: Poly, old: Dummy, new: Dummy, value: Poly, stretch: Poly, conditions: Conditions
) -> Poly | None:
    """The integral of Euler's kernels, after `old` is given `value`, whose slope has the size `stretch`."""
    total = term.ring.zero
    with inside(new):
        groups = new.grouped(old.at(term, value) * stretch)
        for monomial, coefficient in groups.items():
            is_all = len(groups) == 1 and term.ring.knowledge.is_nonzero(coefficient)
            part = euler_integral(monomial, new, conditions if is_all else conditions.unwritten)
            if part is None:
                return None
            total += part * coefficient
    return total


def _by_exponential(monomial: Monomial, dummy: Dummy, conditions: Conditions) -> Poly | None:
    """By u = exp(a x), as for the logistic and Gumbel densities."""
    ring, new = dummy.ring, Dummy.positive(dummy.ring)
    term = ring.monomial(monomial)
    nested = (part for atom, _ in monomial for part in ring.open(atom).parts)
    for view in (view for part in nested for view in views(part, EXP)):
        if (line := dummy.linear(view.operand)) and line[0].variables <= term.variables:
            rate = next((rate for rate in (line[0], -line[0]) if ring.knowledge.is_positive(rate)), None)
            if rate is not None:
                value = log(new.value) * reciprocal(rate)
                return _substituted(term, dummy, new, value, reciprocal(rate * new.value), conditions)
    return None


def _by_logarithm(term: Poly, dummy: Dummy, conditions: Conditions) -> Poly | None:
    """By x = exp(u) on (0, ∞), as for the log-normal density."""
    if not {EXP, LOG} <= term.kinds:
        return None
    new = Dummy.over(dummy.ring, Region("line"))
    groups = new.grouped(dummy.at(term * dummy.value, exp(new.value)))
    if len(groups) != 1:
        return None
    ((monomial, coefficient),) = groups.items()
    value = over_space(monomial, new, conditions.unwritten)
    return None if value is None else value * coefficient


def _by_halves(monomial: Monomial, dummy: Dummy, conditions: Conditions) -> Poly | None:
    """Either side of the root of a base, as in exp(-|x - m|^q), or else of 0."""
    ring, new = dummy.ring, Dummy.positive(dummy.ring)
    term = ring.monomial(monomial)
    lines = (dummy.linear(view.operand) for view in views(term, LOG, ABS))
    roots = (-line[1] * reciprocal(line[0]) for line in lines if line and ring.knowledge.is_nonzero(line[0]))
    centre = next((root for root in roots if root.variables <= term.variables), ring.zero)
    right = _substituted(term, dummy, new, centre + new.value, ring.one, conditions)
    if right is None:
        return None
    left = _substituted(term, dummy, new, centre - new.value, ring.one, conditions)
    return None if left is None else left + right
