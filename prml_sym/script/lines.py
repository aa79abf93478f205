"""One line of a script: what it says, what is known there, and where it was typed."""

from __future__ import annotations

import inspect
import os
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from types import CodeType, FrameType
from typing import Literal, NamedTuple

from prml_sym.claims import Claim, Context, Premise
from prml_sym.results import Place
from prml_sym.terms.nodes import Fact

Role = Literal["definition", "assumption", "derived", "sufficient", "cited"]


@dataclass(frozen=True)
class Line:
    role: Role
    statement: Premise
    context: Context
    place: Place
    name: str
    """Unique in its script: the tag, or else the line's number among its kind."""
    tag: str | None = None
    why: str = ""
    blocks: tuple[int, ...] = ()
    """The `suppose` blocks that hold it, outermost first, each by the position of its first line."""
    goal: Fact | None = None
    """For a `sufficient` line: what the choice in `statement` makes true."""
    theorem: bool = False
    """A cited fact that is true of itself, so tested for a misquotation. Otherwise it is a hypothesis."""
    source: str | None = None
    """The name of the theorem that a `cited` line quotes."""
    unreadable: str | None = None
    """Why the printed result could not be read. `statement` is then only a stand-in."""
    defect: str | None = None
    """Why the printed result lacks the form that was asked of it."""

    @property
    def words(self) -> str:
        """Its justification, with the theorem that it quotes."""
        return f"Cited: {self.source}. {self.why}".strip() if self.source else self.why

    @property
    def claim(self) -> Claim | None:
        """What must be judged for this line; None for one that is taken as given."""
        if not isinstance(self.statement, Fact):
            return None
        if self.goal is not None:
            return Claim(self.goal, self.context.extended(self.statement))
        return Claim(self.statement, self.context) if self.role == "derived" or self.theorem else None


class Derivation(NamedTuple):
    """What judging needs of an exercise. It can be sent to a worker."""

    id: str
    lines: Sequence[Line]
    properties: Mapping[Fact, Place]


def shown_path(path: str) -> str:
    return os.path.relpath(path).replace(os.sep, "/")


def _caller(is_wanted: Callable[[FrameType], bool]) -> FrameType:
    frame = inspect.currentframe()
    assert frame is not None
    while frame.f_back is not None and not is_wanted(frame):
        frame = frame.f_back
    return frame


def calling_code() -> CodeType:
    """The user's function, script or notebook cell that has called into the package."""
    return _caller(lambda frame: not frame.f_globals.get("__name__", "").startswith("prml_sym.")).f_code


def calling_place(home: CodeType) -> Place:
    """The statement that is running in `home`, or else at top level.

    So a shared set-up's lines belong to the script that calls it.
    """
    frame = _caller(lambda frame: frame.f_code is home or frame.f_code.co_name == "<module>")
    return Place(shown_path(frame.f_code.co_filename), frame.f_lineno)
