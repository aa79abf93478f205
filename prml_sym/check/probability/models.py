"""The facts that a formula, a drawn graph or a model's name amounts to."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import reduce
from itertools import combinations

from prml_sym.latex.joint.events import parts_of, shifted
from prml_sym.latex.joint.names import Usage, letter_of
from prml_sym.terms import nodes as t
from prml_sym.terms import probability as pr
from prml_sym.terms import queries as q
from prml_sym.terms.node import Node, distinct_parts
from prml_sym.terms.substitution import substitute

Variables = tuple[pr.Variable, ...]
_TIME = t.Symbol("t'")
_USUALLY_HIDDEN = "zshqxyoe"
"""Of two families, the one whose letter comes first here."""


def stated_by(fact: t.Fact, usage: Usage) -> Iterator[tuple[t.Fact, ...]]:
    """What an equation or an independence says, if it is a hypothesis. The caller checks that it follows."""
    if isinstance(fact, pr.Independent):
        yield from _for_every_index(fact, usage) if fact.holds else ()
        return
    ends = q.sides(fact)
    if (
        ends is None
        or (isinstance(fact, t.Relation) and fact.sign != "=")
        or getattr(fact, "freedom", "") == "constant"
    ):
        return
    for joint, product in (ends, ends[::-1]):
        if not isinstance(joint, pr.Prob) or not _is_generic(joint, usage):
            continue
        factors = [factor.term for factor in pr.factors_of(product)]
        densities = [each for each in factors if isinstance(each, pr.Prob) and each.law == joint.law]
        if len(densities) < len(factors):
            continue
        if isinstance(fact, t.UpTo) or not all(_is_generic(each, usage) for each in densities):
            continue
        own, given = pr.variables_of(joint.events), pr.variables_of(joint.given)
        first = densities[0]
        if product == first and set(first.events) == set(joint.events):
            kept = pr.variables_of(first.given)
            dropped = tuple(each for each in given if each not in kept)
            yield from (
                _for_every_index(pr.Independent(own, dropped, kept, joint.law), usage) if dropped else ()
            )
        elif (
            len(factors) == 2 == len(q.factors(product))
            and not q.contains(product, t.Product)
            and all(set(each.given) == set(joint.given) for each in densities)
        ):
            left, right = (pr.variables_of(each.events) for each in densities)
            yield from _for_every_index(pr.Independent(left, right, given, joint.law), usage)
        elif product != first:
            yield (pr.Factorises(joint, product),)


def by_potentials(fact: t.Fact) -> tuple[pr.Factorises, t.Definition | None] | None:
    """p(x) = 1/Z times a product of functions, with the meaning of Z."""
    ends = q.sides(fact)
    if ends is None or not isinstance(joint := ends[0], pr.Prob) or joint.given:
        return None
    states = [
        each for each in joint.events if isinstance(each, pr.Takes) and each.value == each.variable.state
    ]
    constant: t.Symbol | None = None
    product = ends[1]
    match [*q.factors(product)]:
        case [t.Div(t.ONE, t.Symbol() as bottom), *rest] if rest:
            constant, product = bottom, reduce(t.Mul, rest)
        case [t.Div(top, t.Symbol() as bottom)]:
            constant, product = bottom, top
    factors = [factor.term for factor in pr.factors_of(product)]
    is_product = len(factors) > 1 or q.contains(product, t.Product)
    if len(states) < len(joint.events) or (constant is None) != isinstance(fact, t.UpTo) or not is_product:
        return None
    if not all(isinstance(each, t.Symbol) and each.arguments for each in factors):
        return None
    total: t.Term = product
    for each in states:
        total = pr.OverStates(total, each.variable.state, each.variable)
    is_plain = constant is not None and q.is_plain(constant)
    return pr.Factorises(joint, product), t.Definition(constant, total) if constant and is_plain else None


def _is_generic(density: pr.Prob, usage: Usage) -> bool:
    """It is at any states, and not at particular ones."""
    return all(
        isinstance(each, pr.Takes)
        and (isinstance(each.value, t.Symbol | pr.Run) or each.variable.name in usage.events)
        for each in (*density.events, *density.given)
    )


def _for_every_index(fact: pr.Independent, usage: Usage) -> Iterator[tuple[t.Fact, ...]]:
    indices = [t.Symbol(key.name) for key in fact.free if not key.name.isupper()]
    if not indices:
        yield (fact,)
    if len(indices) != 1:
        return
    [index] = indices
    ends = ((each, end, parts_of(end)) for each in pr.variables_in(fact) for end in each.span)
    offsets = [
        (each, end == each.span[0], found[1]) for each, end, found in ends if found and found[0] == index
    ]
    if not offsets or any(
        len(each.span) == 2 and is_first and each.span[1].free - {index.key} for each, is_first, _ in offsets
    ):
        yield (fact,)  # With a run that goes on to the end, it is taken at its own index only.
        return
    first = max(usage.origin(each.name) - offset - (not is_first) for each, is_first, offset in offsets)
    span = t.Range(t.as_term(first), t.INFINITY)
    if _is_markov(fact, usage):
        factor = pr.density(fact.left, fact.given, fact.law)
        yield (pr.Factorises(pr.density((), (), fact.law), t.Product(factor, index, span)),)
    else:
        yield (t.ForAll(fact, index, span),)


def _is_markov(fact: pr.Independent, usage: Usage) -> bool:
    """One member is independent of the whole past of its family, given some of that past."""
    [own, *more], past = fact.left, (*fact.right, *fact.given)
    if more or len(own.span) != 1 or any(each.name != own.name or not each.span for each in past):
        return False
    lags = [parts_of(each.span[0]) for each in fact.given]
    now = parts_of(own.span[0])
    if not now or not all(lag and lag[0] == now[0] and lag[1] < now[1] for lag in lags):
        return False
    reached = shifted(own.span[0], -1)
    while earlier := [each.span[0] for each in past if each.span[-1] == reached]:
        reached = shifted(min(earlier, key=lambda end: bool(end.free)), -1)
    return reached == t.as_term(usage.origin(own.name) - 1)


def mutually(groups: Sequence[Variables], given: Variables, usage: Usage, *, pairwise: bool) -> list[t.Fact]:
    """A lone run or member stands for all the members of its family."""
    variables = [each for group in groups for each in group]
    if len(variables) == 1 and variables[0].span and not pairwise:
        name, first = variables[0].name, t.as_term(usage.origin(variables[0].name))
        if any(each.free for each in given):
            return []
        each = pr.Independent((pr.Variable(name, (_TIME,)),), (pr.Variable(name, (first, _TIME - 1)),), given)
        return [t.ForAll(each, _TIME, t.Range(shifted(first, 1), t.INFINITY))]
    if any(each.free for each in variables):
        return []
    if pairwise:
        return [pr.Independent((a,), (b,), given) for a, b in combinations(variables, 2)]
    return [pr.Independent((each,), tuple(variables[:at]), given) for at, each in enumerate(variables) if at]


def from_arrows(edges: Sequence[tuple[pr.Variable, pr.Variable]]) -> pr.Factorises:
    nodes = list(dict.fromkeys(each for edge in edges for each in edge))
    factors: list[t.Term] = [pr.density([v], dict.fromkeys(a for a, b in edges if b == v)) for v in nodes]
    return pr.Factorises(pr.density(nodes), reduce(t.Mul, factors))


def merged(old: pr.Factorises, new: pr.Factorises) -> pr.Factorises | None:
    """A prior and a likelihood are one model."""
    if not (old.is_directed and new.is_directed):
        return None
    for prior, rest in ((old, new), (new, old)):
        own = {each.name for each in pr.variables_in(prior.product)}
        given = {each.name for each in pr.variables_of(rest.joint.given)}
        if own <= given and own.isdisjoint(each.name for each in pr.variables_of(rest.joint.events)):
            return pr.Factorises(rest.joint, t.Mul(prior.product, rest.product))
    return None


def parameters(tree: Node) -> Variables:
    """The lone variables that every probability in it is given, and the Greek ones that a likelihood is."""

    def given(density: pr.Prob) -> list[pr.Variable]:
        return [each for each in pr.variables_of(density.given) if not each.span]

    parts = distinct_parts(tree)
    densities = [part for part in parts if isinstance(part, pr.Prob)]
    shared = [v for v in given(densities[0]) if all(v in given(p) for p in densities)] if densities else []
    factors = (f for part in parts if isinstance(part, t.Product) for f in q.factors(part.body))
    greek = (v for factor in factors if isinstance(factor, pr.Prob) for v in given(factor) if _is_greek(v))
    return tuple(dict.fromkeys((*shared, *greek)))


def _is_greek(variable: pr.Variable) -> bool:
    return letter_of(variable.name).startswith("\\")


def _is_a_parameter(variable: pr.Variable) -> bool:
    return _is_greek(variable) or letter_of(variable.name) in "wW"


def given_too(fact: t.Fact, more: Variables) -> t.Fact:
    """A sample is independent at each value of its parameters. Of other variables, those are Greek."""
    stated = q.unquantified(fact)
    if not isinstance(stated, pr.Independent):
        return fact
    kept = (each for each in more if (isinstance(fact, t.ForAll) or _is_greek(each)))
    wider = replace(stated, given=(*stated.given, *(v for v in kept if v not in pr.variables_in(stated))))
    return replace(fact, body=wider) if isinstance(fact, t.ForAll) else wider


def of_a_sample(whole: t.Fact, usage: Usage, random: Sequence[pr.Variable]) -> pr.Factorises | None:
    """Independent observations, each with the distribution that the step's product or sum has for one.

    They are independent only given the parameters that are `random`, and a parameter is no observation.
    """
    totals = (part for part in distinct_parts(whole) if isinstance(part, t.Product | t.Sum))
    found = {
        (part, total.variable)
        for total in totals
        for part in distinct_parts(total.body)
        if isinstance(part, pr.Prob) and total.variable.key in part.free
    }
    if len(found) != 1:
        return None
    [(factor, index)] = found
    own, given = pr.variables_of(factor.events), pr.variables_of(factor.given)
    if any(each.span != (index,) for each in own) or any(each.span not in ((), (index,)) for each in given):
        return None
    if any(map(_is_a_parameter, own)):
        return None
    others = [each for each in (*pr.variables_in(whole), *random) if not each.span and _is_a_parameter(each)]
    each = pr.density(own, dict.fromkeys((*given, *others)), factor.law)
    span = t.Range(t.as_term(usage.origin(own[0].name)), t.INFINITY)
    return pr.Factorises(
        pr.density((), (), factor.law), t.Product(substitute(each, {index: _TIME}), _TIME, span)
    )


def by_name(
    kind: str, trees: Sequence[Node], usage: Usage, law: str, more: Variables
) -> pr.Factorises | None:
    """A Markov chain, or a hidden one, over the families that `trees` have. Each factor is given `more`."""
    names = sorted({each.name for each in pr.variables_in(*trees) if each.span})
    if len(names) != 1 + (kind == "hidden"):
        return None
    if kind == "hidden":
        votes = Counter(name for tree in trees for part in distinct_parts(tree) for name in _hidden(part))
        customs = {name: -_USUALLY_HIDDEN.find(letter_of(name)) for name in names}
        if votes[names[0]] == votes[names[1]] and 1 in customs.values():
            return None
        names.sort(key=lambda name: (votes[name], customs[name]), reverse=True)

    def member(name: str, lag: int = 0) -> pr.Variable:
        return pr.Variable(name, (shifted(_TIME, -lag),))

    def always(name: str, given: list[pr.Variable], first: int) -> t.Term:
        factor = pr.density([member(name)], [*given, *more], law)
        return t.Product(factor, _TIME, t.Range(t.as_term(first), t.INFINITY))

    order, state = 1 + (kind == "second order"), names[0]
    origin = min(map(usage.origin, names))
    product = always(state, [member(state, lag + 1) for lag in range(order)], origin + order)
    if kind == "hidden":
        product *= always(names[1], [member(state)], usage.origin(names[1]))
    return pr.Factorises(pr.density((), (), law), product)


def _hidden(part: Node) -> Iterator[str]:
    """A sign that a family is the hidden one: it is summed over, has a transition, or emits."""
    if isinstance(part, pr.OverStates) and part.variable.span:
        yield part.variable.name
    if isinstance(part, pr.Prob):
        own, given = ([v for v in pr.variables_of(each) if v.span] for each in (part.events, part.given))
        if len(own) == len(given) == 1 and len(given[0].span) == 1:
            yield given[0].name
