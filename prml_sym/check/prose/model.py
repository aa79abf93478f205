"""What a scope's words say, as values. Formulas are numbered from 0, inline ones included."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal

Voice = Literal["define", "where", "assume", "case", "quote", "result", "goal", "plain"]
"""The cue nearest to a formula."""

Signal = Literal[
    "general",  # Offered as true for all values: "for any x", "in general", "the identity", "recall that".
    "computed",  # Got by working something out: "expanding", "if we multiply out", "its gradient is".
    "reason",  # Cited for what follows or precedes: "since A = B", "using A = B".
    "cited",  # Brought from elsewhere: "recall that", "we saw in section 2 that".
    "imposed",  # Required of its symbols: "subject to", "such that", "must satisfy", "we seek x with".
    "apart",  # Inline, where it explains no display.
    "universal",  # Its sentence opens with "every".
    "so_that",  # After a "such that" which may mean "so that".
    "obeyed",  # Said to be satisfied, in a sentence that supposes and requires nothing.
    "criterion",  # What a word is to mean: "we call f convex if".
    "to_solve",  # An equation to be solved, or one that marks out a set: "the points with", "find all".
    "denied",  # Shown as false, doubted or asked: "a common mistake", "true or false?", "a typo".
    "reductio",  # Supposed for the sake of a contradiction.
    "counterfactual",  # Drawn from such a supposition in words alone, or the absurdity itself.
    "choice",  # One value that will do, of perhaps many: "we may take", "it suffices to set", "is met by".
    "alternative",  # One of the values that a symbol takes: "t = 0 or 1", "between a = 0 and 1".
    "located",  # A place, where its sentence goes on to no formula: "it vanishes at x = 1".
    "paired",  # It is joined to an earlier relation of its sentence: "t = 1 for cats and t = 0 for dogs".
    "stationary",  # This sentence or the last sets a derivative to zero, or speaks of an optimum.
    "zeroed",  # Its own sentence sets something to zero.
    "mild",  # Its cue for a result may as well bring in a definition: "we have", "then", "written as".
    "maximum",
    "minimum",
    "update",  # An assignment: "in each iteration we set", "is updated as".
    "fresh",  # Another model, example or definition: "instead", "now define", "second example".
    "named",
    "signed",  # A thing that the sentence goes on to speak of: "the kernel ... is valid".
    "qualified",  # It holds only in a case that the sentence goes on to name: "... if i = j".
    "substituted",  # It is put into something else: "substituting x = 2t into".
    "modelled",  # Its sentence says how data arise: "the regression model", "the observations follow".
    "likelihood",  # Its sentence names a likelihood.
    "log_likelihood",
    "cross_entropy",
    "m_step",
    "other_objective",  # More or less than the maximum of Q is sought: "with a prior", "one gradient step".
    "density",  # Its sentence names a density or a mass function.
    "other_total",  # What it names need not add up to 1 over the usual range: "unnormalised", "truncated".
    "of_the_model",  # "The likelihood is", with no word that makes it some other one.
    "negated",  # "The negative log-likelihood".
    "truncated",  # True only to some order, or for small or large values.
    "drops_constants",  # The sentence says that constant terms or factors are left out.
]


@dataclass(frozen=True)
class Cues:
    voice: Voice = "plain"
    signals: frozenset[Signal] = frozenset()
    explains: bool = False
    """It stands in a "where ..." clause, and so also belongs to the display before it."""
    until: int | None = None
    """The last formula for which it holds, if it is a hypothesis: the end of its case, example, part,
    reductio, or theorem and proof. None for the end of the scope."""
    passage_end: int | None = None
    """The same for a definition, which outlives a case or a part, but not an example or a proof.
    It is `until` for an equation that gives a value or marks out its case."""
    sure_until: int | None = None
    """After this formula the text may have moved on from what this one says, or from what is said of it."""
    theorem: range | None = None
    """For a formula in the statement of a theorem, lemma or claim: the formulas of its proof, if any."""
    references: tuple[str, ...] = ()
    """The equations that its sentence cites before it, by label or number."""
    later_references: tuple[str, ...] = ()
    variables: tuple[int, ...] = ()
    """The inline formulas that name its variable: "with respect to $w$", "as a function of $a$ and $b$"."""


Property = Literal[
    "real", "positive", "nonnegative", "negative", "nonpositive", "nonzero", "integer", "natural",
    "binary", "sign", "probability", "scalar", "vector", "row", "matrix", "square", "rectangular",
    "symmetric", "definite", "semidefinite", "orthogonal", "idempotent", "diagonal", "invertible",
    "unit", "random", "constant", "independent", "dependent", "function", "depends", "arbitrary",
    "slope", "softmax", "softmax_of", "tanh", "relu", "elementwise", "basis", "ones", "onehot", "stochastic",
    "index", "logistic", "complex", "operator", "set", "named", "signed", "trait", "gloss", "distributed",
    "unknown",
]  # fmt: skip
"""`real` is any real value, of either sign. `arbitrary` is "any", "every" or "for all". `named` is a role
that confines nothing, as "the weights" or "the learning rate". `signed` is such a role that may well
be negative, as "the angle". `unknown` is any description that is not
understood, and may confine the symbol or give it a meaning. `distributed` is the same, but bears only on
moments and probabilities. `trait` and `gloss` are what a `Trait` and a `Gloss` come to."""


@dataclass(frozen=True)
class Description:
    """Something that words say of symbols: "let $A$ and $B$ be symmetric matrices" gives two."""

    subjects: tuple[int, ...]
    """The inline formulas that it is about. One may list several symbols, as $a, b$ does."""
    property: Property
    stance: Literal["stated", "denied", "wanted"]
    """`denied` is also "we do not assume" and "it is not known whether". `wanted` is to be shown."""
    until: int | None
    text: str
    """The author's words, to quote in a message."""
    objects: tuple[int, ...] = ()
    """For `depends`: the inline formulas that name the variables. For `slope`: those that say which."""
    strange: tuple[int, ...] = ()
    """The places in the text of those of its words that may say more than its kind."""


