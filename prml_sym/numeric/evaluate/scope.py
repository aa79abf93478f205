"""Environments: what each bound symbol stands for at one place in a term. Nothing is ever substituted."""

from __future__ import annotations

from collections.abc import Hashable, Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple, TypeAlias

from flint import fmpq

from prml_sym.numeric.arithmetic.matrices import Value
from prml_sym.terms import nodes as t
from prml_sym.terms.node import Key

# Bindings compare by identity, so that they can key the values that were computed under them.


@dataclass(eq=False, slots=True)
class Bound:
    value: Value
    index: int | None = None
    """The same value, if it is known to be an integer."""


@dataclass(eq=False, slots=True)
class Deferred:
    """A term that is evaluated when it is used, in the scope where it was written."""

    parameters: tuple[t.Symbol, ...]
    body: t.Term
    scope: Scope


@dataclass(eq=False, slots=True)
class Varied:
    """The variable of a derivative: its value in `scope`, with one member, or one entry of it, seeded."""

    scope: Scope
    level: int
    indices: tuple[int, ...]
    arguments: tuple[Value, ...]
    entry: int | None


@dataclass(eq=False, slots=True)
class Chance:
    """The random choices that an enclosing expectation has fixed so far."""

    outcomes: dict[Hashable, Value]


Binding: TypeAlias = Bound | Deferred | Varied


@lru_cache(maxsize=4096)
def index_binding(index: int) -> Bound:
    return Bound(fmpq(index), index)


_build = tuple.__new__
"""Twice as fast as a named tuple's own constructor."""


class Scope(NamedTuple):
    visible: Mapping[Key, Binding]
    reaching: Mapping[Key, Binding]
    """The bindings that are also seen inside definitions: all but the indices of sums and the like."""
    chance: Chance | None = None

    def with_index(self, key: Key, binding: Binding) -> Scope:
        return _build(Scope, ({**self.visible, key: binding}, self.reaching, self.chance))

    def with_reaching(self, bindings: Mapping[Key, Binding]) -> Scope:
        return _build(Scope, ({**self.visible, **bindings}, {**self.reaching, **bindings}, self.chance))

    def inside_definition(self) -> Scope:
        return _build(Scope, (self.reaching, self.reaching, self.chance))

    def with_chance(self, chance: Chance | None) -> Scope:
        return self if chance is self.chance else Scope(self.visible, self.reaching, chance)


ROOT = Scope({}, {})
