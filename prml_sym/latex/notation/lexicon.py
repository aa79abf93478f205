"""All that is known of one scope's symbols: what was declared, and what its formulas have shown."""

from __future__ import annotations

from collections.abc import Collection
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import Any, NamedTuple, TypeVar

from prml_sym.latex.notation.customs import Customs
from prml_sym.latex.notation.declarations import Declarations
from prml_sym.latex.notation.laws import Laws
from prml_sym.latex.notation.said import Said
from prml_sym.latex.notation.sizes import Sizes, is_unknown, unknown
from prml_sym.latex.notation.usage import INDEX_LETTERS, Usage
from prml_sym.latex.syntax import names
from prml_sym.latex.syntax.tree import Row
from prml_sym.latex.tex.tokens import Token
from prml_sym.terms import nodes as t
from prml_sym.terms.node import Key
from prml_sym.terms.substitution import free_symbols

Record = TypeVar("Record", "Lexicon", "Evidence", Usage)


class Probability(NamedTuple):
    """What the arguments of an abstract density are: first its `variables`, then what is `given`."""

    letter: str
    variables: tuple[str, ...]
    given: tuple[str, ...]


@dataclass
class Evidence:
    """What reading the scope has shown of its letters' roles. It only grows, and no size is in it."""

    present: set[Key] = field(default_factory=set)
    families: set[tuple[str, int]] = field(default_factory=set)
    """Names, with the number of subscripts with which they run."""
    calls: dict[tuple[str, int], dict[int, tuple[Row, ...]]] = field(default_factory=dict)
    """For a name and its number of indices, and each number of arguments, the usual arguments."""
    member_calls: dict[str, tuple[Row, ...]] = field(default_factory=dict)
    """The arguments of a call at a family's member, such as phi(x_n)."""
    kinds: dict[Key, names.Kind] = field(default_factory=dict)
    """Plain letters that have turned out to be vectors or matrices."""
    bodies: dict[Key, set[Key]] = field(default_factory=dict)
    """For each symbol that is a whole side of an equation, the symbols on the other side."""
    varied: dict[Key, set[str]] = field(default_factory=dict)
    """The letters that are differentiated, each with the letters by which."""
    variables: dict[str, Row] = field(default_factory=dict)
    """Of derivatives and integrals."""
    contested: set[Key] = field(default_factory=set)
    """An answer key's scalars that the scope transposes or inverts, and functions with other arguments."""
    random: set[Key] = field(default_factory=set)
    """What stands alone under an expectation, or in its subscript."""
    averaged: set[Key] = field(default_factory=set)
    """All that stands under one."""
    distributed: set[Key] = field(default_factory=set)
    fixed: set[Key] = field(default_factory=set)
    """The parameters of distributions, and what is equated to a moment."""
    measures: set[str] = field(default_factory=set)
    """The distributions that the subscripts of expectations name."""
    complex: set[str] = field(default_factory=set)
    """Letters that are put in the complex numbers."""
    deviations: set[Token] = field(default_factory=set)
    """Where a Gaussian's last parameter is a bare letter that may be its deviation."""
    rows: set[Key] = field(default_factory=set)
    """Vectors that are put in a space of rows, or are equated to a product of such."""
    activates: bool = False
    """An activation function is applied to a vector or a matrix."""
    probabilities: dict[str, Probability] = field(default_factory=dict)

    def reach(self, keys: frozenset[Key]) -> set[Key]:
        """`keys`, and all that can be reached from them through what may be definitions."""
        seen, pending = set(keys), list(keys)
        while pending:
            new = self.bodies.get(pending.pop(), set()) - seen
            seen |= new
            pending += new
        return seen


