import re
import subprocess
import sys
from pathlib import Path

import pytest
from run.texts import RIGHT, UNREADABLE, WRONG, script

from prml_sym.run.verifying import find_scripts
from prml_sym.script.catalogue import shipped


def run_pytest(*arguments):
    command = [sys.executable, "-m", "pytest", "-rA", "-p", "no:hypothesispytest", *arguments]
    output = subprocess.run(command, capture_output=True, encoding="utf-8", timeout=120).stdout
    found = re.findall(r"^(PASSED|FAILED|ERROR) (.*?)(?: - .*)?$", output, re.MULTILINE)
    return {name: outcome for outcome, name in found}, output


@pytest.fixture(autouse=True)
def files(write):
    write("maths/ex_99_01.py", script(printed="x^2 + 1"))
    write("notes/post.md", "# Exercise 98.1", RIGHT, WRONG, UNREADABLE)
    write("tests/test_own.py", "import sys\ndef test_light(): assert 'prml_sym.run' not in sys.modules")


def test_it_is_inert_until_asked_for():
    assert run_pytest()[0] == {"tests/test_own.py::test_light": "PASSED"}


def test_one_test_a_step_under_xdist():
    outcomes, output = run_pytest("--prml-sym", "-n", "2", "maths", "notes")
    assert outcomes == {
        "maths/ex_99_01.py::99.1 (A)": "PASSED",
        "maths/ex_99_01.py::99.1 (B)": "FAILED",
        "notes/post.md::98.1 line 4": "PASSED",
        "notes/post.md::98.1 line 7": "FAILED",
        "notes/post.md::98.1 line 9": "FAILED",
    }
    failure = output[output.index("_ 99.1 (B) _") :]
    assert all(words in failure for words in ("derived", "printed", "left - right", "counterexample"))


def test_settings_ask_for_it_and_a_script_that_raises_fails(write):
    write("pytest.ini", "[pytest]\ntestpaths = empty\nprml_sym_scripts = maths")
    Path("empty").mkdir()
    write("maths/ex_99_01.py", script(more="1 / 0"))
    outcomes, output = run_pytest()
    assert list(outcomes.values()) == ["PASSED", "PASSED", "FAILED"]
    assert "ZeroDivisionError" in output


def test_every_shipped_script_is_found_by_its_folder():
    folder = shipped()[0].path.parents[1]
    assert find_scripts([str(folder)]) == list(shipped())
