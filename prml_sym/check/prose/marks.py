"""The one character that stands for each formula in its sentence, and for each break in the layout."""

from __future__ import annotations

import re
from itertools import takewhile

from prml_sym.documents.model import Formula
from prml_sym.latex.syntax.layout import lay_out
from prml_sym.latex.tex.tokens import Token

NAME, EQUATION, BOUND, SIZE, TERM, NORM, LOG, SIGN, POWER, DISPLAY = map(chr, range(0xE000, 0xE00A))
PARAGRAPH, ITEM, BEGIN, END, SPELT = map(chr, range(0xE010, 0xE015))
"""SPELT goes before a formula that is spelt out as words are: a number, or a reference."""
HERE, NOUN, PHRASE = map(chr, range(0xE018, 0xE01B))
"""They mask the phrase whose subject is sought, and the other phrases of its sentence."""
FORMULAS = NAME + EQUATION + BOUND + SIZE + TERM + NORM + LOG + SIGN + POWER + DISPLAY
RELATIONS = EQUATION + BOUND
PLACEHOLDERS = {
    "name": NAME,
    "equation": EQUATION,
    "bound": BOUND,
    "relation": f"[{RELATIONS}]",
    "size": SIZE,
    "norm": NORM,
    "log": LOG,
    "sign": SIGN,
    "power": POWER,
    "display": DISPLAY,
    "formula": f"[{FORMULAS}]",
    "inline": f"[{FORMULAS.replace(DISPLAY, '')}]",
    "here": f"(?<!{HERE}){HERE}++",
    "noun": f"{NOUN}++",
    "phrase": f"{PHRASE}++",
}
"""What the patterns of a language write in braces."""

