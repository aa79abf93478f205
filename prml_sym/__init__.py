"""A verifier of mathematical derivations.

The names here and those of `prml_sym.script` are the whole public API. They load on first use, so that the
command line starts quickly.
"""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from prml_sym.api import Place, Problem, Report, Step, UsageError, check_claim, check_file, exercise

__all__ = ["Place", "Problem", "Report", "Step", "UsageError", "check_claim", "check_file", "exercise"]


def __getattr__(name: str) -> object:
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from prml_sym import api

    return getattr(api, name)


def __dir__() -> list[str]:
    return __all__
