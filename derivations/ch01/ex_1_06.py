r"""Show that two independent variables have zero covariance."""

from prml_sym.script import Eq, Exercise, Integral, oo

ex = Exercise("Independent variables are uncorrelated")
x, y = ex.scalars("x y")
px = ex.scalars("p_x", of=[x], within=[0, oo])
py = ex.scalars("p_y", of=[y], within=[0, oo])

ex.assume(Eq(Integral(px(x), x), 1), Eq(Integral(py(y), y), 1), why="Each variable has a density.")
p = ex.define("p", px(x) * py(y), of=[x, y], why="By independence, the joint density is their product.")
mx = ex.define("m_x", Integral(x * px(x), x), why="Name the means.")
my = ex.define("m_y", Integral(y * py(y), y))

product = Integral(x * y * p(x, y), x, y)
covariance = Integral((x - mx) * (y - my) * p(x, y), x, y)
ex.step(covariance, product - mx * my, tag="1.41", why="Multiply out the definition of the covariance.")
ex.step(product, Integral(x * px(x) * Integral(y * py(y), y), x), why="Take $x$ out of the inner integral.")
ex.step(product, mx * my, why="So the mean of the product is the product of the means.")
ex.step(covariance, 0)
