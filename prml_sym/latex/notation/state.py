"""The state of one attempt to read one relation."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from fractions import Fraction
from typing import NamedTuple

from prml_sym.claims import Premise
from prml_sym.latex.notation.ambiguity import Choices, Questions
from prml_sym.latex.notation.caveats import Doubt, DoubtKind, Guess
from prml_sym.latex.notation.lexicon import Evidence, Lexicon
from prml_sym.latex.notation.sizes import Sizes, unknown
from prml_sym.latex.syntax import names
from prml_sym.latex.syntax.errors import Unreadable
from prml_sym.latex.syntax.tree import Letter, Row, Syntax, core, letters, scripted, spelled, walk
from prml_sym.terms import nodes as t
from prml_sym.terms.node import Key


class IndexUse(NamedTuple):
    """A bare letter as an index of something that runs from `first` to `last`."""

    letter: t.Symbol
    first: t.Term
    last: t.Term

    @property
    def is_entry(self) -> bool:
        """Otherwise it picks a member of a family, which has no end of its own."""
        return not (isinstance(self.last, t.Symbol) and self.last.name.startswith("?extent"))


class Average(NamedTuple):
    operand: t.Term
    named: tuple[t.Symbol, ...]
    """The variables that the expectation's subscript gives."""
    indices: frozenset[str] = frozenset()
    """Those of the sums round it."""
    gap: str = ""
    """What is not known of its distribution, which matters once another relation uses this one."""


