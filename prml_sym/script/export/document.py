"""Scripts as a solution manual for pdflatex."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from prml_sym.script.exercise import Exercise
from prml_sym.script.export.book_style import BookStyle
from prml_sym.script.export.layout import displayed, in_one_row, is_short, share_a_row
from prml_sym.script.export.presenting import heading, notation
from prml_sym.script.export.solution import Formula, Judgements, Sentence, sentences

_PREAMBLE = r"""\documentclass[11pt]{article}
\usepackage[a4paper,margin=25mm]{geometry}
\usepackage{amsmath,amssymb,graphicx,color,multicol}
\setlength{\parindent}{0pt}
\setlength{\parskip}{0.5em}
\setlength{\emergencystretch}{3em}
\setlength{\jot}{6pt}
\allowdisplaybreaks
\raggedbottom
\pagestyle{myheadings}
% A display that is still too wide after breaking is scaled to the line.
\newsavebox{\stepbox}
\newcommand{\fit}[1]{\sbox{\stepbox}{$\displaystyle #1$}%
  \ifdim\wd\stepbox>0.88\linewidth\resizebox{0.88\linewidth}{!}{\usebox{\stepbox}}\else\usebox{\stepbox}\fi}
\newcommand{\quiet}[1]{\textcolor[gray]{0.45}{\scriptsize #1}}
\newcommand{\proved}{\quiet{$\checkmark$}}
\newcommand{\tested}{\quiet{$\circ$}}
\newcommand{\cited}{\quiet{$\dagger$}}
\newcommand{\unknown}{\textcolor{red}{\bfseries ?}}
\newcommand{\refuted}{\textcolor{red}{\small false}}
\newenvironment{local}{\list{}{\leftmargin=2em\topsep=0pt\parsep=\parskip}\item\relax}{\endlist}
\makeatletter
\renewcommand{\l@section}[2]{\addpenalty{-100}\addvspace{0.8em}{\bfseries #1\hfill #2\par}\nobreak}
\renewcommand{\l@subsection}{\@dottedtocline{2}{0em}{3em}}
\newcommand{\contents}{\section*{Contents}
  \begin{multicols}{2}\footnotesize\setlength{\parskip}{0pt}\@starttoc{toc}\end{multicols}}
\makeatother"""
_TEX_SPECIALS = str.maketrans(
    {
        **{character: "\\" + character for character in "#$%&_{}"},
        "\\": r"\textbackslash{}",
        "^": r"\^{}",
        "~": r"\~{}",
        "<": "$<$",
        ">": "$>$",
        "|": "$|$",
    }
)
_TRANSPOSE = re.compile(r"(\\(?:mathbf|boldsymbol)(?:\{[^{}]*\}|\\[A-Za-z]+)(?:_\w|_\{[^{}]*\})?)\^T")
"""In prose it is set upright, as in the formulas."""
_LEGEND = {
    r"\proved": r"\proved{} marks a step that is proved",
    r"\tested": r"\tested{} marks a step that is only tested, at sampled points",
    r"\cited": r"\cited{} marks a result that is cited",
    r"\unknown": r"\unknown{} marks a step that could not be checked",
    r"\refuted": r"\refuted{} marks a step that does not hold",
    r"\succ 0": r"$\mathbf{A} \succ 0$ says that a matrix is positive definite",
    r"\succeq 0": r"$\mathbf{A} \succeq 0$ says that a matrix is positive semidefinite",
    r"\begin{local}": "what is assumed or defined in an indented passage holds only there",
}
_DEEPEST = 5
"""LaTeX nests no more than six lists."""
_BOOK = "Pattern Recognition and Machine Learning"
_CHAPTERS = (
    *("Introduction", "Probability distributions", "Linear models for regression"),
    *("Linear models for classification", "Neural networks", "Kernel methods", "Sparse kernel machines"),
    *("Graphical models", "Mixture models and EM", "Approximate inference", "Sampling methods"),
    *("Continuous latent variables", "Sequential data", "Combining models"),
)


class Part(NamedTuple):
    """One exercise, typeset."""

    id: str
    title: str
    text: str


def document(parts: Sequence[Part], *, of_the_book: bool) -> Iterator[str]:
    """The contents appear when pdflatex is run for the second time."""
    yield _PREAMBLE
    chapters = [(number, list(own)) for number, own in groupby(parts, key=_chapter)]
    if len(parts) == 1:
        title = _prose(heading(parts[0].id, parts[0].title))
    else:
        title = rf"Solutions to exercises of\\ \emph{{{_BOOK}}}" if of_the_book else "Solutions"
    yield rf"\title{{{title}}}\author{{}}\date{{}}"
    yield "\\begin{document}\n\\maketitle"
    if keys := [words for mark, words in _LEGEND.items() if any(mark in part.text for part in parts)]:
        legend = "; ".join(keys)
        yield rf"{{\small {legend[0].upper()}{legend[1:]}.}}"
    if len(parts) == 1:
        yield parts[0].text
    else:
        yield r"\contents"
        for number, own in chapters:
            yield from _chapter_of(number, own, of_the_book)
    yield r"\end{document}"


def _chapter(part: Part) -> int | None:
    return int(found[1]) if (found := re.fullmatch(r"(\d+)\.\d+", part.id)) else None


def _chapter_of(number: int | None, parts: list[Part], of_the_book: bool) -> Iterator[str]:
    if number is not None:
        name = f"Chapter {number}" + (f": {_CHAPTERS[number - 1]}" if of_the_book else "")
        yield rf"\clearpage\section*{{{name}}}\markright{{{name}}}" + _listed("section", name)
    for part in parts:
        label = rf"\protect\numberline{{{part.id}}}" if number is not None else ""
        entry = _listed("subsection", label + _prose(part.title))
        yield rf"\subsection*{{{_prose(heading(part.id, part.title))}}}{entry}"
        yield part.text


def _listed(level: str, entry: str) -> str:
    return rf"\addcontentsline{{toc}}{{{level}}}{{{entry}}}"


def _prose(text: str) -> str:
    pieces = re.split(r"(\$[^$]+\$)", text)
    return "".join(
        _TRANSPOSE.sub(r"\1^{\\mathrm{T}}", piece) if odd % 2 else piece.translate(_TEX_SPECIALS)
        for odd, piece in enumerate(pieces)
    )


def solution(exercise: Exercise, judgements: Judgements) -> Iterator[str]:
    style = BookStyle(exercise)
    yield _prose(exercise.statement)
    told = list(sentences(exercise, judgements))
    lines = [r"\textbf{Solution.} " + _prose(notation(exercise, style))]
    inside: tuple[int, ...] = ()
    for sentence, following in zip(told, [*told[1:], None], strict=False):
        blocks = sentence.blocks[:_DEEPEST]
        lines += [r"\end{local}"] * len(set(inside) - set(blocks)) + [r"\begin{local}"] * len(
            set(blocks) - set(inside)
        )
        inside = blocks
        ending = "," if following and following.runs_on else "."
        lines.append(_sentence(sentence, style, ending, is_last=following is None))
    yield "\n".join([*lines, *[r"\end{local}"] * len(inside)])


def _sentence(sentence: Sentence, style: BookStyle, ending: str, *, is_last: bool) -> str:
    words, formulas = _prose(sentence.words), sentence.formulas
    if all(is_short(formula, style) for formula in formulas) and not is_last:
        endings = [*[","] * (len(formulas) - 2), *[""] * (len(formulas) > 1), ending]
        texts = [_inline(formula, style, end) for formula, end in zip(formulas, endings, strict=True)]
        listed = " ".join(texts[:-1]) + " and " * (len(texts) > 1) + texts[-1]
        return f"{words} {listed}"
    if formulas[1:] and share_a_row(formulas, style):
        row = r", \qquad ".join(in_one_row(formula, style) for formula in formulas) + ending
        return f"{words}\n\\begin{{equation*}}{_labelled(row, formulas[0])}\\end{{equation*}}"
    endings = [*[","] * (len(formulas) - 1), ending]
    rows = " \\\\\n".join(
        _labelled(displayed(formula, style, end), formula)
        for formula, end in zip(formulas, endings, strict=True)
    )
    environment = "gather*" if len(formulas) > 1 else "equation*"
    return f"{words}\n\\begin{{{environment}}}{rows}\\end{{{environment}}}"


def _inline(formula: Formula, style: BookStyle, punctuation: str) -> str:
    latex = in_one_row(formula, style).replace(r", \quad ", "$ for $", 1).replace(r"\quad", r"\ ")
    return f"${latex}${punctuation}" + (rf"\,\{formula.mark}{{}}" if formula.mark else "")


def _labelled(row: str, formula: Formula) -> str:
    label = f"({_prose(formula.tag)})" if formula.tag else ""
    label += rf"\,\rlap{{\ \ \{formula.mark}}}" if formula.mark else ""
    return rf"\fit{{{row}}}" + (rf"\tag*{{{label}}}" if label else "")
