"""MyST, Quarto, R Markdown, MDX and reStructuredText."""

import pytest
from documents.writeup_helpers import formulas, maths, messages, prose, signs

from prml_sym.documents.directives import as_comment
from prml_sym.documents.project import read_text

ENDINGS = ["md", "markdown", "Rmd", "QMD", "mdx", "RST", "tex"]


def test_a_search_finds_every_format(project):
    read = project({f"{number}.{ending}": "$$a=b$$" for number, ending in enumerate(ENDINGS)})
    assert maths(read) == ["a=b"] * len(ENDINGS)


@pytest.mark.parametrize(
    ("path", "text", "expected"),
    [
        ("a.md", "$$\na = b\n\n$$ (eq:a_b)\n$$c$$", [r"a=b\label{eq:a_b}", "c"]),
        ("a.md", "$$a = b$$ (3.15)\n\n$$c = d$$ (by symmetry)", ["a=b", "c=d"]),
        ("a.md", "$$a = b$$\n:eqlabel:`eq_x`", [r"a=b\label{eq_x}"]),
        ("a.qmd", "$$\na = b\n$$ {#eq-x}", [r"a=b\label{eq-x}"]),
        (
            "a.Rmd",
            r"\begin{equation} a = b (\#eq:x) \end{equation} $(\# A)$",
            [r"a=b\label{eq:x}", r"$(\#A)"],
        ),
        ("a.md", "```{math}\n:label: x\n:class: wide\n\na = b\n\nc = d\n```", [r"a=b\\c=d\label{x}"]),
        ("a.md", "```{math}\n---\nlabel: x\n---\na = b \\\\\n\n= d\n```", [r"a=b\\=d\label{x}"]),
        ("a.md", "```{math} a = b\n:name: x\n```", [r"a=b\label{x}"]),
        ("a.md", "> ```{math}\n> :label: x\n>\n> a = b\n> ```", [r"a=b\label{x}"]),
        ("a.md", ":::{math}\n:nowrap:\n\\begin{align} a = b\n\n+ c \\end{align}\n:::", ["a=b+c"]),
        ("a.md", "So {math}`a = b`, not {code}`$c$`.", ["$a=b"]),
        (
            "a.md",
            "```{warning}\n$a$\n```\n```{toggle}\n$b$\n```\n~~~{anything} On $c$\n~~~",
            ["$a", "$b", "$c"],
        ),
        ("a.md", "`````{a}\n````{prf:proof}\n```{math}\na\n```\n```c\n$b$\n```\n````\n`````", ["a"]),
        ("a.md", "::::{note}\n:::{code-block} sh\n$a$\n:::\n$b$\n::::", ["$b"]),
        ("a.md", "```{code-cell} ipython3\n'$a$'\n```\n```{r, echo=F}\nx$a$b\n```\n$c$", ["$c"]),
        ("a.md", "```{eval-rst}\n.. math:: a = b\n```\n$c$", ["a=b", "$c"]),
        ("a.md", '!!! note\n    ??? proof "Why"\n\n        $$a = b$$\n\n            $c$', ["a=b"]),
        ("a.Rmd", "```{stata}\n$a$\n```\n```{theorem, name='T'}\n$b$\n```\n`r x$c$d`", ["$b"]),
        ("a.Rmd", '```{r}\ngsub("\\\\)", "", x)\n```\n$$\\|a\\| = b$$', [r"\|a\|=b"]),
        ("a.qmd", "::: {.callout-note}\n::: {#thm-a}\n$a$\n:::\n```{python}\n'$b$'\n```\n:::", ["$a"]),
        ("a.mdx", "import X from '$a$'\n\n{/* $b$ */}\n<Tabs>\n\n    $$c = d$$\n\n</Tabs>", ["c=d"]),
        ("a.rst", "So :math:`a\n= b`, `c`:math:, ``:math:`d` `` and `e`.", ["$a=b", "$c"]),
        (
            "a.rst",
            ".. math::\n   :label: x\n\n   a &= b \\\\\n   &= c\n\n   d = e\nText",
            [r"a&=b\\&=c\\d=e\label{x}"],
        ),
        ("a.rst", ".. math:: a = b\n   + c\n   :label: x\n\n.. MATH ::\n\td = e", [r"a=b+c\label{x}", "d=e"]),
        ("a.rst", "- .. math:: a = b\n\n  Then :math:`c`.", ["a=b", "$c"]),
        (
            "a.rst",
            ".. note:: If :math:`a`,\n\n   .. math::\n\n      b = c\n\n   so :math:`d`.",
            ["$a", "b=c", "$d"],
        ),
        ("a.rst", "Type::\n\n   .. math:: a = b\n\n.. code:: rst\n\n   :math:`c`\n\n:math:`d`", ["$d"]),
        ("a.rst", ".. old\n   .. math:: a = b\n\n>>> '$b$'\n\n..\n\n   :math:`c`", ["$c"]),
        ("a.rst", ".. default-role:: math\n\n`a = b` and `a link <x>`_ cost $5 or $6.", ["$a=b"]),
    ],
)
def test_formulas(path, text, expected):
    read = read_text(text, path)
    assert (maths(read), read.problems) == (expected, ())


