"""What a settled step leaves for the steps after it."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import Literal

from prml_sym.check.explain.appearance import is_bound
from prml_sym.check.explain.costs import Role
from prml_sym.check.explain.explanation import Explained
from prml_sym.check.explain.goals import gaps_in, implied_by
from prml_sym.check.explain.inequalities import generalised, is_property, within
from prml_sym.check.explain.model import Finding
from prml_sym.check.explain.query import Query
from prml_sym.check.explain.roles import APPROXIMATE
from prml_sym.check.prose.model import Description, Property
from prml_sym.check.resolve.statements import Established, Statement
from prml_sym.check.resolve.traits import named_optimum
from prml_sym.check.resolve.words import Described
from prml_sym.claims import Claim, Context, Judge, Premise, Stage
from prml_sym.kernel.hypotheses import Guess, Hypothesis, Notation, Origin, Stated, Step
from prml_sym.kernel.rules import names_its_left
from prml_sym.kernel.theorems import chained
from prml_sym.latex.notation.ambiguity import Reading
from prml_sym.latex.notation.caveats import Doubt
from prml_sym.latex.syntax.layout import source_text
from prml_sym.latex.syntax.names import is_capital
from prml_sym.terms import nodes as t
from prml_sym.terms import queries as q
from prml_sym.terms.arrays import Map
from prml_sym.terms.iterates import is_order
from prml_sym.terms.laws import Follows
from prml_sym.terms.node import Key
from prml_sym.terms.reducible import Reducible

_LONGEST_CHAIN, _MOST_RIVALS = 24, 4


def _earliest(*ends: int | None) -> int | None:
    return min((end for end in ends if end is not None), default=None)


def _statement(query: Query, fact: Premise, origin: Origin, reading: Reading, until: int | None) -> Statement:
    keys = fact.free | ({fact.head.key} if isinstance(fact, t.Definition) else set())
    # What an equation says of a moment or a function holds wherever that stands.
    identity = isinstance(fact, t.Definition) or names_its_left(fact)
    hypothesis = Hypothesis(fact, origin, query.known.symbols.ids(keys - q.counters(fact)), identity)
    sure_until = query.site.cues.sure_until if isinstance(origin, Stated) else None
    return Statement(
        hypothesis, query.site, implied_by(reading), until, gaps=gaps_in(reading), sure_until=sure_until
    )


def _closed(query: Query, reading: Reading) -> tuple[t.Fact, bool]:
    """The step for all its indices, and whether that takes in its side conditions."""
    assert isinstance(reading.statement, t.Fact)
    closed = None if isinstance(reading.statement, t.UpTo) else query.reader.closed(query.site.link)
    if closed and isinstance(closed.statement, t.Fact):
        return closed.statement, all(condition in closed.ranges for condition in closed.conditions)
    return reading.statement, all(condition in reading.ranges for condition in reading.conditions)


def as_given(query: Query, role: Role, meanings: list[t.Definition]) -> None:
    site, known, reading = query.site, query.known, query.readings[0]
    if role == "goal" and query.solved:
        known.wanted.add(query.solved.head.key)
    if role == "update" and query.sides:
        for key in q.subjects(query.sides[0]):
            known.renew(key)
    if role in ("goal", "update") or site.link.sign.kind in APPROXIMATE or query.says("denied"):
        return
    if _is_a_derived_law(query):
        return
    if site.link.sign.kind == "sim" and isinstance(query.fact, t.Relation):
        _describe(query, query.fact.left, "distributed")  # As an equation, x ~ F would make x a constant.
    elif operator := _defined_by_its_action(query):
        _describe(query, operator, "operator")
    elif role == "remark" or _names_an_event(query):
        known.mention(
            _statement(query, _closed(query, reading)[0], Guess("unverified", site.place), reading, None)
        )
    elif role == "unfolding" or (role == "definition" and query.as_definition):
        for meaning in meanings if role == "unfolding" else [query.definition]:
            assert meaning is not None
            _define(query, meaning, query.as_definition or reading)
        _define_other_layers(query)
        _extend_chain(
            query, _statement(query, query.fact, Stated(site.place), reading, site.cues.passage_end)
        )
    else:
        _suppose(query, role)


def _names_an_event(query: Query) -> bool:
    """An inline x = 1 beside a p(x = 1) names an outcome. As a hypothesis it would make x a constant."""
    site, link = query.site, query.site.link
    if not site.inline or link.sign.kind != "=" or site.cues.voice == "case":
        return False
    event = re.escape("".join(source_text((*link.left, *link.sign.tokens, *link.right)).split()))
    pattern = re.compile(rf"(?:[pP]|Pr)\}}?(?:\\left)?\({event}(?:[)|,;]|\\(?:mid|vert|right))")
    formulas = query.around.scope.outline.formulas
    return any(pattern.search("".join(source_text(each.tokens).split())) for each in formulas)


def _defined_by_its_action(query: Query) -> t.Term | None:
    """The T of T f := ..., which is no factor."""
    left = query.sides[0] if query.sides and query.site.link.sign.kind == ":=" else None
    if query.definition or not isinstance(left, t.Mul) or not all(map(q.is_symbol, (left.left, left.right))):
        return None
    is_free = left.left.scalar and not query.known.definitions_of([left.left])
    return left.left if is_free else None


def _describe(query: Query, subject: t.Term, what: Property) -> None:
    site = query.site
    text = f"${source_text((*site.link.left, *site.link.sign.tokens, *site.link.right))}$"
    said = Description((site.number,), what, "stated", site.cues.passage_end, text)
    query.known.describe(Described(said, site.number, (subject,), ()))


def _is_a_derived_law(query: Query) -> bool:
    """The engines take only the law of a symbol as a premise."""
    return isinstance(query.fact, t.Distributed) and not isinstance(query.fact.density.value, t.Symbol)


def _define(query: Query, definition: t.Definition, reading: Reading) -> None:
    known, key = query.known, definition.head.key
    if (said := named_optimum(definition)) and not known.definitions_of([definition]):
        for premise in said:
            statement = _statement(
                query, premise, Stated(query.site.place), reading, query.site.cues.passage_end
            )
            (known.define if isinstance(premise, t.Definition) else known.bound)(statement)
        return
    if (earlier := known.definition(key)) and earlier not in known.borrowed:
        known.renew(key)
    query.reader.keep(reading)
    cues = query.site.cues
    is_imposed = query.says("imposed") and cues.voice not in ("define", "where")  # As after "if and only if".
    until = cues.until if is_imposed or cues.voice in ("case", "assume") else cues.passage_end
    statement = _statement(query, definition, Stated(query.site.place), reading, until)
    known.define(replace(statement, typed=query.fact))
    query.matcher.override(key)


def _define_other_layers(query: Query) -> None:
    for link in query.around.scope.copies.get(query.site.link, ()):
        claim = query.reader.first(link)
        copy = claim and query.reader.definition(link, claim, 0)
        meaning = copy and copy.statement
        if not copy or not isinstance(meaning, t.Definition) or query.known.definition(meaning.head.key):
            continue
        if any(token.text == "L" for token in link.left) and q.contains(meaning, Map):
            copy = replace(
                copy, doubts=(*copy.doubts, Doubt("gap", "the last layer may have another activation"))
            )
        if not query.known.is_circular(meaning):
            _define(query, meaning, copy)


def _suppose(query: Query, role: Role) -> None:
    site, known, reading = query.site, query.known, query.readings[0]
    if site.previous and query.link_before and query.link_before.is_refuted:
        # In A = B = 0 with a slip in B, what is imposed is A = 0.
        as_unverified(query, "refuted")
        reading = query.reader.alike(site.link._replace(left=site.opening.link.left), reading) or reading
        if isinstance(reading.statement, t.Relation) and reading is not query.readings[0]:
            known.equate(_statement(query, reading.statement, Stated(site.place), reading, site.cues.until))
        return
    fact, is_whole = _closed(query, reading)
    fact = generalised(query, fact)
    is_whole |= is_property(fact) and all(isinstance(each, t.Member) for each in reading.conditions)
    closed = query.reader.closed(site.link)
    statement = _statement(query, fact, Stated(site.place), closed or reading, _until(query, role))
    is_index = query.fact.free <= query.around.indices | q.counters(query.fact) or _lists_an_index(query.fact)
    is_case = is_index and site.cues.voice in ("case", "assume") and isinstance(query.fact, t.Relation)
    if not is_whole or (
        site.inline and ((is_index and not is_case) or query.matcher.is_alternative(query.fact))
    ):
        known.mention(statement)
        return
    if not _replace_rivals(query, statement):
        return
    if is_case or is_property(fact) or (is_bound(fact) and not site.opens_argument):
        known.bound(statement)
        if query.says("general") and isinstance(query.fact, t.Member) and not is_index:
            known.whole.update(key.name for key in q.subjects(query.fact))
    elif not isinstance(fact, t.UpTo):
        known.equate(statement)
    if not site.inline:
        link = replace(statement, hypothesis=replace(statement.hypothesis, fact=query.fact))
        known.links[site] = known.note(link)
        if role != "hypothesis" or site.following:
            _extend_chain(query, link)


def _until(query: Query, role: Role) -> int | None:
    """A value that is named in passing, and the first row of an argument, hold for one display."""
    site, cues = query.site, query.site.cues
    formulas = query.around.scope.outline.formulas
    in_passing = site.formula.inline and cues.voice == "plain" and query.solved and not cues.explains
    conjecture = (
        site.opens_argument
        and cues.voice not in ("assume", "case")
        and not query.says("stationary", "imposed")
    )
    if (in_passing and not site.formula.statement and not query.says("reason")) or (
        conjecture and site.row_after
    ):
        start = site.row_after.number if site.row_after else site.number
        following = (number for number in range(start, len(formulas)) if not formulas[number].inline)
        return _earliest(cues.until, next(following, None))
    if role != "hypothesis":
        return cues.passage_end
    return cues.until if site.inline or cues.until is None else _last_worked_from(query, cues.until)


def _last_worked_from(query: Query, until: int) -> int:
    """A displayed condition lasts while the next display is got by working on it."""
    outline = query.around.scope.outline
    displays = (
        n for n in range(query.site.number + 1, len(outline.formulas)) if not outline.formulas[n].inline
    )
    number = next(displays, None)
    if number is None or number <= until or query.site.cues.voice != "case":
        return until
    cues, facts = outline.prose.cues[number], query.around.scope.facts
    is_about_it = all(facts[site].free == query.fact.free for site in outline.sites[number] if site in facts)
    return number if cues.voice == "result" and "computed" in cues.signals and is_about_it else until


def _lists_an_index(fact: t.Fact) -> bool:
    """The reader gives an index its range wherever the index is used."""
    listed = isinstance(fact, t.Member) and isinstance(fact.domain, t.Range) and q.is_plain(fact.element)
    return listed and isinstance(fact, t.Member) and bool(fact.domain.free)


def _replace_rivals(query: Query, new: Statement) -> bool:
    """A hypothesis ends those that it contradicts. False if the two are cases that are named together."""
    together = False
    lapsed = query.known.lapsed(q.subjects(new.fact))
    just_before = [each for each in lapsed if each.site and each.site.number == query.site.number - 1]
    for rival in _rivals(query.known, new, query.judge, just_before):
        query.known.end(rival)
        site, formulas = rival.site, query.around.scope.outline.formulas
        adjacent = site and all(each.inline for each in formulas[site.number : query.site.number + 1])
        is_case = site and ("case" in (site.cues.voice, query.site.cues.voice) or query.says("paired"))
        together |= bool(adjacent and is_case and (rival.until == new.until or rival in just_before))
    if together:
        query.known.mention(new)
    return not together


def suppose_in_words(known: Established, new: Statement, judge: Judge) -> None:
    for rival in _rivals(known, new, judge):
        known.end(rival)
    known.bound(new)


def _rivals(
    known: Established, new: Statement, judge: Judge, others: Sequence[Statement] = ()
) -> list[Statement]:
    subjects = q.subjects(new.fact)
    candidates = (*others, *known.equations(subjects), *known.bounds(subjects))
    earlier = (each for each in candidates if each.is_stated)
    alike = [each for each in earlier if q.subjects(each.fact) == subjects and each.fact != new.fact]
    return [each for each in alike[:_MOST_RIVALS] if _clash(judge, each.fact, new.fact)]


def _clash(judge: Judge, first: Premise, second: Premise) -> bool:
    facts = [q.unquantified(fact) for fact in (first, second)]
    if all(isinstance(fact, t.Distributed) for fact in facts):
        return True
    if not all(isinstance(fact, t.Relation | t.Member) for fact in facts) or any(
        q.contains(fact, t.Derivative, t.Integral, t.Expectation) for fact in facts
    ):
        return False
    ends = [q.sides(fact) for fact in facts]
    if all(map(q.is_equation, facts)) and ends[0] and ends[1] and ends[0][0] == ends[1][0]:
        return not ends[0][1].free and not ends[1][1].free
    context = Context().extended(first, second)
    return judge(Claim(t.Relation("=", t.ZERO, t.ZERO), context), "witness").outcome == "unknown"


def as_verified(query: Query, finding: Finding) -> None:
    site, known, theorem, route = query.site, query.known, finding.theorem, finding.attempt.route
    assert theorem is not None
    reading = finding.attempt.reading
    query.reader.keep(reading)
    if isinstance(theorem.fact, Reducible) or isinstance(query.fact, t.Distributed):
        if query.definition and query.site.link.sign.kind == "=" and isinstance(theorem.fact, Follows):
            _define(query, query.definition, query.as_definition or reading)
        return  # It is no relation that a later step could use.
    if route.stage:
        query.matcher.reach(route.stage)
    used = [each for each in route.statements if each.hypothesis in theorem.rests_on]
    behind = [*known.behind(theorem.rests_on), *used]
    supposed = frozenset(each for each in behind if each.is_stated and isinstance(each.fact, t.Fact))
    suppositions = supposed.union(*(each.suppositions for each in behind))
    until = _earliest(*(each.until for each in behind))
    closed, is_whole = _closed(query, reading)
    closed = within(closed, finding.attempt.claim.context.assumptions)
    about = known.symbols.ids(query.reach - q.counters(query.fact))
    link = Statement(
        theorem.as_hypothesis((site.place,), about),
        site,
        implied_by(reading),
        until,
        suppositions,
        sure_until=_earliest(*(each.sure_until for each in behind)),
    )
    general = replace(link, hypothesis=theorem.as_hypothesis((site.place,), about, closed))
    head = query.definition.head if query.definition and not site.previous else None
    if not is_whole:
        return
    adds = (
        route.at_a_point or route.script or route.start or not theorem.symbolic or names_its_left(query.fact)
    )
    is_new = head is not None and not known.definition(head.key)
    is_unused = head is not None and head.key not in known.used
    is_named = route.is_worked_out or (is_unused and bool(route.target or route.extra))
    if query.definition and route.redefines:
        _define(query, query.definition, query.as_definition or reading)
        link = _statement(query, query.fact, Stated(site.place), reading, site.cues.passage_end)
    elif query.definition and is_new and (is_named or (route.script and not route.at_a_point)):
        meaning = replace(link.hypothesis, fact=query.definition, identity=True)
        known.define(replace(link, hypothesis=meaning))
    elif adds and not isinstance(query.fact, t.UpTo):
        known.equate(general)
    _extend_chain(query, link)


def as_unverified(query: Query, kind: Literal["refuted", "unverified"], stage: Stage | None = None) -> None:
    """`stage` is the script's line that the step was meant to be."""
    site, known, reading = query.site, query.known, query.readings[0]
    if site.link.sign.kind in APPROXIMATE or _is_a_derived_law(query):
        return
    statement = _statement(
        query,
        generalised(query, _closed(query, reading)[0]),
        Guess(kind, site.place),
        reading,
        site.cues.passage_end,
    )
    if kind == "unverified" and query.solved:
        query.matcher.override(query.solved.head.key)
    if stage:
        statement = replace(statement, script=query.matcher.context_before(stage))
        query.matcher.reach(stage)
    if not site.previous and not isinstance(statement.fact, t.UpTo):
        known.equate(statement)
    _extend_chain(query, replace(statement, hypothesis=replace(statement.hypothesis, fact=query.fact)))


