"""The words with which a write-up speaks of a book: as its subject, or in passing."""

import re


def _phrases(text: str) -> tuple[str, ...]:
    return tuple(phrase.strip() for phrase in text.split(","))


SOLVING = _phrases(
    "solution, solutions, solve, solves, solved, solving, answer, answers, attempt, work through, this is,"
    "解答, 解く, 解い, 解き, 回答, 解説, 答案, 题解, 求解"
)
SUBJECT = SOLVING + _phrases(
    "exercise, exercises, problem, problems, notes, reading, read, study, studying, errata, summary,"
    "companion, follow, follows, following, based on, taken from, notation, chapter, chapters, worked,"
    "working, implement, implements, implementation, implementations, implementing, derivations, textbook,"
    "book, 演習, 問題, 輪読, 読, 勉強, ノート, メモ, まとめ, 章, 記法, 実装, 习题, 练习, 笔记, 读,"
    "学习笔记, 实现"
)
IN_PASSING = _phrases(
    "see, cf, also, too, compare, compared, comparison, contrast, unlike, similar, similarly, resembles,"
    "like, as in, differs, different, versus, vs, not, instead, rather than, e.g, such as,"
    "further reading, another, other treatments, alternative, recommend, recommended, can be found,"
    "consult, refer to, reference, references, for details, for more, background, whereas, 参照, 参考,"
    "にも, でも, 比較, 異な, 違い, 同様, 似, ではな, 詳しくは, 参见, 另见, 详见, 也, 类似, 不同, 对比"
)
OTHER_BOOKS = _phrases(
    "Foundations and Concepts, Neural Networks for Pattern Recognition, NNPR, 深層学習:基礎と概念, Murphy,"
    "Probabilistic Machine Learning, A Probabilistic Perspective, MLaPP, Hastie,"
    "Elements of Statistical Learning, ESL, Introduction to Statistical Learning, ISLR, 統計的学習の基礎,"
    "Goodfellow, Deep Learning Book, Dive into Deep Learning, Understanding Deep Learning, Nielsen,"
    "Inference and Learning Algorithms, ITILA, Barber, Bayesian Reasoning and Machine Learning, BRML,"
    "Rasmussen, Gaussian Processes for Machine Learning, GPML, Gelman, Bayesian Data Analysis, Koller,"
    "Duda, Pattern Classification, Theodoridis, Mathematics for Machine Learning, Deisenroth,"
    "Understanding Machine Learning, Foundations of Machine Learning, Learning from Data, Sutton, Boyd,"
    "Nocedal, Axler, Strang, Rudin, Casella, Wasserman, All of Statistics, Cover and Thomas,"
    "Elements of Information Theory, 统计学习方法, 西瓜书, 周志华, はじめてのパターン認識,"
    "わかりやすいパターン認識"
)
"""Books whose exercises are numbered as Bishop's are, by title or by author."""

BISHOPS_OTHER = re.compile(
    r"Bishop\b.{0,30}(?:Deep Learning|1995|202[34])|Deep Learning.{0,30}\bBishop", re.I
)
BIBLIOGRAPHY = re.compile(
    r"^\W*(?:references?|bibliography|sources?|further reading|参考文献|参考|文献|参考资料)\W*$|\\bibitem",
    re.IGNORECASE | re.MULTILINE,
)
