import os
from pathlib import Path

import pytest
from documents.writeup_helpers import formulas, messages

from prml_sym.documents.project import Options, is_excluded
from prml_sym.report.wording import last_line
from prml_sym.run.checking import Keys, check
from prml_sym.run.execution import Execution


def each(*names):
    return dict.fromkeys(names, "$a$")


def paths(writeups):
    return sorted(formula.place.path for formula in formulas(writeups))


TREE = ("old_a.tex", "notes/old_b.tex", "old_faithful/em.tex", "notes/drafts/c.md", "drafts/d.md")


@pytest.mark.parametrize(
    ("exclude", "left_out"),
    [
        (["**/old_*.tex"], ["old_a.tex", "notes/old_b.tex"]),
        (["old_*.tex", "!notes/old_b.tex"], ["old_a.tex"]),
        (["notes/drafts"], ["notes/drafts/c.md"]),
        (["./notes/drafts/"], ["notes/drafts/c.md"]),
        (["drafts"], ["notes/drafts/c.md", "drafts/d.md"]),
        (["/drafts"], ["drafts/d.md"]),
        (["notes/*.md"], []),
        (["notes/**", "!notes/old_b.tex"], ["notes/drafts/c.md"]),
        (["notes/**/*.md"], ["notes/drafts/c.md"]),
        (["notes", "!notes/old_b.tex"], ["notes/old_b.tex", "notes/drafts/c.md"]),
    ],
)
def test_exclude_has_the_rules_of_gitignore(project, exclude, left_out):
    assert paths(project(each(*TREE), exclude=exclude)) == sorted(set(TREE) - set(left_out))
    assert [name for name in TREE if is_excluded(Path(name), Options(exclude=exclude))] == left_out


def test_a_malformed_exclusion_is_an_error(project):
    ((path, _, severity, message),) = messages(project(each("a.md"), exclude=["[z-a]"]))
    assert (path, severity, "`[z-a]`" in message) == ("prml-sym.toml", "error", True)


IGNORING = {
    ".gitignore": "\ufeffbuild/\r\n# Scratch\r\n*.tmp.md\r\n[z-a]\r\n",
    "notes/.gitignore": "/own.md\n!kept.tmp.md\n",
    **each("build/a.md", "b.tmp.md", "own.md", "notes/own.md", "notes/kept.tmp.md", "notes/c.tmp.md"),
    **each("notes/build/d.md", "notes/deep/own.md"),
}


@pytest.mark.parametrize(
    ("named", "expected"),
    [
        (".", ["notes/deep/own.md", "notes/kept.tmp.md", "own.md"]),
        ("notes", ["notes/deep/own.md", "notes/kept.tmp.md"]),
        ("b.tmp.md", ["b.tmp.md"]),
        ("build", ["build/a.md"]),
    ],
)
def test_a_search_honours_gitignore_but_what_is_named_is_checked(project, named, expected):
    assert paths(project(IGNORING, named)) == expected


def test_a_gitignore_above_the_project_is_not_read(project):
    assert paths(project({"../.gitignore": "*.md", **each("a.md")})) == ["a.md"]


def test_virtual_environments_are_not_searched(project):
    files = each("py/pyvenv.cfg", "py/share/a.md", "mamba/conda-meta/history", "mamba/b.md", "env/c.md")
    assert paths(project(files)) == ["env/c.md"]


def test_a_folder_that_cannot_be_read_is_an_error(project, monkeypatch):
    scandir = os.scandir

    def refusing(path):
        if Path(path).name == "locked":
            raise PermissionError(13, "Permission denied", os.fspath(path))
        return scandir(path)

    with monkeypatch.context() as patch:
        patch.setattr(os, "scandir", refusing)
        read = project(each("locked/a.md", "open/b.md"))
    assert messages(read) == [("locked", 1, "error", "cannot read this folder: Permission denied")]
    assert paths(read) == ["open/b.md"]


def test_mathematics_in_other_formats_is_counted(project):
    unread = {
        "a.HTML": r"<p>\[ a = b \]</p>",
        "b.adoc": "[stem]\n++++\na = b\n++++",
        "c.org": "So $a = b$.",
        "d.typ": "$ a = b $",
        "e.lyx": "\\begin_inset Formula $a=b$",
        "f.Rnw": r"\begin{equation}",
    }
    others = {
        "head.html": "<script>MathJax = {displayMath: [['$$', '$$']]}; x = 1</script>",
        "prices.txt": "$5 = 4 euros, or $6",
        "g.md": "",
        "g.html": "$$a = b$$",
        "h.tex": r"\input{i.txt}",
        "i.txt": r"$a$ % $$a = b$$",
    }
    read = project(unread | others)
    assert read.unread == tuple(unread)
    report = check(read, Keys(), Execution(jobs=1, cache=False), allow_empty=True)
    assert "6 files with mathematics not read (.adoc, .html, .lyx, .org, .rnw, .typ)" in last_line(report)
