"""One way in which a step might hold, and the claim that it comes to under one reading."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property

from prml_sym.claims import Claim, Context, Premise, Stage, Verdict
from prml_sym.latex.notation.ambiguity import Reading
from prml_sym.latex.reader import Notation
from prml_sym.referee import forms
from prml_sym.referee.densities import proportional, with_integrals
from prml_sym.referee.dependence import dependences
from prml_sym.referee.keys import relevant
from prml_sym.referee.ledger import Entry, Ledger, Result, Standing, weakest
from prml_sym.referee.strays import says_nothing_of
from prml_sym.terms import nodes as t
from prml_sym.terms.node import Key, Node
from prml_sym.terms.substitution import definitions_used

_MOST_HYPOTHESES = 24
_MOST_DIRECTIVES = 64


@dataclass(frozen=True)
class Grounds:
    """With no field set: the scope's definitions and hypotheses."""

    defined: bool = True
    """False for a step that is tried without the write-up's definitions."""
    borrowing: bool = True
    """False to leave out the definitions cited from other scopes, where they may have been refuted."""
    probability: bool = False
    """By the sum and product rules."""
    factorised: bool = False
    """With the rules, the densities that the write-up defines keep their definitions."""
    equations: tuple[Entry, ...] = ()
    start: Result | None = None
    """An earlier chain began with the same left side, and its end stands in for that."""
    goal: Entry | None = None
    """The step chooses a value, which is to make this equation hold."""
    script: Context | None = None
    stage: Stage | None = None
    """The script's line that the step is taken to be."""
    extra: tuple[Premise, ...] = ()
    """Guesses at a missing hypothesis. They excuse a step, and never prove it."""
    misdefined: Entry | None = None
    """A refuted definition, which `extra` puts in force."""

    @property
    def entries(self) -> tuple[Entry, ...]:
        return (
            *self.equations,
            *(self.start.through if self.start else ()),
            *filter(None, [self.goal, self.misdefined]),
        )

    @property
    def standing(self) -> Standing:
        return weakest(self.entries)

    @property
    def sufficient(self) -> bool:
        return bool(self.goal or (self.stage and self.stage.goal is not None))

    @property
    def conditional(self) -> bool:
        """The step is to hold only where some equation does."""
        return bool(self.equations or self.goal or (self.script and _picks_a_point(self.script)))


@dataclass(frozen=True)
class Case:
    grounds: Grounds
    reading: Reading
    claim: Claim
    sources: dict[Premise, Entry] = field(default_factory=dict)
    relied: tuple[Entry, ...] = ()
    """Entries that shaped the claim without standing in its context."""
    defaults: tuple[Premise, ...] = ()
    hidden: tuple[t.Symbol, ...] = ()
    """Symbols that were made functions of a derivative's variable."""

    @cached_property
    def strays(self) -> frozenset[Key]:
        """Symbols on one side only, which no equation of the grounds ties to the other."""
        fact, context = self.claim.fact, self.claim.context
        sides = forms.sides(fact)
        if sides is None:
            return fact.free
        left, right = (_unknowns(side, context) for side in sides)
        if self.grounds.goal:
            return (left | right) - forms.unknowns(self.grounds.goal.statement, context.definitions)
        left, right = (
            left - forms.reached([sides[1]], context.definitions),
            right - forms.reached([sides[0]], context.definitions),
        )
        ties = [
            tie
            for tie in context.assumptions
            if forms.contains(tie, t.Distributed) or (self.grounds.conditional and forms.is_equation(tie))
        ]
        return (right if isinstance(fact, t.UpTo) else left | right) - forms.reached(
            ties, context.definitions
        )

    @property
    def doubts(self) -> list[str]:
        """The reading's guesses, less those that the referee or the context has settled."""
        settled = ["constant"] if isinstance(self.claim.fact, t.UpTo) else []
        settled += ["random"] * any(forms.contains(f, t.Distributed) for f in self.claim.context.assumptions)
        return [doubt.text for doubt in self.reading.doubts if doubt.kind not in settled]

    def support(self, verdict: Verdict) -> list[Entry]:
        used = (self.sources[premise] for premise in verdict.used if premise in self.sources)
        return list(dict.fromkeys((*self.relied, *used)))


