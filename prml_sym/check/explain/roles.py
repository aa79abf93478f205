"""What the form of a relation and the words round it show of its role. No judge is asked."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import pairwise

from prml_sym import profiles
from prml_sym.check.explain import forms
from prml_sym.check.explain.forward import slopes_in
from prml_sym.check.explain.goals import gaps_in
from prml_sym.check.explain.inequalities import starts_a_sequence, states_a_property
from prml_sym.check.explain.means import decomposes_a_likelihood
from prml_sym.check.explain.objectives import objectives
from prml_sym.check.explain.query import Query
from prml_sym.check.explain.unfolding import unfolded
from prml_sym.check.explain.upstream import networks
from prml_sym.check.outline import ARROWS
from prml_sym.check.resolve.scope import is_an_update, is_conclusion
from prml_sym.check.resolve.symbols import undecorated
from prml_sym.claims import Premise
from prml_sym.latex.notation.caveats import OF_AN_ARRAY
from prml_sym.terms import nodes as t
from prml_sym.terms import queries as q
from prml_sym.terms.laws import law_in
from prml_sym.terms.node import Key
from prml_sym.terms.variations import Variation

APPROXIMATE = ("approx", "to", "ll", "gg")
_ASSIGNING = (r"\leftarrow", r"\gets")
_ORDERS = ("<", "<=", ">", ">=")
SHORTEST_TELLING = 7
"""In nodes. Below this, some edit mends almost anything: x = y becomes x = x."""
_COMPUTED = (t.Derivative, t.Integral, t.Limit, t.At, t.Expectation, t.Covariance, t.Density)
_SHAPES = ("matrix", "square", "rectangular", "random", "dependent", "depends")
_NAMED_FUNCTIONS = ("logistic", "tanh", "relu")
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
    elif _evaluates(query):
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


def is_identity_shaped(query: Query) -> bool:
    """Each side works on the same symbols, as a rule of algebra does and a constraint seldom does."""
    sides = query.sides
    if sides is None:
        return False
    definitions = [statement.definition for statement in query.known.definitions_of([query.fact])]
    left, right = (q.unknowns(side, definitions) for side in sides)
    is_simplified = right < left and not query.site.previous and q.size_of(sides[0]) >= SHORTEST_TELLING
    if not (q.has_same_unknowns(query.fact) or left == right or is_simplified) or not right:
        return False
    return not any(map(q.is_symbol, sides)) or query.says("general") and not query.says("imposed")


def vanishes_identically(query: Query) -> bool:
    """A right side of 0 is offered as a value, and not as a condition on the symbols."""
    if query.sides is None or not q.is_zero(query.sides[1]) or not q.is_equation(query.fact):
        return False
    left = query.sides[0]
    is_curvature = isinstance(left, t.Derivative) and isinstance(left.body, t.Derivative)
    is_offered = query.says("computed", "general") or (
        is_curvature and query.site.cues.voice in ("plain", "result")
    )
    return (
        is_offered
        and (is_curvature or not query.says("stationary"))
        and not query.says("imposed", "to_solve")
    )


def _evaluates(query: Query) -> bool:
    """The left side is an operation on something known, and the right side is to be its value."""
    if query.sides is None or not q.is_equation(query.fact):
        return False
    left, right = query.sides
    operation = q.core(left)
    if isinstance(operation, t.Density | Variation):
        is_set = q.is_zero(right) and isinstance(operation, Variation)
        return not is_set and q.unknowns(right, ()) <= query.known.reach([left])
    if not isinstance(operation, t.Derivative | t.Integral | t.Limit | t.Sum | t.Product):
        return False
    definitions = [statement.definition for statement in query.known.definitions_of([query.fact])]
    operands = q.unknowns(operation.body, definitions)
    is_set = q.is_zero(right) and not vanishes_identically(query)
    if isinstance(operation, t.Derivative) and (is_set or operation.symbol.key not in operands):
        return False
    is_explicit = not any(
        key.arguments or (key.indices and not isinstance(operation, t.Derivative)) for key in operands
    )
    return is_explicit and q.unknowns(right, definitions) <= q.unknowns(left, definitions) | q.counters(left)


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
        yield from _as_definition(query)
    if site.previous:
        return
    yield from _as_hypothesis(query)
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
    if all(each.link.sign.kind in _ORDERS for each in (before, site)):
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
    hidden = {key for mean in means for key in _parameters_of_laws(query, mean)}
    if not any(slope.symbol.key in query.known.reach([slope.body]) | hidden for slope in slopes):
        yield "of something undefined"
    elif site.previous or site.following or site.row_after:
        yield "worked from"


def _parameters_of_laws(query: Query, tree: t.Term | t.Fact) -> set[Key]:
    laws = (law_in(each.fact) for each in query.known.bounds(tree.free))
    return {key for law in laws if law for key in t.Add(law.parameters).free}


def _as_definition(query: Query) -> Iterator[str]:
    site, known, sides, definition = query.site, query.known, query.sides, query.definition
    voice = site.cues.voice
    if sides and q.is_equation(query.fact) and q.is_symbol(sides[0]) and sides[0] in sides[1].walk():
        yield from ["assigns"] * (not site.previous and not site.row_before or query.says("update"))
        yield from ["updated"] * query.says("update")
    if site.inline and query.fact.free <= query.around.indices:
        return
    yield from ["worded as a definition"] * (voice == "define")
    yield from ["in a where clause"] * (voice == "where" or site.cues.explains)
    is_defined = query.restates and (
        voice == "result" or bool(definition and known.definition(definition.head.key))
    )
    yield from ["opens a chain"] * bool(site.following and not site.previous and not is_defined)
    if definition is None:
        yield from ["names its left side"] * _names_its_left(query)
        if sides and isinstance(sides[1], t.Density) and query.says("mild") and _names_its_left(query):
            yield from ("function", "mildly worded")  # As a chain "has" its transitions.
        return
    head = definition.head
    if voice not in ("define", "where", "assume") and _has_a_meaning(query, head):
        return
    if _is_derivative(query) and not site.previous and voice not in ("define", "where"):
        yield "derivative on the left"
    is_derived = voice == "result" and not query.says("mild")
    yield from ["function"] * bool(head.arguments and not is_derived)
    yield from ["names an optimum"] * (forms.names_an_optimum(site.link) and not known.definition(head.key))
    earlier = known.definition(head.key)
    if earlier and not (earlier in known.borrowed and not site.previous):
        if not site.previous and earlier not in known.directives:
            yield "defined symbol"
            yield from ["recalled definition"] * (voice == "quote")
            yield from ["fresh"] * query.says("fresh")
            meanings = [statement.definition for statement in known.definitions_of([head, definition])]
            others = q.unknowns(definition.body, meanings) - q.unknowns(head, meanings)
            yield from ["other letters"] * any(key.name not in query.freed for key in others)
            both = earlier.tags and site.chain_tags
            is_other = both and set(earlier.tags).isdisjoint((*site.chain_tags, *site.cues.references))
            yield from ["renumbered"] * bool(is_other and not query.says("computed") and voice != "result")
        return
    if query.matcher.definition(head.key):
        yield "script's symbol"
        yield from ["fresh"] * query.says("fresh")
        yield from ["spoken of"] * bool(
            voice == "plain" and not head.arguments and known.equations([head.key])
        )
        return
    variables = {symbol.key for symbol in undecorated(head)}
    in_use = not variables.isdisjoint(known.used) or not (variables - {head.key}).isdisjoint(
        query.matcher.vocabulary
    )
    if site.inline and not head.arguments and (not definition.body.free or (in_use and voice == "case")):
        yield from ["gives a value"] * (not known.equations([head.key]) and not query.says("computed"))
        return  # It holds for a while.
    is_met = is_derived and query.described  # Words have brought its symbols in, though no display has.
    yield from ["all symbols new"] * (
        known.used.isdisjoint(q.subjects(query.fact) | variables) and not is_met
    )
    yield "symbol in use" if in_use and not head.arguments else "new symbol"
    yield from ["mildly worded"] * (voice == "result" and not is_derived and not in_use)
    if not head.arguments and voice not in ("define", "where"):
        yield from ["at an optimum"] * (query.says("stationary") and in_use)
        spoken_of = known.equations([head.key]) or known.mistakes([head.key]) or head.key in known.wanted
        yield from ["spoken of"] * bool(spoken_of)


def _has_a_meaning(query: Query, head: t.Symbol) -> bool:
    """It is fixed by a function, a law or words that are known already, if not always modelled."""
    known, definition = query.known, query.definition
    if head.name.endswith("^{-1}") and known.definition(head.key._replace(name=head.name[:-5])):
        return True
    if definition and _is_of_a_law(query, head, definition.body):
        return True
    if head.arguments and any(
        each.is_stated and each.description.property in _NAMED_FUNCTIONS
        for each in known.descriptions([head.key])
    ):
        return query.sides is not None and query.sides[0] != head
    is_derived = query.site.cues.voice == "result" and not query.says("mild")
    said = (each.description for each in query.known.descriptions([head.key]))
    is_customary = head.name in profiles.load(query.around.scope.profile).customs.meanings
    return is_derived and is_customary and bool(head.arguments) and any(each.strange for each in said)


def _is_of_a_law(query: Query, left: t.Term, right: t.Term) -> bool:
    """As P(X > c) = ... or h(X) = ... is, after X ~ N(m, v): the right side has the parameters, and no X."""
    lost = {key for key in left.free - right.free if not key.arguments}
    laws = (law_in(each.fact) for each in query.known.bounds(lost))
    return any(law and q.subjects(law.value) & lost for law in laws)


def _is_derivative(query: Query) -> bool:
    """Also one that the reader takes as a quantity of its own."""
    return any(token.text in (r"\partial", r"\nabla") for token in query.site.link.left)


def _names_its_left(query: Query) -> bool:
    """The left side is a moment, an entry or a function's value that nothing has given a meaning."""
    sides, known = query.sides, query.known
    if sides is None or not (q.is_equation(query.fact) or isinstance(query.fact, t.UpTo)):
        return False
    subject, right = q.core(sides[0]), sides[1]
    if _is_of_a_law(query, subject, right):
        return False
    if known.results.get(sides[0]) or _is_derivative(query) or query.site.inline:
        return False
    if isinstance(subject, t.Expectation | t.Covariance):
        densities = any(map(query.reader.notation.probability, q.symbols_in(right).values()))
        densities |= q.contains(right, t.Density)
        weighted = q.contains(right, t.Integral) or (densities and q.contains(right, t.Sum))
        return weighted and not q.contains(right, t.Expectation, t.Covariance)
    if isinstance(subject, t.Entry):
        return isinstance(subject.matrix, t.Symbol) and subject.matrix.key not in known.used
    if not isinstance(subject, t.Symbol) or not subject.arguments:
        return False
    return not known.definition(subject.key) and subject.key not in right.free


