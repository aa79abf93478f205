import io
import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from run.texts import ALSO_WRONG, CLAIM, RIGHT, WRONG

from prml_sym.run import commands

SLIP, MENDED = "(x-1)(x+1)  =  x^2  +  1", "(x-1)(x+1)  =  x^2  -  1"
MACROS = r"""\newcommand{\x}{\mathbf{x}} \newcommand{\A}{\mathbf{A}} \newcommand{\B}{\mathbf{B}}
\newcommand{\vect}[1]{\mathbf{#1}} \newcommand{\paren}[1]{\left(#1\right)} \newcommand{\slip}{x^2 + 1}
\newcommand{\al}{\alpha} \newcommand{\twice}[1]{#1 + #1}
"""


def with_fix(text, fix):
    lines = text.split("\n")
    before = "\n".join([*lines[: fix["line"] - 1], lines[fix["line"] - 1][: fix["column"] - 1]])
    after = "\n".join([lines[fix["end_line"] - 1][fix["end_column"] - 1 :], *lines[fix["end_line"] :]])
    return before + fix["text"] + after


@pytest.fixture
def pipe(monkeypatch):
    return lambda content: monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(content)))


@pytest.mark.parametrize(
    ("name", "typed", "mended"),
    [
        ("a.tex", SLIP, MENDED),
        ("a.tex", r"(x-1)(x+1) = \paren{x^2 + 1}", r"(x-1)(x+1) = \paren{x^2 - 1}"),
        ("a.tex", r"(\A\B)^T = \A^T  \B^T", r"(\A\B)^T = \B^T  \A^T"),
        ("a.tex", r"(\A\B)^T = \A^T" + "\n  " + r"\B^T", r"(\A\B)^T = \B^T" + "\n  " + r"\A^T"),
        (
            "a.tex",
            r"(\vect{A}\vect{B})^T = \vect{A}^T \vect{B}^T",
            r"(\vect{A}\vect{B})^T = \vect{B}^T \vect{A}^T",
        ),
        ("a.tex", r"\frac{d}{d\al} \al^3 = 3\al", r"\frac{d}{d\al} \al^3 = 3\al^2"),
        ("a.tex", r"(\al + 1)^2 - 1 = \al^2 + 2", r"(\al + 1)^2 - 1 = \al^2 + 2 \al"),
        ("a.tex", r"(x-1)(x+1) = \slip", None),
        ("a.md", "(𝛼-1)(𝛼+1) = 𝛼² + 1", "(𝛼-1)(𝛼+1) = 𝛼² - 1"),
        ("a.md", r"(x\_1-1)(x\_1+1) = x\_1^2 \+ 1", r"(x\_1-1)(x\_1+1) = x\_1^2 - 1"),
    ],
)
def test_a_fix_is_an_edit_of_what_was_typed(check, name, typed, mended):
    def text(formula):
        return f"{MACROS}% prml-sym: claim\n$${formula}$$" if name == "a.tex" else f"{CLAIM}$${formula}$$"

    Path(name).write_text(text(typed), "utf-8")
    [step] = check(name).steps
    assert step["suggestion"]
    fixed = step["fix"] and with_fix(text(typed), step["fix"])
    assert fixed == (mended and text(mended))


@pytest.mark.parametrize(
    ("mark", "codec", "flag", "ending"),
    [
        ("\ufeff", "utf-8", "utf-8", "\r\n"),
        ("", "utf-8", "utf-8-sig", "\r"),
        ("\ufeff", "utf-16-be", "utf-16", "\n"),
        ("", "shift_jis", "shift_jis", "\r\n"),
    ],
)
def test_all_else_stays_byte_for_byte(run, mark, codec, flag, ending):
    def content(formula):
        return f"{mark}よって \t\n{CLAIM}$${formula}$$".replace("\n", ending).encode(codec)

    Path("a.md").write_bytes(content(SLIP))
    Path("a.md").chmod(0o640)
    assert run("check", "a.md", "--encoding", flag).status == 1
    assert Path("a.md").read_bytes() == content(SLIP)
    assert run("check", "a.md", "--encoding", flag, "--fix").status == 0
    assert Path("a.md").read_bytes() == content(MENDED)
    assert Path("a.md").stat().st_mode & 0o777 == 0o640


