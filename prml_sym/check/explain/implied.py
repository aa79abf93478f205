"""A formula for a density or a likelihood that the text's model already fixes is a claim, not a definition.

The model fixes a joint, a marginal and a posterior through a prior and a likelihood, and the likelihood of
a sample through the law of one observation.
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import reduce
from itertools import islice, permutations, product
from typing import Any, NamedTuple

from prml_sym.check.explain import bayes, chains, samples
from prml_sym.check.explain.budget import ASIDE
from prml_sym.check.explain.factors import Factor, accounts_for, equations_for, factors, is_whole, values_of
from prml_sym.check.explain.mending import mend
from prml_sym.check.explain.model import Attempt, Route
from prml_sym.check.explain.query import Query
from prml_sym.check.explain.search import Search
from prml_sym.check.resolve.statements import Statement
from prml_sym.kernel.hypotheses import Hypothesis, Notation, Origin, Words
from prml_sym.latex.notation.lexicon import Probability
from prml_sym.terms import nodes as t
from prml_sym.terms import queries as q
from prml_sym.terms.abbreviations import support, unfold
from prml_sym.terms.laws import law_in
from prml_sym.terms.node import Key, distinct_parts
from prml_sym.terms.substitution import expand, free_symbols, fresh, substitute

_MOST_TRIED, _MOST_PARAMETERS = 2, 3
_LIKELIHOOD = re.compile(r"\{?(?:\\math\w+\{)?(?:LL?|l|\\ell)\}?(?:_\{[nN]\})?(?:\(.*\\dots.*\)\})?")
_DENSITY = re.compile(r"[fp](?:_\{(.*)\})?")
_CHAIN = Words("its transitions make a Markov chain")
_SAMPLE = Words("it is the likelihood of the sample")


class _Value(NamedTuple):
    """What the step's left side must be."""

    term: t.Term
    sources: tuple[Factor, ...]
    origin: Origin = Notation()
    excuses: tuple[t.Fact, ...] = ()
    """Looser things that authors mean by such a formula."""
    is_by_words: bool = False
    """Only the words say what the left side stands for."""
    extra: tuple[Hypothesis, ...] = ()


def routes(query: Query) -> Iterator[Route]:
    """A route by which it holds, or else one on which it fails with no symbol unaccounted for."""
    site = query.site
    if query.sides is None or (not site.previous and site.cues.voice in ("define", "assume", "case")):
        return
    is_exact = q.is_equation(query.fact) and site.link.sign.kind == "="
    if not (is_exact or isinstance(query.fact, t.UpTo)) or query.says("fresh", "denied"):
        return
    failed = []
    for value in islice(_values(query), _MOST_TRIED):
        search, route = Search(query, derived=False), _route(query, value)
        query.judge.renew(ASIDE)
        each = search.attempt(route, query.readings[0])
        if each is None or each.one_sided:
            continue
        finding = search.sifted(each)
        if finding.holds:
            yield finding.attempt.route
            return
        ends, meanings = q.sides(each.claim.fact), each.claim.context.definitions
        is_closed = isinstance(each.claim.fact, t.UpTo) or (
            ends is not None and q.unknowns(ends[0], meanings) <= q.unknowns(ends[1], meanings)
        )
        if finding.verdict.reason == "counterexample" and is_closed and _is_meant(query, value):
            excuse = next((one for one in value.excuses if _holds(search, finding.attempt.route, one)), None)
            if excuse is not None and not _has_a_wrong_constant(search, finding.attempt, excuse, value):
                return
            failed.append(finding.attempt.route)
    yield from failed[:1]


def _is_meant(query: Query, value: _Value) -> bool:
    """Otherwise a formula that differs may be of another model, a truncated law or a penalised likelihood."""
    assert query.sides is not None
    if value.origin is _CHAIN:
        return True
    if isinstance(value.term, t.Density) and isinstance(query.sides[1], t.Density):
        return False
    laws = (part for part in distinct_parts(value.term) if isinstance(part, t.Density))
    if any(_may_be_otherwise(law, query.sides[1]) for law in laws):
        return False
    is_derived = (
        query.site.previous is not None
        or query.site.cues.voice == "result"
        or query.says("computed", "general")
    )
    return query.says("of_the_model") or (is_derived and not value.is_by_words)


