import pytest

CONFINING = {
    "positive",
    "negative",
    "symmetric",
    "definite",
    "orthogonal",
    "diagonal",
    "independent",
    "probability",
}


@pytest.mark.parametrize(
    ("text", "name", "properties"),
    [
        (
            "Let $A$ be a real, symmetric and invertible $n \\times n$ matrix.",
            "A",
            "real symmetric invertible matrix",
        ),
        ("For positive $a$ and $b$, @", "b", "positive"),
        ("For any real $a$, @", "a", "arbitrary real"),
        ("For a non-positive number $c$, @", "c", "nonpositive"),
        ("Let $a$ be positive and $b$ negative.", "a", "positive"),
        ("Let $a$ be positive and $b$ negative.", "b", "negative"),
        ("Take a constant $c$ and $X$.", "X", ""),
        ("@ where $P$ is a projection matrix.", "P", "matrix idempotent"),
        ("The symmetric matrix $S = B + C$ is used.", "S=B+C", "symmetric matrix"),
        ("Each label $y$ is either $-1$ or $+1$.", "y", "arbitrary sign"),
        ("Both the gain $g$ and the input $s$ are random.", "g", "named random"),
        ("The mean $m$ is random, and so is the error $e$.", "e", "named random"),
        ("Suppose $x$, $y$ and $z$ are mutually independent.", "x", "independent"),
        ("With $n$ normalised to unit length, @", "n", "unit"),
        ("Write $D$ for differentiation.", "D", "operator"),
        ("For sets $A$ and $B$, @", "B", "set"),
        ("The gate uses the logistic sigmoid $g$.", "g", "function logistic"),
        ("The learning rate $r$ appears twice.", "r", "named"),
        ("The bin width $w$ appears twice.", "w", "named"),
        ("The negative log likelihood $L$ is @", "L", "named"),
        ("Let $N$ be the number of subsets.", "N", "named"),
        ("Turn by an angle $a$.", "a", "signed"),
        ("The count $c$ cannot be negative.", "c", "named nonnegative signed"),
        ("$c$ is not positive.", "c", "nonpositive"),
        ("$c$ need not be negative.", "c", "signed"),
        ("$c$ is not necessarily negative.", "c", ""),
        ("$c$ は負ではない。", "c", "nonnegative signed"),
        ("$c$ 不是负数。", "c", "nonnegative signed"),
        ("$z$ may be complex.", "z", "complex"),
        ("$z$ is not random.", "z", ""),
        ("The lag $t$ ranges over the whole real line.", "t", "signed real"),
        ("$x$ is given by @", "x", ""),
        ("We rescale $x$.", "x", ""),
        ("It is not hard to see that $A$ is symmetric.", "A", "symmetric"),
        ("Nothing depends on the orthogonal matrix $U$.", "U", "orthogonal matrix"),
        ("Show that if $A$ is symmetric then $B$ is too.", "A", "symmetric"),
        ("$A$ を正定値対称行列とし、$x$ をベクトルとする。", "A", "definite symmetric matrix"),
        ("正の数 $a$, $b$ に対して @", "b", "positive"),
        ("$x$ と $y$ はどちらも確率変数である。", "x", "random"),
        ("$x$ を代入すると @", "x", ""),
        ("设 $A$ 是 $n$ 阶实对称矩阵。", "A", "real symmetric matrix"),
        ("设 $x$ 与 $y$ 相互独立。", "y", "independent"),
    ],
)
def test_what_is_stated(read, text, name, properties):
    assert read(text).said(name) == set(properties.split())


