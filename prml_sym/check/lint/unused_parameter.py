"""A definition that uses none of its parameters, and has as many unexplained letters in their place."""

from __future__ import annotations

from collections.abc import Iterator

from prml_sym.check.lint.indices import is_plain, sizes
from prml_sym.check.lint.model import Flaw, Subject, letters
from prml_sym.latex.printing import to_latex
from prml_sym.latex.syntax.cleaning import source_text
from prml_sym.latex.syntax.names import is_capital
from prml_sym.terms import nodes as t
from prml_sym.terms.substitution import free_symbols


def unused_parameter(subject: Subject) -> Iterator[Flaw]:
    """Never sure: the other letters may depend on the parameters, as polar coordinates do."""
    for body, left in subject.pairs[:1] if subject.defines else ():
        head = left.term
        if not isinstance(head, t.Symbol):
            return
        is_a_word = head.name.startswith(r"\mathrm{") and len(head.name) > len(r"\mathrm{f}")
        if is_a_word and (len(head.arguments) == 1 or any(is_capital(key.name) for key in left.term.free)):
            return  # A named statistic, such as Var(X), is given in terms of the law's parameters.
        parameters = [p for p in head.arguments if isinstance(p, t.Symbol) and is_plain(p)]
        if any("_" in p.name for p in parameters):
            return  # As m_0 does, it may name one case.
        if not parameters or len(parameters) < len(head.arguments) or any(map(body.types, parameters)):
            return
        explained = sizes(body.term)
        strangers = [
            symbol
            for symbol in free_symbols(body.term)
            if is_plain(symbol)
            and symbol.key not in explained
            and symbol.key not in subject.known
            and body.types(symbol)
            and not left.types(symbol)
        ]
        if [p.shape for p in parameters] == [symbol.shape for symbol in strangers]:
            ours, theirs = (", ".join(map(to_latex, symbols)) for symbols in (parameters, strangers))
            name = source_text(left.tokens)
            message = f"{name} is defined without {ours}, and in terms of {theirs}, which nothing explains"
            yield Flaw(
                "unused-parameter",
                message,
                "likely",
                letters(*parameters, *strangers),
                body.first(strangers[0]),
            )
