"""A LaTeX claim under directives, as a `Claim`."""

from __future__ import annotations

from collections.abc import Sequence

from prml_sym.claims import Claim, Context
from prml_sym.latex.elaborate.directives import links_of
from prml_sym.latex.reader import Notation
from prml_sym.latex.syntax.errors import Unreadable
from prml_sym.latex.tex.tokens import tokenize
from prml_sym.terms.nodes import Fact

_INEXACT = ("approx", "to", "ll", "gg")


def read_claim(latex: str, given: Sequence[str] = ()) -> Claim:
    """The likeliest reading of one relation. Each of `given` is "assume ..." or "define ..."."""
    return read_claims(latex, given)[0]


def read_claims(latex: str, given: Sequence[str] = ()) -> tuple[Claim, ...]:
    """Every plausible reading, the likeliest first. One that needs a guess comes only if it is the first."""
    directives = [_directive(text) for text in given]
    link, *others = links_of(tokenize(latex))
    if others:
        raise Unreadable("one relation is expected, and here is a second", others[0].sign.token)
    if link.sign.kind in _INEXACT:
        raise Unreadable("only an exact relation can be checked", link.sign.token)
    notation = Notation()
    notation.survey([link], directives)
    context = Context()
    for kind, source in directives:
        context = context.extended(
            *(notation.assume(source) if kind == "assume" else [notation.define(source)])
        )
    return tuple(
        Claim(
            reading.statement,
            reading.within(context).extended(
                *reading.conditions[: len(reading.conditions) - len(reading.ranges)]
            ),
        )
        for place, reading in enumerate(notation.readings(link))
        if isinstance(reading.statement, Fact) and not (place and reading.guesses)
    )


def _directive(text: str) -> tuple[str, str]:
    kind, _, source = text.strip().partition(" ")
    if kind not in ("assume", "define"):
        raise Unreadable(f'"{text}" must start with "assume" or "define"')
    return kind, source
