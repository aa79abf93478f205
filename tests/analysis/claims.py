"""Claims in LaTeX, put to the prover alone, so that the numeric back end cannot hide a false proof."""

from prml_sym import symbolic
from prml_sym.claims import Claim, Proof
from prml_sym.latex.reading import read_claim
from prml_sym.terms.conventions import conventions
from prml_sym.terms.substitution import expand


def proves(claim):
    context = claim.context
    facts = [expand(fact, context.definitions) for fact in (claim.fact, *context.assumptions)]
    explicit = Claim(claim.fact, context.extended(*conventions(facts[0], facts[1:])))
    return isinstance(symbolic.prove(explicit), Proof)


def is_proved(latex, given=""):
    """`given` lists assumptions apart by semicolons. One with := is a definition."""
    parts = [part.strip() for part in given.split(";") if part.strip()]
    directives = [f"define {p.replace(':=', '=')}" if ":=" in p else f"assume {p}" for p in parts]
    return proves(read_claim(latex, directives))


def check(left, right, wrong, given=""):
    """The left side is proved equal to the right, and not to a near miss."""
    assert is_proved(f"{left} = {right}", given)
    assert not is_proved(f"{left} = {wrong}", given)
