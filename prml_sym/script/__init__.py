"""The API of exercise scripts: `Exercise`, and the functions that build terms and facts.

The names load on first use, so that finding scripts does not cost the import of SymPy.
"""

from __future__ import annotations

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from prml_sym.script.exercise import Exercise as Exercise
    from prml_sym.script.joint import Joint as Joint
    from prml_sym.script.mathematics import *  # noqa: F403


def __getattr__(name: str) -> Any:
    if name == "Exercise":
        return import_module("prml_sym.script.exercise").Exercise
    if name == "Joint":
        return import_module("prml_sym.script.joint").Joint
    if name in _SUBMODULES or (name.startswith("_") and name != "__all__"):
        raise AttributeError(name)
    public = import_module("prml_sym.script.mathematics")
    if name == "__all__":
        return ["Exercise", "Joint", *public.__all__]
    if name not in public.__all__:
        raise AttributeError(f"prml_sym.script has no {name}")
    return getattr(public, name)


_SUBMODULES = ("catalogue",)
