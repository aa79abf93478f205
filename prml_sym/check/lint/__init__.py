"""Faults of form, which show in a link whatever its role, and with no judge."""

from __future__ import annotations

from collections.abc import Collection

from prml_sym.check.lint.dangling_sign import dangling_sign
from prml_sym.check.lint.escaped_variable import escaped_variable
from prml_sym.check.lint.idle_sum import idle_sum
from prml_sym.check.lint.model import Flaw, Rule, Subject
from prml_sym.check.lint.one_sided_index import one_sided_index
from prml_sym.check.lint.product_of_logarithms import product_of_logarithms
from prml_sym.check.lint.stray_subscript import stray_subscript
from prml_sym.check.lint.swallowed_power import swallowed_power
from prml_sym.check.lint.two_ranges import two_ranges
from prml_sym.check.lint.unbalanced_bracket import unbalanced_bracket
from prml_sym.check.lint.unused_parameter import unused_parameter
from prml_sym.latex.syntax.layout import Link
from prml_sym.terms.node import Key
from prml_sym.terms.nodes import Fact

__all__ = ["Flaw", "Rule", "lint"]

_RANKS = {"sure": 0, "likely": 1, "possible": 2}
_RULES = (
    unbalanced_bracket,
    dangling_sign,
    idle_sum,
    product_of_logarithms,
    escaped_variable,
    unused_parameter,
    stray_subscript,
    swallowed_power,
    one_sided_index,
    two_ranges,
)
"""The more telling first, since one slip may trip several."""


def lint(
    link: Link,
    fact: Fact | None,
    *,
    defines: bool,
    known: Collection[Key],
    may_continue: bool = True,
    met: Collection[Key] = (),
    in_scope: Collection[Key] = (),
    ends_its_chain: bool = False,
) -> tuple[Flaw, ...]:
    """The link's flaws, the surest first, and none about letters that an earlier one names.

    `fact` is its first reading, if it has one. With `defines` it is taken as a definition of its left side.
    `known` symbols have been met or fixed, so they may rightly be free. Without `may_continue`, no later
    display goes on with its right side. The symbols of the displays before it are `met`.
    """
    subject = Subject(link, fact, defines, known, may_continue, met, in_scope, ends_its_chain)
    kept: list[Flaw] = []
    for flaw in sorted(
        (flaw for rule in _RULES for flaw in rule(subject)), key=lambda flaw: _RANKS[flaw.certainty]
    ):
        if all(flaw != other and flaw.letters.isdisjoint(other.letters) for other in kept):
            kept.append(flaw)
    return tuple(kept)
