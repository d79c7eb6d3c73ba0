"""Placeholders for what is on other pages: checking them, and filling them in."""

from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from functools import partial
from html import escape
from itertools import islice
from pathlib import Path
from re import Match
from urllib.parse import quote, urljoin

from ..book.addresses import relative
from ..book.urls import Url, rewrite_html
from ..diagnostics import Fault
from ..kit import tag
from ..lesson.page import MAX_FAULTS, PLACEHOLDER
from ..lesson.records import Lesson, Link
from .collected import Collected
from .targets import DeadLink, Target, Targets

_DEEPEST_CAPTION = 3


class Links:
    """Fills in any page of one book."""

    def __init__(self, root: Path, lessons: Sequence[Lesson], other_urls: Collection[str]) -> None:
        self._lessons, self._collected = lessons, Collected(lessons)
        self._targets = Targets(root, lessons, other_urls, self._collected)

    def faults(self) -> Iterator[Fault]:
        """Each link that leads nowhere."""
        for lesson in self._lessons:
            yield from islice(self._dead(lesson), MAX_FAULTS)

    def _dead(self, lesson: Lesson) -> Iterator[Fault]:
        for link in lesson.links.values():
            try:
                if link.wants not in ("listing", "letter", "mention"):
                    self._targets.of(lesson, link)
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

        def caption(token: Match[str]) -> str:
            link = lesson.links.get(token[0])
            if link and link.wants == "letter":
                return self._collected.letter(link.kind, link.anchor)
            with suppress(DeadLink):
                if link and depth < _DEEPEST_CAPTION:
                    target = self._targets.of(lesson, link)
                    return self._words(target.lesson or lesson, _told(link, target), depth + 1)
            return link.written if link and link.wants == "mention" else ""

        return PLACEHOLDER.sub(caption, text)

    def _text(self, lesson: Lesson, token: str, in_key: bool) -> str:
        if (link := lesson.links.get(token)) is None:
            return token
        here = lesson.source.url
        if link.wants == "listing":
            return self._collected.listing(link.kind, here, partial(self._moved, here), self._words)
        if link.wants not in ("href", "mention"):
            return escape(self._words(lesson, token))
        try:
            url, anchor, _ = self._targets.of(lesson, link)
        except DeadLink:  # `faults` reports it. The page is rendered only to check its template.
            return escape(link.written) * (link.wants == "mention")
        is_here = url == here and bool(anchor) and not in_key
        href = relative(url, here) * (not is_here) + (anchor and "#" + quote(anchor))
        if link.wants == "mention":
            return tag("a", self._words(lesson, token), class_="reference", href=href)
        return href

    def _moved(self, url: str, html: str, origin: Lesson) -> str:
        """HTML from one page, for the page at `url`."""

        def rebased(address: Url) -> str:
            whole = urljoin("/" + quote(origin.source.url), address.text)
            return "../" * url.count("/") + whole[1:] or "./"

        return rewrite_html(self.fill(html, origin, in_key=True), rebased)


def _told(link: Link, target: Target) -> str:
    """What a reference shows of its target: its caption, its number or its title."""
    if target.lesson is None:
        return link.written
    anchor, lesson = target.lesson.anchors.get(target.anchor), target.lesson
    if not (anchor and anchor.caption):
        return str(lesson.source.number or lesson.title) if link.wants == "number" else lesson.title
    if link.wants == "numbered" and anchor.number not in anchor.caption:
        return f"§{anchor.number}"
    if link.wants == "number":
        return anchor.number or anchor.caption.strip("()")
    return anchor.title or anchor.caption if link.wants == "title" else anchor.caption
