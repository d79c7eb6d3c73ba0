"""References to other places in the book, and to its files."""

from urllib.parse import urljoin

from ...book.urls import is_elsewhere
from ...kit import Html, Node, tag
from ...lesson import linking
from ...lesson.page import Page
from ...lesson.records import Link
from ...lesson.registry import role
from ...markup.inline import BLANK
from ..arguments import words_and_target


@role("eq")
def equation(text: str, line: int, page: Page) -> str:
    """A link to a labelled equation, anywhere in the book."""
    return to_label(page, *words_and_target(text), line, "equation")


@role("ref")
@role("prf:ref", gives_way=True)
def reference(text: str, line: int, page: Page) -> str:
    """A link to anything with a label. In its words, %s stands for the number."""
    words, label = words_and_target(text)
    return _in_other_book(page, words, label, line, "") or to_label(page, words, label, line)


@role("numref", gives_way=True)
def numbered_reference(text: str, line: int, page: Page) -> str:
    """As `ref`, but a section shows its number in place of its heading."""
    words, label = words_and_target(text)
    shown = words or page.link(Link(line, label, anchor=label, wants="numbered"))
    return _in_other_book(page, words, label, line, "") or to_label(page, shown, label, line)


@role("\\ref")
def bare_number(text: str, line: int, page: Page) -> str:
    r"""What `\ref{label}` in a sentence is."""
    return to_label(page, "%s", text, line)


@role("doc", gives_way=True)
def document(text: str, line: int, page: Page) -> str:
    """A link to a lesson, by its file. It shows the lesson's title."""
    words, name = words_and_target(text)
    if elsewhere := _in_other_book(page, words, name, line, "{}.html"):
        return elsewhere
    link = Link(line, name, file=page.path_of(name))
    return tag("a", _shown(page, words, link), href=page.link(link))


@role("any", gives_way=True)
def anything(text: str, line: int, page: Page) -> str:
    """A link to a label, a lesson or a file. It is also what a link with no words is."""
    words, url = words_and_target(text)
    href = linking.link(page, url, line)
    if link := page.links.get(href):
        return tag("a", _shown(page, words, link), class_="reference", href=href)
    return tag("a", page.inline(words, line) or url.removeprefix("mailto:"), href=href)


@role("download", gives_way=True)
def download(text: str, line: int, page: Page) -> str:
    """A link that saves a file, which may be a notebook."""
    words, url = words_and_target(text)
    name = url.rstrip("/").rpartition("/")[2]
    href = url if is_elsewhere(url) else linking.download(page, url, line)
    return tag("a", page.inline(words, line) or name, href=href, download=name)


def to_label(page: Page, words: str, label: str, line: int, kind: str = "") -> Html:
    """A link that shows its target in place."""
    link = Link(line, label, anchor=label, kind=kind)
    return tag("a", _shown(page, words, link), class_="reference", href=page.link(link))


def _shown(page: Page, words: str, link: Link) -> Node:
    if not words:
        return page.link(link._replace(wants="caption"))
    parts = BLANK.split(words)
    parts[1::2] = [
        page.link(link._replace(wants="title" if "name" in blank else "number"))
        for blank in parts[1::2]
    ]
    return page.inline("".join(parts), link.line)


def _in_other_book(page: Page, words: str, target: str, line: int, path: str) -> Html:
    """A link such as `stats:intro`, to one of the `books` in site.toml."""
    book, colon, name = target.partition(":")
    if not colon or book not in page.book.config.books:
        return Html()
    href = urljoin(page.book.config.books[book].rstrip("/") + "/", path.format(name.lstrip("/")))
    return tag("a", page.inline(words, line) or name, href=href)
