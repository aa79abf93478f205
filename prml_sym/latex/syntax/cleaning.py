"""Token-level chores that layout and parsing share: arguments, and what leaves no mark on the page."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence

from prml_sym.latex.syntax import vocabulary as known
from prml_sym.latex.tex.tokens import Token, retyped, spell, tokenize

Tokens = tuple[Token, ...]
Source = str | Sequence[Token]

_KERNS = known.words(r"\kern \mkern \hskip \mskip")
_DOTS_WITHIN = {r"\vdotswithin": r"\vdots", r"\shortvdotswithin": r"\vdots\\"}
"""Of mathtools. The argument only gives the width to centre in."""
_ABBREVIATION = re.compile(r"\b(s\.t|i\.e|e\.g|w\.r|r\.t|i\.i|i\.d|w\.p|a\.s|a\.e)\b|[a-z]\.[a-z]\.$")
_OPERAND_STARTS = frozenset(
    ("(", "[", r"\left", r"\frac", r"\dfrac", r"\sqrt", r"\sum", r"\nabla")
    + (*known.GREEK, *known.ACCENTS, *known.WORD_COMMANDS)
)
_IN_NUMBERS = {r"\,": "\0", r"\{": "(", r"\}": ")", r"\lbrace": "(", r"\rbrace": ")"}
_GROUPED = re.compile(r"(?<![\d.,_^])(?<!\d, )[1-9]\d{0,2}(?:(?:\{,\}|\0|,)\d{3})++(?!\d|, ?[\d@.])")
_LENGTH = re.compile(r" ?-?(\\[a-zA-Z]+|[\d. ]+(em|ex|pt|mu|mm|cm|in))")


def as_tokens(source: Source) -> Tokens:
    return tokenize(source) if isinstance(source, str) else tuple(source)


def source_text(tokens: Iterable[Token]) -> str:
    """LaTeX that gives these tokens again."""
    return " ".join(spell(tokens).split())


def skip_spaces(tokens: Sequence[Token], at: int) -> int:
    while at < len(tokens) and tokens[at].text == " ":
        at += 1
    return at


def text_at(tokens: Sequence[Token], at: int) -> str:
    """The first token's text from `at` on that is not white space, or nothing at the end."""
    at = skip_spaces(tokens, at)
    return tokens[at].text if at < len(tokens) else ""


def group_end(tokens: Sequence[Token], at: int, opener: str = "{", closer: str = "}") -> int | None:
    """The position after the closer that matches the opener at `at`."""
    depth = 0
    for position in range(at, len(tokens)):
        depth += (tokens[position].text == opener) - (tokens[position].text == closer)
        if depth == 0:
            return position + 1
    return None


def argument(tokens: Sequence[Token], at: int) -> tuple[Tokens, int]:
    """The braced group or single token at `at`, and the position after it. An open group takes the rest."""
    at = skip_spaces(tokens, at + (text_at(tokens, at) == "*" and text_at(tokens, at + 1) == "{"))
    if text_at(tokens, at) != "{":
        return tuple(tokens[at : at + 1]), min(at + 1, len(tokens))
    end = group_end(tokens, at)
    return (tuple(tokens[at + 1 :]), len(tokens)) if end is None else (tuple(tokens[at + 1 : end - 1]), end)


def after_option(tokens: Sequence[Token], at: int) -> int:
    """The position after an option in square brackets, such as the length of a row break."""
    ahead = [token.text for token in tokens[at : at + 12]]
    option = re.match(r"\[( ?-?[\d.]+ ?[a-z]{2} ?|[tbc])\]", "".join(ahead))
    return at + len(option.group()) if option else at


def trimmed(tokens: Sequence[Token]) -> Tokens:
    kept = [at for at, token in enumerate(tokens) if token.text not in known.SPACES]
    return tuple(tokens[kept[0] : kept[-1] + 1]) if kept else ()


def _boxed_symbol(tokens: Sequence[Token], at: int) -> tuple[Tokens, int] | None:
    r"""Old TeX's way to a bold symbol: \mbox{\boldmath $x$} or \mbox{\bf x}."""
    if text_at(tokens, at) != "{" or text_at(tokens, skip_spaces(tokens, at) + 1) not in (
        r"\boldmath",
        r"\bf",
    ):
        return None
    inside, end = argument(tokens, at)
    shown = trimmed([token for token in trimmed(inside)[1:] if token.text not in ("$", r"\(", r"\)")])
    is_symbol = len(shown) == 1 or text_at(inside, 0) == r"\boldmath"
    return (shown, end) if is_symbol else None


