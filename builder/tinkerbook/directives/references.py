"""References to other places in the book."""

from ..kit import tag
from ..lesson.page import Page
from ..lesson.records import Link
from ..lesson.registry import role
from .arguments import words_and_target


@role("eq", "ref")
def reference(text: str, line: int, page: Page) -> str:
    """A link to a labelled equation, section or figure, anywhere in the book."""
    words, label = words_and_target(text)
    link = Link(line, label, anchor=label)
    caption = page.inline(words, line) if words else page.link(link._replace(wants="caption"))
    return tag("a", caption, href=page.link(link))
