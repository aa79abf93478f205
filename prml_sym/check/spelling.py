"""Printed terms, put back into the notation of the scope's author.

The reader gives a density, a hidden dependence or a numbered step a name of its own, and spells each accent
in one way. A report is to show none of that.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Collection
from dataclasses import replace
from functools import partial

from prml_sym.latex.reader import Notation
from prml_sym.latex.syntax.names import STEP
from prml_sym.results import Step

_SPELLINGS = {
    r"\overline": (r"\bar",),
    r"\widehat": (r"\hat",),
    r"\widetilde": (r"\tilde",),
    r"\boldsymbol": (r"\bm",),
    r"\ln": (r"\log",),
}
_OWN = (r"\mathrm{joint}", r"\mathrm{const}", r"\mathrm{is}")
"""What the reader puts in for a table of probabilities, a constant and an event."""
_NUMBERED = re.compile(rf"_\{{([^{{}}]+)\}}\^\{{{re.escape(STEP)}\}}")
_GROUP = r"\{((?:[^{}]|\{(?:[^{}]|\{[^{}]*\})*\})+)\}"
_DEPENDENT = re.compile(rf"(?<![\w}}^\\]){_GROUP}(?=\(|\\left\()")
_SET_APART = re.compile(rf"(?<![\w}}^\\])\{{{_GROUP}\}}")
"""A symbol that shares its name with one of another shape."""
_NAMESAKE = re.compile(rf"\\check{_GROUP}")
"""A function that shares its name with one of other shapes."""
_OPENER = re.compile(r"\(|\\left\(")


def is_internal(name: str) -> bool:
    return name.startswith(_OWN)


class Spelling:
    def __init__(self, notation: Notation, typed: Collection[str]) -> None:
        """`typed` are the tokens of the scope."""
        self._notation, self._has_checks = notation, r"\check" in typed
        self._commands = {
            ours: theirs
            for ours, others in _SPELLINGS.items()
            for theirs in others
            if theirs in typed and ours not in typed
        }

    def __call__(self, text: str) -> str:
        """A symbol that was made a function loses the arguments that it was given."""
        for name in dict.fromkeys(found[0] for found in _DEPENDENT.finditer(text)):
            text = _with_calls(text, name, partial(_without_arguments, name))
        return self._at_its_arguments(text)

    def _at_its_arguments(self, text: str) -> str:
        text = text if self._has_checks else _NAMESAKE.sub(r"\1", text)
        text = _SET_APART.sub(r"\1", text)
        text = _with_calls(text, r"\mathrm{is}", lambda arguments: arguments[0])
        for symbol in self._notation.symbols if "_{" in text else ():
            if (kind := self._notation.probability(symbol)) and symbol.name[:-1] in text:
                stem = re.sub(
                    r"_\{(?:(.*): )?.*\}$", lambda tag: f"_{{{tag[1]}}}" if tag[1] else "", symbol.name
                )
                text = _with_calls(text, symbol.name, _density(stem, kind.variables, kind.given))
                # The printer puts a member's index among the subscripts of the name.
                for member in re.finditer(re.escape(symbol.name[:-1]) + r",([^{}]+)\}", text):
                    index = "" if stem.endswith("}") else f"_{{{member[1]}}}"
                    groups = (tuple(name + index for name in group) for group in (kind.variables, kind.given))
                    text = _with_calls(text, member[0], _density(stem, *groups))
        text = _DEPENDENT.sub(r"\1", _NUMBERED.sub(r"^{(\1)}", text))
        return re.sub(r"\\[a-zA-Z]+", lambda found: self._commands.get(found[0], found[0]), text)

    def of(self, step: Step) -> Step:
        """With the texts that are written for the author."""
        shown = [
            (self._at_its_arguments(name), value)
            for name, value in step.counterexample or ()
            if not is_internal(name)
        ]
        is_plain = step.difference and not any(name in step.difference for name in _OWN[:2])
        return replace(
            step,
            message=self(step.message),
            help=step.help and self(step.help),
            directives=tuple(map(self, step.directives)),
            counterexample=step.counterexample and tuple(shown),
            difference=self(step.difference) if step.difference and is_plain else None,
        )


def _without_arguments(name: str, arguments: list[str]) -> str:
    return name[1:-1]


def _density(stem: str, variables: tuple[str, ...], given: tuple[str, ...]) -> Callable[[list[str]], str]:
    def spelt(arguments: list[str]) -> str:
        names = (*variables, *given)
        if len(names) == len(arguments):
            pairs = zip(names, arguments, strict=True)
            arguments = [
                f"{name} = {value}" if re.match(r"[-\d[]", value) else value for name, value in pairs
            ]
        groups = (arguments[: len(variables)], arguments[len(variables) :])
        return stem + "(" + r" \mid ".join(", ".join(group) for group in groups if group) + ")"

    return spelt


def _with_calls(text: str, name: str, spelt: Callable[[list[str]], str]) -> str:
    """Each call of `name`, as `spelt` gives it from its arguments."""
    before, found, rest = text.rpartition(name)
    if not found:
        return text
    arguments, after = _arguments(rest)
    return _with_calls(before, name, spelt) + (spelt(arguments) + after if arguments else name + rest)


def _arguments(text: str) -> tuple[list[str], str]:
    """Of the brackets that open the text, and what follows them. None if it has no such brackets."""
    opener = _OPENER.match(text)
    arguments, start, depth = [], opener.end() if opener else len(text), 0
    for place in range(start, len(text)):
        depth += (text[place] in "([{") - (text[place] in ")]}")
        if depth < 0 or (depth == 0 and text[place] == ","):
            arguments.append(text[start:place].removesuffix(r"\right").strip())
            start = place + 1
        if depth < 0:
            return arguments, text[start:]
    return [], text