@pytest.mark.parametrize(
    ("path", "reference"),
    [
        ("a.md", "{eq}`eq:x`"),
        ("a.md", "{math:numref}`the model <eq:x>`"),
        ("a.md", ":eqref:`eq:x`"),
        ("a.md", "[](#eq:x)"),
        ("a.Rmd", r"\@ref(eq:x)"),
        ("a.qmd", "@eq:x"),
        ("a.qmd", "[-@eq:x]"),
        ("a.rst", ":eq:`eq:x`"),
    ],
)
def test_a_reference_is_followed(path, reference):
    text = f"Model\n=====\n$$a = b \\label{{eq:x}}$$\n\nSlope\n=====\nBy {reference}. So $$c = d$$"
    second = read_text(text, path).scopes[1]
    assert (second.items[0].before.strip(), len(second.quoted)) == (r"By \eqref{eq:x}. So", 1)


@pytest.mark.parametrize(
    ("path", "text"),
    [
        ("a.tex", r"\begin{theorem}[Bayes] $a$ \end{theorem} \begin{proof} $b$ \end{proof} $c$"),
        ("a.tex", r"\newtheorem{satz}[x]{Theorem} \begin{satz}[Bayes]$a$\end{satz}\begin{pf}$b$\end{pf}$c$"),
        ("a.md", "```{prf:theorem} Bayes\n:label: t\n$a$\n```\n:::{prf:proof}\n$b$\n:::\n$c$"),
        ("a.md", '!!! theorem "Bayes"\n    $a$\n\n??? note "Proof"\n    $b$\n$c$'),
        ("a.qmd", "::: {#thm-t}\n\n## Bayes\n$a$\n:::\n\n::: proof\n$b$\n:::\n$c$"),
        ("a.Rmd", "```{theorem, name='Bayes'}\n$a$\n```\n::: {.proof}\n$b$\n:::\n$c$"),
        ("a.mdx", ":::theorem[Bayes]\n$a$\n:::\n<Proof>\n$b$\n</Proof>\n$c$"),
        ("a.rst", ".. prf:theorem:: Bayes\n   :label: t\n\n   $a$\n\n.. admonition:: Proof\n\n   $b$\n\n$c$"),
    ],
)
def test_a_theorem_and_its_proof_read_the_same_in_every_format(path, text):
    assert prose(text, path) == r"\begin{theorem} @ \end{theorem} Proof. \begin{proof} @ \end{proof} @"
    assert len(read_text(text, path).scopes) == 1


def test_a_list_and_an_aside_show_in_the_prose():
    text = r"\begin{enumerate} \item $a$ \item[(b)] $b$ \end{enumerate}"
    assert prose(text, "a.tex") == r"\begin{itemize} \item @ \item[(b)] @ \end{itemize}"
    assert prose("```{warning}\n:class: wide\n$a$\n```", "a.md") == "Warning. @"


@pytest.mark.parametrize("ending", ENDINGS)
def test_a_directive_as_the_help_spells_it_is_read(ending):
    path = f"a.{ending}"
    comments = [as_comment(path, text) for text in (r"assume x_{1} > 0", "claim")]
    read = read_text("\n\n".join([*comments, "$$a=b$$"]), path)
    assume, claim, formula = read.scopes[0].items
    assert ("".join(token.text for token in assume.tokens), claim.kind) == ("x_{1} > 0", "claim")
    assert (formula.before.strip(), read.problems) == ("", ())


def test_titles_of_restructuredtext_rank_by_first_use():
    text = "=====\nNotes\n=====\nExercise 1.2\n~~~~~~~~~~~~\n$a$\n\nCheck\n-----\n$b$\n\nMore\n~~~~\n$c$"
    scopes = read_text(text, "a.rst").scopes
    assert [(scope.exercise, len(scope.items)) for scope in scopes] == [("1.2", 2), (None, 1)]


def test_places_in_directives():
    assert signs(read_text("x\n\n.. math::\n   :label: a\n\n   a = b\n\n:math:`c = d`", "a.rst")) == [
        (6, 6),
        (8, 10),
    ]


@pytest.mark.parametrize("text", ["| .. math:: a = b |", "So :math:`a = b\n\nand", ".. math:\n\n   a = b"])
def test_mathematics_that_sphinx_would_not_show_is_reported(text):
    read = read_text(text, "a.rst")
    assert (formulas(read), len(messages(read))) == ([], 1)
