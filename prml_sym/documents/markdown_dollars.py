"""What dollar signs mean in one Markdown text: a price, a formula in a sentence, or a display."""

from __future__ import annotations

import re
from functools import cached_property

from prml_sym.documents.delimiters import RELATION, End
from prml_sym.documents.source import Source

_AMOUNT = re.compile(r" ?\.?[0-9]|[A-Z]{2,}")
_WORD = re.compile(r" (?:[a-z]{3,}|or|to|in|at|of) ")
_MATH_SIGN = re.compile(r"[\\^_={]")
_MARKUP = re.compile(r"</?\w[^<>]{0,80}>")
_SET_OFF = re.compile(r"\s*+(?:\\displaystyle|[=<>]|\\(?:[lg]eq?|approx|simeq|propto)(?![a-z]))")
_DOUBLE_DOLLARS = re.compile(r"\$\$([^$\n]+)\$\$")


class Dollars:
    """`shown` is the source's text with its code blanked."""

    def __init__(self, source: Source, shown: str) -> None:
        self._source = source
        self._text = source.text
        self._shown = shown

    def stands_alone(self, opening: int, closing: int) -> bool:
        """Whether a formula has its lines to itself."""
        first, last = self._source.line_around(opening)[0], self._source.line_around(closing - 1)[1]
        if (opening - first) + (last - closing) > 80:
            return False
        beside = _MARKUP.sub("", self._text[first:opening] + self._text[closing:last])
        return not beside.strip(" \t>*-.,。、，．")

    def is_in_sentence(self, opening: int, end: End) -> bool:
        """Of a formula between double dollars, which GitBook and kramdown also use inline."""
        on_one_line = end.resume <= self._source.line_around(opening)[1]
        return self._doubles_inline and on_one_line and not self.stands_alone(opening, end.resume)

    @cached_property
    def _doubles_inline(self) -> bool:
        """A bare symbol inside a sentence shows that."""
        return any(
            len(match[1]) < 30 and not RELATION.search(match[1]) and not self.stands_alone(*match.span())
            for match in _DOUBLE_DOLLARS.finditer(self._shown)
        )

    def is_set_off(self, opening: int, end: End) -> bool:
        """A relation between single dollars is a display if it has a paragraph to itself, or acts as one."""
        text = self._text
        if not RELATION.search(text, opening, end.content) or not self.stands_alone(opening, end.resume):
            return False
        first, last = self._source.line_around(opening)[0], self._source.line_around(end.resume - 1)[1]
        before = text[max(first - 200, 0) : first].rstrip(" \t>")[:-1].rpartition("\n")[2].strip()
        after = text[last + 1 : last + 200].partition("\n")[0].strip()
        listed = text[first:opening].strip(" \t>")
        apart = not listed and not before and (not after or after.startswith("$"))
        return apart or bool(_SET_OFF.match(text, opening + 1))

    def is_money(self, opening: int, end: End) -> bool:
        """As in "$5 and $10" or "5$ or 10$", and a shell's "$HOME and $PATH"."""
        text, closing = self._text, end.content
        before_amount = _AMOUNT.match(text, opening + 1) is not None
        after_amount = text[opening - 1 : opening].isdigit() and not text[opening + 1 : opening + 2].isalnum()
        if not end.closed:
            return before_amount or after_amount
        following = text[closing + 1 : closing + 2]
        has_math = _MATH_SIGN.search(text, opening, closing) is not None
        if before_amount and following.isdigit():
            return text[closing - 1].isspace() or not has_math
        opens_another = text[closing - 1] in " \n(" and bool(following.strip(" \n.,;:)"))
        if before_amount:
            reads_as_prose = opens_another or _WORD.search(text, opening, closing) is not None
            return reads_as_prose and not has_math and text[opening + 1] != " "
        return after_amount and not has_math and (opens_another or text[closing - 1].isdigit())
