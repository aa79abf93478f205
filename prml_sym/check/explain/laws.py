"""X ~ N(m, v) as a claim, where the laws that the text has given already fix that of X."""

from __future__ import annotations

from dataclasses import replace

from prml_sym.check.explain.model import Attempt, Finding
from prml_sym.check.explain.parameters import under_rival_parameters
from prml_sym.check.explain.query import Query
from prml_sym.check.explain.regimes import regime_of, said_to_be_random
from prml_sym.check.explain.restating import (
    Settled,
    attempt_at,
    blamed,
    confirmed,
    has_other_equations,
    held,
    supposing,
)
from prml_sym.check.explain.search import Search
from prml_sym.check.outline import ARROWS, Site
from prml_sym.check.prose.mentions import mentions
from prml_sym.check.resolve.statements import Statement
from prml_sym.kernel.hypotheses import Guess, Hypothesis
from prml_sym.kernel.theorems import weakened
from prml_sym.latex.syntax.layout import source_text
from prml_sym.latex.syntax.names import is_capital, letter_of
from prml_sym.latex.tex.tokens import retyped
from prml_sym.terms import nodes as t
from prml_sym.terms import queries as q
from prml_sym.terms.laws import Follows, law_in
from prml_sym.terms.node import Key
from prml_sym.terms.substitution import expand, free_symbols

_BARS = ("|", r"\mid", r"\vert")
_SUPPOSING = ("assume", "where", "case", "define")
_INDEPENDENT = Hypothesis(None, Guess("unstated", text="its random variables are independent"))


def settle(query: Query) -> Settled | None:
    """None if it is no law, or is one that the text is free to give."""
    match query.fact:
        case t.Distributed(density):
            return _from_a_kernel(query, density) or _settled(query, density)
        case t.Relation("=", t.Symbol() as left, t.Density() as density) if _is_derived_density(
            query, left, density
        ):
            found = _settled(query, density)
            return found if found and found.seen else None
    return None


def _is_derived_density(query: Query, left: t.Symbol, density: t.Density) -> bool:
    """p(y | x) = N(y | m, v), offered as a result, of a y that has a formula."""
    value, site = density.value, query.site
    kind = query.reader.notation.probability(left)
    if kind is None or len(kind.letter) > 1 or left.arguments[: len(kind.variables)] != (value,):
        return False
    has_formula = bool(query.known.definitions_of([value]) or _formula(query, value))
    is_new = not query.known.definition(left.key) and not site.previous and site.link.sign.kind == "="
    return has_formula and is_new and site.cues.voice == "result"


def _settled(query: Query, typed: t.Density) -> Settled | None:
    search, site, value = Search(query, derived=False), query.site, typed.value
    formula = _formula(query, value)
    value = ends[1] if formula and (ends := q.sides(formula.fact)) else value
    density = replace(typed, value=value)
    each = attempt_at(search, Follows(density), query.readings[0])
    context = each.claim.context if each else None
    laws = list(filter(None, map(law_in, context.assumptions))) if context else []
    heads = {law.value.key: law for law in laws if isinstance(law.value, t.Symbol)}
    is_free = q.is_symbol(value) and not query.known.definitions_of([value])
    is_derived = site.cues.voice == "result" or site.connective in ARROWS or query.complete
    is_supposed = site.cues.voice in _SUPPOSING and not is_derived and not site.previous
    if each is None or context is None or heads.keys().isdisjoint(q.reached([value], context.definitions)):
        if is_free and not formula and _is_beside_a_formula(query):
            return Settled(search, seen=("introduced",))
        return (
            None
            if (is_free and not formula) or is_supposed or (q.is_symbol(value) and not is_derived)
            else Settled(search)
        )
    given = _given(query, value, heads)
    is_posterior = any(_is_a_child(heads[symbol.key], value) for symbol in given if symbol.key in heads)
    if is_free and (typed in laws or not (is_derived or is_posterior)):
        return None
    each = attempt_at(search, Follows(density, given), query.readings[0])
    if each and _may_depend(query, each, heads):
        each = supposing(each, _INDEPENDENT)
    if each is None:
        return None
    if finding := confirmed(search, each):
        if formula and finding.theorem:
            finding = replace(finding, theorem=weakened(finding.theorem, formula.hypothesis))
        return held(search, finding)
    own = heads.get(value.key) if is_free and isinstance(value, t.Symbol) else None
    has_parents = own is not None and not heads.keys().isdisjoint(t.Add(own.parameters).free)
    is_renewed = own is not None and not (has_parents or is_posterior or site.connective in ARROWS)
    if is_supposed or (is_renewed and not query.complete):
        return None  # It may be another model, or the posterior after data that are given in words.
    tried = search.probed(each)
    if tried.verdict.outcome != "refuted":
        search.undecided.append(tried)
        return Settled(search)
    if finding := under_rival_parameters(search, each) or _if_positive(search, each, heads):
        return held(search, finding)
    search.failures.append(tried)
    if not query.complete and not _is_all_there(query, each, heads, formula):
        return Settled(search)
    is_sure = _INDEPENDENT not in each.goal.hypotheses and query.known.misapproximated.isdisjoint(query.reach)
    found = blamed(search, each, is_sure=is_sure or query.complete)
    query.known.misapproximated.update(q.subjects(value) - heads.keys() if found else ())
    return found or Settled(search)


