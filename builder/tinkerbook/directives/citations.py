"""Citations, and lists of the works cited."""

from dataclasses import dataclass, field

from ..book.config import Reference
from ..diagnostics import suggest
from ..kit import Html, Node, tag
from ..lesson.headings import heading
from ..lesson.page import Page
from ..lesson.records import Link
from ..lesson.registry import directive, role
from ..markup import Directive
from .arguments import flag, words_and_target


@dataclass
class Cited:
    """The keys that the page cites."""

    keys: set[str] = field(default_factory=set)


@role("cite", "cite:t")
def cite(text: str, line: int, page: Page) -> str:
    """As part of a sentence: Bayes (1763)."""
    return _citations(text, line, page, "{} ({})")


@role("cite:p")
def cite_in_brackets(text: str, line: int, page: Page) -> str:
    """Beside a sentence: (Bayes 1763)."""
    return f"({_citations(text, line, page, '{} {}')})"


@directive("bibliography", options=("all",))
def bibliography(block: Directive, page: Page) -> str:
    """The works that the page cites and those named in the argument, or all in the book."""
    references = page.book.config.references
    _cite(page, block.argument, block.line)
    is_whole = flag(block, page, "all")
    if is_whole:
        for key in references:
            page.anchor(key, block.line)
    title = "" if is_whole else heading(page, 2, page.text("sources"), block.line, numbered=False)
    preface = page.blocks(block.body)

    def listing() -> str:
        keys = references.keys() if is_whole else page.state(Cited).keys
        ordered = sorted(keys, key=lambda k: (_surnames(references[k]), str(references[k].year), k))
        entries = [
            tag("li", _entry(page, references[key], block.line), id=key if is_whole else None)
            for key in ordered
        ]
        return tag("ul", entries) if entries else ""

    return tag("div", title, preface, page.defer(listing), class_="bibliography")


def _cite(page: Page, text: str, line: int) -> list[str]:
    references = page.book.config.references
    keys = text.replace(",", " ").replace(";", " ").split()
    for key in keys:
        if key not in references:
            hint = suggest(key, references, f"add it to site.toml, under [references.{key}]")
            page.fault(line, f"unknown reference {key!r}", hint)
    known = [key for key in keys if key in references]
    page.state(Cited).keys.update(known)
    return known


def _citations(text: str, line: int, page: Page, form: str) -> str:
    words, keys = words_and_target(text)
    links = []
    for key in _cite(page, keys, line):
        reference = page.book.config.references[key]
        names = _surnames(reference)
        who = page.text("and_others", name=names[0]) if len(names) > 3 else _listed(page, names)
        shown = form.format(who, reference.year) if reference.year else who
        href = page.link(Link(line, key, url="bibliography/", anchor=key))
        links.append(tag("a", page.inline(words, line) or shown, href=href, class_="citation"))
    return "; ".join(links)


def _surnames(reference: Reference) -> list[str]:
    """The last word of each name, or what stands before its comma."""
    return [
        name.split(",")[0] if "," in name else name.rpartition(" ")[2] for name in reference.authors
    ]


def _listed(page: Page, names: list[str]) -> str:
    if len(names) < 2:
        return "".join(names)
    return page.text("and", first=", ".join(names[:-1]), last=names[-1])


def _entry(page: Page, reference: Reference, line: int) -> Node:
    title: Html = page.inline(reference.title, line)
    return [
        _listed(page, list(reference.authors)),
        f" ({reference.year}). " if reference.year else ". ",
        tag("cite", tag("a", title, href=reference.url) if reference.url else title),
        "" if title.endswith(("?", "!", ".")) else ".",
        reference.source and [" ", page.inline(reference.source.rstrip("."), line), "."],
    ]
