"""An inverse or a transpose that a misplaced brace has put on the word in a subscript."""

from __future__ import annotations

from collections.abc import Iterator

from prml_sym.check.lint.model import Flaw, Subject
from prml_sym.latex.syntax import tree
from prml_sym.latex.syntax.parser import parse
from prml_sym.latex.syntax.vocabulary import FUNCTION_WORDS


def swallowed_power(subject: Subject) -> Iterator[Flaw]:
    """Sure only where the letter has that word for a label elsewhere: a word may name a map."""
    names = {key.name for key in subject.in_scope}
    rows = (row for side, _ in subject.pairs for row in tree.walk(parse(side.tokens)))
    for item in (tree.scripted(each) for row in rows for each in row):
        label = tree.scripted(item.below[0]) if len(item.below) == 1 else None
        if label is None or not isinstance(item.base, tree.Letter) or not isinstance(label.base, tree.Word):
            continue
        if tree.spelled(label.above) in ("-1", "T", r"\top") and label.base.text not in FUNCTION_WORDS:
            meant, power = f"{item.base.latex}_{{{label.base.latex}}}", tree.spelled(label.above)
            message = f"the power {power} stands inside the subscript of {meant}"
            yield Flaw("swallowed-power", message, "sure" if meant in names else "likely", token=label.token)
