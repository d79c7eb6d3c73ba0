"""Checks and tidies LaTeX where math-core would crash on it or silently drop some of it."""

import re
import unicodedata
from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

from math_core import LatexError, LatexToMathML

MAX_FORMULA = 4000
"""The most characters in a formula. math-core recurses, and a longer one can overflow its stack."""
MAX_GROUPS = 40
"""How far braces and environments may nest."""
MAX_BRACKETS = 8
r"""How many brackets may be open at once. Each unclosed `\log(` doubles math-core's work."""

_TOKEN = re.compile(
    r"\\(?:left|right|[bB]igg?[lrm]?)(?![A-Za-z])\s*(?:\\[A-Za-z]+|\\?.)"
    r"|\\[A-Za-z]+|\\.|%.*|\S"
)
_COMMAND = re.compile(r"\\[A-Za-z]+|\\.")
# A formula with none of these, and with few brackets and braces, needs no closer look.
_RISKY = re.compile(r"[%&]|\\(?:\\|newline|eqref|label|[egx]?def|let|\w+command|Declare)")
_MAY_OPEN = re.compile(r"[(\[]|\\[bB]igg?l\W|\\[A-Za-z]+|\\.|[^ -~\s]")
_ARGUMENTS = {"^": 1, "_": 1, r"\middle": 1, r"\sym": 2, r"\textcolor": 2, r"\genfrac": 6}
_SIDED = re.compile(r"\\(?:[bB]igg?([lr])[^A-Za-z]|([lr])[vV]ert$)")
_GROUP = re.compile(r"(?P<open>\{|\\begin|\\left[^a-z].*)|\}|\\end|\\right[^a-z].*", re.DOTALL)
_DEFINES = re.compile(r"\\(?:[egx]?def|let|(?:new|renew|provide)command|DeclareMathOperator)")
_NUMBERED = re.compile(r"(\\(?:begin|end)\s*\{(?:align|equation|gather|multline))\}")
# math-core would print these settings of layout as text. The theme spaces the rows itself.
_LAYOUT = re.compile(
    r"(\\\\)\*?(?:\[ *[-+]?[\d.,]{1,8} *(?:em|ex|pt|pc|bp|px|mm|cm|in|mu) *\])?"
    r"|(\\begin *\{(?:aligned|gathered|split|array)\})\s*\[[tbc]\]|(\\cfrac) *\[[lcr]\]"
)
_TEXT = re.compile(r"(\\text[a-z]{0,2})\{((?:[^{}$\\]|\\.)*+(?:\$[^$]++\$(?:[^{}$\\]|\\.)*+)++)\}")
_SPLIT = re.compile(r"(\\(?:begin|end)\s*)\{split\}")


class MathError(ValueError):
    """A formula or macro cannot be read. The message is one line, for an author."""


class _Group(NamedTuple):
    """An open brace or environment, and how things stood when it began."""

    opener: str
    brackets: int
    awaited: int


def tidy(tex: str) -> str:
    """Reword what math-core would print or refuse, and what would number itself."""
    if "[" in tex or "*" in tex:
        tex = _LAYOUT.sub(lambda match: match[1] or match[2] or match[3], tex)
    if "$" in tex:
        tex = _TEXT.sub(_maths_outside_text, tex)
    return _SPLIT.sub(r"\1{aligned}", _NUMBERED.sub(r"\1*}", tex)) if r"\begin" in tex else tex


def _maths_outside_text(text: re.Match[str]) -> str:
    parts = re.split(r"(?<!\\)\$", text[2])
    parts[::2] = [part and f"{text[1]}{{{part}}}" for part in parts[::2]]
    return "{" + " ".join(parts) + "}"


def check(tex: str, display: bool) -> set[str]:
    r"""Refuse what cannot be rendered. Return which of `&` and `\\` are outside any group.

    The set also has `{\\}` for a line break between braces.
    """
    if not _RISKY.search(tex) and _is_small(tex):
        return set()
    bare = set()
    groups: list[_Group] = []
    brackets = awaited = 0  # A bracket that is a command's argument closes nothing.
    token = ""
    for match in _TOKEN.finditer(tex):
        previous, token = token, match[0]
        inner = groups[-1] if groups else _Group("", 0, 0)
        if token[0] == "%":
            if not display or tex[match.start() - 1 : match.start()].isdigit():
                raise MathError(r"% hides the rest of the line: write \% for a percent sign")
            continue
        group = _GROUP.fullmatch(token)
        if token == "[" and awaited and _COMMAND.fullmatch(previous):  # An optional argument
            groups.append(_Group(token, brackets, awaited))
            awaited = 0
        elif group and group["open"]:
            groups.append(_Group(token, brackets, max(awaited - 1, 0)))
            awaited = 0
        elif (group or (token == "]" and inner.opener == "[")) and groups:
            _, brackets, awaited = groups.pop()
        elif token in ("&", r"\\", r"\newline"):
            brackets = inner.brackets
            if not groups:
                bare.add(token)
            elif token != "&" and inner.opener != r"\begin":
                bare.add(r"{\\}")
        else:
            _refuse_command(token)
            step = _bracket(token)
            brackets = max(brackets + (max(step, 0) if awaited else step), inner.brackets)
            awaited = max(awaited - (not _is_switch(token)), 0) + _arguments(token)
        if brackets > MAX_BRACKETS:
            raise MathError(f"more than {MAX_BRACKETS} brackets are open at once")
        if len(groups) > MAX_GROUPS:
            raise MathError(f"braces nest more than {MAX_GROUPS} deep")
    return bare


