"""One spelling for each symbol's name, and what the spelling says of its shape."""

from __future__ import annotations

import re
from functools import lru_cache
from typing import Literal

from prml_sym.latex.syntax.errors import Unreadable
from prml_sym.latex.syntax.parser import parse
from prml_sym.latex.syntax.tree import Letter, Row, Scripted, Word, core, spelled
from prml_sym.latex.syntax.vocabulary import GREEK
from prml_sym.latex.tex.tokens import tokenize

Kind = Literal["scalar", "column", "matrix"]

STEP = r"(\cdot)"
"""In a name, the place of a bracketed superscript that runs."""

_WRAPPERS = re.compile(r"(?:\\[a-zA-Z]+\{)*")
_TWINS = {r"\varphi": r"\phi", r"\phi": r"\varphi", r"\varepsilon": r"\epsilon", r"\epsilon": r"\varepsilon"}
_LAYER = re.compile(r"(?:\^\{[(\[]?(?:l|L|\\ell)|_\{(?:l|t|\\ell))(?:[+-]\d)?[)\]]?\}")
_LETTER = re.compile(r"\\[a-zA-Z]+|.|")


@lru_cache(maxsize=4096)
def canonical_name(name: str) -> str:
    r"""`\bm w^\star` is `\mathbf{w}^{*}`. What is not a letter with scripts comes back as it is."""
    try:
        row = parse(tokenize(name))
    except Unreadable:
        return name
    if len(row) != 1 or not isinstance(core(row[0]), Letter | Word):
        return name
    item = row[0]
    if not isinstance(item, Scripted):
        return item.latex
    return compose(item.base.latex, label(item.below), item.primes, label(item.above))


def compose(base: str, below: str = "", primes: int = 0, above: str = "") -> str:
    return base + (f"_{{{below}}}" if below else "") + "'" * primes + (f"^{{{above}}}" if above else "")


def label(row: Row) -> str:
    """A script as part of a name. Several Latin letters are a word, however they were typed."""
    if len(row) < 2:
        return spelled(row)
    latin = [item.letter for item in row if isinstance(item, Letter) and item.latex == item.letter]
    if len(latin) == len(row) and not GREEK.intersection(latin):
        return rf"\mathrm{{{''.join(latin)}}}"
    return spelled(row)


@lru_cache(maxsize=4096)
def _parts(name: str) -> tuple[str, str, str]:
    """The fonts and accents that open a name, its letter, and the rest."""
    wrappers = _WRAPPERS.match(name)
    start = wrappers.end() if wrappers else 0
    letter = _LETTER.match(name, start)
    end = letter.end() if letter else start
    return name[:start], name[start:end], name[end:]


@lru_cache(maxsize=4096)
def letter_of(name: str) -> str:
    return _parts(name)[1]


@lru_cache(maxsize=4096)
def is_capital(name: str) -> bool:
    return letter_of(name).lstrip("\\")[:1].isupper()


@lru_cache(maxsize=4096)
def is_bold(name: str) -> bool:
    wrappers = _parts(name)[0]
    return any(font in wrappers for font in (r"\mathbf", r"\boldsymbol", r"\mathsf", r"\vec{"))


def is_decorated(name: str) -> bool:
    """It names one particular value, as x_1, w^* and a hatted letter do. A prime does not."""
    return any(sign in name for sign in ("_", "^", r"\wide", r"\overline"))


def kind_of(name: str) -> Kind:
    if not is_bold(name):
        return "scalar"
    return "matrix" if is_capital(name) else "column"


@lru_cache(maxsize=4096)
def emboldened(name: str, *, capital: bool = False) -> str:
    """The name of the vector or matrix whose entries a plain letter may stand for."""
    wrappers, letter, rest = _parts(name)
    if is_bold(name) or "math" in wrappers:
        return name
    if capital:
        letter = "\\" + letter[1:].capitalize() if letter.startswith("\\") else letter.upper()
    font = r"\boldsymbol" if letter.startswith("\\") else r"\mathbf"
    return f"{wrappers}{font}{{{letter}}}{rest}"


@lru_cache(maxsize=4096)
def in_bold(name: str) -> str:
    """With bold type in the place of an arrow or of sans serif, too."""
    font = r"\boldsymbol{" if letter_of(name).startswith("\\") else r"\mathbf{"
    wrappers = _parts(name)[0]
    return emboldened(re.sub(r"\\(?:vec|mathsf)\{", lambda _: font, wrappers) + name[len(wrappers) :])


@lru_cache(maxsize=4096)
def variants(name: str) -> tuple[str, ...]:
    """Other authors' ways of typing the same symbol."""
    wrappers, letter, rest = _parts(name)
    font = r"\boldsymbol{" if letter.startswith("\\") else r"\mathbf{"
    fonts = [wrappers.replace(typed, font) for typed in (r"\vec{", r"\mathsf{")]
    fonts.append(wrappers.replace(r"\mathbf{", r"\mathsf{"))
    found = (
        other + one + rest for other in (wrappers, *fonts) for one in (letter, _TWINS.get(letter, letter))
    )
    return tuple(other for other in dict.fromkeys(found) if other != name)


def without_layer(name: str) -> str:
    """Less a script such as (l + 1) or t - 1."""
    return _LAYER.sub("", name)


def word_of(name: str) -> str:
    """The text of a name that is a word."""
    return name.removeprefix(r"\mathrm{").removesuffix("}")


@lru_cache(maxsize=4096)
def stem_of(name: str) -> str:
    """The letter in its font and accents, without its scripts."""
    wrappers, letter, _ = _parts(name)
    return wrappers + letter + "}" * wrappers.count("{")
