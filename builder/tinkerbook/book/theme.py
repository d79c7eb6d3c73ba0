"""The theme's files and words. A book's own theme/ overrides the default one, file by file."""

import string
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from ..diagnostics import BookError, Fault, suggest
from ..privacy import Privacy
from .files import line_of, read_text, read_toml

PACKAGE = Path(__file__).resolve().parents[1]
# A wheel has the theme inside the package. A checkout has it at the top.
DEFAULT = next(p for p in (PACKAGE / "theme", PACKAGE.parents[1] / "theme") if p.is_dir())


class Theme(NamedTuple):
    """Where the theme's files are, and all interface text."""

    folders: tuple[Path, ...]  # the later overrides the earlier
    text: Mapping[str, Mapping[str, str]]

    def files(self, folder: str) -> dict[str, Path]:
        """The files in one of the theme's folders, by their paths within it."""
        found = {
            path.relative_to(top / folder).as_posix(): path
            for top in self.folders
            for path, refusal in Privacy(top.parent).walk(top / folder)
            if not refusal
        }
        return dict(sorted(found.items()))


def load_theme(root: Path, faults: list[Fault]) -> Theme:
    """The default theme under the book's own. Text is overridden entry by entry."""
    text = read_toml(DEFAULT / "text.toml")
    own = root / "theme"
    if own == DEFAULT or not own.is_dir():
        return Theme((DEFAULT,), text)
    if (own / "text.toml").is_file():
        try:
            _reword(text, own / "text.toml", faults)
        except BookError as error:
            faults.extend(error.faults)
    return Theme((DEFAULT, own), text)


def _reword(text: dict[str, dict[str, str]], path: Path, faults: list[Fault]) -> None:
    def report(keys: tuple[str, ...], message: str, hint: str) -> None:
        faults.append(Fault(path, line_of(read_text(path), *keys), message, hint))

    for table, entries in read_toml(path).items():
        if table not in text or not isinstance(entries, dict):
            report((table,), f"unknown table {table!r}", suggest(table, text))
            continue
        for key, words in entries.items():
            if key not in text[table]:
                homes = [f"it belongs under [{name}]" for name in text if key in text[name]]
                listed = f"the entries are listed in {DEFAULT / 'text.toml'}"
                hint = homes[0] if homes else suggest(key, text[table], listed)
                report((table, key), f"unknown text {key!r}", hint)
            elif not isinstance(words, str) or not _blanks(words) <= _blanks(text[table][key]):
                hint = f"the default is {text[table][key]!r}"
                report((table, key), f"{key} must be text, with no other {{blanks}}", hint)
            else:
                text[table][key] = words


def _blanks(words: str) -> set[str]:
    try:
        return {name for _, name, _, _ in string.Formatter().parse(words) if name is not None}
    except ValueError:
        return {"an unmatched brace"}
