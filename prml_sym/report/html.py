"""One page that works offline and holds no script, and a fragment of the same kind for Jupyter."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from html import escape
from importlib.resources import files

from prml_sym.report.mathml import as_code, as_mathml
from prml_sym.report.model import Report, count_verdicts, group_steps
from prml_sym.report.wording import (
    diagnostics,
    last_line,
    locate,
    of_step,
    origin_name,
    printable,
    tally,
    untold_sides,
)
from prml_sym.results import OUTCOMES, Outcome, Step

_MARKS: dict[Outcome, str] = {"proved": "✓", "tested": "≈", "refuted": "✗", "given": "•", "unknown": "?"}
_POLICY = "default-src 'none'; style-src 'unsafe-inline'"


def _text(text: str) -> str:
    return escape(printable(text))


def _stylesheet() -> str:
    return files("prml_sym.report").joinpath("report.css").read_text("utf-8")


def _badge(verdict: Outcome) -> str:
    return f'<span class="badge {verdict}"><span aria-hidden="true">{_MARKS[verdict]}</span> {verdict}</span>'


def _facts(step: Step) -> Iterator[tuple[str, str]]:
    if step.difference:
        yield "Left − right", as_mathml(step.difference)
    if step.counterexample:
        values = (f"<span>{as_mathml(name)} = {_text(value)}</span>" for name, value in step.counterexample)
        yield "Counterexample", ", ".join(values)
    if sides := untold_sides(step):
        yield "Values", _text(sides)
    if step.conditions:
        yield "Provided", ", ".join(map(as_mathml, step.conditions))
    for latex, origin in step.assumes:
        yield "Assumes", f"{as_mathml(latex)}, from {_text(origin_name(step, origin))}"
    if step.help:
        yield "Help", _text(step.help)
    if step.suggestion:
        yield "Suggestion", f"{as_mathml(step.suggestion)}<br>{as_code(step.suggestion)}"


def _step(report: Report, step: Step) -> str:
    place = step.place
    where = (f"cell {place.cell}, " if place.cell is not None else "") + f"line {place.line}"
    remark = of_step(report, step).label.removeprefix(step.verdict).lstrip(":, ")
    about = " · ".join(filter(None, (where, step.tag and f"({step.tag})", remark)))
    formula = as_code(step.latex) if step.reason == "unreadable" else as_mathml(step.latex)
    message = f"<p>{_text(step.message)}</p>" if step.message else ""
    facts = "".join(f"<dt>{heading}</dt><dd>{content}</dd>" for heading, content in _facts(step))
    return (
        f'<article class="step {step.verdict}{" suspect" * step.suspect}" data-verdict="{step.verdict}">'
        f"<div>{_badge(step.verdict)}<small>{_text(about)}</small></div>"
        f'<div><div class="formula" title="{_text(step.latex)}">{formula}</div>'
        f"{message}{f'<dl>{facts}</dl>' if facts else ''}</div></article>\n"
    )


def _notices(report: Report) -> str:
    items = [
        f"<li><b>{each.severity}</b> {as_code(locate(each.place))} {_text(each.message)}</li>"
        for each in diagnostics(report)
        if each.step is None
    ]
    return f'<ul class="notices">{"".join(items)}</ul>' if items else ""


def _trusted(report: Report) -> str:
    items = "".join(
        f"<li>{as_code(locate(step.place))} ({step.reason}) {as_mathml(step.latex)}</li>"
        for step in report.steps
        if step.trusted
    )
    return f"<details><summary>Results taken on trust</summary><ul>{items}</ul></details>" if items else ""


def _totals_row(kind: str, anchor: str, name: str, steps: Sequence[Step]) -> str:
    cells = "".join(
        f'<td class="{verdict if count else "none"}">{count}</td>'
        for verdict, count in count_verdicts(steps).items()
    )
    return f'<tr class="{kind}"><th scope="row"><a href="#{anchor}">{_text(name)}</a></th>{cells}</tr>\n'


def _section(level: int, anchor: str, name: str, steps: Sequence[Step], body: str) -> str:
    counts = {verdict: count for verdict, count in count_verdicts(steps).items() if count}
    heading = f"<h{level}>{_text(name)} <small>{tally(counts)}</small></h{level}>"
    return f'<section id="{anchor}" data-has="{" ".join(counts)}">{heading}\n{body}</section>\n'


def _file(report: Report, anchor: str, path: str, steps: Sequence[Step]) -> tuple[str, str]:
    """The file's rows of totals, and its section."""
    rows, body = _totals_row("file", anchor, path, steps), ""
    exercises = group_steps(steps, lambda step: f"Exercise {step.exercise}" if step.exercise else "")
    for number, (name, members) in enumerate(exercises.items()):
        articles = "".join(_step(report, step) for step in members)
        if name:
            rows += _totals_row("exercise", f"{anchor}-{number}", name, members)
        body += _section(3, f"{anchor}-{number}", name, members, articles) if name else articles
    return rows, _section(2, anchor, path, steps, body)


def _filter(report: Report) -> str:
    boxes = "".join(
        f'<label><input type="checkbox" id="show-{verdict}" checked> {_badge(verdict)} {count}</label>'
        for verdict, count in report.summary.items()
    )
    return f'<nav aria-label="Filter by verdict"><b>Show</b>{boxes}</nav>'


def _filter_rules() -> str:
    return "main section, main .step { display: none }\n" + "".join(
        f"body:has(#show-{verdict}:checked) main .step.{verdict} {{ display: grid }}\n"
        f"body:has(#show-{verdict}:checked) main [data-has~={verdict}] {{ display: block }}\n"
        for verdict in OUTCOMES
    )


def render_html(report: Report) -> str:
    by_file = group_steps(report.steps, lambda step: step.place.path)
    parts = [_file(report, f"file-{number}", *group) for number, group in enumerate(by_file.items())]
    headings = "".join(f'<th scope="col">{verdict}</th>' for verdict in OUTCOMES)
    return f"""<!DOCTYPE html>
<html lang="en"><head><meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="{_POLICY}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>prml-sym report</title>
<style>{_stylesheet()}{_filter_rules()}</style></head>
<body class="prml-sym page"><h1>prml-sym report</h1><p>{last_line(report)}</p>{_notices(report)}
<div class="totals"><table><thead><tr><th scope="col">File and exercise</th>{headings}</tr></thead>
<tbody>{"".join(rows for rows, _ in parts)}</tbody></table></div>
{_trusted(report)}{_filter(report)}
<main>{"".join(section for _, section in parts)}</main></body></html>
"""


def render_for_notebook(report: Report) -> str:
    body = _notices(report) + "".join(_step(report, step) for step in report.steps)
    # The classes keep Jupyter's MathJax away from users' dollar signs.
    opening = '<div class="prml-sym tex2jax_ignore mathjax_ignore">'
    return f"{opening}<style>{_stylesheet()}</style>{body}<p>{last_line(report)}</p></div>"
