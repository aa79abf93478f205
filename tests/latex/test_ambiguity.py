"""Which other readings are offered, which guesses are owned up to, and what the book's customs add."""

import pytest
from latex.showing import show, surveyed

from prml_sym.terms import nodes as t


def readings(*formulas):
    notation, links = surveyed(*formulas)
    return notation.readings(links[0])


@pytest.mark.parametrize(
    ("formulas", "right_sides"),
    [
        ([r"y = \ln 2 x"], ["LOG(2 x)"]),
        ([r"y = \ln p(x) q(x)"], ["LOG(p_x(x) q_x(x))", "LOG(p_x(x)) q_x(x)"]),
        ([r"y = 1/2 x"], ["1/(2 x)", "1/2 x"]),
        ([r"y = g(a + b)"], ["g(a+b)", "g (a+b)"]),
        ([r"y = \frac{d}{dx} x z"], ["d{x; x z}"]),
        ([r"y = \frac{d}{dx} (x) z"], ["d{x; x z}", "d{x; x} z"]),
        ([r"z = f(x)", r"y = f(x + h)"], ["f(x+h)"]),
        ([r"y = \mu(1 - \mu)"], ["mu (1-mu)"]),
        ([r"y = \mathbf{w}^T\mathbf{w} + w_j"], ["!w^T !w+!w[j]"]),
        ([r"y = \mathbf{x}'\mathbf{x}"], ["!x^T !x"]),
        (
            [r"y = \int_0^1 \int_0^2 a\,da\,db"],
            ["int{b:0..1; int{a:0..2; a}}", "int{a:0..1; int{b:0..2; a}}"],
        ),
    ],
)
def test_readings_likeliest_first(formulas, right_sides):
    assert [show(reading.statement.right) for reading in readings(*formulas)] == right_sides


def test_a_choice_that_is_kept_settles_the_question():
    notation, (link,) = surveyed(r"y = 1/2 x")
    first, second = notation.readings(link)
    assert notation.readings(link, second.choices) == (second,)
    assert notation.readings(link, {"another question": "an answer"}) == (first, second)
    assert notation.best_reading(link) == first


@pytest.mark.parametrize(
    "formula",
    [
        r"y = \pm x",
        r"y = x + O(x^2)",
        r"y = \max_{x \in C} f(x)",
        r"y = \int_{\mathcal{R}} f(x)\,dx",
        r"y = \int \delta(x - a) f(x)\,dx",
        r"y = 1 + x + \dots",
        r"(3) = x + 1",
        r"\frac{\partial E}{\partial w} = 2 w",
        r"\mathbf{A}\mathbf{x} = b + c",
    ],
)
def test_a_guess_is_owned_up_to(formula):
    assert readings(formula)[0].doubts


def test_a_lost_transpose_between_bold_letters_is_no_guess():
    (reading,) = readings(r"\mathbf{x}^T\mathbf{A}\mathbf{x} = \mathbf{x}\mathbf{A}\mathbf{x}")
    assert not reading.doubts


@pytest.mark.parametrize(
    ("formulas", "default"),
    [
        ([r"y = \sigma(x)"], "sigma(a):=1/(1+EXP(-a))"),
        ([r"y = 1/\beta"], "beta > 0"),
        ([r"y = |\boldsymbol{\Sigma}|"], "Definite(!Sigma,True)"),
    ],
)
def test_the_books_default(formulas, default):
    assert default in map(show, readings(*formulas)[0].defaults)


def test_entropy_is_not_written_out_where_the_densities_are_of_other_variables():
    assert show(readings(r"\sum_i p(x_i) = 1", r"H[x] \le \ln M")[0].statement) == "H[x] <= LOG(M)"


def test_a_mean_is_not_random_beside_its_data():
    reading = readings(r"\mathbb{E}[x_n \mu] = \mathbb{E}[\mu^2]")[0]
    (random,) = (premise for premise in reading.premises if isinstance(premise, t.Random))
    assert [symbol.name for symbol in random.symbols] == ["x"]


def test_a_density_without_its_arguments_has_no_rule():
    notation, (link,) = surveyed(r"p(\mathbf{x}) = \ln p_{\mathbf{x}}")
    assert len(notation.probability_rules(notation.best_reading(link).statement)) == 1


@pytest.mark.parametrize(
    ("formula", "definition"),
    [
        (r"k(x_n, x_m) = x_n x_m", "k(u,u'):=u u'"),
        (r"y(x_n) = t_n x_n", None),
        (r"y(x_n) = c", None),
        (r"y(x_1) = x_1", None),
    ],
)
def test_a_value_at_any_data_point_defines_the_function(formula, definition):
    notation, (link,) = surveyed(formula)
    assert next((show(reading.statement) for reading in notation.definitions(link)), None) == definition


def test_a_derivative_of_a_value_is_taken_at_that_point():
    found = readings(r"\mathbf{g} = \nabla_{\mathbf{w}} E(\mathbf{w}^*)")
    assert [show(reading.statement.right) for reading in found] == ["At(d{!u; E(!u)},[!u:=!w^*])"]


def test_a_numbered_class_is_a_member_of_the_classes():
    reading = readings(r"s_k = \sum_{n \in C_k} x_n", r"s_1 = \sum_{n \in C_1} x_n")[0]
    assert show(reading.statement.right.domain.label) == "C<1>"


def test_sums_that_disagree_about_a_size_refute_nothing():
    first, second = (rf"\mathbf{{w}}^T\mathbf{{w}} = \sum_{{j=1}}^{size} w_j^2" for size in "ML")
    assert readings(first, second)[0].doubts
