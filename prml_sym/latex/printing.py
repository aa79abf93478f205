"""Terms, facts and definitions as LaTeX, in the order in which they were written.

The output needs only amsmath and amssymb, and the reader takes it back with the same meaning.
"""

from __future__ import annotations

import re
from collections.abc import Iterable
from enum import IntEnum
from typing import NamedTuple

from prml_sym.named_functions import FUNCTIONS
from prml_sym.terms import arrays
from prml_sym.terms import nodes as t
from prml_sym.terms.node import Node
from prml_sym.terms.nodes import ONE, Term


class _Binding(IntEnum):
    """How tightly a piece of text holds together."""

    SUM = 0
    PRODUCT = 1
    SCRIPTED = 2
    ATOM = 3


class _Text(NamedTuple):
    latex: str
    binding: _Binding = _Binding.ATOM
    open_ended: bool = False
    """It ends in an operator such as a sum or a logarithm, which would swallow a factor put after it."""


SIGNS = {"=": "=", "!=": r"\ne", "<": "<", "<=": r"\le", ">": ">", ">=": r"\ge"}
_TALL = re.compile(r"\\(frac|sum|prod|int|binom|begin|left)(?![a-z])")
_PLAIN_BOLD = re.compile(r"\\(?:mathbf|boldsymbol)\{(\\?[A-Za-z]+)\}")
_HALF = t.as_term(0.5)


def to_latex(tree: Node) -> str:
    if isinstance(tree, Term):
        return _term(tree).latex
    if isinstance(tree, t.Definition):
        return f"{to_latex(tree.head)} = {to_latex(tree.body)}"
    return _domain(tree) if isinstance(tree, t.Domain) else _fact(tree)


def shape_latex(shape: t.Shape) -> str:
    return r" \times ".join(_at_least(size, _Binding.PRODUCT) for size in shape)


def declaration(symbol: t.Symbol) -> str:
    """The membership that gives a symbol its shape."""
    rows, columns = symbol.shape
    sizes = "" if symbol.scalar else f"^{{{to_latex(rows) if columns == ONE else shape_latex(symbol.shape)}}}"
    return rf"{to_latex(symbol)} \in \mathbb{{R}}{sizes}"


def _fence(latex: str, left: str = "(", right: str = ")") -> str:
    return rf"\left{left} {latex} \right{right}" if _TALL.search(latex) else f"{left}{latex}{right}"


def _at_least(term: Term, binding: _Binding, closed: bool = False) -> str:
    text = _term(term)
    return _fence(text.latex) if text.binding < binding or (closed and text.open_ended) else text.latex


def _listed(terms: Iterable[Node]) -> str:
    return ", ".join(map(to_latex, terms))


def _indices(indices: tuple[Term, ...]) -> str:
    letters = all(
        isinstance(index, t.Symbol) and len(index.name) == 1 and not index.indices for index in indices
    )
    return ("" if letters else ",").join(map(to_latex, indices))


def _symbol(symbol: t.Symbol) -> _Text:
    latex = symbol.name
    if symbol.indices:
        stem, raised, label = latex.partition("^")
        named = "_" in stem and stem.endswith("}")
        stem = stem[:-1] + "," if named else stem + "_{"
        latex = f"{stem}{_indices(symbol.indices)}}}{raised}{label}"
    if symbol.arguments:
        return _Text(latex + _fence(_listed(symbol.arguments)))
    return _Text(latex, _Binding.SCRIPTED if "^" in symbol.name or "'" in symbol.name else _Binding.ATOM)


def _number(number: t.Number) -> _Text:
    top, bottom = abs(number.value.numerator), number.value.denominator
    text = _Text(str(top)) if bottom == 1 else _Text(rf"\frac{{{top}}}{{{bottom}}}", _Binding.SCRIPTED)
    return _Text("-" + text.latex, _Binding.SUM) if number.value < 0 else text


def _leads_with_minus(term: Term) -> bool:
    while isinstance(term, t.Mul):
        term = term.left
    return isinstance(term, t.Neg) or (isinstance(term, t.Number) and term.value < 0)


def _addition(terms: tuple[Term, ...]) -> _Text:
    pieces = []
    for position, term in enumerate(terms):
        latex = _fence(to_latex(term)) if isinstance(term, t.Add) else to_latex(term)
        bound = {part.variable.key for part in term.walk() if isinstance(part, t.Sum | t.Product)}
        if _term_is_open(term) and any(bound & later.free for later in terms[position + 1 :]):
            latex = _fence(latex)  # A sum would be read as reaching the later use of its letter.
        pieces.append(latex if not position else f"- {latex[1:]}" if latex[0] == "-" else f"+ {latex}")
    return _Text(" ".join(pieces), _Binding.SUM)


