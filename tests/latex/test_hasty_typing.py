"""What is typed in haste is read as it is meant, and what only looks like it is read as typed."""

import pytest
from latex.showing import read
from latex.test_trust import standing, table

from prml_sym.latex.syntax.layout import lay_out
from prml_sym.latex.tex.tokens import tokenize


def pairs(text):
    return pytest.mark.parametrize(
        ("typed", "meant"), [line.split(" ~~ ") for line in text.strip().split("\n")]
    )


@pairs(r"""
y = e^(a+b) + \sqrt(c) + x^(i) ~~ y = e^{a+b} + \sqrt{c} + x^{(i)}
y = A^-1 B^-T + e^-x ~~ y = A^{-1} B^{-T} + e^{-x}
y = 2^16 + x^10 + 2^23^2 + s^22\pi ~~ y = 2^{16} + x^{10} + 2^{2} 3^{2} + s^{2} 2\pi
y = \sum_i=1^n a_ij ~~ y = \sum_{i=1}^n a_{ij}
y = x^- z + p_ik ~~ y = x^{-} z + p_{i} k
y = 2x, where \ x = 3t ~~ y = 2x, \text{ where } x = 3t
y = 6t \ for \ all \ t > 0 ~~ y = 6t \text{ for all } t > 0
y = \cases{x & if \ x > 0 \cr 0 & otherwise} ~~ y = \cases{x & x > 0 \cr 0 & \text{else}}
y &= a + b && (expand) \\ &= b + a \qquad by \ symmetry ~~ y = a + b = b + a
y = ax + by \quad (since \ a = b) ~~ y = a x + b y
ax = c, \quad by = d ~~ a x = c, \quad b y = d
y = \int\int u \quad dudv ~~ y = \int\int u \, du \, dv
y = a + \quad bias ~~ y = a + \mathrm{bias}
y = trAB^T + det A + tr \Sigma ~~ y = \mathrm{tr}\,AB^T + \det A + \mathrm{tr}\,\Sigma
y = tr + t r A ~~ y = t\,r + t\,r\,A
y = \frac{dLoss}{d net_1} ~~ y = \frac{d\,\mathrm{Loss}}{d\,\mathrm{net}_1}
y = \sum_{1 \le i,j \le n} a_{ij} ~~ y = \sum_{i=1}^n \sum_{j=1}^n a_{ij}
y = \frac{\partial^2 E}{\partial u v} ~~ y = \frac{\partial^2 E}{\partial u \partial v}
y = \frac{\partial}{\partial_x} x^2 ~~ y = \frac{\partial}{\partial x} x^2
y = \int_{-\inf}^{+inf} sqrt(u) du ~~ y = \int_{-\infty}^{+\infty} \mathrm{sqrt}(u) du
y = \sum_{m=0}^N {}_N C_m ~~ y = \sum_{m=0}^N \binom{N}{m}
y = \sum_{i \atop i \ne j} a_i ~~ y = \sum_{i, i \ne j} a_i
y = a_1 + \cdot\cdot\cdot + a_N ~~ y = a_1 + \dots + a_N
\mathbf{y} = \pmatrix{a_1 \cr . \cr . \cr a_{N-1} \cr a_N} ~~ \mathbf{y} = \pmatrix{a_1 \cr \vdots \cr a_N}
\mathbf{y} = \pmatrix{a, & b}^T ~~ \mathbf{y} = \pmatrix{a & b}^T
1. \; y = a \quad [3] \\ b) \; z = b \quad (ii) \\ u = c \quad ---(4) ~~ y = a \\ z = b \\ u = c
y = a \quad (A.1) \\ z = b \quad QED ~~ y = a \\ z = b
y = a + \quad (b) \\ z = 1.5 \; b ~~ y = a + b \\ z = 1.5 b
y = \mathbf{A}[i,j] + x[n-1] + u**2 ~~ y = \mathbf{A}_{i,j} + x_{n-1} + u^2
y = c[a+b] + U[0,1] + E[n] ~~ y = c [a+b] + U [0,1] + E [n]
y = \underset{x -> 0}{lim} x ~~ y = \lim_{x \to 0} x
n != 0, \quad n!=m ~~ n \ne 0, \quad n! = m
y = arg min_u u^2 + \text{arg max}_v v ~~ y = \argmin_u u^2 + \argmax_v v
y = \arg\underset{u}{\min} u^2 ~~ y = \argmin_u u^2
y = (u - 1)^+ + \delta(i, j) ~~ y = (u - 1)_+ + \delta_{ij}
y = \hat{u^T} \bar{v^{(i)}} + w^{T*} u ~~ y = \hat{u}^T \bar{v}^{(i)} + w^{*T} u
y = \partial_{uv} u v + \|\mathbf{x}\|_{L1} ~~ y = \partial_v \partial_u u v + \|\mathbf{x}\|_1
y = [x z]'_z ~~ y = \frac{d}{dz} (x z)
""")
def test_is_read_as_meant(typed, meant):
    assert read(typed) == read(meant) != ["unreadable"]


@table(r"""
holds 3 x 4 = 12
fails 3 x 4 = 14
holds 2 \cdot 1e-3 = 0.002
fails 2 \cdot 1e-3 = 0.2
holds 2e-1 = e + e - 1
holds 1\frac{1}{2} + 1 = \frac{5}{2}
doubted (a_1, \dots, a_{N-2}, a_N) (b_1, \dots, b_N)^T = \sum_{i=1}^N a_i b_i
holds \frac{d}{d+1} + \frac{1}{d+1} = 1
holds \mathbf{A}\mathbf{x}\cdot\mathbf{y} = \mathbf{x}\cdot\mathbf{A}^T\mathbf{y}
fails \mathbf{A}\mathbf{x}\cdot\mathbf{y} = \mathbf{x}\cdot\mathbf{A}\mathbf{y}
holds \frac{d}{dx} x^3 + 2x = 3x^2 + 2
fails \frac{d}{dx} x^3 - 2x = 3x^2 + 2
fails \frac{d}{dx} (x^3) + 2x = 3x^2 + 2
guessed \frac{d}{dx} x^3 + c = 3x^2
guessed \frac{d}{dx} (x^3 + 2x) = \frac{d}{dx} x^3 + 2x
holds x^2 + x \Big|_0^1 = 2
fails x^2 + x \Big|_0^1 = 3
holds r(1) + (1 - r)(0) = r
holds 4\frac{1}{2} = 2
fails 2\frac{1}{2} x = \frac{5}{2} x
holds (\mathbf{A} + c\mathbb{1})\mathbf{x} = \mathbf{A}\mathbf{x} + c\mathbf{x}
""")
def test_standing(expected, scope):
    assert standing(scope) == expected


def test_a_label_keeps_its_name():
    (chain,) = lay_out(tokenize(r"y = x \label{eq_(1)_ij}"))
    assert chain.tags == (("eq_(1)_ij",),)