def _may_be_otherwise(law: t.Density, formula: t.Term) -> bool:
    """The formula may be what says that a parameter is a scale, or a standard deviation."""
    spread = law.parameters[-1]
    is_squared = law.family == "Normal" and q.is_symbol(spread) and spread.scalar
    return law.presumed or (is_squared and t.Power(spread, t.as_term(2)) in distinct_parts(formula))


def _route(query: Query, value: _Value) -> Route:
    assert query.sides is not None
    left = query.sides[0]
    fact = t.Relation("=", left, value.term)
    laws = (each.source for each in value.sources if q.contains(each.term, t.Density))
    return Route(
        equations=equations_for(query, value.term),
        start=Statement(Hypothesis(fact, value.origin, identity=True)),
        extra=(*value.extra, *(Hypothesis(None, each.hypothesis.origin) for each in laws)),
        is_worked_out=True,
    )


def _holds(search: Search, route: Route, fact: t.Fact) -> bool:
    search.judge.renew(ASIDE)
    each = search.attempt(replace(route, start=None), replace(search.query.readings[0], statement=fact))
    return each is not None and search.sifted(each).holds


def _has_a_wrong_constant(search: Search, each: Attempt, excuse: t.Fact, value: _Value) -> bool:
    """A constant may be left out of a logarithm, but one that is kept must have its sign."""
    if not isinstance(excuse, t.UpTo) or excuse.freedom != "constant" or excuse.left != value.term:
        return False
    found = mend(search, [each], (), needed=True, only_right=True)
    return found is not None and found.edit.is_of_value


def _under_a_log(term: t.Term) -> t.Term | None:
    return term.operands[0] if isinstance(term, t.Call) and term.function == "log" else None


def _values(query: Query) -> Iterator[_Value]:
    assert query.sides is not None
    (left, right), known, notation = query.sides, query.known, query.reader.notation
    subject = _under_a_log(scaled := _unscaled(left)) or scaled
    densities = (key for key, each in q.symbols_in(right).items() if notation.probability(each))
    if not right.free or not all(map(known.definition, densities)):
        return  # The rules of probability relate it to others.
    for law in chains.implied(query) if q.is_equation(query.fact) else ():
        needs = (Hypothesis(fact, Words("a distribution is named")) for fact in law.needs)
        yield _Value(law.value, (), _CHAIN, extra=(*needs, Hypothesis(None, law.source.hypothesis.origin)))
    is_a_density = isinstance(subject, t.Symbol) and notation.probability(subject)
    if not is_a_density if query.site.previous else query.site.cues.voice == "where":
        return
    if isinstance(left, t.Expectation | t.Covariance) and left.given and q.is_equation(query.fact):
        yield from _conditional_moment(query, left)
    if not isinstance(subject, t.Symbol) or not subject.scalar or query.matcher.definition(subject.key):
        return
    kind, earlier = notation.probability(subject), known.definition(subject.key)
    if earlier and earlier not in known.borrowed:
        return
    if kind:
        values = _density(query, kind, subject)
    elif _LIKELIHOOD.fullmatch(subject.name) and query.says("likelihood", "log_likelihood"):
        values = _named_likelihood(query, subject, is_bare=subject == left)
    else:
        values = _named_density(query, subject)
    for each in values:
        term = each.term if subject == scaled else t.call("log", each.term)
        yield each._replace(term=term if scaled == left else reduce(t.Mul, (*q.factors(left)[:-1], term)))


def _unscaled(left: t.Term) -> t.Term:
    """The logarithm of a likelihood, where the step averages it."""
    last = q.factors(left)[-1]
    return last if _under_a_log(last) else left


