"""Proves a claim layout by layout, by induction over a product, or by Markov's inequality."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache, reduce
from itertools import takewhile
from typing import Any

from prml_sym.claims import Claim, Context, NoProof, Proof
from prml_sym.symbolic.probability.layouts import Block, Layout, OutOfReach, layouts, linear
from prml_sym.symbolic.probability.marginals import Bound, Lowering, as_term, canonical
from prml_sym.symbolic.prover import prove
from prml_sym.terms import nodes as t
from prml_sym.terms import probability as pr
from prml_sym.terms import queries as q
from prml_sym.terms.conventions import conventions
from prml_sym.terms.node import Key, Node, distinct_parts
from prml_sym.terms.substitution import fresh, substitute

Used = list[t.Fact]
Facts = tuple[t.Fact, ...]


@lru_cache(maxsize=256)
def prove_probability(claim: Claim) -> Proof | NoProof:
    """The claim has no defined symbols."""
    states = _plain_states(claim.fact)
    fact, assumptions, detail = _as_functions(claim.fact, states), claim.context.assumptions, ""
    if not states.isdisjoint(_counters(fact)):
        return NoProof("unsupported", "the prover does not handle a state as an index")
    for tactic in (_by_markov, _by_layouts, _by_induction, _by_equations):
        try:
            if (used := tactic(fact, assumptions)) is not None:
                return Proof(tuple(each for each in assumptions if each in used), is_algebraic=False)
        except OutOfReach as reason:
            detail = f"the prover does not handle {reason}"
    return NoProof("unsupported" if detail else "undecided", detail)


def _as_functions(tree: Any, states: set[Key]) -> Any:
    """A member picked by a summed state, as in the weight of class k, is a function of that state."""
    tree = tree.map(lambda part: _as_functions(part, states))
    if isinstance(tree, t.Symbol) and any(index.free & states for index in tree.indices):
        kept = tuple(index for index in tree.indices if not index.free & states)
        places = [place for place, index in enumerate(tree.indices) if index not in kept]
        return t.Symbol(
            f"?{tree.name} {places}",
            tree.shape,
            kept,
            (*(tree.indices[at] for at in places), *tree.arguments),
        )
    return tree


def _by_layouts(fact: t.Fact, assumptions: Facts, equations: Sequence[t.Relation] = ()) -> Used | None:
    models = [
        each for each in assumptions if isinstance(q.unquantified(each), pr.Factorises | pr.Independent)
    ]
    potentials = {key for each in models for key in each.free if key.arguments}
    used: Used = [
        each for each in assumptions if each.free and each.free <= _counters(fact, *models, *equations)
    ]
    for layout in layouts([fact, *models, *equations], assumptions):
        lowering = Lowering(layout, assumptions, by_potentials=not potentials.isdisjoint(fact.free))
        found = (
            _separated(fact, lowering)
            if isinstance(fact, pr.Independent)
            else _compared(fact, lowering, equations)
        )
        if found is None:
            return None
        used += [*found, *lowering.used]
    return used


def _by_equations(fact: t.Fact, assumptions: Facts) -> Used | None:
    """With the assumed values of sums of plain functions, such as the hypothesis of an induction."""
    others = (pr.Prob, pr.Mean, pr.Cdf, pr.Indicator)
    equations = [
        each
        for each in assumptions
        if isinstance(each, t.Relation) and each.sign == "=" and q.contains(each, pr.OverStates)
        if not q.contains(each, *others) and not _plain_states(each)
    ]
    used = _by_layouts(fact, assumptions, equations) if equations else None
    return None if used is None else [*used, *equations]


def _plain_states(tree: Node) -> set[Key]:
    sums = (part for part in distinct_parts(tree) if isinstance(part, pr.OverStates))
    return {Key(each.value.name) for each in sums if q.is_plain(each.value)}


def _counters(*trees: Node) -> frozenset[Key]:
    parts = (part for tree in trees for part in distinct_parts(tree))
    return frozenset().union(
        *(part.free for part in parts if isinstance(part, pr.Variable | pr.Run | t.Range))
    )


def _separated(fact: pr.Independent, lowering: Lowering) -> Used | None:
    """By the chain rule, it is enough that each pair is independent given those before it."""
    known = lowering.independences(fact.law)
    left, right, given = (known.whole(group, {}) for group in (fact.left, fact.right, fact.given))
    firsts, seconds = sorted(left - given, key=str), sorted(right - given, key=str)
    pairs = ((i, j) for i in range(len(firsts)) for j in range(len(seconds)))
    apart = (known.hold(firsts[i], seconds[j], given.union(firsts[:i], seconds[:j])) for i, j in pairs)
    return [] if fact.holds and not set(firsts) & set(seconds) and all(apart) else None


def _compared(fact: t.Fact, lowering: Lowering, equations: Sequence[t.Relation]) -> Used | None:
    if isinstance(fact, t.UpTo):
        one, other = (_varied(fact, lowering.layout, copy) for copy in "12")
        a, b, c, d = (
            as_term(lowering.lower(side, at)) for at in (one, other) for side in (fact.left, fact.right)
        )
        plain = t.Relation("=", a * d, b * c) if fact.freedom == "factor" else t.Relation("=", a - b, c - d)
    elif isinstance(fact, t.Relation) and fact.sign in ("=", "<=", ">="):
        plain = _lowered(fact, lowering)
    else:
        return None
    if plain.left == plain.right:
        return []
    bounds = [
        f
        for f in lowering.assumptions
        if not q.contains(f, *pr.PROBABILISTIC) and f.free <= plain.free
        if not (lowering.layout.values and _singles_out_members(f))
    ]
    return _plainly(plain, [*bounds, *(_lowered(each, lowering) for each in equations)])


def _singles_out_members(fact: t.Fact) -> bool:
    """A layout's member 3 stands for later ones too, so what is known of that member alone is of no use."""
    endless = {
        each.variable
        for each in q.quantifiers(fact)
        if not isinstance(each.domain, t.Range | t.Finite | t.Subset | t.Without)
        or (isinstance(each.domain, t.Range) and each.domain.upper == t.INFINITY)
    }
    symbols = (part for part in distinct_parts(fact) if isinstance(part, t.Symbol))
    return any(not endless.issuperset(each.indices) for each in symbols)


