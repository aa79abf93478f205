"""A bracket with no partner."""

from __future__ import annotations

from collections.abc import Iterator

from prml_sym.check.lint.model import Flaw, Subject
from prml_sym.latex.syntax.cleaning import Tokens, text_at
from prml_sym.latex.syntax.errors import Unbalanced, Unreadable
from prml_sym.latex.syntax.parser import parse
from prml_sym.latex.syntax.pieces import OPERATORS

_OPENERS, _CLOSERS = ("(", "[", r"\{"), (")", "]", r"\}")


def unbalanced_bracket(subject: Subject) -> Iterator[Flaw]:
    link = subject.link
    if subject.fact is not None or _unbalanced((*link.left, *link.sign.tokens, *link.right)) is None:
        return
    for side, may_continue in ((link.left, False), (link.right, subject.may_continue)):
        error = _unbalanced(side)
        if error is None or _is_meant(side, error):
            continue
        may_close_later = may_continue and not error.closer
        if may_close_later and side[-1].text in OPERATORS:
            continue
        # A bracket at either end may enclose the whole link, and two unlike ones may be an interval's.
        encloses = error.token in (*link.left[:1], *link.right[-2:])
        may_open_earlier = side is link.left and not error.opener
        may_be_a_pair = error.opener and error.closer and not _has_a_surplus(side)
        sure = not (may_close_later or may_open_earlier or encloses or may_be_a_pair)
        yield Flaw("unbalanced-bracket", error.message, "sure" if sure else "possible", token=error.token)


def _has_a_surplus(side: Tokens) -> bool:
    """More brackets close than open, so no pairing of unlike ones could account for them."""
    return sum((token.text in _CLOSERS) - (token.text in _OPENERS) for token in side) > 0


def _unbalanced(side: Tokens) -> Unbalanced | None:
    try:
        parse(side)
    except Unreadable as error:
        return error if isinstance(error, Unbalanced) else None
    return None


def _is_meant(side: Tokens, error: Unbalanced) -> bool:
    """Angles pair with bars, an interval may open with ], and TeX may be told that a partner is unseen."""
    texts = [token.text for token in side]
    if error.opener not in ("", *_OPENERS) or error.closer not in ("", *_CLOSERS):
        return True
    squares = [text for text in texts if text in ("[", "]", ",")]
    intervals = (["]", ",", "["], ["]", ",", "]"], ["[", ",", "["])
    if any(squares[at : at + 3] in intervals for at in range(len(squares))):
        return True
    unseen = [
        text
        for at, text in enumerate(texts)
        if text in (r"\left", r"\right") and text_at(side, at + 1) == "."
    ]
    return unseen.count(r"\left") != unseen.count(r"\right")
