"""Claim -> Verdict. The one place where the two engines meet, and the only one that says `proved`."""

from __future__ import annotations

from dataclasses import replace
from functools import lru_cache, partial

from prml_sym import symbolic
from prml_sym.claims import (
    TRIALS,
    Claim,
    Context,
    Effort,
    Evidence,
    Lemma,
    NoProof,
    Premise,
    Proof,
    Verdict,
)
from prml_sym.kernel.domains import domain_verdict, witness_verdict
from prml_sym.kernel.evidence import (
    CONTRADICTORY,
    FEW_POINTS,
    HUNT_POINTS,
    cross_check,
    difference_text,
    examine,
    explicit,
    fails,
    hunt,
    too_narrow,
    without_lemmas,
)
from prml_sym.kernel.lemmas import prove_by_lemmas
from prml_sym.kernel.probability import is_about_probabilities, probability_verdict, without_probabilities
from prml_sym.kernel.reductions import reduced_verdict
from prml_sym.latex.printing import shape_latex, to_latex
from prml_sym.terms import nodes as t
from prml_sym.terms.conditions import conditions
from prml_sym.terms.node import distinct_parts
from prml_sym.terms.queries import contains
from prml_sym.terms.reducible import Reducible
from prml_sym.terms.shapes import matrix_as_size, misfits
from prml_sym.terms.substitution import CircularDefinition, definitions_used
from prml_sym.terms.up_to import Irreducible, two_point_form
from prml_sym.terms.variations import Variation

_CONFLICT = Verdict("unknown", "conflict", "the prover and the numeric back end disagree: a bug in prml-sym")
_TRUE = t.Relation("=", t.ZERO, t.ZERO)


def judge(claim: Claim, effort: Effort = "full", *, seed: int = 0) -> Verdict:
    return _judge(claim, effort, seed)


def simplified(term: t.Term, context: Context) -> t.Term:
    """An equal term in the prover's normal form, for messages."""
    claim = Claim(t.Relation("=", term, term), context)
    if is_about_probabilities(claim):
        return term
    plain = explicit(without_probabilities(claim))
    return term if _matrix_as_size(plain) is not None else symbolic.simplify(term, plain.context)


def difference(claim: Claim) -> t.Term | None:
    """Left minus right, simplified; None if the claim has no two sides of one shape."""
    fact = claim.fact
    if not isinstance(fact, t.Relation | t.UpTo) or any(misfits(fact)) or is_about_probabilities(claim):
        return None
    return simplified(t.Add((fact.left, t.Neg(fact.right))), claim.context)


@lru_cache(maxsize=2048)
def _judge(claim: Claim, effort: Effort, seed: int) -> Verdict:
    if is_about_probabilities(claim):
        return probability_verdict(claim, effort, seed)
    claim = without_probabilities(claim)
    try:
        plain = explicit(Claim(_TRUE, claim.context) if effort == "witness" else claim)
    except CircularDefinition as error:
        return Verdict("unknown", "unsupported", str(error))
    if (size := _matrix_as_size(plain)) is not None:
        return Verdict("unknown", "unsupported", f"{to_latex(size)} is taken both as a size and as a matrix")
    if effort == "witness":
        return _shape_verdict(plain, "probe", seed) or witness_verdict(without_lemmas(plain), seed)
    if effort == "domain":
        return domain_verdict(without_lemmas(plain), seed)
    verdict = _shape_verdict(plain, effort, seed)
    if verdict is None and isinstance(plain.fact, Reducible):
        verdict = reduced_verdict(plain.fact, plain.context, partial(_judge, effort=effort, seed=seed))
    if verdict is None and isinstance(plain.fact, t.UpTo):
        verdict = _up_to_verdict(plain.fact, plain.context, effort, seed)
    verdict = verdict or _engines_verdict(plain, effort, seed)
    if effort == "probe":
        return verdict
    stated = {*claim.context.assumptions, *(lemma.fact for lemma in claim.context.lemmas)}
    facts = [fact for fact in verdict.used if fact in stated]
    facts += (fact for fact in claim.context.assumptions if contains(fact, Variation))  # They were rewritten.
    used: tuple[Premise, ...] = (*definitions_used((claim.fact, *facts), claim.context.definitions), *facts)
    needs = dict.fromkeys(need for part in (claim.fact, *used) for need in conditions(part))
    return replace(verdict, used=used, conditions=tuple(needs))


