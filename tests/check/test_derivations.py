import pytest
from check.reviewing import displayed, verdicts

from prml_sym.claims import Verdict
from prml_sym.kernel.judge import judge


def test_a_chain_goes_on_in_the_next_display():
    assert verdicts("$$(a + b)^2 = (a + b)(a + b)$$ which is $$= a^2 + 2ab + b^2$$") == ["proved", "proved"]


def test_one_wrong_side_gives_one_refutation():
    assert verdicts("$$(a + b)^2 = a^2 + 3ab + b^2 = (b + a)^2$$") == ["refuted", "inherited"]


def test_a_link_that_carries_a_mistake_along_is_true_as_typed():
    assert verdicts("$$(a + b)^2 = a^2 + 3ab + b^2 = a(a + 3b) + b^2$$") == ["refuted", "proved"]


def test_a_refutation_says_how_to_mend_it():
    [step] = displayed("$$(a - b)^2 = a^2 + 2ab + b^2$$")
    assert step.verdict == "refuted" and step.counterexample and "4" in step.difference
    assert verdicts(f"$${step.suggestion}$$") == ["proved"]


SOLVED = r"""Let $$E(w) = \frac12 \sum_{n=1}^N (w x_n - y_n)^2$$ Its derivative is
$$\frac{\partial E(w)}{\partial w} = SLOPE$$ Setting this to zero, we obtain
$$w = \frac{SIGN\sum_{n=1}^N x_n y_n}{\sum_{n=1}^N x_n^2}$$"""


def solved(slope, sign):
    return verdicts(SOLVED.replace("SLOPE", rf"\sum_{{n=1}}^N (w x_n {slope} y_n) x_n").replace("SIGN", sign))


def test_a_stationary_point_is_checked_against_the_derivative():
    assert solved("-", "")[:2] == ["given", "proved"]
    assert solved("-", "")[2] in ("proved", "sufficient")
    assert solved("-", "-") == ["given", "proved", "refuted"]


def test_a_solution_of_a_wrong_derivative_is_not_blamed():
    assert solved("+", "-") == ["given", "refuted", "inherited"]


def test_a_multiple_of_a_gradient_does_not_pass_because_both_vanish():
    text = r"Let $$f(x) = x^2 + bx$$ Suppose $$2x + b = 0$$ Then $$\frac{d f(x)}{dx} = 4x + 2b$$"
    assert verdicts(text)[-1] != "proved"


def test_equivalent_equations_follow_one_from_another():
    text = r"$$3x + b = x + c \iff 2x = c SIGN b \iff x = \frac{c - b}{2}$$"
    assert verdicts(text.replace("SIGN", "-")) == ["given", "proved", "proved"]
    assert verdicts(text.replace("SIGN", "+"))[:2] == ["given", "refuted"]


def test_a_choice_of_root_is_sufficient():
    assert verdicts("Suppose $$x^2 = 4a^2$$ so we may take $$x = 2a$$") == ["given", "sufficient"]


def test_a_root_that_is_offered_as_a_consequence_is_conditional():
    assert displayed("Suppose $$x^2 = 4a^2$$ Therefore $$x = 2a$$")[1].reason == "conditional"


def test_a_consequence_of_an_unverified_step_is_unknown():
    first, second = displayed("Hence $$ab + c = d^2$$ Therefore $$c = d^2 - ab$$")
    assert (first.verdict, second.verdict) == ("unknown", "unknown")
    assert second.depends_on == (first.place,)


def test_a_consequence_of_a_tested_step_is_tested():
    def cannot_prove_the_second(claim, effort="full"):
        verdict = judge(claim, effort)
        weakened = verdict.outcome == "proved" and not any(key.name == "y" for key in claim.fact.free)
        return Verdict("tested", used=verdict.used, samples=4) if weakened else verdict

    text = r"$$2x + 2b = 4c \iff x + b = 2c \implies xy + by = 2cy$$"
    assert verdicts(text, judge=cannot_prove_the_second) == ["given", "tested", "tested"]


def test_a_time_out_blocks_a_refutation():
    [step] = displayed("$$(a - b)^2 = a^2 + 2ab + b^2$$", judge=lambda *_: Verdict("unknown", "timeout"))
    assert (step.verdict, step.reason) == ("unknown", "timeout")


@pytest.mark.parametrize("right, verdict", [("2", "proved"), ("3", "refuted")])
def test_an_undefined_symbol_depends_on_the_variable(right, verdict):
    found = verdicts(rf"$$\frac{{d}}{{dx}} y^2 = {right} y \frac{{dy}}{{dx}}$$")
    assert found == [verdict] or (verdict == "refuted" and found == ["unknown"])


@pytest.mark.parametrize("factor, verdict", [("2", "proved"), ("3", "refuted")])
def test_a_slip_cannot_hide_in_a_constant(factor, verdict):
    claim = rf"$$(x + m + c)^2 = x^2 + {factor} (m + c) x + \text{{const}}$$"
    assert verdicts(f"As a function of $x$, {claim}") == [verdict]
    assert displayed(claim)[0].reason == ("conditional" if verdict == "proved" else "counterexample")


