r"""A density $p_x$ is carried to $p_y$ by a change of variable $x = g(y)$. Show that the mode of $p_y$ need
not correspond to the mode of $p_x$, but that it does when $g$ is linear.
"""

from prml_sym.script import Eq, Exercise, Ne, Normal, diff, log, pi, sign, sqrt, subs

ex = Exercise("Modes under a change of variable")
x, y, a, b = ex.scalars("x y a b")
s = ex.scalars("s", within={-1, 1})
g = ex.scalars("g", of=[y])
px = ex.scalars("p_x", of=[x], positive=True)

stretch, bend = diff(g(y), y), diff(g(y), y, y)
py = ex.define("p_y", px(g(y)) * abs(stretch), of=[y], tag="1.27")
old_slope = subs(diff(px(x), x), {x: g(y)})
with ex.suppose(
    Ne(stretch, 0), Eq(s, sign(stretch)), why="The change is monotonic. Let $s$ be the sign of its slope."
):
    ex.step(py(y), s * px(g(y)) * stretch)
    slope = ex.step(
        diff(s * px(g(y)) * stretch, y),
        s * old_slope * stretch**2 + s * px(g(y)) * bend,
        why="The product rule gives a second term, from the Jacobian.",
    )
    ex.assume(Eq(old_slope, 0), why="Let $g(y)$ be a mode of $p_x$.")
    ex.step(
        slope.right, s * px(g(y)) * bend, why="The second term remains, unless $g$ has no curvature there."
    )

with ex.suppose(y > 0, why=r"For an example, take a standard Gaussian, whose mode is 0, and $g(y) = \ln y$."):
    example = ex.step(subs(py(y), {g(y): log(y), px(x): Normal(x, 0, 1)}), Normal(log(y), 0, 1) / y)
    ex.step(
        subs(diff(example.right, y), {y: 1}),
        -1 / sqrt(2 * pi),
        why="Although $g(1) = 0$, the new density is still falling at $y = 1$.",
    )

ex.assume(Ne(a, 0), why="Now let the change be linear.")
linear = ex.step(subs(py(y), {g(y): a * y + b}), abs(a) * px(a * y + b))
ex.step(
    diff(linear.right, y),
    a * abs(a) * subs(diff(px(x), x), {x: a * y + b}),
    why="The Jacobian is a positive constant, so the two densities have their modes at corresponding points.",
)
