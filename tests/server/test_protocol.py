"""The server as an editor meets it: a real process, spoken to over its standard input and output."""

import json
import os
import signal
import sys
import time
from pathlib import Path

import pytest
from run.texts import ALSO_RIGHT, ALSO_WRONG, CLAIM, RIGHT
from server.editor import PATIENCE, Editor

from prml_sym import check_file
from prml_sym.input_limits import FILE_SIZE

ERROR, WARNING, INFORMATION = 1, 2, 3
ABLE = {"textDocument": {"hover": {"contentFormat": ["markdown"]}}}
ROWS = "\\begin{aligned}\ng &= 2 h \\\\\nu &= v^2\n\\end{aligned}"
LONG = "\n\n".join(
    f"# Part {n}\n\n{CLAIM}$$(x + {n})^3 = x^3 + {3 * n} x^2 + {3 * n * n} x + {n**3}$$"
    for n in range(2, 200)
)
on_linux = pytest.mark.skipif(sys.platform != "linux", reason="finds the server's processes in /proc")


@pytest.fixture(scope="module")
def running(tmp_path_factory):
    editor = Editor(tmp_path_factory.mktemp("work space é"), "--jobs", "1", capabilities=ABLE)
    yield editor
    assert editor.quit() == 0


@pytest.fixture
def editor(running):
    yield running
    for name in list(running.texts):
        running.close(name)


def verdicts(editor, name):
    return [hint["label"].split()[-1] for hint in editor.hints(name)]


def test_a_slip_is_marked_as_it_is_typed_and_one_action_mends_it(editor):
    text = f"A form feed \f\r\n{CLAIM}😀 𝛼 {ALSO_RIGHT.removeprefix(CLAIM)}"
    editor.open("a.md", text)
    assert editor.diagnostics("a.md") == []
    editor.replace("a.md", "- 1$", "+ 1$")
    [found] = editor.diagnostics("a.md")
    assert (found["severity"], found["code"], editor.text_in("a.md", found["range"])) == (
        ERROR,
        "refuted",
        "+",
    )
    [hint] = editor.hints("a.md")
    assert (hint["label"], editor.offset("a.md", hint["position"])) == ("✗ refuted", len(text) - 2)
    shown = editor.hover("a.md", "x^2")["contents"]["value"]
    assert "- counterexample: x = " in shown and "- read as: " in shown
    assert editor.hover("a.md", "form") is None
    editor.apply("a.md", "x^2", "Mend")
    assert (editor.texts["a.md"], editor.diagnostics("a.md")) == (text, [])


def test_a_suspected_slip_is_a_warning(editor):
    editor.open("a.md", r"Let $$g(a) = \ln(1 + r^2)$$")
    assert [(found["severity"], found["code"]) for found in editor.diagnostics("a.md")] == [
        (WARNING, "suspect")
    ]
    assert verdicts(editor, "a.md") == ["suspect"]


def test_the_verdicts_are_those_of_check(editor):
    file = Path(__file__).parents[2] / "docs/examples/ridge.md"
    editor.open("ridge.md", file.read_text())
    assert verdicts(editor, "ridge.md") == [step.verdict for step in check_file(file, cache=False).steps]
    shown = editor.hover("ridge.md", r"\nabla")["contents"]["value"]
    assert "- shapes: " in shown and "- uses: `ridge.md:6:" in shown


@pytest.mark.parametrize(
    ("name", "frame"),
    [
        ("a.tex", "Take this: \\[{}\\]"),
        ("a.md", "> Take this:\n> $${}$$"),
        ("b.md", "Take this:\n\n```math\n{}\n```"),
        ("a.mdx", "Take this: $${}$$"),
        ("a.rst", "Take this:\n\n.. math::\n\n   {}\n"),
        ("a.ipynb", "Take this:\n$${}$$"),
    ],
)
def test_directives_are_inserted_in_each_format(editor, name, frame):
    def text(formula):
        body = frame.format(formula.replace("\n", "\n   " if name == "a.rst" else " "))
        cells = [{"cell_type": "markdown", "source": body.splitlines(True)}]
        return json.dumps({"cells": cells}, indent=1) if name == "a.ipynb" else body

    editor.open(name, text(r"\sqrt{x^2} = x"))
    assert [found["severity"] for found in editor.diagnostics(name)] == [INFORMATION]
    editor.apply(name, "sqrt", "Insert: assume")
    assert verdicts(editor, name) == ["proved"]
    editor.splice(name, 0, len(editor.texts[name]), text(ROWS))
    assert verdicts(editor, name) == ["given", "given"]
    editor.apply(name, "v^2", "Mark this row as a claim")
    assert verdicts(editor, name) == ["given", "refuted"]
    editor.splice(name, 0, len(editor.texts[name]), text("(x-1)(x+1) = x^2 + 1"))
    editor.apply(name, "x^2", "Mark this display as given")
    assert verdicts(editor, name) == ["given"]


def test_a_buffer_is_checked_in_its_project_with_the_other_buffers(editor):
    book = editor.folder / "book"
    book.mkdir()
    main = r"\documentclass{book}\newcommand{\side}{x}\begin{document}\input{one}\end{document}"
    (book / "main.tex").write_text(main)
    (book / "prml-sym.toml").write_text("assumptions = ['x > 0']\nexclude = ['draft.md']")
    editor.open("book/one.tex", "% prml-sym: claim\n$$\\sqrt{x^2} = \\side$$")
    assert verdicts(editor, "book/one.tex") == ["proved"]
    editor.open("book/main.tex", main.replace("{x}", "{-x}"))
    assert editor.diagnostics("book/one.tex", until=bool)[0]["code"] == "refuted"
    editor.open("book/draft.md", ALSO_WRONG)
    assert editor.diagnostics("book/draft.md") == []
    (book / "prml-sym.toml").write_text("nonsense = 1")
    editor.notify("workspace/didChangeWatchedFiles", {"changes": []})
    assert "unknown key `nonsense`" in editor.diagnostics("book/draft.md", until=bool)[0]["message"]


