"""One fact about a normal form."""

from __future__ import annotations

from dataclasses import dataclass

from prml_sym.symbolic.form.polynomial import ANY_SIGN, Poly, Rational, Signs, Variable
from prml_sym.terms.nodes import Fact


@dataclass(frozen=True)
class Known:
    """For all `variables` in their spans, where the guards in `condition` hold, `poly` is as described."""

    poly: Poly
    signs: Signs = ANY_SIGN
    variables: tuple[Variable, ...] = ()
    condition: Poly | None = None
    sources: frozenset[Fact] = frozenset()
    is_integer: bool = False
    values: tuple[Rational, ...] = ()
    """If there are any, the only values that it takes."""
