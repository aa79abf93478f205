"""What words such as "eigenvalues" and "singular value decomposition" say of the symbols beside them."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace

from prml_sym.check.outline import Outline, Site
from prml_sym.check.prose.model import Trait
from prml_sym.claims import Premise
from prml_sym.latex.syntax import names
from prml_sym.terms import nodes as t
from prml_sym.terms import queries as q
from prml_sym.terms.node import Key
from prml_sym.terms.nodes import ONE, Symbol, Term
from prml_sym.terms.optimisation import Eigenvalue, SingularValue

_I, _J = Symbol("i"), Symbol("j")
_SYMMETRIC = ("symmetric", "definite", "semidefinite")
_THIN, _CUT = ("thin", "reduced", "economy"), ("compact", "truncated", "rank")
_NEXT = 3
"""How many formulas on from its sentence a decomposition may stand."""


def _each(fact: t.Fact, last: Term, index: Symbol = _I) -> t.Fact:
    return t.ForAll(fact, index, t.Range(ONE, last))


def _says(trait: Trait, *words: str) -> bool:
    return not set(trait.text.lower().replace("-", " ").split()).isdisjoint(words)


def _is_square(term: Term) -> bool:
    return not term.scalar and term.shape[0] == term.shape[1]


def _may_be_full(trait: Trait, core: Symbol) -> bool:
    """Only the formulas make the middle factor square, where the words speak of an oblong matrix."""
    is_oblong = _says(trait, "rectangular", "non", "nonsquare", "tall", "wide", "full")
    return trait.kind == "svd" and _is_square(core) and is_oblong and not _says(trait, *_THIN, *_CUT)


def orthonormal(family: Symbol) -> t.Fact:
    first, second, size = replace(family, indices=(_I,)), replace(family, indices=(_J,)), family.shape[0]
    return _each(_each(t.Relation("=", first.T * second, t.Delta(_I, _J)), size, _J), size)


class Spectra:
    def __init__(
        self,
        outline: Outline,
        facts: dict[Site, t.Fact],
        symbols: Sequence[Symbol],
        terms: Callable[[Iterable[int]], Iterator[Term]],
    ) -> None:
        self.outline, self.facts, self.symbols, self.terms = outline, facts, symbols, terms

    def premises(self, trait: Trait) -> Iterator[Premise]:
        if trait.kind in ("eigendecomposition", "svd"):
            yield from self._factors(trait)
        elif (matrix := self._matrix(trait)) is None:
            return
        elif trait.kind == "eigenvalues":
            yield from self._eigenvalues(trait, matrix)
        elif trait.kind == "singular_values":
            yield from self._singular_values(trait, matrix)
        elif trait.kind == "eigenvectors":
            yield from self._eigenvectors(trait, matrix)
        else:
            yield from self._ends(trait, matrix)

    def _matrix(self, trait: Trait) -> Term | None:
        named = [term for term in self.terms(trait.near) if ONE not in term.shape]
        everywhere = [symbol for symbol in self.symbols if ONE not in symbol.shape]
        return named[0] if named else everywhere[0] if len(everywhere) == 1 else None

    def _family(self, trait: Trait, is_scalar: bool) -> Symbol | None:
        tokens = (token.text for number in trait.subjects for token in self.outline.formulas[number].tokens)
        families = [
            s for s in self.symbols if len(s.indices) == 1 and s.scalar == is_scalar and not s.arguments
        ]
        return next((s for text in tokens for s in families if names.letter_of(s.name) == text), None)

    def _is_symmetric(self, matrix: Term) -> bool:
        prose = self.outline.prose
        said = (
            each for each in prose.descriptions if each.stance == "stated" and each.property in _SYMMETRIC
        )
        stated = (t.Definite(matrix), t.Definite(matrix, False), t.Relation("=", matrix, matrix.T))
        is_gram = any(
            (value := q.solved_for(fact)) and value.head == matrix and _is_gram(value.body)
            for fact in self.facts.values()
        )
        return (
            any(matrix in self.terms(each.subjects) for each in said)
            or any(fact in stated for fact in self.facts.values())
            or is_gram
            or _is_gram(matrix)
        )

    def _vectors(self, matrix: Term) -> Symbol | None:
        traits = (each for each in self.outline.prose.traits if each.kind == "eigenvectors")
        return next((self._family(each, False) for each in traits if self._matrix(each) == matrix), None)

    def _eigenvalues(self, trait: Trait, matrix: Term) -> Iterator[Premise]:
        values, size = self._family(trait, True), matrix.shape[0]
        if values is None or not _is_square(matrix):
            return
        value, vectors = replace(values, indices=(_I,)), self._vectors(matrix)
        tokens = [token.text for number in trait.subjects for token in self.outline.formulas[number].tokens]
        signs = [text[:3] for text in tokens if text[:3] in (r"\ge", ">", r"\le", "<") and text != r"\left"]
        is_partial = _says(trait, "top", "first", "leading")
        last = Symbol(([text for text in tokens if text.isalpha()] or [""])[-1])
        is_listed = any("dots" in text for text in tokens) and last in self.symbols and not is_partial
        if is_listed and last != size and size.free and not size.free <= self._typed():
            yield t.Relation("=", size, last)
        rises = len(signs) > 1 and signs[1] in (r"\le", "<")
        if vectors is not None and vectors.shape == (size, ONE):
            vector = replace(vectors, indices=(_I,))
            yield _each(t.Relation("=", matrix * vector, value * vector), size)
            following = replace(values, indices=(_I + 1,))
            yield from [_each(value <= following if rises else value >= following, size - 1)] * (
                len(signs) > 1
            )
        elif self._is_symmetric(matrix):
            yield t.Definition(value, Eigenvalue(matrix, size + 1 - _I if rises else _I))

    def _typed(self) -> set[Key]:
        return {Key(token.text) for formula in self.outline.formulas for token in formula.tokens}

    def _eigenvectors(self, trait: Trait, matrix: Term) -> Iterator[Premise]:
        vectors = self._family(trait, False)
        is_said = "orthonormal" in trait.text.lower() or self._is_symmetric(matrix)
        if vectors is not None and vectors.shape == (matrix.shape[0], ONE) and is_said:
            yield orthonormal(vectors)

    def _ends(self, trait: Trait, matrix: Term) -> Iterator[Premise]:
        """The largest, the smallest, or both in the order in which the words have them."""
        named = [term for term in self.terms(trait.subjects) if q.is_plain(term) and term.scalar]
        first, last = ONE, matrix.shape[1]
        places: dict[str, list[Term]] = {
            "largest": [first],
            "smallest": [last],
            "ends": [first, last],
            "reversed": [last, first],
        }
        end, _, kind = trait.kind.partition("_")
        if len(named) == len(places[end]) and (kind == "singular" or _is_square(matrix)):
            for name, place in zip(named, places[end], strict=True):
                assert isinstance(name, Symbol)
                yield t.Definition(name, (SingularValue if kind == "singular" else Eigenvalue)(matrix, place))

    def _factors(self, trait: Trait) -> Iterator[Premise]:
        numbers = range(trait.sentence.start, trait.sentence.stop + _NEXT)
        for fact in (fact for site, fact in self.facts.items() if site.number in numbers):
            match q.factors(fact.right) if isinstance(fact, t.Relation) and fact.sign == "=" else ():
                case [Symbol() as left, Symbol() as core, t.Transpose(Symbol() as right)] if not core.scalar:
                    if (left == right) != (trait.kind == "svd"):
                        yield from self._sizes(trait, left, core, right)
                        yield from self._decomposition(left, core, right, _may_be_full(trait, core))
                        return

    def _sizes(self, trait: Trait, left: Symbol, core: Symbol, right: Symbol) -> Iterator[Premise]:
        """Unless words say otherwise the bases are square, or the second is, with a square middle factor."""
        is_cut = _says(trait, *_CUT)
        is_thin = _is_square(core) or _says(trait, *_THIN)
        pairs = [right.shape, core.shape[::-1] if is_thin else left.shape]
        for size, inner in dict.fromkeys([core.shape] if is_cut else pairs):
            if size != inner and inner.free and not inner.free <= self._typed():
                yield t.Relation("=", inner, size)

    def _singular_values(self, trait: Trait, matrix: Term) -> Iterator[Premise]:
        if (values := self._family(trait, True)) is None:
            return
        value = replace(values, indices=(_I,))
        if any(each.kind == "svd" for each in self.outline.prose.traits):
            yield _each(value >= replace(values, indices=(_I + 1,)), matrix.shape[1] - 1)
        else:
            yield t.Definition(value, SingularValue(matrix, _I))

    def _decomposition(
        self, left: Symbol, core: Symbol, right: Symbol, may_be_full: bool
    ) -> Iterator[Premise]:
        for basis in dict.fromkeys((left, right)):
            yield t.Relation("=", basis.T * basis, t.Identity(basis.shape[1]))
        is_given = any((value := q.solved_for(fact)) and value.head == core for fact in self.facts.values())
        if not (is_given or may_be_full):
            yield from diagonal(core, self.symbols, is_signed=left == right)


def diagonal(core: Symbol, symbols: Sequence[Symbol], *, is_signed: bool) -> Iterator[Premise]:
    """Its entries are the family with the same letter in lower case, if the scope has one."""
    letter = names.letter_of(core.name).lower()
    own = (s for s in symbols if s.name == letter and s.scalar and len(s.indices) == 1 and not s.arguments)
    entry = replace(next(own, Symbol(rf"\operatorname{{diag}}({core.name})")), indices=(_I,))
    rows, columns = core.shape
    if rows == columns:
        yield t.Definition(core, t.Diag(t.Stack(entry, _I, rows)))
    else:
        yield t.Definition(core, t.Stack(t.Stack(entry * t.Delta(_I, _J), _J, columns).T, _I, rows))
    yield from [t.ForAll(entry >= 0, _I, t.INTEGERS)] * (not is_signed)


def _is_gram(term: Term) -> bool:
    factors = [factor for factor in q.factors(term) if not factor.scalar]
    return len(factors) == 2 and (factors[0] == factors[1].T or factors[1] == factors[0].T)
