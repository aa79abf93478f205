"""Reads formulas as one scope, and shows a term in a short form with all of its structure.

In that form a vector or a matrix has a `!` before its name, whatever its font. Indices stand in `<>` and an
entry's place in `[]`. A binder is `sum{n:1..N; body}`. Sizes that have no name are `?`, `??` and so on.
"""

import re

from prml_sym import profiles
from prml_sym.documents.project import read_text
from prml_sym.latex.notation.declarations import NO_DECLARATIONS, Declarations
from prml_sym.latex.reader import Notation
from prml_sym.latex.syntax.errors import Unreadable
from prml_sym.latex.syntax.layout import lay_out
from prml_sym.latex.tex.tokens import tokenize
from prml_sym.terms import nodes as t
from prml_sym.terms.shapes import misfits

_FONTS = re.compile(r"\\(?:math[a-z]+|boldsymbol|left|right|wide(?=hat|tilde))|[\\{} ]")
_KINDS = ("scalar", "vector", "row", "matrix", "square", "function")
_BINDERS = {
    t.Sum: "sum",
    t.Product: "prod",
    t.Integral: "int",
    t.Stack: "rows",
    t.Limit: "lim",
    t.ForAll: "all",
}


def links_of(formulas):
    (scope,) = read_text("".join(rf"\[ {formula} \]" + "\n" for formula in formulas), "notes.tex").scopes
    return [[link for chain in lay_out(item.tokens) for link in chain.links] for item in scope.items]


def declared(**said):
    """Each property's names are in one string, with spaces between them."""
    typed = {key: tuple(map(tokenize, text.split())) for key, text in said.items() if isinstance(text, str)}
    kinds = tuple((name, kind) for kind in _KINDS for name in typed.get(kind, ()))
    fields = {key: value if key == "gradients" else typed.get(key, value) for key, value in said.items()}
    return Declarations(kinds, **{key: value for key, value in fields.items() if key not in _KINDS})


def surveyed(*formulas, symbols=(), profile="prml", declarations=NO_DECLARATIONS):
    """The scope's notation, and the links of its last formula."""
    links = links_of(formulas)
    notation = Notation(symbols, customs=profiles.load(profile).customs, declarations=declarations)
    notation.survey(link for formula in links for link in formula)
    return notation, links[-1]


def read(*formulas, symbols=()):
    """The likeliest reading of each link of the last formula."""
    notation, links = surveyed(*formulas, symbols=symbols)
    return [_reading(notation, link) for link in links]


def _reading(notation, link):
    try:
        reading = notation.best_reading(link)
    except Unreadable:
        return "unreadable"
    conditions = [fact for fact in reading.conditions if fact not in reading.ranges]
    parts = [show(reading.statement), *(f"if {show(fact)}" for fact in conditions)]
    text = " ".join(parts + ["(misfit)"] * any(misfits(reading.statement)))
    unnamed = list(dict.fromkeys(re.findall(r"D_\d+", text)))
    return re.sub(r"D_\d+", lambda size: "?" * (unnamed.index(size[0]) + 1), text)


def show(tree, tightness=0):
    text, own = _shown(tree)
    return f"({text})" if own < tightness else text


def _listed(parts):
    return ",".join(map(show, parts))


def _shown(tree):
    match tree:
        case t.Number(value):
            return str(value), 1 if value < 0 or value.denominator > 1 else 3
        case t.Add((first, *rest)):
            signed = (show(term, 1) if isinstance(term, t.Neg) else "+" + show(term, 1) for term in rest)
            return show(first, 1) + "".join(signed), 0
        case t.Neg(operand):
            return "-" + show(operand, 1), 1
        case t.Mul(left, right) | t.Div(left, right):
            return show(left, 1) + (" " if isinstance(tree, t.Mul) else "/") + show(right, 2), 1
        case t.Power(base, exponent):
            return f"{show(base, 3)}^{show(exponent, 3)}", 2
        case t.Transpose(matrix):
            return f"{show(matrix, 3)}^T", 2
    return _atom(tree), 3


def _atom(tree):
    match tree:
        case t.Symbol(name, _, indices, arguments):
            name = _FONTS.sub("", name.replace(r"\mid", "|"))
            places = f"<{_listed(indices)}>" * bool(indices) + f"({_listed(arguments)})" * bool(arguments)
            return "!" * (not tree.scalar) + name + places
        case t.Constant(label):
            return label.upper()
        case t.Identity() | t.Zero():
            return type(tree).__name__
        case t.Call(function, operands):
            return f"{function.upper()}({_listed(operands)})"
        case t.Entry(matrix, row, column):
            return f"{show(matrix, 3)}[{_listed((row,) if matrix.shape[1] == t.ONE else (row, column))}]"
        case t.Binder():
            domain = tree.field_values[2]
            over = "" if domain in (t.REALS, t.Space()) else f":{show(domain)}"
            name = _BINDERS.get(type(tree), type(tree).__name__)
            return f"{name}{{{show(tree.variable)}{over}; {show(tree.body)}}}"
        case t.Range(lower, upper) | t.Interval(lower, upper):
            return f"{show(lower)}..{show(upper)}"
        case t.Derivative(body, variable):
            return f"d{{{show(variable)}; {show(body)}}}"
        case t.Definition(head, body):
            return f"{show(head)}:={show(body)}"
        case t.Relation(sign, left, right):
            return f"{show(left)} {sign} {show(right)}"
        case t.UpTo(freedom, left, right):
            return f"{show(left)} = {show(right)} up to a {freedom}"
        case t.Density(family, value, parameters):
            return f"{family}({show(value)}|{_listed(parameters)})"
        case tuple():
            return f"[{_listed(tree)}]"
        case t.Average(given=()):
            return f"{type(tree).__name__}({_listed(tree.field_values[:-1])})"
        case t.Node():
            return f"{type(tree).__name__}({_listed(tree.field_values)})"
    return str(tree)
