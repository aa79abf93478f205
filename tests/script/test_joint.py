import pytest

from prml_sym.kernel.judge import judge
from prml_sym.script import Eq, Exercise, Joint, Product, log, oo
from prml_sym.script.checking import check


def verdicts(ex):
    return [step.verdict for step in check(ex, judge) if step.verdict != "given"]


def test_a_hidden_markov_model_gives_its_recursion_and_its_independences():
    ex = Exercise("")
    p, N = Joint(ex), ex.sizes("N")
    m, n = ex.indices("m", N), ex.indices("n", N, start=2)
    x, z = p.sequences("x z")
    p.directed(p(z[1]) * Product(p(z[n], given=z[n - 1]), n) * Product(p(x[m], given=z[m]), m))
    alpha = ex.define(r"\alpha_m", p(x[1:m], z[m]))
    ex.step(alpha[n], p.read(r"p(x_n | z_n) \sum_{z_{n-1}} \alpha_{n-1} p(z_n | z_{n-1})"))
    ex.step(alpha[n], p.read(r"p(x_n | z_n) \sum_{z_{n-1}} \alpha_{n-1} p(z_{n-1} | z_n)"))
    ex.show(p.independent(x[1:m], x[m + 1 : N], given=z[m]))
    ex.show(p.dependent(x[n - 1], x[n]))
    ex.show(p.dependent(x[n - 1], x[n], given=z[n]))
    assert verdicts(ex) == ["proved", "refuted", "proved", "proved", "refuted"]


def test_an_undirected_model_separates_by_its_graph():
    ex = Exercise("")
    p = Joint(ex)
    a, b, c = p.variables("a b c")
    f, g = ex.scalars("f g", of=ex.scalars("u v"), positive=True)
    p.undirected(f(a, b) * g(b, c), a, b, c)
    ex.show(p.independent(a, c, given=b))
    ex.show(p.independent(a, c))
    ex.step(p(a, given=[b, c]), f(a, b) / p.sum(f(a, b), a))
    assert verdicts(ex) == ["proved", "refuted", "proved"]


def test_listed_states_are_all_the_states():
    ex = Exercise("")
    p = Joint(ex)
    coin, other = p.variables("a", states={0, 1}), p.variables("b")
    ex.step(p(Eq(coin, 0)), 1 - p(Eq(coin, 1)))
    ex.step(p(Eq(other, 0)), 1 - p(Eq(other, 1)))
    assert verdicts(ex) == ["proved", "refuted"]


def audited(ex):
    """The prover tries the false claims too, and a proof of one would be a conflict."""
    return [judge(line.claim, "audit").outcome for line in ex.lines if line.claim]


def test_a_product_of_sums_is_multiplied_out_only_if_each_has_its_own_member():
    ex = Exercise("")
    p, N = Joint(ex), ex.sizes("N")
    n, x = ex.indices("n", N), p.sequences("x")
    f = ex.scalars("f_n", of=ex.scalars("u v"), positive=True)
    ex.assume(N <= 3)
    for factor in (f[n](x[n], 1), f[n](x[n], x[n + 1]), f[n](x[n], x[1]), f[n](x[1:n], 1)):
        ex.step(p.sum(Product(factor, n), x[1:N]), Product(p.sum(factor, x[n]), n))
    assert audited(ex) == ["proved", "refuted", "refuted", "refuted"]


def test_a_function_of_a_run_depends_on_each_of_its_members():
    ex = Exercise("")
    p, N = Joint(ex), ex.sizes("N")
    x = p.sequences("x")
    f, g = ex.scalars("f g", of=[ex.scalars("u")], positive=True)
    ex.assume(N <= 3)
    ex.step(p.sum(f(x[1:N]) * g(x[N + 1]), x[N + 1]), f(x[1:N]) * p.sum(g(x[N + 1]), x[N + 1]))
    ex.step(p.sum(f(x[1:N]) * g(x[N]), x[N]), f(x[1:N]) * p.sum(g(x[N]), x[N]))
    ex.step(p.sum(f(x[1:N]), x[1:N]), p.sum(f(x[1]), x[1:N]))
    assert audited(ex) == ["proved", "refuted", "refuted"]


