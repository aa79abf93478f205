"""Huge formulas are refused by name, and the work on a section grows in step with its length."""

import sys

import pytest
from latex.showing import links_of, read

from prml_sym import profiles
from prml_sym.latex.reader import Notation
from prml_sym.latex.reading import read_claim
from prml_sym.latex.syntax.errors import Unreadable


@pytest.mark.parametrize(
    ("right", "limit"),
    [
        ("(" * 60 + "x" + ")" * 60, "nesting limit"),
        ("x^{" * 60 + "x" + "}" * 60, "nesting limit"),
        (r"\sum_n " * 60 + "x_n", "nesting limit"),
        ("-" * 60 + "x", "nesting limit"),
        ("x" * 500, "nesting limit"),
        ("x+" * 2500 + "x", "relation size limit"),
        ("9" * 1001, "limit of 1,000 digits"),
    ],
    ids=lambda value: value[:12],
)
def test_refusal_names_the_limit(right, limit):
    with pytest.raises(Unreadable, match=limit):
        read_claim(f"y = {right}")


def test_nested_limits_are_each_read_once():
    (reading,) = read("y = " + r"\lim_{N \to \infty} " * 20 + "N")
    assert reading.count("lim{") == 20


def calls_to_read(count):
    formulas = [
        rf"\mathbf{{u}}_{{a{number}}} = \sum_n \mathbf{{A}} \mathbf{{v}}^{{({number})}} + \mathbf{{x}}_n"
        for number in range(1000 + count, 1000 + 2 * count)  # Neither run warms a cache for the other.
    ]
    links = [link for formula in links_of(formulas) for link in formula]
    calls = 0

    def tally(frame, event, argument):
        nonlocal calls
        calls += 1

    sys.setprofile(tally)
    try:
        notation = Notation(customs=profiles.load("prml").customs)
        notation.survey(links)
        for link in links:
            notation.readings(link)
    finally:
        sys.setprofile(None)
    return calls


def test_ten_times_the_section_is_ten_times_the_work():
    assert calls_to_read(100) < 12 * calls_to_read(10)
