"""Links between pages: checking them, and filling them in."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from functools import partial
from html import escape
from itertools import islice
from pathlib import Path
from urllib.parse import quote

from ..book.addresses import relative
from ..book.files import composed, find
from ..diagnostics import Fault, suggest
from ..lesson.page import MAX_FAULTS, PLACEHOLDER
from ..lesson.records import Lesson, Link

ANSWERS = "answers.html"
_DEEPEST_CAPTION = 3


class DeadLink(Exception):
    """Its arguments are a message and a hint."""


class Links:
    """Every place in the book that a link can name."""

    def __init__(self, root: Path, lessons: Sequence[Lesson], other_urls: Collection[str]) -> None:
        self._root, self._lessons, self._other_urls = root, lessons, other_urls
        self._by_url = {lesson.source.url: lesson for lesson in lessons}
        self._keys = {lesson.source.url + ANSWERS for lesson in lessons if lesson.answers}
        # By text, as paths that differ in case are equal on Windows.
        self._by_file = {composed(str(lesson.source.path)): lesson for lesson in lessons}
        self._by_label: dict[str, list[Lesson]] = defaultdict(list)
        for lesson in lessons:
            for name, anchor in lesson.anchors.items():
                if anchor.caption:
                    self._by_label[name].append(lesson)

    def faults(self) -> Iterator[Fault]:
        """Each link that leads nowhere."""
        for lesson in self._lessons:
            yield from islice(self._dead(lesson), MAX_FAULTS)

    def _dead(self, lesson: Lesson) -> Iterator[Fault]:
        for link in lesson.links.values():
            try:
                self._target(lesson, link)
            except DeadLink as dead:
                yield Fault(link.path or lesson.source.path, link.line, *dead.args)

    def fill(self, html: str, lesson: Lesson, *, in_key: bool = False) -> str:
        """`html` from a lesson, with its links in place for its own page or its answer key."""
        return PLACEHOLDER.sub(lambda token: self._text(lesson, token[0], in_key), html)

    def worded(self, lesson: Lesson) -> Lesson:
        """A lesson whose title, outline and description show the labels that they cite."""
        words = partial(self._words, lesson)
        outline = tuple(each._replace(title=words(each.title)) for each in lesson.outline)
        return lesson._replace(
            title=words(lesson.title), description=words(lesson.description), outline=outline
        )

    def _words(self, lesson: Lesson, text: str, depth: int = 0) -> str:
        """Plain text with its captions in place. They may cite each other, even in a circle."""

        def caption(token: re.Match[str]) -> str:
            link = lesson.links.get(token[0])
            with suppress(DeadLink):
                if link and depth < _DEEPEST_CAPTION:
                    target = self._page_of_label(lesson, link.anchor)
                    return self._words(target, target.anchors[link.anchor].caption, depth + 1)
            return ""

        return PLACEHOLDER.sub(caption, text)

    def _text(self, lesson: Lesson, token: str, in_key: bool) -> str:
        if (link := lesson.links.get(token)) is None:
            return token
        try:
            url = self._target(lesson, link)
        except DeadLink:  # `faults` reports it. The page is rendered only to check its template.
            return ""
        if link.wants == "caption":
            return escape(self._words(lesson, token))
        is_here = url == lesson.source.url and bool(link.anchor) and not in_key
        anchor = link.anchor and "#" + quote(self._anchor(url, link.anchor))
        return relative(url, lesson.source.url) * (not is_here) + anchor

    def _anchor(self, url: str, name: str) -> str:
        """An anchor as its page spells it."""
        return name if url in self._by_url and name in self._by_url[url].anchors else composed(name)

    def _target(self, lesson: Lesson, link: Link) -> str:
        if link.file is not None:
            target = self._page_of_file(link)
        elif link.url is None:
            target = self._page_of_label(lesson, link.anchor)
        elif link.url in self._by_url:
            target = self._by_url[link.url]
        elif link.url in self._other_urls or link.url in self._keys:
            return link.url
        else:
            hint = (
                "link to a lesson by its file, as in [odds](02-odds.md); other sites need https://"
            )
            raise DeadLink(f"the link {link.written!r} leads nowhere", hint)
        anchor = self._anchor(target.source.url, link.anchor)
        in_template = ("", "top", "tb-main", *["tb-contents"] * (not target.source.url))
        if anchor not in target.anchors and anchor not in in_template:
            message = f"there is no anchor {link.anchor!r} in {target.source.path.name}"
            raise DeadLink(message, suggest(link.anchor, target.anchors))
        return target.source.url

    def _page_of_file(self, link: Link) -> Lesson:
        assert link.file
        if lesson := self._by_file.get(composed(str(link.file))):
            return lesson
        if file := find(self._root, link.file):
            for lesson in self._lessons:  # One of the two may be a symlink to the other.
                if lesson.source.path.samefile(file):
                    return lesson
            hint = "it is a draft, or is not in content/"
            raise DeadLink(f"the link {link.written!r} leads to an unpublished file", hint)
        paths = [lesson.source.path for lesson in self._lessons]
        siblings = [path.name for path in paths if path.parent == link.file.parent]
        hint = suggest(link.file.name, siblings, "a path starts from the folder of this file")
        raise DeadLink(f"the link {link.written!r} leads nowhere", hint)

    def _page_of_label(self, lesson: Lesson, label: str) -> Lesson:
        if label in lesson.anchors and lesson.anchors[label].caption:
            return lesson
        match self._by_label.get(label, []):
            case [only]:
                return only
            case [first, second, *_]:
                files = f"{first.source.path.name} and {second.source.path.name}"
                raise DeadLink(f"the label {label!r} is in both {files}", "rename one of them")
        hint = suggest(label, self._by_label, "give the equation or figure a :label:")
        raise DeadLink(f"nothing has the label {label!r}", hint)
