"""What must hold of any text. The Hypothesis tests and the atheris harness share these."""

from contextlib import suppress

from prml_sym.latex.errors import Unreadable
from prml_sym.latex.layout import lay_out
from prml_sym.latex.macros import Macros
from prml_sym.latex.macros_input import MacroError
from prml_sym.latex.reading import read_claims
from prml_sym.latex.tokens import tokenize
from prml_sym.limits import MACRO_EXPANSION, LimitExceeded
from prml_sym.referee.mending import Written, mend
from prml_sym.writeup.fingerprint import fingerprint
from prml_sym.writeup.project import read_text

MATH = (
    [r"x", r"y", r"n", r"N", r"A", r"T", r"1", r"2", r"0", r".", r"+", r"-", r"=", r"=", r"(", r")", r"[", r"]", r"{", r"}", r"{", r"}", r"^", r"_", r"'", r"|", r"\|", r",", r"!", r"/", r"&", r"\\", r"\{", r"\}", r"\frac", r"\sqrt", r"\sum", r"\prod", r"\int", r"d", r"\partial", r"\nabla", r"\left", r"\right", r"\mathbf", r"\bf", r"\hat", r"\text", r"\ln", r"\exp", r"\mid", r"\in", r"\le", r"\dots", r"\infty", r"\mathbb{E}", r"\mathcal{N}", r"p(", r"^T", r"^{-1}", r"_{n=1}^N", r"\mathbf{w}", r"\mathbf{A}", r"\begin{pmatrix}", r"\end{pmatrix}", r"\begin{cases}", r"\end{cases}", r"\underbrace", r"\tag{1}", r"\quad", r"\operatorname{Tr}", r"\det", r"\binom", r"\lim", r"\to", r"\delta", r"\propto", r"α", r"²", r"̂", r"式"]
    + [" "]
)
MACROS = (
    [r"\def", r"\let", r"\newcommand", r"\providecommand", r"\DeclareMathOperator", r"\DeclarePairedDelimiter", r"\newenvironment", r"\a", r"\b", r"\a", r"\b", r"\NewDocumentCommand", r"#", r"#1", r"#2", r"[1]", r"[2]", r"*", r"{", r"}", r"{", r"}", r"[", r"]", r"(", r")", r"x", r"=", r"\ifx", r"\iffalse", r"\else", r"\fi", r"\@ifnextchar", r"\@ifstar", r"\pdv", r"\dd", r"\qty", r"\norm", r"\eval", r"\setbox", r"\box", r"\kern", r"\ensuremath", r"\require{physics}", r"\sin", r"\def\a#1{", r"\newcommand{\b}[1]{"]
    + [" "]
)
DOCUMENT = (
    [r"$", r"$", r"$$", r"$$", r"\[", r"\]", r"\(", r"\)", r"\\[", r"\\]", r"\begin{align}", r"\end{align}", r"\begin{alignat}", r"\begin{proof}", r"\end{document}", r"\intertext", r"\eqalignno", r"\eqno", r"\cr", r"\section{", r"\textbf{", r"\input{", r"\verb|", r"\begin{verbatim}", r"%", r"<!--", r"-->", r"prml-sym:", r"assume", r"claim", r"exercise", r"Exercise", r"1.2", r"Solution", r"```", r"```math", r"```admonish", r"`", r"#", r">", r"---", r"**", r"{{#include", r"}}", r"<code>", r"a=b", r"a=b", r"&lt;", r"\usepackage{"]
    + [" ", "\n", "\n", "\n\n", "    ", "\r", "\0"]
)


def scan(text):
    for path in ("a.md", "a.tex"):
        read = read_text(text, path)
        for scope in read.scopes:
            fingerprint(scope)
            for item in scope.items:
                assert read.line(item.place) is not None
                for token in item.tokens:
                    line = read.line(type(item.place)(path, token.line))
                    assert 1 <= token.column <= len(line) + 1


def expand(text):
    tokens = tokenize(text)
    with suppress(MacroError, LimitExceeded):
        assert len(Macros().expand(tokens)) <= len(tokens) + MACRO_EXPANSION.most


def parse(text):
    lay_out(tokenize(text))
    with suppress(Unreadable):
        read_claims(text)


def edit(text):
    link = Written(tokenize("y"), tokenize("="), tokenize(text))
    assert mend(link, lambda edited, effort: "refuted" if effort == "full" else "tested") is None


TARGETS = {
    "scan": (scan, DOCUMENT * 2 + MACROS + MATH),
    "expand": (expand, MACROS),
    "parse": (parse, MATH),
    "edit": (edit, MATH),
}
