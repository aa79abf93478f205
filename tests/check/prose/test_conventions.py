import pytest


@pytest.mark.parametrize(
    ("topic", "text"),
    [
        ("complex", "Amplitudes are complex numbers. Then @"),
        ("complex", "$i$ を虚数単位とする。@"),
        ("modular", "Everything lives in $\\mathbb{Z}_7$. @"),
        ("modular", "We have @ Here all sums are mod 2."),
        ("modular", "在有限域上,@"),
        ("integer_division", "Rounding down, the width is @"),
        ("units", "In degrees, @"),
        ("norm", "Let $\\lVert x \\rVert$ be the largest entry. Then @"),
        ("norm", "ノルムは作用素ノルムとする。@"),
        ("notation", "We write $|A|$ for the number of elements. @"),
        ("notation", "Take two elements of a group. @"),
        ("notation", "Capitals are square matrices. Then $$AB = BA$$"),
        ("elementwise", "Vectors are multiplied entry by entry. @"),
        ("superscript", "Let $w^l$ be the weight in layer $l$. @"),
        ("superscript", "上标表示层数。@"),
        ("under_operator", "Under the trace, @"),
        ("truncated", "We work to first order. @"),
        ("antiderivative", "A primitive is @"),
        ("antiderivative", "不定積分は @ である。"),
        ("summation", "Repeated indices are summed. @"),
        ("cross_product", "For the vector product, @"),
        ("measure", "The density of the samples is not fixed: the distribution depends on $w$. @"),
        ("data_property", "The inputs are standardised. So @"),
        ("data_property", "Since the basis is orthonormal, @"),
        ("singular", "The design is rank deficient. @"),
        ("row_vectors", "Vectors are rows. @"),
        ("column_gradients", "勾配は縦ベクトルとする。@"),
        ("row_gradients", "We use the numerator layout. @"),
        ("unknown", "In Minkowski space, @"),
        ("unknown", "With the Fortran convention, @"),
        ("unknown", "We do not use the numerator layout. @"),
    ],
)
def test_a_convention_is_found(read, topic, text):
    assert topic in read(text).topics()


@pytest.mark.parametrize(
    "text",
    [
        "In general, @",
        "In matrix form, @",
        "In the last step, @",
        "In order to finish, @",
        "On the other hand, @",
        "The model is rather complex, but @",
        "Here $\\|\\cdot\\|$ is the Euclidean norm. @",
        "All logarithms are natural. @",
        "No sum over repeated indices is implied. @",
        "By the singular value decomposition, @",
        "Under the trace, @ Another matter is @",
        "**Example.** We work modulo 5. @\n\n**Example.** @",
        "For square matrices, $$\\mathbf{A}\\mathbf{B} = \\mathbf{C}$$ Another matter is @",
    ],
)
def test_no_convention_is_in_force(read, text):
    assert read(text).topics() == set()


@pytest.mark.parametrize(
    ("text", "base"),
    [
        ("Logs are to base $2$. @", 2),
        ("$\\log$ means $\\log_{10}$. @", 10),
        ("対数の底は 2 とする。@", 2),
        ("对数以 10 为底。@", 10),
        ("Logarithms are to base 3. @", None),
        ("The logarithm is not to base 2. @", None),
    ],
)
def test_the_base_of_logarithms(read, text, base):
    assert [(each.topic, each.base) for each in read(text).prose.conventions] == [("log_base", base)]


def test_a_base_ends_where_another_is_named(read):
    assert read("Logs are in base 2. @ From here on we take natural logarithms. @").topics() == set()


@pytest.mark.parametrize(
    ("text", "topics"),
    [
        ("# Codes\nThroughout, $\\log$ is to base 2.\n## Entropy\n@", {"log_base"}),
        ("All arithmetic is mod 2.\n# One\n@\n# Two\n@", {"modular"}),
        ("# Notation\nWe use the summation convention.\n# One\n@\n# Two\n@", {"summation"}),
        ("# Complex numbers\n@", {"complex"}),
        ("# One\nAll arithmetic is mod 2. @\n# Two\n@", set()),
        ("# Waves\nSome people like complex numbers.\n## Sines\n@", set()),
    ],
)
def test_an_introduction_lays_down_conventions_for_its_sections(read, text, topics):
    assert read(text).topics() == topics


def test_a_sign_that_is_always_elementwise_changes_no_other(read):
    assert read("@ where $\\odot$ is the elementwise product.").topics() == {"entrywise"}
    assert read("@ where $\\cdot$ is the elementwise product.").topics() == {"elementwise", "entrywise"}
