"""Reads what the words round a scope's formulas say: their roles, their symbols and their setting."""

from __future__ import annotations

from collections.abc import Sequence

from prml_sym.check.prose.conventions import read_conventions
from prml_sym.check.prose.cues import read_cues
from prml_sym.check.prose.descriptions import read_descriptions
from prml_sym.check.prose.glosses import read_glosses
from prml_sym.check.prose.model import Convention, Cues, Description, Prose
from prml_sym.check.prose.networks import add_descriptions
from prml_sym.check.prose.passages import Passages
from prml_sym.check.prose.preface import preface_conventions
from prml_sym.check.prose.reach import Reach
from prml_sym.check.prose.references import wanted_references
from prml_sym.check.prose.text import Text
from prml_sym.check.prose.traits import plain_sentences, read_traits
from prml_sym.check.prose.voices import read_voices
from prml_sym.documents.model import Formula

__all__ = ["Convention", "Cues", "Description", "Prose", "read_prose"]


def read_prose(formulas: Sequence[Formula], title: str = "", preface: Sequence[str] = ()) -> Prose:
    """`title` is the scope's heading, which may announce a theorem or a setting. `preface` is the scope's."""
    if not formulas:
        return Prose(())
    text = Text(formulas, title)
    passages = Passages(text)
    voices = read_voices(text, passages)
    reach = Reach(text, passages, voices)
    described = read_descriptions(text, passages, reach)
    traits = tuple(read_traits(text, passages, reach))
    add_descriptions(text, reach, described)
    glosses = tuple(read_glosses(text, passages, reach))
    return Prose(
        tuple(read_cues(text, passages, voices, reach)),
        tuple(described.descriptions),
        (*preface_conventions(preface), *read_conventions(text, passages, reach, described, glosses)),
        frozenset(wanted_references(text)),
        traits,
        frozenset(plain_sentences(text) if traits else ()),
        glosses=glosses,
    )
