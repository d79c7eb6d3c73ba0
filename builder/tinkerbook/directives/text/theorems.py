"""Theorems, definitions and their like, and proofs."""

from ...kit import Html, Node, tag
from ...lesson.numbering import LABELLING, numbered
from ...lesson.page import Page
from ...lesson.registry import directive
from ...markup import Directive
from .boxes import FOLDING, is_folded

CLAIMS = ("theorem", "lemma", "corollary", "proposition", "conjecture", "axiom", "criterion")
OTHERS = ("definition", "assumption", "property", "observation", "example", "remark", "algorithm")
_KINDS = (*CLAIMS, *OTHERS, "notation", "proof")
_NAMES = [prefix + kind for kind in _KINDS for prefix in ("", "prf:")]


@directive(*_NAMES, options=(*LABELLING, *FOLDING), gives_way=True)
def statement(block: Directive, page: Page) -> str:
    """Each kind is numbered apart. The argument is its title."""
    kind = block.name.removeprefix("prf:")
    title = page.inline(block.argument, block.line)
    name, label = numbered(block, page, page.text(kind), title=title, always=kind != "proof")
    if kind == "proof":
        name = page.text(kind)
    head = heading(name, title)
    return framed(block, "claim" if kind in CLAIMS else kind, label, head, page.blocks(block.body))


def heading(name: Node, title: Html) -> Node:
    """Such as "Theorem 3.2 (Bayes)"."""
    is_bracketed = title.startswith("(") and title.endswith(")")
    return [tag("b", name), title and [" ", title if is_bracketed else ["(", title, ")"]]]


def framed(block: Directive, kind: str, label: str | None, head: Node, body: Html) -> Html:
    """A statement's markup, folded if it asks to be."""
    if is_folded(block):
        summary = tag("summary", head)
        is_open = "open" in block.options
        return tag("details", summary, body, id=label, class_=f"box deeper {kind}", open=is_open)
    return tag("div", tag("p", head, class_="head"), body, id=label, class_=f"statement {kind}")
