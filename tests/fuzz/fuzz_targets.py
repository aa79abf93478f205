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

_MATH = r"""
    x y n N A T 1 2 0 . + - = = ( ) [ ] { } { } ^ _ ' | \| , ! / & \\ \{ \} \frac \sqrt \sum \prod \int
    d \partial \nabla \left \right \mathbf \bf \hat \text \ln \exp \mid \in \le \dots \infty \mathbb{E}
    \mathcal{N} p( ^T ^{-1} _{n=1}^N \mathbf{w} \mathbf{A} \begin{pmatrix} \end{pmatrix} \begin{cases}
    \end{cases} \underbrace \tag{1} \quad \operatorname{Tr} \det \binom \lim \to \delta \propto α ² ̂ 式
"""
MATH = [*_MATH.split(), " "]
_MACROS = r"""
    \def \let \newcommand \providecommand \DeclareMathOperator \DeclarePairedDelimiter \newenvironment
    \a \b \a \b \NewDocumentCommand # #1 #2 [1] [2] * { } { } [ ] ( ) x = \ifx \iffalse \else \fi
    \@ifnextchar \@ifstar \pdv \dd \qty \norm \eval \setbox \box \kern \ensuremath \require{physics}
    \sin \def\a#1{ \newcommand{\b}[1]{
"""
MACROS = [*_MACROS.split(), " "]
_DOCUMENT = r"""
    $ $ $$ $$ \[ \] \( \) \\[ \\] \begin{align} \end{align} \begin{alignat} \begin{proof} \end{document}
    \intertext \eqalignno \eqno \cr \section{ \textbf{ \input{ \verb| \begin{verbatim} % <!-- -->
    prml-sym: assume claim exercise Exercise 1.2 Solution ``` ```math ```admonish ` # > --- **
    {{#include }} <code> a=b a=b &lt; \usepackage{
"""
DOCUMENT = [*_DOCUMENT.split(), " ", "\n", "\n", "\n\n", "    ", "\r", "\x00"]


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
