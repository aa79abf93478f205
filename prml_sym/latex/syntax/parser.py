"""Tokens to syntax. Fonts are pushed down to letters, and braces that do not show on the page are dropped."""

from __future__ import annotations

import re
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from itertools import takewhile
from typing import NamedTuple

from prml_sym.input_limits import NESTING, LimitExceeded
from prml_sym.latex.syntax import vocabulary as known
from prml_sym.latex.syntax.brackets import DELIMITERS, Script, nested, unsized
from prml_sym.latex.syntax.cleaning import (
    Tokens,
    after_option,
    argument,
    compound_name,
    group_end,
    is_dot_product,
    sign_at,
    skip_spaces,
    source_text,
    text_at,
    visible,
)
from prml_sym.latex.syntax.errors import Unreadable
from prml_sym.latex.syntax.spaced_lists import with_commas
from prml_sym.latex.syntax.spelling import is_name
from prml_sym.latex.syntax.tree import (
    Command,
    Grid,
    Group,
    Letter,
    Mark,
    Numeral,
    Row,
    Scripted,
    Syntax,
    Word,
    core,
    opener,
    spelled,
)
from prml_sym.latex.tex.tokens import Token

_INFIX = {r"\over": r"\frac", r"\choose": r"\binom"}
_INTEGRALS = {r"\iint": 2, r"\iiint": 3, r"\oint": 1}
_ROW_BREAKS = (r"\\", r"\cr")
_MATH_SHIFTS = ("$", r"\(", r"\)")
_GRID_COMMANDS = (r"\cases", r"\pmatrix", r"\matrix")
_ANNOTATIONS = (r"\overset", r"\underset", r"\stackrel")
_STACKED_ACCENTS = known.spellings(
    {
        r"\widehat": r"\wedge",
        r"\widetilde": r"\sim",
        r"\overline": "-",
        r"\vec": r"\to \rightarrow \rightharpoonup",
    }
)
_UPRIGHT = ("upright", "text")
_LETTER_FONTS = {"text": "upright", "italic": ""}
_BARE_WORD = re.compile("|".join(sorted(known.BARE_WORDS, key=len, reverse=True)))
_AFTER_FACTORS = re.compile("([a-z]{1,2}(?=[A-Z])|[A-Z](?=[a-z]))([A-Za-z]{3,})")
"""As in abCov(X, Y) and Nvar(x), a change of case shows where the word starts."""
_OF_A_MATRIX = re.compile("(tr|Tr|det|diag)([A-Z]*)")
_INFINITY = re.compile(r"([+-]?) ?(?:\\inf|(?<=[+-])inf)")
_OPERATOR_WORDS = ("arg", "lim", "min", "max")
_COEFFICIENTS = (r"\alpha", r"\beta", r"\sigma")
_IGNORED = known.SPACES | {"&"}


class _Style(NamedTuple):
    font: str = ""
    subscript: bool = False
    depth: int = 0

    def within(self, font: str) -> _Style:
        """Of two nested fonts, a special alphabet wins over bold, and bold over upright."""
        kept = self.font.startswith("\\") or (self.font == "bold" and not font.startswith("\\"))
        return self if kept else self._replace(font=font)


@lru_cache(maxsize=4096)
def parse(tokens: Tokens) -> Row:
    try:
        return nested(_Scanner(with_commas(unsized(visible(tokens))), _Style()).items())
    except LimitExceeded as error:
        raise Unreadable(f"the formula is {error}", tokens[0]) from None