@dataclass(frozen=True)
class Setting:
    """What one step can draw on. Where the context is `complete`, nothing is guessed or taken by default."""

    ledger: Ledger
    notation: Notation
    vocabulary: Collection[Key]
    """The script's symbols, which under its hypotheses mean what it says."""
    later: Mapping[Key, t.Definition]
    """Each symbol's last definition anywhere in the scope. It may excuse a step, and never proves one."""
    display: int
    complete: bool = False

    def case(self, grounds: Grounds, reading: Reading) -> Case | None:
        """None if the reading does not lend itself to the grounds. Raises HiddenDependence."""
        fact = reading.statement
        if not isinstance(fact, t.Fact):
            return None
        if (fact := self._as_meant(fact, grounds)) is None:
            return None
        guessed = reading.ranges if self.complete else ()
        local: tuple[Premise, ...] = (*(c for c in reading.conditions if c not in guessed), *grounds.extra)
        if grounds.stage and grounds.stage.goal is not None:
            fact, local = grounds.stage.goal, (*local, fact)
        elif grounds.goal and (fact := self._goal_at_choice(grounds.goal, fact)) is None:
            return None
        entries = self._entries(grounds, (fact, *local, *reading.premises))
        sources = {entry.statement: entry for entry in entries}
        own = [p for p in sources if not (grounds.script and self._is_scripted(p, grounds.script))]
        trees = (fact, *local, *(entry.statement for entry in grounds.equations))
        context = (relevant(grounds.script, trees, own) if grounds.script else Context()).extended(
            *own, *local
        )
        claim, relied = self._with_equations(Claim(fact, context), grounds, sources)
        implied = (premise for entry in (*entries, *grounds.entries) for premise in entry.implied)
        premises = tuple(dict.fromkeys((*reading.premises, *implied)))
        claim = replace(claim, context=Reading(None, premises=premises).within(claim.context))
        if grounds.probability:
            rules = self.notation.probability_rules(claim.fact, *_definitions(claim))
            open_rules = (rule for rule in rules if not _is_defined(rule, claim.context))
            claim = replace(claim, context=claim.context.extended(*open_rules))
        if grounds.equations and not relied and all(entry.identity for entry in grounds.equations):
            return None
        assumed = (entry.statement for entry in grounds.equations if entry not in relied)
        if any(fact in claim.context.assumptions and says_nothing_of(fact, claim) for fact in assumed):
            return None
        case = Case(grounds, reading, claim, sources, relied)
        return case if self.complete else self._with_customs(case, (*entries, *grounds.entries))

    def _as_meant(self, fact: t.Fact, grounds: Grounds) -> t.Fact | None:
        """None where an earlier chain holds only up to something, and this step claims more."""
        if grounds.probability and forms.contains(fact, t.Expectation, t.Covariance):
            return with_integrals(fact, self.notation)
        loose = {s.freedom for e in grounds.entries if isinstance(s := e.statement, t.UpTo)}
        if grounds.start and loose:
            if isinstance(fact, t.UpTo):
                return fact if loose == {fact.freedom} else None
            opening = forms.sides(grounds.start.through[0].statement)
            is_density = loose == {"factor"} and opening is not None and self._is_density(opening[0])
            return proportional(fact) if is_density else None
        sides = forms.sides(fact)
        if sides and grounds.defined and not grounds.probability and self._is_density(sides[0]):
            unnormalised = any(key.name == forms.CONSTANT for key in self.ledger.reach([sides[0]]))
            return weaker if unnormalised and (weaker := proportional(fact)) is not None else fact
        return fact

    def _is_density(self, term: t.Term) -> bool:
        return isinstance(term, t.Symbol) and self.notation.probability(term) is not None

    def _with_customs(self, case: Case, entries: Iterable[Entry]) -> Case:
        claim = case.claim
        offered = (*case.reading.defaults, *(premise for entry in entries for premise in entry.defaults))
        defaults = self._defaults(offered, claim, case.grounds)
        context = Reading(None, premises=defaults).within(claim.context)
        assumed = [e.statement for e in case.grounds.equations if e.statement in context.assumptions]
        hidden = dependences(claim.fact, assumed, context.definitions)
        context = context.extended(*hidden, *_index_ranges(claim.fact, context))
        needed = (claim.fact, *context.assumptions, *(lemma.fact for lemma in context.lemmas))
        if not context.lemmas:
            context = replace(context, definitions=definitions_used(needed, context.definitions))
        claim = Claim(claim.fact, context)
        return replace(case, claim=claim, defaults=defaults, hidden=tuple(d.head for d in hidden))

    def _is_scripted(self, premise: Premise, script: Context) -> bool:
        named = isinstance(premise, t.Definition) and premise.head.key in self.vocabulary
        return (named and _picks_a_point(script)) or _is_defined(premise, script)

    def _entries(self, grounds: Grounds, nodes: Iterable[Node]) -> list[Entry]:
        """The definitions and hypotheses that bear on the nodes."""
        ledger = self.ledger
        roots = [*nodes, *(entry.statement for entry in grounds.equations)]
        roots += definitions_used(roots, grounds.script.definitions) if grounds.script else ()
        keys = ledger.reach(roots) if grounds.defined else frozenset[Key]().union(*(n.free for n in roots))
        hypotheses = ledger.hypotheses(keys, self.display)[:_MOST_HYPOTHESES][::-1]
        if self.complete:
            hypotheses = list(dict.fromkeys((*ledger.directed[-_MOST_DIRECTIVES:], *hypotheses)))
        stated = [entry.statement for entry in hypotheses]
        definitions = ledger.definitions_of((*roots, *stated)) if grounds.defined else []
        definitions = [entry for entry in definitions if grounds.borrowing or not entry.borrowed]
        if grounds.probability and not grounds.factorised:
            definitions = [e for e in definitions if not self.notation.probability(_head(e))]
        return [*reversed(definitions), *hypotheses]

    def _goal_at_choice(self, goal: Entry, choice: t.Fact) -> t.Fact | None:
        solved, sides = forms.solved_for(choice), forms.sides(goal.statement)
        if solved is None or sides is None or not isinstance(choice, t.Relation):
            return None
        reach = self.ledger.reach([goal.statement])
        variable = next((s for s in forms.undecorated(solved.head) if s.key in reach), None)
        if variable is None or variable.key in self.ledger.reach([solved.body]):
            return None
        left, right = (t.At(side, (t.Definition(variable, solved.body),)) for side in sides)
        return t.Relation("=", left, right)

    def _with_equations(
        self, claim: Claim, grounds: Grounds, sources: dict[Premise, Entry]
    ) -> tuple[Claim, tuple[Entry, ...]]:
        """Each equation is substituted if it can be, since that leaves nothing for the engines to solve."""
        relied = [entry for entry in grounds.entries if entry not in grounds.equations]
        for entry in grounds.equations:
            if (changed := _rewritten(claim, entry)) != claim:
                claim = changed
                relied.append(entry)
            elif not entry.identity and (entry.trusted or not entry.rewrites):
                premise = (
                    entry.value if entry.value and _can_substitute(entry.value, claim) else entry.statement
                )
                sources[premise] = entry
                claim = replace(claim, context=claim.context.extended(premise))
        return claim, tuple(relied)

    def _defaults(self, offered: tuple[Premise, ...], claim: Claim, grounds: Grounds) -> tuple[Premise, ...]:
        """The book's standing notation, where nothing says otherwise."""
        defined = {definition.head.key for definition in claim.context.definitions}
        own = ((key, self.ledger.definitions.get(key)) for p in offered for key in _subjects(p))
        defined |= {key for key, entry in own if entry and (grounds.borrowing or not entry.borrowed)}
        bounded = {key for fact in claim.context.assumptions if _is_bound(fact) for key in _subjects(fact)}
        return tuple(dict.fromkeys(p for p in offered if not _subjects(p) & (defined | bounded)))


