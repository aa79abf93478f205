"""What goes without saying when a model is fitted to observed data."""

from __future__ import annotations

from collections.abc import Sequence

from prml_sym.check.explain.forward import slopes_in
from prml_sym.check.explain.query import Query
from prml_sym.check.resolve.statements import Statement
from prml_sym.kernel.hypotheses import Hypothesis, Words
from prml_sym.latex.printing import to_latex
from prml_sym.terms import nodes as t
from prml_sym.terms import queries as q
from prml_sym.terms.node import Key, Node

_LATEST = 4
"""In definitions."""


def held_fixed(query: Query, trees: Sequence[Node]) -> list[Statement]:
    """A model such as y = Xb + e says where y came from. A loss in y and b is differentiated with y fixed."""
    if query.complete or "reparameterisation" in query.around.scope.mentions:
        return []
    statements = query.known.definitions_of(trees)
    slopes = slopes_in((*trees, *(each.fact for each in statements)))
    return [each for each in statements if slopes and _is_observed(query, each, statements, trees, slopes)]


def _is_observed(
    query: Query,
    model: Statement,
    statements: list[Statement],
    trees: Sequence[Node],
    slopes: list[t.Derivative],
) -> bool:
    if model.site is None or "modelled" not in model.site.cues.signals:
        return False
    laws = (q.unquantified(each.fact) for each in query.known.bounds(model.fact.free))
    noise = {key for law in laws if isinstance(law, t.Distributed) for key in q.subjects(law.density.value)}
    noise &= model.fact.free
    others = [each.definition for each in statements if each is not model]
    if not noise or noise & q.reached(trees, others):
        return False
    reaches = ((slope.symbol.key, q.reached([slope.body], others)) for slope in slopes)
    compared = [key in reach for key, reach in reaches if key in model.fact.free and _head(model) in reach]
    return bool(compared) and all(compared)


def _head(model: Statement) -> Key:
    return model.definition.head.key


def log_likelihood(query: Query) -> Hypothesis | None:
    """What the step's new symbol stands for, if it is called the log-likelihood of a product just given."""
    known, named = query.known, query.definition
    if named is None or query.site.previous or query.restates or not query.says("log_likelihood"):
        return None
    for statement in filter(known.holds, known.functions[: -_LATEST - 1 : -1]):
        whole = statement.definition.head
        is_named = statement.site and "likelihood" in statement.site.cues.signals
        meanings = known.definitions_of([whole])
        if is_named and whole.scalar and any(q.contains(each.fact, t.Product) for each in meanings):
            value = -t.call("log", whole) if query.says("negated") else t.call("log", whole)
            meaning = q.as_definition(named.head, value)
            if meaning and not known.is_circular(meaning):
                return Hypothesis(meaning, Words("it is the log-likelihood"), identity=True)
    return None


def as_data(model: Statement) -> Hypothesis:
    return Hypothesis(None, Words(f"{to_latex(model.definition.head)} is observed, and is held fixed"))
