"""Takes Markdown, HTML and LaTeX markup out of prose, and leaves marks where the layout means something."""

from __future__ import annotations

import re

from prml_sym.check.prose.marks import BEGIN, DISPLAY, END, ITEM, PARAGRAPH

_CJK = "、-ヿ一-鿿"
_MARK = "\ue000-\ue01f"
"""No step may delete one, since formulas are found again by counting them."""
_OPTION = rf"(?: ?\[[^\]{_MARK}]{{0,200}}\])?"
_ITEM_NUMBER = rf"\d{{1,2}}(?:[.)] |[.)、](?=[{_CJK}{_MARK}]))"
_NUMBERED_PART = rf"\([1-9]\) ?[^\s{PARAGRAPH}]"
"""At the start of a line. With no words after it, or on a display's line, it is that display's number."""
_STEPS = [
    (re.compile(pattern, re.MULTILINE), replacement)
    for pattern, replacement in [
        (r"\r\n?", "\n"),
        (r"[^\S\n]+", " "),
        (r"^ ?(?:> ?)+", ""),
        (
            rf"\\(?:label|cite\w*|index|[vh]space\*?|includegraphics){_OPTION}\{{[^{{}}{_MARK}]{{0,200}}\}}",
            "",
        ),
        (r"\\(?:begin|end)\{(?:center|document|flushleft|quote|minipage|small|subequations)\}", " "),
        (rf"\\begin\{{(\w+)\*?\}}{_OPTION}", rf"\n\n{BEGIN}\1\n\n"),
        (r"\\end\{(\w+)\*?\}", rf"\n\n{END}\1\n\n"),
        (r"\\item\b ?(?:\[([^\]]{0,40})\])?|<li>", rf"\n\n{ITEM}\1 "),
        (r"\\(?:sub)?paragraph\*?\{([^{}]{0,200})\}", r"\n\n\1.\n\n"),
        (r"\\par\b|</?p>", "\n\n"),
        (r"\\qed(?:here)?\b|[□■◻]", " ∎ "),
        # A number that a line was wrapped before opens no item.
        (r"^ ?\d{1,2}[.)] .*(?=\n ?\d{1,2}[.)] )", r"\g<0>\n"),
        (rf"(\A|\n ?\n|[.:。{DISPLAY}] ?\n) ?(?:[-*+] |{_ITEM_NUMBER})", rf"\1\n\n{ITEM}"),
        (r"\n ?[-*+] (?=\S)", rf"\n\n{ITEM}"),
        (rf"\]\([^()\s{_MARK}]{{0,500}}\)|</?[a-zA-Z][^<>{_MARK}]{{0,200}}>|&nbsp;", ""),
        (r"(\\(?:eq|c|C|auto)?ref ?\{[^{}]{0,200}\}|\(\*+\))|\\[a-zA-Z]+|[{}*_`\[\]【】「」\"“”#]", r"\1"),
        (r"\\[\\ ,;!]|~", " "),
        (r"’", "'"),
        (r"[–‐]|-{2,}|—", lambda dash: "-" if dash[0] in "–‐" else ", "),
        (rf"(?<={DISPLAY}) ?\n(?= ?{_NUMBERED_PART})", "\n\n"),
        (r" *\n *\n\s*", PARAGRAPH),
        (r"\s+", " "),
        (
            rf"[ {PARAGRAPH}]*{DISPLAY}[ {PARAGRAPH}]*"
            rf"(?![ {PARAGRAPH}{ITEM}{BEGIN}{END}]|(?<={PARAGRAPH}){_NUMBERED_PART})",
            f" {DISPLAY} ",
        ),
        (rf"[ {PARAGRAPH}]+(?={DISPLAY})", " "),
        (rf"(?<=[{_CJK}]) | (?=[{_CJK}])", ""),
        (rf"(?<=[{_CJK}][,.:;]) ", ""),
    ]
]


def without_marks(prose: str) -> str:
    return re.sub(f"[{_MARK}]", " ", prose)


def without_markup(text: str) -> str:
    for pattern, replacement in _STEPS:
        text = pattern.sub(replacement, text)  # type: ignore[call-overload]
    return text
