import pytest


@pytest.mark.parametrize(
    ("text", "voice"),
    [
        ("Let @", "define"),
        ("Define the two scores @ and @", "define"),
        ("The cost is @ where @", "where"),
        ("The cost is @", "plain"),
        ("Suppose that @", "assume"),
        ("Suppose that for every $t$ @", "assume"),
        ("We are told that @", "assume"),
        ("The alarm sounds when @", "case"),
        ("Recall that @", "quote"),
        ("Hence @", "result"),
        ("Our aim here is to establish @", "goal"),
        ("If we open the brackets, @", "plain"),
        ("Expanding, where every term is kept, @", "plain"),
        ("Multiplying through, we write @", "plain"),
        ("Suppose we clear the fractions. We end up with @", "result"),
        ("Assuming $A$ is symmetric, the slope is @", "result"),
        ("Since $g > 0$, we may take logarithms: @", "result"),
        ("For $a > 0$, @", "result"),
        ("The threshold therefore satisfies @", "result"),
        ("The condition is @ or @", "result"),
        ("One model is @ and the next swaps it for @", "plain"),
        ("Let $a = b$: @", "plain"),
        ("ここで @ とおく。", "define"),
        ("@ と仮定する。", "assume"),
        ("整理すると @ を得る。", "result"),
        ("次のように定義する。@", "define"),
        ("7 を法として、次を計算する。@", "plain"),
        ("令 @", "define"),
        ("假设 @", "assume"),
        ("如果我们把括号展开,就有 @", "result"),
    ],
)
def test_the_voice_of_a_display(read, text, voice):
    assert read(text).last.voice == voice


@pytest.mark.parametrize(
    ("text", "voice", "explains"),
    [
        ("If $a>0$, then @", "case", False),
        ("If $b>0$, $a>0$, then @", "case", False),
        ("If $b>1$, $a>0$.", "result", False),
        ("For $a>0$ we get @", "case", False),
        ("@ for all $a>0$.", "case", True),
        ("@ with $a>0$.", "where", True),
        ("@ With $a>0$ it is easy.", "case", False),
        ("@ ただし $a>0$ である。", "where", True),
        ("$a>0$ のとき @", "case", False),
        ("当 $a>0$ 时,@", "case", False),
    ],
)
def test_the_voice_of_an_inline_condition(read, text, voice, explains):
    cues = read(text).cues("a>0")
    assert (cues.voice, cues.explains) == (voice, explains)


@pytest.mark.parametrize(
    ("signal", "text"),
    [
        ("general", "For every real $x$, @"),
        ("general", "By Hölder's inequality, @"),
        ("general", "We have @ for any two vectors."),
        ("general", "任意の $x$ に対して @ が成り立つ。"),
        ("computed", "If we open the brackets, @"),
        ("computed", "Its maximiser is @"),
        ("computed", "The derivative of the penalty is @"),
        ("computed", "平方完成すると @ となる。"),
        ("computed", "求导得 @"),
        ("reason", "The sum collapses, because @"),
        ("imposed", "We minimise the length subject to @"),
        ("imposed", "@ を満たすとする。"),
        ("to_solve", "Find all numbers that satisfy @"),
        ("to_solve", "The curve is the locus described by @"),
        ("to_solve", "解方程 @"),
        ("denied", "It is tempting to write @"),
        ("denied", "Someone wrote @ which is false."),
        ("denied", "One reads @ This is wrong."),
        ("denied", "Spot the error. @"),
        ("denied", "@ は一般には成り立たない。"),
        ("denied", "常见的错误是写成 @"),
        ("reductio", "Suppose, for a contradiction, that @"),
        ("choice", "It is enough to take @"),
        ("choice", "@ とすればよい。"),
        ("stationary", "Set the slope to zero. Then @"),
        ("maximum", "The likelihood is largest at @"),
        ("minimum", "最小点は @ である。"),
        ("update", "In every epoch we do @"),
        ("fresh", "A second model. @"),
        ("fresh", "改为 @"),
        ("named", "Hence the kernel @ is valid."),
        ("qualified", "We get @ if the indices agree."),
        ("substituted", "We put @ into the integral."),
        ("truncated", "To leading order, @"),
        ("truncated", "二次以上の項を無視すると @"),
        ("drops_constants", "Leaving out constant terms, @"),
    ],
)
def test_a_signal_is_heard(read, signal, text):
    assert signal in read(text).last.signals


@pytest.mark.parametrize(
    ("signal", "text"),
    [
        ("computed", "The likelihood is @"),
        ("denied", "A common mistake is to lose a term. The correct expansion is @"),
        ("denied", "The squared error is @"),
        ("general", "That makes a recall of @"),
        ("imposed", "The threshold therefore satisfies @"),
        ("to_solve", "Solving for $x$ gives @"),
        ("truncated", "The first-order condition is @"),
        ("reason", "Using $a = b$, @"),
    ],
)
def test_a_signal_is_not_imagined(read, signal, text):
    assert signal not in read(text).last.signals


@pytest.mark.parametrize(
    ("text", "variables"),
    [
        ("As a function of $a$ and $b$, the density of $x$ is @", ["a", "b"]),
        ("The slope of $f$ with respect to $w$ is @", ["w"]),
        ("Keep the terms that involve $b$. This leaves @", ["b"]),
        ("$f$ を $w$ で微分すると @", ["w"]),
        ("对 $w$ 求导得 @", ["w"]),
        ("The density of $x$ is @", []),
    ],
)
def test_the_variables_that_a_sentence_names(read, text, variables):
    reading = read(text)
    assert list(map(reading.source, reading.last.variables)) == variables


def test_references_before_and_after(read):
    cues = read(r"By (1.2) and $(\ref{eq:a_b})$ we get @ which is \eqref{goal}. See (9.9).", "a.tex").last
    assert (cues.references, cues.later_references) == (("1.2", "eq:a_b"), ("goal",))


@pytest.mark.parametrize(
    ("problem", "wanted"),
    [
        ("Using (1.1), show that the mean is given by (1.2).", {"1.2"}),
        (r"Verify $(\ref{mean})$, starting from (1.1).", {"mean"}),
        ("Show that the density (1.1) is normalised.", set()),
        ("(1.2) を示せ。", {"1.2"}),
        ("证明 (1.2)。", {"1.2"}),
    ],
)
def test_the_equations_that_a_problem_wants(read, problem, wanted):
    assert read(f"# Exercise 1.1\n{problem}\n\n## Solution\n@").prose.wanted == wanted
