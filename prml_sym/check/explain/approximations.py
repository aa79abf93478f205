"""An approximation, a remainder or an arrow, as a claim about a limit.

The limit is the one that the text names or, failing that, one that the form shows: the right side is a sum of
powers of something. A step that holds in one of them is verified. One that fails in all is a slip only if it
is offered as an expansion, with nothing left unsaid. A modelling choice or an estimate is never refuted.
"""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import islice

from prml_sym.check.explain.model import Attempt, Finding
from prml_sym.check.explain.query import Query
from prml_sym.check.explain.regimes import Regime, regime_of
from prml_sym.check.explain.restating import (
    Settled,
    attempt_at,
    blamed,
    confirmed,
    has_other_equations,
    held,
    stated,
    supposing,
)
from prml_sym.check.explain.search import Search
from prml_sym.kernel.hypotheses import Guess, Hypothesis, Words
from prml_sym.latex.elaborate.orders import ONLY_AN_ORDER
from prml_sym.latex.notation.ambiguity import Reading
from prml_sym.latex.notation.caveats import LOG_BASE
from prml_sym.latex.syntax.errors import Unreadable
from prml_sym.latex.syntax.layout import Tokens
from prml_sym.latex.syntax.vocabulary import SPACES, SYNONYMS
from prml_sym.terms import nodes as t
from prml_sym.terms import queries as q
from prml_sym.terms.asymptotics import (
    INFINITIES,
    Approach,
    Asymptotic,
    Order,
    degrees_in,
    displacements,
    remainders,
)
from prml_sym.terms.node import Node, distinct_parts
from prml_sym.terms.substitution import CircularDefinition, expand
from prml_sym.terms.up_to import Irreducible

_MOST_LIMITS, _MOST_READINGS = 5, 2
_LARGE_LETTERS = ("n", "N", "T", "K", "M", "m", "k", "d", "D")
_SMALL_LETTERS = ("h", r"\epsilon", r"\varepsilon", r"\delta", r"\eta", r"\Delta")
_FLAT = Hypothesis(None, Words("the first derivative vanishes at the point of expansion"))
_ENDS = (t.ZERO, *INFINITIES)
_HARMLESS = (ONLY_AN_ORDER, LOG_BASE)
"""The second arises from the ln 2 in an expansion of a logarithm, whose base is then that of all others."""
_Limit = tuple[Approach, ...]


def settle(query: Query) -> Settled | None:
    """None if it is no such step, or if this way shows nothing."""
    fact, kind = query.fact, query.site.link.sign.kind
    if not isinstance(fact, t.Relation) or fact.sign != "=" or query.site.kind != "link":
        return None
    readings = query.readings
    if (ended := _without_dots(query)) is not None:
        readings = ended
    elif not (isinstance(fact.left, t.Limit) and fact.right in INFINITIES):
        names_a_limit = (
            q.is_plain(fact.left) and (query.site.inline or kind == "to") and query.reach <= fact.free
        )
        if names_a_limit or not fact.free or not (kind in ("approx", "sim", "to") or q.contains(fact, Order)):
            return None
    regime, search = regime_of(query), Search(query, derived=False)
    failures: list[Finding] = []
    is_open = False
    for reading in readings[:_MOST_READINGS]:
        for claim in islice(dict.fromkeys(_claims(query, regime, reading)), _MOST_LIMITS):
            each = attempt_at(search, claim, reading, *[_FLAT] * claim.flat)
            finding = search.probed(each) if each else None
            if finding and finding.holds and (finding := search.judged(finding.attempt)).theorem:
                return held(search, finding)
            if finding and finding.verdict.outcome == "refuted":
                failures.append(finding)
            else:
                is_open |= not failures or not {*claim.approaches}.isdisjoint(
                    (*regime.named, *regime.alternatives)
                )
    return _weighed(search, regime, failures) if failures and not is_open else None


def _without_dots(query: Query) -> list[Reading] | None:
    """The readings of a series that ends in dots, as an expansion to the order that is written."""
    link = query.site.link
    left, right = (_before_dots(side) for side in (link.left, link.right))
    if right == link.right or not right or not left:
        return None
    with suppress(Unreadable):
        return query.reader.of(link._replace(left=left, right=right))
    return None


def _before_dots(side: Tokens) -> Tokens:
    shown = [place for place, token in enumerate(side) if token.text not in SPACES][-2:]
    ending = [SYNONYMS.get(side[place].text, side[place].text) for place in shown]
    return side[: shown[0]] if ending[1:] == [r"\dots"] and ending[0] in ("+", "-", r"\pm", r"\mp") else side


