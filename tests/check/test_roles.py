import pytest
from check.reviewing import displayed, steps_of, verdicts


@pytest.mark.parametrize(
    "text",
    [
        "Let $$u = x + 1$$ Then $$u^2 = x^2 + 2x + 1$$",
        "$$u = x + 1$$ とおく。すると $$u^2 = x^2 + 2x + 1$$ となる。",
        "令 $$u = x + 1$$ 因此 $$u^2 = x^2 + 2x + 1$$",
        "$$u := x + 1$$ $$u^2 = x^2 + 2x + 1$$",
    ],
)
def test_a_definition_is_given_and_used(text):
    definition, use = displayed(text)
    assert (definition.verdict, definition.reason) == ("given", "definition")
    assert (use.verdict, use.depends_on) == ("proved", (definition.place,))


@pytest.mark.parametrize(
    "clause", ["where $u = x + 1$.", "ただし $u = x + 1$ である。", "其中 $u = x + 1$。"]
)
def test_a_where_clause_serves_the_display_before_it(clause):
    assert verdicts(f"$$x^2 + 2x + 1 = u^2$$ {clause}") == ["proved"]


def test_a_later_definition_outside_a_where_clause_proves_nothing():
    [step, _] = displayed("Hence $$x^2 + 2x + 1 = u^2$$ That is all. Now let $$u = x + 1$$")
    assert step.verdict == "unknown"
    assert "define u = x + 1" in step.help


@pytest.mark.parametrize(
    "definition, use",
    [
        (r"\ln q(x) = -x^2", r"q(x)^2 = \exp(-2x^2)"),
        (
            r"\mathbf{S}^{-1} = \mathbf{A} + \mathbf{B}",
            r"(\mathbf{A} + \mathbf{B}) \mathbf{S} \mathbf{v} = \mathbf{v}",
        ),
        ("s^2 = a + b", "s^4 = a^2 + 2ab + b^2"),
    ],
)
def test_a_symbol_is_defined_through_its_logarithm_inverse_or_square(definition, use):
    assert verdicts(f"Let $${definition}$$ Then $${use}$$") == ["given", "proved"]


def test_what_is_to_be_shown_is_no_premise():
    text = r"""\section*{Exercise 99.1} Show that \[ c = a + b \]
    \begin{proof} We have \[ c^2 = (a + b)^2 \] so \[ c = a + b \] \end{proof}"""
    assert verdicts(text, path="post.tex") == ["given", "unknown", "unknown"]


def test_a_relation_is_not_proved_by_having_been_assumed():
    assert verdicts("Suppose that $$ab + c = d^2$$ Therefore $$ab + c = d^2$$") == ["given", "given"]


def test_an_inline_conclusion_is_no_premise():
    assert verdicts("Hence $ab + c = d^2$. Thus $$2ab + 2c = 2d^2$$") == ["unknown"]


def test_a_constraint_is_given_and_used():
    assert verdicts("subject to $$a + b = 1$$ Then $$a^2 + ab = a$$") == ["given", "proved"]


def test_an_approximation_is_checked_as_an_expansion():
    assert verdicts(r"Hence $$\ln(1 + x) \approx x - x^2/2$$") == ["proved"]


@pytest.mark.parametrize(
    "again, verdict",
    [
        ("Recall that $$f(x) = (x + 1)^2 + a$$", "proved"),
        ("Recall that $$f(x) = x^2 - 2x + 1 + a$$", "refuted"),
        (r"Recall that $$f(x) = \sin(bx)$$", "unknown"),
        ("Now let $$f(x) = x^2 - 2x + 1 + a$$", "given"),
    ],
)
def test_a_restated_definition_is_a_claim_against_the_first(again, verdict):
    assert verdicts("Let $$f(x) = x^2 + 2x + 1 + a.$$ " + again) == ["given", verdict]


def test_the_first_of_two_values_stands():
    text = "Assume $s = 1$. One could also take $s = -1$. Then $$s x + x = 2x$$ and $$s x + 3x = 2x$$"
    first, second = verdicts(text)
    assert first == "proved" and second != "proved"


