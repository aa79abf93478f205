"""Paths as a code host knows them: from the top of the repository, wherever the command was run."""

from __future__ import annotations

import os
from pathlib import Path


def path_in_repository(path: str) -> str:
    """The repository is the working directory's, or else the file's own, or else GitHub's workspace."""
    file, here = Path(os.path.abspath(path)), Path.cwd()
    tops = [folder for folder in (here, *here.parents, *file.parents) if os.path.exists(folder / ".git")]
    if workspace := os.environ.get("GITHUB_WORKSPACE"):
        tops.append(Path(os.path.realpath(workspace)))
    return next((file.relative_to(top).as_posix() for top in tops if file.is_relative_to(top)), path)
