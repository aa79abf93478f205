"""Reasons to think that a failed step lacks only a definition or a hypothesis."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import TypeGuard

from prml_sym.check.explain.goals import gaps_in
from prml_sym.check.explain.localise import differing
from prml_sym.check.explain.means import is_a_rule
from prml_sym.check.explain.misfits import may_be_misread
from prml_sym.check.explain.model import Attempt, Finding
from prml_sym.check.explain.query import Query
from prml_sym.check.explain.routes import substitutes
from prml_sym.check.explain.search import Search
from prml_sym.latex.syntax.names import letter_of
from prml_sym.terms import nodes as t
from prml_sym.terms import queries as q
from prml_sym.terms.laws import law_in
from prml_sym.terms.node import Key, Node
from prml_sym.terms.shapes import misfits
from prml_sym.terms.substitution import free_symbols

_JUST_BEFORE = 1
"""In displays."""
_LABEL = re.compile(r"\\(?:eq)?ref\s*([^\\,\s]+)|\((\d[\d.]*)\)")
"""In a sign's note, which has lost its braces."""
_OF_ATOMS = {"gap", "random", "dependence", "range", "values"}
_OF_DETAILS = {"size", "range"}
_RANDOM = ("random", "dependent", "independent")


def guesses_randomness(query: Query, each: Attempt) -> bool:
    """No distribution is stated, so some of what varies may be meant as constant or as independent."""
    random = [fact for fact in each.claim.context.assumptions if isinstance(fact, t.Random)]
    said = {
        name
        for one in query.described
        if one.is_stated and one.description.property in _RANDOM
        for name in one.names
    }
    is_said = bool(random) and all(symbol.name in said for fact in random for symbol in fact.symbols)
    return q.contains(each.claim.fact, t.Expectation, t.Covariance) and not each.distributions and not is_said


def doubts(search: Search, each: Attempt) -> Iterator[str]:
    query = search.query
    is_gap = each.gaps or any(doubt.kind == "gap" for doubt in each.doubts)
    is_guessed = each.reading.guesses and not isinstance(query.fact, t.UpTo) and _is_one_of_two(query, each)
    is_other = _may_count_from_zero(query) or _is_of_another_layer(query, each) or _is_no_digamma(query, each)
    if is_guessed or is_other or may_be_misread(query) or _stands_for_its_matrix(query):
        yield "doubtful reading"
    elif is_gap or (each.doubts and not any(misfits(query.fact))):
        kinds = {doubt.kind for doubt in (*each.gaps, *each.doubts)}
        if kinds <= _OF_ATOMS | {"given"} and _has_same_atoms(each):
            yield "doubt about shared parts"
        elif kinds <= _OF_DETAILS:
            yield "unstated detail"
        else:
            yield "unread meaning" if kinds <= _OF_ATOMS | _OF_DETAILS else "doubtful reading"
    elif any(map(gaps_in, query.readings)):
        yield "unread meaning"  # In another reading, where its failure shows nothing.
    yield from ["doubtful reading"] * (
        _may_be_a_modulus(query) or _hides_its_argument(each) or _takes_its_parameter(query, each)
    )
    if _feeds_one_unit(query) or _lacks_its_start(query, each):
        yield "unstated detail"
    if search.dependent is not None or any(_leaves_open(search, finding) for finding in search.undecided):
        yield "undecided"
    elif search.exhausted or any(_is_untried(finding) for finding in search.undecided):
        yield "untried route"
    joint = any(
        isinstance(fact, t.Random) and len(fact.symbols) > 1 for fact in each.claim.context.assumptions
    )
    depending = {
        name for said in query.described if said.description.property == "depends" for name in said.names
    }
    silent = any(symbol.name not in depending for symbol in each.dependent)
    if silent or (
        guesses_randomness(query, each) and (joint or each.one_sided) and not is_a_rule(query, each)
    ):
        yield "guessed randomness"
    if _may_be_a_property(query, each) and not is_a_rule(query, each):
        yield "may be a property"
        yield from ["unread property"] * bool(query.caveats)
    if _has_unverified_neighbour(query, each):
        yield "unverified neighbour"
    if _has_a_disputed_definition(query, each):
        yield "disputed definition"
    keys = _keys_that_matter(query, each) - (query.matcher.vocabulary if each.route.script else set())
    keys -= {key for law in filter(None, map(law_in, each.distributions)) for key in q.subjects(law.value)}
    if obscure := [said for said in query.known.descriptions(keys) if said.may_explain(each.claim)]:
        yield "described in words"
        between = query.around.scope.outline.formulas[max(said.since for said in obscure) : query.site.number]
        if sum(not formula.inline for formula in between) <= _JUST_BEFORE and not query.site.previous:
            yield "just described"
    if _has_an_operator(query):
        yield "unknown operation"