class State(ABC):
    def __init__(self, lexicon: Lexicon, choices: Choices, questions: Questions, *, learning: bool) -> None:
        self.lexicon = lexicon
        self.customs = lexicon.customs
        self.lenient = lexicon.lenient
        self.said = lexicon.said
        self.usage = lexicon.usage
        self.laws = lexicon.laws
        self.evidence = lexicon.evidence
        self.learning = learning
        self.learnt = lexicon.evidence if learning else Evidence(probabilities=lexicon.evidence.probabilities)
        """Where evidence is put. Only a survey keeps it."""
        self.choices = choices
        self.questions = questions
        self.sizes = Sizes(lexicon.bindings)
        self.heads: dict[Key, t.Symbol] = {}
        self.hints: dict[t.Symbol, str] = {}
        self.spans: dict[tuple[str, t.Term], None] = {}
        self.bound: dict[str, t.Symbol] = {}
        self.indexing: set[str] = set()
        """The bound letters that are summed over."""
        self.index_uses: list[IndexUse] = []
        self.counts: dict[Key, t.Symbol] = {}
        self.premises: list[Premise] = []
        self.doubts: list[Doubt] = []
        self.guesses: list[Guess] = []
        self.customs_used: list[str] = []
        self.decimals: list[tuple[t.Number, Fraction]] = []
        self.remarks: list[str] = []
        self.averages: list[Average] = []
        self.hidden: dict[t.Term, frozenset[str]] = {}
        """For a term that is not taken apart, the letters on which it may depend unseen."""
        self.subjects: list[tuple[t.Term, ...]] = []
        """The variables of each density that has been read."""
        self.emboldened: set[Key] = set()
        """Plain letters that stand for their bold namesakes here."""
        self.indexed: set[str] = set()
        """Letters whose subscripts are indices here, though they are labels elsewhere."""
        self.values: set[str] = set()
        """The letters that stand for their values in the relation, and not just in scripts."""
        self.relation: Row = ()
        """The whole relation that is being read."""
        self.again = False
        """A letter's shape has changed, so the relation must be read anew."""
        self.afterthoughts: Questions = {}
        """Questions that are worth asking only if the shapes turn out not to fit."""
        self.layouts: dict[str, str] = {}
        """Those of them that a document answers once, each with its usual answer."""
        self.shapeless: set[t.Term] = set()
        """Unknown functions of vectors or matrices, whose values are taken for scalars."""
        self.unlimited: dict[t.Integral, None] = {}
        """The integrals over a scalar that have no limits."""
        self.positive: list[t.Symbol] = []
        """Variables of sums that are taken to count from 1, for want of limits."""
        self.unknowns: dict[Key, str] = {}
        self.differentials: frozenset[Syntax] = frozenset()
        """Of the iterated integrals that are being read."""
        self.implicit: set[Key] = set()
        """What is differentiated with no sign of the variable, and so is any function of it."""
        self.suspected: list[tuple[Key, str]] = []
        """Symbols that are differentiated as constants, each with a variable on which it may depend."""
        self.gradients: dict[t.Term, t.Term] = {}
        """Products of the chain rule, each with the variable by which it is a gradient."""
        self.reductions: set[t.Term] = set()
        """Sums along one axis, which are broadcast back along it."""
        self.unrepeated: frozenset[str] = frozenset()
        """Under the summation convention, the indices that a side of the relation leaves free."""
        self.unread_condition = False
        self.transposes = False
        """The relation has a transpose, so its plain letters cannot all be scalars."""
        self.expanding = False
        """The arguments that an abbreviation leaves out are being read."""
        self.differentiating: Row = ()
        """The variable of the derivative whose numerator is being read."""
        self.partial_at: set[str] = set()
        """The u and v of a df/du that is short for that of f(u, v), though they may be functions too."""
        self.standing: list[Premise] = []
        """The profile's definitions of what has been read."""
        self.head: Syntax | None = None
        """The letter that a directive declares or defines."""

    @abstractmethod
    def term(self, row: Row) -> t.Term:
        """The whole row."""

    @abstractmethod
    def product(self, row: Row, at: int) -> tuple[t.Term, int]:
        """From `at` to the next plus or minus, and the position there."""

    @abstractmethod
    def factor(self, row: Row, at: int) -> tuple[t.Term, int]:
        """One factor, with its scripts and arguments, and the position after it."""

    @abstractmethod
    def with_scripts(self, term: t.Term, item: Syntax) -> t.Term:
        """`term` under the scripts that `item` carries."""

    @abstractmethod
    def fact(self, row: Row) -> list[t.Fact]:
        """A condition, such as that of a branch."""

    def ask(self, question: str, *answers: str) -> str:
        """The answer that has been chosen, or else the first."""
        offered = self.questions.setdefault(question, answers) if len(answers) > 1 else answers
        # A relation may ask one question twice, with other answers to choose from.
        return (
            next(each for each in (self.choices.get(question), *offered, *answers) if each in answers) or ""
        )

    def prefers(self, question: str, yes: str, no: str, *, likely: bool) -> bool:
        return self.ask(question, *((yes, no) if likely else (no, yes))) == yes

    def reconsiders(self, question: str, usual: str, otherwise: str) -> bool:
        """Whether the unusual answer was chosen, which is offered only where the usual one gives a misfit."""
        self.afterthoughts[question] = (usual, otherwise)
        return self.choices.get(question) == otherwise

    def follows_layout(self, question: str, usual: str, otherwise: str) -> bool:
        """As `reconsiders`, but a relation that fits the usual answer settles the question too."""
        self.layouts[question] = usual
        return self.reconsiders(question, usual, otherwise)

    def doubt(self, kind: DoubtKind, text: str) -> None:
        self.doubts.append(Doubt(kind, text))

    def gap(self, text: str) -> None:
        self.doubt("gap", text)

    def gap_unless_defined(self, key: Key, text: str) -> None:
        """For a name with a meaning of its own, which the scope may spell out in another relation."""
        if key.name not in self.lexicon.declared_names and self.head is None:
            self.unknowns[key] = text

    def custom(self, text: str) -> None:
        self.customs_used.append(text)

    def guess(self, text: str, directive: str | None = None) -> None:
        self.guesses.append(Guess(text, directive))

    @contextmanager
    def binding(self, variables: dict[str, t.Symbol], *, summed: bool = False) -> Iterator[None]:
        bound, indexing = self.bound, self.indexing
        self.bound = {**bound, **variables}
        self.indexing = indexing | variables.keys() if summed else indexing - variables.keys()
        yield
        self.bound, self.indexing = bound, indexing

    def learn_kind(self, key: Key, kind: names.Kind) -> None:
        """What a plain letter is in one layer of a network, it is in all. The relation must be read anew."""
        layered = names.without_layer(key.name)
        kin = (
            other for other in sorted(self.evidence.present) if layered != key.name and other[1:] == key[1:]
        )
        for other in (
            key,
            *(other for other in kin if other.name != layered == names.without_layer(other.name)),
        ):
            if other not in self.lexicon.scalars:
                self.evidence.kinds[other] = kind
        self.again = True

    def flexible_size(self) -> t.Symbol:
        self.lexicon.flexible += 1
        return unknown(f"?{self.lexicon.flexible}")

    def symbol(self, name: str, indices: Sequence[t.Term] = (), arguments: Sequence[t.Term] = ()) -> t.Symbol:
        key = Key(name, len(indices), len(arguments))
        head = self.lexicon.declared.get(key) or (
            self.lexicon.formal.get(key) if self.lexicon.strict else None
        )
        shape = head.shape if head else self._inferred_shape(key)
        found = (self.sizes.find(shape[0]), self.sizes.find(shape[1]))
        here = self.usage.scalars_at.get(self.relation[0].token[1:3], ()) if self.relation else ()
        if not head and found != t.SCALAR and key == Key(name) and name in here:
            return t.Symbol(f"{{{{{name}}}}}")
        unsure = not head and self.evidence.kinds.get(key) == "column" and not self.transposes
        if unsure and self.reconsiders("a plain letter that is a vector elsewhere", "a vector", "a scalar"):
            self.doubt("size", f"{name} is a vector elsewhere")
            self.guess(f"{name} is a scalar here, though a vector elsewhere")
            return t.Symbol(f"{{{{{name}}}}}", t.SCALAR, tuple(indices), tuple(arguments))
        made = t.Symbol(head.name if head else name, found, tuple(indices), tuple(arguments))
        if made.key not in self.lexicon.heads:
            self.heads.setdefault(made.key, made)
        return made

    def _inferred_shape(self, key: Key) -> t.Shape:
        kind = self.lexicon.kind(key)
        if kind == "scalar":
            return t.SCALAR
        rows, columns = unknown(f"rows {tuple(key)}"), unknown(f"columns {tuple(key)}")
        letter, said = names.letter_of(key.name), self.said.shape(key)
        customary = self.customs.sizes.get(letter, "  ")
        if kind == "column" and self.lexicon.knows(Key(key.name, 1)):
            customary = self.customs.member_sizes.get(letter, customary)
        self.hints[rows] = customary[kind == "column"]
        if kind == "column":
            is_row = said == "row" or self.said.declarations.row_vectors or key in self.evidence.rows
            is_row |= self.lenient and self.usage.has_row_vectors
            return (t.ONE, rows) if is_row else (rows, t.ONE)
        if said == "square":
            return rows, rows
        self.hints[columns] = customary[1]
        return rows, columns

    def samples(self) -> t.Symbol:
        """How many there are to pick a subset from, where nothing says."""
        letter = self.customs.sample_index.upper()
        return t.Symbol(letter) if letter else unknown("samples")

    def opaque(self, row: Row, why: str = "", shape: t.Shape = t.SCALAR, *, varies: bool = True) -> t.Symbol:
        """A quantity known only by how it is written, as a function of its letters or just its indices."""
        inside = (scripted(item) for inner in walk(row) for item in inner)
        bare = dict.fromkeys(
            item.base.latex for item in inside if isinstance(item.base, Letter) and not item.below
        )
        indices = {name for inner in walk(row) for item in inner for name in letters(scripted(item).below)}
        kept = [name for name in bare if varies or (name in indices and self.lexicon.is_index(name))]
        kept = [
            name for name in kept if name not in ("T", r"\mathbb{E}") and (name, 0) not in self.evidence.calls
        ]
        if why:
            self.gap(f"{spelled(row)} {why}")
        subscripted = {core(item).latex for inner in walk(row) for item in inner if scripted(item).below}
        arguments = tuple(self.bound.get(name) or self.symbol(name) for name in kept)
        quantity = t.Symbol(spelled(row), shape, (), arguments)
        self.hidden[quantity] = letters(row) - (set(kept) - subscripted)
        return quantity

    def unmodelled(self, row: Row, error: Unreadable, shape: t.Shape | None = None) -> t.Symbol:
        """In a write-up, a well-formed term that cannot be taken apart is still one quantity."""
        if not self.lenient:
            raise error
        shape = shape or (self.flexible_size(), self.flexible_size())
        return self.opaque(row, f"is not worked out, since {error.message}", shape)

    def hides(self, call: t.Term, below: Row, arguments: Row) -> None:
        """The theta of p_theta(x) is only part of a name, yet the value depends on it."""
        parameters = {name for name in letters(below) - letters(arguments) if not self.lexicon.is_index(name)}
        if parameters:
            self.hidden[call] = frozenset(parameters)

    def count(self, limit: t.Term) -> None:
        """An upper limit is a positive integer."""
        for part in limit.walk():
            if isinstance(part, t.Symbol) and part.key == Key(part.name) and part.name not in self.bound:
                self.counts[part.key] = part

    def commit(self) -> None:
        self.sizes.commit()
        self.lexicon.hints.update(self.hints)
        self.lexicon.spans.update(self.spans)
        self.lexicon.heads.update(self.heads)
