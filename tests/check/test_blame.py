"""What is refuted without a directive, and what is not although it has a counterexample."""

import pytest
from check.reviewing import displayed, steps_of, verdicts

from prml_sym.check.explain.costs import costs, decide


def test_a_sum_over_the_wrong_letter_is_refuted_even_in_a_definition():
    [step] = displayed(r"Let $$Q = \sum_{j=1}^N (u_n - c)^2$$")
    assert step.verdict == "refuted" and "runs over j" in step.message
    assert verdicts(r"Let $$Q_n = \sum_{j=1}^N (u_n - c)^2$$") == ["given"]


def test_a_definition_whose_shapes_cannot_fit_is_refuted():
    text = r"Let $$r = c + \mathbf{u}MARK \mathbf{B} \mathbf{u}$$"
    assert verdicts(text.replace("MARK", "^T")) == ["given"]
    assert verdicts(text.replace("MARK", "")) == ["refuted"]


def test_a_symbol_that_cancels_needs_no_definition():
    assert verdicts(r"$$\frac{d}{dx} (x^3 + a x + c) = 5 x^2 - 3 a$$") == ["refuted"]


def test_a_miscopied_label_is_refuted_and_restored():
    [step] = displayed(r"Expanding, $$(u_0 + u_N)(p + q) = u_0 p + u_0 q + u_N p + u_0 q$$")
    assert step.verdict == "refuted"
    assert verdicts(f"$${step.suggestion}$$") == ["proved"]


def test_an_inequality_is_refuted_only_if_its_opposite_holds():
    assert verdicts(r"Hence $$a^2 + b^2 + 1 \le 2ab + 1$$") == ["refuted"]
    assert verdicts(r"Hence $$g(a) + g(b) \ge 2 g((a + b)/2) = g((a + b)/2) \cdot 2$$")[0] == "unknown"


@pytest.mark.parametrize(
    "text",
    [
        r"Hence $$\frac{d g(a)}{da} = 1 - g(a)^2$$",
        r"Hence $$\mathcal{T}(a b + c) = \mathcal{T}(a) b + a \mathcal{T}(b) + \mathcal{T}(c) = 0$$",
        r"Let $r$ denote the sign of the root. Then $$r^2 a + r^2 b = a r^4 + b = b + r^4 a$$",
        r"Hence $$v = \frac{a}{a + 1} (b - b + v) + 0 \cdot a$$",
        r"So $uv = u(ab) = (ua)b$.",
    ],
)
def test_a_step_that_may_rest_on_words_is_not_refuted(text):
    assert all(step.verdict != "refuted" for step in steps_of(text))


def test_sums_over_named_sets_are_not_compared_as_if_the_sets_were_unrelated():
    text = r"""Let $$v_k = \sum_{n \in \mathcal{C}_k} u_n^2$$ Then
    $$v_1 + v_2 = \sum_{n \in \mathcal{C}_1} u_n^2 + \sum_{n \in \mathcal{C}_2} u_n^2$$"""
    assert "refuted" not in verdicts(text)


def test_the_weakest_hypothesis_is_offered():
    [step] = displayed(
        r"Then $$\mathbf{u}^T \mathbf{B} \mathbf{v} + \mathbf{u}^T \mathbf{B} \mathbf{u}"
        r"= \mathbf{v}^T \mathbf{B} \mathbf{u} + \mathbf{u}^T \mathbf{B} \mathbf{u}$$"
    )
    assert step.verdict == "unknown" and r"\succ" not in step.help and r"\mathbf{B}" in step.help


def test_a_wrong_definition_in_another_section_blames_nobody_here():
    text = r"""\section{One} \begin{equation} \sigma(a) = \frac{1}{1 + e^{a}} \label{s} \end{equation}
    \section{Two} By \eqref{s}, \[ \frac{d \sigma(a)}{da} = \sigma(a) (1 - \sigma(a)) \]"""
    assert verdicts(text, path="notes.tex")[1] == "proved"


def test_an_ill_formed_side_is_refuted_once():
    text = r"$$2 \sum_{n=1}^N u_n = \sum_{j=1}^N (u_n + u_n) = \sum_{n=1}^N 2 u_n$$"
    assert verdicts(text) == ["refuted", "inherited"]


@pytest.mark.parametrize(
    "claim",
    ["2 + 2 = 5", r"\frac12 + \frac13 = \frac25", "(a + b)^2 = a^2 + b^2", r"\sqrt{a^2 + b^2} = a + b"],
)
def test_short_elementary_algebra_is_refuted(claim):
    assert verdicts(f"Hence $${claim}$$") == ["refuted"]


@pytest.mark.parametrize("claim", ["x^2 + 2 = 3x", "a + b = a b"])
def test_what_may_be_an_equation_to_solve_is_not(claim):
    assert verdicts(f"Hence $${claim}$$") == ["unknown"]