def visible(tokens: Sequence[Token]) -> Tokens:
    """Without phantoms, colours and style switches. A horizontal space becomes the nearest named one."""
    kept: list[Token] = []
    at = 0
    while at < len(tokens):
        token, at = tokens[at], at + 1
        if known.FONTS.get(token.text) == "text" and (boxed := _boxed_symbol(tokens, at)):
            kept += [*retyped(r"\mathbf{", token), *boxed[0], *retyped("}", token)]
            at = boxed[1]
        elif token.text in known.INVISIBLE_ARGUMENTS:
            for _ in range(known.INVISIBLE_ARGUMENTS[token.text]):
                at = argument(tokens, at)[1]
        elif token.text == r"\#" and text_at(tokens, at) in ("", r"\\", r"\end", "."):
            continue  # It ends a proof.
        elif token.text in (r"\hspace", r"\mspace"):
            length, at = argument(tokens, at)
            narrow = re.match(r"-|0?\.|0|\d(pt|mu|mm)", source_text(length))
            kept.append(token._replace(text=r"\," if narrow else r"\quad"))
        elif token.text in _KERNS:
            length_typed = _LENGTH.match("".join(later.text for later in tokens[at : at + 12]))
            at += len(tokenize(length_typed.group())) if length_typed else 0
        elif token.text in _DOTS_WITHIN:
            kept += retyped(_DOTS_WITHIN[token.text], token)
            at = argument(tokens, at)[1]
        elif token.text == r"\smash":
            at = after_option(tokens, at)
        elif token.text not in known.INVISIBLE:
            kept.append(token)
    return _without_digit_groups(kept)


def _without_digit_groups(tokens: list[Token]) -> Tokens:
    """Less the separators of 12{,}500, 12\\,500 and 12,500. In brackets a plain comma parts numbers."""
    typed = "".join(
        token.text if len(token.text) == 1 else _IN_NUMBERS.get(token.text, "@") for token in tokens
    )
    dropped: set[int] = set()
    for number in _GROUPED.finditer(typed):
        before = typed[: number.start()]
        is_listed = sum(map(before.count, "([")) > sum(map(before.count, ")]")) or before.endswith("_{")
        if not is_listed or not re.search(r"\d,[1-9]", number[0]):
            dropped.update(at for at in range(*number.span()) if not typed[at].isdigit())
    return tuple(token for at, token in enumerate(tokens) if at not in dropped)


def sign_at(tokens: Sequence[Token], at: int) -> tuple[str, int] | None:
    """The kind of the relation sign that starts at `at`, and the position after it."""
    second = skip_spaces(tokens, at + 1)
    compound = known.COMPOUND_SIGNS.get((tokens[at].text, text_at(tokens, second)))
    if compound:
        return compound, second + 1
    kind = known.SIGNS.get(tokens[at].text)
    return (kind, at + 1) if kind else None


def is_dot_product(tokens: Sequence[Token], at: int) -> bool:
    """Whether the full stop at `at` multiplies: it stands evenly between two operands, and ends no "i.e."."""
    if not 0 < at < len(tokens) - 1 or (tokens[at - 1].text == " ") != (tokens[at + 1].text == " "):
        return False
    before, after = (
        [token.text for token in part if token.text != " "]
        for part in (tokens[max(at - 4, 0) : at][::-1], tokens[at + 1 : at + 5])
    )
    if not before or not after or after[0] == "T" or before[0] in (r"\left", r"\right"):
        return False
    if _ABBREVIATION.search("".join((*before[::-1], ".", *after))):
        return False
    ends = before[0].isalnum() or before[0] in (")", "]", "}", r"\}", "|", "!", "'", *known.GREEK)
    is_font = known.FONTS.get(after[0]) not in (None, "text")
    starts = (after[0].isascii() and after[0].isalpha()) or after[0] in _OPERAND_STARTS or is_font
    return ends and starts


def compound_name(font: str, inside: Sequence[Token]) -> str:
    """The one word of a name such as log-sum-exp or leaky_relu, or nothing for other text in this font."""
    if known.FONTS.get(font) not in ("upright", "text") or len(inside) > 40:
        return ""
    shown = (token.text for token in inside if token.text not in ("{", "}", *known.FONTS))
    parts = re.split(r"-|\\?_| ", "".join(shown))
    if len(parts) < 2 or not all(part.isascii() and part.isalpha() and len(part) > 1 for part in parts):
        return ""
    name = "".join(parts)
    if name in known.NETWORK_WORDS or name.lower() in known.NETWORK_WORDS:
        return name if name in known.NETWORK_WORDS else name.lower()
    if name in ("argmin", "argmax"):
        return name
    return name if font == r"\operatorname" and all(token.text != " " for token in inside) else ""
