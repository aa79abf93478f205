"""No reading makes a slip hold, and none fails a right step without a doubt.

A scope is written as its formulas with " ;; " between them. The first link of the last is judged.
"""

import pytest
from latex.showing import declared, surveyed

from prml_sym.claims import Claim, Context
from prml_sym.kernel.judge import judge
from prml_sym.latex.syntax.errors import Unreadable


def standing(scope, profile="general", **said):
    """ "holds", "guessed" if that takes a guess, "fails", "doubted" if a reading has a doubt, or "unread"."""
    notation, links = surveyed(*scope.split(" ;; "), profile=profile, declarations=declared(**said))
    try:
        readings = notation.readings(links[0])
    except Unreadable:
        return "unread"
    outcomes = [(reading, outcome(reading)) for reading in readings]
    if holding := [reading for reading, found in outcomes if found in ("proved", "tested")]:
        return "guessed" if all(reading.guesses for reading in holding) else "holds"
    if readings[0].doubts:
        return "doubted"
    return "fails" if all(found == "refuted" for _, found in outcomes) else "undecided"


def outcome(reading):
    context = reading.within(Context()).extended(*reading.conditions, *reading.defaults)
    return judge(Claim(reading.statement, context), "audit").outcome


def table(text):
    rows = (line.split(maxsplit=1) for line in text.strip().split("\n"))
    return pytest.mark.parametrize(("expected", "scope"), list(rows))


@table(r"""
fails \frac{d}{dx} x e^x = e^x
holds \frac{d}{dx} x e^x = e^x + x e^x
fails \frac{d}{dx} x \cdot e^x = e^x
fails \frac{d}{dx} x^2 \sin x = 2x \sin x
holds \frac{d}{dx} x^2(1-x) = 2x - 3x^2
fails \frac{d}{dx} x^2(1-x) = 2x(1-x)
holds \frac{d}{dq} q^3(1-q)^2 = 3q^2(1-q)^2 - 2q^3(1-q)
fails \frac{d}{dq} q^3(1-q)^2 = 3q^2(1-q)^2
fails \frac{d}{d\mu} \mu(1 - \mu) = 1 - \mu
fails \frac{d}{dx} (x+1)(x-1) = x - 1
fails \frac{d}{dx} f(x) g(x) = f'(x) g(x)
fails \partial_x a x e^x = a e^x
fails \nabla_{\mathbf{w}} \mathbf{w}^T\mathbf{w} = \mathbf{w}
holds \nabla \mathbf{w}^T\mathbf{w} = 2\mathbf{w}
holds \nabla_w x^T w = x
fails \nabla_{\mathbf{w}} (\mathbf{X}\mathbf{w} - \mathbf{t})^T(\mathbf{X}\mathbf{w} - \mathbf{t}) = \mathbf{X}^T(\mathbf{X}\mathbf{w} - \mathbf{t})
holds \frac{d}{dx} x e^x \big|_{x=1} = 2e
holds \frac{d}{dx}(x^2) \sin x + x^2 \frac{d}{dx}(\sin x) = 2x \sin x + x^2 \cos x
holds \frac{d}{dx} (x^2) \frac{d}{dx} (x^3) = 6 x^3
holds \nabla f(\mathbf{x})^T (\mathbf{y} - \mathbf{x}) = (\mathbf{y} - \mathbf{x})^T \nabla f(\mathbf{x})
guessed \frac{dy}{dx} = a ;; \frac{d}{dx}(x^2 + y^2) = 2x
fails \frac{\partial}{\partial a_j} (a_j + \max_k a_k) = 1
guessed \frac{d}{dx} (1-x) x + \frac{d}{dx} x = 1 - x
guessed (a x^2)' = x^2
holds \frac{\partial}{\partial y} f(x) = 0
guessed \frac{d}{d\theta} (\theta + p_\theta(x)) = 1
holds \frac{\partial}{\partial \mathbf{x}} \mathbf{A}\mathbf{x} = \mathbf{A}
guessed \frac{\partial}{\partial \mathbf{x}} \mathbf{A}\mathbf{x} = \mathbf{A}^T
""")
def test_derivatives(expected, scope):
    assert standing(scope) == expected