_LONGEST_NAME = 80
_STYLE = re.compile(
    r"\\(?:math(?:bf|rm|it|sf|cal|scr|frak)|bm|boldsymbol|pmb|vec|(?:wide)?(?:hat|tilde)|bar|overline|dot"
    r"|left|right|big|Big|displaystyle|text(?:bf|rm|it)?|operatorname|rm|bf|quad)(?![a-zA-Z])|\\[,;! ]|[~ ]"
)
_GREEK = (
    r"\\(?:var)?(?i:alpha|beta|gamma|delta|epsilon|zeta|eta|theta|iota|kappa|lambda|mu|nu|xi|pi|rho|sigma|tau"
    r"|upsilon|phi|chi|psi|omega|ell)"
)
_SCRIPT = r"(?:\{(?:[^{}]|\{[^{}]*\})*\}|\\[a-zA-Z]+ ?|[^{}\\])"
_LETTER = rf"(?:{_GREEK} ?|[a-zA-Z])"
_DECORATED = (
    rf"\{{*+{_LETTER}(?:\}}|'|_{_SCRIPT}|\^\{{?(?:\*|\\ast ?|\\star ?|\\prime ?|\([^()]*\)))*+"
    r"(?:\((?:[^()+\-]*)\))?"
)
_NAME = re.compile(rf"(?:\\\{{)?{_DECORATED}(?:,(?:{_DECORATED}|\\[lc]?dots ?|\.\.\.))*(?:\\\}})?")
_SYMBOL = re.compile(rf"{_GREEK}|(?<![\\a-zA-Z])[a-zA-Z]")
_SPELT = re.compile(
    r"[+-]?\d{1,3}|(?:\\(?:eq|c|auto)?ref ?\{[^}]*\}|\((?:[A-E]\.)?\d+(?:\.\d+)*\*?\)|\(\*+\)|,)+"
    r"|\(\\ref ?\{[^}]*\}\)"
)
_SPELLINGS = [
    (re.compile(pattern), spelling)
    for pattern, spelling in [
        (r"\\pm ?1|\\\{[+-]?1,[+-]?1\\\}", "±1"),
        (r"\\\{0,1\\\}", "0/1"),
        (r"\{0\}", "0"),
        (r"\\odot ?", "⊙"),
        (r"\\log ?_\{?(2|10)\}?", r"log\1"),
        (r"(?:\\ell ?|L)[_^]\{?([12p])\}?", r"l\1"),
        (r"(?:\\ell ?|L)[_^]\{?\\infty ?\}?", "l∞"),
        (r"\\mathbb ?\{?C\}?(?:\^.*)?", "ℂ"),
        (r"\\mathbb ?\{?[FZ]\}?[_/][^+>\\]*(?:\\mathbb.*)?|\{?GF\}?\(.*\)|\\[pb]?mod.*", "𝔽"),
        (r"\\(?:black)?square ?|\\Box ?|\\qed ?", "∎"),
    ]
]
_SHAPES = [
    (re.compile(pattern), mark)
    for pattern, mark in [
        (r"\(?[\w+-]{1,5}\)?\\times ?\(?[\w+-]{1,5}\)?", SIZE),
        (r"(?:\\\||\\[lr]?Vert ?|\|\|)[^|]{0,14}(?:\\\||\\[lr]?Vert ?|\|\|)", NORM),
        (r"\\(?:log|ln|lg) ?(?:\(?(?:\\cdot ?|[a-z])\)?)?", LOG),
        (
            r"\\(?:cdot|times|circ|ast|star|oplus|otimes|div|bullet|wedge|vee|dagger) ?|[-+*/'!]"
            r"|(?:\[|\||\\\{|\\langle ?|\\lvert ?)(?:\\cdot ?|[a-zA-Z,]){1,3}"
            r"(?:\]|\||\\\}|\\rangle ?|\\rvert ?)"
            r"|\((?:\\cdot ?|,)+\)",
            SIGN,
        ),
        (rf"{_DECORATED}\^\{{?[a-z]\}}?(?:_{_SCRIPT})?", POWER),
    ]
]
_WHOLE_RANGE = re.compile(r".*\\in \\mathbb \{?R\}?(?:\^\{?\w\}?)?|[tkn]\\geq? [01]")
_BOLD = (r"\mathbf", r"\bm", r"\boldsymbol", r"\bf")
_TWO_CAPITALS = re.compile(
    rf"(?<!\\)(?:[A-Z](?:[_^]{_SCRIPT})* ?(?:\\cdot )?\(?[A-Z]|[A-Z] ?[+-] ?[A-Z]\)[(^])"
)
_FINAL_NOISE = re.compile(r"\\(?:tag|label)\*?\s*\{[^}]*\}|\\end\{\w+\}|\\nonumber|\\q?quad|\\[\\ ,;]|\s")


def stand_in(formula: Formula) -> str:
    """An inline formula brings its closing punctuation out into the sentence."""
    if not formula.inline:
        return f" {DISPLAY} "
    plain = _plain(formula.tokens)
    bare = plain.rstrip(".,;")
    return _mark(formula, bare) + plain[len(bare) :][:1]


def subject_of(formula: Formula) -> frozenset[str]:
    """The letters that a name, a list of names or a relation is about."""
    left = re.split(r"=|\\(?:in|sim|[sp]\w\wc(?:eq)?)\b", _plain(formula.tokens), maxsplit=1)[0]
    return frozenset(_SYMBOL.findall(re.sub(rf"[_^]{_SCRIPT}", " ", left)))


def opens_with_name(formula: Formula) -> bool:
    """Whether words about a relation are about its left side, as in "the matrix $A = B C$"."""
    chains = lay_out(formula.tokens) if len(formula.tokens) < 5 * _LONGEST_NAME else []
    return bool(chains) and _is_name(_plain(chains[0].sides[0]))


def name_of(formula: Formula) -> str:
    """A name, or the left side of an equation, without its arguments."""
    return re.split(r"(?<!\^\{)\(|:?=|\\equiv", _bare(_plain(formula.tokens)), maxsplit=1)[0]


