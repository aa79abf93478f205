"""Equations so plain that, however short, they can only be meant as identities."""

from __future__ import annotations

import re

from prml_sym.latex.syntax.layout import Link
from prml_sym.referee import forms
from prml_sym.terms import nodes as t
from prml_sym.terms.node import distinct_parts

_KINDS = frozenset((t.Relation, t.Symbol, t.Number, t.Add, t.Neg, t.Mul, t.Div, t.Power, t.Call))
_DECIMAL = re.compile(r"\.\d")


def is_elementary(fact: t.Fact, link: Link) -> bool:
    """It adds fractions, or has the same few plain letters on both sides.

    With one letter it may be an equation to solve, and a decimal may have been rounded.
    """
    sides = forms.sides(fact)
    if sides is None or not forms.kinds(fact) <= _KINDS or not forms.contains(fact, t.Add):
        return False
    if sides[0].free != sides[1].free or len(fact.free) == 1 or _DECIMAL.search(link.latex):
        return False
    symbols = (part for part in distinct_parts(fact) if isinstance(part, t.Symbol))
    is_worked = forms.contains(fact, t.Power, t.Div, t.Call)
    return all(forms.is_plain(s) and s.scalar for s in symbols) and (is_worked or not fact.free)
