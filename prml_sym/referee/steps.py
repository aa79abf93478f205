"""A verdict in the words and places of a report. Texts name no line or file: `depends_on` does that."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import replace

from prml_sym.claims import Claim, Premise
from prml_sym.kernel.judge import difference
from prml_sym.latex.printing import declaration, to_latex
from prml_sym.latex.syntax.errors import Unreadable
from prml_sym.latex.syntax.layout import source_text
from prml_sym.referee import forms
from prml_sym.referee.blame import Fault
from prml_sym.referee.excuses import Excuse, directive
from prml_sym.referee.grounds import Case
from prml_sym.referee.inquiry import Finding, Inquiry, standing_of
from prml_sym.referee.ledger import Entry, Standing
from prml_sym.referee.roles import APPROXIMATE, Role
from prml_sym.referee.sites import Site
from prml_sym.results import Outcome, Place, Step
from prml_sym.terms import nodes as t
from prml_sym.terms.node import Node
from prml_sym.terms.substitution import definitions_used

_LONGEST_DIFFERENCE = 300
_LISTED = 4


def bare(site: Site, verdict: Outcome, reason: str | None, message: str) -> Step:
    link = site.link
    tokens = (*link.left, *link.sign.tokens, *link.right)
    own = [token for token in tokens if token in site.formula.tokens] if site.previous else tokens
    span = site.place_of(own[0]), site.place_of(own[-1], after=True)
    latex = source_text(site.formula.tokens).strip() if site.kind == "aside" else link.latex
    tag = next(iter(site.tags), None)
    return Step(site.place, latex, verdict, reason, message, site.inline, tag=tag, span=span)


def given(site: Site, role: Role, fact: Node | None = None) -> Step:
    step = bare(site, "given", role.name, role.why)
    reading = () if fact is None else (("Read as", to_latex(fact)), *_shapes(fact))
    return replace(step, explanation=(*reading, ("Role", f"{role.name}: {role.why}")))


def unreadable(site: Site, error: Unreadable) -> Step:
    step = bare(site, "unknown", "unreadable", error.message)
    span = (site.place_of(error.token), site.place_of(error.token, after=True)) if error.token else step.span
    advice = None if site.inline else f"to take it on trust, put {comment(site, 'given')} before it"
    return replace(step, span=span, help=advice)


def verified(inquiry: Inquiry, finding: Finding) -> Step:
    case, verdict = finding
    support = case.support(verdict)
    outcome: Outcome = "proved" if standing_of(finding) == Standing.FIRM else "tested"
    notes = [verdict.message] if outcome == verdict.outcome else ["it rests on a step that was only tested"]
    if case.grounds.sufficient:
        notes.insert(0, "this choice makes the equation before it hold")
    if defaults := [premise for premise in case.defaults if premise in verdict.used]:
        notes.append("with the book's standing notation: " + _listed(defaults))
    notes.append(case.reading.description)
    conditions = (*verdict.conditions, *(condition for entry in support for condition in entry.conditions))
    return replace(
        bare(inquiry.site, outcome, "sufficient" if case.grounds.sufficient else None, _joined(notes)),
        conditions=tuple(dict.fromkeys(map(to_latex, conditions))),
        depends_on=_places(support, inquiry.site),
        samples=verdict.samples,
        explanation=_explanation(inquiry, case, verdict.used),
    )


def refuted(inquiry: Inquiry, fault: Fault) -> Step:
    (case, verdict), site, mend = fault.finding, inquiry.site, fault.mend
    lead = "with this choice the equation before it fails: " if case.grounds.sufficient else ""
    lead = "against the earlier result for the same left side, " if case.grounds.start else lead
    step = bare(site, "refuted", verdict.reason, _joined([lead + verdict.message, case.reading.description]))
    found = verdict.counterexample
    gap = (
        difference(case.claim)
        if verdict.reason != "shape" and isinstance(case.claim.fact, t.Relation)
        else None
    )
    written = None if gap is None else to_latex(gap)
    context = _in_force(case.claim)
    return replace(
        step,
        conditions=tuple(map(to_latex, verdict.conditions)),
        depends_on=_places((*case.relied, *(case.sources[p] for p in context if p in case.sources)), site),
        samples=verdict.samples,
        counterexample=found.values if found else None,
        sides=(found.left, found.right) if found and verdict.reason != "shape" else None,
        difference=written if written and len(written) <= _LONGEST_DIFFERENCE else None,
        suggestion=mend.suggestion if mend else None,
        help=mend.help if mend else None,
        span=(site.place_of(mend.first), site.place_of(mend.last, after=True)) if mend else step.span,
        explanation=(*_explanation(inquiry, case, context), ("Blamed because", fault.evidence)),
    )


def inherited(site: Site) -> Step:
    step = bare(site, "unknown", "inherited", "it fails only through an earlier mistake")
    advice = "mend the refuted step, and carry the change on to this one"
    return replace(step, help=advice, depends_on=(site.previous.place,) if site.previous else ())


def resting_on_doubt(inquiry: Inquiry, finding: Finding) -> Step:
    case, site = finding.case, inquiry.site
    if case.grounds.standing == Standing.REFUTED:
        step = inherited(site)
    else:
        advice = f"settle that step, or take it on trust with {comment(site, 'given')} before it"
        step = bare(site, "unknown", "undecided", "it follows from an earlier step that is not verified")
        step = replace(step, help=advice)
    doubtful = [entry for entry in case.grounds.entries if not entry.trusted]
    explanation = _explanation(inquiry, case, _in_force(case.claim))
    return replace(step, depends_on=_places(doubtful, site), explanation=explanation)


def undecided(inquiry: Inquiry, excuse: Excuse | None) -> Step:
    site = inquiry.site
    findings = [f for f in (*inquiry.undecided, *inquiry.failures) if f.case.grounds.defined]
    plain = [f for f in findings if not f.case.grounds.entries and not f.case.grounds.conditional] or findings
    stalled = next((f for f in inquiry.undecided if f.verdict.reason in ("timeout", "conflict")), None)
    plain = [f for f in plain if f.verdict.outcome == "unknown" or not f.case.grounds.probability] or plain
    chief = stalled or min(plain, key=lambda finding: len(finding.case.strays), default=None)
    reason, message, advice = _why_undecided(inquiry, chief, excuse)
    explanation = _explanation(inquiry, chief.case, _in_force(chief.case.claim)) if chief else ()
    return replace(bare(site, "unknown", reason, message), help=advice, explanation=explanation)


def _why_undecided(
    inquiry: Inquiry, chief: Finding | None, excuse: Excuse | None
) -> tuple[str | None, str, str]:
    site = inquiry.site
    trust = f"to take it on trust, put {comment(site, 'given')} before it"
    if site.link.sign.kind in APPROXIMATE:
        return "unsupported", "an approximation is not checked", trust
    if excuse:
        paste = " and ".join(comment(site, text) for text in excuse.directives)
        message = "it holds under a hypothesis that the text does not state"
        return "undecided", message, f"if that is what you mean, add {paste}"
    if inquiry.hidden is not None or chief is None:
        if inquiry.hidden is None:
            return "unsupported", "it could not be put as a claim", trust
        name = to_latex(inquiry.hidden)
        return "unsupported", f"the text does not say how {name} depends on the variable", _define(site, name)
    if chief.verdict.outcome == "unknown":
        return chief.verdict.reason, chief.verdict.message or "it could not be decided", trust
    if stray := _one_sided(chief.case):
        names = ", ".join(stray[:_LISTED])
        message = f"it does not hold for arbitrary {names}, and no definition or earlier equation settles it"
        return "undecided", message, f"{_define(site, stray[0])}; {trust}"
    doubts = "".join(f" ({doubt.text})" for doubt in chief.case.reading.doubts[:1])
    message = f"it does not hold as it was read, but a hypothesis may be missing{doubts}"
    state = f"state what is missing with {comment(site, 'assume ...')}"
    return "undecided", message, f"{state}, or if nothing is, put {comment(site, 'claim')} before it"


def _define(site: Site, name: str) -> str:
    return f"say what {name} is with {comment(site, f'define {name} = ...')}"


def _one_sided(case: Case) -> list[str]:
    symbols = forms.symbols_in(case.claim.fact, *case.claim.context.definitions)
    return [to_latex(symbol) for key, symbol in symbols.items() if key in case.strays]


def comment(site: Site, text: str) -> str:
    """A directive as it is typed in the step's kind of file."""
    in_latex = site.formula.place.path.endswith(".tex")
    return f"`% prml-sym: {text}`" if in_latex else f"`<!-- prml-sym: {text} -->`"


