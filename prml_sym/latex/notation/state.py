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
from prml_sym.latex.syntax.tree import Letter, Row, Syntax, letters, scripted, spelled, walk
from prml_sym.terms import nodes as t
from prml_sym.terms.node import Key

_CUSTOMARY_SIZES = {
    **dict.fromkeys(("x", r"\mu", r"\Sigma", r"\Lambda"), "DD"),
    **dict.fromkeys(("w", r"\phi", "m", "S", "H"), "MM"),
    **dict.fromkeys(("t", "K"), "NN"),
    **dict.fromkeys((r"\pi", r"\alpha"), "KK"),
    r"\Phi": "NM",
    "X": "ND",
}


class IndexUse(NamedTuple):
    """A bare letter as an index of something that runs from `first` to `last`."""

    letter: t.Symbol
    first: t.Term
    last: t.Term

    @property
    def is_entry(self) -> bool:
        """Otherwise it picks a member of a family, which has no end of its own."""
        return not (isinstance(self.last, t.Symbol) and self.last.name.startswith("?extent"))


class State(ABC):
    def __init__(self, lexicon: Lexicon, choices: Choices, questions: Questions, *, learning: bool) -> None:
        self.lexicon = lexicon
        self.customs = lexicon.customs
        self.lenient = lexicon.lenient
        self.usage = lexicon.usage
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
        self.random: list[t.Symbol] = []
        self.measures: set[str] = set()
        self.subjects: list[tuple[t.Term, ...]] = []
        """The variables of each density that has been read."""
        self.emboldened: set[Key] = set()
        """Plain letters that stand for their bold namesakes here."""
        self.again = False
        """A letter's shape has changed, so the relation must be read anew."""
        self.afterthoughts: Questions = {}
        """Questions that are worth asking only if the shapes turn out not to fit."""
        self.transposes = False
        """The relation has a transpose, so its plain letters cannot all be scalars."""
        self.expanding = False
        """The arguments that an abbreviation leaves out are being read."""
        self.differentiating: Row = ()
        """The variable of the derivative whose numerator is being read."""
        self.standing: list[Premise] = []
        """The book's definitions of the functionals that have been read."""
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
        answers = self.questions.setdefault(question, answers) if len(answers) > 1 else answers
        chosen = self.choices.get(question)
        return chosen if chosen in answers else answers[0]

    def prefers(self, question: str, yes: str, no: str, *, likely: bool) -> bool:
        return self.ask(question, *((yes, no) if likely else (no, yes))) == yes

    def reconsiders(self, question: str, usual: str, otherwise: str) -> bool:
        """Whether the unusual answer was chosen, which is offered only where the usual one gives a misfit."""
        self.afterthoughts[question] = (usual, otherwise)
        return self.choices.get(question) == otherwise

    def doubt(self, kind: DoubtKind, text: str) -> None:
        self.doubts.append(Doubt(kind, text))

    def gap(self, text: str) -> None:
        self.doubt("gap", text)

    def guess(self, text: str, directive: str | None = None) -> None:
        self.guesses.append(Guess(text, directive))

    @contextmanager
    def binding(self, variables: dict[str, t.Symbol], *, summed: bool = False) -> Iterator[None]:
        bound, indexing = self.bound, self.indexing
        self.bound = {**bound, **variables}
        self.indexing = indexing | variables.keys() if summed else indexing - variables.keys()
        yield
        self.bound, self.indexing = bound, indexing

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
        unsure = not head and self.evidence.kinds.get(key) == "column" and not self.transposes
        if unsure and self.reconsiders("a plain letter that is a vector elsewhere", "a vector", "a scalar"):
            self.doubt("size", f"{name} is a vector elsewhere")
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
        customary = _CUSTOMARY_SIZES.get(names.letter_of(key.name), "  ")
        if customary == "NN" and kind == "column" and self.lexicon.knows(Key(key.name, 1)):
            customary = "KK"  # Each of several targets is a vector, so its size is not their number.
        self.hints[rows] = customary[kind == "column"]
        if kind == "column":
            return rows, t.ONE
        self.hints[columns] = customary[1]
        return rows, columns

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
        return t.Symbol(
            spelled(row), shape, (), tuple(self.bound.get(name) or self.symbol(name) for name in kept)
        )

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
