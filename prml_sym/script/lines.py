"""One line of a script: what it says, what is known there, and where it was typed."""

from __future__ import annotations

import inspect
import os
from dataclasses import dataclass
from typing import Literal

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
    unreadable: str | None = None
    """Why the printed result could not be read. `statement` is then only a stand-in."""
    defect: str | None = None
    """Why the printed result lacks the form that was asked of it."""

    @property
    def claim(self) -> Claim | None:
        """What must be judged for this line; None for one that is taken as given."""
        if not isinstance(self.statement, Fact):
            return None
        if self.goal is not None:
            return Claim(self.goal, self.context.extended(self.statement))
        return Claim(self.statement, self.context) if self.role == "derived" or self.theorem else None


def shown_path(path: str) -> str:
    return os.path.relpath(path).replace(os.sep, "/")


def calling_place() -> Place:
    """The top-level statement that is running: a shared set-up's lines belong to the script that calls it."""
    frame = inspect.currentframe()
    assert frame is not None
    while frame.f_back is not None and frame.f_code.co_name != "<module>":
        frame = frame.f_back
    return Place(shown_path(frame.f_code.co_filename), frame.f_lineno)
