"""Hypotheses that an author may have had in mind and not written down.

A step that holds under one of them is not refuted. It is not proved either: its message offers the directive.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import combinations, islice, product

from prml_sym.check.explain.inequalities import later_bounds, usual_setting
from prml_sym.check.explain.lent import lent_to
from prml_sym.check.explain.model import Attempt, Finding, Route
from prml_sym.check.explain.observed import held_fixed
from prml_sym.check.explain.one_sided import plainly_fails
from prml_sym.check.explain.query import Query
from prml_sym.check.explain.search import Search
from prml_sym.check.explain.understood import at_the_input
from prml_sym.check.resolve.statements import Statement
from prml_sym.claims import Claim, Premise
from prml_sym.kernel.hypotheses import Guess, Hypothesis
from prml_sym.latex.printing import to_latex
from prml_sym.latex.syntax.names import is_capital, letter_of
from prml_sym.terms import nodes as t
from prml_sym.terms import queries as q
from prml_sym.terms.arrays import Map, Softmax
from prml_sym.terms.node import Node
from prml_sym.terms.substitution import definitions_used

_MOST_MENTIONS = _MOST_SIZE_PAIRS = 4
_MOST_INDICES, _LIKELIEST = 3, 2
_BITS = t.Finite((t.ZERO, t.ONE))

Guessed = tuple[Premise, ...]


def under_a_guess(search: Search, failed: Attempt, *, thorough: bool) -> Finding | None:
    """Unless `thorough`, no refutation hangs on it, so only the likeliest guesses are tried."""
    query = search.query

    def tried(route: Route) -> Finding | None:
        each = search.attempt(route, failed.reading)
        if each is None or plainly_fails(each.claim) or not search.probed(each).holds:
            return None
        if search.is_empty(each) or (query.says("general") and _is_then_an_equation(search, each)):
            return None
        guessed = (one.fact for one in route.extra if one.fact is not None)
        if any(map(q.picks_a_point, guessed)) and search.is_degenerate(each):
            return None  # Where both sides vanish, any factor is right.
        finding = search.judged(each, "test")
        is_open = finding.verdict.outcome == "unknown" and finding.verdict.reason != "contradictory"
        return finding if finding.theorem or (thorough and is_open) else None

    def assuming(guess: tuple[Hypothesis, ...]) -> Finding | None:
        return tried(replace(failed.route, extra=(*failed.route.extra, *guess)))

    for route in _with_data_the_other_way(query, failed):
        if finding := tried(route):
            return finding
    for guess in _guesses(query, failed, thorough):
        if guess and (finding := assuming(guess)):
            alone = (assuming((hypothesis,)) for hypothesis in guess if len(guess) > 1)
            return next(filter(None, alone), finding)
    return None


def _is_then_an_equation(search: Search, each: Attempt) -> bool:
    """Nobody states a rule as an inequality for just the values at which its sides are equal."""
    fact = each.claim.fact
    if not isinstance(fact, t.Relation) or fact.sign not in ("<=", ">="):
        return False
    return search.judge(replace(each.claim, fact=replace(fact, sign="=")), "probe").outcome == "tested"


def _guesses(query: Query, failed: Attempt, thorough: bool) -> Iterator[tuple[Hypothesis, ...]]:
    unstated = list(_of_the_sizes(query, failed)) if thorough else []
    if not (failed.route.stage and query.match.tagged):  # The script's line has all its hypotheses.
        yield from _from_the_text(query, failed)
        yield from (tuple(Hypothesis(one, Guess("unstated")) for one in each) for each in _hot_places(failed))
        unstated += [
            *_customs(failed),
            *_independence(failed),
            *islice(() if failed.has_network else _of_the_symbols(failed), None if thorough else _LIKELIEST),
        ]
    # To deny one property leaves the others open.
    freeing = [said for said in query.described if said.frees]
    denied = {premise for said in freeing for premise in said.premises}
    free = {name for said in freeing if said.is_stated or not said.premises for name in said.names}
    for guess in unstated:
        allowed = (
            premise
            for premise in guess
            if denied.isdisjoint(_with_what_it_implies(premise))
            and free.isdisjoint(key.name for key in q.subjects(premise))
        )
        yield tuple(Hypothesis(premise, Guess("unstated")) for premise in allowed)


def _with_what_it_implies(premise: Premise) -> Iterator[Premise]:
    yield premise
    if isinstance(premise, t.Definite):
        yield t.Relation("=", premise.matrix.T, premise.matrix)


def _with_data_the_other_way(query: Query, failed: Attempt) -> Iterator[Route]:
    """After y = Xb + e, a derivative by b may hold y fixed or see through it."""
    if held_fixed(query, [failed.goal.fact]):
        total = Hypothesis(None, Guess("unstated", text="the derivative acts on the data too"))
        yield replace(failed.route, is_total=True, extra=(*failed.route.extra, total))
    elif q.contains(failed.claim.fact, t.Derivative):
        noise = {key for fact in failed.distributions for key in q.subjects(fact.children[0].children[0])}
        noise |= {
            key
            for key in q.reached(_trees(failed), ())
            if letter_of(key.name) in (r"\epsilon", r"\varepsilon")
        }
        models = (each for each in failed.claim.context.definitions if noise & each.free)
        if heads := [definition.head for definition in models]:
            guess = Guess("unstated", text=f"{', '.join(map(to_latex, heads))} is held fixed")
            without = frozenset(head.key for head in heads)
            yield replace(failed.route, without=without, extra=(*failed.route.extra, Hypothesis(None, guess)))


def _from_the_text(query: Query, failed: Attempt) -> Iterator[tuple[Hypothesis, ...]]:
    """Relations that the scope has somewhere, though not as premises of this step."""
    known = query.known
    unknowns = q.unknowns(failed.claim.fact, failed.claim.context.definitions)
    keys = unknowns | query.fact.free & query.around.indices
    yield tuple(Hypothesis(each.fact, Guess("doubted", each.place)) for each in known.in_doubt(query.reach))
    lapsed = [] if query.says("general") else known.lapsed(keys)
    meanings = [
        each for each in lapsed if isinstance(each.fact, t.Definition) and not known.is_circular(each.fact)
    ]
    cases = [each for each in lapsed if each.is_stated and not isinstance(each.fact, t.Definition)]
    for statements in (meanings, *([each] for each in cases[:_MOST_MENTIONS])):
        yield tuple(Hypothesis(each.fact, Guess("lapsed", each.place)) for each in statements)
    mentions = [each for each in known.mentions(keys) if each.fact != query.fact]
    for each in mentions[:_MOST_MENTIONS]:
        value = q.solved_for(each.fact)
        is_value = (
            value is not None
            and not known.is_circular(value)
            and not q.contains(failed.claim.fact, t.Derivative)
        )
        yield (Hypothesis(value if is_value else each.fact, Guess("unstated", each.place)),)
    yield tuple(_constant_functions(known.equations(unknowns)))
    yield tuple(Hypothesis(bound, Guess("unstated")) for bound in later_bounds(query, unknowns))
    yield tuple(Hypothesis(premise, Guess("unstated")) for premise in usual_setting(query, failed.claim))
    outputs = tuple(filter(None, (at_the_input(query, key) for key in sorted(unknowns))))
    formulas = (each.hypothesis for each in lent_to(query, *outputs))
    yield (*(Hypothesis(output, Guess("unstated")) for output in outputs), *formulas)
    later = (query.around.later.get(key) for key in sorted(unknowns))
    others = [each for each in later if each is not None and each != q.solved_for(query.fact)]
    # A later x = m, about a symbol that both sides have, picks a point and defines nothing.
    meant = (each for each in others if each.head.key in failed.one_sided or not each.free <= unknowns)
    yield tuple(Hypothesis(definition, Guess("unstated")) for definition in meant)


def _constant_functions(equations: Iterable[Statement]) -> Iterator[Hypothesis]:
    """A g(x) = 1 that was taken to pick a point may be meant for every x."""
    for fact in (each.fact for each in equations if each.is_stated and q.is_equation(each.fact)):
        left, right = q.sides(fact) or (t.ZERO, t.ZERO)
        call = left.matrix if isinstance(left, t.Entry) else left
        if isinstance(fact, t.Relation) and isinstance(call, t.Symbol) and not right.free:
            letters = (each for each in call.arguments if isinstance(each, t.Symbol) and q.is_plain(each))
            for letter in letters if len(call.arguments) == 1 else ():
                yield Hypothesis(t.ForAll(fact, letter, t.Space()), Guess("unstated"))


def _customs(failed: Attempt) -> Iterator[Guessed]:
    """The profile's, for symbols that the text describes in words that may well agree with it."""
    context = failed.claim.context
    defined = {definition.head.key for definition in context.definitions}
    unused = (p for p in failed.reading.defaults if p not in context.assumptions)
    yield tuple(p for p in unused if not (isinstance(p, t.Definition) and p.head.key in defined))