class _Scanner:
    """Turns one TeX group into a flat list of items."""

    def __init__(self, tokens: Tokens, style: _Style) -> None:
        NESTING.check(style.depth)
        self.tokens = tokens
        self.style = style._replace(depth=style.depth + 1)
        self.at = 0
        self.found: list[Syntax] = []

    def items(self) -> list[Syntax]:
        while self.at < len(self.tokens):
            token = self.tokens[self.at]
            if token.text in _INFIX:
                below = nested(_Scanner(self.tokens[self.at + 1 :], self.style).items())
                return [Command(token, _INFIX[token.text], (nested(self.found), below))]
            self.found += self._next(token)
        return self.found

    @property
    def _last(self) -> Token:
        return self.tokens[self.at - 1]

    def _next(self, token: Token) -> list[Syntax]:
        text = token.text
        if text == "{":
            return self._braces(token)
        if len(text) == 1 and text.isalpha():
            return self._letters(token)
        if text in "0123456789" or (text == "." and text_at(self.tokens, self.at + 1).isdecimal()):
            return [self._numeral(token)]
        if sign := sign_at(self.tokens, self.at):
            kind, self.at = sign
            return [Mark(token, kind)]
        self.at += 1
        if text in _IGNORED:
            return []
        if text in ("_", "^"):
            style = _Style("", self.style.subscript or text == "_", self.style.depth)
            return [Script(token, text, self._script(token, style), end=self._last)]
        if text == "'":
            return [Script(token, "'")] if self.found else [Mark(token, "'")]
        if text == "." and text_at(self.tokens[self.at : self.at + 1], 0) == ".":
            while text_at(self.tokens[self.at : self.at + 1], 0) == ".":
                self.at += 1
            return [Mark(token, r"\dots", end=self._last)]
        if text == r"\cdot" and (end := _after_run(self.tokens, self.at - 1)):
            self.at = end
            return [Mark(token, r"\dots", end=self._last)]
        if text == "." and is_dot_product(self.tokens, self.at - 1):
            return [Mark(token, r"\cdot")]
        if text in ("#", r"\#"):
            return [Word(token, known.COUNT_SIGN)]
        if text in known.MARKS or text in DELIMITERS:
            return [Mark(token, text)]
        following = text_at(self.tokens, self.at)
        if (
            text in _COEFFICIENTS
            and self.style.font == "bold"
            and (following in known.GREEK or following.isalpha())
        ):
            return [Letter(token, text)]  # It is only caught up in the bold type of what it multiplies.
        if text in known.GREEK:
            return [Letter(token, text, "" if self.style.font in (*_UPRIGHT, "italic") else self.style.font)]
        return self._command(token)

    def _command(self, token: Token) -> list[Syntax]:
        text = token.text
        if text in (r"\ref", r"\eqref"):
            return [Word(token, "".join(filter(str.isalnum, "eq" + source_text(self._tokens(token)))))]
        if text in known.FONTS:
            self.at += text == r"\operatorname" and text_at(self.tokens[self.at : self.at + 1], 0) == "*"
            start = self.at
            if name := compound_name(text, self._tokens(token)):
                return self._word(token, name)
            self.at = start
            inside = self._argument(token, self.style.within(known.FONTS[text]))
            return self._operator_name(token, inside) if text == r"\operatorname" else inside
        if text in known.FONT_SWITCHES:
            self.style = self.style.within(known.FONT_SWITCHES[text])
            return []
        if text in _MATH_SHIFTS:
            self.style = self.style._replace(font="" if self.style.font == "text" else "text")
            return []
        if text in known.ACCENTS:
            return [_accented(token, known.ACCENTS[text], self._row(token))]
        if text in known.WORD_COMMANDS:
            return self._word(token, text[1:])
        if text in (r"\frac", r"\binom"):
            return [Command(token, text, (self._row(token), self._row(token)), end=self._last)]
        if text == r"\sqrt":
            degree = self._degree()
            return [Command(token, text, (self._row(token), *degree), end=self._last)]
        if text in _INTEGRALS:
            return [Mark(token, r"\int")] * _INTEGRALS[text]
        if text == r"\prime":
            return [Mark(token, "'")]
        if text in _ROW_BREAKS:
            self.at = after_option(self.tokens, self.at)
            return [Mark(token, ",")] if self.style.subscript else []
        return self._construction(token)

    def _construction(self, token: Token) -> list[Syntax]:
        text = token.text
        if text == r"\begin":
            return self._environment(token)
        if text in _GRID_COMMANDS:
            return [self._grid(token, text[1:], self._tokens(token))]
        if text in (r"\underbrace", r"\overbrace"):
            inside = self._argument(token, self.style)
            if text_at(self.tokens, self.at) in ("_", "^"):
                self.at = skip_spaces(self.tokens, self.at) + 1
                self._tokens(token)
            return inside
        if text in _ANNOTATIONS:
            note, base = self._tokens(token), self._argument(token, self.style)
            if text != r"\underset" and (accent := _STACKED_ACCENTS.get(source_text(note))):
                return [_accented(token, accent, nested(base))]
            is_mean = text == r"\underset" and len(base) == 1 and getattr(base[0], "letter", "") == "E"
            if not base or not (is_mean or isinstance(base[-1], Word)):
                return base
            if len(base) == 1 and isinstance(base[0], Word) and base[0].text in ("min", "max"):
                base = self._word(base[0].token, base[0].text)  # It may follow an arg.
            return [*base, Script(token, "_", nested(_Scanner(note, self.style).items()))]
        if text == r"\atop" and self.style.subscript:
            return [Mark(token, ",")]
        if text == r"\substack":
            return self._argument(token, self.style)
        if text in (r"\tag", r"\label"):
            self._tokens(token)
            return []
        if text == "}":
            raise Unreadable("the brace } closes nothing", token)
        raise Unreadable(f"{text} is not a known {'command' if text[0] == chr(92) else 'symbol'}", token)

    def _tokens(self, owner: Token) -> Tokens:
        """The next argument. A command that takes arguments of its own brings them along."""
        start = self.at = skip_spaces(self.tokens, self.at)
        first = text_at(self.tokens, start)
        if first in ("", "}", "^", "_"):
            raise Unreadable(f"{owner.text} lacks an argument", owner)
        if first == "{" and group_end(self.tokens, start) is None:
            raise Unreadable("the brace { is never closed", self.tokens[start])
        if first == "*" and owner.text in ("^", "_"):
            self.at += 1
            return self.tokens[start : self.at]
        wanted = 1
        while wanted and self.at < len(self.tokens):
            text = text_at(self.tokens, self.at)
            inside, self.at = argument(self.tokens, self.at)
            takes_one = text in known.FONTS or text in known.FONT_SWITCHES or text in known.ACCENTS
            wanted += 2 * (text == r"\frac") + (takes_one or text == r"\sqrt") - 1
        return inside if first == "{" else self.tokens[start : self.at]

    def _argument(self, owner: Token, style: _Style) -> list[Syntax]:
        return _Scanner(self._tokens(owner), style).items()

    def _row(self, owner: Token) -> Row:
        return nested(self._argument(owner, self.style))

    def _script(self, owner: Token, style: _Style) -> Row:
        """A script that is no formula, such as a piece of prose, can still serve as a label."""
        tokens = self._tokens(owner)
        if infinity := _INFINITY.fullmatch(source_text(tokens)):
            return (*(Mark(owner, sign) for sign in infinity[1]), Mark(owner, r"\infty"))
        try:
            return nested(_Scanner(tokens, style).items())
        except Unreadable:
            if not style.subscript or not any(known.FONTS.get(token.text) == "text" for token in tokens):
                raise
            return (Word(owner, "".join(token.text for token in tokens if token.text.isalnum())),)

    def _degree(self) -> tuple[Row, ...]:
        start = skip_spaces(self.tokens, self.at)
        end = group_end(self.tokens, start, "[", "]") if text_at(self.tokens, start) == "[" else None
        if end is None:
            return ()
        self.at = end
        return (nested(_Scanner(self.tokens[start + 1 : end - 1], self.style).items()),)

    def _braces(self, token: Token) -> list[Syntax]:
        inside = self._argument(token, self.style)
        before = self.found[-1] if self.found else None
        takes_argument = isinstance(before, Word) and before.text in known.FUNCTION_WORDS
        opens = bool(inside) and isinstance(inside[0], Mark) and inside[0].text in DELIMITERS
        several = sum(not isinstance(item, Script) for item in inside) > 1
        if takes_argument and several and not opens:
            return [Group(token, "{", nested(inside), "}")]
        owner = next((item for item in reversed(self.found[-3:]) if not isinstance(item, Script)), None)
        if owner == Mark(token, r"\sum") and any(
            item in (Mark(token, "+"), Mark(token, "-")) for item in inside[1:]
        ):
            with suppress(Unreadable):  # Braces after a sum show how far the author means it to reach.
                return [Group(token, "{", nested(inside), "}")]
        if not inside and text_at(self.tokens, self.at) == "_":
            if _opens_binomial(self.tokens, self.at):
                return [Mark(token, "{}")]
            if isinstance(before, Letter | Word):
                return []
        if not inside and text_at(self.tokens, self.at) in ("^", "_") and not _takes_scripts(before):
            return [Mark(token, "{}")]
        return inside

    def _numeral(self, token: Token) -> Numeral:
        end = self.at
        while end < len(self.tokens) and self.tokens[end].text in "0123456789.":
            end += 1
        typed = re.match(r"\d*\.\d+|\d+", "".join(digit.text for digit in self.tokens[self.at : end]))
        if typed is None:
            raise Unreadable("a full stop stands inside the formula", token)
        beside = (text_at(self.tokens, max(self.at - 1, 0)), text_at(self.tokens, self.at + typed.end()))
        self.at += typed.end()
        counts = any(text in ("+", "-", "/") for text in beside)  # As in \mathbf{A^{-1}}.
        bold = self.style.font in ("bold", r"\mathbb") and not counts
        return Numeral(token, typed.group(), bold, end=self._last)

    def _letters(self, token: Token) -> list[Syntax]:
        start = self.at
        is_letter = str.isalpha if token.text.isascii() else str.isalnum
        while self.at < len(self.tokens) and is_letter(self.tokens[self.at].text):
            self.at += 1
        run = self.tokens[start : self.at]
        text = "".join(letter.text for letter in run)
        font = self.style.font
        if not text.isascii() or (
            font in (*_UPRIGHT, r"\mathsf") and len(text) > 1 and not _is_differential(text)
        ):
            return self._word(token, text)
        if font == r"\mathcal" and len(text) > 1 and text in known.SCRIPT_WORDS:
            return self._word(token, text)
        letters: list[Syntax] = [Letter(one, one.text, _LETTER_FONTS.get(font, font)) for one in run]
        if self.style.subscript or len(text) == 1:
            return letters
        following = (
            each.text for each in self.tokens[self.at : self.at + 4] if each.text not in known.SPACES
        )
        is_called = next(following, "") in ("(", "[", r"\{")
        if text in known.BARE_CALLS and is_called:
            return self._word(token, text)
        if text in _OPERATOR_WORDS or (text in known.BARE_OPERATORS and text_at(self.tokens, self.at) == "_"):
            return self._word(token, text)
        is_cosine = text == "cost" and re.search("sin|dt", "".join(each.text for each in self.tokens))
        if is_name(text) and font in ("", "italic") and not is_cosine:
            return self._word(token, text)
        if text[0] == "d" and len(text) > 3 and is_name(text[1:]) and not font:
            return [letters[0], *self._word(run[1], text[1:])]
        of_matrix = _OF_A_MATRIX.fullmatch(text)
        if of_matrix and (of_matrix[2] or _opens_matrix(text_at(self.tokens, self.at))):
            self.at = start + len(of_matrix[1])
            return self._word(token, of_matrix[1])
        if text in known.SIDE_WORDS or (font in ("italic", "bold") and text in known.BARE_CALLS - {"St"}):
            return self._word(token, text)
        if is_called and (call := _AFTER_FACTORS.fullmatch(text)) and call[2] in known.BARE_CALLS:
            return letters[: call.end(1)] + self._word(run[call.end(1)], call[2])
        if bare := _BARE_WORD.search(text):
            self.at = start + bare.end()
            return letters[: bare.start()] + self._word(run[bare.start()], bare[0])
        return letters

    def _word(self, token: Token, text: str) -> list[Syntax]:
        if text in known.CONSTANT_WORDS and text_at(self.tokens, self.at) == ".":
            self.at = skip_spaces(self.tokens, self.at) + 1
        if text in ("max", "min") and self.found and self.found[-1] == Word(token, "arg"):
            return [Word(self.found.pop().token, "arg" + text, end=self._last)]
        return [Word(token, text, end=self._last)]

    def _operator_name(self, token: Token, inside: list[Syntax]) -> list[Syntax]:
        parts = [item.text for item in inside if isinstance(item, Word)]
        return self._word(token, "".join(parts)) if inside and len(parts) == len(inside) else inside

    def _environment(self, token: Token) -> list[Syntax]:
        end = group_end(self.tokens, self.at - 1, r"\begin", r"\end")
        name = source_text(self._tokens(token)).rstrip("*")
        if end is None or end <= self.at:
            raise Unreadable(f"the environment {name} is never ended", token)
        self.at = after_option(self.tokens, self.at)
        if name in ("array", "subarray", "alignedat"):
            self._tokens(token)
        body, self.at = self.tokens[self.at : end - 1], argument(self.tokens, end)[1]
        if name == "subarray":
            return _Scanner(body, self.style).items()
        return [self._grid(token, name, body)]

    def _grid(self, token: Token, name: str, body: Tokens) -> Grid:
        lines: list[list[Row]] = [[]]
        depth = start = 0
        is_ruled = False
        for at, text in enumerate([*(part.text for part in body), r"\\"]):
            depth += (text in ("{", r"\begin")) - (text in ("}", r"\end"))
            if depth == 0 and (text == "&" or text in _ROW_BREAKS):
                cell = _Scanner(body[start:at], self.style).items()
                cell = cell if name.endswith("cases") else _as_entry(cell)
                kept = cell if name.endswith("cases") else _without_rules(cell)
                is_ruled |= len(kept) < len(cell)
                lines[-1].append(nested(kept))
                start = at + 1 if text == "&" else after_option(body, at + 1)
                lines += [[]] * (text != "&")
        lines = [list(filter(None, line)) for line in lines] if is_ruled else lines
        return Grid(token, name, tuple(tuple(line) for line in lines if any(line)), end=self._last)