def _is_beside_a_formula(query: Query) -> bool:
    """As in "x = m + s e, e ~ N(0, 1)", where the words before the display speak of its first relation."""
    site = query.site
    first = query.around.scope.outline.sites[site.number][0]
    beside = query.around.scope.facts.get(first) if first.opening is not site.opening else None
    if not isinstance(query.fact, t.Distributed) or site.connective in ARROWS or site.previous:
        return False
    return isinstance(beside, t.Relation) and q.subjects(query.fact.density.value) <= beside.right.free


def _formula(query: Query, value: t.Term) -> Statement | None:
    """An equation for the symbol that is no definition, as that of x_t in terms of x_0 is none."""
    if not isinstance(value, t.Symbol) or not value.indices or query.known.definition(value.key):
        return None
    equations = (each for each in query.known.equations([value.key]) if q.is_equation(each.fact))
    latest = next((each for each in equations if (q.sides(each.fact) or ())[:1] == (value,)), None)
    return latest if latest and latest.is_trusted else None


def _given(query: Query, value: t.Term, heads: dict[Key, t.Density]) -> tuple[t.Symbol, ...]:
    """The random symbols after the bar. Anything else there, such as "data", is all that is observed."""
    typed = [token.text for token in query.site.link.left]
    after = next((typed[place + 1 :] for place, text in enumerate(typed) if text in _BARS), None)
    others = [law for key, law in heads.items() if key not in value.free]
    named = [
        law for law in others if after and any(letter_of(key.name) in after for key in q.subjects(law.value))
    ]
    children = [law for law in others if _is_a_child(law, value)]
    chosen = named or (children if after else [])
    defined = (each.definition.head for each in query.known.functions if query.known.holds(each))
    heads_after = [head for head in defined if after and letter_of(head.name) in after and q.is_plain(head)]
    symbols = (law.value for law in chosen if isinstance(law.value, t.Symbol))
    own = [head for head in heads_after if head != value]
    return (*(q.formal(symbol) if symbol.indices else symbol for symbol in symbols), *own)


def _is_a_child(law: t.Density, value: t.Term) -> bool:
    return not q.subjects(value).isdisjoint(t.Add(law.parameters).free)


def _note(site: Site) -> str:
    """What is written over its sign, in letters alone. A mark with none stands for an approximation."""
    note = site.link.sign.note
    return "".join(filter(str.isalpha, note)) or note


