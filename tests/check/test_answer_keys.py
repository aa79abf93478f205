"""Write-ups of two exercises, right and with one slip planted at a time."""

import pytest
from check.reviewing import steps_of

MARGIN = r"""We maximise the margin with one multiplier for each point. The Lagrangian is
$$L(\mathbf{w}, b, \mathbf{a}) = \frac12 \mathbf{w}^T \mathbf{w} - \sum_{n=1}^N a_n [t_n (\mathbf{w}^T \boldsymbol\phi(\mathbf{x}_n) + b) - 1].$$
We have $N = 2$, and label the points so that $t_1 = 1$ and $t_2 = -1$. The gradient vanishes when
$$\mathbf{w} = a_1 \boldsymbol\phi(\mathbf{x}_1) - a_2 \boldsymbol\phi(\mathbf{x}_2),$$
and the derivative in the bias gives
$$a_1 - a_2 = 0.$$
Call the common value $a$, and let $k(\mathbf{x}, \mathbf{x}') = \boldsymbol\phi(\mathbf{x})^T \boldsymbol\phi(\mathbf{x}')$. The dual becomes
$$L(\mathbf{a}) = 2a - \frac{a^2}{2} [k(\mathbf{x}_1, \mathbf{x}_1) - 2 k(\mathbf{x}_1, \mathbf{x}_2) + k(\mathbf{x}_2, \mathbf{x}_2)].$$
This parabola has its maximum at
$$a = \frac{2}{\|\boldsymbol\phi(\mathbf{x}_1) - \boldsymbol\phi(\mathbf{x}_2)\|^2}.$$
Hence
$$\mathbf{w} = \frac{2 [\boldsymbol\phi(\mathbf{x}_1) - \boldsymbol\phi(\mathbf{x}_2)]}{\|\boldsymbol\phi(\mathbf{x}_1) - \boldsymbol\phi(\mathbf{x}_2)\|^2}.$$
The first point lies on the margin, so
$$b = 1 - \mathbf{w}^T \boldsymbol\phi(\mathbf{x}_1).$$
"""  # noqa: E501

PERCEPTRON = r"""The kernel is $k(\mathbf{x}, \mathbf{x}') = \boldsymbol\phi(\mathbf{x})^T \boldsymbol\phi(\mathbf{x}')$.
Every update adds a multiple of one signed feature vector, so we may write
$$\mathbf{w} = \sum_{n=1}^N \alpha_n t_n \boldsymbol\phi_n. \tag{1}$$
The prediction then becomes
$$y(\mathbf{x}) = f\Big(\sum_{m=1}^N \alpha_m t_m \boldsymbol\phi(\mathbf{x}_m)^T \boldsymbol\phi(\mathbf{x})\Big)
= f\Big(\sum_{m=1}^N \alpha_m t_m k(\mathbf{x}_m, \mathbf{x})\Big).$$
The error becomes
$$E_{\mathrm{P}}(\mathbf{w}) = -\sum_{n \in \mathcal{M}} t_n \sum_{m=1}^N \alpha_m t_m k(\mathbf{x}_m, \mathbf{x}_n).$$
After a mistake on one pattern, the rule gives
$$\sum_{m=1}^N \alpha_m^{(\tau+1)} t_m \boldsymbol\phi_m = \eta t_n \boldsymbol\phi_n + \sum_{m=1}^N \alpha_m^{(\tau)} t_m \boldsymbol\phi_m,$$
so it is enough to update
$$\alpha_n^{(\tau+1)} = \eta + \alpha_n^{(\tau)}.$$
"""  # noqa: E501

TEXTS = {"7.3": MARGIN, "6.2": PERCEPTRON}


def lines_with(steps, verdict):
    return {step.place.line for step in steps if step.verdict == verdict}


def planted(exercise, *slips):
    lines = TEXTS[exercise].split("\n")
    for line, old, new in slips:
        assert old in lines[line - 1]
        lines[line - 1] = lines[line - 1].replace(old, new, 1)
    return steps_of("\n".join(lines), exercise)


@pytest.mark.parametrize("exercise, lines", [("7.3", {2, 4, 6, 8, 10, 12, 14}), ("6.2", {5, 6, 8, 10, 12})])
def test_a_right_write_up_is_proved(exercise, lines):
    steps = planted(exercise)
    assert lines <= lines_with(steps, "proved")
    assert not lines_with(steps, "refuted") | lines_with(steps, "unknown")


def test_a_solution_states_its_condition_and_a_choice_is_only_sufficient():
    assert next(step for step in planted("7.3") if step.place.line == 10).conditions
    assert planted("6.2")[-1].reason == "sufficient"


@pytest.mark.parametrize(
    "exercise, line, old, new",
    [
        ("7.3", 2, "+ b)", "- b)"),
        ("7.3", 4, "- a_2", "+ a_2"),
        ("7.3", 6, "- a_2", "+ a_2"),
        ("7.3", 7, r"\phi(\mathbf{x}')", r"\phi(\mathbf{x})"),
        ("7.3", 8, "- 2 k", "+ 2 k"),
        ("7.3", 10, r"\frac{2}", r"\frac{4}"),
        ("7.3", 12, r"\|^2", r"\|"),
        ("7.3", 14, "1 -", "1 +"),
        ("6.2", 1, r"\phi(\mathbf{x}')", r"\phi(\mathbf{x})"),
        ("6.2", 3, "t_n ", ""),
        ("6.2", 5, "t_m ", ""),
        ("6.2", 6, r"\mathbf{x})", r"\mathbf{x}_m)"),
        ("6.2", 8, "-", ""),
        ("6.2", 10, r"\eta t_n", r"\eta"),
        ("6.2", 12, r"\eta +", r"\eta -"),
    ],
)
def test_a_slip_is_refuted_on_its_own_line_only(exercise, line, old, new):
    assert lines_with(planted(exercise, (line, old, new)), "refuted") == {line}


def test_a_slip_that_is_carried_along_is_refuted_once():
    steps = planted(
        "7.3", (8, "2a -", "4a -"), (10, r"\frac{2}", r"\frac{4}"), (12, r"\frac{2 ", r"\frac{4 ")
    )
    assert lines_with(steps, "refuted") == {8}


def test_the_other_labelling_is_not_held_against_the_script():
    steps = planted(
        "7.3",
        (3, "t_1 = 1$ and $t_2 = -1", "t_1 = -1$ and $t_2 = 1"),
        (4, "= a_1", "= -a_1"),
        (4, "- a_2", "+ a_2"),
    )
    assert not lines_with(steps, "refuted") & {4, 6, 8, 10}
