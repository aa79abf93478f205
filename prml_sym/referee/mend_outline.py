"""A rough outline of one side as typed: its groups, terms, factors and scripts.

It only says where an edit could go. Whether an edited side means anything is for the reader to say.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from prml_sym.input_limits import NESTING
from prml_sym.latex.tex.tokens import Token, join


def _commands(names: str) -> frozenset[str]:
    return frozenset("\\" + name for name in names.split(" "))


_GREEK = _commands(
    "alpha beta gamma delta epsilon varepsilon zeta eta theta vartheta iota kappa lambda mu nu xi pi rho"
) | _commands("sigma tau phi varphi chi psi omega ell Gamma Delta Theta Lambda Xi Pi Sigma Phi Psi Omega")
_BOLD = _commands("mathbf boldsymbol bm textbf pmb vec mathsf bf")
_DECORATIONS = _BOLD | _commands("hat widehat tilde widetilde bar overline mathit")
_WORDS = _commands(
    "text textrm mathrm operatorname mathop mathcal mathbb mbox tag label hspace phantom begin end"
)
_FRACTIONS = _commands("frac dfrac tfrac cfrac")
_SIZES = _commands("left right big Big bigg Bigg bigl bigr Bigl Bigr biggl biggr Biggl Biggr")
_SPACING = _commands(", ; : ! quad qquad displaystyle limits nolimits cdot times") | {" ", "\\ ", "~"}
_CLOSERS = {"(": ")", "[": "]", r"\{": r"\}", "{": "}", "|": "|", r"\|": r"\|", r"\Vert": r"\Vert"} | {
    r"\lvert": r"\rvert",
    r"\lVert": r"\rVert",
    r"\langle": r"\rangle",
}
_SEPARATORS = frozenset((",", ";", "=", "&", "\\\\", "|", r"\mid", r"\in", r"\ne", r"\neq", r"\|"))

Kind = Literal["symbol", "number", "bracket", "fraction", "operator", "mark"]
Role = Literal["side", "bracket", "argument", "numerator", "denominator", "subscript", "exponent", "limit"]


class Span(NamedTuple):
    start: int
    end: int


@dataclass
class Factor:
    kind: Kind
    base: Span
    end: int
    """After its scripts."""
    bold: bool = False
    scripts: dict[str, Span] = field(default_factory=dict)
    """Each of ^, _ and ', with its argument."""
    parts: tuple[Group, ...] = ()
    """What a bracket, a root or a fraction holds."""

    @property
    def span(self) -> Span:
        return Span(self.base.start, self.end)


@dataclass
class Term:
    sign: int | None = None
    factors: list[Factor] = field(default_factory=list)
    leading: bool = True

    @property
    def span(self) -> Span:
        return Span(self.factors[0].base.start, self.factors[-1].end)


@dataclass
class Group:
    role: Role
    span: Span
    terms: list[Term]
    bare: bool = False
    """It is one token with no braces, as in x^2."""


