import pytest

from prml_sym.claims import Claim, Context, Lemma, NoProof, Proof
from prml_sym.kernel import judge as judging
from prml_sym.kernel.judge import difference, judge
from prml_sym.latex.printing import to_latex
from prml_sym.latex.reading import read_claim
from prml_sym.terms import nodes as t

x, y, a = map(t.Symbol, "xya")


def verdict_of(claim, *given):
    return judge(read_claim(claim, given))


def test_shapes_that_do_not_fit_are_named():
    verdict = verdict_of(r"\mathbf{A} = \mathbf{A}^T", r"assume \mathbf{A} \in \mathbb{R}^{N \times M}")
    assert (verdict.outcome, verdict.reason) == ("refuted", "shape")
    assert r"N \times M and M \times N" in verdict.message


def test_points_of_size_one_are_too_few_for_a_test(monkeypatch):
    monkeypatch.setattr(judging.symbolic, "prove", lambda *_: NoProof("budget"))
    claim = r"\sum_{k=1}^m (u_k + 7) = \prod_{k=1}^m (u_k + 7)"
    assert verdict_of(claim, r"assume m < 2").outcome == "unknown"
    assert verdict_of(r"\sum_{k=1}^m 7 u_k = 7 \sum_{k=1}^m u_k").outcome == "tested"


def test_an_assumed_size_can_make_shapes_fit():
    u, v = (t.Symbol(name, (t.Symbol(size), t.ONE)) for name, size in ("uN", "vM"))
    context = Context(assumptions=(t.Relation("=", u.shape[0], v.shape[0]),))
    assert judge(Claim(t.Relation("=", u.T * v, v.T * u), context)).outcome == "proved"


@pytest.mark.parametrize(
    ("assumption", "claim", "outcome"),
    [
        (r"f(x) \ge f(y)", "f(x) = f(y)", "refuted"),
        ("f(x) = f(y)", "f(x) = f(z)", "refuted"),
        ("f(x) > f(y)", r"f(x) \ge f(y)", "proved"),
        ("f(x) > f(x^*)", r"f(x) \ge f(x^*)", "proved"),
        (r"f(x) \ge f(x^*)", r"f(y) \ge f(x^*)", "proved"),
    ],
)
def test_comparing_two_values_of_a_function_says_nothing_of_the_others(assumption, claim, outcome):
    assert verdict_of(claim, f"assume {assumption}").outcome == outcome


def test_a_contradiction_at_one_place_of_a_continuum_is_no_conflict():
    above = t.Relation(">", *(t.Symbol("f", arguments=(point,)) for point in (x, a)))
    verdict = judge(Claim(above, Context(assumptions=(t.ForAll(above, x, t.Space()),))))
    assert (verdict.outcome, verdict.reason) == ("unknown", "contradictory")


def test_contradictory_assumptions_prove_nothing():
    verdict = verdict_of("x = x", "assume x > 1", "assume x < 0")
    assert (verdict.outcome, verdict.reason) == ("unknown", "contradictory")


def test_sides_that_are_never_defined_prove_nothing():
    assert verdict_of(r"\frac{1}{x - x} = \frac{1}{x - x}").outcome == "unknown"


def test_a_proof_reports_what_the_sides_need():
    verdict = verdict_of(r"\frac{x^2}{x} = x")
    assert (verdict.outcome, list(map(to_latex, verdict.conditions))) == ("proved", [r"x \ne 0"])


def test_a_wrong_proof_is_a_conflict(monkeypatch):
    monkeypatch.setattr(judging.symbolic, "prove", lambda claim, persistence: Proof(()))
    verdict = judge(Claim(t.Relation("=", x + 17, x)), seed=991)
    assert (verdict.outcome, verdict.reason) == ("unknown", "conflict")


def test_a_lemma_is_used_only_once_it_is_proved():
    false = t.Relation("=", x, y)
    context = Context(lemmas=(Lemma(false, (Claim(false),)),))
    assert judge(Claim(t.Relation("=", 2 * x, 2 * y), context)).outcome == "refuted"


@pytest.mark.parametrize(
    ("freedom", "left", "right", "outcome"),
    [
        ("constant", (x - a) ** 2, x**2 - 2 * a * x, "proved"),
        ("constant", (x - a) ** 2, x**2 - a * x, "refuted"),
        ("factor", t.Call("exp", (x + a,)), t.Call("exp", (x,)), "proved"),
        ("factor", x + a, x, "refuted"),
        ("factor", x - x, x, "unknown"),
    ],
)
def test_equality_up_to_a_constant_or_a_factor(freedom, left, right, outcome):
    assert judge(Claim(t.UpTo(freedom, left, right, (x,)))).outcome == outcome


def test_a_variable_that_an_equation_pins_does_not_make_everything_constant():
    context = Context(assumptions=(t.Relation("=", x, a),))
    assert judge(Claim(t.UpTo("constant", x**2, x, (x,)), context)).outcome == "unknown"


def test_the_difference_is_simplified():
    assert to_latex(difference(read_claim("(x + y)^2 = x^2 + y^2"))) in ("2 x y", "2 y x")


