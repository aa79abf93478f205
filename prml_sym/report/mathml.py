"""LaTeX as MathML that is safe to put in a page, or as plain code where it cannot be typeset.

latex2mathml passes markup, links and styles through, so its tree is written out here from allowed parts only.
"""

from __future__ import annotations

import functools
import re
import unicodedata
from html import escape
from xml.etree.ElementTree import Element

from latex2mathml.converter import convert_to_element

from prml_sym.report.wording import printable

_LONGEST = 5000
_TAGS = re.compile(
    "m(ath|row|i|n|o|text|space|frac|sqrt|root|style|padded|phantom|sub|sup|subsup|under|over|underover"
    "|table|tr|td)"
)
_ATTRIBUTES = re.compile(
    "mathvariant|stretchy|fence|form|accent|accentunder|linethickness|displaystyle|movablelimits|columnalign"
    "|[lr]space|width|(min|max)size"
)
_HARMLESS_VALUE = re.compile(r"[a-z -]+|-?\d?\.?\d*(em|ex|px|pt)?")
_CHARACTER_REFERENCE = re.compile(r"&#x(0*1?[0-9A-Fa-f]{1,4});")
_DEFINES_MACROS = re.compile(r"\\([egx]?def|let|(re)?new|provide|Declare)")
# Spellings that the converter would show as typed, and layout that has no meaning in a single line.
_RESPELLINGS = (
    (re.compile(r"\{\s*\\bf(?![a-zA-Z])"), r"\\mathbf{"),
    (re.compile(r"\\mathrm\s*\{([a-zA-Z])\}"), r"\\text{\1}"),
    (re.compile(r"\{(aligned|gathered)\}"), "{split}"),
    (re.compile(r"\\(?:eq)?ref\s*\{(?:eq:)?([^{}]*)\}"), r"\\text{\1}"),
    (re.compile(r"\\bm(?![a-zA-Z])"), r"\\boldsymbol"),
    (re.compile(r"\\(nonumber|notag|xspace)(?![a-zA-Z])|\\(label|tag\*?)\s*\{[^{}]*\}"), ""),
)


def as_code(text: str) -> str:
    return f"<code>{escape(printable(text))}</code>"


@functools.lru_cache(maxsize=4096)
def as_mathml(latex: str, inline: bool = False) -> str:
    if len(latex) > _LONGEST or _DEFINES_MACROS.search(latex):
        return as_code(latex)
    try:
        element = convert_to_element(_respelt(latex), display="inline" if inline else "block")
        return _write(element, "" if inline else ' displaystyle="true"')
    except Exception:  # The converter's errors share no base class, and some are Python's own.
        return as_code(latex)


def _respelt(latex: str) -> str:
    for pattern, replacement in _RESPELLINGS:
        latex = pattern.sub(replacement, latex)
    return latex if r"\begin" in latex else re.sub(r"\\\\|(?<!\\)&", " ", latex)


def _write(element: Element, attributes: str = "") -> str:
    tag = element.tag if _TAGS.fullmatch(element.tag) else "mrow"
    for name, value in element.attrib.items():
        if _ATTRIBUTES.fullmatch(name) and _HARMLESS_VALUE.fullmatch(value):
            attributes += f' {name}="{value}"'
    text = _CHARACTER_REFERENCE.sub(lambda found: chr(int(found[1], 16)), element.text or "")
    if (variant := element.get("mathvariant", "normal")) != "normal":
        text = "".join(_styled(character, variant) for character in text)
    if tag == "mi" and len(text) > 1 and text.isascii():  # Browsers set ln x with no space.
        attributes += ' class="operator-name"'
    return f"<{tag}{attributes}>{escape(printable(text))}{''.join(map(_write, element))}</{tag}>"


def _styled(character: str, variant: str) -> str:
    """Browsers ignore `mathvariant`, and want Unicode's own bold and script letters."""
    letter = re.sub("LATIN |GREEK |LETTER ", "", unicodedata.name(character, ""))
    style = variant.replace("bold-", "bold ").upper()
    try:
        return unicodedata.lookup(f"MATHEMATICAL {style} {letter}")
    except KeyError:
        return character