@table(r"""
fails \ln ab = b \ln a
fails \sin 2x = x \sin 2
fails \ln(a) b = \ln a + \ln b
guessed \ln a_1 b_1 = b_1 \ln a_1
holds 1/2x = \frac{x}{2}
fails \prod_{n=1}^N a_n c = c \prod_{n=1}^N a_n
holds \prod_{k=1}^K c_k! = \prod_{k=1}^K (c_k!)
guessed f^{-1}(x) = \frac{1}{f(x)}
guessed \mathcal{N}(x|m,s) = \frac{1}{\sqrt{2\pi s^2}} e^{-\frac{(x-m)^2}{2 s^2}}
""")
def test_no_other_reading_rescues_a_familiar_slip(expected, scope):
    assert standing(scope) == expected


@table(r"""
guessed \frac{\partial}{\partial x_b} (x_a x_b) = x_a
guessed \frac{\partial}{\partial x_\nu} (x_\mu^2 + x_\nu) = 1
holds \frac{\partial x_a}{\partial x_b} = \delta_{ab}
holds \frac{\partial}{\partial x_b} (x_a x_b) = x_a \quad (a \ne b)
holds \frac{\partial}{\partial x_1} (x_1 x_2) = x_2
holds \frac{\partial}{\partial w_{\mathrm{old}}} (w_{\mathrm{old}} w_{\mathrm{new}}) = w_{\mathrm{new}}
holds \frac{\partial}{\partial s_x} (x s_x + y s_y) = x
guessed \int_0^1 x_a x_b \, dx_b = \frac{x_a}{2}
guessed \int_0^1 x_i x_j \, dx_j = \frac{x_i}{2}
holds \int_0^1 \int_0^1 x_i x_j \, dx_i \, dx_j = \frac{1}{4}
guessed \frac{\partial}{\partial w_{pq}} (w_{rs} + w_{pq}) = 1
guessed \frac{\partial}{\partial x^{(i)}} (x^{(j)} + x^{(i)}) = 1
guessed \frac{\partial}{\partial \mathbf{x}} (\mathbf{x}^T\mathbf{x} + x_a) = 2\mathbf{x}
holds \frac{\partial}{\partial x_s} \mathbf{x}^T\mathbf{x} = 2 x_s
holds w^{l+1} = w^l w
guessed \theta^{t+1} = \theta^t - \eta g ;; \theta^{t+1} - \theta^t = \theta^t(\theta - 1)
guessed \delta = \frac{\partial C}{\partial z^l} ;; w^{l+1} = w^l w
holds \mathbf{w}^{t+1} = \mathbf{w}^t - \mathbf{g} ;; \mathbf{w}^{t+1} + \mathbf{w}^t = \mathbf{w}^t + \mathbf{w}^{t+1}
""")
def test_scripts(expected, scope):
    assert standing(scope) == expected


@table(r"""
holds \int x e^{-x^2} dx = -\frac{1}{2} e^{-x^2} + C
fails \int x e^{-x^2} dx = \frac{1}{2} e^{-x^2} + C
holds \int \cos x \, dx = \sin x
holds \int x e^x dx = x e^x - \int e^x dx
holds x e^x - \int e^x dx = (x - 1) e^x + C
holds \int e^{-x^2} dx = \sqrt{\pi}
fails \int e^{-x^2} dx = \pi
""")
def test_integrals_without_limits(expected, scope):
    assert standing(scope) == expected


