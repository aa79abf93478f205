"""Claim -> Verdict. The one place where the two engines meet, and the only one that says `proved`."""

from __future__ import annotations

from dataclasses import replace
from functools import lru_cache

from prml_sym import numeric, symbolic
from prml_sym.claims import (
    Claim,
    Context,
    Counterexample,
    Effort,
    Evidence,
    Lemma,
    NoProof,
    Premise,
    Proof,
    Verdict,
)
from prml_sym.latex.printing import shape_latex, to_latex
from prml_sym.terms import nodes as t
from prml_sym.terms.conditions import conditions
from prml_sym.terms.conventions import conventions
from prml_sym.terms.shapes import matrix_as_size, misfits
from prml_sym.terms.substitution import CircularDefinition, definitions_used, expand
from prml_sym.terms.up_to import Irreducible, two_point_form

FEW_POINTS, HUNT_POINTS, _MANY_QUICK_POINTS = 4, 24, 60
_MOST_DENIALS = 3
_TRUE = t.Relation("=", t.ZERO, t.ZERO)
_DENIED: dict[t.Comparison, t.Comparison] = {"=": "!=", "!=": "=", "<": ">=", "<=": ">", ">": "<=", ">=": "<"}


def judge(claim: Claim, effort: Effort = "full", *, seed: int = 0) -> Verdict:
    return _judge(claim, effort, seed)


def simplified(term: t.Term, context: Context) -> t.Term:
    """An equal term in the prover's normal form, for messages."""
    plain = _explicit(Claim(t.Relation("=", term, term), context))
    return term if _matrix_as_size(plain) is not None else symbolic.simplify(term, plain.context)


def difference(claim: Claim) -> t.Term | None:
    """Left minus right, simplified; None if the claim has no two sides of one shape."""
    fact = claim.fact
    if not isinstance(fact, t.Relation | t.UpTo) or any(misfits(fact)):
        return None
    return simplified(t.Add((fact.left, t.Neg(fact.right))), claim.context)


@lru_cache(maxsize=2048)
def _judge(claim: Claim, effort: Effort, seed: int) -> Verdict:
    try:
        plain = _explicit(Claim(_TRUE, claim.context) if effort == "witness" else claim)
    except CircularDefinition as error:
        return Verdict("unknown", "unsupported", str(error))
    if (size := _matrix_as_size(plain)) is not None:
        return Verdict("unknown", "unsupported", f"{to_latex(size)} is taken both as a size and as a matrix")
    if effort == "witness":
        return _shape_verdict(plain, "probe", seed) or _witness_verdict(_bare(plain), seed)
    if effort == "domain":
        return _domain_verdict(_bare(plain), seed)
    verdict = _shape_verdict(plain, effort, seed)
    if verdict is None and isinstance(plain.fact, t.UpTo):
        verdict = _up_to_verdict(plain.fact, plain.context, effort, seed)
    verdict = verdict or _engines_verdict(plain, effort, seed)
    if effort == "probe":
        return verdict
    stated = {*claim.context.assumptions, *(lemma.fact for lemma in claim.context.lemmas)}
    facts = [fact for fact in verdict.used if fact in stated]
    used: tuple[Premise, ...] = (*definitions_used((claim.fact, *facts), claim.context.definitions), *facts)
    needs = dict.fromkeys(need for part in (claim.fact, *used) for need in conditions(part))
    return replace(verdict, used=used, conditions=tuple(needs))


def _explicit(claim: Claim) -> Claim:
    """The claim with the conventions stated, and without the definitions that it never reaches."""
    context = claim.context
    parts = (claim.fact, *context.assumptions, *(lemma.fact for lemma in context.lemmas))
    definitions = definitions_used(parts, context.definitions)
    implied = conventions(
        expand(claim.fact, definitions), [expand(f, definitions) for f in context.assumptions]
    )
    return Claim(claim.fact, Context(definitions, (*implied, *context.assumptions), context.lemmas))


def _matrix_as_size(claim: Claim) -> t.Term | None:
    found = map(matrix_as_size, (claim.fact, *claim.context.definitions, *claim.context.assumptions))
    return next((size for size in found if size is not None), None)


def _witness_verdict(claim: Claim, seed: int) -> Verdict:
    evidence = _examine(claim, seed, FEW_POINTS)
    if evidence.samples:
        return Verdict("tested", None, "a point satisfies the assumptions", samples=evidence.samples)
    if symbolic.contradictory(claim.context) or _denies_itself(claim.context):
        return _CONTRADICTORY
    return Verdict("unknown", "undecided", evidence.detail)


def _denies_itself(context: Context) -> bool:
    """Whether the denial of one of the latest assumptions is proved from the others."""
    relations = [fact for fact in context.assumptions if isinstance(fact, t.Relation)]
    for relation in reversed(relations[-_MOST_DENIALS:]):
        others = Context(context.definitions, tuple(f for f in context.assumptions if f != relation))
        attempt = symbolic.prove(Claim(replace(relation, sign=_DENIED[relation.sign]), others), "brief")
        if isinstance(attempt, Proof) or attempt.reason == "contradictory":
            return True
    return False


