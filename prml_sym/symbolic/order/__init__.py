"""Inequalities and definiteness at symbolic size."""

from prml_sym.symbolic.order.order import Order

__all__ = ["Order"]
