"""What the prose round a formula says it is for, in English, Japanese and Chinese.

Only the formula's own sentence counts, and the cue nearest to it wins. A cue never makes a step hold: it
decides whether a relation that does not hold by itself is a premise or a claim.
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

from prml_sym.documents.model import Formula
from prml_sym.latex.syntax.layout import source_text

Voice = Literal["define", "where", "assume", "case", "quote", "result", "goal", "mentioned", "plain"]

_LONGEST_SENTENCE = 500
_FORMULAS_IN_A_TRAIL = 8
_MATH = "\N{OBJECT REPLACEMENT CHARACTER}"


def _words(english: str, other: str = "") -> re.Pattern[str]:
    return re.compile(rf"\b(?:{english})\b" + (f"|{other}" if other else ""), re.IGNORECASE)


_LEADS: dict[Voice, re.Pattern[str]] = {
    "define": _words(
        r"let(?!(?:'s| us) (?!define|denote|write|set))|letting|defin(?:e[sd]?|ing)(?: (?:by|as))?|denot\w+"
        r"|introduc\w+|consider(?:ing)?|substitution|change of variables?|we (?:set|put|write|take|choose)",
        "定义|[令记设取]",
    ),
    "where": _words(
        r"where|here|in which|(?<!equivalent )with(?=\W*$)", "ただし|但し|ここで|ここに|なお|其中|这里|此处"
    ),
    "assume": _words(
        r"assum\w+|suppos\w+|such that|satisf\w+|subject to|constraints?|conditions?|provided|fact that"
        r"|requir\w+|impos\w+|(?:since|because)(?=\W*$)",
        "仮定|制約|条件|假设|假定|满足|约束|由于|因为",
    ),
    "case": _words(r"if|when(?:ever)?|for(?=\W*$)", "如果|[若当]"),
    "quote": _words(
        r"recall\w*|remember|know that|known|by definition|according to|(?:using|use(?: of)?)(?=\W*$)"
        r"|identity|formula|theorem",
        "根据|已知|回顾",
    ),
    "result": _words(
        r"therefore|hence|thus|so(?! that)|then|obtain\w*|gets?|giv(?:es|ing)|yield\w*|find|becomes?|follows"
        r"|ha(?:ve|s)(?! (?:defined|introduced|denoted|set|written|put)\b)|impl(?:y|ies)|leads?|see"
        r"|(?<=[a-z] )solutions?|solving|express(?:ed)?|equivalent(?:ly)?|(?:re)?writt?en|rewrit\w+|reduces?"
        r"|simplif\w+|arrive|conclude|means|finally|result|shows|prov(?:es|ed)|showed|notice|reach",
        "よって|したがって|従って|ゆえに|故に|すると|すれば|つまり|すなわち|以上|これより|から|より|だから"
        "|両辺を|两边"
        "|因此|所以|于是|从而|可得|得到|可知|[故则即得有]",
    ),
    "goal": _words(
        r"(?:want|need|wish|have|going|aim|suffices|remains|enough|goal is) to (?:show|prove|verify)"
        r"|(?:will|shall|must|'ll) (?:show|prove|verify)",
        "示したい|示すべき|要证|需证|欲证",
    ),
}
_TRAILS: dict[Voice, re.Pattern[str]] = {
    "plain": re.compile(r"^\s*(?:is|are|will)\b"),  # "Hence the kernel ... is valid" names the formula.
    "goal": re.compile("を示[せす]|証明(?:せよ|する|しな)|導け|導出せよ|確かめよ|確認せよ"),
    "define": re.compile(
        "と[お置][くきいけ]|と(?:する|して|した|し[,、]|すれ|しま|しよう)|[とで]定[義め]|と表記|と略記"
    ),
    "mentioned": re.compile(r"^[\s,]*(?:if|when(?:ever)?|otherwise)\b"),
    "assume": re.compile("[とを]仮定|を満た|の[も下]とで|の下で|を課|なので|だから|であるから"),
    "case": re.compile("の(?:とき|時|場合)|ならば?|を代入"),
    "quote": re.compile("であった|だった|で与えられ|を(?:用い|使|利用)"),
    "result": re.compile("[をが]得|と[な成][るりっ]|が成り立|が[わ分]か|と書け|と表せ|が従|と求|が示"),
}
_ORDER = _words(r"show|prove|verify|derive|deduce|demonstrate|confirm", "证明|验证|推导")
_SUPPLIED = re.compile(
    r"(?:using|use of|use|from|applying|defined (?:by|in|as)|starting (?:from|with))\b"
    r"(?:(?!\b(?:to|that)\b).)*$",
    re.IGNORECASE | re.DOTALL,
)
_REASON = _words("since|because", "ので|ことから")
_WITH = re.compile(r"[\s,]*(?:with|for|using)(?:\s+[\w-]+){1,4}\s*")
_CITING = _words(r"(?:since|because|us(?:e|ing)|by|as)(?=\W*$)", r"(?:由于|因为|利用)\W*$")
_CITED = re.compile(r"\s*(?:なので|だから|であるから|より|を(?:用い|使|利用))")
_CLOSED_CLAUSE = re.compile(
    rf"(?:\b(?:[Ss]ince|[Bb]ecause|[Aa]ssuming|[Pp]rovided)(?: that)?|由于|因为)\s*{_MATH}[=<]"
    rf"(?:\s*(?:and|,|和|且)\s*{_MATH}[=<])*\s*[,:\N{{FULLWIDTH COMMA}}]?\s*$"
)
"""As in "Since $a > 0$,": the reason has been given, and the display is what follows from it."""
_BOUND = re.compile(r"[<>]|\\(?:[lg]eq?|[lg]t|neq?|in|succ(?:eq)?)(?![a-zA-Z])")
_HEDGE = _words(
    r"typo|misprint|errat(?:um|a)|tempting|(?:is|are|was)(?: of course| clearly)? (?:false|wrong|incorrect)"
    r"|(?:drop|ignor|omit|neglect|discard)\w*(?: \w+){0,3} (?:constants?|terms?|factors?)"
    r"|up to (?:an? )?\w* ?constants?",
    "誤植|は誤り|定数(?:項|倍)?を(?:無視|除|省)|笔误|印刷错误|(?:去掉|忽略|省略|略去)常数",
)
_CONTRAST = _words(r"while|whereas|instead|alternatively|another|the other|otherwise", "一方|代わりに|另一")
_SPENDABLE = ("define", "where", "case")
_SPENT = re.compile(rf"{_MATH}=(?!.*(?:\band|[、と和]|及び|および)\s*$)", re.DOTALL)
_IS_SUBJECT = re.compile(r"[\s)]*(?:satisf|is\b|are\b|can\b|leads|has\b|with respect)")
_POINTS_AHEAD = re.compile("以下|下記|次[の式]|如下|follow")
_GOES_ON = re.compile(r"[\s,、]*(?:$|[a-z(ぁ-ゖ])")
_STATIONARY = _words(
    rf"(?:to|is|be|equals?|at) (?:zero|0|{_MATH}0)|vanish\w*|stationary|critical"
    r"|(?:maxim|minim|optim|extrem)\w+",
    rf"(?:0|ゼロ|零)\s*(?:と|に)|最[大小尤適]|[極极][値值大小]|停留|驻点|(?:为|等于)\s*{_MATH}?(?:0|零)",
)
_SENTENCE_END = re.compile(
    r"(?<!\bi\.e)(?<!\be\.g)(?<!\b[Ee]q)(?<!\bcf)(?<!w\.r\.t)[.!?](?=\s+[^\sa-z]|\s*$)"
    "|[。\N{FULLWIDTH FULL STOP}\N{FULLWIDTH EXCLAMATION MARK}\N{FULLWIDTH QUESTION MARK}]"
)
_OPENS_SENTENCE = re.compile(r"\s*(?:\\\w+(?:\{[^}]*\})*\s*)*[A-Z]")
_REFERENCE = re.compile(
    r"\\(?:eq|c|auto)?ref\s*\{([^}]*)\}"
    r"|[(\N{FULLWIDTH LEFT PARENTHESIS}]\s*((?:[A-E]\.)?\d+(?:\.\d+)*\*?|\*+)\s*(?:\\right\s*)?"
    r"[)\N{FULLWIDTH RIGHT PARENTHESIS}]"
)
_ONLY_REFERENCES = re.compile(rf"(?:{_REFERENCE.pattern}|\\left|[\s(),~])+")


@dataclass(frozen=True)
class Cues:
    voice: Voice = "plain"
    explains: bool = False
    """It stands in a "where ..." clause, and so also belongs to the display before it."""
    stationary: bool = False
    """The sentence, or the one before, speaks of a derivative that vanishes or of an optimum."""
    named: bool = False
    """The sentence goes on with a verb, so the formula is a thing that it speaks of, and not a result."""
    supposes: bool = False
    """Its sentence states a hypothesis, whatever the nearest cue is."""
    gives_reason: bool = False
    """It is cited for what follows, after "since" or "we use", and is not supposed."""
    hedged: bool = False
    """Its sentence says that it is wrong, or that it leaves something out."""
    contrasts: bool = False
    """It is offered as the other of two things."""
    references: tuple[str, ...] = ()
    lead: str = ""
    trail: str = ""


def read_cues(formulas: Sequence[Formula]) -> list[Cues]:
    """The cues of each of a scope's formulas."""
    found = []
    sentence = earlier = ""
    since_display = 0
    for number, formula in enumerate(formulas):
        if number and not formulas[number - 1].inline and _OPENS_SENTENCE.match(formula.before):
            sentence, since_display = "", 0
        *finished, rest = _SENTENCE_END.split(formula.before + _MATH)
        if finished:
            earlier, sentence, since_display = _last(sentence, finished), "", 0
        sentence += rest[:-1]
        since_display = max(0, since_display - max(0, len(sentence) - _LONGEST_SENTENCE))
        sentence = sentence[-_LONGEST_SENTENCE:]
        trail = _trail(formulas[number : number + _FORMULAS_IN_A_TRAIL])
        if not formula.inline and not _GOES_ON.match(formula.after):
            trail = ""
        if not formula.inline and not sentence.strip() and _POINTS_AHEAD.search(last := earlier[-40:]):
            found.append(_cues(formula, earlier, earlier, last, ""))
        else:
            found.append(_cues(formula, sentence, sentence[since_display:], trail, earlier))
        sentence += _stand_in(formula)
        if not formula.inline:
            earlier, sentence = "", "" if _ends_sentence(formula) else sentence
            since_display = len(sentence)
    return found