def _density(query: Query, kind: Probability, use: t.Symbol) -> Iterator[_Value]:
    found, values = factors(query, kind.letter), values_of(kind, use)
    if len(kind.variables) == 2:
        yield from _joint(query, kind, use, found)
    if not found or not values:
        return
    assert query.sides is not None
    name, right = kind.variables[0], query.sides[1]
    if not q.free_indices(use):
        members = [each for each in found if samples.gathers(name, each)]
        for each in samples.likelihoods(query, members, query.fact, kind.given):
            yield _Value(each.term, (each,), _SAMPLE, tuple(_loosely(query, use, each.term)))
    for each in found:
        if each.name == name and _is_a_law_at(each, values[name]) and accounts_for(query, [each], values):
            law, given = each.at(values), (one for one in use.arguments[1:] if isinstance(one, t.Symbol))
            loosely = t.UpTo("factor", law, right, tuple(filter(q.is_plain, given)))
            yield _Value(
                law, (each,), excuses=(loosely,) * bool(loosely.variables and query.says("likelihood"))
            )
    for likelihood, prior in product(found, found):
        is_a_model = (
            likelihood.name == name not in prior.values and prior.name in likelihood.given - values.keys()
        )
        is_all = is_a_model and accounts_for(query, (likelihood, prior), values, prior.name)
        if is_all and (total := _total(query, (likelihood, prior), values)):
            yield _Value(total, (likelihood, prior))
    for model in bayes.models(query, found, name, values, query.fact) if q.is_equation(query.fact) else ():
        if total := _total(query, model, values):
            yield _Value(model[0].at(values) * model[1].at(values) / total, model)


def _joint(query: Query, kind: Probability, use: t.Symbol, found: list[Factor]) -> Iterator[_Value]:
    values = dict(zip((*kind.variables, *kind.given), use.arguments, strict=False))
    for name, other in permutations(kind.variables) if len(values) == len(use.arguments) else ():
        for likelihood, prior in bayes.models(query, found, name, values, query.fact):
            if likelihood.name == other:
                yield _Value(likelihood.at(values) * prior.at(values), (likelihood, prior))


def _is_a_law_at(factor: Factor, value: t.Term) -> bool:
    """P(X = c) is its density only if X is discrete."""
    if not isinstance(law := factor.term, t.Density):
        return False
    is_own = isinstance(value, t.Symbol) and value.name == factor.name
    return is_own or isinstance(support(law), t.Range | t.Finite)


def _named_density(query: Query, use: t.Symbol) -> Iterator[_Value]:
    """f_X(x), or an f(x) that the words call the density."""
    named, value = _DENSITY.fullmatch(use.name), next(iter(use.arguments), None)
    if named is None or not isinstance(value, t.Symbol) or use.indices:
        return
    if named[1] is None and not query.says("density"):
        return
    owners = (named[1],) if named[1] else (value.name, value.name.upper())
    laws = [each for each in factors(query, "p") if each.name in owners and isinstance(each.term, t.Density)]
    for law in laws[:1]:
        given = {each.name: each for each in use.arguments[1:] if isinstance(each, t.Symbol)}
        if accounts_for(query, [law], values := {law.name: value, **given}):
            yield _Value(law.at(values), (law,), Words("it is the density"), is_by_words=True)


def _conditional_moment(query: Query, moment: t.Expectation | t.Covariance) -> Iterator[_Value]:
    """Of one variable, under its density given just what the moment is given."""
    given = {variable.name: value for variable, value in moment.given if isinstance(variable, t.Symbol)}
    operand = moment.body if isinstance(moment, t.Expectation) else t.Add((moment.left, moment.right))
    variables = free_symbols(operand)
    if len(given) < len(moment.given) or len(variables) != 1 or not q.is_plain(variable := variables[0]):
        return
    found, values = factors(query, "p") or factors(query, "P"), {variable.name: variable, **given}
    direct = [(each,) for each in found if each.name == variable.name and given.keys() <= each.given]
    own: list[tuple[Factor, ...]] = [each for each in direct if accounts_for(query, each, values)]
    for model in (own or list(bayes.models(query, found, variable.name, values, query.fact)))[:1]:
        if isinstance(total := _total(query, model, values), t.Sum | t.Integral):
            yield _Value(_averaged(moment, variable, total), model)


