"""What a verdict assumes, the profile, and suspected slips, in each format."""

import json
from dataclasses import replace

import pytest
from report.samples import OPEN, RIGHT, WRONG

from prml_sym.report.github import render_github, render_job_summary
from prml_sym.report.html import render_html
from prml_sym.report.json_format import render_json
from prml_sym.report.junit import render_junit
from prml_sym.report.model import Report
from prml_sym.report.sarif import render_sarif
from prml_sym.report.terminal import explain_step, render_concise, render_full

ASSUMING = replace(RIGHT, assumes=((r"\beta > 0", "profile"), ("A = A^T", "words")), profile="prml")
SUSPECT = replace(WRONG, verdict="unknown", reason="suspect", message="probably a slip")


def test_premises_and_the_profile_are_named():
    report = Report((ASSUMING,))
    document = json.loads(render_json(report))
    assert document["profiles"] == ["prml"]
    assert document["steps"][0]["assumes"][0] == {"latex": r"\beta > 0", "origin": "profile"}
    for text in (render_full(report, verbose=True, problems=True), explain_step(report, ASSUMING)):
        assert r"assumes: \beta > 0, from the profile prml" in text
        assert "assumes: A = A^T, from the text's words" in text
    assert render_html(report).count("<dt>Assumes</dt>") == 2
    assert repr(report).endswith("; profile prml")


@pytest.mark.parametrize(
    "render",
    [repr, render_github, render_job_summary, render_html, render_json, render_junit, render_sarif]
    + [lambda report: render_concise(report, problems=True)],
)
def test_a_suspected_slip_is_shown_and_fails_nothing(render):
    report = Report((SUSPECT,))
    assert (report.exit_status, report.severity(SUSPECT)) == (0, "warning")
    assert "probably a slip" in render(report)


def test_a_suspected_slip_is_not_buried_among_undecided_steps():
    assert repr(Report((OPEN, SUSPECT))).startswith("warning[unknown: suspect]")
    assert "suspect" in render_github(Report((OPEN, SUSPECT))).splitlines()[0]
