"""A plus or a minus that no term follows."""

from __future__ import annotations

from collections.abc import Iterator

from prml_sym.check.lint.model import Flaw, Subject
from prml_sym.latex.syntax.errors import Unreadable
from prml_sym.latex.syntax.parser import parse
from prml_sym.latex.syntax.tree import Mark


def dangling_sign(subject: Subject) -> Iterator[Flaw]:
    """Only at the end of a side. In brackets or a script it may mark a one-sided limit, as in f(0+)."""
    link = subject.link
    if subject.fact is not None or link.sign.kind not in ("=", ":=", "<", "<=", ">", ">="):
        return
    for side, may_continue in ((link.left, False), (link.right, subject.may_continue)):
        try:
            row = parse(side)
        except Unreadable:
            continue
        if len(row) > 1 and isinstance(last := row[-1], Mark) and last.text in ("+", "-"):
            yield Flaw(
                "dangling-sign",
                f"no term follows the last {last.text}",
                "possible" if may_continue else "sure",
                token=last.token,
            )
