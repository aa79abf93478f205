"""What a scope has established, and where each piece stops holding.

Every look-up goes by symbol and returns a bounded number of statements, so a step costs the same in a long
scope as in a short one. Only directives are not bounded.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from itertools import count

from prml_sym.check.outline import Site
from prml_sym.check.resolve.symbols import Symbols
from prml_sym.check.resolve.words import Described
from prml_sym.claims import Context, Premise
from prml_sym.kernel.hypotheses import Guess, Hypothesis, Origin, Stated, Step, Words
from prml_sym.latex.notation.caveats import Doubt
from prml_sym.latex.syntax.layout import Tokens
from prml_sym.results import Place
from prml_sym.terms import nodes as t
from prml_sym.terms import queries as q
from prml_sym.terms.node import Key, Node

_MOST_DEFINITIONS, _MOST_FOR_A_SYMBOL, _DEEPEST_LOOK = 60, 6, 24


@dataclass(frozen=True, eq=False)
class Statement:
    hypothesis: Hypothesis
    site: Site | None = None
    """None for a directive, for words, and for what another scope states."""
    implied: tuple[Hypothesis, ...] = ()
    """What its notation stands for, and the profile's customs for its symbols."""
    until: int | None = None
    """The last formula for which it holds."""
    suppositions: frozenset[Statement] = frozenset()
    """The hypotheses of the text that it was derived from. It ends with any of them."""
    script: Context | None = None
    """For a wrong version of a script's line: the hypotheses under which later steps may carry it on."""
    gaps: tuple[Doubt, ...] = ()
    """Something in it that has a meaning was read as arbitrary."""
    source: Statement | None = None
    """What it restates in another form, as a derivative that is set to zero does."""
    sure_until: int | None = None
    """After this formula it is in doubt: it proves nothing, but a step that needs it is not refuted."""
    typed: t.Fact | None = None
    """For a definition: the relation that it was read from."""

    @property
    def applied(self) -> tuple[t.Symbol, t.Term]:
        """A definition's head and body at the arguments that were typed, as the s^2 of f(s^2)."""
        head, body = self.definition.head, self.definition.body
        if isinstance(self.typed, t.Relation):
            left, right = q.isolated(self.typed.left, self.typed.right)
            if isinstance(left, t.Symbol) and left.key == head.key and left != head:
                return left, right
        return head, body

    @property
    def fact(self) -> Premise:
        assert self.hypothesis.fact is not None
        return self.hypothesis.fact

    @property
    def definition(self) -> t.Definition:
        assert isinstance(self.fact, t.Definition)
        return self.fact

    @property
    def tags(self) -> list[str]:
        return self.site.chain_tags if self.site else []

    @property
    def is_stated(self) -> bool:
        return isinstance(self.hypothesis.origin, Stated | Words)

    @property
    def is_trusted(self) -> bool:
        return not isinstance(self.hypothesis.origin, Guess)

    @property
    def is_refuted(self) -> bool:
        return isinstance(origin := self.hypothesis.origin, Guess) and origin.kind == "refuted"

    @property
    def place(self) -> Place | None:
        origin = self.hypothesis.origin
        return self.site.place if self.site else origin.place if isinstance(origin, Stated | Guess) else None

    def saying(self, fact: Premise, origin: Origin | None = None) -> Statement:
        """Another fact with the same reach."""
        hypothesis = Hypothesis(fact, origin or self.hypothesis.origin, self.hypothesis.about)
        return replace(self, hypothesis=hypothesis)


@dataclass
class _Shelf:
    """Statements by the symbols in them."""

    by_key: dict[Key, list[tuple[int, Statement]]] = field(default_factory=lambda: defaultdict(list))
    numbers: count[int] = field(default_factory=count)

    def add(self, statement: Statement, keys: Iterable[Key]) -> None:
        numbered = (next(self.numbers), statement)
        for key in keys:
            self.by_key[key].append(numbered)

    def about(self, keys: Iterable[Key], depth: int) -> list[Statement]:
        """The latest first."""
        found = dict(pair for key in keys for pair in self.by_key.get(key, [])[-depth:])
        return [found[number] for number in sorted(found, reverse=True)]


