"""TeX itself: tokens and macros."""
