"""Steps of a convergence proof, which draw on all that is assumed of a function and of its iterates."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace

from prml_sym.check.explain.model import Attempt, Route
from prml_sym.check.explain.query import Query
from prml_sym.check.resolve.statements import Statement
from prml_sym.check.resolve.traits import general_value
from prml_sym.check.resolve.words import declares_a_map
from prml_sym.claims import Claim
from prml_sym.kernel.hypotheses import Step, Words
from prml_sym.latex.syntax import names
from prml_sym.latex.syntax.layout import Tokens
from prml_sym.terms import nodes as t
from prml_sym.terms import queries as q
from prml_sym.terms.iterates import is_order, members, recurring
from prml_sym.terms.node import Key, Node, distinct_parts
from prml_sym.terms.optimisation import (
    EXTREMA,
    REGULARITIES,
    Concave,
    Convex,
    Eigenvalue,
    PNorm,
    Regularity,
    SingularValue,
    Smooth,
    is_best_at,
)
from prml_sym.terms.regularity import gradient_of, recognised
from prml_sym.terms.shapes import misfits
from prml_sym.terms.substitution import expand

_MOST_PREMISES, _MOST_RESULTS, _MOST_ROUNDS = 10, 2, 3
_OF_THE_SUBJECT = (*EXTREMA, *REGULARITIES, Eigenvalue, SingularValue, PNorm)
_QUANTIFIERS = ("all", "any", "every", "each", "arbitrary")


def _is_of_the_subject(premise: Node) -> bool:
    is_pointwise = any(each.domain == t.Space() for each in q.quantifiers(premise))
    is_general = is_order(premise) and is_pointwise and len(premise.free) > 1
    return q.contains(premise, *_OF_THE_SUBJECT) or is_general or bool(recurring(premise))


def _linked(query: Query) -> tuple[list[Statement], list[Statement]]:
    """The relations and the bounds that share a symbol with the step, if only through each other."""
    known, keys = query.known, query.reach - q.counters(query.fact)
    relations: list[Statement] = []
    bounds: list[Statement] = []
    for _ in range(_MOST_ROUNDS):
        relations = [each for each in known.equations(keys, every=True) if _is_lasting(query, each)]
        bounds = known.bounds(keys)
        trees = [each.fact for each in (*relations, *bounds) if each.is_trusted]
        keys |= known.reach(trees).difference(*map(q.counters, trees))
    sizes = [each for each in known.equations(query.reach) if isinstance(each.hypothesis.origin, Words)]
    return list(dict.fromkeys((*relations, *sizes))), bounds


def _is_lasting(query: Query, statement: Statement) -> bool:
    """A link of the step's own chain is no premise of it."""
    return statement.site is None or statement.site.opening is not query.site.opening or statement.is_stated


def whole_routes(query: Query) -> list[Route]:
    """All that is stated, then that with the latest results, and with those that are in doubt.

    There are none unless an inequality or an iteration is at issue.
    """
    relations, bounds = _linked(query)
    meanings = query.known.definitions_of([query.fact])
    trees = (query.fact, *(each.fact for each in (*relations, *bounds, *meanings) if each.is_trusted))
    is_spectral = any(said.description.property == "trait" for said in query.described)
    is_solved = any(
        each.is_stated and is_order(each.fact) and each.fact.free <= query.reach for each in relations
    )
    is_at_issue = is_spectral or (is_order(query.fact) and (is_solved or q.contains(query.fact, t.Norm)))
    if query.complete or query.is_scripted or not (is_at_issue or any(map(_is_of_the_subject, trees))):
        return []
    stated = tuple(each for each in relations if each.is_stated)[:_MOST_PREMISES]
    derived = [each for each in relations if isinstance(each.hypothesis.origin, Step) and is_order(each.fact)]
    doubtful = [*query.known.mistakes(query.reach), *(each for each in relations if not each.is_trusted)]
    routes = [Route(equations=(*derived[:_MOST_RESULTS], *stated), is_whole=True)]
    named = [each for each in meanings if any(each.definition.head.key in recurring(s.fact) for s in stated)]
    if named:  # A recurrence for a gap says all that matters of it, unless more is said of what the gap is.
        inside = frozenset[Key]().union(*(q.subjects(each.fact) for each in named))
        others = (query.fact, *(each.fact for each in (*routes[0].equations, *bounds)))
        is_all = all(inside.isdisjoint(each.free) for each in others)
        without = frozenset(each.definition.head.key for each in named)
        routes = [replace(routes[0], without=without, is_whole=is_all), *routes[is_all:]]
    for each in [each for each in doubtful if _is_lasting(query, each)][: 2 * _MOST_RESULTS]:
        routes += [Route(equations=(each, *others), is_whole=True) for others in dict.fromkeys((stated, ()))]
    return routes


