"""A script as Markdown that carries its own context, so that `check` reads it back."""

from __future__ import annotations

from collections.abc import Iterator

from prml_sym.claims import Context, Premise
from prml_sym.latex.printing import to_latex
from prml_sym.script.exercise import Exercise
from prml_sym.script.presenting import declared, heading, justification, notation, shown, with_previous
from prml_sym.terms import nodes as t


def _directive(text: str) -> str:
    return f"<!-- prml-sym: {text} -->"


def _stated(premise: Premise) -> str:
    return _directive(f"{'define' if isinstance(premise, t.Definition) else 'assume'} {to_latex(premise)}")


def _expressible(context: Context) -> bool:
    """Directives cannot call a variable random, nor assume an equation of one chosen index."""
    chosen = {key for fact in context.assumptions if _is_range(fact) for key in fact.children[0].free}
    return not any(
        isinstance(fact, t.Random) or (fact.free & chosen and not _is_range(fact))
        for fact in context.assumptions
    )


def _is_range(fact: t.Fact) -> bool:
    return isinstance(fact, t.Member) and isinstance(fact.domain, t.Range) and fact.domain != t.NATURALS


def markdown(exercise: Exercise) -> Iterator[str]:
    """A directive lasts to the end of its section, so a new section starts wherever a premise ends."""
    stated: list[Premise] | None = None
    for line, previous in with_previous(exercise):
        context = line.context
        premises: list[Premise] = [*context.definitions]
        premises += [fact for fact in context.assumptions if fact not in exercise.properties]
        if stated is None or any(p not in premises and not _is_index_range(p) for p in stated):
            yield f"## {heading(exercise)}" + ("" if stated is None else " (continued)")
            yield from () if stated is not None else (exercise.statement, notation(exercise))
            yield "\n".join(_directive(f"assume {relation}") for relation in declared(exercise))
            stated = []
        yield justification(line, previous)
        checkable = line.role == "derived" and _expressible(context)
        fresh = [premise for premise in premises if premise not in stated]
        stated += fresh
        tag = rf" \tag{{{line.tag}}}" if line.tag else ""
        yield "\n".join([*map(_stated, fresh), _directive("claim" if checkable else "given")])
        yield f"$$\n{to_latex(shown(line))}{tag}\n$$"


def _is_index_range(premise: Premise) -> bool:
    return isinstance(premise, t.Fact) and _is_range(premise)
