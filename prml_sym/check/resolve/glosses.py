"""The formulas that phrases stand for: "has mean m", "the inverse of A", "sum to one".

Most are written out in the author's letters and read as any formula is, so they also tell of shapes.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from itertools import combinations
from typing import NamedTuple

from prml_sym.check.outline import Outline
from prml_sym.check.prose.model import Gloss
from prml_sym.check.resolve.lists import Named, named_in
from prml_sym.check.resolve.words import Kind
from prml_sym.latex.notation.declarations import Declarations, Name
from prml_sym.latex.syntax.layout import Link, lay_out
from prml_sym.latex.tex.tokens import retyped, spell, tokenize

_MEAN, _VARIANCE = r"\mathbb{{E}}[{s}] = {a}", r"\operatorname{{Var}}({s}) = "
_LAWS = {
    "standard_normal": r"\mathcal{{N}}(0, {one})",
    "normal": r"\mathcal{{N}}({a}, {b})",
    "normal_by_deviation": r"\mathcal{{N}}({a}, {B}^2)",
    "normal_by_precision": r"\mathcal{{N}}({a}, {B}^{{-1}})",
    "poisson": r"\operatorname{{Poisson}}({a})",
    "bernoulli": r"\operatorname{{Bernoulli}}({a})",
    "exponential": r"\operatorname{{Exponential}}({a})",
    "binomial": r"\operatorname{{Binomial}}({a}, {b})",
    "gamma": r"\operatorname{{Gam}}({a}, {b})",
    "beta": r"\operatorname{{Beta}}({a}, {b})",
    "uniform": r"\operatorname{{Uniform}}{a}",
}
_FORMULAS: dict[str, tuple[str, ...]] = {
    "inverse": (r"{s} = {O}^{{-1}}",),
    "projection": (r"{s} = {O} ({O}^\top {O})^{{-1}} {O}^\top",),
    "order": (r"{s} \in \mathbb{{R}}^{{{a} \times {a}}}",),
    "transpose": (r"{s} = {O}^\top",),
    "skew": (r"{S}^\top = -{s}",),
    "rotation": (r"{S}^\top {s} = I",),
    "orthonormal_columns": (r"{S}^\top {s} = I",),
    "orthonormal_rows": (r"{s} {S}^\top = I",),
    "full_column_rank": (r"{S}^\top {s} \succ 0",),
    "full_row_rank": (r"{s} {S}^\top \succ 0",),
    "orthogonal_to": (r"{S}^\top {O} = 0",),
    "commutes": (r"{S} {O} = {O} {S}",),
    "eigenpair": (r"{O} {s} = {A} {s}",),
    "eigenvalue": (r"{O} {A} = {S} {A}",),
    "uncorrelated": (r"\operatorname{{Cov}}({s}, {o}) = 0",),
    "has_mean": (_MEAN,),
    "has_variance": (_VARIANCE + "{a}",),
    "has_identity_covariance": (_VARIANCE + "I",),
    "has_deviation": (_VARIANCE + "{A}^2", r"{a} \ge 0"),
    "interval": (r"{s} \in {a}",),
    "between": ("{s} > {a}", "{s} < {b}"),
    "within": (r"{s} \ge {a}", r"{s} \le {b}"),
    "unit_interval": (r"{s} \in [0, 1]",),
    "above": ("{s} > {a}",),
    "at_least": (r"{s} \ge {a}",),
    "below": ("{s} < {a}",),
    "at_most": (r"{s} \le {a}",),
    "dimension": (r"{s} \in \mathbb{{R}}^{{{a}}}",),
    **{law: (r"{s} \sim " + formula,) for law, formula in _LAWS.items()},
}
"""`s` is the subject, `o` what it is taken of, `a` and `b` the values. Capitals are fit to be factors."""
_OF_A_VARIABLE = {
    "mean": "has_mean",
    "variance": "has_variance",
    "covariance": "has_variance",
    "deviation": "has_deviation",
}
_OF_CHANCE = {
    *_LAWS,
    *_OF_A_VARIABLE.values(),
    "has_identity_covariance",
    "uncorrelated",
    "iid",
    "independent",
}
FILLING = ("rows", "columns", "entries", "diagonal_entries")
_KINDS: dict[str, Kind] = {
    **dict.fromkeys(
        ("orthonormal_columns", "orthonormal_rows", "full_column_rank", "full_row_rank"), "matrix"
    ),
    **dict.fromkeys(("rows", "columns", "projection"), "matrix"),
    **dict.fromkeys(("skew", "rotation", "gram", "diagonal", "diagonal_entries"), "square"),
}


class Saying(NamedTuple):
    """What a gloss says of one of its subjects."""

    gloss: Gloss
    kind: str
    subject: Named
    objects: tuple[Named, ...]
    values: tuple[str, ...]

    @property
    def is_of_chance(self) -> bool:
        return self.kind in _OF_CHANCE


def sayings(outline: Outline) -> list[Saying]:
    found = [each for gloss in outline.prose.glosses for each in _sayings(outline, gloss)]
    oblong = {each.subject.text for each in found if each.kind == "shape" and len(set(_sizes(each))) > 1}
    oblong.update(_declared_oblong(outline) if found else ())
    return [_fitted(each, oblong) for each in found]


def _declared_oblong(outline: Outline) -> Iterator[str]:
    for site in outline.legible:
        space = spell(token for token in site.link.right if token.text not in ("{", "}", " "))
        sizes = space.partition("^")[2].replace(" ", "").rstrip(".,;").split(r"\times")
        if site.link.sign.kind == "in" and len(set(sizes)) == 2:
            yield from (each.text for each in named_in(outline, (site.number,)))


def _sayings(outline: Outline, gloss: Gloss) -> Iterator[Saying]:
    subjects, objects = named_in(outline, gloss.subjects), named_in(outline, gloss.objects)
    are_mutual = gloss.kind in ("orthogonal", "orthonormal", "commutes", "uncorrelated") and not objects
    are_vectors = not any(each.is_capital for each in subjects)
    if are_mutual and len(subjects) > 1 and (are_vectors or not gloss.kind.startswith("ortho")):
        kind = "orthogonal_to" if gloss.kind.startswith("ortho") else gloss.kind
        yield from (Saying(gloss, kind, first, (second,), ()) for first, second in combinations(subjects, 2))
        for each in subjects if gloss.kind == "orthonormal" else ():
            yield Saying(gloss, "unit", each, (), ())
    elif gloss.kind in ("sums_to", "simplex") and len(subjects) > 1:
        yield Saying(gloss, gloss.kind, subjects[0], subjects[1:], gloss.values)
    else:
        is_shared_out = len(subjects) == len(objects) > 1
        for place, subject in enumerate(subjects):
            own = objects[place : place + 1] if is_shared_out else objects
            yield Saying(gloss, gloss.kind, subject, own, gloss.values)
            if gloss.kind in _OF_A_VARIABLE and len(own) == 1 and own[0].last is None:
                yield Saying(gloss, _OF_A_VARIABLE[gloss.kind], own[0], (), (subject.text,))


def _fitted(said: Saying, oblong: set[str]) -> Saying:
    """An orthogonal matrix is square unless its size says otherwise, and then its columns are meant."""
    if said.kind in ("orthogonal", "orthonormal") and said.subject.is_capital:
        return said._replace(kind="orthonormal_columns" if said.subject.text in oblong else "rotation")
    if said.kind in ("diagonal", "diagonal_entries") and said.subject.text in oblong:
        return said._replace(kind="oblong")
    return said


def _sizes(said: Saying) -> list[str]:
    return [size.strip() for value in said.values for size in value.split(r"\times")]


def with_kinds(declared: Declarations, said: list[Saying]) -> Declarations:
    kinds = tuple((each.subject.tokens, kind) for each in said if (kind := _kind(each)))
    lines = (part for each in said if each.kind in ("rows", "columns") for part in each.objects)
    kinds += tuple((part.tokens, "vector") for part in lines if part.is_symbol and not part.is_capital)
    kinds += tuple(
        (part.tokens, "matrix") for each in said if each.kind == "projection" for part in each.objects
    )
    random = tuple(each.subject.tokens for each in said if each.is_of_chance and _is_meant(each))
    independent = tuple(each.subject.tokens for each in said if each.kind in ("iid", "independent"))
    oblong = {
        each.subject.text
        for each in said
        if each.kind in ("orthonormal_columns", "orthonormal_rows", "oblong")
    }

    def is_wrong(name: Name, kind: Kind) -> bool:
        return kind == "square" and spell(token for token in name if token.text != " ") in oblong

    return replace(
        declared,
        kinds=(*(each for each in declared.kinds if not is_wrong(*each)), *kinds),
        indices=frozenset(each.subject.text for each in said if each.kind == "true_class"),
        random=(*declared.random, *random),
        independent=(*declared.independent, *independent),
    )


def _kind(said: Saying) -> Kind | None:
    if said.kind == "shape" and len(sizes := _sizes(said)) == 2:
        return "vector" if sizes[1] == "1" else "row" if sizes[0] == "1" else "matrix"
    return _KINDS.get(said.kind) if said.subject.is_capital else None


def _is_meant(said: Saying) -> bool:
    """What is concluded of a variable is for the formulas to show, and a density is no variable."""
    return not (said.is_of_chance and (said.gloss.is_hedged or said.subject.is_call))


def written_out(said: Saying) -> list[Link]:
    """Empty if no formula says it, or if that needs more than the words."""
    if not _is_meant(said):
        return []
    at = said.subject.tokens[0]
    return [link for each in _formulas(said) for chain in lay_out(retyped(each, at)) for link in chain.links]


def _formulas(said: Saying) -> Iterator[str]:
    subject = said.subject.text
    if said.kind == "shape":
        if len(sizes := _sizes(said)) == 2:
            size = sizes[0] if sizes[1] == "1" else r" \times ".join(sizes)
            yield rf"{subject} \in \mathbb{{R}}^{{{size}}}"
    elif said.kind in FILLING and len(said.objects) == 1:
        yield from _fitting(said.kind, subject, said.objects[0])
    elif said.kind == "unit":
        yield rf"{_factor(subject)}^\top {_factor(subject)} = 1"
    elif said.kind == "orthonormal":
        if first := said.subject.member("i"):
            yield rf"{_factor(first)}^\top {said.subject.member('j')} = \delta_{{ij}}"
    elif said.kind in _FORMULAS and _suits(said):
        for other in said.objects or (None,):
            parts = {"s": subject, **dict(zip("ab", said.values, strict=False))}
            parts |= {"o": other.text} if other else {}
            parts |= {name.upper(): _factor(text) for name, text in parts.items()}
            needed = ("{o}", "{O}") if other is None else ()
            for formula in _FORMULAS[said.kind]:
                if not any(name in formula for name in needed):
                    yield formula.format(**parts, one="I" if said.subject.is_bold else "1")


def _fitting(kind: str, whole: str, part: Named) -> Iterator[str]:
    """A sum that only shows the reader which sizes are the same."""
    first, second = (*part.indices, None, None)[:2]
    other = next(letter for letter in "jlm" if letter not in part.indices)
    if kind == "entries" and second:
        yield rf"\sum_{first} \sum_{second} ({whole})_{{{first} {second}}} ({part.text}) = 0"
    elif kind in ("rows", "columns") and first and not second:
        place = f"{first} {other}" if kind == "rows" else f"{other} {first}"
        limits = f"{{{first} = 1}}^{{{part.last}}}" if part.last else first
        yield rf"\sum_{limits} \sum_{other} ({whole})_{{{place}}} ({part.text})_{other} = 0"


def _suits(said: Saying) -> bool:
    if said.kind in ("interval", "uniform"):
        ends = [token.text for token in tokenize(said.values[0]) if token.text not in (r"\left", " ")]
        return ends[0] in "[(" and ends[-1] in "])" and ends.count(",") == 1
    if said.kind == "dimension":
        return said.subject.is_symbol and not said.subject.is_capital
    if said.kind in ("inverse", "transpose", "projection", "commutes", "skew", "order"):
        return not any(each.is_call for each in (said.subject, *said.objects)) and said.subject.is_capital
    return True


def _factor(text: str) -> str:
    is_bare = not any(token.text in ("+", "-", "^", "/", r"\frac", "'") for token in tokenize(text))
    return text if is_bare and Named(tokenize(text)).is_symbol else f"({text})"