@table(r"""
unread \mathbf{A} \ngeq \mathbf{B}
unread \mathbf{A} \not\le 0
holds x^2 + 1 \nleq 0
doubted \mathbf{a} \times \mathbf{b} = -\mathbf{b} \times \mathbf{a}
doubted \mathbf{a} \times \mathbf{b} = \mathbf{b} \times \mathbf{a}
guessed A \times B = B \times A
holds a \times b = b \times a
doubted \frac{45}{60} \times 100 = 75\%
holds \frac{45}{60} = 75\%
doubted 1000 \times 3000 = 3 \text{ million}
doubted 3 = 3 \text{ million parameters}
doubted 2 \text{ km} = 2000 \text{ m}
holds x - x = 0 \text{ always}
holds 1 + 1 = 2 \text{ while } y = 3
guessed \mathbf{A} * \mathbf{B} = \mathbf{A}\mathbf{B}
doubted (a + bi)(c + di) = (ac - bd) + (ad + bc)i
doubted e^{j t} = \cos t + j \sin t
guessed (x + iy)^2 \ge 0
guessed z \in \mathbb{C} ;; z^2 \ge 0
guessed |z|^2 = z^2 \quad (z \in \mathbb{C})
holds z \in \mathbb{C} ;; (z + 1)^2 = z^2 + 2z + 1
fails \sum_{k=1}^i k = i(i - 1)/2
unread (x + y)^2 \equiv x^2 + y^2 \equiv x + y \pmod{2}
unread (x + y)^2 = x^2 + y^2 \quad (\text{mod } 2)
unread (x + y)^2 = x^2 + y^2 \ \mathrm{mod}\ 2
unread 7 \bmod 2 = 1
doubted \det \exp(\mathbf{A}) = \exp(\mathrm{Tr}(\mathbf{A}))
doubted e^{\mathbf{A} + \mathbf{B}} = e^{\mathbf{A}} e^{\mathbf{B}}
holds \mathrm{KL}(\mathcal{N}(\mu,1)\|\mathcal{N}(0,1)) = \frac12 \mu^2
doubted \mathrm{ramp}(x) - \mathrm{ramp}(-x) = x
guessed \mathrm{pool}(\mathbf{A})\mathbf{B} = \mathbf{B}\,\mathrm{pool}(\mathbf{A})
doubted \int \delta(x - a) f(x) dx = f(a)
holds f(f^{-1}(y)) = y
doubted f^{-1}(y) = y
guessed \psi(x + 1) = \psi(x) + 1/x
guessed \mathrm{Tr}(\mathbf{A}\mathbf{A}^{-1}) = d
doubted r(\mathbf{S}) = r(\mathbf{S}^{-1})
guessed \sum_x |x| p(x) = \sum_x x p(x)
holds a + a = 2a \;\;\; b = 2c
""")
def test_what_is_not_modelled(expected, scope):
    assert standing(scope) == expected


@table(r"""
holds \mathbb{E}[x + y] = \mathbb{E}[x] + \mathbb{E}[y]
guessed \mathbb{E}[a x] = a \mathbb{E}[x]
guessed \mathbb{E}[k u] = k \mathbb{E}[u]
guessed \mathrm{Var}(WX) = W^2 \mathrm{Var}(X)
holds \mathrm{Var}(U) = E(U^2) - E(U)^2
holds \mathbb{E}_{\hat\theta}[\hat\theta - \theta] = \mathbb{E}_{\hat\theta}[\hat\theta] - \theta
holds \mathbb{E}_x[a x] = a \mathbb{E}_x[x]
holds \mathbb{E}_q[f(z) + g(z)] = \mathbb{E}_{q(z)}[f(z)] + \mathbb{E}_{z \sim q}[g(z)]
holds \mathbb{E}_{u \sim \mathcal{N}(0,1)}[u^2] = 1
fails \mathbb{E}_q[f(z)] = \mathbb{E}_p[f(z)]
doubted a = \mathbb{E}_p[z] ;; \mathbb{E}_q[z] = \mathbb{E}[z]
holds a = \mathbb{E}_p[z] ;; \mathbb{E}_q[2z + 1] = 2\mathbb{E}_q[z] + 1
fails \nabla_\theta \mathbb{E}_{x \sim p_\theta}[\theta x] = \mathbb{E}_{x \sim p_\theta}[x]
doubted \mathrm{Var}(\sum_{k=1}^m U_k) = \sum_{k=1}^m \mathrm{Var}(U_k)
""")
def test_expectations(expected, scope):
    assert standing(scope) == expected


SCALED = r"\mathbb{E}[a x] = a \mathbb{E}[x]"
SQUARE = r"(A + B)^2 = A^2 + 2AB + B^2"
ROW = r"\nabla_{\mathbf{w}} (\mathbf{w}^T\mathbf{x}) = \mathbf{x}^T"
COLUMN = r"\nabla_{\mathbf{w}} (\mathbf{w}^T\mathbf{x}) = \mathbf{x}"
SLOPE = r"\sigma'(z) = \sigma(z)(1 - \sigma(z))"


