"""What must hold of any text. The Hypothesis tests and the atheris harness share these."""

from contextlib import suppress
from itertools import islice, product

from prml_sym import profiles
from prml_sym.check.fixes import edits
from prml_sym.documents.fingerprint import fingerprint
from prml_sym.documents.project import read_text
from prml_sym.input_limits import MACRO_EXPANSION, LimitExceeded
from prml_sym.latex.reader import Notation
from prml_sym.latex.reading import read_claims
from prml_sym.latex.syntax.errors import Unreadable
from prml_sym.latex.syntax.layout import lay_out
from prml_sym.latex.tex.macros import Macros
from prml_sym.latex.tex.macros_input import MacroError
from prml_sym.latex.tex.tokens import tokenize
from prml_sym.terms.nodes import ONE, Symbol

_MATH = r"""
    x y n N A T 1 2 0 . + - = = ( ) [ ] { } { } ^ _ ' | \| , ! / & \\ \{ \} \frac \sqrt \sum \prod \int
    d \partial \nabla \left \right \mathbf \bf \hat \text \ln \exp \mid \in \le \dots \infty \mathbb{E}
    \mathcal{N} p( ^T ^{-1} _{n=1}^N \mathbf{w} \mathbf{A} \begin{pmatrix} \end{pmatrix} \begin{cases}
    \end{cases} \underbrace \tag{1} \quad \operatorname{Tr} \det \binom \lim \to \delta \propto α ² ̂ 式
"""
MATH = [*_MATH.split(), " "]
_PHRASES = r"""
    x x_n x_1 x_N w_0 w_{ij} A y(x) p(x|y) \mathbf{w} \mathbf{A} \phi(x_n) \sigma^2 2 0 I E N k + + - = = , \\
    ^T ^{-1} ^2 ' _n _{n-1} (a+b) (x_1,\dots,x_N) +\dots+ \cdots [x] |A| \|w\| \ln \exp \det \sum_n \nabla
    \sum_{j=0}^M \prod_k \int \int_0^1 \,dx \frac{\partial}{\partial{w}} \frac{d{E}}{d{x_n}} \mathbb{E}
    \mathcal{N}(x|\mu,\Sigma) \operatorname{diag} \lim_{N\to\infty} \text{const} \propto \delta_{ij} / !
    \begin{pmatrix}A&x_1\\0&\dots\end{pmatrix} |_{x=0} H[x] \Delta \in \{0,1\} \sim
"""
PHRASES = [f"{phrase} " for phrase in _PHRASES.split()]
KEY = (Symbol("A"), Symbol(r"\mathbf{w}", (Symbol("M"), ONE)), Symbol("E", arguments=(Symbol("x"),)))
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
    ::: :::{math} ```{math} ```{note} ```{eval-rst} :label: {#eq-a} (eq:a) (\#eq:a) @eq-a {math}` :math:` ..
    math:: note:: :: === !!! {/* */} given row 1 this \\ \item \begin{enumerate} <script> </script> macros: {
"""
DOCUMENT = [*_DOCUMENT.split(), " ", "\n", "\n", "\n\n", "    ", "\r", "\x00"]


def scan(text):
    for path in ("a.md", "a.tex", "a.qmd", "a.mdx", "a.rst"):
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


def read(text):
    """As a write-up is read: one scope, under the book's customs, beside an answer key."""
    links = [link for chain in lay_out(tokenize(f"y = {text}")) for link in chain.links]
    for symbols in ((), KEY):
        notation = Notation(symbols, customs=profiles.load("prml").customs)
        notation.survey(links)
        for link, ask in product(links, (notation.readings, notation.definitions, notation.assumptions)):
            with suppress(Unreadable):
                ask(link)


def edit(text):
    for link in (link for chain in lay_out(tokenize(f"y = {text}")) for link in chain.links):
        assert all(each.link != link for each in islice(edits(link), 40))


TARGETS = {
    "scan": (scan, DOCUMENT * 2 + MACROS + MATH),
    "expand": (expand, MACROS),
    "parse": (parse, MATH),
    "read": (read, PHRASES),
    "edit": (edit, MATH),
}
