"""A letter whose subscripts are labels everywhere else, with a variable of the formula for one."""

from __future__ import annotations

from collections.abc import Iterator

from prml_sym.check.lint.indices import is_plain
from prml_sym.check.lint.model import Flaw, Subject, letters
from prml_sym.latex.printing import to_latex
from prml_sym.latex.syntax.names import letter_of
from prml_sym.terms import nodes as t
from prml_sym.terms import queries as q
from prml_sym.terms.substitution import free_symbols


def stray_subscript(subject: Subject) -> Iterator[Flaw]:
    """Never sure: a function may well be named after its variable."""
    for body, left in subject.pairs[:1] if subject.defines else ():
        arguments = left.term.arguments if isinstance(left.term, t.Symbol) else ()
        variables = [each for each in arguments if isinstance(each, t.Symbol) and is_plain(each)]
        for symbol in (each for each in free_symbols(body.term) if each.key not in subject.met):
            letter = letter_of(symbol.name)
            labelled = sorted(
                key.name
                for key in subject.met
                if key.name.startswith(f"{letter}_") and key.arguments == len(symbol.arguments)
            )
            for variable in variables if len(labelled) > 1 else ():
                name = f"{letter}_{{{to_latex(variable)}}}"
                is_its_own = variable in symbol.arguments or not q.is_used_as_a_number(variable, body.term)
                if to_latex(symbol).startswith(name) and not is_its_own:
                    message = (
                        f"{name} has the variable for its label, and only {', '.join(labelled)} are known"
                    )
                    yield Flaw("stray-subscript", message, "likely", letters(symbol), body.last(symbol))
