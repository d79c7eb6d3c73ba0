"""A glossary, and an index."""

import re
from textwrap import dedent

from ...book.addresses import slug
from ...kit import Html, Node, tag
from ...lesson.page import Page
from ...lesson.plain import plain
from ...lesson.records import Entry, Link
from ...lesson.registry import directive, role
from ...markup import Directive, Line
from ..arguments import flag, words_and_target

_ENTRY = re.compile(r"(?:(single|pair|triple|see|seealso|module|keyword|builtin|object): *)?(.*)")


@directive("glossary", options=("sorted",), gives_way=True)
def glossary(block: Directive, page: Page) -> str:
    """Each term is on a line of its own, with its meaning below it, indented or after a colon."""
    groups: list[tuple[list[Line], list[Line]]] = []
    margin = min((len(t) - len(t.lstrip()) for _, t in block.body if t.strip()), default=0)
    for number, text in ((number, text[margin:]) for number, text in block.body):
        if text[:1].strip() and not text.startswith(": "):
            if not groups or any(line.text.strip() for line in groups[-1][1]):
                groups.append(([], []))
            groups[-1][0].append(Line(number, text.strip()))
        elif groups:
            groups[-1][1].append(Line(number, re.sub("^:", " ", text)))
        elif text.strip():
            page.fail(number, "this meaning has no term", "put the term on the line above it")
    if flag(block, page, "sorted"):
        groups.sort(key=lambda group: group[0][0].text.casefold())
    return tag("dl", [_definition(page, *group) for group in groups], class_="glossary")


def _definition(page: Page, terms: list[Line], meaning: list[Line]) -> Node:
    if not any(line.text.strip() for line in meaning):
        page.fault(terms[0].number, "this term has no meaning", "indent one on the line below it")
    heads = []
    for number, text in terms:
        html = page.inline(text.partition(" : ")[0], number)
        name = page.label(_label(plain(html)), number, plain(html))
        page.collect(Entry("index", plain(html).casefold(), plain(html), html, anchor=name))
        heads.append(tag("dt", html, id=name))
    texts = dedent("\n".join(line.text for line in meaning)).split("\n")
    body = [line._replace(text=text) for line, text in zip(meaning, texts, strict=False)]
    return tag("div", heads, tag("dd", page.blocks(body)))


@role("term", gives_way=True)
def term(text: str, line: int, page: Page) -> str:
    """A term of any glossary in the book, which opens its meaning."""
    words, name = words_and_target(text)
    link = Link(line, name, anchor=_label(name), kind="term")
    return tag("a", page.inline(words or name, line), href=page.link(link), class_="reference term")


def _label(name: str) -> str:
    return "term-" + (slug(" ".join(name.replace("+", " plus").split())) or name.encode().hex())


@directive("index", gives_way=True)
def index(block: Directive, page: Page) -> str:
    """Entries for the index, one to a line, that lead here."""
    return _indexed(page, [block.argument, *(line.text for line in block.body)], block.line)


@role("index", gives_way=True)
def index_words(text: str, line: int, page: Page) -> str:
    """Words that are an entry in the index, or that have one between < and >."""
    words, entry = words_and_target(text)
    mark = _indexed(page, [entry if words else f"single: {entry}"], line)
    return mark + page.inline(words or entry.removeprefix("!"), line)


@role("\\index")
def index_as_in_latex(text: str, line: int, page: Page) -> str:
    r"""What `\index{term!part}` in a sentence is."""
    levels = [level.rpartition("@")[2] for level in text.partition("|")[0].split("!")]
    return _indexed(page, ["single: " + ";".join(levels)], line)


@directive("show-index", gives_way=True)
def show_index(block: Directive, page: Page) -> str:
    """The whole book's index."""
    return page.listing("index", block.line)


def _indexed(page: Page, entries: list[str], line: int) -> Html:
    anchor = f"tb-index-{page.number('index', (line, *entries))}"
    for found in filter(None, (_ENTRY.fullmatch(entry.strip()) for entry in entries)):
        for text in [found[2]] if found[1] else found[2].split(","):
            first, *rest = (part.strip(" !") for part in text.split(";"))
            pairs = [(first, ", ".join(rest))]
            if found[1] in ("pair", "triple"):
                parts = [first, *rest]
                pairs = [(each, ", ".join(p for p in parts if p != each)) for each in parts]
            for head, sub in (pair for pair in pairs if pair[0]):
                sub = page.text("see", term=sub) if str(found[1]).startswith("see") else sub
                key, html = f"{head};{sub}".rstrip(";").casefold(), _entry(page, sub or head, line)
                under = sub and plain(_entry(page, head, line))
                page.collect(Entry("index", key, plain(html), html, anchor, under))
    return tag("span", id=anchor)


def _entry(page: Page, text: str, line: int) -> Html:
    """Entries are plain words, such as `__init__`, unless they hold a formula."""
    return tag("span", page.inline(text, line) if re.search(r"\$.+\$", text) else text)
