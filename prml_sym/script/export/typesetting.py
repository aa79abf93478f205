"""Scripts as a listing of LaTeX, as a document for pdflatex, or as Markdown."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Literal

from prml_sym.latex.printing import to_latex
from prml_sym.script.exercise import Exercise
from prml_sym.script.export.document import document
from prml_sym.script.export.markdown import markdown
from prml_sym.script.export.presenting import heading, shown


def typeset(exercises: Sequence[Exercise], style: Literal["plain", "standalone", "markdown"]) -> str:
    if style == "standalone":
        parts = document(exercises)
    else:
        write = markdown if style == "markdown" else _listing
        parts = (part for exercise in exercises for part in write(exercise))
    return "\n\n".join(part for part in parts if part) + "\n"


def _listing(exercise: Exercise) -> Iterator[str]:
    yield f"% {heading(exercise)}"
    for line in exercise.lines:
        words = " ".join((line.words or line.role).split())
        tag = rf" \tag{{{line.tag}}}" if line.tag else ""
        yield f"% {words}\n" + ("% unreadable" if line.unreadable else rf"\[ {to_latex(shown(line))}{tag} \]")
