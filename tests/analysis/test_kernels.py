import pytest
from analysis.claims import check, is_proved

AB = "a > 0; b > 0"
GAUSSIAN = (
    r"\mathbf{x} \in \mathbb{R}^D; \mathbf{m} \in \mathbb{R}^D; \mathbf{h} \in \mathbb{R}^D;"
    r"\mathbf{S} \in \mathbb{R}^{D \times D}; \mathbf{S} \succ 0"
)
LINEAR = GAUSSIAN + (
    r"; \mathbf{y} \in \mathbb{R}^M; \mathbf{b} \in \mathbb{R}^M; \mathbf{A} \in \mathbb{R}^{M \times D};"
    r"\mathbf{L} \in \mathbb{R}^{M \times M}; \mathbf{L} \succ 0"
)
NORMAL = r"\mathcal{N}(\mathbf{x} | \mathbf{m}, \mathbf{S})"
STUDENT = r"\operatorname{St}(\mathbf{x} | \mathbf{m}, \mathbf{S}, \nu)"
SIMPLEX = r"\mathbf{u} \in \mathbb{R}^K; \mathbf{a} \in \mathbb{R}^K; a_k > 0; j \in \{1, \dots, K\}"
DIRICHLET = r"\operatorname{Dir}(\mathbf{u} | \mathbf{a})"

