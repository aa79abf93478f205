"""One page that works offline and holds no script, and a fragment of the same kind for Jupyter."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from importlib.resources import files

from prml_sym.report.mathml import as_code, as_mathml
from prml_sym.report.model import Report, count_verdicts, group_steps
from prml_sym.report.outline import Lead, Passage, leads_of, sections
from prml_sym.report.prose import as_text, message
from prml_sym.report.wording import (
    MARKS,
    counted,
    diagnostics,
    last_line,
    locate,
    of_step,
    origin_name,
    tally,
    untold_sides,
)
from prml_sym.results import OUTCOMES, Fix, Outcome, Step

_AROUND_AN_EDIT = 50
_POLICY = "default-src 'none'; style-src 'unsafe-inline'"


def _stylesheet() -> str:
    return files("prml_sym.report").joinpath("report.css").read_text("utf-8")


def _badge(verdict: Outcome) -> str:
    return f'<span class="badge {verdict}"><span aria-hidden="true">{MARKS[verdict]}</span> {verdict}</span>'


def _edit(report: Report, fix: Fix) -> str:
    """The typed text round the mend, with what goes and what comes."""
    numbers = range(fix.start.line, fix.end.line + 1)
    lines = [report.source_line(replace(fix.start, line=number)) or "" for number in numbers]
    text = " ".join(lines)
    start, end = fix.start.column - 1, len(text) - len(lines[-1]) + fix.end.column - 1
    before, after = text[max(0, start - _AROUND_AN_EDIT) : start], text[end : end + _AROUND_AN_EDIT]
    change = f"<del>{as_text(text[start:end])}</del><ins>{as_text(fix.text)}</ins>"
    return f"<code>{as_text(before)}{change}{as_text(after)}</code>"


def _facts(report: Report, step: Step) -> Iterator[tuple[str, str]]:
    if step.difference:
        yield "Left − right", as_mathml(step.difference)
    if step.counterexample:
        values = (f"<span>{as_mathml(name)} = {as_text(value)}</span>" for name, value in step.counterexample)
        yield "Counterexample", ", ".join(values)
    if sides := untold_sides(step):
        yield "Values", as_text(sides)
    if step.conditions:
        yield "Provided", ", ".join(map(as_mathml, step.conditions))
    for origin in dict.fromkeys(origin for _, origin in step.assumes):
        premises = ", ".join(as_mathml(latex) for latex, source in step.assumes if source == origin)
        yield "Assumes", f"{premises}, from {as_text(origin_name(step, origin))}"
    if step.help:
        yield "Help", message(step.help)
    if step.suggestion:
        typed = _edit(report, step.fix) if step.fix else as_code(step.suggestion)
        yield "Suggestion", f"{as_mathml(step.suggestion)}<br>{typed}"


def _step(report: Report, step: Step, anchor: str = "") -> str:
    place = step.place
    where = (f"cell {place.cell}, " if place.cell is not None else "") + f"line {place.line}"
    remark = of_step(report, step).label.removeprefix(step.verdict).lstrip(":, ")
    about = " · ".join(filter(None, (where, step.tag and f"({step.tag})", remark)))
    formula = as_code(step.latex) if step.reason == "unreadable" else as_mathml(step.latex)
    said = f"<p>{message(step.message)}</p>" if step.message else ""
    facts = "".join(f"<dt>{heading}</dt><dd>{content}</dd>" for heading, content in _facts(report, step))
    named = f' id="{anchor}"' if anchor else ""
    classes = f"step {step.verdict}{' suspect' * step.suspect}"
    return (
        f'<article class="{classes}" data-verdict="{step.verdict}"{named}>'
        f"<div>{_badge(step.verdict)}<small>{as_text(about)}</small></div>"
        f'<div><div class="formula" title="{as_text(step.latex)}">{formula}</div>'
        f"{said}{f'<dl>{facts}</dl>' if facts else ''}</div></article>\n"
    )


def _notices(report: Report) -> str:
    items = [
        f"<li><b>{each.severity}</b> {as_code(locate(each.place))} {as_text(each.message)}</li>"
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
    return f'<tr class="{kind}"><th scope="row"><a href="#{anchor}">{name}</a></th>{cells}</tr>\n'


def _section(level: int, anchor: str, name: str, steps: Sequence[Step], body: str) -> str:
    counts = {verdict: count for verdict, count in count_verdicts(steps).items() if count}
    heading = f"<h{level}>{name} <small>{tally(counts)}</small></h{level}>"
    return f'<section id="{anchor}" data-has="{_verdicts_of(steps)}">{heading}\n{body}</section>\n'


def _needs_attention(report: Report, step: Step) -> bool:
    return step.verdict == "refuted" or step.suspect or step.lost or step in report.fallen


def _attention(report: Report, leads: Mapping[Step, Lead], anchors: Mapping[Step, str]) -> str:
    """The errors and then the suspects, each with a link to its place among the others."""
    cards = ""
    for step in sorted(anchors, key=lambda step: step.suspect):
        lead = leads[step]
        where = " · ".join(filter(None, (as_text(locate(step.place)), lead.heading)))
        link = f'<p class="where"><a href="#{anchors[step]}">{where}</a></p>'
        cards += f'<div class="card">{link}{_sentence(lead.sentence)}{_step(report, step)}</div>'
    suspects = sum(step.suspect for step in anchors)
    counts = ((len(anchors) - suspects, "error"), (suspects, "suspected slip"))
    title = " and ".join(counted(*count) for count in counts if count[0])
    return f'<section class="attention"><h2>{title}</h2>{cards}</section>' if cards else ""


def _sentence(html: str) -> str:
    return f'<p class="sentence">{html}</p>' if html else ""


def _verdicts_of(steps: Sequence[Step]) -> str:
    return " ".join(verdict for verdict, count in count_verdicts(steps).items() if count)


def _passage(report: Report, passage: Passage, anchors: Mapping[Step, str]) -> str:
    articles = "".join(_step(report, step, anchors.get(step, "")) for step in passage.steps)
    return f'<div data-has="{_verdicts_of(passage.steps)}">{_sentence(passage.sentence)}{articles}</div>'


def _file(
    report: Report,
    anchor: str,
    steps: Sequence[Step],
    leads: Mapping[Step, Lead],
    anchors: Mapping[Step, str],
) -> tuple[str, str]:
    """The file's rows of totals, and its section."""
    path = as_text(steps[0].place.path)
    rows, body = _totals_row("file", anchor, path, steps), ""
    for number, section in enumerate(sections(steps, leads)):
        passages = "".join(_passage(report, passage, anchors) for passage in section.passages)
        if section.heading:
            rows += _totals_row("section", f"{anchor}-{number}", section.heading, section.steps)
            passages = _section(3, f"{anchor}-{number}", section.heading, section.steps, passages)
        body += passages
    return rows, _section(2, anchor, path, steps, body)