def dispute(explained: Explained) -> None:
    """A second formula for a symbol, which may be a slip or a new meaning, leaves neither in force."""
    query = explained.query
    if "defined symbol" in explained.seen and query.definition and not explained.held:
        is_derived = "worded as a result" in explained.seen and "copies the definition" not in explained.seen
        if not (is_derived or "computed" in explained.seen or query.site.following):
            query.known.renew(query.definition.head.key)


def _extend_chain(query: Query, link: Statement) -> None:
    site, known = query.site, query.known
    if site.inline:
        return
    known.links[site] = known.note(link)
    following = site.following
    right = query.reader.term(following.link.right) if following else None
    if following and following.formula is site.formula and not (right is not None and q.is_zero(right)):
        return
    if (result := _summary(query)) is None or (ends := q.sides(result.fact)) is None:
        return
    if is_order(result.fact):
        if site.previous:
            known.equate(_for_every_index(query, result))
        return
    if not q.is_zero(ends[0]):
        known.results[ends[0]].append(known.note(result))
    if not isinstance(result.fact, t.Relation):
        return
    if q.contains(ends[0], t.Derivative) and not q.is_zero(ends[1]):
        known.slopes.append(result)
    value = q.solved_for(result.fact)
    is_defined = value is not None and known.definition(value.head.key) and result.is_trusted
    says_something = names_its_left(result.fact) or value or q.is_zero(ends[0]) or result.is_refuted
    if site.previous and says_something and not is_defined:
        known.equate(result)


