"""What a printed solution shows."""

import re

import pytest

from prml_sym import numeric
from prml_sym.claims import Claim, Context, Verdict
from prml_sym.cli import main
from prml_sym.kernel.judge import judge
from prml_sym.script.catalogue import find
from prml_sym.script.export.solution import Judged
from prml_sym.script.export.tidying import tidied
from prml_sym.script.export.typesetting import text_of
from prml_sym.script.export.working import working
from prml_sym.script.loading import load
from prml_sym.terms import nodes as t

SYMBOLS = r"""
N = ex.sizes("N")
n = ex.indices("n", N)
x, y, e = ex.scalars(r"x y \epsilon")
b = ex.scalars(r"\beta", positive=True)
A, v = ex.matrices("A", N), ex.vectors("v", N)
"""


def printed(exercise, style="plain", judge=judge):
    lines = exercise.lines
    shown = (working(line, previous, judge) for line, previous in zip(lines, [None, *lines], strict=False))
    outcomes = ("proved" if line.role == "derived" else "given" for line in lines)
    return text_of(exercise, style, dict(enumerate(map(Judged, outcomes, shown))))


def test_a_derivative_that_is_set_to_zero_is_shown():
    text = printed(load(find("7.7")[0]).exercise)
    assert r"\frac{\partial L}{\partial \xi_{n}} = C - \mu_{n} - a_{n} = 0, \quad n = 1, \dots, N" in text
    conditions = [row for row in text.splitlines() if r"\partial L" in row]
    assert [row.count(" = ") - row.count("n = 1") for row in conditions] == [2, 2, 2, 2]


def test_diagonals_extremes_and_limits_are_written_as_in_a_book(loaded):
    body = """
a = ex.scalars("a_n")
ex.step(det(diag(rows(a[n], n))), Product(a[n], (n, 1, N + 1 - 1)))
ex.show(minimum(a[n], n) <= a[1])
"""
    text = text_of(loaded(SYMBOLS + body).exercise, "plain", {})
    assert r"\operatorname{diag}(a_{1}, \dots, a_{N})" in text
    assert r"\prod_{n=1}^{N} a_{n}" in text
    assert r"\min_{n}(a_{n})" in text


def test_working_is_shown_only_if_it_is_proved(loaded):
    exercise = loaded(
        SYMBOLS + "ex.step(diff((x + y) ** 2 * log(b), x) - 2 * y * log(b), 2 * x * log(b))"
    ).exercise
    assert r"= 2 (x + y) \ln \beta - 2 y \ln \beta =" in printed(exercise)
    assert printed(exercise, judge=lambda claim, effort: Verdict("tested")).count("=") == 1


def test_an_optimum_is_found_before_it_is_used(loaded):
    text = printed(loaded(SYMBOLS + "ex.maximise(2 * x - b * x**2, x, 1 / b)").exercise)
    slope, point, bound = re.findall(r"\\\[ (.*) \\\]", text)
    assert slope.endswith(r"= 2 - 2 \beta x = 0")
    assert point == r"x = \frac{1}{\beta}"
    assert bound == r"2 x - \beta x^{2} \le \frac{1}{\beta}"


@pytest.mark.parametrize(
    ("term", "latex"),
    [
        ("v + subs(A @ v, {v: 0})", r"\mathbf{v}"),
        ("eye(N) / b", r"\beta^{-1} \mathbf{I}"),
        ("x + (-e + y)", r"x - \epsilon + y"),
        ("-x / b", r"-\frac{x}{\beta}"),
        ("((x + y) * b + 1) ** 2", r"\{(x + y) \beta + 1\}^{2}"),
        ('ex.scalars("p", of=[x], given=[y])(x, y + 1)', r"p(x \mid y + 1)"),
        ('ex.vectors("w^*", N)[1]', r"w_{1}^{*}"),
        ("x / b * y / (e + 1)", r"\frac{x}{\beta} \frac{y}{\epsilon + 1}"),
        ("x / b / (e + 1)", r"\frac{1}{\epsilon + 1} \frac{x}{\beta}"),
        ('rows(ex.scalars("a_n")[n], n)', r"(a_{1}, \dots, a_{N})^{\mathrm{T}}"),
        ("diff(exp(x), x, x)", r"\frac{\partial^{2}}{\partial {x}^{2}} \exp(x)"),
        ('subs(ex.define("f", x * y), {x: 2 * x})', r"\left. f \right|_{x \to 2 x}"),
        ('subs(ex.define("f", x * y) + e, {x: 1})', r"\left. (f + \epsilon) \right|_{x = 1}"),
        ("3 * log(b) / 4", r"\frac{3}{4} \ln \beta"),
        ("log(Gamma(b))", r"\ln \Gamma(\beta)"),
        ('diff(ex.define("f", x * y), x) / (2 * x)', r"\frac{1}{2 x} \frac{\partial f}{\partial x}"),
        (r'ex.scalars(r"\overline{u}") * ex.scalars(r"\overline{w}")', r"\overline{u} \, \overline{w}"),
    ],
)
def test_no_machine_form_is_left(loaded, term, latex):
    exercise = loaded(f'{SYMBOLS}ex.define("z", {term})').exercise
    assert text_of(exercise, "plain", {}).endswith(rf"= {latex} \]")


