import json
import shutil
from pathlib import Path

import pytest
from run.texts import ALSO_RIGHT, ALSO_WRONG, CLAIM, RIGHT, UNREADABLE, WRONG

RELEASED = Path(__file__).parent / "released" / "baseline.json"


@pytest.fixture
def record(run, write):
    def record(*paths):
        write("prml-sym.toml", "baseline = 'known.json'")
        assert run("check", *paths, "--write-baseline", "known.json").status == 0

    return record


def recorded():
    return json.loads(Path("known.json").read_text())["files"]


def fallen(ran):
    return [(step["line"], step["verdict"]) for step in ran.steps if step["fallen"]]


def test_old_refutations_are_excused_wherever_they_move(check, write, record):
    write("post.md", WRONG)
    record()
    write("post.md", "New prose.", RIGHT, WRONG.replace(" = ", "\n  = "))
    ran = check()
    assert (ran.status, ran.verdicts, ran.steps[1]["baselined"], ran.err) == (
        0,
        ["proved", "refuted"],
        True,
        "",
    )


@pytest.mark.parametrize(
    ("name", "texts"),
    [("post.md", [WRONG, ALSO_WRONG]), ("post.md", [WRONG, "# Again", WRONG]), ("copy.md", [WRONG])],
)
def test_a_new_refutation_or_a_copy_of_an_old_one_fails(run, write, record, name, texts):
    write("post.md", WRONG)
    record()
    write(name, *texts)
    ran = run("check", "--output-format", "concise")
    assert (ran.status, ran.out.count("error[refuted]")) == (1, 1)
    assert "1 refutation in the baseline" in ran.out


FALLS = {
    "marked given": RIGHT.replace("claim", "given"),
    "skipped": RIGHT.replace("claim", "skip"),
    "made unreadable": RIGHT.replace("2ab", r"2\nosuchcommand{a}b"),
    "no closing delimiter": RIGHT.removesuffix("$$"),
    "no opening delimiter": RIGHT.replace("$$", "", 1),
    "no delimiters": RIGHT.replace("$$", ""),
    "inside a fence": f"```\n{RIGHT}\n```",
}


@pytest.mark.parametrize("edit", FALLS)
def test_a_step_that_is_no_longer_verified_fails(check, write, record, edit):
    write("post.md", ALSO_RIGHT, "Next:", RIGHT, "So much for that.")
    record()
    write("post.md", ALSO_RIGHT, "Next:", FALLS[edit], "So much for that.")
    ran = check()
    assert ran.status == 1
    assert [line in (7, 8) for line, _ in fallen(ran)] == [True]


def test_a_step_is_found_as_typed_whatever_its_macros_expand_to(check, write, record):
    text = (
        "\\newcommand{\\s}{(a+b+c+d+e+f)}\n\\[ x + x = 2x \\]\n\n% prml-sym: claim\n\\[ \\s + \\s = 2\\s \\]"
    )
    write("post.tex", text)
    record()
    write("post.tex", text.removesuffix("\\]"))
    assert fallen(check()) == [(5, "unknown")]


HARMLESS = {
    "deleted": [],
    "commented out": [f"<!-- {RIGHT.removeprefix(CLAIM)} -->"],
    "rewritten": [CLAIM + "$$(a+b)^2 = a^2 + b^2 + 2ba$$"],
    "extended": [RIGHT.removesuffix("$$") + " + 0$$"],
    "replaced by something else": [UNREADABLE],
    "joined by its like": [RIGHT, RIGHT.replace("2ab", r"\nosuchcommand")],
}


@pytest.mark.parametrize("edit", HARMLESS)
def test_a_step_may_be_deleted_or_rightly_rewritten(check, write, record, edit):
    shown = "```\n" + RIGHT.removeprefix(CLAIM) + "\n```"
    write("post.md", shown, ALSO_RIGHT, RIGHT)
    record()
    write("post.md", shown, ALSO_RIGHT, *HARMLESS[edit])
    ran = check()
    assert (ran.status, fallen(ran)) == (0, [])


def test_only_a_new_unknown_step_gets_a_warning(run, write, record):
    write("post.md", RIGHT, UNREADABLE)
    record()
    write("post.md", RIGHT, UNREADABLE, UNREADABLE.replace("x =", "y ="))
    report = run("check").out
    assert "1 step could not be decided" in report
    assert "2 unknown" in report.splitlines()[-1]
    assert run("check", "--strict").out.count("error[unknown") == 2


def test_an_old_unverified_twin_is_not_taken_for_a_fall(check, write, record):
    twin = RIGHT.replace("claim", "given")
    write("post.md", RIGHT, twin, ALSO_RIGHT)
    record()
    write("post.md", twin, ALSO_RIGHT)
    assert check().status == 0


def test_a_fall_does_not_hide_behind_a_deleted_twin(check, write, record):
    short = "$$x + x = 2x$$"
    given = "<!-- prml-sym: given -->\n" + short
    write("post.md", "Recall that", given, "# Later", "It follows that", CLAIM + short)
    record()
    write("post.md", "# Later", "It follows that", given)
    assert fallen(check()) == [(6, "given")]