def with_whole(query: Query, routes: list[Route], whole: list[Route]) -> list[Route]:
    """Neither an inequality nor a recurrence is solved from one equation at a time."""
    is_unrolled = query.solved and any(query.solved.head.key in recurring(s.fact) for s in whole[0].equations)
    kept = (each for each in routes if not (each.is_remote and (is_order(query.fact) or is_unrolled)))
    marked = [
        replace(each, is_whole=True) if each == Route() and not whole[0].equations else each for each in kept
    ]
    whole = [each for each in whole if each.equations]
    near, remote = ([each for each in marked if each.is_remote == far] for far in (False, True))
    return [*near, *whole[:1], *remote, *whole[1:]]


def lacks_nothing(query: Query, each: Attempt) -> bool:
    """It failed under all that is stated, and the text accounts for each of its symbols."""
    site, claim = query.site, each.claim
    is_outside = not set(site.cues.references) <= query.around.tags
    is_supposed = site.cues.voice in ("assume", "case", "where", "define") and not site.previous
    if not each.route.is_whole or site.inline or is_outside or is_supposed or states_a_property(query):
        return False
    if any(misfits(claim.fact)):
        return False
    definitions = claim.context.definitions
    fact = expand(claim.fact, definitions)
    premises = [expand(premise, definitions) for premise in claim.context.assumptions]
    tied = {key for premise in premises if _ties(premise) for key in premise.free}
    equations = [fact, *filter(q.is_equation, premises)]
    shaped = {
        key for premise in premises if not q.is_equation(premise) and _ties(premise) for key in premise.free
    }
    slopes = {value.key for tree in equations for part in tree.walk() if (value := gradient_of(part))}
    calls = {key for tree in equations for key in tree.free if key.arguments}
    if (
        q.is_equation(fact) or q.contains(fact, *EXTREMA) or has_one_point(fact)
    ):  # Algebra needs to know nothing of the function.
        shaped |= slopes | (fact.free if q.contains(fact, *EXTREMA) else set())
    is_random = any(isinstance(part, t.Average) for part in distinct_parts(fact))
    if not calls <= shaped or is_random or _follows_something_unread(query, claim):
        return False
    spectral = {
        name for said in query.described if said.description.property == "trait" for name in said.names
    }
    ordered = {key for premise in premises for key in recurring(premise)}
    picked = (
        each
        for each in members(claim.fact)
        if each.name in spectral and each.scalar and each.indices[0].free <= q.extents(fact)
    )
    if any(each.key not in ordered and each.key in fact.free for each in picked):
        return False  # The first eigenvalue may be meant as the largest.
    sides = q.sides(fact)
    if sides is None:
        return isinstance(fact, t.Definite) and q.unknowns(fact, ()) <= tied
    left, right = (q.unknowns(side, ()) for side in sides)
    uses = Counter(part.key for part in fact.walk() if isinstance(part, t.Symbol))
    signed = {key for premise in premises for key in q.subjects(premise)}
    least = 0 if q.contains(fact, *EXTREMA) else 1
    dummies = {key for key in signed if uses[key] > least and not key.indices and not key.arguments}
    loose = ((left ^ right) - dummies) | _varying(fact) | {key for key in left | right if _is_special(key)}
    is_worked = site.previous or site.following or site.cues.voice != "plain" or site.cues.signals or tied
    return loose - _points(fact) <= tied and bool(is_worked)


