"""What a run found, as plain text and numbers. It imports no mathematics, so a cached run loads none."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal

Outcome = Literal["proved", "tested", "refuted", "given", "unknown"]
OUTCOMES: tuple[Outcome, ...] = ("proved", "tested", "refuted", "given", "unknown")


@dataclass(frozen=True)
class Place:
    """Lines and columns count from 1, columns in characters; in a notebook, within `cell`."""

    path: str
    line: int
    column: int = 1
    cell: int | None = None


@dataclass(frozen=True)
class Mend:
    """The edit that makes a step hold, in tokens: `tokens` take the place of `side[first:end]`."""

    side: tuple[tuple[str, Place], ...]
    """The side, or the sign, that it changes, with macros expanded."""
    first: int
    end: int
    tokens: tuple[str, ...]
    rival: str | None = None
    """The step after another small edit, which holds too. Only `--fix` and `--diff` look for one."""


@dataclass(frozen=True)
class Fix:
    """An edit of the author's own text: `text` takes the place of all from `start` up to `end`."""

    start: Place
    end: Place
    text: str


@dataclass(frozen=True)
class Step:
    """One relation sign with its two sides, and its verdict. `place` is that of the sign."""

    place: Place
    latex: str
    verdict: Outcome
    reason: str | None = None
    """For `given`: definition, assumption, condition, quotation, cited, marked, skipped or mentioned."""
    message: str = ""
    inline: bool = False
    exercise: str | None = None
    tag: str | None = None
    conditions: tuple[str, ...] = ()
    depends_on: tuple[Place, ...] = ()
    samples: int = 0
    counterexample: tuple[tuple[str, str], ...] | None = None
    sides: tuple[str, str] | None = None
    """The values of the left and the right side at the counterexample."""
    difference: str | None = None
    """Left minus right, simplified, in LaTeX."""
    suggestion: str | None = None
    help: str | None = None
    """What the suggestion changes or, for an `unknown` step, what would settle it."""
    span: tuple[Place, Place] | None = None
    """The first character to mark and the one after the last: the edit of a suggestion, or else the step."""
    explanation: tuple[tuple[str, str], ...] = ()
    """Headed lines for `explain`: the reading, the shapes, the context."""
    assumes: tuple[tuple[str, str], ...] = ()
    """Each premise that the author did not write as a formula: its LaTeX, and words, profile or script."""
    profile: str | None = None
    extent: tuple[Place, Place] | None = None
    """The whole step, whatever `span` marks."""
    mend: Mend | None = None
    fix: Fix | None = None
    """The mend as an edit of the file. One that lies in a macro's body has none."""
    directives: tuple[str, ...] = ()
    """Those under which a `conditional` step holds, such as "assume x > 0"."""

    @property
    def lost(self) -> bool:
        """A limit, a dead worker or a bug kept it from being checked."""
        return self.verdict == "unknown" and self.reason in ("timeout", "crashed", "conflict")

    @property
    def trusted(self) -> bool:
        """A result that was taken on trust, as against a definition or a hypothesis."""
        return self.verdict == "given" and self.reason in ("quotation", "cited", "marked", "skipped")

    @property
    def verified(self) -> bool:
        return self.verdict in ("proved", "tested")

    @property
    def suspect(self) -> bool:
        """Probably a slip, though the evidence falls short of a refutation."""
        return self.verdict == "unknown" and self.reason == "suspect"


@dataclass(frozen=True)
class Problem:
    """Bad input that is not a step: a missing file, a misspelt directive. An error gives exit status 2."""

    place: Place
    message: str
    severity: Literal["error", "warning"] = "error"


@dataclass(frozen=True)
class Mutant:
    """A script's printed result with one token changed. A survivor was proved, yet has a counterexample."""

    place: Place
    latex: str
    fate: Literal["killed", "still_true", "not_refuted", "survived"]
