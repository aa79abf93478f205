"""A formula that is set down for a density must add up to 1."""

import pytest
from check.reviewing import displayed, verdicts

BELL = r"p(y \mid m, s) = \frac{1}{\sqrt{2\pi} s} \exp\left(-\frac{(y - m)^2}{2 s^2}\right)"
CLOUD = (
    r"q(\mathbf{z}) = \frac{1}{(2\pi)^{K/2} |\mathbf{C}|^{1/2}}"
    r" \exp\left(-\frac12 \mathbf{z}^T \mathbf{C}^{-1} \mathbf{z}\right)"
)
SAMPLE = (
    r"p(\mathbf{y} \mid m, s) = (2\pi s^2)^{-K/2} \exp\left(-\frac{1}{2 s^2} \sum_{i=1}^K (y_i - m)^2\right)"
)
IN_LOGS = (
    r"\ln p(\mathbf{y} \mid \mathbf{w}, b) = \frac{K}{2} \ln b - \frac{K}{2} \ln(2\pi)"
    r" - \frac{b}{2} \sum_{i=1}^K (y_i - \mathbf{w}^T \mathbf{x}_i)^2"
)
LABELS = (
    r"\log p(\mathbf{c} \mid \mathbf{w}) = \sum_{i=1}^K \left[c_i \log r_i + (1 - c_i) \log(1 - r_i)\right]"
)
SLIPS = [
    (SAMPLE, "-K/2", "-K"),
    (SAMPLE, "-K/2", "-1/2"),
    (SAMPLE.replace(r"\mathbf{y}", "D"), "{2 s^2}", "{s^2}"),
    (IN_LOGS, r"= \frac{K}{2}", r"= -\frac{K}{2}"),
    (IN_LOGS, r"\frac{b}{2}", "b"),
    (r"\log p(y) = -\frac12 \log(2\pi) - \log s - \frac{y^2}{2 s^2}", r"- \log s", r"+ \log s"),
    (LABELS, "+ (1", "- (1"),
    (LABELS, "1 - c_i", "1 + c_i"),
    (BELL, r"\sqrt{2\pi} s", r"\sqrt{2\pi s}"),
    (BELL, "2 s^2", "s^2"),
    (BELL, r"(-\frac", r"(\frac"),
    (CLOUD, r"\mathbf{C}^{-1}", r"\mathbf{C}"),
    (CLOUD, "|^{1/2}", "|"),
    (r"p(c \mid r) = r^c (1 - r)^{1 - c}", "{1 - c}", "c"),
    (r"p(\mathbf{c} \mid \mathbf{w}) = \prod_{i=1}^M r_i^{c_i} (1 - r_i)^{1 - c_i}", "1 - r_i", "1 + r_i"),
    (r"p(w \mid k, r) = \frac{r^k}{\Gamma(k)} w^{k - 1} e^{-r w}", "k - 1", "k"),
    (
        r"p(w \mid g, h) = \frac{\Gamma(g + h)}{\Gamma(g) \Gamma(h)} w^{g - 1} (1 - w)^{h - 1}",
        "h - 1",
        "h + 1",
    ),
    (r"p(n \mid r) = \frac{r^n e^{-r}}{n!}", "{-r}", "{r}"),
]


@pytest.mark.parametrize(("right", "old", "new"), SLIPS)
def test_a_density_with_a_slip(right, old, new):
    assert verdicts(f"Our model is $${right}$$") == ["given"]
    (step,) = displayed(f"Our model is $${right.replace(old, new)}$$")
    assert step.verdict == "refuted"
    assert step.message.startswith("a density must add up to 1")
    assert verdicts(f"Our model is $${step.suggestion}$$") == ["given"]


@pytest.mark.parametrize(
    "text",
    [
        r"The magnitude has $$p(y) = \frac{2}{\sqrt{2\pi}} e^{-y^2/2}$$",
        r"For $y > c$ we use $$p(y) = \frac{3}{\sqrt{2\pi}} e^{-y^2/2}$$",
        r"$$p(y) = \frac{3}{\sqrt{2\pi}} e^{-y^2/2}, \quad y > 0.43$$",
        r"$$p(y) = \frac{1}{Z \sqrt{2\pi}} e^{-y^2/2}$$",
        r"$$p(y) = \frac{\sqrt{\beta}}{\sqrt{2\pi}} e^{-y^2/(2 s^2)}$$",
        r"$$p(y) = \frac{1}{\sqrt{2\pi v}} e^{-y^2/(2 v)}$$",
        r"$$p(y, c) = \frac{1}{2\sqrt{2\pi}} e^{-(y - c)^2/2}$$",
        r"$$p(y) = e^{-y^2/2}$$",
        r"$$p(r) = \frac{1}{2\pi s^2} e^{-r^2/(2 s^2)}$$",
        r"The log loss is $$J = -\sum_{i=1}^K c_i \log r_i - (1 - c_i) \log(1 - r_i)$$",
        r"The window is $$g(y) = \frac{1}{\sqrt{2\pi}} e^{-y^2}$$",
        r"$$p(k \mid r) = r^k (1 - r)^{10 - k}$$",
        r"$$p(k \mid r) = r (1 - r)^{k - 1}$$",
        r"$$p(s \mid r) = r^{(1 + s)/2} (1 - r)^{(1 - s)/2}$$",
        r"$$p(D \mid m) = \frac{1}{(2\pi)^{N/2}} \exp\left(-\frac12 \sum_{n=1}^N (y_n - m)^2\right)$$",
    ],
)
def test_a_formula_that_need_not_add_up_in_that_way(text):
    assert set(verdicts(text)) == {"given"}


def test_the_end_of_a_chain_that_starts_at_a_density():
    text = "$$" + SAMPLE.replace("=", r"= \prod_{i=1}^K p(y_i \mid m, s) =", 1) + "$$"
    assert "refuted" not in verdicts(text)
    assert verdicts(text.replace("-K/2", "K/2"))[-1] == "refuted"
    assert "refuted" not in verdicts(text.replace("-K/2", "K/2").replace("s) = \\prod", "s) \\propto \\prod"))


@pytest.mark.parametrize(
    ("terms", "verdict"),
    [
        (r"-c \log r - (1 - c) \log(1 - r)", "given"),
        (r"-c \log r + (c - 1) \log(1 - r)", "given"),
        (r"-(1 - c) \log(1 - r) - c \log r", "given"),
        (r"-a c \log r - (1 - c) \log(1 - r)", "given"),
        (r"-c \log r + (1 - c) \log(1 - r)", "refuted"),
        (r"-c \log r - (1 - c) \log(1 + r)", "refuted"),
    ],
)
def test_a_cross_entropy(terms, verdict):
    assert verdicts(f"We minimise the cross-entropy $$J = {terms}$$") == [verdict]
    assert verdicts(f"We define $$J = {terms}$$") == ["given"]
