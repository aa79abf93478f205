import re

import pytest

from prml_sym.check.prose import read_prose
from prml_sym.documents.model import Formula
from prml_sym.documents.project import read_text
from prml_sym.latex.syntax.layout import source_text


class Reading:
    """The prose of a text's last scope, in which `@` stands for a display."""

    def __init__(self, text, path="notes.md"):
        scope = read_text(text.replace("@", "\n$$u = v$$\n"), path).scopes[-1]
        self.formulas = [item for item in scope.items if isinstance(item, Formula)]
        self.prose = read_prose(self.formulas, scope.title, scope.preface)
        self.displays = [number for number, formula in enumerate(self.formulas) if not formula.inline]
        self.last = self.prose.cues[self.displays[-1]] if self.displays else None

    def source(self, number):
        return re.sub(r"\s", "", source_text(self.formulas[number].tokens))

    def cues(self, latex):
        return self.prose.cues[[self.source(n) for n in range(len(self.formulas))].index(latex)]

    def said(self, name, stance="stated"):
        return {each.property for each in self.about(name) if each.stance == stance}

    def about(self, name):
        return [each for each in self.prose.descriptions if name in map(self.source, each.subjects)]

    def reached(self, until):
        """Which displays, counted from 1, come no later than `until`."""
        return [at for at, number in enumerate(self.displays, 1) if until is None or number <= until]

    def topics(self):
        """Those in force at the last display."""
        last = self.displays[-1]
        return {
            c.topic
            for c in self.prose.conventions
            if c.first <= last and (c.until is None or last <= c.until)
        }


@pytest.fixture(scope="session")
def read():
    return Reading
