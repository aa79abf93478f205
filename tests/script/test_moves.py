import pytest

from prml_sym.script.catalogue import UnknownScript, find
from prml_sym.script.mutation import mutate


def verdicts(steps):
    return [step.verdict for step in steps]


def test_a_wrong_result_shows_derived_against_printed(claims):
    [step] = claims("""
        x = ex.scalars("x")
        ex.step(diff(x**3, x), "2 x^2", tag="1")
    """)
    assert (step.verdict, step.tag, step.place.line) == ("refuted", "1", 4)
    assert step.message == "derived 3 x^{2}, but printed 2 x^{2}"
    assert step.difference == "x^{2}"
    assert dict(step.counterexample)["x"] != "0"


def test_a_later_step_is_not_blamed_for_a_wrong_result(claims):
    steps = claims("""
        x = ex.scalars("x")
        slope = ex.step(diff(x**3, x), 2 * x**2)
        ex.step(diff(slope.right, x), 6 * x)
    """)
    assert [(step.verdict, step.reason) for step in steps] == [
        ("refuted", "counterexample"),
        ("unknown", "inherited"),
    ]


def test_a_property_of_a_wrong_result_is_not_blamed_either(claims):
    steps = claims("""
        A = ex.matrices("A", *ex.sizes("N M"))
        gram = ex.step((A.T @ A).T, -A.T @ A)
        ex.show(definite(gram.right))
    """)
    assert [step.reason for step in steps] == ["counterexample", "inherited"]


def test_a_hypothesis_ends_with_its_block(claims):
    steps = claims("""
        x = ex.scalars("x")
        with ex.suppose(Eq(x, 2)):
            ex.step(x**2, 4)
        ex.step(x**2, 4)
    """)
    assert verdicts(steps) == ["proved", "refuted"]


def test_a_free_index_means_every_value_unless_it_is_fixed(claims):
    steps = claims("""
        N = ex.sizes("N")
        n = ex.indices("n", N)
        x = ex.scalars("x_n")
        with ex.suppose(Eq(x[n], 1)):
            ex.step(Sum(x[n], n), N)
        with ex.suppose(Eq(x[n], 1), fix=[n]):
            ex.step(Sum(x[n], n), N)
    """)
    assert verdicts(steps) == ["proved", "refuted"]


def test_a_minimum_is_not_accepted_as_a_maximum(claims):
    steps = claims("""
        x = ex.scalars("x")
        ex.maximise((x - 1) ** 2, x, 1)
    """)
    assert verdicts(steps) == ["proved", "refuted"]


@pytest.mark.parametrize(
    ("guess", "expected"),
    [("2 * n", ["proved", "proved"]), ("2 * n + 1", ["refuted", "proved"]), ("3 * n", ["proved", "refuted"])],
)
def test_an_induction_needs_its_start_and_its_step(claims, guess, expected):
    steps = claims(f"""
        N = ex.sizes("N")
        n = ex.indices("n", N, start=0)
        x = ex.scalars("x_n")
        ex.assume(Eq(x[0], 0), for_all(Eq(x[n + 1], x[n] + 2), (n, 0, N - 1)))
        ex.induction(Eq(x[n], {guess}), n)
    """)
    assert verdicts(steps)[0] == expected[0]
    assert (verdicts(steps) == ["proved", "proved"]) == (expected == ["proved", "proved"])


def test_a_sufficient_choice_need_not_be_necessary(claims):
    steps = claims("""
        x = ex.scalars("x")
        ex.suffices(Eq(x, 2), Eq(x**2, 4))
        ex.suffices(Eq(x, 3), Eq(x**2, 4))
    """)
    assert [(step.verdict, step.reason) for step in steps] == [
        ("proved", "sufficient"),
        ("refuted", "counterexample"),
    ]


def test_a_misquoted_theorem_is_refuted(claims):
    steps = claims("""
        x = ex.scalars("x", positive=True)
        ex.cite("the tangent bound", log(x) >= x - 1)
    """)
    assert verdicts(steps) == ["refuted"]


def test_a_symbol_that_is_still_there_fails_free_of(claims):
    steps = claims("""
        x = ex.scalars("x")
        y = ex.define("y", 2 * x)
        result = ex.step(4 * x, 2 * y)
        ex.free_of(result, x, but_inside=[y])
        ex.free_of(result, x)
    """)
    assert verdicts(steps) == ["proved", "proved", "refuted"]


def test_an_unreadable_result_costs_only_its_own_line(claims):
    steps = claims("""
        x = ex.scalars("x")
        ex.step(x + x, r"2 \\frac{x}")
        ex.step(x + x, "2 z")
        ex.step(x + x, "2 x")
    """)
    assert [step.reason for step in steps] == ["unreadable", "unreadable", None]


def test_a_script_that_raises_keeps_its_earlier_lines(loaded):
    script = loaded("""
        x = ex.scalars("x")
        ex.step(x + x, 2 * x)
        ex.assume(x == 1)
    """)
    [problem] = script.problems
    assert (len(script.exercise.lines), problem.place.line) == (1, 5)
    assert "Eq(left, right)" in problem.message


def test_a_syntax_error_names_its_line(loaded):
    [problem] = loaded("x = (\n").problems
    assert (problem.place.line, problem.message.split(":")[0]) == (3, "SyntaxError")


def test_a_declared_symbol_cannot_be_defined_afterwards(loaded):
    [problem] = loaded('x = ex.scalars("x")\nex.define("x", 1)').problems
    assert "already declared" in problem.message


def test_an_unknown_exercise_is_named():
    with pytest.raises(UnknownScript, match="exercise 7.99"):
        find("7.99")


def test_mutants_are_killed_unless_the_token_does_not_matter(loaded):
    script = loaded("""
        x, y = ex.scalars("x y")
        ex.step(diff(x * y, x), y)
        ex.step(x * x, (-x) ** 2)
    """)
    fates = {mutant.latex: mutant.fate for mutant in mutate(script.exercise, seed=0)}
    assert fates[r"\frac{\partial}{\partial x} [x y] = 2 y"] == "killed"
    assert fates["x x = x^{2}"] == "still_true"
    assert "survived" not in fates.values()
