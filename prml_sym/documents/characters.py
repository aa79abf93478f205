"""Unicode in formulas, as the plain LaTeX that it looks like. Other characters stay as they are."""

from __future__ import annotations

import unicodedata
from collections.abc import Sequence
from functools import lru_cache

from prml_sym.latex.tex.tokens import Token, retyped

_COMMANDS = """
    ×times ÷div ·cdot ⋅cdot ∙cdot ・cdot ±pm ∓mp ∘circ ⊙odot ⊗otimes ≤le ≦le ⩽le ≥ge ≧ge ⩾ge ≠ne
    ≈approx ≒approx ≃simeq ≅cong ≡equiv ≜triangleq ≔coloneqq ∝propto ∼sim ≪ll ≫gg ≻succ ⪰succeq
    ≺prec ⪯preceq ∈in ∉notin ⊂subset ⊆subseteq ∪cup ∩cap ∅emptyset ∀forall ∃exists ∑sum ∏prod ∫int
    ∬iint ∂partial ∇nabla ∞infty √sqrt ⊤top ⊥perp →to ←leftarrow ⇒Rightarrow ⇐Leftarrow
    ⇔Leftrightarrow ⟹implies ⟺iff ∴therefore ∵because …dots ⋯cdots ⋮vdots ⋱ddots ⟨langle ⟩rangle
    〈langle 〉rangle ∣mid †dagger ℓell ∆Delta ϵepsilon εvarepsilon ϕphi φphi ϑvartheta ςvarsigma
    ϱvarrho ϖvarpi λlambda ΛLambda ‖| ∥| ｛{ ｝} ％%
"""
_PLAIN = {
    **{entry[0]: "\\" + entry[1:] for entry in _COMMANDS.split()},
    **dict.fromkeys("−‐‑‒–—", "-"),
    **dict.fromkeys("\u200b\u200c\u200d\u2060\ufeff\u00ad\ufe0e\ufe0f", ""),
    **dict(zip("ΑΒΕΖΗΙΚΜΝΟΡΤΧο", "ABEZHIKMNOPTXo", strict=True)),
    **dict(zip("′’∗∕⁄、。", "''*//,.", strict=True)),
    "″": "''",
}
_ALPHABETS = {
    "DOUBLE-STRUCK": "mathbb",
    "SCRIPT": "mathcal",
    "BOLD ITALIC": "boldsymbol",
    "BOLD": "mathbf",
    "FRAKTUR": "mathfrak",
}
_ACCENTS = {"\u0302": "hat", "\u0303": "tilde", "\u0304": "bar", "\u0305": "bar", "\u20d7": "vec"}
_SCRIPTS = {"<super>": "^", "<sub>": "_"}


@lru_cache(maxsize=4096)
def _plain(character: str) -> str:
    if character in _PLAIN:
        return _PLAIN[character]
    if character.isascii():
        return character
    name, decomposition = unicodedata.name(character, ""), unicodedata.decomposition(character)
    if decomposition.startswith("<fraction>"):
        return r"\frac{{{}}}{{{}}}".format(*unicodedata.normalize("NFKC", character).split("⁄"))
    if decomposition.startswith("<circle>") and character.isnumeric():
        return rf"\tag{{{unicodedata.normalize('NFKC', character)}}}"
    if decomposition.startswith("<"):
        base = "".join(map(_plain, unicodedata.normalize("NFKC", character)))
        fonts = [font for style, font in _ALPHABETS.items() if style in name]
        return rf"\{fonts[0]}{{{base}}}" if fonts and decomposition.startswith("<font>") else base
    base, *marks = list(unicodedata.normalize("NFD", character))
    if len(marks) == 1 and marks[0] in _ACCENTS:
        return rf"\{_ACCENTS[marks[0]]}{{{_plain(base)}}}"
    if base != character and not marks:
        return _plain(base)
    if "Α" <= character <= "ω" and len(name.split()) == 4:
        letter = name.split()[-1]
        return "\\" + (letter.title() if character.isupper() else letter.lower())
    return character


def in_plain_latex(tokens: Sequence[Token]) -> list[Token]:
    plain: list[Token] = []
    open_script, last_start = None, 0
    for token in tokens:
        start = len(plain)
        if token.text.isascii() or len(token.text) > 1:
            script = None
            plain.append(token)
        elif script := _SCRIPTS.get(unicodedata.decomposition(token.text).partition(" ")[0]):
            if script == open_script:
                plain.pop()
            plain += retyped(
                ("" if script == open_script else script + "{") + _plain(token.text) + "}", token
            )
        elif token.text in _ACCENTS and 0 < start - last_start < 20:
            start = last_start
            plain[start:start] = retyped(rf"\{_ACCENTS[token.text]}{{", plain[start])
            plain.append(token._replace(text="}"))
        else:
            plain += retyped(_plain(token.text), token)
        open_script, last_start = script, start
    return plain
