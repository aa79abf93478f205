"""What a book or a field takes for granted, as data: one TOML file for each profile."""

from __future__ import annotations

import re
import tomllib
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from importlib.resources import files

from prml_sym.latex.notation.customs import Customs

NAMES = ("general", "prml")


@dataclass(frozen=True)
class Profile:
    name: str
    customs: Customs
    titles: tuple[re.Pattern[str], ...]
    """Each finds the book's name in a text."""
    equations: Mapping[str, str]
    """The book's definitions in LaTeX, by their numbers."""
    throughout: frozenset[str]
    """The numbers of those that hold in all the exercises of their chapter, cited or not."""


@cache
def load(name: str) -> Profile:
    if name not in NAMES:
        raise ValueError(f'there is no profile "{name}"; the profiles are {" and ".join(NAMES)}')
    data = tomllib.loads(files(__name__).joinpath(f"{name}.toml").read_text("utf-8"))
    customs, titles = Customs.from_tables(data["customs"]), tuple(map(re.compile, data["titles"]))
    return Profile(name, customs, titles, data.get("equations", {}), frozenset(data.get("throughout", ())))


def titles(name: str) -> tuple[re.Pattern[str], ...]:
    return load(name).titles