def _term_is_open(term: Term) -> bool:
    while isinstance(term, t.Neg | t.Mul):
        term = term.operand if isinstance(term, t.Neg) else term.right
    return isinstance(term, t.Sum | t.Product)


def _product(left: Term, right: Term, closed: bool = False) -> _Text:
    first, second = _term(left), _term(right)
    signed = _leads_with_minus(left)
    if first.open_ended and isinstance(left, t.Mul) and first.binding == _Binding.PRODUCT:
        first = _product(left.left, left.right, closed=True)
    elif first.open_ended or (first.binding < _Binding.PRODUCT and not signed):
        first = _Text(_fence(first.latex))
    # Brackets round a product are needed only where they make a run of matrices act as a scalar.
    grouped = isinstance(right, t.Mul) and not left.scalar and not right.right.scalar
    if second.binding < _Binding.PRODUCT or grouped or (closed and second.open_ended):
        second = _Text(_fence(second.latex))
    numeral = second.latex[0].isdigit() or (first.latex[-1].isdigit() and second.latex.startswith(r"\frac"))
    latex = first.latex + (r" \cdot " if numeral else " ") + second.latex
    return _Text(latex, _Binding.SUM if signed else _Binding.PRODUCT, second.open_ended)


def _raised(base: Term, exponent: str) -> _Text:
    return _Text(f"{_at_least(base, _Binding.ATOM)}^{{{exponent}}}", _Binding.SCRIPTED)


def _power(base: Term, exponent: Term) -> _Text:
    if exponent == _HALF and base.scalar:
        return _Text(rf"\sqrt{{{to_latex(base)}}}", _Binding.SCRIPTED)
    if isinstance(exponent, t.Number):
        return _raised(base, str(exponent.value))
    if isinstance(exponent, t.Div) and isinstance(exponent.denominator, t.Number):
        top = _at_least(exponent.numerator, _Binding.PRODUCT, closed=True)
        return _raised(base, f"{top}/{_at_least(exponent.denominator, _Binding.ATOM)}")
    # A bare T would be read as a transpose.
    return _raised(base, "{+T}" if to_latex(exponent) == "T" else to_latex(exponent))


def _call(function: str, operands: tuple[Term, ...]) -> _Text:
    inner = _listed(operands)
    record = FUNCTIONS[function]
    command = record.latex or rf"\operatorname{{{function}}}"
    if record.bare:
        bare = isinstance(operands[0], t.Symbol | t.Density | t.Det | t.Entry) or inner.isdigit()
        return _Text(command + (f" {inner}" if bare else _fence(inner)), _Binding.PRODUCT, True)
    match function:
        case "abs" if isinstance(operands[0], t.Det):  # Two bars would look like a norm.
            return _Text(rf"\left| \det{_fence(to_latex(operands[0].children[0]))} \right|")
        case "abs":
            return _Text(_fence(inner, "|", "|") if "|" not in inner else rf"\left| {inner} \right|")
        case "factorial":
            return _Text(_at_least(operands[0], _Binding.ATOM) + "!", _Binding.SCRIPTED)
        case "binomial":
            return _Text(rf"\binom{{{to_latex(operands[0])}}}{{{to_latex(operands[1])}}}")
    return _Text(command + _fence(inner), _Binding.SCRIPTED)


def _map(term: arrays.Map) -> _Text:
    """As the function of the whole, where that can only be meant of each entry."""
    match term.body:
        case t.Power(term.variable, exponent) if term.variable.key not in exponent.free:
            return _raised(term.operand, rf"\odot {to_latex(exponent)}")
        case t.Div(t.ONE, term.variable):
            return _raised(term.operand, r"\odot -1")
        case t.Call(function, (term.variable,)) if function == "tanh" or term.shape[1] == ONE:
            command = FUNCTIONS[function].latex or rf"\operatorname{{{function}}}"
            if FUNCTIONS[function].spellings:
                return _Text(command + _fence(to_latex(term.operand)), _Binding.PRODUCT, True)
    return _term(term.unfold())


def _entry(entry: t.Entry) -> _Text:
    matrix = entry.matrix
    rows, columns = matrix.shape
    place = (entry.row,) if columns == ONE else (entry.column,) if rows == ONE else (entry.row, entry.column)
    if isinstance(matrix, t.Symbol) and not matrix.indices and (bold := _PLAIN_BOLD.fullmatch(matrix.name)):
        return _symbol(t.Symbol(bold[1], t.SCALAR, place, matrix.arguments))
    return _Text(f"{_fence(to_latex(matrix), '[', ']')}_{{{','.join(map(to_latex, place))}}}")


