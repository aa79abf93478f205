r"""Supplies what hasty typing leaves out: the braces of x^(i), the \text round words, the LaTeX for ->."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

from prml_sym.latex.syntax import vocabulary as known
from prml_sym.latex.syntax.cleaning import Tokens, argument, group_end, text_at
from prml_sym.latex.tex.tokens import Token, retyped

_OPENING_WORDS = known.words(
    "where with when whenever for and then thus hence therefore since because using from let otherwise else "
    "subject such if or iff"
)
_PRODUCTS_TOO = known.words("by as so")
_SMALL_WORDS = (
    known.words("all any some each every the to that of is are we have it not in on") | _PRODUCTS_TOO
)
_WORD = re.compile(r"(?!(?:d[a-z])+$)(?=[a-zA-Z]*[aeiou])[a-zA-Z][a-z]{3,}")
_SET_OFF = known.WIDE_SPACES | known.GAPS
_BEFORE_OPERANDS = known.words(r"+ - * / \cdot \times ^ _ { [ \partial") | known.SIGNS.keys()
_BARE_SCRIPT = re.compile(
    r"\^(?P<signed>-(?:\d+|T))|(?<=e)\^(?P<negative>-[a-z])(?![a-z_^(])"
    r"|[\^_](?P<round>\d0+)(?![\d.])|(?<![\^_]\d)(?<=\d)\^(?P<number>\d\d+)(?![\d.^])"
    r"|(?<=[a-zA-Z@}])_(?P<pair>ij|ji)(?![a-zA-Z])|(?<=∑)_(?P<start>[a-z]=\d)(?=\^)"
)
_STAND_INS = {r"\sum": "∑", r"\prod": "∑"} | {
    name: "♭" for name, font in known.FONTS.items() if font == "bold"
}
_INDEX = r" ?(?:[ijklmnt](?: ?[+-] ?[\dijklmnt])?|:) ?"
_AS_IN_CODE = re.compile(
    r"(?P<to>->)|(?<= )(?P<ne>!=)|(?<=[\w)])(?P<power>\*\*)(?=[\w(])"
    rf"|(?<![a-zA-Z_^{{])(?<![_^] )(?:(?![DEHIPUV])[a-zA-Z]|♭\{{(?![EHI])[a-zA-Z]\}})(?:\^T)?"
    rf"(?P<entry>\[(?:{_INDEX}(?:,{_INDEX})?|\d)\])"
)
_NAMING = known.words(r"\label \tag \ref \eqref")
_IN_LATEX = {"to": r"\to", "ne": r"\ne", "power": "^"}


def _typed(tokens: Sequence[Token]) -> str:
    """One character for each token, and a blank one in labels and in text."""
    typed = [token.text if len(token.text) == 1 else _STAND_INS.get(token.text, "@") for token in tokens]
    end = 0
    for at, token in enumerate(tokens):
        if at >= end and (token.text in _NAMING or known.FONTS.get(token.text) == "text"):
            end = argument(tokens, at + 1)[1]
            typed[at:end] = "@" * (end - at)
    return "".join(typed)


def _from_code(tokens: Tokens) -> Tokens:
    """With LaTeX for a programmer's ->, !=, ** and x[i]."""
    kept = list(tokens)
    for found in reversed(list(_AS_IN_CODE.finditer(_typed(tokens)))):
        start, end = found.span(found.lastgroup or 0)
        if found.lastgroup in _IN_LATEX:
            kept[start:end] = retyped(_IN_LATEX[found.lastgroup], tokens[start])
        else:
            kept[end - 1 : end] = retyped("}", tokens[end - 1])
            kept[start : start + 1] = retyped("_{", tokens[start])
    return tuple(kept)


def as_meant(tokens: Tokens) -> Tokens:
    tokens = _from_code(tokens)
    typed = _typed(tokens)
    wrapped = [(start, end, "{") for start, end in _bare_arguments(tokens, typed)]
    wrapped += [(start, end, r"\text{") for start, end in _bare_phrases(tokens, typed)]
    edges = [
        edge for start, end, opening in wrapped for edge in ((start, opening, start), (end, "}", end - 1))
    ]
    kept = list(tokens)
    for at, text, place in sorted(edges, key=lambda edge: (edge[0], edge[1] != "}"), reverse=True):
        kept[at:at] = retyped(text, tokens[place])
    return tuple(kept)


def _bare_arguments(tokens: Tokens, typed: str) -> Iterator[tuple[int, int]]:
    """TeX would take only the first token of each, which makes no sense there."""
    yield from (found.span(found.lastgroup or 0) for found in _BARE_SCRIPT.finditer(typed))
    for bracket in re.finditer(r"(?<=[\^_@])\(", typed):
        start = bracket.start()
        end = tokens[start - 1].text in ("^", "_", r"\sqrt") and group_end(tokens, start, "(", ")")
        if end and typed.count("{", start, end) == typed.count("}", start, end):
            yield start, end


def _bare_phrases(tokens: Tokens, typed: str) -> Iterator[tuple[int, int]]:
    runs = {run.start(): run[0] for run in re.finditer("[a-zA-Z]{2,}", typed)}
    at = 0
    while runs and at < len(tokens):
        text = tokens[at].text
        if text in known.FONTS or text in ("^", "_", r"\begin", r"\end"):
            at = argument(tokens, at + 1)[1]
        elif text == "{" and text_at(tokens, at + 1) in known.FONT_SWITCHES:
            at = argument(tokens, at)[1]
        elif at in runs and _is_prose(tokens, at, end := _phrase_end(tokens, runs, at), runs[at]):
            yield at, end
            at = end
        else:
            at += 1


def _phrase_end(tokens: Sequence[Token], runs: dict[int, str], at: int) -> int:
    """After the run of letters at `at`, and the words that follow it."""
    while True:
        end = at = at + len(runs[at])
        while at < len(tokens) and tokens[at].text in known.SPACES:
            at += 1
        run = runs.get(at, "")
        is_word = run in _SMALL_WORDS or run in _OPENING_WORDS or _is_long_word(run)
        following = text_at(tokens, at + len(run))
        if not is_word or following in ("^", "_", "(", *known.SIGNS):
            return end


def _is_long_word(run: str) -> bool:
    return bool(_WORD.fullmatch(run)) and run not in known.BARE_WORDS and run not in known.BARE_CALLS


def _is_prose(tokens: Tokens, start: int, end: int, first: str) -> bool:
    """It opens with a linking word, or it is a remark that is set off at the end of a row."""
    before = [token.text for token in tokens[max(start - 12, 0) : start] if token.text != " "]
    is_bracketed = before[-1:] == ["("]
    before = before[: len(before) - is_bracketed]
    shown = next((text for text in reversed(before) if text not in (*known.SPACES, "&")), "")
    following = text_at(tokens, end)
    if shown in _BEFORE_OPERANDS or following in ("^", "_", *known.SIGNS):
        return False
    is_set_off = before[-1:] in ([r"\quad"], [r"\qquad"]) or before[-2:] == ["&", "&"]
    if first.lower() in _OPENING_WORDS and first[1:].islower():
        return is_set_off or not is_bracketed or following in _SET_OFF
    if not is_set_off or shown in ("", r"\\"):
        return False
    if first in _PRODUCTS_TOO:
        return end > start + len(first) or following in known.WIDE_SPACES
    ends_row = following == ")" if is_bracketed else following in ("", r"\\", r"\end")
    return ends_row and _is_long_word(first)