def _for_every_index(query: Query, result: Statement) -> Statement:
    """A bound on the iterate t holds for every t, unless something that it rests on has fixed t."""
    fact, fixed = result.fact, set[Key]()
    assert isinstance(fact, t.Fact)
    pending, ranges = [result.hypothesis], list[t.Fact]()
    while pending:
        hypothesis = pending.pop()
        if isinstance(hypothesis.origin, Step):
            pending += hypothesis.origin.rests_on
        elif isinstance(hypothesis.fact, t.Fact) and not isinstance(hypothesis.origin, Guess):
            ranges.append(hypothesis.fact)
            is_bare = isinstance(hypothesis.fact, t.Member) and isinstance(hypothesis.origin, Notation)
            fixed |= set() if is_bare else hypothesis.fact.free
    for key in sorted(q.free_indices(fact) - fixed):
        if not is_capital(key.name):
            fact = t.ForAll(fact, t.Symbol(key.name), t.INTEGERS)
    return result.saying(within(generalised(query, fact) if not result.is_trusted else fact, ranges))


def _summary(query: Query) -> Statement | None:
    """The chain's two ends, no stronger than its weakest link. None unless they can be joined."""
    links: list[Statement] = []
    site = query.site
    while len(links) < _LONGEST_CHAIN and (link := query.known.links.get(site)):
        links.insert(0, link)
        if site.previous is None:
            break
        site = site.previous
    if site.previous or not links or links[0].site is not site:
        return None
    if (theorem := chained([link.hypothesis for link in links])) is None:
        return None
    if len(links) == 1:
        return links[0]
    about = frozenset().union(*(link.hypothesis.about for link in links))
    doubts = sorted(
        theorem.guesses, key=lambda h: not (isinstance(h.origin, Guess) and h.origin.kind == "refuted")
    )
    places = tuple(link.site.place for link in links if link.site)
    hypothesis = (
        Hypothesis(theorem.fact, doubts[0].origin, about, True)
        if doubts
        else theorem.as_hypothesis(places, about)
    )
    return Statement(
        hypothesis,
        query.site,
        tuple(dict.fromkeys(each for link in links for each in link.implied)),
        _earliest(*(link.until for link in links)),
        frozenset().union(*(link.suppositions for link in links)),
        sure_until=_earliest(*(link.sure_until for link in links)),
    )
