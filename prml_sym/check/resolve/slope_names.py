"""The equations that words such as "let G denote dL/dY" stand for."""

from __future__ import annotations

from prml_sym.check.outline import Outline
from prml_sym.check.prose.model import Description
from prml_sym.latex.syntax.layout import Link, lay_out, source_text
from prml_sym.latex.tex.tokens import retyped

PROPERTIES = ("slope", "softmax_of")
_LOSSES = (r"\mathcal{L}", "L", r"\ell", "J", "C", "E")


def equation(outline: Outline, said: Description) -> str:
    """A slope's objects are the derivative, or the loss and the variable, or the variable alone."""
    name, *objects = (
        source_text(outline.formulas[n].tokens).rstrip(".,;") for n in (*said.subjects, *said.objects)
    )
    if said.property == "softmax_of":
        return rf"{name} = \operatorname{{softmax}}({objects[0]})"
    if r"\partial" in objects[0] or r"\nabla" in objects[0]:
        return f"{name} = {objects[0]}"
    loss = objects[0] if len(objects) > 1 else _loss(outline)
    return rf"{name} = \frac{{\partial {loss}}}{{\partial {objects[-1]}}}"


def _loss(outline: Outline) -> str:
    """The first of its usual letters that the scope has alone."""
    sides = [site.link.left for site in outline.legible] + [formula.tokens for formula in outline.formulas]
    typed = set(map(source_text, sides))
    return next((letter for letter in _LOSSES if letter in typed), _LOSSES[0])


def links(outline: Outline) -> list[Link]:
    named = (said for said in outline.prose.descriptions if said.property in PROPERTIES)
    typed = (retyped(equation(outline, said), outline.formulas[said.subjects[0]].tokens[0]) for said in named)
    return [link for tokens in typed for chain in lay_out(tokens) for link in chain.links]