@pytest.mark.parametrize("as_list", [True, False])
@pytest.mark.parametrize("style", [{"indent": 1, "ensure_ascii": False}, {"separators": (",", ":")}])
def test_a_notebook_keeps_its_json(run, as_list, style):
    def content(formula):
        text = f'😀 "é"\r\n{CLAIM}😀 $$\\frac{{d}}{{dx}} \\sin x =\n{formula}$$'
        cell = {"metadata": {"source": []}, "source": text.splitlines(True) if as_list else text}
        cells = [{"cell_type": "code", "source": [SLIP]}, cell | {"cell_type": "markdown"}]
        return json.dumps({"cells": cells, "nbformat": 4}, **style).encode()

    Path("a.ipynb").write_bytes(content(r"\cos x + 7"))
    run("check", "--fix", "a.ipynb")
    assert Path("a.ipynb").read_bytes() == content(r"\cos x")


@pytest.mark.skipif(not shutil.which("git"), reason="needs git")
def test_the_diff_applies_and_changes_nothing_itself(run):
    typed = f"{CLAIM}$${SLIP}$$\n\n{CLAIM}$$(y-2)(y+2) = y^2 + 4$$".replace("\n", "\r\n")
    Path("my notes.md").write_bytes(typed.encode())
    ran = run("check", "--diff", "--no-cache")
    assert (ran.status, Path("my notes.md").read_bytes()) == (1, typed.encode())
    subprocess.run(["git", "apply"], input=ran.out.encode(), check=True)
    assert Path("my notes.md").read_bytes() == typed.replace(SLIP, MENDED).replace("+ 4", "- 4").encode()
    assert run("check", "--diff")[:2] == (0, "")


@pytest.mark.parametrize(
    ("text", "why"),
    [
        (WRONG, "not the only small one: (a-b)^2"),
        (r"$\newcommand{\slip}{x^2 + 1}$" + f"\n\n{CLAIM}" + r"$$(x-1)(x+1) = \slip$$", "macro's body"),
        (CLAIM + "$$(x-1)(x+1) = x^2 + 1 = 1 + x x$$", "would no longer be proved"),
    ],
)
def test_an_unsafe_mend_is_withheld(run, write, text, why):
    write("a.md", text)
    ran = run("check", "--fix")
    assert (ran.status, Path("a.md").read_text()) == (1, text + "\n")
    assert why in ran.err


def test_a_file_that_changes_meanwhile_is_left_alone(run, write, monkeypatch):
    def meddling(*arguments):
        mending = mend_all(*arguments)
        write("b.md", RIGHT)
        return mending

    mend_all = commands.mend_all
    monkeypatch.setattr(commands, "mend_all", meddling)
    write("a.md", ALSO_WRONG)
    write("b.md", ALSO_WRONG)
    assert run("check", "--fix").status == 2
    assert [Path(name).read_text().strip() for name in ("a.md", "b.md")] == [ALSO_WRONG, RIGHT]


def test_sarif_carries_the_fix(run, write):
    write("a.md", ALSO_WRONG)
    [result] = json.loads(run("check", "--output-format", "sarif").out)["runs"][0]["results"]
    [change] = result["fixes"][0]["artifactChanges"]
    region = {"startLine": 2, "startColumn": 20, "endLine": 2, "endColumn": 21}
    assert change == {
        "artifactLocation": {"uri": "a.md"},
        "replacements": [{"deletedRegion": region, "insertedContent": {"text": "-"}}],
    }


def test_standard_input_is_markdown_unless_named(check, pipe):
    pipe(WRONG.encode())
    assert [(step["path"], step["verdict"]) for step in check("-").steps] == [("<stdin>", "refuted")]


def test_standard_input_stands_in_its_project(check, write, pipe):
    write("book/prml-sym.toml", "assumptions = ['x > 0']")
    write(
        "book/main.tex", r"\documentclass{book}\newcommand{\side}{x}\begin{document}\input{one}\end{document}"
    )
    for saved in (False, True):
        if saved:
            write("book/one.tex", "$$1 = 2$$")
        pipe(b"% prml-sym: claim\n$$\\sqrt{x^2} = \\side$$")
        ran = check("-", "--stdin-filename", "book/one.tex")
        assert [(step["path"], step["verdict"]) for step in ran.steps] == [("book/one.tex", "proved")]


def test_fixing_standard_input_prints_the_text_and_writes_no_file(run, write, pipe):
    write("a.md", "Saved.")
    pipe(f"{CLAIM}$${SLIP}$$".encode())
    assert run("check", "-", "--fix", "--stdin-filename", "a.md")[:2] == (0, f"{CLAIM}$${MENDED}$$")
    assert Path("a.md").read_text() == "Saved.\n"


@pytest.mark.parametrize("arguments", [("-", "a.md"), ("-",), ("--fix", "--diff"), ("--stdin-filename", ".")])
def test_misuse_is_an_error(run, pipe, arguments):
    pipe(b"\xff")
    assert run("check", *arguments).status == 2
