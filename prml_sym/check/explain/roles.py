"""What the form of a relation and the words round it show of its role. No judge is asked."""

from __future__ import annotations

from collections.abc import Iterator

from prml_sym.check.explain import forms
from prml_sym.check.explain.appearance import evaluates, is_bound, is_identity_shaped
from prml_sym.check.explain.defining import has_a_meaning, is_of_a_law, observe_definition, parameters_of_laws
from prml_sym.check.explain.goals import gaps_in
from prml_sym.check.explain.inequalities import starts_a_sequence
from prml_sym.check.explain.means import decomposes_a_likelihood
from prml_sym.check.explain.objectives import objectives
from prml_sym.check.explain.query import Query
from prml_sym.check.explain.supposing import ORDERS, observe_hypothesis
from prml_sym.check.outline import ARROWS
from prml_sym.check.resolve.scope import is_an_update, is_conclusion
from prml_sym.latex.notation.caveats import OF_AN_ARRAY
from prml_sym.terms import nodes as t
from prml_sym.terms import queries as q

APPROXIMATE = ("approx", "to", "ll", "gg")
_ASSIGNING = (r"\leftarrow", r"\gets")
_COMPUTED = (t.Derivative, t.Integral, t.Limit, t.At, t.Expectation, t.Covariance, t.Density)
_SHAPES = ("matrix", "square", "rectangular", "random", "dependent", "depends")
_SIGNALS = {
    "computed": "computed",
    "general": "general",
    "named": "named",
    "denied": "denied",
    "truncated": "loose",
    "counterfactual": "loose",
}


def observe(query: Query) -> set[str]:
    if query.complete:
        return {"complete"}
    return {*_form(query), *_words(query), *_openings(query)}


def _form(query: Query) -> Iterator[str]:
    site, fact, sides = query.site, query.fact, query.sides
    meanings = [statement.definition for statement in query.known.definitions_of([fact])]
    if not fact.free or (
        not query.definition and q.reached([fact], meanings) <= {d.head.key for d in meanings}
    ):
        yield "numbers only"
    elif evaluates(query):
        yield "evaluates"
    elif is_identity_shaped(query):
        yield "identity-shaped"
        if len(q.subjects(fact)) == 1 and not (
            site.previous or site.following or query.says("computed", "general") or query.described
        ):
            yield "one unknown"
    elif sides and q.is_equation(fact) and q.is_symbol(sides[1]) and sides[1] in sides[0].walk():
        yield "simplifies"
    if not q.is_equation(fact) and not isinstance(fact, t.UpTo):
        yield "inequality"
    if site.previous or site.following:
        yield "in a chain"
    elif sides and q.is_symbol(sides[0]) and sides[0] in sides[1].walk():
        yield "implicit"
    if site.link.sign.kind in APPROXIMATE or any(caveat.is_inexact for caveat in query.caveats):
        yield "loose"
    yield from ["unread words"] * bool(query.caveats)
    if query.says("drops_constants") and not isinstance(fact, t.UpTo):
        yield "loose"


def _words(query: Query) -> Iterator[str]:
    voice = query.site.cues.voice
    is_aside = query.site.inline and is_bound(query.fact)  # The sentence works on some other formula.
    said = (observation for signal, observation in _SIGNALS.items() if query.says(signal))
    yield from (
        observation for observation in said if not (is_aside and observation in ("computed", "general"))
    )
    if voice == "result":
        yield "worded as a result"
    if voice == "goal" or is_conclusion(query.site):
        yield "to be shown"
    if any(said.frees or said.description.property in _SHAPES for said in query.described):
        yield "symbols declared"
    if isinstance(query.fact, t.UpTo) and query.site.cues.variables:
        yield "symbols declared"
    if query.site.inline:
        yield "inline"


def _openings(query: Query) -> Iterator[str]:
    site, cues = query.site, query.site.cues
    if site.link.sign.token.text in _ASSIGNING:
        yield from ("assigns", "updated", "worded as a definition")
        return
    if site.link.sign.kind in APPROXIMATE:
        is_limit = site.link.sign.kind != "approx" or (query.sides and q.is_symbol(query.sides[0]))
        if (
            site.formula.statement
            or cues.voice in ("assume", "where", "case", "define")
            or (site.inline and is_limit)
        ):
            yield "approximation in passing"
        yield from ["average of samples"] * forms.averages_samples(site.link)
        return
    if _is_one_of_its_values(query):
        yield "one of its values"
        return
    if query.says("criterion") and not (query.definition or query.says("computed")):
        yield "criterion"
        return
    if site.inline and query.says("qualified"):
        yield "qualified"
    yield from _vanishing(query)
    is_new = query.definition and not query.restates and not site.previous
    if (site.link.sign.kind in (":=", "=:") and query.definition) or (
        site.link.sign.kind == "equiv" and is_new and cues.voice != "goal"
    ):
        yield "defining sign"
    yield from ["lists its parts"] * forms.lists_its_parts(site.link, site.opening.link.left)
    yield from ["ends a condition"] * _ends_a_condition(query)
    if site.connective in ARROWS or (
        site.previous and not (query.definition and query.definition.head.arguments)
    ):
        return
    if cues.theorem is not None and is_an_update(site) and starts_a_sequence(query):
        yield "update rule"
        return
    if cues.voice == "goal" or is_conclusion(site):
        yield from ["asked for"] * site.formula.statement
        return
    if _is_denied_in_words(query):
        yield "denied in words"
        return
    unmodelled = query.definition and f"{query.definition.head.name} {OF_AN_ARRAY}"
    if cues.voice != "define" and any(gap.text == unmodelled for gap in gaps_in(query.readings[0])):
        return  # It has its usual meaning.
    if cues.voice not in ("define", "where") and decomposes_a_likelihood(query):
        return
    if not site.opens_argument or cues.voice in ("define", "where"):
        yield from observe_definition(query)
    if site.previous:
        return
    yield from observe_hypothesis(query)
    yield from _as_quotation(query)


