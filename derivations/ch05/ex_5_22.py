r"""Derive the exact Hessian (5.93) to (5.95) of one pattern's error, for a network of two layers. The error
is any function of the activations of the outputs.
"""

from prml_sym.derivations.setups.networks import TwoLayers
from prml_sym.script import Exercise

ex = Exercise("The exact Hessian of a two-layer network")
TwoLayers(ex, skip=False).hessian(tags=("5.93", "5.94", "5.95"))
