import json
from pathlib import Path

import pytest

from prml_sym.documents.project import read_text
from prml_sym.kernel.judge import judge
from prml_sym.latex.reading import read_claims
from prml_sym.latex.syntax.errors import Unreadable
from prml_sym.latex.syntax.layout import lay_out
from prml_sym.latex.tex.tokens import spell, tokenize
from prml_sym.referee import review
from prml_sym.referee.mending import Written, mend

DATA = Path(__file__).parent.parent / "data"
SQUARE = [rf"assume \mathbf{{{name}}} \in \mathbb{{R}}^{{D \times D}}" for name in "AB"]


def written(latex):
    (link,) = lay_out(tokenize(latex))[0].links
    return Written(link.left, link.sign.tokens, link.right)


def checked(latex, given):
    directives = "".join(f"% prml-sym: {text}\n" for text in (*given, "claim"))
    (scope,) = read_text(rf"{directives}\[ {latex} \]", "claim.tex").scopes
    return review(scope, None, judge).steps[-1]


def mended(latex, given=(), **options):
    def trial(link, effort):
        try:
            return judge(read_claims(" ".join(map(spell, link)), given)[0], effort).outcome
        except Unreadable:
            return "unknown"

    return mend(written(latex), trial, **options)


@pytest.mark.parametrize(
    ("wrong", "right", "given"),
    [
        ("(a+b)^2 = a^2 - 2ab + b^2", "(a+b)^2 = a^2 + 2ab + b^2", []),
        ("(a+b)^2 = a^2 + ab + b^2", "(a+b)^2 = a^2 + 2ab + b^2", []),
        ("(a+b)(a-b) = a^2 - b^3", "(a+b)(a-b) = a^2 - b^2", []),
        (
            r"\sum_{n=1}^N (x_n + c) = \sum_{n=1}^N x_n + c",
            r"\sum_{n=1}^N (x_n + c) = \sum_{n=1}^N x_n + Nc",
            [],
        ),
        (r"x_0 + \sum_{n=1}^N x_n = \sum_{n=1}^N x_n", r"x_0 + \sum_{n=1}^N x_n = \sum_{n=0}^N x_n", []),
        (r"x^2 + 1 \le 2x", r"x^2 + 1 \ge 2x", []),
        (
            r"(\mathbf{A}\mathbf{B})^T = \mathbf{A}^T \mathbf{B}^T",
            r"(\mathbf{A}\mathbf{B})^T = \mathbf{B}^T \mathbf{A}^T",
            SQUARE,
        ),
        (
            r"(\mathbf{A}\mathbf{B})^T = \mathbf{B}^T \mathbf{A}",
            r"(\mathbf{A}\mathbf{B})^T = \mathbf{B}^T \mathbf{A}^T",
            SQUARE,
        ),
        (
            r"(\mathbf{A}\mathbf{B})^{-1} = \mathbf{B} \mathbf{A}^{-1}",
            r"(\mathbf{A}\mathbf{B})^{-1} = \mathbf{B}^{-1} \mathbf{A}^{-1}",
            SQUARE,
        ),
        ("k(x, x') = x x", "k(x, x') = x' x", ["define k(x, y) = x y"]),
    ],
)
def test_the_slip_is_undone(wrong, right, given):
    assert mended(wrong, given).suggestion.replace(" ", "") == right.replace(" ", "")


def test_the_edit_is_marked_and_explained():
    found = mended(r"\sum_{m=1}^M (a + b) = Ma - Mb", free_sizes=["M"])
    assert (found.side, found.first.column, found.last.column) == ("right", 27, 27)
    assert found.help == "with + here, this is proved for every M"


@pytest.mark.parametrize("latex", ["x = y", r"(a - b) c^2 = 0", "x^2 + 7 = 0"])
def test_no_edit_that_empties_the_claim_is_offered(latex):
    assert mended(latex) is None


def test_probes_are_counted_and_a_probe_alone_is_not_enough():
    efforts = []

    def trial(link, effort):
        efforts.append(effort)
        return "tested" if len(efforts) == 1 else "refuted"

    assert mend(written("(a+b)^2 = a^2 - ab + b^3"), trial, budget=7) is None
    assert (efforts.count("probe"), efforts.count("full")) == (7, 1)


def test_most_published_slips_get_a_suggestion_and_each_one_holds():
    lines = [
        line
        for name in ("book", "slips")
        for line in (DATA / f"{name}.jsonl").read_text("utf-8").splitlines()
    ]
    cases = [case for case in map(json.loads, lines) if not case["holds"]][::8]
    steps = [(case, checked(case["claim"], case["given"])) for case in cases]
    refuted = [(case, step) for case, step in steps if step.verdict == "refuted"]
    suggestions = [(case, step.suggestion) for case, step in refuted if step.suggestion]
    assert len(suggestions) >= 0.6 * len(refuted) >= 10
    for case, suggestion in suggestions:
        assert checked(suggestion, case["given"]).verdict in ("proved", "tested")
