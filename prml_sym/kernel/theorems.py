"""A `Theorem` is a fact with the hypotheses that it rests on. Only this module can make one."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import InitVar, dataclass
from typing import Literal, NamedTuple

from prml_sym.claims import Effort, Judge, Verdict
from prml_sym.kernel.hypotheses import Guess, Hypothesis, Notation, Script, Stated, Step, SymbolId, Words
from prml_sym.kernel.rules import Goal, Posed, pose
from prml_sym.results import Place
from prml_sym.terms import nodes as t
from prml_sym.terms import queries as q
from prml_sym.terms.node import Key, Node

_SEAL = object()


@dataclass(frozen=True, eq=False)
class Theorem:
    fact: t.Fact
    rests_on: tuple[Hypothesis, ...]
    symbolic: bool
    """The prover showed it from `rests_on`. Otherwise it only held at every sampled point."""
    conditions: tuple[t.Fact, ...]
    samples: int
    seal: InitVar[object]

    def __post_init__(self, seal: object) -> None:
        if seal is not _SEAL:
            raise TypeError("only the kernel makes a theorem")

    @property
    def guesses(self) -> tuple[Hypothesis, ...]:
        return tuple(h for h in self.rests_on if isinstance(h.origin, Guess))

    @property
    def outcome(self) -> Literal["proved", "tested", "unknown"]:
        """No stronger than the weakest thing that it rests on."""
        if self.guesses:
            return "unknown"
        steps = (h.origin for h in self.rests_on if isinstance(h.origin, Step))
        return "proved" if self.symbolic and all(step.proved for step in steps) else "tested"

    @property
    def is_identity(self) -> bool:
        """No equation or bound ties its symbols to a point or a case."""
        varied = {
            key
            for part in self.fact.walk()
            if isinstance(part, t.Derivative)
            for key in q.subjects(part.variable)
        }
        return all(_is_global(hypothesis, varied) for hypothesis in self.rests_on)

    def as_hypothesis(
        self, places: tuple[Place, ...], about: frozenset[SymbolId], closed: t.Fact | None = None
    ) -> Hypothesis:
        """`closed` is the fact for all its indices or arguments. It is used if nothing has fixed them."""
        if self.guesses:
            raise ValueError("what rests on a guess is no premise")
        origin = Step(places, self.outcome == "proved", self.rests_on, self.conditions)
        bound = {each.variable.key for each in q.quantifiers(closed)} if closed is not None else set()
        fixed = any(
            bound & h.fact.free
            for h in self.rests_on
            if isinstance(h.fact, t.Fact) and not isinstance(h.origin, Notation)
        )
        is_same = closed is not None and q.unquantified(closed) == self.fact
        fact = closed if is_same and not fixed else self.fact
        return Hypothesis(fact, origin, about.union(*(h.about for h in self.rests_on)), self.is_identity)


def _is_global(hypothesis: Hypothesis, varied: set[Key]) -> bool:
    fact = hypothesis.fact
    if hypothesis.identity or not isinstance(fact, t.Fact) or isinstance(hypothesis.origin, Notation):
        return True
    is_case = isinstance(fact, t.Relation) and fact.sign == "!=" and not q.is_zero(fact.right)
    confines = isinstance(hypothesis.origin, Stated | Words) and not varied.isdisjoint(fact.free)
    return not is_case and not confines and not q.picks_a_point(fact)


class Judgement(NamedTuple):
    verdict: Verdict
    """The engines', on the claim."""
    theorem: Theorem | None
    """If the claim held. A probe gives none."""


def derive(goal: Goal, judge: Judge, effort: Effort = "full") -> Judgement:
    posed = pose(goal)
    if posed is None:
        return Judgement(Verdict("unknown", "unsupported", "it could not be put as a claim"), None)
    verdict = judge(posed.claim, effort)
    if effort not in ("full", "trial", "test", "audit") or verdict.outcome not in ("proved", "tested"):
        return Judgement(verdict, None)
    rests_on = _used(goal, posed, verdict)
    inherited = (need for h in rests_on if isinstance(h.origin, Step) for need in h.origin.conditions)
    conditions = tuple(dict.fromkeys((*verdict.conditions, *inherited)))
    symbolic = verdict.outcome == "proved"
    return Judgement(verdict, Theorem(goal.fact, rests_on, symbolic, conditions, verdict.samples, _SEAL))


def _used(goal: Goal, posed: Posed, verdict: Verdict) -> tuple[Hypothesis, ...]:
    lemmas = {lemma.fact for lemma in goal.lemmas}
    found = (
        posed.sources.get(premise) or (Hypothesis(premise, Script()) if premise in lemmas else None)
        for premise in verdict.used
    )
    return tuple(dict.fromkeys((*posed.consumed, *filter(None, found))))


def both_ways(forward: Theorem, converse: Theorem, premise: Hypothesis) -> Theorem:
    """An equivalence. `premise` is the fact itself, from which the converse was derived."""
    rests_on = dict.fromkeys((*forward.rests_on, *(h for h in converse.rests_on if h != premise)))
    conditions = tuple(dict.fromkeys((*forward.conditions, *converse.conditions)))
    symbolic = forward.symbolic and converse.symbolic
    return Theorem(forward.fact, tuple(rests_on), symbolic, conditions, forward.samples, _SEAL)


def weakened(theorem: Theorem, *hypotheses: Hypothesis) -> Theorem:
    rests_on = tuple(dict.fromkeys((*theorem.rests_on, *hypotheses)))
    return Theorem(theorem.fact, rests_on, theorem.symbolic, theorem.conditions, theorem.samples, _SEAL)


def _joined_sign(facts: Sequence[Node]) -> t.Comparison | None:
    if not all(isinstance(fact, t.Relation | t.UpTo) for fact in facts):
        return None
    signs = {fact.sign for fact in facts if isinstance(fact, t.Relation) and fact.sign != "="}
    if "!=" in signs or len({sign[0] for sign in signs}) > 1:
        return None
    return min(signs, key=len) if signs else "="


def chained(links: Sequence[Hypothesis]) -> Theorem | None:
    """A ~ B and B ~ C give A ~ C, for equalities with one kind of equality up to something or one order."""
    facts = [q.unquantified(link.fact) for link in links if link.fact is not None]
    ends = [pair for fact in facts if (pair := q.sides(fact))]
    loose = [fact for fact in facts if isinstance(fact, t.UpTo)]
    if len(ends) < len(links) or (sign := _joined_sign(facts)) is None or (loose and sign != "="):
        return None
    if any(before[1] != after[0] for before, after in zip(ends, ends[1:], strict=False)):
        return None
    first, last = ends[0][0], ends[-1][1]
    fact: t.Fact = t.Relation(sign, first, last)
    if loose:
        shared = tuple(v for v in loose[0].variables if all(v in other.variables for other in loose))
        if len({other.freedom for other in loose}) > 1 or not shared:
            return None
        fact = t.UpTo(loose[0].freedom, first, last, shared)
    needs = (need for link in links if isinstance(link.origin, Step) for need in link.origin.conditions)
    return Theorem(fact, tuple(links), True, tuple(dict.fromkeys(needs)), 0, _SEAL)
