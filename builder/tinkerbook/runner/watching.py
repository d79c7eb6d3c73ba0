"""Which files the Python in this process reads and writes."""

import os
import re
import sys
from collections.abc import Callable
from pathlib import Path
from types import FrameType
from typing import Any, Literal

Use = Literal["read", "list", "write"]

_EVENTS: dict[str, Use] = {
    "open": "read",
    "os.listdir": "list",
    "os.scandir": "list",
    "os.mkdir": "write",
    "os.rename": "write",
    "sqlite3.connect": "write",
}


def watch(note: Callable[[Use, Path], None]) -> None:
    """Call `note` from now on, before each use that is not the engine's or an import's."""

    def hook(event: str, arguments: tuple[Any, ...]) -> None:
        if (use := _EVENTS.get(event)) and _is_authors(sys._getframe(1)):
            if event == "open" and arguments[2] & (os.O_WRONLY | os.O_RDWR):
                use = "write"
            for name in arguments[: 2 if event == "os.rename" else 1]:
                if not isinstance(name, int):
                    name = re.sub(r"^file:([^?]*).*", r"\1", os.fsdecode(name or "."))  # SQLite's
                    note(use, Path(os.path.abspath(name)))  # noqa: PTH100

    sys.addaudithook(hook)


def _is_authors(frame: FrameType | None) -> bool:
    """By the nearest caller that is not the standard library."""
    while frame:
        module = frame.f_globals.get("__name__") or ""
        if module.startswith(("importlib._bootstrap", "_frozen_importlib")):
            return False
        if module.partition(".")[0] not in sys.stdlib_module_names:
            return not module.startswith("tinkerbook.") or module.startswith("tinkerbook.kit.")
        frame = frame.f_back
    return True
