"""The names of densities, and what their parameters mean: a rate or a scale, a variance or a deviation."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from prml_sym.latex.elaborate import algebra
from prml_sym.latex.elaborate.calls import SEPARATORS, arguments, bracket_at
from prml_sym.latex.notation.state import State
from prml_sym.latex.syntax import names
from prml_sym.latex.syntax.errors import Unreadable
from prml_sym.latex.syntax.parser import parse
from prml_sym.latex.syntax.tree import (
    Letter,
    Row,
    Scripted,
    Syntax,
    core,
    has,
    letters,
    mark,
    opener,
    scripted,
    spelled,
    split,
    word,
)
from prml_sym.latex.syntax.vocabulary import DENSITY_WORDS, SIGN_KINDS, spellings
from prml_sym.terms import nodes as t
from prml_sym.terms.abbreviations import FAMILIES, reciprocal
from prml_sym.terms.node import Key
from prml_sym.terms.nodes import ONE, Term

_LETTERS = {"N": "Normal", "U": "U"}
_SIGNS = spellings(
    {
        "Normal": r"N \mathcal{N} \mathsf{N} \mathbf{N}",
        "U": r"U \mathcal{U}",
        "Gam": r"\Gamma \mathcal{G} gamma",
        "Beta": "beta",
        "Expon": "Exp exponential",
        "Wishart": r"\mathcal{W}",
        "InvWishart": r"\mathcal{I}\mathcal{W} \mathcal{W}^{-1} Inv-Wishart Inverse-Wishart",
        "InvGam": r"\mathcal{I}\mathcal{G} IG \Gamma^{-1} Gamma^{-1} Inv-Gamma Inverse-Gamma Inv-Gam",
        "LogNormal": r"\mathcal{L}\mathcal{N} Log-Normal Log-normal log-normal lognormal",
        "ChiSquared": r"\chi^{2}",
    }
)
"""They name a density after a tilde, or before a bracket that sets a value apart from the parameters."""
_AFTER_TILDE = {"t": "St", "B": "Bin", "W": "Wishart", "exp": "Expon", "LN": "LogNormal", **_SIGNS}
_AFTER_TILDE |= dict.fromkeys((r"ln\mathcal{N}", r"log\mathcal{N}"), "LogNormal")
_SPELT_OUT = {name.lower(): family for name, family in DENSITY_WORDS.items()}
_SCALE_LETTERS = (r"\theta", "s")
_LONGEST_NAME = 3
_NOT_A_SCALE = "rate precision variance deviation width"
_OTHER_ROLES = {
    "Normal": ("", "precision logarithm"),
    "LogNormal": ("scale mode", "deviation precision"),
    "St": ("", "scale variance deviation", ""),
    "Gam": ("mean scale rate", "mean mode variance deviation"),
    "InvGam": ("mean scale rate", "rate mean variance"),
    "Expon": ("mode logarithm",),
    "Beta": ("mean mode", "precision variance deviation scale"),
    "U": ("mean", "width scale"),
    "Geom": ("mean failure logarithm",),
    "Bin": ("", "logarithm failure"),
    "Wishart": ("rate mean", ""),
    **dict.fromkeys(("Laplace", "Cauchy", "Gumbel"), ("", _NOT_A_SCALE)),
    **dict.fromkeys(("Bern", "Cat", "Discrete", "Poisson"), ("logarithm",)),
}
"""For each parameter, what some books and libraries put in its place, and is not followed here."""


class Name(NamedTuple):
    family: str
    item: Scripted
    """The last item of the name."""
    end: int


def name_at(row: Row, at: int, *, after_tilde: bool = False) -> Name | None:
    """The longest name, which may be several items, as Inv-Gamma is."""
    for end in range(min(at + _LONGEST_NAME, len(row)), at, -1):
        items = [scripted(item) for item in row[at:end]]
        typed = "".join(word(item) or mark(item) or item.base.latex for item in items)
        typed += f"^{{{spelled(items[-1].above)}}}" if items[-1].above else ""
        family = (
            _AFTER_TILDE.get(typed) or _SPELT_OUT.get(typed.lower()) if after_tilde else _SIGNS.get(typed)
        )
        if family:
            return Name(family, items[-1], end)
    return None


def read(state: State, row: Row, at: int) -> tuple[Term, int] | None:
    """A density's value, under a name that could be something else but for the bar in its bracket."""
    if "(" not in map(opener, row[at + 1 : at + 1 + _LONGEST_NAME]):
        return None
    name = name_at(row, at)
    bracket = bracket_at(row, name.end, ("(",)) if name and name.family not in _LETTERS.values() else None
    if name is None or bracket is None or not has(bracket.items, "|;") or _is_declared(state, name.item):
        return None
    if len(split(bracket.items, SEPARATORS)) != len(FAMILIES[name.family].kinds) or row[at] is state.head:
        return None
    return state.with_scripts(
        value(state, name.family, name.item, bracket.items), row[name.end]
    ), name.end + 1


