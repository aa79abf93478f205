"""Front matter and the settings of site generators, as plain data. Nothing in them is run."""

from __future__ import annotations

import ast
import json
import re
import tomllib
import warnings

from prml_sym.documents import books

ENDINGS = (".yml", ".yaml", ".toml", ".json", ".py")
FRONT_TITLE = re.compile(r"^title ?[:=](.*)", re.MULTILINE)
_FRONT_MATTER = re.compile(
    r"\s*+(---|\+\+\+)[ \t]*\n(?=[\w\"'].*[:=]|#)((?:.*\n){1,1000}?)(?:\1|\.\.\.)[ \t]*(?:\n|\Z)"
)
_TITLE_KEYS = (
    "title",
    "subtitle",
    "description",
    "site_name",
    "site_description",
    "project",
    "series",
    "book",
)
_SECTIONS = ("book", "website", "project", "site", "params")


def parse(ending: str, text: str) -> object:
    """None for text that its own generator would refuse."""
    import yaml  # Slow to import, and many projects have no use for it.

    try:
        if ending == ".py":
            return _assignments(text)
        if ending == ".toml":
            return tomllib.loads(text)
        return json.loads(text) if ending == ".json" else yaml.load(text, yaml.BaseLoader)
    except (yaml.YAMLError, SyntaxError, ValueError, RecursionError, MemoryError):
        return None


def front_matter(text: str) -> str:
    """With its rules, or empty if there is none."""
    front = _FRONT_MATTER.match(text)
    return front[0] if front else ""


def front_data(front: str) -> object:
    match = _FRONT_MATTER.match(front)
    if match is None:
        return None
    return parse(".toml" if match[1] == "+++" else ".yml", "\n".join(map(str.rstrip, match[2].split("\n"))))


def front_titles(front: str) -> str:
    """Parsing is slow, so it is done only where it could find a book."""
    title = FRONT_TITLE.search(front)
    return (books.mentions_one(front) and titles(front_data(front))) or (title[1] if title else "")


def titles(data: object) -> str:
    """All that the data calls the work, or says of it. The sources that it lists are left out."""
    if not isinstance(data, dict):
        return ""
    tables = [data, *(data[key] for key in _SECTIONS if isinstance(data.get(key), dict))]
    return "\n".join(table[key] for table in tables for key in _TITLE_KEYS if isinstance(table.get(key), str))


def _assignments(text: str) -> dict[str, object]:
    """The literal parts of what a Python file assigns to its names."""
    with warnings.catch_warnings(action="ignore"):  # Python warns of LaTeX in a plain string.
        statements = ast.parse(text).body
    names: dict[str, object] = {}
    for statement in statements:
        if isinstance(statement, ast.Assign):
            for target in statement.targets:
                name = (
                    _literal(target.slice, names)
                    if isinstance(target, ast.Subscript)
                    else ast.unparse(target)
                )
                names[str(name)] = _literal(statement.value, names)
    return names


def _literal(node: ast.expr | None, names: dict[str, object]) -> object:
    match node:
        case ast.Dict(keys, values):
            pairs = zip(keys, values, strict=True)
            return {
                key.value: _literal(value, names) for key, value in pairs if isinstance(key, ast.Constant)
            }
        case ast.Call(ast.Name("dict"), [], keywords):
            return {keyword.arg: _literal(keyword.value, names) for keyword in keywords}
        case ast.List(elements) | ast.Tuple(elements):
            return [_literal(element, names) for element in elements]
        case ast.Name(name):
            return names.get(name)
        case ast.Constant(value):
            return value
    return None
