"""Labels and references as Quarto, bookdown, MyST and Sphinx write them, in LaTeX's form."""

from __future__ import annotations

import re

_NAME = r"\w(?:[\w:./-]{0,98}\w)?"
AFTER_DISPLAY = re.compile(
    rf"[ \t]*+(?:\((?![0-9.]+[a-z]?\))({_NAME})\)(?=[ \t]*+(?:\n|\Z))"
    rf"|\n?[ \t>]*+(?:\{{ ?#({_NAME})[^{{}}\n]{{0,100}}\}}|:eqlabel:`({_NAME})`))"
)
"""A bare number in brackets is left to the prose: it may as well cite the book."""
OPTION = re.compile(r"^[ \t>]*+:?(?:label|name): *[\"']?([^\s\"'{}\\]+)", re.MULTILINE)
ROLE = r"(?:\{(?P<myst_role>[\w:-]{1,30})\}|:(?P<role>[a-z][\w:-]{0,30}):)(?=`)"
REFERENCE = (
    rf"(?P<reference>\\@ref\({_NAME}\)|\[-?@eq[-:]{_NAME}\]|(?<!\w)-?@eq[-:]{_NAME}|\[\]\(#?{_NAME}\))"
)
_TO_EQUATIONS = ("eq", "eqref", "math:numref")
_TO_ANYTHING = ("ref", "numref", "prf:ref")


def cited(reference: str) -> str:
    name = reference.removeprefix("\\@ref").strip("[]()-@#")
    return rf"\eqref{{{name}}}"


def role_as_prose(role: str, content: str) -> str:
    target = content.rpartition("<")[2].rstrip(">")
    if role in _TO_EQUATIONS or role in _TO_ANYTHING:
        return rf"\{'eqref' if role in _TO_EQUATIONS else 'ref'}{{{target}}}"
    if role.startswith(("cite", "footcite")):
        return rf"\cite{{{content}}}"
    return content.partition("<")[0] if role in ("term", "abbr", "emphasis", "strong", "dfn") else ""