def _limits(variable: t.Symbol, domain: t.Domain) -> str:
    name = to_latex(variable)
    match domain:
        case t.Range(lower, upper):
            return f"_{{{name}={to_latex(lower)}}}^{{{to_latex(upper)}}}"
        case t.Without(t.Range(lower, upper), element):
            return rf"_{{{name}={to_latex(lower)}, {name} \ne {to_latex(element)}}}^{{{to_latex(upper)}}}"
    return rf"_{{{name} \in {_domain(domain)}}}"


def _operator(symbol: str, body: Term) -> _Text:
    return _Text(f"{symbol} {_at_least(body, _Binding.PRODUCT)}", _Binding.PRODUCT, True)


def _integral(integral: t.Integral) -> _Text:
    domain, limits = integral.domain, ""
    if isinstance(domain, t.Interval):
        limits = f"_{{{to_latex(domain.lower)}}}^{{{to_latex(domain.upper)}}}"
    elif isinstance(domain, t.Simplex):
        limits = f"_{{{_domain(domain)}}}"
    body = _at_least(integral.body, _Binding.PRODUCT)
    return _Text(rf"\int{limits} {body} \, \mathrm{{d}}{to_latex(integral.variable)}", _Binding.PRODUCT, True)


def _derivative(derivative: t.Derivative) -> _Text:
    body, variable = derivative.body, to_latex(derivative.variable)
    if isinstance(body, t.Symbol):
        return _Text(rf"\frac{{\partial {to_latex(body)}}}{{\partial {variable}}}", _Binding.SCRIPTED)
    whole = isinstance(body, t.Call | t.Derivative | t.Density | t.Integral | t.Trace | t.Det)
    inner = to_latex(body) if whole else _fence(to_latex(body), "[", "]")
    return _Text(rf"\frac{{\partial}}{{\partial {variable}}} {inner}", _Binding.PRODUCT, True)


def _density_name(family: str) -> str:
    return r"\mathcal{N}" if family == "Normal" else rf"\operatorname{{{family}}}"


def _cases(cases: t.Cases) -> _Text:
    rows = (f"{to_latex(value)} & {_listed(facts) or OTHERWISE}" for value, facts in cases.branches)
    return _Text(_environment("cases", rows), _Binding.SUM)


OTHERWISE = r"\text{otherwise}"


def _environment(name: str, rows: Iterable[str]) -> str:
    body = r" \\ ".join(rows)
    return rf"\begin{{{name}}} {body} \end{{{name}}}"


def _term(term: Term) -> _Text:
    match term:
        case t.Number():
            return _number(term)
        case t.Constant(label):
            return _Text(r"\pi" if label == "pi" else r"\infty")
        case t.Symbol():
            return _symbol(term)
        case t.Identity():
            return _Text(rf"\mathbf{{I}}_{{{to_latex(term.size)}}}")
        case t.Zero():
            return _Text("0" if term.scalar else r"\mathbf{0}")
        case t.Add(terms):
            return _addition(terms)
        case t.Neg(operand):
            text = _term(operand)
            loose = text.binding < _Binding.PRODUCT
            return _Text("-" + (_fence(text.latex) if loose else text.latex), _Binding.SUM, text.open_ended)
        case t.Mul(left, right):
            return _product(left, right)
        case t.Div(top, bottom):
            return _Text(rf"\frac{{{to_latex(top)}}}{{{to_latex(bottom)}}}", _Binding.SCRIPTED)
        case t.Power(base, exponent):
            return _power(base, exponent)
        case t.Call(function, operands):
            return _call(function, operands)
        case t.Delta(left, right):
            return _Text(rf"\delta_{{{_indices((left, right))}}}")
        case t.Cases():
            return _cases(term)
        case t.Sum(body, variable, domain):
            return _operator(r"\sum" + _limits(variable, domain), body)
        case t.Product(body, variable, domain):
            return _operator(r"\prod" + _limits(variable, domain), body)
        case t.Limit(body, variable, target):
            return _operator(rf"\lim_{{{to_latex(variable)} \to {to_latex(target)}}}", body)
        case t.Integral():
            return _integral(term)
        case t.Derivative():
            return _derivative(term)
        case t.At(body, bindings):
            return _Text(rf"\left. {to_latex(body)} \right|_{{{_listed(bindings)}}}", _Binding.SUM)
    return _matrix_or_statistic(term)