def _is_declared(state: State, item: Syntax) -> bool:
    return any(Key(core(item).latex, 0, count) in state.lexicon.declared for count in (1, 2, 3))


def family_of(state: State, item: Syntax, inside: Row) -> str:
    base = core(item)
    if not isinstance(base, Letter):
        return "" if _is_declared(state, item) else DENSITY_WORDS.get(word(base), "")
    if base.accents or _is_declared(state, item):
        return ""
    listed = has(inside, ",") and (
        base.font or has(inside, "|;") or (base.letter == "N" and not _are_counts(state, inside))
    )
    return _LETTERS.get(base.letter, "") if listed else ""


def _are_counts(state: State, inside: Row) -> bool:
    """N(D, M) counts something, where N(0, 1) is a Gaussian."""
    counts = all(state.usage.is_count(name) or state.lexicon.is_index(name) for name in letters(inside))
    return counts and state.lenient and spelled(inside[:1]) != "0"


def value(state: State, family: str, item: Scripted, inside: Row) -> Term:
    rows = [row for row in split(inside, SEPARATORS) if row]
    wanted = len(FAMILIES[family].kinds)
    if len(rows) == wanted - 1 and not has(inside, "|;") and state.subjects and len(state.subjects[0]) == 1:
        state.remarks.append("the density is that of the variable on the left")
        return density(state, family, state.subjects[0][0], rows, item)
    if len(rows) != wanted or has(inside, (r"\dots", *SIGN_KINDS)) or spelled(rows[0]) == r"\cdot":
        state.gap(f"{item.latex} does not have its usual arguments")
        return state.symbol(rf"\mathrm{{{family}}}", (), arguments(state, rows))
    point = state.term(rows[0])
    state.subjects.append((point,))
    return density(state, family, point, rows[1:], item)


def density(state: State, family: str, point: Term, rows: list[Row], item: Syntax) -> t.Density:
    if family == "St" and len(rows) == 1:
        return t.Density(family, point, (t.ZERO, ONE, state.term(rows[0])))
    if len(rows) != len(FAMILIES[family].kinds) - 1:
        raise Unreadable(f"{item.latex} takes {len(FAMILIES[family].kinds) - 1} parameters", item.token)
    terms = [point, *map(state.term, rows)]
    if family == "Cat" and point.scalar:
        family = "Discrete"
    if family.endswith("Wishart") and _is_scale_matrix(terms[2]) and not _is_scale_matrix(terms[1]):
        terms[1:] = terms[:0:-1]
    if family == "Normal" and terms[2].scalar and _is_deviation(state, rows[1]):
        terms[2] = t.Power(terms[2], t.as_term(2))
    elif family == "Normal" and _is_precision(state, rows[1]):
        state.gap(f"the last parameter {spelled(rows[1])} of a Gaussian may be its precision")
    for row, others in zip(rows, _OTHER_ROLES.get(family, ()), strict=False):
        if not _roles(state, row).isdisjoint(others.split()):
            state.gap(f"the words give the parameter {spelled(row)} of {item.latex} another meaning")
            state.guess(f"{item.latex} has its usual parameters, whatever the words call {spelled(row)}")
    is_matrix = family == "Normal" and names.letter_of(spelled(rows[1])) in state.customs.matrices
    if family in ("Dir", "Mult") or is_matrix:
        algebra.lift(state, point, "column", freely=state.lenient)
    if family == "Discrete":
        algebra.lift(state, terms[1], "column", freely=state.lenient)
    if family.endswith("Wishart"):
        algebra.lift(state, point, "matrix", freely=state.lenient)
    fitted = _fitted(state, family, terms)
    return _as_the_text_means(state, t.Density(family, fitted[0], tuple(fitted[1:])), rows[-1], item)