def test_a_text_with_no_file_has_its_language_s_format(editor):
    editor.open("untitled:Untitled-1", "% prml-sym: claim\n$$u = v$$", "latex")
    assert verdicts(editor, "untitled:Untitled-1") == ["refuted"]


def test_the_cells_of_a_notebook(editor):
    texts = {
        "cell:code": "x = 1",
        "cell:first": "<!-- prml-sym: assume x > 0 -->",
        "cell:last": CLAIM + r"$$|x| = x$$",
    }
    notebook = {"uri": editor.uri("n.ipynb"), "version": 1}
    cells = [{"kind": 2 if uri == "cell:code" else 1, "document": uri} for uri in texts]
    items = [
        {"uri": uri, "languageId": "markdown", "version": 1, "text": text} for uri, text in texts.items()
    ]
    opened = notebook | {"notebookType": "jupyter-notebook", "cells": cells}
    editor.notify("notebookDocument/didOpen", {"notebookDocument": opened, "cellTextDocuments": items})
    assert editor.diagnostics("cell:last", version=1) == []
    removal = {"structure": {"array": {"start": 1, "deleteCount": 1}, "didClose": [{"uri": "cell:first"}]}}
    editor.notify("notebookDocument/didChange", {"notebookDocument": notebook, "change": {"cells": removal}})
    assert editor.diagnostics("cell:last", version=1)[0]["range"]["start"]["line"] == 1
    edit = {"document": {"uri": "cell:last", "version": 2}, "changes": [{"text": RIGHT}]}
    editor.notify(
        "notebookDocument/didChange",
        {"notebookDocument": notebook, "change": {"cells": {"textContent": [edit]}}},
    )
    assert editor.diagnostics("cell:last", version=2) == []
    editor.notify(
        "notebookDocument/didClose",
        {"notebookDocument": notebook, "cellTextDocuments": [{"uri": "cell:last"}]},
    )
    assert editor.diagnostics("cell:last", version=None) == []


def test_half_typed_and_huge_texts_do_not_stop_it(editor):
    editor.open("a.md", "")
    for typed in ("<!-- prml-sym: cla", "im -->\n$", "$(x-1)(x+1", r") = \fr", "ac{2 x^2 + 2}{", "2}$"):
        editor.splice("a.md", len(editor.texts["a.md"]), len(editor.texts["a.md"]), typed)
        assert "refuted" not in [found["code"] for found in editor.diagnostics("a.md")]
    editor.splice("a.md", len(editor.texts["a.md"]), len(editor.texts["a.md"]), "$")
    assert verdicts(editor, "a.md") == ["refuted"]
    editor.open("huge.md", "x" * (FILE_SIZE.most + 1))
    assert "this file is" in editor.diagnostics("huge.md")[0]["message"]
    editor.open("broken.ipynb", '{"cells": [')
    assert "not valid JSON" in editor.diagnostics("broken.ipynb")[0]["message"]


@pytest.mark.parametrize("heading", ["# Part", "Part"], ids=["sections", "one section"])
def test_slips_come_as_they_are_found_and_stale_work_is_dropped(editor, heading):
    first, last = (ALSO_WRONG.replace("x", letter) for letter in ("pq" if "#" in heading else "rs"))
    editor.open("long.md", f"{first}\n\n{LONG.replace('# Part', heading)}\n\n{last}")
    assert [found["code"] for found in editor.diagnostics("long.md")] == ["refuted"]
    editor.published.clear()
    editor.splice("long.md", 0, len(editor.texts["long.md"]), RIGHT)
    assert editor.diagnostics("long.md") == []
    assert len(editor.published) == 1


def checker_and_workers(editor):
    found = editor.descendants()
    return [pid for pid in found if b"spawn_main" in Path(f"/proc/{pid}/cmdline").read_bytes()]


@on_linux
@pytest.mark.parametrize("victim", [-1, 0], ids=["worker", "checker"])
def test_a_dead_process_is_replaced(editor, victim):
    one_section = LONG[:3000].rpartition("# Part")[0].replace("# Part", "").replace("x", "yz"[victim])
    editor.open("a.md", f"{one_section}\n\n{ALSO_WRONG}")
    deadline = time.monotonic() + PATIENCE
    while len(processes := checker_and_workers(editor)) < 2:
        assert time.monotonic() < deadline
    os.kill(processes[victim], signal.SIGKILL)
    assert [found["code"] for found in editor.diagnostics("a.md")] == ["refuted"]


@on_linux
def test_it_counts_in_the_editor_s_units_and_leaves_nothing_behind(tmp_path):
    editor = Editor(tmp_path, capabilities={"general": {"positionEncodings": ["utf-8"]}})
    line = "😀 é $$(x-1)(x+1) = x^2 + 1$$"
    editor.open("a.md", CLAIM + line)
    assert editor.diagnostics("a.md")[0]["range"]["start"]["character"] == line.encode().rindex(b"+")
    editor.open("long.md", LONG)
    processes = editor.descendants()
    editor.process.stdin.close()
    assert editor.process.wait(PATIENCE) == 1
    deadline = time.monotonic() + PATIENCE
    while any(map(is_running, processes)):
        assert time.monotonic() < deadline
        time.sleep(0.05)


def is_running(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[0] != "Z"
    except OSError:
        return False
