import re
import shlex
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
README = (ROOT / "README.md").read_text("utf-8")
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").glob("*.md"))]


def block(language):
    return re.search(rf"```{language}\n(.*?)```", README, re.DOTALL)[1]


def arguments_for(example):
    return shlex.split(re.search(rf"prml-sym (check docs/examples/{example}[^`\n]*)", README)[1])


def test_the_wrong_step_gets_the_message_shown(run, monkeypatch):
    monkeypatch.chdir(ROOT)
    assert block("markdown") == Path("docs/examples/slip.md").read_text("utf-8")
    assert run(*arguments_for("slip"))[:2] == (1, block("text"))


def test_every_claim_of_the_right_example_is_proved(check, monkeypatch):
    monkeypatch.chdir(ROOT)
    ran = check(*arguments_for("ridge")[1:])
    assert ran.status == 0
    assert [step["verdict"] for step in ran.steps if not step["inline"]] == ["given", *["proved"] * 3]


@pytest.mark.parametrize(
    "page", ["inputs", "words", "notation", "networks", "probability", "expectations", "optimisation"]
)
def test_the_example_that_opens_a_page_is_proved(page, check, tmp_path, monkeypatch):
    text = (ROOT / "docs" / f"{page}.md").read_text("utf-8")
    language, example = re.search(r"```(markdown|latex)\n(.*?)```", text, re.DOTALL).groups()
    file = tmp_path / ("example.tex" if language == "latex" else "example.md")
    file.write_text(example, "utf-8")
    monkeypatch.chdir(tmp_path)
    assert [step["verdict"] for step in check(file.name).steps if not step["inline"]] == ["proved"]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    prose = re.sub(r"```.*?```|`[^`\n]*`", "", page.read_text("utf-8"), flags=re.DOTALL)
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose):
        target = page.parent / path if path else page
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text("utf-8"), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", h).lower().replace(" ", "-") for h in headings]
