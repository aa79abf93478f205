import pytest
from analysis.claims import check, is_proved

IID = r"s > 0; x_n \sim \mathcal{N}(m, s^2); c := \frac{1}{N} \sum_{n=1}^N x_n"
VECTORS = (
    r"\mathbf{x}_n \in \mathbb{R}^D; \mathbf{m} \in \mathbb{R}^D; \mathbf{S} \in \mathbb{R}^{D \times D};"
    r"\mathbf{x}_n \sim \mathcal{N}(\mathbf{m}, \mathbf{S}); \mathbf{c} :="
    r" \frac{1}{N} \sum_{n=1}^N \mathbf{x}_n"
)
DIRICHLET = (
    r"\mathbf{u} \in \mathbb{R}^K; \mathbf{a} \in \mathbb{R}^K; \mathbf{u}"
    r" \sim \operatorname{Dir}(\mathbf{a});"
    r"j \in \{1, \dots, K\}; l \in \{1, \dots, K\}; c := \sum_{k=1}^K a_k"
)
COUNTS = (
    r"\mathbf{m} \in \mathbb{R}^K; \mathbf{u} \in \mathbb{R}^K; \mathbf{m}"
    r" \sim \operatorname{Mult}(\mathbf{u}, N);"
    r"j \in \{1, \dots, K\}; l \in \{1, \dots, K\}"
)
DIGAMMA = r"; g(c) := \frac{d}{dc} \ln \Gamma(c)"

