"""Profiles are data, and under the general one a plain letter is only a name."""

import re
import subprocess
import sys
from fractions import Fraction

import pytest
from latex.showing import declared, show, surveyed

from prml_sym import profiles


@pytest.mark.parametrize(
    ("text", "is_named"),
    [
        ("Notes on PRML, chapter 3", True),
        ("prml_solutions", True),
        ("Bishop, Pattern Recognition\nand Machine Learning", True),
        ("『パターン認識と機械学習』の演習", True),
        ("模式识别与机器学习习题", True),
        ("Bishop, Neural Networks for Pattern Recognition", False),
    ],
)
def test_the_books_titles(text, is_named):
    assert any(title.search(text) for title in profiles.titles("prml")) == is_named


def test_an_unknown_profile_is_named_with_the_known_ones():
    with pytest.raises(ValueError, match='"esl"; the profiles are general and prml'):
        profiles.load("esl")


def test_loading_needs_no_sympy():
    code = "import sys, prml_sym.profiles as p; [*map(p.load, p.NAMES)]; sys.exit('sympy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


def first(formula, **options):
    notation, links = surveyed(*formula.split(" ;; "), **options)
    return notation.best_reading(links[0])


@pytest.mark.parametrize(
    ("formula", "letter"),
    [
        (r"y = \sqrt{\beta^2}", r"\beta"),
        (r"y = |\boldsymbol{\Sigma}|", r"\boldsymbol{\Sigma}"),
        (r"y = \psi(a)", r"\psi"),
        (
            r"\mathbf{w}^T\boldsymbol{\phi}_n = 1 ;; \mathbf{y} = \boldsymbol{\Phi}\mathbf{w}",
            r"\boldsymbol{\Phi}",
        ),
    ],
)
def test_a_default_needs_the_profile_and_a_symbol_that_is_not_described(formula, letter):
    assert first(formula).defaults
    assert not first(formula, profile="general").defaults
    assert not first(formula, declarations=declared(described=letter)).defaults


@pytest.mark.parametrize("profile", ["prml", "general"])
def test_a_bar_is_the_sample_mean_unless_it_is_described(profile):
    formula = r"m = \sum_{n=1}^N x_n ;; y = \bar{x}"
    assert first(formula, profile=profile).defaults
    assert not first(formula, profile=profile, declarations=declared(described=r"\bar{x}")).defaults


@pytest.mark.parametrize("formula", [r"y = \gamma(z_{nk})", r"y = \mathrm{cov}[a b]", r"y = \mathbb{E}[a x]"])
def test_a_custom_that_shapes_the_term_is_named(formula):
    assert first(formula).customs
    assert not first(formula, profile="general").customs


@pytest.mark.parametrize(
    "formula",
    [
        r"\mathbb{E}[@ c] = c \mathbb{E}[@]",
        r"@(b + c) = 1",
        r"@^2(c) = c",
        r"@^2 = c + 1",
        r"(@ c^2)' = c",
        r"\mathcal{N}(c|b,@) = \mathcal{N}(b|c,@) ;; @^2 = \mathcal{N}(c|b,@)",
        r"\mathbf{b}^T\mathbf{A}@ = 1",
        r"\frac{\partial}{\partial c_@} c_b c_@ = c_b",
        r"\nabla E = @ \mathbf{b}",
        r"c^{(@ + 1)} = 2",
        r"E(@) = 1",
    ],
)
def test_a_plain_letter_is_only_a_name(formula):
    def summary(letter):
        notation, links = surveyed(*formula.replace("@", letter + " ").split(" ;; "), profile="general")
        name = re.compile(rf"(?<![A-Za-z]){letter.lstrip(chr(92))}(?![A-Za-z])")
        return [
            (name.sub("@", show(one.statement)), len(one.defaults), len(one.doubts), len(one.guesses))
            for one in notation.readings(links[0])
        ]

    expected = summary("a")
    for letter in ("s", "u", "w", "x", "y", r"\alpha", r"\kappa", r"\mu", r"\theta"):
        assert summary(letter) == expected


def test_each_decimal_may_be_half_a_unit_out():
    rounding = first(r"2 \pi r = 6.28 r + 0.50").rounding
    assert [(number.value, slack) for number, slack in rounding] == [
        (Fraction("6.28"), Fraction(1, 200)),
        (Fraction(1, 2), Fraction(1, 200)),
    ]