@dataclass
class Lexicon:
    lenient: bool
    """It is a write-up, typed for people, and not a script or a single claim."""
    strict: bool
    customs: Customs
    said: Said
    usage: Usage
    evidence: Evidence = field(default_factory=Evidence)
    laws: Laws = field(default_factory=Laws)
    declared: dict[Key, t.Symbol] = field(default_factory=dict)
    """By canonical key, and also by the symbol's own."""
    declared_names: set[str] = field(default_factory=set)
    formal: dict[Key, t.Symbol] = field(default_factory=dict)
    """The sizes, indices and arguments that declared symbols mention."""
    heads: dict[Key, t.Symbol] = field(default_factory=dict)
    """The first use of each symbol."""
    bindings: dict[t.Term, t.Term] = field(default_factory=dict)
    hints: dict[t.Symbol, str] = field(default_factory=dict)
    """The unknown sizes that need a name, each with its customary letter or the index that runs to it."""
    dimensions: dict[t.Symbol, t.Symbol] = field(default_factory=dict)
    """The unknown sizes that a Gaussian's normalising factor names."""
    guessed: set[t.Term] = field(default_factory=set)
    """The names that custom has given to sizes."""
    anonymous: dict[t.Symbol, t.Symbol] = field(default_factory=dict)
    invented: set[t.Term] = field(default_factory=set)
    """The values of `anonymous`."""
    domains: dict[Key, t.Domain] = field(default_factory=dict)
    subsets: dict[str, t.Range] = field(default_factory=dict)
    defined: set[Key] = field(default_factory=set)
    distributed: set[Key] = field(default_factory=set)
    spans: dict[tuple[str, t.Term], None] = field(default_factory=dict)
    """The index and the extent of each sum that has no limits."""
    suggested: set[Key] = field(default_factory=set)
    """The symbols that an answer key declares, and no directive."""
    withdrawn: dict[Key, t.Symbol] = field(default_factory=dict)
    """Declarations that the scope's own usage does not bear out."""
    scalars: set[Key] = field(default_factory=set)
    """Plain letters that must not be taken for vectors or matrices."""
    columns: set[Key] = field(default_factory=set)
    """Capitals that fit only as vectors."""
    flexible: int = 0

    @classmethod
    def begun(cls, customs: Customs | None, declarations: Declarations, *, strict: bool) -> Lexicon:
        said = Said(declarations)
        described = {names.letter_of(stem) for stem in said.described} | set(
            map(names.word_of, said.described)
        )
        kept = (customs or Customs()).without(described)
        lexicon = cls(customs is not None, strict, kept, said, Usage(kept))
        lexicon.usage.running.update(declarations.indices)
        shaped = [Key(*place) for place, shape in said.shapes.items() if shape != "scalar"]
        lexicon.usage.blocks.update(key.name for key in shaped)
        lexicon.evidence.present.update(key for key in shaped if not key.indices)
        for name, arguments in said.functions.items():
            if arguments:
                lexicon.evidence.calls[name, 0] = {len(arguments): arguments}
        return lexicon

    def denied_by_words(self) -> set[Key]:
        """An answer key's symbols to which the text gives another kind."""
        return {key for key in self.suggested if self.said.kind(key) not in (None, self.kind(key))}

    def copy(self, evidence: Evidence | None = None) -> Lexicon:
        """With `evidence`, that is shared, and so is the usage."""
        usage = self.usage if evidence else _copied(self.usage)
        return replace(_copied(self), usage=usage, evidence=evidence or _copied(self.evidence))

    def without(self, keys: Collection[Key]) -> Lexicon:
        """With these symbols no longer declared or, if they never were, held to be scalars."""
        other = self.copy()
        other.scalars |= set(keys) - self.declared.keys()
        other.withdrawn |= {key: self.declared[key] for key in keys if key in self.declared}
        other.suggested -= set(keys)
        other.declared, other.declared_names, other.formal, other.heads = {}, set(), {}, {}
        for symbol in dict.fromkeys(self.declared.values()):
            if symbol.key not in other.withdrawn:
                other.declare(symbol)
        return other

    def declare(self, symbol: t.Symbol) -> None:
        canonical = symbol.key._replace(name=names.canonical_name(symbol.name))
        self.declared[canonical] = self.declared[symbol.key] = self.heads[symbol.key] = symbol
        self.declared_names.add(canonical.name)
        for part in free_symbols(symbol):
            if part.key != symbol.key and not is_unknown(part):
                self.formal.setdefault(part.key, part)
        self.usage.limits.update(key.name for size in symbol.shape for key in size.free if key.name[0] != "?")

    def is_stated(self, key: Key) -> bool:
        """The author or the script has declared it, so that no custom applies."""
        return key in self.declared and key not in self.suggested

    def is_named(self, name: str) -> bool:
        """The same, for any symbol with this name."""
        return name in self.declared_names and not any(key.name == name for key in self.suggested)

    def knows(self, key: Key) -> bool:
        return key in self.declared or key in self.evidence.present

    def explains(self, key: Key) -> bool:
        """It is declared, or is a whole side of an equation."""
        return key.name in self.declared_names or key in self.evidence.bodies

    def is_index(self, letter: str) -> bool:
        return letter in INDEX_LETTERS or letter in self.usage.running

    def is_family(self, name: str, arity: int) -> bool:
        declared = not self.declared.keys().isdisjoint(with_any_arguments(name, arity))
        return (
            declared or (name, arity) in self.evidence.families or (arity == 1 and name in self.usage.dotted)
        )

    def is_function(self, name: str, indices: int, arguments: int) -> bool:
        seen = self.evidence.calls.get((name, indices), {})
        return arguments in seen or Key(name, indices, arguments) in self.declared

    def kind(self, key: Key) -> names.Kind:
        if head := self.declared.get(key):
            return "scalar" if head.scalar else "column" if t.ONE in head.shape else "matrix"
        if said := self.said.kind(key):
            return said
        if key in self.columns:
            return "column"
        if (key.indices or key.arguments) and key.name in map(names.emboldened, self.customs.design):
            return "column"
        return self.evidence.kinds.get(key) or names.kind_of(key.name)

    def is_unbolded(self, key: Key) -> bool:
        """A vector or a matrix that is written as a plain letter, and that no directive declares."""
        if key in self.evidence.kinds:
            return True
        is_shaped = key in self.columns or self.said.kind(key) not in (None, "scalar")
        return is_shaped and not names.is_bold(key.name)

    def name_size(self, size: t.Symbol) -> t.Symbol:
        """A name that nothing else in the scope has."""
        number = len(self.anonymous)
        while size not in self.anonymous:
            number += 1
            name = t.Symbol(f"D_{{{number}}}")
            if not self.knows(name.key) and name.key not in self.formal and name not in self.invented:
                self.anonymous[size] = name
                self.invented.add(name)
        return self.anonymous[size]

    def settle(self) -> None:
        """Name every size that is still unknown, so that later formulas cannot change a symbol's shape."""
        sizes = Sizes(self.bindings)
        self._join_spans(sizes)
        for size, letter in self.dimensions.items():
            taken = {sizes.find(other) for head in self.heads.values() for other in head.shape}
            if is_unknown(sizes.find(size)) and letter not in taken and sizes.unify(size, letter):
                self.guessed.add(letter)
        for size, hint in self.hints.items():
            if is_unknown(sizes.find(size)) and (customary := self._customary(hint, sizes)):
                sizes.unify(size, customary)
                self.guessed.add(sizes.resolved(customary))
        for size in self.hints:
            if isinstance(root := sizes.find(size), t.Symbol) and is_unknown(root):
                sizes.unify(root, self.name_size(root))
        sizes.commit()
        self.heads = {key: sizes.resolved(head, self.name_size) for key, head in self.heads.items()}

    def _join_spans(self, sizes: Sizes) -> None:
        """Sums over one letter run equally far, unless that would tie two dimensions together."""
        dimensions = {sizes.find(size) for head in self.heads.values() for size in head.shape}
        for letter, extent in self.spans:
            pair = [sizes.find(size) for size in (extent, index_extent(letter))]
            loose = [size for size in pair if is_unknown(size) and size not in dimensions]
            if loose:
                sizes.unify(loose[0], pair[pair[0] == loose[0]])

    def _customary(self, hint: str, sizes: Sizes) -> t.Term | None:
        usual = sizes.find(index_extent(hint))
        if not is_unknown(usual):
            return usual
        letter = hint.upper()
        plain = self.knows(Key(letter)) and self.kind(Key(letter)) == "scalar"
        return t.Symbol(letter) if self.customs.sizes and plain and self.usage.is_count(letter) else None


@lru_cache(maxsize=4096)
def with_any_arguments(name: str, indices: int) -> tuple[Key, ...]:
    return tuple(Key(name, indices, count) for count in range(4))


def index_extent(letter: str) -> t.Symbol:
    """How far the scope's sums over a letter run."""
    return unknown(f"index {letter}")


def _copied(record: Record) -> Record:
    """With containers of its own."""
    fields = {name: _copy_of(value) for name, value in vars(record).items()}
    return replace(record, **fields)


def _copy_of(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _copy_of(part) for key, part in value.items()}
    return set(value) if isinstance(value, set) else value
