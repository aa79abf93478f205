"""Tells a name that is typed as bare italic letters, such as RSS or loss, from a product."""

from __future__ import annotations

import re

from prml_sym.latex.syntax.vocabulary import words

ACRONYMS = words(
    "RSS SSE SSR SST TSS ESS MSE RMSE MSPE MAE MSR MST EPE PRESS GCV AIC BIC DIC WAIC ELBO VLB NLL MLE SNR "
    "AUC TPR FPR TNR FNR PPV NPV FDR VIF IQR BCE MMD JSD KLD"
)
"""Of statistics and learning. None is a likely product of matrices."""
_SHORT_WORDS = words(
    "loss cost bias mean mode risk odds rank gain rate size true pred test init "
    "net out err obj acc avg std dist prob sigm gini"
)
_ONSET = "(?:[bcfgp][lr]|[dt]r|[cpstw]h|s[ckmnptw]|s[cpt]r|thr|qu|[b-df-hj-np-tvwz])"
_CODA = "(?:[lnr][cdgkst]|ght|[cs]t|ck|[cst]h|ll|ss|mp|[b-dfgk-npr-t])"
_SYLLABLES = re.compile(rf"(?:{_ONSET}?(?:[aeiou]{{1,2}}+|y$){_CODA}?s?)+")
_FUNCTION_OF_LETTERS = re.compile("(?:sin|cos|tan|exp|log).{1,2}")
_CAMEL_CASE = re.compile("[A-Za-z][a-z]{2,}(?:[A-Z][a-z]{2,})+")
_LONGEST = 20


def is_name(letters: str) -> bool:
    """A listed one, or five or more letters that can be pronounced and hold no differential."""
    lower = letters[0].lower() + letters[1:]
    if letters in ACRONYMS or lower in _SHORT_WORDS:
        return True
    if _CAMEL_CASE.fullmatch(letters):
        return all(map(is_name, re.findall("[A-Za-z][a-z]+", letters)))
    if _FUNCTION_OF_LETTERS.fullmatch(letters):
        return False
    return 4 < len(lower) <= _LONGEST and not lower.endswith("du") and bool(_SYLLABLES.fullmatch(lower))
