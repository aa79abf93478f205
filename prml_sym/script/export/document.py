"""Scripts as a solution manual for pdflatex."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from typing import Any

from prml_sym.claims import Premise
from prml_sym.latex.printing import SIGNS, to_latex
from prml_sym.script.exercise import Exercise
from prml_sym.script.export.presenting import heading, justification, notation, shown, with_previous
from prml_sym.script.lines import Line
from prml_sym.terms import nodes as t
from prml_sym.terms.substitution import substitute

ROW_WIDTH = 62
"""Roughly how many glyphs fit on a line of the document."""

_PREAMBLE = r"""\documentclass[11pt]{article}
\usepackage[a4paper,margin=25mm]{geometry}
\usepackage{amsmath,amssymb,graphicx}
\setlength{\parindent}{0pt}
\setlength{\parskip}{0.5em}
\setlength{\emergencystretch}{3em}
% A display that is still too wide after breaking is scaled to the line.
\newsavebox{\stepbox}
\newcommand{\fit}[1]{\sbox{\stepbox}{$\displaystyle #1$}%
  \ifdim\wd\stepbox>0.88\linewidth\resizebox{0.88\linewidth}{!}{\usebox{\stepbox}}\else\usebox{\stepbox}\fi}
\begin{document}"""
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
_OPEN, _CLOSE = r"$\ulcorner$", r"$\lrcorner$"
_LEGEND = rf"{{\small What is assumed or defined between {_OPEN} and {_CLOSE} holds only there.}}"


def document(exercises: Sequence[Exercise]) -> Iterator[str]:
    yield _PREAMBLE
    if any(line.blocks for exercise in exercises for line in exercise.lines):
        yield _LEGEND
    for exercise in exercises:
        yield from _section(exercise)
    yield r"\end{document}"


def _prose(text: str) -> str:
    pieces = re.split(r"(\$[^$]+\$)", text)
    return "".join(piece if odd % 2 else piece.translate(_TEX_SPECIALS) for odd, piece in enumerate(pieces))


def _section(exercise: Exercise) -> Iterator[str]:
    yield rf"\section*{{{_prose(heading(exercise))}}}"
    yield _prose(exercise.statement)
    yield r"\textbf{Solution.} " + _prose(notation(exercise))
    pairs = list(with_previous(exercise))
    body = []
    for (line, previous), following in zip(pairs, [*(line for line, _ in pairs[1:]), None], strict=False):
        if words := _OPEN * _blocks_beyond(line, previous) + _prose(justification(line, previous)):
            body.append(words + r"\nopagebreak")
        marks = [f"({_prose(line.tag)})"] if line.tag else []
        marks += [_CLOSE] * _blocks_beyond(line, following)
        tag = rf"\tag*{{{' '.join(marks)}}}" if marks else ""
        body.append(rf"\begin{{equation*}}\fit{{{_broken(_spelt_out(shown(line)))}}}{tag}\end{{equation*}}")
    yield "\n".join(body)


def _blocks_beyond(line: Line, neighbour: Line | None) -> int:
    return len(set(line.blocks).difference(neighbour.blocks if neighbour else ()))


def _spelt_out(tree: Any) -> Any:
    """Stacked rows as books show them. The stand-ins are only for printing."""
    match tree:
        case t.Stack(t.Transpose(t.Stack(entry, column, width)), row, height) if width == height:
            limits = f"_{{{to_latex(row)},{to_latex(column)}=1}}^{{{to_latex(height)}}}"
            return t.Symbol(rf"\left[ {to_latex(_spelt_out(entry))} \right]{limits}", tree.shape)
        case t.Stack(body, row, height):
            first, last = (to_latex(_spelt_out(substitute(body, {row: end}))) for end in (t.ONE, height))
            return t.Symbol(rf"\begin{{pmatrix}} {first} \\ \vdots \\ {last} \end{{pmatrix}}", tree.shape)
    return tree.map(_spelt_out)


def _width(latex: str) -> int:
    """A guess at the number of glyphs."""
    bare = re.sub(
        r"\\(left|right|math[a-z]+|boldsymbol|operatorname|frac|wide[a-z]+|overline)|[{}_^ ]", "", latex
    )
    return len(re.sub(r"\\[A-Za-z]+", "x", bare))


def _broken(statement: Premise) -> str:
    """A long relation in rows: broken before its sign, and between the terms on the right."""
    whole = to_latex(statement)
    if isinstance(statement, t.Definition):
        statement = t.Relation("=", statement.head, statement.body)
    if not isinstance(statement, t.Relation) or _width(whole) <= ROW_WIDTH:
        return whole
    left = to_latex(statement.left)
    room = ROW_WIDTH - (_width(left) if _width(left) < ROW_WIDTH // 3 else 4)
    terms = statement.right.terms if isinstance(statement.right, t.Add) else (statement.right,)
    rows: list[tuple[t.Term, ...]] = [()]
    for term in terms:
        if rows[-1] and _width(to_latex(t.Add((*rows[-1], term)))) > room:
            rows.append(())
        rows[-1] += (term,)
    first, *later = (to_latex(t.Add(row)) for row in rows)
    start = f"{left} &" if _width(left) < ROW_WIDTH // 3 else rf"&{left} \\ &\quad "
    rest = "".join(rf" \\ &\qquad {'' if row.startswith('-') else '+ '}{row}" for row in later)
    return rf"\begin{{aligned}}{start}{SIGNS[statement.sign]} {first}{rest}\end{{aligned}}"
