import pytest
from documents.writeup_helpers import formulas, messages, squeezed

from prml_sym.documents.fingerprint import fingerprint
from prml_sym.documents.project import Options, read_text


def outline(text, path="a.md", **options):
    scopes = read_text(text, path, Options(**options)).scopes
    return [
        (scope.exercise, " ".join(squeezed(item) or item.kind for item in scope.items)) for scope in scopes
    ]


def directive(text):
    return f"<!-- prml-sym: {text} -->\n"


@pytest.mark.parametrize(
    ("heading", "exercise"),
    [
        (r"# Exercise 3.4 $\star$", "3.4"),
        ("## Exercise 1.1 and 1.2", "1.1"),
        ("Solution to exercise 1.4\n---", "1.4"),
        ("**Problem 1.4.** Show that", "1.4"),
        ("### 演習問題 １．１ (基本)", "1.1"),
        ("<h2>演習 3.13</h2>", "3.13"),
        ("## 2.5（標準）", "2.5"),
        ("## 2.6 (**) www", "2.6"),
        ("## 第2.7题", "2.7"),
        ("PRML演習問題 6.2(標準) - ブログ", "6.2"),
        ("---\ntitle: 'PRML Ex. 2.10'\n---", "2.10"),
        ("# 3.4 Bayesian model comparison", None),
        ("# Exercise 3.4.1", None),
        ("# Complex 3.4", None),
        ("As in Exercise 3.1, we have", None),
        ("Text.\n\nExercise 3.1 shows that", None),
    ],
)
def test_headings_name_exercises(heading, exercise):
    assert outline(f"{heading}\n$$a=b$$") == [(exercise, "a=b")]


def test_lower_headings_and_parts_stay_inside_an_exercise():
    text = "## Exercise 1.1\n$a$\n## Solution\n$b$\n### Check\n$c$\n## Notation\n$d$\n### More\n$e$"
    assert outline(text) == [("1.1", "a b c"), (None, "d"), (None, "e")]


def test_sections_that_sound_like_solutions_are_still_sections():
    text = "# Notes\n## Derivation of one\n$a$\n## Derivation of two\n$b$\n## Proof\n$c$"
    text += "\n## Problem 1\n$d$\n### Try\n$e$\n## Solution\n$f$\n## Problem 2\n$g$"
    assert [items for _, items in outline(text)] == ["a", "b", "c", "d e f", "g"]


def test_latex_headings():
    text = r"""\newcommand{\task}[1]{\section*{Exercise #1}}
        \task{1.2} $a$ \subsection{Proof} $b$ \section[x]{Other} $c$
        \begin{exercise}[2.5] $d$ \end{exercise}
        \noindent\textbf{Exercise 2.6} $e$ as in \textbf{Exercise 2.5} $f$"""
    assert outline(text, "a.tex") == [("1.2", "a b"), (None, "c"), ("2.5", "d"), ("2.6", "e f")]


@pytest.mark.parametrize(
    ("text", "path"),
    [
        ("# Exercise 1.1\n$a$\n\n**Proof.** $b$", "a.md"),
        ("問題\n$a$\n解答\n$b$", "a.txt"),
        ("# Exercise 1.1\n$a$\n# Solution to exercise 1.1\n$b$", "a.md"),
        (r"\section{Exercise 1.1} $a$ \begin{proof} $b$ \end{proof}", "a.tex"),
    ],
)
def test_the_statement_is_what_comes_before_the_solution(text, path):
    assert [formula.statement for formula in formulas(read_text(text, path))] == [True, False]


def test_how_far_an_assumption_reaches():
    text = f"{directive('assume f>0')}# A\n{directive('assume s>0')}$a$\n"
    text += f"## B\n$b$\n# C\n{directive('skip')}$$c$$"
    assert outline(text, assumptions=("g>0",)) == [
        (None, "g>0 f>0 s>0 a"),
        (None, "g>0 f>0 s>0 b"),
        (None, "g>0 f>0 skip c"),
    ]


