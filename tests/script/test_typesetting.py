import json
import re
import shlex
import shutil
import subprocess
from pathlib import Path

import pytest

from prml_sym.cli import main
from prml_sym.script.catalogue import find, shipped
from prml_sym.script.export.typesetting import typeset
from prml_sym.script.loading import load

DOCS = Path(__file__).parents[2] / "docs"


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    """The output of a command that succeeds."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PRML_SYM_CACHE_DIR", str(tmp_path / "cache"))

    def output_of(*arguments):
        assert main(arguments) == 0
        return capsys.readouterr().out

    return output_of


def test_the_listing_has_each_tag_and_justification():
    listing = typeset([load(find("7.3")[0]).exercise], "plain")
    assert re.findall(r"\\tag\{(.*?)\}", listing) == ["7.7", *(f"7.3.{number}" for number in range(1, 8))]
    assert "both constraints are active" in listing


@pytest.mark.parametrize("exercise", ["7.3", "6.2"])
def test_markdown_is_read_back_and_proved(tmp_path, run, exercise):
    markdown = run("latex", exercise, "--markdown")
    (tmp_path / "solution.md").write_text(markdown, "utf-8")
    report = run("check", "solution.md", "--exercise", "none", "--output-format", "json", "--no-cache")
    displayed = [step["verdict"] for step in json.loads(report)["steps"] if not step["inline"]]
    assert set(displayed) == {"proved", "given"}
    assert displayed.count("proved") >= markdown.count("prml-sym: claim") > 4


@pytest.mark.skipif(shutil.which("pdflatex") is None, reason="needs pdflatex")
def test_the_whole_book_compiles(tmp_path):
    (tmp_path / "book.tex").write_text(typeset([load(s).exercise for s in shipped()], "standalone"), "utf-8")
    done = subprocess.run(
        ["pdflatex", "-halt-on-error", "book.tex"], cwd=tmp_path, capture_output=True, input=b""
    )
    assert done.returncode == 0, done.stdout.decode(errors="replace")[-1500:]


def test_prose_stays_text_in_the_document(loaded):
    script = loaded('x = ex.scalars("x")\nex.step(x, x, why=r"50% of a_b \\input, as $x_1$")')
    assert r"50\% of a\_b \textbackslash{}input, as $x_1$" in typeset([script.exercise], "standalone")


def test_the_tutorial_runs_as_written(tmp_path, run, short_search):
    page = (DOCS / "scripts.md").read_text("utf-8")
    (tmp_path / "ridge.py").write_text(re.search(r"```python\n(.*?)```", page, re.DOTALL)[1], "utf-8")
    commands = re.search(r"```sh\n(.*?)```", page, re.DOTALL)[1].splitlines()
    verified, _, _ = (run(*shlex.split(command, comments=True)[1:]) for command in commands)
    assert "3 proved" in verified


def test_markdown_claims_nothing_that_directives_cannot_say(loaded):
    script = loaded(
        'x, y = ex.scalars("x y")\n'
        "ex.step((x + y) ** 2, x**2 + 2 * x * y + y**2)\n"
        "ex.random(x)\n"
        "ex.step(E(x * y), y * E(x))"
    )
    directives = re.findall(r"prml-sym: (\w+)", typeset([script.exercise], "markdown"))
    assert directives == ["claim", "skip", "skip"]


def test_local_hypotheses_are_indented(loaded):
    script = loaded(
        'x = ex.scalars("x")\nwith ex.suppose(x > 0):\n    ex.step(abs(x), x, tag="1")\nex.step(2 * x, x + x)'
    )
    solution = typeset([script.exercise], "standalone").partition("Solution.")[2]
    marks = re.findall(r"begin\{local|Suppose that \$x > 0\$\.|\(1\)|end\{local|x \+ x", solution)
    assert marks == ["begin{local", "Suppose that $x > 0$.", "(1)", "end{local", "x + x"]


def test_a_remark_in_markdown_is_no_hypothesis(loaded):
    script = loaded(
        'x = ex.scalars("x")\nex.step(x + x, 2 * x, why=r"Even if $x = 1$ or $\\sum_{n=1}^2 x < 0$.")'
    )
    assert r"Even if $x$ = $1$ or $\sum_{n=1}^2 x$ &lt; $0$." in typeset([script.exercise], "markdown")