def _claims(query: Query, regime: Regime, reading: Reading) -> Iterator[Asymptotic]:
    """The likeliest first."""
    fact = reading.statement
    if not isinstance(fact, t.Relation):
        return
    if isinstance(fact.left, t.Limit) and fact.right in INFINITIES:
        limit = fact.left
        yield Asymptotic("limit", limit.body, fact.right, (Approach(limit.variable, limit.target),))
        return
    definitions = [each.definition for each in query.known.definitions_of([fact])]
    definitions += filter(None, (q.solved_for(each.fact) for each in stated(query)))
    defined = {definition.head.key: definition for definition in definitions}
    named = tuple(part for each in regime.named for part in _undefined(each, defined.get(each.variable.key)))
    try:
        whole = expand(fact, definitions)
    except CircularDefinition:
        return
    for form in dict.fromkeys((whole, fact)):
        evident = _evident(form, regime)
        centred = [limit for limit in evident if all(each.target not in _ENDS for each in limit)]
        limits = [*_named(named, regime.alternatives), *centred] if named else evident
        for approaches in limits:
            # A symbol that has a definition moves in place of what it is made of.
            shown = fact if any(each.variable.key in defined for each in approaches) else whole
            if _can_move(shown, approaches):
                found = _sense(query, regime, shown, approaches)
                yield from (replace(each, left=fact.left, right=fact.right) for each in found)


def _undefined(each: Approach, definition: t.Definition | None) -> list[Approach]:
    """A small h = x - a is an x near a."""
    return [each] if definition is None else displacements(definition.body)[: q.is_zero(each.target)]


def _named(named: _Limit, alternatives: _Limit) -> list[_Limit]:
    is_joint = len({each.variable for each in named}) == len(named)
    is_joint &= not any(each.target in INFINITIES for each in named)
    return [*[named] * is_joint, *((each,) for each in (*named, *alternatives))]


def _evident(fact: t.Relation, regime: Regime) -> list[_Limit]:
    if q.contains(fact.right, Order):
        return _of_the_remainder(fact.right)
    steps = [
        next((each for each in displacements(part) if _is_centre(each, fact)), None)
        for part in distinct_parts(fact.right)
        if isinstance(part, t.Add)
    ]
    centred = tuple(dict.fromkeys(filter(None, steps)))
    symbols = [
        s for s in q.symbols_in(fact.right).values() if q.is_plain(s) and s.key not in q.counters(fact)
    ]
    small = [Approach(s, t.ZERO) for s in symbols if _rises(fact.right, (Approach(s, t.ZERO),))]
    small.sort(key=lambda each: not each.variable.name.startswith(_SMALL_LETTERS))
    found = [centred, *((each,) for each in centred), tuple(small), *((each,) for each in small)]
    if small and small[0].variable.name.startswith(_SMALL_LETTERS):
        found.insert(0, tuple(each for each in small if each.variable.name.startswith(_SMALL_LETTERS)))
    found = [limit for limit in found if limit and _rises(fact.right, limit)]
    if "difference" in regime.kinds:
        steps_alone = (s for s in symbols if s.key not in fact.left.free and s.scalar)
        found += [(Approach(s, t.ZERO),) for s in steps_alone]
    if "asymptotic" in regime.kinds:
        lone = [s for s in q.symbols_in(fact.left).values() if q.is_plain(s) and s.scalar]
        found += [(Approach(s, t.INFINITY),) for s in lone if s.name in _LARGE_LETTERS or len(lone) == 1]
    return found


def _is_centre(each: Approach, fact: t.Relation) -> bool:
    """The left side knows the variable, and not the point."""
    is_point = q.unknowns(each.target, ()).isdisjoint(fact.left.free)
    is_difference = each.target.free or not isinstance(each.target, t.Neg)
    return each.variable.key in fact.left.free and is_point and bool(is_difference)


def _rises(right: t.Term, limit: _Limit) -> bool:
    found = degrees_in(right, limit)
    return found is not None and max(found) >= 1 and len({each.variable for each in limit}) == len(limit)


