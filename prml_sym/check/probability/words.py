"""What English prose says of a distribution. Each formula stands in the text as its number in brackets."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from prml_sym.documents.model import Formula
from prml_sym.latex.syntax.layout import source_text

_ONE = r"⟦\d+⟧"
_LIST = rf"{_ONE}(?:(?:,|,? and) {_ONE})*"
_NOUNS = (
    r"(?:two |three |the |any )?(?:discrete |continuous |binary )?(?:random variables|variables"
    r"|events|samples|observations)"
)
_IID = r"i\.?i\.?d\.?|independent(?:ly)? and identically distributed"
_INDEPENDENT = (
    rf"(?P<how>(?:(?:conditionally|mutually|statistically|marginally|pairwise"
    rf"|all) )*)(?P<iid>{_IID}|independent(?:ly)?)(?: \((?:{_IID})\))?"
)
_GIVEN = (
    rf"(?:,? (?:given|conditioned on|conditional on|once we know) (?:(?:the|its|their) "
    rf"(?:\w+ ){{1,2}})?(?P<given>{_LIST}))?"
)
_UNREAD = r"(?!,? (?:of|given|condition\w+|once|when|if|only|within)\b)"
_VERB = r"(?:are|be|is)(?: assumed(?: to be)?| drawn| sampled)?"
_INDEPENDENCES = (
    rf"(?P<left>{_LIST}) {_VERB} {_INDEPENDENT} of (?P<right>{_LIST})(?!,? and\b){_GIVEN}{_UNREAD}",
    (
        rf"(?P<left>{_LIST}) {_VERB} {_INDEPENDENT}(?!\w)(?: {_NOUNS})?+(?: of (?:each other"
        rf"|one another))?{_GIVEN}{_UNREAD}"
    ),
    rf"{_INDEPENDENT} {_NOUNS},? (?P<left>{_LIST}){_GIVEN}{_UNREAD}",
)
_GIVEN_FIRST = re.compile(
    rf"(?:given|conditioned on|conditional on) (?:the (?:\w+ ){{1,2}})?({_LIST}),(?: the(?: \w+){{1,2}})? $",
    re.I,
)
_DENIED = (
    r"\b(?:not|no|cannot|never|neither|nor|without|false|wrong\w*|incorrect\w*|mistak\w+|fail\w*)\b|n['’]t"
)
_NOT_ASSERTED = re.compile(
    rf"{_DENIED}|\b(?:whether|unless|would|were|might|may|could|seems?|show|prove|verify|check|test|want|wish"
    r"|determine|decide|ask\w*|claims?|tempt\w+|naive\w*ly|pretend\w*|hardly|rarely|seldom|unlikely|doubt\w*"
    r"|contradiction|error|drop\w*|relax\w*|non-\w*Markov\w*)\b|\?|non-$",
    re.I,
)
_TAKEN_BACK = re.compile(
    r"^[^.;⟦]{0,24}?\b(?:is (?:false|wrong|not)|does not|fails|cannot|no longer)\b", re.I
)
_CONCLUDED = re.compile(
    r"\b(?:so|thus|hence|therefore|then|that is|i\.e\.|means|shows?|conclude|implies|follows)\b", re.I
)
_IN_A_CASE = re.compile(r"\b(?:if|when|whenever|in the (?:special )?case|for independent)\b", re.I)
_OUT_OF_A_CASE = re.compile(r"\b(?:in general|generally|otherwise|but|however|if not)\b", re.I)
_MODELS = {
    "hidden": (
        r"hidden Markov|\bHMMs?\b|state[- ]space model|linear dynamical system|Kalman filter|Bayes"
        r"(?:ian)? filter"
    ),
    "second order": r"second[- ]order Markov",
    "chain": (
        r"(?<!hidden )(?<!second-order )(?<!second order )Markov(?:ian)? (?:chain|property|process"
        r"|assumption)|\b(?:is|be) Markov(?:ian)?\b"
    ),
    "homogeneous": r"(?<!in)homogeneous",
    "binary": r"\b(?:binary|two)[- ](?:class|label|outcome|response|target)|\b(?:two|2) classes",
}
_OTHER_MODELS = re.compile(
    (
        r"autoregressive (?:HMM|hidden)|input[- ]output|factorial|switching|semi-Markov|(?:higher"
        r"|third|th)[- ]order"
    ),
    re.I,
)
_ANOTHER = (
    r"\b(?:another|different|second|third|next|new|other) (?:graph|model|network|example|structure)"
    r"|\b(?:now|next|finally),? (?:we )?consider|consider (?:now|next|instead)|\b(?:drop|relax) th\w+ assum"
)
_PERHAPS_ANOTHER = r"\bfig(?:ure|\.)|\binstead\b|\bconsider\b|\bremov|\bdelet|\brevers|\balso assum|\bfurther"
_OWNER = rf"(?P<left>{_ONE})(?:(?!⟦)[^.;]){{0,70}}?"
_MEAN, _SPREAD = r"(?:mean|expectation|expected value)", r"(?P<kind>variance|standard deviation)"
_PROPERTIES = {
    "mean": rf"{_OWNER}\b(?:with|has|have|of|having)(?: a| the| finite)* {_MEAN} (?P<right>{_ONE})",
    "spread": (
        rf"{_OWNER}\b(?:with|has|have|of|having)(?:(?: a| the| finite)* {_MEAN}(?: {_ONE})? and)?(?: a"
        rf"| the| finite)* {_SPREAD} (?P<right>{_ONE})"
    ),
    "cdf": rf"{_OWNER}\b(?:distribution function|c\.?d\.?f\.?),? (?P<right>{_ONE})",
    "cdf of": (
        rf"(?P<right>{_ONE})(?:(?!⟦)[^.;]){{0,60}}?\b(?:distribution function|c\.?d\.?f\.?) of (?:a "
        rf"|the )?(?:\w+ ){{0,3}}(?P<left>{_ONE})"
    ),
    "uniform": (
        rf"(?P<left>{_ONE}) (?:is|be) (?:a )?uniform(?:ly distributed"
        rf"| random variable)? on (?P<right>{_ONE})"
    ),
    "disjoint": rf"(?P<left>{_LIST}) (?:are|be) (?:two )?(?:disjoint|mutually exclusive)",
    "disjoint events": rf"(?:disjoint|mutually exclusive) events,? (?P<left>{_LIST})",
}
_SIGNS = {
    "general": (
        r"\b(?:any|every|arbitrary|all) (?:two |three )?(?:joint |probability )*(?:distribution"
        r"|densit|events|random variable)|\bin general\b|\balways\b|no (?:\w+ )?assumptions?|without "
        r"(?:any )?(?:\w+ )?assum"
    ),
    "rule": (
        r"Bayes|(?:sum|product|chain|addition|complement|multiplication) rules?|total probability"
        r"|marginali[sz]|inclusion.{1,2}exclusion|definition of (?:a )?conditional|(?:summ"
        r"|integrat)ing (?:out|over)|(?:Markov|Chebyshev|Boole)\S* (?:inequality|bound)|Chernoff"
        r"|union bound|De Morgan|normali[sz]|conditioning on"
    ),
    "factorises": (
        r"factori[sz]|\bjoint\b|\bmodel\b|\bassum|likelihood(?: function)? is"
        r"|Markov (?:property|chain)|independen|\bfig(?:ure|\.)|graph|network"
    ),
    "graph": r"graph|network|\bDAG\b|Markov chain|\bchain\b|collider|\bfork\b|v-structure",
    "model": (
        r"model|graph|figure|\bfig\b|network|independen|Markov(?!'s| ineq)|assum|prior|posterior"
        r"|likelihood|data|latent|parameter|depend|i\.?i\.?d|naive|separat"
    ),
    "special": (
        r"uniform|equally|equal |symmetr|stationar|identical|exchangeab|reversib|determinis"
        r"|function of|sufficient|\bfair\b|same (?:distribution|probability)|subset|implies|contained"
        r"|disjoint|exclusive|detailed balance|flat|constant"
    ),
    "part of a graph": r"\bpaths?\b|\btrails?\b|contain|includ|subgraph|\bpart\b|\bremov|\badd",
    "confined": r"graph|factori[sz]|Markov(?!'s| ineq)|satisf|such that|of th(?:is|e) form",
    "distributed": (
        r"zero[- ]mean|mean[- ]zero|mean (?:of )?\d|cent(?:e?red)|unit variance|standardi[sz]ed|\bnormal\b"
        r"|gaussian|bernoulli|poisson|binomial|geometric|exponentially|exponential (?:dist|rand)|bounded"
        r"|integer|\bcounts?\b|number of|average|sample mean|sum of|median|unimodal|indicator of"
    ),
    "events": r"\bevents?\b",
    "classes": r"partition|exhaustive|\bclass(?:es)?\b|hypotheses",
    "policies": r"\bpolic(?:y|ies)\b",
    "continuous": r"\bcontinuous\b|\bdensity\b",
}


class Said(NamedTuple):
    kind: str
    text: str
    since: int
    """The first formula that it bears on."""
    in_a_case: bool
    left: tuple[int, ...] = ()
    right: tuple[int, ...] = ()
    given: tuple[int, ...] = ()


class Words:
    def __init__(self, formulas: Sequence[Formula], title: str) -> None:
        self.formulas = formulas
        parts = (f"{each.before} ⟦{number}⟧ " for number, each in enumerate(formulas))
        prose = f"{title}. {''.join(parts)}{formulas[-1].after if formulas else ''}"
        self.text = re.sub(r" ([,.;])", r"\1", " ".join(prose.replace("*", "").split()))
        self.places = {int(found[1]): found.start() for found in re.finditer(r"⟦(\d+)⟧", self.text)}
        self.displays = [number for number, each in enumerate(formulas) if not each.inline]
        ends = (
            found.end()
            for found in re.finditer(r"(?<!i\.i\.d)(?<!i\.e)(?<!e\.g)(?<!c\.d\.f)[.?!] ", self.text)
        )
        shown = (self.places[n] + len(f"⟦{n}⟧") for n in self.displays)
        self.breaks = sorted(
            {0, *ends, *(at for at in shown if self.text[at + 1 : at + 2].isupper()), len(self.text)}
        )
        self.said = sorted(self._said(), key=lambda each: each.since)

    def anywhere(self, sign: str) -> bool:
        return bool(re.search(_SIGNS[sign], self.text, re.I))

    def near(self, sign: str, number: int) -> bool:
        """In the formula's sentence, or between it and the display before it."""
        start, end = self._sentence(self.places[number])
        before = max((self.places[each] for each in self.displays if each < number), default=0)
        return bool(re.search(_SIGNS[sign], self.text[min(start, before) : end], re.I))

    def unread_independence(self, number: int) -> bool:
        """Before this formula the text points to a figure, or asserts an independence that was not read."""
        end = self._sentence(self.places[number])[1]
        mentions = re.finditer(
            r"independent|i\.?i\.?d\b|\bfig(?:ure|\.)|depends? only|only depends?", self.text[:end], re.I
        )
        sentences = (self.text[slice(*self._sentence(each.start()))] for each in mentions)
        return any(
            not any(
                said.text in each for said in self.said if said.kind in ("independent", "pairwise", "iid")
            )
            for each in sentences
        )

    def quoted(self, said: Said) -> str:
        return re.sub(
            r"⟦(\d+)⟧", lambda found: f"${source_text(self.formulas[int(found[1])].tokens)}$", said.text
        )

    def is_invertible(self, said: Said) -> bool:
        """The sentence that names a distribution function says that it has an inverse."""
        sentence = self.text[slice(*self._sentence(self.places[said.right[0]]))]
        return bool(re.search(r"continuous|invertible|with (?:an )?inverse", sentence, re.I))

    def denies_independence(self, number: int) -> bool:
        """Since the display before this formula."""
        before = max((self.places[each] for each in self.displays if each < number), default=0)
        denial = rf"(?:{_DENIED})[^.;]*\bindependen|\b(?:are|is|be) dependent"
        return bool(re.search(denial, self.text[before : self.places[number]], re.I))

    def moves_on(self, since: int, number: int, *, surely: bool) -> bool:
        """Between two formulas the text turns to another model or, if not `surely`, may do so."""
        first = self.places[min(since, number)]
        between = self.text[
            first if since in self.displays else self._sentence(first)[1] : self.places[number]
        ]
        return bool(re.search(_ANOTHER if surely else f"{_ANOTHER}|{_PERHAPS_ANOTHER}", between, re.I))

    def leaves_the_case(self, said: Said, number: int) -> bool:
        """The formula is in a later sentence, which does not go on from the case with "then" or "hence"."""
        end = self._sentence(self.places[said.since])[1]
        between = self.text[end : self.places[number]]
        return bool(between) and (not _CONCLUDED.search(between) or bool(_OUT_OF_A_CASE.search(between)))

    def _sentence(self, at: int) -> tuple[int, int]:
        return max(n for n in self.breaks if n <= at), min(n for n in self.breaks if n > at)

    def _said(self) -> Iterator[Said]:
        patterns = [*(("independent", each) for each in _INDEPENDENCES), *_PROPERTIES.items()]
        patterns += [] if _OTHER_MODELS.search(self.text) else _MODELS.items()
        for kind, pattern in patterns:
            for found in re.finditer(pattern, self.text, re.I):
                start, end = self._sentence(found.start())
                lead, groups = self.text[start : found.start()], found.groupdict()
                if _NOT_ASSERTED.search(self.text[start : found.end()]) or self.text[
                    start:end
                ].rstrip().endswith("?"):
                    continue
                if _TAKEN_BACK.search(self.text[found.end() : end]):
                    continue
                given = groups.get("given") or (first[1] if (first := _GIVEN_FIRST.search(lead)) else "")
                if kind == "independent":
                    how = groups["how"].lower()
                    is_unread = not given and (
                        "conditionally" in how or re.search("given|condition", lead, re.I)
                    )
                    is_reason = re.search(
                        r"\b(?:since|because|as|assum\w+|suppose|let|if)\b[^,;]*$", lead, re.I
                    )
                    if is_unread or (_CONCLUDED.search(lead) and not is_reason):
                        continue
                    name = (
                        "pairwise"
                        if "pairwise" in how
                        else "iid"
                        if re.match(_IID, groups["iid"], re.I)
                        else kind
                    )
                else:
                    name = (groups.get("kind") or kind).lower()
                since = min((n for n, at in self.places.items() if at >= start), default=len(self.places))
                lists = (_numbers(groups.get("left")), _numbers(groups.get("right")), _numbers(given))
                yield Said(name, found[0], since, bool(_IN_A_CASE.search(lead + found[0][:16])), *lists)


def _numbers(listed: str | None) -> tuple[int, ...]:
    return tuple(map(int, re.findall(r"⟦(\d+)⟧", listed or "")))