@dataclass(frozen=True)
class Gloss:
    """A phrase that stands for a formula: "X has mean m", "the inverse B of A"."""

    kind: str
    """A key of the tables `gloss_noun`, `gloss_adjective` and `gloss_complement`."""
    subjects: tuple[int, ...]
    objects: tuple[int, ...]
    """The inline formulas that it is taken of."""
    values: tuple[str, ...]
    """In LaTeX, whether they were typed so or spelt out."""
    span: range
    """In the text, with its subject."""
    phrase: range
    until: int | None
    text: str
    is_hedged: bool
    """It is worded as a conclusion, or holds only given something else, or in a limit."""


Topic = Literal[
    "complex", "modular", "integer_division", "units", "norm", "notation", "elementwise", "superscript",
    "under_operator", "truncated", "summation", "cross_product", "measure", "data_property", "singular",
    "entrywise", "broadcast", "softmax_rows", "softmax_columns", "row_major", "surrogate", "batch_mean",
    "antiderivative", "rounding", "log_base", "row_vectors", "lying", "column_gradients", "row_gradients",
    "deviation", "independent_data", "independence", "normalised", "signs", "spectral_norm", "frobenius_norm",
    "degrees", "unknown",
]  # fmt: skip
"""`notation` redefines a bracket or an operator. `measure` says that a distribution depends on a parameter.
`data_property` confines symbols that it does not name: "the features are binary". `independence`,
`normalised` and `signs` are the like, but bear only on some formulas. `singular` says that a
matrix has no inverse. `antiderivative` says that an integral with no limits is one.
`independent_data` makes a likelihood a product.
`unknown` is a setting that is not understood: "in the max-plus semiring"."""


@dataclass(frozen=True)
class Convention:
    """Words that change what formulas mean, and name no symbol."""

    topic: Topic
    first: int
    until: int | None
    text: str
    base: int | None = None
    """For `log_base`, if the words leave no doubt of it."""


@dataclass(frozen=True)
class Trait:
    """Something that words say of a function or a matrix: that it is convex, or what its eigenvalues are."""

    kind: str
    """A key of the table `trait`."""
    subjects: tuple[int, ...]
    """The inline formulas that the words stand beside."""
    near: tuple[int, ...]
    """Those of its sentence, the likeliest to name the function or the matrix first."""
    constant: int | None
    """The L of "L-smooth"."""
    domain: int | None
    is_restricted: bool
    """It is said only of a set, which `domain` may name, or only locally."""
    sentence: range
    until: int | None
    text: str


@dataclass(frozen=True)
class Prose:
    cues: tuple[Cues, ...]
    """One for each formula."""
    descriptions: tuple[Description, ...] = ()
    conventions: tuple[Convention, ...] = ()
    wanted: frozenset[str] = frozenset()
    """The equations that the problem asks the reader to show, by the names it cites them under."""
    traits: tuple[Trait, ...] = ()
    plain: frozenset[int] = frozenset()
    """The formulas of the sentences that have no strange word beyond those of the traits."""
    glosses: tuple[Gloss, ...] = ()
