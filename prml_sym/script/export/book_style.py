"""Formulas as books print them. Unlike the printer's LaTeX, this is for people and need not be read back."""

from __future__ import annotations

import re
from dataclasses import replace
from typing import Any

from prml_sym.latex.printing import to_latex
from prml_sym.script.exercise import Exercise
from prml_sym.terms import nodes as t
from prml_sym.terms.node import Key, Node
from prml_sym.terms.optimisation import Extremum
from prml_sym.terms.probability import OverStates, Prob
from prml_sym.terms.substitution import substitute

_BOLD = re.compile(r"\\(?:mathbf|boldsymbol)\{(\\?[A-Za-z]+)\}")
_BRACKET = re.compile(r"\\[A-Za-z]+|\\.|[()\[\]]")
_OPENS_A_GROUP = re.compile(r"(^|[ (\[|-]|(?<![_^])\{|\\exp|\\ln)(\\left)?$")
_TWO_OPERATORS = re.compile(r"\\frac\{\\partial\}\{\\partial (\S+)\} \\frac\{\\partial\}\{\\partial (\S+)\}")
_UNSTATED = t.Subset(t.Symbol("?"), t.NATURALS)
"""The domain of a sum that is printed without one."""
_MAXIMUM = r"\max "
"""It opens the variable of a sum that stands in for a maximum, which binds as a sum does."""
_SPACING = (
    (re.compile(r"\\int \\int \\int "), r"\\iiint "),
    (re.compile(r"\\int \\int "), r"\\iint "),
    # Or TeX would join two bars into one, and two f into a ligature.
    (re.compile(r"(\\overline\{(?:[^{}]|\{[^{}]*\})*\}) (?=\\overline)"), r"\1 \\, "),
    (re.compile(r"(\\mathbf\{f\}) (?=\\mathbf\{[fil]\})"), r"\1 \\, "),
)
_NESTED = (("(", ")"), (r"\{", r"\}"), ("[", "]"))


