import pytest
from symbolic.shorthand import claim_of, explicit, lines

from prml_sym.claims import Claim, Context, NoProof, Proof
from prml_sym.symbolic import contradictory, prove
from prml_sym.terms import nodes as t


@pytest.mark.parametrize("line", lines("true_claims.txt"))
def test_true_claim_is_proved(line):
    assert isinstance(prove(claim_of(line)), Proof)


@pytest.mark.parametrize("line", lines("false_claims.txt"))
def test_false_claim_is_not_proved(line, short_search):
    assert isinstance(prove(claim_of(line)), NoProof)


def test_proof_names_the_assumptions_it_needs_and_no_others():
    claim = claim_of(r"x > 0; y > 0; z = 2 x; u = y + x |- |z| = 2 x")
    positive, _, doubled, _ = claim.context.assumptions[-4:]
    assert set(prove(claim).used) == {positive, doubled}


@pytest.mark.parametrize("line", [line for line in lines("true_claims.txt") if ";" in line][::5])
def test_used_assumptions_suffice(line):
    claim = claim_of(line)
    enough = Context(claim.context.definitions, prove(claim).used)
    assert isinstance(prove(explicit(Claim(claim.fact, enough))), Proof)


@pytest.mark.parametrize(
    "line",
    [
        r"x \in (0, 1) |- 1 - x \in (0, 1)",
        r"n \in \mathbb{N} |- n^2 + 1 \in \mathbb{N}",
        r"t \in \{-1, 1\} |- (t + 1)/2 \in \{0, 1\}",
        r"x > 1 |- x^2 \ne 1",
        r"X: N,M; a > 0 |- (a I + X^T X)^{-1} \succ 0",
    ],
)
def test_goals_other_than_equations(line):
    assert isinstance(prove(claim_of(line)), Proof)


def test_quantified_goal_keeps_its_index_apart_from_a_free_one():
    n, N = t.Symbol("n"), t.Symbol("N")
    member, rows = t.Symbol("x", indices=(n,)), t.Range(t.ONE, N)
    context = Context((), (t.Member(N, t.NATURALS), t.Member(n, rows), t.Relation("=", member, t.ONE)))
    every = t.ForAll(t.Relation("=", member**2, t.ONE), n, rows)
    assert isinstance(prove(Claim(every, context)), NoProof)
    general = context.extended(t.ForAll(t.Relation("=", member, -t.ONE * -t.ONE), n, rows))
    assert isinstance(prove(Claim(every, general)), Proof)


@pytest.mark.parametrize(
    ("premises", "expected"),
    [
        ("x > 1; x < 0", True),
        ("x^2 = -1", True),
        (r"n \in \mathbb{N}; n > 1; n < 2", True),
        (r"p_k > 1; \sum_{k=1}^K p_k = 0", True),
        ("x > 1; x < 2", False),
        (r"x \ge 1; x \le 1", False),
    ],
)
def test_contradictory(premises, expected):
    assert contradictory(claim_of(premises + " |- y = y").context) is expected


@pytest.mark.parametrize(
    "line",
    [
        "|- (a + b + c + d)^{500} = a^{500}",
        "|- 9^{9^{9^9}} = 1",
        "|- (10^9)! = 1",
        r"|- \sum_{n=1}^{10^{12}} x_n^2 / n = 1",
        "|- x^{10^9} - 1 = 1/(x^{10^9} + y)",
        r"|- \lim_{x \to 0} (\sin x)^{10^9} = 1",
        r"|- \Gamma(4999.5) = 3",
        "|- (2^{90000} x + y)^{19} (3^{50000} x + y)^{19} = 1",
        r"A: D,D; B: D,D |- \operatorname{Tr}(" + "(A + B)" * 40 + r") = \operatorname{Tr}(A)",
    ],
)
def test_huge_claims_end_without_a_proof(line):
    assert isinstance(prove(claim_of(line)), NoProof)


def test_trace_of_forty_matrices_is_cyclic():
    word = "A B B A B A A A B B " * 3 + "B B B B A A B A B"
    line = rf"A: D,D; B: D,D |- \operatorname{{Tr}}(A {word}) = \operatorname{{Tr}}({word} A)"
    assert isinstance(prove(claim_of(line)), Proof)


def _convexity(weight_domain):
    a, b, weight = map(t.Symbol, "abl")

    def f(argument):
        return t.Symbol("f", arguments=(argument,))

    def below_chord(share, first, second):
        return f(share * first + (1 - share) * second) <= share * f(first) + (1 - share) * f(second)

    convex = t.ForAll(t.ForAll(below_chord(weight, a, b), a, t.Space()), b, t.Space())
    s, x, y = map(t.Symbol, "sxy")
    premises = (t.ForAll(convex, weight, t.Interval(t.ZERO, t.ONE, True, True)), t.Member(s, weight_domain))
    return Claim(below_chord(s, x, y + 1), Context((), premises))


def test_quantified_fact_applies_only_inside_its_interval():
    assert isinstance(prove(_convexity(t.Interval(t.ZERO, t.ONE))), Proof)
    assert isinstance(prove(_convexity(t.Interval(t.ZERO, t.as_term(2)))), NoProof)


def test_what_a_case_supposes_of_a_row_is_not_taken_for_all_rows():
    i, j, size = map(t.Symbol, "ijD")
    inverse = t.Symbol("A", (size, size)) ** -1
    entry = t.Cases(((inverse[i, j], (t.Relation("!=", i, j),)), (t.ZERO, ())))
    off_diagonal = t.Stack(t.Stack(entry, j, size).T, i, size)
    claim = explicit(Claim(t.Relation("=", off_diagonal, t.Zero((size, size)))))
    assert isinstance(prove(claim), NoProof)


@pytest.mark.parametrize(("is_general", "expected"), [(True, Proof), (False, NoProof)])
def test_slope_is_symmetric_only_if_the_function_is_so_everywhere(is_general, expected):
    x, size = t.Symbol("x"), t.Symbol("D")
    function = t.Symbol("C", (size, size), arguments=(x,))
    definite = t.ForAll(t.Definite(function), x, t.Space()) if is_general else t.Definite(function)
    slope = t.Derivative(function, x)
    claim = explicit(Claim(t.Relation("=", slope.T, slope), Context((), (definite,))))
    assert isinstance(prove(claim), expected)
