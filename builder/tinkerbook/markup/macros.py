"""Expands a book's macros, so that a formula can be checked as math-core will read it."""

import re
from collections.abc import Mapping

from .latex import MAX_FORMULA, MathError

MAX_EXPANDED = 2 * MAX_FORMULA
MAX_EXPANSIONS = 1000

_COMMAND = re.compile(r"\\([A-Za-z]+|.)|%.*")
_PARAMETER = re.compile(r"\\.|#([1-9])")
_ARGUMENT = re.compile(r"\s*(\\[A-Za-z]+|\\?.)", re.DOTALL)
# math-core's own macros put brackets around an argument, which can leave them open.
_BRACKETING = dict.fromkeys(
    ("pmod", "pod", "mod", "bra", "ket", "braket", "set", "Bra", "Ket", "Braket", "Set"), "(#1)"
)
_HAS_BRACKETING = re.compile(rf"\\(?:{'|'.join(_BRACKETING)})")
_BRACE = re.compile(r"\\.|[{}]")


def expand(tex: str, macros: Mapping[str, str]) -> str:
    """`tex` with each macro replaced by its definition."""
    at = expansions = 0
    while macros and (command := _COMMAND.search(tex, at)):
        at = command.end()
        if command[1] in macros:
            body, end = _filled(macros[command[1]], tex, at)
            # The spaces keep a command's name from running on into a letter.
            at = command.start()
            tex = f"{tex[:at]} {body} {tex[end:]}"
            expansions += 1
            if len(tex) > MAX_EXPANDED or expansions > MAX_EXPANSIONS:
                raise MathError(f"its macros expand to more than {MAX_EXPANDED:,} characters")
    return tex


def with_own_brackets(tex: str) -> str:
    r"""`tex` with the brackets that such commands as `\pmod` stand for, to be counted."""
    return expand(tex, _BRACKETING) if _HAS_BRACKETING.search(tex) else tex


def _filled(body: str, tex: str, at: int) -> tuple[str, int]:
    """A macro's body with the arguments that start at `at`, and where they end."""
    arguments = []
    for _ in range(max((int(n) for n in _PARAMETER.findall(body) if n), default=0)):
        argument, at = _argument(tex, at)
        arguments.append(argument)
    return _PARAMETER.sub(lambda m: f" {arguments[int(m[1]) - 1]} " if m[1] else m[0], body), at


def _argument(tex: str, at: int) -> tuple[str, int]:
    if not (first := _ARGUMENT.match(tex, at)):
        return "", at
    if first[1] == "{":
        depth = 0
        for brace in _BRACE.finditer(tex, first.start(1)):
            depth += {"{": 1, "}": -1}.get(brace[0], 0)
            if not depth:
                return tex[first.end() : brace.start()], brace.end()
    return first[1], first.end()
