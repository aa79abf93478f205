import re
from dataclasses import replace

import pytest
from report.samples import DEFINED, MARKUP, MIXED, OPEN, RIGHT, WRONG, report_full_of

from prml_sym.report.model import Report
from prml_sym.report.terminal import Painter, render_concise, render_full
from prml_sym.results import Mutant, Place, Step


def test_a_refutation_reads_like_a_compiler_error():
    assert render_full(replace(MIXED, steps=(WRONG, RIGHT), problems=()), problems=True) == (
        "error[refuted]: the two sides differ\n"
        " --> post.md:3:11, equation (2)\n"
        "  |\n"
        "3 | $$(a+b)^2 = a^2 - 2ab + b^2$$\n"
        "  |                 ^\n"
        "  = left - right: 4ab\n"
        "  = counterexample: a = 1, b = 1\n"
        "  = values: the left side is 4, the right side 0\n"
        "  = help: with + here, this is proved\n"
        "  = suggestion: (a+b)^2 = a^2 + 2ab + b^2\n"
        "\n"
        "2 steps: 1 proved, 0 tested, 1 refuted, 0 given, 0 unknown\n"
    )


def test_concise_gives_one_line_for_each_finding():
    assert render_concise(MIXED, problems=True).splitlines() == [
        "gone.md: error[input]: there is no such file",
        "post.md:3:11: error[refuted]: the two sides differ",
        "4 steps: 1 proved, 0 tested, 1 refuted, 1 given, 1 unknown; 1 error in the input",
    ]


@pytest.mark.parametrize("render", [render_full, render_concise])
def test_errors_come_first_and_undecided_steps_are_only_counted(render):
    doubtful = [replace(OPEN, reason=reason) for reason in ("conditional", "suspect")]
    report = Report((OPEN, *doubtful, WRONG))
    urgent = ["refuted", "unknown: suspect", "unknown: conditional"]

    def labels(text):
        return re.findall(r"(?:error|warning)\[(.*?)\]", text)

    assert labels(render(report, problems=True)) == urgent
    assert labels(render(report, problems=True, verbose=True)) == [*urgent, "unknown: undecided"]
    assert "unknown: undecided" in labels(render(replace(report, gate="trusted"), problems=True))


def excerpt(line, first, last):
    span = (Place("a.md", 1, first), Place("a.md", 1, last))
    step = Step(span[0], "x = y", "refuted", span=span)
    rows = render_full(Report((step,), sources={("a.md", None): line}), problems=True).splitlines()
    return rows[3].removeprefix("1 | "), rows[4].removeprefix("  | ")


@pytest.mark.parametrize(
    ("before", "cells"), [("よって ", 7), ("\t", 1), ("e\u0301 ", 2), ("か\u3099", 2), ("Ａ　", 4)]
)
def test_the_mark_stands_under_its_span(before, cells):
    assert excerpt(f"{before}x=値", len(before) + 1, len(before) + 4)[1] == " " * cells + "^^^^"


def test_a_long_line_is_cut_round_the_span():
    text, marks = excerpt("a" * 500 + "=" + "b" * 500, 501, 502)
    assert len(text) < 140
    assert text.index("=") == marks.index("^")


@pytest.mark.parametrize("render", [render_full, render_concise])
def test_users_text_cannot_steer_the_terminal(render):
    text = render(report_full_of(MARKUP), problems=True)
    assert all(line.isprintable() and not line.lstrip().startswith("::") for line in text.split("\n"))
    assert "<script>" in text


def test_colour_is_only_added_when_asked_for():
    assert "\x1b[1;31merror[refuted]\x1b[0m" in render_full(MIXED, Painter(colour=True), problems=True)
    assert "\x1b" not in render_full(MIXED, problems=True)


QUOTED = replace(DEFINED, reason="quotation")


@pytest.mark.parametrize(
    ("step", "statuses"),
    [
        (RIGHT, (0, 0, 0)),
        (replace(RIGHT, verdict="tested"), (0, 0, 0)),
        (WRONG, (1, 1, 1)),
        (OPEN, (0, 1, 1)),
        (replace(OPEN, reason="conflict"), (2, 2, 2)),
        *((replace(DEFINED, reason=why), (0, 0, 0)) for why in ("definition", "marked", "skipped", "cited")),
        (QUOTED, (0, 0, 1)),
        (replace(QUOTED, inline=True), (0, 0, 0)),
    ],
)
def test_exit_status_under_each_gate(step, statuses):
    assert (
        tuple(Report((step,), gate=gate).exit_status for gate in ("refuted", "unknown", "trusted"))
        == statuses
    )


def test_bad_input_outranks_a_refutation():
    assert MIXED.exit_status == 2


@pytest.mark.parametrize(
    ("fate", "status"), [("killed", 0), ("still_true", 0), ("not_refuted", 0), ("survived", 1)]
)
def test_only_a_surviving_mutant_fails_and_living_ones_are_listed(fate, status):
    report = Report((RIGHT,), mutants=(Mutant(RIGHT.place, "x = 2x", fate),))
    assert report.exit_status == status
    assert ("x = 2x" in render_concise(report, problems=True)) == (fate != "killed")