def wanted_references(formulas: Sequence[Formula]) -> set[str]:
    """The equations that the problem asks the reader to show, by the names it cites them under."""
    prose = "".join(f.before + _stand_in(f) for f in formulas if f.statement)
    prose += next((f.before for f in formulas if not f.statement), formulas[-1].after if formulas else "")
    wanted = set()
    for sentence in _SENTENCE_END.split(prose):
        for reference in _REFERENCE.finditer(sentence):
            lead, trail = sentence[: reference.start()], sentence[reference.end() :]
            last = not _REFERENCE.search(trail)
            asked = _is_asked(lead) and not _IS_SUBJECT.match(trail)
            if asked or (last and _TRAILS["goal"].search(trail) and not _TRAILS["quote"].search(trail)):
                wanted.add(reference[1] or reference[2])
    return wanted


def references_in(text: str) -> tuple[str, ...]:
    return tuple(match[1] or match[2] for match in _REFERENCE.finditer(text))


def _last(begun: str, finished: list[str]) -> str:
    return (finished[-1] if len(finished) > 1 else begun + finished[0])[-_LONGEST_SENTENCE:]


def _is_asked(lead: str) -> bool:
    orders = list(_ORDER.finditer(lead))
    return bool(orders) and not _SUPPLIED.search(lead, orders[-1].end())