def _matrix_or_statistic(term: Term) -> _Text:
    match term:
        case t.Transpose(matrix):
            return _raised(matrix, r"\mathrm{T}")
        case t.Trace(matrix):
            return _Text(r"\operatorname{Tr}" + _fence(to_latex(matrix)), _Binding.SCRIPTED)
        case t.Det(matrix) if matrix.scalar:  # Bars would mean the absolute value.
            return _Text(r"\det" + _fence(to_latex(matrix)), _Binding.SCRIPTED)
        case t.Det(matrix):
            return _Text(rf"\left| {to_latex(matrix)} \right|")
        case t.Norm(operand):
            return _Text(rf"\left\| {to_latex(operand)} \right\|")
        case t.Entry():
            return _entry(term)
        case arrays.Hadamard(left, right) | arrays.Kronecker(left, right):
            sign = r"\odot" if isinstance(term, arrays.Hadamard) else r"\otimes"
            sides = (_at_least(side, _Binding.SCRIPTED) for side in (left, right))
            return _Text(f" {sign} ".join(sides), _Binding.SUM)
        case arrays.Map():
            return _map(term)
        case t.Stack(t.ONE, _, t.Symbol(name) as height) if len(name) == 1 and not height.indices:
            return _Text(rf"\mathbf{{1}}_{{{name}}}")
        case t.Diag(vector):
            return _Text(r"\operatorname{diag}" + _fence(to_latex(vector)), _Binding.SCRIPTED)
        case t.Block(rows):
            return _Text(_environment("pmatrix", (" & ".join(map(to_latex, row)) for row in rows)))
        case t.Stack(body, variable, height):
            limits = _limits(variable, t.Range(ONE, height))
            return _Text(rf"\operatorname{{rows}}{limits}\left[ {to_latex(body)} \right]", _Binding.SCRIPTED)
        case t.Expectation(body, given):
            return _Text(r"\mathbb{E}" + _fence(to_latex(body) + _given(given), "[", "]"))
        case t.Covariance(left, right, given):
            name = "var" if left == right and left.scalar else "cov"
            return _Text(
                rf"\operatorname{{{name}}}"
                + _fence(_listed(dict.fromkeys((left, right))) + _given(given), "[", "]")
            )
        case t.Density(family, value, parameters):
            return _Text(_density_name(family) + _fence(rf"{to_latex(value)} \mid {_listed(parameters)}"))
    return _Text(term.to_latex(to_latex), _Binding.SCRIPTED)


def _given(given: t.Given) -> str:
    events = (" = ".join(map(to_latex, dict.fromkeys(pair))) for pair in given)
    return r" \mid " + ", ".join(events) if given else ""


def _domain(domain: t.Domain) -> str:
    named = {t.NATURALS: r"\mathbb{N}", t.INTEGERS: r"\mathbb{Z}", t.REALS: r"\mathbb{R}"}
    if domain in named:
        return named[domain]
    match domain:
        case t.Range(lower, t.INFINITY):
            following = t.Number(lower.value + 1) if isinstance(lower, t.Number) else lower + 1
            return rf"\{{{_listed((lower, following))}, \dots\}}"
        case t.Range(lower, upper):
            return rf"\{{{to_latex(lower)}, \dots, {to_latex(upper)}\}}"
        case t.Interval(lower, upper, lower_closed, upper_closed):
            return ("[" if lower_closed else "(") + _listed((lower, upper)) + ("]" if upper_closed else ")")
        case t.Finite(elements):
            return rf"\{{{_listed(elements)}\}}"
        case t.Subset(label):
            return to_latex(label)
        case t.Without(whole, element):
            return rf"{_domain(whole)} \setminus \{{{to_latex(element)}\}}"
    return r"\text{simplex}" if isinstance(domain, t.Simplex) else r"\mathbb{R}"


def _fact(fact: Node) -> str:
    match fact:
        case t.Relation(sign, left, right):
            return f"{to_latex(left)} {SIGNS[sign]} {to_latex(right)}"
        case t.UpTo("factor", left, right):
            return rf"{to_latex(left)} \propto {to_latex(right)}"
        case t.UpTo(_, left, right):
            return rf"{to_latex(left)} = {to_latex(right)} + \text{{const}}"
        case t.Member(element, domain):
            return rf"{to_latex(element)} \in {_domain(domain)}"
        case t.Definite(matrix, strict):
            return to_latex(matrix) + (r" \succ 0" if strict else r" \succeq 0")
        case t.ForAll(body, _, t.INTEGERS | t.Space()):
            return to_latex(body)
        case t.ForAll(body, variable, domain):
            return rf"{to_latex(body)} \quad \forall {to_latex(variable)} \in {_domain(domain)}"
        case t.Distributed(t.Density(family, value, parameters)):
            return rf"{to_latex(value)} \sim {_density_name(family)}{_fence(_listed(parameters))}"
        case t.Random(symbols, independent_members):
            return _listed(symbols) + (r"\text{ i.i.d.}" if independent_members else r"\text{ random}")
    return fact.to_latex(to_latex)
