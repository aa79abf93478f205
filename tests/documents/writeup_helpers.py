"""Short ways to look at what was read."""

from prml_sym.documents.model import Formula
from prml_sym.documents.project import read_text
from prml_sym.latex.tex.tokens import spell


def formulas(writeups):
    items = (
        item for scope in writeups.scopes for item in scope.items if item.place.path not in scope.unreported
    )
    return [item for item in items if isinstance(item, Formula)]


def squeezed(item):
    return spell(item.tokens).replace(" ", "")


def maths(writeups):
    """Each formula without spaces: inline ones after a $, and faulty ones after a !."""
    return [("!" if f.fault else "$" if f.inline else "") + squeezed(f) for f in formulas(writeups)]


def markdown(text):
    return maths(read_text(text, "post.md"))


def tex(text):
    return maths(read_text(text, "notes.tex"))


def signs(writeups):
    return [(t.line, t.column) for f in formulas(writeups) for t in f.tokens if t.text == "="]


def messages(writeups):
    return [(p.place.path, p.place.line, p.severity, p.message) for p in writeups.problems]


def prose(text, path):
    """All of it on one line, with a @ for each formula."""
    found = formulas(read_text(text, path))
    return " ".join(("".join(f"{formula.before} @ " for formula in found) + found[-1].after).split())
