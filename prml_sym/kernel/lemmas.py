"""Proofs that use earlier results."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace

from prml_sym import symbolic
from prml_sym.claims import (
    Claim,
    Lemma,
    NoProof,
    Proof,
)
from prml_sym.kernel.evidence import (
    explicit,
    without_lemmas,
)
from prml_sym.terms import nodes as t


def prove_by_lemmas(
    claim: Claim, persistence: symbolic.Persistence, is_established: Callable[[Lemma], bool]
) -> Proof | None:
    """Only those lemmas count that are themselves established, and defined wherever the claim is."""
    bare = replace(claim.context, lemmas=())
    lemmas = [lemma for lemma in claim.context.lemmas if not isinstance(lemma.fact, t.UpTo)]
    while lemmas:
        helped = symbolic.prove(
            explicit(Claim(claim.fact, bare.extended(*(lemma.fact for lemma in lemmas)))), persistence
        )
        if isinstance(helped, NoProof):
            break
        used = [lemma for lemma in lemmas if lemma.fact in helped.used]
        unsafe = [lemma for lemma in used if not is_established(lemma)]
        if not unsafe:
            unsafe, needed = _undefined_among(used, without_lemmas(claim))
            if not unsafe:
                return replace(helped, used=tuple(dict.fromkeys((*helped.used, *needed))))
        lemmas = [lemma for lemma in lemmas if lemma not in unsafe]
    return None


def _undefined_among(lemmas: list[Lemma], claim: Claim) -> tuple[list[Lemma], list[t.Fact]]:
    """Those that may have no value where the claim has, and the hypotheses that give the others one."""
    undefined, needed, context = [], list[t.Fact](), claim.context
    for lemma in lemmas:
        stated = explicit(Claim(lemma.fact, context)).context
        proof = symbolic.prove_defined(lemma.fact, Claim(claim.fact, context.extended(*stated.assumptions)))
        if proof is None:
            undefined.append(lemma)
        else:
            needed += proof.used
            context = context.extended(lemma.fact)
    return undefined, needed
