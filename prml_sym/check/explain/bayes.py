"""A posterior that the text gives no meaning is proportional to its likelihood times its prior."""

from __future__ import annotations

from collections.abc import Iterator
from functools import reduce

from prml_sym.check.explain import samples
from prml_sym.check.explain.factors import Factor, accounts_for, equations_for, factors, of_a_law, values_of
from prml_sym.check.explain.model import Route
from prml_sym.check.explain.query import Query
from prml_sym.check.resolve.statements import Statement
from prml_sym.kernel.hypotheses import Hypothesis, Notation
from prml_sym.terms import nodes as t
from prml_sym.terms import queries as q
from prml_sym.terms.node import Node

_LATEST_FORMULAS = 40


def routes(query: Query) -> Iterator[Route]:
    """For a posterior that is a named density, or is given up to a constant."""
    if query.sides is None or query.site.previous or query.site.cues.voice in ("define", "assume", "case"):
        return
    left, right = query.sides
    is_log = isinstance(left, t.Call) and left.function == "log"
    posterior = left.operands[0] if is_log and isinstance(left, t.Call) else left
    is_loose = isinstance(query.fact, t.UpTo) and is_log == (query.fact.freedom == "constant")
    is_named = q.is_equation(query.fact) and isinstance(right, t.Density) and not is_log
    if not (is_loose or is_named) or any(
        map(query.reader.notation.probability, q.symbols_in(right).values())
    ):
        return
    if isinstance(posterior, t.Symbol) and (joint := kernel(query, posterior, right)):
        assert isinstance(fact := joint.fact, t.UpTo)
        if is_log:
            joint = joint.saying(t.UpTo("constant", left, t.call("log", fact.right), fact.variables))
        yield Route(equations=equations_for(query, fact.right), start=joint, is_worked_out=True)


def kernel(query: Query, posterior: t.Symbol, result: Node) -> Statement | None:
    """The posterior up to a factor. Where the number of observations is not stated, `result` shows it."""
    kind = query.reader.notation.probability(posterior)
    values = kind and kind.letter in ("p", "P") and values_of(kind, posterior)
    if (
        not kind
        or not values
        or query.known.definition(posterior.key)
        or query.matcher.definition(posterior.key)
    ):
        return None
    variable = posterior.arguments[0]
    if not isinstance(variable, t.Symbol) or not q.is_plain(variable):
        return None
    found = factors(query, kind.letter)
    found += _named_laws(query, {each.name for each in found if each.name == kind.variables[0]})
    for likelihood, prior in models(query, found, kind.variables[0], values, result):
        fact = t.UpTo("factor", posterior, likelihood.at(values) * prior.at(values), (variable,))
        return Statement(Hypothesis(fact, Notation(), identity=True))
    return None


def _named_laws(query: Query, taken: set[str]) -> list[Factor]:
    """Those that the text has written out, or has named on their own, of a variable that has just one."""
    scope = query.around.scope
    numbers = range(max(query.site.number - _LATEST_FORMULAS, 0), query.site.number)
    formulas = ((scope.outline.formulas[number], scope.outline.sites[number]) for number in numbers)
    sides = (sites[0].link.left if sites else formula.tokens for formula, sites in formulas)
    terms = (query.reader.term(side) for side in sides if any(token.text == "(" for token in side))
    laws = {term: None for term in terms if isinstance(term, t.Density) and not term.presumed}
    named = (
        of_a_law(law, Statement(Hypothesis(t.Distributed(law), Notation())))
        for law in laws
        if q.is_plain(law.value) and sum(other.value == law.value for other in laws) == 1
    )
    return [each for each in named if each.name not in taken]


def models(
    query: Query, found: list[Factor], name: str, values: dict[str, t.Term], result: Node
) -> Iterator[tuple[Factor, Factor]]:
    """Each likelihood and prior that give the posterior of `name`, given the rest of the `values`."""
    priors = [each for each in found if each.name == name]
    children = [each for each in found if name in each.given]
    direct = [
        each for each in children if each.name in values and q.free_indices(each.term) <= query.fact.free
    ]
    if len(direct) == len({each.name for each in direct}) > 1:  # Several things are observed.
        together = {name: value for each in direct for name, value in each.values.items()} | values
        term = reduce(t.Mul, (each.at(values) for each in direct))
        direct.append(direct[0]._replace(values=together, term=term))
    gathered = (
        each._replace(
            name=whole, values={n: v for n, v in each.values.items() if n != each.name} | {whole: value}
        )
        for whole, value in values.items()
        for each in samples.likelihoods(
            query, [one for one in children if samples.gathers(whole, one)], result, values
        )
    )
    for likelihood in (*direct, *gathered) if priors else ():
        for prior in priors:
            if likelihood.name not in prior.values and accounts_for(query, (likelihood, prior), values):
                yield likelihood, prior
