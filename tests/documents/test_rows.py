import pytest
from documents.writeup_helpers import formulas, messages

from prml_sym.documents.project import read_text
from prml_sym.latex.tex.tokens import spell

ROWS = "\\begin{align}\na &= b \\\\ %1\n%2\n&= c \\\\\n&= d %3\n\\\\\n\\end{align}"


def marks(text, path="a.tex"):
    read = read_text(text, path)
    assert read.problems == ()
    return [
        (kind, spell(formula.tokens[first:end]).replace(" ", ""))
        for formula in formulas(read)
        for kind, first, end in formula.row_marks
    ]


@pytest.mark.parametrize(
    ("rows", "expected"),
    [("row 2", ["&=c"]), ("rows 1, 3", ["a&=b", "&=d"]), ("rows 2-3", ["&=c", "&=d"])],
)
def test_rows_by_number(rows, expected):
    assert marks(f"% prml-sym: given {rows}\n{ROWS}") == [("given", row) for row in expected]


@pytest.mark.parametrize("path", ["a.tex", "a.md"])
@pytest.mark.parametrize(("spot", "row"), [("%1", "a&=b"), ("%2", "&=c"), ("%3", "&=d")])
def test_a_comment_on_the_row_or_above_it(path, spot, row):
    assert marks(ROWS.replace(spot, "% prml-sym: skip this row"), path) == [("skip", row)]


def test_breaks_in_a_matrix_or_a_group_start_no_row():
    first = r"a = \begin{pmatrix} 1 \\ 2 \end{pmatrix} + \sum_{\substack{i \\ j}} x"
    text = (
        f"<!-- prml-sym: claim row 2 -->\n$$\\begin{{aligned}} {first} \\\\ = c \\\\ = d \\end{{aligned}}$$"
    )
    assert marks(text, "a.md") == [("claim", "=c")]


def test_rows_of_a_math_directive():
    assert marks(".. prml-sym: given row 2\n.. math::\n\n   a = b\n\n   c = d", "a.rst") == [("given", "c=d")]


def test_text_between_rows_does_not_end_the_display():
    display = r"\begin{align} a &= b \\ \intertext{as $x$} &= c \end{align} \[ d = e \]"
    assert marks(f"% prml-sym: given row 2\n{display}") == [("given", "&=c")]
    items = read_text(f"% prml-sym: skip\n{display}", "a.tex").scopes[0].items
    assert [getattr(item, "kind", "") for item in items] == ["skip", "", "", "skip", "", ""]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (f"given row 4\n{ROWS}", "the display has no row 4; it has 3"),
        (f"given row 0\n{ROWS}", "the display has no row 0"),
        (f"given rows 3-2\n{ROWS}", "takes nothing after it but"),
        (f"given row two\n{ROWS}", "takes nothing after it but"),
        (f"given this row\n{ROWS}", "`this row` must stand inside a display"),
        (f"given row 1\n% prml-sym: claim row 1\n{ROWS}", "row 1 is already marked `given`"),
        ("given row 2\n\\[ a = b \\\\ + c \\]", "row 2 has no relation sign"),
        (f"given row 1\n$a=b$ \\section{{B}} {ROWS}", "no display follows"),
    ],
)
def test_a_row_that_is_not_there_is_an_error(text, message):
    ((_, _, severity, said),) = messages(read_text(f"% prml-sym: {text}", "a.tex"))
    assert (severity, message in said) == ("error", True)
