"""Properties of the whole of `check`, on generated passages."""

import re
import textwrap

from check.marked import VERIFIED, checked
from hypothesis import given, settings
from hypothesis import strategies as st

seeded = settings(max_examples=25, deadline=None, derandomize=True, database=None)

# U, V and W are letters to choose, CUE leads up to a result, and SIGN makes it right or wrong.
DERIVATIONS = [
    r"Let the cost be $$W = (U - V)^2$$ CUE $$W = U^2 SIGN 2 U V + V^2$$",
    r"Define $$W(U) = U^3 - V U$$ CUE $$\frac{d W(U)}{d U} = 3 U^2 SIGN V$$",
    r"Suppose that $U > 0$ and that $V > 0$. CUE $$\ln \frac{U}{V} = \ln U SIGN \ln V$$",
    r"Assume that $$2 U + V = W$$ CUE $$U = \frac{W SIGN V}{2}$$",
    r"Put $$W = \sum_{n=1}^N (U_n - V)$$ CUE $$W = \sum_{n=1}^N U_n SIGN N V$$",
]
LETTERS = ["a", "b", "c", "r", "s", "u", "v", "w", "x", "y", "z", r"\alpha", r"\beta", r"\lambda", r"\mu"]
CUES = ["Then", "Hence", "Therefore,", "It follows that", "So we get", "This gives", "Thus we obtain"]
namings = st.permutations(LETTERS).map(lambda letters: dict(zip("UVW", letters, strict=False)))
signs = st.sampled_from("+-")


def written(template, naming, cue="Then", sign="-"):
    text = re.sub(r"(?<![A-Z])[UVW](?![A-Za-z])", lambda found: naming[found[0]], template)
    return text.replace("CUE", cue).replace("SIGN", sign)


def verdicts(text):
    return [(step.verdict, step.reason) for step in checked(text) if not step.inline]


@seeded
@given(st.sampled_from(DERIVATIONS), namings, st.sampled_from(CUES), signs, st.integers(12, 80))
def test_letters_line_breaks_and_neutral_cues_change_no_verdict(template, naming, cue, sign, width):
    plain = verdicts(written(template, dict(zip("UVW", "xyz", strict=True)), sign=sign))
    assert plain[-1][0] == ("proved" if sign == "-" else "refuted")
    words = written(template, naming, cue, sign).replace(" - ", " -\0").replace(" + ", " +\0")
    # A line that opens with a sign would be an item of a list.
    unbroken = re.sub(r" (?=[-+>=])", "\0", words)
    wrapped = textwrap.fill(unbroken, width, break_long_words=False, break_on_hyphens=False)
    assert verdicts(wrapped.replace("\0", " ")) == plain


# A hypothesis, another that takes its place, and a step that needs the first.
NEEDS = [
    ("$U > 0$", "$U < 0$", r"\sqrt{U^2} = U"),
    ("$U = 1$", "$U = 0$", r"U V + U = V + 1"),
    ("$U$ is positive", "$U$ is negative", r"|U| + V = U + V"),
    ("$W(U) = U^2$", "$W(U) = U^3$", r"\frac{d W(U)}{d U} = 2 U"),
    ("$W = U + V$", "$W = U - V$", r"W^2 = U^2 + 2 U V + V^2"),
]
WITHDRAWALS = [
    "We do not assume that FIRST. CUE",
    "It is not known whether FIRST. CUE",
    "Suppose that FIRST. Now suppose instead that SECOND. CUE",
    "Case 1: FIRST. This is easy.\n\nCase 2: SECOND. CUE",
    "**Example.** Let FIRST.\n\n**Example.** Let SECOND. CUE",
    "If FIRST, there is nothing to do. If SECOND, then",
]


@settings(seeded, max_examples=40)
@given(st.sampled_from(NEEDS), st.sampled_from(WITHDRAWALS), namings, st.sampled_from(CUES))
def test_a_step_is_not_verified_once_its_hypothesis_is_gone(need, withdrawal, naming, cue):
    first, second, step = need

    def last_verdict(words):
        text = words.replace("FIRST", first).replace("SECOND", second)
        return verdicts(written(f"{text} $${step}$$", naming, cue))[-1][0]

    assert last_verdict("Suppose that FIRST. CUE") == "proved"
    assert last_verdict(withdrawal) not in VERIFIED
