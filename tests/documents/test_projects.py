from dataclasses import replace
from pathlib import Path

import pytest
from documents.writeup_helpers import formulas, maths, messages

from prml_sym.input_limits import FILE_SIZE
from prml_sym.run.checking import Keys, check
from prml_sym.run.execution import Execution

BOOK = {
    "main.tex": r"\documentclass{book}\usepackage{mine}\input{macros}\include{ch/a}\include{ch/b}",
    "mine.sty": r"\def\v{1}",
    "macros.tex": r"\def\w{2}",
    "ch/a.tex": r"\section{A} \[a=\v\] \input ch/inner",
    "ch/inner.tex": r"\[i=\w\]",
    "ch/b.tex": r"\section{B} \[b=\w\]",
}


@pytest.mark.parametrize(
    "paths", [(".",), ("main.tex",), ("ch",), ("ch/b.tex", "./ch/a.tex", "main.tex", ".")]
)
def test_each_file_is_checked_once_with_the_macros_of_its_root(project, paths):
    read = project(BOOK, *paths)
    assert (maths(read), read.problems) == (["a=1", "i=2", "b=2"], ())
    assert [formula.place.path for formula in formulas(read)] == ["ch/a.tex", "ch/inner.tex", "ch/b.tex"]


def test_a_chapter_alone_reports_only_itself(project):
    read = project({**BOOK, "ch/a.tex": "% prml-sym: oops"}, "ch/b.tex")
    assert (maths(read), read.problems) == (["b=2"], ())


def test_two_roots_share_their_macros_and_not_their_formulas(project):
    root = r"\documentclass{article}\input{shared} $%s=\w$"
    read = project({"x.tex": root % "x", "y.tex": root % "y", "shared.tex": r"\def\w{2} $s$"})
    assert maths(read) == ["$s", "$x=2", "$y=2"]


def test_a_chapter_that_its_root_leaves_out_is_still_checked(project):
    files = {"main.tex": r"\documentclass{book}\iffalse\input{old}\fi", "old.tex": "$a$"}
    assert maths(project(files)) == maths(project(files, "old.tex")) == ["$a"]


def test_a_chapter_with_no_root_takes_the_macro_files_beside_it(project):
    files = {
        "signs.tex": r"\def\w{2} \def\v{3} \input{missing}",
        "symbols.tex": r"\def\w{4} \def\v{5}",
        "one.tex": r"\def\v{6} \section{One} \[a=\w+\v+\u\]",
        "two.tex": r"\def\u{7} \section{Two} \[b=\u\]",
    }
    read = project(files, "one.tex")
    assert (maths(read), read.problems) == ([r"a=4+6+\u"], ())


def test_a_macro_file_is_not_followed_out_of_the_project(project):
    Path("../outside.tex").write_text(r"\def\w{2}")
    Path("macros.tex").symlink_to("../outside.tex")
    assert maths(project({"one.tex": r"\[a=\w\]"}, "one.tex")) == [r"a=\w"]


def test_a_preamble_serves_latex_and_markdown(project):
    read = project({"p.sty": r"\def\w{2}", "a.md": r"$\w$", "b.tex": r"$\w$"}, preambles=(Path("p.sty"),))
    assert maths(read) == ["$2", "$2"]


def test_exclusions_and_what_a_search_passes_over(project):
    files = {**BOOK, "drafts/x.md": "$x$", ".hidden/y.md": "$y$", "z.txt": "$z$"}
    assert maths(project(files, exclude=("drafts/", "**/a.tex", "inner.*"))) == ["b=2"]
    assert maths(project(files, "z.txt", "drafts/x.md", exclude=("drafts",))) == ["$z", "$x"]


def test_mdbook_includes(project):
    main = (
        "# {{#include title.md}}\n```admonish question\n{{#include q.md}}\n```\n**Proof.**\n{{#include a.md}}"
    )
    read = project({"main.md": main, "title.md": "Exercise 1.5\n", "q.md": r"\\(q\\)", "a.md": r"\\[a=b\\]"})
    assert [scope.exercise for scope in read.scopes] == ["1.5"]
    assert [(f.place.path, f.statement) for f in formulas(read)] == [("q.md", True), ("a.md", False)]


def test_an_assumption_at_the_top_of_a_chapter_ends_with_it(project):
    chapter = "% prml-sym: assume s>0\n" + r"\section{A} $a$ \section{B} $b$"
    read = project({"main.tex": r"\section{M} $m$ \input{one} \section{C} $c$", "one.tex": chapter})
    assert [len(scope.items) for scope in read.scopes][1:] == [2, 2, 1]


def test_a_missing_input_or_file_is_an_error(project):
    read = project({"a.tex": "\n\\input{gone} $a$"}, "a.tex", "b.md")
    assert messages(read) == [
        ("a.tex", 2, "error", "`gone` was not found; if a build makes it, name it in the setting `exclude`"),
        ("b.md", 1, "error", "cannot read this file: No such file or directory"),
    ]
    assert maths(read) == ["$a"]


def test_an_include_cycle_is_refused(project):
    read = project({"a.tex": r"$a$ \input{b}", "b.tex": r"$b$ \input{a}"})
    assert (maths(read), "include cycle" in read.problems[0].message) == (["$a", "$b"], True)


