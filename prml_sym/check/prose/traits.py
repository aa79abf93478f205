"""Finds what words say of a function's shape and optimum, and of a matrix's spectrum.

Which formula names the function, the point or the matrix is left open here: only the formulas can tell.
"""

from __future__ import annotations

from collections.abc import Iterator

from prml_sym.check.prose.clauses import is_unknown
from prml_sym.check.prose.model import Trait
from prml_sym.check.prose.passages import Passages
from prml_sym.check.prose.reach import Reach
from prml_sym.check.prose.stances import stance_at
from prml_sym.check.prose.text import Sentence, Text

_OF_A_BOUND = ("floor", "ceiling", "minimum", "maximum")
_NEAR = 8
"""In formulas."""


def read_traits(text: Text, passages: Passages, reach: Reach) -> Iterator[Trait]:
    for sentence in text.sentences:
        for kind in text.words.keys("trait"):
            for match in text.words[f"trait.{kind}"].finditer(text.string, sentence.start, sentence.end):
                start, end = match.span()
                stance, is_sure = stance_at(text, passages, start, end, _is(text, "predicate", start))
                if stance == "stated" and is_sure and not _is(text, "denied", start):
                    yield _trait(text, reach, sentence, kind, start, end)


def _is(text: Text, name: str, start: int) -> bool:
    return bool(text.words[f"trait_before.{name}"].search(text.lead(start)[-80:]))


def _trait(text: Text, reach: Reach, sentence: Sentence, kind: str, start: int, end: int) -> Trait:
    def after(name: str) -> range | None:
        match = text.words[f"trait_after.{name}"].match(text.string[end : min(sentence.end, end + 120)])
        return text.formulas_in(end, end + match.end()) if match else None

    before = [n for n in text.formulas_in(sentence.start, start) if text.formulas[n].inline][-_NEAR:]
    is_prefixed = before and text.string[text.places[before[-1]] : start].lstrip("0123456789")[-2:] in (
        text.mark(before[-1]) + "-",
        "-",
    )
    constant = before.pop() if is_prefixed else next(reversed(after("constant") or ()), None)
    constant = None if kind in _OF_A_BOUND else constant
    named = [n for n in after("names") or () if n != constant]
    later = [n for n in text.formulas_in(end, sentence.end)[:_NEAR] if text.formulas[n].inline]
    listed = text.words["trait_before.list"].search(text.string, sentence.start, start)
    return Trait(
        "smooth"
        if kind == "lipschitz" and (_is(text, "gradient", start) or after("gradient") is not None)
        else kind,
        tuple(named or (text.formulas_in(*listed.span()) if listed else before[-1:])),
        tuple(dict.fromkeys((*named, *reversed(before), *later))),
        constant,
        next(reversed(after("domain") or ()), None),
        after("restricted") is not None or _is(text, "restricted", start),
        sentence.formulas,
        reach.of_hypothesis(start),
        text.quote(sentence.start, sentence.end),
    )


def plain_sentences(text: Text) -> Iterator[int]:
    """The formulas of those sentences in which every word that could describe a symbol is of this subject."""
    for sentence in text.sentences:
        strange = (word.text for word in text.split(sentence) if is_unknown(word) or word.has("unknown"))
        if all(text.words["harmless.traits"].fullmatch(word) for word in strange):
            yield from sentence.formulas