def _is_asserted(query: Query) -> bool:
    """A condition would be supposed or required, so "the loss satisfies ln w > 0" is a result."""
    fact = query.fact
    if query.site.inline or not query.says("obeyed", "so_that") or not isinstance(fact, t.Relation):
        return False
    is_explicit = not any(key.arguments for key in fact.free)
    if query.says("so_that"):
        return is_explicit and q.is_equation(fact) and is_identity_shaped(query) and not query.solved
    if query.says("universal") and q.contains(fact, t.Limit, t.Integral):
        return True
    is_rule = query.says("general") and is_explicit and (is_identity_shaped(query) or _is_derivative(query))
    is_rule |= is_identity_shaped(query) and all(q.contains(end, t.Integral) for end in query.sides or ())
    unknowns = q.unknowns(fact, ()) - query.around.indices
    is_tied = is_explicit and bool(unknowns) and all(query.known.equations([key]) for key in unknowns)
    return (fact.sign in _ORDERS or is_rule or is_tied) and not (is_bound(fact) or query.says("reductio"))


def _as_hypothesis(query: Query) -> Iterator[str]:
    site, fact, voice = query.site, query.fact, query.site.cues.voice
    if site.inline and fact.free and fact.free <= query.around.indices:
        yield (
            "case of indices"
            if voice in ("case", "assume") and isinstance(fact, t.Relation)
            else "idle index"
        )
    if site.inline and query.says("choice") and voice != "define":
        yield "one of several"
    if starts_a_sequence(query):
        yield "update rule"
        yield from ["names an optimum"] * forms.names_an_optimum(site.link)
    if states_a_property(query):
        yield "states a property"
    if _is_asserted(query):
        yield from ["loose"] * (len(fact.free) > 1 and not query.says("general"))  # It may yet confine them.
        return
    if query.says("imposed", "to_solve", "reductio") and not (
        _is_chain_rule(query) or decomposes_a_likelihood(query)
    ):
        yield "imposed"
    opened = {"assume": "assumed", "case": "in a case", "where": "introduced", "define": "introduced"}
    if voice in opened and not (voice == "assume" and query.says("reason")):
        yield opened[voice]
    if query.says("substituted"):
        yield "introduced"
    if is_bound(fact):
        yield "simple bound"
    if _is_recurrence(query):
        yield "recurrence"
        yield from ["mildly worded"] * (voice == "result" and query.says("mild"))
    if _differentiates_a_definition(query):
        yield "derivative of something defined"
    if site.opens_argument and not (
        site.following or is_identity_shaped(query) or _is_a_general_bound(query)
    ):
        yield "opens an argument"
    if site.row_before and not site.connective and not (query.definition or _is_one_of_a_list(query)):
        yield "follows a row"
    subjects, known = q.unknowns(fact, ()), query.known
    sides = query.sides or ()
    constrains = not q.is_equation(fact) or not all(side.free - q.counters(side) for side in sides)
    if query.says("reason") and (site.inline or constrains or subjects.isdisjoint(known.used)):
        yield "given as a reason"
    new = {key for key in subjects - known.used if not known.definition(key)}
    is_plain = not (
        site.following or site.row_before or query.says("stationary") or q.contains(fact, t.Derivative)
    )
    if (
        q.is_equation(fact)
        and subjects & known.used
        and is_plain
        and any(new & right.free - left.free for left, right in pairwise(sides))
    ):
        yield "brings in symbols"


