"""The theme, a book's own part included, in forms that the oldest supported browsers know."""

import posixpath
import re

from .files import Files, read

# A switch that is `initial` gives way to its fallback, and one that is empty leaves nothing. So
# `var(--if-light, A) var(--if-dark, B)` is A or B.
_SWITCHES = {
    frozenset({"light"}): ("initial", " "),
    frozenset({"dark"}): (" ", "initial"),
    frozenset({"light", "dark"}): ("var(--system-light)", "var(--system-dark)"),
}
_SYSTEM = """
:root{--system-light:initial;--system-dark: }
@media (prefers-color-scheme:dark){:root{--system-light: ;--system-dark:initial}}
"""
_STRING = r""""(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'"""
_INERT = rf"(?s:/\*.*?\*/)|{_STRING}|url\([^)\"']*\)"
_PUNCTUATION = re.compile(rf"{_INERT}|\blight-dark\(|[(),]", re.I)
_DECLARATION = re.compile(
    rf"{_INERT}|(?<![\w(.#-])(?P<name>color-scheme|content|float|clear|user-select"
    rf"|text-size-adjust|print-color-adjust)\s*:\s*(?P<value>(?:{_STRING}|[^;{{}}\"'])+)(?=[;}}])"
)
_IMPORT = re.compile(r'^import \{[^}]*\} from "(\.[^"]+)";$', re.M)


def older_css(css: str) -> str:
    """Rewrite `light-dark()`, and put an older form before each declaration that needs one."""
    return _DECLARATION.sub(_with_fallback, _without_light_dark(css)) + _SYSTEM


def classic_script(entry: str, files: Files) -> bytes:
    """A module with its imports written out in it, as a service worker cannot yet be a module."""

    def source(name: str) -> str:
        return read(files[posixpath.normpath(name)]).decode().replace("\r\n", "\n")

    def written_out(line: re.Match[str]) -> str:
        return re.sub(r"(?m)^export ", "", source(posixpath.join(entry, "..", line[1])))

    return _IMPORT.sub(written_out, source(entry)).encode()


def _without_light_dark(css: str) -> str:
    brackets: list[bool] = []  # for each that is open, whether it is light-dark's

    def rewrite(match: re.Match[str]) -> str:
        token = match[0].lower()
        if token in ("(", "light-dark("):
            brackets.append(token != "(")
            return "var(--if-light," if brackets[-1] else token
        if token == ")" and brackets:
            brackets.pop()
        return ") var(--if-dark," if token == "," and brackets[-1:] == [True] else match[0]

    return _PUNCTUATION.sub(rewrite, css)


def _with_fallback(declaration: re.Match[str]) -> str:
    name, value = declaration["name"], declaration["value"]
    match name:
        case None:
            older = ""
        case "color-scheme":
            schemes = frozenset(re.findall("light|dark", value) or ["light"])
            light, dark = _SWITCHES[schemes]
            force = "!important" * ("!important" in value)
            older = f"--if-light:{light}{force};--if-dark:{dark}{force};"
        case "content":  # What follows a slash is for screen readers.
            spoken = re.match(rf"({_STRING})\s*/", value)
            older = f"content:{spoken[1]};" if spoken else ""
        case "float" | "clear":
            side = {"inline-start": "left", "inline-end": "right"}.get(value.strip())
            older = f"{name}:{side};" if side else ""
        case _:
            older = f"-webkit-{name}:{value};"
    return older + declaration[0]
