"""What a macro is, and the commands that define one.

Definitions are global: a group does not undo them. \\newcommand may replace a macro, as it does in MathJax.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from itertools import accumulate

from prml_sym.latex.tex.macros_input import Input, MacroError
from prml_sym.latex.tex.tokens import Token, spell, split

Meaning = Callable[[Input, Token], None]
"""Takes the arguments of one use from the input, and puts back what the use stands for."""
Body = tuple[str | int, ...]
"""Tokens, and the positions of arguments, from 0."""

_DIGITS = tuple("123456789")


@dataclass(frozen=True)
class Macro:
    body: Body
    delimiters: tuple[tuple[str, ...], ...] = ()
    """For each parameter, the tokens that end it; none for an ordinary one."""
    default: tuple[str, ...] | None = None
    """Makes the first parameter optional."""
    prefix: tuple[str, ...] = ()
    """The tokens that must stand before the first argument."""

    def __call__(self, source: Input, use: Token) -> None:
        _, line, column, width = use
        arguments = self._arguments(source, use)
        tokens: list[Token] = []
        for part in self.body:
            if isinstance(part, str):
                tokens.append(Token(part, line, column, width))
            else:
                tokens += arguments[part]
                source.afford(len(tokens))
        source.push(tokens)

    def _arguments(self, source: Input, use: Token) -> list[list[Token]]:
        if not all(source.accept(text) for text in self.prefix):
            raise MacroError("its use does not match its definition")
        arguments = []
        if self.default is not None:
            given = source.optional()
            arguments.append([use._replace(text=text) for text in self.default] if given is None else given)
        for delimiter in self.delimiters[len(arguments) :]:
            arguments.append(_unbraced(source.until(delimiter)) if delimiter else source.argument())
        return arguments


def _unbraced(argument: list[Token]) -> list[Token]:
    """As TeX does, take the braces off an argument that is one group."""
    depths = list(accumulate((token.text == "{") - (token.text == "}") for token in argument))
    return argument[1:-1] if len(depths) > 1 and all(depths[:-1]) else argument


@dataclass(frozen=True)
class Original:
    """What \\let saves of a command that is not a macro. It stays so when the command is redefined."""

    text: str

    def __call__(self, source: Input, use: Token) -> None:
        source.output.append(use._replace(text=self.text))


@dataclass(frozen=True)
class Paired:
    """Delimiters round one argument, after an optional star or size."""

    left: str
    right: str

    def __call__(self, source: Input, use: Token) -> None:
        source.accept("*")
        source.optional()
        source.fill(rf"\left{self.left} #1\right{self.right} ", use, source.argument())


@dataclass(frozen=True)
class Sized:
    """A macro after an optional star or size."""

    macro: Macro

    def __call__(self, source: Input, use: Token) -> None:
        source.accept("*")
        source.optional()
        self.macro(source, use)


@dataclass
class Definitions:
    built_in: dict[str, Meaning]
    """Includes stand-ins for common packages, which any definition of the user's replaces."""
    commands: dict[str, Meaning] = field(default_factory=dict)
    environments: dict[str, str] = field(default_factory=dict)
    """The code that opens each of the user's environments."""
    theorems: dict[str, str] = field(default_factory=dict)
    """The printed name of each of the user's theorem environments."""

    def meaning(self, name: str) -> Meaning | None:
        return self.commands.get(name) or self.built_in.get(name)


def _body(tokens: Sequence[Token], parameters: int) -> Body:
    parts: list[str | int] = []
    texts = (token.text for token in tokens)
    for text in texts:
        if text != "#":
            parts.append(text)
        elif (following := next(texts, "")) == "#":
            parts.append("#")
        elif following in _DIGITS[:parameters]:
            parts.append(int(following) - 1)
        else:
            raise MacroError(f"there is no parameter #{following}")
    return tuple(parts)


def spelt_name(source: Input) -> str:
    """The command whose letters follow a \\csname."""
    return "\\" + spell(source.until((r"\endcsname",))).replace(" ", "")


