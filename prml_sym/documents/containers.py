"""Shows theorems, proofs, examples and other boxes in the prose, in the same way for every format."""

from __future__ import annotations

import re
from collections.abc import Iterator

from prml_sym.documents import headings
from prml_sym.documents.events import RUN_IN_LEVEL, Heading

_SPELLINGS = {
    "Theorem": "theorem thm theo 定理",
    "Lemma": "lemma lem 補題 引理",
    "Proposition": "proposition prop prp property 命題 命题",
    "Corollary": "corollary cor coro corol 系 推论",
    "Claim": "claim clm fact observation criterion",
    "Conjecture": "conjecture cnj conj",
    "Definition": "definition def defn defi dfn 定義 定义",
    "Assumption": "assumption asm assump axiom hypothesis hyp 仮定",
    "Example": "example exm exmp exa eg 例",
    "Counterexample": "counterexample",
    "Remark": "remark rem rmk",
    "Algorithm": "algorithm alg",
    "Proof": "proof pf 証明 证明",
    "Solution": "solution sol soln answer 解答",
    "Exercise": "exercise exr exer ex problem prob homeworkproblem",
}
_KINDS = {spelling: kind for kind, spellings in _SPELLINGS.items() for spelling in spellings.split()}
_ASIDES = (
    "note",
    "tip",
    "hint",
    "important",
    "warning",
    "caution",
    "danger",
    "attention",
    "error",
    "question",
)
_UNTITLED = (*_ASIDES, "seealso", "figure", "only", "container", "class", "rst-class", "grid")
_DECORATED = re.compile(r"(?:prf:|proof:|ad-|callout-|my|\w(?=proof))?(.*?)(?:-start|-end|env|box|\*)?")
_FIRST_WORD = re.compile(r"[^\W\d]+")


def _bare(name: str) -> str:
    match = _DECORATED.fullmatch(name.lower())
    return match[1] if match else name


def kind_of(name: str, title: str = "") -> str | None:
    """A box with no kind of its own, such as a dropdown, may have one in its title."""
    title = headings.plain_title(title)
    word = _FIRST_WORD.match(title)
    titled = _KINDS.get(word[0].lower()) if word else None
    return _KINDS.get(_bare(name)) or (
        titled if titled != "Exercise" or headings.poses_problem(title) else None
    )


def takes_title(directive: str) -> bool:
    """Whether the words after a directive's name are a title, and not the start of its text or a setting."""
    return directive not in _UNTITLED


def opening(name: str, title: str = "") -> Iterator[str | Heading]:
    kind, title = kind_of(name, title), headings.plain_title(title)
    if name.endswith("-end"):  # A pair of empty directives may stand round the text.
        return
    if headings.is_title(title.rstrip("."), first=False):
        yield Heading(title, RUN_IN_LEVEL)
    elif kind == "Exercise":
        numbered = f"Exercise {title}"
        yield Heading(numbered if headings.exercise_named(numbered) else kind, RUN_IN_LEVEL)
    elif kind in ("Proof", "Solution"):
        yield Heading(f"{kind}.", RUN_IN_LEVEL)
    elif kind is None and (title or _bare(name) in _ASIDES):
        yield f"\n\n{title.rstrip('.') or _bare(name).capitalize()}."
    yield _mark("begin", kind)


def closing(name: str, title: str = "") -> str:
    return _mark("end", None if name.endswith("-start") else kind_of(name, title))


def edge(name: str, begins: bool) -> Iterator[str | Heading]:
    """Of a LaTeX environment that has no title."""
    if kind_of(name):
        yield from opening(name) if begins else [closing(name)]


def _mark(side: str, kind: str | None) -> str:
    environment = "proof" if kind == "Solution" else (kind or "").lower()
    return f"\n\n\\{side}{{{environment}}}\n\n" if environment else "\n\n"
