"""Gives each section the formulas of earlier sections that may define the symbols which it uses.

An exercise or an example has letters of its own, so it borrows nothing and lends only to its subsections.
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from prml_sym.documents import headings
from prml_sym.documents.model import Formula, Scope

_MOST_LENT, _MOST_FOR_A_SYMBOL = 16, 2
"""The latest formula for a symbol may be a result, behind which its definition stands."""
_ROW_STARTS = frozenset(("\\\\", r"\quad", r"\qquad"))
_EQUALS = frozenset(("=", r"\equiv", r"\triangleq", r"\doteq", r"\coloneqq"))
_SPACING = re.compile(r"\\(?:begin|label|tag) ?\{[^{}]*\}|\\(?:left|right)(?![a-z])|\\[,;! ]|[{}&: ]")
_HEAD = re.compile(r"((?:\\[A-Za-z]+ ?){0,3}[A-Za-z]{0,6})(?:[_^'(\[].{0,60})?")
_EXAMPLE = re.compile(r"example|例", re.IGNORECASE)


def with_earlier_definitions(scopes: Sequence[Scope]) -> list[Scope]:
    shared: dict[tuple[str, str], list[Formula]] = {}
    latest, linked = shared, []
    example: Scope | None = None
    for scope in scopes:
        formulas = scope.formulas
        path = formulas[0].place.path
        if _stands_alone(scope):
            example, latest = scope, dict(shared)
            linked.append(scope)
        else:
            if example is None or not _is_inside(scope, example):
                example, latest = None, shared
            linked.append(replace(scope, earlier=_needed(formulas, path, latest)) if latest else scope)
        # A later formula for the same left side is more likely derived from the first.
        first = {left: formula for formula in reversed(formulas) for left in _left_sides(formula)}
        for left, formula in first.items():
            latest[path, left] = [formula, *latest.pop((path, left), [])][:_MOST_FOR_A_SYMBOL]
    return linked


def _stands_alone(scope: Scope) -> bool:
    return bool(scope.exercise or headings.poses_problem(scope.title) or _EXAMPLE.search(scope.title))


def _is_inside(scope: Scope, outer: Scope) -> bool:
    """A subsection has the words of its section as one more preface."""
    return len(scope.preface) > len(outer.preface) and scope.preface[: len(outer.preface)] == outer.preface


def _text(tokens: Sequence[tuple[str, int, int, int]]) -> str:
    return _SPACING.sub("", "".join([token[0] for token in tokens]))


def _left_sides(formula: Formula) -> Iterator[str]:
    start: int | None = 0
    for place, token in enumerate(() if formula.fault else formula.tokens):
        if token[0] in _ROW_STARTS:
            start = place + 1
        elif token[0] in _EQUALS and start is not None:
            left = _text(formula.tokens[start:place])
            yield from [left] if (head := _HEAD.fullmatch(left)) and head[1] else []
            start = None


def _needed(
    formulas: list[Formula], path: str, latest: dict[tuple[str, str], list[Formula]]
) -> tuple[Formula, ...]:
    """The latest first, with those that they need in turn."""
    texts = ((formula.inline, _text(formula.tokens)) for formula in formulas)
    used = "".join(text for inline, text in texts if not inline or _HEAD.fullmatch(text))
    recent = [(left, own) for (file, left), own in list(latest.items())[:-200:-1] if file == path]
    found: dict[int, Formula] = {}
    for is_exact in (True, True, False, False):  # A letter may have more formulas than can be lent.
        for left, own in recent:
            if len(found) < _MOST_LENT and (left if is_exact else re.split(r"[_^(\[]", left)[0]) in used:
                found.update((id(formula), formula) for formula in own)
        used += "".join(_text(formula.tokens) for formula in found.values())
    ordered = {id(formula): formula for _, own in recent for formula in own if id(formula) in found}
    return tuple(ordered.values())