class BookStyle:
    def __init__(self, exercise: Exercise) -> None:
        self.exercise = exercise

    def __call__(self, tree: Node) -> str:
        ranges = []
        while isinstance(tree, t.ForAll) and isinstance(span := tree.domain, t.Range) and span != t.INTEGERS:
            ranges.append(f"{to_latex(tree.variable)} = {_listed_range(span)}")
            tree = tree.body
        latex = _with_varied_brackets(
            to_latex(self._respelt(tree)).replace(rf" \in {to_latex(_UNSTATED)}", "")
        )
        latex = _TWO_OPERATORS.sub(_one_operator, latex).replace(rf"\sum_{{{_MAXIMUM}", r"\max_{")
        for pattern, spaced in _SPACING:
            latex = pattern.sub(spaced, latex)
        if not any(r"\psi" in key.name for key in self.exercise.heads):
            latex = latex.replace(r"\operatorname{digamma}", r"\psi")
        return r", \quad ".join((latex, *ranges))

    def _respelt(self, tree: Any) -> Any:
        """Each stand-in is a symbol whose name is its whole text."""
        match tree:
            case t.Stack(t.Transpose(t.Stack(entry, column, width)), row, height) if width == height:
                limits = f"_{{{to_latex(row)},{to_latex(column)}=1}}^{{{to_latex(height)}}}"
                return t.Symbol(rf"\left[ {self(entry)} \right]{limits}", tree.shape)
            case t.Diag(t.Stack(body, row, height)) if body.scalar:
                return self._listed(r"\operatorname{diag}", body, row, height, tree.shape)
            case Extremum(t.Symbol() as body, variable, span) if self.exercise.ranges.get(variable) == span:
                name = r"\arg" * tree.gives_point + (r"\max" if tree.largest else r"\min")
                return t.Symbol(rf"{name}_{{{self(variable)}}}", tree.shape, (), (self._respelt(body),))
            case t.Stack(t.Symbol() as body, row, height) if body.scalar:
                return self._listed("", body, row, height, tree.T.shape).T
            case t.Stack(t.Transpose(t.Symbol() as body), row, height):
                return self._listed("", body, row, height, tree.T.shape).T
            case t.Stack(body, row, height):
                first, last = (self._respelt(substitute(body, {row: end})) for end in (t.ONE, height))
                return t.Block(((first,), (t.Symbol(r"\vdots"),), (last,)))
            case OverStates(body, value, variable, "sum") if variable.name in self.exercise.continuous:
                return t.Integral(self._respelt(body), t.Symbol(self(value)), t.Space())
            case t.Random(symbols, is_iid):
                words = "are i.i.d." if is_iid else "are random" if symbols[1:] else "is random"
                return t.Symbol(rf"{', '.join(map(self, symbols))} \text{{ {words}}}")
            case t.At(body, bindings):
                return self._evaluated(body, bindings)
            case OverStates(body, value, _, operation):
                variable = t.Symbol(_MAXIMUM * (operation == "max") + self(value))
                return t.Sum(self._respelt(body), variable, _UNSTATED)
            case t.Call("log", (Prob() | t.Call("gamma") as operand,)):
                return t.Call("log", (t.Symbol(self(operand)),))
            case t.Identity():
                return t.Symbol(r"\mathbf{I}", tree.shape)
            case t.Derivative(t.Derivative(t.Symbol() as body, first), second):
                across = second if first.scalar or second.scalar else second.T
                by = rf"\partial {self(first)} \, \partial {self(across)}"
                by = rf"\partial {self(first**2)}" if first == second and first.scalar else by
                return t.Symbol(rf"\frac{{\partial^{{2}} {self(body)}}}{{{by}}}", tree.shape)
            case t.Entry(t.Symbol() as whole, row, column) if letter := self._entry(whole, row, column):
                return letter.map(self._respelt)
            case t.Symbol(arguments=arguments) if count := self.exercise.conditions.get(tree.key):
                own, given = (", ".join(map(self, each)) for each in (arguments[:-count], arguments[-count:]))
                return replace(tree, arguments=(t.Symbol(rf"{own} \mid {given}"),))
        return tree.map(self._respelt)

    def _evaluated(self, body: t.Term, bindings: tuple[t.Definition, ...]) -> t.Term:
        """The bar follows brackets where it might seem to apply to the last term alone."""
        if isinstance(body, t.Add):
            body = t.Symbol("", body.shape, (), (body,))
        if not any(each.head.key in each.body.free for each in bindings):
            return t.At(body, bindings).map(self._respelt)
        changes = r",\, ".join(rf"{self(each.head)} \to {self(each.body)}" for each in bindings)
        return t.Symbol(rf"\left. {self(body)} \right|_{{{changes}}}", body.shape)

    def _listed(self, name: str, body: t.Term, index: t.Symbol, end: t.Term, shape: t.Shape) -> t.Symbol:
        first, last = (self._respelt(substitute(body, {index: each})) for each in (t.ONE, end))
        return t.Symbol(name, shape, (), (first, t.Symbol(r"\dots"), last))

    def _entry(self, whole: t.Symbol, row: t.Term, column: t.Term) -> t.Symbol | None:
        """The plain letter with one more subscript, unless that is another symbol."""
        place = (row,) if whole.shape[1] == t.ONE else (column,) if whole.shape[0] == t.ONE else (row, column)
        name, indices = _BOLD.sub(r"\1", whole.name), (*whole.indices, *place)
        is_taken = Key(name, len(indices), len(whole.arguments)) in self.exercise.heads
        if name == whole.name or "_" in name or "'" in name or is_taken:
            return None
        return t.Symbol(name, t.SCALAR, indices, whole.arguments)


def _one_operator(found: re.Match[str]) -> str:
    """A second derivative. Columns are the bold variables."""
    second, first = found.groups()
    are_columns = _BOLD.search(first) and _BOLD.search(second)
    by = rf"{first} \, \partial " + (rf"{{{second}}}^{{\mathrm{{T}}}}" if are_columns else second)
    by = f"{{{first}}}^{{2}}" if first == second and not are_columns else by
    return rf"\frac{{\partial^{{2}}}}{{\partial {by}}}"


def _listed_range(span: t.Range) -> str:
    if span == t.NATURALS:
        return r"1, 2, \dots"
    return to_latex(span).removeprefix(r"\{").removesuffix(r"\}")


def _with_varied_brackets(latex: str) -> str:
    """Round brackets innermost, then braces, then square ones. A function's own stay round."""
    changes: dict[int, str] = {}
    opened: list[int] = []
    deepest = [0]
    for token in _BRACKET.finditer(latex):
        if token[0] in "([":
            opened.append(token.start())
            deepest.append(0)
        elif token[0] in ")]" and opened:
            start, depth = opened.pop(), deepest.pop()
            before = latex[max(0, start - 12) : start]
            is_interval = before.endswith(r"\in ")
            if latex[start] + token[0] == "()" and _OPENS_A_GROUP.search(before) and not is_interval:
                changes[start], changes[token.start()] = _NESTED[depth % len(_NESTED)]
                depth += 1
            deepest[-1] = max(deepest[-1], depth)
    return "".join(changes.get(at, character) for at, character in enumerate(latex))
