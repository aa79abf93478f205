"""Notation as different authors type it, through the whole of `check`. Each right step has a false twin."""

import pytest
from check.marked import PASSAGES, assert_best, passages

ALL = list(passages(PASSAGES / "wider" / "notation.txt"))
NOT_BLAMED = {
    ("sample-above.md", 2),
    ("capital-matrix.md", 1),
    ("inverse-branch.md", 2),
    ("divergence.md", 2),
    ("matrix-by-its-entries.md", 3),
    ("pi-below-one.md", 4),
}


@pytest.mark.parametrize("passage", ALL, ids=lambda each: each.name)
def test_passage(passage):
    assert_best(passage, NOT_BLAMED)