def test_a_trial_makes_no_long_search_for_a_proof_of_what_a_hunt_refutes(monkeypatch):
    asked, prove = [], judging.symbolic.prove
    monkeypatch.setattr(judging.symbolic, "prove", lambda claim, how: asked.append(how) or prove(claim, how))
    claim = read_claim(r"x^2 \le 1234")
    assert [judge(claim, effort).outcome for effort in ("probe", "trial", "full")] == [
        "tested",
        *["refuted"] * 2,
    ]
    assert asked == ["first", "utmost"]


def test_a_trial_that_goes_on_to_a_long_proof_is_spared_the_whole_hunt(monkeypatch):
    prove = judging.symbolic.prove
    monkeypatch.setattr(
        judging.symbolic,
        "prove",
        lambda claim, how: NoProof("budget") if how == "first" else prove(claim, how),
    )
    monkeypatch.setattr(judging, "hunt", None)
    assert judge(read_claim(r"x^2 + 4321 \ge 2 x"), "trial").outcome == "proved"


def test_a_test_makes_no_long_search_for_a_proof(monkeypatch):
    asked = []
    monkeypatch.setattr(judging.symbolic, "prove", lambda claim, how: asked.append(how) or NoProof("budget"))
    assert judge(read_claim(r"x^2 + 4322 \ge 2 x"), "test").outcome == "tested"
    assert judge(read_claim(r"x^2 \le 4322"), "test").outcome == "refuted"
    assert asked == ["first", "short", "first"]


@pytest.mark.parametrize("effort", ["probe", "trial", "full", "witness"])
def test_a_circle_of_definitions_spoils_only_what_leads_into_it(effort):
    circle = (t.Definition(x, y + 1), t.Definition(y, 2 * x))
    fact = t.Relation("=", a + a, 2 * a)
    aside = Context(circle, (a > 0,), (Lemma(t.Relation("=", x, a), ()),))
    assert judge(Claim(fact, aside), effort).outcome in ("proved", "tested")
    assert "in terms of itself" in judge(Claim(fact, Context(circle, (a > x,))), effort).message


@pytest.mark.parametrize(
    ("claim", "given", "outcome"),
    [
        (r"\ln x^2 = 2 \ln x", [r"x \ne 0"], "refuted"),
        (r"\ln x^2 = 2 \ln x", ["x > 0"], "unknown"),
        (r"\sqrt{a b} = \sqrt{a} \sqrt{b}", ["a b > 0"], "refuted"),
        (r"\frac{x - 37 y + 19}{x - 37 y + 19} = 1", ["x > 0"], "refuted"),
        (r"\frac{2}{x} = \frac{1}{x} + \frac{1}{x}", [], "unknown"),
        (r"\frac{x}{x} \ge 0", [], "refuted"),
        ("x = x + 1", [], "unknown"),
        (r"\mathbf{A}^{-1} \mathbf{A} = \mathbf{I}", [r"\mathbf{A} \in \mathbb{R}^{N \times N}"], "refuted"),
        (r"A_{ij} - A_{ij} = 0", [r"\mathbf{A} \in \mathbb{R}^{N \times N}"], "unknown"),
        (r"\int_0^\infty e^{-a x} dx = \frac{1}{a}", [r"a \ne 0"], "refuted"),
    ],
)
def test_a_point_at_which_just_one_side_has_a_value(claim, given, outcome):
    verdict = judge(read_claim(claim, [f"assume {fact}" for fact in given]), "domain")
    assert verdict.outcome == outcome
    if outcome == "refuted":
        assert verdict.reason == "domain" and "undefined" in verdict.message and verdict.counterexample.values


@pytest.mark.parametrize(
    ("given", "satisfiable"),
    [
        ([], True),
        (["x > 0", "x + y = 1", "y > 0"], True),
        (["2 t = 2", "3 t = 0"], False),
        (["x > y", r"x \le y"], False),
        (["x + y = 1", "x + y = 2"], False),
        (["x > y", "y > z", "z > x"], False),
        ([r"x \in \{0, 1\}", "2 x = 4"], False),
        ([r"\mathbf{A}^T = \mathbf{A}", r"\mathbf{A}^T \ne \mathbf{A}"], False),
    ],
)
def test_whether_anything_satisfies_a_context(given, satisfiable):
    verdict = judge(read_claim("q = q + 1", [f"assume {fact}" for fact in given]), "witness")
    expected = ("tested", None) if satisfiable else ("unknown", "contradictory")
    assert (verdict.outcome, verdict.reason) == expected


def test_a_matrix_that_stands_as_a_size_decides_nothing():
    keys = t.Symbol("K", (t.Symbol("N"), t.Symbol("M")))
    v = t.Symbol("v", (keys, t.ONE))
    claim = Claim(t.Relation("=", t.Diag(v), v * v.T))
    assert (judge(claim).outcome, judge(claim).reason) == ("unknown", "unsupported")
    assert difference(claim).shape == claim.fact.left.shape
