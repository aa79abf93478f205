"""Finds the passages of a scope, one inside another: parts, theorems, proofs, examples, cases."""

from __future__ import annotations

import re
from dataclasses import dataclass
from typing import Literal

from prml_sym.check.prose.marks import BEGIN, END
from prml_sym.check.prose.text import Sentence, Text

Kind = Literal["scope", "part", "item", "theorem", "proof", "example", "reductio", "case"]

_LABELLED: tuple[Kind, ...] = ("theorem", "proof", "example")
_PART = re.compile(r"\(?(?:(?P<roman>i{1,3}|iv|vi{0,3})|(?P<letter>[a-h])|(?P<digit>[1-9]))\)")
_DEEPEST = 12


@dataclass(eq=False)
class Passage:
    kind: Kind
    start: int
    end: int
    parent: Passage | None = None
    series: str = ""
    """What its siblings share: the style of a part's label, or the name of an environment."""
    proof: Passage | None = None
    statement_end: int | None = None
    is_trial: bool = False
    """A case that only tries something out, and so ends sooner."""

    def within(self, *kinds: Kind) -> Passage | None:
        """The innermost passage of one of these kinds, which may be this one."""
        return self if self.kind in kinds else self.parent.within(*kinds) if self.parent else None


class Passages:
    def __init__(self, text: Text) -> None:
        self._text, self._words = text, text.words
        self._open = [Passage("scope", 0, len(text.string))]
        self._theorem: Passage | None = None
        self._proved = self._theorems_with_proofs()
        self._intro: Sentence | None = None
        self._last_plain: Sentence | None = None
        self.of: list[Passage] = []
        """For each sentence, the innermost passage that holds it."""
        self.intros: dict[int, Sentence] = {}
        """For an item in a list of assumptions or of symbols, the sentence that opens the list."""
        self.left_case: set[int] = set()
        """The sentences at which a case ends."""
        for sentence in text.sentences:
            self._read(sentence)

    def at(self, place: int) -> Passage:
        return self.of[self._text.sentence_at(place).number]

    def theorem_stated_at(self, place: int) -> Passage | None:
        inner = self.at(place).within("theorem", "proof")
        if inner is None or inner.kind == "proof":
            return None
        return inner if inner.statement_end is None or place < inner.statement_end else None

    def _label(self, sentence: Sentence) -> Kind | None:
        table, text = (
            ("environment", sentence.text[1:]) if sentence.text[0] == BEGIN else ("label", sentence.text)
        )
        return next((kind for kind in _LABELLED if self._words[f"{table}.{kind}"].match(text)), None)

    def _theorems_with_proofs(self) -> set[int]:
        labels = [(s.number, kind) for s in self._text.sentences if (kind := self._label(s))]
        return {number for (number, _), (_, then) in zip(labels, labels[1:], strict=False) if then == "proof"}

    def _read(self, sentence: Sentence) -> None:
        if sentence.text[0] == END:
            self._end_environment(sentence)
        elif kind := self._label(sentence):
            self._open_labelled(kind, sentence)
        elif sentence.text[0] != BEGIN:
            self._read_layout(sentence)
            self._read_argument(sentence)
        self.of.append(self._open[-1])
        if self._words["passage.contradiction"].search(sentence.text):
            reductio = self._open[-1].within("reductio")
            if reductio and not self._words["passage.reductio"].search(sentence.text):
                self._close(reductio, sentence.end)
        elif self._words["passage.qed"].search(sentence.text):
            proof = self._open[-1].within("proof")
            if proof and not proof.series:
                self._close(
                    proof.parent if proof.parent and proof.parent.proof is proof else proof, sentence.end
                )

    def _push(self, kind: Kind, sentence: Sentence, series: str = "") -> Passage:
        if len(self._open) > _DEEPEST:
            self._close(self._open[-1], sentence.start)
        self._open.append(Passage(kind, sentence.start, len(self._text.string), self._open[-1], series))
        return self._open[-1]

    def _close(self, passage: Passage | None, place: int) -> None:
        while passage in self._open[1:]:
            self._open.pop().end = place

    def _close_above(self, passage: Passage, place: int) -> None:
        while self._open[-1] is not passage:
            self._open.pop().end = place

    def _close_labelled(self, sentence: Sentence) -> None:
        """Only an environment's own end closes it."""
        while (inner := self._open[-1].within(*_LABELLED)) and not inner.series:
            self._close(inner, sentence.start)

    def _open_labelled(self, kind: Kind, sentence: Sentence) -> None:
        series = sentence.text[1:] if sentence.text[0] == BEGIN else ""
        inner = self._open[-1].within(*_LABELLED)
        if kind == "proof":
            self._open_proof(sentence, series, inner)
            return
        if not (inner and inner.kind == "proof" and self._words["label.inner"].match(sentence.text)):
            self._close_labelled(sentence)
        self._close(self._open[-1] if self._open[-1].kind == "case" else None, sentence.start)
        passage = self._push(kind, sentence, series)
        if kind == "theorem":
            self._theorem = passage
            if sentence.number not in self._proved:
                passage.proof = Passage("proof", sentence.start, sentence.start)

    def _open_proof(self, sentence: Sentence, series: str, inner: Passage | None) -> None:
        theorem, self._theorem = self._theorem, None
        if theorem in self._open and theorem and theorem.proof is None:
            self._close_above(theorem, sentence.start)
            theorem.statement_end = sentence.start
            theorem.series = ""
            theorem.proof = self._push("proof", sentence, series)
        elif inner and inner.kind == "proof" and series and not inner.series:
            inner.series = series
        elif not (inner and inner.kind == "proof"):
            self._push("proof", sentence, series)

    def _end_environment(self, sentence: Sentence) -> None:
        name = sentence.text[1:]
        passage = next((p for p in reversed(self._open) if p.series == name), None)
        if passage is None:
            self._close(self._sibling("item"), sentence.start)
        elif passage.kind == "theorem" and passage.proof is None:
            passage.statement_end = sentence.start
        elif passage.parent and passage.parent.proof is passage:
            self._close(passage.parent, sentence.start)
        else:
            self._close(passage, sentence.start)

    def _sibling(self, kind: Kind, series: str = "") -> Passage | None:
        for passage in reversed(self._open):
            if passage.kind == kind and passage.series == series:
                return passage
            if passage.kind in _LABELLED or (kind == "case" and passage.kind == "part"):
                break
        return None

    def _read_layout(self, sentence: Sentence) -> None:
        part = _PART.match(sentence.text)
        if part and self._words["passage.cited_part"].match(sentence.text, part.end()):
            part = None
        named = self._words["label.part"].match(sentence.text)
        if sentence.is_item or part or named:
            if not named and self._is_listed_assumption(sentence):
                return
            kind: Kind = "part" if part or named else "item"
            series = (part.lastgroup or "") if part else "named" if named else ""
            self._close(self._sibling(kind, series), sentence.start)
            self._push(kind, sentence, series)
            return
        self._last_plain = sentence
        if sentence.opens_paragraph:
            self._intro = None
            self._close(self._sibling("item"), sentence.start)
            inner = self._open[-1].within(*_LABELLED)
            unproved = inner and inner.kind == "theorem" and inner.proof and not inner.series
            if unproved and inner and self._text.formulas_in(inner.start, sentence.start):
                self._close(inner, sentence.start)
        if self._words["label.other"].match(sentence.text):
            self._close_labelled(sentence)
            self._close(self._sibling("case"), sentence.start)

    def _is_listed_assumption(self, item: Sentence) -> bool:
        before = self._last_plain
        if (
            before
            and item.number - before.number <= 2
            and self._words["passage.list_intro"].search(before.text)
        ):
            self._intro = before
        if self._intro:
            self.intros[item.number] = self._intro
        return self._intro is not None

    def _says(self, pattern: str, sentence: Sentence) -> bool:
        return bool(self._words[f"passage.{pattern}"].search(sentence.text))

    def _has_begun(self, passage: Passage, sentence: Sentence) -> bool:
        """ "Case 1." and the "Now suppose" after it open one case."""
        return bool(self._text.formulas_in(passage.start, sentence.start))

    def _leave_case(self, case: Passage, sentence: Sentence) -> None:
        self._close(case, sentence.start)
        self.left_case.add(sentence.number)

    def _read_argument(self, sentence: Sentence) -> None:
        inner = self._open[-1]
        moves_on = sentence.opens_paragraph or self._says("moves_on", sentence)
        if inner.is_trial and moves_on and self._has_begun(inner, sentence):
            self._leave_case(inner, sentence)
        tries, leaves = self._says("trial", sentence), self._says("release", sentence)
        opens = tries or self._says("case", sentence)
        turns = self._says("turn", sentence) and not self._says("addition", sentence)
        if (opens or turns or leaves) and (case := self._sibling("case")):
            if not (leaves or self._has_begun(case, sentence)):
                return
            self._leave_case(case, sentence)
            opens = opens or (turns and not leaves and self._says("supposition", sentence))
        if leaves or turns or self._says("reductio", sentence):
            self._close(self._sibling("reductio"), sentence.start)
        if leaves and (example := self._open[-1].within("example")) and not example.series:
            self._close(example, sentence.start)
        if self._says("reductio", sentence):
            self._push("reductio", sentence)
        elif opens:
            self._push("case", sentence).is_trial = tries
