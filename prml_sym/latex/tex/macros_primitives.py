"""The parts of TeX that authors' macros lean on: look-ahead, conditionals, box registers, wrappers.

\\ifx compares two tokens by name. Any other test is left in place, so that the formula is not read.
"""

from __future__ import annotations

from prml_sym.latex.tex.macros_definitions import Macro, Meaning, spelt_name
from prml_sym.latex.tex.macros_input import Input, MacroError
from prml_sym.latex.tex.tokens import Token

_NOT_CONDITIONALS = (r"\iff", r"\ifthenelse")
_UNITS = ("pt", "em", "ex", "mu", "mm", "cm", "in", "bp", "sp", "zw")


def is_conditional(command: str) -> bool:
    return command.startswith(r"\if") and command not in _NOT_CONDITIONALS


def _choose_branch(source: Input, holds: bool) -> None:
    branches: list[list[Token]] = [[], []]
    current, depth = 0, 0
    while source.pending:
        token = source.pending.pop()
        if depth == 0 and token.text == r"\fi":
            source.push(branches[0 if holds else 1])
            return
        if depth == 0 and token.text == r"\else":
            current = 1
        else:
            depth += is_conditional(token.text) - (token.text == r"\fi")
            branches[current].append(token)
    raise MacroError(r"\fi is missing")


def _if_same(source: Input, use: Token) -> None:
    _choose_branch(source, source.token().text == source.token().text)


def _if_next_character(source: Input, use: Token) -> None:
    wanted, then, otherwise = source.name(), source.argument(), source.argument()
    source.push(then if source.peek() == wanted else otherwise)


def _if_star(source: Input, use: Token) -> None:
    then, otherwise = source.argument(), source.argument()
    source.push(then if source.accept("*") else otherwise)


def _set_box(source: Input, use: Token) -> None:
    register = source.token().text
    source.accept("=")
    content = [] if source.token().text == r"\null" else source.argument()
    source.boxes[register] = [token for token in content if token.text != "$"]


def _use_box(source: Input, use: Token) -> None:
    register = source.name()
    if register not in source.boxes:
        raise MacroError(f"box {register} was not set in this formula")
    source.push(source.boxes[register])


def _skip_length(source: Input, use: Token) -> None:
    while source.peek() in tuple("+-.0123456789"):
        source.token()
    unit = source.token().text
    if unit in (r"\ht", r"\dp", r"\wd"):
        source.token()
    elif not unit.startswith("\\") and unit + source.token().text not in _UNITS:
        raise MacroError("a length is missing")


def _resize_box(source: Input, use: Token) -> None:
    source.token()
    source.accept("=")
    _skip_length(source, use)


_NOTHING = Macro(())

PRIMITIVES: dict[str, Meaning] = {
    **dict.fromkeys((r"\xspace", r"\relax", r"\protect", r"\global", r"\long"), _NOTHING),
    **{
        rf"\{name}": Macro((r"\mathbb", "{", name[0].upper(), "}"))
        for name in ("R", "N", "Z", "Reals", "reals")
    },
    r"\ensuremath": Macro((0,), ((),)),
    r"\mathchoice": Macro((0,), ((),) * 4),
    r"\csname": lambda source, use: source.push([use._replace(text=spelt_name(source))]),
    r"\ifx": _if_same,
    r"\ifmmode": lambda source, use: _choose_branch(source, True),
    r"\iftrue": lambda source, use: _choose_branch(source, True),
    r"\iffalse": lambda source, use: _choose_branch(source, False),
    r"\@ifnextchar": _if_next_character,
    r"\@ifstar": _if_star,
    r"\setbox": _set_box,
    **dict.fromkeys((r"\box", r"\copy"), _use_box),
    **dict.fromkeys((r"\ht", r"\dp", r"\wd"), _resize_box),
    **dict.fromkeys((r"\kern", r"\mkern", r"\hskip", r"\mskip"), _skip_length),
}