class Established:
    def __init__(self) -> None:
        self.symbols = Symbols()
        self.now = 0
        """The formula at which it is asked what holds."""
        self.proof = range(0)
        """While a theorem is judged: the formulas of its proof, whose hypotheses are not its own."""
        self.directives: list[Statement] = []
        self.directive_texts: list[Tokens] = []
        self.borrowed: set[Statement] = set()
        """Definitions that were typed in another scope, where they may have been refuted."""
        self.functions: list[Statement] = []
        """The definitions, in order."""
        self.results: dict[t.Term, list[Statement]] = defaultdict(list)
        """Each chain's two ends, by its left side."""
        self.slopes: list[Statement] = []
        """The results whose left side is a derivative."""
        self.links: dict[Site, Statement] = {}
        self.flawed: set[Site] = set()
        """The links whose right side has a fault of form."""
        self.consequences: set[Site] = set()
        """The steps that are not verified, but follow from what stands before them."""
        self.used: set[Key] = set()
        """The symbols of the displays so far."""
        self.unexplained: set[Key] = set()
        """Symbols that some step brought in with no meaning given."""
        self.whole: set[str] = set()
        """The names that the text says range over the whole of a set: "for all x in [0, 1]"."""
        self.misapproximated: set[Key] = set()
        """The variables of the refuted expansions and laws, from which a later one may be worked."""
        self.wanted: set[Key] = set()
        """The symbols whose value is to be shown."""
        self._definitions: dict[Key, Statement] = {}
        self._described: list[Described] = []
        self._ended: set[Statement] = set()
        self._of: dict[Hypothesis, Statement] = {}
        self._bounds, self._equations, self._mistakes, self._mentions = (_Shelf() for _ in range(4))

    # Reach

    def holds(self, statement: Statement) -> bool:
        is_sure = statement.sure_until is None or self.now <= statement.sure_until
        return is_sure and self.may_hold(statement)

    def may_hold(self, statement: Statement) -> bool:
        if statement.until is not None and statement.until < self.now:
            return False
        roots = (statement, *statement.suppositions)
        if not self._ended.isdisjoint(roots) or not self.symbols.are_current(statement.hypothesis.about):
            return False
        return not (self.proof and any(map(self._is_supposed_in_proof, roots)))

    def _is_supposed_in_proof(self, statement: Statement) -> bool:
        site = statement.site
        if site is None or site.number not in self.proof or not statement.is_stated:
            return False
        return isinstance(statement.fact, t.Fact) and site.cues.voice in ("assume", "case")

    def end(self, statement: Statement) -> None:
        self._ended.add(statement)

    def renew(self, key: Key) -> None:
        """What was known of the symbol lapses."""
        self.symbols.renew(key)
        self._described = [
            said for said in self._described if key.name not in said.names or said.since >= self.now - 1
        ]

    def behind(self, hypotheses: Iterable[Hypothesis]) -> list[Statement]:
        return [self._of[hypothesis] for hypothesis in hypotheses if hypothesis in self._of]

    # Adding

    def note(self, statement: Statement) -> Statement:
        self._of[statement.hypothesis] = statement
        return statement

    def define(self, statement: Statement) -> None:
        head = statement.definition.head
        variables = self.reach([statement.fact])
        for result in self._equations.about([head.key], _DEEPEST_LOOK):
            if isinstance(result.hypothesis.origin, Step) and variables & _varied(result.fact):
                self.end(result)  # It took the symbol for a constant.
        self._definitions[head.key] = self.note(statement)
        self.functions.append(statement)

    def describe(self, said: Described) -> None:
        self._described.append(said)

    def bound(self, statement: Statement) -> None:
        """A bound is in the context of every step that shares a symbol with it."""
        self._bounds.add(self.note(statement), q.subjects(statement.fact))

    def equate(self, statement: Statement) -> None:
        """An equation, or an inequality, is used only by a step that does not hold without it."""
        shelf = self._mistakes if statement.is_refuted else self._equations
        shelf.add(self.note(statement), self.reach([statement.fact]))

    def mention(self, statement: Statement) -> None:
        """Something that is never a premise, but might be the hypothesis that a step lacks."""
        self._mentions.add(statement, statement.fact.free)

    # Looking up. The latest comes first.

    def bounds(self, keys: Iterable[Key]) -> list[Statement]:
        return self._in_force(self._bounds, keys, _DEEPEST_LOOK)

    def equations(self, keys: Iterable[Key], *, every: bool = False) -> list[Statement]:
        """With `every`, it looks far enough back to find the hypotheses of a long proof."""
        return self._in_force(self._equations, keys, 2 * _DEEPEST_LOOK if every else _MOST_FOR_A_SYMBOL)

    def mistakes(self, keys: Iterable[Key]) -> list[Statement]:
        return self._in_force(self._mistakes, keys, _MOST_FOR_A_SYMBOL)

    def mentions(self, keys: Iterable[Key]) -> list[Statement]:
        return self._mentions.about(keys, _MOST_FOR_A_SYMBOL)

    def lapsed(self, keys: Iterable[Key]) -> list[Statement]:
        keys = sorted(keys)
        definitions = (self._definitions[key] for key in keys if key in self._definitions)
        others = (
            each
            for shelf in (self._bounds, self._equations)
            for each in shelf.about(keys, _MOST_FOR_A_SYMBOL)
        )
        return [each for each in (*definitions, *others) if each.is_trusted and not self.holds(each)]

    def in_doubt(self, keys: Iterable[Key]) -> list[Statement]:
        """Also about the symbols that those bring in."""
        found = list(filter(self.may_hold, self.lapsed(keys)))
        further = self.lapsed(self.reach(each.fact for each in found))
        return list(dict.fromkeys((*found, *filter(self.may_hold, further))))

    def _in_force(self, shelf: _Shelf, keys: Iterable[Key], depth: int) -> list[Statement]:
        return list(filter(self.holds, shelf.about(keys, depth)))

    def descriptions(self, keys: Iterable[Key], lapsed_too: bool = False) -> list[Described]:
        names = {key.name for key in keys}
        about = (said for said in self._described if not names.isdisjoint(said.names))
        return [
            s for s in about if lapsed_too or s.description.until is None or self.now <= s.description.until
        ]

    def definition(self, key: Key) -> Statement | None:
        found = self._definitions.get(key)
        return found if found and self.holds(found) else None

    def definitions_of(self, trees: Iterable[Node]) -> list[Statement]:
        """The definitions that the trees need, directly or through others."""
        pending = [key for tree in trees for key in sorted(tree.free)]
        found: dict[Key, Statement] = {}
        while pending and len(found) < _MOST_DEFINITIONS + len(self.directives):
            key = pending.pop()
            if key not in found and (statement := self.definition(key)):
                found[key] = statement
                implied = (h.fact.free for h in statement.implied if h.fact is not None)
                pending += sorted(statement.fact.free.union(*implied))
        return list(found.values())

    def reach(self, trees: Iterable[Node]) -> frozenset[Key]:
        """The symbols of the trees and of the definitions that they need."""
        given = list(trees)
        needed = (statement.fact for statement in self.definitions_of(given))
        return frozenset[Key]().union(*(tree.free for tree in (*given, *needed)))

    def is_circular(self, definition: t.Definition) -> bool:
        return definition.head.key in self.reach([definition])

    def repeated(self, fact: t.Fact) -> Statement | None:
        """The earlier statement that `fact` only says again."""
        forms = [fact]
        if isinstance(fact, t.Relation) and fact.sign == "=":
            forms.append(t.Relation("=", fact.right, fact.left))
        earlier = (*self.equations(fact.free), *self.bounds(fact.free))
        return next((statement for statement in earlier if q.unquantified(statement.fact) in forms), None)


def _varied(fact: Node) -> set[Key]:
    derivatives = (part.variable for part in fact.walk() if isinstance(part, t.Derivative | t.Integral))
    return {key for variable in derivatives for key in q.subjects(variable)}
