"""An explanation in the words and places of a report. Texts name no line or file: `depends_on` does that."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import replace

from prml_sym.check.advice import settling, stated
from prml_sym.check.explain.costs import OBSERVATIONS, Role, costs
from prml_sym.check.explain.explanation import Explained
from prml_sym.check.explain.model import Attempt, Finding
from prml_sym.check.explain.roles import APPROXIMATE
from prml_sym.check.lint import Flaw
from prml_sym.check.outline import Site
from prml_sym.check.spelling import is_internal
from prml_sym.claims import Premise
from prml_sym.documents.directives import as_comment
from prml_sym.kernel import hypotheses as origins
from prml_sym.kernel.hypotheses import Guess, Hypothesis, ancestry
from prml_sym.kernel.judge import difference
from prml_sym.latex.printing import declaration, to_latex
from prml_sym.latex.syntax.errors import Unreadable
from prml_sym.latex.syntax.layout import source_text
from prml_sym.latex.tex.tokens import Token
from prml_sym.results import Outcome, Place, Step
from prml_sym.terms import nodes as t
from prml_sym.terms import queries as q
from prml_sym.terms.node import Node

_LONGEST_DIFFERENCE, _LISTED = 300, 4
_ASSUMED = {origins.Words: "words", origins.Profile: "profile", origins.Script: "script"}
_HEADINGS = {
    origins.Words: "From the words",
    origins.Profile: "From the profile",
    origins.Script: "From the script",
    Guess: "Guess",
}
_GIVEN: dict[Role, tuple[str, str]] = {
    "definition": ("definition", "it gives a meaning to its left side"),
    "unfolding": ("definition", "it only writes out a symbol that nothing defines"),
    "update": ("definition", "it gives the symbol a new value, so what was known of the old one lapses"),
    "hypothesis": ("condition", "the text imposes it"),
    "quotation": (
        "quotation",
        "it is supplied by the problem, by another source or by an earlier hypothesis",
    ),
    "goal": ("quotation", "it states what is to be shown, so nothing may rest on it"),
    "remark": ("mentioned", "the text does not assert it, and nothing rests on it"),
}
_EXCUSES = {
    "shapes were inferred": "its symbols have other shapes than were inferred",
    "described in words": "the words about its symbols confine them in a way that was not understood",
    "disputed definition": "one of its symbols is meant by its other formula",
    "may be a property": "it uses a property of a function that has no formula",
    "guessed randomness": "other symbols are random, or depend on each other, than were taken to",
    "unverified neighbour": "it uses an equation or a definition that is not verified here",
    "arbitrary twin": "a formula for one symbol is also meant for its like with another label",
    "arbitrary densities": "its distributions are related in a way that was not read",
    "arbitrary signs": "its symbols have signs or bounds that were not read",
}

Lines = tuple[tuple[str, str], ...]


def bare(site: Site, verdict: Outcome, reason: str | None, message: str) -> Step:
    link = site.link
    tokens = (*link.left, *link.sign.tokens, *link.right)
    own = [token for token in tokens if token in site.formula.tokens] if site.previous else tokens
    latex = source_text(site.formula.tokens).strip() if site.kind == "aside" else link.latex
    tag = next(iter(site.tags), None)
    in_order = sorted(own, key=lambda token: token[1:3])  # A macro's body stands before its arguments.
    whole = _span(site, in_order[0], in_order[-1])
    return Step(site.place, latex, verdict, reason, message, site.inline, tag=tag, span=whole, extent=whole)


def _span(site: Site, first: Token, last: Token) -> tuple[Place, Place]:
    return site.place_of(first), site.place_of(last, after=True)


def unreadable(site: Site, error: Unreadable) -> Step:
    step = bare(site, "unknown", "unreadable", error.message)
    span = _span(site, error.token, error.token) if error.token else step.span
    return replace(step, span=span, help=None if site.inline else _on_trust(site))


def ill_formed(site: Site, flaw: Flaw) -> Step:
    step = bare(site, "refuted", "form", flaw.message)
    span = _span(site, flaw.token, flaw.token) if flaw.token else step.span
    return replace(step, span=span, depends_on=(flaw.witness,) if flaw.witness else ())


_UNANNOUNCED = {
    "a derivative set to zero": "it holds where a derivative of the function before it is zero",
    "starts an argument": "nothing earlier speaks of its symbols, and the next step starts from it",
}


def given(explained: Explained, role: Role) -> Step:
    query = explained.query
    reason, message = _GIVEN[role]
    reason = "assumption" if role == "hypothesis" and query.site.inline else reason
    message = next((said for seen, said in _UNANNOUNCED.items() if seen in explained.seen), message)
    fact = query.definition if role == "definition" and query.definition else query.fact
    lines = (
        ("Read as", to_latex(fact)),
        *_shapes(fact),
        ("Role", f"{reason}: {message}"),
        *_weighed(explained),
    )
    return replace(bare(query.site, "given", reason, message), explanation=lines)


def verified(explained: Explained) -> Step:
    assert explained.held and (theorem := explained.held.theorem)
    site, each, verdict = explained.query.site, explained.held.attempt, explained.held.verdict
    assumes = _assumes(ancestry(theorem.rests_on))
    notes = ["this choice makes the equation before it hold"] * each.route.is_choice
    notes.append(
        verdict.message if theorem.outcome == verdict.outcome else "it rests on a step that was only tested"
    )
    notes += ["to the decimal places shown"] * bool(each.goal.rounding)
    if own := [latex for latex, origin in _assumes(theorem.rests_on) if origin != "script"]:
        notes.append("assuming " + ", ".join(own))
    step = bare(
        site,
        theorem.outcome,
        "sufficient" if each.route.is_choice else None,
        _joined([*notes, each.reading.description]),
    )
    return replace(
        step,
        conditions=tuple(dict.fromkeys(map(to_latex, theorem.conditions))),
        depends_on=_places(theorem.rests_on, each, site),
        assumes=assumes,
        samples=theorem.samples,
        explanation=_explanation(each, theorem.rests_on),
    )


def blamed(explained: Explained) -> Step:
    """A refutation or, where the evidence falls short of one, a suspicion."""
    site, failed, flaw, mend = explained.query.site, explained.failed, explained.flaw, explained.mend
    step = ill_formed(site, flaw) if flaw else bare(site, "refuted", None, "")
    is_of_form = "unlikely form" in explained.seen and explained.decision.suspect and not mend
    if failed and failed.verdict.outcome == "refuted" and not is_of_form:
        step = _with_counterexample(step, explained, failed)
    if mend:
        theorem = mend.mended.theorem
        sizes = ", ".join(
            size for size in _free_sizes(mend.mended.attempt) if size in explained.query.around.typed
        )
        holds = "is proved" + f" for every {sizes}" * bool(sizes)
        holds = holds if theorem and theorem.outcome == "proved" else "holds at every sampled point"
        if "mend rests on a guess" in explained.seen:
            holds = "follows from an earlier step, which is not verified"
        elif "breaks the argument" in explained.seen:
            holds = "follows from the step before"
        elif "does not add up" in explained.seen:
            holds = "adds up to 1"
        edit = mend.edit
        step = replace(
            step,
            suggestion=edit.suggestion,
            help=f"{edit.change} here, this {holds}",
            span=_span(site, edit.first, edit.last),
            mend=edit.as_mend(site.link, site.place_of),
        )
    step = replace(step, explanation=(*step.explanation, *_weighed(explained)))
    if explained.decision.suspect:
        doubt = "" if is_of_form else f"this is a slip unless {_other_explanation(explained)}"
        return replace(step, verdict="unknown", reason="suspect", message=_joined([step.message, doubt]))
    return step


def _other_explanation(explained: Explained) -> str:
    """The likeliest one of a suspect step, other than a slip."""
    each = explained.failed.attempt if explained.failed else None
    if "mend rests on a guess" in explained.seen:
        return "the earlier step is the one at fault"
    if (
        each
        and explained.seen.isdisjoint(("closed", "lacks nothing"))
        and (names := _strangers(explained, each))
    ):
        return f"the text gives {', '.join(names[:_LISTED])} a meaning that was not read"
    if each and (doubts := (*each.gaps, *each.doubts)):
        return f"it was misread ({doubts[0].text})"
    known = (text for observation, text in _EXCUSES.items() if observation in explained.seen)
    return next(known, "it rests on a definition or a hypothesis that was not read")


def _with_counterexample(step: Step, explained: Explained, failed: Finding) -> Step:
    each, verdict = failed.attempt, failed.verdict
    lead = "with this value the equation before it fails: " * each.route.is_choice
    lead = "against the earlier result for the same left side, " if each.route.start else lead
    lead = "it does not follow from the step before: " if "breaks the argument" in explained.seen else lead
    lead = "against what the stated model gives, " if each.route.start and each.route.is_worked_out else lead
    lead = "the objective curves the other way there: " if "wrong optimum" in explained.seen else lead
    lead = "the row before does not follow from it: there " if explained.converse else lead
    found, is_numeric = verdict.counterexample, verdict.reason != "shape"
    if "does not add up" in explained.seen:
        total = f"adds up to {found.left}" if found and verdict.reason != "domain" else "diverges"
        verdict, is_numeric = replace(verdict, message=f"a density must add up to 1, but this {total}"), False
    gap = difference(each.claim) if is_numeric and isinstance(each.claim.fact, t.Relation) else None
    written = None if gap is None else to_latex(gap)
    return replace(
        step,
        reason=verdict.reason,
        message=_joined([step.message, lead + verdict.message, each.reading.description]),
        conditions=tuple(map(to_latex, verdict.conditions)),
        depends_on=_places(each.in_force, each, explained.query.site),
        assumes=_assumes(each.in_force),
        samples=verdict.samples,
        counterexample=found.values if found else None,
        sides=(found.left, found.right) if found and is_numeric else None,
        difference=written if written and len(written) <= _LONGEST_DIFFERENCE else None,
        explanation=_explanation(each, each.in_force),
    )


def _free_sizes(each: Attempt) -> list[str]:
    fact, assumed = each.claim.fact, each.claim.context.assumptions
    shapes = (size for symbol in q.symbols_in(fact).values() for size in symbol.shape)
    ends = (part.upper for part in fact.walk() if isinstance(part, t.Range))
    fixed = {
        key for other in assumed if isinstance(other, t.Relation) for key in other.free - q.counters(other)
    }
    return list(
        dict.fromkeys(
            s.name for s in (*shapes, *ends) if isinstance(s, t.Symbol) and s.key in fact.free - fixed
        )
    )


def guesses_of(finding: Finding) -> list[Hypothesis]:
    hypotheses = (
        finding.theorem.rests_on
        if finding.theorem
        else (*finding.attempt.goal.hypotheses, *(s.hypothesis for s in finding.attempt.route.statements))
    )
    found = [h for h in hypotheses if isinstance(h.origin, Guess)]
    return found or [h for h in finding.attempt.route.extra if isinstance(h.origin, Guess)]


def is_inherited(explained: Explained) -> bool:
    if explained.held is None:
        return "carried over" in explained.seen
    return any(isinstance(h.origin, Guess) and h.origin.kind == "refuted" for h in guesses_of(explained.held))


def unknown(explained: Explained) -> Step:
    site, held = explained.query.site, explained.held
    reason, message, advice = _why_unknown(explained)
    step = replace(bare(site, "unknown", reason, message), help=advice)
    if held and reason == "conditional":
        step = replace(step, directives=_settling(explained))
    if held is None and reason == "inherited" and site.previous:
        return replace(step, depends_on=(site.previous.place,))
    finding = held or _chief(explained)
    lines = _explanation(finding.attempt, finding.attempt.in_force) if finding else ()
    places = (h.origin.place for h in guesses_of(held) if isinstance(h.origin, Guess)) if held else ()
    return replace(
        step,
        depends_on=tuple(dict.fromkeys(filter(None, places))),
        explanation=(*lines, *_weighed(explained)),
    )


def _chief(explained: Explained) -> Finding | None:
    search = explained.search
    if search is None:
        return None
    stalled = next((f for f in search.undecided if f.verdict.reason in ("timeout", "conflict")), None)
    findings = [f for f in (*search.undecided, *search.failures) if not f.attempt.route.without]
    plain = [
        f for f in findings if not f.attempt.route.statements and not f.attempt.route.at_a_point
    ] or findings
    plain = [f for f in plain if f.verdict.outcome == "unknown" or not f.attempt.route.probability] or plain
    return stalled or min(plain, key=lambda finding: len(finding.attempt.one_sided), default=None)


def _why_unknown(explained: Explained) -> tuple[str | None, str, str | None]:
    site, search = explained.query.site, explained.search
    trust = None if site.inline else _on_trust(site)
    if is_inherited(explained):
        advice = "mend the refuted step, and carry the change on to this one"
        return "inherited", "it fails only through an earlier mistake", advice
    if explained.held:
        return _why_conditional(explained, guesses_of(explained.held))
    if site.link.sign.kind in APPROXIMATE:
        return "unsupported", "an approximation is not checked", trust
    for caveat in explained.query.caveats[:1]:
        return "unsupported", f'the words "{caveat.text}" give it a meaning that is not checked', trust
    if search and search.dependent is not None:
        name = to_latex(search.dependent)
        return "unsupported", f"the text does not say how {name} depends on the variable", None
    if explained.failed and explained.failed.verdict.reason == "domain":
        return (
            "conditional",
            f"it holds only where both sides have a value: {explained.failed.verdict.message}",
            None,
        )
    if (chief := _chief(explained)) is None:
        is_law = site.link.sign.token.text == r"\sim"
        return "unsupported", "this law is not checked" if is_law else "it could not be put as a claim", trust
    if chief.verdict.outcome == "unknown":
        return chief.verdict.reason, chief.verdict.message or "it could not be decided", trust
    if names := _strangers(explained, chief.attempt):
        listed = ", ".join(names[:_LISTED])
        message = f"it does not hold for arbitrary {listed}, and no definition or earlier equation settles it"
        return "undecided", message, None
    doubts = "".join(f" ({doubt.text})" for doubt in chief.attempt.reading.doubts[:1])
    return "undecided", f"it does not hold as it was read, but a hypothesis may be missing{doubts}", None


def _strangers(explained: Explained, each: Attempt) -> list[str]:
    """Those that the step itself shows come first, and the arguments of a function go without saying."""
    symbols = q.symbols_in(explained.query.fact, each.claim.fact, *each.claim.context.definitions)
    alone = [symbol for key, symbol in symbols.items() if key in each.one_sided]
    inside = {key for symbol in alone for argument in symbol.arguments for key in argument.free}
    typed = {f"{{{symbol.name}}}": symbol for symbol in q.symbols_in(explained.query.fact).values()}
    shown = (typed.get(one.name, one) for one in alone if one.key not in inside or one.arguments)
    names = dict.fromkeys(to_latex(_as_typed(explained, one)) for one in shown)
    return [name for name in names if not is_internal(name)]


def _as_typed(explained: Explained, symbol: t.Symbol) -> t.Symbol:
    """A quantity that is known only by how it is written has been given its own letters as arguments."""
    own = (isinstance(each, t.Symbol) and each.name in symbol.name for each in symbol.arguments)
    is_opaque = all(own) and not explained.query.reader.notation.probability(symbol)
    return (
        replace(symbol, arguments=()) if is_opaque and any(mark in symbol.name for mark in "([,") else symbol
    )


_LACKS = {"lapsed": "no longer assumes", "doubted": "may no longer assume"}


def _why_conditional(explained: Explained, guessed: list[Hypothesis]) -> tuple[str, str, str | None]:
    kinds = [h.origin.kind for h in guessed if isinstance(h.origin, Guess)]
    if "unverified" in kinds:
        return "undecided", "it follows from an earlier step that is not verified", "settle that step first"
    lack = next((words for kind, words in _LACKS.items() if kind in kinds), "does not state")
    holds = "holds" if explained.held and explained.held.theorem else "may hold"
    needs = _needs(explained, guessed)
    message = f"it {holds} if {needs}, which the text {lack}"
    paste = " and ".join(_comment(explained.query.site, text) for text in _settling(explained))
    advice = f"add {paste}" if paste else "say so in the text"
    return "conditional", message, f"if that is what you mean, {advice}"


def _needs(explained: Explained, guessed: Iterable[Hypothesis]) -> str:
    guesses = [(h.fact, h.origin) for h in guessed if isinstance(h.origin, Guess)]
    if any(isinstance(fact, t.Random) for fact, _ in guesses):
        return "its random variables are independent"
    query = explained.query
    return " and ".join(
        guess.text if fact is None else to_latex(stated(query, fact)) for fact, guess in guesses
    )


def _settling(explained: Explained) -> tuple[str, ...]:
    held = explained.held
    return settling(explained.query, guesses_of(held)) if held and held.theorem else ()


def _latex(premise: Premise) -> str:
    """Free indices range over all their values, so no quantifier is needed."""
    return to_latex(q.unquantified(premise))


def _comment(site: Site, text: str) -> str:
    return f"`{as_comment(site.formula.place.path, text)}`"


def _on_trust(site: Site) -> str:
    return f"to take it on trust, put {_comment(site, 'given')} before it"


def _text(hypothesis: Hypothesis) -> str:
    origin = hypothesis.origin
    if hypothesis.fact is not None:
        return _latex(hypothesis.fact)
    return origin.text if isinstance(origin, origins.Words | origins.Profile | Guess) else ""


def _assumes(hypotheses: Iterable[Hypothesis]) -> Lines:
    return tuple(
        dict.fromkeys((_text(h), _ASSUMED[type(h.origin)]) for h in hypotheses if type(h.origin) in _ASSUMED)
    )


def _places(hypotheses: tuple[Hypothesis, ...], each: Attempt, site: Site) -> tuple[Place, ...]:
    found: list[Place] = []
    sources = (s.source.hypothesis for s in each.route.statements if s.source and s.hypothesis in hypotheses)
    for origin in (hypothesis.origin for hypothesis in (*hypotheses, *sources)):
        found += (
            origin.places
            if isinstance(origin, origins.Step)
            else [origin.place]
            if isinstance(origin, origins.Stated)
            else []
        )
    return tuple(dict.fromkeys(place for place in found if place != site.place))


def _explanation(each: Attempt, hypotheses: Iterable[Hypothesis]) -> Lines:
    fact, route = each.goal.fact, each.route
    lines = [
        ("Read as", to_latex(fact)),
        ("Notation", each.reading.description),
        *_shapes(fact),
        ("Role", "claim"),
    ]
    lines += [("Script line", to_latex(route.stage.statement))] if route.stage else []
    for hypothesis in hypotheses:
        is_target = each.goal.choice is not None and hypothesis == each.goal.choice.equation
        heading = (
            "Rests on"
            if isinstance(hypothesis.origin, origins.Step)
            else _HEADINGS.get(type(hypothesis.origin), "Context")
        )
        lines.append(("Must make true" if is_target else heading, _text(hypothesis)))
    return tuple(line for line in lines if line[1])


def _weighed(explained: Explained) -> Lines:
    priced = sorted(costs(explained.seen).items(), key=lambda pair: pair[1])
    observed = [name for name in OBSERVATIONS if name in explained.seen]
    return ("Observed", ", ".join(observed) or "nothing"), (
        "Costs",
        ", ".join(f"{name} {cost}" for name, cost in priced),
    )


def _shapes(fact: Node) -> Iterator[tuple[str, str]]:
    if shaped := [declaration(symbol) for symbol in q.symbols_in(fact).values() if not symbol.scalar]:
        yield "Shapes", ", ".join(shaped)


def _joined(notes: Iterable[str]) -> str:
    return "; ".join(filter(None, notes))
