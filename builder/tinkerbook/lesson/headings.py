"""A page's title, its numbered sections, and their anchors."""

from collections import Counter
from dataclasses import dataclass, field

from ..book.addresses import slug
from ..kit import Html, tag
from .page import PLACEHOLDER, Page
from .plain import plain
from .records import Anchor, Section

_NEAR = 12  # lines, within which a label above a heading takes its words


@dataclass
class Headings:
    """What the page's headings have been so far."""

    title: str | None = None
    has_begun: bool = False
    shift: int = 0
    sections: dict[int, Section] = field(default_factory=dict)  # by line, at every level
    outline: list[Section] = field(default_factory=list)
    loose: list[tuple[str, int]] = field(default_factory=list)  # labels since the last, and lines
    repeats: Counter[str] = field(default_factory=Counter)


def heading(
    page: Page,
    level: int,
    html: str,
    line: int,
    label: str | None = None,
    *,
    numbered: bool = True,
    opens: bool = False,
) -> Html:
    """A heading. One that `opens` the page is its title, which the template prints."""
    headings, given = page.state(Headings), page.source.front.title
    is_first, headings.has_begun = not headings.has_begun, True
    if level == 1:
        heads_page = is_first and (opens or page.source.is_notebook or bool(page.book.toc))
    else:
        heads_page = (
            is_first
            and not given
            and (bool(page.book.toc) or not any(t.strip() for _, t in page.lines[: line - 1]))
        )
    is_title = heads_page and (not given or _repeats_title(page, html, line))
    if is_title and level > 1 and page.book.toc:  # Its sections are a level down too.
        headings.shift = level - 1
    level = max(level - headings.shift, 2)
    is_numbered = (
        level == 2
        and numbered
        and page.source.number
        and not (heads_page or page.source.has_children)
    )
    number = page.dotted_number("section", line) if is_numbered else ""
    if label:
        label = page.label(label, line)
    above, headings.loose = [name for name, at in headings.loose if line - at < _NEAR], []
    if is_title:
        headings.title = html

    def finish() -> str:
        # A question with fresh numbers is converted once for each version, and shows one of them.
        if line not in headings.sections:
            words = plain(page.resolve(html))
            # By now the author's own ids are all claimed, so an automatic one can give way to them.
            name = label or _free_anchor(page, slug(PLACEHOLDER.sub("", words)) or "section", line)
            if page.anchors.get(name, Anchor(0)).line == line:
                shown = str(page.source.number or "") if is_title else number
                page.anchors[name] = Anchor(line, words, shown, is_label=bool(label))
            for other in (other for other in above if other in page.anchors):
                at = page.anchors[other].line
                page.anchors[other] = page.anchors[name]._replace(line=at, is_label=True)
            headings.sections[line] = Section(name, number, words)
            if level == 2 and not is_title:
                headings.outline.append(headings.sections[line])
        name = headings.sections[line].id
        if is_title:
            return tag("span", id=name)
        mark = number and [tag("a", number, href=f"#{name}", class_="number"), " "]
        return tag(f"h{level}", mark, Html(html), id=name)

    return page.defer(finish)


def _repeats_title(page: Page, html: str, line: int) -> bool:
    given = page.source.front.title
    if page.lines[line - 1].text.strip("# ") == given:
        return True
    return plain(html).casefold() == given.casefold().replace("'", "’")


def _free_anchor(page: Page, wanted: str, line: int) -> str:
    repeats, name = page.state(Headings).repeats, wanted
    while name in page.anchors:
        repeats[wanted] += 1
        name = f"{wanted}-{repeats[wanted]}"
    page.anchors[name] = Anchor(line)
    return name
