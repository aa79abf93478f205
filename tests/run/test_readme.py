import re
import shlex
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
README = (ROOT / "README.md").read_text("utf-8")
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").rglob("*.md"))]


def block(language):
    return re.search(rf"```{language}\n(.*?)```", README, re.DOTALL)[1]


def arguments_for(example):
    return shlex.split(re.search(rf"prml-sym (check docs/examples/{example}[^`\n]*)", README)[1])


def test_the_wrong_step_gets_the_message_shown(run, monkeypatch):
    monkeypatch.chdir(ROOT)
    assert block("markdown") == Path("docs/examples/slip.md").read_text("utf-8")
    assert run(*arguments_for("slip"))[:2] == (1, block("text"))
    assert block("text") in Path("docs/guide.md").read_text("utf-8")


def test_every_claim_of_the_right_example_is_proved(check, monkeypatch):
    monkeypatch.chdir(ROOT)
    ran = check(*arguments_for("ridge")[1:])
    assert ran.status == 0
    assert [step["verdict"] for step in ran.steps if not step["inline"]] == ["given", *["proved"] * 3]


EXAMPLES = [
    pytest.param(example, id=f"{page}-{number}")
    for page in ("guide", "notation", "mathematics")
    for number, example in enumerate(
        re.findall(r"```markdown\n(.*?)```", (ROOT / "docs" / f"{page}.md").read_text("utf-8"), re.DOTALL), 1
    )
]


@pytest.mark.parametrize("example", EXAMPLES)
def test_an_example_in_the_manual_is_proved(example, check, tmp_path, monkeypatch):
    (tmp_path / "example.md").write_text(example, "utf-8")
    monkeypatch.chdir(tmp_path)
    assert [step["verdict"] for step in check("example.md").steps if not step["inline"]] == ["proved"]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    prose = re.sub(r"```.*?```|`[^`\n]*`", "", page.read_text("utf-8"), flags=re.DOTALL)
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose):
        target = page.parent / path if path else page
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text("utf-8"), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", h).lower().replace(" ", "-") for h in headings]
