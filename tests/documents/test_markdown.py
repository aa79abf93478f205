import json

import pytest
from documents.writeup_helpers import formulas, markdown, maths, messages, signs

from prml_sym.documents.project import read_text


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("So\n$$\na\n=\nb\n+ c\n$$\nand $ d $.", ["a=b+c", "$d"]),
        ("$$\na = b\n\n    + c\n\n$$\n\nThen\n\n$$\nd = e\n$$", ["a=b+c", "d=e"]),
        (r"$\begin{eqnarray} a&=&b \end{eqnarray}$", ["a&=&b"]),
        ("$$\n\\begin{align}\na=b\n\\end{align}\n\\begin{align}c=d\\end{align}\n$$", [r"a=b\\c=d"]),
        (r"\begin{aligned} a=b \end{aligned}", [r"\begin{aligned}a=b\end{aligned}"]),
        ("```math\na = b\n```\n$`c`$", ["a=b", "$c"]),
        ("> ```math\n> a\n> > b\n> ```", ["a>b"]),
        ("> $$\n> a\n> = b\n> $$", ["a=b"]),
        ("$$\na\n> b\n$$", ["a>b"]),
        ("1. First\n\n    $$\n    a = b\n    $$", ["a=b"]),
        ("!!! note\n\n    $$a = b$$", ["a=b"]),
        ("<details>\n<summary>More</summary>\n\n$$a &lt; b$$\n</details>", ["a<b"]),
        (r"\\( a \\) \\[ \\{ b \\} = \\| c \\| \| d \| \\]", ["$a", r"\{b\}=\|c\||d|"]),
        (r"\begin{align} a\_1 &= b^\* \\\\ &= c \end{align}", [r"a_1&=b^*\\&=c"]),
        (r"\begin{align} a &= b \\{\bf c} &= \|d\| \end{align}", [r"a&=b\\{\bfc}&=\|d\|"]),
        (r"$$\\alpha = \\frac{1}{2}$$", [r"\alpha=\frac{1}{2}"]),
        (r"\\[ E\[x\] = 1 \\]", ["E[x]=1"]),
        (r"| $p(a\|b)$ | x |", ["$p(a|b)"]),
        ("Let $$x$$ be such that $$x = 1$$, so\n\n$$y = 2$$", ["$x", "$x=1", "y=2"]),
        (r"Let [tex: x\_1 = 2] so" + "\n" + r"[tex: E\[x\] = \\{a[0]\\}]", ["$x_1=2", r"E[x]=\{a[0]\}"]),
        ("Let $latex a = b$ so\n\n$latex c = d &s=2$\n\n[latex]e = f[/latex]", ["$a=b", "c=d", "e=f"]),
        ("Then\n\n$a = b$\n$= c$\n\nwhere\n$d = e$\nholds.", ["a=b", "=c", "$d=e"]),
        ("$$a = b ①$$", [r"a=b\tag{1}"]),
        ("We get $$x = 1$$ at once.", ["x=1"]),
        ("$\\newcommand{\\w}{\\mathbf{w}}$\n\n$$\\def\\b{2} \\w = \\b$$", [r"\mathbf{w}=2"]),
        ('<script type="math/tex; mode=display">a = b</script>', ["a=b"]),
        ("````admonish note\n$a$\n```\n$b$\n```\n$c$\n````\n$d$", ["$a", "$c", "$d"]),
        ("```python\nx = '$a$'\n```\n~~~\n$$b=c$$\n~~~\n\n    $d$\n\n`$e$` ``$f$ ` `` $g$", ["$g"]),
        ("<!-- $a$ --> <code>$b$</code> [link](http://x/$y$z) \\$c\\$ $d$", ["$d"]),
        ('{% include note.html text="So $a = b$." %}', ["$a=b"]),
        ("It costs $5 and $10, or 5$ and 10$.", []),
        ("It costs $5, so $x = 1$ and $2 x$ and $3$ or $4$.", ["$x=1", "$2x", "$3", "$4"]),
        ("Set $HOME and $PATH, then $AB = C$.", ["$AB=C"]),
        ("---\ntitle: $a$\n---\n$b$", ["$b"]),
        ("$$\na = b\n\n$$\nc = d\n$$\n\n$$e = f$$", ["!a=b", "c=d", "e=f"]),
        ("$$\na = b\nただし c\n$$\n\nSo $d$.", ["a=bただしc", "$d"]),
        ("\\begin{align}\na = b \\\\\n\nAx = c\n\\end{align}", [r"a=b\\Ax=c"]),
        ("$$ a = b\n# Next\n$$c = d$$", ["!a=b", "c=d"]),
        ("Let $a = b\n\n$$c = d$$ and $e$", ["c=d", "$e"]),
    ],
)
def test_formulas(text, expected):
    assert markdown(text) == expected


@pytest.mark.parametrize(
    ("typed", "plain"),
    [
        ("α − β ≤ Σ×Ν", r"\alpha-\beta\le\Sigma\timesN"),
        ("ｆ（ｘ）　＝　１，", "f(x)=1,"),
        ("σ² A⁻¹ xₙ", r"\sigma^{2}A^{-1}x_{n}"),
        ("𝐰 ∈ ℝ, 𝝁, µ, ŷ, x̄, ½", r"\mathbf{w}\in\mathbb{R},\boldsymbol{\mu},\mu,\hat{y},\bar{x},\frac{1}{2}"),
        ("a\u200b=\\text{定数}", r"a=\text{定数}"),
    ],
)
def test_unicode_is_plain_latex(typed, plain):
    assert markdown(f"$${typed}$$") == [plain]


def test_columns_count_characters_as_typed():
    assert signs(read_text("式 $α\\_1 ＝ b$\n> $$\n> c &lt; d = e\n> $$")) == [(1, 9), (3, 12)]


@pytest.mark.parametrize(
    "save",
    [lambda t: t.replace("\n", "\r\n"), lambda t: t.replace("\n", "\r"), lambda t: "\ufeff" + t, str.rstrip],
)
def test_ways_of_saving_change_nothing(save):
    text = "# Exercise 1.2\n<!-- prml-sym: claim -->\n```math\na = b\n```\n"
    assert read_text(save(text)).scopes == read_text(text).scopes != ()


def test_a_notebook_shares_macros_between_cells_and_counts_all_of_them():
    cells = [
        {"cell_type": "markdown", "source": ["# Exercise 2.3\n", "$\\def\\w{v}$"]},
        {"cell_type": "code", "source": "'$a = b$'", "outputs": []},
        {"cell_type": "markdown", "source": "So\n$$\\w = 1$$"},
    ]
    read = read_text(json.dumps({"cells": cells}), "work.ipynb")
    place = formulas(read)[0].place
    assert (maths(read), read.scopes[0].exercise, place.cell, place.line) == (["v=1"], "2.3", 3, 2)
    assert read.line(place) == "$$\\w = 1$$"


@pytest.mark.parametrize(
    "text", ["{", "[]", '{"cells": [1]}', '{"cells": [{"cell_type": 1, "source": 1}]}', "[" * 9999]
)
def test_a_broken_notebook_is_an_error(text):
    ((path, _, severity, message),) = messages(read_text(text, "work.ipynb"))
    assert (path, severity, "notebook" in message) == ("work.ipynb", "error", True)