def test_a_sum_over_a_continuous_variable_is_an_integral(loaded):
    script = loaded(
        'p = Joint(ex)\na, u = p.variables("a"), p.variables("u", continuous=True)\n'
        "ex.step(p.sum(p(a, u), a, u), 1)"
    )
    assert r"\sum_{a} \int p(a, u) \, \mathrm{d}u = 1" in text_of(script.exercise, "plain", {})


def test_a_maximum_over_states_has_no_brackets_of_its_own(loaded):
    script = loaded('p = Joint(ex)\na, u = p.variables("a u")\nex.define("z", p.max(log(p(a, u)), u))')
    assert r"z = \max_{u} \ln p(a, u) " in text_of(script.exercise, "plain", {})


def test_small_formulas_share_a_row_only_if_they_share_a_mark(loaded):
    exercise = loaded(SYMBOLS + "ex.show(b > 0); ex.show(x**2 >= 0)").exercise
    assert r"\beta > 0, \qquad x^{2} \ge 0." in printed(exercise, "standalone")
    text = text_of(exercise, "standalone", {0: Judged("proved"), 1: Judged("tested")})
    assert re.findall(r"\\(proved|tested|qquad)", text) == ["proved", "tested"]


def test_tidying_keeps_the_value():
    exercises = [
        load(script).exercise for script in (*find("7.11"), *find("2.32"), *find("3.17"), *find("2.42"))
    ]
    changed = 0
    for line in (line for exercise in exercises for line in exercise.lines if line.role == "derived"):
        for side in line.statement.children[:2]:
            if (tidy := tidied(side, line.context.definitions)) != side and "Integral" not in str(side):
                context = Context(line.context.definitions, line.context.assumptions)
                evidence = numeric.examine(
                    Claim(t.Relation("=", side, tidy), context), points=2, thorough=False
                )
                assert evidence.samples and evidence.counterexample is None
                changed += 1
    assert changed > 5


def test_short_facts_stand_in_the_sentence_and_chains_are_aligned(loaded):
    script = loaded(
        SYMBOLS + 'ex.assume(x > 0, y > 0, why="Both are positive.")\n'
        'first = ex.step((x + y) ** 3, (x + y) * (x + y) ** 2, why="Expand,")\n'
        "ex.step(first.right, (x + y) * (x**2 + 2 * x * y + y**2))\n"
        'ex.step(first.left, x**3 + 3 * x**2 * y + 3 * x * y**2 + y**3, tag="1")\n'
        'ex.show(first.left > 0, why="which shows that")'
    )
    text = printed(script.exercise, "standalone")
    assert "Both are positive: $x > 0$ and $y > 0$." in text
    (chain,) = re.findall(r"\\begin\{aligned\}.*", text)
    assert chain.count("&=") == 3
    assert re.search(r"y\^\{3\},\\end\{aligned\}\}\\tag\*\{\(1\).*proved", chain)
    assert "(x + y)^{3} > 0." in text


def test_latex_marks_each_step_and_warns_of_one_that_does_not_hold(loaded, tmp_path, capsys):
    loaded(
        SYMBOLS
        + 'ex.cite("a square", x**2 >= 0)\nex.step(x + x, 2 * x, tag="1")\nex.step(x * x, 2 * x, tag="2")'
    )
    assert main(["latex", str(tmp_path / "trial.py"), "--standalone"]) == 0
    document, messages = capsys.readouterr()
    solution = document.partition("Solution.")[2]
    assert re.findall(r"\\(cited|proved|refuted)", solution) == ["cited", "proved", "refuted"]
    assert r"\title{Trial}" in document
    assert messages.count("warning") == 1
    assert "does not hold" in messages and "trial.py:10" in messages
