"""What is said in words of a symbol: "a symmetric matrix $B$", "$A$ is positive definite"."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator

from prml_sym.latex.syntax.layout import lay_out, source_text
from prml_sym.latex.tex.tokens import tokenize
from prml_sym.referee import forms
from prml_sym.referee.readings import Reader
from prml_sym.referee.sites import Passage
from prml_sym.terms import nodes as t
from prml_sym.terms.node import Key

_NOUN = r"(?:\s+(?:matri(?:x|ces)|numbers?|constants?|scalars?|reals?|real numbers?|parameters?))"
_OTHERS = r"(?:[\s,]|and|both|also|an?|real|square|nonsingular|non-singular|invertible|symmetric)*"
_ANY = re.compile(r"\s*be (?:an?|any)\b")
_BY_BEFORE = re.compile(r"(?:respect to|\bw\.?r\.?t\.?|\bover|对|关于)\W*$")
_BY_AFTER = re.compile(r"\s*(?:で偏?微分|に(?:ついて|関して|関する|対して|対する|よる))")
_INDEPENDENT = re.compile(
    r"\s*(?:(?:are|be) (?:statistically |mutually |two )?independent\b(?! of| given)"
    r"|[はがを](?:互いに|統計的に)?独立(?![でと]はな|でな)|是?(?:相互|统计)?独立(?!于))"
)
_SUPPOSING = ("assume", "define")
_AND = re.compile(r"\s*(?:and|,|と|、|和|与)\s*")
_LONGEST_NAME = 24

_PROPERTIES: list[tuple[str, str, bool, Callable[[t.Symbol], t.Fact]]] = [
    (
        r"positive[- ]semi-?definite|covariance(?= matri)",
        "半正定値?",
        False,
        lambda s: t.Definite(s, strict=False),
    ),
    (r"positive[- ]definite", "(?<!半)正定値?", False, t.Definite),
    (
        r"(?<!anti-)(?<!skew-)symmetric",
        "(?<![反交歪])(?:対称|对称)",
        False,
        lambda s: t.Relation("=", s.T, s),
    ),
    (r"non-?negative", "非[負负]", True, lambda s: s >= 0),
    (r"positive(?![- ](?:semi|def))", "正の|正数", True, lambda s: s > 0),
]


def _may_be_a_name(passage: Passage) -> bool:
    return not passage.sites and len(passage.formula.tokens) <= _LONGEST_NAME


def described_in_words(passage: Passage, reader: Reader) -> frozenset[Key]:
    """The symbol of "let $Q$ be ...", whose meaning is in words that cannot be read."""
    if not _may_be_a_name(passage) or passage.cues.voice != "define":
        return frozenset()
    symbol = reader.term(passage.formula.tokens)
    is_arbitrary = _ANY.match(passage.formula.after)
    return frozenset([symbol.key]) if isinstance(symbol, t.Symbol) and not is_arbitrary else frozenset()


def varied_in_words(passage: Passage, reader: Reader) -> list[t.Term]:
    """The symbol of "with respect to $w$". For a variance, that is the deviation."""
    formula = passage.formula
    is_named = _BY_BEFORE.search(passage.cues.lead[-40:]) or _BY_AFTER.match(formula.after)
    if not _may_be_a_name(passage) or not is_named:
        return []
    term = reader.term(formula.tokens)
    return [] if term is None else [forms.core(term)]


def independent_in_words(first: Passage, second: Passage, reader: Reader) -> t.Definition | None:
    """The joint density that "$x$ and $z$ are independent" gives."""
    is_said = _AND.fullmatch(second.formula.before) and _INDEPENDENT.match(second.formula.after)
    names = [p.formula.tokens for p in (first, second) if _may_be_a_name(p)]
    if second.cues.voice in ("case", "goal") or not (second.cues.supposes or second.cues.voice in _SUPPOSING):
        return None  # It is one case, or what is to be shown.
    if not is_said or len(names) < 2 or not all(isinstance(reader.term(name), t.Symbol) for name in names):
        return None
    x, z = map(source_text, names)
    link = lay_out(tokenize(f"p({x}, {z}) = p({x}) p({z})"))[0].links[0]
    claims = reader.claims_if_readable(link)
    stated = reader.definition(link, claims[0]) if claims else None
    return stated.statement if stated and isinstance(stated.statement, t.Definition) else None


def stated_in_words(passage: Passage, reader: Reader) -> Iterator[t.Fact]:
    formula = passage.formula
    if not _may_be_a_name(passage) or passage.cues.voice == "case":
        return
    lead, trail = passage.cues.lead[-80:], formula.after[:80]
    for english, other, scalar, fact in _PROPERTIES:
        described = rf"(?<!not )(?:\b(?:{english}){_OTHERS}{_NOUN}|(?:{other})\w{{0,4}})"
        before = rf"{described}\s*(?:\N{{OBJECT REPLACEMENT CHARACTER}}\s*(?:,|and)\s*)*$"
        after = rf"\s*(?:(?:is|are|be)\b{_OTHERS}(?:{english})|[はがを是为]\w{{0,6}}?(?:{other}))"
        if not (re.search(before, lead, re.IGNORECASE) or re.match(after, trail, re.IGNORECASE)):
            continue
        symbol = reader.term(formula.tokens)
        if isinstance(symbol, t.Symbol) and symbol.scalar == scalar and symbol.shape[0] == symbol.shape[1]:
            yield forms.for_all(symbol, fact(symbol))