def _follows_something_unread(query: Query, claim: Claim) -> bool:
    """An earlier relation that could not be read may say more of its symbols."""
    scope = query.around.scope
    keys = q.reached((claim.fact, *claim.context.assumptions), claim.context.definitions) - q.counters(
        claim.fact
    )
    letters = {names.letter_of(key.name) for key in keys}
    sites = (site for sites in scope.outline.sites[: query.site.number + _MOST_ROUNDS] for site in sites)
    unread = (
        site for site in sites if site.is_legible and site not in scope.facts and not declares_a_map(site)
    )
    is_known = query.reader.first
    return any(
        token.text in letters
        for site in unread
        if not is_known(site.link)
        for token in (*site.link.left, *site.link.right)
    )


def has_one_point(fact: Node) -> bool:
    """No function is taken at two points, so that no property of one relates anything."""
    values, pending = set[t.Symbol](), [fact]
    while pending:
        part = pending.pop()
        value = gradient_of(part) or part
        values.update([value] if isinstance(value, t.Symbol) and value.arguments else ())
        pending += value.children
    return len(values) == len({value.key for value in values}) and not q.contains(fact, t.Sum)


def _points(fact: Node) -> set[Key]:
    """The plain symbols at which a function is taken. One such as x* is tried as a minimiser."""
    values = (gradient_of(part) or part for part in distinct_parts(fact))
    calls = (value for value in values if isinstance(value, t.Symbol))
    points = (each for call in calls for each in call.arguments if isinstance(each, t.Symbol))
    return {
        each.key for each in points if q.is_plain(each) and ("*" in each.name or not _is_special(each.key))
    }


def usual_setting(query: Query, claim: Claim) -> Iterator[t.Fact]:
    """What such proofs assume, perhaps in another section: convexity, a minimiser x*, and a short step."""
    assumed = claim.context.assumptions
    general = [fact for fact in assumed if is_order(fact) or isinstance(fact, Regularity)]
    fact = expand(claim.fact, claim.context.definitions)
    values = (gradient_of(part) or part for part in distinct_parts(fact))
    calls = [
        v for v in values if isinstance(v, t.Symbol) and v.scalar and len(v.arguments) == 1 and not v.indices
    ]
    if not is_order(fact) or not any(_is_of_the_subject(each) and each.free & fact.free for each in general):
        return
    for call in dict.fromkeys(calls):
        value, point = general_value(call, q.reached((fact, *assumed), ())), call.arguments[0]
        variable = value.arguments[0]
        assert isinstance(variable, t.Symbol)
        if isinstance(point, t.Symbol) and "*" in point.name and point.key not in q.reached(general, ()):
            yield is_best_at(value, variable, point, largest=False)
        if call is calls[0] and not any(isinstance(each, Convex | Concave) for each in assumed):
            yield Convex(value, variable)
    bounded = q.reached((each for each in general if len(q.subjects(each)) > 1), ())
    for smooth in (each for each in assumed if isinstance(each, Smooth)):
        products = (
            part
            for each in (fact, *filter(recurring, assumed))
            for part in each.walk()
            if isinstance(part, t.Mul)
        )
        sizes = (part.left for part in products if gradient_of(part.right) and q.is_plain(part.left))
        yield from (size * smooth.constant <= 1 for size in dict.fromkeys(sizes) if not size.free & bounded)


def _ties(premise: t.Fact) -> bool:
    """It relates symbols, or values of one. A sign alone does not."""
    return len(q.subjects(premise)) > 1 or _is_of_the_subject(premise) or q.is_equation(premise)


def _varying(fact: Node) -> set[Key]:
    """The families of which several values are compared."""
    places: dict[Key, set[tuple[t.Term, ...]]] = {}
    for member in members(fact):
        if all(index.free <= fact.free for index in member.indices):
            places.setdefault(member.key, set()).add(member.indices)
    return {key for key, seen in places.items() if len(seen) > 1 and not all(map(_are_letters, seen))}


def _are_letters(indices: tuple[t.Term, ...]) -> bool:
    return all(map(q.is_plain, indices))


