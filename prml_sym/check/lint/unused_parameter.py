"""A definition that does not use a parameter, and has an unexplained letter in its place."""

from __future__ import annotations

from collections.abc import Iterator

from prml_sym.check.lint.indices import is_plain
from prml_sym.check.lint.model import Flaw, Subject, letters
from prml_sym.latex.printing import to_latex
from prml_sym.terms import nodes as t
from prml_sym.terms.substitution import free_symbols


def unused_parameter(subject: Subject) -> Iterator[Flaw]:
    """Never sure: the other letters may depend on the parameters, as polar coordinates do."""
    for body, left in subject.pairs[:1] if subject.defines else ():
        head = left.term
        if not isinstance(head, t.Symbol):
            return
        parameters = [p for p in head.arguments if isinstance(p, t.Symbol) and is_plain(p)]
        unused = [p for p in parameters if not body.types(p)]
        strangers = [
            symbol
            for symbol in free_symbols(body.term)
            if is_plain(symbol)
            and symbol.key not in subject.known
            and body.types(symbol)
            and not left.types(symbol)
        ]
        if unused and [p.shape for p in unused] == [symbol.shape for symbol in strangers]:
            ours, theirs = (", ".join(map(to_latex, symbols)) for symbols in (unused, strangers))
            message = f"{to_latex(head)} is defined without {ours}, and in terms of {theirs}, which nothing explains"
            yield Flaw(
                "unused-parameter", message, False, letters(*unused, *strangers), body.first(strangers[0])
            )
