"""The `physics` package, as plain LaTeX.

A blog's MathJax settings or a lone chapter do not show that the package is loaded, so the names that mean
nothing without it are always known. Those that it takes over, such as \\div, wait until it is loaded.
"""

from __future__ import annotations

from dataclasses import dataclass

from prml_sym.latex.tex.macros_definitions import Meaning, Paired
from prml_sym.latex.tex.macros_input import Input, MacroError
from prml_sym.latex.tex.tokens import Token

_BRACKETS = (("(", ")", "(", ")"), ("[", "]", "[", "]"), ("|", "|", "|", "|"), ("{", "}", r"\{", r"\}"))
_MATRICES = {"(": "pmatrix", "[": "bmatrix", "|": "vmatrix", "{": "matrix"}


@dataclass(frozen=True)
class _Template:
    """Fixed text with ordinary arguments, after an optional star."""

    text: str
    parameters: int = 0

    def __call__(self, source: Input, use: Token) -> None:
        if self.parameters:
            source.accept("*")
        source.fill(self.text, use, *[source.argument() for _ in range(self.parameters)])


@dataclass(frozen=True)
class _Derivative:
    mark: str

    def __call__(self, source: Input, use: Token) -> None:
        source.accept("*")
        order = source.optional()
        arguments = [source.argument()]
        most = 3 if self.mark == r"\partial " else 2
        while len(arguments) < most and source.peek() == "{":
            arguments.append(source.argument())
        if len(arguments) == 1:
            arguments.insert(0, [])
        mark, power = self.mark, "^{#3}" if order else ""
        if len(arguments) == 3:
            source.fill(rf"\frac{{{mark}^2 #1}}{{{mark}#2 {mark}#3}}", use, *arguments)
        else:
            source.fill(rf"\frac{{{mark}{power}#1}}{{{mark}#2{power}}}", use, *arguments, order or ())


@dataclass(frozen=True)
class _Product:
    """A bracket of two arguments, of which the second repeats the first when it is left out."""

    text: str

    def __call__(self, source: Input, use: Token) -> None:
        source.accept("*")
        first = source.argument()
        source.fill(self.text, use, first, source.argument() if source.peek() == "{" else first)


@dataclass(frozen=True)
class _Function:
    """A function that takes its power in square brackets: \\sin[2](x)."""

    def __call__(self, source: Input, use: Token) -> None:
        source.output.append(use)
        if (inside := source.bracketed("[", "]")) is not None:
            source.fill("^{#1}" if source.peek() == "(" else "[#1]", use, inside)


def _differential(source: Input, use: Token) -> None:
    order = source.optional()
    variable = source.optional("{", "}") or ()
    source.fill(r"\mathrm{d}^{#2}#1" if order else r"\mathrm{d}#1", use, variable, order or ())


def _bracketed(source: Input) -> tuple[tuple[str, str, str, str], list[Token]]:
    for brackets in _BRACKETS:
        if (inside := source.bracketed(*brackets[:2])) is not None:
            return brackets, inside
    raise MacroError("a bracket is missing")


def _quantity(source: Input, use: Token) -> None:
    if source.peek().lower() in (r"\big", r"\bigg"):
        source.token()
    (_, _, left, right), inside = _bracketed(source)
    source.fill(rf"\left{left}#1\right{right}", use, inside)


def _matrix(source: Input, use: Token) -> None:
    source.accept("*")
    brackets, inside = _bracketed(source)
    name = _MATRICES[brackets[0]]
    source.fill(rf"\begin{{{name}}}#1\end{{{name}}}", use, inside)


def _evaluated(source: Input, use: Token) -> None:
    source.accept("*")
    if source.accept("(") or source.accept("["):
        source.fill(r"\left.(#1)\right|", use, source.until(("|",)))
    else:
        source.fill(r"\left.#1\right|", use, source.argument())


_NAMES: dict[str, Meaning] = {
    "pdv pderivative partialderivative": _Derivative(r"\partial "),
    "dv derivative": _Derivative(r"\mathrm{d}"),
    "fdv functionalderivative": _Derivative(r"\delta "),
    "dd differential": _differential,
    "norm": Paired(r"\|", r"\|"),
    "abs absolutevalue": Paired("|", "|"),
    "pqty": Paired("(", ")"),
    "bqty": Paired("[", "]"),
    "vqty": Paired("|", "|"),
    "Bqty": Paired(r"\{", r"\}"),
    "ev expval expectationvalue": Paired(r"\langle", r"\rangle"),
    "qty quantity": _quantity,
    "mqty matrixquantity smqty": _matrix,
    "pmqty": _Template(r"\begin{pmatrix}#1\end{pmatrix}", 1),
    "bmqty": _Template(r"\begin{bmatrix}#1\end{bmatrix}", 1),
    "vmqty mdet matrixdeterminant": _Template(r"\begin{vmatrix}#1\end{vmatrix}", 1),
    "eval evaluated": _evaluated,
    "vb vectorbold": _Template(r"\mathbf{#1}", 1),
    "va vectorarrow": _Template(r"\vec{\mathbf{#1}}", 1),
    "vu vectorunit": _Template(r"\hat{\mathbf{#1}}", 1),
    "vdot dotproduct": _Template(r"\cdot"),
    "cross crossproduct cp": _Template(r"\times"),
    "grad gradient": _Template(r"\nabla"),
    "laplacian": _Template(r"\nabla^2"),
    "divergence": _Template(r"\nabla\cdot"),
    "curl": _Template(r"\nabla\times"),
    "Tr Trace tr trace": _Template(r"\operatorname{Tr}"),
    "rank": _Template(r"\operatorname{rank}"),
    "erf": _Template(r"\operatorname{erf}"),
    "order": _Template(r"\mathcal{O}(#1)", 1),
    "flatfrac": _Template("#1/#2", 2),
    "ip innerproduct": _Product(r"\langle #1,#2\rangle"),
    "qq qqtext": _Template(r"\quad\text{#1}\quad", 1),
    "qc qcomma": _Template(r",\quad"),
    **{
        f"q{word}": _Template(rf"\quad\text{{{word}}}\quad")
        for word in ("if", "then", "else", "otherwise", "for", "all", "and", "or", "since", "given", "using")
    },
}

ALWAYS: dict[str, Meaning] = {
    "\\" + name: meaning for names, meaning in _NAMES.items() for name in names.split()
}
WHEN_LOADED: dict[str, Meaning] = {
    r"\div": ALWAYS[r"\divergence"],
    r"\var": _Template(r"\delta"),
    **dict.fromkeys((r"\sin", r"\cos", r"\tan", r"\sinh", r"\cosh", r"\tanh", r"\ln", r"\log"), _Function()),
}
