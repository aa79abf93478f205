"""Short write-ups whose lines are marked right, wrong or given, run through the whole of `check`."""

import re
from pathlib import Path
from typing import NamedTuple

from prml_sym.documents.project import read_text
from prml_sym.run.checking import Keys, check
from prml_sym.run.execution import Execution
from prml_sym.run.workers import Standby

PASSAGES = Path(__file__).parent / "passages"
VERIFIED = {"proved", "tested"}
_MARK = re.compile(r" *@@(right|wrong|given)$")
_EXECUTION = Execution(jobs=1, cache=False, standby=Standby())


class Passage(NamedTuple):
    name: str
    text: str
    marks: dict[int, str]


def passages(path):
    """Each opens with `=== NAME | kind | why`."""
    for chunk in re.split(r"^=== ", path.read_text("utf-8"), flags=re.M)[1:]:
        header, *lines = chunk.rstrip("\n").split("\n")
        marks = {number: found[1] for number, line in enumerate(lines, 1) if (found := _MARK.search(line))}
        yield Passage(
            header.split("|")[0].strip(), "".join(_MARK.sub("", line) + "\n" for line in lines), marks
        )


def checked(text, name="post.md"):
    report = check(read_text(text, name), Keys(), _EXECUTION, allow_empty=True)
    assert report.exit_status != 2, report.problems
    return report.steps


def outcome(mark, verdicts):
    """`hidden` is a wrong line that raises nothing."""
    if mark == "wrong":
        if verdicts & {"refuted", "unknown"}:
            return "best" if "refuted" in verdicts else "miss"
        return "unsound" if verdicts and verdicts <= VERIFIED else "hidden"
    if "refuted" in verdicts:
        return "unsound"
    is_settled = "unknown" not in verdicts and (verdicts & VERIFIED if mark == "right" else verdicts)
    return "best" if is_settled else "miss"


def assert_best(passage, may_miss):
    """Each marked line gets its best outcome, or is a miss whose passage and line are listed."""
    steps = checked(passage.text, passage.name)
    for line, mark in passage.marks.items():
        found = outcome(mark, {step.verdict for step in steps if step.place.line == line})
        assert found == "best" or (found == "miss" and (passage.name, line) in may_miss), (line, found)


def outcomes(path):
    """Each marked line's name, mark and outcome."""
    found = []
    for passage in passages(path):
        steps = checked(passage.text, passage.name)
        for line, mark in passage.marks.items():
            verdicts = {step.verdict for step in steps if step.place.line == line}
            found.append((f"{passage.name}:{line}", mark, outcome(mark, verdicts)))
    return found
