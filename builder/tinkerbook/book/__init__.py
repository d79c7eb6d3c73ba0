"""The first stage: find a book's settings, theme and pages."""

from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from ..diagnostics import Fault
from ..privacy import Privacy
from .config import Config, load_config
from .sources import Source, read_content
from .theme import Theme, load_theme

__all__ = ["Book", "Config", "Source", "Theme", "load"]


class Book(NamedTuple):
    """A book as it stands on disk."""

    root: Path
    config: Config
    theme: Theme
    sources: tuple[Source, ...]
    unread: tuple[Path, ...]  # lessons in other formats, which can only be downloads
    privacy: Privacy
    faults: tuple[Fault, ...]


def load(root: Path, *, drafts: bool = False, url: str = "") -> Book:
    """Read the book in `root`. Only a missing or unreadable site.toml raises `BookError`."""
    root, faults = root.resolve(), list[Fault]()
    config = load_config(root, faults)
    config = replace(config, url=url or config.url)
    theme = load_theme(root, faults)
    sources, unread, privacy = read_content(root, config, theme, drafts, faults)
    for folder in ("theme", "public"):
        links = [entry for entry in privacy.walk(root / folder) if entry.refusal]
        faults += [Fault(link.path, 0, *link.complaint()) for link in links]
    return Book(root, config, theme, sources, unread, privacy, tuple(faults))