def _hot_places(failed: Attempt) -> Iterator[Guessed]:
    """An index that is free on one side only, beside a one-hot vector, may be the place of its 1."""
    fact = failed.claim.fact
    binary = (one for one in failed.claim.context.assumptions if _BITS in one.walk())
    hot = {key.name for one in binary for key in q.subjects(one)}
    sides = q.sides(fact) or (t.ZERO, t.ZERO)
    lone = q.free_indices(fact) & (sides[0].free ^ sides[1].free)
    free = (each for key, each in q.symbols_in(fact).items() if key in lone)
    for place, symbol in product(filter(q.is_plain, free), q.symbols_in(fact).values()):
        if symbol.name in hot and not symbol.scalar and not symbol.indices:
            within = t.Member(place, t.Range(t.ONE, symbol.shape[0]))
            yield (within, t.Relation("=", t.Entry(symbol, place, t.ONE), t.ONE))
        elif symbol.name in hot and symbol.scalar and len(symbol.indices) == 1:
            yield (t.Relation("=", replace(symbol, indices=(place,)), t.ONE),)


def _independence(failed: Attempt) -> Iterator[Guessed]:
    random = [
        s for fact in failed.claim.context.assumptions if isinstance(fact, t.Random) for s in fact.symbols
    ]
    quotients = (part for part in failed.claim.fact.walk() if isinstance(part, t.Div))
    if any(
        isinstance(part.numerator, t.Covariance) and q.contains(part.denominator, t.Covariance)
        for part in quotients
    ):
        return  # Nobody writes the correlation of independent variables.
    if len(random) > 1 or any(symbol.indices for symbol in random):
        yield tuple(t.Random((symbol,), bool(symbol.indices)) for symbol in random)