def _has_a_disputed_definition(query: Query, each: Attempt) -> bool:
    """The scope has another formula for it that is not verified, or a later one for what was said inline."""
    known = query.known
    defined = {other.head.key for other in each.claim.context.definitions} - {_own_head(query)}
    latest = (one for ends in known.results.values() for one in ends[-1:])
    chains = (one for one in latest if one.site and one.site.previous and known.holds(one))
    stated = (*known.equations(defined), *chains)
    used = {q.unquantified(s.fact) for s in each.route.statements}
    rivals = {q.unquantified(s.fact) for s in stated if not s.is_trusted} - used
    pairs = filter(None, map(q.sides, filter(q.is_equation, rivals)))
    lefts = (left for left, right in pairs if left.shape == right.shape)
    if any(isinstance(head := q.core(left), t.Symbol) and head.key in defined for left in lefts):
        return True
    passing = (one for key in defined if (one := known.definition(key)) and one.site and one.site.inline)
    later = query.around.later
    return any(later.get(one.definition.head.key, one.definition) != one.definition for one in passing)


def _hides_its_argument(each: Attempt) -> bool:
    """A function is differentiated by an argument that its formula lacks, and that its symbols may hold."""
    definitions = each.claim.context.definitions
    slopes = (part for part in each.claim.fact.walk() if isinstance(part, t.Derivative))
    return any(
        one.head == slope.body
        and slope.variable in one.head.arguments
        and slope.symbol.key not in (reach := q.reached([one.body], definitions))
        and bool(reach)
        for slope in slopes
        for one in definitions
    )


def _stands_for_its_matrix(query: Query) -> bool:
    """As (a_{ij}) does, beside the matrix written out."""
    link = query.site.link
    return any(
        tokens[0].text in ("(", "[", r"\left") and term.scalar and q.free_indices(term) and not other.scalar
        for tokens, term, other in zip(
            (link.left, link.right), query.sides or (), (query.sides or ())[::-1], strict=False
        )
    )


def _may_be_a_modulus(query: Query) -> bool:
    """Bars round a derivative by a plain letter, which only inference has made a vector."""
    insides = (part.matrix for part in query.fact.walk() if isinstance(part, t.Det))
    names = {each.symbol.name for each in insides if isinstance(each, t.Derivative)}
    return any(len(name) == 1 for name in names) and r"\det" not in query.around.typed


def _takes_its_parameter(query: Query, each: Attempt) -> bool:
    """As Var(p) does after X ~ Bern(p), where it is the variance of X as a function of p."""
    laws = list(filter(None, map(law_in, each.distributions)))
    fixed = {one for law in laws for one in law.parameters if q.is_plain(one)} - {law.value for law in laws}
    return any(
        isinstance(part, t.Covariance) and {part.left, part.right} <= fixed for part in query.fact.walk()
    )


def _feeds_one_unit(query: Query) -> bool:
    """A weight w_{ki} acts on a_k alone. Where a has no formula, that goes without saying."""
    slopes = (part for part in query.fact.walk() if isinstance(part, t.Derivative))
    return any(
        isinstance(unit := each.body, t.Symbol)
        and isinstance(weight := each.variable, t.Symbol)
        and (len(unit.indices), len(weight.indices)) == (1, 2)
        and unit.indices[0] in weight.indices
        and not (query.known.definition(unit.key) or query.matcher.definition(unit.key))
        for each in slopes
    )


