"""What goes without saying when a model is fitted to observed data."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from prml_sym.check.explain.factors import given_events, stated_laws
from prml_sym.check.explain.forward import slopes_in
from prml_sym.check.explain.query import Query
from prml_sym.check.resolve.statements import Statement
from prml_sym.kernel.hypotheses import Hypothesis, Words
from prml_sym.latex.printing import to_latex
from prml_sym.terms import nodes as t
from prml_sym.terms import queries as q
from prml_sym.terms.laws import law_in
from prml_sym.terms.node import Key, Node, distinct_parts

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
    sites = (each for each, fact in query.around.scope.facts.items() if _is_about(fact, _head(model)))
    if model.site is None or not any("modelled" in each.cues.signals for each in (model.site, *sites)):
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


def _is_about(fact: t.Fact, key: Key) -> bool:
    """A model that is written again with other parameters is still one."""
    value = q.solved_for(fact)
    return value is not None and value.head.key == key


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


def stated_densities(query: Query) -> tuple[Hypothesis, ...]:
    """After x ~ N(m, v), that is what p(x | m) is."""
    known, found = query.known, list[Hypothesis]()
    for use in q.symbols_in(query.fact).values():
        kind = query.reader.notation.probability(use)
        if not kind or kind.letter not in ("p", "P") or len(kind.variables) != 1:
            continue
        if not use.arguments or known.definition(use.key) or query.matcher.definition(use.key):
            continue
        if given := next(given_events(query, use), None):
            found.append(given.hypothesis)
        if given or use.indices:
            continue
        name, value = kind.variables[0], use.arguments[0]
        for statement, law in [pair for pair in stated_laws(query) if _is_of(name, value, pair[1])][:1]:
            if meaning := _as_density(query, use, law):
                found.append(statement.saying(meaning).hypothesis)
    return tuple(found)


def only_laws(query: Query) -> Iterator[t.Density]:
    """A named density that the text has written out, of a variable to which it gives no other."""
    facts, notation = query.around.scope.facts, query.reader.notation
    lefts = (
        q.sides(fact) for site, fact in facts.items() if site.number < query.site.number and not site.previous
    )
    laws = {
        ends[0]: None
        for ends in lefts
        if ends and isinstance(ends[0], t.Density) and q.is_plain(ends[0].value)
    }
    if not laws or "bayesian" in query.around.scope.mentions:
        return
    outline = query.around.scope.outline
    bare = (each.tokens for each, sites in zip(outline.formulas, outline.sites, strict=True) if not sites)
    trees: list[Node] = [
        *facts.values(),
        *(term for term in map(query.reader.term, bare) if term is not None),
    ]
    for law in laws:
        assert isinstance(law, t.Density) and isinstance(law.value, t.Symbol)
        parts = (part for tree in trees for part in distinct_parts(tree))
        others = {part for part in parts if isinstance(part, t.Density) and part.value == law.value}
        kinds = filter(None, map(notation.probability, notation.symbols))
        given = {name for kind in kinds if law.value.name in kind.variables for name in kind.given}
        is_stated = any(law_in(each.fact) for each in query.known.bounds([law.value.key]))
        is_free = not (is_stated or query.known.definition(law.value.key))
        if others == {law} and is_free and given <= {key.name for key in law.free}:
            yield law


def _is_of(name: str, value: t.Term, law: t.Density) -> bool:
    """The x of p(x) is a value of X. P(X = 1) is a density only if X is discrete."""
    variable = law.value
    if not isinstance(variable, t.Symbol) or variable.name not in (name, name.upper()):
        return False
    if isinstance(value, t.Symbol) and value.name == name:
        return replace(variable, name=name) == value
    is_discrete = isinstance(law.record.support(variable, *law.parameters), t.Range | t.Finite)
    return is_discrete and q.is_plain(variable) and variable.scalar and value.scalar


def _as_density(query: Query, use: t.Symbol, law: t.Density) -> t.Definition | None:
    """None unless it is given just parameters of the law, and all of those that may be random."""
    head, given = q.formal(use), use.arguments[1:]
    parts = {part for each in law.parameters for part in distinct_parts(each)}
    left_out = frozenset[Key]().union(*(each.free for each in law.parameters)) - q.reached(given, ())
    hidden = left_out | query.known.reach(each for each in parts if each.free <= left_out)
    laws = (law_in(each.fact) for each in query.known.bounds(hidden))
    densities = map(query.reader.notation.probability, query.reader.notation.symbols)
    random = {key.name for each in laws if each for key in q.subjects(each.value)}
    random.update(name for kind in densities if kind for name in kind.variables)
    if not parts.issuperset(given) or any(key.name in random for key in hidden):
        return None
    formal = dict(zip(given, head.arguments[1:], strict=True))

    def renamed(part: Any) -> Any:
        return formal[part] if part in formal else part.map(renamed)

    body = replace(law, value=head.arguments[0], parameters=tuple(map(renamed, law.parameters)))
    return None if q.free_indices(body) else q.as_definition(head, body)


def as_data(model: Statement) -> Hypothesis:
    return Hypothesis(None, Words(f"{to_latex(model.definition.head)} is observed, and is held fixed"))