def _of_the_sizes(query: Query, failed: Attempt) -> Iterator[Guessed]:
    """A sum with no stated end may end where another does."""
    trees = _trees(failed)
    sizes = [s for key, s in q.symbols_in(*trees).items() if any(key in q.extents(part) for part in trees)]
    ends = {part.upper for tree in trees for part in tree.walk() if isinstance(part, t.Range)}
    unnamed = [size for size in sizes if size in ends and size.name not in query.around.typed]
    pairs = dict.fromkeys(frozenset((ours, other)) for ours in unnamed for other in sizes if other != ours)
    for pair in islice(pairs, _MOST_SIZE_PAIRS):
        yield (t.Relation("=", *sorted(pair, key=lambda size: size.name)),)
    entries = (part for tree in trees for part in tree.walk() if isinstance(part, t.Entry) and part.row.free)
    fixed = dict.fromkeys(each.matrix.shape[0] for each in entries if not each.matrix.shape[0].free)
    for size, number in islice(product(sizes, fixed), _MOST_SIZE_PAIRS):
        yield (t.Relation("=", size, number),)  # An example elsewhere has given the matrix its size.


def _trees(failed: Attempt) -> tuple[Node, ...]:
    claim = failed.claim
    equations = filter(q.is_equation, claim.context.assumptions if failed.route.at_a_point else ())
    return (claim.fact, *definitions_used([claim.fact], claim.context.definitions), *equations)


