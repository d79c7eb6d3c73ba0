"""IPython's `%magic` and `!command` lines, rewritten as calls on the lines where they stand."""

import ast
import re
import warnings

CALL = "__magic__"
MOST_MAGICS = 200  # in a cell. Each costs one more parse.

_CELL = re.compile(r"(?:[ \t]*(?:#.*)?\n)*%%(\w+)[ \t]*(.*)")
_LINE = re.compile(r"(\s*(?:[\w.]+(?:\s*,\s*[\w.]+)*\s*=\s*)?)(?:%(\w+)|(!))\s*(.*)")
_HELP = re.compile(r"(\s*)(?:\?\??([\w.]+)|([\w.]+)\?\??)\s*")


def as_python(code: str) -> str:
    """`code` with the same lines. Only one that Python cannot read is taken for a magic."""
    if found := _CELL.match(code):
        above = "\n" * found[0].count("\n")
        return f"{above}{CALL}({'%' + found[1]!r}, {found[2]!r}, {above + code[found.end() :]!r})"
    lines = code.split("\n")
    for _ in range(MOST_MAGICS if re.search(r"[%!?]", code) else 0):
        try:
            with warnings.catch_warnings(action="ignore"):
                ast.parse("\n".join(lines))
            break
        except (SyntaxError, ValueError) as error:
            at = min(getattr(error, "lineno", None) or 1, len(lines)) - 1
        if found := _LINE.fullmatch(lines[at]):
            name = found[2] or ("sx" if found[1].strip() else "!")  # as in `files = !ls`
            lines[at] = f"{found[1]}{CALL}({name!r}, {found[4]!r})"
        elif found := _HELP.fullmatch(lines[at]):
            lines[at] = f"{found[1]}help({found[2] or found[3]})"
        else:
            break
    return "\n".join(lines)