def _domain_verdict(claim: Claim, seed: int) -> Verdict:
    fact = claim.fact
    if isinstance(fact, t.Relation | t.UpTo):
        fact = t.Relation("=", fact.left, fact.right)
    found = numeric.examine_domain(Claim(fact, claim.context), seed).counterexample
    if found is None:
        return Verdict("unknown", "undecided", "no point was found at which just one side has a value")
    return Verdict("refuted", "domain", _difference_text(fact, found), counterexample=found)


def _shape_verdict(claim: Claim, effort: Effort, seed: int) -> Verdict | None:
    """None if every shape fits at every size that the context allows."""
    context = claim.context
    own = (claim.fact, *definitions_used((claim.fact,), context.definitions))
    others = [part for part in (*context.definitions, *context.assumptions) if part not in own]
    about_sizes = Context(context.definitions, tuple(f for f in context.assumptions if not misfits(f)))
    for part in (*others, *own):
        for misfit in misfits(part):
            sizes = t.Relation("=", *misfit.sizes)
            if _always_equal(Claim(sizes, about_sizes), seed):
                continue
            message = f"the shapes {shape_latex(misfit.first)} and {shape_latex(misfit.second)} do not fit"
            if part not in own:
                return Verdict("unknown", "contradictory", f"in the premise {to_latex(part)}, {message}")
            evidence = _examine(Claim(sizes, context), seed, FEW_POINTS if effort == "probe" else HUNT_POINTS)
            if evidence.counterexample is None:
                return _without_proof(claim, evidence, f"{message}, unless {to_latex(sizes)}")
            return Verdict("refuted", "shape", message, counterexample=evidence.counterexample)
    return None


def _always_equal(sizes: Claim, seed: int) -> bool:
    """A proof is looked for only if a few points show no reason against it."""
    return not _fails(_examine(sizes, seed, FEW_POINTS)) and isinstance(symbolic.prove(sizes, "short"), Proof)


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
            if _examine(vanishes, seed, FEW_POINTS).counterexample is None:
                return Verdict("unknown", "undecided", f"{to_latex(side)} was not seen to differ from 0")
    return verdict


def _bare(claim: Claim) -> Claim:
    return Claim(claim.fact, replace(claim.context, lemmas=())) if claim.context.lemmas else claim


_evidence = lru_cache(maxsize=1024)(numeric.examine)


def _examine(claim: Claim, seed: int, points: int) -> Evidence:
    return _evidence(_bare(claim), seed=seed, points=points, thorough=points == HUNT_POINTS)


def _hunt(claim: Claim, effort: Effort, seed: int) -> Evidence:
    """It also makes a counterexample small. A trial does not hunt where points are too hard to come by."""
    few = _examine(claim, seed, FEW_POINTS)
    if effort == "trial" and not few.samples:
        few = _examine(claim, seed, _MANY_QUICK_POINTS)
        if not few.samples:
            return few
    hunted = _examine(claim, seed, HUNT_POINTS)
    return hunted if _fails(hunted) or not _fails(few) else few


def _attempt_proof(claim: Claim, effort: Effort, seed: int) -> Proof | NoProof:
    if effort != "audit" and _fails(_examine(claim, seed, FEW_POINTS)):
        # The claim is false, unless the numeric back end is at fault: a brief attempt would show that.
        return symbolic.prove(_bare(claim), "brief")
    if effort != "trial":
        return _prove(claim, seed, "utmost")
    attempt = _prove(claim, seed, "short")
    if isinstance(attempt, Proof) or attempt.reason == "contradictory":
        return attempt
    hunted = _hunt(claim, effort, seed)
    if _fails(hunted) or not hunted.samples:  # A proof that nothing confirms would not be accepted.
        return attempt
    return _prove(claim, seed, "moderate") if attempt.reason == "budget" or claim.context.lemmas else attempt


def _engines_verdict(claim: Claim, effort: Effort, seed: int) -> Verdict:
    evidence = _examine(claim, seed, FEW_POINTS)
    if effort == "probe":
        return _from_evidence(claim, evidence, None)
    attempt = _attempt_proof(claim, effort, seed)
    if isinstance(attempt, NoProof):
        if attempt.reason == "contradictory":
            return _CONFLICT if evidence.samples and not _only_spot_checked(claim.context) else _CONTRADICTORY
        return _from_evidence(claim, _hunt(claim, effort, seed), attempt)
    return _confirmed(claim, attempt, seed)