def _as_entry(cell: list[Syntax]) -> list[Syntax]:
    """A lone dot is one of an ellipsis, and a last comma only parts the cells."""
    last = cell[-1] if cell else None
    if isinstance(last, Mark) and len(cell) == 1 and last.text in (".", r"\cdot", ":"):
        return [replace(last, text=r"\dots")]
    return cell[:-1] if isinstance(last, Mark) and last.text == "," else cell


def _without_rules(cell: list[Syntax]) -> list[Syntax]:
    """Less the strokes that draw a row as - x - and a column between bars."""
    marks = [item.text if isinstance(item, Mark) else "" for item in cell]
    if marks in (["|"], [r"\mid"]) or set(marks) == {"-"}:
        return []
    if marks[:1] == marks[-1:] == ["-"]:
        inner = [at for at, text in enumerate(marks) if text != "-"]
        return cell[inner[0] : inner[-1] + 1]
    return cell


def _after_run(tokens: Tokens, at: int) -> int:
    """The position after three or more of the token at `at`, or 0."""
    run = takewhile(lambda place: tokens[place].text in (tokens[at].text, " "), range(at, len(tokens)))
    shown = [place for place in run if tokens[place].text != " "]
    return shown[-1] + 1 if len(shown) > 2 else 0


def _opens_matrix(text: str) -> bool:
    is_letter = len(text) == 1 or text in known.GREEK
    return (is_letter and text.lstrip("\\")[:1].isupper()) or known.FONTS.get(text) == "bold"


