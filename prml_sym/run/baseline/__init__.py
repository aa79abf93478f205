"""The ground that a project holds: old refutations fail no run, and a verified step must stay verified."""

from prml_sym.run.baseline.applying import Coverage, apply_baseline, updated_baseline
from prml_sym.run.baseline.storage import is_baseline, read_baseline, render_baseline

__all__ = [
    "Coverage",
    "apply_baseline",
    "is_baseline",
    "read_baseline",
    "render_baseline",
    "updated_baseline",
]