def _matrix_as_size(claim: Claim) -> t.Term | None:
    found = map(matrix_as_size, (claim.fact, *claim.context.definitions, *claim.context.assumptions))
    return next((size for size in found if size is not None), None)


def _shape_verdict(claim: Claim, effort: Effort, seed: int) -> Verdict | None:
    """None if every shape fits at every size that the context allows."""
    context = claim.context
    own = (claim.fact, *definitions_used((claim.fact,), context.definitions))
    others = [part for part in (*context.definitions, *context.assumptions) if part not in own]
    for part in (*others, *own):
        for misfit in misfits(part):
            sizes = t.Relation("=", *misfit.sizes)
            if _always_equal(Claim(sizes, _about_sizes(sizes, context)), seed):
                continue
            message = f"the shapes {shape_latex(misfit.first)} and {shape_latex(misfit.second)} do not fit"
            if part not in own:
                return Verdict("unknown", "contradictory", f"in the premise {to_latex(part)}, {message}")
            evidence = examine(Claim(sizes, context), seed, FEW_POINTS if effort == "probe" else HUNT_POINTS)
            if evidence.counterexample is None:
                return _without_proof(claim, evidence, f"{message}, unless {to_latex(sizes)}")
            return Verdict("refuted", "shape", message, counterexample=evidence.counterexample)
    return None


def _about_sizes(sizes: t.Fact, context: Context) -> Context:
    """The premises that are about numbers alone. The others are dear to sample, and seldom fix a size."""

    def is_numerical(fact: t.Fact) -> bool:
        trees = (fact, *definitions_used((fact,), context.definitions))
        return all(part.scalar for tree in trees for part in distinct_parts(tree) if isinstance(part, t.Term))

    facts = tuple(filter(is_numerical, context.assumptions))
    return Context(definitions_used((sizes, *facts), context.definitions), facts)


def _always_equal(sizes: Claim, seed: int) -> bool:
    """A proof is looked for only if a few points show no reason against it."""
    return not fails(examine(sizes, seed, FEW_POINTS)) and isinstance(symbolic.prove(sizes, "short"), Proof)


def _up_to_verdict(fact: t.UpTo, context: Context, effort: Effort, seed: int) -> Verdict:
    try:
        equation, copies = two_point_form(fact, context.definitions, context.assumptions)
    except Irreducible as error:
        return Verdict("unknown", "unsupported", str(error))
    verdict = _engines_verdict(Claim(equation, context.extended(*copies)), effort, seed)
    if fact.freedom == "factor" and verdict.outcome in ("proved", "tested"):
        # The cross-multiplied form also holds when one side is 0 throughout.
        for side in (fact.left, fact.right):
            vanishes = Claim(t.Relation("=", side, t.ZERO if side.scalar else t.Zero(side.shape)), context)
            if examine(vanishes, seed, FEW_POINTS).counterexample is None:
                return Verdict("unknown", "undecided", f"{to_latex(side)} was not seen to differ from 0")
    return verdict


def _attempt_proof(claim: Claim, effort: Effort, seed: int) -> Proof | NoProof:
    if effort != "audit" and fails(examine(claim, seed, FEW_POINTS)):
        # The claim is false, unless the numeric back end is at fault: a brief attempt would show that.
        return symbolic.prove(without_lemmas(claim), "brief")
    return _tried(claim, effort, seed) if effort in TRIALS else _prove(claim, seed, "utmost")


def _tried(claim: Claim, effort: Effort, seed: int) -> Proof | NoProof:
    """The two engines take turns, since the claim may well be false."""
    is_sampled = examine(claim, seed, FEW_POINTS).samples
    attempt = _prove(claim, seed, "first" if is_sampled else "short")
    if isinstance(attempt, Proof) or attempt.reason == "contradictory":
        return attempt
    if attempt.reason != "budget" and not claim.context.lemmas:
        return attempt
    hunted = cross_check(claim, seed) if is_sampled else None
    if hunted is None or (hunted.samples < FEW_POINTS and not fails(hunted)):
        hunted = hunt(claim, effort, seed)
    if fails(hunted) or not hunted.samples:  # A proof that nothing confirms would not be accepted.
        return attempt
    return _prove(claim, seed, "moderate" if effort == "trial" else "short")


