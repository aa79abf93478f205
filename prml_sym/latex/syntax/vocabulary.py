"""The commands and words that the reader knows, each with the one spelling that it works with."""

from __future__ import annotations

import re

from prml_sym.named_functions import FUNCTIONS


def words(text: str) -> frozenset[str]:
    return frozenset(text.split())


def spellings(table: dict[str, str]) -> dict[str, str]:
    """From each meaning with its spellings, each spelling with its meaning."""
    return {spelling: meaning for meaning, written in table.items() for spelling in written.split()}


GREEK = words(
    r"\alpha \beta \gamma \delta \epsilon \varepsilon \zeta \eta \theta \vartheta \iota \kappa \varkappa "
    r"\lambda \mu \nu \xi \pi \varpi \rho \varrho \sigma \varsigma \tau \upsilon \phi \varphi \chi \psi "
    r"\omega \Gamma \Delta \Theta \Lambda \Xi \Pi \Sigma \Upsilon \Phi \Psi \Omega \ell "
    r"\hbar \triangle \angle \imath \jmath"
)

_FONTS = {
    "bold": r"\mathbf \boldsymbol \bm \textbf \pmb \bold \mathbold \symbf \mathbfit \symbfit",
    "upright": r"\mathrm \operatorname \operatornamewithlimits \mathup \mathtt",
    "text": r"\text \textrm \textnormal \textup \textit \textsf \texttt \textsc \textsl "
    r"\textmd \mbox \hbox \fbox \emph",
    "italic": r"\mathit \mathnormal",
    r"\mathcal": r"\mathcal \mathscr \scr",
    r"\mathbb": r"\mathbb \Bbb \mathds \mathbbm",
    r"\mathsf": r"\mathsf",
    r"\mathfrak": r"\mathfrak \frak",
}
FONTS = spellings(_FONTS)
FONT_SWITCHES = spellings(
    {"bold": r"\bf \boldmath", "upright": r"\rm \tt", "": r"\it", r"\mathcal": r"\cal", r"\mathsf": r"\sf"}
)
ACCENTS = spellings(
    {
        r"\widehat": r"\hat \widehat",
        r"\widetilde": r"\tilde \widetilde",
        r"\overline": r"\bar \overline \widebar",
        r"\vec": r"\vec \overrightarrow",
        r"\underline": r"\underline",
        r"\dot": r"\dot",
        r"\ddot": r"\ddot",
        r"\check": r"\check \widecheck",
        **{accent: accent for accent in (r"\overleftarrow", r"\acute", r"\grave", r"\mathring")},
        r"\breve": r"\breve",
    }
)

SIGNS = spellings(
    {
        "=": r"= \xlongequal",
        ":=": r"\coloneqq \coloneq \Coloneqq \colonequals \triangleq \defeq \doteq \eqdef",
        "=:": r"\eqqcolon \eqcolon \equalscolon",
        "equiv": r"\equiv",
        "!=": r"\ne \neq",
        "<": r"< \lt \lneq \lneqq \ngeq",
        "<=": r"\le \leq \leqslant \leqq \ngtr",
        ">": r"> \gt \gneq \gneqq \nleq",
        ">=": r"\ge \geq \geqslant \geqq \nless",
        "approx": r"\approx \simeq \cong \approxeq \fallingdotseq \risingdotseq \lesssim \gtrsim "
        r"\thickapprox \eqsim \doteqdot \lessapprox \gtrapprox",
        "propto": r"\propto \varpropto",
        "in": r"\in \isin",
        "notin": r"\notin",
        "subset": r"\subset \subseteq \subsetneq",
        "sim": r"\sim \thicksim",
        "succ": r"\succ",
        "succeq": r"\succeq \succcurlyeq",
        "prec": r"\prec",
        "preceq": r"\preceq \preccurlyeq",
        "to": r"\to \rightarrow \longrightarrow \mapsto \longmapsto \leftarrow \gets \xrightarrow "
        r"\longleftarrow \rarr \larr",
        "ll": r"\ll",
        "gg": r"\gg",
        "other": r"\supset \supseteq \supsetneq \ni \nsubseteq \nsim \ncong \asymp \lessgtr \gtrless",
    }
)
_OPPOSITES = {"<": ">=", "<=": ">", ">": "<=", ">=": "<"}
COMPOUND_SIGNS = {
    (":", "="): ":=",
    (r"\colon", "="): ":=",
    (r"\vcentcolon", "="): ":=",
    ("=", ":"): "=:",
    ("=", "="): "=",
    ("<", "="): "<=",
    (">", "="): ">=",
    (r"\not", "="): "!=",
    (r"\not", r"\equiv"): "!=",
    (r"\not", r"\in"): "notin",
    **{(r"\not", typed): _OPPOSITES[kind] for typed, kind in SIGNS.items() if kind in _OPPOSITES},
}
SIGN_KINDS = frozenset(SIGNS.values())
ARROWS = spellings(
    {
        "iff": r"\iff \lrArr \Harr \Leftrightarrow \Longleftrightarrow \leftrightarrow "
        r"\longleftrightarrow \hArr \Updownarrow \xLeftrightarrow",
        "implies": r"\implies \rArr \Rarr \Rightarrow \Longrightarrow \therefore \leadsto "
        r"\rightsquigarrow \Downarrow \xRightarrow",
        "impliedby": r"\impliedby \Leftarrow \Longleftarrow \lArr \xLeftarrow",
        "because": r"\because",
        "and": r"\land \wedge",
        "or": r"\lor \vee",
    }
)

