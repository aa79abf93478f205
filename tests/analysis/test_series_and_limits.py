import pytest
from analysis.claims import check, is_proved

BINOMIAL = r"\binom{N}{m} u^m (1 - u)^{N - m}"
UNIT = r"u \in (0, 1)"

SERIES = [
    (r"\sum_{m=0}^N \binom{N}{m} x^m", "(1 + x)^N", "(1 + x)^{N + 1}", ""),
    (r"\sum_{m=0}^N \binom{N}{m} x^m y^{N - m}", "(x + y)^N", "(x - y)^N", ""),
    (r"\sum_{m=1}^N \binom{N}{m}", "2^N - 1", "2^N", ""),
    (rf"\sum_{{m=0}}^N (m - N u)^2 {BINOMIAL}", "N u (1 - u)", "N u", UNIT),
    (rf"\sum_{{m=0}}^N m {BINOMIAL}", "N u", "u", r"u \in [0, 1]"),
    (rf"\sum_{{m=1}}^N m {BINOMIAL}", "N u", "u", UNIT),
    (r"\sum_{k=0}^\infty \frac{x^k}{k!}", "e^x", "e^x - 1", ""),
    (r"\sum_{k=1}^\infty \frac{x^k}{k!}", "e^x - 1", "e^x", "x > 0"),
    (r"\sum_{k=0}^\infty (k - l)^2 \frac{l^k e^{-l}}{k!}", "l", "l^2", "l > 0"),
    (r"\sum_{k=0}^\infty x^k", "1 / (1 - x)", "x / (1 - x)", ""),
    (r"\sum_{k=1}^\infty k u^{k - 1} (1 - u)", "1 / (1 - u)", "u / (1 - u)", UNIT),
    (
        r"\sum_{k=0}^\infty \frac{\Gamma(k + r)}{k! \Gamma(r)} u^k",
        "(1 - u)^{-r}",
        "(1 - u)^r",
        UNIT + "; r > 0",
    ),
]

MATRICES = r"\mathbf{W} \in \mathbb{R}^{D \times M}"
LIMITS = [
    (r"\lim_{y \to \infty} (1 + x / y)^y", "e^x", "1", ""),
    (r"\lim_{\nu \to \infty} (1 + l x^2 / \nu)^{-(\nu + 1) / 2}", "e^{-l x^2 / 2}", "e^{-l x^2}", "l > 0"),
    (
        r"\lim_{\nu \to \infty} \operatorname{St}(x | m, l, \nu)",
        r"\mathcal{N}(x | m, 1 / l)",
        r"\mathcal{N}(x | m, l)",
        "l > 0",
    ),
    (r"\lim_{x \to 0} x \ln x", "0", "1", ""),
    (r"\lim_{x \to 0} \frac{1 - \cos x}{x^2}", "1/2", "1", ""),
    (r"\lim_{e \to 0} \frac{p^e - 1}{e}", r"\ln p", "p", "p > 0"),
    (r"\lim_{y \to \infty} y \cdot (\cos(x / \sqrt{y}) - 1)", "-x^2 / 2", "-x^2", ""),
    (r"\lim_{y \to \infty} \frac{a + y / 2}{b + y v / 2}", "1 / v", "a / b", "v > 0"),
    (r"\lim_{c \to \infty} \frac{1}{1 + e^{-c a}}", "1", "0", "a > 0"),
    (r"\lim_{c \to -\infty} \frac{1}{1 + e^{-c}}", "0", "1", ""),
    (r"\lim_{c \to \infty} \sum_{n=1}^N \ln(1 + e^{-c a_n})", "0", r"N \ln 2", "a_n > 0"),
    (r"\lim_{x \to \infty} x^a e^{-x}", "0", "1", ""),
    (r"\lim_{y \to \infty} \frac{\pi^{y / 2}}{y 2^{y - 1} \Gamma(y / 2)}", "0", "1", ""),
    (r"\lim_{x \to \infty} \frac{\Gamma(x + a)}{\Gamma(x) x^a}", "1", "a", ""),
    (r"\lim_{y \to \infty} (1 - r^y) w", "w", "0", r"r \in (-1, 1)"),
    (
        r"\lim_{s \to 0} (\mathbf{W}^T \mathbf{W} + s^2 \mathbf{I})^{-1}",
        r"(\mathbf{W}^T \mathbf{W})^{-1}",
        r"\mathbf{I}",
        MATRICES,
    ),
]


@pytest.mark.parametrize(("left", "right", "wrong", "given"), SERIES + LIMITS)
def test_values(left, right, wrong, given):
    check(left, right, wrong, given)


@pytest.mark.parametrize(
    ("claim", "given"),
    [
        (r"\sum_{k=0}^\infty 2^k = -1", ""),
        (r"\sum_{m=0}^N (-1)^m m \binom{N}{m} = 0", ""),
        (r"\sum_{m=0}^M \binom{N}{m} = 2^N", ""),
        (r"\lim_{x \to 0} \frac{|x|}{x} = 1", ""),
        (r"\lim_{x \to \infty} \sin x = 0", ""),
        (r"\lim_{x \to \infty} e^{-a x} = 0", r"a \ge 0"),
        (r"\lim_{x \to 0} \frac{a}{a + x} = 1", ""),
        (r"\lim_{y \to \infty} r^y = 0", r"r \in (0, 1]"),
        (r"\lim_{x \to 0} e^{-1 / x} = 0", ""),
    ],
)
def test_what_may_not_converge_is_not_proved(claim, given):
    assert not is_proved(claim, given)
