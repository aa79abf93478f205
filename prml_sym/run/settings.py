"""A project's settings, from `prml-sym.toml` or `[tool.prml-sym]` in `pyproject.toml`.

They are data from whoever wrote the project, so they name no script and no path outside it.
"""

from __future__ import annotations

from dataclasses import dataclass
from pathlib import Path
from typing import Any

from prml_sym.run.defaults import TIMEOUT, is_timeout
from prml_sym.run.errors import UsageError
from prml_sym.run.files import relative_name

VERSION = 1
_LISTS = ("paths", "exclude", "preambles", "assumptions")
_TEXTS = ("encoding", "baseline", "profile")
_KEYS = ("version", *_LISTS, *_TEXTS, "strict", "timeout")


@dataclass(frozen=True)
class Settings:
    root: Path
    """The project: the folder of the settings, or else the repository, or else the working directory."""
    file: str = "prml-sym.toml"
    paths: tuple[Path, ...] = ()
    exclude: tuple[str, ...] = ()
    preambles: tuple[Path, ...] = ()
    assumptions: tuple[str, ...] = ()
    encoding: str = "utf-8"
    baseline: Path | None = None
    profile: str | None = None
    strict: bool = False
    timeout: float = TIMEOUT


def find_settings(start: Path = Path()) -> Settings:
    """The nearest settings at or above `start`, within its repository."""
    start = start.resolve()
    for folder in (start, *start.parents):
        for file in (folder / "prml-sym.toml", folder / "pyproject.toml"):
            if file.is_file() and (table := _read_table(file)) is not None:
                return _settings(file, table)
        if (folder / ".git").exists():
            return Settings(folder)
    return Settings(Path.cwd() if start.is_relative_to(Path.cwd()) else start)


def _read_table(file: Path) -> Any:
    import tomllib

    _inside(file, file.name)
    try:
        document = tomllib.loads(file.read_text("utf-8-sig"))
    except (OSError, ValueError, RecursionError) as error:
        raise UsageError(f"{relative_name(file)}: {error}") from error
    if file.name != "pyproject.toml":
        return document
    tools = document.get("tool")
    if isinstance(tools, dict) and "prml_sym" in tools:
        raise UsageError(f"{relative_name(file)}: the table is [tool.prml-sym], with a hyphen")
    return tools.get("prml-sym") if isinstance(tools, dict) else None


def _settings(file: Path, table: Any) -> Settings:
    if complaint := _complaint(table):
        raise UsageError(f"{relative_name(file)}: {complaint}")
    return Settings(
        root=file.parent,
        file=relative_name(file),
        paths=tuple(_inside(file, path) for path in table.get("paths", ())),
        exclude=tuple(table.get("exclude", ())),
        preambles=tuple(_inside(file, path) for path in table.get("preambles", ())),
        assumptions=tuple(table.get("assumptions", ())),
        encoding=table.get("encoding", "utf-8"),
        baseline=_inside(file, table["baseline"]) if "baseline" in table else None,
        profile=table.get("profile"),
        strict=table.get("strict", False),
        timeout=table.get("timeout", TIMEOUT),
    )


def _complaint(table: Any) -> str | None:
    if not isinstance(table, dict):
        return "tool.prml-sym must be a table"
    if table.get("version", VERSION) != VERSION or table.get("version") is True:
        return (
            f"these settings are of version {table['version']!r}, and this prml-sym reads version {VERSION}"
        )
    for key, value in table.items():
        if key not in _KEYS:
            return f"unknown key `{key}`; the keys are {', '.join(_KEYS)}"
        if key in _LISTS and not (isinstance(value, list) and all(isinstance(each, str) for each in value)):
            return f"`{key}` must be a list of strings"
        if key in _TEXTS and not isinstance(value, str):
            return f"`{key}` must be a string"
    if not isinstance(table.get("strict", False), bool):
        return "`strict` must be true or false"
    if not is_timeout(table.get("timeout", TIMEOUT)):
        return "`timeout` must be a number of seconds above 0 and up to a million"
    return None


def _inside(file: Path, path: str) -> Path:
    if "\0" in path or not (file.parent / path).resolve().is_relative_to(file.parent):
        raise UsageError(f"{relative_name(file)}: `{path}` leads outside the project")
    return Path(relative_name(file.parent / path))