def _of_the_symbols(failed: Attempt) -> Iterator[Guessed]:
    claim, trees = failed.claim, _trees(failed)
    unknowns = frozenset().union(*(q.unknowns(tree, claim.context.definitions) for tree in trees))
    symbols = [_lettered(symbol) for key, symbol in q.symbols_in(*trees).items() if key in unknowns]
    listed = {key for fact in claim.context.assumptions if q.contains(fact, t.Finite) for key in fact.free}
    scalars = [symbol for symbol in symbols if symbol.scalar and symbol.key not in listed]
    square = [s for s in symbols if not s.scalar and s.shape[0] == s.shape[1]]
    if any(q.contains(tree, Map, Softmax) for tree in trees):  # The weights of a layer have no symmetry.
        square = [s for s in square if letter_of(s.name) != "W"]
    columns = [s for s in symbols if not s.scalar and s.shape[1] == t.ONE]
    bases = [
        fact for fact in claim.context.assumptions if q.is_property(fact) and q.contains(fact, t.Identity)
    ]
    square = [s for s in square if not any(s.key in fact.free for fact in bases)]
    if failed.route.is_whole:  # Iterates are no basis, and neither a horizon nor a bound is a share.
        columns = [s for s in columns if not s.indices]
        scalars = [s for s in scalars if not s.arguments]
    is_equation = q.is_equation(claim.fact)
    ordered = not is_equation or failed.route.at_a_point or _minds_signs(trees)
    yield tuple(q.for_all(s, t.Relation("=", s.T, s)) for s in square)
    yield (*(q.for_all(s, t.Definite(s)) for s in square), *(q.for_all(s, s > 0) for s in scalars if ordered))
    kinks = {
        part.operands[0]
        for tree in trees
        for part in tree.walk()
        if isinstance(part, t.Call) and part.function == "abs"
    }
    yield tuple(q.for_all(s, s < 0) for s in scalars if s in kinks and q.contains(claim.fact, t.Derivative))
    shares = [s for s in scalars if not (failed.route.is_whole and is_capital(s.name))]
    if not is_equation:
        yield tuple(q.for_all(s, t.Relation("!=", s, t.Zero(s.shape))) for s in columns)
        yield tuple(q.for_all(s, t.Member(s, t.Interval(t.ZERO, t.ONE))) for s in shares)
    yield tuple(q.for_all(s, t.Relation("=", s, _swapped(s))) for s in scalars if _has_two_places(s))
    yield tuple(q.for_all(s, t.Member(s, _BITS)) for s in scalars if _selects(s, trees))
    yield from ((fact,) for fact in dict.fromkeys(f for tree in trees for f in _normalisations(tree)))
    for total in (s for s in scalars if s.name in ("n", "N") and s.key in claim.fact.free and q.is_plain(s)):
        if total.key not in q.extents(claim.fact):  # Counts add up to the number of trials.
            yield from ((fact,) for fact in dict.fromkeys(_normalisations(claim.fact, total)))
    yield from ((_orthonormal(s),) for s in columns if len(s.indices) == 1 and not s.arguments)
    indices = [
        s
        for key, s in q.symbols_in(claim.fact).items()
        if key in q.free_indices(claim.fact) and q.is_plain(s)
    ]
    yield tuple(t.Relation("!=", *pair) for pair in combinations(indices[:_MOST_INDICES], 2))
    yield tuple(_within_range(claim))


