"""The parameters of a named density, where the text reads them off a kernel: "this is Gam(a, b) with ...".

The logarithm of the kernel fixes each parameter through its first two derivatives. A kernel is of the family
just where those expressions are the same at every point.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

from prml_sym.check.explain import bayes
from prml_sym.check.explain.goals import implied_by
from prml_sym.check.explain.model import Route
from prml_sym.check.explain.query import Query
from prml_sym.check.explain.search import Search
from prml_sym.check.outline import Site
from prml_sym.check.resolve.statements import Statement
from prml_sym.claims import Claim, Context
from prml_sym.kernel.hypotheses import Hypothesis, Stated
from prml_sym.latex.notation.caveats import Doubt
from prml_sym.terms import nodes as t
from prml_sym.terms import queries as q
from prml_sym.terms.abbreviations import HALF
from prml_sym.terms.node import Key

_NEAR, _MOST_DISPLAYS_BACK, _MOST_KERNELS = 6, 3, 3
_INVERSE = t.Neg(t.ONE)
_RANGE = (Doubt("gap", "the variable may have another range"),)

_Parameters = tuple[t.Term, ...]


def _normal(x: t.Symbol, slope: t.Term, curvature: t.Term) -> _Parameters:
    spread = t.Power(-curvature, _INVERSE)
    return x + spread * slope, spread


def _gamma(x: t.Symbol, slope: t.Term, curvature: t.Term) -> _Parameters:
    return 1 - x**2 * curvature, -slope - x * curvature


def _inverse_gamma(x: t.Symbol, slope: t.Term, curvature: t.Term) -> _Parameters:
    return -1 - 2 * x * slope - x**2 * curvature, -(x**2) * (slope + x * curvature)


def _beta(x: t.Symbol, slope: t.Term, curvature: t.Term) -> _Parameters:
    y = 1 - x
    return 1 + x**2 * (slope - y * curvature), 1 - y**2 * (slope + x * curvature)


_FAMILIES: dict[str, Callable[[t.Symbol, t.Term, t.Term], _Parameters]] = {
    "Normal": _normal,
    "Gam": _gamma,
    "InvGam": _inverse_gamma,
    "Beta": _beta,
}


class _Law(NamedTuple):
    density: t.Density
    number: int
    """Of the formula that names it."""
    site: Site | None


def routes(query: Query) -> Iterator[Route]:
    yield from _normalised(query)
    yield from _read_off(query)


def _normalised(query: Query) -> Iterator[Route]:
    """A density that was known up to a factor is written out whole. Its kernel shows the family."""
    left, right = query.sides or (t.ZERO, t.ZERO)
    kind = query.reader.notation.probability(left) if isinstance(left, t.Symbol) else None
    if not (kind and isinstance(left, t.Symbol)) or len(kind.variables) != 1 or not q.is_equation(query.fact):
        return
    x, earlier = left.arguments[0], query.known.results.get(left, [])[-1:]
    if query.site.previous or not earlier or not query.known.holds(source := earlier[0]):
        return
    if not isinstance(x, t.Symbol) or not isinstance(fact := source.fact, t.UpTo) or fact.variables != (x,):
        return
    is_bare = right.free <= query.known.reach([fact.right]) and not q.contains(right, t.Density, t.Integral)
    is_obscure = any(said.is_obscure for said in query.known.descriptions([x.key]))
    if fact.freedom != "factor" or not x.scalar or not is_bare or is_obscure:
        return
    search, logarithm = Search(query, derived=False), t.call("log", fact.right)
    for family in _FAMILIES:
        if values := _parameters(search, family, x, logarithm, source):
            density = t.Density(family, x, values)
            whole = replace(source.saying(t.Relation("=", left, density)), source=source, gaps=_RANGE)
            if not is_cut_short(query, x, density.record.support(x, *values)):
                yield Route(start=whole, is_worked_out=True)
            return


def is_cut_short(query: Query, x: t.Term, support: t.Domain) -> bool:
    """Somewhere the text confines the variable to less than the family's support."""
    inside = t.Interval(support.lower, support.upper) if isinstance(support, t.Interval) else support
    readings = filter(None, (query.reader.first(site.link) for site in query.around.scope.facts))
    stated = (fact for each in readings for fact in (each.statement, *each.conditions))
    facts = (*stated, *(each.fact for each in query.known.bounds(x.free)))
    bounds = {f for f in facts if isinstance(f, t.Relation | t.Member) and not q.is_equation(f)}
    context = Context().extended(t.Member(x, inside))
    return any(query.judge(Claim(f, context), "trial").outcome != "proved" for f in bounds if x in f.children)


def _parameters(
    search: Search, family: str, x: t.Symbol, logarithm: t.Term, source: Statement
) -> _Parameters | None:
    """None unless the kernel is of that family."""
    there = (t.Definition(x, HALF if x.scalar else t.Zero(x.shape)),)  # It is inside every support.
    values = _FAMILIES[family](x, t.Derivative(logarithm, x), t.Derivative(t.Derivative(logarithm, x), x))
    is_fixed = all(_holds(search, t.Relation("=", value, t.At(value, there)), source) for value in values)
    return tuple(t.At(value, there) for value in values) if is_fixed else None


