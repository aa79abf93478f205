"""A side that lists its entries with spaces for commas, as [x_1 \\; x_2 \\; x_3]^T does."""

from __future__ import annotations

import re

from prml_sym.latex.syntax import vocabulary as known
from prml_sym.latex.syntax.cleaning import Tokens

_WIDE = known.WIDE_SPACES | known.GAPS
_UNSEEN = frozenset(("{", "}", *known.SMALL_SPACES, *known.FONTS, *known.FONT_SWITCHES, *known.ACCENTS))
_SHORT = {r"\top": "T", r"\dots": ":", **dict.fromkeys(_WIDE, " ")}
_ENTRY = r"(?:-?[\d.]+|:|[^\W\d_](?:_\w+)?(?:\^[T\d])?)"
_LIST = re.compile(rf"[(\[] *(?P<entries>{_ENTRY}(?: +{_ENTRY})+) *[)\]](?:\^T)?")


def with_commas(tokens: Tokens) -> Tokens:
    """Only where a product is unlikely: the entries have one letter, or a quad parts them."""
    shown = [at for at, token in enumerate(tokens) if token.text not in _UNSEEN]
    if not shown or tokens[shown[0]].text not in ("(", "["):
        return tokens
    listed = _LIST.fullmatch("".join(_letter(tokens[at].text) for at in shown))
    if listed is None:
        return tokens
    entries = [entry for entry in listed["entries"].split() if entry not in ("0", "1", ":")]
    if len({entry[0] if entry[0].isalpha() else "" for entry in entries}) > 1 and not any(
        token.text in known.GAPS for token in tokens
    ):
        return tokens
    gaps = re.finditer(" +", listed["entries"])
    commas = {shown[listed.start("entries") + gap.start()] for gap in gaps}
    return tuple(token._replace(text=",") if at in commas else token for at, token in enumerate(tokens))


def _letter(text: str) -> str:
    """One character for each token, and a letter for each Greek one."""
    if text in known.GREEK:
        return chr(0x4E00 + sorted(known.GREEK).index(text))
    return _SHORT.get(text) or (text if len(text) == 1 and text != ":" else "?")
