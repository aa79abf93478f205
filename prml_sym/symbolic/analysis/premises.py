"""Carries assumptions inside integrals and expectations.

A fact about all real arguments is learned of every dummy. A fact about a random variable, and the support of
a density, are learned of every outcome.
"""

from __future__ import annotations

from dataclasses import replace

from prml_sym.symbolic.analysis.dummies import Dummy, Region
from prml_sym.symbolic.analysis.expectations import Randomness, unquantified
from prml_sym.symbolic.analysis.laws import region_of
from prml_sym.symbolic.atoms.guards import guard
from prml_sym.symbolic.atoms.symbols import REAL, SYMBOL, symbol_entry, use_of
from prml_sym.symbolic.context.lowering import Lowering
from prml_sym.symbolic.form.polynomial import ANY_SIGN, Poly, Signs
from prml_sym.symbolic.problem import ProofProblem
from prml_sym.terms import nodes as t
from prml_sym.terms.abbreviations import requirements
from prml_sym.terms.queries import outside_averages

BUDGET_FOR_A_PREMISE = 20_000


def learn_premises(problem: ProofProblem, randomness: Randomness) -> None:
    ordered = sorted(problem.assumptions, key=lambda fact: len(fact.free))
    if any(
        isinstance(domain, t.Space | t.Interval) for fact in ordered for _, domain in unquantified(fact)[0]
    ):
        problem.knowledge.sign_rules.append(_at_any_arguments)
    with_density = {law.head.key for law in randomness.laws}
    for fact in ordered:
        quantifiers, body = unquantified(fact)
        read = outside_averages(fact)
        with problem.ring.budget.attempt(BUDGET_FOR_A_PREMISE):
            if any(isinstance(domain, t.Space | t.Interval) for _, domain in quantifiers):
                _learn(problem, problem.scope(fact), fact)
            is_almost_sure = isinstance(body, t.Distributed) or read.isdisjoint(with_density)
            if read & randomness.keys and is_almost_sure and not isinstance(body, t.Random):
                scope, outcomes = randomness.at_outcomes(problem.scope(fact))
                _learn(problem, replace(scope, variables=tuple(each.variable for _, each in outcomes)), fact)


def _at_any_arguments(poly: Poly) -> Signs:
    """The signs of a function's value, from what is known of it at dummies."""
    ring, atom = poly.ring, poly.as_atom
    if atom is None or atom[0].kind is not SYMBOL or not atom[0].label.key.arguments or not atom[1]:
        return ANY_SIGN
    use = use_of(ring.inspect(atom))
    cells = [argument.entries()[0] for argument in use.arguments]
    if all((view := ring.view(cell, SYMBOL)) and view.label.key == REAL for cell in cells):
        return ANY_SIGN
    dummies = (
        Dummy.over(ring, Region("space", argument.height, argument.width)) for argument in use.arguments
    )
    return ring.knowledge.signs(
        symbol_entry(use._replace(arguments=tuple(dummy.matrix for dummy in dummies)))
    )


def _learn(problem: ProofProblem, scope: Lowering, fact: t.Fact) -> None:
    if isinstance(fact, t.Distributed):
        for requirement in requirements(fact.density):
            if not (isinstance(requirement, t.Relation) and requirement.sign == "="):
                problem.learn(scope, requirement)
    elif not isinstance(fact, t.ForAll):
        problem.learn(scope, fact)
    elif isinstance(fact.domain, t.Space | t.Interval):
        dummy = Dummy.over(scope.ring, region_of(scope, fact.variable, t.Space()))
        tests = scope.limits(dummy.value, fact.domain) if isinstance(fact.domain, t.Interval) else []
        inner = replace(
            scope.binding(fact.variable, dummy.matrix), variables=(*scope.variables, dummy.variable)
        )
        _learn(problem, inner.under(scope.ring.product(guard(*test) for test in tests)), fact.body)
    elif isinstance(fact.domain, t.Finite):
        for element in fact.domain.elements:
            _learn(problem, scope.binding(fact.variable, scope.matrix(element)), fact.body)
    else:
        _learn(problem, scope.over(fact.variable, fact.domain)[0], fact.body)
