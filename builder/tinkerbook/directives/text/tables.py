"""Tables with captions: in Markdown, as nested lists, as CSV, or made by Python."""

import csv
from collections.abc import Sequence

from ...kit import Html, Node, tag
from ...lesson.includes import read_named
from ...lesson.numbering import LABELLING, numbered
from ...lesson.page import Page
from ...lesson.registry import directive
from ...markup import Directive
from ...markup.nodes import Item, Listing
from ...markup.scanner import scan
from ..arguments import option, whole_number

_LOOKS = ("align", "width", "widths")  # A table takes the room that it needs.
_ROWS = (*LABELLING, *_LOOKS, "header-rows", "stub-columns")


@directive("table", options=(*LABELLING, *_LOOKS), gives_way=True)
def table(block: Directive, page: Page) -> str:
    """A caption for the table in its body."""
    return captioned_table(block, page, page.blocks(block.body), block.argument)


@directive("list-table", options=_ROWS, gives_way=True)
def list_table(block: Directive, page: Page) -> str:
    """A list of rows, each a list of cells."""

    def items(nodes: Sequence[object], line: int) -> list[Item]:
        if len(nodes) != 1 or not isinstance(nodes[0], Listing):
            page.fail(line, "this is not a list of lists", "start a row with * - and a cell with -")
        return nodes[0].items

    rows = items(scan(block.body, page.depth + 1), block.line)
    cells = [items(row.children, row.lines[0].number) for row in rows]
    html = [[page.scanned(cell.children, tight=True) for cell in row] for row in cells]
    return _grid(block, page, html, [row.lines[0].number for row in rows])


@directive("csv-table", options=(*_ROWS, "header", "file", "delim"), gives_way=True)
def csv_table(block: Directive, page: Page) -> str:
    """Rows of values, from the body or from a file."""
    lines = [line.text for line in block.body]
    if name := option(block, "file"):
        lines = read_named(page, name, block.line)[1].split("\n")
    mark = {"tab": "\t", "space": " "}.get(option(block, "delim"), option(block, "delim", ",")[:1])
    rows = [*csv.reader(option(block, "header").splitlines(), skipinitialspace=True)]
    rows += filter(
        None, csv.reader((f"{text}\n" for text in lines), delimiter=mark, skipinitialspace=True)
    )
    html = [[page.inline(cell.strip(), block.line) for cell in row] for row in rows]
    return _grid(block, page, html, [block.line] * len(rows))


def captioned_table(block: Directive, page: Page, content: Node, words: str) -> Html:
    """One with a label gets a number."""
    _ = [option(block, name) for name in _LOOKS]
    caption = page.inline(words, block.line)
    name, label = numbered(
        block, page, page.text("table", number="{number}"), title=caption, always=False
    )
    return under_caption(name, label, caption, content)


def under_caption(name: str, label: str | None, caption: Html, content: Node) -> Html:
    """A figure whose number and caption stand above it."""
    head = [name and [tag("b", name, class_="number"), " "], caption]
    return tag("figure", any(head) and tag("figcaption", head), content, id=label, class_="tabled")


def _grid(block: Directive, page: Page, rows: list[list[Html]], lines: list[int]) -> Html:
    heads = whole_number(block, page, "header-rows", 0, range(100)) + bool(option(block, "header"))
    stubs = whole_number(block, page, "stub-columns", 0, range(100))
    for row, line in zip(rows, lines, strict=True):
        if len(row) != len(rows[0]):
            page.fault(line, f"this row has {len(row)} cells, but the first has {len(rows[0])}")

    def row_of(cells: list[Html], count: int, scope: str) -> Html:
        return tag(
            "tr",
            [
                tag("th", c, scope=scope) if at < count and c else tag("td", c)
                for at, c in enumerate(cells)
            ],
        )

    head = [row_of(row, len(row), "col") for row in rows[:heads]]
    grid = tag(
        "table",
        head and tag("thead", head),
        tag("tbody", [row_of(row, stubs, "row") for row in rows[heads:]]),
    )
    return captioned_table(
        block, page, tag("div", grid, class_="table", tabindex=0), block.argument
    )
