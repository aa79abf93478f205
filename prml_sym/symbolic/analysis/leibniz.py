"""When a derivative may not be taken under the integral sign.

The integral of t^3 exp(-t^2 x) over x > 0 is t, with a slope of 1 at t = 0, where the integrand's is 0. There
the factor t^3 hides a part that diverges.
"""

from __future__ import annotations

from collections.abc import Sequence

from prml_sym.symbolic.analysis.dummies import Dummy, has_arbitrary_function
from prml_sym.symbolic.analysis.gaussian import quadratic_of
from prml_sym.symbolic.atoms.elementary import EXP
from prml_sym.symbolic.atoms.inverses import definiteness
from prml_sym.symbolic.form.polynomial import POSITIVE, Poly
from prml_sym.terms.node import Key


def may_hide_divergence(integrand: Poly, dummy: Dummy, varied: Sequence[Key]) -> bool:
    """Whether a factor that may pass through 0 stands beside a moving part that is not seen to converge."""
    ring = dummy.ring
    for monomial, factor in dummy.grouped(integrand).items():
        part = ring.monomial(monomial)
        if part.symbols.isdisjoint(varied) or factor.symbols.isdisjoint(varied):
            continue
        if not (
            ring.knowledge.is_nonzero(factor) or has_arbitrary_function(part, dummy) or is_tame(part, dummy)
        ):
            return True
    return False


def is_tame(part: Poly, dummy: Dummy) -> bool:
    """It has no pole, and its region is bounded or it has a Gaussian envelope."""
    ring = dummy.ring
    if not ring.knowledge.is_defined(part):
        return False
    if dummy.region.outline == ("line", True, True):
        return True
    exponent = ring.total(ring.open(atom).operand * n for atom, n in part.key[0][0] if atom[0].kind is EXP)
    envelope = quadratic_of(exponent.renamed(ring.off_axes(exponent)), dummy)
    return envelope is not None and definiteness(envelope.precision) == POSITIVE
