"""The Pyodide that the wheel carries."""

import json
from dataclasses import dataclass
from functools import cache
from pathlib import Path

VENDOR = Path(__file__).parent.parent / "vendor"


@dataclass(frozen=True)
class Runtime:
    """What the build hook learnt by running it."""

    folder: str
    python: tuple[int, ...]
    modules: frozenset[str]
    abi: str  # that of the wheels which it can load
    distribution: str  # the address of Pyodide's own wheels
    linking: str  # the folder of what it needs, beyond its own, to load compiled modules


@cache
def runtime() -> Runtime:
    facts = json.loads((VENDOR / "runtime.json").read_bytes())
    return Runtime(
        **facts | {"python": tuple(facts["python"]), "modules": frozenset(facts["modules"])}
    )


def runtime_files() -> dict[str, Path]:
    """The runtime's files by their path in the site. The folder's name changes when they do."""
    files = sorted((VENDOR / "pyodide").iterdir())
    return {f"assets/{runtime().folder}/{file.name}": file for file in files}


def linking_files() -> dict[str, Path]:
    """The same, for the part that only compiled packages need."""
    files = sorted((VENDOR / "linking").iterdir())
    return {f"assets/{runtime().linking}/{file.name}": file for file in files}
