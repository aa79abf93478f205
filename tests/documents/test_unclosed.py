"""A stray or missing mark costs no other formula, and none in silence."""

import re

import pytest
from documents.writeup_helpers import formulas, markdown, maths, messages, squeezed

from prml_sym.documents.project import read_text


@pytest.mark.parametrize(
    ("opener", "closer"),
    [("<!--", "-->"), ("{/*", "*/}"), ("<code>", "</code>"), ("<pre>", "</pre>"), ("<script>", "</script>")],
)
@pytest.mark.parametrize("gap", ["\n\n", "\n"])
def test_an_opener_in_a_sentence_hides_nothing(opener, closer, gap):
    assert markdown(f"Type {opener} to start.{gap}$$a=b$${gap}{opener} $c$ {closer} $d$") == ["a=b", "$d"]
    assert markdown(f"Type {opener} to start.\n\n$$a=b$$\n\nThen {closer} ends.") == ["a=b"]


def test_a_comment_that_starts_a_line_may_hold_paragraphs():
    assert markdown("<!-- old\n\n$$a=b$$\n\n-->\n$c$ <!-- $d$\n$e$ --> $f$") == ["$c", "$f"]


@pytest.mark.parametrize(
    "text",
    [
        "<!-- old\n\n$$a=b$$\n\n<!-- new -->",
        "```python\nx\n\n$$a=b$$\n",
        "```python\nx\n\n$$a=b$$\n\n```python\n'$c$'\n```",
        ":::{code-block}\nx\n\n$$a=b$$\n",
    ],
)
def test_an_unclosed_comment_or_fence_is_a_warning(text):
    read = read_text(text)
    assert (maths(read), [problem[1:3] for problem in messages(read)]) == (["a=b"], [(1, "warning")])


DISPLAYS = [
    *(("a.md", edges) for edges in (("$$", "$$"), ("```math", "```"), (":::{math}", ":::"), (r"\[", r"\]"))),
    *((path, (r"\begin{align}", r"\end{align}")) for path in ("a.md", "a.tex")),
    *(("a.tex", edges) for edges in (("$$", "$$"), (r"\[", r"\]"))),
]
BETWEEN = ["\n\n", "\n", "\nso\n", "\n\nThen it follows that\n\n", "\nwhere $x = 1$, and\n", "\n\nよって\n\n"]


@pytest.mark.parametrize("between", BETWEEN)
@pytest.mark.parametrize(("path", "edges"), DISPLAYS)
def test_no_relation_vanishes_with_one_delimiter(path, edges, between):
    relations = ["a=b", "c=d", "e=f"]
    for damaged in range(3):
        for lost in (0, 1) if edges[0][0] in "$\\" else (1,):
            displays = [[edges[0], relation, edges[1]] for relation in relations]
            del displays[damaged][2 * lost]
            text = between.join([*("\n".join(display) for display in displays), "\n\nDone."])
            found = [formula for formula in formulas(read_text(text, path)) if not formula.inline]
            assert re.findall("a=b|c=d|e=f", " ".join(map(squeezed, found))) == relations, text
            assert any(formula.fault for formula in found), text


def test_a_relation_in_the_prose_does_not_turn_an_opener_into_a_closer():
    assert markdown("With N = 5 we have\n$$\nf(x)\n$$\nand\n$$\na=b\n$$") == ["f(x)", "a=b"]


def test_stray_double_dollars_are_a_warning():
    assert messages(read_text("Text.\n\n$$\n\nMore text.")) == [
        ("<text>", 3, "warning", "the closing $$ is missing")
    ]