def _in_force(claim: Claim) -> tuple[Premise, ...]:
    facts = claim.context.assumptions
    return (*definitions_used((claim.fact, *facts), claim.context.definitions), *facts)


def _explanation(inquiry: Inquiry, case: Case, premises: Iterable[Premise]) -> tuple[tuple[str, str], ...]:
    fact, grounds = case.reading.statement, case.grounds
    assert fact is not None
    lines = [("Read as", to_latex(fact)), ("Notation", case.reading.description), *_shapes(fact)]
    lines.append(
        ("Role", f"{inquiry.role.name}: {inquiry.role.why}" if inquiry.role.name == "claim" else "claim")
    )
    if grounds.stage:
        lines.append(("Script line", to_latex(grounds.stage.statement)))
    if grounds.sufficient:
        lines.append(
            ("Must make true", to_latex(grounds.goal.statement if grounds.goal else case.claim.fact))
        )
    lines += [("Rests on", to_latex(entry.statement)) for entry in case.relied]
    lines += [("Default" if p in case.defaults else "Context", directive(p)) for p in premises]
    return tuple(line for line in lines if line[1])


def _shapes(fact: Node) -> Iterator[tuple[str, str]]:
    if shaped := [declaration(symbol) for symbol in forms.symbols_in(fact).values() if not symbol.scalar]:
        yield "Shapes", ", ".join(shaped)


def _places(entries: Iterable[Entry], site: Site) -> tuple[Place, ...]:
    return tuple(dict.fromkeys(entry.place for entry in entries if entry.place and entry.place != site.place))


def _listed(premises: Iterable[Premise]) -> str:
    return ", ".join(directive(premise).split(" ", 1)[1] for premise in premises)


def _joined(notes: Iterable[str]) -> str:
    return "; ".join(filter(None, notes))