MOMENTS = [
    (r"\mathbb{E}[\frac{1}{N} \sum_{n=1}^N (x_n - c)^2]", "(N - 1) s^2 / N", "s^2", IID),
    (r"\operatorname{var}[\sum_{n=1}^N (x_n - c)^2]", "2 (N - 1) s^4", "2 N s^4", IID),
    (
        r"\mathbb{E}[\exp(t \sum_{n=1}^N x_n)]",
        r"\exp(N t m + N t^2 s^2 / 2)",
        r"\exp(N t m + N^2 t^2 s^2 / 2)",
        IID,
    ),
    (r"\mathbb{E}[e^{x_1 x_2}]", r"\sqrt{4 / 3}", "1", r"x_n \sim \mathcal{N}(0, 1/2)"),
    (
        r"\mathbb{E}[\sum_{n=1}^N (\mathbf{x}_n - \mathbf{c}) (\mathbf{x}_n - \mathbf{c})^T]",
        r"(N - 1) \mathbf{S}",
        r"N \mathbf{S}",
        VECTORS,
    ),
    (
        r"\operatorname{var}[(\mathbf{x}_1 - \mathbf{m})^T \mathbf{S}^{-1} (\mathbf{x}_1 - \mathbf{m})]",
        "2 D",
        "D",
        VECTORS,
    ),
    (
        r"\operatorname{var}[y]",
        "a^2 v + w",
        "a v + w",
        r"x \sim \mathcal{N}(m, v); y \sim \mathcal{N}(a x, w)",
    ),
    (r"\operatorname{cov}[x_1, x_2]", "v", "v + w", r"z \sim \mathcal{N}(m, v); x_n \sim \mathcal{N}(z, w)"),
    (r"\operatorname{var}[x_2]", "v + w", "w", r"x_1 \sim \mathcal{N}(m, v); x_2 \sim \mathcal{N}(x_1, w)"),
    (
        r"\operatorname{var}[x]",
        "b / (a - 1)",
        "b / a",
        r"\tau \sim \operatorname{Gam}(a, b); x \sim \mathcal{N}(m, 1 / \tau)",
    ),
    (
        r"\mathbb{E}[\ln \tau]",
        r"g(a) - \ln b",
        r"g(a) + \ln b",
        r"\tau \sim \operatorname{Gam}(a, b)" + DIGAMMA,
    ),
    (
        r"\operatorname{var}[\sum_{n=1}^N x_n]",
        "N a / b^2",
        "N^2 a / b^2",
        r"x_n \sim \operatorname{Gam}(a, b)",
    ),
    (
        r"\mathbb{E}[x (1 - x)]",
        r"\frac{a b}{(a + b) (a + b + 1)}",
        r"\frac{a b}{(a + b)^2}",
        r"x \sim \operatorname{Beta}(a, b)",
    ),
    (r"\operatorname{var}[x]", "(b - a)^2 / 12", "(b - a)^2 / 3", r"x \sim \mathcal{U}(a, b)"),
    (
        r"\operatorname{var}[x]",
        r"\frac{\nu}{l (\nu - 2)}",
        "1 / l",
        r"x \sim \operatorname{St}(m, l, \nu); \nu > 2",
    ),
    (r"\operatorname{var}[\sum_{n=1}^N x_n]", "N u (1 - u)", "N u", r"x_n \sim \operatorname{Bern}(u)"),
    (r"\operatorname{var}[m]", "N u (1 - u)", "N u", r"m \sim \operatorname{Bin}(N, u)"),
    (
        r"\mathbb{E}[m]",
        "N a / (a + b)",
        "N a / b",
        r"u \sim \operatorname{Beta}(a, b); m \sim \operatorname{Bin}(N, u)",
    ),
    (
        r"\operatorname{cov}[u_j, u_l]",
        r"\frac{\delta_{jl} a_j c - a_j a_l}{c^2 (c + 1)}",
        r"\frac{-a_j a_l}{c^2 (c + 1)}",
        DIRICHLET,
    ),
    (r"\mathbb{E}[\ln u_j]", "g(a_j) - g(c)", "g(a_j)", DIRICHLET + DIGAMMA),
    (r"\operatorname{cov}[m_j, m_l]", r"N (\delta_{jl} u_j - u_j u_l)", "-N u_j u_l", COUNTS),
    (r"\mathbb{E}[|x|]", r"\sqrt{2 / \pi}", "0", r"x \sim \mathcal{N}(0, 1)"),
    (r"\mathbb{E}[e^{-x^2}]", r"1 / \sqrt{1 + 2 v}", r"1 / \sqrt{1 + v}", r"x \sim \mathcal{N}(0, v)"),
    (
        r"\mathbb{E}[\tanh x]",
        r"\int \mathcal{N}(y | m, v) \tanh y \, dy",
        r"\tanh m",
        r"x \sim \mathcal{N}(m, v)",
    ),
    (r"\frac{d}{dm} \mathbb{E}[x^2]", "2 m", "0", r"x \sim \mathcal{N}(m, v)"),
    (r"\mathbb{E}[(x - \mathbb{E}[x])^2]", r"\mathbb{E}[x^2] - \mathbb{E}[x]^2", r"\mathbb{E}[x^2]", ""),
    (
        r"\operatorname{var}[x + z]",
        r"\operatorname{var}[x] + \operatorname{var}[z] + 2 \operatorname{cov}[x, z]",
        r"\operatorname{var}[x] + \operatorname{var}[z]",
        "",
    ),
]


@pytest.mark.parametrize(("left", "right", "wrong", "given"), MOMENTS)
def test_moments(left, right, wrong, given):
    check(left, right, wrong, given)


@pytest.mark.parametrize(
    ("claim", "given"),
    [
        (r"\mathbb{E}[x] = x", r"x \sim \mathcal{N}(m, v)"),
        (r"\mathbb{E}[|x|] + 0 \ln x = m", r"x \sim \mathcal{N}(m, 1)"),
        (r"\mathbb{E}[x_{n+1} x_m] = u^2", r"x_k \sim \operatorname{Bern}(u)"),
        (r"\mathbb{E}[x_3] = m", r"x_1 \sim \mathcal{N}(m, 1)"),
        (r"\frac{d}{dm} \mathbb{E}[\tanh x] = 0", r"x \sim \mathcal{N}(m, 1)"),
    ],
)
def test_what_is_not_known_of_a_variable_is_not_used(claim, given):
    assert not is_proved(claim, given)