def _filter(report: Report) -> str:
    boxes = "".join(
        f'<label><input type="checkbox" id="show-{verdict}" checked> {_badge(verdict)} {count}</label>'
        for verdict, count in report.summary.items()
    )
    return f'<nav aria-label="Filter by verdict"><b>Show</b>{boxes}</nav>'


def _filter_rules() -> str:
    return "main [data-has], main .step { display: none }\n" + "".join(
        f"body:has(#show-{verdict}:checked) main .step.{verdict} {{ display: grid }}\n"
        f"body:has(#show-{verdict}:checked) main [data-has~={verdict}] {{ display: block }}\n"
        for verdict in OUTCOMES
    )


def render_html(report: Report) -> str:
    by_file = group_steps(report.steps, lambda step: step.place.path)
    leads = leads_of(report)
    anchors = {
        step: f"step-{number}" for number, step in enumerate(report.steps) if _needs_attention(report, step)
    }
    parts = [
        _file(report, f"file-{number}", steps, leads, anchors)
        for number, steps in enumerate(by_file.values())
    ]
    headings = "".join(f'<th scope="col">{verdict}</th>' for verdict in OUTCOMES)
    return f"""<!DOCTYPE html>
<html lang="en"><head><meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="{_POLICY}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>prml-sym report</title>
<style>{_stylesheet()}{_filter_rules()}</style></head>
<body class="prml-sym page"><h1>prml-sym report</h1><p>{last_line(report)}</p>{_notices(report)}
{_attention(report, leads, anchors)}<h2>Every step</h2>
<div class="totals"><table><thead><tr><th scope="col">File and section</th>{headings}</tr></thead>
<tbody>{"".join(rows for rows, _ in parts)}</tbody></table></div>
{_trusted(report)}{_filter(report)}
<main>{"".join(section for _, section in parts)}</main></body></html>
"""


def render_for_notebook(report: Report) -> str:
    body = _notices(report) + "".join(_step(report, step) for step in report.steps)
    # The classes keep Jupyter's MathJax away from users' dollar signs.
    opening = '<div class="prml-sym tex2jax_ignore mathjax_ignore">'
    return f"{opening}<style>{_stylesheet()}</style>{body}<p>{last_line(report)}</p></div>"
