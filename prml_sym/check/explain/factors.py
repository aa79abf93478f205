"""The densities that a text gives: by a formula, by a named law, or as a value plus Gaussian noise."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import islice
from typing import Any, NamedTuple

from prml_sym.check.explain.query import Query
from prml_sym.check.resolve.statements import Statement
from prml_sym.latex.joint.events import parts_of
from prml_sym.latex.notation.lexicon import Probability
from prml_sym.latex.syntax.layout import source_text
from prml_sym.latex.tex.tokens import retyped
from prml_sym.terms import nodes as t
from prml_sym.terms import queries as q
from prml_sym.terms.laws import law_in
from prml_sym.terms.node import Key
from prml_sym.terms.substitution import free_symbols

_LATEST_DEFINITIONS, _MOST_EQUATIONS = 12, 2


class Factor(NamedTuple):
    """The density of one variable, given others."""

    name: str
    values: dict[str, t.Term]
    """Of that variable and of what it is given, as they stand in `term`."""
    term: t.Term
    source: Statement

    @property
    def given(self) -> set[str]:
        return self.values.keys() - {self.name}

    def at(self, values: Mapping[str, t.Term]) -> t.Term:
        new = {old: values[name] for name, old in self.values.items() if name in values}
        own, other = self.values[self.name], values.get(self.name)
        if isinstance(own, t.Symbol) and isinstance(other, t.Symbol):
            new = dict(zip(own.indices, other.indices, strict=False)) | new
        return t.as_term(_with(self.term, new))

    def fits(self, values: Mapping[str, t.Term]) -> bool:
        return all(old.shape == values[name].shape for name, old in self.values.items() if name in values)


def factors(query: Query, letter: str) -> list[Factor]:
    """Formulas come before laws, and of each the latest first."""
    known, found = query.known, []
    for statement in filter(known.holds, known.functions[: -_LATEST_DEFINITIONS - 1 : -1]):
        head = statement.definition.head
        kind = query.reader.notation.probability(head)
        is_current = statement.is_trusted and known.definition(head.key) is statement
        if kind and kind.letter == letter and is_current and (values := values_of(kind, head)):
            found.append(Factor(kind.variables[0], values, head, statement))
        elif not kind and letter == "p" and is_current and _is_called_a_density(statement):
            values = {each.name: each for each in head.arguments if isinstance(each, t.Symbol)}
            found.append(Factor(next(iter(values)), values, head, statement))
    if letter not in ("p", "P"):
        return found
    for statement, law in stated_laws(query):
        if not _is_given_an_event(law):
            meanings = (each.definition.body for each in known.definitions_of(law.parameters))
            found += [of_a_law(law, statement)] * (not any(map(q.free_indices, meanings)))
        elif factor := _given_an_event(query, statement, law, letter):
            found.append(factor)
    return found


def _is_called_a_density(statement: Statement) -> bool:
    """As f(x; m) is."""
    head, site = statement.definition.head, statement.site
    is_function = head.name == "f" and bool(head.arguments) and all(map(q.is_plain, head.arguments))
    return is_function and not head.indices and site is not None and "density" in site.cues.signals


def of_a_law(law: t.Density, source: Statement) -> Factor:
    assert isinstance(law.value, t.Symbol)
    symbols = free_symbols(t.Add(law.parameters))
    values: dict[str, t.Term] = {each.name: each for each in symbols if each.key not in q.free_indices(law)}
    return Factor(law.value.name, {**values, law.value.name: law.value}, law, source)


def values_of(kind: Probability, use: t.Symbol) -> dict[str, t.Term] | None:
    """None unless it is of one variable, and nothing is listed twice."""
    values = dict(zip((*kind.variables, *kind.given), use.arguments, strict=False))
    return values if len(kind.variables) == 1 and len(values) == len(use.arguments) else None


def stated_laws(query: Query) -> Iterator[tuple[Statement, t.Density]]:
    """Those that are stated and in force. With a law for its noise, a variable has one too."""
    known = query.known
    named = (law_in(fact) for fact in query.around.scope.facts.values())
    keys = {key for law in named if law for key in q.subjects(law.value)} | query.reach
    keys |= {
        Key(name, count) for key in query.reach for name in (key.name, key.name.upper()) for count in (0, 1)
    }
    for statement in known.bounds(keys):
        law = law_in(statement.fact)
        if law is not None and statement.is_stated and isinstance(law.value, t.Symbol):
            yield statement, law
            yield from _with_noise(query, law) if law.family == "Normal" else ()


def _with_noise(query: Query, noise: t.Density) -> Iterator[tuple[Statement, t.Density]]:
    known, (mean, spread) = query.known, noise.parameters
    for statement in filter(known.holds, known.functions[: -_LATEST_DEFINITIONS - 1 : -1]):
        head, body = statement.definition.head, statement.definition.body
        if (
            isinstance(body, t.Add)
            and noise.value in body.terms
            and statement.is_stated
            and not head.arguments
        ):
            rest = [each for each in body.terms if each != noise.value]
            if len(rest) == len(body.terms) - 1 and q.subjects(noise.value).isdisjoint(known.reach(rest)):
                rest += [mean] * (not q.is_zero(mean))
                centre = rest[0] if len(rest) == 1 else t.Add(tuple(rest))
                if centre.shape == head.shape:
                    yield statement, replace(noise, value=head, parameters=(centre, spread))


def _given_an_event(query: Query, statement: Statement, law: t.Density, letter: str) -> Factor | None:
    """x | z = k ~ N(m_k, v) says what p(x | z = k) is."""
    use = _conditioned(query, statement, letter)
    if use is None or not (kind := query.reader.notation.probability(use)):
        return None
    values = values_of(kind, use)
    if not values or not all(isinstance(each, t.Symbol) for each in values.values()):
        return None
    if use.arguments[0].shape != law.value.shape:
        return None
    parameters = {each.name: each for each in free_symbols(t.Add(law.parameters)) if q.is_plain(each)}
    parameters = {name: each for name, each in parameters.items() if each not in values.values()}
    return Factor(kind.variables[0], parameters | values, replace(law, value=use.arguments[0]), statement)


def given_events(query: Query, use: t.Symbol) -> Iterator[Statement]:
    """The density's definition, by each law that is stated given the same events."""
    kind = query.reader.notation.probability(use)
    for statement, law in stated_laws(query) if kind and kind.given else ():
        left = _conditioned(query, statement, kind.letter) if kind and _is_given_an_event(law) else None
        is_alike = left is not None and left.key == use.key and left.arguments[0].shape == law.value.shape
        if (
            left is not None
            and is_alike
            and (meaning := _as_a_function(left, replace(law, value=left.arguments[0])))
        ):
            yield statement.saying(meaning)