@pytest.mark.parametrize(
    "words",
    [
        "Using $(a+b)^2 = a^2 - 2ab + b^2$,",
        "We use $(a+b)^2 = a^2 + b^2$.",
        "$(a+b)^2 = a^2 - 2ab + b^2$ より",
    ],
)
def test_a_wrong_identity_that_is_cited_inline_is_no_hypothesis(words):
    cited, displayed_step = steps_of(words + "\n\n$$(a + b)^2 = a^2 + 3ab + b^2$$")
    assert cited.verdict == "refuted"
    assert displayed_step.verdict in ("refuted", "unknown")


def test_a_supposed_equation_is_not_taken_for_an_identity():
    steps = steps_of("Suppose $(a+b)^2 = a^2 + b^2$. Then\n\n$$(a - b)^2 = a^2 + b^2$$")
    assert [step.verdict for step in steps] == ["given", "proved"]


def test_declared_shapes_that_do_not_fit_are_refuted():
    shapes = (r"\mathbf{A} \in \mathbb{R}^{N \times M}", r"\mathbf{x} \in \mathbb{R}^N")
    text = "".join(f"<!-- prml-sym: assume {shape} -->\n" for shape in shapes)
    [step] = displayed(text + r"Then $$(\mathbf{A}\mathbf{x})^T = \mathbf{x}^T\mathbf{A}^T$$")
    assert (step.verdict, step.reason) == ("refuted", "shape")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (r"$$\mathrm{Tr}(\mathbf A^{-1}\mathbf A) = \mathrm{Tr}(\mathbf I) = D$$", ["proved", "unknown"]),
        (r"$$-\frac23\log\frac23 - \frac13\log\frac13 = \log 3 - \frac23$$", ["unknown"]),
        (r"If it is on the left, $$v = w + h u$$ and if it is on the right, $$v = w - h u$$", ["given"] * 2),
        (r"One is $$s = \frac{a + b}{N}$$ while the other is $$s = \frac{a + b}{N - 1}$$", ["given"] * 2),
        (r"It is tempting to write $$(a + b)^{-1} = a^{-1} + b^{-1}$$ which is false.", ["given"]),
        (
            r"$$C = (a - b)^2 + N \ln 2$$ Dropping the constant term, we get $$C = a^2 - 2ab + b^2$$",
            ["given", "unknown"],
        ),
        (r"$$\frac{d}{dz} \tanh^{-1} z = \frac{1}{1 - z^2}$$", ["proved"]),
    ],
)
def test_right_text_raises_no_alarm(text, expected):
    assert verdicts(text) == expected


def test_a_logarithm_of_pi_leaves_no_doubt_about_the_base():
    assert verdicts(r"$$\log(2 \pi x^2) = \log(2 \pi) + 3 \log(x^2) = \log(2 \pi x^6)$$") == [
        "refuted",
        "proved",
    ]


def test_a_slip_in_a_derivative_that_is_set_to_zero_is_refuted_once():
    error = r"$$E = \frac12 \sum_{n=1}^N (x_n - m)^2$$"
    slope = r"$$\frac{dE}{dm} = \sum_{n=1}^N (m + x_n) = 0$$"
    right, carried = (rf"$$m = {sign}\frac1N \sum_{{n=1}}^N x_n$$" for sign in ("", "-"))
    assert verdicts(error + slope + right)[1:] == ["refuted", "given", "proved"]
    assert verdicts(error + slope + carried)[1:] == ["refuted", "given", "inherited"]


def test_what_follows_from_a_refuted_definition_is_not_blamed_again():
    error = r"$$E(w) = \sum_n t_n \ln y_n + (1 - t_n) \ln(1 - y_n)$$"
    slope = r"$$\nabla E = \sum_n (t_n - y_n) \phi_n$$"
    assert verdicts(error + slope, exercise="4.13") == ["refuted", "inherited"]


def test_the_scripts_multiplier_is_not_the_authors():
    lagrangian = r"$$L = \sum_k N_k \ln\pi_k - \lambda \left(\sum_k \pi_k - 1\right)$$"
    slope = r"$$\frac{\partial L}{\partial\pi_k} = \frac{N_k}{\pi_k} - \lambda = 0$$"
    last = (
        verdicts(rf"{lagrangian}{slope}$$N_k = {sign}\lambda\pi_k$$", exercise="4.9")[-1] for sign in "+-"
    )
    assert list(last) == ["proved", "refuted"]


def test_a_proved_mend_leaves_only_the_gravest_doubt():
    doubts = {"unverified neighbour", "described in words", "untried route"}
    assert costs({"closed", *doubts})["slip"] == costs({"closed"})["slip"] + 12
    assert costs({"closed", "mended", *doubts})["slip"] == costs({"closed", "mended"})["slip"] + 4
    hiding = {"closed", "mended", "mend hides a symbol"}
    assert costs(hiding | doubts)["slip"] == costs(hiding)["slip"] + 12


