"""What a scope has established so far, and how far each piece can be trusted.

Every look-up goes by symbol and returns a bounded number of entries, so a step costs the same in a long
scope as in a short one.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from enum import IntEnum
from itertools import count

from prml_sym.claims import Context, Premise
from prml_sym.latex.syntax.layout import Tokens
from prml_sym.referee.forms import counters, unquantified
from prml_sym.referee.sites import Site
from prml_sym.results import Place
from prml_sym.terms.node import Key, Node
from prml_sym.terms.nodes import Definition, Fact, Relation, Term

_MOST_DEFINITIONS = 60
_MOST_FOR_A_SYMBOL = 6


class Standing(IntEnum):
    """`OPEN` is a claim that could be neither verified nor refuted. What was given is `FIRM`."""

    REFUTED = 0
    OPEN = 1
    TESTED = 2
    FIRM = 3


@dataclass(frozen=True, eq=False)
class Entry:
    statement: Premise
    place: Place | None
    """None for what comes from a script."""
    standing: Standing = Standing.FIRM
    implied: tuple[Premise, ...] = ()
    """What its notation stands for."""
    defaults: tuple[Premise, ...] = ()
    conditions: tuple[Fact, ...] = ()
    value: Definition | None = None
    """For an equation that is solved for a symbol: the same, as something to substitute."""
    rewrites: bool = False
    """It says what its left side is, so that may be replaced by its right side wherever it stands."""
    tags: tuple[str, ...] = ()
    expires: int | None = None
    """The number of the last display that it holds for."""
    stated: bool = False
    """It was given, not derived."""
    borrowed: bool = False
    """It was typed in another scope, where it may have been refuted."""
    identity: bool = False
    """It follows from the definitions, so assuming it would add nothing."""
    script: Context | None = None
    """For a wrong version of a script's line: the hypotheses under which later steps may carry it on."""

    @property
    def keys(self) -> frozenset[Key]:
        return self.statement.free

    def holds_at(self, display: int) -> bool:
        return self.expires is None or display <= self.expires

    @property
    def trusted(self) -> bool:
        return self.standing >= Standing.TESTED


@dataclass(frozen=True)
class Result:
    """A chain took some expression as far as `side`, by way of the links in `through`."""

    side: Tokens
    term: Term
    through: tuple[Entry, ...]

    @property
    def standing(self) -> Standing:
        return weakest(self.through)


def weakest(entries: Iterable[Entry]) -> Standing:
    return min((entry.standing for entry in entries), default=Standing.FIRM)


@dataclass
class _Shelf:
    """Entries by the symbols in them."""

    by_key: dict[Key, list[tuple[int, Entry]]] = field(default_factory=lambda: defaultdict(list))
    numbers: count[int] = field(default_factory=count)

    def add(self, entry: Entry, keys: Iterable[Key]) -> None:
        numbered = (next(self.numbers), entry)
        for key in keys:
            self.by_key[key].append(numbered)

    def about(self, keys: Iterable[Key], display: int) -> list[Entry]:
        """The latest first."""
        found = dict(pair for key in keys for pair in self.by_key.get(key, [])[-_MOST_FOR_A_SYMBOL:])
        entries = (found[number] for number in sorted(found, reverse=True))
        return [entry for entry in entries if entry.holds_at(display)]


