"""Takes macros from the configurations of MathJax and KaTeX. They are read as data, and never run."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from pathlib import Path

from prml_sym.documents import metadata
from prml_sym.documents.files import Files, Unreadable, real, shown
from prml_sym.documents.formats import format_of
from prml_sym.documents.markdown import MarkdownScanner
from prml_sym.documents.scanner import Scanner
from prml_sym.documents.source import Source
from prml_sym.documents.tex import TexScanner
from prml_sym.input_limits import LimitExceeded
from prml_sym.latex.tex.macros import Macros
from prml_sym.latex.tex.macros_input import MacroError
from prml_sym.results import Place, Problem

_TABLES = ("macros", "Macros", "katex_macros", "mathjax_macros")
_HEADERS = (
    *("header-includes", "include-in-header", "include-before-body", "include-after-body", "in_header"),
    *("before_body", "after_body", "extra_javascript", "additional-js", "html_js_files", "macros"),
    *("mathjax_config_path", "katex_options", "latex_macros", "imgmath_latex_preamble", "preamble"),
)
"""Settings whose strings are markup, scripts or LaTeX, or the names of files that hold them."""
_ASSET_FOLDERS = ("", "docs", "_static", "static", "_includes")
_SCRIPTS = (".js", ".mjs", ".cjs", ".ts", ".mts")
_SCRIPT = re.compile(r"<script\b([^<>]{0,500})>((?:[^<]|<(?!/?script))*+)", re.IGNORECASE)
_SOURCE = re.compile(r"\bsrc ?= ?[\"'](?:\{\{[^\"'{}]*(?:\}\}|[\"']))?([\w./-]+\.js)")
_PARTIAL = re.compile(r"\{%-? ?include +([\w./-]+)")
_COMMENT_OR_TABLE = re.compile(
    r"\"(?![Mm]acros\")(?:[^\"\\\n]|\\.)*+\"|'(?![Mm]acros')(?:[^'\\\n]|\\.)*+'|//.*|/\*(?:[^*]|\*(?!/))*+"
    r"|(?P<table>[\"']?\w*[Mm]acros[\"']?\s*+[:=]\s*+)(?=\{)"
)
_TEMPLATE = re.compile(r"(String\.raw)?`([^`]*)`")
_PHYSICS = re.compile(r"[\"'](?:\[tex\]/)?physics(?:\.js)?[\"']")
_KATEX_LINE = re.compile(r"^(\\[a-zA-Z]+):(.*)", re.MULTILINE)
_DEFINES = re.compile(r"\\(?:def|gdef|let|\w*command|Declare\w+|require|usepackage)\b")
_MAY_CONFIGURE = re.compile(r"[Mm]acros|<script|\{%-? ?include |\nmath:|header|-body|_body|\braw\b|=html")
_NAME = re.compile(r"\\?([a-zA-Z]+)")


def may_configure(page: str) -> bool:
    """A quick look, which saves most pages a second scan."""
    return _MAY_CONFIGURE.search(page) is not None


class Configuration:
    """Adds to `macros`. The files that it is told of are looked for in `folders`."""

    def __init__(self, macros: Macros, files: Files | None, folders: list[Path]) -> None:
        self.problems: list[Problem] = []
        self._macros = macros
        self._files = files
        self._folders = folders
        self._seen: set[Path] = set()

    def take_data(self, data: object, place: Place) -> None:
        for key, value, in_header in _entries(data):
            if key in _TABLES and isinstance(value, dict):
                self._take_table(value)
            elif key == "math" and isinstance(value, dict):  # MyST's table, and other generators' options.
                self._take_table({name: body for name, body in value.items() if str(name).startswith("\\")})
            elif key in ("packages", "[+]", "load") and value in ("physics", "[tex]/physics"):
                self._macros.load_package("physics")
            elif in_header and isinstance(value, str):
                self._take_named(value)
                self.take_markup(f"<script>{value}" if key == "katex_options" else value, place)

    def take_markup(self, markup: str, place: Place) -> None:
        for attributes, script in _SCRIPT.findall(markup):
            self._take_script(script, place)
            for name in _SOURCE.findall(attributes):
                self._take_named(name)
        for name in _PARTIAL.findall(markup):
            self._take_named(name)
        if _DEFINES.search(markup):
            flush_left = re.sub(r"(?m)^[ \t]+", "", markup)
            list(MarkdownScanner(Source(flush_left, place.path), self._macros).scan())

    def take_file(self, path: Path) -> None:
        if self._files is None or real(path) in self._seen:
            return
        self._seen.add(real(path))
        place, ending = Place(shown(path), 1), path.suffix.lower()
        try:
            text = self._files.read(path)
        except Unreadable as error:
            self.problems.append(Problem(place, f"no macros are taken from here: {error}", "warning"))
            return
        if ending in metadata.ENDINGS:
            self.take_data(metadata.parse(ending, text), place)
        elif ending in _SCRIPTS:
            self._take_script(text, place)
        elif katex := _KATEX_LINE.findall(text):
            self._take_table(dict(katex))
        elif format_of(path) == "tex":
            list(TexScanner(Source(text, place.path), self._macros).scan())
        else:
            self.take_markup(text, place)

    def _take_named(self, name: str) -> None:
        if self._files is None or not re.fullmatch(r"[\w ./-]{1,200}", name) or ".min." in name:
            return
        paths = (folder / assets / name.lstrip("/") for folder in self._folders for assets in _ASSET_FOLDERS)
        if found := next(filter(self._files.has, paths), None):
            self.take_file(found)

    def _take_script(self, script: str, place: Place) -> None:
        if _PHYSICS.search(script) and "MathJax" in script:
            self._macros.load_package("physics")
        if "acros" not in script:
            return
        import json5  # Slow to import, and few pages need it.

        script = _TEMPLATE.sub(lambda text: json.dumps(text[2]) if text[1] else text[0], script)
        for start in [mark.end() for mark in _COMMENT_OR_TABLE.finditer(script) if mark["table"]]:
            table = None
            with suppress(RecursionError):
                table, _, _ = json5.parse(script, start=start, consume_trailing=False)
            if not isinstance(table, dict):
                message = (
                    "the macros of this script are not taken, since they are not plain data; see --preamble"
                )
                self.problems.append(Problem(place, message, "warning"))
                return
            self._take_table(table)

    def _take_table(self, table: Mapping[object, object]) -> None:
        for name, meaning in table.items():
            if definition := _definition(str(name), meaning):
                with suppress(MacroError, LimitExceeded):  # It then stays unknown where it is used.
                    Scanner(Source(definition, ""), self._macros).read_tokens(0, len(definition))


def _definition(name: str, meaning: object) -> str | None:
    """MathJax lists a body, a number of parameters and a default. KaTeX and MyST count them in the body."""
    meaning = meaning.get("macro") if isinstance(meaning, dict) else meaning
    body, *rest = meaning if isinstance(meaning, list) and meaning else [meaning]
    command = _NAME.fullmatch(name)
    if command is None or not isinstance(body, str) or not all(isinstance(each, str | int) for each in rest):
        return None
    count = rest[0] if rest else max(re.findall(r"(?<![#\\])#([1-9])", body), default=0)
    default = "".join(f"[{each}]" for each in rest[1:2])
    return rf"\newcommand{{\{command[1]}}}[{count}]{default}{{{body}}}"


def _entries(data: object) -> Iterator[tuple[str, object, bool]]:
    """Each value with its key, and whether it lies under a header's. YAML's aliases are followed once."""
    pending: list[tuple[str, object, bool]] = [("", data, False)]
    seen: set[int] = set()
    while pending:
        key, value, in_header = entry = pending.pop()
        yield entry
        if isinstance(value, dict | list) and id(value) not in seen:
            seen.add(id(value))
            inner = value.items() if isinstance(value, dict) else [(key, each) for each in value]
            pending += reversed([(name, each, in_header or name in _HEADERS) for name, each in inner])
