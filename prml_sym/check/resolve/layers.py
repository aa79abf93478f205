"""A definition that is typed for the layer l holds of the layers l + 1 and l - 1, and of the last one, too.

Layers differ in size, so each has symbols of its own, and the definition is copied for each.
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from prml_sym.latex.notation.customs import Customs
from prml_sym.latex.notation.usage import Usage
from prml_sym.latex.syntax.cleaning import argument
from prml_sym.latex.syntax.errors import Unreadable
from prml_sym.latex.syntax.layout import Link, Tokens
from prml_sym.latex.syntax.parser import parse
from prml_sym.latex.tex.tokens import retyped

_LABEL = re.compile(r"([(\[]?)(\\ell|[a-zL])([+-]\d)?([)\]]?)(.*)")
_TURNED = re.compile(r"|T|\\top|\\intercal|\\mathsf\{T\}|\\mathrm\{T\}")
_BARE, _LAST = ("l", r"\ell", "L"), "L"
_UNSEEN = (" ", r"\left", r"\right", r"\,")
_MOST_LAYERS = 5


class _Label(NamedTuple):
    letter: str
    shift: int
    start: int
    end: int
    """Of the script's tokens, with its braces."""
    before: str
    after: str


def _labels(tokens: Tokens, subscripts: frozenset[str]) -> Iterator[_Label]:
    for at, token in enumerate(tokens):
        if token.text not in ("^", "_"):
            continue
        inside, end = argument(tokens, at + 1)
        found = _LABEL.fullmatch("".join(each.text for each in inside if each.text not in _UNSEEN))
        if not found or not _TURNED.fullmatch(found[5]) or bool(found[1]) != bool(found[4]):
            continue
        if found[2] in subscripts if token.text == "_" else found[1] or found[2] in _BARE:
            yield _Label(found[2], int(found[3] or 0), at + 1, end, found[1], found[4] + found[5])


def _moved(tokens: Tokens, subscripts: frozenset[str], old: str, new: str, step: int) -> Tokens:
    kept = list(tokens)
    for label in reversed([each for each in _labels(tokens, subscripts) if each.letter == old]):
        shift = f"{label.shift + step:+}".removesuffix("+0")
        typed = f"{{{label.before}{new}{shift}{label.after}}}"
        kept[label.start : label.end] = retyped(typed, tokens[label.start])
    return tuple(kept)


def _typed(tokens: Tokens) -> str:
    return "".join(token.text for token in tokens if token.text not in (*_UNSEEN, "{", "}"))


def _has_derivative(tokens: Tokens) -> bool:
    return any(token.text in (r"\partial", r"\nabla") for token in tokens)


def _subscript_letters(sides: Sequence[Tokens]) -> frozenset[str]:
    usage = Usage(Customs())
    for side in sides:
        with suppress(Unreadable):
            usage.add(parse(side))
    return usage.layers


def copies(links: Sequence[Link], everything: Sequence[Link]) -> dict[Link, list[Link]]:
    """For the first formula of each layer's symbol among `links`, which open chains.

    Only a scope that differentiates has any. A layer with a forward formula of its own gets no copy.
    """
    sides = [side for link in everything for side in (link.left, link.right) if side]
    if not any(map(_has_derivative, sides)):
        return {}
    subscripts = _subscript_letters([side for side in sides if any(token.text == "_" for token in side)])
    layers = dict.fromkeys(label[:2] for side in sides for label in _labels(side, subscripts))
    own = {_typed(link.left) for link in links}
    seen: set[str] = set()
    found: dict[Link, list[Link]] = {}
    for link in links:
        labels = list(_labels(link.left, subscripts))
        if len(labels) != 1 or labels[0].letter == _LAST or _has_derivative(link.left):
            continue
        letter, shift = labels[0][:2]
        if link.sign.kind not in ("=", ":=", "equiv") or _typed(link.left) in seen:
            continue
        seen.add(_typed(link.left))
        others = [each for each in layers if each != (letter, shift) and each[0] in (letter, _LAST)]
        for other, offset in others[:_MOST_LAYERS]:
            left, right = (
                _moved(side, subscripts, letter, other, offset - shift) for side in (link.left, link.right)
            )
            is_slope = _has_derivative(right) and sum(token.text == r"\partial" for token in right) <= 2
            is_within = all(label[:2] in layers for label in _labels(right, subscripts))
            if is_within and _typed(left) not in seen and (is_slope or _typed(left) not in own):
                seen.add(_typed(left))
                found.setdefault(link, []).append(link._replace(left=left, right=right))
    return found