def _may_count_from_zero(query: Query) -> bool:
    """Beside a b_0, the b_1 of a vector that has a formula may be its second entry."""
    entries = (part for part in query.fact.walk() if isinstance(part, t.Entry) and not part.row.free)
    vectors = {each.matrix.key for each in entries if isinstance(each.matrix, t.Symbol)}
    names = {symbol.name for symbol in query.reader.notation.symbols}
    return any(f"{key.name}_{{0}}" in names and query.known.definition(key) for key in vectors)


def _is_of_another_layer(query: Query, each: Attempt) -> bool:
    """Where the script defines a_j, an a_k whose index has another range is another quantity."""
    context = each.claim.context
    ranges = {fact.element: fact.domain for fact in context.assumptions if _is_a_range(fact)}
    heads = {
        one.head.key: one.head for one in context.definitions if not query.known.definition(one.head.key)
    }
    return any(
        ours in ranges and theirs in ranges and ranges[ours] != ranges[theirs]
        for use in free_symbols(query.fact)
        if use.key in heads
        for ours, theirs in zip(use.indices, heads[use.key].indices, strict=True)
    )


def _is_a_range(fact: t.Fact) -> TypeGuard[t.Member]:
    return isinstance(fact, t.Member) and isinstance(fact.domain, t.Range) and bool(fact.domain.free)


def _is_no_digamma(query: Query, each: Attempt) -> bool:
    """Among other functions, and with no gamma function near, its letter has other uses."""
    bodies = (one.body for one in each.claim.context.definitions if one.head.key in query.customary)
    is_taken = any(isinstance(body, t.Call) and body.function == "digamma" for body in bodies)
    is_algebra = all(key in query.customary for key in query.fact.free if key.arguments)
    return is_taken and not (is_algebra or each.route.script or r"\Gamma" in query.around.typed)


def _has_same_atoms(each: Attempt) -> bool:
    """The sides are built from the same function values, so no property of a function can tell them apart."""
    sides = q.sides(each.claim.fact)
    return sides is not None and not each.route.at_a_point and _atoms(sides[0]) == _atoms(sides[1])


def _atoms(tree: Node) -> set[Node]:
    is_call = isinstance(tree, t.Symbol) and tree.arguments
    if is_call or isinstance(tree, t.Derivative | t.Average | t.Limit):
        return {tree}
    return set().union(*map(_atoms, tree.children))


def _is_one_of_two(query: Query, each: Attempt) -> bool:
    """The likeliest reading is another, which was not shown to fail."""
    return each.reading is not query.readings[0]


def _own_head(query: Query) -> Key | None:
    return query.solved.head.key if query.solved else None


def _keys_that_matter(query: Query, each: Attempt) -> frozenset[Key]:
    """The undefined symbols of the parts in which the sides differ."""
    sides = q.sides(each.claim.fact)
    part = t.Relation("=", *differing(*sides)) if sides and not each.route.at_a_point else each.claim.fact
    return q.unknowns(part, each.claim.context.definitions)


def _leaves_open(search: Search, finding: Finding) -> bool:
    route = finding.attempt.route
    decisive = not route.without and not route.statements and (route.stage or not route.at_a_point)
    hopeless = bool(finding.attempt.one_sided) and any(not f.attempt.one_sided for f in search.failures)
    return finding.verdict.reason == "timeout" or bool(decisive and not hopeless)


def _is_untried(finding: Finding) -> bool:
    return not finding.attempt.one_sided and all(each.is_stated for each in finding.attempt.route.statements)


def _has_an_operator(query: Query) -> bool:
    """A script capital that nothing defines is an operator, a functional or a density, and not any number."""
    factors = (f for part in query.fact.walk() if isinstance(part, t.Mul) for f in (part.left, part.right))
    keys = (
        f.key
        for f in factors
        if isinstance(f, t.Symbol) and f.name.startswith(r"\mathcal{") and not f.arguments
    )
    return any(not query.known.definition(key) and not query.matcher.definition(key) for key in keys)


