"""An answer key's symbols fill gaps, and give way to the author's own usage."""

import pytest
from latex.showing import read, show, surveyed

from prml_sym.terms import nodes as t
from prml_sym.terms.node import Key

N, M, D, n, u = map(t.Symbol, "NMDnu")
W, X = t.Symbol(r"\mathbf{w}", (M, t.ONE)), t.Symbol(r"\mathbf{x}", (D, t.ONE))
DESIGN = t.Symbol(r"\boldsymbol{\Phi}", (N, M))
FEATURES = t.Symbol(r"\boldsymbol{\phi}", (M, t.ONE), (), (X,))


@pytest.mark.parametrize(
    ("symbols", "formula", "reading"),
    [
        ([W], r"s = \sum_j w_j", "s = sum{j:1..M; !w[j]}"),
        ([W], r"s = \sum_j \vec{w}^T \vec{w}", "s = sum{j:1..?; !w^T !w}"),
        ([t.Symbol("H")], r"H[x] = 1", "int{x; p_x(x) (-LOG(p_x(x)))} = 1"),
        ([t.Symbol(r"\Omega")], r"\Omega(\mathbf{w}) = 1", "Omega(!w) = 1"),
        ([t.Symbol("p", arguments=(u,))], r"p(x) p(y|x) = p(x, y)", "p_x(x) p_y|x(y,x) = p_x,y(x,y)"),
        ([t.Symbol("p", arguments=(u,))], r"\int p(x)\,dx = 1", "int{x; p(x)} = 1"),
        (
            [t.Symbol("w", indices=(n,))],
            r"\|\mathbf{w}\|^2 = \sum_j w_j^2",
            "Norm(!w)^2 = sum{j:1..?; !w[j]^2}",
        ),
        ([t.Symbol("m_{1}")], r"m_k = m_1", "m<k> = m<1>"),
        ([t.Symbol("x"), t.Symbol("A")], r"q = x^T A x", "q = !x^T !A !x"),
        ([t.Symbol("E", arguments=(W,)), W], r"\nabla E = \mathbf{w}", "d{!w; E(!w)} = !w"),
        ([X], r"s = k(x_1, x_2)", "s = k(x_1,x_2)"),
        ([W], r"s = \sum_{j=0}^{M-1} w_j", "s = sum{j:0..M-1; !w[j+1]}"),
    ],
)
def test_reading_beside_a_key(symbols, formula, reading):
    assert read(formula, symbols=symbols) == [reading]


def test_other_fonts_name_the_keys_symbols():
    notation, (link,) = surveyed(r"y = \vec{w}^T \boldsymbol{\varphi}(\vec{x})", symbols=[W, X, FEATURES])
    assert notation.best_reading(link).statement.right == W.T * FEATURES


def test_a_shape_that_most_uses_contradict_is_overruled():
    square = t.Symbol(r"\mathbf{A}", (M, M))
    formulas = (r"\mathbf{A}\boldsymbol{\Phi} = \boldsymbol{\Phi}", r"s = \boldsymbol{\Phi}\mathbf{w}")
    notation, _ = surveyed(*formulas, symbols=[square, DESIGN, W])
    assert notation.overruled == {square.key}
    assert notation.symbol(r"\mathbf{A}").shape == (N, N)


def test_one_slip_overrules_nothing():
    right, wrong = r"\mathbf{y} = \boldsymbol{\Phi}\mathbf{w}", r"\mathbf{y} = \boldsymbol{\Phi}^T\mathbf{w}"
    notation, _ = surveyed(right, right.replace("y", "z"), wrong, symbols=[DESIGN, W])
    assert not notation.overruled
    assert read(right, right.replace("y", "z"), wrong, symbols=[DESIGN, W])[0].endswith("(misfit)")


def test_the_authors_letter_for_a_size_is_tied_to_the_keys():
    notation, (link,) = surveyed(r"\mathbf{w}^T\mathbf{w} = \sum_{j=1}^{L} w_j^2", symbols=[W])
    assert "L = M" in map(show, notation.best_reading(link).premises)


def test_the_books_defaults_outlive_a_keys_declaration():
    notation, (link,) = surveyed(r"\sigma(0) = 1/2", symbols=[t.Symbol(r"\sigma", arguments=(u,))])
    (default,) = notation.best_reading(link).defaults
    assert default.head.key == Key(r"\sigma", 0, 1)
