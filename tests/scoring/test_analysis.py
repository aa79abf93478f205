"""Integrals, expectations and limits that have no value, or whose boundary terms are lost."""

import pytest

from prml_sym.claims import Proof
from prml_sym.kernel import judge as judging
from prml_sym.latex.reading import read_claim

X, Y = r"x \sim \mathcal{N}(0, 1)", r"y \sim \mathcal{N}(0, 1)"
LINE = r"\int_{-\infty}^{\infty}"
PAIR = r"\mathbf{z} \in \mathbb{R}^2"


def verdict_of(claim, *given):
    return judging.judge(read_claim(claim, [f"assume {fact}" for fact in given]))


@pytest.mark.parametrize(
    "case",
    [
        (r"\mathbb{E}[x / y] = 0", X, Y),
        (r"\mathbb{E}[y^{-1} x] = 0", X, Y),
        (r"\mathbb{E}[y^{-2} x] = 0", X, r"y \sim \mathcal{N}(30, 1)"),
        (r"\mathbb{E}[\frac{1}{y^2 - 400} x] = 0", X, Y),
        (r"\mathbb{E}[e^{y^2} x] = 0", X, Y),
        (r"\mathbb{E}[y x] = 0", X, r"y \sim \operatorname{St}(0, 1, 1)"),
        (r"\mathbb{E}[y^{-1} x] = 0", X, r"y \sim \operatorname{Gam}(1, 1)"),
        (r"\mathbb{E}[y^{-1} (2 b - 1)] = 0", r"b \sim \operatorname{Bern}(1/2)", Y),
        (r"\mathbb{E}[1/y + 1] = \mathbb{E}[1/y] + 1", r"y \sim \mathcal{N}(20, 1)"),
        (r"\mathbb{E}[z_2 / z_1] = 0", PAIR, r"\mathbf{z} \sim \mathcal{N}(\mathbf{0}, \mathbf{I})"),
        (r"\int z_2 e^{-z_2^2} d\mathbf{z} = 0", PAIR),
        (rf"{LINE} \frac{{x}}{{1 + x^2}} dx = 0",),
        (r"\int_{-1}^{1} \frac{1}{x} dx = 0",),
    ],
)
def test_what_has_no_value_is_not_verified(case):
    assert verdict_of(*case).outcome == "unknown"


@pytest.mark.parametrize(
    "case",
    [
        (r"\mathbb{E}[\frac{1}{1 + y^2} x] = 0", X, Y),
        (r"\mathbb{E}[e^y x] = 0", X, Y),
        (r"\mathbb{E}[y^{-1} x] = 0", X, r"y \sim \operatorname{Gam}(3, 1)"),
        (r"\mathbb{E}[y x] = 0", X, r"y \sim \operatorname{St}(0, 1, 5)"),
        (rf"{LINE} x^2 \operatorname{{St}}(x \mid 0, 1, \nu) dx = \frac{{\nu}}{{\nu - 2}}",),
        (rf"{LINE} (f(x) + g(x)) dx = {LINE} f(x) dx + {LINE} g(x) dx",),
        (rf"{LINE} (a + 1) p(x) dx = a + 1", "p(x) > 0", rf"{LINE} p(x) dx = 1"),
    ],
)
def test_what_converges_is_proved_and_compared(case):
    verdict = verdict_of(*case)
    assert verdict.outcome == "proved" and verdict.samples > 0


@pytest.mark.parametrize(
    "claim",
    [
        rf"{LINE} f'(x) dx = 0",
        r"\int_0^{\infty} f'(x) dx = -f(0)",
        rf"{LINE} f(x) g'(x) dx = -{LINE} f'(x) g(x) dx",
        rf"{LINE} f''(x) dx = 0",
        rf"{LINE} (f(x) + x f'(x)) dx = 0",
        rf"{LINE} (f(x + 1) - f(x)) dx = 0",
        r"\sum_{n=1}^{\infty} (f(n) - f(n + 1)) = f(1)",
        r"\lim_{x \to \infty} f(x) e^{-x} = 0",
        r"\lim_{x \to -\infty} f(x) / x^4 = 0",
        r"\lim_{x \to \infty} f(x) e^{-x^2} = 0",
    ],
)
def test_an_arbitrary_function_need_not_vanish_far_out(claim):
    verdict = verdict_of(claim)
    assert verdict.outcome == "refuted", verdict.message
    assert dict(verdict.counterexample.values)["f(x)"]


@pytest.mark.parametrize(
    "case",
    [
        (rf"{LINE} f'(x) dx = \lim_{{x \to \infty}} f(x) - \lim_{{x \to -\infty}} f(x)",),
        (rf"{LINE} f'(x) e^{{-x^2/2}} dx = {LINE} x f(x) e^{{-x^2/2}} dx",),
        (rf"{LINE} g'(x) dx = 0", "g(x) > 0", rf"{LINE} g(x) dx = 1"),
        (r"\lim_{x \to \infty} f(x) e^{-x} = 0", "f(x) > 0", "f(x) < 1"),
    ],
)
def test_a_true_claim_survives_such_functions(case):
    assert verdict_of(*case).outcome in ("proved", "tested")


def test_a_proof_that_cannot_be_compared_is_not_enough():
    claim = r"\sum_{n=1}^{\infty} 2 a_n = 2 \sum_{n=1}^{\infty} a_n"
    verdict = verdict_of(claim)
    assert verdict.outcome == "unknown" and "a proof was found" in verdict.message


def test_a_hypothesis_that_a_proof_fails_to_name_is_reported(monkeypatch):
    monkeypatch.setattr(judging.symbolic, "prove", lambda claim, persistence: Proof(()))
    claim = read_claim("|x| + 23 = x + 23", ["assume x > 0", "assume y > 0"])
    verdict = judging.judge(claim)
    assert (verdict.outcome, verdict.used) == ("proved", claim.context.assumptions[:1])


def test_a_proof_by_cases_is_hunted(monkeypatch):
    monkeypatch.setattr(judging.symbolic, "prove", lambda claim, persistence: Proof((), is_algebraic=False))
    assert verdict_of(r"x^2 \le 4321").reason == "conflict"


def test_a_tested_claim_does_not_rest_on_unrelated_assumptions():
    claim = read_claim(r"\Gamma(x) \ge 4/5", ["assume x > 0", "assume y > 0"])
    verdict = judging.judge(claim)
    assert (verdict.outcome, verdict.used) == ("tested", claim.context.assumptions[:1])