def test_the_arguments_of_a_function_of_runs_stay_apart():
    ex = Exercise("")
    p = Joint(ex)
    x, f = p.sequences("x"), ex.scalars("f", of=ex.scalars("u v"), positive=True)
    ex.step(p.sum(f(x[1:2], x[3]), x[1:3]), p.sum(f(x[1:2], x[3:3]), x[3], x[1:2]))
    ex.step(p.sum(f(x[1:2], x[3]), x[1:3]), p.sum(f(x[1], x[2:3]), x[1:3]))
    assert audited(ex) == ["proved", "refuted"]


def test_a_number_inside_a_maximum_need_not_be_an_integer():
    ex = Exercise("")
    p, s = Joint(ex), ex.scalars("s")
    a = p.variables("a")
    best = p.max(p(a) * s, a)
    ex.show(best**2 * s**2 >= best**2 * s)
    assert audited(ex) == ["refuted"]


def test_what_holds_for_the_first_members_is_not_proved_of_all():
    ex = Exercise("")
    p, N = Joint(ex), ex.sizes("N")
    ex.indices("n", N)
    x, g = p.sequences("x"), ex.scalars("g_n", of=[ex.scalars("u")])
    ex.assume(*(g[k](1) > 0 for k in (1, 2, 3)))
    ex.show(p(x[2]) * g[2](1) >= 0)
    ex.show(p(x[N]) * g[N](1) >= 0)
    assert [outcome == "proved" for outcome in audited(ex)] == [True, False]


def test_only_what_is_free_of_its_states_leaves_a_maximum():
    ex = Exercise("")
    p = Joint(ex)
    a, b = p.variables("a b")
    first, second = log(p(a)), log(p(b, given=a))
    best = p.max(log(p(a, b)), a, b)
    ex.step(best, p.max(first + p.max(second, b), a))
    ex.step(best, p.max(first, a) + p.max(second, a, b))
    ex.step(p.max(first - p.max(second, b), a), p.max(first - second, a, b))
    ex.step(p.sum(p.max(p(a, b), b), a), p.max(p(b), b))
    ex.step(p.max(p.max(p(a, b), a) + p(a), a), p.max(p(a, b) + p(a), a))
    assert audited(ex) == ["proved", "refuted", "refuted", "refuted", "refuted"]


def test_an_induction_over_sums_uses_its_hypothesis():
    ex = Exercise("")
    p = Joint(ex)
    (n, k), x = ex.indices("n k", oo), p.sequences("x")
    g = ex.scalars("g_k", of=[ex.scalars("u")], positive=True)
    factor = g[k](x[1:k]) / p.sum(g[k](x[1:k]), x[k])
    ex.induction(Eq(p.sum(Product(factor, (k, 1, n)), x[1:n]), 1), n)
    assert verdicts(ex) == ["proved", "proved"]


def test_the_first_factors_of_a_chain_are_the_marginal_of_its_start():
    ex = Exercise("")
    p, N = Joint(ex), ex.sizes("N")
    (n, k), x = ex.indices("n k", N), p.sequences("x")
    move = p(x[k], given=x[k - 1])
    p.directed(p(x[1]) * Product(move, (k, 2, N)))
    ex.step(p(x[1:n]), p(x[1]) * Product(move, (k, 2, n)))
    ex.step(p(x[1 : n + 1]), p(x[1]) * Product(move, (k, 2, n + 1)))
    assert audited(ex) == ["proved", "refuted"]


def test_mistakes_in_a_script_are_named():
    ex = Exercise("")
    p, s = Joint(ex), ex.scalars("s")
    x = p.sequences("x")
    with pytest.raises(TypeError, match="s is not a variable"):
        p(s)
    with pytest.raises(TypeError, match="first and last index"):
        x[:3]
    with pytest.raises(ValueError, match="y has not been declared"):
        p.read("p(y)")
    with pytest.raises(TypeError, match="product of probabilities"):
        p.directed(s * p(x[1]))
