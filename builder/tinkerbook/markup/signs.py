"""Tells maths from prose, where dollars and escaped brackets could enclose either."""

import re

_TEX = re.compile(r"\\[A-Za-z]|\^|(?<![A-Za-z]{2})(?<!\\)_|_\{")
_OPERATOR = re.compile(r"(?<!\\)[=<>+]")
_WORD = re.compile(r"[^\W\d_]{4}|[A-Z]{2}|(?<=\s)(?:and|or|to|in|of|for|per|is|at)(?=\s)")
_STATISTIC = re.compile(r"\s*[A-Za-z]\s*[=<>]\s*[-\d.,]+\s*")


def has_tex(text: str) -> bool:
    """Whether `text` has a command or a script, which prose has no use for."""
    return bool(_TEX.search(text))


def is_wordy(text: str) -> bool:
    """Whether `text` has words, and nothing that only a formula would."""
    return bool(_WORD.search(text)) and not has_tex(text) and not _OPERATOR.search(text)


def is_maths(text: str) -> bool:
    """Whether `text` has TeX, or is a sum or an equation with no words in it."""
    return has_tex(text) or (bool(_OPERATOR.search(text)) and not _WORD.search(text))


def is_statistic(text: str) -> bool:
    """Whether `text` is such as `n = 30`, which is as often an aside as it is a formula."""
    return bool(_STATISTIC.fullmatch(text))
