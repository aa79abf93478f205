"""Work grows in step with the input. It is counted in calls, since a clock would be noisy."""

import sys

import pytest

from prml_sym.documents.project import read_text

PIECES = ["$", "$$ a=", r"\[ a=", r"\(", r"\begin{align}=", r"\iffalse ", r"\text{$}", "` `` ", "# A\n$a$\n"]
PIECES += [r"\section{", r"\def\a{", "<!-- prml-sym: claim ", r"$a \begin{cases}", "$5 ", r"\begin{verbatim}"]
PIECES += ["[tex: a=", "[latex]a=", "$latex a", "$a=b$ "]
PIECES += [
    "a <!-- ",
    "<!--\n",
    "<code>",
    "{/* ",
    "::: {.proof}\n",
    ":::{math}\n",
    "a=b $$\n",
    r"a=b\end{align}",
]
PIECES += [".. note::\n\n  ", ".. math:: a=b\n", "a::\n\n b\n", ":math:`a ", "{math}`a ", "$$a$$ {#eq-a}\n"]
PIECES += [r"\begin{enumerate}\item ", "<!-- prml-sym: skip row 1 -->\n$$a=b$$", "!!! note\n    a\n"]


def calls(text, path):
    count = 0

    def tally(frame, event, argument):
        nonlocal count
        count += 1

    sys.setprofile(tally)
    try:
        read_text(text, path)
    finally:
        sys.setprofile(None)
    return count


@pytest.mark.parametrize("path", ["a.md", "a.tex", "a.rst"])
@pytest.mark.parametrize("piece", PIECES)
def test_ten_times_the_text_is_ten_times_the_work(piece, path):
    read_text(piece * 399, path)  # What is compiled on first use is no part of the growth.
    assert calls(piece * 400, path) < 12 * calls(piece * 40, path)
