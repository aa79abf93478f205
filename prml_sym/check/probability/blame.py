"""Whether a step that fails for some joint distribution is a slip, or rests on something left unsaid.

Authors take independences from a figure, or from the kind of model, with no word. So a step that holds under
one is refuted only where the text has closed that door: it offers the step as true in general, or has stated
the model in full.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations, islice, permutations

from prml_sym.check.outline import ARROWS, Site
from prml_sym.check.probability.scope import JointScope, names_in, states_in
from prml_sym.check.resolve.statements import Established
from prml_sym.kernel.hypotheses import Hypothesis
from prml_sym.latex.joint.events import parts_of
from prml_sym.latex.joint.names import letter_of
from prml_sym.latex.joint.relations import JointReading
from prml_sym.latex.syntax.layout import Tokens
from prml_sym.terms import nodes as t
from prml_sym.terms import probability as pr
from prml_sym.terms import queries as q
from prml_sym.terms.node import Key, Node, distinct_parts

Guess = tuple[t.Fact, ...]
_MOST_INDEPENDENCES, _FEWEST_TELLING = 12, 3
_FACELESS = frozenset("abcdxyz")
"""Letters that suggest no model."""


@dataclass(frozen=True)
class Case:
    site: Site
    reading: JointReading
    hypotheses: Sequence[Hypothesis]
    scope: JointScope
    known: Established

    @cached_property
    def whole(self) -> t.Fact:
        return self.scope.whole(self.reading.fact)

    @cached_property
    def facts(self) -> list[Node]:
        return [each.fact for each in self.hypotheses if each.fact is not None]

    @cached_property
    def densities(self) -> list[pr.Prob]:
        return [part for part in distinct_parts(self.whole) if isinstance(part, pr.Prob)]

    @property
    def is_telling(self) -> bool:
        """It has the form of a rule, and not of a datum or of a symmetry."""
        is_long = len(self.densities) >= _FEWEST_TELLING or q.contains(self.whole, pr.OverStates)
        return is_long and self.has_one_law and (bool(self.site.previous) or self.is_a_formula)

    @property
    def is_a_formula(self) -> bool:
        """For one probability."""
        return isinstance(q.core((q.sides(self.whole) or (t.ZERO,))[0]), pr.Prob)

    @property
    def is_a_rule(self) -> bool:
        """Both sides are made of one distribution alone, so neither can define the other."""
        if (ends := q.sides(self.whole)) is None:
            return False
        is_bare = not any(key.arguments or key.indices for key in self.numbers)
        is_even = (ends[1].free - ends[0].free).isdisjoint(self.numbers)
        return self.has_one_law and is_bare and is_even and all(map(names_in, ends)) and not self.site.inline

    @property
    def gives_a_formula(self) -> bool:
        """One side is plain algebra, in numbers that the other side lacks."""
        ends = q.sides(self.whole) if q.is_equation(self.whole) else None
        if ends is None or all(map(names_in, ends)):
            return False
        plain, other = sorted(ends, key=lambda side: bool(names_in(side)))
        is_lone = isinstance(q.core(other), pr.Prob) and not self.is_measured
        return bool((plain.free - other.free) & self.numbers) or (is_lone and bool(plain.free))

    @property
    def is_structured(self) -> bool:
        return self.is_measured or q.contains(self.whole, pr.Run, pr.Not, pr.Indicator)

    @property
    def has_one_law(self) -> bool:
        return len({each.law for each in self.densities}) <= 1

    @cached_property
    def is_measured(self) -> bool:
        """It is about the values of its variables, and not only about their states."""
        events = (part for each in self.densities for part in distinct_parts(each))
        return q.contains(self.whole, pr.Mean, pr.Cdf) or any(isinstance(part, t.Relation) for part in events)

    def _says(self, *signals: str) -> bool:
        return not self.site.opening.cues.signals.isdisjoint(signals)

    @property
    def is_general(self) -> bool:
        words = self.scope.words
        is_hedged = words.unread_independence(self.site.number) or words.near(
            "confined", self.site.opening.number
        )
        return words.near("general", self.site.opening.number) and not is_hedged

    @property
    def cites_a_rule(self) -> bool:
        return any(self.scope.words.near("rule", each.number) for each in (self.site, self.site.opening))

    @property
    def is_supposed(self) -> bool:
        """The text assumes it, defines by it, or imposes it."""
        if self.site.previous or self.site.marking == "claim":
            return False
        is_reason = self._says("reason") and self.site.inline and not self.cites_a_rule
        # What a stated model "satisfies" is derived from it, if it is a recursion and so no independence.
        is_recursion = self.is_a_formula and q.contains(self.whole, pr.OverStates)
        if self._says("imposed") and is_recursion and self.is_modelled and self.site.marking != "given":
            return False
        voiced = self.site.cues.voice in ("assume", "define", "case", "where")
        return (
            voiced
            or is_reason
            or self._says("imposed", "to_solve", "reductio")
            or self.site.marking == "given"
        )

    @property
    def is_derived(self) -> bool:
        site = self.site
        worded = site.cues.voice in ("result", "goal") or self._says("computed") or site.connective in ARROWS
        return bool(
            site.previous or worded or self.cites_a_rule or self.is_general or site.marking == "claim"
        )

    @cached_property
    def is_modelled(self) -> bool:
        """The stated model has all the step's variables, and nothing hints at more."""
        names = names_in(self.whole)
        if self.scope.may_have_changed(self.site.number):
            return False
        graphs = [fact for fact in self.facts if isinstance(fact, pr.Factorises)]
        sizes = {key for graph in graphs for key in graph.free if not key.arguments and not key.indices}
        ends = (parts_of(end) for each in pr.variables_in(self.whole) for end in each.span)
        if any(end and end[0] and end[0].key in sizes and end[1] > 0 for end in ends):
            return False
        if any(names <= names_in(graph) for graph in graphs):
            return True
        stated = names_in(*(fact for fact in self.facts if self.scope.is_model(fact)))
        return (
            names <= stated
            and not self.scope.words.unread_independence(self.site.number)
            and not self.is_tainted
        )

    @cached_property
    def is_tainted(self) -> bool:
        """The text says something of its letters that no hypothesis holds."""
        names = names_in(self.whole) | {key.name for key in self.whole.free}
        keys = [t.Symbol(name).key for name in names]
        words = self.scope.words
        is_described = not words.said and any(said.is_obscure for said in self.known.descriptions(keys))
        is_obscure = self.is_measured and (is_described or words.anywhere("distributed"))
        return is_obscure or not self.scope.unmodelled.isdisjoint(map(letter_of, names))

    @property
    def is_closed(self) -> bool:
        if self.site.marking == "claim" or self.is_general or self.is_modelled:
            return True
        is_faceless = all(
            not each.span and each.name.lower() in _FACELESS for each in pr.variables_in(self.whole)
        )
        return (
            self.cites_a_rule
            and is_faceless
            and not self.is_tainted
            and not self.scope.words.anywhere("model")
        )

    def guesses(self) -> Iterator[Guess]:
        """What may be meant and not said, the weakest first."""
        if self.site.marking == "claim":
            return
        words, variables = self.scope.words, pr.variables_in(self.whole)
        usual = (*self._listed_states(), *self._signs())
        if usual:
            yield from ((each,) for each in usual[:3])
            yield usual
        plain = [
            each for key, each in q.symbols_in(self.whole).items() if key in self.numbers and q.is_plain(each)
        ]
        if self.is_measured:
            yield from ((first < second,) for first, second in permutations(plain[:3], 2))
        if self.is_measured and not any(isinstance(fact, pr.Continuous) for fact in self.facts):
            yield (*usual, *(pr.Continuous(each) for each in variables))
        if not self.has_one_law:
            usual += (pr.Regular("one law"),)
            yield usual
        if any(each.span for each in variables) and not self.is_general:
            usual += (pr.Regular("homogeneous"),)
            yield usual
        is_special = self.is_tainted or words.anywhere("special")
        if not self.is_closed:
            yield from ((each,) for each in islice(self._independences(), _MOST_INDEPENDENCES))
            yield (pr.Regular("independent"),)
            yield (*usual, pr.Regular("independent"))
        if not self.is_general and (is_special or not (self.cites_a_rule or self.is_modelled)):
            yield from self._impossibilities()
            if not self.is_measured and (is_special or not self.is_telling):
                yield (*usual, pr.Regular("uniform"))

    def _listed_states(self) -> Iterator[t.Fact]:
        """A variable may have only the states that the scope names."""
        parts = [part for tree in (*self.scope.trees, self.whole) for part in distinct_parts(tree)]
        listed = {each.element for each in self.facts if isinstance(each, t.Member)}
        for name in sorted(names_in(self.whole)):
            own = (p.value for p in parts if isinstance(p, pr.Takes) and p.variable.name == name)
            states = {each for each in own if isinstance(each, t.Number)}
            states |= {t.ZERO, t.ONE} if states and states <= {t.ZERO, t.ONE} else set()
            if len(states) > 1 and pr.Variable(name) not in listed:
                yield t.Member(
                    pr.Variable(name), t.Finite(tuple(sorted(states, key=lambda each: each.value)))
                )

    def _signs(self) -> Iterator[t.Fact]:
        if not q.is_equation(self.whole) or self.is_measured:
            yield from (each > 0 for each in q.symbols_in(self.whole).values() if each.key in self.numbers)
            bounded = names_in(*(each for each in self.facts if isinstance(each, t.Relation | t.Member)))
            random = sorted(names_in(self.whole) - bounded) if self.is_measured else ()
            yield from (pr.Variable(name) >= 0 for name in random)

    @cached_property
    def numbers(self) -> set[Key]:
        """Its symbols that are neither states nor indices."""
        parts = distinct_parts(self.whole)
        states = states_in(self.whole) | {p.symbol.name for p in parts if isinstance(p, t.Derivative)}
        counters = q.counters(self.whole).union(*(each.free for each in pr.variables_in(self.whole)))
        return {key for key in self.whole.free - counters if key.name not in states}

    def _independences(self) -> Iterator[t.Fact]:
        """A probability may have dropped a condition that another one has."""
        found = []
        for first, second in permutations(self.densities, 2):
            own, given = pr.variables_of(first.events), pr.variables_of(first.given)
            others = [each for each in pr.variables_in(second) if each not in (*own, *given)]
            overlaps = {each.name for each in own if len(each.span) == 2} & {each.name for each in others}
            if (
                others
                and not overlaps
                and all(each.free <= self.whole.free for each in (*own, *given, *others))
            ):
                for dropped in dict.fromkeys((*((each,) for each in others), tuple(others))):
                    rank = (first.events != second.events, len(dropped), len(own) + len(given))
                    found.append((rank, pr.Independent(own, dropped, given, first.law)))
        return iter(dict.fromkeys(fact for _, fact in sorted(found, key=lambda pair: pair[0])))

    def _impossibilities(self) -> Iterator[Guess]:
        """Events may be disjoint, or one may hold another."""
        events = [
            pr.Takes(v, t.ONE) for v in pr.variables_in(self.whole) if v.name in self.scope.usage.events
        ][:3]
        disjoint = tuple(t.Relation("=", pr.Prob(pair), t.ZERO) for pair in combinations(events, 2))
        yield from [disjoint] * bool(disjoint)
        yield from ((t.Relation("=", pr.Prob((a, pr.Not(b))), t.ZERO),) for a, b in permutations(events, 2))

    @property
    def may_be_blamed(self) -> bool:
        """Nothing but the rules of probability and the stated model could have been meant to give it."""
        site, whole = self.site, self.whole
        if site.marking == "claim":
            return not self.reading.doubts
        if self.reading.doubts or self.is_supposed or self._says("denied", "truncated", "drops_constants"):
            return False
        if (site.inline and not self.is_derived) or any(map(self._restricts, site.link.conditions)):
            return False
        if isinstance(whole, pr.Independent):
            return self.is_modelled
        left, right = q.sides(whole) or (t.ZERO, t.ZERO)
        if self._says("update") and left in right.walk():
            return False
        if _is_its_own_factor(left, right):
            return True
        calls = {(key.name, key.arguments) for key in self.reading.fact.free if key.arguments}
        if len(calls) > len(dict(calls)):
            return False  # As in h(X) and h(X | Y): a formula for one says nothing of the other.
        is_sure = self.is_general or self.cites_a_rule or self.is_modelled
        one_sided = (left.free ^ right.free) & self.numbers
        if self.is_measured and self.cites_a_rule:
            one_sided -= left.free  # A bound may have lost its threshold.
        defined = any(map(self.known.definition, self.numbers))
        if defined or one_sided:
            return False
        if self.is_measured:
            summed = {p.variable.name for p in distinct_parts(right) if isinstance(p, pr.OverStates)}
            same = names_in(left) >= names_in(right) - summed and bool(
                names_in(right) or self.cites_a_rule or self.is_general
            )
            is_worked = self.is_derived or isinstance(left, pr.Mean)
            return (
                same
                and is_worked
                and not self.is_tainted
                and (self.is_general or self._has_no_other_numbers())
            )
        if not (names_in(right) and names_in(left)):
            return q.contains(left, pr.OverStates) and self.is_derived and not self.is_tainted
        is_particular = any(isinstance(p, t.Number) and p != t.ONE for p in _outside_indices(whole))
        is_telling = len(self.densities) >= _FEWEST_TELLING or q.contains(whole, pr.OverStates)
        has_events = any(
            isinstance(p, pr.Takes) and isinstance(p.value, t.Number) for p in distinct_parts(whole)
        )
        if is_particular or has_events or self.is_tainted or not is_telling:
            return (
                is_sure or bool(site.previous and is_telling and not is_particular)
            ) and self._is_connected()
        return self._is_connected()

    def _restricts(self, condition: Tokens) -> bool:
        """It does more than give an index its range."""
        texts = {token.text for token in condition}
        is_range = any("dots" in text or text == r"\forall" for text in texts)
        return self.is_measured or not (is_range or texts.isdisjoint(("=", "<", r"\ne", r"\neq", r"\in")))

    def _has_no_other_numbers(self) -> bool:
        """Its variables are described by no more than their moments or their distribution function."""
        return self.cites_a_rule or not self.scope.words.anywhere("special")

    def _is_connected(self) -> bool:
        """Variables that share no probability can be related only by something that the text knows."""
        groups = [names_in(each) for each in self.densities]
        reached = set(groups[0]) if groups else set()
        while more := [group for group in groups if group & reached and not group <= reached]:
            reached.update(*more)
        return reached >= names_in(self.whole)


def _is_its_own_factor(left: t.Term, right: t.Term) -> bool:
    """As in p(a, b) = p(a, b) p(b). An update would bring in a new observation."""
    factors = q.factors(right)
    is_joint = isinstance(left, pr.Prob) and len(left.events) > 1
    return is_joint and left in factors and len(factors) > 1 and names_in(right) <= names_in(left)


def _outside_indices(tree: Node) -> Iterator[Node]:
    yield tree
    if not isinstance(tree, pr.Prob | pr.Variable | pr.Run | t.Symbol | t.Range):
        for child in tree.children:
            yield from _outside_indices(child)