def test_a_step_of_a_notebook_falls_in_its_cell(check, record):
    def notebook(*texts):
        cells = [{"cell_type": "markdown", "source": text} for text in texts]
        Path("a.ipynb").write_text(json.dumps({"nbformat": 4, "cells": cells}))

    notebook(ALSO_RIGHT, RIGHT)
    record()
    notebook("New.", ALSO_RIGHT, RIGHT.replace("$$", ""))
    assert [(step["cell"], step["line"]) for step in check().steps if step["fallen"]] == [(3, 2)]


def test_stale_entries_are_reported_and_fail_nothing(check, write, record):
    write("post.md", WRONG, ALSO_RIGHT)
    write("gone.md", "# Gone", ALSO_WRONG)
    record()
    write("post.md", RIGHT)
    Path("gone.md").unlink()
    ran = check()
    warnings = {each["path"]: each["message"] for each in json.loads(ran.out)["problems"]}
    assert (ran.status, set(warnings)) == (0, {"post.md", "gone.md"})
    assert "1 refutation and 1 verified step" in warnings["post.md"]
    record()
    assert (check().err, list(recorded())) == ("", ["post.md"])


def test_a_renamed_file_keeps_its_record(check, write, record):
    write("post.md", "# Squares", WRONG, ALSO_RIGHT)
    record()
    Path("post.md").unlink()
    write("notes/new.md", "# Squares", "More prose.", WRONG, ALSO_RIGHT)
    assert (check().status, check("notes/new.md").status, check().err) == (0, 0, "")
    write("notes/new.md", "# Squares", WRONG, ALSO_RIGHT.replace("claim", "given"))
    assert check().status == 1


@pytest.mark.parametrize("name", ["other.md", "new.md"])
def test_a_deleted_file_excuses_no_slip_in_another(check, write, record, name):
    write("post.md", "# Squares", WRONG)
    write("other.md", "Only prose.")
    record()
    Path("post.md").unlink()
    write(name, "# Something else", WRONG)
    assert check().status == 1


def test_a_run_on_some_files_leaves_the_others_alone(check, write, record):
    write(
        "main.tex",
        r"\documentclass{book}\begin{document}\[ x + x = 2x \]",
        r"\input{part}",
        r"\end{document}",
    )
    write("part.tex", r"\[ y + y = 2y \]")
    write("post.md", WRONG)
    write("gone.md", ALSO_WRONG)
    record()
    before = recorded()
    Path("gone.md").unlink()
    assert check("part.tex")[::2] == (0, "")
    record("part.tex")
    assert recorded() == before


def test_it_is_the_same_from_any_folder(check, write, record, monkeypatch):
    write("notes/post.md", WRONG, RIGHT)
    write("top.md", ALSO_WRONG)
    record()
    monkeypatch.chdir("notes")
    assert check()[::2] == check("..")[::2] == (0, "")


def test_bad_input_leaves_the_old_baseline(check, write, record):
    write("post.md", WRONG)
    record()
    before = recorded()
    write("post.md", RIGHT)
    assert check("post.md", "psot.md", "--write-baseline", "known.json").status == 2
    assert recorded() == before


@pytest.mark.parametrize(
    "text",
    [
        "",
        "[]",
        '{"version": 2, "refuted": []}',
        '{"version": 1, "refuted": [{"path": 1, "latex": ""}]}',
        '{"tool": "prml-sym", "version": 2, "files": {"a.md": {"sketch": "", "steps": [{}]}}}',
        '{"tool": "prml-sym", "version": 3}',
    ],
)
def test_a_bad_baseline_is_refused(check, write, text):
    write("post.md", WRONG)
    write("known.json", text)
    ran = check("post.md", "--baseline", "known.json")
    assert ran.status == 2
    assert ran.err.startswith("error: known.json: ")


@pytest.fixture
def released(write):
    """The project in which version 0.1.0 wrote its baseline."""
    write("post.md", RIGHT, WRONG, UNREADABLE)
    write("notes/two.md", WRONG, ALSO_WRONG)
    write("prml-sym.toml", "version = 1", "baseline = 'known.json'")
    shutil.copy(RELEASED, "known.json")


def test_version_1_opens_whole_and_is_upgraded_without_loss(check, record, released):
    for _ in range(2):
        ran = check()
        assert (ran.status, ran.err, sum(step["baselined"] for step in ran.steps)) == (0, "", 3)
        record("post.md")
    assert list(recorded()) == ["notes/two.md", "post.md"]


def test_version_1_follows_a_file_only_on_good_evidence(check, write, released):
    Path("post.md").rename("notes/post.md")
    Path("notes/two.md").rename("renamed.md")
    assert check().status == 0
    Path("notes/post.md").unlink()
    write("other.md", "# Something else", WRONG)
    assert check().status == 1
