"""Gives each scope the displays of other scopes that it refers to, by label or by a number such as (3.15).

A number with no dot, such as (1), is local to its scope. Of two displays with one name, the latest before the
scope is meant, or else the first.
"""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import replace

from prml_sym.documents.model import Formula, Scope

_NUMBER = r"[0-9A-Z]{1,2}(?:\.[0-9]{1,3}){1,2}[a-z*]?"
_NAME = re.compile(rf"\\label ?\{{([^{{}}]{{1,100}})\}}|\\tag\*? ?\{{\(?({_NUMBER})\)?\}}")
_REFERENCE = re.compile(
    rf"\\(?:eq|c|C|auto)?ref ?\{{([^{{}}]{{1,100}})\}}|(?:\(|[Ee]q\.|[Ee]quation|式)[ ~]?({_NUMBER})(?![0-9])"
)


def with_quotations(scopes: Sequence[Scope]) -> list[Scope]:
    if len(scopes) < 2:
        return list(scopes)
    surveys = [_survey(scope) for scope in scopes]
    nearest: dict[str, Formula] = {}
    for named, _ in reversed(surveys):
        nearest.update(named)
    linked = []
    for scope, (named, references) in zip(scopes, surveys, strict=True):
        found = (nearest[name] for name in references if name in nearest and name not in named)
        linked.append(replace(scope, quoted=tuple({id(formula): formula for formula in found}.values())))
        nearest.update(named)
    return linked


def _survey(scope: Scope) -> tuple[dict[str, Formula], list[str]]:
    named: dict[str, Formula] = {}
    texts = []
    formulas = [item for item in scope.items if isinstance(item, Formula)]
    for formula in formulas:
        text = "".join([token[0] for token in formula.tokens])
        texts += [formula.before, text]
        if not formula.inline and formula.fault is None:
            for label, number in _NAME.findall(text):
                named.setdefault(label or number, formula)
    texts.append(formulas[-1].after)
    return named, [label or number for label, number in _REFERENCE.findall("".join(texts))]
