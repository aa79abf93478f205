"""Claims under `assume` and `define`, where none of the book's customs apply."""

import pytest
from latex.showing import show

from prml_sym.latex.reading import read_claim, read_claims
from prml_sym.latex.syntax.errors import Unreadable

VECTOR, MATRIX = r"assume \mathbf{t} \in \mathbb{R}^N", r"assume \mathbf{A} \in \mathbb{R}^{N \times M}"


@pytest.mark.parametrize(
    ("given", "claim", "reading"),
    [
        ([VECTOR], r"\sum_n t_n = t_{N+1}", "sum{n:1..N; !t[n]} = t<N+1>"),
        ([MATRIX], r"\mathbf{A}\mathbf{0} = \mathbf{0}", "!A Zero = Zero"),
        ([r"define v_N = \sum_{n=1}^N x_n"], r"v_N = v_{N-1} + x_N", "v<N> = v<N-1>+x<N>"),
        ([r"define a_N = a_0 + N"], r"a_N > a_0", "a_N > a_0"),
        (
            [r"define w^{(\tau+1)} = 2 w^{(\tau)}", r"assume w^{(\tau)} = \tau"],
            r"w^{(\tau+1)} = 2 \tau",
            "w^(tau+1) = 2 tau",
        ),
        ([r"define z_\tau = 2 \tau"], r"z_0 = 0", "z<0> = 0"),
        ([r"define L_{BF} = B + F"], r"L_{0,1} = 1", "L<0,1> = 1"),
        ([r"define E(t) = t^2"], r"E(1) = 1", "E(1) = 1"),
        ([], r"\sum_{Z=1}^S q_Z = 1", "sum{Z:1..S; q<Z>} = 1"),
        ([], r"| |x| + x | = 0", "ABS(ABS(x)+x) = 0"),
        (
            [r"assume \mathcal{S} \subseteq \{1, \dots, N\}"],
            r"\sum_{n \notin \mathcal{S}} a_n = 0",
            "sum{n:1..N; a<n>}-sum{n:Subset(S,1..N); a<n>} = 0",
        ),
        ([], r"\lim_{N \to \infty} 1/N = 0", "lim{N:INFINITY; 1/N} = 0"),
    ],
)
def test_claim(given, claim, reading):
    assert show(read_claim(claim, given).fact) == reading


@pytest.mark.parametrize(
    ("source", "definition"),
    [
        (r"P_{n-1} = 2 V_{n-1} + x_n", "P<n>:=2 V<n>+x<n+1>"),
        (r"L_{-i} = C_{-i} + s_i", "L<i>:=C<i>+s<-i>"),
        (r"f(\alpha_i) = \ln \alpha_i", "f(u):=LOG(u)"),
        (r"f(\tilde{x}) = \tilde{x}^2", "f(tildex):=tildex^2"),
        (r"\sigma^2 = a", "sigma:=a^(1/2)"),
    ],
)
def test_definition(source, definition):
    assert list(map(show, read_claim("y = y", [f"define {source}"]).context.definitions)) == [definition]


@pytest.mark.parametrize(
    ("given", "claim", "cause"),
    [
        ([r"define m_n = m_{n-1} + 1"], "y = y", "in terms of itself"),
        ([r"define f(x, x) = x"], "y = y", "distinct letters"),
        ([r"assume x"], "y = y", "a relation is expected"),
        ([], r"y = \wobble x", r"\wobble is not a known command"),
        ([], r"y = (x", "never closed"),
        ([], r"y = \int x", "no differential"),
        ([], r"a = b = c", "one relation is expected"),
    ],
)
def test_refusal_names_its_cause(given, claim, cause):
    with pytest.raises(Unreadable) as refusal:
        read_claim(claim, given)
    assert cause in refusal.value.message


def test_a_later_reading_that_needs_a_guess_is_no_claim():
    assert [show(claim.fact) for claim in read_claims(r"\psi(x) = y")] == ["psi(x) = y"]


@pytest.mark.parametrize(
    ("claim", "assumption"),
    [
        (r"\sum_{i=1}^M y_i = 0", "all{i:1..M; y<i> = 2 x<i>}"),
        (r"\sum_{i=1}^M y_i = \sum_{i=M+1}^D y_i", "all{i:1..D; y<i> = 2 x<i>}"),
        (r"\sum_{i=1}^M y_i = y_{M+1}", "all{i:1..M+1; y<i> = 2 x<i>}"),
    ],
)
def test_an_assumption_covers_every_member_that_is_used(claim, assumption):
    assert assumption in map(show, read_claim(claim, ["assume y_i = 2 x_i"]).context.assumptions)
