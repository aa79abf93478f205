"""Wording and typing that a careful editor would have changed."""

import pytest
from check.reviewing import displayed, verdicts


@pytest.mark.parametrize(
    "words",
    [
        "We define the spread as follows.",
        "Let the spread be as follows:",
        "Define the spread by the following formula.",
    ],
)
def test_a_pointer_to_a_display_draws_no_conclusion(words):
    text = f"Suppose $$r + s > 0$$\n\n{words}\n\n$$s = a^2 + b$$\n\nHence $$s - b = RESULT$$"
    assert verdicts(text.replace("RESULT", "a^2"))[1:] == ["given", "proved"]
    assert verdicts(text.replace("RESULT", "-a^2"))[1:] == ["given", "refuted"]


@pytest.mark.parametrize(
    "words", ["Its slope is as follows.", "It follows that", "We obtain the following formula."]
)
def test_a_result_behind_a_pointer_is_checked(words):
    text = f"Let $$f(x) = x^3 + a x$$\n\n{words}\n\n$$f'(x) = 3 x^2 SIGN a$$"
    assert verdicts(text.replace("SIGN", "+")) == ["given", "proved"]
    assert verdicts(text.replace("SIGN", "-")) == ["given", "refuted"]


def test_factors_that_run_into_a_bare_name():
    text = "For random variables $X$ and $Y$ and constants $a$ and $b$, $$Cov(aX, bY) = FACTORCov(X, Y)$$"
    assert verdicts(text.replace("FACTOR", "ab")) == ["proved"]
    assert verdicts(text.replace("FACTOR", "a")) != ["proved"]


def test_a_mean_inside_a_sum_over_its_variable():
    text = r"Let $k \sim Bin(n, r)$. Then $$var[k] = \sum_{k=0}^n (k SIGN E[k])^2 Bin(k \mid n, r)$$"
    assert verdicts(text.replace("SIGN", "-")) == ["proved"]
    assert verdicts(text.replace("SIGN", "+")) == ["refuted"]


def test_one_letter_on_both_sides_of_a_bar():
    text = r"By the sum rule, $$p(y \mid GIVEN) = \int p(y \mid h) p(h \mid GIVEN) dh$$"
    assert "refuted" not in verdicts(text.replace("GIVEN", "u, y"))
    assert verdicts(r"By the sum rule, $$p(y \mid u) = \int p(y \mid h, u) p(u \mid h) dh$$") == ["refuted"]


def test_a_joint_probability_as_its_own_factor():
    text = r"The joint is $$p(a, b) = p(a MARK b) p(b)$$"
    assert verdicts(text.replace("MARK", "|")) == ["proved"]
    assert verdicts(text.replace("MARK", ",")) == ["refuted"]
    assert verdicts(r"After each reading we update $$p(s) = p(s) p(z \mid s)$$") == ["given"]


def test_letters_that_look_like_the_ones_meant():
    text = (
        r"$$\int_0^\infty \beta \alpha x^{\alpha} e^{-\beta x} dx = \alpha \beta \Gamma(A + 1) B^{-A - 1}$$"
    )
    text = r"Let $\alpha > 0$ and $\beta > 0$. Integrating, " + text
    assert verdicts(text.replace("A", r"\alpha ").replace("B", r"\beta ")) == ["proved"]
    (step,) = displayed(text.replace("A", "a").replace("B", "b"))
    assert step.verdict == "refuted"
    assert step.help.startswith(r"with \alpha for a and \beta for b")
    named = r"Put $a = \alpha$ and $b = \beta$. " + text.replace("A", "a").replace("B", "b")
    assert verdicts(named) == ["proved"]


def test_a_copy_of_a_definition_is_not_proved():
    text = "# Model\nLet $$s = a^2 + b$$\n# Code\nWe code this line. $$s = COPY$$"
    assert verdicts(text.replace("COPY", "a^2+b")) == ["given", "given"]
    assert verdicts("Let $$s = a^2 + b$$ Then $$s = b + a a$$") == ["given", "proved"]


def test_an_arrow_from_an_equation_that_is_not_verified():
    text = r"If $v \sim U(0, 1)$, we get $$v = e^{-r w} \iff w = SIGN\frac{1}{r} \log v$$"
    assert verdicts(text.replace("SIGN", "-"))[1] != "refuted"
    assert verdicts(text.replace("SIGN", ""))[1] == "refuted"


def test_a_sentence_that_stops_before_its_display_is_no_digression():
    text = (
        "The log-likelihood is $$\\log p(D \\mid r) = N \\log r - r \\sum_{n=1}^N x_n$$\n\n"
        "If we set the derivative with respect to $r$ as $0$, we get the following.\n\n"
        "$$\\frac{N}{r} SIGN \\sum_{n=1}^N x_n = 0$$"
    )
    assert verdicts(text.replace("SIGN", "-")) == ["given", "proved"]
    assert verdicts(text.replace("SIGN", "+")) == ["given", "refuted"]