def _as_a_function(left: t.Symbol, body: t.Term) -> t.Definition | None:
    head = replace(q.formal(left), indices=left.indices)
    formal = dict(zip(left.arguments, head.arguments, strict=True))
    return q.as_definition(head, _with(body, formal)) if all(map(q.is_symbol, left.arguments)) else None


def _with(part: Any, new: Mapping[t.Term, t.Term]) -> Any:
    return new[part] if part in new else part.map(lambda child: _with(child, new))


def _is_given_an_event(law: t.Density) -> bool:
    """The reader names such a variable by all that is typed, in brackets."""
    return isinstance(law.value, t.Symbol) and law.value.name.startswith("(")


def _conditioned(query: Query, statement: Statement, letter: str) -> t.Symbol | None:
    left = statement.site.link.left if statement.site else ()
    use = query.reader.term(tuple(retyped(f"{letter}({source_text(left)})", left[0]))) if left else None
    return use if isinstance(use, t.Symbol) else None


def random_names(query: Query) -> set[str]:
    """Whatever has a density or a law somewhere in the scope."""
    notation = query.reader.notation
    kinds = filter(None, map(notation.probability, notation.symbols))
    named = {name for kind in kinds for name in kind.variables}
    return named | {key.name for _, law in stated_laws(query) for key in q.subjects(law.value)}


def is_whole(span: t.Domain) -> bool:
    """A step's range is believed to be all the states or observations only if it is 1..n, 0..n-1 or a set."""
    if not isinstance(span, t.Range):
        return True
    size, offset = parts_of(span.upper) or (None, 0)
    return size is not None and (span.lower, offset) in ((t.ONE, 0), (t.ZERO, -1))


def accounts_for(
    query: Query, parts: Sequence[Factor], values: Mapping[str, t.Term], hidden: str = ""
) -> bool:
    """The `values` are of all that is random in the factors, and of nothing that those do not know."""
    reached = {key.name for key in query.known.reach(each.term for each in parts)}
    derived = (each.definition for each in query.known.definitions_of(values.values()))
    reached |= {each.head.name for each in derived if {key.name for key in each.free} <= reached}
    spoken_of = reached.union(*(each.values for each in parts))
    left_out = set[str]().union(*(each.given for each in parts)) - values.keys() - {hidden}
    is_all = values.keys() <= spoken_of and left_out.isdisjoint(random_names(query))
    return is_all and all(each.fits(values) for each in parts)


def equations_for(query: Query, value: t.Term) -> tuple[Statement, ...]:
    """Those of the symbols that the step's right side has, and `value` lacks."""
    assert query.sides is not None
    known = query.known
    meanings = [each.definition for each in known.definitions_of([query.sides[1]])]
    strangers = q.unknowns(query.sides[1], meanings) - known.reach([value])
    found = (each for each in known.equations(strangers) if each.is_trusted and q.is_equation(each.fact))
    return tuple(islice(found, _MOST_EQUATIONS))
