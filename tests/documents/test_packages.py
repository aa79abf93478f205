"""Commands that packages and renderers supply, and definitions that are made by name."""

import pytest
from latex.showing import read

from prml_sym.documents.project import read_text
from prml_sym.latex.tex.tokens import spell

CASES = r"""
\Aboxed{y &= a} ~~ y = a
\resizebox{0.9\hsize}{!}{$y = a + b$} ~~ y = a + b
\bbox[yellow]{y = \red{a} + \color[RGB]{1,2,3}{b}} ~~ y = a + b
y = \mleft( \splitfrac{a}{+ b} \mright) \num{3} ~~ y = (a + b) 3
y = \root 3 \of {a} + \frac{\dif u}{\dif x} ~~ y = \sqrt[3]{a} + \frac{du}{dx}
y = \overset{\sim}{a} + \stackrel{\wedge}{b} + \overset{-}{c} ~~ y = \tilde a + \hat b + \bar c
\def\red{r} y = \red a ~~ y = r a
"""


@pytest.mark.parametrize(("typed", "plain"), [line.split(" ~~ ") for line in CASES.strip().split("\n")])
def test_is_read_as_plain_latex(typed, plain):
    assert read(typed) == read(plain) != ["unreadable"]


@pytest.mark.parametrize(
    ("preamble", "typed", "plain"),
    [
        (r"\def\mk#1{\expandafter\def\csname v#1\endcsname{\mathbf{#1}}}\mk{u}", r"\vu", r"\mathbf{u}"),
        (r"\def\vz{z}", r"\csname vz\endcsname", "z"),
        (r"\DeclarePairedDelimiterX{\pair}[2]{(}{)}{#1,#2}", r"\pair*{a}{b}", r"\left(a,b\right)"),
    ],
)
def test_definitions(preamble, typed, plain):
    (scope,) = read_text(rf"{preamble} \[{typed}\]", "notes.tex").scopes
    assert spell(scope.formulas[0].tokens).replace(" ", "") == plain
