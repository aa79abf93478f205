from dataclasses import replace

import pytest

from prml_sym.documents import scans
from prml_sym.documents.project import Options, read_writeups

BOOK = {
    "main.tex": r"\documentclass{book}\newcommand{\side}{x}\begin{document}"
    r"\input{one}\input{two}\input{three}\end{document}",
    "one.tex": r"\section{One} $$u = \side$$",
    "two.tex": r"\newcommand{\other}{y} \section{Two} $$v = \other$$",
    "three.tex": r"\section{Three} $$w = \other \div 2$$",
}


@pytest.mark.parametrize(
    ("name", "old", "new", "spared"),
    [
        ("one.tex", "u =", "\n\nu = 2", {"three.tex"}),
        ("three.tex", "w", "z", {"one.tex"}),
        ("two.tex", "{y}", "{z}", {"one.tex"}),
        ("main.tex", "{x}", "{z}", set()),
        ("main.tex", r"\begin", r"\usepackage{physics}\begin", set()),
    ],
)
def test_a_file_is_scanned_again_only_if_it_may_read_differently(
    tmp_path, monkeypatch, name, old, new, spared
):
    for file, text in BOOK.items():
        (tmp_path / file).write_text(text)
    paths, options = [tmp_path / "main.tex"], Options(tmp_path, scans=scans.Scans())
    before = read_writeups(paths, options)
    (tmp_path / name).write_text(BOOK[name].replace(old, new))
    scanned, scanner = set(), scans.TexScanner
    monkeypatch.setattr(
        scans, "TexScanner", lambda source, macros: scanned.add(source.text) or scanner(source, macros)
    )
    after = read_writeups(paths, options)
    assert after == read_writeups(paths, replace(options, scans=None))
    assert after.scopes != before.scopes
    assert {file for file in BOOK if (tmp_path / file).read_text() not in scanned} == spared
