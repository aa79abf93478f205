"""Context that a write-up gives in passing: cases, densities, symbols that it only writes out."""

import pytest
from check.reviewing import displayed, steps_of, verdicts


@pytest.mark.parametrize("words", [r"For $i \ne j$,", r"$i \ne j$ のとき"])
def test_a_case_of_the_indices_holds_for_one_display(words):
    claim = r"$$\delta_{ij} u_i + u_j = u_j$$"
    first, second = verdicts(f"{words} {claim} In general {claim}")
    assert first == "proved" and second != "proved"


def test_two_cases_before_one_display_prove_nothing():
    assert verdicts(r"For $i = j$ and for $i \ne j$, $$\delta_{ij} u_i + u_j = u_j$$") != ["proved"]


def test_a_link_that_writes_out_a_symbol_defines_it():
    text = r"Hence $$\ln(1 + r) = \ln(1 + a^2 b)$$ Therefore $$r^2 = a^4 b^2$$"
    first, second = displayed(text)
    assert (first.verdict, first.reason) == ("given", "definition")
    assert (second.verdict, second.depends_on) == ("proved", (first.place,))


def test_a_square_does_not_give_its_root():
    assert verdicts("Let $$y^2 = c^2 + 1$$ Then $$y = \\sqrt{c^2 + 1}$$") != ["given", "proved"]


def test_words_on_the_left_do_not_continue_the_chain_before():
    text = r"$$(a + b)^2 = a^2 + 2ab + b^2$$ and $$\text{RHS} = (a - b)^2 = a^2 - 2ab + b^2$$"
    assert verdicts(text) == ["proved", "given", "proved"]


def test_a_declaration_is_given():
    assert [step.verdict for step in steps_of(r"Let $\mathbf{v} \in \mathbb{R}^M$.")] == ["given"]


def test_a_with_phrase_serves_the_display_before_it():
    assert verdicts("$$x^2 + 2xy = k(x, x) + 2 k(x, y)$$ with the plain product $k(u, v) = u v$.") == [
        "proved"
    ]


def test_an_expectation_is_under_the_scopes_density():
    text = r"Let $p(x) = \mathcal{N}(x \mid m, v)$. Then $$\mathbb{E}[(x - c)^2] = v + (m - c)^2$$"
    assert verdicts(text) == ["proved"]


def test_an_expectation_is_an_integral_against_the_density():
    text = r"$$\int p(x) (x + c) \, dx = \mathbb{E}[x] SIGN c$$"
    assert verdicts(text.replace("SIGN", "+")) == ["proved"]
    assert verdicts(text.replace("SIGN", "-")) != ["proved"]


def test_what_is_proportional_is_not_thereby_equal():
    text = r"$$f(x) \propto e^{-x^2} \propto 3 e^{-x^2}$$ Hence $$f(x) = 3 e^{-x^2}$$"
    assert verdicts(text)[-1] != "proved"


@pytest.mark.parametrize("variance, holds", [("1/2", True), ("1/4", False)])
def test_proportional_densities_are_equal(variance, holds):
    text = r"$$p(x \mid m) \propto e^{-(x - m)^2}$$ Hence $$p(x \mid m) = \mathcal{N}(x \mid m, V)$$"
    text = text.replace("V", variance)
    assert (verdicts(text)[-1] == "proved") == holds


@pytest.mark.parametrize(
    "remark",
    [
        r"\quad \left(\because \sum_{n=1}^N x_n = N m\right)",
        r"\quad \because \sum_{n=1}^N x_n = N m",
        r"&& (\text{since } \sum_{n=1}^N x_n = N m)",
        r"\qquad (\text{ただし } m = \frac{1}{N} \sum_{n=1}^N x_n)",
    ],
)
@pytest.mark.parametrize(("sign", "verdict"), [("-", "proved"), ("+", "refuted")])
def test_a_reason_beside_a_row_is_a_hypothesis(remark, sign, verdict):
    rows = [
        r"\sum_{n=1}^N (x_n - m)^2 &= \sum_{n=1}^N x_n^2 - 2 m \sum_{n=1}^N x_n + N m^2",
        rf"&= \sum_{{n=1}}^N x_n^2 {sign} N m^2 {remark}",
    ]
    assert verdicts(r"\begin{align}" + r" \\ ".join(rows) + r"\end{align}") == ["proved", verdict]


def test_a_definition_in_brackets_lasts():
    error = r"$$E(w) = \frac12 \sum_n (y(x_n) - t_n)^2, \qquad (\text{where } y(x) = w x).$$"
    assert verdicts(error + r" Then $$\frac{dE}{dw} = \sum_n (w x_n - t_n) x_n$$") == ["given", "proved"]


def test_a_reason_adds_nothing_under_claim():
    text = "<!-- prml-sym: claim -->\n\n" + r"$$(a + b)^2 = a^2 + b^2 \quad (\because a b = 0)$$"
    assert verdicts(text) == ["refuted", "given"]


FACTORS = r"$$\iint x z \, p(x, z) \, dx \, dz = \int x p(x) dx \int z p(z) dz$$"


@pytest.mark.parametrize(
    ("words", "verdict"),
    [
        ("Since $x$ and $z$ are independent,", "proved"),
        ("$x$ と $z$ は独立なので", "proved"),
        ("Here $x$ and $z$ are independent of $y$, so", "unknown"),
        ("We want to show that $x$ and $z$ are independent. Now", "unknown"),
        ("Equality holds if $x$ and $z$ are independent. In general", "refuted"),
        ("In this model,", "unknown"),
    ],
)
def test_independence_in_words(words, verdict):
    assert verdicts(f"{words}\n\n{FACTORS}") == [verdict]


@pytest.mark.parametrize(("sign", "verdict"), [("+", "proved"), ("-", "refuted")])
def test_a_bar_makes_the_sample_mean(sign, verdict):
    split = rf"\sum_{{n=1}}^N (x_n - \bar x)^2 {sign} N (\bar x - m)^2"
    assert verdicts(rf"$$\sum_{{n=1}}^N (x_n - m)^2 = {split}$$", profile="prml") == [verdict]


def test_a_number_in_a_density_is_a_value_of_its_variable():
    text = r"Let $$p(x \mid m) = m^x (1 - m)^{1 - x}$$ Then $$p(0 \mid m) + 2 p(1 \mid m) = 1 + m$$"
    assert verdicts(text) == ["given", "proved"]