class Ledger:
    def __init__(self) -> None:
        self.definitions: dict[Key, Entry] = {}
        self.directed: list[Entry] = []
        """What directives state."""
        self.directive_texts: list[Tokens] = []
        self.results: dict[Term, list[Result]] = defaultdict(list)
        self.slopes: list[Entry] = []
        """For each derivative that a chain has worked out, the equation that sets it to zero."""
        self.functions: list[Entry] = []
        """The definitions, in order."""
        self.links: dict[Site, Entry] = {}
        """Each displayed link that could be read, with its standing."""
        self.used: set[Key] = set()
        """The symbols of the displays so far."""
        self.indices: set[Key] = set()
        """The letters that stand in a subscript anywhere in the scope."""
        self.cases: dict[int, list[Entry]] = {}
        """For a display, the relation between its indices that the text picks."""
        self.varied: dict[int, list[Term]] = {}
        """For a display, the symbols by which the text before it differentiates."""
        self.typed: set[str] = set()
        """Every token of the scope's formulas."""
        self.obscure: set[Key] = set()
        """Symbols that some step brought in unexplained, and so have a meaning that is not known."""
        self.wanted: set[Key] = set()
        """The symbols whose value is to be shown."""
        self.tags: set[str] = set()
        """Of the scope's own displays, and of the definitions that it borrows."""
        self._hypotheses, self._equations, self._mistakes, self._mentions = (_Shelf() for _ in range(4))

    def define(self, entry: Entry) -> None:
        assert isinstance(entry.statement, Definition)
        self.definitions[entry.statement.head.key] = entry
        self.functions.append(entry)

    def is_circular(self, definition: Definition) -> bool:
        return definition.head.key in self.reach([definition])

    def make_room_for(self, definition: Definition) -> bool:
        """Gives up the borrowed definitions that would make it circular. False if it is so all the same."""
        for entry in self.definitions_of([definition]):
            assert isinstance(entry.statement, Definition)
            if entry.borrowed and definition.head.key in self.reach([entry.statement]):
                del self.definitions[entry.statement.head.key]
        return not self.is_circular(definition)

    def suppose(self, entry: Entry) -> None:
        """A hypothesis is in the context of every step that shares a symbol with it."""
        self._hypotheses.add(entry, entry.keys - counters(entry.statement) or entry.keys)

    def equate(self, entry: Entry) -> None:
        """An equation, or an inequality, is used only by a step that does not hold without it."""
        self._equations.add(entry, self.reach([entry.statement]))

    def blame(self, entry: Entry) -> None:
        self._mistakes.add(entry, self.reach([entry.statement]))

    def mention(self, entry: Entry) -> None:
        """Something that is never a premise, but might be the hypothesis that a step lacks."""
        self._mentions.add(entry, entry.keys)

    def hypotheses(self, keys: Iterable[Key], display: int) -> list[Entry]:
        keys = frozenset(keys)
        picked = [entry for entry in self.cases.get(display, ()) if entry.keys <= keys]
        return picked + self._hypotheses.about(keys, display)

    def equations(self, keys: Iterable[Key], display: int) -> list[Entry]:
        return self._equations.about(keys, display)

    def mistakes(self, keys: Iterable[Key]) -> list[Entry]:
        return self._mistakes.about(keys, 0)

    def mentions(self, keys: Iterable[Key]) -> list[Entry]:
        return self._mentions.about(keys, 0)

    def definitions_of(self, nodes: Iterable[Node]) -> list[Entry]:
        """The definitions that the nodes need, directly or through others."""
        pending = [key for node in nodes for key in sorted(node.free)]
        found: dict[Key, Entry] = {}
        while pending and len(found) < _MOST_DEFINITIONS:
            key = pending.pop()
            if key not in found and (entry := self.definitions.get(key)):
                found[key] = entry
                pending += sorted(entry.keys.union(*(premise.free for premise in entry.implied)))
        return list(found.values())

    def reach(self, nodes: Iterable[Node]) -> frozenset[Key]:
        """The symbols of the nodes and of the definitions that they need."""
        given = list(nodes)
        return frozenset[Key]().union(*(n.free for n in given), *(e.keys for e in self.definitions_of(given)))

    def repeated(self, fact: Fact, display: int) -> Entry | None:
        """The earlier equation that `fact` only says again."""
        forms = [fact]
        if isinstance(fact, Relation) and fact.sign == "=":
            forms.append(Relation("=", fact.right, fact.left))
        earlier = (*self.equations(fact.free, display), *self.hypotheses(fact.free, display))
        return next((entry for entry in earlier if unquantified(entry.statement) in forms), None)
