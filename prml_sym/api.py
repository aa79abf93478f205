"""The calls that `prml_sym` exports. They run what the command line runs, under the same limits."""

from __future__ import annotations

import re
from collections.abc import Iterable
from dataclasses import replace
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any

from prml_sym.documents.project import Options, read_text, read_writeups
from prml_sym.report.model import Report
from prml_sym.report.wording import locate
from prml_sym.results import Place, Problem, Step
from prml_sym.run.baseline import Coverage
from prml_sym.run.checking import Keys, check, known_profile, reading_options
from prml_sym.run.defaults import SEED, TIMEOUT
from prml_sym.run.errors import UsageError
from prml_sym.run.execution import Execution
from prml_sym.run.policy import Policy
from prml_sym.run.settings import find_settings
from prml_sym.run.verifying import find_one_script, verify_derivation

if TYPE_CHECKING:
    from prml_sym.script.exercise import Exercise

__all__ = ["Place", "Problem", "Report", "Step", "UsageError", "check_claim", "check_file", "exercise"]


_Paths = str | PathLike[str] | Iterable[str | PathLike[str]]
_DELIMITED = re.compile(r"\$\$(.*)\$\$|\$([^$]*)\$|\\\[(.*)\\\]|\\\((.*)\\\)", re.DOTALL)


def _paths(given: _Paths) -> list[Path]:
    return [Path(given)] if isinstance(given, str | PathLike) else [Path(path) for path in given]


def _listed(relations: object) -> list[Any]:
    return (
        list(relations) if isinstance(relations, Iterable) and not isinstance(relations, str) else [relations]
    )


def _directives(kind: str, relations: list[str]) -> list[str]:
    return [f"% prml-sym: {kind} {' '.join(relation.split())}" for relation in relations]


def check_claim(
    claim: object,
    assume: object = (),
    define: object = (),
    *,
    profile: str | None = None,
    seed: int = SEED,
    timeout: float = TIMEOUT,
) -> Report:
    r"""Judges a relation in LaTeX or in SymPy. A symbol that is not assumed or defined is arbitrary.

    >>> check_claim(r"\sqrt{x^2} = x", assume="x > 0").verdict
    'proved'
    """
    assume, define = _listed(assume), _listed(define)
    if not isinstance(claim, str) or not all(isinstance(each, str) for each in (*assume, *define)):
        from prml_sym.script.claiming import derivation_of

        known_profile(profile, "profile")
        try:
            derivation = derivation_of(claim, assume, define)
        except (TypeError, ValueError) as error:
            raise UsageError(str(error)) from error
        return replace(verify_derivation(derivation, seed, timeout), gate="refuted")
    if delimited := _DELIMITED.fullmatch(claim.strip()):
        claim = "".join(delimited.groups(""))
    context = [*_directives("assume", assume), *_directives("define", define)]
    text = "\n".join([*context, "% prml-sym: claim", r"\[", claim.strip(), r"\]"])
    writeups = read_text(text, "<claim>.tex", Options(profile=known_profile(profile, "profile")))
    return check(writeups, Keys(), Execution(timeout=timeout, seed=seed, cache=False))


def check_file(
    path: str | PathLike[str],
    *,
    exercise: str | None = None,
    profile: str | None = None,
    scripts: _Paths = (),
    preambles: _Paths = (),
    encoding: str | None = None,
    seed: int = SEED,
    timeout: float | None = None,
    jobs: int | None = None,
    cache: bool = True,
) -> Report:
    """Checks a write-up, or a folder of them, as `prml-sym check` does, with the project's settings."""
    settings = find_settings()
    execution = Execution(jobs, settings.timeout if timeout is None else timeout, seed, bool(cache))
    options = reading_options(settings, encoding, _paths(preambles), profile)
    keys = Keys(exercise, _paths(scripts))
    report = check(read_writeups([Path(path)], options), keys, execution)
    return Policy(strict=settings.strict, baseline=None).apply(report, Coverage())


def exercise(what: str | PathLike[str]) -> Exercise:
    """A shipped exercise, such as "7.3", or the one in a script. It shows as typeset math in Jupyter."""
    from prml_sym.script.loading import load

    loaded = load(find_one_script(str(what)))
    if loaded.exercise is None or any(problem.severity == "error" for problem in loaded.problems):
        raise UsageError("\n".join(f"{locate(each.place)}: {each.message}" for each in loaded.problems))
    return loaded.exercise