def _is_special(key: Key) -> bool:
    """As x* and lambda_max are, which mean something whether or not the text says what."""
    return names.is_decorated(key.name) and any(
        mark in key.name for mark in ("*", "+", "bar", "hat", "max", "min")
    )


def generalised(query: Query, fact: t.Fact) -> t.Fact:
    """The hypothesis at all the points, and from the first index, that the words round it name."""
    body = q.unquantified(fact)
    if not isinstance(body, t.Fact) or not (is_order(body) or isinstance(body, t.Definite)):
        return _from_its_start(query, fact)
    values = (gradient_of(part) or part for part in distinct_parts(body))
    calls = [value for value in values if isinstance(value, t.Symbol) and value.arguments]
    inside = frozenset[Key]().union(*(each.free for call in calls for each in call.arguments))
    named = {token.text for tokens in _quantified(query) for token in tokens}
    letters = [
        symbol
        for key, symbol in q.symbols_in(fact).items()
        if key in inside - q.counters(fact) and q.is_plain(symbol) and not query.known.definition(key)
        if not names.is_decorated(key.name) or key.name.endswith("'") or key.name[-2:-1].isdigit()
    ]
    chosen = [each for each in letters if names.letter_of(each.name) in named]
    whole = _over(query, fact, letters)
    is_property = not query.known.equations(each.key for each in letters) and recognised(_of_points(whole))
    return _from_its_start(query, whole if is_property else _over(query, fact, chosen))


def _of_points(fact: t.Fact) -> t.Fact:
    if not isinstance(fact, t.ForAll):
        return fact
    body = _of_points(fact.body)
    return body if isinstance(fact.domain, t.Range) else t.ForAll(body, fact.variable, fact.domain)


def _over(query: Query, fact: t.Fact, letters: Iterable[t.Symbol]) -> t.Fact:
    if isinstance(fact, t.ForAll) and isinstance(fact.domain, t.Range):
        return t.ForAll(_over(query, fact.body, letters), fact.variable, fact.domain)
    near = [*query.readings[0].conditions, *(each for _, each in _beside(query))]
    for letter in reversed(list(letters)):
        sets = (each.domain for each in near if isinstance(each, t.Member) and each.element == letter)
        domain = next((each for each in sets if each != t.REALS), t.Space())
        fact = t.ForAll(fact, letter, domain)
    return fact


def _numbers_beside(query: Query) -> Iterator[int]:
    """The inline formulas of the step's own sentence."""
    formulas, number = query.around.scope.outline.formulas, query.site.number
    for step in (-1, 1):
        other = number + step
        while (
            0 <= other < len(formulas) and formulas[other].inline and abs(other - number) <= _MOST_ROUNDS + 1
        ):
            between = formulas[max(other, other - step)].before
            if "." in between or "\n\n" in between:
                break
            yield other
            other += step


def _beside(query: Query) -> Iterator[tuple[int, t.Fact]]:
    scope = query.around.scope
    sites = (site for number in _numbers_beside(query) for site in scope.outline.sites[number])
    return ((site.number, scope.facts[site]) for site in sites if site in scope.facts)


def _quantified(query: Query) -> Iterator[Tokens]:
    formulas = query.around.scope.outline.formulas
    for condition in query.site.link.conditions:
        text = "".join(token.text for token in condition)
        yield from [condition] * any(word in text for word in _QUANTIFIERS)
    for number in _numbers_beside(query):
        words = formulas[number].before.lower().split()[-3:]
        if not set(words).isdisjoint(_QUANTIFIERS) or formulas[number].tokens[0].text == r"\forall":
            yield formulas[number].tokens


def _from_its_start(query: Query, fact: t.Fact) -> t.Fact:
    """Nothing comes before the first iterate."""
    if not isinstance(fact, t.ForAll):
        return fact
    is_inferred = isinstance(fact.domain, t.Range) and not query.site.link.conditions and recurring(fact)
    if fact.domain != t.INTEGERS and not is_inferred:  # From where the scope's sums end, which is no limit.
        return fact
    first = t.as_term(_steps_back(fact.body, fact.variable.key)) if recurring(fact) else None
    for _, bound in _beside(query):
        match bound:
            case t.Relation(">=" | ">" as sign, index, t.Number(value)) if index == fact.variable:
                first = t.as_term(value + (sign == ">"))
    return fact if first is None else t.ForAll(fact.body, fact.variable, t.Range(first, t.INFINITY))


