"""Finds a package, without running it, and lists its files."""

import sys
from importlib.machinery import ModuleSpec, PathFinder
from importlib.util import find_spec
from pathlib import Path

from tinkerbook.privacy import Entry, Privacy


def locate(name: str, root: Path) -> list[Path]:
    """A package's folders or a module's file: in the book's folder, else installed."""
    if not name.isidentifier():
        return []
    sys.path_importer_cache.pop(str(root), None)  # The preview builds again as files come and go.
    local = PathFinder.find_spec(name, [str(root)])
    # As in Python's own search, a folder without `__init__.py` comes last.
    spec = local if local and local.origin else installed(name) or local
    if spec is None:
        return []
    if spec.submodule_search_locations:
        return [Path(folder) for folder in spec.submodule_search_locations]
    return [Path(spec.origin)] if spec.origin and spec.has_location else []


def installed(name: str) -> ModuleSpec | None:
    try:
        return find_spec(name)
    except ValueError:  # Something without a spec, such as `__main__`, has that name.
        return None


def files_of(place: Path, book: Privacy | None = None) -> dict[str, Entry]:
    """A package's files, by their paths in the zip. An installed one is bound by its own folder."""
    if book is None or place.parent != book.root:
        top = place.resolve()
        book = Privacy(top)
    else:
        top = place
    return {(place.name / e.path.relative_to(top)).as_posix(): e for e in book.walk(top)}
