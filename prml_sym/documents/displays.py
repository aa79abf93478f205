"""Brings every kind of display to one form: rows and tags, with no outer environment and no plain TeX."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import groupby

from prml_sym.documents.delimiters import DISPLAY_ENVIRONMENTS
from prml_sym.input_limits import MACRO_EXPANSION
from prml_sym.latex.tex.macros_input import Input
from prml_sym.latex.tex.tokens import Token, retyped, spell

_ROW_BREAKS = (r"\cr", r"\newline")
_PLAIN_ENVIRONMENTS = {
    r"\eqalign": "aligned",
    r"\cases": "cases",
    r"\matrix": "matrix",
    r"\pmatrix": "pmatrix",
}
_NUMBERED_ROWS = (r"\eqalignno", r"\leqalignno")
_INTERTEXT = (r"\intertext", r"\shortintertext", r"\noalign")
_REWRITTEN = frozenset(
    (r"\begin", r"\end", r"\eqno", r"\leqno", r"\displaylines", r"\#")
    + (*_ROW_BREAKS, *_PLAIN_ENVIRONMENTS, *_NUMBERED_ROWS, *_INTERTEXT)
)
_WITH_ARGUMENT = ("alignat", "xalignat", "IEEEeqnarray", "empheq")


def pieces(tokens: Sequence[Token], opener: str) -> Iterator[tuple[Sequence[Token], bool] | str]:
    """The display, or its parts round each \\intertext: prose, or tokens and whether they are inline."""
    if opener.rstrip("*") not in _WITH_ARGUMENT and _REWRITTEN.isdisjoint([token[0] for token in tokens]):
        yield tokens, False
        return
    source = Input(tokens, MACRO_EXPANSION.most, MACRO_EXPANSION)
    _skip_arguments(source, opener)
    while source.pending:
        token = source.pending.pop()
        if token.text in _INTERTEXT:
            yield source.output, False
            source.output = []
            yield from _text_and_math(source.argument())
        elif token.text in _REWRITTEN:
            _rewrite(source, token)
        else:
            source.output.append(token)
    yield source.output, False


def _skip_arguments(source: Input, environment: str) -> None:
    if environment.rstrip("*") in _WITH_ARGUMENT:
        source.optional()
        source.argument()


def _rewrite(source: Input, token: Token) -> None:
    if token.text in (r"\begin", r"\end"):
        _rewrite_environment(source, token)
    elif token.text in _ROW_BREAKS:
        source.output.append(token._replace(text="\\\\"))
    elif name := _PLAIN_ENVIRONMENTS.get(token.text):
        source.fill(rf"\begin{{{name}}}#1\end{{{name}}}", token, source.argument())
    elif token.text in _NUMBERED_ROWS:
        source.push(_tagged_rows(source.argument()))
    elif token.text == r"\#":
        _rewrite_label(source, token)
    elif token.text == r"\displaylines":
        source.push(source.argument())
    else:
        number = source.pending[::-1]
        source.pending.clear()
        source.output += _tag(number, token)


def _rewrite_environment(source: Input, edge: Token) -> None:
    name = source.argument()
    if (environment := spell(name).strip()) not in DISPLAY_ENVIRONMENTS:
        source.output += [edge, edge._replace(text="{"), *name, edge._replace(text="}")]
    elif edge.text == r"\begin":
        _skip_arguments(source, environment)
    elif source.peek() == r"\begin":
        source.output.append(edge._replace(text="\\\\"))


def _rewrite_label(source: Input, sign: Token) -> None:
    """bookdown's is (\\#eq:name)."""
    ahead = [token.text for token in source.pending[:-100:-1]]
    if spell(source.output[-1:]) == "(" and ahead[:3] == ["e", "q", ":"] and ")" in ahead:
        source.output[-1:] = [
            *retyped(r"\label{", source.output[-1]),
            *source.until((")",)),
            sign._replace(text="}"),
        ]
    else:
        source.output.append(sign)


def _tag(number: Sequence[Token], at: Token) -> list[Token]:
    bare = [token for token in number if token.text not in ("(", ")", " ", "$")]
    return [*retyped(r"\tag{", at), *bare, *retyped("}", at)] if bare else []


def _tagged_rows(tokens: Sequence[Token]) -> list[Token]:
    """The third column of \\eqalignno holds each row's number."""
    rows: list[Token] = []
    columns: list[int] = []
    depth = 0
    for token in (*tokens, Token(r"\cr")):
        depth += (token.text in ("{", r"\begin")) - (token.text in ("}", r"\end"))
        if depth == 0 and token.text == "&":
            columns.append(len(rows))
        elif depth == 0 and token.text in (r"\cr", "\\\\"):
            if len(columns) == 2:
                rows[columns[1] :] = _tag(rows[columns[1] + 1 :], rows[columns[1]])
            columns = []
        rows.append(token)
    return rows[:-1]


def _text_and_math(tokens: Sequence[Token]) -> Iterator[tuple[Sequence[Token], bool] | str]:
    in_math = False
    for is_delimiter, group in groupby(tokens, lambda token: token.text in ("$", r"\(", r"\)")):
        run = list(group)
        if is_delimiter:
            in_math = not in_math
        else:
            yield (run, True) if in_math else spell(run)
