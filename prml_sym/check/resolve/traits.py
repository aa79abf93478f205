"""What words say of a function's shape and optimum, and of a matrix's spectrum, as premises."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import takewhile

from prml_sym.check.outline import Outline, Site
from prml_sym.check.prose.model import Description, Trait
from prml_sym.check.resolve.readings import Readings
from prml_sym.check.resolve.spectra import Spectra, diagonal
from prml_sym.check.resolve.words import Described, names_in
from prml_sym.claims import Premise
from prml_sym.latex.syntax import names
from prml_sym.terms import nodes as t
from prml_sym.terms import queries as q
from prml_sym.terms.node import Key, distinct_parts
from prml_sym.terms.optimisation import (
    Concave,
    Convex,
    Extremum,
    Lipschitz,
    Regularity,
    Smooth,
    is_best_at,
)
from prml_sym.terms.substitution import fresh

_SHAPES: dict[str, type[Regularity]] = {
    **dict.fromkeys(("convex", "strongly_convex"), Convex),
    **dict.fromkeys(("concave", "strongly_concave"), Concave),
    **dict.fromkeys(("lipschitz", "bounded_gradient"), Lipschitz),
    "smooth": Smooth,
}
_OPTIMA = ("minimum", "maximum", "floor", "ceiling")


def with_traits(
    words: list[Described], outline: Outline, readings: Readings, facts: dict[Site, t.Fact]
) -> list[Described]:
    """Words that are understood here are no longer a reason for doubt."""
    if not outline.prose.traits and all(each.description.property != "diagonal" for each in words):
        return words
    scope = _Scope(outline, readings, facts)
    words = [replace(each, premises=each.premises or scope.diagonals(each)) for each in words]
    found: list[Described] = []
    understood, obscure = set[int](), set[int]()
    for trait in outline.prose.traits:
        premises = tuple(scope.premises(trait))
        (understood if premises else obscure).update(trait.sentence)
        functions = scope.functions_of(trait) if trait.kind in _SHAPES and not premises else []
        terms = tuple(q.symbols_in(*premises).values()) or tuple(functions)
        description = Description(
            trait.near, "trait" if premises else "unknown", "stated", trait.until, trait.text
        )
        found += [Described(description, _since(outline, trait), terms, premises)] * bool(terms)
    settled = (understood - obscure) & outline.prose.plain
    said = {name for each in found for name in each.names}

    def is_settled(each: Described) -> bool:
        is_vague = each.description.property in ("unknown", "function", "depends", "named") or each.is_obscure
        return is_vague and settled.issuperset(each.description.subjects) and bool(each.names & said)

    return [*(each for each in words if not is_settled(each)), *found]


def _since(outline: Outline, trait: Trait) -> int:
    """A reason that follows a display, as "since f is convex" does, holds for that display."""
    first = trait.sentence.start
    is_after = trait.sentence and first > 0 and outline.prose.cues[first].explains
    displays = (number for number in range(first, -1, -1) if not outline.formulas[number].inline)
    return next(displays, first) if is_after else first


class _Scope:
    def __init__(self, outline: Outline, readings: Readings, facts: dict[Site, t.Fact]) -> None:
        self.outline, self.readings = outline, readings
        parts = (part for fact in facts.values() for part in distinct_parts(fact))
        self.symbols = list(dict.fromkeys(part for part in parts if isinstance(part, t.Symbol)))
        solved = (q.solved_for(fact) for site, fact in facts.items() if not site.previous)
        self.defined = {each.head.key for each in solved if each and not _is_a_value(each)}
        calls = (s for s in self.symbols if s.scalar and len(s.arguments) == 1)
        self.functions = {call.key: call for call in calls if not readings.notation.probability(call)}
        self.spectra = Spectra(outline, facts, self.symbols, self.terms)

    def terms(self, numbers: Iterable[int]) -> Iterator[t.Term]:
        """What each formula names, without a gradient's sign."""
        for name in names_in(self.outline, tuple(numbers)):
            bare = tuple(token for token in name if token.text != r"\nabla")
            if bare and (term := self.readings.term(bare)) is not None:
                yield term

    def diagonals(self, said: Described) -> tuple[Premise, ...]:
        named = (each for each in said.terms if isinstance(each, t.Symbol) and q.is_plain(each))
        chosen = [each for each in named if not each.scalar and each.key not in self.defined]
        if said.description.property != "diagonal" or len(chosen) < len(said.terms):
            return ()
        return tuple(premise for each in chosen for premise in diagonal(each, self.symbols, is_signed=True))

    def _called(self, numbers: Iterable[int]) -> list[t.Symbol]:
        heads = (term for term in self.terms(numbers) if isinstance(term, t.Symbol))
        calls = ((self.functions.get(Key(head.name, len(head.indices), 1)), head) for head in heads)
        return [replace(call, indices=head.indices) for call, head in calls if call]

    def functions_of(self, trait: Trait) -> list[t.Symbol]:
        """Those that it names. If it names none, the scope's only one."""
        if found := self._called(trait.subjects) or self._called(trait.near)[:1]:
            return found
        is_of_another = trait.kind in _SHAPES and trait.subjects and trait.constant is None
        return list(self.functions.values()) if len(self.functions) == 1 and not is_of_another else []

    def premises(self, trait: Trait) -> Iterator[Premise]:
        if trait.kind not in (*_SHAPES, *_OPTIMA):
            yield from self.spectra.premises(trait)
            return
        where = self.outline.formulas[trait.domain].tokens if trait.domain is not None else ()
        is_whole = [token.text for token in where if token.text.isalpha()][:1] == ["R"]
        if trait.is_restricted and not is_whole:
            return
        for call in self.functions_of(trait):
            if call.key not in self.defined:
                value = general_value(call, {symbol.key for symbol in self.symbols})
                said = self._shape(trait, value) if trait.kind in _SHAPES else self._optimum(trait, value)
                yield from (each if isinstance(each, t.Definition) else _for_members(each) for each in said)

    def _shape(self, trait: Trait, value: t.Symbol) -> Iterator[t.Fact]:
        kind, variable = _SHAPES[trait.kind], value.arguments[0]
        assert isinstance(variable, t.Symbol)
        about = [n for n in trait.subjects if self._called([n])] or [
            n for n in trait.near if self._called([n])
        ]
        order = sum(token.text == r"\nabla" for n in about[:1] for token in self.outline.formulas[n].tokens)
        is_squared = order and any(token.text == "^" for token in self.outline.formulas[about[0]].tokens)
        if order and (is_squared or order > 1 or kind not in (Lipschitz, Smooth)):
            return
        kind = Smooth if order and trait.kind == "lipschitz" else kind
        if trait.kind in ("convex", "concave") and trait.constant is None:
            yield kind(value, variable)
        for constant in self.terms([] if trait.constant is None else [trait.constant]):
            if constant.scalar and value.key not in constant.free:
                yield from [constant > 0] * bool(constant.free)
                yield kind(value, variable, constant)

    def _optimum(self, trait: Trait, value: t.Symbol) -> Iterator[Premise]:
        variable, largest = value.arguments[0], trait.kind in ("maximum", "ceiling")
        assert isinstance(variable, t.Symbol)
        beside = takewhile(lambda n: n in trait.subjects, trait.near)
        for term in self.terms(beside if trait.subjects else ()):
            if term.free and self._called_by(term, value):
                continue
            if trait.kind in ("floor", "ceiling"):
                if term.scalar and variable.key not in term.free:
                    yield t.ForAll(value <= term if largest else value >= term, variable, t.Space())
            elif isinstance(term, t.Symbol) and q.is_plain(term) and term.key not in self.defined:
                if _letter(term) == _letter(value):
                    yield from optimal_value(term, value, largest=largest)
                elif term.shape == variable.shape:
                    yield is_best_at(value, variable, term, largest=largest)
                    yield from self._starred(value, term)

    @staticmethod
    def _called_by(term: t.Term, value: t.Symbol) -> bool:
        return isinstance(term, t.Symbol) and term.name == value.name and not term.arguments

    def _starred(self, value: t.Symbol, point: t.Symbol) -> Iterator[t.Definition]:
        """With a minimiser x*, f* is the value there."""
        for symbol in self.symbols:
            is_alike = (
                symbol.name == point.name.replace(names.stem_of(point.name), value.name, 1) != value.name
            )
            if is_alike and q.is_plain(symbol) and symbol.scalar and symbol.key not in self.defined:
                yield t.Definition(symbol, replace(value, arguments=(point,)))