def name_defined(formula: Formula) -> str | None:
    """The name that stands alone on the left of an equation, for all its arguments, and not on the right."""
    left, *right = re.split(r":?=|\\equiv", _bare(_plain(formula.tokens)), maxsplit=1)
    name = name_of(formula)
    is_general = not re.search(r"\(.*\d", left.replace("^{(", "")) and name.strip(
        "{} "
    ) not in _SYMBOL.findall("".join(right))
    return name if right and _is_name(left) and is_general else None


def left_side(formula: Formula) -> str:
    return _bare(_plain(formula.tokens)).partition("=")[0]


def gives_value(formula: Formula) -> bool:
    """As "x = 0" does, which picks a case and defines nothing."""
    _, sign, right = _plain(formula.tokens).rpartition("=")
    return bool(sign) and not _SYMBOL.search(right.replace("\\pi", ""))


def ties_two_names(formula: Formula) -> bool:
    """As "m = n" does, which is a special case more often than a definition."""
    sides = _bare(_plain(formula.tokens)).rstrip(".,;").split("=")
    return len(sides) == 2 and all(map(_is_name, sides)) and "(" not in sides[1]


def is_a_whole_range(formula: Formula) -> bool:
    """As "x, y in R^d" and "t >= 0" are."""
    return bool(_WHOLE_RANGE.fullmatch(_plain(formula.tokens).rstrip(".,;")))


def outside_scripts(formula: Formula) -> tuple[Token, ...]:
    return tuple(takewhile(lambda token: token.text not in ("^", "="), formula.tokens))


def has_bracketed_superscript(formula: Formula) -> bool:
    """Or is one, as in "the superscript $(i)$"."""
    return bool(re.search(r"\^\{[(\[]|^[(\[]\\?\w+ ?[)\]]$", _plain(formula.tokens)))


def lists_two_values(formula: Formula) -> bool:
    return bool(re.search(r"\\in \\\{(?:0,1|[+-]?1,[+-]?1)\\\}", _plain(formula.tokens)))


def is_capital(formula: Formula) -> bool:
    """As the name of a matrix or of a set is."""
    return all(letter.lstrip("\\")[0].isupper() for letter in subject_of(formula))


def multiplies_plain_capitals(formula: Formula) -> bool:
    """Without words, two such letters would be read as numbers, which commute."""
    if any(token.text in (r"\odot", r"\otimes") for token in formula.tokens):
        return False  # The reader takes its capitals for matrices.
    is_bold = any(token.text in _BOLD for token in formula.tokens)
    return not is_bold and bool(_TWO_CAPITALS.search(_plain(formula.tokens)))


def ends_sentence(formula: Formula) -> bool:
    ending = _FINAL_NOISE.sub("", "".join(token.text for token in formula.tokens[-80:]))
    return ending.endswith((".", "。")) and not ending.endswith((r"\right.", ".."))


def _plain(tokens: tuple[Token, ...]) -> str:
    """Without fonts, accents and spacing. A space is left only after a command."""
    texts = (token.text for token in tokens[: 2 * _LONGEST_NAME] if not _STYLE.fullmatch(token.text))
    return "".join(text + " " * text[1:].isalpha() for text in texts)


def _bare(plain: str) -> str:
    return re.sub(r"\\(?:begin|label) ?\{[^{}]*\}|&", "", plain)


def _is_name(plain: str) -> bool:
    return len(plain) <= _LONGEST_NAME and bool(_NAME.fullmatch(plain))


def _mark(formula: Formula, plain: str) -> str:
    if _SPELT.fullmatch(plain):
        return SPELT + plain
    for pattern, spelling in _SPELLINGS:
        if match := pattern.fullmatch(plain):
            return SPELT + match.expand(spelling)
    for pattern, mark in _SHAPES:
        if pattern.fullmatch(plain):
            return mark
    if _is_name(plain):
        return NAME
    kinds = [sign.kind for chain in lay_out(formula.tokens) for sign in chain.signs]
    return TERM if not kinds else EQUATION if kinds[0] in ("=", ":=") else BOUND