def _selects(symbol: t.Symbol, trees: tuple[Node, ...]) -> bool:
    """It stands as a label does: beside its complement, and as an exponent or before a logarithm."""
    parts = [part for tree in trees for part in tree.walk()]
    complements = [
        p for p in parts if isinstance(p, t.Add) and p.terms[0] == t.ONE and q.subjects(p) == {symbol.key}
    ]
    weights = [
        p.exponent if isinstance(p, t.Power) else p.left for p in parts if isinstance(p, t.Power | t.Mul)
    ]
    logs = any(isinstance(p, t.Call) and p.function == "log" for p in parts)
    powers = any(isinstance(p, t.Power) and p.exponent in complements for p in parts)
    return powers or (logs and any(weight in complements for weight in weights))


def _within_range(claim: Claim) -> Iterator[t.Fact]:
    """A member i + 1 may be meant only where there is one."""
    for fact in claim.context.assumptions:
        if isinstance(fact, t.Member) and isinstance(fact.domain, t.Range) and fact.domain.upper.free:
            shifts = (p for p in claim.fact.walk() if isinstance(p, t.Add) and p.free == fact.element.free)
            yield from dict.fromkeys(t.Member(shift, fact.domain) for shift in shifts)


def _orthonormal(symbol: t.Symbol) -> t.Fact:
    i, j = (t.Symbol(name) for name in "ij")
    span = t.Range(t.ONE, symbol.shape[0])
    inner = t.Mul(replace(symbol, indices=(i,)).T, replace(symbol, indices=(j,)))
    return t.ForAll(t.ForAll(t.Relation("=", inner, t.Delta(i, j)), j, span), i, span)


def _lettered(symbol: t.Symbol) -> t.Symbol:
    """The symbol as typed if its indices and arguments are letters, to read well in a message."""
    places = (*symbol.indices, *symbol.arguments)
    return symbol if all(map(q.is_plain, places)) and len(set(places)) == len(places) else q.formal(symbol)


def _minds_signs(trees: tuple[Node, ...]) -> bool:
    """A rectifier is there for arguments of either sign."""
    parts = [part for tree in trees for part in tree.walk()]
    if any(isinstance(p, t.Call) and p.function == "max" and t.ZERO in p.operands for p in parts):
        return False
    if any(isinstance(p, t.Integral) and t.INFINITY in p.domain.walk() for p in parts):
        return True  # Where a rate is 0, its density is too.
    return any(
        (
            isinstance(p, t.Power)
            and not (isinstance(p.exponent, t.Number) and p.exponent.value.denominator == 1)
        )
        or (isinstance(p, t.Call) and p.function in ("abs", "sign", "max", "min"))
        or isinstance(p, t.Norm | t.Cases)
        for p in parts
    )


def _has_two_places(symbol: t.Symbol) -> bool:
    arguments = symbol.arguments
    return len(symbol.indices) == 2 or (len(arguments) == 2 and arguments[0].shape == arguments[1].shape)


def _swapped(symbol: t.Symbol) -> t.Symbol:
    if len(symbol.indices) == 2:
        return replace(symbol, indices=symbol.indices[::-1])
    return replace(symbol, arguments=symbol.arguments[::-1])


def _normalisations(tree: Node, whole: t.Term = t.ONE) -> Iterator[t.Fact]:
    """Weights that are summed over may add up to 1."""
    for total in (part for part in tree.walk() if isinstance(part, t.Sum)):
        for factor in q.factors(total.body):
            if q.is_symbol(factor) and factor.scalar and total.variable.key in factor.free:
                fact: t.Fact = t.Relation("=", t.Sum(factor, total.variable, total.domain), whole)
                others = q.free_indices(fact)
                for key, index in q.symbols_in(fact).items():
                    fact = t.ForAll(fact, index, t.INTEGERS) if key in others and q.is_plain(index) else fact
                yield fact