@pytest.mark.parametrize(
    "text",
    [
        "Let $X$ be a Householder matrix.",
        "Let $X$ be an almost symmetric matrix.",
        "Let $X$ be an orthogonal projection matrix.",
        "Let $X$ be a positive matrix.",
        "Let $X$ be the mean of $Y$.",
        "$X$ is symmetric or skew.",
        "$X$ is positive for large sizes.",
        "$X$ is positive if $b > 0$.",
        "$X$ is at most one.",
        "$X$ is equal to zero.",
        "$X$ and $Y$ are the same.",
        "$X$ vanishes.",
        "$X$ minimises the loss.",
        "$X$ is a linear function.",
        "$X$ is Bernoulli.",
        "$X$ points up or down.",
        "$X$ and $Y$ commute.",
        "$X$ and $Y$ are orthogonal.",
        "$X$ and $Y$ are independent given $Z$.",
        "$X$ and $Y$ are positive and symmetric, respectively.",
        "The determinant of $X$ is positive.",
        "The sum of the number $Y$ and the number $X$ is positive.",
        "The columns of $X$ are orthonormal.",
        "The entries of $X$ sum to one.",
        "The kernel $X$ is symmetric.",
        "The diagonal element $X$ is used.",
        "The whitened input $X$ is used.",
        "Many books assume that $X$ is symmetric, but we do not.",
        "It would be nice if $X$ were symmetric.",
        "$X$ は交代行列なので @",
        "$X$ の固有値は正である。",
        "$X$ 的特征值都是正的。",
        "掩码 $X$ 只取零或一。",
    ],
)
def test_what_is_not_understood_is_doubt_and_no_premise(read, text):
    stated = read(text).said("X")
    assert "unknown" in stated
    assert not stated & CONFINING


@pytest.mark.parametrize(
    ("text", "stance"),
    [
        ("We do not assume that $A$ is symmetric.", "denied"),
        ("The matrix $A$ need not be symmetric.", "denied"),
        ("Let $A$ be a square matrix, not necessarily symmetric.", "denied"),
        ("$A$ is no longer symmetric.", "denied"),
        ("$A$ may be symmetric.", "denied"),
        ("Nobody knows whether $A$ is symmetric.", "denied"),
        ("We drop the requirement that $A$ be symmetric.", "denied"),
        ("Unless $A$ is symmetric, @", "denied"),
        ("The assumption that $A$ is symmetric is false.", "denied"),
        ("$A$ は対称とは限らない。", "denied"),
        ("$A$ が対称であるとは仮定しない。", "denied"),
        ("我们不假设 $A$ 是对称的。", "denied"),
        ("$A$ 不一定是对称矩阵。", "denied"),
        ("We must check that $A$ is symmetric.", "wanted"),
        ("To see that $A$ is symmetric, note @", "wanted"),
        ("$A$ is symmetric, because @", "wanted"),
        ("$B$ is invertible if and only if $A$ is symmetric.", "wanted"),
        ("**Lemma.** The matrix $A$ is symmetric.\n\n**Proof.** @", "wanted"),
        ("$A$ が対称であることを示す。", "wanted"),
        ("下面证明 $A$ 是对称的。", "wanted"),
    ],
)
def test_what_is_not_asserted(read, text, stance):
    assert [each.stance for each in read(text).about("A") if each.property == "symmetric"] == [stance]


def test_a_denial_leaves_the_kind_of_thing_alone(read):
    assert read("We do not assume that $A$ is a symmetric matrix.").said("A") == {"matrix"}
    assert read("正方行列 $A$ は対称とは限らない。").said("A") == {"square", "matrix"}


@pytest.mark.parametrize(
    ("text", "stance"),
    [
        ("Let $y$ be a function of $x$.", "stated"),
        ("Treat $y$ as a function of $x$.", "stated"),
        ("In this model the mean $y$ depends on every input $x$.", "stated"),
        ("The state $y$ is itself computed from $x$.", "stated"),
        ("Remember that $y$ changes when $x$ does.", "stated"),
        ("$y$ は $x$ に依存する。", "stated"),
        ("$y$ 是 $x$ 的函数。", "stated"),
        ("$y$ does not depend on $x$.", "denied"),
        ("$y$ is independent of $x$.", "denied"),
    ],
)
def test_dependence(read, text, stance):
    reading = read(text)
    (said,) = [each for each in reading.about("y") if each.property == "depends"]
    assert (said.stance, list(map(reading.source, said.objects))) == (stance, ["x"])


def test_a_formula_in_the_sentence_settles_what_words_leave_open(read):
    assert "unknown" in read("Let $m$ be the sample mean.").said("m")
    assert "unknown" not in read("Let $m$ be the sample mean $$m = x / n$$").said("m")


def test_the_authors_words_are_quoted(read):
    (said,) = read("Now *the lag*\n$\\tau$ is shown.").prose.descriptions
    assert said.text == "the lag $\\tau$"
