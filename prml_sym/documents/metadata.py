"""Front matter and the settings of site generators, as plain data. Nothing in them is run."""

from __future__ import annotations

import ast
import json
import re
import tomllib
import warnings

_FRONT_MATTER = re.compile(
    r"(---|\+\+\+)[ \t]*\n(?=[\w\"'].*[:=]|#)((?:.*\n){1,200}?)(?:\1|\.\.\.)[ \t]*(?:\n|\Z)"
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


def front_matter(text: str) -> tuple[object, int]:
    """Its data, and the offset of the text after it."""
    front = _FRONT_MATTER.match(text)
    if front is None:
        return None, 0
    data = parse(".toml" if front[1] == "+++" else ".yml", front[2])
    return data, front.end()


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
    return {
        target.id: _literal(statement.value)
        for statement in statements
        if isinstance(statement, ast.Assign)
        for target in statement.targets
        if isinstance(target, ast.Name)
    }


def _literal(node: ast.expr | None) -> object:
    if isinstance(node, ast.Dict):
        return {
            str(_literal(key)): _literal(value) for key, value in zip(node.keys, node.values, strict=True)
        }
    if isinstance(node, ast.List | ast.Tuple):
        return [_literal(element) for element in node.elts]
    return node.value if isinstance(node, ast.Constant) else None