def _lowered(fact: t.Relation, lowering: Lowering) -> t.Relation:
    left, right = (as_term(canonical(lowering.lower(side, {}))) for side in (fact.left, fact.right))
    return t.Relation(fact.sign, left, right)


def _varied(fact: t.UpTo, layout: Layout, copy: str) -> Bound:
    """The variables of a constant, at some states that nothing else names."""
    blocks: list[Block] = []
    for symbol in fact.variables:
        if all(index.free <= fact.free for index in symbol.indices):
            blocks += layout.blocks(symbol.name, [layout.at(index) for index in symbol.indices])
            continue
        for run in distinct_parts(fact.left):
            if isinstance(run, pr.Run) and run.name == symbol.name:
                blocks += layout.blocks(run.name, [layout.at(run.first), layout.at(run.last)])
    return {block: (block, t.Symbol(f"?at {copy} {block}")) for block in blocks}


def _plainly(fact: t.Fact, assumptions: Sequence[t.Fact]) -> Used | None:
    proof = prove(Claim(fact, Context((), (*conventions(fact, assumptions), *assumptions))), "moderate")
    return list(proof.used) if isinstance(proof, Proof) else None


# Products over a sequence


def _by_induction(fact: t.Fact, assumptions: Facts) -> Used | None:
    """A product of conditionals is one conditional if each factor extends that by one member."""
    used: Used = []

    def closed(part: Any) -> Any:
        if isinstance(part, t.Sum) and (inside := _exponential(part.body)) is not None:
            whole = closed(t.Product(inside, part.variable, part.domain))
            return part if isinstance(whole, t.Product) else t.Call("log", (whole,))
        if not isinstance(part, t.Product) or not isinstance(span := part.domain, t.Range):
            return part if isinstance(part, t.Binder) else part.map(closed)
        index = fresh(part.variable, fact.free.union(*(each.free for each in assumptions)))
        body = substitute(part.body, {part.variable: index})
        for so_far in _partial_products(body, index, span):
            ceilings = _ceilings(span.upper, assumptions)
            within = (t.Member(index, span), *(index <= top for top in ceilings.values()))
            onward = t.Relation("=", substitute(so_far, {index: index - 1}) * body, so_far)
            # At the start the runs before the bar are empty, so the product so far is 1.
            starts = t.Relation("<=", span.lower, span.upper + 1)
            if (step := _by_layouts(onward, (*assumptions, *within))) is not None:
                sizes = [each for each in assumptions if not q.contains(each, *pr.PROBABILISTIC)]
                if (bounds := _plainly(starts, sizes)) is not None:
                    used.extend((*step, *bounds, *ceilings))
                    return substitute(so_far, {index: span.upper})
        factors = q.factors(part.body)
        apart = (closed(replace(part, body=factor)) for factor in factors)
        return reduce(t.Mul, apart) if len(factors) > 1 else part

    shorter = fact.map(closed)
    rest = None if shorter == fact else _by_layouts(shorter, assumptions)
    return None if rest is None else [*used, *rest]


def _ceilings(end: t.Term, assumptions: Facts) -> dict[t.Fact, t.Term]:
    """What a product's last index is assumed not to exceed. The step of the induction does not mention it."""
    found: dict[t.Fact, t.Term] = {}
    try:
        letter, offset = linear(end)
    except OutOfReach:
        return found
    for fact in assumptions:
        match fact:
            case t.Member(own, t.Range(_, top)) | t.Relation("<=", own, top) if top != t.INFINITY:
                if letter is not None and own == t.Symbol(letter):
                    found[fact] = top + offset if offset else top
    return found


