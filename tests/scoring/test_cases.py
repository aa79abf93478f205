"""The model-labelled claims of tests/data, each as a write-up with `claim`."""

import json
from pathlib import Path

import pytest

from prml_sym import cli
from prml_sym.check.explain import mending
from prml_sym.kernel.judge import judge
from prml_sym.latex.reading import read_claims

DATA = Path(__file__).parent.parent / "data"
CASES = {
    f"{file.stem}/{case['id']}": case
    for file in sorted(DATA.glob("*.jsonl"))
    for case in map(json.loads, file.read_text("utf-8").splitlines())
}
BATCHES, WITH_MENDS = 8, 4


def best(case):
    return "unknown" if case.get("vacuous") else "proved" if case["holds"] else "refuted"


@pytest.mark.parametrize("batch", range(BATCHES))
def test_check_gives_each_claim_its_best_verdict(batch, tmp_path, monkeypatch, capsys):
    names = list(CASES)[batch::BATCHES]
    for number, case in enumerate(map(CASES.get, names)):
        directives = [f"<!-- prml-sym: {text} -->" for text in (*case["given"], "claim")]
        text = "\n".join([*directives, "", "$$", case["claim"], "$$", ""])
        (tmp_path / f"{number}.md").write_text(text, "utf-8")
    monkeypatch.chdir(tmp_path)
    if (
        batch != WITH_MENDS
    ):  # Under `claim` a mend is only advice, and the search for one is most of the work.
        monkeypatch.setattr(mending, "_WHEN_COMPLETE", 0)
    assert cli.main(["check", ".", "--output-format", "json", "--no-cache", "--jobs", "1"]) == 1
    steps = json.loads(capsys.readouterr().out)["steps"]
    found = {names[int(Path(step["path"]).stem)]: step["verdict"] for step in steps}
    assert found == {name: best(CASES[name]) for name in names}
    assert all(step["samples"] > 0 for step in steps if step["verdict"] == "proved")


@pytest.mark.parametrize("name", [name for name, case in CASES.items() if best(case) == "refuted"])
def test_the_prover_does_not_prove_what_is_refuted(name, short_search):
    verdict = judge(read_claims(CASES[name]["claim"], CASES[name]["given"])[0], "audit")
    assert (verdict.outcome, verdict.counterexample is not None) == ("refuted", True), verdict.message