QUADRATIC = r"""$$\frac{\partial}{\partial \mathbf{x}} \left(\mathbf{x}^T \mathbf{B} \mathbf{x}\right)
= 2 \mathbf{B} \mathbf{x}$$"""


def test_a_missing_hypothesis_is_offered_and_settles_the_step():
    [step] = displayed(QUADRATIC)
    assert step.verdict == "unknown"
    assert verdicts(step.help.split("`")[1] + "\n\n" + QUADRATIC) == ["proved"]


@pytest.mark.parametrize(
    "words", [r"For a symmetric matrix $\mathbf{B}$,", r"対称行列 $\mathbf{B}$ について"]
)
def test_a_hypothesis_may_be_stated_in_words(words):
    assert verdicts(f"{words} {QUADRATIC}") == ["proved"]


def test_standing_notation_is_a_default_that_the_text_overrides():
    claim = r"Then $$\sigma(-a) = 1 - \sigma(a)$$"
    [step] = displayed(claim)
    assert step.verdict == "proved" and [origin for _, origin in step.assumes] == ["profile"]
    assert verdicts(r"Let $\sigma(a) = a^2 + 3$. " + claim) != ["proved"]


def test_a_definition_is_found_by_its_label_in_another_section():
    text = r"""\section{One} Let \begin{equation} g(x) = x^2 + 1 \label{eq:g} \end{equation}
    \section{Two} By \eqref{eq:g}, \[ g(2x) = 4x^2 + 1 \]"""
    assert verdicts(text, path="notes.tex") == ["given", "proved"]


def test_work_grows_linearly_with_a_scope():
    def judgements(rows):
        asked = []
        text = "".join(f"Hence $$ab + {n}c = d^2 + {n * n}$$\n\n" for n in range(2, rows))
        displayed(text, judge=lambda claim, effort="full": asked.append(claim) or Verdict("refuted"))
        return len(asked)

    assert judgements(42) <= 2.5 * judgements(22)


def test_a_derivative_in_a_premise_is_not_taken_to_vanish():
    text = r"""Suppose $$\frac{d}{dc} \ln |\mathbf{B}| = \frac{d}{dc} (c r)$$ and suppose $$u = c r + 1$$
    Hence $$2u = 2 - 2 c r$$"""
    assert verdicts(text)[-1] not in ("proved", "tested")


SPREAD = r"\sum_{n=1}^N (x_n - m)^2"


@pytest.mark.parametrize(
    ("objective", "words"),
    [
        (f"C = {SPREAD}", "At its minimum with respect to $m$,"),
        (f"C = {SPREAD}", "$m$ で微分して 0 とすれば次を得る."),
        (f"C(m) = {SPREAD}", "Setting the derivative to zero gives"),
        (rf"\ln p(\mathbf x \mid m) = -{SPREAD}", "Maximising over $m$ gives"),
    ],
)
@pytest.mark.parametrize(
    "result", [r"2 \sum_{n=1}^N (x_n SIGN m) = 0", r"\hat m = SIGN \frac{1}{N} \sum_{n=1}^N (-x_n)"]
)
@pytest.mark.parametrize(("sign", "expected"), [("-", {"proved", "sufficient"}), ("+", {"refuted"})])
def test_a_derivative_that_is_not_shown_is_set_to_zero(objective, words, result, sign, expected):
    text = f"$${objective}$$\n\n{words}\n\n$${result.replace('SIGN', sign)}$$"
    assert verdicts(text)[-1] in expected


def test_a_chain_is_not_judged_at_the_optimum():
    chain = r"\sum_{n=1}^N x_n^2 - N m^2 = \sum_{n=1}^N (x_n - m)^2 = C(m)"
    assert verdicts(f"$$C(m) = {SPREAD}$$\n\nTo minimise it, we write\n\n$${chain}$$")[1] != "proved"


@pytest.mark.parametrize(("value", "expected"), [("-N", {"proved"}), ("N", {"refuted", "unknown"})])
def test_a_multiplier_is_found_from_the_constraint(value, expected):
    text = (
        r"Suppose $$\frac{m_k}{u_k} + \lambda = 0$$ Then $$u_k = -\frac{m_k}{\lambda}$$ "
        rf"Using $\sum_{{k=1}}^K u_k = 1$ and $\sum_{{k=1}}^K m_k = N$, we get $$\lambda = {value}$$"
    )
    assert verdicts(text)[-1] in expected


def test_an_expansion_is_not_judged_at_the_optimum():
    expansion = rf"{SPREAD} = \sum_{{n=1}}^N x_n^2 - N m^2"
    assert verdicts(f"$$C(m) = {SPREAD}$$\n\nTo minimise it, we expand\n\n$${expansion}$$")[1] in (
        "refuted",
        "unknown",
    )