def test_deep_includes_meet_the_limit(project):
    read = project({f"{n}.tex": rf"\input{{{n + 1}}}" * 50 for n in range(30)}, "0.tex")
    assert "include depth limit" in read.problems[0].message


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.tex", r"\input{../secret}"),
        ("a.tex", r"\input{ABSOLUTE}"),
        ("a.tex", r"\input{link}"),
        ("a.tex", r"\import{up/}{secret}"),
        ("a.tex", r"\def\get#1{\input{#1}}\get{../secret}"),
        ("a.md", "{{#include ../secret.tex}}"),
        ("a.md", "# {{#include link.tex}}"),
    ],
)
def test_no_include_leaves_the_project(project, name, text):
    Path("link.tex").symlink_to("../secret.tex")
    Path("up").symlink_to("..")
    read = project({name: text.replace("ABSOLUTE", str(Path("../secret.tex").resolve()))}, name)
    assert (maths(read), list(read.sources)) == ([], [(name, None)])
    assert "outside the project" in read.problems[0].message


@pytest.mark.parametrize("path", [".", "link.tex", "up", "up/secret.tex"])
def test_no_link_leaves_the_project(project, path):
    Path("link.tex").symlink_to("../secret.tex")
    Path("up").symlink_to("..")
    read = project({}, path)
    assert (maths(read), "outside the project" in read.problems[0].message) == ([], True)


def test_a_file_outside_the_root_may_be_named(project):
    assert maths(project({}, "../secret.tex")) == ["$secret=1"]


@pytest.mark.parametrize("encoding", ["shift_jis", "utf-16", "utf-16-le"])
def test_other_encodings_need_the_flag(project, encoding):
    files = {"a.md": "$x = 1$ 式".encode(encoding)}
    assert "--encoding" in project(files).problems[0].message
    assert maths(project(files, encoding=encoding)) == ["$x=1"]


def test_a_huge_file_is_refused_and_the_others_are_read(project):
    read = project({"a.md": b" " * (FILE_SIZE.most + 1), "b.md": "\ufeff$b$\r\n"})
    assert (maths(read), "file size limit" in read.problems[0].message) == (["$b"], True)


@pytest.mark.parametrize(
    "text",
    [
        r"\input{glyphtounicode} \input xy \input{figure.pgf} \input{\jobname.bbl}",
        r"\InputIfFileExists{local}{}{} \IfFileExists{local.tex}{\input{local}}{}",
        r"\input{build/table}",
    ],
)
def test_a_file_that_need_not_be_there_is_no_error(project, text):
    assert project({"a.tex": text}, exclude=("build/",)).problems == ()


def tex_root(include):
    return rf"\documentclass{{book}} \def\w{{2}} \section{{Exercise 1.2}} Let $x > 0$. {include} $$y = x$$"


def root(include):
    return f"Exercise 1.2\n============\nLet $\\def\\w{{2}} x > 0$.\n\n{include}\n\n$$y = x$$"


@pytest.mark.parametrize(
    ("main", "text", "part"),
    [
        *(
            ("main.tex", tex_root(rf"\{name}{{ch/p}}"), "ch/p.tex")
            for name in ("input", "include", "subfile")
        ),
        ("main.tex", tex_root(r"\subimport{ch/}{p}"), "ch/p.tex"),
        ("main.tex", tex_root(r"\input{p.txt}"), "p.txt"),
        ("main.tex", tex_root(r"\def\dir{ch} \input{\dir/p}"), "ch/p.tex"),
        ("main.tex", tex_root(r"\def\chap#1{\input{ch/#1}} \chap{p}"), "ch/p.tex"),
        ("book/MAIN.TEX", tex_root(r"\input{../ch/p}"), "ch/p.tex"),
        ("main.tex", tex_root(r"\input{p}").replace(r"\documentclass", ""), "p.tex"),
        ("a/main.md", root("{{#include ../b/p.md}}"), "b/p.md"),
        ("main.md", root("```{include} p.md\n```"), "p.md"),
        ("main.md", root("{% include_relative p.md %}"), "p.md"),
        ("docs/main.md", root('--8<-- "parts/p.md"'), "parts/p.md"),
        ("main.qmd", root("{{< include _p.qmd >}}"), "_p.qmd"),
        ("main.Rmd", root("```{r, child = 'p.Rmd'}\n```"), "p.Rmd"),
        ("docs/a/main.rst", root(".. include:: /p.inc"), "docs/p.inc"),
    ],
)
def test_a_part_alone_has_the_scope_that_it_has_in_its_root(project, main, text, part):
    files = {main: text, part: r"$$x = \w$$"}
    (whole,), alone = project(files, main).scopes, project(files, part)
    assert [replace(scope, unreported=frozenset()) for scope in alone.scopes] == [whole]
    assert (whole.exercise, maths(alone), alone.problems) == ("1.2", ["x=2"], ())
    assert maths(project(files)) == ["$x>0", "x=2", "y=x"]


def test_a_part_alone_gets_the_verdicts_that_its_root_gives_it(project):
    def steps(path):
        report = check(project(files, path), Keys(), Execution(jobs=1, cache=False))
        return [(step.place.path, step.verdict) for step in report.steps]

    files = {
        "main.tex": r"\documentclass{book} Let $y = 2x$. \input{part}",
        "part.tex": r"Therefore \[ y^2 = 4x^2 \]",
    }
    assert steps("part.tex") == steps("main.tex")[1:] == [("part.tex", "proved")]


def test_a_part_of_two_roots_is_read_in_the_same_one_however_it_is_reached(project):
    main = r"\documentclass{book}\def\w{%d}\input{%s}"
    files = {"a.tex": main % (1, "z/p"), "z/b.tex": main % (2, "p"), "z/p.tex": r"$\w$"}
    assert maths(project(files)) == maths(project(files, "z/p.tex")) == ["$2"]
