"""The file that pins each wheel. It names no host, so it holds no password and suits any mirror."""

import json
import re
from pathlib import Path
from typing import Annotated, Literal

import msgspec

from .fault import PackageFault

LOCK = "tinkerbook.lock"

_HEAD = """\
# The wheels that readers' browsers run, written by Tinkerbook from `packages` in site.toml.
# Commit this file. To move to newer versions, delete it and build.
"""
_Word = Annotated[str, msgspec.Meta(pattern=r"\A[A-Za-z0-9][A-Za-z0-9._+!-]*\Z")]


class Pin(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """One exact file."""

    name: _Word
    version: _Word
    source: Literal["index", "pyodide"]
    file: _Word
    sha256: Annotated[str, msgspec.Meta(pattern=r"\A[0-9a-f]{64}\Z")]
    needs: tuple[str, ...] = ()  # beyond what the file itself declares

    def __post_init__(self) -> None:
        if self.source == "index" and f"-{self.version}-" not in self.file:
            raise ValueError(f"{self.file} is not version {self.version}")


class Lock(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """What was asked for, and what that came to."""

    runtime: str
    packages: tuple[str, ...]
    wheels: tuple[Pin, ...] = ()


def canonical(requirement: str) -> str:
    """The project that a requirement such as `Scikit_Learn>=1.5` names, as indexes spell it."""
    return re.sub(r"[-_.]+", "-", re.split(r"[^\w.-]", requirement.strip())[0]).lower()


def read_lock(root: Path) -> Lock | None:
    """The book's lock, if it has one."""
    if not (path := root / LOCK).exists():
        return None
    try:
        return msgspec.toml.decode(path.read_text("utf-8-sig"), type=Lock)
    except (msgspec.MsgspecError, UnicodeDecodeError) as error:
        hint = "restore it from version control, or delete it to pin the packages afresh"
        raise PackageFault(f"the lock file cannot be read: {error}", hint, 0) from None


def text_of(lock: Lock) -> str:
    """The lock as TOML."""

    def table(values: dict[str, object]) -> str:
        return "".join(f"{key} = {json.dumps(value)}\n" for key, value in values.items() if value)

    top = table({"runtime": lock.runtime, "packages": lock.packages})
    wheels = (f"\n[[wheels]]\n{table(msgspec.structs.asdict(pin))}" for pin in lock.wheels)
    return _HEAD + top + "".join(wheels)


def line_of(pin: Pin, root: Path) -> int | None:
    """The line that has this pin's hash, if it has been written."""
    lines = (root / LOCK).read_bytes().split(b"\n") if (root / LOCK).exists() else []
    return next((n for n, text in enumerate(lines, 1) if pin.sha256.encode() in text), None)