def _stand_in(formula: Formula) -> str:
    """A formula within its sentence. Its equation numbers, a bare 0 and a relation sign show."""
    text = source_text(formula.tokens[:80]).strip() if formula.inline else ""
    if _ONLY_REFERENCES.fullmatch(text):
        return text
    return _MATH + (
        "0" if text in ("0", r"\mathbf{0}") else "=" if "=" in text else "<" * bool(_BOUND.search(text))
    )


def _ends_sentence(formula: Formula) -> bool:
    text = re.sub(
        r"\\(?:tag|label)\*?\s*\{[^}]*\}|\\end\{\w+\}|\\[\\ ,]|\s", "", source_text(formula.tokens[-80:])
    )
    return text.endswith((".", "。")) and not text.endswith(r"\right.")


def _trail(formulas: Sequence[Formula]) -> str:
    """The rest of the first formula's sentence, as far as the next display that has words before it."""
    text = "" if _ends_sentence(formulas[0]) else formulas[0].after[:_LONGEST_SENTENCE]
    for formula in formulas[1:] if not _ends_sentence(formulas[0]) else ():
        if _SENTENCE_END.search(text + _MATH) or (not formula.inline and len(text.strip()) > 3):
            break
        text += (_stand_in(formula) if formula.inline else "") + formula.after[:_LONGEST_SENTENCE]
    return _SENTENCE_END.split(text)[0]


