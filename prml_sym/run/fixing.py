"""`--fix` and `--diff`: tries each mend in memory, and keeps those that a new check bears out."""

from __future__ import annotations

import codecs
import difflib
import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path

from prml_sym.documents.files import Unreadable, plain_text, real
from prml_sym.documents.formats import format_of
from prml_sym.documents.notebooks import markdown_cells
from prml_sym.documents.source import Source
from prml_sym.documents.stored import StoredText
from prml_sym.report.model import Report
from prml_sym.results import Fix, Step
from prml_sym.run.destinations import writing
from prml_sym.run.errors import UsageError
from prml_sym.run.files import write_atomically

Check = Callable[[Mapping[Path, str]], Report]
"""Checks the project with these texts in the place of their files."""

_MARKED_BOTH_WAYS = ("utf-16", "utf-32")
_STRENGTH = {"proved": 2, "tested": 1}
_LINE = re.compile(rb"[^\n]*\n|[^\n]+")


@dataclass
class File:
    """A write-up's bytes, and its text as mended so far."""

    name: str
    original: bytes
    encoding: str
    text: str
    is_mended: bool = False

    @staticmethod
    def decoded(name: str, content: bytes, encoding: str) -> File:
        """A byte-order mark stays in the text, so that it is written back as it came."""
        encoding = "utf-8" if format_of(Path(name)) == "notebook" else codecs.lookup(encoding).name
        encoding = encoding.removesuffix("-sig")
        if encoding in _MARKED_BOTH_WAYS:
            encoding += "-be" if content.startswith("\ufeff".encode(f"{encoding}-be")) else "-le"
        return File(name, content, encoding, content.decode(encoding))

    @property
    def content(self) -> bytes:
        return self.text.encode(self.encoding) if self.is_mended else self.original

    def after(self, fix: Fix) -> File | None:
        """None if the encoding lacks a new character, or would change the bytes of an old one."""
        text = StoredText(self.text, format_of(Path(self.name)) == "notebook").edited(fix)
        with suppress(UnicodeError):
            text.encode(self.encoding)
            if self.text.encode(self.encoding) == self.content:
                return replace(self, text=text, is_mended=True)
        return None

    def diff(self) -> bytes:
        """In the file's own bytes, for `git apply` or `patch -p1`."""
        names = (f"{side}/{self.name}".encode("utf-8", "surrogateescape") for side in "ab")
        old, new = (_LINE.findall(content) for content in (self.original, self.content))
        before, after = (name + b"\t" * (b" " in name) for name in names)
        lines = difflib.diff_bytes(difflib.unified_diff, old, new, before, after)
        return b"".join(
            line if line.endswith(b"\n") else line + b"\n\\ No newline at end of file\n" for line in lines
        )


@dataclass
class Mending:
    report: Report
    """Of the mended text."""
    files: dict[str, File] = field(default_factory=dict)
    applied: list[Step] = field(default_factory=list)
    withheld: dict[int, str] = field(default_factory=dict)
    """Why a step's mend was not applied, by the step's number."""

    def left_alone(self) -> Iterator[tuple[Step, str]]:
        steps = ((self.report.steps[number], why) for number, why in self.withheld.items())
        return ((step, why) for step, why in steps if step.verdict == "refuted")

    def write(self) -> None:
        """Nothing is written if any of the files has changed since it was read."""
        for file in self.files.values():
            with writing(file.name):
                if Path(file.name).read_bytes() != file.original:
                    raise _changed(file.name)
                open(file.name, "r+b").close()  # Replacing it would not ask whether it may be written.
        for file in self.files.values():
            with writing(file.name):
                write_atomically(Path(file.name), file.content)


def mend_all(report: Report, check: Check, encoding: str, stdin: File | None = None) -> Mending:
    """`report` is what `check` gives with no text replaced. With `stdin`, no other file is mended."""

    def load(name: str) -> File | None:
        if stdin:
            return stdin if name == stdin.name else None
        return _as_checked(name, encoding, report)

    mending = Mending(report)
    tried: set[int] = set()
    while found := next(_untried(mending.report, tried), None):
        number, step = found
        tried.add(number)
        if why := _apply(mending, number, check, load):
            mending.withheld[number] = why
        else:
            mending.applied.append(step)
    return mending


def _as_checked(name: str, encoding: str, report: Report) -> File:
    with suppress(OSError, UnicodeError, Unreadable):
        file = File.decoded(name, Path(name).read_bytes(), encoding)
        text = plain_text(file.text)
        sources = markdown_cells(text, name) if format_of(Path(name)) == "notebook" else [Source(text, name)]
        if {each.cell: each.text for each in sources} == {
            cell: text for (path, cell), text in report.sources.items() if path == name
        }:
            return file
    raise _changed(name)


def _changed(name: str) -> UsageError:
    return UsageError(f"{name}: it changed during the check, so no mend was applied")


def _untried(report: Report, tried: set[int]) -> Iterator[tuple[int, Step]]:
    """A mend adds no step and takes none away, so a step keeps its number."""
    steps = enumerate(report.steps)
    return ((n, step) for n, step in steps if step.verdict == "refuted" and step.mend and n not in tried)


def _apply(mending: Mending, number: int, check: Check, load: Callable[[str], File | None]) -> str | None:
    """Returns why not, if it is not applied."""
    step = mending.report.steps[number]
    if step.mend and step.mend.rival:
        return f"it is not the only small one: {step.mend.rival} holds too"
    if step.fix is None:
        return "it lies in a macro's body, or across a comment or a row's end"
    name = step.fix.start.path
    if (file := mending.files.get(name) or load(name)) is None:
        return "it is in another file than standard input"
    if (edited := file.after(step.fix)) is None:
        return f"the file could not be written back in {file.encoding}, byte for byte"
    mended = mending.files | {name: edited}
    after = check({real(Path(each.name)): each.text for each in mended.values()})
    if harm := _harm(mending.report, after, number):
        return harm
    mending.report, mending.files = after, mended
    return None


def _harm(before: Report, after: Report, number: int) -> str | None:
    if len(after.steps) != len(before.steps) or len(after.problems) > len(before.problems):
        return "the text would then be read differently"
    if not after.steps[number].verified:
        return "the step would still not be verified"
    for old, new in zip(before.steps, after.steps, strict=True):
        if _STRENGTH.get(new.verdict, 0) < _STRENGTH.get(old.verdict, 0):
            return f"the step on line {old.place.line} of {old.place.path} would no longer be {old.verdict}"
    return None
