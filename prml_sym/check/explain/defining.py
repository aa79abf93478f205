"""What speaks for and against taking a relation as a definition."""

from __future__ import annotations

from collections.abc import Iterator

from prml_sym import profiles
from prml_sym.check.explain import forms
from prml_sym.check.explain.appearance import is_derivative
from prml_sym.check.explain.goals import gaps_in
from prml_sym.check.explain.query import Query
from prml_sym.check.explain.stationary import is_at_an_optimum, posed_just_before
from prml_sym.check.explain.unfolding import unfolded
from prml_sym.check.resolve.symbols import undecorated
from prml_sym.terms import nodes as t
from prml_sym.terms import queries as q
from prml_sym.terms.laws import law_in
from prml_sym.terms.node import Key

_NAMED_FUNCTIONS = ("logistic", "tanh", "relu")


def parameters_of_laws(query: Query, tree: t.Term | t.Fact) -> set[Key]:
    laws = (law_in(each.fact) for each in query.known.bounds(tree.free))
    return {key for law in laws if law for key in t.Add(law.parameters).free}


def observe_definition(query: Query) -> Iterator[str]:
    site, known, sides, definition = query.site, query.known, query.sides, query.definition
    voice = site.cues.voice
    if sides and q.is_equation(query.fact) and q.is_symbol(sides[0]) and sides[0] in sides[1].walk():
        is_density = isinstance(sides[0], t.Symbol) and query.reader.notation.probability(sides[0])
        is_alone = not (site.previous or site.row_before or (is_density and site.following))
        yield from ["assigns"] * (is_alone or query.says("update"))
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
    if voice not in ("define", "where", "assume") and has_a_meaning(query, head):
        return
    if is_derivative(query) and not site.previous and voice not in ("define", "where"):
        yield "derivative on the left"
    is_derived = voice == "result" and not query.says("mild")
    yield from ["function"] * bool(head.arguments and not is_derived)
    yield from ["names an optimum"] * (forms.names_an_optimum(site.link) and not known.definition(head.key))
    earlier = known.definition(head.key)
    if earlier and not (earlier in known.borrowed and not site.previous):
        if not site.previous and earlier not in known.directives:
            yield "defined symbol"
            yield from ["recalled definition"] * (voice == "quote")
            is_a_series = query.says("apart") and bool(earlier.site and earlier.site.inline)  # Of examples.
            yield from ["fresh"] * (query.says("fresh") or (is_a_series and not query.is_scripted))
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
        yield from ["at an optimum"] * bool((in_use and is_at_an_optimum(query)) or posed_just_before(query))
        spoken_of = known.equations([head.key]) or known.mistakes([head.key]) or head.key in known.wanted
        yield from ["spoken of"] * bool(spoken_of)


def has_a_meaning(query: Query, head: t.Symbol) -> bool:
    """It is fixed by a function, a law or words that are known already, if not always modelled."""
    known, definition = query.known, query.definition
    if head.name.endswith("^{-1}") and known.definition(head.key._replace(name=head.name[:-5])):
        return True
    if definition and is_of_a_law(query, head, definition.body):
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


def is_of_a_law(query: Query, left: t.Term, right: t.Term) -> bool:
    """As P(X > c) = ... or h(X) = ... is, after X ~ N(m, v): the right side has the parameters, and no X."""
    lost = {key for key in left.free - right.free if not key.arguments}
    laws = (law_in(each.fact) for each in query.known.bounds(lost))
    return any(law and q.subjects(law.value) & lost for law in laws)


def _names_its_left(query: Query) -> bool:
    """The left side is a moment, an entry or a function's value that nothing has given a meaning."""
    sides, known = query.sides, query.known
    if sides is None or not (q.is_equation(query.fact) or isinstance(query.fact, t.UpTo)):
        return False
    subject, right = q.core(sides[0]), sides[1]
    if is_of_a_law(query, subject, right):
        return False
    if known.results.get(sides[0]) or is_derivative(query) or query.site.inline:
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


def written_out(query: Query) -> list[t.Definition]:
    """The definitions that the step gives by use, of symbols that nothing else speaks of."""
    known = query.known
    if query.solved or query.definition or gaps_in(query.readings[0]):
        return []
    spoken_of = known.wanted | parameters_of_laws(query, query.fact)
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
