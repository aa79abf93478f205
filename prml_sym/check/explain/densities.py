"""An expectation is an integral against the density of what is random."""

from __future__ import annotations

from dataclasses import replace
from typing import Any

from prml_sym.latex.reader import Notation
from prml_sym.terms import nodes as t
from prml_sym.terms import queries as q
from prml_sym.terms.abbreviations import unfold
from prml_sym.terms.node import Node, distinct_parts


def law_of_a_mean(fact: Node) -> t.Density | None:
    """The named density against which the fact writes out E[x]."""
    match q.sides(fact):
        case t.Expectation(t.Symbol() as variable, ()), t.Integral() | t.Sum() as total:
            factors = q.factors(total.body)
            laws = [each for each in factors if isinstance(each, t.Density) and each.value == variable]
            is_mean = total.variable == variable and len(factors) == 2 and variable in factors
            return laws[0] if laws and is_mean and q.is_equation(fact) else None
    return None


def moments_written_out(fact: t.Fact, notation: Notation) -> list[t.Relation]:
    """An equation for each moment, if the fact integrates against those densities itself."""
    binders = {n.variable: n for n in fact.walk() if isinstance(n, t.Integral | t.Sum)}
    unconditioned = (s for s in notation.symbols if (kind := notation.probability(s)) and not kind.given)
    densities = {
        frozenset(kind.variables): (symbol, kind.variables)
        for symbol in (*unconditioned, *q.symbols_in(fact).values())
        if (kind := notation.probability(symbol)) and kind.letter == "p" and not symbol.indices
    }
    variables = {v.name: v for v in binders if any(v.name in names for names in densities)}

    def visit(node: Any) -> Any:
        if isinstance(node, t.Covariance):
            return visit(unfold(node))
        node = node.map(visit) if q.contains(node, t.Expectation, t.Covariance) else node
        if not isinstance(node, t.Expectation) or node.given:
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

    moments = [part for part in distinct_parts(fact) if isinstance(part, t.Expectation | t.Covariance)]
    equations = [t.Relation("=", moment, visit(moment)) for moment in moments]
    return [] if any(q.contains(each.right, t.Expectation) for each in equations) else equations
