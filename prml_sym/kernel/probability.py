"""The verdict on a claim about random variables, from the prover of probabilities and from random tables."""

from __future__ import annotations

from dataclasses import replace

from prml_sym import numeric, symbolic
from prml_sym.claims import Claim, Context, Effort, Evidence, Premise, Proof, Verdict
from prml_sym.kernel.evidence import difference_text, too_narrow
from prml_sym.terms import nodes as t
from prml_sym.terms import probability as pr
from prml_sym.terms import queries as q
from prml_sym.terms.node import Node, distinct_parts
from prml_sym.terms.substitution import CircularDefinition, definitions_used, expand

_FEWEST, _FEW, _MANY = 4, 6, 24
_CONFLICT = Verdict("unknown", "conflict", "the prover and the numeric back end disagree: a bug in prml-sym")


def is_about_probabilities(claim: Claim) -> bool:
    trees = (claim.fact, *definitions_used([claim.fact], claim.context.definitions))
    return any(q.contains(tree, *pr.PROBABILISTIC) for tree in trees)


def without_probabilities(claim: Claim) -> Claim:
    """A claim that has none does not depend on what is assumed of them."""
    context = claim.context

    def is_plain(fact: t.Fact) -> bool:
        return not is_about_probabilities(Claim(fact, Context(context.definitions)))

    facts = (*context.assumptions, *(lemma.fact for lemma in context.lemmas))
    if not any(q.contains(tree, *pr.PROBABILISTIC) for tree in (*facts, *context.definitions)):
        return claim
    assumptions = tuple(filter(is_plain, context.assumptions))
    lemmas = tuple(lemma for lemma in context.lemmas if is_plain(lemma.fact))
    return Claim(claim.fact, Context(context.definitions, assumptions, lemmas))


def probability_verdict(claim: Claim, effort: Effort, seed: int) -> Verdict:
    if effort in ("domain", "witness"):
        return Verdict("unknown", "undecided")
    definitions = claim.context.definitions
    try:
        fact = expand(claim.fact, definitions)
        stated = {expand(each, definitions): each for each in claim.context.assumptions}
    except CircularDefinition as error:
        return Verdict("unknown", "unsupported", str(error))
    if name := _captured([claim.fact, *definitions_used([claim.fact], definitions)], definitions):
        return Verdict("unknown", "unsupported", f"{name} is given a state that its definition sums over")
    plain = Claim(fact, Context((), _related(fact, list(stated))))
    if isinstance(fact, pr.Independent) and not fact.holds:
        verdict = _denied(_verdict(replace(plain, fact=replace(fact, holds=True)), "full", seed), plain)
    else:
        verdict = _verdict(plain, effort, seed)
    facts = [stated[each] for each in verdict.used if isinstance(each, t.Fact)]
    used: tuple[Premise, ...] = (*definitions_used((claim.fact, *facts), definitions), *facts)
    return replace(verdict, used=used)


def _verdict(claim: Claim, effort: Effort, seed: int) -> Verdict:
    is_inequality = isinstance(claim.fact, t.Relation) and claim.fact.sign != "="
    if effort in ("trial", "test", "full") and not is_inequality:
        checked = numeric.cross_check_tables(claim, seed, _MANY)
        has_passed = checked.samples >= _FEWEST and checked.counterexample is None
        if has_passed and isinstance(found := symbolic.prove_probability(claim), Proof):
            return Verdict("proved", used=found.used, samples=checked.samples)
    evidence = numeric.examine_tables(claim, seed, _FEW if effort == "probe" else _MANY)
    is_worth_proving = effort == "audit" or (effort != "probe" and evidence.counterexample is None)
    proof = symbolic.prove_probability(claim) if is_worth_proving else None
    if evidence.counterexample is not None:
        return _CONFLICT if isinstance(proof, Proof) else _refuted(claim.fact, evidence)
    if not evidence.samples:
        return Verdict("unknown", "undecided", f"the sides could not be compared: {evidence.detail}")
    if isinstance(proof, Proof):
        return Verdict("proved", used=proof.used, samples=evidence.samples)
    if evidence.narrowness and effort != "probe":
        return replace(too_narrow(evidence), samples=evidence.samples)
    message = f"no proof was found, but it held in all {evidence.samples} sampled distributions"
    return Verdict("tested", None, message, used=evidence.related, samples=evidence.samples)


def _refuted(fact: t.Fact, evidence: Evidence) -> Verdict:
    found = evidence.counterexample
    assert found is not None
    message = difference_text(fact, found)
    if isinstance(fact, pr.Independent):
        message = f"the joint probability is {found.left} where the product of the marginals is {found.right}"
    return Verdict("refuted", "counterexample", message, samples=evidence.samples, counterexample=found)


def _denied(independence: Verdict, claim: Claim) -> Verdict:
    """One exact table in which the variables are dependent shows that they are so in general."""
    if independence.outcome == "refuted":
        message = f"in one distribution of this kind, {independence.message}"
        return Verdict("proved", None, message, used=claim.context.assumptions, samples=independence.samples)
    if independence.outcome == "proved":
        return replace(independence, outcome="refuted", reason="independent", message="they are independent")
    return Verdict("unknown", "undecided", "no distribution was found in which they are dependent")


def _related(fact: t.Fact, assumptions: list[t.Fact]) -> tuple[t.Fact, ...]:
    """Those that share a symbol or a variable with it, if only through others."""

    def names(tree: Node) -> set[str]:
        return {key.name for key in tree.free} | {variable.name for variable in pr.variables_in(tree)}

    reached, kept = names(fact), {each for each in assumptions if not names(each)}
    while more := {each for each in assumptions if each not in kept and names(each) & reached}:
        kept |= more
        reached.update(*map(names, more))
    return tuple(each for each in assumptions if each in kept)


def _captured(trees: list[Node], definitions: tuple[t.Definition, ...]) -> str | None:
    """States are bound by name, so an argument must not be one that the function's own sums bind."""
    defined = {definition.head.key for definition in definitions}
    calls = (part for tree in trees for part in distinct_parts(tree) if isinstance(part, t.Symbol))
    for call in (call for call in calls if call.key in defined):
        passed = {key.name for part in (*call.indices, *call.arguments) for key in part.free}
        blank = replace(call, arguments=tuple(t.ZERO for _ in call.arguments))
        sums = (
            part for part in distinct_parts(expand(blank, definitions)) if isinstance(part, pr.OverStates)
        )
        is_own_member = all(getattr(each, "indices", ()) == call.indices != () for each in call.arguments)
        # A sum that binds a parameter's own name has had a blank put in its place.
        bound = [getattr(each.value, "name", None) for each in sums]
        if None in bound or (not is_own_member and not passed.isdisjoint(bound)):
            return call.name
    return None
