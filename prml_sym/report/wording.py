"""The sentences that all formats share."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import PurePath

from prml_sym.report.model import Report, Severity
from prml_sym.results import Mutant, Outcome, Place, Problem, Step

# Controls, separators of lines, overrides of direction, and what XML and UTF-8 cannot hold.
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")
_PLAIN_MESSAGES: Mapping[Outcome, str] = {
    "proved": "this step is proved",
    "tested": "this step held at every sampled point",
    "refuted": "this step does not hold",
    "given": "this step is taken on trust",
    "unknown": "this step could not be decided",
}
MARKS: Mapping[Outcome, str] = {"proved": "✓", "tested": "≈", "refuted": "✗", "given": "•", "unknown": "?"}
_ORIGINS = {"words": "the text's words", "profile": "the profile", "script": "the exercise's script"}


def printable(text: str) -> str:
    """`text` on one line, with a harmless stand-in for each character that could steer a terminal."""
    return _UNPRINTABLE.sub(lambda found: " " if found[0] in "\t\n\r" else "\ufffd", text)


def locate(place: Place) -> str:
    """`path:line:column`. Line 0 stands for a whole file."""
    cell = f":cell {place.cell}" if place.cell is not None else ""
    return f"{place.path}{cell}:{place.line}:{place.column}" if place.line else place.path


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"


def tally(counts: Mapping[Outcome, int]) -> str:
    return ", ".join(f"{number} {outcome}" for outcome, number in counts.items())


def last_line(report: Report) -> str:
    errors = sum(problem.severity == "error" for problem in report.problems)
    parts = [f"{counted(len(report.steps), 'step')}: {tally(report.summary)}"]
    if suspects := sum(step.suspect for step in report.steps):
        parts.append(counted(suspects, "suspected slip"))
    if trusted := sum(step.trusted for step in report.steps):
        parts.append(f"{counted(trusted, 'result')} taken on trust")
    if report.fallen:
        parts.append(f"{counted(len(report.fallen), 'step')} no longer verified")
    if report.baselined:
        parts.append(f"{counted(len(report.baselined), 'refutation')} in the baseline")
    if report.mutants is not None:
        fates = ("still_true", "not_refuted", "survived")
        counts = ", ".join(f"{len(report.mutants_that(fate))} {fate.replace('_', ' ')}" for fate in fates)
        parts.append(f"{counted(len(report.mutants), 'mutant')}: {counts}")
    if lost := sum(step.lost for step in report.steps):
        parts.append(f"incomplete: {counted(lost, 'step')} lost to a limit or a bug")
    if errors:
        parts.append(f"{counted(errors, 'error')} in the input")
    if report.unread:
        endings = ", ".join(sorted({PurePath(path).suffix.lower() for path in report.unread}))
        parts.append(f"{counted(len(report.unread), 'file')} with mathematics not read ({endings})")
    if report.profiles:
        parts.append(f"profile {' and '.join(report.profiles)}")
    return "; ".join(parts)


def step_name(step: Step) -> str:
    """Such as `7.3 (7.3.4) line 32`."""
    cell = f"cell {step.place.cell}" if step.place.cell is not None else None
    return " ".join(
        filter(None, (step.exercise, step.tag and f"({step.tag})", cell, f"line {step.place.line}"))
    )


def verdict_label(step: Step) -> str:
    plain = not step.reason or step.reason == "counterexample"
    return step.verdict if plain else f"{step.verdict}: {step.reason}"


def step_message(step: Step) -> str:
    return step.message or _PLAIN_MESSAGES[step.verdict]


def untold_sides(step: Step) -> str | None:
    """The two sides' values at the counterexample, unless the message gives them."""
    if not step.sides or all(f"side is {value}" in step.message for value in step.sides):
        return None
    return f"the left side is {step.sides[0]}, the right side {step.sides[1]}"


def origin_name(step: Step, origin: str) -> str:
    """Where a premise of `step.assumes` comes from."""
    return f"the profile {step.profile}" if origin == "profile" and step.profile else _ORIGINS[origin]


def step_facts(step: Step) -> Iterator[tuple[str, str]]:
    """What there is to say under a step's message, each with its heading."""
    if step.difference:
        yield "left - right", step.difference
    if step.counterexample:
        yield "counterexample", ", ".join(f"{name} = {value}" for name, value in step.counterexample)
    if sides := untold_sides(step):
        yield "values", sides
    if step.conditions:
        yield "provided", ", ".join(step.conditions)
    for latex, origin in step.assumes:
        yield "assumes", f"{latex}, from {origin_name(step, origin)}"
    if step.help:
        yield "help", step.help
    if step.suggestion:
        yield "suggestion", step.suggestion


@dataclass(frozen=True)
class Diagnostic:
    """One message, about a step, a problem or a mutant."""

    severity: Severity
    rule: str
    label: str
    place: Place
    message: str
    facts: tuple[tuple[str, str], ...] = ()
    step: Step | None = None

    @property
    def urgency(self) -> int:
        """Errors, then suspected slips, then conditional steps, then the rest."""
        if self.severity == "error":
            return 3
        return {"suspect": 2, "conditional": 1}.get(self.step.reason or "", 0) if self.step else 0

    @property
    def is_only_counted(self) -> bool:
        """An undecided step says more of the checker than of the text, so people see it on request."""
        return self.step is not None and self.severity == "warning" and not self.urgency

    @property
    def lines(self) -> list[str]:
        """The message and its facts, for a format that shows no source."""
        facts = (("step", self.step.latex), *self.facts) if self.step else self.facts
        return [printable(self.message), *(printable(f"{heading}: {text}") for heading, text in facts)]


def of_step(report: Report, step: Step) -> Diagnostic:
    facts = tuple(step_facts(step))
    label = verdict_label(step) + (", in the baseline" if step in report.baselined else "")
    if step in report.fallen:
        label += ", was verified"
        facts += (("baseline", "this step was verified; mend it, or give that up with --write-baseline"),)
    elif step.verdict == "given" and report.fails(step):
        facts += (("help", "--strict accepts this once a `prml-sym: given` comment stands before it"),)
    rule = "suspect" if step.suspect else step.verdict
    return Diagnostic(report.severity(step), rule, label, step.place, step_message(step), facts, step)


def of_problem(problem: Problem) -> Diagnostic:
    return Diagnostic(problem.severity, "input", "input", problem.place, problem.message)


def of_mutant(mutant: Mutant) -> Diagnostic:
    if mutant.fate == "survived":
        message = f"the prover accepts this mutant, which has a counterexample: {mutant.latex}"
        return Diagnostic("error", "mutant", "mutant: survived", mutant.place, message)
    return Diagnostic(
        "note", "mutant", f"mutant: {mutant.fate.replace('_', ' ')}", mutant.place, mutant.latex
    )


def diagnostics(report: Report, *, verbose: bool = False, problems: bool = True) -> list[Diagnostic]:
    """Bad input, the steps that need attention (with `verbose`, all steps), and the mutants that live."""
    steps = [
        step
        for step in report.steps
        if verbose or report.severity(step) != "note" or (report.show_trusted and step.trusted)
    ]
    return [
        *(of_problem(problem) for problem in report.problems if problems),
        *(of_step(report, step) for step in steps),
        *(of_mutant(mutant) for mutant in report.mutants or () if mutant.fate != "killed"),
    ]