def _is_differential(text: str) -> bool:
    return len(text) == 2 and text[0] == "d"


def _opens_binomial(tokens: Tokens, at: int) -> bool:
    """The subscript at `at` is the n of nCk."""
    after = skip_spaces(tokens, argument(tokens, at + 1)[1])
    return "C" in (
        token.text for token in argument(tokens, after + (text_at(tokens, after) in known.FONTS))[0]
    )


def _takes_scripts(item: Syntax | None) -> bool:
    """After a script, an empty group only makes room for another one."""
    return isinstance(item, Script)


def _is_one_symbol(accent: str, item: Scripted) -> bool:
    """The estimate of a variance is the square of the deviation's. A bar over a square is another mean."""
    is_variance = core(item).latex == r"\sigma" and spelled(item.above) == "2"
    is_label = spelled(item.above) in ("", "T", r"\top", "*") or (
        len(item.above) == 1 and opener(item.above[0]) == "("
    )
    return is_label or (is_variance and accent in (r"\widehat", r"\widetilde"))


def _accented(token: Token, accent: str, row: Row) -> Syntax:
    """An accent over a letter, even with its subscript, makes a new letter."""
    only = row[0] if len(row) == 1 else None
    if isinstance(only, Letter):
        return replace(only, accents=(*only.accents, accent))
    if isinstance(only, Scripted) and isinstance(core(only), Letter) and _is_one_symbol(accent, only):
        return replace(only, base=_accented(token, accent, (only.base,)))
    if isinstance(only, Numeral) and accent == r"\vec":
        return replace(only, bold=True)
    if accent == r"\underline" and row:
        return Group(token, "{", row, "}")
    return Command(token, accent, (row,))
