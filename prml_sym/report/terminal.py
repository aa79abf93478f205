"""Messages for people, in rustc's manner (`full`) or one to a line (`concise`)."""

from __future__ import annotations

import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass

from prml_sym.report.model import Report, count_verdicts, group_steps
from prml_sym.report.wording import (
    Diagnostic,
    counted,
    diagnostics,
    last_line,
    locate,
    of_step,
    printable,
    tally,
)
from prml_sym.results import Place, Step

_COLOURS = {"error": "1;31", "warning": "1;33", "note": "1;32", "margin": "1;34", "strong": "1"}
_CHARACTERS_AROUND_SPAN = 60
_LONGEST_SPAN = 120


@dataclass(frozen=True)
class Painter:
    """Makes users' text harmless, and colours it if asked to."""

    colour: bool = False

    def __call__(self, text: str, style: str) -> str:
        return f"\x1b[{_COLOURS[style]}m{printable(text)}\x1b[0m" if self.colour else printable(text)


PLAIN = Painter()


def width(text: str) -> int:
    """The terminal cells that `text` fills."""
    if text.isascii():
        return len(text)
    from rich.cells import cell_len

    return cell_len(unicodedata.normalize("NFC", text))


def _marked_columns(diagnostic: Diagnostic, line: str) -> tuple[int, int]:
    """The slice of the source line to mark. Of a span over several lines, the part on this one."""
    step = diagnostic.step
    if not step or not step.span:
        start = diagnostic.place.column - 1
        return start, start + 1 if start else len(line.rstrip())  # Column 1 stands for the whole line.
    first, last = step.span
    return first.column - 1, last.column - 1 if last.line == first.line else len(line.rstrip())


def _excerpt(report: Report, diagnostic: Diagnostic, paint: Painter, margin: int) -> list[str]:
    step, place = diagnostic.step, diagnostic.place
    marked = step.span[0] if step and step.span else place
    line = report.source_line(marked)
    if line is None:
        return []
    start, end = _marked_columns(diagnostic, line)
    end = min(end, start + _LONGEST_SPAN)
    rows = [_numbered(marked.line, _window(line, start, end), paint, margin)]
    indent = width(_window(line[:start], start, end))
    carets = paint("^" * max(1, width(printable(line[start:end]))), diagnostic.severity)
    rows.append(f"{paint(' ' * margin + ' |', 'margin')} {' ' * indent}{carets}")
    if marked.line != place.line and (sign_line := report.source_line(place)):
        row = _numbered(place.line, _window(sign_line, place.column, place.column), paint, margin)
        rows.insert(0 if place.line < marked.line else 2, row)
    return [paint(" " * margin + " |", "margin"), *rows]


def _window(line: str, start: int, end: int) -> str:
    """`line`, cut to the neighbourhood of `line[start:end]`."""
    first, last = max(0, start - _CHARACTERS_AROUND_SPAN), end + _CHARACTERS_AROUND_SPAN
    return printable(("..." if first else "") + line[first:last] + ("..." if last < len(line) else ""))


def _numbered(number: int, text: str, paint: Painter, margin: int) -> str:
    return f"{paint(f'{number:>{margin}} |', 'margin')} {text}".rstrip()


def _heading(diagnostic: Diagnostic, paint: Painter) -> str:
    return paint(f"{diagnostic.severity}[{diagnostic.label}]", diagnostic.severity)


def full_message(
    report: Report, diagnostic: Diagnostic, paint: Painter = PLAIN, more: Iterable[tuple[str, str]] = ()
) -> str:
    step, place = diagnostic.step, diagnostic.place
    margin = len(str(max(place.line, step.span[0].line if step and step.span else 0)))
    lines = [_heading(diagnostic, paint) + paint(f": {diagnostic.message}", "strong")]
    if place.path:
        tag = f", equation ({step.tag})" if step and step.tag else ""
        lines.append(f"{paint(' ' * margin + '-->', 'margin')} {printable(locate(place) + tag)}")
    excerpt = _excerpt(report, diagnostic, paint, margin)
    facts = [*more, *diagnostic.facts]
    if step and (not excerpt or place.path.endswith(".py")):
        facts.insert(0, ("step", step.latex))
    bullet = paint(" " * margin + " =", "margin")
    notes = [f"{bullet} {paint(heading, 'strong')}: {printable(text)}" for heading, text in facts]
    return "\n".join([*lines, *excerpt, *notes]) + "\n"


def concise_message(diagnostic: Diagnostic, paint: Painter = PLAIN) -> str:
    where = paint(locate(diagnostic.place), "strong") + ": " if diagnostic.place.path else ""
    return f"{where}{_heading(diagnostic, paint)}: {printable(diagnostic.message)}\n"


def _shown(report: Report, verbose: bool, problems: bool, undecided: bool = False) -> list[Diagnostic]:
    """The most urgent first, and otherwise in reading order."""
    found = diagnostics(report, verbose=verbose, problems=problems)
    shown = (each for each in found if verbose or undecided or not each.is_only_counted)
    return sorted(shown, key=lambda diagnostic: -diagnostic.urgency)


def render_full(
    report: Report, paint: Painter = PLAIN, *, verbose: bool = False, problems: bool, undecided: bool = False
) -> str:
    messages = [
        full_message(report, each, paint) + "\n" for each in _shown(report, verbose, problems, undecided)
    ]
    if not (verbose or undecided) and (hidden := sum(each.is_only_counted for each in diagnostics(report))):
        text = f"{counted(hidden, 'step')} could not be decided; --verbose shows why"
        messages.append(
            full_message(report, Diagnostic("note", "", "unknown", Place("", 0), text), paint) + "\n"
        )
    return "".join(messages) + _script_totals(report) + paint(last_line(report), "strong") + "\n"


def render_concise(report: Report, paint: Painter = PLAIN, *, verbose: bool = False, problems: bool) -> str:
    messages = [concise_message(each, paint) for each in _shown(report, verbose, problems)]
    return "".join(messages) + paint(last_line(report), "strong") + "\n"


def _script_totals(report: Report) -> str:
    scripted = (step for step in report.steps if step.place.path.endswith(".py"))
    groups = group_steps(scripted, lambda step: step.exercise or step.place.path)
    return "".join(f"{printable(name):6} {tally(count_verdicts(steps))}\n" for name, steps in groups.items())


def how_it_was_judged(report: Report, step: Step) -> list[tuple[str, str]]:
    """How the step was read and what its verdict rests on, each line with its heading."""
    more = [(heading.lower(), text) for heading, text in step.explanation]
    for place in step.depends_on:
        line = (report.source_line(place) or "").strip()
        more.append(("uses", f"{locate(place)}  {_window(line, place.column, place.column)}".rstrip()))
    if step.profile:
        more.append(("profile", step.profile))
    if step.samples:
        more.append(("samples", f"the two sides were compared at {step.samples} of the context's points"))
    return more


def explain_step(report: Report, step: Step, paint: Painter = PLAIN) -> str:
    return full_message(report, of_step(report, step), paint, how_it_was_judged(report, step))