def test_a_step_that_one_edit_proves_is_suspect_despite_a_doubt():
    assert decide({"closed", "doubtful reading"}) == ("missing", False)
    assert decide({"closed", "doubtful reading", "mended"}) == ("missing", True)
    assert decide({"closed", "mended", "holds under a guess"}) == ("missing", False)


def test_a_slip_after_a_step_that_is_not_verified_is_suspect():
    text = r"Hence $$2 u + c = a b$$ and so, rearranging, $$u = \frac{a b SIGN c}{2}$$"
    right, wrong = (displayed(text.replace("SIGN", sign))[1] for sign in "-+")
    assert (right.reason, wrong.reason) == ("undecided", "suspect")
    assert "the earlier step is the one at fault" in wrong.message and "not verified" in wrong.help


def test_a_round_decimal_is_not_moved_to_excuse_a_sum():
    assert verdicts(r"$$20 + 14 \times 0.7 = 30.8$$") == ["refuted"]
    assert verdicts(r"$$20 + 14 \times 0.7 = 29.8$$") == ["proved"]


def test_a_letter_that_is_wrong_throughout_is_mended():
    [step] = displayed(r"Expanding, $$(a + b)^2 - a^2 = 2 a c + c^2$$")
    assert step.verdict == "refuted" and "b for each c" in step.help


@pytest.mark.parametrize(
    ("text", "right", "wrong"),
    [
        (r"Let $$m = \sum_{n=1}^N u_n$$ and let $$Q = \sum_{n=1}^N (X - c)^2$$", "u_n", "u"),
        (r"Let $$g(a) = \ln(1 + X^2)$$", "a", "r"),
        (r"Let $$G = f_a(u) + f_b(u)$$ and let $$H(y) = y f_X(u)$$", "b", "y"),
    ],
)
def test_a_definition_with_a_form_that_few_mean_is_suspect(text, right, wrong):
    assert displayed(text.replace("X", right))[-1].verdict == "given"
    assert displayed(text.replace("X", wrong))[-1].reason == "suspect"


def test_a_side_that_has_no_value_anywhere_is_refuted_with_its_mend():
    [step] = displayed(r"Let $0 < a < 1$. Then $$\sqrt{4 - 4 a} = 2 \sqrt{a - 1}$$")
    assert (step.verdict, step.reason) == ("refuted", "domain")
    assert verdicts(rf"Let $0 < a < 1$. Then $${step.suggestion}$$") == ["proved"]


def test_a_lost_term_is_found_from_the_difference_of_the_sides():
    [step] = displayed(r"$$(a + b)^3 = a^3 + 3 a^2 b + b^3$$")
    assert step.verdict == "refuted" and "with + 3 a b^{2} here" in step.help


def test_a_link_inherits_no_mistake_about_a_symbol_that_it_lacks():
    text = r"""Let $$L(a) = (a - b)^2$$ Expanding, $$L(a) = a^2 + 2 a b + b^2$$ Also
    $$(a + b)^2 + 1 = (b + a)^2 + 1 = a^2 - 2 a b + b^2 + 1$$"""
    assert verdicts(text) == ["given", "refuted", "proved", "refuted"]


def test_a_value_that_hides_a_wrong_sign_is_no_excuse():
    text = r"""If $c = 0$ nothing changes. Now take any weight. Let $$m = u + c (v - u)$$
    This can be written as $$m = (1 + c) u + c v$$"""
    assert verdicts(text)[-1] == "refuted"


def test_an_inequality_that_another_sign_would_prove_is_only_suspect():
    [step] = displayed(r"Hence $$(a - b)^2 + 3 c^2 + a b \ge a^2 + b^2 + c^2 + a b$$")
    assert step.reason == "suspect"


def test_a_wrong_power_is_not_excused_by_another_variable():
    text = r"$$p(r \mid k) \propto r^{k} r^{c - 1} (1 - r)^{d} \propto r^{k + c} (1 - r)^{d}$$"
    assert displayed(text)[-1].reason == "suspect"


@pytest.mark.parametrize(
    "text",
    [
        r"Then $$s = \sum_{a=1}^A \sum_{b=1}^B \mathbf{v}_{ab} \ln \boldsymbol{\nu}_{ab}$$",
        r"Then $$\mathbf{u}^T \mathbf{u} = \mathbf{u}^T (\mathbf{g} \circ \mathbf{h})(\mathbf{u})$$",
    ],
)
def test_shapes_that_fit_under_another_custom_are_not_refuted(text):
    assert "refuted" not in verdicts(text)


