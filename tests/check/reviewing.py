"""Run the check on a small write-up."""

from dataclasses import replace
from functools import cache

from prml_sym.check import review
from prml_sym.documents.project import read_text
from prml_sym.kernel.judge import judge
from prml_sym.script.catalogue import find
from prml_sym.script.loading import load


@cache
def answer_key(exercise):
    return load(find(exercise)[0]).exercise.answer_key()


def steps_of(text, exercise=None, path="post.md", judge=judge, profile=None):
    key = answer_key(exercise) if exercise else None
    scopes = (
        replace(scope, exercise=exercise, profile="prml" if exercise else profile)
        for scope in read_text(text, path).scopes
    )
    return [step for scope in scopes for step in review(scope, key, judge, chosen=True).steps]


def displayed(text, **options):
    return [step for step in steps_of(text, **options) if not step.inline]


def verdicts(text, **options):
    """Of the displayed steps, with the reason where it tells two kinds apart."""
    telling = ("inherited", "sufficient")
    return [step.reason if step.reason in telling else step.verdict for step in displayed(text, **options)]