def _may_be_a_property(query: Query, each: Attempt) -> bool:
    """An undefined function is related to its derivative, to its value elsewhere, or to another density."""
    sides, free = q.sides(each.claim.fact) or (), query.freed
    functions = {key for key in _keys_that_matter(query, each) if key.arguments and key.name not in free}
    slopes = [any(isinstance(p, t.Derivative) and p.body.free & functions for p in s.walk()) for s in sides]
    values = [{s for s in free_symbols(side) if s.key in functions and s.free <= side.free} for side in sides]
    is_density = query.reader.notation.probability
    densities = [
        {s if s.free <= side.free else s.key for s in free_symbols(side) if is_density(s)}
        for side in query.sides or ()
    ]
    trades = any(len(pair) == 2 and all(pair) and pair[0] != pair[1] for pair in (values, densities))
    return len(set(slopes)) > 1 or trades


def _cites_over_its_sign(query: Query, each: Attempt) -> bool:
    """The sign bears the label of an equation that the route does not use."""
    labels = {a or b for a, b in _LABEL.findall(query.site.link.sign.note)}
    used = (*each.route.statements, *query.known.definitions_of([query.fact]))
    return bool(labels.difference(*(statement.tags for statement in used)))


def _follows_its_plain_twin(query: Query) -> bool:
    """The relation before is not verified, and has the same letters, though in another type."""
    before = next((link for site, link in reversed(query.known.links.items()) if not site.inline), None)
    if before is None or before.is_trusted or before.is_refuted or query.site.previous:
        return False
    theirs, ours = (q.unknowns(fact, ()) for fact in (before.fact, query.fact))
    return theirs != ours and {letter_of(key.name) for key in theirs} == {letter_of(key.name) for key in ours}


def _lacks_its_start(query: Query, each: Attempt) -> bool:
    """It solves a recurrence whose first member is given in no formula."""
    left, right = query.sides or (t.ZERO, t.ZERO)
    if not isinstance(left, t.Symbol) or not left.indices or left.key in right.free:
        return False
    premises = [q.unquantified(premise) for premise in each.claim.context.assumptions]
    members = {p for one in premises for p in one.walk() if isinstance(p, t.Symbol) and p.key == left.key}
    recurs = any(all(left.key in end.free for end in q.sides(one) or [t.ZERO]) for one in premises)
    return recurs and all(any(index.free for index in member.indices) for member in members)


def _has_unverified_neighbour(query: Query, each: Attempt) -> bool:
    """A definition may be wrong or not meant here, and an unverified equation may have been used."""
    known, site = query.known, query.site
    if query.link_before and query.link_before.is_refuted:
        return True
    row = known.links.get(site.row_before) if site.row_before else None
    if row and not row.is_trusted and row not in each.route.statements and known.mistakes(query.reach):
        return True
    if _cites_over_its_sign(query, each) or _follows_its_plain_twin(query):
        return True
    unknowns = _keys_that_matter(query, each)
    unsure = any(
        statement in known.borrowed or statement.fact.free & query.around.indices - q.extents(statement.fact)
        for statement in known.definitions_of([query.fact])
    )
    cited = any(
        not set(statement.tags).isdisjoint(site.cues.references)
        or (not substitutes(statement) and q.unknowns(statement.fact, ()) <= unknowns)
        for statement in (*known.equations(unknowns), *known.mistakes(unknowns))
        if not statement.is_trusted and statement.place != site.opening.place
    )
    shortened = (key._replace(arguments=count) for key in unknowns for count in range(1, key.arguments))
    assumed = q.reached(each.claim.context.assumptions, ())
    spoken_of = any(key in known.used or key in assumed for key in shortened)  # As y(x) is for y(x, w).
    return unsure or bool(each.route.lent) or cited or spoken_of or not known.unexplained.isdisjoint(unknowns)
