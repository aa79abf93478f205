"""Each entry of habits.txt: the formulas of a scope, then `=>` and the reading of each link of the last."""

from pathlib import Path

import pytest
from latex.showing import read


def entries():
    heading = ""
    for block in Path(__file__).with_name("habits.txt").read_text("utf-8").strip().split("\n\n"):
        if block.startswith("# "):
            heading = block[2:]
            continue
        lines = block.split("\n")
        formulas = [line for line in lines if not line.startswith("=> ")]
        yield pytest.param(formulas, [line[3:] for line in lines[len(formulas) :]], id=heading)


@pytest.mark.parametrize(("formulas", "readings"), list(entries()))
def test_reading(formulas, readings):
    assert read(*formulas) == readings
