import pytest
from check.reviewing import displayed, verdicts

from prml_sym.check import review
from prml_sym.documents.project import read_text
from prml_sym.kernel.judge import judge


def marked(*directives):
    return "".join(f"<!-- prml-sym: {directive} -->\n" for directive in directives) + "\n"


def test_under_claim_every_other_symbol_is_arbitrary():
    assert verdicts("$$y = 2x$$") == ["given"]
    assert verdicts(marked("claim") + "$$y = 2x$$") == ["refuted"]


def test_under_claim_nothing_is_taken_by_default():
    assert verdicts(marked("claim") + r"$$\sqrt{\sigma^2} = \sigma$$") == ["refuted"]


def test_assumptions_that_nothing_satisfies_prove_nothing():
    [step] = displayed(marked("assume y > 1", "assume y < 0", "claim") + "$$x + x = 2x$$")
    assert (step.verdict, step.reason) == ("unknown", "contradictory")


def test_a_directive_marks_one_display():
    steps = displayed(marked("skip") + "$$1 = 2$$\n\n" + marked("given") + "$$ab = c^2$$\n\n$$2ab = 2c^2$$")
    assert [step.reason for step in steps] == ["skipped", "marked", None]
    assert (steps[2].verdict, steps[2].depends_on) == ("proved", (steps[1].place,))


def test_a_step_names_the_directives_that_it_used():
    [step] = displayed(
        marked("assume y > 0", "assume x > 0", "define u = x^2", "claim") + r"$$\sqrt{u} = x$$"
    )
    assert step.verdict == "proved"
    assert sorted(place.line for place in step.depends_on) == [2, 3]


@pytest.mark.parametrize("directive", [r"assume \frac{x", "define u = u + 1"])
def test_a_bad_directive_is_an_error(directive):
    [scope] = read_text(marked(directive) + "$$x = x$$", "post.md").scopes
    [problem] = review(scope, None, judge).problems
    assert (problem.severity, problem.place.line) == ("error", 1)


def test_a_skipped_display_brings_in_none_of_the_books_customs():
    usual = r"$$\operatorname{erf}(a) = \frac{2}{\sqrt{\pi}} \int_0^a e^{-u^2} du$$"
    assert verdicts(marked("skip") + "$$1 = 2$$\n\n" + marked("claim") + usual) == ["given", "proved"]


def test_a_cited_definition_gives_way_to_a_directive():
    first = "## One\n\nLet\n\n$$b = 2 m \\tag{1.1}$$\n\n"
    second = "## Two\n\nThis differs from (1.1).\n\n" + marked("define m = b^2", "claim") + "$$m b = b^3$$"
    scope = read_text(first + second, "post.md").scopes[-1]
    found = review(scope, None, judge)
    assert ([step.verdict for step in found.steps], found.problems) == (["proved"], ())


@pytest.mark.parametrize(
    "text",
    [
        "Let\n\n$$g(u) = c u^2 + 1$$\n\nThen\n\n$$g(0) = 1$$",
        marked("define g(u) = c u^2 + 1", "claim") + "$$g(0) = 1$$",
        marked(r"assume z \sim \mathcal{N}(0, 1)", "define y = m + c z") + r"Then $$\mathbb{E}[y] = m$$",
        r"Let $$d = x - y$$ Then $$c (d + y - x) = 0$$",
    ],
)
def test_a_symbol_that_stands_once_may_be_multiplied_by_zero(text):
    assert verdicts(text)[-1] == "proved"


VECTOR = r"assume \mathbf{x} \in \mathbb{R}^N"


@pytest.mark.parametrize(
    ("given", "claim", "verdict"),
    [
        ((), r"\frac{\partial}{\partial x_1} (x_1 x_N) = x_N", "refuted"),
        (("assume N > 1",), r"\frac{\partial}{\partial x_1} (x_1 x_N) = x_N", "proved"),
        ((VECTOR,), r"\int_0^1 x_1 x_N \, dx_1 = x_N / 2", "refuted"),
        ((VECTOR, "assume N > 1"), r"\int_0^1 x_1 x_N \, dx_1 = x_N / 2", "proved"),
        ((VECTOR,), r"\int_0^1 x_1 x_2 \, dx_1 = x_2 / 2", "proved"),
        ((VECTOR,), r"\int_0^1 \mathbf{x}^T \mathbf{x} \, dx_1 = \mathbf{x}^T \mathbf{x}", "refuted"),
        ((), r"\int_0^1 \sum_{n=1}^N x_n \, dx_1 = \sum_{n=1}^N x_n", "refuted"),
        ((), r"\int_0^1 \sum_{n=1}^N x_n \, dx_1 = \sum_{n=1}^N x_n - x_1 + \frac12", "proved"),
    ],
)
def test_two_members_of_a_family_may_be_the_same_one(given, claim, verdict):
    assert verdicts(marked(*given, "claim") + f"$${claim}$$") == [verdict]


@pytest.mark.parametrize(
    ("claim", "expected"),
    [
        (r"\sin(\arcsin x) = x", {"proved", "tested"}),
        (r"\cos(\cos^{-1} x) = -x", {"refuted"}),
        (r"\cot \frac{\pi}{2} = 0", {"proved", "tested"}),
        (r"\tanh^2 x + \operatorname{sech}^2 x = 1", {"proved"}),
        (r"\sinh(\operatorname{arsinh} x) = x", {"proved", "tested"}),
        (r"\lfloor x \rfloor \le x", {"unknown"}),
        ("5!! = 15", {"unknown"}),
    ],
)
def test_a_standard_function_is_never_taken_for_an_arbitrary_one(claim, expected):
    assert verdicts(marked("claim") + f"$${claim}$$")[0] in expected
