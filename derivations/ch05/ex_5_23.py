r"""Extend the exact Hessian of a two-layer network to one with weights $s_{ki}$ that link the inputs straight
to the outputs.
"""

from prml_sym.derivations.setups.networks import TwoLayers
from prml_sym.script import Exercise, Sum, diff

ex = Exercise("The exact Hessian with skip-layer connections")
net = TwoLayers(ex, skip=True)
net.hessian()

(i, i2), (j, _), (k, k2) = net.inputs, net.hidden, net.outputs
error, x, s, M = net.error, net.x, net.s, net.curvature
ex.step(
    diff(error, s[k, i]),
    net.signal[k] * x[i],
    why="So (5.93) to (5.95) still hold. A direct weight reaches one output, and no hidden unit.",
)
ex.step(
    diff(error, s[k, i], s[k2, i2]), x[i] * x[i2] * M[k, k2], why="Differentiate by another direct weight,"
)
ex.step(diff(error, s[k, i], net.w2[k2, j]), x[i] * net.z[j] * M[k, k2], why="by one of the second layer,")
ex.step(
    diff(error, s[k, i], net.w1[j, i2]),
    x[i] * x[i2] * net.slope(net.a[j]) * Sum(net.w2[k2, j] * M[k, k2], k2),
    why="and by one of the first, which reaches every output.",
)
