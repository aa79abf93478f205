"""Results that have the form of a definition, and are checked all the same."""

import pytest
from check.reviewing import displayed, verdicts


@pytest.mark.parametrize(
    ("kernel", "law", "right", "wrong"),
    [
        (r"\exp(-u w^2 + v w)", r"\mathcal{N}(w \mid m, s^2)", r"m = \frac{v}{2u}", r"m = \frac{v}{u}"),
        (r"\exp(-u w^2 + v w)", r"\mathcal{N}(w \mid m, s^2)", r"\frac{1}{s^2} = 2u", r"\frac{1}{s^2} = u"),
        (r"w^{u} e^{-v w - c w}", r"\mathrm{Gam}(w \mid a, b)", "b = v + c", "b = v - c"),
        (r"w^{u + c} (1 - w)^{v}", r"\mathrm{Beta}(w \mid a, b)", "a = u + c + 1", "a = u + c - 1"),
    ],
)
def test_a_parameter_is_checked_against_its_kernel(kernel, law, right, wrong):
    text = rf"Let $$q(w) \propto {kernel}$$ This is ${law}$ with $$VALUE$$"
    assert verdicts(text.replace("VALUE", right))[1] in ("proved", "tested")
    assert verdicts(text.replace("VALUE", wrong)) == ["given", "refuted"]


@pytest.mark.parametrize(
    "text",
    [
        r"Let $$q(w) \propto \exp(-u w^4 + v w)$$ Compare $\mathcal{N}(w \mid m, s^2)$ with $$m = v / u$$",
        r"Let $$q(w) \propto \exp(-u w^2 + v w)$$ Assume $\mathcal{N}(w \mid m, s)$ with $$m = v / u$$",
        r"Let $$q(w) \propto \exp(-u w^2 + v w)$$ This is $\mathcal{N}(w \mid m, s^2)$ with $$m = r / u$$",
    ],
)
def test_another_family_a_prior_or_other_symbols_are_not_matched(text):
    assert verdicts(text) == ["given", "given"]


def test_a_posterior_is_checked_against_its_likelihood_and_prior():
    text = r"""Let $$p(k \mid r) = r^k e^{-r} / k!$$ and $$p(r) = \mathrm{Gam}(r \mid a, b)$$
    The posterior is $$p(r \mid k) = \mathrm{Gam}(r \mid a + k, RATE)$$"""
    assert verdicts(text.replace("RATE", "b + 1"))[-1] == "proved"
    assert verdicts(text.replace("RATE", "b - 1"))[-1] == "refuted"
    more_data = text.replace(r"r \mid k)", r"r \mid k, j)").replace("RATE", "b + 2")
    assert verdicts(more_data)[-1] != "refuted"


def test_a_multiplier_is_found_from_the_constraint():
    text = r"""We minimise subject to $\sum_{i=1}^n u_i = c$. Let
    $$F = \sum_{i=1}^n u_i^2 - \nu (\sum_{i=1}^n u_i - c)$$
    Then $$\frac{\partial F}{\partial u_i} = 2 u_i - \nu$$
    Setting this to zero and summing gives $$\nu = VALUE$$"""
    assert displayed(text.replace("VALUE", "2 c / n"))[-1].verdict in ("proved", "tested")
    assert displayed(text.replace("VALUE", "c / n"))[-1].verdict == "refuted"
