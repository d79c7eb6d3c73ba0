"""What all that a reader can complete has in common: a number, XP, and a place in the key."""

from ..kit import Html, tag
from ..lesson.page import Page
from ..lesson.records import Item


def add_item(page: Page, item: Item) -> Html:
    """Count an item, and give its heading. The answer key numbers it in the same way."""
    page.items.append(item)
    number = sum(other.kind == item.kind for other in page.items)
    name = tag("span", page.text(item.kind), tag("span", f" {number}", class_="count"))
    worth = item.xp > 0 and [" ", tag("span", page.text("xp", xp=item.xp), class_="xp")]
    return tag("p", name, worth, class_="kicker")
