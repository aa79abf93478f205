"""Settings and the baseline."""

import json
from pathlib import Path

import pytest
from run.texts import ALSO_WRONG, RIGHT, WRONG


@pytest.mark.parametrize(("file", "table"), [("prml-sym.toml", ""), ("pyproject.toml", "[tool.prml-sym]")])
def test_settings_choose_the_files_from_any_folder(check, write, monkeypatch, file, table):
    write(file, table, "version = 1\npaths = ['notes']\nexclude = ['notes/drafts']")
    for name, text in (("notes/post.md", RIGHT), ("notes/drafts/old.md", WRONG), ("other.md", WRONG)):
        write(name, text)
    assert [step["path"] for step in check().steps] == ["notes/post.md"]
    assert check("notes/drafts/old.md").status == 1
    assert check("notes/drafts/old.md", "--force-exclude", "--allow-empty").status == 0
    monkeypatch.chdir("notes")
    assert [step["path"] for step in check().steps] == ["post.md"]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("path = ['.']", "unknown key `path`"),
        ("scripts = ['.']", "unknown key `scripts`"),
        ("paths = '.'", "list of strings"),
        ("version = 2", "version 2"),
        ("paths = [", "prml-sym.toml: "),
        ("preambles = ['../macros.tex']", "outside the project"),
        ("paths = ['link']", "outside the project"),
    ],
)
def test_bad_settings_are_refused(check, write, tmp_path, text, words):
    write("prml-sym.toml", text)
    Path("link").symlink_to(tmp_path)
    ran = check(".")
    assert (ran.status, ran.out) == (2, "")
    assert words in ran.err


def test_a_baseline_excuses_old_refutations_wherever_they_move(check, write):
    write("post.md", WRONG)
    assert check(".", "--write-baseline", "known.json").status == 0
    write("post.md", "New prose.", RIGHT, WRONG.replace(" = ", "\n  = "))
    ran = check(".", "--baseline", "known.json")
    assert (ran.status, ran.verdicts, ran.steps[1]["baselined"]) == (0, ["proved", "refuted"], True)
    Path("post.md").rename("renamed.md")
    assert check(".", "--baseline", "known.json").status == 0


@pytest.mark.parametrize(
    ("name", "texts"),
    [("post.md", [WRONG, ALSO_WRONG]), ("post.md", [WRONG, "# Again", WRONG]), ("copy.md", [WRONG])],
)
def test_a_new_refutation_or_a_copy_of_an_old_one_fails(run, write, name, texts):
    write("post.md", WRONG)
    run("check", ".", "--write-baseline", "known.json")
    write("prml-sym.toml", "baseline = 'known.json'")
    write(name, *texts)
    ran = run("check", ".", "--output-format", "concise")
    assert (ran.status, ran.out.count("error[refuted]")) == (1, 1)
    assert "1 refutation in the baseline" in ran.out


def test_bad_input_leaves_the_old_baseline(check, write):
    write("post.md", WRONG)
    check("post.md", "--write-baseline", "known.json")
    assert check("psot.md", "--write-baseline", "known.json").status == 2
    assert len(json.loads(Path("known.json").read_text())["refuted"]) == 1


@pytest.mark.parametrize(
    "text",
    ["", "[]", '{"version": 2, "refuted": []}', '{"version": 1, "refuted": [{"path": 1, "latex": ""}]}'],
)
def test_a_bad_baseline_is_refused(check, write, text):
    write("post.md", WRONG)
    write("known.json", text)
    ran = check("post.md", "--baseline", "known.json")
    assert ran.status == 2
    assert ran.err.startswith("error: known.json: ")


def test_a_write_up_is_not_overwritten_with_a_baseline(check, write):
    write("a.md", RIGHT)
    write("b.md", WRONG)
    before = Path("a.md").read_text()
    ran = check("--write-baseline", "a.md", "b.md")
    assert (ran.status, Path("a.md").read_text()) == (2, before)
    assert "not a baseline" in ran.err


def test_a_misspelt_table_is_refused(check, write):
    write("pyproject.toml", "[tool.prml_sym]", "paths = ['.']")
    assert "[tool.prml-sym]" in check(".").err


def test_a_notebook_is_utf8_whatever_the_other_files_are(check):
    cells = [{"cell_type": "markdown", "source": "よって $$(α + 1)^2 = α^2 + 2α + 1$$"}]
    Path("a.ipynb").write_text(json.dumps({"nbformat": 4, "cells": cells}, ensure_ascii=False), "utf-8")
    Path("b.md").write_text("よって $$x + x = 2x$$", "cp932")
    assert check(".", "--encoding", "cp932").verdicts == ["proved", "proved"]