def _steps_back(tree: Node, index: Key) -> int:
    """The 1 of t - 1."""
    found = [0]
    for place in (place for member in members(tree) for place in member.indices):
        match place:
            case t.Add((t.Symbol() as letter, t.Neg(t.Number(value)))) if letter.key == index:
                found.append(int(value))
    return max(found)


def within(fact: t.Fact, premises: Iterable[Node | None]) -> t.Fact:
    """A result for every t was shown only from the t at which these premises begin."""
    starts = {
        each.element: each.domain
        for each in premises
        if isinstance(each, t.Member) and isinstance(each.domain, t.Range) and each.domain.upper == t.INFINITY
        if each.domain != t.INTEGERS
    }
    if not isinstance(fact, t.ForAll):
        return fact
    domain = starts.get(fact.variable, fact.domain) if fact.domain == t.INTEGERS else fact.domain
    return t.ForAll(fact.body, fact.variable, domain)


def states_a_property(query: Query) -> bool:
    """It is the textbook's condition on a function of which the text has not said as much in another way."""
    if query.site.previous or not any(key.arguments for key in query.fact.free):
        return False
    found = recognised(_of_points(generalised(query, query.fact)))
    if found is None or query.known.definitions_of(each.body for each in found.properties):
        return False
    earlier = [each.fact for each in query.known.bounds(query.fact.free) if _is_of_the_subject(each.fact)]
    constants = {key for each in found.properties for key in each.constant.free}
    if constants:
        return not constants <= q.reached(earlier, ())
    return not any(q.contains(each, type(found.properties[0])) for each in earlier)


def starts_a_sequence(query: Query) -> bool:
    """It gives the next member of a sequence for which the text has no rule yet."""
    closed = (
        None if query.site.previous or not q.is_equation(query.fact) else query.reader.closed(query.site.link)
    )
    left = query.sides[0] if query.sides else None
    if closed is None or not isinstance(left, t.Symbol) or left.key not in recurring(closed.statement):
        return False
    return not any(left.key in recurring(each.fact) for each in query.known.equations([left.key], every=True))


def is_property(fact: t.Fact) -> bool:
    """It is about all points, and so bears on every step that has its function."""
    return any(not isinstance(each.domain, t.Range) for each in q.quantifiers(fact)) and _is_of_the_subject(
        fact
    )


def later_bounds(query: Query, unknowns: frozenset[Key]) -> Iterator[t.Fact]:
    """A bound on a step size is often given only after the inequality that needs it."""
    scope, number = query.around.scope, query.site.number
    near = (site for sites in scope.outline.sites[number : number + _MOST_PREMISES] for site in sites)
    for fact in (scope.facts[site] for site in near if site.inline and site in scope.facts):
        if is_order(query.fact) and is_order(fact) and fact != query.fact and fact.free <= unknowns:
            yield fact


def counted_from_the_start(query: Query, claim: Claim) -> Iterator[t.Fact]:
    """A step about the iterate t is meant for those t that the recurrences cover."""
    context = claim.context
    chains = [fact for fact in context.assumptions if isinstance(fact, t.ForAll) and recurring(fact)]
    ends = [fact.domain.lower for fact in chains if isinstance(fact.domain, t.Range)]
    if not (starts := [end.value for end in ends if isinstance(end, t.Number)]):
        return
    fact = expand(claim.fact, context.definitions)
    places = [index for member in members(fact) for index in member.indices]
    anchor = min((place.value for place in places if isinstance(place, t.Number)), default=0)
    for key in sorted(query.around.indices & fact.free - q.extents(fact) | q.free_indices(fact)):
        first = max(min(starts), anchor, _steps_back(fact, key))
        yield t.Member(t.Symbol(key.name), t.Range(t.as_term(first), t.INFINITY))
