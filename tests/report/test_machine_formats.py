import json
from dataclasses import replace
from xml.etree import ElementTree

from markdown_it import MarkdownIt
from report.samples import MARKUP, MIXED, WRONG, report_full_of

from prml_sym.report.github import render_github, render_job_summary
from prml_sym.report.json_format import render_json
from prml_sym.report.junit import render_junit
from prml_sym.report.sarif import render_sarif


def test_json_keeps_the_contract():
    document = json.loads(render_json(MIXED))
    assert document["version"] == 1
    assert document["summary"] == {"proved": 1, "tested": 0, "refuted": 1, "given": 1, "unknown": 1}
    assert "mutants" not in document
    contract = {
        "path": "post.md",
        "cell": None,
        "line": 3,
        "column": 11,
        "inline": False,
        "exercise": "1.1",
        "tag": "2",
        "latex": WRONG.latex,
        "verdict": "refuted",
        "reason": "counterexample",
        "message": "the two sides differ",
        "conditions": [],
        "depends_on": [],
        "samples": 1,
        "counterexample": {"a": "1", "b": "1"},
        "suggestion": WRONG.suggestion,
    }
    assert {key: document["steps"][0][key] for key in contract} == contract


def test_json_carries_any_text_unchanged_and_in_ascii():
    text = render_json(report_full_of(MARKUP))
    assert text.isascii()
    assert json.loads(text)["steps"][0]["latex"] == MARKUP


def test_github_annotations():
    missing, wrong, undecided, count = render_github(MIXED).splitlines()
    assert missing == "::error file=gone.md,title=prml-sym (input)::there is no such file"
    assert wrong.startswith(
        "::error file=post.md,line=3,col=11,title=prml-sym (refuted)::the two sides differ%0A"
    )
    assert undecided.startswith(
        "::warning file=book.ipynb,title=prml-sym (unknown%3A undecided)::cell 4, line 2"
    )
    assert count.startswith("4 steps")


def test_github_paths_start_at_the_repository(tmp_path, monkeypatch):
    (tmp_path / "notes").mkdir()
    monkeypatch.chdir(tmp_path / "notes")
    monkeypatch.setenv("GITHUB_WORKSPACE", str(tmp_path))
    assert "file=notes/post.md," in render_github(MIXED)


def test_users_text_makes_no_workflow_command():
    *annotations, _ = render_github(report_full_of(MARKUP)).splitlines()
    assert len(annotations) == 2
    for line in annotations:
        _, properties, message = line.split("::", 2)
        assert [each.split("=")[0] for each in properties.split(",")] == [
            "error file",
            "line",
            "col",
            "title",
        ]
        assert "%250A" in message
        assert "##[" not in line
        assert line.isprintable()


def test_users_text_is_not_markup_in_the_job_summary():
    page = MarkdownIt("commonmark").enable("table").render(render_job_summary(report_full_of(MARKUP)))
    assert "&lt;script&gt;" in page
    assert "<script" not in page
    assert "<a " not in page
    assert page.count("<td>") == 2 * 3 + 6


def test_sarif_locates_results_and_keeps_problems_apart():
    [run] = json.loads(render_sarif(MIXED))["runs"]
    assert [(result["ruleId"], result["level"]) for result in run["results"]] == [
        ("refuted", "error"),
        ("unknown", "warning"),
    ]
    assert run["results"][0]["locations"][0]["physicalLocation"] == {
        "artifactLocation": {"uri": "post.md"},
        "region": {"startLine": 3, "startColumn": 11, "endLine": 3, "endColumn": 18},
    }
    assert not run["invocations"][0]["executionSuccessful"]


def test_sarif_leaves_out_what_the_baseline_records():
    [run] = json.loads(render_sarif(replace(MIXED, baselined=frozenset({WRONG}))))["runs"]
    assert [result["ruleId"] for result in run["results"]] == ["unknown"]


def test_sarif_names_files_from_the_top_of_the_repository(tmp_path, monkeypatch):
    for folder in (".git", "my notes"):
        (tmp_path / folder).mkdir()
    monkeypatch.chdir(tmp_path / "my notes")
    [place] = json.loads(render_sarif(MIXED))["runs"][0]["results"][0]["locations"]
    assert place["physicalLocation"]["artifactLocation"]["uri"] == "my%20notes/post.md"


def test_sarif_makes_no_link_or_placeholder_of_users_text():
    [result] = json.loads(render_sarif(report_full_of(MARKUP + "x^{2}")))["runs"][0]["results"]
    assert "x^{{2}}" in result["message"]["text"]
    assert "](" not in result["message"]["text"]
    assert "<" not in result["locations"][0]["physicalLocation"]["artifactLocation"]["uri"]


def test_junit_has_a_case_for_each_step_and_problem():
    root = ElementTree.fromstring(render_junit(MIXED))
    assert [root.get(count) for count in ("tests", "failures", "errors")] == ["5", "1", "1"]
    outcomes = {case.get("name"): [each.tag for each in case] for case in root.iter("testcase")}
    assert outcomes["1.1 (2) line 3:11"] == ["failure"]
    assert outcomes["line 5:5"] == []
    assert outcomes["cell 4 line 2:3"] == ["skipped"]


def test_junit_stays_well_formed():
    root = ElementTree.fromstring(render_junit(report_full_of(MARKUP)).encode())
    assert "</script> ]]>" in root.find(".//failure").text
