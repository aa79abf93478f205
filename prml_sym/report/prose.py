"""Sentences as HTML with their mathematics typeset: our messages, and the author's own prose."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from html import escape

from prml_sym.documents.model import Formula
from prml_sym.latex.tex.tokens import spell
from prml_sym.report.mathml import as_code, as_mathml
from prml_sym.report.wording import printable

_LONGEST_LEAD = 320
_QUOTED = re.compile(r'(`[^`]*`|"[^"]*")')
_PIECE = re.compile(r"\\[a-zA-Z]+|\\.|.", re.DOTALL)
_SURELY_MATHEMATICS = re.compile(r"[\\^_{}]|^[=<>+]$|^[a-zA-Z]'*\(")
_PERHAPS_MATHEMATICS = re.compile(r"(?:[^a-zA-Z]|(?<![a-zA-Z'])[a-zA-Z](?![a-zA-Z']))+")
_ENDS_IN_OPERATOR = re.compile(r"[-=<>+(,]$|\\[a-zA-Z]+$")
_SENTENCE_END = re.compile(r"(?<=[.?!])\s+(?=[A-Z])|(?<=[。？！])|\n\s*\n")
_MARKUP = (
    (re.compile(r"\\(?:begin|end|label|[hv]space|index)\*?\{[^{}]*\}|<[a-z/!][^<>]*>|\0"), " "),
    (re.compile(r"\(\\(?:eq)?ref\{([^{}]*)\}\)|\\(?:eq|c|C|auto)?ref\{([^{}]*)\}"), r"(\1\2)"),
    (re.compile(r"!?\[([^\[\]]*)\]\([^()]*\)"), r"\1"),
    (re.compile(r"\\[a-zA-Z]+\*?|\\\\|[{}*`]|^\s*[>#]+", re.MULTILINE), ""),
    (re.compile(r"~|\\ "), " "),
)
_SLOT = "\ue000"
"""Stands for an inline formula while the prose is cut into sentences."""


def as_text(text: str) -> str:
    return escape(printable(text))


def _words(text: str) -> Iterator[str]:
    """A space inside braces parts no words."""
    word, depth = "", 0
    for piece in _PIECE.findall(text):
        depth = max(0, depth + (piece in ("{", r"\begin")) - (piece in ("}", r"\end")))
        if piece == " " and not depth:
            yield word
            word = ""
        else:
            word += piece
    yield word


def _runs(words: Sequence[str]) -> Iterator[tuple[bool, str]]:
    """Letters, numbers and signs are mathematics where they stand beside something that surely is."""
    run: list[str] = []
    for word in (*words, ""):
        is_article = word == "a" and not run
        if _SURELY_MATHEMATICS.search(word) or (_PERHAPS_MATHEMATICS.fullmatch(word) and not is_article):
            run.append(word)
            if not word.endswith((";", ":")) or word.endswith(("\\;", "\\:")):
                continue
            word = ""
        if len(run) > 1 and run[-1] == "a" and not _ENDS_IN_OPERATOR.search(run[-2].rstrip(",")):
            word = f"{run.pop()} {word}"
        if run:
            yield any(map(_SURELY_MATHEMATICS.search, run)), " ".join(run)
        yield False, word
        run = []


def _typeset(latex: str) -> str:
    core = re.sub(r"(?<!\\)[,;:.]$", "", latex)
    return as_mathml(core, inline=True) + as_text(latex[len(core) :])


def message(text: str) -> str:
    """A message has no delimiters round its LaTeX, so that it reads well on a terminal."""
    html = ""
    for number, part in enumerate(_QUOTED.split(text)):
        if number % 2:
            html += as_code(part[1:-1]) if part[0] == "`" else as_text(part)
        else:
            runs = (
                _typeset(run) if is_math else as_text(run) for is_math, run in _runs([*_words(part)]) if run
            )
            html += " " * part.startswith(" ") + " ".join(runs) + " " * part.endswith(" ")
    return html


def plain(prose: str) -> str:
    for pattern, replacement in _MARKUP:
        prose = pattern.sub(replacement, prose)
    return prose


def heading(title: str) -> str:
    parts = re.split(r"\$([^$]+)\$", title)
    return "".join(
        as_mathml(part, inline=True) if n % 2 else as_text(plain(part)) for n, part in enumerate(parts)
    )


def sentences(formulas: Sequence[Formula]) -> Iterator[tuple[str, Sequence[Formula]]]:
    """Each sentence that holds a formula or leads into one, with those formulas.

    Of `formulas`, only the last may be a display.
    """
    last = formulas[-1]
    pieces = [plain(each.before.replace(_SLOT, "")) for each in formulas]
    text = _SLOT.join(pieces) + _SLOT + plain(last.after.replace(_SLOT, "")) * last.inline
    if not last.inline:
        text = text[:-1].rstrip() + _SLOT
    taken = 0
    for sentence in _SENTENCE_END.split(text):
        if own := formulas[taken : taken + sentence.count(_SLOT)]:
            taken += len(own)
            first, *rest = sentence.split(_SLOT)
            first = first if len(first) <= _LONGEST_LEAD else "…" + first[-_LONGEST_LEAD:]
            typeset = (as_mathml(spell(each.tokens), inline=True) if each.inline else "" for each in own)
            html = "".join(
                math + as_text(words[:_LONGEST_LEAD]) for math, words in zip(typeset, rest, strict=True)
            )
            yield (as_text(first) + html).strip(), own
