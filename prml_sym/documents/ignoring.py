"""Patterns with gitignore's rules."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from pathlib import Path

from pathspec import GitIgnoreSpec


def is_pattern(line: str) -> bool:
    try:
        GitIgnoreSpec.from_lines([line])
    except (ValueError, re.error):
        return False
    return True


class Rules:
    """The patterns that stand in one folder. As in git, one that is malformed matches nothing."""

    def __init__(self, folder: Path, lines: Iterable[str]) -> None:
        self._folder = folder
        # For git, `a/**` is what lies in the folder. pathspec takes the folder too, and nothing could return.
        patterns = (line + "/*" * line.endswith("/**") for line in lines if is_pattern(line))
        self._spec = GitIgnoreSpec.from_lines(patterns)

    def ignores(self, path: Path, is_folder: bool) -> bool | None:
        """None where no pattern speaks of it."""
        name = path.relative_to(self._folder).as_posix()
        return self._spec.check_file(name + "/" * is_folder).include


def is_ignored(path: Path, is_folder: bool, nested: Sequence[Rules]) -> bool:
    """`nested` are of the folders above the path, outermost first. The innermost that speaks decides."""
    answers = (rules.ignores(path, is_folder) for rules in reversed(nested))
    return next((answer for answer in answers if answer is not None), False)
