"""Which file an include means."""

from __future__ import annotations

from pathlib import Path

from prml_sym.documents.files import Files, real
from prml_sym.documents.formats import format_of

_OF_THE_DISTRIBUTION = (
    *("glyphtounicode", "pdfcolor", "supp-pdf", "epsf", "psfig", "xy", "xypic", "amssym", "amstex", "eplain"),
    *("pictex", "prepictex", "postpictex", "tikz", "pstricks", "insbox", "binhex", "colordvi", "miniltx"),
)
_GENERATED = (
    ".bbl",
    ".aux",
    ".ind",
    ".toc",
    ".gls",
    ".pgf",
    ".tikz",
    ".pdf_tex",
    ".eps_tex",
    ".pdf_t",
    ".pstex_t",
)
_OF_PACKAGES = (".sty", ".def", ".fd", ".cfg", ".clo", ".ldf")


def candidates(name: str, including: Path, document: Path, files: Files) -> list[Path]:
    """LaTeX and Quarto look beside the document, and the others beside the including file."""
    if format_of(including, format_of(document)) == "tex":
        names = [name] if format_of(Path(name)) == "tex" else [name + ".tex", name]
        return [folder / name for folder in (document.parent, including.parent, files.root) for name in names]
    beside = [including.parent, document.parent][:: -1 if format_of(document) == "knitr" else 1]
    folders = files.folders_above(document)  # A leading slash starts at the site's root, as a snippet does.
    return [folder / name.lstrip("/") for folder in (folders if name.startswith("/") else beside + folders)]


def locate(name: str, including: Path, document: Path, files: Files) -> Path | None:
    found = next(filter(files.has, candidates(name, including, document, files)), None)
    return real(found) if found else None


def holds_no_writing(name: str) -> bool:
    """Whether TeX finds or makes this file by itself, so that a project is whole without it."""
    return name.removesuffix(".tex") in _OF_THE_DISTRIBUTION or name.endswith((*_GENERATED, *_OF_PACKAGES))
