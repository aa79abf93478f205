import pytest
from documents.writeup_helpers import formulas, messages, signs, tex

from prml_sym.documents.project import read_text


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (r"$a=b$ \(c\) $$d=e$$ \[f=g\]", ["$a=b", "$c", "d=e", "f=g"]),
        ("$a$$b$", ["$a", "$b"]),
        (r"\begin {align*} a &= b \\ &= c \end {align*}", [r"a&=b\\&=c"]),
        (r"\begin{alignat}{2} a &= b \end{alignat}", ["a&=b"]),
        (r"\begin{IEEEeqnarray*}{rCl} a &=& b \end{IEEEeqnarray*}", ["a&=&b"]),
        (r"\begin{equation}\begin {split} a=b \end{split}\end{equation}", [r"\begin{split}a=b\end{split}"]),
        (r"\begin{subequations}\begin{gather} a=b \end{gather}\end{subequations}", ["a=b"]),
        (r"$$\eqalignno{a &= b & (1)\cr &= c\cr}$$", [r"a&=b\tag{1}\\&=c\\"]),
        (r"$$ a=b \eqno(2.1) $$", [r"a=b\tag{2.1}"]),
        (r"$$ f=\cases{1 & x \cr 0 & y} $$", [r"f=\begin{cases}1&x\\0&y\end{cases}"]),
        (r"\begin{align} a&=b \intertext{and as $c=1$,} &=d \end{align}", ["a&=b", "$c=1", "&=d"]),
        (r"\[ a = 1 \text{ if $x$ } \] $b \text{ or $c$}$", [r"a=1\text{if$x$}", r"$b\text{or$c$}"]),
        ("% $a=b$\n\\[ c % = d \\]\n = e \\] 5\\% $f$", ["c=e", "$f"]),
        (r"costs \$5, then\\[2mm] $a$", ["$a"]),
        (r"\verb|$a$| \url{x%20$y} \begin{verbatim} $b$ \end{verbatim} $c$", ["$c"]),
        (r"\iffalse $a \iff b$ \ifx ab \fi $c$ \else $d$ \fi $e$", ["$d", "$e"]),
        (r"\iffalse $a$", ["$a"]),
        (r"\begin{document} $a$ \end{document} $b$", ["$a"]),
        (r"\def\be{\begin{equation}} \def\ee{\end{equation}} \be a=b \ee $c$", ["a=b", "$c"]),
        (r"\newcommand{\bs}{\[\begin{split}}\newcommand{\es}{\end{split}\]} \bs a=b \es", ["a=b"]),
        (r"\newcommand{\eq}[2][1]{\begin{align}#2\tag{#1}\end{align}} \eq{a=b}", [r"a=b\tag{1}"]),
        (
            r"\newcommand{\al}[1]{\begin{align}#1\end{align}}\newcommand{\two}[2]{\al{#1=#2}} \two a b",
            ["a=b"],
        ),
        (r"\newcommand{\law}{\[a=b\]} \law \law", ["a=b", "a=b"]),
        (r"\newcommand{\hide}[1]{} \hide{$a=b$} $c$", ["$c"]),
        (r"\newenvironment{eqs}{\begin{align}}{\end{align}} \begin{eqs} a=b \end{eqs}", ["a=b"]),
        ("\\newcommand{\\f}[1]{%\n  g(#1)% why }\n}\n$\\f x$", ["$g(x)"]),
        (r"\newcommand{\w}{\ensuremath{w}\xspace} so \w is", ["$w"]),
    ],
)
def test_formulas(text, expected):
    assert tex(text) == expected


@pytest.mark.parametrize(
    "bad",
    [
        "\\begin{align} a = b\n",
        "\\begin{align} a = b\n\nAnd so on.\n",
        "\\[ a = b\n",
        "$$ a = b\n\nThen it follows.\n",
        "$$ a = b\nand so we get\n",
        "$$ a = b $\n",
        "\\begin{proof}\\begin{equation} a = b \\end{proof}\n",
    ],
)
@pytest.mark.parametrize("good", ["$$ c = d $$", r"\[ c = d \]", r"\begin{equation} c = d \end{equation}"])
def test_an_unclosed_display_is_reported_and_costs_no_other(bad, good):
    assert tex(f"{bad}{good}\n{good}") == ["!a=b", "c=d", "c=d"]


def test_an_unclosed_dollar_is_a_warning_and_costs_no_display():
    read = read_text("Let $a = b and\n\\[ c = d \\]\n\n$e$", "a.tex")
    assert messages(read) == [("a.tex", 1, "warning", "the closing $ is missing")]
    assert [formula.inline for formula in formulas(read)] == [False, True]


def test_places_survive_a_macro_that_holds_the_display():
    text = "\\newcommand{\\eq}[1]{\\[ #1 = 0 \\]}\ntext \\eq{a\n  = b}"
    assert signs(read_text(text, "a.tex")) == [(3, 3), (2, 6)]


def test_a_runaway_macro_costs_one_formula():
    read = read_text("\\def\\a{\\a\\a}\n\\[ x = \\a \\]\n\\a\n\\[ y = 1 \\]", "a.tex")
    first, second = formulas(read)
    assert "macro expansion limit" in first.fault
    assert second.fault is None
    assert messages(read) == [("a.tex", 3, "error", r"\a goes past the nesting limit of 50 levels")]


@pytest.mark.parametrize(
    ("formula", "limit"), [("x=" + "x+" * 20_000, "formula length"), ("x=" + "{" * 99 + "}" * 99, "nesting")]
)
def test_a_formula_past_a_limit_keeps_its_sign(formula, limit):
    read = read_text(rf"\[{formula}\] \[y=1\]", "a.tex")
    assert f"past the {limit} limit" in formulas(read)[0].fault
    assert len(signs(read)) == 2


def test_prose_is_kept_round_each_formula():
    (formula,) = formulas(read_text("By \\eqref{one}, % no\nwe get \\[a=b\\] as claimed.", "a.tex"))
    assert (formula.before, formula.after.strip()) == ("By \\eqref{one}, we get ", "as claimed.")