SCALARS = [
    (r"\int e^{-a x^2 + b x} dx", r"\sqrt{\pi / a} e^{b^2 / (4a)}", r"\sqrt{\pi / a} e^{b^2 / (2a)}", ""),
    (r"\int (x - m)^6 \mathcal{N}(x | m, v) dx", "15 v^3", "9 v^3", ""),
    (
        r"\int \mathcal{N}(x | y, u) \mathcal{N}(y | m, v) dy",
        r"\mathcal{N}(x | m, u + v)",
        r"\mathcal{N}(x | m, u v)",
        "",
    ),
    (r"\int |x| \mathcal{N}(x | 0, s^2) dx", r"s \sqrt{2 / \pi}", r"s \sqrt{1 / \pi}", "s > 0"),
    (r"\int \int e^{-(x^2 + y^2) / (2 s^2)} dx dy", r"2 \pi s^2", r"\pi s^2", ""),
    (r"\int \int x y e^{-x^2 - y^2 + x y} dx dy", r"2 \pi / (3 \sqrt{3})", r"\pi / \sqrt{3}", ""),
    (r"\int_0^\infty u^{x - 1} e^{-u} du", r"\Gamma(x)", r"\Gamma(x + 1)", ""),
    (r"\int_0^\infty u^x e^{-u} du", r"x \int_0^\infty u^{x - 1} e^{-u} du", r"x \Gamma(x + 1)", "x > 0"),
    (r"\int_0^\infty e^{-r^2} r^{D - 1} dr", r"\Gamma(D / 2) / 2", r"\Gamma(D / 2)", "D > 0"),
    (r"\int \exp(-|x|^q / c) dx", r"2 c^{1/q} \Gamma(1/q) / q", r"c^{1/q} \Gamma(1/q) / q", "q > 0; c > 0"),
    (r"\int (x - m)^2 e^{-|x - m| / b} dx", "4 b^3", "2 b^3", "b > 0"),
    (r"\int_0^\infty x^{-a - 1} e^{-b / x} dx", r"\Gamma(a) b^{-a}", r"\Gamma(a) b^a", AB),
    (r"\int_0^\infty (x - a/b)^2 \operatorname{Gam}(x | a, b) dx", "a / b^2", "a / b", AB),
    (r"\int_0^\infty x^{-1} \operatorname{Gam}(x | a, b) dx", "b / (a - 1)", "b / a", AB),
    (
        r"\int_0^1 x^{a - 1} (1 - x)^{b - 1} dx",
        r"\Gamma(a) \Gamma(b) / \Gamma(a + b)",
        r"\Gamma(a) \Gamma(b)",
        "",
    ),
    (
        r"\int_0^1 (x - \frac{a}{a + b})^2 \operatorname{Beta}(x | a, b) dx",
        r"\frac{a b}{(a + b)^2 (a + b + 1)}",
        r"\frac{a b}{(a + b)^3}",
        AB,
    ),
    (
        r"\int_0^t x^{a - 1} (t - x)^{b - 1} dx",
        r"t^{a + b - 1} \int_0^1 u^{a - 1} (1 - u)^{b - 1} du",
        r"t^{a + b} \int_0^1 u^{a - 1} (1 - u)^{b - 1} du",
        AB + "; t > 0",
    ),
    (
        r"\int_0^1 \ln(1 - x) \operatorname{Beta}(x | a, b) dx",
        r"g(b) - g(a + b)",
        r"g(a) - g(a + b)",
        AB + r"; g(c) := \frac{d}{dc} \ln \Gamma(c)",
    ),
    (r"\int_0^1 r^{D - 1} dr", "1 / D", "1 / (D - 1)", "D > 0"),
    (r"\int_{-1}^1 \sqrt{1 - x^2} dx", r"\pi / 2", r"\pi", ""),
    (r"\int \operatorname{St}(x | m, l, \nu) dx", "1", "2", ""),
    (
        r"\int (x - m)^2 \operatorname{St}(x | m, l, \nu) dx",
        r"\frac{\nu}{l (\nu - 2)}",
        r"\frac{\nu}{l (\nu - 1)}",
        "",
    ),
    (r"\int_0^\infty \frac{x^{a - 1}}{(1 + x)^{a + b}} dx", r"\Gamma(a) \Gamma(b) / \Gamma(a + b)", "1", AB),
    (r"\int \frac{x^2 e^x}{(1 + e^x)^2} dx", r"\pi^2 / 3", r"\pi^2 / 6", ""),
    (r"\int \exp(-x - e^{-x}) dx", "1", "2", ""),
    (
        r"\int_0^\infty \int \mathcal{N}(x | m, 1 / \tau) \operatorname{Gam}(\tau | a, b) dx d\tau",
        "1",
        "a",
        AB,
    ),
    (
        r"\int x \int_0^\infty \mathcal{N}(x | m, 1 / \tau) \operatorname{Gam}(\tau | a, b) d\tau dx",
        "m",
        "0",
        "a > 1; b > 0",
    ),
    (
        r"\int_0^\infty x \cdot \frac{1}{x} \mathcal{N}(\ln x | m, v) dx",
        "e^{m + v / 2}",
        "e^{m + v}",
        "v > 0",
    ),
    (r"\frac{d}{dv} \int e^{-x^2 / (2 v)} dx", r"\int \frac{x^2}{2 v^2} e^{-x^2 / (2 v)} dx", "0", "v > 0"),
]

