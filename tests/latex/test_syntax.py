import pytest

from prml_sym.latex.reading import read_claim
from prml_sym.latex.syntax.cleaning import source_text
from prml_sym.latex.syntax.layout import lay_out
from prml_sym.latex.syntax.parser import parse
from prml_sym.latex.syntax.spans import spanned
from prml_sym.latex.tex.tokens import Token, tokenize
from prml_sym.terms.nodes import Neg


@pytest.mark.parametrize(
    "items",
    [
        ["3.14", r"\hat{\mathbf{x}}_n^\mathrm{T}", r"{\bf A}^{-1}", r"\bm y'"],
        [r"\left( a + b \right)^2", r"\bigl| c \bigr|", r"\frac12", r"\sqrt[3]{x}"],
        [r"\sum\limits_{n=1}^N", r"\operatorname{tr}", r"\mathbf{x_n}", r"\mbox{\boldmath $w$}"],
        [r"\Delta x", "+", r"\begin{pmatrix} a & b \end{pmatrix}", r"{x^2}^{\prime}"],
    ],
)
def test_each_node_spans_what_it_was_typed_as(items):
    tokens = tuple(
        Token(token.text) for token in tokenize(" ".join(items))
    )  # All in one place, as a macro's.
    assert [source_text(tokens[slice(*item.span)]) for item in spanned(tokens).items] == items


@pytest.mark.parametrize(
    ("latex", "chains"),
    [
        (r"a = b \;\;\; \mathbf{d} = e ~~~ f = g", [["a", "b"], [r"\mathbf{d}", "e"], ["f", "g"]]),
        (r"a = \int f \;\;\; dx = c", [["a", r"\int f \;\;\; dx", "c"]]),
        (r"a = b \; c = d", [["a", r"b \; c", "d"]]),
        (r"a &= b \\ &\vdots \\ &= c", [["a", "b", "c"]]),
        (r"a &= b \\ &\vdotswithin{=} \\ &= c", [["a", "b", "c"]]),
        (r"a &= b \\ \shortvdotswithin{=} &= c", [["a", "b", "c"]]),
        (r"a &\le b \\ &\vdots \\ &= c", [["a", "b"], [r"\vdots", "c"]]),
    ],
)
def test_chains_are_parted_by_wide_spaces_and_joined_over_omitted_steps(latex, chains):
    assert [list(map(source_text, chain.sides)) for chain in lay_out(tokenize(latex))] == chains


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        (r"a_1 - a_2 \cdots - a_n", r"a_1 - a_2 - \cdots - a_n"),
        (r"a_1 + \cdots a_n", r"a_1 + \cdots + a_n"),
    ],
)
def test_dots_in_a_sum_need_a_sign_on_one_side_only(typed, meant):
    assert parse(tokenize(typed)) == parse(tokenize(meant))


@pytest.mark.parametrize(
    ("latex", "items"), [(r"c + a_1 a_2 \cdots a_n - b", 8), (r"a_1 - a_2 + a_3 \cdots + a_n", 8)]
)
def test_dots_in_a_product_or_among_alternating_signs_get_no_sign(latex, items):
    assert len(parse(tokenize(latex))) == items


def test_dots_continue_a_difference():
    short, full = (
        read_claim(rf"b = c - {terms}").fact for terms in (r"a_1 \cdots - a_n", r"a_1 - a_2 - \dots - a_n")
    )
    assert short == full
    assert isinstance(full.right.terms[-1].body, Neg)


def test_a_label_opens_a_case_and_a_note_on_an_arrow_is_a_reason():
    null, other = lay_out(tokenize(r"H_0: a = 1 \\ H_1: a \ne 1"))
    assert (null.connective, other.connective) == ("label", "label")
    first, second = lay_out(tokenize(r"c a = b \overset{c = 1}{\iff} a = b"))
    assert second.connective == "iff"
    assert [link.latex for chain in first.reasons for link in chain.links] == ["c = 1"]


def test_signs_beside_omitted_steps_are_still_reported():
    (chain,) = lay_out(tokenize(r"a = \dots = b = ?"))
    assert (len(chain.signs), len(chain.inner)) == (1, 2)
