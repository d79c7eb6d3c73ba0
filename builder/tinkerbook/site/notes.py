"""What an author should know of a book that has no faults."""

import logging
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from ..book import Book
from ..diagnostics import place
from ..lesson.records import Lesson

_MOST_NAMED = 20


def tell_author(book: Book, lessons: Sequence[Lesson]) -> None:
    """Log each page's notes, and the data files that readers can download."""
    log = logging.getLogger("tinkerbook")
    notes = [note for lesson in lessons for note in lesson.notes]
    counts = Counter(note.message for note in notes)
    for note in notes:  # Of many alike, the first stands for all.
        if count := counts.pop(note.message, 0):
            message = f"note: {note.message}" + f" (and {count - 1} more)" * (count > 1)
            log.warning("%s", note._replace(message=message).describe(book.root))
    files = {
        place(file, 0, book.root)
        for lesson in lessons
        for url in lesson.data
        if isinstance(file := lesson.assets.get(url), Path)
    }
    if names := sorted(files):
        more = f", and {len(names) - _MOST_NAMED} more" * (len(names) > _MOST_NAMED)
        log.info(
            "Readers get the files that code opens: %s%s", ", ".join(names[:_MOST_NAMED]), more
        )
