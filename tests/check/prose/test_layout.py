"""How prose is typed changes nothing, and long or odd prose is read in good time."""

import time
import tomllib
from importlib.resources import files

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from prml_sym.check.prose.words import Words

ENGLISH = (
    "We do not assume that $A$ is positive definite. We look for two numbers such that @ "
    "Suppose first that $x>0$. All logarithms are to base 2. Then @ where $c$ is a random variable. "
    "In general, to first order, @"
)
JAPANESE = (
    "正方行列 $A$ は対称とは限らない。対数の底は2とする。$x>0$ のとき @ が成り立つ。一般に @ を満たすとする。"
)
CHINESE = "我们不假设 $A$ 是对称矩阵。如果 $x>0$,那么 @ 其中 $c$ 是随机变量。我们要找两个数,使得 @"


@settings(max_examples=25, deadline=None, derandomize=True)
@given(st.data())
def test_white_space_changes_nothing(read, data):
    spaces = st.sampled_from([" ", "\n", "  ", " \r\n", "\t"])
    retyped = "".join(data.draw(spaces) if character == " " else character for character in ENGLISH)
    assert read(retyped).prose == read(ENGLISH).prose


@pytest.mark.parametrize("text", [JAPANESE, CHINESE])
def test_a_line_may_break_inside_a_word(read, text):
    wrapped = "".join(character + "\n" * (character > "ぁ") for character in text)
    assert read(wrapped).prose == read(text).prose


@pytest.mark.parametrize(
    ("path", "marked"),
    [("a.md", "**{}**"), ("a.md", "[{}](/glossary)"), ("a.md", "<em>{}</em>"), ("a.tex", "\\emph{{{}}}")],
)
def test_emphasis_changes_nothing(read, path, marked):
    text = ENGLISH
    for words in ("not", "positive definite", "such that", "first", "base", "random"):
        text = text.replace(words, marked.format(words))
    assert read(text, path).prose == read(ENGLISH, path).prose


@pytest.mark.parametrize(
    "text", ["\\begin{theorem}[Case $y$] ", "\\index{$y$} ", "\\cite[for $y$]{a} ", "if a <b and $y$ is> c, "]
)
def test_a_formula_inside_markup_keeps_its_place(read, text):
    assert read(text + "Let $x$ be positive. @", "a.tex").said("x") == {"positive"}


def test_private_characters_in_prose_are_not_taken_for_formulas(read):
    assert read("Let \ue000 \ue009 $x$ be \ue014 positive. @").said("x") == {"positive"}


@pytest.mark.parametrize(
    "piece",
    [ENGLISH + " ", "the positive $x$ and ", "if $x>0$, ", "(a) Case 1: @", "$x$ は $y$ の", "@", "( - "],
)
def test_time_is_linear(read, piece):
    def seconds(times):
        start = time.process_time()
        read(piece * times + "@")
        return time.process_time() - start

    seconds(1)
    few = min(150, 1500 // len(piece) + 1)  # A formula's cost grows until its window of words is full.
    assert seconds(4 * few) < 8 * seconds(few) + 0.3


@pytest.mark.parametrize("language", ["en", "ja", "zh"])
def test_every_pattern_compiles_and_needs_some_text(language):
    tables = tomllib.loads((files("prml_sym.profiles") / "words" / f"{language}.toml").read_text("utf-8"))
    names = [f"{table}.{key}" for table in tables.keys() - {"parts", "lexicon"} for key in tables[table]]
    words = Words((language,))
    assert {name for name in names if words[name].search("")} <= {"clause.list"}