def _of_the_remainder(right: t.Term) -> list[_Limit]:
    try:
        rest, _ = remainders(right)
    except Irreducible:
        return []
    bound = t.Add(tuple(part.bound for part in distinct_parts(right) if isinstance(part, Order)))
    steps = (displacements(part)[:1] for part in distinct_parts(bound) if isinstance(part, t.Add))
    if centred := tuple(dict.fromkeys(each for found in steps for each in found)):
        return [centred]
    symbols = [
        s
        for s in q.symbols_in(bound).values()
        if not any(s.key in o.shape[0].free for o in (rest, *q.symbols_in(bound).values()))
    ]
    near = tuple(Approach(s, t.ZERO) for s in symbols)
    own, written = degrees_in(bound, near), None if q.is_zero(rest) else degrees_in(rest, near)
    if own and written and (max(written) < min(own) or min(written) > max(own)):
        is_small = max(written) < min(own)
    elif all(s.name.startswith(_SMALL_LETTERS) for s in symbols):
        is_small = True
    elif all(s.name in _LARGE_LETTERS for s in symbols):
        is_small = False
    elif own and not q.is_zero(rest):
        is_small = min(own) > 0
    else:
        return []
    return [near if is_small else tuple(Approach(s, t.INFINITY) for s in symbols)] * bool(symbols)


def _can_move(fact: t.Relation, limit: _Limit) -> bool:
    """An arbitrary family has no limit in its size, and a symbol such as s_N moves with N unseen."""
    symbols = q.symbols_in(fact).values()
    for each in limit:
        key = each.variable.key
        is_hidden = any(key.name in s.name.partition("_")[2] and s.key != key for s in symbols)
        is_size = key in q.counters(fact) and any(s.indices or not s.scalar for s in symbols)
        if key not in fact.free or is_hidden or is_size or not q.is_plain(each.variable):
            return False
    return True


def _sense(query: Query, regime: Regime, fact: t.Relation, limit: _Limit) -> Iterator[Asymptotic]:
    left, right, site = fact.left, fact.right, query.site
    moving, is_far = {each.variable.key for each in limit}, limit[0].target in INFINITIES
    follows_one = site.previous is not None and site.previous.link.sign.kind == "approx"
    said = None if follows_one else regime.order
    written = degrees_in(_less_remainders(right), limit)
    if q.contains(right, Order):
        found = Asymptotic("remainder", left, right, limit)
        bounds = [part.bound for part in distinct_parts(right) if isinstance(part, Order)]
        if is_far and not all(bound.free <= moving for bound in bounds):
            return
    elif moving.isdisjoint(left.free):  # A difference quotient tends to its left side.
        if written is not None:
            return
        found = Asymptotic("order", left, right, limit)
    elif moving.isdisjoint(right.free) and (site.link.sign.kind == "to" or not said):
        found = Asymptotic("limit", left, right, limit)
    elif written and all(degree.denominator == 1 for degree in written):
        order = int(max(written))
        found = Asymptotic("order", left, right, limit, order if said is None else max(order, said))
    elif is_far or (written and said is None) or site.link.sign.kind == "sim":
        found = Asymptotic("terms", left, right, limit)
    else:
        inner = (degrees_in(part, limit) for part in distinct_parts(right) if isinstance(part, t.Term))
        order = said or max([1, *(int(max(each)) for each in inner if each)])
        found = Asymptotic("order", left, right, limit, order)
    yield found
    lacks_a_slope = 1 not in (written or ()) and any(each.target.free for each in limit)
    if "stationary" in regime.kinds and lacks_a_slope and found.sense in ("order", "remainder"):
        yield replace(found, flat=True)


def _less_remainders(term: t.Term) -> t.Term:
    try:
        return remainders(term)[0]
    except Irreducible:
        return term


def _weighed(search: Search, regime: Regime, failures: list[Finding]) -> Settled | None:
    query = search.query
    chief = next((f for f in failures if _fact(f.attempt).flat), failures[0])
    each, claim = chief.attempt, _fact(chief.attempt)
    if query.link_before and query.link_before.is_refuted:
        return Settled(search, seen=("carried over",))
    if guessed := _under_a_guess(search, each):
        return held(search, guessed)
    if not query.complete and not _is_all_there(query, regime, each):
        return None
    if not query.complete and _holds_elsewhere(search, regime, each):
        return None
    is_offered = bool(regime.named) or not regime.kinds.isdisjoint(("expansion", "asymptotic", "difference"))
    is_offered |= claim.sense == "remainder" or query.site.link.sign.kind == "="
    is_near = claim.order > 1 and _holds_to(search, each, 1)
    if claim.sense == "order" and claim.order > 0:
        is_polynomial = degrees_in(expand(claim.right, each.claim.context.definitions), claim.approaches)
        is_meant = bool(regime.named) or _holds_to(search, each, 0)
        if not is_meant or not (is_polynomial or regime.order or not _holds_to(search, each, 0)):
            return None
    if not (is_offered or is_near or query.complete):
        return None
    moving = {approach.variable.key for approach in claim.approaches}
    is_first = query.known.misapproximated.isdisjoint(moving)
    found = blamed(search, each, is_sure=query.complete or (is_offered and is_first))
    query.known.misapproximated.update(moving if found else ())
    return found


