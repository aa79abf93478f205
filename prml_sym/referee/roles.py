"""Whether a relation is a claim, and what it is taken for if it is not or does not hold by itself."""

from __future__ import annotations

import re
from typing import Literal, NamedTuple

from prml_sym.latex.syntax.layout import source_text
from prml_sym.latex.syntax.names import letter_of
from prml_sym.referee import forms
from prml_sym.referee.elementary import is_elementary
from prml_sym.referee.keys import Marker
from prml_sym.referee.ledger import Ledger
from prml_sym.referee.sites import ARROWS, Site
from prml_sym.terms import nodes as t

Name = Literal["claim", "definition", "assumption", "condition", "quotation", "mentioned"]
Check = Literal["never", "alone", "fully"]

APPROXIMATE = ("approx", "to", "ll", "gg")
_DERIVATIVE = re.compile(
    r"\\partial|\\nabla|\\d?frac\s*\{\s*(?:(?:\\(?:mathrm|rm|text)\s*\{?)?d\b|d.{1,80}?\}\s*\{\s*d)"
)
_DEFINING_SIGNS = (":=", "=:")


class Role(NamedTuple):
    name: Name
    why: str
    check: Check = "never"
    """`alone` is from the definitions only, and `fully` from earlier equations too."""
    restates: bool = False
    """It should follow from the definitions, so a small slip in it is refuted."""


_CLAIM = Role("claim", "it is derived", "fully")
_WANTED = Role("quotation", "it states what is to be shown, so nothing may rest on it", "alone")


def is_wanted(role: Role) -> bool:
    return role.why == _WANTED.why


def role_of(
    site: Site, fact: t.Fact, definition: t.Definition | None, ledger: Ledger, marker: Marker
) -> Role:
    """`definition` is the relation read as one, if it has that form."""
    if site.marking == "claim":
        return Role("claim", "a directive marks it as a claim", "fully")
    if site.inline and site.cues.voice == "mentioned":
        return Role("mentioned", "it holds only in the case that the text goes on to name")
    if site.inline and fact.free and fact.free <= ledger.indices and isinstance(fact, t.Relation):
        return Role("assumption", "it names one case of the indices")
    if _opens_with_derivative(site) and not site.previous and site.cues.voice not in ("define", "where"):
        definition = None
    if site.link.sign.kind in APPROXIMATE:
        stated = site.inline or site.formula.statement or site.cues.voice in ("quote", "assume", "where")
        return Role("mentioned", "it is an approximation") if stated else _CLAIM._replace(check="alone")
    if definition and (role := _head_role(site, definition, ledger, marker)):
        return role
    if site.cues.voice == "goal":
        return _WANTED
    if site.inline:
        return _inline_role(site, fact)
    return _condition(site, fact, ledger) or _statement_role(site, fact, ledger) or _CLAIM


def _head_role(site: Site, definition: t.Definition, ledger: Ledger, marker: Marker) -> Role | None:
    head, voice = definition.head, site.cues.voice
    defining = site.link.sign.kind in _DEFINING_SIGNS or voice in ("define", "where") or site.cues.explains
    earlier = ledger.definitions.get(head.key)
    if earlier and not (earlier.borrowed and not site.previous):
        return _restated(site, definition, ledger, defining)
    if marker.definition(head.key):
        check: Check = "alone" if defining or site.inline or site.formula.statement else "fully"
        if voice == "result" and not site.inline and not defining:
            return _CLAIM._replace(restates=True)
        return Role("definition", "it differs from the script, as the author's own notation", check, True)
    if voice == "goal":
        return _WANTED
    continues = site.previous and site.link.sign.kind not in _DEFINING_SIGNS
    if (continues and not head.arguments) or site.connective in ARROWS:
        return None
    variables = {variable.key for variable in forms.undecorated(head)}
    known = not (variables.isdisjoint(ledger.used) and (variables - {head.key}).isdisjoint(marker.vocabulary))
    if not head.arguments and not defining:
        if site.inline and (head.key in ledger.used or voice == "case" or not definition.body.free):
            return None
        if not site.inline and not site.formula.statement and known and voice not in ("assume", "quote"):
            listed = site.row_before and site.row_before.opening.cues is site.cues and voice != "result"
            if (voice == "result" or site.cues.stationary or site.row_before) and not listed:
                return _CLAIM
    if site.inline and not definition.body.free and not head.arguments:
        return None
    why = "it gives a meaning to a new symbol"
    if defining or site.inline or site.formula.statement:
        return Role("definition", why, "alone" if marker.has_tag(site.chain_tags) else "never")
    return Role("definition", why, "fully", restates=known and not head.arguments)


def _restated(site: Site, definition: t.Definition, ledger: Ledger, defining: bool) -> Role | None:
    if (site.previous and site.link.sign.kind not in _DEFINING_SIGNS) or site.connective in ARROWS:
        return None
    if site.cues.voice == "goal":
        return _WANTED
    if site.inline and not defining:
        return Role("mentioned", "an earlier definition stands", "alone", bool(definition.head.arguments))
    earlier = ledger.definitions[definition.head.key]
    own = [entry.statement for entry in ledger.definitions_of([definition.head, definition])]
    definitions = [d for d in own if isinstance(d, t.Definition)]
    same_symbols = forms.unknowns(definition.body, definitions) == forms.unknowns(
        definition.head, definitions
    )
    renumbered = bool(earlier.tags and site.chain_tags) and set(earlier.tags).isdisjoint(site.chain_tags)
    is_alternative = site.cues.contrasts or site.cues.voice == "case"
    stated = site.formula.statement or site.cues.named or is_alternative
    derived = site.cues.voice == "result" or (same_symbols and not stated)
    if derived and not defining and not (renumbered and site.cues.voice != "result"):
        return _CLAIM._replace(restates=not renumbered)
    afresh = (
        renumbered
        or site.cues.named
        or is_alternative
        or site.link.sign.kind in _DEFINING_SIGNS
        or site.cues.voice in ("define", "assume")
    )
    return Role("definition", "it gives the symbol a new meaning", "alone", not afresh)