def prepare(tex: str, display: bool, expanded: Callable[[str], str]) -> str:
    """Check a formula with its macros `expanded`, and give its rows an environment if need be."""
    check_length(tex)
    if "<!--" in tex:
        raise MathError("a comment in it is never closed")
    tex = tidy(tex)
    bare = check(expanded(tex), display)
    if bare - {"&", r"\\"} or (r"\\" in bare and not display):
        raise MathError(r"a line break is lost here: use \\ in a displayed formula, outside braces")
    if display and bare:
        name = "aligned" if "&" in bare else "gather*"
        tex = f"\\begin{{{name}}}{tex}\n\\end{{{name}}}"
    return tex


def check_length(tex: str) -> None:
    """Refuse a formula that is too long."""
    if len(tex) > MAX_FORMULA:
        raise MathError(f"a formula may have at most {MAX_FORMULA:,} characters")


def token_kind(token: str) -> str:
    """One of open, close, command (it takes arguments), or a token's `spacing_class`."""
    if step := _bracket(token):
        return "open" if step > 0 else "close"
    return "command" if _arguments(token) else spacing_class(token)


@lru_cache(maxsize=1024)
def spacing_class(token: str) -> str:
    """TeX's class for a token, read from how math-core spaces it at the start of a formula."""
    html = bare_mathml(f"{token} x")
    if "ApplyFunction" in html or re.search("[∏-∑∫-∳⋀-⋃⨀-⨆]", html):
        return "op"
    if html.startswith('<math><mo lspace="0">'):
        return "rel"
    return "bin" if html.startswith('<math><mo lspace="0" rspace="0">') else "ord"


def bare_mathml(tex: str) -> str:
    """What math-core makes of a scrap of LaTeX with no macros, or "" if it refuses."""
    try:
        return LatexToMathML(fancy_error=False).convert_with_local_state(tex, displaystyle=False)
    except LatexError:
        return ""


def _is_small(tex: str) -> bool:
    openers = [token for token in _MAY_OPEN.findall(tex) if _bracket(token) > 0]
    return (
        len(openers) <= MAX_BRACKETS
        and sum(map(tex.count, ("{", r"\left", r"\begin"))) <= MAX_GROUPS
    )


def _refuse_command(token: str) -> None:
    if _DEFINES.fullmatch(token):
        raise MathError(f"{token} cannot be used here: add the command to the book's macros")
    if token == r"\label":
        raise MathError(r"\label is read only in a formula on lines of its own, and only once")
    if token == r"\eqref":
        raise MathError(r"\eqref cannot be used here: write {eq}`label` outside the formula")


@lru_cache(maxsize=1024)
def _arguments(token: str) -> int:
    """How many arguments a token takes: the fewest with which math-core accepts it."""
    if token in _ARGUMENTS or not _COMMAND.fullmatch(token):
        return _ARGUMENTS.get(token, 0)
    return next((n for n in range(5) if bare_mathml(token + "{a}" * n)), 0)


@lru_cache(maxsize=1024)
def _is_switch(token: str) -> bool:
    r"""Whether a command draws nothing, and so hands its place as an argument on, as \bf does."""
    return not _arguments(token) and bare_mathml(f"x^{token} a").endswith("</msup></math>")


@lru_cache(maxsize=1024)
def _bracket(token: str) -> int:
    """1 for an opening bracket, -1 for a closing one, and otherwise 0."""
    if sided := _SIDED.match(token):
        return 1 if "l" in sided.groups() else -1
    if token.startswith(("_", "^", r"\big", r"\Big")):
        return 0
    drawn = re.search(">(.)</mo>", bare_mathml(token))
    if drawn and drawn[1] in "⌜⌞⎰⌝⌟⎱":  # Unicode does not class these as brackets.
        return 1 if drawn[1] in "⌜⌞⎰" else -1
    return {"Ps": 1, "Pe": -1}.get(unicodedata.category(drawn[1]), 0) if drawn else 0
