"""The search index, which Pagefind makes from a slim copy of each page."""

import json
import re
import unicodedata
from collections.abc import Callable, Mapping, Sequence
from contextlib import ExitStack
from html import escape

from ..lesson.page import PLACEHOLDER
from ..lesson.records import Lesson
from . import pagefind

FOLDER = "pagefind/"
_ENTRY = "pagefind-entry.json"
# Pagefind holds over half a megabyte for each page of an index. A longer book gets several
# indexes, which the browser merges.
VOLUME = 500

# Pagefind passes over forms, templates and navigation by itself. That hides questions' answers.
_LEFT_OUT = "[hidden], .spoiler, button, .kicker, .number, [data-widget] > :not(figcaption)"
_MATH = re.compile(r"<math\b[^<]*+(?:<(?!/?math\b)[^<]*+)*+</math>")
_NOT_ON_ONE_LINE = re.compile(r"<m(?:frac|su[bp]|sqrt|root|under|over|table)|display=")
_RUNS_ON = re.compile(r"</(?:dt|dd|summary|figcaption)>")  # Pagefind sees no gap after these.
_TAG = re.compile(r"<[^<>]*>")


class Search(ExitStack):
    """Takes lessons in reading order, and indexes them while the build gets on with other work."""

    def __init__(self, language: str) -> None:
        super().__init__()
        self._language, self._pages = language, 0
        self._done: dict[str, bytes] = {}
        self._begin(FOLDER)

    def add(self, lesson: Lesson) -> None:
        """Index the next lesson."""
        if self._pages and self._pages % VOLUME == 0:
            self._done = self.finish()()
            self.close()
            self._begin(f"{FOLDER}{self._pages // VOLUME}/")
        self._index.add(f"/{lesson.source.url}", _slim(lesson, self._language))
        self._pages += 1

    def finish(self) -> Callable[[], dict[str, bytes]]:
        """Take no more. The function that this returns waits for the site's search files."""
        files = self._index.finish()
        return lambda: self._done | _needed(files.result(), self._folder)

    def _begin(self, folder: str) -> None:
        self._folder = folder
        self._index = self.enter_context(pagefind.new_index({"exclude_selectors": [_LEFT_OUT]}))


def later_volumes(lessons: Sequence[Lesson]) -> int:
    """How many indexes follow the first, in the folders 1/, 2/ and so on within it."""
    return (len(lessons) - 1) // VOLUME


def search_index(lessons: Sequence[Lesson], language: str) -> dict[str, bytes]:
    """The index and Pagefind's JavaScript API, by their paths in the site."""
    with Search(language) as search:
        for lesson in lessons:
            search.add(lesson)
        return search.finish()()


def _slim(lesson: Lesson, language: str) -> str:
    text = f"<h1>{escape(lesson.title)}</h1><p>{lesson.standfirst}</p>{lesson.html}"
    text = PLACEHOLDER.sub("…", _MATH.sub(_in_an_excerpt, text))
    text = _RUNS_ON.sub(r" \g<0>", text)
    return (
        f'<html lang="{escape(language)}"><body><article data-pagefind-body>'
        f"{text}</article></body></html>"
    )


def _in_an_excerpt(formula: re.Match[str]) -> str:
    """A formula's characters, unless they would mislead without their layout."""
    if _NOT_ON_ONE_LINE.search(formula[0]):
        return "…"
    return unicodedata.normalize("NFKC", _TAG.sub("", formula[0]))


def _needed(files: Mapping[str, bytes], folder: str) -> dict[str, bytes]:
    """All but Pagefind's own dialogs, and the stemmers of other languages."""
    names = [_ENTRY, *(name for name in files if ".pf_" in name)]
    if folder == FOLDER:  # The later volumes use the first one's code.
        languages = json.loads(files[_ENTRY])["languages"].values()
        names += [f"wasm.{language['wasm'] or 'unknown'}.pagefind" for language in languages]
        names += ["pagefind.js", "pagefind-worker.js"]
    return {folder + name: files[name] for name in sorted(names)}
