"""The book's order: its parts, and the pages above and below each page."""

from collections.abc import Sequence
from itertools import groupby, takewhile
from typing import NamedTuple

from ..book import Book
from ..book.sources import name_as_title
from ..lesson.records import Lesson

LONG = 25  # pages, from which the contents open over the page in hand


class Row(NamedTuple):
    """A line of the contents: a page, a link to another site, or else a heading."""

    depth: int
    title: str
    lesson: Lesson | None = None
    link: str = ""


class Part(NamedTuple):
    """A run of pages in the contents. Pages outside any part make one with no title."""

    title: str
    opening: Lesson | None
    rows: tuple[Row, ...]

    @property
    def lessons(self) -> list[Lesson]:
        return [row.lesson for row in self.rows if row.lesson]


def parts(book: Book, lessons: Sequence[Lesson]) -> list[Part]:
    """The pages after the home page."""
    return _as_listed(book, lessons) if book.toc else _by_folder(lessons)


def family(found: Sequence[Part], lesson: Lesson) -> tuple[list[Row], list[Row]]:
    """The rows that a page stands under, outermost first, and those right under it."""
    for rows in (part.rows for part in found):
        for at in (at for at, row in enumerate(rows) if row.lesson is lesson):
            above, depth = list[Row](), rows[at].depth
            for row in reversed(rows[:at]):
                if row.depth < (above[0].depth if above else depth):
                    above.insert(0, row)
            below = takewhile(lambda row, depth=depth: row.depth > depth, rows[at + 1 :])  # type: ignore[misc]
            return above, [row for row in below if row.depth == depth + 1]
    return [], []


def _by_folder(lessons: Sequence[Lesson]) -> list[Part]:
    """A folder's index.md gives its title."""
    found = []
    for folder, run in groupby(lessons[1:], key=lambda lesson: lesson.source.part):
        first, *rest = (Row(0, lesson.title, lesson) for lesson in run)
        if folder and first.lesson and first.lesson.source.url.count("/") == 1:
            found.append(Part(first.title, first.lesson, tuple(rest)))
        else:
            found.append(Part(name_as_title(folder), None, (first, *rest)))
    return found


def _as_listed(book: Book, lessons: Sequence[Lesson]) -> list[Part]:
    pages = {lesson.source.path: lesson for lesson in lessons[1:] if not lesson.source.is_generated}
    runs: list[tuple[str, list[Row]]] = [("", [])]
    for entry in book.toc:
        lesson = pages.get(entry.path) if entry.path else None
        if entry.depth < 0:
            runs.append((entry.title, []))
        elif not entry.is_hidden and (lesson or not entry.path):
            title = entry.title or (lesson.title if lesson else "")
            runs[-1][1].append(Row(entry.depth, title, lesson, entry.link))
    runs.append(
        ("", [Row(0, each.title, each) for each in lessons[1:] if each.source.is_generated])
    )
    return [Part(title, None, tuple(rows)) for title, rows in runs if rows]
