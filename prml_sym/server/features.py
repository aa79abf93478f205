"""A result as the editor shows it: diagnostics, inlay hints, hovers and code actions."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from lsprotocol import types as lsp

from prml_sym.documents.directing import insertion
from prml_sym.report.terminal import how_it_was_judged
from prml_sym.report.wording import MARKS, locate, of_step, printable
from prml_sym.results import Fix, Problem, Step
from prml_sym.server.buffers import Buffer
from prml_sym.server.scheduler import Checked

_SOURCE = "prml-sym"
_CLOSERS = re.compile(r"\}*")
_SHOWN_IN_A_DIAGNOSTIC = ("counterexample", "help", "baseline")
_OF_THE_SEARCH = ("role", "observed", "costs")
_MARKUP = re.compile(r"[\\`*_\[\]<>&~$^@]|://|www\.")


def _steps_in(checked: Checked, buffer: Buffer) -> list[Step]:
    steps = checked.result.report.steps
    return [step for step in steps if checked.writeup.buffer_at(step.place) is buffer]


def _severity(checked: Checked, step: Step) -> lsp.DiagnosticSeverity | None:
    report = checked.result.report
    if step.lost or (step.suspect and not report.fails(step)):
        return lsp.DiagnosticSeverity.Warning
    if report.fails(step):
        return lsp.DiagnosticSeverity.Error
    is_of_note = step.verdict == "refuted" or (step.reason == "conditional" and step not in report.familiar)
    return lsp.DiagnosticSeverity.Information if is_of_note else None


def _of_step(checked: Checked, step: Step) -> lsp.Diagnostic | None:
    if (severity := _severity(checked, step)) is None:
        return None
    told = of_step(checked.result.report, step)
    facts = (f"{heading}: {text}" for heading, text in told.facts if heading in _SHOWN_IN_A_DIAGNOSTIC)
    message = "\n".join(map(printable, (told.message, *facts)))
    code = step.reason if step.verdict == "unknown" and step.reason else step.verdict
    return lsp.Diagnostic(
        checked.writeup.range(*step.span or [step.place]), message, severity, code, source=_SOURCE
    )


def _of_problem(checked: Checked, problem: Problem) -> tuple[Buffer, lsp.Diagnostic]:
    """One in a preamble or in the settings is shown at the top."""
    place, message = problem.place, problem.message
    if place.path not in checked.result.report.checked:
        message = f"{locate(place)}: {message}" if place.line else message
        place = replace(place, line=1, column=1, cell=None)
    extent = checked.writeup.range(place, replace(place, column=2**30))
    severity = lsp.DiagnosticSeverity[problem.severity.title()]
    return checked.writeup.buffer_at(place), lsp.Diagnostic(
        extent, printable(message), severity, "input", source=_SOURCE
    )


def diagnostics(checked: Checked, buffer: Buffer) -> list[lsp.Diagnostic]:
    problems = (_of_problem(checked, problem) for problem in checked.result.report.problems)
    steps = (_of_step(checked, step) for step in _steps_in(checked, buffer))
    return [*(diagnostic for where, diagnostic in problems if where is buffer), *filter(None, steps)]


def _extent(checked: Checked, step: Step) -> tuple[int, int]:
    """The step's offsets, with the braces that close a last macro's argument."""
    writeup = checked.writeup
    start, end = map(
        writeup.offset, step.extent or (step.place, replace(step.place, column=step.place.column + 1))
    )
    text = writeup.buffer_at(step.place).text
    closers = _CLOSERS.match(text, end)
    unclosed = max(0, text.count("{", start, end) - text.count("}", start, end))
    return start, end + min(unclosed, len(closers[0]) if closers else 0)


def inlay_hints(checked: Checked, buffer: Buffer, within: lsp.Range) -> Iterator[lsp.InlayHint]:
    first, last = buffer.offset(within.start), buffer.offset(within.end)
    for step in _steps_in(checked, buffer):
        if first <= (end := _extent(checked, step)[1]) <= last:
            word = step.reason if step.reason in ("suspect", "conditional") else step.verdict
            tooltip = printable(of_step(checked.result.report, step).message)
            yield lsp.InlayHint(
                buffer.position(end), f"{MARKS[step.verdict]} {word}", tooltip=tooltip, padding_left=True
            )


def _step_at(checked: Checked, buffer: Buffer, offset: int) -> Step | None:
    """A side that two steps share belongs to the step that ends in it."""
    extents = ((_extent(checked, step), step) for step in _steps_in(checked, buffer))
    holding = [(end, step) for (start, end), step in extents if start <= offset <= end]
    return min(holding, key=lambda pair: pair[0])[1] if holding else None


def _markdown(text: str) -> str:
    """What could be taken for markup or a link goes in a code span, where it stays text."""
    text = printable(text)
    if not _MARKUP.search(text):
        return text
    fence = "`" * (1 + max(map(len, re.findall("`+", text)), default=0))
    padding = " " * ("`" in text)
    return f"{fence}{padding}{text}{padding}{fence}"


def hover(checked: Checked, buffer: Buffer, position: lsp.Position, *, markdown: bool) -> lsp.Hover | None:
    if (step := _step_at(checked, buffer, buffer.offset(position))) is None:
        return None
    report = checked.result.report
    told = of_step(report, step)
    facts = [
        fact for fact in (*told.facts, *how_it_was_judged(report, step)) if fact[0] not in _OF_THE_SEARCH
    ]
    if markdown:
        lines = [
            f"**{told.label}**: {_markdown(told.message)}",
            "",
            *(f"- {name}: {_markdown(text)}" for name, text in facts),
        ]
    else:
        lines = [printable(f"{name}: {text}") for name, text in ((told.label, told.message), *facts)]
    kind = lsp.MarkupKind.Markdown if markdown else lsp.MarkupKind.PlainText
    return lsp.Hover(
        lsp.MarkupContent(kind, "\n".join(lines)), lsp.Range(*map(buffer.position, _extent(checked, step)))
    )


def _edits(checked: Checked, step: Step) -> Iterator[tuple[str, Fix, bool]]:
    """Each with its title, and whether it is the likeliest thing to do."""
    if step.fix:
        yield f"Mend: {step.suggestion}", step.fix, True
    setting = next((each for each in checked.result.settings if each.holds(step.place)), None)
    if setting is None:
        return
    lines = checked.result.report.sources[step.place.path, step.place.cell].split("\n")
    if step.directives:
        yield (
            f"Insert: {'; '.join(step.directives)}",
            insertion(step.directives, setting.opening, lines),
            True,
        )
    if step.inline or step.verified or step.reason in ("marked", "skipped"):
        return
    what = "row" if len(setting.rows) > 1 else "display"
    for kind, title in (("claim", "a claim"), ("given", "given")):
        if kind == "given" or step.verdict != "refuted":
            fix = insertion([setting.marking(kind, step.place)], setting.opening, lines)
            yield f"Mark this {what} as {title}", fix, False


def code_actions(checked: Checked, buffer: Buffer, within: lsp.Range) -> Sequence[lsp.CodeAction]:
    """For the steps on the range's lines, those that the range touches first."""
    first, last = buffer.offset(within.start), buffer.offset(within.end)
    start, end = (
        buffer.offset(lsp.Position(*at)) for at in ((within.start.line, 0), (within.end.line, 2**30))
    )
    extents = [(*_extent(checked, step), step) for step in _steps_in(checked, buffer)]
    near = [each for each in extents if each[0] <= end and start <= each[1]]
    actions: dict[Fix, lsp.CodeAction] = {}
    for *_, step in sorted(near, key=lambda each: not (each[0] <= last and first <= each[1])):
        for title, fix, is_preferred in _edits(checked, step):
            target = checked.writeup.buffer_at(fix.start)
            edit = lsp.TextEdit(checked.writeup.range(fix.start, fix.end), target.stored.escaped(fix.text))
            action = lsp.CodeAction(
                printable(title),
                lsp.CodeActionKind.QuickFix,
                list(filter(None, [_of_step(checked, step)])),
                is_preferred,
                edit=lsp.WorkspaceEdit({target.uri: [edit]}),
            )
            actions.setdefault(fix, action)
    return list(actions.values())
