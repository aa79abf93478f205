import json
from pathlib import Path

import pytest
from run.texts import CLAIM, RIGHT, UNREADABLE, WRONG

from prml_sym import check_file
from prml_sym.run import workers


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
        ("strict = 'yes'", "true or false"),
        ("timeout = -1", "`timeout`"),
        ("timeout = inf", "`timeout`"),
        ("timeout = true", "`timeout`"),
        ("profile = 'bishop'", "no profile `bishop`"),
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


def test_every_released_setting_still_opens(check, write):
    keys = (
        "paths = ['notes']",
        "exclude = ['notes/drafts']",
        "preambles = ['macros.tex']",
        "encoding = 'cp932'",
    )
    write("prml-sym.toml", "version = 1", *keys, "assumptions = ['x > 0']", "baseline = 'known.json'")
    write("known.json", '{"version": 1, "refuted": []}')
    write("macros.tex", r"\newcommand{\side}{x}")
    write("notes/drafts/old.md", WRONG)
    Path("notes/post.md").write_text("よって\n\n" + CLAIM + r"$$\sqrt{x^2} = \side$$", "cp932")
    ran = check()
    assert (ran.status, ran.verdicts) == (0, ["proved"])


def test_strict_is_a_setting_that_a_flag_overrides(check, write):
    write("post.md", RIGHT, UNREADABLE)
    write("prml-sym.toml", "strict = true")
    assert (check().status, check_file("post.md").exit_status, check("--no-strict").status) == (1, 1, 0)


def test_the_time_limit_is_a_setting_that_a_flag_overrides(check, write, monkeypatch):
    limits, run_jobs = [], workers.run_jobs
    monkeypatch.setattr(workers, "run_jobs", lambda *a, **k: limits.append(k["timeout"]) or run_jobs(*a, **k))
    write("post.md", RIGHT)
    write("prml-sym.toml", "timeout = 77")
    check("--no-cache")
    check_file("post.md", cache=False)
    check("--no-cache", "--timeout", "33")
    assert limits == [77, 77, 33]


def test_a_misspelt_table_is_refused(check, write):
    write("pyproject.toml", "[tool.prml_sym]", "paths = ['.']")
    assert "[tool.prml-sym]" in check(".").err


def test_a_notebook_is_utf8_whatever_the_other_files_are(check):
    cells = [{"cell_type": "markdown", "source": "よって $$(α + 1)^2 = α^2 + 2α + 1$$"}]
    Path("a.ipynb").write_text(json.dumps({"nbformat": 4, "cells": cells}, ensure_ascii=False), "utf-8")
    Path("b.md").write_text("よって $$x + x = 2x$$", "cp932")
    assert check(".", "--encoding", "cp932").verdicts == ["proved", "proved"]
