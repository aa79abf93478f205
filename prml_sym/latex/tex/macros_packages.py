"""Commands of common packages, and of MathJax and KaTeX, that only dress or arrange a formula."""

from __future__ import annotations

from prml_sym.latex.tex.macros_definitions import Macro, Meaning
from prml_sym.latex.tex.macros_input import Input
from prml_sym.latex.tex.tokens import Token, split


def _dressing(settings: int = 0) -> Meaning:
    """Keeps its last argument, after options and that many others. In a box the formula has dollars."""

    def keep(source: Input, use: Token) -> None:
        source.accept("*")
        for _ in range(settings):
            source.optional()
            source.argument()
        source.optional()
        source.fill("{#1}", use, [token for token in source.argument() if token.text != "$"])

    return keep


def _colour(source: Input, use: Token) -> None:
    """Less the option that names its model."""
    source.optional()
    source.output.append(use)


def _root(source: Input, use: Token) -> None:
    source.fill(r"\sqrt[#1]", use, source.until((r"\of",)))


def _text(text: str) -> Macro:
    return Macro(tuple(split(text)))


_NAMES: dict[str, Meaning] = {
    "mathlarger mathsmaller Aboxed tcboxmath tcbhighmath bbox uline uwave sout num": _dressing(),
    "red blue green orange purple pink gray": _dressing(),
    "scalebox adjustbox mathcolor enclose": _dressing(1),
    "resizebox fcolorbox": _dressing(2),
    "color textcolor": _colour,
    "splitfrac splitdfrac": Macro((0, " ", 1), ((), ())),
    "prescript": Macro(("{", "}", "^", "{", 0, "}", "_", "{", 1, "}", 2), ((),) * 3),
    "root": _root,
    "mleft": _text(r"\left"),
    "mright": _text(r"\right"),
    "dif": _text(r"\mathrm{d}"),
    "IEEEyesnumber IEEEnonumber IEEEyessubnumber": _text(""),
}
DRESSINGS: dict[str, Meaning] = {
    "\\" + name: meaning for names, meaning in _NAMES.items() for name in names.split()
}