def _engines_verdict(claim: Claim, effort: Effort, seed: int) -> Verdict:
    evidence = examine(claim, seed, FEW_POINTS)
    if effort == "probe":
        return _from_evidence(claim, evidence, None)
    attempt = _attempt_proof(claim, effort, seed)
    if isinstance(attempt, NoProof):
        if attempt.reason == "contradictory":
            return _CONFLICT if evidence.samples and not _only_spot_checked(claim.context) else CONTRADICTORY
        return _from_evidence(claim, hunt(claim, effort, seed), attempt)
    return _confirmed(claim, attempt, seed)


def _confirmed(claim: Claim, proof: Proof, seed: int) -> Verdict:
    """A proof counts once the sides are compared, and its hypotheses are tried without the others."""
    evidence, used = examine(claim, seed, FEW_POINTS), proof.used
    suffices = fails(evidence) or _suffice(used, claim, seed)
    if not suffices:
        used = tuple(dict.fromkeys((*used, *evidence.related)))
    if not evidence.samples:
        evidence = examine(claim, seed, HUNT_POINTS)
    elif not fails(evidence) and not (proof.is_algebraic and suffices):
        hunted = cross_check(claim, seed) if suffices else hunt(claim, "full", seed)
        evidence = hunted if fails(hunted) or hunted.samples > evidence.samples else evidence
    if fails(evidence):
        return replace(_CONFLICT, counterexample=evidence.counterexample)
    if not evidence.samples:
        return _without_proof(claim, evidence, "a proof was found, but the sides could not be compared")
    return Verdict("proved", used=used, samples=evidence.samples)


def _suffice(hypotheses: tuple[t.Fact, ...], claim: Claim, seed: int) -> bool:
    """False if the claim is seen to fail under these alone."""
    narrowed = explicit(Claim(claim.fact, Context(claim.context.definitions, hypotheses)))
    if set(examine(claim, seed, FEW_POINTS).related) <= set(narrowed.context.assumptions):
        return True
    return not fails(examine(narrowed, seed, FEW_POINTS))


def _only_spot_checked(context: Context) -> bool:
    """A fact about a whole continuum is tried at a few places, so a point may only seem to satisfy it."""
    parts = (part for fact in context.assumptions for part in fact.walk())
    return any(isinstance(part, t.ForAll) and isinstance(part.domain, t.Space | t.Interval) for part in parts)


def _prove(claim: Claim, seed: int, persistence: symbolic.Persistence) -> Proof | NoProof:
    """From the hypotheses alone if possible, unless the claim names the lemmas that it needs."""
    by_lemmas = partial(prove_by_lemmas, claim, persistence, partial(_established, seed=seed))
    named = any(lemma.named for lemma in claim.context.lemmas)
    if named and (proof := by_lemmas()):
        return proof
    attempt = symbolic.prove(without_lemmas(claim), persistence)
    if named or isinstance(attempt, Proof) or attempt.reason == "contradictory":
        return attempt
    return by_lemmas() or attempt


def _established(lemma: Lemma, seed: int) -> bool:
    if lemma.cited:
        return not any(_judge(claim, "trial", seed).counterexample for claim in lemma.obligations)
    return all(_judge(claim, "full", seed).outcome == "proved" for claim in lemma.obligations)


def _from_evidence(claim: Claim, evidence: Evidence, attempt: NoProof | None) -> Verdict:
    if (found := evidence.counterexample) is not None:
        message = difference_text(claim.fact, found)
        return Verdict("refuted", "counterexample", message, samples=evidence.samples, counterexample=found)
    if evidence.narrowness and attempt is not None:
        return too_narrow(evidence)
    if evidence.samples:
        points = f"all {evidence.samples} sampled points" if evidence.samples > 1 else "the one sampled point"
        message = f"no proof was found, but it held at {points}"
        return Verdict("tested", None, message, used=evidence.related, samples=evidence.samples)
    if attempt is None:
        return Verdict("unknown", "undecided", evidence.detail)
    verdict = _without_proof(claim, evidence, "no proof was found, and the sides could not be compared")
    unsupported = attempt.reason == "unsupported" and verdict.reason == "undecided"
    return replace(verdict, reason="unsupported") if unsupported else verdict


def _without_proof(claim: Claim, evidence: Evidence, message: str) -> Verdict:
    if not evidence.witnessed and symbolic.contradictory(replace(claim.context, lemmas=())):
        return CONTRADICTORY
    return Verdict("unknown", "undecided", f"{message}: {evidence.detail}" if evidence.detail else message)
