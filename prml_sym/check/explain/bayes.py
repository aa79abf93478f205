"""A posterior that the text gives no meaning is proportional to its likelihood times its prior."""

from __future__ import annotations

from collections.abc import Collection, Iterator

from prml_sym.check.explain.model import Route
from prml_sym.check.explain.query import Query
from prml_sym.check.prose.mentions import mentions
from prml_sym.check.resolve.statements import Statement
from prml_sym.kernel.hypotheses import Hypothesis, Notation
from prml_sym.latex.notation.lexicon import Probability
from prml_sym.latex.syntax.names import letter_of
from prml_sym.terms import nodes as t
from prml_sym.terms import queries as q
from prml_sym.terms.laws import law_in
from prml_sym.terms.node import Node

_LATEST_DEFINITIONS, _LATEST_FORMULAS = 12, 40
_DATA = "D"
"""The letter for all that is observed."""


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
        yield Route(start=joint, is_worked_out=True)


def kernel(query: Query, posterior: t.Symbol, result: Node) -> Statement | None:
    """The posterior up to a factor. Where the number of observations is not stated, `result` shows it."""
    kind = query.reader.notation.probability(posterior)
    if kind is None or len(kind.variables) != 1 or not kind.given or kind.letter not in ("p", "P"):
        return None
    variable = posterior.arguments[0]
    has_meaning = query.known.definition(posterior.key) or query.matcher.definition(posterior.key)
    if has_meaning or not isinstance(variable, t.Symbol) or not q.is_plain(variable):
        return None
    densities = list(_densities(query, kind.letter))
    priors = [pair for pair in densities if pair[1].variables == kind.variables]
    likelihoods = [pair for pair in densities if kind.variables[0] in pair[1].given]
    named = _named_laws(query)
    own_laws = [law for law in named if law.value == variable]
    sampled = [law for law in named if _is_observed(law, variable, kind)]
    beliefs: list[tuple[t.Term, Collection[str]]] = [(head, own.given) for head, own in priors]
    beliefs += [(own_laws[0], ())] if len(own_laws) == 1 and not priors else []
    models = list(_likelihoods(query, kind, variable, likelihoods, result))
    models += [(law, {key.name for key in q.subjects(law.value)}) for law in sampled if len(sampled) == 1]
    for likelihood, data in models:
        for prior, conditions in beliefs:
            # Whatever else is given must be a constant of the model, and no further observation.
            reach = query.known.reach([likelihood, prior])
            derived = (each.definition for each in query.known.definitions_of(posterior.arguments[1:]))
            constants = {key.name for key in reach} | {d.head.name for d in derived if d.free <= reach}
            if data.isdisjoint(conditions) and set(kind.given) <= data | constants:
                fact = t.UpTo("factor", posterior, likelihood * prior, (variable,))
                return Statement(Hypothesis(fact, Notation(), identity=True))
    return None


def _named_laws(query: Query) -> list[t.Density]:
    """Those that the text has written out, or has named on their own, before the step."""
    scope = query.around.scope
    numbers = range(max(query.site.number - _LATEST_FORMULAS, 0), query.site.number)
    formulas = ((scope.outline.formulas[number], scope.outline.sites[number]) for number in numbers)
    sides = (sites[0].link.left if sites else formula.tokens for formula, sites in formulas)
    terms = (query.reader.term(side) for side in sides if any(token.text == "(" for token in side))
    return list(dict.fromkeys(term for term in terms if isinstance(term, t.Density) and not term.presumed))


def _is_observed(law: t.Density, variable: t.Symbol, posterior: Probability) -> bool:
    value, depends = law.value, any(variable.key in each.free for each in law.parameters)
    return depends and isinstance(value, t.Symbol) and q.is_plain(value) and value.name in posterior.given


def _densities(query: Query, letter: str) -> Iterator[tuple[t.Symbol, Probability]]:
    """Those that have a formula, the latest first."""
    for statement in filter(query.known.holds, query.known.functions[: -_LATEST_DEFINITIONS - 1 : -1]):
        head = statement.definition.head
        kind = query.reader.notation.probability(head)
        if kind and kind.letter == letter and not head.indices:
            yield head, kind


def _likelihoods(
    query: Query,
    posterior: Probability,
    variable: t.Symbol,
    densities: list[tuple[t.Symbol, Probability]],
    result: Node,
) -> Iterator[tuple[t.Term, set[str]]]:
    """Each with the names of its data."""
    for head, kind in densities:
        is_whole = not any(q.free_indices(argument) for argument in head.arguments)
        if is_whole and set(kind.variables) <= set(posterior.given):
            yield head, set(kind.variables)
    laws = (law for each in query.known.bounds([variable.key]) if (law := law_in(each.fact)))
    samples = [law for law in laws if variable.key in t.Add(law.parameters).free]
    if len(samples) == 1 and isinstance(member := samples[0].value, t.Symbol) and len(member.indices) == 1:
        letters = (letter_of(member.name).lower(), _DATA.lower())
        data = {name for name in posterior.given if letter_of(name).lower() in letters}
        sums = {part.domain for part in result.walk() if isinstance(part, t.Sum) and member.key in part.free}
        is_independent = "independence" in mentions(query.around.scope.outline.formulas)
        if (
            len(data) == len(sums) == 1
            and is_independent
            and isinstance(index := member.indices[0], t.Symbol)
        ):
            yield t.Product(samples[0], index, sums.pop()), data
