"""Whatever is proved must survive the numeric back end."""

from random import Random

from order.inequalities import TRUE, Max, S, a, b, claim, each, exp, f, g, log, n, sqrt, x

from prml_sym.claims import Claim, Context, Proof
from prml_sym.numeric import examine
from prml_sym.symbolic import prove
from prml_sym.symbolic.order import order
from prml_sym.terms import nodes as t


def random_term(random, leaves, depth):
    if depth == 0:
        return t.as_term(random.choice([*leaves, *leaves, 1, 2]))
    left, right = (random_term(random, leaves, random.randrange(depth)) for _ in range(2))
    plain = [left + right, left - right, left * right, left / right, left**2, left**3, (left - right) ** 2]
    return random.choice([*plain, exp(left), log(left), sqrt(left), abs(left), Max(left, right)])


def random_claim(random):
    def side():
        if not has_sums:
            return random_term(random, (a, x), 3)
        return random_term(random, [S(random_term(random, (f(n), g(n)), 2)) for _ in range(2)], 1)

    has_sums = random.random() < 0.4
    scalar, family = [a > 0, x >= 0, x < 1, a <= x, x > b, b > 1], [each(f(n) > 0), each(g(n) >= f(n))]
    assumptions = random.sample(family if has_sums else scalar, random.randrange(3))
    return claim(t.Relation(random.choice(["<", "<=", "<="]), side(), side()), *assumptions)


def weakened(goal, *assumptions):
    """The claim without one assumption, and with a strict sign."""
    for place in range(len(assumptions)):
        yield claim(goal, *assumptions[:place], *assumptions[place + 1 :])
    if isinstance(goal, t.Relation) and goal.sign in ("<=", ">="):
        yield claim(t.Relation(goal.sign[0], goal.left, goal.right), *assumptions)
    if isinstance(goal, t.Definite) and not goal.strict:
        yield claim(t.Definite(goal.matrix), *assumptions)


def count_of_sound_proofs(claims):
    """Each proof is checked with no more than the assumptions that it says it used."""
    count = 0
    for each_claim in claims:
        if isinstance(proof := prove(each_claim), Proof):
            sizes = claim(each_claim.fact).context.assumptions
            bare = Claim(each_claim.fact, Context((), tuple(dict.fromkeys((*sizes, *proof.used)))))
            assert examine(bare).counterexample is None, each_claim
            count += 1
    return count


def test_random_inequalities(monkeypatch):
    monkeypatch.setattr(order, "BUDGET_FOR_AN_INEQUALITY", 3000)
    assert count_of_sound_proofs(random_claim(Random(seed)) for seed in range(60)) >= 5


def test_true_inequalities_with_less_to_go_on(monkeypatch):
    monkeypatch.setattr(order, "BUDGET_FOR_AN_INEQUALITY", 3000)
    cases = list(TRUE.values())[::8]
    assert count_of_sound_proofs(weaker for case in cases for weaker in weakened(*case)) >= 1
