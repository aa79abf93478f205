import pytest

from prml_sym.kernel.judge import judge
from prml_sym.script import Eq, Exercise, Joint, Product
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
