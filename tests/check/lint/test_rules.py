import pytest

from prml_sym.check.lint import lint
from prml_sym.latex.reader import Notation
from prml_sym.latex.syntax.errors import Unreadable
from prml_sym.latex.syntax.layout import lay_out
from prml_sym.latex.tex.tokens import tokenize
from prml_sym.terms.node import Key

DEFINES, LAST = {"defines": True}, {"may_continue": False}


def flaws(latex, defines=False, known="", **options):
    link = lay_out(tokenize(latex))[0].links[0]
    notation = Notation()
    notation.survey([link])
    try:
        fact = notation.best_reading(link).statement
    except Unreadable:
        fact = None
    return lint(link, fact, defines=defines, known=set(map(Key, known)), **options)


@pytest.mark.parametrize(
    ("latex", "options", "rule", "sure"),
    [
        (r"S = \sum_{i=1}^N x_n^2", {}, "idle-sum", True),
        (r"\prod_{i=1}^N x_n = P", {}, "idle-sum", True),
        (r"S = \sum_{i=1}^N x_n^2", {"known": "n"}, "idle-sum", False),
        (r"Z = \sum_s w_n", {}, "idle-sum", False),
        (r"S \le \sum_{i=1}^N x_n", {}, "idle-sum", False),
        (r"S = \sum_{i=1}^N \mathbb{E}[x_n]", {}, "idle-sum", False),
        (r"y_k = \frac{\exp(a_k)}{\sum_{j=1}^K \exp(a_k)}", {}, "idle-sum", False),
        (r"\sum_{j=1}^M 2 w_j = 2 w_j", {}, "escaped-variable", False),
        (r"\int_0^1 2 x \, dx = x^2", {}, "escaped-variable", False),
        ("y_j = 2 x_k", {}, "one-sided-index", False),
        (r"\sum_{n=1}^N 2 x_n = 2 \sum_{n=1}^K x_n", {}, "two-ranges", False),
        (r"g(u, v) = \log r + \log s", DEFINES, "unused-parameter", False),
        (r"\log L = \prod_{i=1}^N \log f(x_i)", {}, "product-of-logarithms", True),
        (r"J = \prod_{i=1}^N (y_i \ln u_i + c \ln v_i)", {}, "product-of-logarithms", False),
        (r"S = \sum_{n=1}^N \sum_{k=1}^K \sum_{i=1}^D (u_{ki} + u_{ni})", {}, "two-ranges", False),
        ("y = a + b) c + d", {}, "unbalanced-bracket", True),
        ("2 (a + b = y", {}, "unbalanced-bracket", True),
        ("y = 2 (a + b", LAST, "unbalanced-bracket", True),
        ("y = 2 (a + b", {}, "unbalanced-bracket", False),
        ("+ b) c = y", {}, "unbalanced-bracket", False),
        ("y = 2 (a + b] c", {}, "unbalanced-bracket", False),
        ("y = a +", LAST, "dangling-sign", True),
        ("a - = y", {}, "dangling-sign", True),
        ("y = a +", {}, "dangling-sign", False),
    ],
)
def test_the_flaw_is_found_once(latex, options, rule, sure):
    assert [(flaw.rule, flaw.sure) for flaw in flaws(latex, **options)] == [(rule, sure)]


@pytest.mark.parametrize(
    ("latex", "options"),
    [
        (r"\sum_{i=1}^N x_n = N x_n", {}),
        (r"S = \sum_{i=1}^N x^{(i)} w_n", {"known": "n"}),
        (r"S = \sum_{i=1}^N \sum_{j=1}^N x_i^2", {}),
        (r"y_k = \frac{\exp(a_k)}{\sum_{k=1}^K \exp(a_k)}", {}),
        (r"0 = \sum_{j=1}^K a_j - K a_j", {"known": "j"}),
        (r"\int 2 x \, dx = x^2", {}),
        (r"x_n = \mu", {}),
        ("q = x_i a_{ij} x_j", {}),
        ("b = t_n - 1", {"known": "n"}),
        (r"b = t_n - 1 \quad (n = 1, \dots, N)", {}),
        (r"S = \sum_{n=1}^N x_n + \sum_{n=1}^M y_n", {}),
        (r"g(u, v) = \log r + \log s", {}),
        (r"g(u, v) = \log r + \log s", {"defines": True, "known": "rs"}),
        (r"g(u, v) = \log u + r", DEFINES),
        (r"S = \sum_{i=1}^K \sum_{j=1}^{n_i} (u_i - c - v_i)^2", {}),
        (r"g(m_0) = \log r + 2", DEFINES),
        (r"P = \prod_{k=2}^N \ln k", {}),
        (r"\ln P = \ln \prod_{i=1}^N (1 + \ln x_i)", {}),
        (r"y = \sum_{j=1}^M w_{kj} h(\sum_{i=1}^D w_{ji} x_i)", {"known": "k"}),
        (r"x \in [0, 1[", LAST),
        (r"x \in ]0, 1]", LAST),
        (r"y = \left( a + b \right.", LAST),
        ("y = 2 (a + b +", {}),
        (r"x \to 0+", LAST),
    ],
)
def test_what_authors_rightly_write_is_no_flaw(latex, options):
    assert flaws(latex, **options) == ()


def test_a_flaw_names_its_letters_and_its_place():
    (flaw,) = flaws(r"S = \sum_{i=1}^N x_n")
    assert flaw.message == "the sum runs over i but its terms are in n, which nothing binds"
    assert (flaw.letters, flaw.token.column) == ({"i", "n"}, 11)


def test_a_member_beside_the_number_of_terms_may_stand_for_all():
    assert [flaw.certainty for flaw in flaws(r"\sum_{j=1}^M w_j^2 = M w_j^2")] == ["possible"]
    assert [flaw.certainty for flaw in flaws(r"\sum_{j=1}^M w_j^2 = 2 w_j^2")] == ["likely"]