def _read_off(query: Query) -> Iterator[Route]:
    """One for each kernel from which the step's left side may have been read."""
    if query.sides is None or query.site.previous or not q.is_equation(query.fact):
        return
    left, right = query.sides
    subjects = q.subjects(left)
    if len(subjects) != 1 or not right.free or any(_has_meaning(query, key) for key in subjects):
        return
    law = next((law for law in _laws(query) if subjects <= _open_parameters(query, law.density)), None)
    if law is None:
        return
    known, search = query.known, Search(query, derived=False)
    own = q.unknowns(right, [each.definition for each in known.definitions_of([right])])
    for logarithm, source in islice(_kernels(query, law), _MOST_KERNELS):
        density, x = law.density, law.density.value
        assert isinstance(x, t.Symbol)
        if not own <= known.reach([logarithm]) | _open_parameters(query, density):
            continue  # It is in symbols that nothing ties to the kernel's.
        if values := _parameters(search, density.family, x, logarithm, source):
            pairs = zip(density.parameters, values, strict=True)
            meanings = filter(None, (_meaning(typed, value) for typed, value in pairs))
            equations = tuple(source.saying(m) for m in meanings if not _has_meaning(query, m.head.key))
            yield Route(equations=equations, is_worked_out=True)


def _has_meaning(query: Query, key: Key) -> bool:
    return bool(query.known.definition(key) or query.matcher.definition(key))


def _meaning(parameter: t.Term, value: t.Term) -> t.Definition | None:
    """A parameter may be typed as a symbol's square or inverse."""
    match parameter:
        case t.Div(t.ONE, below):
            return _meaning(below, t.Power(value, _INVERSE))
        case t.Power(base, exponent) if parameter.scalar and exponent == t.as_term(2):
            return _meaning(base, t.Power(value, HALF))
    head, body = q.isolated(parameter, value)
    return q.as_definition(head, body) if q.is_plain(head) else None


def _open_parameters(query: Query, density: t.Density) -> frozenset[Key]:
    meanings = (_meaning(parameter, t.Zero(parameter.shape)) for parameter in density.parameters)
    return frozenset(each.head.key for each in meanings if each and not _has_meaning(query, each.head.key))


def _laws(query: Query) -> Iterator[_Law]:
    """Those that are named just before the step, and not as part of the model. The nearest comes first."""
    scope = query.around.scope
    for number in range(query.site.number, max(query.site.number - _NEAR, -1), -1):
        formula, sites = scope.outline.formulas[number], scope.outline.sites[number]
        if scope.outline.prose.cues[number].voice in ("assume", "case", "define"):
            continue
        named = [(_named(scope.facts.get(site)), site) for site in reversed(sites)]
        is_bare = not sites and any(token.text in ("(", r"\left") for token in formula.tokens)
        for term, site in [(query.reader.term(formula.tokens), None)] if is_bare else named:
            is_known = isinstance(term, t.Density) and term.family in _FAMILIES and not term.presumed
            if isinstance(term, t.Density) and is_known and q.is_plain(term.value):
                yield _Law(term, number, site)


def _named(fact: t.Fact | None) -> t.Term | None:
    if isinstance(fact, t.Distributed):
        return fact.density
    return fact.right if isinstance(fact, t.Relation | t.UpTo) else None


def _kernels(query: Query, law: _Law) -> Iterator[tuple[t.Term, Statement]]:
    """Their logarithms, each with where it stands."""
    scope, known = query.around.scope, query.known
    site, subject = law.site, None
    while site and isinstance(fact := scope.facts.get(site), t.Relation | t.UpTo) and fact.left.scalar:
        subject = fact.left
        if reading := query.reader.first(site.link):
            stated = Statement(Hypothesis(fact, Stated(site.place)), site, implied_by(reading))
            is_open = isinstance(subject, t.Symbol) and not known.definition(subject.key)
            if not is_open and law.density.value.free <= known.reach([subject]):
                yield t.call("log", subject), stated
        site = site.previous
    displays = [n for n in range(law.number - 1, -1, -1) if not scope.outline.formulas[n].inline]
    before = (site for n in displays[:_MOST_DISPLAYS_BACK] for site in reversed(scope.outline.sites[n]))
    for site in before:
        fact, opening, link = scope.facts.get(site), scope.facts.get(site.opening), known.links.get(site)
        if isinstance(fact, t.UpTo) and isinstance(opening, t.Relation | t.UpTo) and link:
            is_other = isinstance(subject, t.Symbol) and q.core(opening.left) != subject
            if not is_other and fact.right.scalar and law.density.value.free <= fact.right.free:
                yield fact.right if fact.freedom == "constant" else t.call("log", fact.right), link
            break
    if isinstance(subject, t.Symbol) and (joint := bayes.kernel(query, subject, query.fact)):
        assert isinstance(joint.fact, t.UpTo)
        yield t.call("log", joint.fact.right), joint


def _holds(search: Search, fact: t.Fact, source: Statement) -> bool:
    reading = search.query.readings[0]
    implied = tuple(each.fact for each in source.implied if each.fact is not None)
    each = search.attempt(Route(), replace(reading, statement=fact, premises=(*reading.premises, *implied)))
    return each is not None and search.probed(each).holds and search.judged(each).holds
