"""Which steps a setback costs. Whatever was concluded about them, it was concluded without an answer."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from prml_sym.documents.model import Directive, Formula
from prml_sym.latex.tex.tokens import Token
from prml_sym.results import Place, Problem, Step
from prml_sym.run.setbacks import Cause, Setback

_SIGNS = {"=", "<", ">", r"\le", r"\leq", r"\ge", r"\geq", r"\ne", r"\neq", r"\equiv", r"\approx", r"\propto"}


def lost(step: Step, cause: Cause) -> Step:
    """The step with nothing left of its verdict."""
    bare = Step(step.place, step.latex, "unknown", cause.reason, cause.message, step.inline)
    return replace(bare, exercise=step.exercise, tag=step.tag, profile=step.profile)


def unplaced(place: Place, cause: Cause) -> Problem:
    """For a setback that no step can tell of."""
    return Problem(place, f"the check is incomplete here, because {cause.message}")


def places_lost(item: Formula | Directive, setback: Setback) -> set[Place]:
    """One sign, if it is known which was being judged; otherwise the whole item."""
    if setback.judging and setback.target.line:
        return {replace(item.place, line=setback.target.line, column=setback.target.column)}
    return {item.place, *(_place(item, token) for token in item.tokens)}


def outermost_signs(item: Formula | Directive) -> Iterator[Place]:
    """Found without the reader, which may be what failed."""
    depth = 0
    for token in item.tokens:
        depth += (token.text == "{") - (token.text == "}")
        if depth <= 0 and token.text in _SIGNS:
            yield _place(item, token)


def _place(item: Formula | Directive, token: Token) -> Place:
    return replace(item.place, line=token.line, column=token.column)