def _command_name(source: Input) -> str:
    source.accept("*")
    name = spelt_name(source) if source.accept(r"\csname") else source.name()
    if not name.startswith("\\"):
        raise MacroError("the name of a command is missing")
    return name


def _latex_macro(source: Input) -> Macro:
    count = spell(source.optional() or ()).strip() or "0"
    if count not in ("0", *_DIGITS):
        raise MacroError("the number of parameters is not a digit")
    default = source.optional() if count != "0" else None
    texts = None if default is None else tuple(token.text for token in default)
    return Macro(_body(source.argument(), int(count)), ((),) * int(count), texts)


def _new_command(known: Definitions, source: Input) -> None:
    name = _command_name(source)
    known.commands[name] = _latex_macro(source)


def _provide_command(known: Definitions, source: Input) -> None:
    known.commands.setdefault(_command_name(source), _latex_macro(source))


def _document_command(known: Definitions, source: Input) -> None:
    name = _command_name(source)
    default = None
    signature = source.name().replace(" ", "")
    if signature.startswith("O{"):
        text, _, signature = signature[2:].rpartition("}")
        default = tuple(split(text))
    body = source.argument()
    if signature.strip("m"):
        raise MacroError("only the argument types m and a first O are supported")
    count = len(signature) + (default is not None)
    known.commands[name] = Macro(_body(body, count), ((),) * count, default)


def _def(known: Definitions, source: Input) -> None:
    name = spelt_name(source) if source.accept(r"\csname") else source.token().text
    pieces: list[list[str]] = [[]]
    while (text := source.token().text) != "{":
        if text == "#":
            source.token()
            pieces.append([])
        else:
            pieces[-1].append(text)
    prefix, *delimiters = map(tuple, pieces)
    body = _body(source.until(("}",)), len(delimiters))
    if name.startswith("\\"):
        known.commands[name] = Macro(body, tuple(delimiters), prefix=prefix)


def _let(known: Definitions, source: Input) -> None:
    name = _command_name(source)
    source.accept("=")
    target = source.name()
    if target in (r"\relax", r"\undefined", r"\@undefined"):
        known.commands.pop(name, None)
    else:
        known.commands[name] = known.meaning(target) or Original(target)


def _operator(known: Definitions, source: Input) -> None:
    name = _command_name(source)
    known.commands[name] = Macro((r"\operatorname", "{", *_body(source.argument(), 0), "}"))


def _paired_delimiter(known: Definitions, source: Input) -> None:
    name = _command_name(source)
    left, right = source.name(), source.name()
    if "#" in left + right:
        raise MacroError("a delimiter has no parameters")
    known.commands[name] = Paired(left, right)


def _paired_round_a_body(known: Definitions, source: Input) -> None:
    name = _command_name(source)
    count = spell(source.optional() or ()).strip()
    if count not in _DIGITS:
        raise MacroError("the number of parameters is not a digit")
    left, right = (tuple(split(source.name())) for _ in range(2))
    inside = (part for part in _body(source.argument(), int(count)) if part != r"\delimsize")
    known.commands[name] = Sized(
        Macro((r"\left", *left, " ", *inside, r"\right", *right, " "), ((),) * int(count))
    )


def _environment(known: Definitions, source: Input) -> None:
    source.accept("*")
    name = source.name()
    source.optional()
    source.optional()
    known.environments[name] = source.name()
    source.argument()


DEFINERS: dict[str, Callable[[Definitions, Input], None]] = {
    r"\newcommand": _new_command,
    r"\renewcommand": _new_command,
    r"\DeclareRobustCommand": _new_command,
    r"\providecommand": _provide_command,
    r"\NewDocumentCommand": _document_command,
    r"\RenewDocumentCommand": _document_command,
    r"\DeclareDocumentCommand": _document_command,
    r"\def": _def,
    r"\gdef": _def,
    r"\edef": _def,
    r"\xdef": _def,
    r"\let": _let,
    r"\DeclareMathOperator": _operator,
    r"\DeclarePairedDelimiter": _paired_delimiter,
    r"\DeclarePairedDelimiterX": _paired_round_a_body,
    r"\newenvironment": _environment,
    r"\renewenvironment": _environment,
}
