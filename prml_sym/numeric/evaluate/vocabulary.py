"""What a context says about symbols before any value is chosen: which are defined and which are random."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

from prml_sym.claims import Context
from prml_sym.terms import nodes as t
from prml_sym.terms.node import Key, Node, distinct_parts

Quantifiers = tuple[tuple[t.Symbol, t.Domain], ...]


def unquantified(fact: t.Fact) -> tuple[Quantifiers, t.Fact]:
    quantifiers = []
    while isinstance(fact, t.ForAll):
        quantifiers.append((fact.variable, fact.domain))
        fact = fact.body
    return tuple(quantifiers), fact


def quantified(quantifiers: Quantifiers, fact: t.Fact) -> t.Fact:
    for variable, domain in reversed(quantifiers):
        fact = t.ForAll(fact, variable, domain)
    return fact


class Law(NamedTuple):
    """A `Distributed` fact, for the members of a family that its quantifiers cover."""

    quantifiers: Quantifiers
    head: t.Symbol
    density: t.Density


MOST_REMEMBERED = 20_000


class Vocabulary:
    def __init__(
        self,
        definitions: tuple[t.Definition, ...],
        randomness: tuple[t.Fact, ...],
        observed: tuple[Key, ...] = (),
    ) -> None:
        self.observed = observed
        """The symbols that some moment is given. Each must have the same value at several outcomes."""
        self.definitions = {definition.head.key: definition for definition in definitions}
        self.laws: dict[Key, list[Law]] = {}
        self.groups: dict[Key, t.Random] = {}
        self._uses: dict[Key, frozenset[Key]] = {key: d.free for key, d in self.definitions.items()}
        self._needs: dict[Node, tuple[Key, ...]] = {}
        for fact in randomness:
            quantifiers, body = unquantified(fact)
            if isinstance(body, t.Random):
                self.groups |= {symbol.key: body for symbol in body.symbols}
            elif isinstance(body, t.Distributed) and isinstance(head := body.density.value, t.Symbol):
                self.laws.setdefault(head.key, []).append(Law(quantifiers, head, body.density))
                self._uses[head.key] = self._uses.get(head.key, frozenset()) | fact.free
        self.random = frozenset(self.laws) | frozenset(self.groups)
        self.special = self.random.union(self.definitions)
        """The symbols whose value may depend on where they stand, even if they are not bound."""

    def needs(self, tree: Node) -> tuple[Key, ...]:
        """Every symbol that the value may depend on, through definitions and distributions, in order."""
        needs = self._needs.get(tree)
        if needs is None:
            found, pending = set(tree.free), list(tree.free)
            while pending:
                fresh = self._uses.get(pending.pop(), frozenset()) - found
                found |= fresh
                pending += fresh
            if len(self._needs) > MOST_REMEMBERED:
                self._needs.clear()
            needs = self._needs[tree] = tuple(sorted(found))
        return needs

    def reached(self, trees: Iterable[Node]) -> Iterator[Node]:
        """Every node of these trees and of the definitions that they use."""
        used: dict[Key, None] = {}
        for tree in trees:
            yield from distinct_parts(tree)
            used |= dict.fromkeys(key for key in self.needs(tree) if key in self.definitions)
        for key in used:
            yield from distinct_parts(self.definitions[key].body)


_shared = lru_cache(maxsize=512)(Vocabulary)


def observed_in(*trees: Node) -> tuple[Key, ...]:
    moments = (part for tree in trees for part in distinct_parts(tree) if isinstance(part, t.Average))
    return tuple(sorted({one.key for part in moments for one, _ in part.given if isinstance(one, t.Symbol)}))


def vocabulary_of(context: Context, observed: tuple[Key, ...] = ()) -> Vocabulary:
    randomness = (f for f in context.assumptions if isinstance(unquantified(f)[1], t.Distributed | t.Random))
    return _shared(context.definitions, tuple(randomness), observed)
