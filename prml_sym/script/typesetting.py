"""Scripts as a listing of LaTeX, as a document for pdflatex, or as Markdown that `check` reads back."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from typing import Any, Literal

from prml_sym.claims import Context, Premise
from prml_sym.latex.printing import SIGNS, declaration, to_latex
from prml_sym.script.exercise import Exercise
from prml_sym.script.lines import Line
from prml_sym.terms import nodes as t
from prml_sym.terms.substitution import expand, substitute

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
_OPENERS = {
    "definition": "Define",
    "assumption": "Assume",
    "derived": "Then",
    "sufficient": "It is enough that",
}


def typeset(exercises: Sequence[Exercise], style: Literal["plain", "standalone", "markdown"]) -> str:
    if style == "standalone":
        parts = [
            _PREAMBLE,
            *(part for exercise in exercises for part in _section(exercise)),
            r"\end{document}",
        ]
    else:
        write = _markdown if style == "markdown" else _listing
        parts = [part for exercise in exercises for part in write(exercise)]
    return "\n\n".join(part for part in parts if part) + "\n"


def _heading(exercise: Exercise) -> str:
    return f"Exercise {exercise.id}: {exercise.title}" if exercise.id[:1].isdigit() else exercise.title


def _justification(line: Line, previous: Line | None) -> str:
    """The line's own words or, where its role is not that of the line before, a word for the role."""
    if line.why or (previous is not None and previous.role == line.role):
        return "" if previous is not None and line.role == "cited" and line.why in previous.why else line.why
    return _OPENERS.get(line.role, "")


def _shown(line: Line) -> Any:
    """The statement, with each substitution written out where that says the same."""
    definitions = line.context.definitions

    def written_out(tree: Any) -> Any:
        tree = tree.map(written_out)
        if isinstance(tree, t.At):
            plain = substitute(tree.body, tree.bindings)
            return plain if expand(plain, definitions) == expand(tree, definitions) else tree
        return tree

    return written_out(line.statement)


def _with_previous(exercise: Exercise) -> Iterator[tuple[Line, Line | None]]:
    lines = [line for line in exercise.lines if not line.unreadable]
    return zip(lines, [None, *lines], strict=False)


def _declared(exercise: Exercise) -> list[str]:
    """Shapes, subsets and properties, as LaTeX relations."""
    defined = {line.statement.head.key for line in exercise.lines if isinstance(line.statement, t.Definition)}
    heads = [head for key, head in exercise.heads.items() if key not in defined]
    return [
        *(declaration(head) for head in heads if not head.scalar or head.arguments),
        *(rf"{to_latex(subset)} \subseteq {to_latex(subset.whole)}" for subset in exercise.subsets),
        *map(to_latex, exercise.properties),
    ]


def _notation(exercise: Exercise) -> str:
    declared = _declared(exercise)
    return "Let " + ", ".join(f"${relation}$" for relation in declared) + "." if declared else ""


def _block_ended(line: Line, previous: Line | None) -> bool:
    """Some hypothesis that an earlier line made is no longer in force."""
    if previous is None:
        return False
    made = (previous.statement,) if previous.claim is None and previous.role != "definition" else ()
    before = (fact for fact in (*previous.context.assumptions, *made) if not isinstance(fact, t.Member))
    return any(fact not in line.context.assumptions for fact in before)


def _listing(exercise: Exercise) -> Iterator[str]:
    yield f"% {_heading(exercise)}"
    for line in exercise.lines:
        words = " ".join((line.why or line.role).split())
        tag = rf" \tag{{{line.tag}}}" if line.tag else ""
        yield f"% {words}\n" + (
            "% unreadable" if line.unreadable else rf"\[ {to_latex(_shown(line))}{tag} \]"
        )


# A document


def _prose(text: str) -> str:
    pieces = re.split(r"(\$[^$]+\$)", text)
    return "".join(piece if odd % 2 else piece.translate(_TEX_SPECIALS) for odd, piece in enumerate(pieces))


def _section(exercise: Exercise) -> Iterator[str]:
    yield rf"\section*{{{_prose(_heading(exercise))}}}"
    yield _prose(exercise.statement)
    yield r"\textbf{Solution.} " + _notation(exercise)
    body = []
    for line, previous in _with_previous(exercise):
        words = _prose(_justification(line, previous))
        if _block_ended(line, previous):
            words = "\n" + r"\emph{The last local hypotheses end here.} " + words
        tag = rf"\tag{{{_prose(line.tag)}}}" if line.tag else ""
        display = rf"\begin{{equation*}}\fit{{{_broken(_shown(line))}}}{tag}\end{{equation*}}"
        body += [words, display] if words else [display]
    yield "\n".join(body)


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


# Markdown


def _directive(text: str) -> str:
    return f"<!-- prml-sym: {text} -->"


def _stated(premise: Premise) -> str:
    return _directive(f"{'define' if isinstance(premise, t.Definition) else 'assume'} {to_latex(premise)}")


def _expressible(context: Context) -> bool:
    """Directives cannot call a variable random, nor assume an equation of one chosen index."""
    chosen = {key for fact in context.assumptions if _is_range(fact) for key in fact.children[0].free}
    return not any(
        isinstance(fact, t.Random) or (fact.free & chosen and not _is_range(fact))
        for fact in context.assumptions
    )


def _is_range(fact: t.Fact) -> bool:
    return isinstance(fact, t.Member) and isinstance(fact.domain, t.Range) and fact.domain != t.NATURALS


def _markdown(exercise: Exercise) -> Iterator[str]:
    """A directive lasts to the end of its section, so a new section starts wherever a premise ends."""
    stated: list[Premise] | None = None
    for line, previous in _with_previous(exercise):
        context = line.context
        premises: list[Premise] = [*context.definitions]
        premises += [fact for fact in context.assumptions if fact not in exercise.properties]
        if stated is None or any(p not in premises and not _is_index_range(p) for p in stated):
            yield f"## {_heading(exercise)}" + ("" if stated is None else " (continued)")
            yield from () if stated is not None else (exercise.statement, _notation(exercise))
            yield "\n".join(_directive(f"assume {relation}") for relation in _declared(exercise))
            stated = []
        yield _justification(line, previous)
        checkable = line.role == "derived" and _expressible(context)
        fresh = [premise for premise in premises if premise not in stated]
        stated += fresh
        tag = rf" \tag{{{line.tag}}}" if line.tag else ""
        yield "\n".join([*map(_stated, fresh), _directive("claim" if checkable else "given")])
        yield f"$$\n{to_latex(_shown(line))}{tag}\n$$"


def _is_index_range(premise: Premise) -> bool:
    return isinstance(premise, t.Fact) and _is_range(premise)
