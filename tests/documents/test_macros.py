import pytest

from prml_sym.input_limits import LimitExceeded
from prml_sym.latex.tex.macros import Macros
from prml_sym.latex.tex.macros_input import MacroError
from prml_sym.latex.tex.tokens import spell, tokenize


def expanded(source):
    return spell(Macros().expand(tokenize(source))).replace(" ", "")


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        (r"\newcommand{\w}{\mathbf{w}} \w^T\w", r"\mathbf{w}^T\mathbf{w}"),
        (r"\newcommand*\T[1]{#1^\top} \T x \T{AB}", r"x^\topAB^\top"),
        (r"\newcommand{\E}[2][x]{E_{#1}[#2]} \E{f} \E[y]{g}", "E_{x}[f]E_{y}[g]"),
        (r"\newcommand{\a}{1}\renewcommand{\a}{2}\providecommand{\a}{3}\a", "2"),
        (r"\providecommand{\norm}[1]{N(#1)}\norm{x}", "N(x)"),
        (r"\def\pair(#1|#2){#2/#1} \pair({a|b}|c)", "c/a|b"),
        (r"\def\outer#1{\def\inner##1{#1##1}} \outer a \inner b", "ab"),
        (r"\let\old\phi \def\phi{\bm\old} \phi", r"\bm\phi"),
        (r"\def\a{1}\let\b=\a \def\a{2}\a\b", "21"),
        (r"\DeclareMathOperator*{\argmax}{arg\,max}\argmax", r"\operatorname{arg\,max}"),
        (r"\DeclarePairedDelimiter\p{(}{)} \p*{a} \p[\big]{b}", r"\left(a\right)\left(b\right)"),
        (r"\NewDocumentCommand{\f}{O{1} m}{#1+#2} \f{x} \f[2]{y}", "1+x2+y"),
        (r"\newcommand{\x}{\ensuremath{\mathbf x}\xspace}\x_n", r"\mathbfx_n"),
        (r"\def\b#1{\ifx#1*star\else\ifx#1.dot\else other\fi\fi} \b* \b. \b x", "stardotother"),
        (r"\def\f{\@ifnextchar({A}{B}} \f(x) \f y", "A(x)By"),
        (r"\def\f{\@ifstar{A}{B}} \f* \f", "AB"),
        (r"\setbox0=\hbox{$x$}\ht0=\ht1 a\kern-.5em\box0", "ax"),
        (r"a \iff b \iffalse c \else d \fi", r"a\iffbd"),
        (r"\pdv{f}{x}", r"\frac{\partialf}{\partialx}"),
        (r"\pdv{x} f", r"\frac{\partial}{\partialx}f"),
        (r"\pdv[2]{f}{x}", r"\frac{\partial^{2}f}{\partialx^{2}}"),
        (r"\pdv{f}{x}{y}", r"\frac{\partial^2f}{\partialx\partialy}"),
        (r"\dv{x}(x+1)", r"\frac{\mathrm{d}}{\mathrm{d}x}(x+1)"),
        (r"\int f \dd{x} \dd y", r"\intf\mathrm{d}x\mathrm{d}y"),
        (r"\norm{w}^2 \abs*{a}", r"\left\|w\right\|^2\left|a\right|"),
        (r"\qty(a(b)) \qty{c}", r"\left(a(b)\right)\left\{c\right\}"),
        (r"\mqty[a & b]", r"\begin{bmatrix}a&b\end{bmatrix}"),
        (r"\Tr \vb{A} \grad f", r"\operatorname{Tr}\mathbf{A}\nablaf"),
        (r"a \div b", r"a\divb"),
        (r"\require{physics} \div v \sin[2](x) \ln[x]", r"\nabla\cdotv\sin^{2}(x)\ln[x]"),
    ],
)
def test_expansion(source, expected):
    assert expanded(source) == expected


def test_an_argument_keeps_its_place_and_a_body_takes_that_of_the_use():
    macros = Macros()
    macros.expand(tokenize(r"\def\is#1{=#1}"))
    tokens = macros.expand(tokenize("a\n  \\is{b}"))
    assert [tuple(token) for token in tokens[2:]] == [("=", 2, 3, 3), ("b", 2, 7, 1)]


@pytest.mark.parametrize("source", [r"\def\a{\a\a}\a", r"\def\a{\a}\a", r"\def\a#1{\a{#1#1}}\a x"])
def test_a_runaway_macro_meets_the_limit(source):
    with pytest.raises(LimitExceeded, match=r"\\a goes past the macro expansion limit"):
        expanded(source)


def test_runaway_macros_do_not_starve_good_ones():
    macros = Macros()
    macros.expand(tokenize(r"\def\a{" + r"\a" * 500 + r"}\def\w{\mathbf{w}}"))
    for _ in range(30):
        with pytest.raises(LimitExceeded):
            macros.expand(tokenize(r"\a"))
    assert spell(macros.expand(tokenize(r"\w"))) == r"\mathbf{w}"


def test_a_missing_argument_names_the_macro():
    with pytest.raises(MacroError, match=r"\\f cannot be expanded: an argument is missing"):
        expanded(r"\def\f#1#2{#1} {\f a}")
