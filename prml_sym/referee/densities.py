"""Two things that the book takes for granted of abstract densities.

An expectation is an integral against the density of what is random, and two densities that are proportional
are equal.
"""

from __future__ import annotations

from dataclasses import replace
from typing import Any

from prml_sym.latex.reader import Notation
from prml_sym.referee import forms
from prml_sym.terms import nodes as t
from prml_sym.terms.abbreviations import unfold


def with_integrals(fact: t.Fact, notation: Notation) -> t.Fact:
    """The fact with each expectation written out, if it integrates against those densities itself."""
    binders = {n.variable: n for n in fact.walk() if isinstance(n, t.Integral | t.Sum)}
    unconditioned = (s for s in notation.symbols if (kind := notation.probability(s)) and not kind.given)
    densities = {
        frozenset(kind.variables): (symbol, kind.variables)
        for symbol in (*unconditioned, *forms.symbols_in(fact).values())
        if (kind := notation.probability(symbol)) and kind.letter == "p" and not symbol.indices
    }
    variables = {v.name: v for v in binders if any(v.name in names for names in densities)}

    def visit(node: Any) -> Any:
        if isinstance(node, t.Covariance):
            return visit(unfold(node))
        node = node.map(visit) if forms.contains(node, t.Expectation, t.Covariance) else node
        if not isinstance(node, t.Expectation):
            return node
        random = frozenset(name for name, variable in variables.items() if variable.key in node.free)
        if random not in densities:
            return node
        symbol, names = densities[random]
        arguments = (*(variables[name] for name in names), *symbol.arguments[len(names) :])
        term: t.Term = replace(symbol, arguments=arguments) * node.body
        for name in names:
            term = replace(binders[variables[name]], body=term)
        return term

    written: t.Fact = visit(fact)
    return fact if forms.contains(written, t.Expectation) else written


def proportional(fact: t.Fact) -> t.UpTo | None:
    """For a density that is known up to a factor, and is now said to be a named one."""
    if isinstance(fact, t.Relation) and fact.sign == "=" and isinstance(fact.right, t.Density):
        value = fact.right.value
        return t.UpTo("factor", fact.left, fact.right, (value,)) if isinstance(value, t.Symbol) else None
    return None
