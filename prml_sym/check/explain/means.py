"""A relation between means under arbitrary distributions is offered as true of them all.

So a density on one side only is no sign of a missing definition, unless the words speak of a special one.
"""

from __future__ import annotations

from prml_sym.check.explain.model import Attempt
from prml_sym.check.explain.query import Query
from prml_sym.claims import Claim
from prml_sym.latex.notation.laws import DENSITY_LETTERS
from prml_sym.latex.syntax.names import letter_of
from prml_sym.terms import nodes as t
from prml_sym.terms import queries as q
from prml_sym.terms.node import Key, Node, distinct_parts
from prml_sym.terms.substitution import definitions_used

_FEWEST_IN_A_MODEL = 3


def is_a_rule(query: Query, each: Attempt) -> bool:
    """Its means say what they are over, and nothing known of their distributions has been left out."""
    if each.doubts or each.route.at_a_point or not query.reader.notation.has_arbitrary_laws:
        return False
    trees = (each.claim.fact, *definitions_used([each.claim.fact], each.claim.context.definitions))
    if any(map(_is_conditional, trees)):
        return _is_worked(query)
    ranges = {(part.variable, part.domain) for part in query.fact.walk() if isinstance(part, t.Integral)}
    if len(ranges) > len(dict(ranges)):
        return False  # A mean was taken over the whole line, where the text's variable is confined.
    if q.contains(query.fact, t.Density):
        return False  # A named density may be what a letter stands for.
    densities = _densities(query, each)
    if not densities or not each.route.probability or not any(map(_averages, trees)):
        return False
    others = (one for one in query.known.equations(densities) if one.is_stated)
    return _is_worked(query) and not any(others)


def _densities(query: Query, each: Attempt) -> frozenset[Key]:
    trees = (query.fact, *(one.definition for one in query.known.definitions_of([query.fact])))
    symbols = q.symbols_in(*trees).values()
    return frozenset(symbol.key for symbol in symbols if query.reader.notation.probability(symbol))


def _averages(tree: Node) -> bool:
    return q.contains(tree, t.Integral, t.Sum, t.Expectation, t.Covariance)


def _is_conditional(tree: Node) -> bool:
    return any(isinstance(part, t.Average) and part.given for part in distinct_parts(tree))


def _is_worked(query: Query) -> bool:
    """A lone mean with a value may be what the model assumes."""
    site = query.site
    if site.previous or query.says("computed", "general"):
        return True
    are_lone = all(isinstance(side, t.Integral | t.Sum | t.Average) for side in query.sides or ())
    if (
        are_lone
        and q.is_equation(query.fact)
        and site.cues.voice not in ("result", "goal")
        and not site.following
    ):
        return False  # It may be a condition, as that two distributions have the same mean.
    sides = [
        (side, *(one.definition for one in query.known.definitions_of([side]))) for side in query.sides or ()
    ]
    return bool(sides) and all(any(map(_averages, trees)) for trees in sides)


def lacks_a_rule(query: Query, each: Attempt) -> bool:
    """A density that is averaged under was left an arbitrary function, which need not add up to 1."""
    notation, definitions = query.reader.notation, each.claim.context.definitions
    if not notation.names_measures or each.route.script:
        return False
    trees = (each.claim.fact, *definitions_used([each.claim.fact], definitions))
    defined = {definition.head.key for definition in definitions}
    totals = (part for tree in trees for part in distinct_parts(tree) if isinstance(part, t.Sum | t.Integral))
    return any(
        (notation.probability(call) or letter_of(call.name) in DENSITY_LETTERS)
        and call.key not in defined
        and total.variable in call.arguments
        for total in totals
        for call in distinct_parts(total.body)
        if isinstance(call, t.Symbol)
    )


def may_rest_on_a_model(query: Query, each: Attempt) -> bool:
    """Among three variables or more, it may use an independence that goes without saying.

    A prior is written with no parameter, and a likelihood with no upper layer. A step that fails where all
    the variables are independent has no such excuse.
    """
    notation = query.reader.notation
    if not notation.names_measures or not each.route.probability:
        return False
    trees = (each.claim.fact, *(one.definition for one in query.known.definitions_of([query.fact])))
    names: dict[str, set[str]] = {}
    for density in filter(None, map(notation.probability, q.symbols_in(*trees).values())):
        letter = density.letter
        names.setdefault(letter, set()).update(
            one for one in (*density.variables, *density.given) if not letter[1:].endswith(one)
        )
    if all(len(own) < _FEWEST_IN_A_MODEL for own in names.values()):
        return False
    rules = notation.probability_rules(*trees, independent=True)
    undefined = (
        one for one in rules if isinstance(one, t.Definition) and not query.known.definition(one.head.key)
    )
    query.judge.grant(1)
    claim = Claim(each.claim.fact, each.claim.context.extended(*undefined))
    return query.judge(claim, "probe").outcome != "refuted"


def decomposes_a_likelihood(query: Query) -> bool:
    """As log p(x) = a bound + a divergence does. That follows from the model, and defines none of it."""
    notation, solved = query.reader.notation, query.solved
    own = solved and notation.probability(solved.head)
    if (
        not own
        or not query.sides
        or not isinstance(query.sides[0], t.Call)
        or not (notation.has_arbitrary_laws or notation.names_measures)
    ):
        return False
    trees = (query.sides[1], *(one.definition for one in query.known.definitions_of([query.sides[1]])))
    others = filter(None, map(notation.probability, q.symbols_in(*trees).values()))
    return any(map(_averages, trees)) and any(other.letter == own.letter for other in others)


def is_arbitrary(query: Query, each: Attempt, key: Key) -> bool:
    """A density that the rules of probability stand in for, or a constant factor of a mean."""
    if not is_a_rule(query, each):
        return False
    if key.name.startswith(r"\mathrm{joint}") or key in _densities(query, each):
        return True
    known = query.known
    if known.descriptions([key]) or known.equations([key]) or known.mentions([key]):
        return False
    products = (part for part in distinct_parts(query.fact) if isinstance(part, t.Mul))
    factors = (factor for product in products for factor in q.factors(product))
    is_factor = any(isinstance(one, t.Symbol) and one.key == key == Key(key.name) for one in factors)
    return is_factor and all(map(_averages, query.sides or ()))