def _inline_role(site: Site, fact: t.Fact) -> Role:
    if site.cues.voice == "result" or (site.previous and site.cues.voice == "plain") or site.kind == "note":
        return Role(
            "mentioned",
            "it is a remark in the text, and nothing rests on it",
            "alone",
            site.cues.voice == "result",
        )
    # With a slip in it, an identity would confine its symbols so that wrong steps after it would hold.
    is_cited = (site.cues.voice == "quote" or site.cues.gives_reason) and forms.is_equation(fact)
    if is_cited and not site.cues.supposes and is_elementary(fact, site.link):
        return Role("claim", "it is cited as an identity", "alone")
    return Role("assumption", "the text states it", "alone", is_cited and forms.has_same_unknowns(fact))


def _condition(site: Site, fact: t.Fact, ledger: Ledger) -> Role | None:
    sides = forms.sides(fact)
    if sides and forms.is_equation(fact) and any(map(forms.is_zero, sides)) and site.connective not in ARROWS:
        first = not site.previous and not site.row_before
        if first and forms.contains(fact, t.Derivative):
            return Role("condition", "it sets a derivative to zero", "alone")
        if site.previous and not site.following and _opens_with_derivative(site):
            return Role("condition", "it sets a derivative to zero", "alone")
    if site.previous or site.connective in ARROWS:
        return None
    if site.opens_argument and not site.following:
        return Role("condition", "the relations after it are derived from it", "fully")
    if site.cues.voice in ("assume", "case", "where", "define") and not site.following:
        goes_on = site.row_before and not site.connective
        computed = site.cues.voice in ("define", "case") and sides and sides[0] in ledger.results
        computed = computed or (site.cues.voice == "define" and _opens_with_derivative(site))
        if not computed and not (goes_on and (site.cues.voice == "assume" or site.cues.stationary)):
            return Role("condition", "the text imposes it", "fully", restates=site.cues.voice != "assume")
    return None


def _opens_with_derivative(site: Site) -> bool:
    return bool(_DERIVATIVE.search(source_text(site.opening.link.left)))


def _statement_role(site: Site, fact: t.Fact, ledger: Ledger) -> Role | None:
    if site.formula.statement and not site.previous:
        return Role("quotation", "the problem supplies it", "alone")
    sides = forms.sides(fact)
    if sides is None or not (forms.is_equation(fact) or isinstance(fact, t.UpTo)):
        quoted = site.cues.voice == "quote" and not site.previous
        return Role("quotation", "it is quoted", "fully") if quoted else None
    subject = forms.core(sides[0])
    if (
        not ledger.results.get(sides[0])
        and not _opens_with_derivative(site)
        and _means_nothing_yet(subject, sides[1], ledger)
    ):
        return Role("definition", "it says what its left side stands for", "fully")
    return None


def _means_nothing_yet(subject: t.Term, right: t.Term, ledger: Ledger) -> bool:
    if isinstance(subject, t.Expectation | t.Covariance):
        weighted = forms.contains(right, t.Sum) and any(letter_of(key.name) == "p" for key in right.free)
        return (weighted or forms.contains(right, t.Integral)) and not forms.contains(
            right, t.Expectation, t.Covariance
        )
    if isinstance(subject, t.Entry):
        return isinstance(subject.matrix, t.Symbol) and subject.matrix.key not in ledger.used
    is_value = isinstance(subject, t.Symbol) and bool(subject.arguments)
    return (
        isinstance(subject, t.Symbol) and is_value and subject.key not in {*ledger.definitions, *right.free}
    )


def role_by_default(site: Site, fact: t.Fact, definition: t.Definition | None, ledger: Ledger) -> Role | None:
    """For the first link of a chain that neither holds nor is to blame: what else it may be than a claim."""
    if site.previous or site.connective in ARROWS or site.marking or site.link.sign.kind in APPROXIMATE:
        return None
    subjects, sides = forms.unknowns(fact, ()), forms.sides(fact) or ()
    if definition and not site.cues.stationary and definition.head.key not in ledger.definitions:
        key = [definition.head.key]
        if not (ledger.equations(key, site.display) or ledger.mistakes(key) or key[0] in ledger.wanted):
            return Role(
                "definition", "no equation before it speaks of its left side, so it gives its meaning"
            )
    if site.row_before or _opens_with_derivative(site) or (sides and forms.contains(sides[0], t.Derivative)):
        return None
    constrains = not forms.is_equation(fact) or not all(side.free - forms.counters(side) for side in sides)
    if (
        site.cues.supposes
        and (constrains or subjects.isdisjoint(ledger.used))
        and not (ledger.equations(subjects, site.display) or site.following)
    ):
        return Role("condition", "the text gives it as a fact to start from")
    if not set(site.cues.references) <= ledger.tags and not subjects <= ledger.used:
        return Role("quotation", "it brings in new symbols from an equation that the write-up does not hold")
    new = {key for key in subjects - ledger.used if key not in ledger.definitions}
    introduces = forms.is_equation(fact) and subjects & ledger.used and any(new & s.free for s in sides[1:])
    if introduces and site.cues.voice != "result" and not (site.cues.stationary or site.following):
        return Role("condition", "it brings in new symbols, and is not worded as a result")
    return None
