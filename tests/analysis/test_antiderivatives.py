import pytest
from analysis.claims import check, is_proved

INTEGRALS = [
    (r"\int_a^b \frac{(x - (a + b) / 2)^2}{b - a} dx", "(b - a)^2 / 12", "(b - a)^2 / 6", ""),
    (r"\int_a^b l e^{-l x} dx", "e^{-l a} - e^{-l b}", "e^{-l b} - e^{-l a}", "l > 0"),
    (r"\int_0^t x^2 e^{-x} dx", "2 - e^{-t} (t^2 + 2 t + 2)", "2 - e^{-t} (t^2 + 2 t)", ""),
    (r"\int_{-\infty}^y \frac{1}{\pi (1 + u^2)} du", r"1/2 + \arctan(y) / \pi", r"\arctan(y) / \pi", ""),
    (
        r"\int_{-\infty}^a \mathcal{N}(u | 0, 1) du",
        r"(1 + \operatorname{erf}(a / \sqrt{2})) / 2",
        r"(1 + \operatorname{erf}(a)) / 2",
        "",
    ),
    (
        r"\int_0^\infty x \mathcal{N}(x | m, 1) dx",
        r"\mathcal{N}(m | 0, 1) + m (1 + \operatorname{erf}(m / \sqrt{2})) / 2",
        "m",
        "",
    ),
    (r"\int_1^t \frac{1}{x} dx", r"\ln t", r"-\ln t", "t > 0"),
    (r"\int_1^t \ln x \, dx", r"t \ln t - t + 1", r"t \ln t - t", "t > 1"),
    (r"\int_0^1 x \ln x \, dx", "-1/4", "1/4", ""),
    (r"\int_1^\infty \frac{1}{x (1 + x)} dx", r"\ln 2", "1", ""),
    (r"\int_0^{2 \pi} \cos^2(x - c) dx", r"\pi", r"2 \pi", ""),
    (r"\int_0^\pi x \sin x \, dx", r"\pi", "2", ""),
    (r"\int_0^\infty e^{-a x} \cos x \, dx", "a / (1 + a^2)", "1 / (1 + a^2)", "a > 0"),
    (r"\int_{-\infty}^a \frac{e^x}{1 + e^x} dx", r"\ln(1 + e^a)", r"\ln(1 + e^{-a})", ""),
    (r"\int_{-\infty}^a \frac{e^{-x}}{(1 + e^{-x})^2} dx", r"1 / (1 + e^{-a})", r"1 / (1 + e^a)", ""),
    (r"\int_0^{2 \pi} \int_0^\infty e^{-r^2 / (2 v)} r \, dr d\theta", r"2 \pi v", r"\pi v", "v > 0"),
    (r"\int_0^1 \int_0^x x y \, dy dx", "1/8", "1/4", ""),
    (r"\int_0^1 |x - c| dx", "c^2 - c + 1/2", "1/2 - c", r"c \in (0, 1)"),
    (r"\int_c^\infty x^{-a - 1} dx", "c^{-a} / a", "c^{-a}", "a > 0; c > 0"),
    (r"\int_0^1 \arctan x \, dx", r"\pi / 4 - \ln(2) / 2", r"\pi / 4", ""),
]


@pytest.mark.parametrize(("left", "right", "wrong", "given"), INTEGRALS)
def test_elementary_integrals(left, right, wrong, given):
    check(left, right, wrong, given)


@pytest.mark.parametrize(
    "claim",
    [
        r"\int_{-1}^1 x^{-2} dx = -2",
        r"\int_{-1}^1 \frac{1}{x} dx = 0",
        r"\int_a^b x^{-2} dx = 1/a - 1/b + 1",
        r"\int_0^\pi \frac{1}{\cos^2 x} dx = 0",
        r"\int_0^\infty \cos x \, dx = 0",
        r"\int_a^b |x| dx = (b^2 - a^2) / 2",
        r"\int_0^a \sqrt{x^2} dx = a^2 / 2",
        r"\int_0^1 \int_0^1 \frac{x - y}{(x + y)^3} dx dy = \int_0^1 \int_0^1 \frac{x - y}{(x + y)^3} dy dx",
        r"\int_0^1 \int_1^\infty (e^{-x y} - 2 e^{-2 x y}) dx dy = \int_1^\infty"
        r" \int_0^1 (e^{-x y} - 2 e^{-2 x y}) dy dx",
    ],
)
def test_poles_signs_and_orders_are_respected(claim):
    assert not is_proved(claim)