class Outline:
    def __init__(self, tokens: Sequence[Token]) -> None:
        self.texts = [token.text for token in tokens]
        self.groups: list[Group] = []
        self._partners = _partners(self.texts)
        self._depth = 0
        self._group(Span(0, len(tokens)), "side")

    def text(self, span: Span) -> str:
        return join(self.texts[span.start : span.end]).strip()

    def _group(self, span: Span, role: Role, bare: bool = False) -> Group:
        group = Group(role, span, [], bare)
        if self._depth >= NESTING.most:
            return group
        self.groups.append(group)
        self._depth += 1
        terms, position = [Term()], span.start
        while position < span.end:
            text, following = self.texts[position], position + 1
            if text in ("+", "-"):
                terms.append(Term(position, leading=terms[-1].sign is None and not terms[-1].factors))
            elif text in _SEPARATORS and position not in self._partners:
                terms.append(Term())
            elif text not in _SPACING:
                factor = self._scripted(self._base(position, span.end), span.end)
                if terms[-1].factors and self._is_call(terms[-1].factors[-1], factor):
                    factor.parts[0].role = "argument"
                terms[-1].factors.append(factor)
                following = factor.end
            position = following
        self._depth -= 1
        group.terms = [term for term in terms if term.factors]
        return group

    def _is_call(self, before: Factor, factor: Factor) -> bool:
        """Brackets round single symbols, after a name, hold its arguments."""
        if before.kind not in ("symbol", "operator") or factor.kind != "bracket":
            return False
        terms = factor.parts[0].terms
        return all(t.sign is None and [f.kind for f in t.factors] == ["symbol"] for t in terms)

    def _next(self, position: int, end: int) -> int:
        while position < end and self.texts[position] == " ":
            position += 1
        return position

    def _argument(self, position: int, end: int) -> Span:
        """A group with its braces, or one token with the arguments that it takes."""
        start = position = self._next(position, end)
        while position < end and (self.texts[position] in _DECORATIONS or self.texts[position] in _WORDS):
            position = self._next(position + 1, end)
        if position >= end:
            return Span(start, end)
        return Span(
            start, self._partners.get(position, position) + 1 if self.texts[position] == "{" else position + 1
        )

    def _inside(self, argument: Span, role: Role) -> Group:
        if self._partners.get(argument.start) == argument.end - 1:
            return self._group(Span(argument.start + 1, argument.end - 1), role)
        return self._group(argument, role, bare=True)

    def _base(self, start: int, end: int) -> Factor:
        text, stop = self.texts[start], start + 1
        opening = self._next(stop, end) if text in _SIZES else start
        kind: Kind = "operator" if text.startswith("\\") else "mark"
        parts: tuple[Group, ...] = ()
        if text in _DECORATIONS or text in _WORDS or self._is_font_group(start, end):
            kind, stop = "operator" if text in _WORDS else "symbol", self._argument(start, end).end
        elif self._partners.get(opening, end) < end:
            closing = self._partners[opening]
            last = closing - 1 - (self.texts[closing - 1] == " ")
            inside = Span(opening + 1, last if self.texts[last] in _SIZES else closing)
            kind, stop, parts = "bracket", closing + 1, (self._group(inside, "bracket"),)
        elif text in _FRACTIONS or text == r"\binom":
            above = self._argument(stop, end)
            below = self._argument(above.end, end)
            parts = (self._inside(above, "numerator"), self._inside(below, "denominator"))
            kind, stop = "fraction", below.end
        elif text.isdigit():
            while stop < end and (self.texts[stop].isdigit() or self.texts[stop] == "."):
                stop += 1
            kind = "number"
        elif text in _GREEK or (text.isalpha() and text.isascii()):
            kind = "symbol"
        return Factor(
            kind, Span(start, stop), stop, not _BOLD.isdisjoint(self.texts[start:stop]), parts=parts
        )

    def _is_font_group(self, start: int, end: int) -> bool:
        """As in {\\bf x} and {\\boldsymbol\\phi}."""
        first = self._next(start + 1, end)
        if self.texts[start] != "{" or first >= end or start not in self._partners:
            return False
        closing = self._partners[start]
        switches = self.texts[first] in (r"\rm", r"\cal") or self.texts[first] in _DECORATIONS
        return switches and self._next(self._argument(first + 1, closing).end, end) == closing

    def _scripted(self, factor: Factor, end: int) -> Factor:
        while (start := self._next(factor.end, end)) < end and self.texts[start] in (
            "^",
            "_",
            "'",
            r"\limits",
        ):
            mark, factor.end = self.texts[start], start + 1
            if mark in ("^", "_"):
                argument = self._argument(start + 1, end)
                factor.end = max(factor.end, argument.end)
                is_limit = self.text(factor.base) in (r"\sum", r"\prod", r"\int")
                self._inside(argument, "limit" if is_limit else "exponent" if mark == "^" else "subscript")
            factor.scripts[mark] = Span(start, factor.end)
        return factor


def _partners(texts: Sequence[str]) -> dict[int, int]:
    """The position of the bracket that closes each opening one. A lone bar, as in p(a|b), has none."""
    partners: dict[int, int] = {}
    opened: list[int] = []
    for position, text in enumerate(texts):
        if text in (")", "]", "}", r"\}"):
            while opened and texts[opened[-1]] in ("|", r"\|"):
                opened.pop()
        if opened and text == _CLOSERS[texts[opened[-1]]]:
            partners[opened.pop()] = position
        elif text in _CLOSERS:
            opened.append(position)
    return partners
