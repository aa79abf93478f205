import pytest


@pytest.mark.parametrize(
    ("text", "reached"),
    [
        ("Assume that $x>0$. Then @ The slope is @", [1, 2]),
        ("Let $x>0$. Then @ Now suppose also $y>0$. Then @", [1, 2]),
        ("Let $x>0$. Case 1: $y>0$. @ Case 2: $y<0$. @", [1, 2]),
        ("Assume the following:\n- $x>0$\n- $y>0$\n\nThen @", [1]),
        ("For $x>0$, define @ The slope is @", [1, 2]),
        ("For $x>0$, define @ For $x<0$ we get @", [1]),
        ("If $x>0$, @ Hence @ The slope is @", [1, 2]),
        ("If $x>0$, @ and if $x<0$, @", [1]),
        ("If $y>1$, @ Hence, since $x>0$, @ The slope is @", [1, 2]),
        ("We have @ for $x>0$. Hence @", [1]),
        ("Case 1: suppose $x>0$. @ The slope is @ Case 2: @", [1, 2]),
        ("Suppose $x>0$. @ Now suppose $y=1$. @", [1]),
        ("Suppose $x>0$. @ Otherwise @", [1]),
        ("Suppose $x>0$. @ In general, @", [1]),
        ("Suppose $x>0$. @ The case of negative $x$ is similar: @", [1]),
        ("Assume $x>0$. @ We now drop this assumption. @", [1]),
        ("As a check, take $x>0$. @\n\nWords.\n\nThe slope is @", [1]),
        ("(a) Let $x>0$. Then @ (b) We have @", [1]),
        ("(a) Let $x>0$. (i) First @ (ii) Next @ (b) Last @", [1, 2]),
        ("1. Let $x>0$. Then @\n2. We have @", [1]),
        ("**Example 1.** Let $x>0$. @\n\n**Example 2.** @", [1]),
        ("Suppose for contradiction that $x>0$. Then @ which is absurd. So @", [1]),
        ("**Lemma.** If $x>0$, then @\n\n**Proof.** We have @ QED\n\nNext @", [1, 2]),
        ("It holds for every number, including $x>0$: @", []),
        ("# Exercise 1\nLet $x>0$.\n## Solution\n@ In general, @", [1, 2]),
        ("$x>0$ とする。@ 傾きは @", [1, 2]),
        ("$x>0$ のとき @ となる。傾きは @", [1]),
        ("まず $x>0$ とする。@ 次に $y=1$ とする。@", [1]),
        ("设 $x>0$,则 @ 斜率为 @", [1, 2]),
        ("假设 $x>0$,则 @ 一般地,@", [1]),
    ],
)
def test_how_far_a_hypothesis_reaches(read, text, reached):
    reading = read(text)
    assert reading.reached(reading.cues("x>0").until) == reached


@pytest.mark.parametrize(
    ("text", "equation", "reached"),
    [
        ("(a) Let $y=2x$. @ (b) We have @", "y=2x", [1, 2]),
        ("Setting $y=2x$ gives @ The slope is @", "y=2x", [1, 2]),
        ("Setting $y=0$ gives @ The slope is @", "y=0", [1]),
        ("Base case: let $n=1$. @ Inductive step: @", "n=1", [1]),
        ("Case 1: let $y=x$. @ Case 2: @", "y=x", [1]),
        ("**Example.** Let $y=2x$. @\n\n**Remark.** @", "y=2x", [1]),
    ],
)
def test_how_far_a_definition_reaches(read, text, equation, reached):
    reading = read(text)
    assert reading.reached(reading.cues(equation).passage_end) == reached


def test_a_property_lapses_with_its_case_and_the_kind_of_thing_does_not(read):
    reading = read("If $A$ is a symmetric matrix, @ The slope is @")
    assert {each.property: reading.reached(each.until) for each in reading.about("A")} == {
        "symmetric": [1],
        "matrix": [1, 2],
    }


@pytest.mark.parametrize(
    ("text", "path"),
    [
        ("**Theorem 2 (Sum).** Let $x>0$. Then @\n\n*Proof.* First @ so @ $\\square$\n\nLater @", "a.md"),
        ("## Lemma\nLet $x>0$. Then @\n## Proof\nFirst @ so @ This completes the proof. Later @", "a.md"),
        (
            r"\begin{thm}[Sum] Let $x>0$. Then @ \end{thm} \begin{proof} First @ so @ \end{proof} Later @",
            "a.tex",
        ),
        ("定理 1. $x>0$ とする。このとき @\n\n証明. まず @ よって @ (証明終)\n\n別に @", "a.md"),
        ("定理:设 $x>0$,则 @\n\n证明:首先 @ 所以 @ 证毕。另外 @", "a.md"),
    ],
)
def test_a_theorem_and_its_proof(read, text, path):
    reading = read(text, path)
    statement, first, second, later = (reading.prose.cues[number] for number in reading.displays)
    assert statement.voice == "goal"
    assert [number in statement.theorem for number in reading.displays] == [False, True, True, False]
    assert first.theorem is second.theorem is later.theorem is None
    assert reading.cues("x>0").voice == "define"
    assert reading.reached(reading.cues("x>0").until) == [1, 2, 3]


def test_a_theorem_with_no_proof(read):
    reading = read(r"\begin{lemma} Every $w$ satisfies @ \end{lemma} Hence @", "a.tex")
    statement = reading.prose.cues[reading.displays[0]]
    assert (statement.voice, len(statement.theorem), reading.last.theorem) == ("goal", 0, None)