def _unknowns(side: t.Term, context: Context) -> frozenset[Key]:
    """With the sets that it sums over."""
    trees = (side, *definitions_used([side], context.definitions))
    nodes = (node for tree in trees if forms.contains(tree, t.Subset) for node in tree.walk())
    sets = (node.label.key for node in nodes if isinstance(node, t.Subset))
    return forms.unknowns(side, context.definitions).union(sets)


def _index_ranges(fact: t.Fact, context: Context) -> Iterator[t.Fact]:
    """A free index with no range of its own has that of the sums over its letter."""
    members = [f for f in context.assumptions if isinstance(f, t.Member) and forms.is_plain(f.element)]
    bare = {f.element for f in members} - {f.element for f in members if f.domain != t.INTEGERS}
    trees = (fact, *definitions_used([fact], context.definitions)) if bare else ()
    sums = [
        n for tree in trees for n in tree.walk() if isinstance(n, t.Sum | t.Product) and n.variable in bare
    ]
    for index in dict.fromkeys(total.variable for total in sums if total.variable.key in fact.free):
        domains = {total.domain for total in sums if total.variable == index}
        span = domains.pop()
        if not domains and isinstance(span, t.Range) and span.free <= forms.reached(trees, ()) - {index.key}:
            yield t.Member(index, span)


def _picks_a_point(context: Context) -> bool:
    return any(map(forms.picks_a_point, context.assumptions))


def _head(entry: Entry) -> t.Symbol:
    assert isinstance(entry.statement, t.Definition)
    return entry.statement.head


def _definitions(claim: Claim) -> tuple[t.Definition, ...]:
    return definitions_used([claim.fact], claim.context.definitions)


def _is_defined(premise: Premise, context: Context) -> bool:
    return isinstance(premise, t.Definition) and any(
        d.head.key == premise.head.key for d in context.definitions
    )


def _subjects(premise: Premise) -> frozenset[Key]:
    if isinstance(premise, t.Definition):
        return frozenset([premise.head.key])
    return premise.free - forms.counters(premise)


def _is_bound(fact: t.Fact) -> bool:
    """It confines one symbol, so it takes the place of a default for that symbol."""
    while isinstance(fact, t.ForAll):
        fact = fact.body
    return isinstance(fact, t.Relation) and fact.sign in ("<", "<=") and len(_subjects(fact)) == 1


def _rewritten(claim: Claim, entry: Entry) -> Claim:
    sides = forms.sides(entry.statement)
    if not entry.rewrites or sides is None or sides[0].shape != sides[1].shape:
        return claim
    definitions = [forms.rewritten(definition, *sides) for definition in claim.context.definitions]
    return Claim(forms.rewritten(claim.fact, *sides), claim.context.extended(*definitions))


def _can_substitute(value: t.Definition, claim: Claim) -> bool:
    """A derivative would see through a definition, where an equation is imposed afterwards."""
    definitions = claim.context.definitions
    needed = definitions_used([value], definitions)
    return not (
        _is_defined(value, claim.context)
        or any(value.head.key in definition.free for definition in needed)
        or any(forms.contains(part, t.Derivative, t.UpTo) for part in (claim.fact, *_definitions(claim)))
        or value.head.key in forms.counters(claim.fact)
    )
