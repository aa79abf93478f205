"""A section may use the definitions of the sections before it."""

import pytest
from check.reviewing import displayed

from prml_sym.documents.project import read_text

MODEL = "## Model\nThe cost is\n$$c(w) = (a w - b)^2$$\n"
SLOPE = "Differentiating,\n$$\\frac{d c(w)}{d w} = 2 a (a w - b)$$\n"


def test_a_definition_reaches_a_later_section_and_is_named():
    step = displayed(f"{MODEL}## Slope\n{SLOPE}")[-1]
    assert step.verdict == "proved"
    assert [place.line for place in step.depends_on] == [3]


def test_a_lent_definition_brings_those_that_it_needs():
    model = "## Error\nLet\n$$r = a w - b$$\n## Model\nThe cost is\n$$c(w) = r^2$$\n"
    assert displayed(f"{model}## Slope\n{SLOPE}")[-1].verdict == "proved"


@pytest.mark.parametrize(
    "text",
    [
        f"{MODEL}## Example\n{SLOPE}",
        f"{MODEL.replace('Model', 'An example')}## Slope\n{SLOPE}",
        f"## Slope\n{SLOPE}{MODEL}",
        f"{MODEL}## Another\nThe cost is\n$$c(w) = a w$$\n## Slope\n{SLOPE}",
        f"{MODEL}## Slope\nLet\n$$c(w) = a w$$\n{SLOPE}",
    ],
    ids=["to an example", "from an example", "backwards", "past a later one", "past the section's own"],
)
def test_it_is_not_lent(text):
    [slope] = (step for step in displayed(text) if "frac" in step.latex)
    assert slope.verdict in ("unknown", "refuted")


def test_a_definition_is_lent_past_a_result_for_the_same_symbol():
    result = "## Expanded\nHence\n$$c(w) = a^2 w^2 - 2 a b w + b^2$$\n"
    step = displayed(f"{MODEL}{result}## Slope\n{SLOPE}")[-1]
    assert (step.verdict, [place.line for place in step.depends_on]) == ("proved", [3])


def test_a_number_is_only_for_its_own_section():
    text = "## Model\nLet\n$$k = 3$$\n## Later\nExpanding,\n$$(x + k)^2 = x^2 + 6 x + 9$$\n"
    assert displayed(text)[-1].verdict == "unknown"


def test_a_section_is_lent_only_formulas_for_its_own_letters():
    text = f"{MODEL}and the gain is\n$$g(w) = 3 w$$\n## Slope\n{SLOPE}"
    assert [formula.place.line for formula in read_text(text, "post.md").scopes[-1].earlier] == [3]
