"""Cuts a formula, outside all brackets, into mathematics, relation signs, prose and breaks."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from itertools import accumulate, dropwhile, takewhile
from typing import Literal, NamedTuple

from prml_sym.latex.syntax import vocabulary as known
from prml_sym.latex.syntax.as_meant import as_meant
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
    trimmed,
    visible,
)
from prml_sym.latex.tex.tokens import Token

OPERATORS = known.words(r"+ - \times \cdot / \pm \mp")
_STACKS = known.words(
    "aligned alignedat split gathered align alignat gather eqnarray equation multline multlined flalign"
)
_WITH_COLUMNS = ("alignedat", "alignat", "array")
_OPENERS = known.words(r"( [ \{ \lbrace \lbrack \[ \langle \lang")
_CLOSERS = known.words(r") ] \} \rbrace \rbrack \] \rangle \rang")
_SIZED = known.SIZES | {r"\left", r"\right", r"\middle"}
_ANNOTATIONS = (r"\overset", r"\stackrel", r"\underset")
_PUNCTUATION = known.words(", ; . 、 。")
_DOTS = known.words(r"\dots \ldots \cdots \cdot .")
_SPACING = r"(?:(?: |\\[,;: ]|\\q?quad|~|&)\0)*+"
_LEADER = r"(?:\\[lc]?dots\0|(?:(?:\\cdot|\.)\0){2,}+)"
_NUMBER = re.compile(
    rf"(?:{_SPACING}(?:{_LEADER}{_SPACING})++|(?: \0)?(?:\\[; ]|\\q?quad|~|&)\0{_SPACING})"
    rf"(?:(?=\\tag\0)|(?P<number>\(\0(?:[\d.*]\0)++(?:[a-z']\0)?\)\0)(?={_SPACING}(?:\\\\\0|\Z)))"
)
"""Over tokens that each end in a null: dots or a wide space, and then a number in brackets or a tag."""
_FIRST_MARK = re.compile(r"(?P<said>\d\d?\.|(?:\d\d?|[a-h])\))(?= ?(?:\\[; ]|\\q?quad|~))")
_LAST_MARK = re.compile(
    r"(?:\\q?quad| )+(?:-{2,} ?)?(?P<said>\((?:[a-h]|[iv]{1,4}|[A-Z]\.\d+|[Ee]qn?\.? ?[\d.]+|[\d.]+"
    r"|\\(?:star|ast|dagger))\)"
    r"|\[\d+\]|Q\.?E\.?D\.?|\\(?:text|math)bf\{Q\.?E\.?D\.?\})(?= ?(?:\\\\|$))"
)
_REASON = re.compile(r"\\because|\\\w+ ?\{ ?(since|because|by|using|from|as|なぜなら|因为|由)")
_WHERE = re.compile(r"(\\\w+ ?\{ ?)?(where|with|here|ここで|ただし|但し|其中)")
_LABEL = re.compile(r"\(?(\\?[A-Za-z]|\\[A-Za-z]+)(_\w+)?\)?")
_MODEL = re.compile(r"[HMm](_\w+)|[Hm]")
"""The name of a hypothesis or a model, which the row describes and does not assert."""
_BARS = ("|", r"\mid", r"\vert")
_LINKING_WORDS = known.words("and or if for where with so thus hence then otherwise when since iff as by")
_ADVERBS = known.words("therefore also now finally similarly consequently likewise which this it")
_ACRONYM = re.compile(r"(?!QED|IID)[A-Z]{2,5}")


class Sign(NamedTuple):
    kind: str
    tokens: Tokens
    note: str = ""
    """What is written over or under it."""
    skips: bool = False
    """Dots before it stand for more links of its kind."""

    @property
    def token(self) -> Token:
        return self.tokens[0]


class Piece(NamedTuple):
    role: Literal["math", "sign", "row", "gap", "comma", "arrow", "label", "prose", "tag"]
    tokens: Tokens
    row: int
    text: str = ""
    sign: Sign | None = None
    aligned: bool = False
    """A sign that follows an alignment mark."""
    aside: bool = False
    """A bracketed remark, set off from what it follows."""


def _is_row_sign(tokens: Sequence[Token], at: int) -> bool:
    return tokens[at].text == "&" and text_at(tokens, at + 1) in known.SIGNS


def is_modulus(tokens: Sequence[Token], at: int) -> bool:
    r"""Whether `\pmod`, or the word "mod" in a font and perhaps in brackets, starts at `at`."""
    skipped = ("(", "{", r"\left", *known.FONTS, *known.FONT_SWITCHES)
    ahead = dropwhile(skipped.__contains__, (token.text for token in tokens[at : at + 16]))
    start = next(ahead, "")
    typed = start + "".join(takewhile(str.isalpha, ahead))
    return start in (r"\pmod", r"\mod") or typed in known.MODULUS_WORDS and tokens[at].text != start


def _is_foreign(token: Token) -> bool:
    return not token.text.isascii() and token.text.isalpha()


def _hard_pairs(tokens: Sequence[Token]) -> dict[int, int]:
    """Where each brace and each environment ends."""
    ends: dict[int, int] = {}
    braces: list[int] = []
    environments: list[int] = []
    for at, token in enumerate(tokens):
        opened = braces if token.text in "{}" else environments
        if token.text in ("{", r"\begin"):
            opened.append(at)
        elif token.text in ("}", r"\end") and opened:
            ends[opened.pop()] = at
    return ends


def _flattened(tokens: Tokens) -> Tokens:
    """Without the environments and braces that only arrange statements."""
    ends = _hard_pairs(tokens)
    dropped: set[int] = set()
    begun = False
    at = 0
    while at < len(tokens):
        text, end = tokens[at].text, ends.get(at)
        if text == r"\begin" and end is not None:
            name_tokens, start = argument(tokens, at + 1)
            name = source_text(name_tokens).rstrip("*")
            system = not begun and name in ("array", "cases", "dcases")
            if name in _STACKS or (system and any(token.text in known.SIGNS for token in tokens[start:end])):
                start = after_option(tokens, start)
                start = argument(tokens, start)[1] if name in _WITH_COLUMNS else start
                after = argument(tokens, end + 1)[1]
                dropped.update(range(at, start), range(end, after), _system_brace(tokens, at, after))
                at = start
                continue
        if text == "{" and end is not None and not begun and _holds_statement(tokens, at, ends):
            dropped.update((at, end))
        elif end is not None:
            at, begun = end, True
        elif text == r"\\" or text in known.ARROWS:
            begun = text.startswith(r"\x")  # Its braces hold a note.
        elif at not in dropped and text not in known.SPACES and text not in (r"\left", r"\{", "&"):
            begun = True
        at += 1
    return tuple(token for at, token in enumerate(tokens) if at not in dropped)


def _holds_statement(tokens: Tokens, start: int, ends: dict[int, int]) -> bool:
    at = start + 1
    while at < ends[start] and tokens[at].text not in (*known.SIGNS, r"\begin"):
        at = ends.get(at, at) + 1
    return at < ends[start] and text_at(tokens, ends[start] + 1) not in ("^", "_")


def _system_brace(tokens: Tokens, start: int, end: int) -> list[int]:
    """The positions of the brace that gathers a system of equations, and of its unseen partner."""
    before = [at for at in range(max(start - 4, 0), start) if tokens[at].text != " "][-2:]
    after = [at for at in range(end, min(end + 4, len(tokens))) if tokens[at].text != " "][:2]
    shown = [tokens[at].text for at in (*before, *after)]
    return (
        [*before, *after]
        if shown in ([r"\left", r"\{", r"\right", "."], [r"\left", ".", r"\right", r"\}"])
        else []
    )


def _all_pairs(tokens: Tokens) -> dict[int, int]:
    """Brackets too. One that is still open at an aligned sign is a slip, and hides nothing."""
    ends = _hard_pairs(tokens)
    opened: list[int] = []
    at = 0
    while at < len(tokens):
        text = tokens[at].text
        before = tokens[at - 1].text if at else ""
        if at in ends:
            at = ends[at]
        elif text in _OPENERS or (text == "<" and before == r"\left"):
            opened.append(at)
        elif opened and (text in _CLOSERS or (text == ">" and before == r"\right")):
            ends[opened.pop()] = at
        elif _is_row_sign(tokens, at) or (text == r"\\" and text_at(tokens, at + 1) == "="):
            opened.clear()
        at += 1
    return ends


def _sign(tokens: Sequence[Token], at: int) -> tuple[Sign, int] | None:
    text = tokens[at].text
    if text in _ANNOTATIONS:
        note, middle = argument(tokens, at + 1)
        base, end = argument(tokens, middle)
        base = trimmed(base)
        if not base or base[0].text not in known.SIGNS:
            return None
        said = "".join(token.text for token in note if token.text not in (*known.FONTS, "{", "}", r"\rm"))
        defines = re.fullmatch(r"\s*(def\.?|\\Delta|\\triangle)\s*", said) and base[0].text == "="
        return Sign(":=" if defines else known.SIGNS[base[0].text], base, said.strip()), end
    if text == "{" and text_at(tokens, at + 1) in known.SIGNS and text_at(tokens, at + 2) == "}":
        return _sign(tokens, skip_spaces(tokens, at + 1)) and (
            Sign(known.SIGNS[text_at(tokens, at + 1)], argument(tokens, at)[0]),
            argument(tokens, at)[1],
        )
    if text == "{" and (inside := trimmed(argument(tokens, at)[0])) and _is_independence(inside):
        return Sign("other", inside), argument(tokens, at)[1]
    if text in known.INDEPENDENCE_SIGNS:  # In a script \perp is a label, and no sign.
        typed = takewhile(lambda token: token.text in (text, *known.SPACES), tokens[at : at + 24])
        whole = trimmed(list(typed))
        return Sign("other", whole), at + len(whole)
    found = sign_at(tokens, at)
    if found is None or (at and tokens[at - 1].text in _SIZED):
        return None
    kind, end = found
    sign = Sign(kind, tuple(tokens[at:end]))
    if text in (r"\xrightarrow", r"\xlongequal"):
        below = group_end(tokens, end, "[", "]") if text_at(tokens, end) == "[" else None
        under = tokens[end + 1 : below - 1] if below else ()
        over, end = argument(tokens, below or end)
        sign = sign._replace(note=source_text(under or over)) if kind == "to" else sign
        sign = sign._replace(tokens=(sign.token._replace(text="="),)) if kind == "=" else sign
    return sign, end


def _is_independence(tokens: Sequence[Token]) -> bool:
    shown = [token.text for token in tokens if token.text not in (*known.SPACES, r"\not")]
    return len(shown) > 1 and known.INDEPENDENCE_SIGNS.issuperset(shown)


def signs_within(tokens: Sequence[Token], *, only_in_grids: bool = False) -> Iterator[Sign]:
    """The relation signs at any depth, but not those in scripts."""
    grids = at = 0
    while at < len(tokens):
        text = tokens[at].text
        grids += (text in (r"\begin", r"\cases")) - (text == r"\end")
        found = _sign(tokens, at)
        if found and (grids > 0 or not only_in_grids):
            yield found[0]
        at = found[1] if found else argument(tokens, at + 1)[1] if text in "_^" else at + 1


def pieces(tokens: Sequence[Token]) -> list[Piece]:
    return _Cutter(_flattened(_with_angles(_with_arrows(as_meant(visible(tokens)))))).cut()


def _with_arrows(tokens: Tokens) -> Tokens:
    """With one token for an arrow that is typed as => or <=>."""
    typed = "".join(token.text if token.text in ("<", "=", ">") else " " for token in tokens)
    kept = list(tokens)
    for arrow in reversed(list(re.finditer("<?=+>", typed))):
        text = r"\iff" if arrow[0][0] == "<" else r"\implies"
        kept[arrow.start() : arrow.end()] = [kept[arrow.start()]._replace(text=text)]
    return tuple(kept)


def _with_angles(tokens: Tokens) -> Tokens:
    """An inner product that is typed as <x, y> gets brackets of its own."""
    shown = [(at, token.text) for at, token in enumerate(tokens) if token.text not in (*known.SPACES, "&")]
    signs = [place for place, (_, text) in enumerate(shown) if text in known.SIGNS or text == r"\\"]
    kept = list(tokens)
    for start, end in zip(signs, signs[1:], strict=False):
        if (shown[start][1], shown[end][1]) != ("<", ">") or all(text != "," for _, text in shown[start:end]):
            continue
        before = shown[start - 1][1] if start else "="
        after = shown[end + 1][1] if end + 1 < len(shown) else "="
        if before in ("=", "(", "{", *OPERATORS) or (before.isdigit() and after in ("=", "+", ")", "}")):
            for (at, _), text in ((shown[start], r"\langle"), (shown[end], r"\rangle")):
                kept[at] = kept[at]._replace(text=text)
    return tuple(kept)


class _Cutter:
    def __init__(self, tokens: Tokens) -> None:
        self.tokens = tokens
        self.ends = _all_pairs(tokens)
        self.found: list[Piece] = []
        self.math: list[Token] = []
        self.row = 0
        self.previous = ""
        """The last token that shows, or nothing after a break."""

    def cut(self) -> list[Piece]:
        at = 0
        while at < len(self.tokens):
            at = self._step(at)
        self._flush()
        return self.found

    def _flush(self) -> None:
        if self.math:
            self.found.append(Piece("math", tuple(self.math), self.row))
            self.math = []

    def _add(self, piece: Piece) -> None:
        self._flush()
        self.found.append(piece)
        self.previous = "=" if piece.sign else self.previous if piece.role in ("gap", "tag", "row") else ""

    def _step(self, at: int) -> int:
        tokens, token = self.tokens, self.tokens[at]
        text = token.text
        if (
            text == "{"
            and text_at(tokens, at + 1) == "}"
            and text_at(tokens, skip_spaces(tokens, at + 1) + 1) not in ("^", "_")
        ):
            return skip_spaces(tokens, at + 1) + 1
        if end := self._arrow(at) or self._label(at):
            return end
        if (found := _sign(tokens, at)) and not self._is_in_event(at):
            aligned = any(before.text == "&" for before in tokens[max(at - 2, 0) : at])
            self._add(Piece("sign", found[0].tokens, self.row, sign=found[0], aligned=aligned))
            return found[1]
        if text in (r"\tag", r"\label"):
            return self._tag(at)
        if text in (r"\\", r"\cr", r"\newline", "\\\n"):  # Markdown halves a row break.
            self._add(Piece("row", (token,), self.row))
            self.row += 1
            return after_option(tokens, at + 1)
        if text == "&" and (self._is_beside_sign(at) or text_at(tokens, at + 1) == ":"):
            return at + 1
        if end := self._number(at) or self._row_name(at) or self._modulus(at):
            return end
        if text == "&" or text in known.GAPS or self._parts_equations(at):
            self._add(Piece("gap", (token,), self.row))
        elif text in _PUNCTUATION and self._is_punctuation(at):
            self._add(Piece("comma", (token,), self.row))
        elif text == r"\forall" and self.previous:
            self._add(Piece("gap", (), self.row))
            return self._mathematics(at)
        else:
            return self._prose(at) or self._aside(at) or self._mathematics(at)
        return at + 1

    def _arrow(self, at: int) -> int:
        """The position after an arrow between statements, or 0. A relation written over it is a reason."""
        tokens, note, end = self.tokens, self.tokens[:0], at + 1
        arrow = tokens[at:end]
        if tokens[at].text in _ANNOTATIONS:
            note, middle = argument(tokens, end)
            arrow, end = argument(tokens, middle)
            arrow = trimmed(arrow)
        if len(arrow) != 1 or arrow[0].text not in known.ARROWS:
            return 0
        if arrow[0].text.startswith(r"\x"):
            below = group_end(tokens, end, "[", "]") if text_at(tokens, end) == "[" else None
            note, end = argument(tokens, below or end)
        if any(signs_within(note)):
            self._add(Piece("prose", note, self.row, aside=True))
        self._add(Piece("arrow", arrow, self.row, known.ARROWS[arrow[0].text]))
        return end

    def _label(self, at: int) -> int:
        """The position after the colon of a row such as "H_0: a = b", or 0. That of f: X -> Y is none."""
        if self.tokens[at].text not in (":", r"\colon") or sign_at(self.tokens, at):
            return 0
        typed = trimmed(self.math)
        rest = tuple(takewhile(lambda token: token.text != r"\\", self.tokens[at + 1 :]))
        kind = next((piece.sign.kind for piece in _Cutter(rest).shallow() if piece.sign), "to")
        if kind == "to" or not self.previous:
            return 0
        if self._opens_with_quantifier():
            self._add(Piece("comma", (), self.row))
            return at + 1
        name = "".join(token.text for token in typed if token.text not in (*known.FONTS, "{", "}", " "))
        if not _LABEL.fullmatch(name) or self._statement():
            return 0
        is_case = kind == "sim" or _MODEL.fullmatch(name)
        is_set_off = rest[0].text in (*known.SPACES, "&") and self.tokens[at - 1].text != " "
        if any(token.text == ":" for token in rest) or not (is_case or is_set_off):
            return 0  # It is a ratio.
        self.math = []
        self._add(Piece("label" if is_case else "prose", typed, self.row))
        return at + 1

    def _statement(self) -> list[Piece]:
        """The mathematics and signs since the last break."""
        return [*takewhile(lambda piece: piece.role in ("math", "sign"), reversed(self.found))][::-1]

    def _opens_with_quantifier(self) -> bool:
        shown = trimmed([*(token for piece in self._statement() for token in piece.tokens), *self.math])
        return text_at(shown, 0) == r"\forall"

    def _is_in_event(self, at: int) -> bool:
        """As the first sign of X | Z = 1 ~ N(0, 1) is."""
        if self.tokens[at].text != "=" or sum(token.text in _BARS for token in self.math) != 1:
            return False
        rest = tuple(takewhile(lambda token: token.text != r"\\", self.tokens[at + 1 :]))
        kinds = (piece.sign.kind for piece in _Cutter(rest).shallow() if piece.sign)
        return next(dropwhile("=".__eq__, kinds), "") == "sim"

    def _modulus(self, at: int) -> int:
        """The position after a modulus that ends its row, and so is a condition of the whole chain, or 0."""
        if not any(piece.sign for piece in self.found) or not is_modulus(self.tokens, at):
            return 0
        stops = (n for n in range(at, len(self.tokens)) if self.tokens[n].text in (r"\\", *known.SIGNS))
        end = next(stops, len(self.tokens))
        if text_at(self.tokens, end) in known.SIGNS:
            return 0
        self._add(Piece("gap", (), self.row))
        self._add(Piece("math", self.tokens[at:end], self.row, aside=True))
        return end

    def _is_beside_sign(self, at: int) -> bool:
        following = at + 1
        while following < len(self.tokens) - 1 and self.tokens[following].text in (*known.SPACES, "&"):
            following += 1
        return following < len(self.tokens) and (
            self.previous == "=" or _sign(self.tokens, following) is not None
        )

    def _parts_equations(self, at: int) -> bool:
        """Several wide spaces in a row, after one relation and before another, are as good as a quad."""
        if self.tokens[at].text not in known.WIDE_SPACES or self.previous in ("", "=", *OPERATORS):
            return False
        spaces = list(takewhile(lambda token: token.text in known.SPACES, self.tokens[at : at + 24]))
        rest = takewhile(lambda token: token.text != r"\\", self.tokens[at + len(spaces) :])
        signs = (token.text in known.SIGNS for token in rest)
        is_wide = sum(token.text in known.WIDE_SPACES for token in spaces) > 1
        follows = any(piece.sign for piece in self.found if piece.row == self.row)
        return (
            is_wide and follows and not self._awaits_differential() and not next(signs, True) and any(signs)
        )

    def _awaits_differential(self) -> bool:
        """In an integral, wide spaces may only set off its dx."""
        since = [*takewhile(lambda text: text != r"\int", (token.text for token in reversed(self.math)))]
        return len(since) < len(self.math) and "d" not in since

    def _tag(self, at: int) -> int:
        name, end = argument(self.tokens, at + 1)
        self.found.append(Piece("tag", name, self.row, source_text(name)))
        return end

    def _is_punctuation(self, at: int) -> bool:
        if self.tokens[at].text != ".":
            return True
        before, after = (self.tokens[n].text if 0 <= n < len(self.tokens) else "" for n in (at - 1, at + 1))
        is_inner = after.isdecimal() or "." in (before, after) or is_dot_product(self.tokens, at)
        return not (is_inner or self.previous in _SIZED)

    def _prose(self, at: int) -> int:
        """The position after the prose that starts here, or 0."""
        tokens = self.tokens
        if _is_foreign(tokens[at]):
            end = next((n for n in range(at, len(tokens)) if tokens[n].text.isascii()), len(tokens))
            said = source_text(tokens[at:end])
        elif known.FONTS.get(tokens[at].text) in ("text", "upright"):
            inside, end = argument(tokens, at + 1)
            if compound_name(tokens[at].text, inside):
                return 0
            said = source_text(
                token._replace(text=" ") if token.text in known.SPACES else token for token in inside
            )
        elif self.previous != "=" and "".join(token.text for token in tokens[at : at + 4]) == "s.t.":
            end, said = at + 4, "s.t."
        else:
            return 0
        if said in ("e-", "e+") and self.previous.isdigit():
            return 0  # The exponent of a number.
        if self._is_operand(said, text_at(tokens, end), known.FONTS.get(tokens[at].text) == "upright"):
            return 0
        if self._is_left_side(said, end) or self._is_factor(said, at):
            return 0
        if said in _PUNCTUATION or not said:
            self._add(Piece("comma" if said else "gap", (), self.row))
        else:
            self._add(Piece("prose", tokens[at:end], self.row, said))
        return end

    def _is_operand(self, said: str, following: str, upright: bool) -> bool:
        said = said.rstrip(".")
        if not said or said in _LINKING_WORDS or said in ("s.t", "i.e"):
            return False
        if known.INDEPENDENCE.search(said) and self.previous and self._follows_plus():
            return True
        if (
            upright
            or self.previous in ("=", *OPERATORS)
            or (len(said) == 1 and said.isascii() and said.isalpha())
        ):
            return True
        if said in known.MODULUS_WORDS or self._is_unit(said, following):
            return True
        if said in known.FUNCTION_WORDS or said in known.CONSTANT_WORDS or said in known.DENSITY_WORDS:
            return True
        called = said.isascii() and said.isalpha() and following in (*_OPENERS, *_SIZED, "_", "^")
        return called or (not self.previous and following in known.SIGNS)

    def _is_left_side(self, said: str, end: int) -> bool:
        """One word before the aligned sign of a later row is what that row is about."""
        is_first = not trimmed(self.math) and bool(self.found) and self.found[-1].role == "row"
        rest = (token.text for token in self.tokens[end : end + 6] if token.text not in (" ", "&"))
        is_name = said.isascii() and said.isalpha() and said.lower() not in _LINKING_WORDS | _ADVERBS
        return is_first and is_name and next(rest, "") in known.SIGNS

    def _is_factor(self, said: str, at: int) -> bool:
        """An acronym that no space sets off from the term before it."""
        touches = [token.text for token in self.math if token.text != " "][-1:] == [self.previous]
        is_padded = any(token.text in known.SPACES for token in argument(self.tokens, at + 1)[0])
        return touches and not is_padded and bool(_ACRONYM.fullmatch(said))

    def _is_unit(self, said: str, following: str) -> bool:
        """A lone word, or one such as "million", straight after a number that is not 0."""
        typed = "".join(token.text for token in trimmed(self.math)[-8:])
        after_number = re.search(r"(?<![\^_\d])(?!0$)\d+$", typed) is not None
        is_scale = said.startswith(tuple(known.SCALE_WORDS))
        ends_term = following in ("", r"\\", "&", *_PUNCTUATION, *OPERATORS, *known.SIGNS)
        is_word = re.fullmatch("[a-z]+|[a-zA-Z]{2,3}", said) is not None
        return after_number and (is_scale or (is_word and ends_term))

    def _follows_plus(self) -> bool:
        """Within a few tokens, as the words do in "+ x \\text{ plays no part here}"."""
        return any(token.text == "+" for token in self.math[-6:])

    def _number(self, at: int) -> int:
        """The position after an equation's number that is typed at the end of its row, or 0."""
        if self.previous in ("", "=", *OPERATORS) or self.tokens[at].text not in (*_DOTS, *known.SPACES, "&"):
            return 0
        ahead = [token.text for token in self.tokens[at : at + 40]]
        number = _NUMBER.match("\0".join(ahead) + "\0")
        if number is None:
            return 0
        end = at + number[0].count("\0")
        if said := (number["number"] or "").replace("\0", ""):
            self._add(Piece("prose", self.tokens[at:end], self.row, said))
        return end

    def _row_name(self, at: int) -> int:
        """The position after a mark such as (ii) or QED that ends its row, or a "1." that opens it, or 0."""
        is_first = not trimmed(self.math) and (not self.found or self.found[-1].role == "row")
        opens = is_first and self.tokens[at].text.isalnum() and self.previous not in ("=", *OPERATORS)
        closes = self.tokens[at].text in known.GAPS and self.previous not in ("", "=", *OPERATORS)
        if not (opens or closes):
            return 0
        ahead = [token.text for token in self.tokens[at : at + 40]]
        name = (_FIRST_MARK if opens else _LAST_MARK).match("".join(ahead))
        if name is None:
            return 0
        end = at + sum(length <= name.end() for length in accumulate(map(len, ahead)))
        self._add(Piece("prose", self.tokens[at:end], self.row, name["said"]))
        return end

    def _aside(self, at: int) -> int:
        """The position after a remark such as "(i = 1, 2)" or "(by symmetry)", or 0."""
        start = skip_spaces(self.tokens, at + 1) if self.tokens[at].text in _SIZED else at
        if text_at(self.tokens, start) not in ("(", "[") or start not in self.ends:
            return 0
        if self.previous in ("=", *OPERATORS) or not self.found:
            return 0
        spaces = [token.text for token in self.math[-3:] if token.text != " "]
        gap = not spaces and not trimmed(self.math) and self.found[-1].role in ("gap", "comma", "prose")
        if not (gap or (spaces and spaces[-1] in known.WIDE_SPACES)):
            return 0
        end = self.ends[start]
        inside = trimmed(self.tokens[start + 1 : end - (self.tokens[end - 1].text in _SIZED)])
        is_reference = re.fullmatch(r"\d+(\.\d+)+|\*+|\\(eq)?ref\{.*\}", source_text(inside))
        spoken = bool(inside) and (known.FONTS.get(inside[0].text) == "text" or not inside[0].text.isascii())
        signs = [part.sign.kind for part in _Cutter(inside).shallow() if part.sign]
        states = bool(signs) or text_at(inside, 0) == r"\forall"
        if not (states or is_reference or spoken or text_at(inside, 0) == r"\because"):
            return 0
        self._add(Piece("gap", (), self.row))
        said = source_text(inside)
        defines = _WHERE.match(said) and set(signs) <= {"=", ":="} and not re.search(r"dots|\.\.", said)
        if states and not (defines or _REASON.match(said)):
            self._add(Piece("math", inside, self.row, aside=True))
        else:
            self._add(Piece("prose", inside, self.row, f"({said})", aside=states))
        return end + 1

    def shallow(self) -> Iterator[Piece]:
        """The signs outside all brackets."""
        at = 0
        while at < len(self.tokens):
            if found := _sign(self.tokens, at):
                yield Piece("sign", found[0].tokens, 0, sign=found[0])
            at = self.ends.get(at, at) + 1

    def _mathematics(self, at: int) -> int:
        """Takes a token, or a whole bracket less the row breaks and tags in it."""
        tokens, start = self.tokens, at
        if tokens[at].text in _ANNOTATIONS:  # What is stacked on a letter is no sign.
            at = argument(tokens, at + 1)[1] - 1
        elif tokens[at].text in "_^":
            at = skip_spaces(tokens, at + 1)
            at = skip_spaces(tokens, at + 1) if text_at(tokens, at) in known.FONTS else at
        end = min(self.ends.get(at, at) + 1, len(tokens))
        while at == start and end < len(tokens) and all(map(_is_foreign, tokens[end - 1 : end + 1])):
            end += 1
        at = start
        while at < end:
            text = tokens[at].text
            if text in ("{", r"\begin") and at in self.ends:
                self.math += tokens[at : self.ends[at] + 1]
                at = self.ends[at] + 1
            elif text in (r"\tag", r"\label"):
                at = self._tag(at)
            else:
                self.math.append(tokens[at]._replace(text=" ") if text in ("&", r"\\") else tokens[at])
                at = after_option(tokens, at + 1) if text == r"\\" else at + 1
        if tokens[end - 1].text not in known.SPACES:
            self.previous = tokens[end - 1].text
        return max(at, end)