def _is_one_of_a_list(query: Query) -> bool:
    """Among rows that are set down together, it is about a symbol that the row before does not have."""
    site, known = query.site, query.known
    before = query.around.scope.facts.get(site.row_before) if site.row_before else None
    if before is None or not query.sides or site.cues.voice not in ("where", "define", "assume"):
        return False
    others = q.subjects(query.sides[0]) - before.free
    return any(not known.definition(key) for key in others) and not is_identity_shaped(query)


def _is_a_general_bound(query: Query) -> bool:
    return query.says("general") and not q.is_equation(query.fact) and not query.says("imposed", "to_solve")


def _is_recurrence(query: Query) -> bool:
    """It gives one member of a sequence by others, and nothing earlier has."""
    left, right = query.sides or (t.ZERO, t.ZERO)
    if not isinstance(left, t.Symbol) or not left.indices or not q.is_equation(query.fact):
        return False
    earlier = (q.sides(each.fact) for each in query.known.equations([left.key]) if each.is_trusted)
    is_given = any(ends and isinstance(ends[0], t.Symbol) and ends[0].key == left.key for ends in earlier)
    return left.key in right.free and left not in right.walk() and not is_given


def _differentiates_a_definition(query: Query) -> bool:
    left, right = query.sides or (t.ZERO, t.ZERO)
    if not isinstance(left, t.Derivative) or q.is_zero(right) or not q.is_equation(query.fact):
        return False
    return any(map(query.known.definition, left.body.free)) and not query.says("imposed", "to_solve")


