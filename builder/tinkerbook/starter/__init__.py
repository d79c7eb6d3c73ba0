"""`tinkerbook new`: a small working book to write over."""

import json
import os
from contextlib import ExitStack, suppress
from pathlib import Path

from ..book.addresses import book_id
from ..diagnostics import Refusal
from .origin import installed_from

BOOK = Path(__file__).parent / "book"


def create(folder: Path) -> str:
    """Start a book in `folder`, and return its title. If a file is in the way, write none."""
    words = " ".join(folder.resolve().name.replace("-", " ").replace("_", " ").split())
    title = words[:1].upper() + words[1:] or "My book"
    blanks = {"TITLE": title, "ID": book_id(title) or "book", "SOURCE": installed_from()}
    files = {_place(path): _filled(path, blanks) for path in sorted(BOOK.rglob("*.in"))}

    hint = "choose a new or empty folder"
    if taken := [name.as_posix() for name in files if os.path.lexists(folder / name)]:
        raise Refusal(folder, f"it already has {', '.join(taken)}", hint)
    for step in sorted({step for name in files for step in (folder / name).parents}):
        if os.path.lexists(step) and not step.is_dir():
            raise Refusal(folder, f"{step.name} is not a folder", hint)
    _write_all({folder / name: content for name, content in files.items()})
    return title


def _write_all(files: dict[Path, bytes]) -> None:
    """Write every file or none, as half a book would be in the way of the next try."""
    with ExitStack() as undo:
        for path, content in files.items():
            for step in reversed(path.parents):
                if not step.is_dir():
                    undo.callback(_remove, step)
                    step.mkdir()
            with path.open("xb") as file:
                undo.callback(_remove, path)
                file.write(content)
        undo.pop_all()


def _remove(path: Path) -> None:
    with suppress(OSError):  # The first error is the one to report.
        (path.rmdir if path.is_dir() else path.unlink)()


def _place(template: Path) -> Path:
    """Templates end in .in, so that git and the linters do not take them for the real thing."""
    return template.relative_to(BOOK).with_suffix("")


def _filled(template: Path, blanks: dict[str, str]) -> bytes:
    text = template.read_text("utf-8")
    for name, words in blanks.items():
        # A JSON string is also a string in TOML and in YAML.
        text = text.replace(f'"@{name}@"', json.dumps(words, ensure_ascii=False))
    return text.encode(errors="replace")