_LATIN_LOOKING = r"\Alpha \Beta \Epsilon \Zeta \Eta \Kappa \Mu \Nu \Rho \Tau \Chi"
SYNONYMS = spellings(
    {
        r"\dots": r"\ldots \cdots \dotsb \dotsc \dotsm \dotsi \dotso \hdots \vdots \ddots \mathellipsis",
        r"\top": r"\intercal",
        "*": r"\ast \star",
        r"\dagger": r"\dag",
        r"\perp": r"\bot",
        r"\neg": r"\lnot",
        r"\wedge": r"\land",
        r"\vee": r"\lor",
        r"\infty": r"\infin",
        r"\langle": r"\lang",
        r"\rangle": r"\rang",
        r"\cdot": r"\cdotp \centerdot \bullet \sdot",
        r"\emptyset": r"\varnothing \empty",
        r"\pm": r"\plusmn",
        r"\int": r"\intop \smallint",
        r"\underbrace": r"\underbracket",
        r"\overbrace": r"\overbracket",
        **{name: rf"\up{name[1:]}" for name in GREEK if name.islower() and name != r"\ell"},
        **dict(zip("ABEZHKMNPTX", _LATIN_LOOKING.split(), strict=True)),
        "|": r"\vert",
        r"\|": r"\Vert \parallel",
        r"\{": r"\lbrace",
        r"\}": r"\rbrace",
        "[": r"\lbrack \[",
        "]": r"\rbrack \]",
        "(": r"\lparen \lgroup",
        ")": r"\rparen \rgroup",
        ":": r"\colon",
        r"\frac": r"\dfrac \tfrac \cfrac \sfrac \nicefrac",
        r"\binom": r"\dbinom \tbinom",
        r"\setminus": r"\backslash \smallsetminus",
        r"\nabla": r"\bigtriangledown \triangledown",
        **{rf"\{name}": rf"\var{name}" for name in ("Gamma", "Delta", "Theta", "Lambda", "Pi", "Sigma")},
        **{rf"\{name}": rf"\var{name}" for name in ("Phi", "Psi", "Omega", "Xi")},
    }
)
CLOSERS = {
    "(": ")",
    "[": "]",
    r"\{": r"\}",
    r"\langle": r"\rangle",
    r"\lfloor": r"\rfloor",
    r"\lceil": r"\rceil",
}
INDEPENDENCE_SIGNS = words(r"\perp \bot \Perp \Vbar \upmodels \indep \independent \ci")
MARKS = words(
    r"\neg \wedge \vee \complement \bigcup \bigcap "
    r"+ - / * ! , ; : . | \| \mid \cdot \times \div \pm \mp \dots \top \dagger \perp \infty \partial \nabla "
    r"\sum \prod \int \forall \exists \setminus \circ \odot "
    r"\oslash \otimes \oplus \cup \cap \emptyset \%"
)

SMALL_SPACES = words(r"\, \! \: \> \thinspace \negthinspace \medspace \negmedspace \negthickspace") | {" "}
WIDE_SPACES = words(r"\; ~ \enspace \enskip \thickspace \space \nobreakspace") | {"\\ ", "\\\n", "\\\t"}
GAPS = words(r"\quad \qquad \hfill \hfil")
SPACES = SMALL_SPACES | WIDE_SPACES | GAPS
SIZES = frozenset(
    f"\\{size}{side}" for size in ("big", "Big", "bigg", "Bigg") for side in ("", "l", "r", "m")
)
INVISIBLE = words(
    r"\displaystyle \textstyle \scriptstyle \scriptscriptstyle \limits \nolimits \nonumber \notag \strut "
    r"\mathstrut \relax \allowbreak \nobreak \displaybreak \xspace \protect \boxed \smash \mathop \mathbin "
    r"\mathord \mathrel \mathopen \mathclose \mathinner \mathclap \mathllap \mathrlap \ensuremath \lefteqn "
    r"\cancel \bcancel \xcancel \small \footnotesize \scriptsize \tiny \normalsize \large \Large \hline "
    r"\LARGE \huge \Huge \centering \hdashline \linebreak \nolinebreak \pagebreak \allowdisplaybreaks "
    r"\footnotemark \rlap \llap \clap \mathmakebox \mathpunct "
    r"\qed \qedhere \Box \square \blacksquare \checkmark \shoveleft \shoveright \MoveEqLeft \noindent \/"
)
INVISIBLE_ARGUMENTS = dict.fromkeys(
    words(
        r"\phantom \hphantom \vphantom \vspace \color \textcolor \colorbox \cancelto \noalign \raisebox "
        r"\stepcounter \refstepcounter \footnote \class \style \href \htmlClass \cssId"
    ),
    1,
) | dict.fromkeys(words(r"\addtocounter \setcounter \rule"), 2)
"""Commands that leave no mark, each with the number of its arguments that leave none either."""

