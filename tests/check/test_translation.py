"""A script serves a write-up whose notation or route differs from its own."""

from prml_sym.check import review
from prml_sym.documents.project import read_text
from prml_sym.kernel.judge import judge
from prml_sym.script import Exercise, Sum, diff, exp, inv, norm, stationary


def verdicts(exercise, text):
    [scope] = read_text(text, "post.md").scopes
    return [
        step.verdict
        for step in review(scope, exercise.answer_key(), judge, chosen=True).steps
        if not step.inline
    ]


def least_squares():
    ex = Exercise("Least squares")
    N, M = ex.sizes("N M")
    X, t, w = ex.matrices("X", N, M), ex.vectors("t", N), ex.vectors("w", M)
    error = ex.define("E", norm(X @ w - t) ** 2 / 2, tag="90.1")
    ex.step(diff(error, w), X.T @ (X @ w - t), tag="90.2")
    ex.solve(stationary(error, w), w, inv(X.T @ X) @ X.T @ t)
    return ex


def shares():
    ex = Exercise("Shares")
    k, j = ex.indices("k j", ex.sizes("K"))
    a = ex.scalars("a_k")
    y = ex.define("y_k", exp(a[k]) / Sum(exp(a[j]), j), tag="90.3")
    ex.step(Sum(y[k], k), 1)
    return ex


def test_the_write_up_may_list_arguments_that_the_script_leaves_out():
    text = r"Hence $$2 E(\mathbf{w}) = \|\mathbf{t} - \mathbf{X}\mathbf{w}\|^2$$"
    assert verdicts(least_squares(), text) == ["proved"]


def test_the_write_up_may_set_nothing_in_bold():
    assert verdicts(least_squares(), r"Hence $$2 E = (t - X w)^T (t - X w)$$") == ["proved"]


def test_a_starred_solution_is_the_scripts_unknown():
    text = r"The minimum is at $$\mathbf{w}^* = (\mathbf{X}^T \mathbf{X})POWER \mathbf{X}^T \mathbf{t}$$"
    assert verdicts(least_squares(), text.replace("POWER", "^{-1}")) == ["proved"]
    assert verdicts(least_squares(), text.replace("POWER", "")) == ["refuted"]


def test_a_derived_line_of_the_script_is_never_assumed():
    ex = Exercise("A false script")
    a, b = ex.scalars("a b")
    ex.step((a + b) ** 2, a**2 + b**2, tag="90.4")
    assert verdicts(ex, r"Hence $$(a + b)^2 = a^2 + b^2 \tag{90.4}$$") != ["proved"]


def test_a_sum_without_limits_runs_as_far_as_the_scripts():
    assert verdicts(shares(), r"Hence $$y_k \sum_i e^{a_i} = e^{a_k}$$") == ["proved"]


def test_the_write_ups_own_meaning_replaces_the_scripts():
    text = (
        r"The output is $$y_k = \tanh(a_k)$$ and so $$\frac{\partial y_k}{\partial a_k} = 1 - \tanh(a_k)^2$$"
    )
    assert verdicts(shares(), text) == ["given", "proved"]
