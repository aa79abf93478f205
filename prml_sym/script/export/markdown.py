"""A script as Markdown that carries its own context, so that `check` reads it back.

Directives hold the whole context, so a display that is no claim is skipped, and adds nothing to it. So is a
step whose context or symbols would not survive the trip: it would not be what the script proves.
"""

from __future__ import annotations

import re
from collections.abc import Iterator

from prml_sym.claims import Context, Premise
from prml_sym.latex.printing import to_latex
from prml_sym.latex.reader import Notation
from prml_sym.latex.reading import read_claim
from prml_sym.latex.syntax.errors import Unreadable
from prml_sym.script.exercise import Exercise
from prml_sym.script.export.presenting import declared, heading, justification, notation, shown, with_previous
from prml_sym.script.lines import Line
from prml_sym.terms import nodes as t
from prml_sym.terms.node import Key
from prml_sym.terms.shapes import misfits
from prml_sym.terms.substitution import CircularDefinition, expand

_SIGNS = {
    "=": "=", "<": "&lt;", ">": "&gt;", r"\le": "≤", r"\leq": "≤", r"\ge": "≥", r"\geq": "≥", r"\ne": "≠",
    r"\neq": "≠", r"\in": "∈", r"\subseteq": "⊆", r"\succ": "≻", r"\sim": "∼", r"\propto": "∝",
}  # fmt: skip


class _Section:
    """The directives in force under one heading."""

    def __init__(self) -> None:
        self.premises: list[Premise] = []
        self._directives: list[str] = []
        self._definitions: list[t.Definition] = []
        self._reader = Notation()
        self._complete = True

    def direct(self, kind: str, relation: str) -> Iterator[str]:
        try:
            self._define(relation) if kind == "define" else self._reader.assume(relation)
        except (Unreadable, CircularDefinition):
            self._complete = False
            return
        self._directives.append(f"{kind} {relation}")
        yield _comment(self._directives[-1])

    def _define(self, relation: str) -> None:
        """Two names of a script, such as V_n and V_{n-1}, may be read as one family that needs itself."""
        definition = self._reader.define(relation)
        expand(definition.head, (*self._definitions, definition))
        self._definitions.append(definition)

    def state(self, premises: list[Premise]) -> Iterator[str]:
        for premise in premises:
            if premise not in self.premises:
                self.premises.append(premise)
                kind = "define" if isinstance(premise, t.Definition) else "assume"
                yield from self.direct(kind, to_latex(premise))

    def can_claim(self, line: Line) -> bool:
        if line.role != "derived" or not self._complete or _speaks_of_a_chosen_index(line.context):
            return False
        try:
            read = read_claim(to_latex(shown(line)), self._directives)
            unknowns = _unknowns(read.fact, read.context)
        except (Unreadable, CircularDefinition):
            return False
        fits = any(misfits(line.statement)) or not any(misfits(read.fact))
        return fits and unknowns == _unknowns(shown(line), line.context)


def markdown(exercise: Exercise) -> Iterator[str]:
    """A directive lasts to the end of its section, so a new section starts wherever a premise ends."""
    section = None
    for line, previous in with_previous(exercise):
        premises: list[Premise] = [*line.context.definitions]
        premises += [fact for fact in line.context.assumptions if fact not in exercise.properties]
        if section is None or any(p not in premises and not _is_range(p) for p in section.premises):
            yield f"## {heading(exercise.id, exercise.title)}" + (" (continued)" if section else "")
            yield from () if section else map(_commentary, (exercise.statement, notation(exercise)))
            section = _Section()
            yield "\n".join(text for each in declared(exercise) for text in section.direct("assume", each))
        yield _commentary(justification(line, previous))
        yield "\n".join([*section.state(premises), _comment("claim" if section.can_claim(line) else "skip")])
        tag = rf" \tag{{{line.tag}}}" if line.tag else ""
        yield f"$$\n{to_latex(shown(line))}{tag}\n$$"


def _commentary(prose: str) -> str:
    """With its relation signs outside the math, so that a remark is not taken for a hypothesis."""
    return re.sub(r"\$([^$]+)\$", lambda inline: " ".join(_cut_at_signs(inline[1])), prose)


def _cut_at_signs(latex: str) -> Iterator[str]:
    depth = start = 0
    for token in re.finditer(r"\\[A-Za-z]+|\\?.", latex):
        depth += (token[0][-1] in "{([") - (token[0][-1] in "})]")
        if depth == 0 and token[0] in _SIGNS:
            yield from _as_math(latex[start : token.start()])
            yield _SIGNS[token[0]]
            start = token.end()
    yield from _as_math(latex[start:])


def _as_math(latex: str) -> list[str]:
    return [f"${latex.strip()}$"] if latex.strip() else []


def _comment(text: str) -> str:
    return f"<!-- prml-sym: {text} -->"


def _unknowns(fact: Premise, context: Context) -> frozenset[Key]:
    return expand(fact, context.definitions).free


def _speaks_of_a_chosen_index(context: Context) -> bool:
    """In a directive, a free index stands for all its values."""
    chosen = {key for fact in context.assumptions if _is_range(fact) for key in fact.children[0].free}
    return any(fact.free & chosen and not _is_range(fact) for fact in context.assumptions)


def _is_range(fact: Premise) -> bool:
    return isinstance(fact, t.Member) and isinstance(fact.domain, t.Range) and fact.domain != t.NATURALS