def _letter(symbol: t.Symbol) -> str:
    return names.letter_of(symbol.name)


def _is_a_value(definition: t.Definition) -> bool:
    """As f(x*) = f* and x* = argmin f are, which leave the function arbitrary."""
    points = (each for each in definition.head.arguments if isinstance(each, t.Symbol))
    return any(names.is_decorated(point.name) for point in points) or bool(named_optimum(definition))


def _for_members(fact: t.Fact) -> t.Fact:
    for key in sorted(q.free_indices(fact)):
        fact = t.ForAll(fact, t.Symbol(key.name), t.INTEGERS)
    return fact


def general_value(call: t.Symbol, taken: Iterable[Key]) -> t.Symbol:
    """The function at a variable that nothing else is called."""
    used = frozenset(taken)
    letters = (t.Symbol(letter, call.arguments[0].shape) for letter in "xzvy")
    variable = next((each for each in letters if each.key not in used), None)
    return replace(call, arguments=(variable or fresh(t.Symbol("z", call.arguments[0].shape), used),))


def optimal_value(name: t.Symbol, value: t.Symbol, *, largest: bool) -> Sequence[Premise]:
    variable = value.arguments[0]
    assert isinstance(variable, t.Symbol)
    point = t.Symbol(rf"\operatorname{{arg{'max' if largest else 'min'}}}_{{{value.name}}}", variable.shape)
    return is_best_at(value, variable, point, largest=largest), t.Definition(
        name, replace(value, arguments=(point,))
    )


def named_optimum(definition: t.Definition) -> Sequence[Premise]:
    """What x* = argmin f or f* = min f says of a function that has no formula: that it has an optimum."""
    head, optimum = definition.head, definition.body
    if (
        not isinstance(optimum, Extremum)
        or optimum.domain not in (t.Space(), t.REALS)
        or not q.is_plain(head)
    ):
        return ()
    value = optimum.body
    if not isinstance(value, t.Symbol) or value.arguments != (optimum.variable,) or value.indices:
        return ()
    if optimum.gives_point:
        return (is_best_at(value, optimum.variable, head, largest=optimum.largest),)
    return optimal_value(head, value, largest=optimum.largest)
