"""What each magic does. A cell magic's name starts with %, and its body keeps its line numbers."""

import os
import re
import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

from .. import words
from . import display

Execute = Callable[[str], object]

# They set up Jupyter, or install what `packages` provides.
_NEEDLESS = re.compile(
    r"(?:matplotlib|config|autoreload|aimport|xmode|autosave|pip|conda|mamba|uv) .*"
    r"|(?:re)?load_ext autoreload.*|! (?:\S*python\S* -m |\{sys\.executable\} -m |uv )?"
    r"(?:pip3?|conda|mamba) (?:-\S+ )*install .*"
)
_SHOWN = {"%html": display.HTML, "%latex": display.Latex, "%svg": display.SVG}
_TIMEIT_OPTION = re.compile(r"\s*-([nr])\s*(\d+)")


class UsageError(Exception):
    """A magic cannot be used here."""


def magic(name: str, rest: str, body: str, execute: Execute, names: dict[str, Any]) -> object:
    """Carry one out, and give its value."""
    if _NEEDLESS.fullmatch(f"{name} {rest}"):
        return None
    match name:
        case "time" | "%time":
            start, value = time.perf_counter(), execute(body or rest)
            print(words.say("cell_time", time=_duration(time.perf_counter() - start)))
            return value
        case "timeit" | "%timeit":
            _timeit(rest, body, names)
        case "%capture" if not rest:
            screen = display.screens[-1]
            screen.mute = ("stdout", "stderr", "display")
            execute(body)
        case "%writefile" | "%file":
            with Path(rest.removeprefix("-a ").strip()).open("wa"[rest.startswith("-a ")]) as file:
                file.write(body.lstrip("\n") + "\n")
        case "env" if found := re.fullmatch(r"(\w+)[ =]+(.*)", rest):
            os.environ[found[1]] = found[2]
        case "%markdown":
            return display.Markdown(body.strip())
        case _ if name in _SHOWN:
            return _SHOWN[name](body.strip())
        case "!":
            _shell(rest)
        case _:
            raise UsageError(words.say("cell_magic", name=f"%{name} {rest}".strip()))
    return None


def _shell(command: str) -> None:
    if sys.platform == "emscripten":
        raise UsageError(words.say("cell_shell"))
    import subprocess

    pipes: Any = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "errors": "replace"}
    print(subprocess.run(command, shell=True, check=False, **pipes).stdout, end="")


def _timeit(rest: str, body: str, names: dict[str, Any]) -> None:
    import timeit

    options = {}
    while found := _TIMEIT_OPTION.match(rest):
        options[found[1]], rest = int(found[2]), rest[found.end() :]
    code, setup = (body, rest) if body else (rest, "")
    timer = timeit.Timer(code.strip(), setup.strip() or "pass", globals=names)
    loops, rounds = options.get("n") or timer.autorange()[0], options.get("r") or 3
    best = _duration(min(timer.repeat(rounds, loops)) / loops)
    print(words.say("cell_timeit", time=best, rounds=rounds, loops=loops))


def _duration(seconds: float) -> str:
    units = (("s", 1), ("ms", 1e-3), ("µs", 1e-6), ("ns", 1e-9))
    unit, size = next((each for each in units if seconds >= each[1]), units[-1])
    return f"{float(f'{seconds / size:.3g}'):g} {unit}"