def test_a_conclusion_that_stops_before_its_display_is_no_definition():
    text = "Let $$g(x) = a x + b x \\tag{1}$$\n\nTherefore the output is linear in the input."
    text += "\n\n$$g(x) = SLOPE x \\tag{2}$$"
    assert verdicts(text.replace("SLOPE", "(a + b)")) == ["given", "proved"]
    assert verdicts(text.replace("SLOPE", "(a - b)")) == ["given", "refuted"]
    assert verdicts(text.replace("SLOPE", "k")) == ["given", "unknown"]


def test_a_subscript_on_a_letter_that_also_stands_bare():
    text = r"Expanding, $$\frac{s_0^2 + s^2}{n s_0^2 + s^2}"
    text += r" = \frac{s_0^2}{n s_0^2 + s^2} + \frac{TOP^2}{n s_0^2 + s^2}$$"
    assert verdicts(text.replace("TOP", "s")) == ["proved"]
    (step,) = displayed(text.replace("TOP", "s_n"))
    assert step.help.startswith("without the _n")


def test_from_this_draws_a_conclusion():
    text = "Suppose $$a + 2 b = c$$\n\nFrom this, the balance is as follows.\n\n$$0 = c - a SIGN 2 b$$"
    assert verdicts(text.replace("SIGN", "-")) == ["given", "proved"]
    assert verdicts(text.replace("SIGN", "+")) == ["given", "refuted"]


def test_a_constrained_optimum_with_no_lagrangian():
    text = (
        r"Let $$S = \sum_{j=1}^J c_j \log w_j$$ where $\sum_{j=1}^J c_j = C$. "
        r"Maximising $S$ with respect to $w_j$ subject to $\sum_{j=1}^J w_j = TOTAL$, we get $$w_j = VALUE$$"
    )
    unit = text.replace("TOTAL", "1")
    assert verdicts(unit.replace("VALUE", r"\frac{c_j}{C}"))[-1] == "proved"
    assert verdicts(unit.replace("VALUE", r"\frac{c_j}{2 C}"))[-1] == "refuted"
    assert verdicts(text.replace("TOTAL", "2").replace("VALUE", r"\frac{c_j}{C}"))[-1] == "refuted"


def test_algebra_in_a_partial_mean():
    text = r"$$(g(u; S) - E_S[g(u; S)])^2 = g(u; S)^2 - TWICE g(u; S) E_S[g(u; S)] + (E_S[g(u; S)])^2$$"
    assert verdicts(text.replace("TWICE", "2")) == ["proved"]
    assert verdicts(text.replace("TWICE", "3")) == ["refuted"]


def test_rows_of_a_table_of_probabilities():
    text = r"\begin{align} p(A = 1) &= 0.3 \\ p(B = 0 \mid C = 0) &= 0.8 \end{align}"
    assert verdicts(text) == ["given", "given"]
    assert verdicts(text.replace(r"B = 0 \mid C = 0", "A = 1"))[-1] != "given"


def test_a_set_in_bare_braces():
    assert verdicts(r"Let $c \in {0, 1}$. Then $$c^2 = c$$") == ["proved"]
    assert verdicts(r"Let $c \in {0, 2}$. Then $$c^2 = c$$") != ["proved"]


def test_a_name_of_two_words():
    text = "Let $$TotalCost = a + b$$ Then $$TotalCost - a = SIGN b$$"
    assert verdicts(text.replace("SIGN", "")) == ["given", "proved"]
    assert verdicts(text.replace("SIGN", "-")) == ["given", "refuted"]


def test_a_copy_is_not_proved_by_being_concluded():
    text = "# Model\nLet $$s = a^2 + b$$\n# Result\nThus we obtain $$s = a^2 + b$$"
    assert verdicts(text) == ["given", "given"]


def test_an_inverse_inside_a_label():
    text = r"Let $$\mathbf{G} = \mathbf{K}_{\text{train}} + \mathbf{I}$$"
    text += r" Define $$\mathbf{H} = \mathbf{K}_INVERSE$$"
    assert verdicts(text.replace("INVERSE", r"{\text{train}}^{-1}")) == ["given", "given"]
    assert verdicts(text.replace("INVERSE", r"{\text{train}^{-1}}")) == ["given", "refuted"]


def test_an_m_step_maximises_q():
    objective = r"Let $$Q = -\sum_{i=1}^K r_i (y_i - m)^2$$"
    update = r" In the M-step we compute $$m^{\text{new}} = \frac{\sum_{i=1}^K TERM}{\sum_{i=1}^K r_i}$$"
    assert verdicts(objective + update.replace("TERM", "r_i y_i"))[-1] == "proved"
    assert verdicts(objective + update.replace("TERM", "y_i"))[-1] == "refuted"
    assert verdicts(update.replace("TERM", "y_i")) == ["given"]
