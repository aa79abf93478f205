"""Macros from the configurations of MathJax and KaTeX."""

from pathlib import Path

import pytest
from documents.writeup_helpers import maths, messages

PAGE = "\n\n$$\\w = \\f{x}$$\n"
READ = [r"\mathbf{w}=g(x)"]
TABLE = r"""{w: "\\mathbf{w}", /* One parameter. */ 'f': ['g(#1)', 1],}"""
MATHJAX = f"window.MathJax = {{tex: {{displayMath: [['$$','$$'], ['\\\\[','\\\\]']], macros: {TABLE}}}}};"
SCRIPT = f"<script>\n{MATHJAX}\n</script>"
KATEX = r"""{macros: {"\\w": String.raw`\mathbf{w}`, "\\f": "g(#1)"}}"""
YAML = r"{w: '\mathbf{w}', f: ['g(#1)', 1]}"


@pytest.mark.parametrize(
    "files",
    [
        {"a.md": SCRIPT + PAGE},
        {"a.md": PAGE + SCRIPT},
        {"a.md": f"<script>MathJax.Hub.Config({{TeX: {{Macros: {TABLE}}}}})</script>" + PAGE},
        {"a.md": f"<script>renderMathInElement(document.body, {KATEX})</script>" + PAGE},
        {"a.md": "<script src='/js/setup.js'></script>" + PAGE, "js/setup.js": MATHJAX},
        {"a.md": "---\nmath:\n  '\\w': '\\mathbf{w}'\n  '\\f': {macro: 'g(#1)'}\n---" + PAGE},
        {
            "a.Rmd": "---\nheader-includes:\n- \\def\\w{\\mathbf{w}}\n- \\newcommand{\\f}[1]{g(#1)}\n---"
            + PAGE
        },
        {"a.md": f"\n---\nmacros: {YAML}\t\n---" + PAGE},
        {"a.qmd": f"```{{=html}}\n{SCRIPT}\n```" + PAGE},
        {"a.rst": f".. raw:: html\n\n   <script>{MATHJAX}</script>" + PAGE},
        {
            "a.rst": PAGE,
            "conf.py": r"mathjax3_config = {'tex': {'macros': {'w': r'\mathbf{w}', 'f': ('g(#1)', 1)}}}",
        },
        {"a.rst": PAGE, "conf.py": "m = dict(w='\\mathbf{w}', f=['g(#1)', 1])\nc['TeX']['Macros'] = m"},
        {
            "a.md": PAGE,
            "_config.yml": f"sphinx:\n  config:\n    mathjax3_config:\n      tex:\n        macros: {YAML}",
        },
        {
            "a.qmd": PAGE,
            "_quarto.yml": "format:\n  html:\n    include-in-header:\n    - file: h.html",
            "h.html": SCRIPT,
        },
        {
            "docs/a.md": PAGE,
            "mkdocs.yml": "emoji: !!python/name:os.abort\nextra_javascript: [javascripts/m.js, 'https://example.org/x.js']",
            "docs/javascripts/m.js": MATHJAX,
        },
        {"_posts/a.md": PAGE, "_includes/head/custom.html": SCRIPT},
        {
            "a.md": PAGE,
            "_layouts/post.html": "<div>\n\n    $$\\def\\w{\\mathbf{w}} \\def\\f#1{g(#1)}$$\n</div>",
        },
        {
            "src/a.md": PAGE,
            "book.toml": '[preprocessor.katex]\nmacros = "m.txt"',
            "m.txt": "\\w:\\mathbf{w}\n\\f:g(#1)",
        },
        {"src/a.md": PAGE, "theme/head.hbs": SCRIPT},
        {"docs/a.mdx": PAGE, "docusaurus.config.js": f"export default {{rehypePlugins: [[katex, {KATEX}]]}}"},
    ],
)
def test_macros_are_taken(project, files):
    read = project(files, next(iter(files)))
    assert (maths(read), read.problems) == (READ, ())


@pytest.mark.parametrize(
    "files",
    [
        {"a.md": f"```html\n{SCRIPT}\n```" + PAGE},
        {"a.md": f"<script>\n// {MATHJAX}\n</script>" + PAGE},
        {"a.md": PAGE, "other/_includes/head.html": SCRIPT},
        {"a.md": "<script src='../up.js'></script>" + PAGE, "../up.js": MATHJAX},
        {"a.tex": PAGE, "_includes/head.html": SCRIPT},
    ],
)
def test_macros_that_are_not_the_pages_are_not(project, files):
    assert maths(project(files, next(iter(files)))) == [r"\w=\f{x}"]


def test_a_name_on_which_templates_differ_needs_the_page_to_choose(project):
    files = {"_includes/one.html": SCRIPT, "_includes/two.html": SCRIPT.replace("mathbf", "hat")}
    read = project({**files, "a.md": PAGE, "b.md": "{% include two.html %}" + PAGE})
    assert maths(read) == [r"\w=g(x)", r"\hat{w}=g(x)"]


def test_the_delimiters_of_a_configuration_change_no_reading(project):
    assert maths(project({"a.md": SCRIPT + "\n\nSo $$\\|\\w\\| = 1$$ holds."})) == [r"\|\mathbf{w}\|=1"]


def test_a_configuration_is_never_run(project):
    script = "<script>MathJax = {tex: {macros: {w: build()}}}</script>"
    read = project({"conf.py": "open('ran', 'w')\nmacros = {'f': open('ran', 'w')}", "a.md": script + PAGE})
    ((path, _, severity, message),) = messages(read)
    assert (path, severity, "not plain data" in message, Path("ran").exists()) == (
        "a.md",
        "warning",
        True,
        False,
    )
