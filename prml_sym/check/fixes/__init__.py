"""The small edits that might make a false link true, likeliest first. Trying them is the caller's job."""

from prml_sym.check.fixes.search import Edit, Part, Sides, edits, with_term
from prml_sym.check.fixes.slips import Slip

__all__ = ["Edit", "Part", "Sides", "Slip", "edits", "with_term"]
