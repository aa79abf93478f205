import json
from itertools import islice
from pathlib import Path

import pytest

from prml_sym.check.fixes import Slip, edits
from prml_sym.latex.syntax.layout import lay_out
from prml_sym.latex.syntax.parser import parse
from prml_sym.latex.tex.tokens import tokenize

DATA = Path(__file__).parents[2] / "data"


def link(latex):
    (found,) = lay_out(tokenize(latex))[0].links
    return found


def meaning(found):
    return parse(found.left), found.sign.kind, parse(found.right)


def restoring(wrong, right, most=40, **options):
    wanted = meaning(link(right))
    return next((e for e in islice(edits(link(wrong), **options), most) if meaning(e.link) == wanted), None)


@pytest.mark.parametrize(
    ("left", "wrong", "right", "kind"),
    [
        ("(a+b)^2", "a^2 - 2ab + b^2", "a^2 + 2ab + b^2", Slip.WRONG_SIGN),
        ("(a+b)^2", "a^2 + ab + b^2", "a^2 + 2ab + b^2", Slip.LOST_TWO),
        ("(a+b)(a-b)", "a^2 - b^3", "a^2 - b^2", Slip.WRONG_NUMBER_IN_SCRIPT),
        (r"\sum_{n=1}^N (x_n + c)", r"\sum_{n=1}^N x_n + c", r"\sum_{n=1}^N x_n + Nc", Slip.LOST_SIZE),
        (r"\sum_{t=1}^q (x_t + c)", r"\sum_{t=1}^q x_t + c", r"\sum_{t=1}^q x_t + qc", Slip.LOST_SIZE),
        (r"x_0 + \sum_{n=1}^N x_n", r"\sum_{n=1}^N x_n", r"\sum_{n=0}^N x_n", Slip.WRONG_NUMBER_IN_SCRIPT),
        (r"(\mathbf{AB})^T", r"\mathbf{A}^T \mathbf{B}^T", r"\mathbf{B}^T \mathbf{A}^T", Slip.WRONG_ORDER),
        (r"({\bf A B})^T", r"{\bf B}^T {\bf A}", r"{\bf B}^T {\bf A}^T", Slip.LOST_TRANSPOSE),
        (r"(\bm A \bm B)^{-1}", r"\bm B \bm A^{-1}", r"\bm B^{-1} \bm A^{-1}", Slip.LOST_INVERSE),
        ("k(x, x')", "x x", "x' x", Slip.LOST_PRIME),
        ("y", r"\frac1x", r"\frac1{x^2}", Slip.LOST_SQUARE),
        ("y", "e^x", "e^{-x}", Slip.LOST_MINUS),
        ("y", r"2 \sqrt{a + b}", "2 (a + b)", Slip.EXTRA_ROOT),
        ("y", r"\dfrac{a}{b + c}", r"\frac{b + c}{a}", Slip.UPSIDE_DOWN),
        ("y_{ij}", r"\hat{w}_{ji}", r"\hat{w}_{ij}", Slip.TRANSPOSED_INDICES),
        (r"\ln \prod_i p_i", r"\prod_i \ln p_i", r"\sum_i \ln p_i", Slip.WRONG_OPERATOR),
        ("p(a, b)", r"p(b \mid a) p(b)", r"p(a \mid b) p(b)", Slip.EXCHANGED_SYMBOLS),
    ],
)
def test_the_slip_is_undone(left, wrong, right, kind):
    edit = restoring(f"{left} = {wrong}", f"{left} = {right}")
    assert (edit.kind, edit.part) == (kind, "right")
    assert meaning(link(edit.suggestion)) == meaning(edit.link)


def test_an_inequality_gets_its_other_signs_first():
    first = next(edits(link(r"x^2 + 1 \leq 2x")))
    assert (first.part, first.suggestion, first.link.sign.kind) == ("sign", r"x^2 + 1 \geq 2x", ">=")
    assert [edit.text for edit in islice(edits(link("x^2 > 0"), sides="right"), 2)] == [r"\ge", "<"]


def test_the_edit_is_marked_and_explained():
    edit = restoring(r"\sum_{m=1}^M (a + b) = Ma - Mb", r"\sum_{m=1}^M (a + b) = Ma + Mb")
    assert (edit.first.column, edit.last.column, edit.text) == (27, 27, "+")
    assert (edit.change, edit.deletes) == ("with +", False)
    edit = restoring("a + a = 2 a b", "a + a = 2 a")
    assert (edit.change, edit.deletes) == ("without the b", True)


def test_text_in_the_place_of_the_marked_tokens_gives_the_edited_link():
    typed = r"\bigl(\alpha + b\bigr)^2 = \frac12 \hat{\mathbf{x}}_n^\mathrm{T} \left( y' - e^x \right)"
    found = list(edits(link(typed)))
    assert len(found) > 50
    for edit in found:
        before, after = typed[: edit.first.column - 1], typed[edit.last.column - 1 + edit.last.width :]
        assert meaning(link(f"{before} {edit.text} {after}")) == meaning(edit.link)


def test_edits_are_distinct_and_ordered_and_keep_an_equation():
    found = list(edits(link("(a+b)^2 = a^2 - ab + b^3")))
    assert len({meaning(edit.link) for edit in found}) == len(found) > 40
    assert [edit.odds for edit in found] == sorted((edit.odds for edit in found), reverse=True)
    assert {edit.link.sign.kind for edit in found} == {"="}


@pytest.mark.parametrize(
    ("wrong", "empty"),
    [
        ("x = y", "x = x"),
        ("(a - b) c^2 = 0", "(a - a) c^2 = 0"),
        ("a + c + a = c", "a + c - a = c"),
        (r"\frac{a}{b} = 1", r"\frac{a}{a} = 1"),
        (r"1 \cdot a = 0", r"0 \cdot a = 0"),
        ("a/b = 1", "a/a = 1"),
    ],
)
def test_no_edit_empties_the_link(wrong, empty):
    assert restoring(wrong, empty, most=None) is None


@pytest.mark.parametrize("side", ["left", "right"])
def test_only_the_chosen_side_is_edited(side):
    assert {edit.part for edit in edits(link("a + b = a - b"), sides=side)} == {side}


def test_a_nearby_formula_lends_its_symbols():
    wrong, right = r"y = \frac{m_k}{K}", r"y = \frac{m_k}{Q}"
    assert restoring(wrong, right, most=None) is None
    assert restoring(wrong, right, most=1, nearby=[tokenize(r"\frac{m_k}{Q}")])


def test_focus_keeps_the_edits_at_a_letter():
    wrong = "u = a + b + c + d + q"
    assert restoring(wrong, "u = a + b + c + d + q^2", focus={"q"})
    assert restoring(wrong, "u = a - b + c + d + q", most=None, focus={"q"}) is None


def test_a_side_that_cannot_be_parsed_is_left_alone():
    assert {edit.part for edit in edits(link(r"\nosuch a = a + b"))} == {"right"}


def test_half_of_the_false_cases_are_restored_to_their_twins_early():
    lines = [
        line
        for name in ("book", "slips")
        for line in (DATA / f"{name}.jsonl").read_text("utf-8").splitlines()
    ]
    cases = {case["id"]: case for case in map(json.loads, lines)}
    false = [case for case in cases.values() if not case["holds"]]
    restored = [
        restoring(
            case["claim"],
            cases[case["id"].partition("~")[0]]["claim"],
            nearby=[tokenize(text.partition(" ")[2]) for text in case["given"]],
        )
        for case in false
    ]
    assert sum(map(bool, restored)) >= len(false) / 2 > 50
