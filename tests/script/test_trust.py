"""A script may rest on no more than a write-up may."""

import pytest

from prml_sym.claims import Claim, Context, Lemma
from prml_sym.kernel.judge import judge
from prml_sym.latex.printing import to_latex
from prml_sym.latex.reading import read_claim

SYMBOLS = """
x, y, a = ex.scalars("x y a"); N = ex.sizes("N"); n = ex.indices("n", N); u = ex.scalars("u_n")
v = ex.vectors("v", N); A = ex.matrices("A", N)
"""


@pytest.fixture
def verdicts(claims):
    return lambda text: [step.verdict for step in claims(SYMBOLS + text)]


@pytest.mark.parametrize(
    ("step", "condition"),
    [
        ("y / y, 1", "Ne(y, 0)"),
        ("(y - 37 * x + 19) / (y - 37 * x + 19), 1", "Ne(y - 37 * x + 19, 0)"),
        ("exp(log(y**2)), y**2", "y**2 > 0"),
        ("inv(A) @ A, eye(N)", "Ne(det(A), 0)"),
        ("u[n] / u[n], 1", "Ne(u[n], 0)"),
        ("Integral(exp(-(a**2) * x), (x, 0, oo)), 1 / a**2", "Ne(a, 0)"),
    ],
)
def test_what_a_step_needs_is_no_premise_of_a_later_one(verdicts, step, condition):
    first, *later = verdicts(f"r = ex.step({step}); ex.show({condition}); ex.show({condition}, using=[r])")
    assert first == "proved"
    assert set(later) <= {"refuted", "tested", "unknown"}


@pytest.mark.parametrize(("given", "used"), [([], False), (["assume y > 0"], True)])
def test_a_lemma_serves_only_where_it_has_a_value(given, used):
    lemma = Lemma(read_claim(r"\frac{f(x)}{y} = \frac{1}{y}").fact, ())
    claim = read_claim("f(x) = 1", [*given, "assume f(x)^3 + e^{f(x)} = 1 + e"])
    verdict = judge(Claim(claim.fact, Context((), claim.context.assumptions, (lemma,))))
    assert (lemma.fact in verdict.used) == used
    assert (verdict.outcome == "proved") == used


def test_a_false_theorem_is_refuted_and_proves_nothing(verdicts):
    cited, later = verdicts('ex.cite("a slip", x**2 < 10**6); ex.show(x**2 < 10**6 + 1)')
    assert cited == "refuted" and later != "proved"


def test_a_result_lapses_when_its_symbol_is_defined_again(verdicts):
    script = 'f = ex.define("f", x**2); ex.step(diff(f, x), 2 * x)\n'
    assert verdicts(script + 'f = ex.define("f", x**3); ex.step(diff(f, x) + 0, 2 * x)') == [
        "proved",
        "refuted",
    ]


def test_a_result_lapses_when_its_symbol_gains_a_meaning(loaded):
    script = """
with ex.suppose():
    f = ex.define("f", x)
ex.step(diff(f, x), 0); ex.step(E(y), y); ex.step(x + x, 2 * x)
ex.define("f", x**2); ex.random(y); ex.step(x, x)
"""
    lemmas = loaded(SYMBOLS + script).exercise.lines[-1].context.lemmas
    assert [to_latex(lemma.fact) for lemma in lemmas] == ["x + x = 2 x"]


@pytest.mark.parametrize(
    "dependant", ['ex.define("g", f + 1)', "ex.assume(f > 1)", 'ex.scalars("b", within=(0, f))']
)
def test_what_was_said_of_an_old_meaning_does_not_pass_to_a_new_one(loaded, dependant):
    script = loaded(SYMBOLS + f'f = ex.define("f", x**2); {dependant}; ex.define("f", x**3)')
    assert "f cannot be defined again" in script.problems[0].message


@pytest.mark.parametrize(
    "inside", ["ex.assume(x > 0)", 'ex.scalars("b", within=(0, x))', "ex.solve(Eq(2 * x, 2), x, 1)"]
)
def test_nothing_assumed_outlives_its_block(verdicts, inside):
    script = f"with ex.suppose():\n    {inside}\n    ex.step(abs(x), x)\nex.show(x >= 0)"
    assert verdicts(script)[-2:] == ["proved", "refuted"]


def test_a_sufficient_choice_is_not_implied(verdicts):
    assert verdicts("ex.assume(Eq(x**2, 4)); ex.suffices(Eq(x, 2), Eq(x**2, 4)); ex.step(x + 0, 2)") == [
        "proved",
        "refuted",
    ]


def test_a_step_names_the_declarations_that_it_rests_on(claims):
    (step,) = claims(
        'b = ex.scalars("b", positive=True)\nc = ex.scalars("c", positive=True)\nex.show(2 * b > 0)'
    )
    assert [place.line for place in step.depends_on] == [3]


@pytest.mark.parametrize(
    ("mistake", "message"),
    [
        ("tanh(v)", "tanh takes scalars"),
        ("Max(x, A)", "max takes scalars"),
        ('ex.define("h", abs(v))', "abs takes scalars"),
        ('import sympy; ex.define("h", sympy.exp(v))', "take only scalar terms"),
        ("Sum(u[n], u)", "runs over a plain declared symbol"),
        ("Limit(x, u, 0)", "runs over a plain declared symbol"),
        ("Sum(u, n)", "u_{n} without its indices"),
        ("norm(u)", "u_{n} without its indices"),
        ("u.T", "u_{n} without its indices"),
    ],
)
def test_a_misused_symbol_gets_a_clear_error(loaded, mistake, message):
    assert message in loaded(SYMBOLS + mistake).problems[0].message