@pytest.mark.parametrize(
    ("scope", "said", "expected"),
    [
        (SCALED, {"random": "a x"}, "fails"),
        (SCALED, {"constant": "a"}, "holds"),
        (SCALED, {"profile": "prml"}, "holds"),
        (SCALED, {"profile": "prml", "random": "a x"}, "fails"),
        (SCALED, {"profile": "prml", "described": "a"}, "guessed"),
        (r"\mathbb{E}[x_0 x_1] = x_1 \mathbb{E}[x_0]", {"constant": "x_0"}, "doubted"),
        (SQUARE, {}, "holds"),
        (SQUARE, {"square": "A B"}, "fails"),
        (r"W_2 (W_1 x) = W_1 (W_2 x)", {"square": "W_1 W_2"}, "fails"),
        (r"W S W = W^2 S", {"matrix": "S W"}, "fails"),
        (r"M K = K M", {"square": "M K", "profile": "prml"}, "fails"),
        (r"\sum_i x_i^2 = \|x\|^2", {"vector": "x"}, "holds"),
        (r"\mathrm{Tr}(A) = \sum_i A_{ii}", {"square": "A"}, "holds"),
        (
            r"(\mathbf{x}\mathbf{A})\mathbf{B} = \mathbf{x}(\mathbf{A}\mathbf{B})",
            {"row": r"\mathbf{x}"},
            "holds",
        ),
        (r"\mathbf{x}\mathbf{x}^T = \|\mathbf{x}\|^2", {"row_vectors": True}, "holds"),
        (r"u(2a + 2b) = 2u(a + b)", {"function": "u"}, "fails"),
        (r"\frac{d}{dx}(x^2 + y^2) = 2x", {"function": "y(x)"}, "fails"),
        (r"\frac{d}{dx}(x^2 + y^2) = 2x", {"function": "y"}, "guessed"),
        (ROW, {}, "holds"),
        (ROW, {"gradients": "columns"}, "fails"),
        (ROW, {"gradients": "rows"}, "holds"),
        (COLUMN, {"gradients": "rows"}, "fails"),
        (r"\log e^x = x", {"log_base": 2}, "fails"),
        (r"\log e^x = \frac{x}{\ln 2}", {"log_base": 2}, "holds"),
        (SLOPE, {}, "holds"),
        (SLOPE, {"described": r"\sigma"}, "fails"),
        (r"|\alpha| = \alpha", {}, "fails"),
        (r"|\alpha| = \alpha", {"profile": "prml"}, "holds"),
        (r"|\alpha| = \alpha", {"profile": "prml", "described": r"\alpha"}, "fails"),
    ],
)
def test_words_and_profiles(scope, said, expected):
    assert standing(scope, **said) == expected


@pytest.mark.parametrize(("first", "second"), [(ROW, COLUMN), (COLUMN, ROW)])
def test_a_document_has_one_layout_for_its_gradients(first, second):
    notation, links = surveyed(rf"{first}, \quad {second}")
    kept = next(reading for reading in notation.readings(links[0]) if outcome(reading) == "proved")
    assert [outcome(reading) for reading in notation.readings(links[1], kept.choices)] == ["refuted"]


def test_a_vanishing_gradient_settles_no_layout():
    notation, (link,) = surveyed(r"\nabla f(\mathbf{w}) = 0")
    assert not notation.best_reading(link).choices


def test_two_assumptions_about_moments_do_not_make_their_symbols_independent():
    notation, links = surveyed(r"\mathbb{E}[x] = 0, \quad \mathbb{E}[y] = 0, \quad \mathbb{E}[xy] = 0")
    context = Context()
    for reading in (notation.assumptions(link)[0] for link in links[:2]):
        context = reading.within(context).extended(reading.statement)
    claim = notation.best_reading(links[2])
    assert judge(Claim(claim.statement, claim.within(context)), "audit").outcome not in ("proved", "tested")


@table(r"""
holds \mathrm{d}(\mathbf{X}^{-1}) = -\mathbf{X}^{-1} (\mathrm{d}\mathbf{X}) \mathbf{X}^{-1}
fails \mathrm{d}(x^3) = 2 x^2 \,\mathrm{d}x
guessed \mathrm{d}(u v) = u \,\mathrm{d}v
doubted \mathrm{d}u = 2 \,\mathrm{d}v
holds u_1 \cdots (2 u_j) \cdots u_K = 2 \prod_{k=1}^K u_k
fails u_1 \cdots (2 u_j) \cdots u_K = 2 u_j \prod_{k=1}^K u_k
doubted \sum_i c_{i\cdot} = \sum_i c_{\cdot i}
doubted \mathbf{x}^1 = \mathbf{a} ;; x_k^1 = 2 x_k
""")
def test_differentials_and_dots_prove_only_what_is_written(expected, scope):
    assert standing(scope) == expected


def test_a_mean_with_a_subscript_is_doubted_though_a_weight_has_that_subscript_too():
    assert standing(r"\sum_j c_j \mathbb{E}_j[u] = \sum_j c_j m_j") == "doubted"