def test_a_row_after_an_arrow_answers_to_the_row_before_although_that_is_not_verified():
    text = r"Hence $$g(u) + c \, h(u) = k(u) - r \implies r = k(u) - g(u) SIGN c \, h(u)$$"
    assert verdicts(text.replace("SIGN", "+"))[1] == "refuted"
    assert verdicts(text.replace("SIGN", "-"))[1] == "unknown"


SOLVED = r"Hence $$g(u) + c \, h(u) = k(u) - r$$ so that $$r = k(u) - g(u) SIGN c \, h(u)$$"
SQUARED = r" and so $$r^2 = (k(u) - g(u) SIGN c \, h(u))^2$$"


def test_of_two_unverified_steps_that_disagree_a_third_decides():
    wrong = SOLVED.replace("SIGN", "+")
    assert displayed(wrong)[1].reason == "suspect"
    assert verdicts(wrong + SQUARED.replace("SIGN", "-"))[:2] == ["unknown", "refuted"]
    assert "refuted" not in verdicts(wrong + SQUARED.replace("SIGN", "+"))


def test_a_sign_that_changes_between_two_copies_is_suspect():
    text = r"Hence $$\sum_j a_j (u_j - c \, g(v_j)) = \sum_j a_j (u_j SIGN c \, g(w_j + z))$$"
    [step] = displayed(text.replace("SIGN", "+"))
    assert step.reason == "suspect" and "this + is a -" in step.message
    assert displayed(text.replace("SIGN", "-"))[0].reason != "suspect"


def test_a_lost_subscript_is_refuted_in_a_final_formula_only():
    text = r"Let $$m = \sum_{j=1}^J v_j$$ and $$Q = \sum_{j=1}^J \ln(1 + c (v - m)^2) MORE$$"
    assert verdicts(text.replace("MORE", ""))[1] == "refuted"
    assert "refuted" not in verdicts(text.replace("MORE", r"= J \ln(1 + c (v - m)^2)"))


def test_no_wording_excuses_a_fault_of_form():
    text = r"Up to a constant factor, and modulo 2, $$Q \cdot 2 = \sum_{j=1}^N (u_n - c)^2$$"
    assert verdicts(text) == ["refuted"]


def test_a_wrong_number_is_refuted_although_a_symbol_stands_on_one_side():
    text = r"We get $$\frac{d}{du} (N u + c u^2 + K) = N + NUMBER c u$$"
    assert verdicts(text.replace("NUMBER", "3")) == ["refuted"]
    assert verdicts(text.replace("NUMBER", "2")) == ["proved"]


def test_an_equivalence_with_a_row_of_unknown_symbols_is_not_refuted():
    text = r"Then $$D_c = 0 \iff \frac{d}{dc} (a u + u^2) = 0$$"
    assert "refuted" not in verdicts(text)


def test_a_normaliser_that_only_repeats_its_numerator_is_refuted():
    text = r"Let $$g(a) = \frac{\exp(h(a))}{\sum_{b=1}^K \exp(h(X))}$$"
    assert verdicts(text.replace("X", "b")) == ["given"]
    assert verdicts(text.replace("X", "a")) == ["refuted"]


def test_a_step_that_lacks_only_a_mend_is_given_the_unlikely_edits_too():
    text = r"We have $$\text{Bin}(M|L,Q) = \frac{L!}{M!(L-M)!} Q^M(1-Q)^{X-M}$$"
    [step] = displayed(text.replace("X", "1"))
    assert step.verdict == "refuted" and step.help.startswith("with L")


def test_a_symbol_that_is_multiplied_by_zero_needs_no_meaning():
    text = r"Then $$V + a (0 + g \times 0 SIGN V) = (1 - a) V$$"
    assert verdicts(text.replace("SIGN", "-")) == ["proved"]
    assert verdicts(text.replace("SIGN", "+")) == ["refuted"]


@pytest.mark.parametrize(
    "text",
    [
        r"Let $k$ be a Matern kernel. Then $$a \, k(u - v) + b \, k(u - v) = (a + b) \, k(v - u)$$",
        r"Let $\phi$ be the bump. Then $$\phi(-u) \cdot (a + b) = a \phi(u) + b \phi(u)$$",
        r"We get $$2 a \delta(u - v) + b \delta(u - v) = (2 a + b) \delta(v - u)$$",
        r"Hence $$\mathrm{rank}(2 A) + \mathrm{rank}(B) = \mathrm{rank}(B) + \mathrm{rank}(A)$$",
    ],
)
def test_an_edit_in_the_argument_of_an_unknown_function_shows_no_slip(text):
    assert verdicts(text) == ["unknown"]


def test_an_edit_beside_an_unknown_function_shows_a_slip():
    text = r"Hence $$\mathrm{rank}(A) (a - b) = a \, \mathrm{rank}(A) + b \, \mathrm{rank}(A)$$"
    assert verdicts(text) == ["refuted"]
