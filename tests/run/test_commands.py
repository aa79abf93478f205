import json
import re
import subprocess
import sys
from pathlib import Path

import pytest
from run.texts import ALSO_RIGHT, RIGHT, UNREADABLE, WRONG, script

from prml_sym.cli import FORMATS
from prml_sym.script.catalogue import find


def test_exit_status_follows_the_verdicts(check, write):
    write("right.md", RIGHT)
    write("notes/wrong.md", WRONG)
    assert check("right.md").status == 0
    ran = check(".")
    assert ran.status == 1
    assert [(step["path"], step["line"], step["column"], step["verdict"]) for step in ran.steps] == [
        ("right.md", 2, 11, "proved"),
        ("notes/wrong.md", 2, 11, "refuted"),
    ]


def test_a_missing_file_is_an_error_and_the_others_are_checked(check, write):
    write("wrong.md", WRONG)
    ran = check("gone.md", "--no-cache", "wrong.md")
    assert (ran.status, ran.verdicts) == (2, ["refuted"])
    assert "gone.md" in ran.err
    assert json.loads(ran.out)["problems"][0]["path"] == "gone.md"


@pytest.mark.parametrize("text", ["Only prose.", UNREADABLE])
def test_reading_no_relation_is_an_error_unless_allowed(check, write, text):
    write("post.md", text)
    ran = check("post.md")
    assert ran.status == 2
    assert "--allow-empty" in ran.err
    assert check("post.md", "--allow-empty").status == 0


def test_strict_changes_only_the_exit_status(check, write):
    write("post.md", RIGHT, UNREADABLE)
    plain, strict = check("post.md"), check("post.md", "--strict")
    assert (plain.status, strict.status) == (0, 1)
    assert plain.out == strict.out


@pytest.mark.parametrize(
    ("flags", "named"),
    [
        (["--jobs", "0"], "--jobs"),
        (["--timeout", "nan"], "--timeout"),
        (["--output-format", "yaml"], "yaml"),
        (["--encoding", "klingon"], "klingon"),
        (["--encoding", "hex"], "hex"),
        (["--exercise", "99.9"], "99.9"),
        (["--exercise", "7"], "`7`"),
        (["--scripts", "nowhere"], "nowhere"),
        (["--baseline", "gone.json"], "gone.json"),
        (["--output-file", "post.md/report"], "post.md/report"),
        (["--output-file", "post.md"], "an input"),
        (["--write-baseline", "post.md"], "not be overwritten"),
    ],
)
def test_a_bad_flag_is_named_and_loses_nothing(check, write, flags, named):
    write("post.md", RIGHT)
    ran = check("post.md", *flags)
    assert ran.status == 2
    assert named in ran.err
    assert "internal" not in ran.err
    assert Path("post.md").read_text().strip() == RIGHT


def test_an_unknown_exercise_in_a_directive_is_told_with_its_line(check, write):
    write("post.md", "Prose.", "<!-- prml-sym: exercise 99.9 -->", RIGHT)
    ran = check("post.md")
    assert ran.verdicts == ["proved"]
    assert re.search(r"post\.md:3:\d+: .*99\.9", ran.err)


def test_results_taken_on_trust_are_counted_and_listed_on_request(run, check, write):
    write("post.md", "<!-- prml-sym: given -->\n$$f(x) + g(x) = 1$$", "Define $$c := 2$$", RIGHT)
    assert [step["trusted"] for step in check().steps] == [True, False, False]
    plain, listed = (
        run("check", "--output-format", "concise", *flag).out for flag in ([], ["--show-trusted"])
    )
    assert "1 result taken on trust" in plain
    assert re.fullmatch(r"post.md:2:15: note\[given: marked\].*\n" + re.escape(plain), listed)
    assert "<summary>Results taken on trust" in run("check", "--output-format", "html").out


@pytest.mark.parametrize("form", FORMATS)
def test_a_file_gets_what_standard_output_would(run, write, form):
    write("post.md", WRONG)
    shown = run("check", "post.md", "--output-format", form)
    saved = run("check", "post.md", "--output-format", form, "--output-file", "out/report")
    assert (shown.status, saved.status, saved.out) == (1, 1, "")
    assert Path("out/report").read_text("utf-8") == shown.out
    assert [path.name for path in Path("out").iterdir()] == ["report"]


def test_the_job_summary_is_appended_to(run, write, monkeypatch):
    write("post.md", WRONG)
    write("summary", "Earlier.")
    monkeypatch.setenv("GITHUB_STEP_SUMMARY", "summary")
    run("check", "post.md", "--output-format", "github")
    assert Path("summary").read_text("utf-8").startswith("Earlier.\n## prml-sym\n\n1 step: 0 proved")