def _may_depend(query: Query, each: Attempt, heads: dict[Key, t.Density]) -> bool:
    """Several variables are put together, and nothing says that they are independent."""
    claim = each.goal.fact
    assert isinstance(claim, Follows)
    density = expand(claim.density, each.claim.context.definitions)
    fixed = t.Add((*density.parameters, *claim.given)).free
    random = [s for s in free_symbols(density.value) if s.key in heads and s.key not in fixed]
    is_several = len(random) > 1 or (any(s.indices for s in random) and q.contains(density.value, t.Sum))
    if not is_several or query.complete:
        return False
    if any(said.description.property == "dependent" for said in query.described):
        return True
    outline = query.around.scope.outline
    marked = (_note(site) for site in outline.legible)
    return "independence" not in mentions(outline.formulas) and not any(
        "iid" in s or "ind" in s for s in marked
    )


def _if_positive(search: Search, each: Attempt, heads: dict[Key, t.Density]) -> Finding | None:
    context = each.claim.context
    symbols = q.symbols_in(expand(each.claim.fact, context.definitions)).values()
    numbers = [s for s in symbols if q.is_plain(s) and s.scalar and s.key not in heads]
    guesses = [Hypothesis(s > 0, Guess("unstated")) for s in numbers]
    return confirmed(search, supposing(each, *guesses)) if guesses and not search.query.complete else None


def _is_all_there(
    query: Query, each: Attempt, heads: dict[Key, t.Density], formula: Statement | None
) -> bool:
    """It is meant exactly, and no symbol in it has a meaning or a law that the claim leaves out."""
    claim, site = each.goal.fact, query.site
    assert isinstance(claim, Follows)
    sign = _note(site)
    is_exact = sign in ("", "iid", "ind")
    if each.doubts or each.gaps or each.reading.guesses or not is_exact or query.says("denied", "truncated"):
        return False
    if not regime_of(query).kinds.isdisjoint(("asymptotic", "limit_law")):
        return False
    definitions = each.claim.context.definitions
    density = expand(claim.density, definitions)
    ours = q.unknowns(density.value, ()) | q.counters(density.value)
    known = ours.union(*(expand(law, definitions).free for law in heads.values()))
    known = known.union(*(fact.free for fact in each.claim.context.assumptions if law_in(fact) is not None))
    theirs = t.Add(density.parameters)
    if not q.unknowns(theirs, ()) <= known:
        return False
    lost = q.unknowns(density.value, ()) - theirs.free - heads.keys()
    may_be_random = any(
        is_capital(key.name) and key.name != "N" or letter_of(key.name) in "xyz" for key in lost
    )
    is_described = bool(lost & said_to_be_random(query)) or any(
        said.description.property in ("random", "distributed", "named", "unknown")
        for said in query.known.descriptions(lost)
    )
    others = has_other_equations(query, density.free, *filter(None, [formula]))
    return not (may_be_random or is_described or others)


def _from_a_kernel(query: Query, density: t.Density) -> Settled | None:
    """θ | x ~ Beta(a, b), after p(θ | x) has been worked out up to a factor."""
    link = query.site.link
    if not any(token.text in _BARS for token in link.left) or query.site.cues.voice in _SUPPOSING:
        return None
    left = query.reader.term(tuple(retyped(f"p({source_text(link.left)})", link.left[0])))
    if not isinstance(left, t.Symbol) or not (
        query.known.results.get(left) or query.known.definition(left.key)
    ):
        return None
    reading = replace(query.readings[0], statement=t.Relation("=", left, density))
    search = Search(replace(query, all_readings=(reading,), as_definition=None), derived=False)
    if finding := search.verify() or search.under_guesses():
        return held(search, finding)
    if finding := search.through_doubt():
        return Settled(search, finding, seen=("carried over",))
    failed = [f.attempt for f in search.failures if isinstance(f.attempt.claim.fact, t.UpTo)]
    plain = [
        each for each in failed if not (each.one_sided or each.doubts or each.gaps or each.route.without)
    ]
    if plain and (finding := under_rival_parameters(search, plain[0])):
        return held(search, finding)
    return (blamed(search, plain[0], is_sure=True) if plain else None) or Settled(search)
