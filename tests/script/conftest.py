import textwrap

import pytest

from prml_sym.kernel.judge import judge
from prml_sym.script.catalogue import find
from prml_sym.script.checking import check
from prml_sym.script.loading import load

OPENING = 'from prml_sym.script import *\nex = Exercise("Trial")\n'


@pytest.fixture
def loaded(tmp_path):
    """Loads a script whose own text starts on line 3."""

    def load_text(text):
        path = tmp_path / "trial.py"
        path.write_text(OPENING + textwrap.dedent(text).lstrip("\n"), "utf-8")
        return load(find(str(path))[0])

    return load_text


@pytest.fixture
def claims(loaded):
    """The steps of a script that claim something."""

    def judged(text):
        script = loaded(text)
        assert not script.problems
        return [step for step in check(script.exercise, judge) if step.verdict != "given"]

    return judged