def _is_one_of_its_values(query: Query) -> bool:
    """A place that is worked out, or that an equation may fix, is a claim."""
    value = query.solved
    if not query.site.inline or value is None or value.body.free or query.restates:
        return False
    is_sought = query.says("computed") or query.known.equations([value.head.key])
    return query.says("alternative") or (query.says("located") and not is_sought)


def _ends_a_condition(query: Query) -> bool:
    """It is the last link of a <= x <= b or of x = y = 0, and the link before it was set down."""
    site, before, sides = query.site, query.site.previous, query.sides
    if before is None or site.following or sides is None or not q.is_symbol(sides[0]):
        return False
    if site.cues.voice in ("result", "goal") or query.says("computed") or is_conclusion(site):
        return False
    if all(each.link.sign.kind in ORDERS for each in (before, site)):
        return not before.previous and site.cues.voice in ("assume", "where", "case")
    is_set_down = query.link_before is not None and query.link_before.is_stated
    is_open = not query.known.definitions_of([query.fact]) and not any(k.arguments for k in query.fact.free)
    return is_set_down and is_open and q.is_equation(query.fact) and not sides[1].free


def _is_denied_in_words(query: Query) -> bool:
    """It states what the words have just refused to assume, or have asked for."""
    refused = (
        premise
        for said in query.known.descriptions(query.reach)
        if not said.is_stated
        for premise in said.premises
    )
    return any(q.unquantified(premise) in (query.fact, query.definition) for premise in refused)


def _vanishing(query: Query) -> Iterator[str]:
    site, sides = query.site, query.sides
    if (
        sides is None
        or not q.is_equation(query.fact)
        or not any(map(q.is_zero, sides))
        or site.connective in ARROWS
    ):
        return
    opening = query.reader.term(site.opening.link.left) if site.previous else query.fact
    if opening is None or (site.previous and site.following):
        return
    if not q.contains(opening, t.Derivative):
        is_unshown = not (query.known.slopes or any(objectives(query)) or query.is_scripted)
        yield from ["set to zero"] * (query.says("zeroed") and is_unshown and not site.previous)
        return
    yield "vanishing derivative"
    slopes = [part for part in opening.walk() if isinstance(part, t.Derivative)]
    is_passed = bool(site.following) and q.is_zero(sides[1])  # Nobody works on from a result of 0.
    if any(isinstance(slope.body, t.Derivative) for slope in slopes):
        yield "second derivative"
    elif is_passed or query.says("stationary", "imposed", "zeroed") or query.around.is_optimising(site):
        yield "seeks an optimum"
        yield from ["set to zero"] * (query.says("zeroed") or site.opens_argument or is_passed)
    means = (part for part in opening.walk() if isinstance(part, t.Average))
    hidden = {key for mean in means for key in parameters_of_laws(query, mean)}
    if not any(slope.symbol.key in query.known.reach([slope.body]) | hidden for slope in slopes):
        yield "of something undefined"
    elif site.previous or site.following or site.row_after:
        yield "worked from"
    if site.previous and query.link_before and query.link_before.is_trusted and not query.says("general"):
        yield "may be set to zero"


def _as_quotation(query: Query) -> Iterator[str]:
    site, known = query.site, query.known
    if (earlier := known.repeated(query.fact)) and earlier.is_stated:
        yield "repeats"
    if site.formula.statement:
        yield "in the problem"
    if (site.cues.voice == "quote" and not q.is_equation(query.fact)) or _recalls_a_model(query):
        yield "recalled"
    is_outside = not set(site.cues.references) <= query.around.tags
    is_new = not q.unknowns(query.fact, ()) <= known.used
    if is_outside and is_new and not site.row_before and not q.contains(query.fact, t.Derivative):
        yield "cited from outside"


def _recalls_a_model(query: Query) -> bool:
    """It cites a formula for a function that has no meaning here. A rule of probability is no such one."""
    if not query.sides or not query.says("cited") or query.says("computed") or query.restates:
        return False
    (left, right), known = query.sides, query.known
    functions = [each for each in q.symbols_in(left).values() if each.arguments]
    if len(functions) != 1 or q.contains(left, *_COMPUTED, t.Sum, t.Product) or is_identity_shaped(query):
        return False
    subject = functions[0]
    if known.definition(subject.key) or subject.key in query.customary or has_a_meaning(query, subject):
        return False
    others = q.subjects(right) - q.subjects(left)
    densities = filter(query.reader.notation.probability, q.symbols_in(right).values())
    return bool(others - q.reached(densities, ())) and not is_of_a_law(query, subject, right)
