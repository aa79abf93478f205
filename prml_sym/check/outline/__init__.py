"""Formulas to steps, with their neighbours and cues."""

from prml_sym.check.outline.sites import ARROWS, Outline, Site, Watch, outline

__all__ = ["ARROWS", "Outline", "Site", "Watch", "outline"]
