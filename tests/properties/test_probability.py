"""Both engines on probabilities: against networkx's d-separation, and against each other."""

from functools import reduce
from itertools import combinations
from random import Random

import networkx
import pytest

from prml_sym import numeric, symbolic
from prml_sym.claims import Claim, Context, Proof
from prml_sym.kernel.judge import judge
from prml_sym.terms import nodes as t
from prml_sym.terms import probability as pr

n, N, k = (t.Symbol(name) for name in "nNk")
a, b, c = (pr.Variable(name) for name in "abc")


def at(name, *span):
    return pr.Variable(name, tuple(map(t.as_term, span)))


def always(factor, first):
    return t.Product(factor, k, t.Range(t.as_term(first), N))


HMM = pr.Factorises(
    pr.density([at("x", 1, N), at("z", 1, N)]),
    pr.density([at("z", 1)])
    * always(pr.density([at("z", k)], [at("z", k - 1)]), 2)
    * always(pr.density([at("x", k)], [at("z", k)]), 1),
)
INSIDE = (n >= 2, n <= N - 1)
PIECES = [at(name, *span) for name in "xz" for span in ((1, n - 1), (n,), (n + 1, N))]


def is_proved(claim):
    return isinstance(symbolic.prove_probability(claim), Proof)


def is_refuted(claim):
    evidence = numeric.examine_tables(claim, 0, 6)
    assert evidence.samples, evidence.detail
    return evidence.counterexample is not None


def three_sets(random, things):
    shuffled = random.sample(things, len(things))
    given = shuffled[2 : 2 + random.randrange(3)]
    return shuffled[:1], shuffled[1:2] + shuffled[5:][: random.randrange(2)], given


@pytest.mark.parametrize("seed", range(40))
def test_both_engines_agree_with_d_separation(seed):
    random = Random(seed)
    nodes = [pr.Variable(name) for name in "abcdef"]
    graph = networkx.DiGraph([pair for pair in combinations(nodes, 2) if random.random() < 0.3])
    graph.add_nodes_from(nodes)
    product = reduce(t.Mul, (pr.density([node], graph.predecessors(node)) for node in nodes))
    sets = three_sets(random, nodes)
    claim = Claim(
        pr.Independent(*map(tuple, sets)), Context((), (pr.Factorises(pr.density(nodes), product),))
    )
    separated = networkx.is_d_separator(graph, *map(set, sets))
    assert (is_proved(claim), is_refuted(claim)) == (separated, not separated)


@pytest.mark.parametrize("seed", range(16))
def test_a_separation_of_runs_is_one_at_every_length(seed):
    sets = three_sets(Random(seed), PIECES)

    def is_separated(middle, size):
        graph = networkx.DiGraph([(("z", i), ("x", i)) for i in range(1, size + 1)])
        graph.add_edges_from((("z", i - 1), ("z", i)) for i in range(2, size + 1))
        spans = [range(1, middle), [middle], range(middle + 1, size + 1)] * 2
        cells = [{(v.name, i) for v in group for i in spans[PIECES.index(v)]} for group in sets]
        return networkx.is_d_separator(graph, *cells)

    separated = all(is_separated(middle, size) for size in range(3, 8) for middle in range(2, size))
    claim = Claim(pr.Independent(*map(tuple, sets)), Context((), (HMM, *INSIDE)))
    assert (is_proved(claim), is_refuted(claim)) == (separated, not separated)


def rule_with_slips(random, variables):
    """The sum rule with the product rule, in which each condition may have been dropped."""
    own, hidden, *rest = random.sample(variables, 4)

    def some(given):
        return [each for each in given if random.random() < 0.75]

    body = pr.density([own], some([hidden, *rest])) * pr.density([hidden], some(rest))
    return t.Relation("=", pr.density([own], rest), pr.OverStates(body, hidden.state, hidden))


def test_the_prover_proves_nothing_that_a_table_refutes():
    claims = [Claim(rule_with_slips(Random(seed), PIECES), Context((), (HMM, *INSIDE))) for seed in range(10)]
    outcomes = {(is_proved(claim), is_refuted(claim)) for claim in claims}
    assert (True, True) not in outcomes
    assert {(True, False), (False, True)} <= outcomes


def test_independence_of_each_is_not_independence_of_the_pair():
    pairwise = Context((), (pr.Independent((a,), (b,)), pr.Independent((a,), (c,))))
    assert judge(Claim(pr.Independent((a,), (b, c)), pairwise)).outcome == "refuted"
    chained = Context((), (pr.Independent((a,), (b,)), pr.Independent((a,), (c,), (b,))))
    assert judge(Claim(pr.Independent((a,), (b, c)), chained)).outcome == "proved"


def test_a_weight_that_a_state_picks_stays_inside_the_sum():
    weight, chance = t.Symbol("w", indices=(k,)), pr.Prob((pr.Takes(a, k),))
    assert (
        judge(Claim(t.Relation("=", pr.OverStates(weight * chance, k, a), weight)), "audit").outcome
        == "refuted"
    )


def test_a_slip_that_shows_only_in_a_long_sequence_is_refuted():
    recent = pr.density([at("x", n)], [at("x", n - 2, n - 1)])
    fact = t.Relation("=", pr.density([at("x", n)], [at("x", 1, n - 1)]), recent)
    assert judge(Claim(fact, Context((), (n >= 3,))), "audit").outcome == "refuted"


def test_a_factorisation_with_a_cycle_proves_nothing():
    cycle = pr.Factorises(pr.density([a, b]), pr.density([a], [b]) * pr.density([b], [a]))
    assert judge(Claim(pr.Independent((a,), (b,)), Context((), (cycle,)))).outcome == "unknown"
