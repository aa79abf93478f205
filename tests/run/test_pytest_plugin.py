import io
import os
import re
import subprocess
import sys
from contextlib import redirect_stdout
from pathlib import Path

import pytest
from run.texts import ALSO_RIGHT, RIGHT, UNREADABLE, WRONG, script

from prml_sym.run.verifying import find_scripts
from prml_sym.script.catalogue import shipped


def output_of(arguments, fresh):
    """PYTEST_UNDER_TEST may name the Python of an environment that has another version of pytest."""
    if fresh or "PYTEST_UNDER_TEST" in os.environ:
        command = [os.environ.get("PYTEST_UNDER_TEST", sys.executable), "-m", "pytest", *arguments]
        return subprocess.run(command, capture_output=True, encoding="utf-8", timeout=120).stdout
    with redirect_stdout(io.StringIO()) as output:
        pytest.main([*arguments, "--import-mode=importlib", "--capture=sys"])
    return output.getvalue()


def run_pytest(*arguments, fresh=False):
    """A fresh process spends seconds on imports."""
    output = output_of(["-v", "-p", "no:hypothesispytest", *arguments], fresh)
    outcome = "(PASSED|FAILED|ERROR|SKIPPED|XFAIL)"
    found = dict(re.findall(rf"^(\S+::.*?) {outcome}", output, re.MULTILINE))
    under_xdist = re.findall(rf"^\[gw\d\] \[.*?\] {outcome} (.*?) *$", output, re.MULTILINE)
    return found | {name: outcome for outcome, name in under_xdist}, output


@pytest.fixture(autouse=True)
def files(write):
    write("maths/ex_99_01.py", script(printed="x^2 + 1"))
    write("notes/post.md", "# Exercise 98.1", RIGHT, WRONG, UNREADABLE)
    write("tests/test_own.py", "import sys\ndef test_light(): assert 'prml_sym.run' not in sys.modules")


def test_it_is_inert_until_asked_for():
    assert run_pytest(fresh=True)[0] == {"tests/test_own.py::test_light": "PASSED"}


def test_one_test_a_step_under_xdist():
    outcomes, output = run_pytest("--prml-sym", "-n", "2", "maths", "notes", fresh=True)
    assert outcomes == {
        "maths/ex_99_01.py::99.1 (A)": "PASSED",
        "maths/ex_99_01.py::99.1 (B)": "FAILED",
        "notes/post.md::98.1 line 4": "PASSED",
        "notes/post.md::98.1 line 7": "FAILED",
        "notes/post.md::98.1 line 9": "SKIPPED",
    }
    failure = output[output.index("_ ex_99_01.py: 99.1 (B) _") :]
    assert all(words in failure for words in ("derived", "printed", "left - right", "counterexample"))


def test_settings_ask_for_it_and_a_script_that_raises_fails(write):
    write("pytest.ini", "[pytest]\ntestpaths = empty\nprml_sym_scripts = maths")
    Path("empty").mkdir()
    write("maths/ex_99_01.py", script(more="1 / 0"))
    outcomes, output = run_pytest()
    assert list(outcomes.values()) == ["PASSED", "PASSED", "FAILED"]
    assert "ZeroDivisionError" in output


CHAPTER = "% prml-sym: claim\n\\[ x + x = 3x \\]"


def test_an_included_chapter_is_collected_wherever_pytest_looks(write):
    write("pytest.ini", "[pytest]\ntestpaths = tests\nprml_sym_writeups = main.tex")
    write("main.tex", r"\[ y + y = 2y \]", r"\input{chapters/one}")
    write("chapters/one.tex", CHAPTER)
    slip = "chapters/one.tex::line 2"
    outcomes = run_pytest()[0]
    assert (outcomes["main.tex::line 1"], outcomes[slip], len(outcomes)) == ("PASSED", "FAILED", 3)
    assert run_pytest(slip)[0] == {slip: "FAILED"}
    assert list(run_pytest("tests")[0]) == ["tests/test_own.py::test_light"]
    assert run_pytest("main.tex", "-k", "one.tex")[0] == {slip: "FAILED"}


def test_folders_that_pytest_would_pass_by_are_collected_once(write):
    write("pytest.ini", "[pytest]\nprml_sym_writeups = notes\nprml_sym_scripts = build")
    write("notes/dist/slip.md", WRONG)
    write("build/square.py", script(printed="x"))
    outcomes, output = run_pytest("--ignore", "tests")
    assert outcomes["notes/dist/slip.md::line 2"] == outcomes["build/square.py::square (B)"] == "FAILED"
    assert "3 failed, 2 passed, 1 skipped" in output
    assert "dist" not in "".join(run_pytest("notes", "--ignore", "notes/dist")[0])


def test_the_policy_is_that_of_check(run, write):
    given = RIGHT.replace("claim", "given")
    write("notes/post.md", RIGHT, WRONG, UNREADABLE, given, ALSO_RIGHT)
    run("check", "notes", "--write-baseline", "known.json")
    write("prml-sym.toml", "baseline = 'known.json'")
    outcomes, output = run_pytest("--prml-sym", "notes")
    assert list(outcomes.values()) == ["PASSED", "XFAIL", "SKIPPED", "SKIPPED", "PASSED"]
    assert run("check", "notes").out.splitlines()[-1] in output
    write("prml-sym.toml", "baseline = 'known.json'", "strict = true")
    write("notes/post.md", RIGHT, WRONG, UNREADABLE, given, ALSO_RIGHT.replace("$$", ""))
    assert list(run_pytest("--prml-sym", "notes")[0].values()) == [
        "PASSED",
        "XFAIL",
        "FAILED",
        "SKIPPED",
        "FAILED",
    ]


def test_bad_input_and_reading_nothing_fail(write):
    write("pytest.ini", "[pytest]\nprml_sym_writeups = gone.md")
    assert run_pytest()[0]["gone.md::input"] == "FAILED"
    write("gone.md", "Only prose.")
    assert run_pytest()[0]["gone.md::input"] == "FAILED"


def test_a_lost_step_fails(write):
    write("conftest.py", "from prml_sym.kernel import judge", "judge.judge = lambda *_, **__: 1 / 0")
    write("notes/post.md", RIGHT)
    outcomes, output = run_pytest("--prml-sym", "notes", "maths", fresh=True)
    assert list(outcomes.values()) == ["FAILED"] * 3
    assert "ZeroDivisionError" in output


def test_every_shipped_script_is_found_by_its_folder():
    folder = shipped()[0].path.parents[1]
    assert find_scripts([str(folder)]) == list(shipped())
