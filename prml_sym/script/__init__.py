"""The API of exercise scripts: `Exercise`, and the functions that build terms and facts.

The names load on first use, so that finding scripts does not cost the import of SymPy.
"""

from __future__ import annotations

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from prml_sym.script.distributions import *  # noqa: F403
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
    modules = [import_module(f"prml_sym.script.{module}") for module in _PUBLIC]
    if name == "__all__":
        return ["Exercise", "Joint", *(each for module in modules for each in module.__all__)]
    for module in modules:
        if name in module.__all__:
            return getattr(module, name)
    raise AttributeError(f"prml_sym.script has no {name}")


_SUBMODULES = ("catalogue",)
_PUBLIC = ("mathematics", "distributions")
