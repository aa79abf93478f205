"""Meanings that go without saying: the book's definitions, a kernel by its features, and y_n as y(x_n)."""

from __future__ import annotations

from dataclasses import replace

from prml_sym import profiles
from prml_sym.check.explain.query import Query
from prml_sym.check.resolve.statements import Statement
from prml_sym.kernel.hypotheses import Hypothesis, Notation, Origin, Profile, Words
from prml_sym.latex.notation.caveats import Doubt
from prml_sym.latex.syntax.names import letter_of
from prml_sym.terms import nodes as t
from prml_sym.terms import queries as q
from prml_sym.terms.node import Key, distinct_parts

_KERNELS, _FEATURES = ("k", "K", r"\kappa"), (r"\phi", r"\varphi", r"\Phi", r"\psi")
_UNSAID = (Doubt("gap", "the text gives it no formula"),)
"""So that a step which fails with such a meaning is not refuted."""


def understood(query: Query, key: Key) -> Statement | None:
    """For a symbol that has no formula."""
    if cited := _from_the_book(query, key):
        return cited
    origin: Origin = Words("the kernel is the inner product of the features")
    meaning = _kernel(query, key)
    if meaning is None and key.name in profiles.load(query.around.scope.profile).customs.outputs:
        meaning, origin = at_the_input(query, key), Profile()
    return None if meaning is None else Statement(Hypothesis(meaning, origin, identity=True), gaps=_UNSAID)


def _from_the_book(query: Query, key: Key) -> Statement | None:
    """Its one definition among those that the text cites. A step that gives it a formula needs none."""
    if query.definition and query.definition.head.key == key and not query.site.previous:
        return None
    name, found = letter_of(key.name.partition("_")[0]), []
    for source in query.around.scope.cited.values():
        reading = (
            query.reader.typed(source, query.site.link.sign.tokens)
            if name in source.partition("=")[0]
            else None
        )
        if reading and isinstance(meaning := reading.statement, t.Definition) and meaning.head.key == key:
            customs = (Hypothesis(each, Profile()) for each in reading.defaults)
            implied = (*(Hypothesis(each, Notation()) for each in reading.premises), *customs)
            found += [Statement(Hypothesis(meaning, Profile(), identity=True), implied=implied, gaps=_UNSAID)]
    return found[0] if len({each.fact for each in found}) == 1 else None


def _kernel(query: Query, key: Key) -> t.Definition | None:
    scope = query.around.scope
    if key[1:] != (0, 2) or key.name not in _KERNELS or not {"kernel", "features"} <= scope.mentions:
        return None
    symbols = q.symbols_in(*scope.facts.values())
    maps = [s for k, s in symbols.items() if k[1:] == (0, 1) and letter_of(k.name) in _FEATURES]
    if len(maps) != 1 or key not in symbols or key in query.around.later or maps[0].shape[1] != t.ONE:
        return None
    head = q.formal(symbols[key])
    if any(each.shape != maps[0].arguments[0].shape for each in head.arguments):
        return None
    first, second = (replace(maps[0], arguments=(each,)) for each in head.arguments)
    return q.as_definition(head, first.T * second)


def at_the_input(query: Query, key: Key) -> t.Definition | None:
    """y_n as y(x_n), where y has a formula and no relation has both forms, as one with targets y_n would."""
    if key[1:] != (1, 0) or key in query.around.later:
        return None
    known, earlier, facts = query.known, query.around.earlier, query.around.scope.facts.values()
    calls = (key._replace(indices=0, arguments=count) for count in (1, 2))
    formula = next(filter(None, (known.definition(call) or earlier.get(call) for call in calls)), None)
    member = q.symbols_in(*facts).get(key)
    if formula is None or member is None:
        return None
    call = formula.definition.head
    if any({key, call.key} <= fact.free for fact in facts) or not isinstance(
        x := call.arguments[0], t.Symbol
    ):
        return None
    head = q.formal(member)
    return q.as_definition(
        head, replace(call, arguments=(replace(x, indices=head.indices), *call.arguments[1:]))
    )


def is_a_target(query: Query, meaning: t.Definition) -> bool:
    """The text takes y_n from y(x_n), so they are not the same."""
    head, call = meaning.head, meaning.body
    if not (head.indices and isinstance(call, t.Symbol) and call.name == head.name):
        return False
    facts = (fact for fact in query.around.scope.facts.values() if {head.key, call.key} <= fact.free)
    sums = (part for fact in facts for part in distinct_parts(fact) if isinstance(part, t.Add))
    cores = (map(q.core, total.terms) for total in sums)
    return any({head.key, call.key} <= {c.key for c in each if isinstance(c, t.Symbol)} for each in cores)
