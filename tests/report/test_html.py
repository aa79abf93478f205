import html
import json
import os
import re
import shutil
import subprocess
from html.parser import HTMLParser

import pytest
from report.samples import MARKUP, MIXED, report_full_of

from prml_sym.documents.project import read_text
from prml_sym.report.html import render_html
from prml_sym.report.mathml import as_mathml
from prml_sym.report.model import Report
from prml_sym.report.prose import message
from prml_sym.results import Place, Step


class Elements(HTMLParser):
    def __init__(self, page):
        super().__init__()
        self.found = []
        self.feed(page)

    def handle_starttag(self, tag, attrs):
        self.found.append((tag, dict(attrs)))


@pytest.mark.parametrize(
    "text",
    [
        MARKUP,
        r"\text{<script>alert(1)</script>}",
        r"\text{&#x3C;img src=x onerror=alert(1)&#x3E;}",
        r"\href{javascript:alert(1)}{x}",
        r"\style{position:fixed}{x} \class{step}{y}",
        r'\color{" onclick="x}{y} \hspace{" onclick="x}',
    ],
)
@pytest.mark.parametrize("render", [render_html, lambda report: report._repr_html_()])
def test_users_text_makes_no_element_or_attribute(render, text):
    for tag, attributes in Elements(render(report_full_of(text))).found:
        assert tag not in ("script", "img", "link")
        assert not any(name.startswith("on") or name in ("style", "src") for name in attributes)
        assert attributes.get("href", "#").startswith("#")


def test_formulas_are_typeset():
    assert "<mfrac>" in as_mathml(r"\frac{a}{b} < 1")
    assert "&lt;" in as_mathml(r"\frac{a}{b} < 1")
    assert as_mathml(r"\begin{aligned} a &= b \\ &= c \end{aligned}").count("<mtr>") == 2
    assert "𝐰" in as_mathml(r"{\bf w}")


@pytest.mark.parametrize("latex", [r"\left( x", r"\def\a{\a\a}\a", "{" * 2000 + "x" + "}" * 2000])
def test_what_cannot_be_typeset_is_shown_as_typed(latex):
    assert as_mathml(latex) == f"<code>{latex}</code>"


def test_totals_for_each_file_and_exercise():
    rows = re.findall(r'<tr class="\w+">.*', render_html(MIXED))
    assert [re.sub("(<[^>]*>)+", " ", row).split() for row in rows] == [
        ["post.md", "1", "0", "1", "1", "0"],
        ["Exercise", "1.1", "0", "0", "1", "0", "0"],
        ["book.ipynb", "0", "0", "0", "0", "1"],
    ]


def test_a_mend_is_shown_in_the_typed_text():
    assert "a^2 <del>-</del><ins>+</ins> 2ab" in render_html(MIXED)


def words(page):
    return " ".join(re.sub("<[^>]*>", " ", re.sub("<math.*?</math>", "[math]", page)).split())


def test_it_opens_with_errors_and_suspects_and_then_follows_the_document():
    text = "# On <b>squares</b>\n\nSkipped. For **any** $x$,\n$$a = b$$\nand so\n$$c = d$$\n\n"
    text += "# Cubes\n\nHence\n$$e = f$$"
    verdicts = {4: ("unknown", "suspect"), 6: ("proved",), 11: ("refuted",)}
    steps = tuple(Step(Place("a.md", line, 5), "u = v", *verdict) for line, verdict in verdicts.items())
    page = render_html(Report(steps, scopes=read_text(text, "a.md").scopes))
    top, rest = words(page.partition("<main>")[0]), words(page.partition("<main>")[2])
    assert re.search(r"1 error and 1 suspected slip .*Cubes Hence ✗ .*squares For any \[math\], \? ", top)
    assert re.search(r"On squares .* For any \[math\], \? .* and so ✓ .* Cubes .* Hence ✗", rest)
    assert "Skipped" not in page
    elements = [attributes for _, attributes in Elements(page).found]
    assert {each["href"][1:] for each in elements if "href" in each} <= {each.get("id") for each in elements}


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        (
            r"it holds if x \ge 0 and \frac{a}{b + c} = 1, which is a guess",
            "it holds if [math] and [math], which is a guess",
        ),
        (r"for arbitrary \mathbf{w}, y_{n}, and no more", "for arbitrary [math], and no more"),
        (
            r"say what \mu is with `% prml-sym: define \mu = ...`",
            r"say what [math] is with % prml-sym: define \mu = ...",
        ),
        (
            "the left side is -1 where it's 1",
            "the left side is -1 where it&#x27;s 1",
        ),
    ],
)
def test_messages_are_typeset(text, shown):
    assert words(message(text)) == shown


# The report's own policy forbids scripts, so the clicks come from a page that frames it.
DRIVER = """<iframe src="report.html" onload="
  const page = this.contentDocument;
  const shown = (what) => [...page.querySelectorAll(what)].filter((each) => each.checkVisibility());
  const verdicts = () => shown('main .step').map((each) => each.dataset.verdict);
  const before = verdicts();
  const [top, bottom] = [...page.querySelector('mfrac').children].map((each) => each.getBoundingClientRect());
  page.querySelector('#show-proved').click();
  page.querySelector('#show-unknown').click();
  document.title = JSON.stringify([before, verdicts(), shown('main h2').length, top.bottom <= bottom.top]);
"></iframe>"""


@pytest.mark.skipif(not shutil.which("chromium"), reason="needs Chromium on PATH")
def test_in_a_browser_math_is_laid_out_and_the_filter_works(tmp_path):
    (tmp_path / "report.html").write_text(render_html(MIXED), "utf-8")
    (tmp_path / "driver.html").write_text(DRIVER)
    flags = "--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking"
    flags += " --disable-component-update --disable-sync --allow-file-access-from-files --dump-dom"
    flags += " --no-sandbox" if hasattr(os, "geteuid") and os.geteuid() == 0 else ""
    profile, page = f"--user-data-dir={tmp_path / 'profile'}", (tmp_path / "driver.html").as_uri()
    done = subprocess.run(
        ["chromium", *flags.split(), profile, page], capture_output=True, text=True, timeout=120
    )
    before, after, files, stacked = json.loads(
        html.unescape(re.search("<title>(.*)</title>", done.stdout)[1])
    )
    assert before == ["refuted", "proved", "given", "unknown"]
    assert after == ["refuted", "given"]
    assert files == 1
    assert stacked
