"""Running a script to collect its lines. Nothing is judged here."""

from __future__ import annotations

import contextlib
import inspect
import runpy
import sys
import traceback
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from prml_sym.interop.scopes import set_aside
from prml_sym.results import Place, Problem
from prml_sym.script.catalogue import ScriptFile
from prml_sym.script.exercise import Exercise
from prml_sym.script.lines import shown_path


@dataclass(frozen=True)
class Loaded:
    exercise: Exercise | None
    problems: tuple[Problem, ...] = ()


def load(script: ScriptFile) -> Loaded:
    """A script that raises keeps the lines that it made before."""
    path = str(script.path.resolve())
    problems = []
    # What a script prints must not spoil a report.
    try:
        with _neighbours_of(Path(path)), contextlib.redirect_stdout(sys.stderr), set_aside():
            names = runpy.run_path(path)
    except (Exception, SystemExit) as error:
        names, line = _state_at(error, path)
        problems.append(Problem(Place(shown_path(path), line), f"{type(error).__name__}: {error}"))
    exercises = list(dict.fromkeys(value for value in names.values() if isinstance(value, Exercise)))
    if len(exercises) != 1:
        message = f"a script makes one Exercise at its top level, and this one makes {len(exercises)}"
        return Loaded(None, tuple(problems) or (Problem(Place(shown_path(path), 1), message),))
    exercise = exercises[0]
    exercise.id = script.exercise
    exercise.statement = exercise.statement or inspect.cleandoc(str(names.get("__doc__") or ""))
    return Loaded(exercise, tuple(problems))


@contextlib.contextmanager
def _neighbours_of(script: Path) -> Iterator[None]:
    """As under `python script.py`, a script can import its neighbours. They are forgotten after it."""
    loaded = set(sys.modules)
    sys.path.insert(0, str(script.parent))
    try:
        yield
    finally:
        sys.path.remove(str(script.parent))
        for name in sys.modules.keys() - loaded:
            if any((script.parent / f"{name.partition('.')[0]}{ending}").exists() for ending in ("", ".py")):
                del sys.modules[name]


def _state_at(error: BaseException, path: str) -> tuple[dict[str, object], int]:
    """The script's variables, and its line, when it raised."""
    frames = [pair for pair in traceback.walk_tb(error.__traceback__) if pair[0].f_code.co_filename == path]
    if frames:
        return frames[-1][0].f_globals, frames[-1][1]
    return {}, (error.lineno if isinstance(error, SyntaxError) else None) or 1
