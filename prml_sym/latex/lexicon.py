"""All that is known of one scope's symbols: what was declared, and what its formulas have shown."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import NamedTuple

from prml_sym.latex import names
from prml_sym.latex.census import INDEX_LETTERS, Census
from prml_sym.latex.sizes import Sizes, is_unknown, unknown
from prml_sym.latex.syntax import Row
from prml_sym.latex.tokens import Token
from prml_sym.terms import nodes as t
from prml_sym.terms.node import Key
from prml_sym.terms.substitution import free_symbols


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
    varied: set[Key] = field(default_factory=set)
    """The letters that are differentiated."""
    variables: dict[str, Row] = field(default_factory=dict)
    """Of derivatives and integrals."""
    random: set[Key] = field(default_factory=set)
    deviations: set[Token] = field(default_factory=set)
    """Where a Gaussian's last parameter is a bare sigma or s."""
    probabilities: dict[str, Probability] = field(default_factory=dict)

    def depends(self, keys: frozenset[Key], variable: Key) -> bool:
        """Whether `variable` can be reached through what may be definitions."""
        seen, pending = set(keys), list(keys)
        while pending:
            new = self.bodies.get(pending.pop(), set()) - seen
            seen |= new
            pending += new
        return variable in seen


@dataclass
class Lexicon:
    book: bool
    strict: bool
    census: Census = field(default_factory=Census)
    evidence: Evidence = field(default_factory=Evidence)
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
    guessed: dict[t.Symbol, str] = field(default_factory=dict)
    """Sizes that were named by custom, each with what it is the size of."""
    anonymous: dict[t.Symbol, t.Symbol] = field(default_factory=dict)
    domains: dict[Key, t.Domain] = field(default_factory=dict)
    subsets: dict[str, t.Range] = field(default_factory=dict)
    defined: set[Key] = field(default_factory=set)
    distributed: set[Key] = field(default_factory=set)
    flexible: int = 0

    def declare(self, symbol: t.Symbol) -> None:
        canonical = symbol.key._replace(name=names.canonical_name(symbol.name))
        self.declared[canonical] = self.declared[symbol.key] = self.heads[symbol.key] = symbol
        self.declared_names.add(canonical.name)
        for part in free_symbols(symbol):
            if part.key != symbol.key and not is_unknown(part):
                self.formal.setdefault(part.key, part)
        self.census.limits.update(
            key.name for size in symbol.shape for key in size.free if key.name[0] != "?"
        )

    def knows(self, key: Key) -> bool:
        return key in self.declared or key in self.evidence.present

    def is_index(self, letter: str) -> bool:
        return letter in INDEX_LETTERS or letter in self.census.running

    def is_family(self, name: str, arity: int) -> bool:
        declared = any(Key(name, arity, count) in self.declared for count in range(4))
        return (
            declared or (name, arity) in self.evidence.families or (arity == 1 and name in self.census.dotted)
        )

    def is_function(self, name: str, indices: int, arguments: int) -> bool:
        seen = self.evidence.calls.get((name, indices), {})
        return arguments in seen or Key(name, indices, arguments) in self.declared

    def kind(self, key: Key) -> names.Kind:
        if head := self.declared.get(key):
            return "scalar" if head.scalar else "column" if t.ONE in head.shape else "matrix"
        if key.name == r"\boldsymbol{\Phi}" and (key.indices or key.arguments):
            return "column"
        return self.evidence.kinds.get(key) or names.kind_of(key.name)

    def name_size(self, size: t.Symbol) -> t.Symbol:
        """A name that nothing else in the scope has."""
        number = len(self.anonymous)
        while size not in self.anonymous:
            number += 1
            name = t.Symbol(f"D_{{{number}}}")
            if (
                not self.knows(name.key)
                and name.key not in self.formal
                and name not in self.anonymous.values()
            ):
                self.anonymous[size] = name
        return self.anonymous[size]

    def settle(self) -> None:
        """Name every size that is still unknown, so that later formulas cannot change a symbol's shape."""
        sizes = Sizes(self.bindings)
        for size, hint in self.hints.items():
            if is_unknown(sizes.find(size)) and (customary := self._customary(hint, sizes)):
                sizes.unify(size, customary)
                self.guessed[size] = hint
        for size in self.hints:
            if isinstance(root := sizes.find(size), t.Symbol) and is_unknown(root):
                sizes.unify(root, self.name_size(root))
        sizes.commit()
        self.heads = {key: sizes.resolved(head, self.name_size) for key, head in self.heads.items()}

    def _customary(self, hint: str, sizes: Sizes) -> t.Term | None:
        usual = sizes.find(index_extent(hint))
        if not is_unknown(usual):
            return usual
        letter = hint.upper()
        plain = self.knows(Key(letter)) and self.kind(Key(letter)) == "scalar"
        return t.Symbol(letter) if self.book and plain and self.census.is_count(letter) else None


def index_extent(letter: str) -> t.Symbol:
    """How far the scope's sums over a letter run."""
    return unknown(f"index {letter}")