def _fitted(state: State, family: str, terms: list[Term]) -> list[Term]:
    pairs = list(zip(terms, FAMILIES[family].kinds, strict=True))
    size = next((term.shape[0] for term, kind in pairs if kind in "vm" and _fixes_size(term)), ONE)
    shapes = {"s": t.SCALAR, "v": (size, ONE), "m": (size, size), "w": (terms[1].shape[0], ONE)}
    loose = state.lenient
    fitted = [
        algebra.shaped(state, term, shapes[kind], freely=loose and (kind == "v" or _is_capital(term)))
        for term, kind in pairs
    ]
    if family in ("Normal", "St") and size != ONE and fitted[2].scalar and loose and not state.again:
        state.remarks.append("a scalar variance of a vector is that multiple of the identity")
        fitted[2] = t.Mul(fitted[2], t.Identity(size))
    return fitted


def _as_the_text_means(state: State, found: t.Density, last: Row, item: Syntax) -> t.Density:
    """Where books differ and the words do not say, the usual way is presumed, and the other may excuse."""
    said, roles = state.said.declarations.mentions, _roles(state, last)
    if found.family == "Normal" and found.value.scalar and roles & {"scale", "deviation"}:
        mean, spread = found.parameters
        is_squared = any(
            isinstance(part, t.Power) and part.exponent == t.as_term(2) for part in spread.walk()
        )
        return found if is_squared else replace(found, parameters=(mean, spread**2))
    if found.family == "Normal" and found.value.scalar and state.lenient and "deviation_parameter" in said:
        return replace(
            found, presumed=not any(isinstance(part, t.Power) for part in found.parameters[1].walk())
        )
    if found.family == "U" and "discrete_uniform" in said:
        state.doubt("other", "the uniform distribution may be the discrete one")
    if found.family == "Geom":
        is_said = len(said & {"failures", "trials"}) == 1
        family = "GeomFailures" if is_said and "failures" in said else "Geom"
        if state.lenient and not is_said:
            state.custom("a geometric law counts trials, from 1")
        return replace(found, family=family, presumed=state.lenient and not is_said)
    if found.family not in ("Gam", "Expon") or not state.lenient:
        return found
    *others, parameter = found.parameters
    if len(own := roles & {"rate", "scale", *["mean"] * (found.family == "Expon")}) == 1:
        return found if "rate" in own else replace(found, parameters=(*others, reciprocal(parameter)))
    letter = core(last[0]).latex if len(last) == 1 else ""
    is_scale = "scale" in said or (found.family == "Expon" and "mean" in said)
    is_inverted = isinstance(parameter, t.Div) or spelled(last).endswith("^{-1}")
    presumed = is_scale == ("rate" in said) or (is_scale and is_inverted and found.family == "Expon")
    if presumed and not is_scale and (word(item) == "Gam" or (found.family, letter) == ("Expon", r"\lambda")):
        return found
    if presumed:
        is_scale = found.family == "Gam" and word(item) != "Gam" and letter in _SCALE_LETTERS
        state.custom(f"the last parameter of {item.latex} is a {'scale' if is_scale else 'rate'}")
    rate = reciprocal(parameter) if is_scale else parameter
    return replace(found, parameters=(*others, rate), presumed=presumed)


def _roles(state: State, parameter: Row) -> set[str]:
    """What the words call it."""
    found = set()
    for name, role in state.said.declarations.parameters if state.lenient else ():
        with suppress(Unreadable):
            found |= {role} if parse(name) == parameter else set()
    return found


def _fixes_size(term: Term) -> bool:
    return not term.scalar and not any(key.name.startswith("??") for key in term.shape[0].free)


def _is_capital(term: Term) -> bool:
    return any(names.is_capital(key.name) for key in term.free)


def _is_scale_matrix(term: Term) -> bool:
    return not term.scalar or any(names.is_capital(key.name) and key.name != "N" for key in term.free)


def _is_precision(state: State, row: Row) -> bool:
    is_letter = len(row) == 1 and isinstance(core(row[0]), Letter) and not scripted(row[0]).above
    return is_letter and state.lenient and "precision" in state.said.declarations.mentions


def _is_deviation(state: State, row: Row) -> bool:
    """Some authors write N(x | m, s). It is believed only of a letter that was not declared."""
    letter = core(row[0]).latex if len(row) == 1 and not scripted(row[0]).above else ""
    customary, squared = letter in state.customs.deviations, letter in state.usage.squared
    if not (customary or squared) or not state.lenient or letter in state.lexicon.declared_names:
        return False
    state.learnt.deviations.add(row[0].token)
    habitual = customary and squared and len(state.evidence.deviations) > 1
    question = f"the last parameter {letter} of a Gaussian"
    if not squared or not state.prefers(question, "its standard deviation", "its variance", likely=habitual):
        return False
    (state.custom if habitual else state.guess)(f"{question} is its standard deviation")
    return True