def _is_chain_rule(query: Query) -> bool:
    """ "We need" before one of these asks for a gradient, and imposes nothing."""
    sides = query.sides or ()
    meant = ([side, *(each.fact for each in query.known.definitions_of([side]))] for side in sides)
    return all(map(slopes_in, meant)) and bool(networks(query, sides))


def is_bound(fact: Premise) -> bool:
    """It confines one symbol, or gives it a distribution."""
    inner = q.unquantified(fact)
    if isinstance(inner, t.Relation):
        ends = (inner.left, inner.right)
        symbols = (
            end for end in ends if q.is_symbol(end) and all(map(q.is_symbol, getattr(end, "arguments", ())))
        )
        is_ordering = inner is not fact and all(map(q.is_symbol, ends)) and ends[0].free == ends[1].free
        is_fixed = is_ordering or not all(end.free for end in ends)
        return inner.sign != "=" and any(True for _ in symbols) and is_fixed
    is_symbol = isinstance(inner, t.Definite) and q.is_symbol(inner.matrix)
    return is_symbol or isinstance(inner, t.Member | t.Distributed | t.Random)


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
    if known.definition(subject.key) or subject.key in query.customary or _has_a_meaning(query, subject):
        return False
    others = q.subjects(right) - q.subjects(left)
    densities = filter(query.reader.notation.probability, q.symbols_in(right).values())
    return bool(others - q.reached(densities, ())) and not _is_of_a_law(query, subject, right)


def written_out(query: Query) -> list[t.Definition]:
    """The definitions that the step gives by use, of symbols that nothing else speaks of."""
    known = query.known
    if query.solved or query.definition or gaps_in(query.readings[0]):
        return []
    spoken_of = known.wanted | _parameters_of_laws(query, query.fact)
    silent = (key for key in query.fact.free - spoken_of if not known.definition(key))
    symbols, is_density = q.symbols_in(query.fact), query.reader.notation.probability
    undefined = [
        key
        for key in silent
        if r"\partial" not in key.name and not known.equations([key]) and not is_density(symbols[key])
    ]
    meanings = unfolded(
        query.fact, undefined, [each.definition for each in known.definitions_of([query.fact])]
    )
    return [] if any(map(known.is_circular, meanings)) else meanings