def _fact(each: Attempt) -> Asymptotic:
    assert isinstance(each.goal.fact, Asymptotic)
    return each.goal.fact


def _holds_elsewhere(search: Search, regime: Regime, each: Attempt) -> bool:
    """The words may name the limit of another formula, and "very small" may mean far below zero."""
    claim, unnamed = _fact(each), replace(regime, named=(), order=None)
    others = [
        other
        for other in _claims(search.query, unnamed, _as_read(each))
        if other.approaches != claim.approaches
    ]
    if (
        claim.sense == "limit"
        and claim.approaches[0].target == t.ZERO
        and search.query.site.link.sign.kind == "approx"
    ):
        others.append(replace(claim, approaches=(Approach(claim.approaches[0].variable, -t.INFINITY),)))
    attempts = (attempt_at(search, other, each.reading) for other in others[:_MOST_LIMITS] if regime.named)
    return any(other and search.probed(other).holds for other in attempts)


def _as_read(each: Attempt) -> Reading:
    claim = _fact(each)
    return replace(each.reading, statement=t.Relation("=", claim.left, claim.right))


def _minds_factors(term: Node) -> bool:
    """A tilde may give no more than a rate of growth, but then no constant factor is written."""
    if isinstance(term, t.Number | t.Constant):
        return term != t.ONE
    parts = () if isinstance(term, t.Symbol) else term.children[: 1 if isinstance(term, t.Power) else None]
    return any(map(_minds_factors, parts))


def _holds_to(search: Search, each: Attempt, order: int) -> bool:
    lower = attempt_at(search, replace(_fact(each), order=order), each.reading)
    return lower is not None and search.probed(lower).holds


def _under_a_guess(search: Search, each: Attempt) -> Finding | None:
    """The other numbers may be meant to be positive, or small."""
    claim = _fact(each)
    fixed = q.unknowns(claim, each.claim.context.definitions) - {a.variable.key for a in claim.approaches}
    symbols = q.symbols_in(claim, *each.claim.context.definitions)
    numbers = [s for key, s in symbols.items() if key in fixed and q.is_plain(s) and s.scalar]
    is_far = claim.approaches[0].target in INFINITIES
    confined = [[s > 0 for s in numbers], [fact for s in numbers for fact in (s > 0, s < 1)] * is_far]
    confined += [[s > 0, s < 1] for s in numbers[:3] if is_far and numbers[1:]]
    for facts in filter(None, confined):
        guessed = supposing(each, *(Hypothesis(fact, Guess("unstated")) for fact in facts))
        if not search.query.complete and (finding := confirmed(search, guessed)):
            return finding
    return None


def _is_all_there(query: Query, regime: Regime, each: Attempt) -> bool:
    """Nothing that the claim leaves out could make the step right."""
    claim, definitions = _fact(each), each.claim.context.definitions
    doubts = [d for d in each.reading.doubts if d.kind != "inexact" and not d.text.endswith(_HARMLESS)]
    if doubts or each.gaps or each.dependent or each.reading.guesses or "modelling" in regime.kinds:
        return False
    if query.says("denied") or query.site.cues.voice in ("assume", "define", "case") and not regime.named:
        return False
    if any(error < 0.01 for _, error in each.reading.rounding):
        return False
    kind = query.site.link.sign.kind
    if (kind == "to" and claim.sense != "limit") or (kind == "sim" and not _minds_factors(claim.right)):
        return False
    whole = expand(t.Relation("=", claim.left, claim.right), definitions)
    symbols = q.symbols_in(whole)
    if any(isinstance(part, t.Average) for part in whole.walk()) or any(
        (s.indices and q.contains(whole, t.Sum, t.Product)) or query.reader.notation.probability(s)
        for s in symbols.values()
    ):
        return False
    if len({approach.target in INFINITIES for approach in regime.named}) > 1:
        return False
    strangers = q.unknowns(whole.right, ()) - whole.left.free
    strangers = strangers.difference(*(approach.free for approach in claim.approaches))
    if strangers or has_other_equations(query, whole.free):
        return False
    if any(
        said.is_obscure and said.names & {key.name for key in symbols if key.arguments}
        for said in query.described
    ):
        return False
    written = degrees_in(_less_remainders(whole.right), claim.approaches) or frozenset()
    is_anywhere = any(key.arguments for key in symbols) or any(a.target.free for a in claim.approaches)
    may_be_flat = is_anywhere and 1 not in written and not claim.flat and max(written, default=2) > 1
    return (
        not may_be_flat
        or whole.left.free.isdisjoint(a.variable.key for a in claim.approaches)
        or 0 not in written
    )