VECTORS = [
    (
        rf"\int {NORMAL} \mathbf{{x}} \mathbf{{x}}^T d\mathbf{{x}}",
        r"\mathbf{m} \mathbf{m}^T + \mathbf{S}",
        r"\mathbf{S}",
        GAUSSIAN,
    ),
    (
        rf"\int {NORMAL} e^{{\mathbf{{h}}^T \mathbf{{x}}}} d\mathbf{{x}}",
        r"\exp(\mathbf{h}^T \mathbf{m} + \mathbf{h}^T \mathbf{S} \mathbf{h} / 2)",
        r"\exp(\mathbf{h}^T \mathbf{m})",
        GAUSSIAN,
    ),
    (
        r"\int \exp(-\frac{a}{2} \mathbf{x}^T \mathbf{x}) d\mathbf{x}",
        r"(2 \pi / a)^{D / 2}",
        r"(2 \pi / a)^{1 / 2}",
        GAUSSIAN + "; a > 0",
    ),
    (
        rf"\int \mathcal{{N}}(\mathbf{{y}} | \mathbf{{A}} \mathbf{{x}} +"
        rf" \mathbf{{b}}, \mathbf{{L}}) {NORMAL} d\mathbf{{x}}",
        r"\mathcal{N}(\mathbf{y} | \mathbf{A} \mathbf{m} + \mathbf{b}, \mathbf{L}"
        r" + \mathbf{A} \mathbf{S} \mathbf{A}^T)",
        r"\mathcal{N}(\mathbf{y} | \mathbf{A} \mathbf{m} + \mathbf{b}, \mathbf{L})",
        LINEAR,
    ),
    (
        rf"\int \mathcal{{N}}(t | \mathbf{{h}}^T \mathbf{{x}}, 1 / b) {NORMAL} d\mathbf{{x}}",
        r"\mathcal{N}(t | \mathbf{h}^T \mathbf{m}, 1 / b + \mathbf{h}^T \mathbf{S} \mathbf{h})",
        r"\mathcal{N}(t | \mathbf{h}^T \mathbf{m}, 1 / b)",
        GAUSSIAN + "; b > 0",
    ),
    (
        r"\int_0^\infty \mathcal{N}(\mathbf{x} | \mathbf{m}, (u \mathbf{S})^{-1})"
        r" \operatorname{Gam}(u | \nu / 2, \nu / 2) du",
        STUDENT,
        NORMAL,
        GAUSSIAN + r"; \nu > 0",
    ),
    (
        rf"\int {STUDENT} (\mathbf{{x}} - \mathbf{{m}}) (\mathbf{{x}} - \mathbf{{m}})^T d\mathbf{{x}}",
        r"\frac{\nu}{\nu - 2} \mathbf{S}^{-1}",
        r"\mathbf{S}^{-1}",
        GAUSSIAN + r"; \nu > 2",
    ),
    (
        r"\int \mathbf{x} \sum_{k=1}^K w_k \mathcal{N}(\mathbf{x} | \mathbf{c}_k, \mathbf{S}) d\mathbf{x}",
        r"\sum_{k=1}^K w_k \mathbf{c}_k",
        r"\sum_{k=1}^K \mathbf{c}_k",
        GAUSSIAN + r"; \mathbf{c}_k \in \mathbb{R}^D",
    ),
    (rf"\int {DIRICHLET} u_j d\mathbf{{u}}", r"a_j / \sum_{k=1}^K a_k", "a_j / K", SIMPLEX),
    (
        rf"\int {DIRICHLET} \ln u_j d\mathbf{{u}}",
        r"g(a_j) - g(\sum_{k=1}^K a_k)",
        "g(a_j)",
        SIMPLEX + r"; g(c) := \frac{d}{dc} \ln \Gamma(c)",
    ),
]


@pytest.mark.parametrize(("left", "right", "wrong", "given"), SCALARS + VECTORS)
def test_closed_forms(left, right, wrong, given):
    check(left, right, wrong, given)


@pytest.mark.parametrize(
    ("claim", "given"),
    [
        # Each integral converges for some a <= 0, so writing it does not make a positive.
        (r"|a| + 0 \int_0^\infty x^{a - 1} (e^{-x} - e^{-2x}) dx = a", ""),
        (r"|a| + 0 \int c e^{-a x^2} dx = a", ""),
        (r"|a| + 0 \int_0^1 (1 - x)^{a - 1} \ln x dx = a", ""),
        (r"|a| + 0 \int_0^\infty x^{a - 1} \ln(1 + x) (1 + x)^{-3} dx = a", ""),
        (r"|a| + 0 \int_b^c \ln a \, dx = a", ""),
        (r"\int e^{x^2} dx = \sqrt{\pi}", ""),
        (r"\int \frac{x}{1 + x^2} dx = 0", ""),
        (r"\int_0^\infty x^{-2} e^{-x} dx = \Gamma(-1)", ""),
    ],
)
def test_only_what_convergence_needs_is_granted(claim, given):
    assert not is_proved(claim, given)
