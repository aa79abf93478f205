"""The routes by which a step might follow, in the order in which they are tried: fewest premises first."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property

from prml_sym.check.explain.densities import law_of_a_mean
from prml_sym.check.explain.lent import lent_to
from prml_sym.check.explain.model import Route
from prml_sym.check.explain.multipliers import at_once
from prml_sym.check.explain.observed import log_likelihood, only_laws, stated_densities
from prml_sym.check.explain.query import Query
from prml_sym.check.explain.restated import restated
from prml_sym.check.explain.stationary import named_variables, stationary_points, vanishing_slope
from prml_sym.check.explain.systems import system
from prml_sym.check.outline import ARROWS
from prml_sym.check.resolve.statements import Statement
from prml_sym.check.resolve.symbols import are_marked_alike, undecorated
from prml_sym.claims import Context
from prml_sym.kernel.hypotheses import Guess, Hypothesis, Notation, Words
from prml_sym.kernel.rules import names_its_left
from prml_sym.terms import nodes as t
from prml_sym.terms import queries as q
from prml_sym.terms.node import Key
from prml_sym.terms.substitution import definitions_used

_MOST_EQUATIONS, _MOST_RELATED, _MOST_DENSITIES, _MOST_RESULTS, _MOST_MISTAKES = 4, 12, 8, 2, 2
_SENSITIVE = (t.Derivative, t.Integral, t.Limit, t.Expectation, t.Covariance, t.UpTo)
"""Nodes whose value changes when a symbol under them is given its definition."""
_ONLY_LAW = Words("it is the only distribution that is written out")
ONLY_SOLUTION = Hypothesis(
    None, Guess("unstated", text="this is the only solution, or the one that is meant")
)


def substitutes(statement: Statement) -> bool:
    return names_its_left(statement.fact) or q.solved_for(q.unquantified(statement.fact)) is not None


class Routes:
    def __init__(self, query: Query) -> None:
        self.query, self.site, self.known = query, query.site, query.known
        self.background = query.matcher.background() if query.is_scripted else None

    @cached_property
    def _variables(self) -> frozenset[Key]:
        """The step's symbols, those that words tie to them, and the variables that they may be values of."""
        query = self.query
        special = [query.solved.head] if query.solved else []
        special += q.symbols_in(query.fact).values() if query.says("stationary") else ()
        said = (premise.free for each in query.described if each.is_stated for premise in each.premises)
        named = (
            each.head.key
            for one in query.described
            for each in one.premises
            if isinstance(each, t.Definition)
        )
        return query.reach.union(
            (plain.key for symbol in special for plain in undecorated(symbol)), named, *said
        )

    def direct(self) -> Iterator[Route]:
        """From definitions and earlier results, with no equation to solve."""
        query = self.query
        defined = [statement.definition.head for statement in self.known.definitions_of([query.fact])]
        plain = not q.contains(query.fact, *_SENSITIVE) and q.has_same_unknowns(query.fact)
        if defined and plain and not query.complete:
            yield Route(without=frozenset(head.key for head in defined))
        yield Route()
        if by_rules := not query.complete and self._has_probabilities():
            densities = frozenset(head.key for head in defined if query.reader.notation.probability(head))
            yield from dict.fromkeys((Route(densities, probability=True), Route(probability=True)))
        if lent := frozenset(
            key for key in query.customary if self.known.definition(key) in self.known.borrowed
        ):
            yield Route(lent, by_rules)
        if self.background is not None:
            yield Route(script=self.background)
            yield from self.stages() if query.match.tagged else ()
        if not query.complete and (measures := self._measures()):
            yield Route(equations=measures)
        if not query.complete and (meaning := log_likelihood(query)):
            yield Route(extra=(meaning,))
        if not query.complete and (laws := stated_densities(query)):
            yield Route(extra=laws)
        for result in reversed(self._results()):
            yield Route(start=result)
            yield from [Route(start=result, probability=True)] * by_rules
        yield from self._with_lent(Route(), *(Route(start=result) for result in self._results()[-1:]))

    def _with_lent(self, *routes: Route) -> Iterator[Route]:
        for route in () if self.query.complete else routes:
            if lent := lent_to(self.query, self.query.fact, *(each.fact for each in route.statements)):
                yield replace(route, lent=lent)

    def derived(self) -> Iterator[Route]:
        """From the script's line, or from earlier equations."""
        query = self.query
        yield from () if query.match.tagged else self.stages()
        if not query.complete and (objective := restated(query)):
            yield Route(start=objective, equations=system(query, objective.fact), redefines=True)
        yield from (solving := list(self._from_equations()))
        together = [route for route in solving if len(route.equations) > 1]
        yield from self._with_lent(*solving[:1], *together[:3])
        linked = system(query)
        if len(linked) > 1 and not any(set(linked) == set(route.equations) for route in together):
            yield Route(equations=linked, extra=self._alias_in(*linked))
        if query.is_scripted and not query.match.tagged:
            yield from (Route(script=context) for context in query.matcher.nearby())

    def rewritings(self) -> Iterator[Route]:
        """From the row before, if the step keeps one of its sides."""
        before, sides = self.site.row_before, self.query.sides
        earlier = self.known.links.get(before) if before and not self.site.previous else None
        if earlier and earlier.is_trusted and sides and q.is_equation(self.query.fact):
            ends = q.sides(earlier.fact) if q.is_equation(earlier.fact) else None
            if ends and (ends[0] == sides[0] or ends[1] == sides[1]):
                yield Route(start=earlier)

    def stages(self) -> Iterator[Route]:
        query = self.query
        for stage in query.match.stages:
            if stage.goal is None or not self.site.previous:
                aliases = [query.alias] if query.alias and query.match.same_left else []
                yield Route(script=query.matcher.context_at(stage).extended(*aliases), stage=stage)

    def _results(self) -> list[Statement]:
        sides = self.query.sides
        latest = (
            self.known.results.get(sides[0], [])[-_MOST_RESULTS:] if sides and not self.site.previous else []
        )
        return list(filter(self.known.holds, latest))

    def _has_probabilities(self) -> bool:
        fact, notation = self.query.fact, self.query.reader.notation
        trees = [fact, *(statement.fact for statement in self.known.definitions_of([fact]))]
        densities = [symbol for symbol in q.symbols_in(*trees).values() if notation.probability(symbol)]
        return len(densities) > 1 or (bool(densities) and q.contains(fact, t.Sum, t.Integral))

    def _measures(self) -> tuple[Statement, ...]:
        """An expectation is under the density that its variable has, as p or in an earlier mean."""
        if not q.contains(self.query.fact, t.Expectation, t.Covariance):
            return ()
        found = {
            law.value: Statement(Hypothesis(t.Distributed(law), _ONLY_LAW)) for law in only_laws(self.query)
        }
        for statement in reversed(self.known.equations(self.query.reach)):
            if statement.is_stated and (law := law_of_a_mean(statement.fact)):
                found[law.value] = replace(statement.saying(t.Distributed(law)), source=statement)
        for statement in filter(self.known.holds, self.known.functions[-_MOST_DENSITIES:]):
            head, body = statement.definition.head, statement.definition.body
            density = self.query.reader.notation.probability(head)
            if density and density.letter == "p" and isinstance(body, t.Density) and q.is_plain(body.value):
                found[body.value] = replace(statement.saying(t.Distributed(body)), source=statement)
        return tuple(statement for value, statement in found.items() if value.free <= self.query.reach)

    def _missing_definitions(self, statement: Statement) -> Context | None:
        """The script's definitions, if the step or the statement needs one that the write-up lacks."""
        query = self.query
        needed = definitions_used(
            (query.fact, statement.fact), self.background.definitions if self.background else ()
        )
        lacking = {each.head.key for each in needed if not self.known.definition(each.head.key)}
        return self.background if lacking - {query.solved and query.solved.head.key} else None

    def related(self) -> list[Statement]:
        """The equations that share a symbol with the step, or with the variable that it gives a value to."""
        return list(filter(self._bears, self.known.equations(self._variables)))[:_MOST_RELATED]

    def _from_equations(self) -> Iterator[Route]:
        site, solved, related = self.site, self.query.solved, self.related()
        cited = [each for each in related if not set(each.tags).isdisjoint(site.cues.references)]
        nearest = list(dict.fromkeys((*related[:1], *cited, *related)))[:_MOST_EQUATIONS]
        is_solution = not site.previous and site.connective not in ARROWS
        slopes = list(filter(self._bears, stationary_points(self.query))) if is_solution else []
        for statement in (*nearest[:1], *slopes, *nearest[1:]):
            yield from self._solving(statement)
        trusted = [each for each in related if each.is_trusted]
        values = tuple(filter(substitutes, trusted))
        for together in dict.fromkeys((values, tuple(trusted[:2]), tuple(trusted[:_MOST_EQUATIONS]))):
            if len(together) > 1:
                yield Route(equations=together, extra=self._alias_in(*together))
        if solved and (constraints := self._constraints_on(trusted[:2], related)):
            yield Route(equations=(*trusted[:2], *constraints))
        joint = tuple(each for each in slopes if each.is_trusted) or tuple(slopes)
        if len(joint) > 1 and (solved or len(named_variables(self.query)) > 1):
            yield Route(equations=joint, extra=self._alias_in(*joint))
        if joint and (whole := at_once(self.query, *joint)):
            yield replace(whole, extra=self._alias_in(*joint))
        for slope in slopes[:1] if values else ():
            yield Route(equations=(slope, *values[:2]), extra=self._alias_in(slope))
        for result in self._results()[-1:]:
            if trusted:
                yield Route(start=result, equations=values or tuple(trusted[:2]))
            if script := self._missing_definitions(result):
                yield Route(start=result, script=script)
        for statement in (*slopes[:1], *trusted[:1]):
            if script := self._missing_definitions(statement):
                yield Route(equations=(statement,), script=script, extra=self._alias_in(statement))

    def _solving(self, equation: Statement) -> Iterator[Route]:
        """That a value satisfies an equation shows the step only where the text offers it as a choice."""
        yield Route(equations=(equation,), extra=self._alias_in(equation))
        if self.query.solved and q.is_equation(equation.fact) and not names_its_left(equation.fact):
            yield Route(target=equation, extra=() if self.query.says("choice") else (ONLY_SOLUTION,))

    def _alias_in(self, *equations: Statement) -> tuple[Hypothesis, ...]:
        """The step's new w^* names the w that satisfies the equations."""
        query, known = self.query, self.known
        reach = known.reach(each.fact for each in equations)
        is_optimum = query.says("stationary")
        symbols, solved = q.symbols_in(query.fact).values(), query.solved
        alike = [each for each in symbols if solved and are_marked_alike(each, solved.head)]
        own = symbols if is_optimum else [solved.head, *alike] if solved else []
        found: dict[Key, t.Definition] = {}
        for symbol in own:
            is_taken = symbol.key in reach or known.definition(symbol.key)
            if is_taken or (symbol.key in known.used and not is_optimum):
                continue
            head = q.formal(symbol)
            variable = next((plain for plain in undecorated(head) if plain.key in reach), None)
            if variable is not None and variable.key not in query.reach:
                found.setdefault(variable.key, t.Definition(head, variable))
        return tuple(Hypothesis(alias, Notation()) for alias in found.values())

    def _constraints_on(self, equations: list[Statement], tried: list[Statement]) -> list[Statement]:
        """A multiplier is found from a constraint in which it does not occur, as that weights add up to 1."""
        about = self.known.equations(self.known.reach(each.fact for each in equations))
        return [each for each in about if each.is_stated and each not in tried and q.is_property(each.fact)][
            :1
        ]

    def _bears(self, statement: Statement) -> bool:
        query = self.query
        shared = (self.known.reach([statement.fact]) & self._variables) - q.counters(query.fact)
        return bool(shared) or statement.fact.free <= query.reach

    def through_mistakes(self, routes: list[Route]) -> Iterator[Route]:
        """The routes again, as if the refuted steps had been right."""
        query = self.query
        if (before := query.link_before) and before.is_refuted and (back := _reversed(before)):
            # In A = B = C with a slip in B, the second link fails although A = C holds.
            plain = [route for route in routes if not (route.without or route.start or route.is_choice)]
            yield from (replace(route, start=back) for route in plain[: 2 * _MOST_EQUATIONS])
        mistakes = tuple(filter(self._bears, self.known.mistakes(query.reach)))[:_MOST_MISTAKES]
        for mistake in mistakes:
            yield from self._through(mistake)
        values = tuple(filter(substitutes, (*mistakes, *self.known.equations(query.reach))))
        if len(values) > 1 and not all(each.is_trusted for each in values):
            yield Route(equations=values[: 2 * _MOST_EQUATIONS])

    def _through(self, mistake: Statement) -> Iterator[Route]:
        query = self.query
        left, right = q.sides(mistake.fact) or (t.ZERO, t.ZERO)
        if value := q.solved_for(q.unquantified(mistake.fact)):
            meanings = dict.fromkeys((value, t.Definition(replace(value.head, arguments=()), value.body)))
            if not any(map(self.known.is_circular, meanings)):
                extra = tuple(mistake.saying(meaning).hypothesis for meaning in meanings)
                yield Route(script=self.background, extra=extra)
        is_objective = isinstance(left, t.Symbol) and left.arguments and right.scalar
        if (
            query.solved
            and is_objective
            and (flat := vanishing_slope(query, mistake, right, query.solved.head))
        ):
            yield Route(equations=(flat,), script=self.background, extra=self._alias_in(flat))
        elif not self.site.previous or substitutes(mistake):
            yield Route(equations=(mistake,), script=mistake.script)
            yield from [Route(target=mistake)] * bool(query.solved and not names_its_left(mistake.fact))


def _reversed(link: Statement) -> Statement | None:
    fact = link.fact
    if isinstance(fact, t.UpTo) or (isinstance(fact, t.Relation) and fact.sign == "="):
        back = link.saying(replace(fact, left=fact.right, right=fact.left))
        return replace(back, hypothesis=replace(back.hypothesis, identity=True))
    return None
