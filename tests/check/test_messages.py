"""What a report says of a step that is not verified."""

import pytest
from check.reviewing import displayed


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        (r"Hence $$2 p(y \mid x, a) + c = 3 \hat{u}$$", r"p(y \mid a, x), c, \hat{u}"),
        (r"Hence $$2 p(z_k = 1) + c = 3 u$$", "p(z_{k} = 1), c, u"),
        (r"Hence $$\frac{\partial (u v)}{\partial w} = 3 c$$", "arbitrary c, u, v,"),
        (r"Hence $$\sum_i x^{(i)} = 2 u + c$$", "x^{(i)}"),
    ],
)
def test_a_message_is_in_the_authors_notation(text, shown):
    [step] = displayed(text)
    assert shown in step.message


def test_no_directive_is_offered_that_was_not_seen_to_settle_the_step():
    [step] = displayed("Hence $$a b + c = u v$$")
    assert (step.reason, step.help, step.directives) == ("undecided", None, ())


@pytest.mark.parametrize(
    "text",
    [
        r"Hence $$\sqrt{\bar{a}^2 b^2} = \bar{a} b$$",
        r"Hence $$\sqrt{g(a + b)^2} + a = g(a + b) + a$$",
        r"Hence $$\mathbf{u}^T \mathbf{B} \mathbf{v} = \mathbf{v}^T \mathbf{B} \mathbf{u}$$",
    ],
)
def test_the_directives_that_are_offered_settle_the_step(text):
    [step] = displayed(text)
    assert step.directives and "z_{0}" not in step.help and r"\overline" not in step.help
    pasted = "".join(f"<!-- prml-sym: {directive} -->\n" for directive in step.directives)
    assert [step.verdict for step in displayed(pasted + text)] == ["proved"]


def test_a_quantity_that_is_not_taken_apart_is_named_as_it_was_typed():
    [step] = displayed(r"Hence $$2 \sup_{z \in C} \langle z, a \rangle = b + b$$")
    assert r"\rangle(" not in step.message
    assert r"\rangle" in step.message


def test_a_namesake_of_another_shape_has_no_braces():
    text = r"$$h = \tanh(z)$$ $$o = W h + b$$ $$J = \|o\|^2$$ $$\frac{\partial J}{\partial W} = 2 o h^T$$"
    assert "arbitrary h, z," in displayed(text)[0].message
