"""Reads the one-line claims of these tests."""

import re
from pathlib import Path

from prml_sym.claims import Claim, Context
from prml_sym.latex.reading import read_claim
from prml_sym.terms.conventions import conventions
from prml_sym.terms.substitution import expand


def lines(name):
    text = (Path(__file__).parent / name).read_text(encoding="utf-8")
    return [line for line in text.splitlines() if not line.startswith("#")]


def directive(premise):
    if shape := re.fullmatch(r"(\S+): (\S+)", premise):
        sizes = shape[2].replace(",", r" \times ")
        return rf"assume {shape[1]} \in \mathbb{{R}}^{{{sizes}}}"
    return "define " + premise.replace(":=", "=") if ":=" in premise else "assume " + premise


def explicit(claim):
    """With the conventions stated, as the judge hands it over."""
    definitions, assumptions = claim.context.definitions, claim.context.assumptions
    implied = conventions(
        expand(claim.fact, definitions), [expand(fact, definitions) for fact in assumptions]
    )
    return Claim(claim.fact, Context(definitions, (*implied, *assumptions)))


def claim_of(line):
    premises, fact = line.split("|-")
    given = [directive(premise.strip()) for premise in premises.split(";") if premise.strip()]
    return explicit(read_claim(fact.strip(), given))