def test_an_assumption_ends_with_its_exercise():
    text = f"# Exercise 1.1\n{directive('assume s>0')}$a$\n## Exercise 1.2\n$b$"
    assert outline(text) == [("1.1", "s>0 a"), ("1.2", "b")]


def test_an_exercise_directive_holds_until_another_is_named():
    text = f"{directive('exercise 7.3')}# A\n$a$\n{directive('exercise none')}$b$\n# Exercise 6.2\n$c$"
    assert outline(text) == [("7.3", "a"), (None, "b"), ("6.2", "c")]
    assert [scope.named_at and scope.named_at.line for scope in read_text(text).scopes] == [1, 4, None]


def test_a_latex_directive_sees_macros_and_may_stand_inside_its_display():
    text = "\\def\\s{t}\n  % prml-sym: define \\s = 1\n\\[\n% prml-sym: claim\n\\s = 1 \\]"
    assert outline(text, "a.tex") == [(None, "t=1 claim t=1")]


@pytest.mark.parametrize(
    ("comment", "message"),
    [
        ("<!-- prml-sym: asume x > 0 -->", "did you mean `assume`?"),
        ("<!-- prml-sym: Claim -->", "did you mean `claim`?"),
        ("<!-- prml-sym: zzz -->", "the directives are assume,"),
        ("<!-- prml_sym: claim -->", "did you mean `prml-sym:`?"),
        ("<!-- prml-sym claim -->", "did you mean `prml-sym:`?"),
        ("<!-- prml-sym: assume -->", "needs a LaTeX relation"),
        ("<!-- prml-sym: skip all -->", "takes nothing after it"),
        ("<!-- prml-sym: exercise ../x.py -->", "never a path"),
        ("<!-- prml-sym: claim", "--> of this directive is missing"),
    ],
)
def test_a_bad_directive_is_an_error(comment, message):
    read = read_text(f"Text\n{comment}\n$$a=b$$")
    ((_, line, severity, text),) = messages(read)
    assert (line, severity, message in text, len(formulas(read))) == (2, "error", True, 1)


def test_a_comment_about_the_tool_and_a_directive_in_code_are_not_directives():
    read = read_text("<!-- prml-sym checks this -->\n`<!-- prml-sym: x -->`\n$$a=b$$")
    assert (read.problems, len(read.scopes[0].items)) == ((), 1)


def test_a_directive_with_no_display_is_a_warning():
    ((_, _, severity, message),) = messages(read_text(f"$a$\n{directive('given')}# B\n$$b=c$$"))
    assert (severity, "no display follows" in message) == ("warning", True)


def test_displays_of_other_scopes_are_quoted_by_label_and_by_number():
    text = r"""\section{A} \[a\label{x}\] \[b\tag{3.15}\] \[c\tag{1}\] \[d\tag{3.16}\]
        \section{B} By \eqref{x}, $(3.15)$ and (1), \[e\]"""
    first, second = read_text(text, "a.tex").scopes
    assert (first.quoted, [formula.tokens[0].text for formula in second.quoted]) == ((), ["a", "b"])


def test_a_fingerprint_follows_content_and_not_lines():
    def of(text, path="a.md"):
        return fingerprint(read_text(text, path).scopes[0])

    text = "$\\def\\b{2}$\n# A\nSo\n$$\na = \\b\n$$"
    digest, anchors = of(text)
    moved, moved_anchors = of("\n\n" + text, "b.md")
    assert (moved, [place.line for place in anchors], [place.line for place in moved_anchors]) == (
        digest,
        [4, 5],
        [6, 7],
    )
    edits = [("{2}", "{3}"), ("So", "If"), ("a =", "a <"), ("# A", "# Exercise 1.1"), ("a =", " a =")]
    edits += [("So\n", "So\n\n"), ("# A", "# PRML"), ("So\n", "So<!-- prml-sym: given row 1 -->\n")]
    assert digest not in {of(text.replace(old, new))[0] for old, new in edits}