def test_colour_is_for_terminals_and_yields_to_no_color(run, write, monkeypatch):
    write("post.md", WRONG)
    assert "\x1b" not in run("check", "post.md").out
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    monkeypatch.setenv("TERM", "xterm")
    assert "\x1b[" in run("check", "post.md").out
    monkeypatch.setenv("NO_COLOR", "1")
    assert "\x1b" not in run("check", "post.md").out


def test_the_report_does_not_depend_on_jobs(check, write):
    for number, text in enumerate((RIGHT, WRONG, ALSO_RIGHT, UNREADABLE, WRONG)):
        write(f"{number}.md", text)
    assert check(".", "--no-cache", "--jobs", "1") == check(".", "--no-cache", "--jobs", "3")


def test_explain_shows_the_step_at_a_place(run, write):
    write(
        "post.md",
        RIGHT,
        "<!-- prml-sym: assume x > 0 -->\n<!-- prml-sym: claim -->\n$$\n\\sqrt{x^2}\n= x\n$$",
    )
    for place in ("post.md:8", "./post.md:8:1", "post.md:7"):
        ran = run("explain", place)
        assert ran.status == 0
        assert re.findall(r"^\w+\[(\w+)", ran.out, re.MULTILINE) == ["proved"]
        assert "uses: post.md:4" in ran.out


@pytest.mark.parametrize("place", ["post.md", "post.md:3", "gone.md:1"])
def test_explain_says_when_there_is_no_step(run, write, place):
    write("post.md", RIGHT, "Prose.")
    ran = run("explain", place)
    assert (ran.status, ran.out) == (2, "")
    assert place.split(":")[0] in ran.err


def test_verify_locates_steps_in_the_script(run, write):
    write("square.py", script(printed="x^2 + 1", more="print('noise')"))
    ran = run("verify", "square.py", "--output-format", "json")
    assert ran.status == 1
    assert [(step["path"], step["line"], step["tag"], step["verdict"]) for step in ran.steps] == [
        ("square.py", 6, "A", "proved"),
        ("square.py", 7, "B", "refuted"),
    ]


def test_verify_fails_on_an_unknown_step(run, write):
    write("square.py", script(printed="x +"))
    assert run("verify", "square.py").status == 1


def test_a_script_that_raises_keeps_its_steps(run, write):
    write("square.py", script(more="raise ValueError('oops')"))
    ran = run("verify", "square.py", "--output-format", "json")
    assert (ran.status, ran.verdicts) == (2, ["proved", "proved"])
    assert re.search(r"square\.py:8:.*oops", ran.err)


def test_mutants_are_counted(run, write):
    write("square.py", script())
    ran = run("verify", "square.py", "--mutate", "--output-format", "json")
    mutants = json.loads(ran.out)["mutants"]
    assert (ran.status, mutants["survived"], mutants["still_true"]) == (0, 0, 0)
    assert mutants["tried"] >= 2


def test_a_script_runs_only_when_the_command_line_names_it(check, write):
    write("keys/ex_99_01.py", script(more="open('ran', 'w').close()"))
    write("post.md", "# Exercise 99.1", RIGHT)
    check(".")
    assert not Path("ran").exists()
    assert check(".", "--scripts", "keys").verdicts == ["proved"]
    assert Path("ran").exists()


def test_latex_prints_each_tag(run):
    ran = run("latex", "7.3", "--standalone")
    assert ran.status == 0
    assert r"\documentclass" in ran.out
    assert all(f"7.3.{number}" in ran.out for number in range(1, 8))


def test_list_counts_what_verify_finds(run, write, monkeypatch):
    write("ex_99_01.py", script(printed="x^2"))
    monkeypatch.setattr("prml_sym.run.commands.shipped", lambda: find("ex_99_01.py"))
    assert run("list").out.splitlines()[1] == "99.1          1      0      0  A square (1 refuted)"


def modules_loaded_by(*arguments):
    command = [sys.executable, "-X", "importtime", "-m", "prml_sym", *arguments]
    done = subprocess.run(command, capture_output=True, text=True, check=True)
    return {line.split("|")[-1].strip() for line in done.stderr.splitlines()}


def test_nothing_heavy_is_imported_before_it_is_needed(write):
    write("post.md", RIGHT)
    assert not modules_loaded_by("--help") & {"sympy", "dataclasses", "rich", "markdown_it"}
    assert modules_loaded_by("check", "post.md") & {"sympy", "rich", "latex2mathml"} <= {"sympy"}
    assert not modules_loaded_by("check", "post.md") & {"sympy", "flint", "multiprocessing"}
