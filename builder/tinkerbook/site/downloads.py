"""Lessons in formats that the build cannot read, which must not be passed over in silence."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from ..book import Book
from ..diagnostics import Fault
from ..lesson.records import Lesson


def unread_faults(book: Book, lessons: Sequence[Lesson]) -> Iterator[Fault]:
    """Each such file in content/ that no lesson offers as a download."""
    if not book.unread:
        return
    files = (file for lesson in lessons for file in lesson.assets.values())
    offered = {file.resolve() for file in files if isinstance(file, Path)}
    for path in book.unread:
        if path.resolve() not in offered:
            hint = (
                "save it as .md, link to it from a lesson as a download, or move it out of content/"
            )
            yield Fault(path, 0, f"a {path.suffix} file cannot be read as a lesson", hint)
