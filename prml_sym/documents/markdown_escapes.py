"""Undoes what authors type to get LaTeX past a Markdown processor. The text keeps its length."""

from __future__ import annotations

import re

from prml_sym.documents.source import GAP

_ESCAPED_FILE = re.compile(r"\\\\[\])]|\\\\\\\\(?!\\)")
_ESCAPE = re.compile(r"\\{4}|\\{3}(?=\s)|\\\\[{}|,;!()_]?|\\.|&(?:lt|gt|amp|nbsp);|<br ?/?>")
_ALWAYS = {
    "\\" * 4: "\\\\",
    "\\" * 3: "\\\\",
    r"\\_": "_",
    **{"\\" + character: character for character in "_*^<>=+-"},
    "&lt;": "<",
    "&gt;": ">",
    "&amp;": "&",
    "&nbsp;": " ",
    **dict.fromkeys(("<br>", "<br/>", "<br />"), " "),
}
_DOUBLED_COMMAND = re.compile(r"(?<!\\)\\(\\[a-zA-Z]{2,})")
_SINGLE_COMMAND = re.compile(r"(?<!\\)\\[a-zA-Z]")


def is_escaped(text: str) -> bool:
    """Whether Markdown sees this file's formulas before MathJax does, so that backslashes are doubled."""
    return bool(_ESCAPED_FILE.search(text))


def unescape(formula: str, escaped_file: bool, in_table: bool) -> str:
    has_rows = "&" in formula or r"\begin" in formula
    doubled = escaped_file or r"\\}" in formula

    def replacement(match: re.Match[str]) -> str:
        typed = match[0]
        if typed in _ALWAYS:
            meant = _ALWAYS[typed]
        elif len(typed) == 3 and (doubled or (typed[2] in "|,;!" and not has_rows)):
            meant = typed[1:]
        elif typed in (r"\[", r"\]") or (typed == r"\|" and (escaped_file or in_table)):
            meant = typed[1]
        else:
            return typed
        return meant.ljust(len(typed), GAP)

    if (escaped_file or not has_rows) and not _SINGLE_COMMAND.search(formula):
        formula = _DOUBLED_COMMAND.sub(lambda match: match[1] + GAP, formula)
    return _ESCAPE.sub(replacement, formula)


def unquote(formula: str, depth: int) -> str:
    """Without the marks of a block quote that is `depth` deep."""
    marks = re.compile(rf"(?<=\n)(?:[ \t]*+>){{1,{depth}}}")
    return marks.sub(lambda match: " " * len(match[0]), formula)