def _averaged(part: Any, variable: t.Symbol, total: t.Sum | t.Integral) -> Any:
    if isinstance(part, t.Covariance):
        return _averaged(unfold(part), variable, total)
    part = part.map(lambda child: _averaged(child, variable, total))
    if not isinstance(part, t.Expectation):
        return part
    return replace(total, body=total.body * substitute(part.body, {variable: total.variable})) / total


def _total(query: Query, model: Sequence[Factor], values: dict[str, t.Term]) -> t.Term | None:
    """Of the factors' product, over the variable of the last."""
    prior = model[-1]
    taken = query.known.reach([query.fact, *(each.term for each in model)])
    state = fresh(t.Symbol("u", prior.values[prior.name].shape), taken)
    there = {**values, prior.name: state}
    if not all(each.fits(there) for each in model):
        return None
    body = reduce(t.Mul, (each.at(there) for each in model))
    meanings = [each.definition for each in query.known.definitions_of([body])]
    is_bounded = any(not law_in(each.fact) for each in query.known.bounds([Key(prior.name)]))
    domain = _states(query, expand(prior.at(there), meanings), expand(body, meanings), state, is_bounded)
    if domain is None:
        return None
    return (t.Sum if isinstance(domain, t.Range | t.Finite) else t.Integral)(body, state, domain)


def _states(query: Query, prior: t.Term, joint: t.Term, state: t.Symbol, is_bounded: bool) -> t.Domain | None:
    """Those of a named prior, those that the step sums a label over, or where a kernel's powers are real."""
    if isinstance(prior, t.Density) and prior.value == state and prior.family != "Discrete":
        return None if prior.family in ("Mult", "Cat", "Dir") else support(prior)
    if state.key in q.free_indices(joint) or isinstance(prior, t.Density):
        fact = expand(query.fact, [each.definition for each in query.known.definitions_of([query.fact])])
        sums = {part.domain for part in distinct_parts(fact) if isinstance(part, t.Sum)}
        return sums.pop() if len(sums) == 1 and all(map(is_whole, sums)) else None
    powers = [part for part in distinct_parts(joint) if isinstance(part, t.Power) and part.exponent.free]
    bases = {part.base for part in powers if part in distinct_parts(prior)}
    if state not in bases or any(state.key in part.exponent.free for part in powers):
        return None
    if t.Add((t.ONE, t.Neg(state))) in bases:
        return t.Interval(t.ZERO, t.ONE)
    decays = any(isinstance(p, t.Call) and p.function == "exp" and state.key in p.free for p in prior.walk())
    return t.Interval(t.ZERO, t.INFINITY) if decays and not is_bounded else None


def _named_likelihood(query: Query, subject: t.Symbol, *, is_bare: bool) -> Iterator[_Value]:
    for each in samples.likelihoods(query, factors(query, "p") or factors(query, "P"), query.fact):
        term = t.call("log", each.term) if is_bare and query.says("log_likelihood") else each.term
        term = -term if is_bare and query.says("negated") else term
        yield _Value(term, (each,), _SAMPLE, tuple(_loosely(query, subject, each.term)), is_by_words=True)


def _loosely(query: Query, subject: t.Symbol, likelihood: t.Term) -> Iterator[t.Fact]:
    """It may be the logarithm, negated or averaged, and may lack what is constant in its parameters."""
    assert query.sides is not None and isinstance(likelihood, t.Product)
    right, logarithm = query.sides[1], t.call("log", likelihood)
    parts = distinct_parts(likelihood)
    data = {key for p in parts if isinstance(p, t.Entry) and likelihood.variable == p.row for key in p.free}
    free = [s for s in free_symbols(right) if q.is_plain(s) and s.key not in q.counters(likelihood) | data]
    listed = tuple(each for each in free if each in subject.arguments)
    size = t.Sum(t.ONE, likelihood.variable, likelihood.domain)
    in_bits = logarithm / t.call("log", 2)
    for variables in [listed] if listed else [(each,) for each in free[:_MOST_PARAMETERS]]:
        yield t.UpTo("factor", likelihood, right, variables)
        for scaled in (logarithm, -logarithm, logarithm / size, -logarithm / size, in_bits):
            yield t.UpTo("constant", scaled, right, variables)
