"""Scripts as a listing of LaTeX, as a document for pdflatex, or as Markdown."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from typing import Literal

from prml_sym.script.exercise import Exercise
from prml_sym.script.export.book_style import BookStyle
from prml_sym.script.export.document import Part, document, solution
from prml_sym.script.export.layout import in_one_row
from prml_sym.script.export.markdown import markdown
from prml_sym.script.export.presenting import heading
from prml_sym.script.export.solution import Judgements, formula_of

Style = Literal["plain", "standalone", "markdown"]


def typeset(exercises: Sequence[Exercise], style: Style) -> str:
    """Without judging them, and so with no marks and no working."""
    return assembled([Part(each.id, each.title, text_of(each, style, {})) for each in exercises], style)


def text_of(exercise: Exercise, style: Style, judgements: Judgements) -> str:
    if style == "markdown":
        return _joined(markdown(exercise))
    return _joined((solution if style == "standalone" else _listing)(exercise, judgements))


def assembled(parts: Sequence[Part], style: Style, *, of_the_book: bool = False) -> str:
    texts = (
        document(parts, of_the_book=of_the_book) if style == "standalone" else (part.text for part in parts)
    )
    return _joined(texts) + "\n"


def _joined(paragraphs: Iterable[str]) -> str:
    return "\n\n".join(filter(None, paragraphs))


def _listing(exercise: Exercise, judgements: Judgements) -> Iterator[str]:
    yield f"% {' '.join(heading(exercise.id, exercise.title).split())}"
    style = BookStyle(exercise)
    for number, line in enumerate(exercise.lines):
        words = " ".join((line.words or line.role).split())
        tag = rf" \tag{{{line.tag}}}" if line.tag else ""
        formula = in_one_row(formula_of(line, judgements.get(number)), style)
        yield f"% {words}\n" + ("% unreadable" if line.unreadable else rf"\[ {formula}{tag} \]")
