"""What the words on an opening fence, or a directive's name, say that its block holds."""

from __future__ import annotations

import re
from typing import Literal, NamedTuple

from prml_sym.documents import containers
from prml_sym.documents.formats import Format

Kind = Literal["code", "math", "container", "end", "include", "rst", "html"]

_CODE_DIRECTIVES = """
    code code-block code-cell code-tab sourcecode literalinclude parsed-literal highlight doctest testcode
    testoutput testsetup testcleanup ipython jupyter-execute jupyter-input jupyter-output nbinput nboutput
    raw-cell plot program-output command-output graphviz digraph graph mermaid tikz uml productionlist toctree
    bibliography tableofcontents image index meta eval exec comment todo
    r python julia bash sh sql rcpp stan js css ojs dot c cpp matlab octave scala ruby haskell verbatim cat
"""
_DIRECTIVES: dict[str, Kind] = {
    **dict.fromkeys(_CODE_DIRECTIVES.split(), "code"),
    "math": "math",
    "include": "include",
    "eval-rst": "rst",
    "eval_rst": "rst",
    "raw": "html",
}
_LANGUAGES: dict[str, Kind] = {
    **dict.fromkeys(("math", "katex", "{.math}", "{=latex}", "{=tex}"), "math"),
    "{=html}": "html",
    "eval_rst": "rst",
    "mdx-code-block": "container",
}
_PROSE_CHUNKS = ("block", "block2", "asis")
_BRACED = re.compile(r"\{([\w:-]+)\}(.*)")
_CHUNK = re.compile(r"\{(\w+)[ ,}]")
_CHILD = re.compile(r"\bchild ?= ?[\"']([^\"']+)")
_TITLE = re.compile(r"\b(?:title|name) ?= ?(?:\"([^\"]*)|'([^']*))")
_CLASS = re.compile(r"(?<![^\s{])(?:\.([\w-]+)|#([a-z]+)-)")
_WORDS = re.compile(r"([\w-]*)[ |]*+(.*)")


class Fence(NamedTuple):
    kind: Kind
    name: str = ""
    argument: str = ""
    """A container's title, the file to include, or the first line of a formula."""
    takes_options: bool = False
    titled_by_heading: bool = False


def directive_kind(name: str) -> Kind:
    """Of a directive of Sphinx or MyST. Extensions bring many that hold prose, and few that hold code."""
    return _DIRECTIVES.get(name.lower(), "container")


def read_fence(info: str, dialect: Format, is_box: bool = False) -> Fence:
    """`is_box` is for colons and the like, which hold prose unless they say otherwise."""
    info = info.strip()
    language, _, rest = info.partition(" ")
    chunk = _CHUNK.match(info)
    if chunk and (dialect == "knitr" or (chunk[1] == "r" and not is_box)):
        return _chunk(chunk[1], info)
    if directive := _BRACED.fullmatch(info):
        return Fence(directive_kind(directive[1]), directive[1], directive[2].strip(), takes_options=True)
    if language in _LANGUAGES:
        return Fence(_LANGUAGES[language])
    if is_box:
        return _div(info) if info.startswith("{") else _named(info)
    if language == "admonish":
        return _named(rest)
    return Fence("container", language, rest) if language.startswith("ad-") else Fence("code")


def _title(attributes: str) -> str:
    title = _TITLE.search(attributes)
    return title[1] or title[2] or "" if title else ""


def _chunk(engine: str, info: str) -> Fence:
    if child := _CHILD.search(info):
        return Fence("include", argument=child[1])
    if engine in _PROSE_CHUNKS or containers.kind_of(engine):
        return Fence("container", engine, _title(info))
    return Fence("math", takes_options=True) if engine == "math" else Fence("code")


def _div(attributes: str) -> Fence:
    names = [by_class or by_id for by_class, by_id in _CLASS.findall(attributes)]
    boxes = [*filter(containers.kind_of, names), *(name for name in names if name.startswith("callout"))]
    return Fence("container", boxes[0] if boxes else "", _title(attributes), titled_by_heading=bool(boxes))


def _named(info: str) -> Fence:
    """Such as `theorem "Bayes"`, `tip[Why]` or `note title="Proof"`."""
    name, rest = words.groups() if (words := _WORDS.match(info)) else ("", "")
    return Fence("container", name, _title(rest) if "=" in rest and "$" not in rest else rest.strip('"[] '))