def _exponential(term: t.Term) -> t.Term | None:
    """Of a sum of logarithms of probabilities."""
    logs = term.terms if isinstance(term, t.Add) else (term,)
    inside = [each.operands[0] for each in logs if isinstance(each, t.Call) and each.function == "log"]
    plain = all(isinstance(factor, pr.Prob) for each in inside for factor in q.factors(each))
    return reduce(t.Mul, inside) if len(inside) == len(logs) and plain else None


def _partial_products(body: t.Term, index: t.Symbol, span: t.Range) -> Iterator[pr.Prob]:
    """What the product up to `index` may be: given its first factor's conditions, or those of all factors."""
    factors = [factor for factor in q.factors(body) if isinstance(factor, pr.Prob)]
    events = [event for factor in factors for event in factor.events]
    if len(factors) < len(q.factors(body)) or not all(_is_member(event, index) for event in events):
        return
    runs = tuple(_run(event, index, span.lower, index) for event in events)
    given = [each for factor in factors for each in factor.given if each not in events]
    own = {variable.name for variable in pr.variables_of(events)}
    yield pr.Prob(runs, tuple(substitute(each, {index: span.lower}) for each in given), factors[0].law)
    moving = [e for e in given if _is_member(e, index) and pr.variables_in(e)[0].name not in own]
    if moving:
        first = (substitute(each, {index: span.lower}) for each in given if each not in moving)
        yield pr.Prob(
            runs, (*first, *(_run(e, index, span.lower, span.upper) for e in moving)), factors[0].law
        )


def _is_member(event: t.Fact, index: t.Symbol) -> bool:
    if not isinstance(event, pr.Takes) or len(span := event.variable.span) != 1:
        return False
    value = event.value
    return linear(span[0]).letter == index.name and isinstance(value, t.Symbol) and value.indices == span


def _run(event: t.Fact, index: t.Symbol, first: t.Term, last: t.Term) -> pr.Takes:
    assert isinstance(event, pr.Takes) and isinstance(event.value, t.Symbol)
    ends = tuple(substitute(event.variable.span[0], {index: end}) for end in (first, last))
    return pr.Takes(pr.Variable(event.variable.name, ends), pr.Run(event.value.name, *ends))


# Markov's inequality


def _by_markov(fact: t.Fact, assumptions: Facts) -> Used | None:
    """P(A) <= c E[g] if c g is never negative, and is at least 1 on A. Chebyshev's bound is a case."""
    if not isinstance(fact, t.Relation) or fact.sign not in ("<=", ">="):
        return None
    chance, bound = (fact.left, fact.right) if fact.sign == "<=" else (fact.right, fact.left)
    if not isinstance(chance, pr.Prob) or not all(isinstance(event, t.Relation) for event in chance.events):
        return None
    if q.contains(fact, t.Sum, t.Product, pr.OverStates):
        return None
    for mean in (part for part in distinct_parts(bound) if isinstance(part, pr.Mean)):
        if (mean.given, mean.law) != (chance.given, chance.law):
            continue
        factor = _pointwise(bound, mean)
        height = factor * _pointwise(mean.body)
        known = {_pointwise(each): each for each in assumptions if isinstance(each, t.Relation | t.Member)}
        is_linear = _plainly(t.Relation("=", _pointwise(bound), factor * _pointwise(mean)), []) is not None
        for goals in _ways_to_dominate(height, list(map(_pointwise, chance.events))) if is_linear else ():
            proofs = list(takewhile(_is_found, (_plainly(goal, [*known, *more]) for goal, more in goals)))
            if len(proofs) == len(goals):
                return [known[each] for proof in proofs for each in proof or () if each in known]
    return None


def _is_found(proof: Used | None) -> bool:
    return proof is not None


def _ways_to_dominate(height: t.Term, events: list[t.Relation]) -> Iterator[list[tuple[t.Fact, Used]]]:
    """Goals, each with its own hypotheses, which show that `height` is no less than the events' indicator."""
    for event in (each for each in events if each.sign not in ("=", "!=")):
        large, small = (event.left, event.right) if ">" in event.sign else (event.right, event.left)
        inside = large.operands[0] if isinstance(large, t.Call) and large.function == "abs" else large
        yield [(t.Relation("=", height * small**2, inside**2), []), (small > 0, [])]
    yield [(height >= 0, []), (height >= 1, [*events])]


def _pointwise(tree: Any, unit: pr.Mean | None = None) -> Any:
    """At one outcome, where a variable or a mean is just some number. `unit` is replaced by 1."""
    if isinstance(tree, pr.PROBABILISTIC):
        return t.ONE if tree == unit else t.Symbol(f"?{tree!r}")
    return tree.map(lambda part: _pointwise(part, unit))
