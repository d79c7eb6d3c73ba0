"""A page's title and description, from its front matter or else from its text."""

import textwrap
from html import escape

from ..book.files import line_of
from ..book.sources import name_as_title
from .headings import Headings
from .page import Page
from .plain import plain


def title(page: Page) -> str:
    """The title, as HTML."""
    source = page.source
    if source.is_generated:
        return escape(source.front.title)
    if source.front.title:
        return _converted(page, "title", source.front.title)
    if heading := page.state(Headings).title:
        return page.resolve(heading)
    if not source.url:
        return escape(page.book.config.title)
    is_index = source.path.stem.lower() == "index"
    return escape(name_as_title(source.path.parent.name if is_index else source.path.stem))


def standfirst(page: Page) -> str:
    """The description in the front matter, as HTML."""
    return _converted(page, "description", page.source.front.description)


def opening_words(html: str) -> str:
    """The start of the first paragraph, for a page with no description."""
    paragraph, closed, _ = html.partition("<p>")[2].partition("</p>")
    return textwrap.shorten(plain(paragraph)[:400], 160, placeholder=" …") if closed else ""


def _converted(page: Page, key: str, text: str) -> str:
    before = len(page.faults)
    html = page.resolve(page.inline(text, 2)) if text else ""
    if len(page.faults) > before:
        line = line_of(page.source.settings_text(), key)
        page.faults[before:] = [fault._replace(line=line) for fault in page.faults[before:]]
    return html
