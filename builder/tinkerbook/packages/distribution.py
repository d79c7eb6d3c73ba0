"""Pyodide's own collection of wheels, which has many that the package index lacks."""

import json
import os
from collections.abc import Mapping
from functools import cache
from typing import NamedTuple

from ..bundle import VENDOR
from ..bundle.runtime import runtime
from .fault import PackageFault
from .lock import Pin, canonical

MIRROR = "TINKERBOOK_PYODIDE_URL"
UNREACHABLE = f"check the network, or set {MIRROR} to a mirror of Pyodide's distribution"

_SECONDS = 60


class Listing(NamedTuple):
    """What the distribution holds."""

    pins: Mapping[str, Pin]
    projects: Mapping[str, str]  # by the names that are imported, such as `sklearn`


def address(file: str) -> str:
    """Where one of the distribution's files is."""
    return f"{(os.environ.get(MIRROR) or runtime().distribution).rstrip('/')}/{file}"


def download(file: str) -> bytes:
    """One of the distribution's files."""
    from http.client import HTTPException
    from urllib.request import urlopen

    try:
        with urlopen(address(file), timeout=_SECONDS) as response:
            return bytes(response.read())
    except (OSError, HTTPException, ValueError) as error:
        cause = error if hasattr(error, "code") else getattr(error, "reason", error)
        raise PackageFault(f"{file} could not be downloaded: {cause}", UNREACHABLE) from None


def listing() -> Listing:
    """The list that came with the runtime, or a mirror's own."""
    if not os.environ.get(MIRROR):
        return shipped_listing()
    try:
        return _read(download("pyodide-lock.json"))
    except (ValueError, KeyError, TypeError):
        message = f"{MIRROR} does not lead to a pyodide-lock.json for ABI {runtime().abi}"
        raise PackageFault(message, f"point it at a copy of {runtime().distribution}") from None


@cache
def shipped_listing() -> Listing:
    """The list that came with the runtime."""
    return _read((VENDOR / "pyodide-lock.json").read_bytes())


def _read(text: bytes) -> Listing:
    lock, pins, projects = json.loads(text), dict[str, Pin](), dict[str, str]()
    if lock["info"]["abi_version"] != runtime().abi:
        raise ValueError
    for entry in lock["packages"].values():
        name, needs = canonical(entry["name"]), tuple(sorted(map(canonical, entry["depends"])))
        file, version = entry["file_name"], entry["version"]
        pins[name] = Pin(name, version, "pyodide", file, entry["sha256"], needs)
        if not name.endswith("-tests"):
            projects |= dict.fromkeys(entry["imports"], name)
    return Listing(pins, projects)
