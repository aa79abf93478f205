import doctest
import multiprocessing
from multiprocessing.pool import ThreadPool
from pathlib import Path

import pytest
from run.texts import RIGHT, WRONG

import prml_sym


def test_a_claim_is_judged_under_its_assumptions():
    claim = r"\sqrt{x^2} = x"
    assert prml_sym.check_claim(claim, assume=["x > 0"]).verdict == "proved"
    [step] = prml_sym.check_claim(claim).steps
    assert step.verdict == "refuted"
    assert dict(step.counterexample)["x"].startswith("-")


def test_a_claim_sees_through_definitions():
    assert prml_sym.check_claim("f(2) = 4", define="f(x) = x^2").verdict == "proved"


@pytest.mark.parametrize(("claim", "assume"), [("x + 1", ()), ("x + x = 2x", r"\frac{")])
def test_bad_input_is_never_called_proved(claim, assume):
    report = prml_sym.check_claim(claim, assume)
    assert report.verdict == "unknown"
    assert report.problems


def test_a_file_gives_a_report_that_jupyter_typesets(write):
    write("post.md", RIGHT, WRONG)
    report = prml_sym.check_file(Path("post.md"))
    assert (report.verdict, report.exit_status, report.summary["proved"]) == ("refuted", 1, 1)
    assert "<msup>" in report._repr_html_()
    assert "post.md:5:11" in repr(report)


def test_an_exercise_is_typeset_too():
    assert "7.3.4" in prml_sym.exercise("7.3")._repr_markdown_()
    with pytest.raises(prml_sym.UsageError, match=r"99\.9"):
        prml_sym.exercise("99.9")


def test_the_examples_in_the_manual_are_true():
    page = Path(__file__).parents[2] / "docs" / "python.md"
    text = page.read_text("utf-8").replace("```", "")
    results = doctest.DocTestRunner().run(doctest.DocTestParser().get_doctest(text, {}, page.name, None, 0))
    assert results.attempted
    assert not results.failed
    assert all(f"`{name}" in text for name in prml_sym.__all__)


@pytest.mark.parametrize("claim", ["$x + x = 2x$", "$$x + x = 2x$$", r"\[ x + x = 2x \]"])
def test_a_claim_may_keep_its_delimiters(claim):
    report = prml_sym.check_claim(claim)
    assert (report.verdict, report.problems) == ("proved", ())


@pytest.mark.parametrize(
    "options",
    [
        *({"timeout": seconds} for seconds in (0, -1, "9", True, float("inf"), float("nan"))),
        *({"jobs": count} for count in (-1, 0, 1.5, "2", True)),
        {"seed": "a"},
        {"seed": 0.5},
        {"profile": "bishop"},
    ],
)
def test_bad_options_raise(write, options):
    write("post.md", RIGHT)
    with pytest.raises(prml_sym.UsageError, match=next(iter(options))):
        prml_sym.check_file("post.md", **options)


def test_claims_can_be_checked_in_a_pool_of_processes_or_threads():
    for kind in (multiprocessing.get_context("fork").Pool, ThreadPool):
        with kind(2) as pool:
            reports = pool.map(prml_sym.check_claim, ["x + x = 2x", "x + x = 3x"])
        assert [report.verdict for report in reports] == ["proved", "refuted"]


def test_one_preamble_needs_no_list(write):
    write("macros.tex", r"\newcommand{\twice}[1]{2 #1}")
    write("post.md", r"$$x + x = \twice{x}$$")
    assert prml_sym.check_file("post.md", preambles="macros.tex").verdict == "proved"