def _cues(formula: Formula, lead: str, own_lead: str, trail: str, earlier: str) -> Cues:
    before = sorted(_matches(_LEADS, lead))
    after = sorted((start, voice) for _, start, voice in _matches(_TRAILS, trail))
    voices = [voice for *_, voice in before]
    voice: Voice = after[0][1] if after else voices[-1] if voices else "plain"
    if voice == "goal" and voices[-1:] in (["where"], ["case"]) and len(lead) - before[-1][0] < 4:
        voice = voices[-1]
    clause = [v for v in voices if v in ("where", "result", "goal")]
    if formula.inline and _WITH.fullmatch(own_lead) and own_lead != lead and voice == "plain":
        voice, clause = "where", ["where"]
    if not (formula.inline or after) and voice in _SPENDABLE and _SPENT.search(lead, before[-1][0]):
        voice, clause = "plain", []  # In "let a = b: ...", the cue is for the inline formula.
    concludes = not (formula.inline or after) and bool(_CLOSED_CLAUSE.search(own_lead))
    if concludes:
        voice, clause = "result", []
    if formula.statement and _is_asked(lead) and voice not in ("where", "case", "define"):
        voice = "goal"
    elif formula.statement and voice == "result":
        voice = "goal" if any(v == "goal" for _, v in after) else "plain"
    return Cues(
        voice=voice,
        explains=clause[-1:] == ["where"] and voice not in ("result", "goal"),
        stationary=bool(_STATIONARY.search(f"{earlier} {lead} {trail if after else ''}")),
        named=bool(_TRAILS["plain"].match(trail)),
        supposes=not concludes and bool(_LEADS["assume"].search(own_lead) or _REASON.search(own_lead)),
        gives_reason=bool(_CITING.search(own_lead) or _CITED.match(trail)),
        hedged=bool(_HEDGE.search(f"{own_lead} {trail}")),
        contrasts=bool(_CONTRAST.search(own_lead)),
        references=references_in(own_lead),
        lead=lead,
        trail=trail,
    )


def _matches(patterns: dict[Voice, re.Pattern[str]], text: str) -> Iterator[tuple[int, int, Voice]]:
    """Sorted, the last ends last and, of those that end together, is the longest."""
    for voice, pattern in patterns.items():
        for match in pattern.finditer(text):
            yield match.end(), match.start() if patterns is _TRAILS else -match.start(), voice