def _confirmed(claim: Claim, proof: Proof, seed: int) -> Verdict:
    """A proof counts once the sides are compared, and its hypotheses are tried without the others."""
    evidence, used = _examine(claim, seed, FEW_POINTS), proof.used
    suffices = _fails(evidence) or _suffice(used, claim, seed)
    if not suffices:
        used = tuple(dict.fromkeys((*used, *evidence.related)))
    if not evidence.samples:
        evidence = _examine(claim, seed, HUNT_POINTS)
    elif not _fails(evidence) and not (proof.is_algebraic and suffices):
        hunted = numeric.cross_check(_bare(claim), seed) if suffices else _hunt(claim, "full", seed)
        evidence = hunted if _fails(hunted) or hunted.samples > evidence.samples else evidence
    if _fails(evidence):
        return replace(_CONFLICT, counterexample=evidence.counterexample)
    if not evidence.samples:
        return _without_proof(claim, evidence, "a proof was found, but the sides could not be compared")
    return Verdict("proved", used=used, samples=evidence.samples)


def _suffice(hypotheses: tuple[t.Fact, ...], claim: Claim, seed: int) -> bool:
    """False if the claim is seen to fail under these alone."""
    narrowed = _explicit(Claim(claim.fact, Context(claim.context.definitions, hypotheses)))
    if set(_examine(claim, seed, FEW_POINTS).related) <= set(narrowed.context.assumptions):
        return True
    return not _fails(_examine(narrowed, seed, FEW_POINTS))


def _only_spot_checked(context: Context) -> bool:
    """A fact about a whole continuum is tried at a few places, so a point may only seem to satisfy it."""
    parts = (part for fact in context.assumptions for part in fact.walk())
    return any(isinstance(part, t.ForAll) and isinstance(part.domain, t.Space | t.Interval) for part in parts)


def _fails(evidence: Evidence) -> bool:
    return evidence.counterexample is not None


def _prove(claim: Claim, seed: int, persistence: symbolic.Persistence) -> Proof | NoProof:
    """From the hypotheses alone if possible, unless the claim names the lemmas that it needs."""
    named = any(lemma.named for lemma in claim.context.lemmas)
    if named and (proof := _prove_by_lemmas(claim, seed, persistence)):
        return proof
    attempt = symbolic.prove(_bare(claim), persistence)
    if named or isinstance(attempt, Proof) or attempt.reason == "contradictory":
        return attempt
    return _prove_by_lemmas(claim, seed, persistence) or attempt


def _prove_by_lemmas(claim: Claim, seed: int, persistence: symbolic.Persistence) -> Proof | None:
    """Only those lemmas count that are themselves proved, and defined wherever the claim is."""
    bare = replace(claim.context, lemmas=())
    lemmas = [lemma for lemma in claim.context.lemmas if not isinstance(lemma.fact, t.UpTo)]
    while lemmas:
        helped = symbolic.prove(
            _explicit(Claim(claim.fact, bare.extended(*(lemma.fact for lemma in lemmas)))), persistence
        )
        if isinstance(helped, NoProof):
            break
        used = [lemma for lemma in lemmas if lemma.fact in helped.used]
        unsafe = [lemma for lemma in used if not _established(lemma, seed)]
        if not unsafe:
            unsafe, needed = _undefined_among(used, _bare(claim))
            if not unsafe:
                return replace(helped, used=tuple(dict.fromkeys((*helped.used, *needed))))
        lemmas = [lemma for lemma in lemmas if lemma not in unsafe]
    return None


def _undefined_among(lemmas: list[Lemma], claim: Claim) -> tuple[list[Lemma], list[t.Fact]]:
    """Those that may have no value where the claim has, and the hypotheses that give the others one."""
    undefined, needed, context = [], list[t.Fact](), claim.context
    for lemma in lemmas:
        explicit = _explicit(Claim(lemma.fact, context)).context
        proof = symbolic.prove_defined(lemma.fact, Claim(claim.fact, context.extended(*explicit.assumptions)))
        if proof is None:
            undefined.append(lemma)
        else:
            needed += proof.used
            context = context.extended(lemma.fact)
    return undefined, needed


def _established(lemma: Lemma, seed: int) -> bool:
    if lemma.cited:
        return not any(_judge(claim, "trial", seed).counterexample for claim in lemma.obligations)
    return all(_judge(claim, "full", seed).outcome == "proved" for claim in lemma.obligations)


_CONFLICT = Verdict("unknown", "conflict", "the prover and the numeric back end disagree: a bug in prml-sym")
_CONTRADICTORY = Verdict(
    "unknown", "contradictory", "nothing satisfies the assumptions, so they prove nothing"
)


def _difference_text(fact: t.Fact, found: Counterexample) -> str:
    if isinstance(fact, t.Definite):
        return f"it is {found.left}, which is not {found.right}"
    return f"the left side is {found.left} where the right side is {found.right}"


def _from_evidence(claim: Claim, evidence: Evidence, attempt: NoProof | None) -> Verdict:
    if (found := evidence.counterexample) is not None:
        message = _difference_text(claim.fact, found)
        return Verdict("refuted", "counterexample", message, samples=evidence.samples, counterexample=found)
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
        return _CONTRADICTORY
    return Verdict("unknown", "undecided", f"{message}: {evidence.detail}" if evidence.detail else message)
