"""Relations whose typed form shows that nothing was worked out."""

from __future__ import annotations

import re

from prml_sym.latex.syntax.layout import Link, Tokens, source_text

_STYLE = re.compile(
    r"\\(?:operatorname|text|underset|math[a-z]+|boldsymbol|bm|vec|left|right)(?![a-z])\*?|\\[ ,;!]|\s"
)
_OPTIMUM = re.compile(r"\\?(?:arg|max|min|sup|inf)")
_PICKS = re.compile(r"\\begin\{cases\}1,?&[^&]*arg")
_ONE_NAME = re.compile(r"(?:\\[a-zA-Z]+ ?)*[a-zA-Z]?'*(?:\(.*\))?")
_MATRIX = re.compile(r"[\[(]?\\begin\{(?:[pb]?matrix|array(?:\}\{[lcr]+)?)\}(.*)\\end\{\w+\}[\])]?")
_DOTS = re.compile(r"\\[cdhlv]?dots")
_SCRIPT = re.compile(r"[_^](?:\{(?:[^{}]|\{[^{}]*\})*\}|.)|\([^()]*\)")
_LETTER = r"(?:\\[a-z]+?|[A-Za-z])"
_SLOPE = re.compile(rf"(?:\\nabla)+{_LETTER}|\\d?frac(\\partial|d){_LETTER}(?:\1{_LETTER})+")
_MEAN = re.compile(r"\{?E\}?(?:_(?:\{(?:[^{}]|\{[^{}]*\})*\}|.))?[\[(](.*)[\])]")
_AVERAGE = re.compile(r"\\[dt]?frac\{1\}\{([^{}]+)\}\\sum(?:\\limits)?_\{([^{}]*)\}(?:\^(\{[^{}]*\}|.))?(.*)")
_NUMBERING = re.compile(r"_(?:\{\w\}|\w)|\^\{\(\w\)\}|[{}]")


def _plain(tokens: Tokens) -> str:
    return _STYLE.sub("", source_text(tokens).replace("\\\\", "&"))


def _unbraced(text: str) -> str:
    return text.replace("{", "").replace("}", "")


def names_an_optimum(link: Link) -> bool:
    """The right side is a maximum, where it is reached, or the indicator of that. It says what is sought."""
    left, right = _plain(link.left), _plain(link.right)
    return not _OPTIMUM.match(_unbraced(left)) and bool(
        _OPTIMUM.match(_unbraced(right)) or _PICKS.match(right)
    )


def lists_its_parts(link: Link, whole: Tokens) -> bool:
    """The right side is a matrix with dots, of the parts of `whole` by name or of bare derivatives."""
    matrix = _MATRIX.fullmatch(_plain(link.right)) if link.sign.kind in ("=", ":=", "equiv") else None
    if matrix is None or not _DOTS.search(matrix[1]):
        return False
    name, *cells = (_unbraced(_SCRIPT.sub("", each)) for each in (_plain(whole), *matrix[1].split("&")))
    parts = [cell for cell in cells if cell and not _DOTS.fullmatch(cell)]
    is_named = bool(_ONE_NAME.fullmatch(name)) and all(cell.lower() == name.lower() for cell in parts)
    return is_named or all(map(_SLOPE.fullmatch, parts))


def averages_samples(link: Link) -> bool:
    """It puts the plain average of the very same expression in the place of a mean."""
    mean = _MEAN.fullmatch(_plain(link.left).replace(r"\E", "E"))
    average = _AVERAGE.fullmatch(_plain(link.right))
    if link.sign.kind != "approx" or mean is None or average is None:
        return False
    count, lower, upper, term = average.groups("")
    samples = lower.rpartition(r"\in")[2]
    is_whole = lower.endswith("=1") and _unbraced(upper) == count if upper else count == f"|{samples}|"
    return is_whole and _NUMBERING.sub("", term) == _NUMBERING.sub("", mean[1])
