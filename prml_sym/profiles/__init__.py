"""What a book or a field takes for granted, as data: one TOML file for each profile."""

from __future__ import annotations

import re
import tomllib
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


@cache
def load(name: str) -> Profile:
    if name not in NAMES:
        raise ValueError(f'there is no profile "{name}"; the profiles are {" and ".join(NAMES)}')
    data = tomllib.loads(files(__name__).joinpath(f"{name}.toml").read_text("utf-8"))
    return Profile(name, Customs.from_tables(data["customs"]), tuple(map(re.compile, data["titles"])))


def titles(name: str) -> tuple[re.Pattern[str], ...]:
    return load(name).titles