def test_every_displayed_sign_is_reported():
    steps = steps_of(r"$$a = b = \frac{1}{ $$ and $$x_i + x_j = x_j + x_i \quad (i \ne j)$$")
    assert [step.verdict for step in steps[-2:]] == ["proved", "given"]
    assert steps[-3].reason == "unreadable"


@pytest.mark.parametrize("words", ["Since $x > 0$,", r"Because $x \ge 1$ and $y = 2$:", "因为 $x > 0$，"])
@pytest.mark.parametrize(("right", "verdict"), [("x^2 + x", "proved"), ("x^2 - x", "refuted")])
def test_a_reason_that_is_given_inline_leaves_the_display_a_claim(words, right, verdict):
    assert verdicts(rf"{words} $$(x + 1) \sqrt{{x^2}} = {right}$$") == [verdict]


@pytest.mark.parametrize(
    ("relation", "verdict"),
    [
        (r"x^2 \nless 0", "proved"),
        (r"x^2 + 1 \not\le 0", "proved"),
        (r"(a+b)^2 \xlongequal[a]{(1)} a^2 + 2ab + b^2", "proved"),
        (r"a \perp\!\!\!\perp b \mid c", "given"),
        (r"A \supset B", "unknown"),
        (r"w_\perp + w^{\perp} = w^\perp + w_{\perp}", "proved"),
    ],
)
def test_no_relation_is_left_out(relation, verdict):
    assert verdicts(f"$${relation}$$") == [verdict]


@pytest.mark.parametrize("between", [" Another matter is the product. ", "\n\n## The product\n\n"])
def test_one_side_of_an_equivalence_defines_nothing_for_later_steps(between):
    text = rf"The gap is zero if and only if $u = 2 v$.{between}We have $$u^2 + 4 v^2 \le 4 u v$$"
    assert verdicts(text)[-1] not in ("proved", "tested")


def test_what_a_verb_works_on_is_not_its_result():
    text = (
        r"We need $$m = G'(0)$$ First we differentiate $$G(s) = \exp(a s^2 + b s)$$ with respect to $s$. "
        r"The chain rule gives $$G'(s) = (FACTOR + b) \exp(a s^2 + b s)$$"
    )
    assert verdicts(text.replace("FACTOR", "2 a s"))[1:] == ["given", "proved"]
    assert verdicts(text.replace("FACTOR", "a s"))[1:] == ["given", "refuted"]


@pytest.mark.parametrize("kind", [("{array}{c}", "{array}"), ("{matrix}", "{matrix}")])
def test_a_list_of_parts_may_have_brackets_of_its_own(kind):
    column = rf"\left[ \begin{kind[0]} \nabla f_1 \\ \vdots \\ \nabla f_n \end{kind[1]} \right]"
    assert verdicts(rf"Hence $$\frac{{\partial f}}{{\partial x}} = {column}$$") == ["given"]


def test_what_a_theorem_supposes_something_to_have_is_not_its_conclusion():
    proof = r" $$u = 2 v + c$$ Then $$u - c = 2 v$$ **Proof.** Subtract."
    assert verdicts("**Theorem.** Consider a model in which the output has an offset:" + proof) == [
        "given",
        "proved",
    ]
    assert verdicts("**Theorem.** Let $v$ be an input then we have" + proof)[0] == "unknown"


@pytest.mark.parametrize(("verb", "verdict"), [("defined", "given"), ("derived", "unknown")])
def test_as_follows_leads_to_a_result_unless_its_verb_sets_something_down(verb, verdict):
    text = rf"Let $$z = 2 r$$ The radius can be {verb} as follows: $$r = \arccos(c) + m$$"
    assert verdicts(text)[-1] == verdict


def test_a_bare_min_is_not_solved_by_a_maximum():
    text = "We solve\n$$\\%s_w -(w - 3)^2$$\nThis gives\n$$w^* = 3$$\n"
    assert verdicts(text % "max")[-1] == "proved"
    assert verdicts(text % "min")[-1] not in ("proved", "tested", "given")
