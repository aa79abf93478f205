"""The kinds of file, by their endings in any letter case."""

from __future__ import annotations

import re
from pathlib import PurePath
from typing import Literal

Format = Literal["tex", "markdown", "knitr", "mdx", "notebook", "rst"]
"""`knitr` is the Markdown of R Markdown and Quarto, where a fence with braces is a chunk of code."""

WRITEUPS: dict[str, Format] = {
    ".tex": "tex",
    ".md": "markdown",
    ".markdown": "markdown",
    ".rmd": "knitr",
    ".qmd": "knitr",
    ".mdx": "mdx",
    ".ipynb": "notebook",
    ".rst": "rst",
}
_FORMATS: dict[str, Format] = {**WRITEUPS, ".sty": "tex", ".cls": "tex"}

_LATEX = (
    rb"\$\$[^$]{0,500}?=|\\\[[^$\[]{0,500}?=|\\\([^$\n]{0,200}?="
    rb"|\$[^\s$][^$\n=]{0,200}+=[^$\n]{0,200}+(?<! )\$"
    rb"|\\begin ?\{(?:equation|align|eqnarray|gather|multline)|\[tex:|<math[ >]|[\"']math/tex"
)
_IN_LATEX = ".html .htm .xhtml .org .rnw .rtex .jmd .ltx .latex .txt .textile .wiki .mediawiki .mdown .mkd"
_MATHEMATICS: dict[str, bytes] = {
    **dict.fromkeys(_IN_LATEX.split(), _LATEX),
    **dict.fromkeys((".adoc", ".asciidoc"), rb"\[(?:stem|latexmath|asciimath)\b|(?:stem|math):\[|" + _LATEX),
    ".typ": rb"\$[^$=]{0,500}+=[^$]{0,2000}+\$",
    ".lyx": rb"\\begin_inset Formula",
}
_CODE = re.compile(rb"<(script|style|pre|code)\b(?![^<>]{0,80}math/tex)(?:[^<]|<(?!/?\1))*+", re.IGNORECASE)
NOT_READ = frozenset(_MATHEMATICS)
"""Formats that may hold mathematics, and that a folder's search does not read."""


def format_of(path: PurePath, otherwise: Format = "markdown") -> Format:
    return _FORMATS.get(path.suffix.lower(), otherwise)


def holds_mathematics(ending: str, content: bytes) -> bool:
    return re.search(_MATHEMATICS[ending], _CODE.sub(b"", content)) is not None