HADAMARD_SIGNS = (r"\odot", r"\circ", "*")
_NORMALISERS = {
    "softmax": "softmax Softmax SoftMax softMax softargmax",
    "logsoftmax": "logsoftmax LogSoftmax logSoftmax LogSoftMax",
    "logsumexp": "logsumexp LogSumExp logSumExp Logsumexp LSE lse",
}
ACTIVATION_WORDS = words(
    " ".join(record.spellings for record in FUNCTIONS.values() if record.activation)
    + " ELU elu SELU selu PReLU LReLU LeakyReLU leakyReLU leakyrelu LeakyRelu hardtanh Hardtanh"
)
"""The last ones have a parameter, so they have no meaning until the text gives them one."""
NETWORK_WORDS = ACTIVATION_WORDS | words(" ".join(_NORMALISERS.values()))
FUNCTION_WORDS = spellings(
    {
        **_NORMALISERS,
        "vec": "vec Vec",
        "rowsum": "rowsum RowSum",
        "colsum": "colsum ColSum",
        **{name: record.spellings for name, record in FUNCTIONS.items() if record.spellings},
        "trace": "Tr tr trace Trace",
        "det": "det Det",
        "var": "var Var",
        "cov": "cov Cov",
        "corr": "corr Corr",
        "diag": "diag Diag",
        **{name: name for name in ("sec", "csc", "cot", "sup", "inf", "lim", "rows")},
        **{name: name for name in ("argmax", "argmin", "sech", "csch", "coth")},
        "arcsin": "arcsin asin",
        "arccos": "arccos acos",
        **{f"ar{name}": f"ar{name} arc{name} a{name}" for name in ("sinh", "cosh", "tanh")},
    }
)
DENSITY_WORDS = spellings(
    {
        "Normal": "Normal Norm Gauss Gaussian MVN",
        "St": "St Student",
        "Gam": "Gam Gamma Ga",
        "Beta": "Beta Bet Be",
        "Bern": "Bern Bernoulli Ber",
        "Bin": "Bin Binomial Binom",
        "Dir": "Dir Dirichlet",
        "Mult": "Mult Multinomial Multi Multinom",
        "U": "Uniform Unif",
        "Cat": "Cat Categorical Multinoulli",
        "Discrete": "Discrete",
        "Poisson": "Poisson Poiss Pois Poi Po",
        "Geom": "Geom Geometric Geo",
        "GeomFailures": "GeomFailures",
        "Expon": "Expon Exponential Expo",
        "ChiSquared": "ChiSquared ChiSquare ChiSq",
        "InvGam": "InvGam InvGamma InverseGamma IGam IGa IG",
        "LogNormal": "LogNormal Lognormal LogNorm LogN",
        "Laplace": "Laplace Lap",
        "Cauchy": "Cauchy",
        "Rayleigh": "Rayleigh",
        "Gumbel": "Gumbel",
        "Wishart": "Wishart Wish Wi",
        "InvWishart": "InvWishart InverseWishart IW",
    }
)
CONSTANT_WORDS = words("const Const constant Constant constants cst cte 定数 常数")
INDEPENDENCE = re.compile(
    r"independent|\bindep\b|not? (depend|involv)|irrelevant"
    r"|依存しない|非依存|[よ依]らない|無関係|[无無][关關]|不依赖|[定常]数項?$|常数项"
)
"""In words that describe the terms which "+ const" would stand for."""
COUNT_SIGN = r"\#"
MODULUS_WORDS = words("mod modulo")
SCALE_WORDS = words("hundred thousand million billion trillion percent 百 千 万 億 亿 兆")
SCRIPT_WORDS = words("MN CN GP DP NG NW NIG NIW TN KL")
"""Read as words when they are set in script capitals."""
SIDE_WORDS = words("LHS RHS")
WORD_COMMANDS = words(
    r"\log \ln \exp \sin \cos \tan \sec \csc \cot \sinh \cosh \tanh \coth \arctan \arcsin \arccos \det \max "
    r"\min \sup \inf \lim \limsup \liminf \lg \arg \Pr \dim \ker \argmax \argmin "
    r"\tr \Tr \diag \var \cov \erf \sgn \rank "
    r"\softmax \sigmoid \relu \ReLU \softplus \logit \logsumexp"
)
BARE_WORDS = words("exp log ln sin cos tan tanh sinh cosh const constant logit argmax argmin") | {
    name for name in NETWORK_WORDS if len(name) > 5 or name.lower() in ("relu", "gelu", "silu")
}
"""Read as words even when typed as a run of italic letters."""
BARE_CALLS = words("vec LSE tr Tr det var Var cov Cov diag max min erf sign KL Pr St sqrt abs Log Ln") | (
    frozenset(DENSITY_WORDS) - words("Be Po Wi IG IW IGa")  # These may be products.
)
"""The same, but only before a bracket."""
BARE_OPERATORS = words("var Var cov Cov max min sup inf lim SS")
"""The same, before a subscript."""
